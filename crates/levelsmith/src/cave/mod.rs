//! Caves: five ways to carve them, and tunnels that make them one region.
//!
//! ```
//! use levelsmith::cave::Method;
//! use levelsmith::prelude::*;
//!
//! // Wide enough everywhere for a player of 2x2 tiles, with a room to be found.
//! let cave = Cave::default().method(Method::Noise).passage_width(2).secrets(1).generate(7)?;
//! assert!(cave.entities.iter().any(|entity| entity.is_secret()));
//!
//! // Any piece of an endless cave, in any order.
//! let chunk = Cave::default().size((64, 64)).chunk((-3, 12)).generate("underworld")?;
//! assert_eq!(check(&chunk).verdict, Verdict::Proved);
//! # Ok::<(), levelsmith::Error>(())
//! ```

mod carve;
mod chunk;
mod connect;
mod masks;
mod params;
mod presets;

use levelsmith_core::Mask;
pub use levelsmith_core::automaton::Rule;

use self::carve::Carver;
use self::connect::Connector;
pub use self::params::{Cave, Connect, Directions, Growth, Method, Pattern, Spawn, Symmetry};
use crate::{Attempt, Blueprint, Generator, Level, Preset, Rejection, Result, Size};

impl Generator for Cave {
    const NAME: &'static str = "cave";
    const ABOUT: &'static str = "Make a connected cave";
    const REVISION: u32 = 1;
    const PRESETS: &'static [Preset<Self>] = presets::ALL;

    fn blueprint(&self) -> Result<Box<dyn Blueprint>> {
        let size = masks::settle_size(self)?;
        chunk::verify(self)?;
        let mask = masks::combine(self, size)?;
        let carver = Carver::new(self, size, mask.as_ref())?;
        let connector = Connector::new(self, size, mask.as_ref())?;
        Ok(Box::new(CaveBlueprint { size, mask, carver, connector }))
    }
}

struct CaveBlueprint {
    size: Size,
    mask: Option<Mask>,
    carver: Carver,
    connector: Option<Connector>,
}

impl Blueprint for CaveBlueprint {
    fn size(&self) -> Size {
        self.size
    }

    fn attempt(&self, attempt: Attempt) -> Result<Level, Rejection> {
        let raw = self.carver.carve(self.mask.as_ref(), attempt)?;
        match &self.connector {
            Some(connector) => connector.connect(raw, attempt),
            None => Ok(Level::two_kind(Cave::NAME, raw)),
        }
    }
}
