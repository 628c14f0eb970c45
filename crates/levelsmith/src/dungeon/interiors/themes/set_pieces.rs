//! Chooses a design for the middle of a room, and builds it in the room's theme.

use levelsmith_core::Stream;

use super::Palette;
use super::designs::{self, Design};
use super::waters::Waters;
use crate::dungeon::Style;
use crate::dungeon::interiors::canvas::Canvas;
use crate::dungeon::interiors::floorplan::Room;
use crate::dungeon::interiors::rect::Rect;
use crate::dungeon::interiors::things::Part;
use crate::level::Look;
use crate::{Point, Size};

pub(super) struct SetPiece {
    pub design: Design,
    /// Where the middle of the design lies. It is two tiles wide in a room of even width.
    pub centre: Rect,
}

impl SetPiece {
    /// One of the larger designs that fit on dry land or an island, if the room's `chief` calls for any.
    pub fn choose(
        room: &Room,
        chief: Option<Part>,
        style: Style,
        size: Size,
        waters: Option<&Waters>,
        stream: &mut Stream,
    ) -> Option<Self> {
        let (designs, chance) = designs::for_room(chief, style);
        // A road that ends in a room should lead to something.
        let is_dead_end = room.openings().count() < 2;
        if !stream.chance(if is_dead_end { 2.0 * chance } else { chance }) {
            return None;
        }
        let inner = Rect::of(size).grown(-1);
        let is_grand = chief.is_some_and(Part::needs_space);
        let may_be_island = chief.is_some();
        let fits = |piece: &Self| {
            let grounds = piece.grounds();
            match waters.filter(|waters| waters.water.touches(grounds)) {
                None => inner.holds(grounds),
                Some(waters) => may_be_island && waters.moat == 0 && inner.holds(grounds.grown(2)),
            }
        };
        let mut centre = inner.middle();
        for attempt in 0..6 {
            if attempt > 0 || (style == Style::Cave && !is_grand) {
                let [x, y] = [inner.width(), inner.height()].map(|side| side as u32 / 7);
                centre = inner.middle().shifted(Point::new(stream.within(x), stream.within(y)) * 2);
            }
            let pieces = designs::all(designs).map(|design| Self { design, centre });
            let score = |piece: &Self| {
                let bulk = if is_grand { piece.grounds().area() as u32 } else { 1 };
                bulk * (8 + stream.below(24))
            };
            if let Some(piece) = pieces.filter(fits).max_by_key(score) {
                return Some(piece);
            }
        }
        chief.map(|_| Self { design: designs::PEDESTAL, centre: inner.middle() })
    }

    /// Its tiles, with a walk all round them that keeps the roads joined.
    pub fn grounds(&self) -> Rect {
        self.centre.widened(self.design.reach()).grown(1)
    }

    pub fn raise(&self, canvas: &mut Canvas, palette: &Palette, has_spot: bool) {
        let (grounds, tiles) = (self.grounds(), self.grounds().grown(-1));
        canvas.clear(canvas.patch(grounds) - canvas.patch(tiles), palette.floor);
        for tile in tiles.tiles() {
            let look = match self.design.at(tile - self.centre.clamp(tile)) {
                b'#' => palette.wall,
                // A path or a carpet runs on to the middle.
                b'.' if canvas.look(tile) == palette.fine => palette.fine,
                b'.' => palette.floor,
                b':' => palette.fine,
                b',' => palette.slow,
                b'O' => palette.post,
                symbol => Look::of_symbol(symbol).expect("designs use the symbols of looks"),
            };
            canvas.set(tile, look);
        }
        canvas.spots.extend(has_spot.then_some(self.centre.min));
    }
}
