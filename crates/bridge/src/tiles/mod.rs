//! Levels as arrays of numbers: 0 wall, 1 floor, 2 water, 3 slow ground.

mod stack;

use std::fmt::{self, Display};

use levelsmith::formats::colliders::heights_of;
use levelsmith::formats::tile_numbers;
use levelsmith::level::{Floor, Legend, Tile, Tiles};
use levelsmith::template::Ground;
use levelsmith::{Error, Level, Result, Size};

pub use self::stack::Stack;

/// The extent of a level's array, whose cells lie floor by floor and row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The width and height of each floor.
    pub size: Size,
    /// The number of floors.
    pub floors: usize,
}

impl Shape {
    /// That of `level`.
    pub fn of(level: &Level) -> Self {
        Self { size: level.size(), floors: level.floors().len() }
    }

    /// The length of the array.
    pub fn cells(self) -> usize {
        self.size.area() as usize * self.floors
    }

    /// Its axes, the slowest first. Only several floors get one.
    pub fn axes(self) -> Vec<usize> {
        let floors = Some(self.floors).filter(|&floors| floors > 1);
        floors.into_iter().chain([self.size.height as usize, self.size.width as usize]).collect()
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.floors {
            1 => self.size.fmt(f),
            floors => write!(f, "{} on {floors} floors", self.size),
        }
    }
}

pub(crate) fn verify_length(what: &str, found: usize, needed: usize) -> Result<()> {
    let refusal =
        || Error::input(format!("the array of {what} has {found} cells, but needs {needed}"));
    (found == needed).then_some(()).ok_or_else(refusal)
}

/// Fills `out`, which must have the level's [`Shape::cells`], with what each tile does.
pub fn write_tiles(level: &Level, out: &mut [u8]) -> Result<()> {
    verify_length("tiles", out.len(), Shape::of(level).cells())?;
    let (size, numbers) = (level.size(), tile_numbers(level));
    for (floor, cells) in level.floors().iter().zip(out.chunks_mut(size.area() as usize)) {
        floor.tiles.map_all(&numbers, cells);
    }
    Ok(())
}

/// The same with each tile's height. A flat floor is at 0, and a flat puzzle one cube high.
pub fn write_heights(level: &Level, out: &mut [i32]) -> Result<()> {
    verify_length("heights", out.len(), Shape::of(level).cells())?;
    for (floor, cells) in out.chunks_mut(level.size().area() as usize).enumerate() {
        let height = heights_of(level, floor);
        cells.iter_mut().zip(level.size().points()).for_each(|(cell, at)| *cell = height(at));
    }
    Ok(())
}

/// A map of one floor, from the arrays that [`write_tiles`] and [`write_heights`] fill.
pub fn level_of_tiles(
    width: u64,
    height: u64,
    tiles: &[u8],
    heights: Option<&[i32]>,
) -> Result<Level> {
    const GROUNDS: [Ground; 4] = [Ground::Wall, Ground::Floor, Ground::Water, Ground::Slow];
    let size = Size::checked(width, height)?;
    verify_length("tiles", tiles.len(), size.area() as usize)?;
    heights.iter().try_for_each(|heights| verify_length("heights", heights.len(), tiles.len()))?;
    let last = tiles.iter().copied().fold(1, u8::max);
    let grounds = GROUNDS.get(..=last.into()).ok_or_else(|| {
        Error::input(format!("no tile has the number {last}"))
            .with_help("use 0 for wall, 1 for floor, 2 for water and 3 for slow ground")
    })?;
    let legend = Legend::new(grounds.iter().copied().map(Tile::of_ground).collect())?;
    let floor =
        Floor { heights: heights.map(Vec::from), ..Floor::flat(Tiles::Bytes(size, tiles.into())) };
    Level::new("map", legend, vec![floor])
}
