//! Where avenues have road paint, in pictures and in scenery.

use levelsmith_core::city::AVENUE;
use levelsmith_core::{BitGrid, Direction, Level, Point};

/// A tile of a straight stretch of avenue.
#[derive(Clone, Copy)]
pub(crate) struct Lane {
    /// The side on which the avenue's middle line is.
    pub middle: Direction,
    /// Whether a junction is next, so that stripes lead across.
    pub is_crossing: bool,
}

impl Lane {
    pub fn avenues(level: &Level) -> BitGrid {
        let legend = level.legend();
        let is_avenue =
            |kind: u8| legend.get(kind as usize).is_some_and(|tile| tile.name == AVENUE);
        level.floors()[0].tiles.select(is_avenue).into_owned()
    }

    /// The lanes that a tile is part of. In a generated city that is at most one.
    pub fn all(avenues: &BitGrid, at: Point) -> impl Iterator<Item = Self> {
        let is_amid = |at: Point, step: Point| avenues.get(at + step) && avenues.get(at - step);
        Direction::ALL.into_iter().filter_map(move |middle| {
            let (side, ahead) = (middle.step(), middle.step().turned());
            let is_lane = avenues.get(at) && avenues.get(at + side) && !avenues.get(at - side);
            (is_lane && is_amid(at, ahead)).then(|| Self {
                middle,
                is_crossing: is_amid(at + ahead, side) || is_amid(at - ahead, side),
            })
        })
    }
}
