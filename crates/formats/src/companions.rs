//! Files that a level's file refers to.

use std::borrow::Cow;

use levelsmith_core::{Level, Result};

use crate::tileset::Tiling;
use crate::{Format, Options};

/// A file that belongs in the same folder as a level's file. Many levels can share it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Companion {
    /// Its name, without a folder.
    pub name: String,
    /// Its content.
    pub bytes: Cow<'static, [u8]>,
}

impl Format {
    /// The files that must lie beside `level` in this format, such as a built-in tileset's picture.
    /// If one is there already, leave it: the user may have edited it.
    pub fn companions(self, level: &Level, options: Options) -> Result<Vec<Companion>> {
        if !Self::TILED.contains(&self) {
            return Ok(Vec::new());
        }
        let tiling = Tiling::new(level, options.tileset)?;
        let picture = tiling.built_in.map(|sheet| Companion {
            name: sheet.tileset.picture.clone(),
            bytes: sheet.picture().into(),
        });
        let marks = match self {
            Self::Tmx | Self::Tmj => crate::tiled::companion(level, &tiling)?,
            _ => None,
        };
        let marks = marks.map(|(name, bytes)| Companion { name, bytes: bytes.into() });
        Ok(picture.into_iter().chain(marks).collect())
    }
}
