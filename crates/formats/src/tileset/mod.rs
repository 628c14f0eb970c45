//! Tilesets, and the laying of their tiles by Wang sets.

mod model;

pub use self::model::{TileDetails, Tileset, Turns, WangColour, WangKind, WangSet, WangTile};
