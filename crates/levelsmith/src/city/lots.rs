//! Cuts the blocks into lots, and raises each to one height of the bucket that most of it is in.
//!
//! Buckets spread in blots. It is the lots that give buildings straight walls.

use std::ops::Range;

use levelsmith_core::Stream;

use super::City;
use super::buckets::{Bucket, Tally};
use super::plat::{Plat, Spot};
use crate::params::Span;

/// The height of a tile that no lot has yet.
const VACANT: u8 = u8::MAX;

struct Lot {
    corner: Spot,
    width: u32,
    depth: u32,
    pitch: u32,
}

/// Gives a bucket's lots its upper height. A lot leans away from the heights of its neighbours, or
/// roofs would run together into plains; what that takes from the chance is made up by later lots.
struct Ledger {
    chance: f64,
    owed: f64,
}

impl Ledger {
    fn raises(&mut self, leaning: f64, stream: &mut Stream) -> bool {
        let is_free = 0.0 < self.chance && self.chance < 1.0;
        let is_raised =
            stream.chance(self.chance + if is_free { leaning + self.owed / 4.0 } else { 0.0 });
        self.owed += self.chance - f64::from(is_raised);
        is_raised
    }
}

/// The height of every tile. Streets and the margin are at 0.
pub(super) fn raise(buckets: &Plat<Bucket>, params: &City, mut stream: Stream) -> Plat<u8> {
    let mut heights = buckets.map(|bucket| if bucket == Bucket::Never { 0 } else { VACANT });
    let mut ledgers = [params.low_upper, params.middle_upper, params.high_upper]
        .map(|chance| Ledger { chance, owed: 0.0 });
    for corner in buckets.rows().flatten() {
        if heights[corner] != VACANT {
            continue;
        }
        let lot = Lot::stake(&heights, corner, params.lot, &mut stream);
        let height = lot.annexed_by(&heights, params.lot).unwrap_or_else(|| {
            let bucket = lot.commonest(buckets);
            let lower = 2 * bucket as u8 + 1;
            let leaning = lot.clash(&heights, lower) - lot.clash(&heights, lower + 1);
            lower + u8::from(ledgers[bucket].raises(leaning, &mut stream))
        });
        lot.rows().for_each(|row| heights.run_mut(row).fill(height));
    }
    heights
}

impl Lot {
    /// A rectangle of vacant tiles to the south and east of `corner`.
    fn stake(heights: &Plat<u8>, corner: Spot, sides: Span, stream: &mut Stream) -> Self {
        let pitch = heights.offset((0, 1).into()) as u32;
        // It takes a little more rather than leave too little for the next.
        let mut side = |is_vacant: &dyn Fn(u32) -> bool| {
            let wanted = sides.least + stream.below(sides.most - sides.least + 1);
            (1..wanted + sides.least).find(|&step| !is_vacant(step)).unwrap_or(wanted)
        };
        let width = side(&|x| heights[corner + x] == VACANT);
        let depth = side(&|y| {
            let first = corner + y * pitch;
            heights.run(first..first + width).iter().all(|&height| height == VACANT)
        });
        Self { corner, width, depth, pitch }
    }

    fn rows(&self) -> impl Iterator<Item = Range<Spot>> {
        let firsts = (0..self.depth).map(|y| self.corner + y * self.pitch);
        firsts.map(|first| first..first + self.width)
    }

    /// The height of a neighbour that takes over this lot, if it is a mere strip.
    fn annexed_by(&self, heights: &Plat<u8>, sides: Span) -> Option<u8> {
        let [north, east, _, west] = heights.sides(self.corner).map(|spot| heights[spot]);
        let neighbours = match (self.width, self.depth) {
            _ if sides.least == 1 => return None,
            (1, _) => [west, east, north],
            (_, 1) => [north, west, 0],
            _ => return None,
        };
        neighbours.into_iter().find(|height| (1..VACANT).contains(height))
    }

    /// The number of the bucket that most of its tiles are in.
    fn commonest(&self, buckets: &Plat<Bucket>) -> usize {
        let mut tally = Tally::default();
        self.rows().flat_map(|row| buckets.run(row)).for_each(|&bucket| tally.add(bucket, 1));
        // Its first tile settles a tie, so that no bucket is favoured.
        let (counts, first) = (tally.counts(), buckets[self.corner] as usize);
        (0..3).fold(first, |best, next| if counts[next] > counts[best] { next } else { best })
    }

    /// How ill `height` would suit it: a little for each side on which it joins another roof, and
    /// more for a corner, which the clean-up would have to mend with a notch.
    fn clash(&self, heights: &Plat<u8>, height: u8) -> f64 {
        let last = self.corner + self.width - 1;
        let clash =
            |(own, beside): (Spot, Spot)| match [beside - self.pitch, beside, own - self.pitch]
                .map(|at| heights[at] == height)
            {
                [true, false, false] => 2.0,
                [_, beside, above] => f64::from(beside) + 0.5 * f64::from(above),
            };
        clash((self.corner, self.corner - 1)) + clash((last, last + 1))
    }
}
