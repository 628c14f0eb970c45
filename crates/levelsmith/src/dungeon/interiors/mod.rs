//! Gives the rooms of a layout their tiles.

use super::{Dungeon, Layout};
use crate::{Error, Level, Rejection, Result, Seed, Size};

pub(super) type Templates = crate::params::Numbers;

pub(super) struct Interiors;

impl Interiors {
    /// None if the level is to be a schematic.
    pub fn new(params: &Dungeon) -> Result<Option<Self>> {
        match params.interiors {
            true => Err(Error::input("interiors are not built yet").blaming("interiors")),
            false => Ok(None),
        }
    }

    pub fn room_size(&self) -> Size {
        Size::new(15, 11)
    }

    pub fn furnish(&self, _layout: Layout, _seed: Seed) -> Result<Level, Rejection> {
        unreachable!("there are none yet")
    }
}
