//! What a designer does to a map, saved by Tiled.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use levelsmith::formats::Format;
use levelsmith::level::{Entity, Properties};
use levelsmith::{Level, Point};
use serde_json::{Value, json};

use super::{Sample, Trial, comes_back, levelsmith, sample, save};

/// One empty cell in each compression. Tiled saves all layers as the last one that it read.
const EMPTY_CELLS: [(&str, &str); 4] = [
    ("", "AAAAAA=="),
    ("zlib", "eJxjYGBgAAAABAAB"),
    ("gzip", "H4sIAAAAAAAAA2NgYGAAABzfRCEEAAAA"),
    ("zstd", "KLUv/SAEIQAAAAAAAA=="),
];

pub fn make(trial: &Trial) -> Result<()> {
    move_a_key(trial)?;
    keep_odd_values(trial)?;
    wall_in_the_start(trial, &trial.folder.join("cave.tmj"), &sample(trial, "cave")?.level)?;
    let map = trial.sh.read_file(trial.folder.join("floors.tmx"))?;
    for (number, (compression, cell)) in EMPTY_CELLS.into_iter().enumerate() {
        let last = format!(
            r#"<layer width="1" height="1"><data encoding="base64" compression="{compression}">{cell}</data></layer></map>"#
        );
        let (infinite, format) =
            (format!("infinite=\"{}\"", number % 2), ["tmx", "json"][number / 2]);
        let file = trial.folder.join(format!("packed-{compression}.tmx"));
        trial
            .sh
            .write_file(&file, map.replace("</map>", &last).replace("infinite=\"0\"", &infinite))?;
        let saved = save(trial, "map", &file, format)?;
        let text = trial.sh.read_file(&saved)?;
        ensure!(
            !text.contains("csv")
                && text.contains(compression)
                && text.contains("chunk") == (number % 2 == 1),
            "Tiled did not save {compression}"
        );
        comes_back(trial, sample(trial, "floors")?, &saved)?;
    }
    Ok(())
}

/// The verdict and the notes on a map whose first floor has been changed, once Tiled has saved it.
fn check_after(
    trial: &Trial,
    tmj: &Path,
    change: impl FnOnce(&mut [Value]) -> Option<()>,
) -> Result<(String, String)> {
    let mut map: Value = serde_json::from_str(&trial.sh.read_file(tmj)?)?;
    map["layers"][0]["layers"]
        .as_array_mut()
        .and_then(|layers| change(layers))
        .context("the map lacks a part")?;
    let edited = PathBuf::from(format!("{}.edited.tmj", tmj.display()));
    trial.sh.write_file(&edited, map.to_string())?;
    levelsmith(trial, "check", &save(trial, "map", &edited, "tmx")?, &[])
}

/// Values that Tiled would change if they were written as they are.
fn keep_odd_values(trial: &Trial) -> Result<()> {
    let words = ["\u{0}\u{1}", "\u{feff}x", "\u{ffff}", "\r\n", "\n", "a\n & <b>\n", " ", ""];
    let mut level = sample(trial, "plain")?.level.clone();
    for word in words {
        let fields = json!({"type": word, "x": 1, "y": 1, "name": word, word: word, "share": 1.0 / 3.0, "big": 1u64 << 40});
        level.entities.push(Entity::try_from(serde_json::from_value::<Properties>(fields)?)?);
    }
    let odd = Sample { name: "odd", file: trial.folder.join("odd.json"), level };
    trial.sh.write_file(&odd.file, Format::Json.encode(&odd.level, Default::default())?)?;
    for (ours, saved) in [("tmx", "tmx"), ("tmx", "json"), ("tmj", "tmx"), ("tmj", "json")] {
        let map = trial.export(&odd, &format!("odd.{ours}"), &[])?;
        comes_back(trial, &odd, &save(trial, "map", &map, saved)?)?;
    }
    Ok(())
}

fn move_a_key(trial: &Trial) -> Result<()> {
    let (verdict, notes) = check_after(trial, &trial.folder.join("dungeon.tmj"), |layers| {
        let objects = layers.iter_mut().find(|layer| layer["name"] == "entities")?["objects"]
            .as_array_mut()?;
        let goal = objects.iter().find(|object| object["type"] == "goal")?.clone();
        let key = objects.iter_mut().find(|object| object["name"] == "boss-key")?;
        // A hand does not hit the grid.
        (key["x"], key["y"]) = (json!(goal["x"].as_f64()? + 5.5), json!(goal["y"].as_f64()? - 3.0));
        Some(())
    })?;
    ensure!(
        verdict.starts_with("unbeatable") && notes.contains("recipe"),
        "with the boss key at the goal: {verdict}{notes}"
    );
    Ok(())
}

/// Copies solid rock onto the tiles round its start, in every layer.
pub fn wall_in_the_start(trial: &Trial, tmj: &Path, cave: &Level) -> Result<()> {
    let (start, width) = (cave.start().context("a cave has a start")?, cave.size().width as usize);
    let cell = |at: Point| at.y as usize * width + at.x as usize;
    let is_rock = |at: &Point| {
        at.around()
            .into_iter()
            .chain([*at])
            .all(|at| cave.tile(at).is_some_and(|tile| !tile.walkable))
    };
    let rock = cave.size().points().find(is_rock).context("a cave has solid rock")?;
    let (verdict, notes) = check_after(trial, tmj, |layers| {
        for layer in layers
            .iter_mut()
            .filter(|layer| layer["type"] == "tilelayer" && layer["visible"] == true)
        {
            start
                .around()
                .into_iter()
                .for_each(|at| layer["data"][cell(at)] = layer["data"][cell(rock)].clone());
        }
        Some(())
    })?;
    ensure!(
        !verdict.is_empty() && !verdict.starts_with("proved") && notes.contains("collision shapes"),
        "with the start walled in: {verdict}{notes}"
    );
    Ok(())
}
