//! What a game that uses pytmx learns from a map.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use levelsmith::Level;
use serde_json::{Value, json};
use xshell::cmd;

use super::Trial;

/// `maps` has a file for each sample.
pub fn read(trial: &Trial, maps: &[PathBuf]) -> Result<()> {
    let python = crate::python_with(trial.sh, "pytmx", "xtask/src/accept/tiled/requirements.txt")?;
    let printed = cmd!(trial.sh, "{python} xtask/src/accept/tiled/survey.py {maps...}").read()?;
    ensure!(printed.lines().count() == trial.samples.len(), "pytmx left out a map");
    for (line, sample) in printed.lines().zip(trial.samples) {
        let (found, expected) = (serde_json::from_str::<Value>(line)?, survey(&sample.level));
        for part in ["tiles", "collision", "entities"] {
            ensure!(
                found[part] == expected[part],
                "{}: pytmx has other {part}: {}",
                sample.name,
                found[part]
            );
        }
    }
    Ok(())
}

fn survey(level: &Level) -> Value {
    let blocking = |floor| {
        let walkable = level.walkable(floor);
        level.size().points().map(|at| if walkable.get(at) { '.' } else { '#' }).collect()
    };
    let floors: Vec<String> = (0..level.floors().len()).map(blocking).collect();
    let entities =
        level.entities.iter().map(|entity| json!([entity.kind.name(), entity.at.x, entity.at.y]));
    json!({"tiles": floors, "collision": floors, "entities": entities.collect::<Value>()})
}
