//! Builds and tests the bindings for C, C# and Godot.

mod c;
mod csharp;
mod godot;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

pub use self::c::bench;
use super::shared;

/// It gets the folder of the built libraries, and an empty one.
type Task = fn(&Shell, &Path, &Path) -> Result<()>;

/// What a user can take away.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Binding {
    /// The header, and the static and shared libraries
    C,
    /// The Unity package, with the shared library inside
    Csharp,
    /// The addon, which also goes into the demo
    Godot,
}

/// Builds for release, and leaves in `target/bindings` a folder that is ready to copy.
pub fn build(sh: &Shell, binding: Binding) -> Result<()> {
    let (package, folder, pack): (_, _, Task) = match binding {
        Binding::C => ("levelsmith-c", "c", c::pack),
        Binding::Csharp => ("levelsmith-c", "unity/org.levelsmith.levelsmith", csharp::pack),
        Binding::Godot => ("levelsmith-godot", "godot/addons/levelsmith", godot::pack),
    };
    let (libraries, folder) =
        (release(sh, package)?, crate::target_dir(sh)?.join("bindings").join(folder));
    sh.remove_path(&folder)?;
    pack(sh, &libraries, &sh.create_dir(&folder)?)?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        sh.copy_file(licence, &folder)?;
    }
    if let Binding::Godot = binding {
        godot::pack_library(sh, &libraries, Path::new(godot::ADDON))?;
    }
    println!("{} is ready", folder.display());
    Ok(())
}

fn release(sh: &Shell, package: &str) -> Result<PathBuf> {
    cmd!(sh, "cargo build --locked --release --package {package}").run()?;
    Ok(crate::target_dir(sh)?.join("release"))
}

/// Tests the `libraries` of that folder from the language called `filter`, or with "" from all.
pub fn test(sh: &Shell, libraries: &Path, filter: &str) -> Result<()> {
    let languages: [(_, Task); 3] =
        [("c", c::test), ("csharp", csharp::test), ("godot", godot::test)];
    let chosen: Vec<_> =
        languages.iter().filter(|(name, _)| ["", name].contains(&filter)).collect();
    ensure!(!chosen.is_empty(), "no language is called {filter:?}");
    for (name, test) in chosen {
        let (scratch, started) = (sh.create_temp_dir()?, Instant::now());
        test(sh, libraries, scratch.path()).context(*name)?;
        println!("{name}: passed in {:.0?}", started.elapsed());
    }
    Ok(())
}

/// Such as `linux-x86_64`.
fn platform() -> String {
    format!("{}-{}", std::env::consts::OS, std::env::consts::ARCH)
}

/// Copies what is in `from`, but for what is hidden.
fn copy_folder(sh: &Shell, from: impl AsRef<Path>, to: &Path) -> Result<()> {
    sh.create_dir(to)?;
    for path in sh.read_dir(from)? {
        match path.file_name().context("a folder's entries have names")? {
            name if name.as_encoded_bytes().starts_with(b".") => {}
            name if path.is_dir() => copy_folder(sh, &path, &to.join(name))?,
            _ => sh.copy_file(&path, to)?,
        }
    }
    Ok(())
}

/// Has `make` turn lines of generator, parameters and seed into lines of fingerprints, which must be the catalog's.
fn verify_catalog(sh: &Shell, make: impl FnOnce(&str) -> Result<String>) -> Result<()> {
    let (catalog, mut jobs) = (sh.read_file("crates/levelsmith/tests/catalog.tsv")?, String::new());
    let lines: Vec<Vec<_>> = catalog.lines().map(|line| line.split('\t').collect()).collect();
    for line in &lines {
        let mut params: Value = serde_json::from_str(line[3])?;
        if line[2] != "-" {
            params["preset"] = line[2].into();
        }
        jobs += &format!("{}\t{params}\t{}\n", line[0], line[4]);
    }
    let made = make(&jobs)?;
    ensure!(made.lines().count() == lines.len(), "{} levels were asked for:\n{made}", lines.len());
    for (line, found) in lines.iter().zip(made.lines()) {
        ensure!(found == line[5], "the catalog has {}, but this made {found}", line.join(" "));
    }
    Ok(())
}

/// Each block of `language` in a page of the manual must be part of a program that was run.
fn verify_examples(sh: &Shell, page: &str, language: &str, program: &str) -> Result<()> {
    let bare = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let (text, source) = (sh.read_file(page)?, bare(&sh.read_file(program)?));
    let fence = format!("```{language}\n");
    ensure!(text.contains(&fence), "{page} has no example in {language}");
    for block in text.split(&fence).skip(1).filter_map(|rest| rest.split("```").next()) {
        ensure!(source.contains(&bare(block)), "{program} lacks this example of {page}:\n{block}");
    }
    Ok(())
}
