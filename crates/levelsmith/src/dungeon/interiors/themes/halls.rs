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
    Corners,
    /// Statues along the two long walls.
    Gallery,
    /// A basin in each quarter.
    Basins,
}

/// A hall's measures. Its patterns are laid along its long side.
struct Hall {
    rect: Rect,
    short: i32,
    outline: Outline,
    /// How much of each corner the outline takes.
    cut: Point,
    /// The tiles between a wall and its row of pillars.
    aisle: i32,
}

pub(super) fn build(canvas: &mut Canvas, site: &Site<'_>, rect: Rect, stream: &mut Stream) {
    let hall = Hall::new(rect, site.waters.is_none(), stream);
    let floor = Patch::mirrored(canvas.size, rect, |edge, middle| hall.has_floor(edge, middle));
    canvas.paint(&floor, Look::Flagstone);
    hall.lay_carpet(canvas, site, &floor, stream);

    // What is in the way is left out with its mirror images, so some patterns come to nothing.
    let entrances = (*canvas.walkable() - canvas.patch(rect)).grown();
    let (in_the_way, far) = (site.ground | site.verges | entrances, rect.min + rect.max);
    let is_free = |Point { x, y }| {
        let images = [(x, y), (far.x - x, y), (x, far.y - y), (far.x - x, far.y - y)];
        images.into_iter().all(|tile| !in_the_way.has(tile.into()))
    };
    for _ in 0..3 {
        let (furnishing, look) = hall.furnishing(site.waters.is_none(), stream);
        let pitch = if hall.short >= 15 { 4 } else { weighted([(2, 2), (4, 1)], stream) };
        let pattern = Patch::mirrored(canvas.size, rect, |edge, middle| {
            hall.has(furnishing, pitch, edge, middle) && is_free(rect.min + edge)
        }) & floor;
        if furnishing == Furnishing::Bare || !pattern.is_empty() {
            return canvas.paint(&pattern, look);
        }
    }
}

impl Hall {
    fn new(rect: Rect, is_dry: bool, stream: &mut Stream) -> Self {
        use Outline::*;
        let short = rect.short_side();
        let shaped = u32::from(is_dry && short >= 7);
        let outlines = [(Plain, 3), (Cross, 2 * shaped), (Octagon, 2 * shaped), (Ribbed, shaped)];
        let cut = Point::new(between(1, rect.width() / 4, stream), between(1, short / 4, stream));
        let aisle = between(1 + short / 12, (short - 1) / 4, stream);
        Self { rect, short, outline: weighted(outlines, stream), cut, aisle }
    }

    /// With `x` along the long side.
    fn lengthwise(&self, it: Point) -> Point {
        if self.rect.width() >= self.rect.height() { it } else { Point::new(it.y, it.x) }
    }

    fn has_floor(&self, edge: Point, middle: Point) -> bool {
        match self.outline {
            Outline::Plain => true,
            Outline::Cross => edge.x >= self.cut.x || edge.y >= self.cut.y,
            Outline::Octagon => edge.x + edge.y > self.cut.y,
            Outline::Ribbed => {
                self.lengthwise(edge).y > self.short / 12 || self.lengthwise(middle).x % 4 != 2
            }
        }
    }

    /// A runner along the avenues, a rug, or nothing.
    fn lay_carpet(&self, canvas: &mut Canvas, site: &Site<'_>, floor: &Patch, stream: &mut Stream) {
        let holds_hub = self.rect.holds(site.hub);
        let leads_somewhere = site.set_piece.is_some() || site.room.openings().count() > 1;
        let is_straight = (site.roads - site.avenues).is_empty();
        if holds_hub
            && leads_somewhere
            && (is_straight || site.set_piece.is_some())
            && stream.chance(0.7)
        {
            return canvas.paint(&(site.avenues & *floor), Look::Carpet);
        }
        let rug = self.rect.grown(-self.aisle - i32::from(self.short >= 7));
        let is_covered =
            site.set_piece.as_ref().is_some_and(|it| it.grounds().within(rug).area() > 0);
        if !is_covered && rug.area() >= 3 && stream.chance(0.5) {
            let pattern = |edge: Point, _| rug.short_side() < 7 || edge.x.min(edge.y) != 1;
            canvas.paint(&(Patch::mirrored(canvas.size, rug, pattern) & *floor), Look::Carpet);
        }
    }

    fn furnishing(&self, is_dry: bool, stream: &mut Stream) -> (Furnishing, Look) {
        use Furnishing::*;
        let from = |least: i32| u32::from(self.short >= least);
        let choices = [
            ((Bare, Look::Flagstone), 3 - 3 * from(5)),
            ((Colonnade, Look::Pillar), 4 * from(5)),
            ((Peristyle, Look::Pillar), 3 * from(7)),
            ((Forest, Look::Pillar), 2 * from(7) + 2 * from(15)),
            ((Corners, Look::Brazier), 2 * from(3) - 2 * from(13)),
            ((Corners, Look::Statue), from(3) - from(13)),
            ((Gallery, Look::Statue), 2 * from(4) - 2 * from(15)),
            (
                (Basins, Look::Water),
                from(9) * u32::from(is_dry && self.outline == Outline::Plain) * 3,
            ),
        ];
        weighted(choices, stream)
    }

    /// Whether a furnishing, with `pitch` tiles from post to post, has a tile there.
    fn has(&self, furnishing: Furnishing, pitch: i32, edge: Point, middle: Point) -> bool {
        let Self { short, aisle, .. } = *self;
        let (Point { x: end, y: side }, middle) = (self.lengthwise(edge), self.lengthwise(middle));
        let is_in_line = |from_middle: i32| from_middle & (pitch - 1) == pitch / 2;
        match furnishing {
            Furnishing::Bare => false,
            Furnishing::Colonnade => side == aisle && end > 0 && is_in_line(middle.x),
            Furnishing::Peristyle => {
                (side == aisle && end >= aisle && is_in_line(middle.x))
                    || (end == aisle && side > aisle + 1 && is_in_line(middle.y))
            }
            Furnishing::Forest => end > 0 && side > 0 && middle.x % 4 == 2 && is_in_line(middle.y),
            Furnishing::Corners if self.outline == Outline::Cross => edge == self.cut,
            Furnishing::Corners if short < 7 => edge == Point::default(),
            Furnishing::Corners => (end, side) == (aisle + 1, aisle),
            Furnishing::Gallery => side == 0 && end > 0 && is_in_line(middle.x),
            Furnishing::Basins => {
                end.min(side) > short / 12 && middle.x.min(middle.y) > 1 + short / 12
            }
        }
    }
}
