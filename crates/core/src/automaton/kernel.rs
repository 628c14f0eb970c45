//! One generation of one vector of cells. Numbers are bit-sliced: a vector for each binary digit.

use fearless_simd::prelude::*;

use super::Rule;

/// A vector of cells, and how many are floor among each cell and its two neighbours in the row.
/// It serves three times: for the row below, its own, and the row above.
#[derive(Clone, Copy)]
pub(super) struct Triples<S: Simd> {
    cells: S::u64s,
    ones: S::u64s,
    twos: S::u64s,
}

impl<S: Simd> Triples<S> {
    /// Reads the vector at `words[1..]`, which has one more word on each side.
    #[inline(always)]
    pub fn load(simd: S, words: &[u64]) -> Self {
        let lanes = S::u64s::LEN;
        let cells = S::u64s::from_slice(simd, &words[1..1 + lanes]);
        let west = cells << 1u32 | S::u64s::from_slice(simd, &words[..lanes]) >> 63u32;
        let east = cells >> 1u32 | S::u64s::from_slice(simd, &words[2..2 + lanes]) << 63u32;
        let (ones, twos) = add::<S>(west, cells, east);
        Self { cells, ones, twos }
    }
}

/// A full adder: the sum's low digit and its carry.
#[inline(always)]
fn add<S: Simd>(a: S::u64s, b: S::u64s, c: S::u64s) -> (S::u64s, S::u64s) {
    (a ^ b ^ c, pick::<S>(a ^ b, c, a))
}

#[inline(always)]
fn pick<S: Simd>(condition: S::u64s, then: S::u64s, otherwise: S::u64s) -> S::u64s {
    otherwise ^ (condition & (then ^ otherwise))
}

/// The next generation of the middle row. With a constant `rule`, most of this folds away.
#[inline(always)]
pub(super) fn next<S: Simd>(
    simd: S,
    rule: Rule,
    [above, middle, below]: [Triples<S>; 3],
) -> S::u64s {
    let (ones, carry) = add::<S>(above.ones, middle.ones, below.ones);
    let (twos, fours) = add::<S>(above.twos, middle.twos, below.twos);
    let (twos, carry) = (twos ^ carry, twos & carry);
    let (fours, eights) = (fours ^ carry, fours & carry);

    // The totals include the cell itself, so a total of 0 is never floor and 9 always is.
    let mut by_total = [middle.cells; 10];
    for (total, outcome) in (0u32..).zip(&mut by_total) {
        let stays = rule.next(total > 0, total.saturating_sub(1));
        let born = if total < 9 { rule.next(false, total) } else { stays };
        let (stays, born) = (u64::from(stays).wrapping_neg(), u64::from(born).wrapping_neg());
        *outcome = pick::<S>(middle.cells, S::u64s::splat(simd, stays), S::u64s::splat(simd, born));
    }
    let mut by_pair = [middle.cells; 5];
    for (pair, outcome) in by_pair.iter_mut().enumerate() {
        *outcome = pick::<S>(ones, by_total[2 * pair + 1], by_total[2 * pair]);
    }
    let low = pick::<S>(twos, by_pair[1], by_pair[0]);
    let high = pick::<S>(twos, by_pair[3], by_pair[2]);
    pick::<S>(eights, by_pair[4], pick::<S>(fours, high, low))
}
