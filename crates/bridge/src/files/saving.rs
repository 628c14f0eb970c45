//! One level into one file, and the paths by which such a file names others.

use std::fs;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use levelsmith::formats::Format;
use levelsmith::formats::tileset::Tileset;
use levelsmith::{Error, Level, Result};

use super::{Companions, Fault, Files};
use crate::{Export, Stop};

impl Files {
    /// Writes `level` and its companions, or nothing if it fails or is stopped.
    pub fn save(
        &mut self,
        level: &Level,
        (path, format): (&Path, Format),
        choices: &Export,
        tileset: Option<&Tileset>,
        stop: Stop,
    ) -> Result<(), Fault> {
        let tileset = tileset.map(|tileset| seen_from(&absolute(path), tileset));
        let mut options =
            choices.options(&[format], tileset.is_some(), |name| format!("`{name}`"))?;
        options.tileset = tileset.as_ref();
        if tileset.is_none() && Format::TILED.contains(&format) {
            self.spare_painted_map("`tileset`");
        }
        let mut file = self.create(path)?;
        file.write(|out| {
            let mut out = Stoppable(out, stop);
            format.write(level, options, &mut out).and_then(|()| out.flush())
        })?;
        self.notes.extend(format.omissions(level, options)?);
        let mut companions = Companions::beside([path]);
        let notes = companions.draft(self, format.companions(level, options)?, file.place())?;
        self.notes.extend(notes);
        companions.commit()?;
        file.commit()
    }

    /// Call it before levels are written in the built-in tiles. If they came from a map in the user's
    /// own art, that is not replaced. `option` is how the user would give a tileset.
    pub fn spare_painted_map(&mut self, option: &str) {
        if let Some(map) = self.painted_map.take() {
            self.notes.push(format!(
                "the built-in tiles take the place of the map's own; {option} lays yours"
            ));
            self.keep(&map, "the map would lose its art");
        }
    }
}

struct Stoppable<'a>(&'a mut dyn Write, Stop<'a>);

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.1() {
            true => Err(io::Error::other(Error::input("it was stopped"))),
            false => self.0.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The path of a file from the root, through no link to a folder, since `..` does not undo one.
pub fn absolute(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
    let resolved = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
    resolved.or_else(|| std::path::absolute(&path).ok()).unwrap_or(path)
}

/// `tileset`, with paths that lead to its files from the folder of `file`, which is [`absolute`].
pub fn seen_from(file: &Path, tileset: &Tileset) -> Tileset {
    let mut tileset = tileset.clone();
    for path in
        [&mut tileset.file, &mut tileset.picture].into_iter().filter(|path| !path.is_empty())
    {
        let whole = absolute(Path::new(path));
        let way =
            file.parent().and_then(|folder| pathdiff::diff_paths(&whole, folder)).unwrap_or(whole);
        *path = way.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    }
    tileset
}
