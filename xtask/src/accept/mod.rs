//! Has the programs that our files are meant for read them.
//!
//! The files stay in `target/accept/files`, to be looked at when a program objects.

mod gltf;
pub mod godot;
mod ldtk;
mod samples;
mod tiled;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use levelsmith::Level;
use levelsmith::formats::tiled::read_tileset;
use levelsmith::formats::tileset::Tileset;
use xshell::{Shell, cmd};

use self::samples::Sample;

type Judge = fn(&Trial) -> Result<()>;

const JUDGES: &[(&str, Judge)] =
    &[("tiled", tiled::run), ("godot", godot::run), ("ldtk", ldtk::run), ("gltf", gltf::run)];

/// What one program's judge works with.
pub struct Trial<'a> {
    /// In the workspace's root.
    pub sh: &'a Shell,
    /// The command.
    pub levelsmith: &'a Path,
    /// Levels of every kind.
    pub samples: &'a [Sample],
    /// An empty folder of this judge's own.
    pub folder: PathBuf,
    /// A folder that is kept between runs, to install programs in.
    pub tools: PathBuf,
}

pub fn run(sh: &Shell, filter: &str) -> Result<()> {
    let judges: Vec<_> = JUDGES.iter().filter(|(name, _)| name.contains(filter)).collect();
    ensure!(!judges.is_empty(), "no program's name contains {filter:?}");
    let (levelsmith, root) = (&crate::tested_binary(sh)?, crate::target_dir(sh)?.join("accept"));
    sh.remove_path(root.join("files"))?;
    let samples = &samples::make(sh, levelsmith, &sh.create_dir(root.join("files/levels"))?)?;
    for (name, judge) in judges {
        let folder = sh.create_dir(root.join("files").join(name))?;
        let (tools, started) = (sh.create_dir(root.join("tools"))?, Instant::now());
        judge(&Trial { sh, levelsmith, samples, folder, tools }).context(*name)?;
        println!("{name}: accepted in {:.0?}", started.elapsed());
    }
    Ok(())
}

/// A sample in the tiles of one tileset.
pub struct Tiled<'a> {
    /// Fit for a file's name.
    pub name: String,
    pub level: &'a Level,
    /// None for the built-in one.
    pub tileset: Option<Tileset>,
    pub file: PathBuf,
}

impl<'a> Trial<'a> {
    /// Every sample in its built-in tileset, and some in the examples of a user's own.
    pub fn export_tiled(&self, extension: &str) -> Result<Vec<Tiled<'a>>> {
        let tilesets = self.sh.create_dir(self.folder.join("art & \"tiles\""))?;
        cmd!(self.sh, "cp -R examples/tilesets/. {tilesets}").quiet().run()?;
        let mut all = Vec::new();
        for sample in self.samples {
            let file = self.export(sample, &format!("{}.{extension}", sample.name), &[])?;
            all.push(Tiled { name: sample.name.into(), level: &sample.level, tileset: None, file });
            for own in
                ["islands", "ruins"].iter().filter(|_| ["cave", "awkward"].contains(&sample.name))
            {
                let (name, path) =
                    (format!("{}-{own}", sample.name), tilesets.join(format!("{own}.tsx")));
                let file = self.export(
                    sample,
                    &format!("{name}.{extension}"),
                    &["--tileset", &path.to_string_lossy()],
                )?;
                let tileset = Some(read_tileset(&self.sh.read_binary_file(path)?)?);
                all.push(Tiled { name, level: &sample.level, tileset, file });
            }
        }
        Ok(all)
    }

    /// Converts `sample` to the file `name` in the judge's folder.
    pub fn export(&self, sample: &Sample, name: &str, flags: &[&str]) -> Result<PathBuf> {
        let (levelsmith, file, path) = (self.levelsmith, &sample.file, self.folder.join(name));
        let output = cmd!(self.sh, "{levelsmith} convert {file} -o {path} {flags...}")
            .ignore_status()
            .output()?;
        ensure!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(path)
    }
}
