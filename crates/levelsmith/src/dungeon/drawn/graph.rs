use std::str::FromStr;
use std::sync::Arc;

use crate::params::{Kind, Setting, Value, from_lines, to_lines};
use crate::{Error, Result, RoomGraph, formats};

/// A graph of areas and locks, from its Graphviz text. A recipe holds that text whole.
///
/// ```
/// use levelsmith::dungeon::Graph;
/// use levelsmith::prelude::*;
///
/// let graph: Graph = r#"graph {
///     gate [label="s"]; well [label="k"]; vault [label="t"]
///     gate -- well; gate -- vault [label="k"]
/// }"#
/// .parse()?;
/// let level = Dungeon::default().graph(graph).generate(7)?;
/// assert_eq!(level.atlas.unwrap().areas.len(), 3);
/// # Ok::<(), levelsmith::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    text: Arc<str>,
    rooms: Arc<RoomGraph>,
}

impl Graph {
    /// Its rooms, and the ways between them.
    pub fn room_graph(&self) -> &RoomGraph {
        &self.rooms
    }
}

impl FromStr for Graph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // By way of lines, so that the text that is read is the one that a recipe gives back.
        Self::from_value(&to_lines(text)).map_err(|error| error.blaming("graph"))
    }
}

impl Setting for Graph {
    const KIND: Kind = Kind::Lines("Graphviz");

    fn from_value(value: &Value) -> Result<Self> {
        let text = from_lines(value)?;
        Ok(Self {
            rooms: formats::read_graph(text.as_bytes())?.into(),
            text: text.trim_end().into(),
        })
    }

    fn to_value(&self) -> Value {
        to_lines(&self.text)
    }
}
