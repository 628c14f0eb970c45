//! The clean-up: no tile alone at its height, and no equal heights that touch only at a corner.
//!
//! ```text
//!  4 2      4 4        3 3 3      3 3 3
//!  2 4  to  2 4        3 1 3  to  3 3 3
//! ```
//!
//! The roads have seen to it that neither fault involves streets alone. Each repair raises one roof
//! to the height of another, so repairs cannot undo each other for ever.

use super::plat::{Plat, Spot};
use crate::Point;

pub(super) fn remove(heights: &mut Plat<u8>) {
    // Most towers are better lowered than widened. Once each is safe.
    for spot in heights.rows().flatten() {
        let highest = heights.sides(spot).map(|side| heights[side]).into_iter().max();
        heights[spot] = heights[spot].min(highest.expect("there are four"));
    }
    let mut suspects = Vec::new();
    for first in heights.rows().flatten() {
        let mut next = Some(first);
        while let Some(spot) = next {
            if let Some((raised, height)) = repair(heights, spot) {
                heights[raised] = height;
                let around = Point::COMPASS.map(|step| heights.offset(step));
                suspects.extend(around.map(|step| raised.wrapping_add_signed(step)));
                suspects.extend([raised, spot]);
            }
            next = suspects.pop();
        }
    }
}

/// The roof to raise, and how far, if `spot` is alone or meets an equal at a southern corner.
#[inline]
fn repair(heights: &Plat<u8>, spot: Spot) -> Option<(Spot, u8)> {
    let (own, sides @ [north, east, south, west]) = (heights[spot], heights.sides(spot));
    if own == 0 {
        return None;
    }
    let differs = |other: Spot| heights[other] != own;
    let is_alone = differs(north) & differs(east) & differs(south) & differs(west);
    let at_east = differs(south) & differs(east) & !differs(south + 1);
    let at_west = differs(south) & differs(west) & !differs(south - 1);
    if !(is_alone | at_east | at_west) {
        return None;
    }
    let choices = match (is_alone, at_east) {
        (true, _) => &sides[..],
        (false, true) => &[east, south],
        (false, false) => &[west, south],
    };
    let roofs = choices.iter().copied().filter(|&other| heights[other] > 0);
    let nearest = roofs.min_by_key(|&other| (heights[other].abs_diff(own), heights[other] < own));
    let nearest = nearest.expect("roads ring no tile, and never cross at a corner");
    Some(if heights[nearest] > own { (spot, heights[nearest]) } else { (nearest, own) })
}
