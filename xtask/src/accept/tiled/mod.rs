//! Tiled draws our maps and saves them again, and pytmx reads them.

mod edits;
mod pixels;
mod pytmx;
mod tilesets;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use super::Trial;
use super::samples::Sample;

pub fn run(trial: &Trial) -> Result<()> {
    let _screen = trial.sh.push_env("QT_QPA_PLATFORM", "offscreen");
    let mut maps = Vec::new();
    for sample in trial.samples {
        maps.push(there_and_back(trial, sample, sample.name, &[]).context(sample.name)?);
    }
    pytmx::read(trial, &maps)?;
    tilesets::lay(trial)?;
    edits::make(trial)
}

/// Has Tiled draw and save a level in both formats. Returns the `.tmx`.
fn there_and_back(trial: &Trial, sample: &Sample, name: &str, flags: &[&str]) -> Result<PathBuf> {
    let picture =
        trial.export(sample, &format!("{name}.png"), &[flags, &["--view", "tileset"]].concat())?;
    let picture = pixels::Picture::read(&picture)?;
    for (ours, saved) in [("tmx", "tmx"), ("tmx", "json"), ("tmj", "tmx")] {
        let map = trial.export(sample, &format!("{name}.{ours}"), flags)?;
        // Pictures are slow, and a large level has nothing to add about the other spelling.
        if saved == "tmx" && (ours == "tmx" || sample.level.size().area() < 4000) {
            pixels::rasterize(trial, &map, flags.is_empty())?
                .compare(&picture, &sample.level)
                .context(ours)?;
        }
        comes_back(trial, sample, &save(trial, "map", &map, saved)?)?;
    }
    Ok(trial.folder.join(format!("{name}.tmx")))
}

/// The whole level must come back with no note, and so its fingerprint and its verdict too.
fn comes_back(trial: &Trial, sample: &Sample, map: &Path) -> Result<()> {
    let (json, notes) = levelsmith(trial, "convert", map, &["--format", "json"])?;
    ensure!(notes.is_empty(), "{}: {notes}", map.display());
    let level = levelsmith::formats::read(json.as_bytes())?;
    ensure!(
        level.fingerprint() == sample.level.fingerprint(),
        "{} has another fingerprint",
        map.display()
    );
    ensure!(level == sample.level, "{} is another level", map.display());
    let verdict = levelsmith(trial, "check", map, &[])?.0;
    ensure!(
        verdict.trim_end() == levelsmith::check(&sample.level).to_string(),
        "{}: {verdict}",
        map.display()
    );
    Ok(())
}

/// What the command prints on its two streams.
fn levelsmith(
    trial: &Trial,
    command: &str,
    file: &Path,
    flags: &[&str],
) -> Result<(String, String)> {
    let levelsmith = trial.levelsmith;
    let output =
        cmd!(trial.sh, "{levelsmith} {command} {file} {flags...}").ignore_status().output()?;
    Ok((String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?))
}

/// Has Tiled open a map or a tileset, and save it in one of its formats.
fn save(trial: &Trial, what: &str, file: &Path, format: &str) -> Result<PathBuf> {
    let saved = PathBuf::from(format!("{}.saved.{format}", file.display()));
    let export = format!("--export-{what}");
    program(trial, "tiled", &[export.as_ref(), format.as_ref(), file.as_ref(), saved.as_ref()])?;
    Ok(saved)
}

fn program(trial: &Trial, name: &str, arguments: &[&OsStr]) -> Result<()> {
    let output = cmd!(trial.sh, "{name} {arguments...}").ignore_status().output();
    let output = output.context("this task needs Tiled 1.8 or later on the PATH")?;
    ensure!(
        output.status.success(),
        "{name} {arguments:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}

fn sample<'a>(trial: &Trial<'a>, name: &str) -> Result<&'a Sample> {
    trial
        .samples
        .iter()
        .find(|sample| sample.name == name)
        .with_context(|| format!("no sample is called {name}"))
}
