//! Lays out a user's own graph of areas and locks.

use super::{Dungeon, Source};
use crate::{Error, Result};

/// A graph of areas and locks.
pub type Graph = crate::params::Numbers;

pub(super) fn source(_graph: &Graph, _params: &Dungeon) -> Result<Box<dyn Source>> {
    Err(Error::input("graphs are not laid out yet").blaming("graph"))
}
