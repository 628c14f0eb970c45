//! A room on the map, and the places where it may be entered.

use std::hint::select_unpredictable;

use levelsmith_core::Stream;

use super::rect::{Pair, Rect, axis_of, pair, point};
use super::shape::Shape;
use crate::template::{Template, Variant};
use crate::{BitGrid, Direction, Point};

/// A room owns all of its box, whatever its shape. Around that lies a ring of wall, which it may
/// share with other rooms and which only its doorways pierce.
#[derive(Clone, Copy)]
pub(super) struct Room<'a> {
    pub area: Rect,
    pub form: Form<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Form<'a> {
    Shaped(Shape),
    Drawn(&'a Template, &'a Variant),
}

/// The size of a template's box, without its ring.
pub(super) fn inner_size(variant: &Variant) -> Pair {
    pair(variant.size()).map(|side| side - 2)
}

impl<'a> Room<'a> {
    /// Where a tile of its template lies on the map.
    pub fn locate(&self, tile: Point) -> Point {
        point(self.area.min) + tile - Point::new(1, 1)
    }

    #[inline(always)]
    pub fn carve(&self, floor: &mut BitGrid) {
        match self.form {
            Form::Shaped(Shape::Rectangle) => self.area.fill(floor),
            Form::Shaped(shape) => shape.carve(self.area, floor),
            Form::Drawn(_, variant) => {
                walkable(variant).for_each(|tile| floor.set(self.locate(tile), true));
            }
        }
    }

    #[inline(always)]
    pub fn doorways(&self, side: Direction) -> Doorways<'a> {
        let along = 1 - axis_of(side);
        let (first, last) = (self.area.min[along], self.area.max[along]);
        let margins = match self.form {
            Form::Shaped(Shape::Rectangle) => [0; 2],
            Form::Shaped(shape) => shape.margins(self.area.size(), side),
            Form::Drawn(_, variant) => return Doorways::Marks(first - 1, variant.doors(side)),
        };
        // A doorway keeps a tile away from the corners, where the wall is long enough.
        let (first, last) = (first + margins[0], last - margins[1]);
        let corner = i32::from(last - first >= 2);
        Doorways::Run(first + corner, last - corner)
    }

    /// Where the start or the goal stands.
    pub fn heart(&self) -> Point {
        match self.form {
            Form::Shaped(shape) => point(shape.heart(self.area)),
            Form::Drawn(_, variant) => {
                let middle = point(self.area.middle());
                let floor = walkable(variant).map(|tile| self.locate(tile));
                let spot = variant.spots().first().map(|&spot| self.locate(spot));
                spot.or_else(|| floor.min_by_key(|tile| tile.steps_to(middle)))
                    .expect("a template has floor")
            }
        }
    }
}

fn walkable(variant: &Variant) -> impl Iterator<Item = Point> {
    variant.size().points().filter(|&tile| variant.ground(tile).is_walkable())
}

/// The columns or rows at which one wall may be pierced.
#[derive(Clone, Copy)]
pub(super) enum Doorways<'a> {
    /// The first and the last.
    Run(i32, i32),
    /// An origin, and a template's marks from there.
    Marks(i32, &'a [u32]),
}

impl<'a> Doorways<'a> {
    #[inline(always)]
    pub fn count(self) -> u32 {
        match self {
            Self::Run(first, last) => (last - first + 1).max(0) as u32,
            Self::Marks(_, marks) => marks.len() as u32,
        }
    }

    #[inline(always)]
    fn get(self, index: u32) -> i32 {
        match self {
            Self::Run(first, _) => first + index as i32,
            Self::Marks(origin, marks) => origin + marks[index as usize] as i32,
        }
    }

    pub fn contains(self, along: i32) -> bool {
        match self {
            Self::Run(first, last) => (first..=last).contains(&along),
            Self::Marks(origin, marks) => marks.binary_search(&((along - origin) as u32)).is_ok(),
        }
    }

    /// Any of them. There must be one.
    #[inline(always)]
    pub fn draw(self, stream: &mut Stream) -> i32 {
        self.get(stream.below(self.count()))
    }

    /// All of them, from a random one on.
    pub fn all(self, stream: &mut Stream) -> impl Iterator<Item = i32> + use<'a> {
        let first = stream.below(self.count());
        (first..self.count()).chain(0..first).map(move |index| self.get(index))
    }

    /// One of these and one of `facing`, in line with each other if they can be.
    #[inline(always)]
    pub fn pair_with(self, facing: Self, stream: &mut Stream) -> Pair {
        if let (Self::Run(a, b), Self::Run(c, d)) = (self, facing) {
            let shared = Self::Run(a.max(c), b.min(d));
            // Near the ends that face each other, so that the corridor does not follow a wall.
            let before = [(b - 1).max(a), (c + 1).min(d)];
            let after = [(a + 1).min(b), (d - 1).max(c)];
            let apart = select_unpredictable(b < c, before, after);
            return select_unpredictable(shared.count() > 0, [shared.draw(stream); 2], apart);
        }
        let first = self.nearest(facing.nearest(self.draw(stream)));
        let shared = self.all(stream).find(|&along| facing.contains(along));
        shared.map_or([first, facing.nearest(first)], |along| [along; 2])
    }

    fn nearest(self, to: i32) -> i32 {
        let all = (0..self.count()).map(|index| self.get(index));
        all.min_by_key(|along| along.abs_diff(to)).expect("a wall that is used has a doorway")
    }
}
