//! The maps and tilesets of Tiled.
//!
//! Maps are written by [`Format::Tmx`](crate::Format::Tmx) and [`Format::Tmj`](crate::Format::Tmj),
//! and read by [`read_all_in`](crate::read_all_in).

mod canvas;
mod cells;
mod embed;
mod entities;
mod floor;
mod layers;
mod meaning;
mod needs;
mod objects;
mod outline;
mod properties;
mod read;
mod rooms;
mod rules;
mod shelf;
mod syntax;
mod terrain;
mod tileset;

pub(crate) use self::read::{read, recognises};
pub use self::rooms::read_templates;
pub use self::tileset::read_tileset;

/// Whether a file's content is Tiled's XML or JSON.
pub fn is_tiled(bytes: &[u8]) -> bool {
    crate::decode(bytes).is_ok_and(|text| recognises(&text))
}

pub(crate) fn write_tmx(
    _: &levelsmith_core::Level,
    _: crate::Options,
    _: &mut impl std::io::Write,
) -> std::io::Result<()> {
    Err(crate::unwritable(levelsmith_core::Error::input("this format is not written yet")))
}
pub(crate) use self::write_tmx as write_tmj;
