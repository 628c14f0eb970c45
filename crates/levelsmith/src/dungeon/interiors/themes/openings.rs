//! Where along a side two rooms meet.

use levelsmith_core::Stream;

use super::between;
use crate::Direction;
use crate::dungeon::Style;
use crate::dungeon::interiors::floorplan::{Floorplan, Opening};
use crate::dungeon::interiors::patch::run;
use crate::level::atlas::{Area, Role};

pub(super) fn settle(plan: &mut Floorplan, areas: &[Area], styles: &[Style], mut stream: Stream) {
    plan.settle(|plan, room, side, opening| {
        let (length, ends) = (plan.length(side), [room, opening.to].map(|it| plan.rooms[it].area));
        let is_grand = opening.has_door && ends.iter().any(|&area| areas[area].role == Role::Boss);
        let is_indoors = ends.iter().all(|&area| styles[area] != Style::Graveyard);
        let space = plan.room_size.short_side() + if is_indoors { 4 } else { 0 };
        let is_wide =
            length >= 11 && (is_grand || (length % 2 == 1 && stream.below(24) + 12 < space));
        let [first, last] = gap(length, is_wide, is_grand || stream.chance(0.4), &mut stream);

        let whole = plan.whole_side(side);
        let seam = match styles[ends[0]] {
            _ if opening.has_door => 0,
            _ if areas[ends[0]].feature.is_some() => whole,
            Style::Castle if stream.chance(0.3) => whole,
            Style::Castle => run(first, last),
            Style::Graveyard if stream.chance(0.25) => run(first - 1, last + 1),
            Style::Graveyard => whole,
            Style::Cave => {
                // The rock between four rooms is a pillar, and may be gone altogether.
                let toward = if side == Direction::East { Direction::North } else { side };
                let [west, east] = [toward, Direction::East].map(|corner| {
                    match plan.is_inner_corner(room, corner) && stream.chance(0.7) {
                        true => length,
                        false => between(0, length / 3, &mut stream),
                    }
                });
                run(first - west, last + east)
            }
        };
        Opening { gap: run(first, last), seam: seam & whole, ..opening }
    });
}

/// The ends of a gap. Off the middle it moves in steps of two, since pillars and gravestones
/// stand on the lines between. It stays clear of a moat along the next side.
fn gap(length: i32, is_wide: bool, is_centred: bool, stream: &mut Stream) -> [i32; 2] {
    let (first, last) = ((length - 1) / 2 - i32::from(is_wide), length / 2 + i32::from(is_wide));
    let (step, play) = match length {
        ..11 => (1, first - 2),
        _ => (2, first - (length / 4).max(3)),
    };
    let shift = if is_centred { 0 } else { step * stream.within((play.max(0) / step) as u32) };
    [first + shift, last + shift]
}
