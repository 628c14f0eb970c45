//! A castle's hall or chamber: an outline, a carpet and furnishings, each mirrored both ways.

use levelsmith_core::Stream;

use super::site::Site;
use super::{between, weighted};
use crate::Point;
use crate::dungeon::interiors::canvas::Canvas;
use crate::dungeon::interiors::patch::Patch;
use crate::dungeon::interiors::rect::Rect;
use crate::level::Look;

#[derive(Clone, Copy, PartialEq)]
enum Outline {
    Plain,
    Cross,
    Octagon,
    /// Bays between buttresses.
    Ribbed,
}

#[derive(Clone, Copy, PartialEq)]
enum Furnishing {
    Bare,
    /// Two rows of pillars along the hall.
    Colonnade,
    /// Pillars all round.
    Peristyle,
    /// Pillars throughout.
    Forest,
    /// Something in each corner.
    Corners(Look),
    /// Statues along the two long walls.
    Gallery,
    /// A basin in each quarter.
    Basins,
}

pub(super) fn build(canvas: &mut Canvas, site: &Site<'_>, hall: Rect, stream: &mut Stream) {
    let (size, short) = (canvas.size, hall.short_side());
    let from = |least: i32| u32::from(short >= least);
    let is_dry = u32::from(site.waters.is_none());
    // Patterns are laid along the long side.
    let along = |it: Point| if hall.width() >= hall.height() { it } else { Point::new(it.y, it.x) };

    let shaped = is_dry * from(7);
    let outlines = [
        (Outline::Plain, 3),
        (Outline::Cross, 2 * shaped),
        (Outline::Octagon, 2 * shaped),
        (Outline::Ribbed, shaped),
    ];
    let outline = weighted(outlines, stream);
    let cut = Point::new(between(1, hall.width() / 4, stream), between(1, short / 4, stream));
    let floor = Patch::mirrored(size, hall, |edge, middle| match outline {
        Outline::Plain => true,
        Outline::Cross => edge.x >= cut.x || edge.y >= cut.y,
        Outline::Octagon => edge.x + edge.y > cut.y,
        Outline::Ribbed => along(edge).y > short / 12 || along(middle).x % 4 != 2,
    });
    canvas.paint(&floor, Look::Flagstone);

    let aisle = between(1, (short - 1) / 4, stream);
    match weighted([(None, 1), (Some(false), 3 * from(5)), (Some(true), 2 * from(3))], stream) {
        Some(true) if site.set_piece.is_none() || !hall.holds(site.hub) => {
            let rug = hall.grown(-(aisle + i32::from(short >= 7)));
            let pattern = |edge: Point, _| rug.short_side() < 7 || edge.x.min(edge.y) != 1;
            canvas.paint(&(Patch::mirrored(size, rug, pattern) & floor), Look::Carpet);
        }
        Some(_) => canvas.paint(&(site.roads & canvas.patch(hall)), Look::Carpet),
        None => {}
    }

    let furnishing = weighted(
        [
            (Furnishing::Bare, 3 - 3 * from(5)),
            (Furnishing::Colonnade, 4 * from(5)),
            (Furnishing::Peristyle, 3 * from(7)),
            (Furnishing::Forest, 2 * from(7) + 2 * from(15)),
            (Furnishing::Corners(Look::Brazier), 2 * from(3) - 2 * from(15)),
            (Furnishing::Corners(Look::Statue), from(3) - from(15)),
            (Furnishing::Gallery, 2 * from(4) - from(15)),
            (Furnishing::Basins, 2 * from(9) * is_dry),
        ],
        stream,
    );
    let pitch = if short >= 15 { 4 } else { weighted([(2, 2), (4, 1)], stream) };
    let is_in_line = |from_middle: i32| from_middle % pitch == pitch / 2;
    let corner = match outline {
        Outline::Plain if short < 7 => Point::default(),
        Outline::Cross => cut,
        _ => Point::new(aisle + 1, aisle),
    };
    let pattern = Patch::mirrored(size, hall, |edge, middle| {
        let (lengthwise, middle) = (along(edge), along(middle));
        let Point { x: end, y: side } = lengthwise;
        match furnishing {
            Furnishing::Bare => false,
            Furnishing::Colonnade => side == aisle && end > 0 && is_in_line(middle.x),
            Furnishing::Peristyle => {
                (side == aisle && end >= aisle && is_in_line(middle.x))
                    || (end == aisle && side > aisle + 1 && is_in_line(middle.y))
            }
            Furnishing::Forest => end > 0 && side > 0 && middle.x % 4 == 2 && is_in_line(middle.y),
            Furnishing::Corners(_) => edge == corner,
            Furnishing::Gallery => side == 0 && end > 0 && is_in_line(middle.x),
            Furnishing::Basins => {
                end.min(side) > short / 12 && middle.x.min(middle.y) > 1 + short / 12
            }
        }
    });
    let look = match furnishing {
        Furnishing::Corners(look) => look,
        Furnishing::Gallery => Look::Statue,
        Furnishing::Basins => Look::Water,
        _ => Look::Pillar,
    };
    canvas.paint(&((pattern & floor) - site.ground - site.verges), look);
}
