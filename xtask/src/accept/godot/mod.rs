//! Godot loads each scene, and says what it finds there.

mod install;

use anyhow::Result;

pub use self::install::command;
use super::Trial;

pub fn run(trial: &Trial) -> Result<()> {
    let godot = command(trial.sh, &trial.tools)?;
    Ok(trial.sh.cmd(&godot[0]).args(&godot[1..]).arg("--version").run()?)
}
