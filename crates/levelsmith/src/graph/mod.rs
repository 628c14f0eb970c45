//! Facts about directed graphs, on plain numbers.

mod components;
mod dominators;

pub(crate) use self::components::strong_components;
pub(crate) use self::dominators::Dominators;
