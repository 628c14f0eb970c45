//! Room graphs in Graphviz's DOT language.

mod areas;
mod drawing;
mod marks;
mod read;
mod syntax;
mod write;

pub use self::read::{is_graph, read_graph};
pub(crate) use self::{areas::of_level, write::of_walk};
