//! Godot loads each scene, and says what it finds there.

mod install;

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};
use levelsmith::formats::tileset::Tiling;
use levelsmith::formats::{Format, Options};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

pub use self::install::command;
use super::{Tiled, Trial};

pub fn run(trial: &Trial) -> Result<()> {
    let (sh, godot) = (trial.sh, command(trial.sh, &trial.tools)?);
    let scenes = trial.export_tiled("tscn")?;
    let _project = sh.push_dir(&trial.folder);
    sh.write_file("project.godot", "config_version=5\n")?;
    sh.write_file("report.gd", include_str!("report.gd"))?;
    start(sh, &godot, &["--import"])?;
    let names = scenes.iter().map(|scene| scene.name.as_str());
    start(
        sh,
        &godot,
        &["--script", "report.gd", "--"].into_iter().chain(names).collect::<Vec<_>>(),
    )?;
    for scene in &scenes {
        let report = serde_json::from_str(&sh.read_file(format!("{}.report", scene.name))?)?;
        judge(scene, &report).with_context(|| scene.file.display().to_string())?;
    }
    Ok(())
}

/// Runs Godot in the current folder, and gives all that it printed.
///
/// It ends with status 0 whatever it has met, so what it prints decides. An error passes only if the
/// script's next line is `expected ERROR: ` and some of its words.
pub fn start(sh: &Shell, godot: &[OsString], flags: &[&str]) -> Result<String> {
    let (program, words, home) = (&godot[0], &godot[1..], sh.current_dir().join(".home"));
    let settings = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"].map(|name| (name, &home));
    let merged = r#"exec "$@" 2>&1"#;
    let command = cmd!(
        sh,
        "sh -c {merged} sh timeout 600 {program} {words...} --headless --path . {flags...}"
    );
    let output =
        command.envs(settings).env("GODOT_SILENCE_ROOT_WARNING", "1").ignore_status().output()?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    let mut faults = Vec::<&str>::new();
    for line in printed.lines().filter(|line| line.contains("ERROR") || line.contains("WARNING")) {
        let expected = line.strip_prefix("expected ERROR: ");
        if expected.and_then(|words| faults.pop_if(|fault| fault.contains(words))).is_none() {
            faults.push(line);
        }
    }
    let faults = faults.join("\n");
    ensure!(
        output.status.success() && faults.is_empty(),
        "godot {flags:?} met, with {}:\n{faults:.2000}\nand printed:\n{printed:.4000}",
        output.status
    );
    Ok(printed)
}

fn judge(Tiled { level, tileset, .. }: &Tiled, report: &Value) -> Result<()> {
    let mut file: Value = serde_json::from_slice(&Format::Json.encode(level, Options::default())?)?;
    let [floors, entities, _] =
        ["floors", "entities", "format"].map(|name| file.as_object_mut()?.remove(name));
    let (floors, entities) = floors.zip(entities).context("a level has floors and entities")?;
    same("the level's metadata", &report["metadata"], &file)?;
    same(
        "the number of floors",
        &json!(report["floors"].as_array().map(Vec::len)),
        &json!(level.floors().len()),
    )?;

    let tiling = Tiling::new(level, tileset.as_ref())?;
    for (number, floor) in level.floors().iter().enumerate() {
        let (found, mut expected) = (&report["floors"][number], floors[number].clone());
        floor.heights.iter().for_each(|heights| expected["heights"] = json!(heights));
        same("a floor's metadata", &found["metadata"], &expected)?;

        let walkable = level.walkable(number);
        let blocked: String =
            level.size().points().map(|at| if walkable.get(at) { '.' } else { '#' }).collect();
        same("what a body collides with", &found["blocked"], &json!(blocked))?;

        for layer in tiling.layers() {
            let mut cells = Vec::<u32>::new();
            tiling.rows(number, layer, |row| {
                cells.extend(row);
                Ok(())
            })?;
            let expected =
                json!({"offset": layer.offset, "cells": cells, "repainted_otherwise": 0});
            same(&format!("the layer {}", layer.name), &found["layers"][&layer.name], &expected)?;
        }

        let here =
            level.entities.iter().zip(0..).filter(|(entity, _)| entity.floor as usize == number);
        let here = here.map(|(entity, index)| json!({"tile": [entity.at.x, entity.at.y], "metadata": entities[index]}));
        same("the entities", &found["entities"], &here.collect())?;
    }
    Ok(())
}

fn same(what: &str, found: &Value, expected: &Value) -> Result<()> {
    ensure!(
        found == expected,
        "{what}: Godot has\n{:.1500}\nand not\n{:.1500}",
        found.to_string(),
        expected.to_string()
    );
    Ok(())
}
