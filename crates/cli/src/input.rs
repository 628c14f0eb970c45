//! Reads the files that the user names. The library reads none.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use levelsmith::params::{Kind, Setting, Value, to_lines};
use levelsmith::{Error, Result, formats};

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

/// Whether a parameter of this kind is given as a file.
pub fn is_file(kind: Kind) -> bool {
    matches!(kind, Kind::Map | Kind::Stencil | Kind::Lines(_))
}

/// The content of a parameter's file.
pub fn content(kind: Kind, path: &Path) -> Result<Value> {
    read(path, |bytes| match kind {
        Kind::Stencil => Ok(formats::read_stencil(bytes)?.to_value()),
        Kind::Lines(_) => Ok(to_lines(&formats::decode(bytes)?)),
        _ => match formats::read(bytes)? {
            level if level.floors().len() > 1 => {
                Err(Error::input("the level has several floors, where one is needed"))
            }
            level => Ok(level.walkable(0).to_value()),
        },
    })
}
