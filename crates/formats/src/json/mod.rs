//! The level file.

mod read;
mod write;

pub(crate) use self::read::{add_blocks, fault, read, recognises};
pub(crate) use self::write::{Layout, write};

/// The version of the level file that is written, and the newest that is read.
pub const FORMAT_VERSION: u64 = 1;

/// The JSON Schema of the level file.
pub const LEVEL_SCHEMA: &str = include_str!("level.schema.json");
