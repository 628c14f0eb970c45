//! Shortest paths and distance maps.
//!
//! A step to a side is 1 long, and so is taking a link. With [`Moves::Eight`] a diagonal is the
//! square root of 2, and is allowed only where both ways round the corner are. A one-way door is
//! entered only its way. In a puzzle a step is a walk or a jump that the robot can make. In a city
//! it stays at one height: the climbing is done by the `stealth` module.
//!
//! ```
//! use levelsmith_core::level::Place;
//! use levelsmith_core::paths::{Moves, Pathfinder};
//! use levelsmith_core::{BitGrid, Point, Size};
//!
//! let field = BitGrid::inset(Size::new(10, 10), 1);
//! let [gate, well] = [(1, 1), (4, 5)].map(|at| Place::new(Point::from(at), 0));
//! let mut finder = Pathfinder::on_grid(&field, Moves::Four)?;
//! assert_eq!(finder.path(&[gate], well)?.unwrap().tiles.len(), 8);
//! assert_eq!(finder.distances(&[gate])?.get(well), Some(7.0));
//! # Ok::<(), levelsmith_core::Error>(())
//! ```

mod flood;
mod jumps;
mod stops;
mod ways;

use std::sync::Arc;

use self::flood::Flood;
use self::jumps::Jumps;
use self::ways::Ways;
use crate::level::Place;
use crate::{BitGrid, Level, Result, Size, choice};

choice! {
    /// The steps that a path may take.
    pub enum Moves {
        /// To the four sides
        Four = "4",
        /// Also diagonally, without cutting a corner
        Eight = "8",
    }
}

choice! {
    /// What a path does at a door that asks for items or a switch.
    pub enum Locks {
        /// Pass, as if the player had all that it asks for
        Open = "open",
        /// Stop, as if the player held nothing and had flipped no switch
        Shut = "shut",
    }
}

/// A shortest way between two tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    /// The sum of its steps.
    pub length: f64,
    /// Every tile on it, with both ends.
    pub tiles: Vec<Place>,
}

/// How far each tile of a level is from the nearest of some sources.
#[derive(Clone, Debug, PartialEq)]
pub struct Distances {
    size: Size,
    lengths: Vec<f64>,
}

impl Distances {
    /// A map of one floor from lengths that were found elsewhere, row by row.
    ///
    /// # Panics
    /// If there is not one length for each tile.
    pub fn new(size: Size, lengths: Vec<f64>) -> Self {
        assert_eq!(lengths.len() as u64, size.area(), "a {size} map needs a length for each tile");
        Self { size, lengths }
    }

    /// The width and height of each floor.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The distance of `tile`, if it can be reached.
    pub fn get(&self, tile: Place) -> Option<f64> {
        let index = ways::index_of(self.size, tile)?;
        self.lengths.get(index).copied().filter(|length| length.is_finite())
    }

    /// All distances, floor by floor and row by row. What cannot be reached is infinitely far.
    pub fn lengths(&self) -> &[f64] {
        &self.lengths
    }
}

/// Finds paths on one level. It keeps its memory, so that only the first searches allocate.
/// A clone shares the map, and may search on another thread.
#[derive(Clone, Debug)]
pub struct Pathfinder {
    ways: Arc<Ways>,
    flood: Flood,
    jumps: Jumps,
    path: Path,
}

impl Pathfinder {
    /// The most tiles, in all floors together: 16384x16384.
    pub const MAX_TILES: u64 = 1 << 28;

    /// A pathfinder for `level` as it is now.
    pub fn new(level: &Level, moves: Moves, locks: Locks) -> Result<Self> {
        Ways::of_level(level, moves, locks).map(Self::over)
    }

    /// A pathfinder for a map of your own, whose set cells can be walked.
    pub fn on_grid(walkable: &BitGrid, moves: Moves) -> Result<Self> {
        Self::new(&Level::two_kind("map", walkable.clone()), moves, Locks::Open)
    }

    fn over(ways: Ways) -> Self {
        let (flood, jumps) = (Flood::new(ways.size), Jumps::default());
        Self { ways: Arc::new(ways), flood, jumps, path: Path::default() }
    }

    /// A shortest path to `goal` from the nearest of `sources`, if there is any path.
    ///
    /// # Errors
    /// If one of the tiles is off the map or cannot be walked.
    pub fn path(&mut self, sources: &[Place], goal: Place) -> Result<Option<&Path>> {
        sources.iter().chain([&goal]).try_for_each(|&tile| self.ways.verify(tile))?;
        self.path.tiles.clear();
        let length = match self.ways.stops() {
            Some(stops) => self.jumps.find(stops, sources, goal.point(), &mut self.path.tiles),
            None => self.flood.find(&self.ways, sources, goal, &mut self.path.tiles),
        };
        self.path.tiles.reverse();
        Ok(length.map(|length| {
            self.path.length = length;
            &self.path
        }))
    }

    /// The distance of every tile from the nearest of `sources`.
    ///
    /// # Errors
    /// If a source is off the map or cannot be walked.
    pub fn distances(&mut self, sources: &[Place]) -> Result<&Distances> {
        sources.iter().try_for_each(|&tile| self.ways.verify(tile))?;
        Ok(self.flood.spread(&self.ways, sources, None))
    }
}
