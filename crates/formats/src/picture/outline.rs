//! The shape of an area on a map.

use std::collections::HashSet;

use levelsmith_core::Direction;
use levelsmith_core::level::Place;
use levelsmith_core::level::atlas::Area;

use super::pen::{Xy, moved};
use super::spread::Spread;

/// The gap between an area and the edge of its cells, in cells.
pub(super) const INSET: f32 = 0.11;

/// The corners of an area, clockwise, and those of its holes.
pub(super) fn outline(
    area: &Area,
    is_inside: impl Fn(Place) -> bool,
    spread: &Spread,
) -> Vec<Vec<Xy>> {
    let turned = |side: Direction, turns: usize| Direction::ALL[(side as usize + turns) % 4];
    let step = |side: Direction| [side.step().x as f32, side.step().y as f32];
    let (mut rings, mut seen) = (Vec::new(), HashSet::new());
    let sides = area.rooms.iter().flat_map(|&room| Direction::ALL.map(|side| (room, side)));
    for (mut room, mut side) in
        sides.filter(|&(room, side)| is_inside(room) && !is_inside(room.step(side)))
    {
        let mut ring = Vec::new();
        while let Some(middle) = spread.middle(room).filter(|_| seen.insert((room, side))) {
            let (ahead, unit) = (turned(side, 1), spread.unit);
            let wall = moved(middle, step(side), (0.5 - INSET) * unit);
            if !is_inside(room.step(ahead)) {
                ring.push(moved(wall, step(ahead), (0.5 - INSET) * unit));
                side = ahead;
            } else if is_inside(room.step(ahead).step(side)) {
                ring.push(moved(wall, step(ahead), (0.5 + INSET) * unit));
                (room, side) = (room.step(ahead).step(side), turned(side, 3));
            } else {
                room = room.step(ahead);
            }
        }
        rings.extend((!ring.is_empty()).then_some(ring));
    }
    rings
}
