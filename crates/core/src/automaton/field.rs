use fearless_simd::prelude::*;

use crate::Seed;

/// Binary digits of the fill that count.
const DIGITS: u32 = 12;

/// Rows drawn together, so that their chains of multiplications overlap.
pub(super) const ROWS_AT_ONCE: usize = 4;

/// An endless plane of cells, each floor with one chance.
///
/// Every 32 cells are a hash of their place, so any part can be drawn alone, on any thread and
/// at any vector width. Raising the fill only ever turns wall into floor.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    columns: Seed,
    rows: Seed,
    /// The chance of floor, in units of 2^-DIGITS.
    threshold: u32,
    first_word: i64,
    first_row: i64,
}

impl Field {
    /// The field of `seed` in which the share `fill` is floor, to the nearest 1/4096.
    pub fn new(seed: Seed, fill: f64) -> Self {
        let threshold = (fill * f64::from(1 << DIGITS)).round() as u32;
        Self {
            columns: seed.fork("columns"),
            rows: seed.fork("rows"),
            threshold,
            first_word: 0,
            first_row: 0,
        }
    }

    /// The same field, seen from column `64 * word` of `row`.
    pub fn seen_from(self, word: i64, row: i64) -> Self {
        Self { first_word: word, first_row: row, ..self }
    }

    /// The key of the cells in word `index` of every row.
    #[inline]
    pub(super) fn column_key(&self, index: usize) -> u64 {
        self.columns.at(self.first_word + index as i64).0
    }

    /// The keys of row `y` and those that are drawn with it.
    #[inline(always)]
    pub(super) fn row_keys(&self, y: u32) -> [u64; ROWS_AT_ONCE] {
        let mut keys = [0; ROWS_AT_ONCE];
        for (offset, key) in keys.iter_mut().enumerate() {
            *key = self.rows.at(self.first_row + i64::from(y) + offset as i64).0;
        }
        keys
    }

    /// The cells where `columns` meet each of `rows`.
    ///
    /// AND with a random word halves the share of set bits, and OR halves that of clear ones.
    /// So going up the binary digits of the fill, AND for 0 and OR for 1, arrives at the fill.
    #[inline(always)]
    pub(super) fn draw<S: Simd>(
        &self,
        simd: S,
        columns: S::u64s,
        rows: [u64; ROWS_AT_ONCE],
    ) -> [S::u64s; ROWS_AT_ONCE] {
        let spread = |bit: u32| (self.threshold >> bit & 1).wrapping_neg();
        let mut random = [columns.bitcast::<S::u32s>(); ROWS_AT_ONCE];
        for (random, row) in random.iter_mut().zip(rows) {
            *random = stir::<S>(stir::<S>(*random ^ row as u32) + (row >> 32) as u32);
        }
        let mut cells = [S::u32s::splat(simd, 0); ROWS_AT_ONCE];
        for digit in 0..DIGITS {
            let digit = S::u32s::splat(simd, spread(digit));
            for (cells, random) in cells.iter_mut().zip(&mut random) {
                *random = stir::<S>(*random);
                *cells = *cells & *random | digit & (*cells ^ *random);
            }
        }
        let mut words = [columns; ROWS_AT_ONCE];
        for (words, cells) in words.iter_mut().zip(cells) {
            // A fill of 1 has no digits after the point.
            *words = (cells | spread(DIGITS)).bitcast();
        }
        words
    }
}

/// Lanes of 32 bits, because only AVX-512 multiplies wider ones.
#[inline(always)]
fn stir<S: Simd>(bits: S::u32s) -> S::u32s {
    let product = bits * 0x21f0_aaad;
    product ^ product >> 15u32
}
