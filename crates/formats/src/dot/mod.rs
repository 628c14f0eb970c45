//! Room graphs in Graphviz's DOT language.

mod drawing;
mod marks;
mod read;
mod syntax;

pub use self::read::{is_graph, read_graph};
