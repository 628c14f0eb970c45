//! Reads the files that the user names. The library reads none.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use levelsmith::formats::tileset::Tileset;
use levelsmith::formats::{Folder, Format};
use levelsmith::params::{Kind, Value};
use levelsmith::{Error, Level, Result, formats};
use levelsmith_bridge as bridge;

use crate::failure::note;
use crate::whole_file::keep;

/// Room for the largest level as JSON, and half as much again.
const MAX_BYTES: u64 = 3 << 29;

/// Reads `path`, or stdin for `-`, and gives its bytes to `parse`. Errors name the file.
pub fn read<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let bytes =
        load(path).map_err(|error| Error::input(format!("cannot read {}: {error}", name(path))))?;
    parse(&bytes).map_err(|error| error.at(name(path)))
}

pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "the standard input".into() } else { path.display().to_string() }
}

fn load(path: &Path) -> io::Result<Vec<u8>> {
    let (source, length): (Box<dyn Read>, _) = match path == Path::new("-") {
        true => (Box::new(io::stdin()), 0),
        false => File::open(path)
            .and_then(|file| Ok((file.metadata()?.len(), file)))
            .map(|(length, file)| (Box::new(file) as _, length))?,
    };
    let mut bytes = Vec::new();
    if length <= MAX_BYTES {
        bytes.try_reserve_exact(length as usize)?;
        source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    }
    match length.max(bytes.len() as u64) <= MAX_BYTES {
        true => Ok(bytes),
        false => Err(io::Error::other("it is beyond the limit of 1.5 GiB")),
    }
}

const IN_TILESET: &str = "it is part of the tileset, and is not overwritten";

/// The folder of a file that is being read. No output replaces what that file names.
struct Beside<'a> {
    file: &'a Path,
    /// Whether it shows a picture that is not one of levelsmith's.
    has_own_art: bool,
}

impl<'a> Beside<'a> {
    fn new(file: &'a Path) -> Self {
        Self { file, has_own_art: false }
    }

    fn path(&self, relative: &str) -> std::path::PathBuf {
        self.file.parent().unwrap_or(Path::new("")).join(relative)
    }
}

impl Folder for Beside<'_> {
    fn load(&mut self, relative: &str) -> Result<Vec<u8>> {
        // It is a file that names this one, so it must not make us wait on a pipe or a device.
        let path = self.path(relative);
        keep(&path, IN_TILESET);
        let bytes = std::fs::metadata(&path).and_then(|found| match found.is_file() {
            true => load(&Path::new(".").join(&path)),
            false => Err(io::Error::other("it is not a file")),
        });
        bytes.map_err(|error| Error::input(format!("cannot read {}: {error}", path.display())))
    }

    fn shows(&mut self, relative: &str) {
        let path = self.path(relative);
        let picture = path.file_name().unwrap_or_default().to_string_lossy();
        self.has_own_art |= !picture.starts_with("levelsmith-");
        keep(&path, IN_TILESET);
    }

    fn note(&mut self, remark: &str) {
        note(format_args!("note: {}: {remark}", name(self.file)));
    }
}

/// The levels in `bytes`, which are those of the file at `path`.
pub fn levels(path: &Path, bytes: &[u8]) -> Result<Vec<Level>> {
    levels_and_art(path, bytes).map(|(levels, _)| levels)
}

/// The same, and whether the file is a map in the user's own art, which a level does not hold.
pub fn levels_and_art(path: &Path, bytes: &[u8]) -> Result<(Vec<Level>, bool)> {
    use Format::*;
    let mut folder = Beside::new(path);
    match (formats::read_all_in(bytes, &mut folder), Format::of_path(path)) {
        (Ok(levels), _) => Ok((levels, folder.has_own_art)),
        (Err(_), Ok(format @ (Ldtk | Tscn | Glb | Svg | Dd2vtt | Colliders | Npy))) => {
            Err(Error::input(format!("the format {} is written, but not read", format.name()))
                .with_help("keep the level as .json, or as .tmx to edit it in Tiled"))
        }
        (Err(error), _) => Err(error),
    }
}

/// A Tiled map as a level file, which needs no other. Any other file stays as it is.
pub fn self_contained<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>> {
    bridge::self_contained(bytes, &mut Beside::new(path))
}

/// The tileset of `--tileset`. Its `file` and `picture` are paths from the working directory.
pub fn tileset(path: &Path) -> Result<Tileset> {
    keep(path, IN_TILESET);
    read(path, |bytes| {
        let mut tileset = bridge::tileset(bytes, &mut Beside::new(path))?;
        tileset.picture = Beside::new(path).path(&tileset.picture).to_string_lossy().into();
        tileset.file =
            if path == Path::new("-") { String::new() } else { path.to_string_lossy().into() };
        Ok(tileset)
    })
}

/// The content of a parameter's file.
pub fn content(kind: Kind, path: &Path) -> Result<Value> {
    read(path, |bytes| bridge::content(kind, bytes, &mut Beside::new(path)))
}
