//! Tilesets, and the laying of their tiles by Wang sets.
//!
//! ```
//! # use std::io::Write;
//! # use levelsmith_formats::{read, tileset::Tiling};
//! let level = read(b"####\n#..#\n####")?;
//! let tiling = Tiling::new(&level, None)?;
//! for layer in tiling.layers() {
//!     tiling.rows(0, layer, |row| writeln!(std::io::stdout(), "{}: {row:?}", layer.name))?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod built_in;
mod casting;
mod coat;
mod misfits;
mod model;
mod names;
mod patterns;
mod rows;
mod sprite;
mod surface;
mod tiling;

pub use self::model::{TileDetails, Tileset, Turns, WangColour, WangKind, WangSet, WangTile};
pub(crate) use self::patterns::{Laid, Patterns};
pub(crate) use self::rows::Patch;
pub use self::tiling::{Layer, Tiling};
