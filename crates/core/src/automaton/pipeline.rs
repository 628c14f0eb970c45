//! Runs all generations over a band of rows in one pass through memory.
//!
//! A front moves down the band a block of rows at a time. Each generation trails the one before
//! by a row, so all of them work on rows that are still in the cache. Even generations share one
//! ring of rows and odd ones another: a row is overwritten only once nothing needs it.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::field::ROWS_AT_ONCE;
use super::kernel::{self, Triples};
use super::{Automaton, Field, Rule, Start};
use crate::{BitGrid, Size};

/// Words in a cache line, and in the widest vector.
const LINE: usize = 8;

/// Words in a block: two of them fit in the first-level cache.
const BLOCK_WORDS: usize = 1536;

/// Where rows lie in a ring.
#[derive(Clone, Copy)]
struct Layout {
    /// Words of a row that are computed: whole vectors.
    span: usize,
    pitch: usize,
    /// A power of two.
    rows: usize,
}

impl Layout {
    /// The first word of row `y`. A spare line comes before each row, for reads past its ends.
    #[inline(always)]
    fn start(self, y: u32) -> usize {
        (y as usize & (self.rows - 1)) * self.pitch + LINE
    }

    #[inline(always)]
    fn row(self, y: u32) -> Range<usize> {
        self.start(y)..self.start(y) + self.span
    }
}

/// Writes `rows` of the last generation to `words`.
#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    automaton: &Automaton<'_>,
    start: Start<'_>,
    size: Size,
    rows: Range<u32>,
    words: &mut [u64],
) {
    let Automaton { rule, generations, mask } = *automaton;
    let stride = words.len() / rows.len();
    let used = size.width.div_ceil(64) as usize;
    let span = used.next_multiple_of(S::u64s::LEN);
    // An odd number of lines keeps a column of rows from falling into one set of the cache.
    let pitch = ((span.div_ceil(LINE) + 1) | 1) * LINE;
    let block = (BLOCK_WORDS / pitch).clamp(12, 48).next_multiple_of(ROWS_AT_ONCE) as u32;
    let in_flight = (block + generations + 2).min(size.height) as usize + ROWS_AT_ONCE;
    let layout = Layout { span, pitch, rows: in_flight.next_power_of_two() };

    let ring_words = layout.rows * pitch + 2 * LINE;
    let mut memory = vec![0; 2 * ring_words + 2 * span + LINE];
    let aligned = (memory.as_ptr().addr() / 8).wrapping_neg() % LINE;
    let (even, rest) = memory[aligned..].split_at_mut(ring_words);
    let (odd, rest) = rest.split_at_mut(ring_words);
    let (inner, column_keys) = rest[..2 * span].split_at_mut(span);
    for (index, bits) in BitGrid::pieces(1..size.width.saturating_sub(1)) {
        inner[index] = bits;
    }
    if let Start::Random(field, _) = start {
        for (index, key) in column_keys.iter_mut().enumerate() {
            *key = field.column_key(index);
        }
    }

    let top = rows.start.saturating_sub(generations);
    for front in (top..rows.end + generations).step_by(block as usize) {
        let (mut current, mut previous) = (&mut *even, &mut *odd);
        for generation in 0..=generations {
            // Later generations need this one a little way outside the band.
            let halo = generations - generation;
            let from = front.saturating_sub(generation).max(rows.start.saturating_sub(halo));
            let to =
                (front + block).saturating_sub(generation).min(rows.end + halo).min(size.height);
            let within_ring = from.max(1)..to.min(size.height - 1);

            match (generation, start) {
                _ if within_ring.is_empty() => {}
                (0, Start::Random(field, _)) => {
                    draw(simd, &field, layout, within_ring, column_keys, inner, current)
                }
                (0, Start::Drawn(grid)) => {
                    for y in within_ring {
                        for ((word, drawn), inner) in
                            current[layout.row(y)].iter_mut().zip(grid.row(y)).zip(&*inner)
                        {
                            *word = drawn & inner;
                        }
                    }
                }
                _ if rule == Rule::CAVES => {
                    step(simd, Rule::CAVES, layout, within_ring, previous, inner, current)
                }
                _ => step(simd, rule, layout, within_ring, previous, inner, current),
            }
            for y in [0, size.height - 1] {
                if (from..to).contains(&y) {
                    current[layout.row(y)].fill(0);
                }
            }
            if let Some(mask) = mask {
                for y in from..to {
                    mask.apply_to_row(y, &mut current[layout.row(y)]);
                }
            }
            if generation == generations {
                for y in from..to {
                    let row = &mut words[(y - rows.start) as usize * stride..][..used];
                    row.copy_from_slice(&current[layout.start(y)..][..used]);
                }
            }
            (current, previous) = (previous, current);
        }
    }
}

/// Draws `rows` of the field, and up to three more that are drawn again in their turn.
#[inline(always)]
fn draw<S: Simd>(
    simd: S,
    field: &Field,
    layout: Layout,
    rows: Range<u32>,
    column_keys: &[u64],
    inner: &[u64],
    ring: &mut [u64],
) {
    let lanes = S::u64s::LEN;
    for first in rows.step_by(ROWS_AT_ONCE) {
        let row_keys = field.row_keys(first);
        for column in (0..layout.span).step_by(lanes) {
            let keys = S::u64s::from_slice(simd, &column_keys[column..][..lanes]);
            let inner = S::u64s::from_slice(simd, &inner[column..][..lanes]);
            for (y, cells) in (first..).zip(field.draw(simd, keys, row_keys)) {
                (cells & inner).store_slice(&mut ring[layout.start(y) + column..][..lanes]);
            }
        }
    }
}

/// Computes `rows` of the next generation, down one column of vectors after another, so that
/// each row's sums stay in registers for their three uses.
#[inline(always)]
fn step<S: Simd>(
    simd: S,
    rule: Rule,
    layout: Layout,
    rows: Range<u32>,
    previous: &[u64],
    inner: &[u64],
    next: &mut [u64],
) {
    let lanes = S::u64s::LEN;
    for column in (0..layout.span).step_by(lanes) {
        let inner = S::u64s::from_slice(simd, &inner[column..][..lanes]);
        let around = |y: u32| &previous[layout.start(y) + column - 1..][..lanes + 2];
        let mut above = Triples::load(simd, around(rows.start - 1));
        let mut middle = Triples::load(simd, around(rows.start));
        for y in rows.clone() {
            let below = Triples::load(simd, around(y + 1));
            let cells = kernel::next(simd, rule, [above, middle, below]) & inner;
            cells.store_slice(&mut next[layout.start(y) + column..][..lanes]);
            (above, middle) = (middle, below);
        }
    }
}
