//! The maps and tilesets of Tiled.

use std::io::{self, Write};

use levelsmith_core::{Error, Level};

use crate::{Options, unwritable};

pub(crate) fn write_tmx(_: &Level, _: Options, _: &mut impl Write) -> io::Result<()> {
    Err(unwritable(Error::input("this format is not written yet")))
}

pub(crate) fn write_tmj(_: &Level, _: Options, _: &mut impl Write) -> io::Result<()> {
    Err(unwritable(Error::input("this format is not written yet")))
}

/// The tileset in a `.tsx` or `.tsj` file.
pub fn read_tileset(_: &[u8]) -> levelsmith_core::Result<crate::tileset::Tileset> {
    Err(Error::input("this format is not read yet"))
}
