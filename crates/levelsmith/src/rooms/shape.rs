//! The shapes of rooms that are not drawn by the user. Each touches all four sides of its box.

use levelsmith_core::Stream;

use super::Shapes;
use super::rect::{Pair, Rect, axis_of, far_side, point};
use crate::{BitGrid, Direction};

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Rectangle,
    Round,
    Cross,
    /// A quarter is missing: for each axis, whether at its high end.
    Ell([bool; 2]),
    Pillared,
    Cloister,
}

impl Shape {
    /// One of `shapes` that suits a box of `size`.
    #[inline(always)]
    pub fn draw(shapes: Shapes, size: Pair, stream: &mut Stream) -> Self {
        use Shapes::*;
        const MIX: [Shapes; 10] =
            [Rectangle, Rectangle, Round, Round, Cross, Cross, Ell, Ell, Pillared, Cloister];
        let shapes = if shapes == Mixed { MIX[stream.below(10) as usize] } else { shapes };
        match (shapes, size[0].min(size[1])) {
            (Round, 5..) => Self::Round,
            (Cross, 5..) => Self::Cross,
            (Ell, 5..) => Self::Ell([stream.chance(0.5), stream.chance(0.5)]),
            (Pillared, 5..) => Self::Pillared,
            (Cloister, 7..) => Self::Cloister,
            _ => Self::Rectangle,
        }
    }

    pub fn name(self) -> &'static str {
        let shapes = match self {
            Self::Rectangle => Shapes::Rectangle,
            Self::Round => Shapes::Round,
            Self::Cross => Shapes::Cross,
            Self::Ell(_) => Shapes::Ell,
            Self::Pillared => Shapes::Pillared,
            Self::Cloister => Shapes::Cloister,
        };
        shapes.name()
    }

    pub fn carve(self, area: Rect, floor: &mut BitGrid) {
        let size = area.size();
        match self {
            Self::Rectangle => area.fill(floor),
            Self::Round => (0..size[1]).for_each(|row| {
                let line = Rect::sized([area.min[0], area.min[1] + row], [size[0], 1]);
                line.grown([-curve(size, row), 0]).fill(floor);
            }),
            Self::Cross => {
                area.grown([-notch(size[0]), 0]).fill(floor);
                area.grown([0, -notch(size[1])]).fill(floor);
            }
            Self::Ell(gap) => (0..2).for_each(|axis| wing(area, axis, gap[axis]).fill(floor)),
            Self::Pillared => {
                area.fill(floor);
                raise_pillars(area, floor);
            }
            Self::Cloister => (0..2).for_each(|axis| {
                let (mut near, mut far, rest) = (area, area, size[axis] - aisle(size));
                near.max[axis] -= rest;
                far.min[axis] += rest;
                [near, far].iter().for_each(|aisle| aisle.fill(floor));
            }),
        }
    }

    /// How many tiles at each end of one side of the box are not floor.
    pub fn margins(self, size: Pair, side: Direction) -> Pair {
        let axis = axis_of(side);
        let length = size[1 - axis];
        match self {
            Self::Round if axis == 1 => [curve(size, 0); 2],
            Self::Round => [(0..length).take_while(|&row| curve(size, row) > 0).count() as i32; 2],
            Self::Cross => [notch(length); 2],
            Self::Ell(gap) if gap[axis] == (side == far_side(axis)) => {
                [false, true].map(|end| if gap[1 - axis] == end { length / 2 } else { 0 })
            }
            _ => [0; 2],
        }
    }

    /// A tile of floor that is well away from the walls.
    pub fn heart(self, area: Rect) -> Pair {
        match self {
            Self::Ell(gap) => wing(wing(area, 0, gap[0]), 1, gap[1]).middle(),
            Self::Cloister => [area.middle()[0], area.min[1] + aisle(area.size()) / 2],
            _ => area.middle(),
        }
    }
}

/// How far one row of an oval is set in from its box. The middle row or two never are.
fn curve([width, height]: Pair, row: i32) -> i32 {
    let odd_height = (height - 1) | 1;
    let rise = f64::from((2 * row + 1 - height).abs() & !1) / f64::from(odd_height);
    let inset = f64::from(width) / 2.0 * (1.0 - (1.0 - rise * rise).sqrt());
    ((inset + 0.5) as i32).min((width - 3) / 2)
}

fn notch(length: i32) -> i32 {
    (length + 1) / 4
}

fn aisle([width, height]: Pair) -> i32 {
    (width.min(height) + 2) / 4
}

/// The box without half of its extent on `axis`.
fn wing(mut area: Rect, axis: usize, lacks_far_half: bool) -> Rect {
    let half = area.size()[axis] / 2;
    if lacks_far_half {
        area.max[axis] -= half;
    } else {
        area.min[axis] += half;
    }
    area
}

/// Pillars are counted from both ends of a wall, so that the hall is symmetric, and never touch.
fn raise_pillars(area: Rect, floor: &mut BitGrid) {
    let inset = if area.size()[0].min(area.size()[1]) < 9 { 1 } else { 2 };
    let frame = area.grown([-inset; 2]);
    for axis in 0..2 {
        let last = frame.size()[axis] - 1;
        // A wall with no middle tile needs an odd number of bays.
        let bays = last / (inset + 1);
        let bays = if last % 2 == 1 { (bays - 1) | 1 } else { bays };
        for at in (0..=bays / 2).map(|bay| (2 * bay * last + bays) / (2 * bays)) {
            for mut tile in [frame.min, frame.max] {
                for along in [frame.min[axis] + at, frame.max[axis] - at] {
                    tile[axis] = along;
                    floor.set(point(tile), false);
                }
            }
        }
    }
}
