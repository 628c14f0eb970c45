//! Looks for space behind a wall for one more room, and perhaps a corridor to it.

use levelsmith_core::Stream;

use super::growth::{Growth, Wall};
use crate::Direction;
use crate::params::Span;
use crate::rooms::rect::{Pair, Rect, axis_of, on_axis, pair, walk};
use crate::rooms::room::{Form, Room, inner_size};
use crate::rooms::shape::Shape;
use crate::rooms::stock::Shelf;

/// Tries at one wall. Over the second half, rooms and corridors shrink to their least.
pub(super) const TRIES: u32 = 12;

/// The fewest tiles from a doorway to a bend, both included.
const LEG: u32 = 3;

/// A room that has space, and the way to it.
#[derive(Clone, Copy)]
pub(super) struct Annex<'a> {
    /// The first tile, the bend and the room's doorway. Wall to wall, all three are one tile.
    pub path: [Pair; 3],
    /// The way in which the room is entered.
    pub heading: Direction,
    /// Whether the way leaves a corridor, not a room.
    pub is_branch: bool,
    pub room: Room<'a>,
}

/// One of `span`. In the second half of the tries, its top comes down to its bottom.
fn shrinking(span: Span, attempt: u32, stream: &mut Stream) -> i32 {
    let leeway = (span.most - span.least) * (TRIES - 1 - attempt).min(TRIES / 2) / (TRIES / 2);
    (span.least + stream.below(leeway + 1)) as i32
}

impl<'a> Growth<'_, 'a> {
    /// One try at `wall`, with a template from `shelf` or else with a shape.
    pub fn propose(
        &mut self,
        wall: Wall<'a>,
        shelf: Option<&'a Shelf>,
        has_corridor: bool,
        attempt: u32,
    ) -> Option<Annex<'a>> {
        let exit = wall.of.outside(wall.side, wall.doorways.draw(&mut self.stream));
        let (path, heading) = match has_corridor {
            true => self.route(exit, wall.side, attempt)?,
            false => ([exit; 3], wall.side),
        };
        let room = self.fit(path[2], heading, shelf, attempt)?;
        Some(Annex { path, heading, is_branch: wall.is_corridor, room })
    }

    /// A corridor from `exit` through solid rock, and its heading at the end. It keeps two tiles
    /// from whatever lies to its sides, so that it neither doubles a corridor nor scrapes a room.
    fn route(
        &mut self,
        exit: Pair,
        side: Direction,
        attempt: u32,
    ) -> Option<([Pair; 3], Direction)> {
        let length = shrinking(self.plan.lengths, attempt, &mut self.stream);
        let may_bend = length >= 2 * LEG as i32 && attempt < TRIES - 2;
        let (first, heading) = match may_bend && self.stream.chance(self.plan.bends) {
            true => (
                (LEG + self.stream.below(length as u32 + 2 - 2 * LEG)) as i32,
                Direction::ALL[(side as usize + 1 + 2 * self.stream.below(2) as usize) % 4],
            ),
            false => (length, side),
        };
        let bend = walk(exit, side, first - 1);
        let path = [exit, bend, walk(bend, heading, length - first)];
        let is_clear = |leg: Rect, way: Direction, ends: i32| {
            leg.is_inside(self.taken.size())
                && leg.grown(on_axis(axis_of(way), ends, 2)).is_clear(&self.taken)
        };
        (is_clear(Rect::between(exit, bend), side, 0)
            && is_clear(Rect::between(bend, path[2]), heading, 1))
        .then_some((path, heading))
    }

    /// A room that is entered by `doorway`, if the one that is drawn has space.
    fn fit(
        &mut self,
        doorway: Pair,
        heading: Direction,
        shelf: Option<&'a Shelf>,
        attempt: u32,
    ) -> Option<Room<'a>> {
        let (inside, entrance) = (walk(doorway, heading, 1), heading.opposite());
        if !Rect::between(inside, inside).grown([1; 2]).is_clear(&self.taken) {
            return None;
        }
        let (form, size) = self.draw(shelf, 1 << entrance as u8, attempt)?;
        let (axis, along) = (axis_of(heading), 1 - axis_of(heading));
        let doorways = Room { area: Rect::sized([0; 2], size), form }.doorways(entrance);
        let last_start = pair(self.taken.size())[along] - 1 - size[along];
        let start = (inside[along] - doorways.draw(&mut self.stream)).clamp(1, last_start);
        let across = inside[axis].min(walk(inside, heading, size[axis] - 1)[axis]);
        let area = Rect::sized(on_axis(axis, across, start), size);
        (doorways.contains(inside[along] - start)
            && area.is_inside(self.taken.size())
            && area.grown([1; 2]).is_clear(&self.taken))
        .then_some(Room { area, form })
    }

    /// A room's form and size, no larger than the map, with doors on `sides`.
    pub fn draw(
        &mut self,
        shelf: Option<&'a Shelf>,
        sides: u8,
        attempt: u32,
    ) -> Option<(Form<'a>, Pair)> {
        let (space, stream) = (pair(self.taken.size()).map(|side| side - 2), &mut self.stream);
        if let Some(shelf) = shelf {
            let (template, variant) = shelf.draw(space, sides, attempt == 0, stream)?;
            return Some((Form::Drawn(template, variant), inner_size(variant)));
        }
        let [a, b] = space.map(|space| shrinking(self.plan.sides, attempt, stream).min(space));
        let size = [a.min(2 * b), b.min(2 * a)];
        Some((Form::Shaped(Shape::draw(self.plan.shapes, size, stream)), size))
    }
}
