//! Numbers the areas in an order of play.

use levelsmith_core::{Groups, Stream};

use super::draft::Draft;
use crate::level::atlas::Role;

/// A side branch is put off by at most this many areas of the main way.
const LONGEST_DELAY: u32 = 4;

/// Follows the main way to the boss, and takes each side branch before going on, so that it can
/// hold the next key. By `chance` one is put off: locked, it is a reason to come back.
///
/// Gives for each area whether it was put off.
pub(super) fn renumber(draft: &mut Draft, chance: f64, mut stream: Stream) -> Vec<bool> {
    let count = draft.areas.len();
    let parents = draft.areas.iter().map(|area| area.parent.unwrap_or(count as u32));
    let children = Groups::by(parents, count as u32 + 1);
    let mut is_main = vec![false; count];
    let last = Some(count as u32 - 1);
    std::iter::successors(last, |&area| draft.areas[area as usize].parent)
        .for_each(|area| is_main[area as usize] = true);

    let (mut numbers, mut is_late) = (vec![0; count], Vec::with_capacity(count));
    // Side branches, each with the depth on the main way at which it is due.
    let (mut waiting, mut stack) = (Vec::new(), Vec::with_capacity(8));
    let mut main = Some(0);
    while let Some(area) = main {
        numbers[area as usize] = is_late.len() as u32;
        is_late.push(false);
        let (depth, sides) = (draft.depth(area), children.members(area).iter().copied());
        main = sides.clone().find(|&child| is_main[child as usize]);
        let is_last = main.is_none_or(|next| draft.areas[next as usize].role == Role::Boss);
        for side in sides.filter(|&child| !is_main[child as usize]) {
            let delay = if stream.chance(chance) { 1 + stream.below(LONGEST_DELAY) } else { 0 };
            waiting.push((side, depth + delay));
        }
        for (side, _) in waiting.extract_if(.., |&mut (_, due)| due <= depth || is_last) {
            stack.push(side);
            while let Some(next) = stack.pop() {
                numbers[next as usize] = is_late.len() as u32;
                is_late.push(next == side && draft.depth(side) <= depth);
                stack.extend(children.members(next));
            }
        }
    }

    for (area, &number) in draft.areas.iter_mut().zip(&numbers) {
        area.parent = area.parent.map(|parent| numbers[parent as usize]);
        area.rooms.iter().for_each(|&room| draft.plot.set(room, Some(number)));
    }
    for way in &mut draft.ways {
        way.areas = way.areas.map(|area| numbers[area as usize]);
    }
    for place in 1..count {
        while numbers[place] as usize != place {
            let home = numbers[place] as usize;
            numbers.swap(place, home);
            draft.areas.swap(place, home);
            draft.ways.swap(place - 1, home - 1);
            draft.gates.swap(place - 1, home - 1);
        }
    }
    is_late
}
