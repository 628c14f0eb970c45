//! Tiled's two spellings, XML and JSON. Nothing outside this folder knows which a file has.

mod copy;
mod digits;
mod json;
mod part;
mod scribe;
mod tree;
mod xml;

pub(super) use self::part::Part;
pub(super) use self::scribe::{Dialect, Field, Scribe, is_spellable, spellable};
pub(super) use self::tree::{Node, Tree, quoted};
