//! Walkers set out from the avenues and lay roads behind them, so all streets are one network.

use levelsmith_core::Stream;

use super::City;
use super::plat::{Plat, Spot, Use, take};
use super::scale::Scale;
use crate::params::Span;
use crate::{Direction, Point};

#[derive(Clone, Copy)]
struct Walker {
    at: Spot,
    way: Direction,
}

pub(super) fn carve(streets: &mut Plat<Use>, params: &City, scale: &Scale, mut stream: Stream) {
    let (mut kerbs, mut walkers) = (kerbs(streets), 0);
    while walkers < scale.walkers && !kerbs.is_empty() {
        let walker = take(&mut kerbs, &mut stream);
        if walker.has_elbow_room(streets) {
            let straight =
                |stream: &mut Stream| triangular(params.straight, scale.usual_straight, stream);
            walker.walk(streets, straight, &mut stream);
            walkers += 1;
        }
    }
}

/// Every place on an avenue that faces a building.
fn kerbs(streets: &Plat<Use>) -> Vec<Walker> {
    let mut kerbs = Vec::new();
    for at in streets.rows().flatten().filter(|&at| streets[at] == Use::Avenue) {
        for way in Direction::ALL {
            if streets[streets.next(at, way)] == Use::Building {
                kerbs.push(Walker { at, way });
            }
        }
    }
    kerbs
}

/// A length from `span`, whose chance falls off in a straight line on either side of `peak`.
fn triangular(span: Span, peak: u32, stream: &mut Stream) -> u32 {
    let (least, end) = (f64::from(span.least), f64::from(span.most + 1));
    let (peak, share) = (f64::from(peak) + 0.5, stream.share());
    let length = match share * (end - least) < peak - least {
        true => least + (share * (end - least) * (peak - least)).sqrt(),
        false => end - ((1.0 - share) * (end - least) * (end - peak)).sqrt(),
    };
    (length as u32).min(span.most)
}

impl Walker {
    fn walk(
        mut self,
        streets: &mut Plat<Use>,
        straight: impl Fn(&mut Stream) -> u32,
        stream: &mut Stream,
    ) {
        let (mut left, mut is_crossing) = (straight(stream), false);
        loop {
            self.at = streets.next(self.at, self.way);
            is_crossing = match streets[self.at] {
                Use::Building if may_pave(streets, self.at) => false,
                Use::Road if !is_crossing => true,
                _ => return,
            };
            streets[self.at] = Use::Road;
            left = left.saturating_sub(1);
            if left == 0 {
                let turn = 1 + 2 * stream.below(2) as usize;
                let way = Direction::ALL[(self.way as usize + turn) % 4];
                // A turn that would leave a sliver of building waits for a better place.
                if (Self { way, ..self }).has_elbow_room(streets) {
                    (self.way, left) = (way, straight(stream));
                }
            }
        }
    }

    /// Whether the next two tiles have two of building on either side.
    fn has_elbow_room(self, streets: &Plat<Use>) -> bool {
        let [ahead, aside] = [self.way.step(), self.way.step().turned()].map(|s| streets.offset(s));
        let is_built = |steps: i32, across: i32| {
            streets[self.at.wrapping_add_signed(steps * ahead + across * aside)] == Use::Building
        };
        (1..=2).all(|steps| (-2..=2).all(|across| is_built(steps, across)))
    }
}

/// Whether a road at `at` would make none of these:
///
/// ```text
///  . .      . #      . . .
///  . @      # @      . # @
///                    . . .
/// a square  a corner  a ring
/// ```
fn may_pave(streets: &Plat<Use>, at: Spot) -> bool {
    let around = Point::COMPASS
        .map(|step| streets[at.wrapping_add_signed(streets.offset(step))].is_street());
    let is_square_or_corner =
        |corner: usize| around[corner] && around[corner - 1] == around[(corner + 1) % 8];
    let is_ringed = |tile: Spot| {
        let keeps_company = |&other: &Spot| other != at && streets[other] == Use::Building;
        streets[tile] == Use::Building && !streets.sides(tile).iter().any(keeps_company)
    };
    ![1, 3, 5, 7].into_iter().any(is_square_or_corner)
        && !streets.sides(at).into_iter().any(is_ringed)
}
