//! Which theme and which feature an area gets.

use levelsmith_core::Stream;

use super::weighted;
use crate::Direction;
use crate::dungeon::Style;
use crate::dungeon::interiors::floorplan::Floorplan;
use crate::dungeon::interiors::rect::Rect;
use crate::dungeon::interiors::things::{Part, Things};
use crate::level::atlas::{Area, Feature};

/// For each area, the part of the foremost thing in it.
pub(super) fn chiefs(areas: &[Area], plan: &Floorplan, things: &Things) -> Vec<Part> {
    let mut chiefs = vec![Part::Other; areas.len()];
    for (number, room) in plan.rooms.iter().enumerate() {
        chiefs[room.area] = chiefs[room.area].min(things.chief(number).unwrap_or(Part::Other));
    }
    chiefs
}

/// Graveyards lie near the start and caves deep down, both in large areas. Castles are small, and
/// guard what matters. A theme tends to go on into the next area, but seldom into a fourth.
pub(super) fn styles(areas: &[Area], chiefs: &[Part], mut stream: Stream) -> Vec<Style> {
    let deepest = areas.iter().map(|area| area.depth).max().unwrap_or(0).max(1);
    let mut drawn: Vec<(Style, u32)> = Vec::with_capacity(areas.len());
    for (area, &chief) in areas.iter().zip(chiefs) {
        let (depth, size) = (8 * area.depth / deepest, area.rooms.len().min(5) as u32);
        let guarded = match chief {
            Part::Boss | Part::Relic => 8,
            Part::Goal | Part::Treasure | Part::Switch => 4,
            _ => 0,
        };
        let before = area.parent.map(|parent| drawn[parent as usize]);
        let streak = |style| before.filter(|before| before.0 == style).map_or(0, |before| before.1);
        let weights = [
            (Style::Cave, 2 + depth + 2 * size),
            (Style::Graveyard, 8 - depth + 2 * size),
            (Style::Castle, 11 - size + guarded),
        ];
        let pull = |style| [4, 10, 4, 1][streak(style).min(3) as usize];
        let style =
            weighted(weights.map(|(style, weight)| (style, weight * pull(style))), &mut stream);
        drawn.push((style, streak(style) + 1));
    }
    drawn.into_iter().map(|(style, _)| style).collect()
}

/// A river suits an area of several rooms. A moat suits the boss, and a full rectangle of rooms
/// that guards a treasure or a great key.
pub(super) fn features(areas: &mut [Area], chiefs: &[Part], chance: f64, mut stream: Stream) {
    for (area, chief) in areas.iter_mut().zip(chiefs) {
        let first = area.rooms[0];
        let suits_river = Direction::ALL.iter().any(|&side| area.rooms.contains(&first.step(side)));
        let is_guarded = matches!(chief, Part::Treasure | Part::Relic) && is_rectangle(area);
        let suits_moat = *chief == Part::Boss || is_guarded;
        let weights = [(Feature::River, suits_river.into()), (Feature::Moat, suits_moat.into())];
        let has_one = (suits_river || suits_moat) && stream.chance(chance);
        area.feature = has_one.then(|| weighted(weights, &mut stream));
    }
}

fn is_rectangle(area: &Area) -> bool {
    let tiles = area.rooms.iter().map(|room| Rect::at(room.point()));
    tiles.reduce(Rect::hull).is_some_and(|hull| hull.area() as usize == area.rooms.len())
}
