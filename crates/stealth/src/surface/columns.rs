//! The heights of a map, with a rim around it so that no look at a neighbour needs a bound.

use levelsmith_core::city::Skyline;
use levelsmith_core::wording::thousands;
use levelsmith_core::{Error, Level, Point, Result, Size};

/// Cannot be stood on or climbed, but can be seen across.
pub const WATER: u8 = 254;
/// Cannot be stood on, climbed or seen through. So is all beyond the map.
pub const ROCK: u8 = 255;

const MAX_AREA: u64 = 1 << 25;

#[derive(Clone, Debug)]
pub struct Columns {
    pub size: Size,
    pub heights: Vec<u8>,
    pub tallest: u8,
}

impl Columns {
    pub fn of(level: &Level, floor: usize) -> Result<Self> {
        let Some(storey) = level.floors().get(floor) else {
            return Err(Error::input(format!("the level has no floor {floor}")));
        };
        let (size, legend) = (level.size(), level.legend());
        Self::from_fn(size, |at| {
            let kind = &legend[usize::from(storey.tiles.get(at).unwrap_or(0))];
            let index = at.y as usize * size.width as usize + at.x as usize;
            match kind.walkable {
                true => Ok(storey.heights.as_ref().map_or(0, |heights| heights[index])),
                false => Err(if kind.is_liquid() { WATER } else { ROCK }),
            }
        })
    }

    /// `height` gives a column's height, or else what stands in its place.
    pub fn from_fn(size: Size, mut height: impl FnMut(Point) -> Result<i32, u8>) -> Result<Self> {
        Size::checked(size.width.into(), size.height.into())?;
        if size.area() > MAX_AREA {
            return Err(Error::input(format!(
                "{size} is beyond the limit for guards, which is {} tiles",
                thousands(MAX_AREA)
            )));
        }
        let heights = vec![ROCK; (size.width as usize + 2) * (size.height as usize + 2)];
        let mut columns = Self { size, heights, tallest: 0 };
        for at in size.points() {
            let index = columns.index(at);
            columns.heights[index] = match height(at) {
                Ok(height @ 0..=Skyline::MAX_HEIGHT) => {
                    columns.tallest = columns.tallest.max(height as u8);
                    height as u8
                }
                Ok(height) => {
                    let limit = Skyline::MAX_HEIGHT;
                    return Err(Error::input(format!(
                        "the height at {at} is {height}, but guards know heights from 0 to {limit}"
                    )));
                }
                Err(barrier) => barrier,
            };
        }
        Ok(columns)
    }

    /// The place in `heights` of a column of the map or its rim.
    #[inline(always)]
    pub fn index(&self, at: Point) -> usize {
        (at.y + 1) as usize * (self.size.width as usize + 2) + (at.x + 1) as usize
    }

    /// What a step in each direction adds to an index.
    #[inline(always)]
    pub fn steps(&self) -> [isize; 4] {
        let pitch = self.size.width as isize + 2;
        [-pitch, 1, pitch, -1]
    }

    /// The height of a column that can be stood on.
    #[inline(always)]
    pub fn height(&self, index: usize) -> Option<u8> {
        Some(self.heights[index]).filter(|&height| height < WATER)
    }

    /// The storeys of bare wall on each side of a column. Only one that can be stood on has any.
    #[inline(always)]
    pub fn walls(&self, index: usize) -> [u8; 4] {
        let Some(own) = self.height(index) else { return [0; 4] };
        let wall =
            |step| self.height(index.wrapping_add_signed(step)).unwrap_or(0).saturating_sub(own);
        let [north, east, south, west] = self.steps();
        [wall(north), wall(east), wall(south), wall(west)]
    }
}
