//! Labels one band of rows.
//!
//! A run with nothing above it begins a *strand*. Any other run continues the strand of the
//! first run above it, and merges the sets of the rest:
//!
//! ```text
//! #aaa##bb###
//! ##aaaaa##c#     the second run of `a` merges `a` and `b`
//! #aa##a##cc#
//! ```
//!
//! Caves make every branch on a run a coin toss, so the loop over runs has none.

use std::hint::select_unpredictable;

use fearless_simd::{Level as Isa, dispatch};

use crate::union_find::UnionFind;
use crate::{Cell, Run};

const NO_CELL: Cell = Cell::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Strand {
    pub area: u32,
    /// Where the strand's last run starts.
    last: Cell,
}

/// A run's strand, and where the run before it in that strand starts.
type Link = [u32; 2];

/// Cells are counted from the band's first, and the band's words are passed in by its owner.
#[derive(Debug)]
pub(super) struct Band {
    /// For each word, the edges before it. Every run has two: its start and its end.
    edges_before: Vec<u32>,
    links: Vec<Link>,
    pub strands: Vec<Strand>,
    pub sets: UnionFind,
    /// The number of strands in the bands above.
    pub first_strand: u32,
}

impl Band {
    pub fn label(words: &[u64], stride: usize) -> Self {
        dispatch!(Isa::new(), _ => Self::label_inline(words, stride))
    }

    #[inline(always)]
    fn label_inline(words: &[u64], stride: usize) -> Self {
        let mut edges_before = Vec::with_capacity(words.len() + 1);
        let mut total = 0;
        edges_before.push(0);
        edges_before.extend((0..words.len()).map(|index| {
            total += edges(words, index).count_ones();
            total
        }));
        // One spare link lets a run with nothing above it read a strand that it will not use.
        let mut links: Vec<Link> = vec![[0; 2]; total as usize / 2 + 1];
        let (mut strands, mut strand_count) = (Vec::new(), 0);
        let mut sets = UnionFind::default();

        let mut columns = vec![0; stride * 64 + 16];
        let mut merges = vec![(0, 0); stride * 32 + 1];
        let (mut above, mut here) = (vec![(0u64, 0u32); stride], vec![(0, 0); stride]);
        for first in (0..words.len()).step_by(stride) {
            for (index, slot) in (first..).zip(&mut here) {
                *slot = (edges(words, index), edges_before[index]);
            }
            let first_run = edges_before[first] as usize / 2;
            let run_count = edges_before[first + stride] as usize / 2 - first_run;
            list_columns(&here, &mut columns);
            if strands.len() < strand_count as usize + run_count {
                strands.resize(
                    2 * (strand_count as usize + run_count),
                    Strand { area: 0, last: NO_CELL },
                );
            }

            let edges_above_before = |x: u32| {
                let (edges, before) = above[x as usize / 64];
                before + (edges & ((1 << (x % 64)) - 1)).count_ones()
            };
            let mut merge_count = 0;
            for (run, &[start, end]) in (first_run..).zip(&columns.as_chunks().0[..run_count]) {
                let touched =
                    (edges_above_before(start + 1) / 2, edges_above_before(end).div_ceil(2));
                let begins = touched.0 == touched.1;
                let strand =
                    select_unpredictable(begins, strand_count, links[touched.0 as usize][0]);
                strand_count += u32::from(begins);
                merges[merge_count] = touched;
                merge_count += usize::from(touched.1 - touched.0 > 1);

                let Strand { area, last } = &mut strands[strand as usize];
                links[run] = [strand, *last];
                *area += end - start;
                *last = first as u32 * 64 + start;
            }

            sets.grow(strand_count);
            for &(left, end) in &merges[..merge_count] {
                for other in left + 1..end {
                    sets.join(links[left as usize][0], links[other as usize][0]);
                }
            }
            std::mem::swap(&mut above, &mut here);
        }
        strands.truncate(strand_count as usize);
        Self { edges_before, links, strands, sets, first_strand: 0 }
    }

    #[inline]
    fn link_at(&self, words: &[u64], cell: Cell) -> Link {
        let index = cell as usize / 64;
        let passed =
            self.edges_before[index] + (edges(words, index) << (63 - cell % 64)).count_ones();
        self.links[passed as usize / 2]
    }

    /// The strand of a set cell, numbered over all bands.
    #[inline]
    pub fn strand_at(&self, words: &[u64], cell: Cell) -> u32 {
        self.first_strand + self.link_at(words, cell)[0]
    }

    /// The runs of one of this band's strands, from the bottom up.
    #[inline]
    pub fn runs_of(&self, words: &[u64], strand: u32) -> impl Iterator<Item = Run> {
        let mut next = self.strands[strand as usize].last;
        std::iter::from_fn(move || {
            (next != NO_CELL).then(|| {
                let start = next;
                next = self.link_at(words, start)[1];
                start..run_end(words, start)
            })
        })
    }
}

/// The bits of a word that differ from the bit before them.
#[inline(always)]
fn edges(words: &[u64], index: usize) -> u64 {
    let carry = words.get(index.wrapping_sub(1)).map_or(0, |before| before >> 63);
    words[index] ^ (words[index] << 1 | carry)
}

/// Writes the column of each edge of a row. It writes sixteen at a time, needed or not, which
/// is cheaper than guessing wrong where the loop ends.
#[inline(always)]
fn list_columns(row: &[(u64, u32)], columns: &mut [u32]) {
    for (index, &(mut edges, before)) in row.iter().enumerate() {
        let mut next = (before - row[0].1) as usize;
        while edges != 0 {
            for column in &mut columns[next..next + 16] {
                *column = index as u32 * 64 + edges.trailing_zeros();
                edges &= edges.wrapping_sub(1);
            }
            next += 16;
        }
    }
}

#[inline]
fn run_end(words: &[u64], start: Cell) -> Cell {
    let mut index = start / 64;
    let mut clear = !words[index as usize] & u64::MAX << (start % 64);
    while clear == 0 {
        index += 1;
        clear = !words[index as usize];
    }
    index * 64 + clear.trailing_zeros()
}
