//! Labels one band of rows.
//!
//! A run with nothing above it begins a *strand*. Any other run continues the strand of the
//! first run above it, and merges it with the strands of the rest. Merged strands are a *part*:
//! a region, as far as this band can tell.
//!
//! ```text
//! #aaa##bb###
//! ##aaaaa##c#     the second run of `a` merges `a` and `b`
//! #aa##a##cc#
//! ```
//!
//! Caves make every branch on a run a coin toss. So the loops here write their results whether
//! they are needed or not, and move on only if they were.

use std::hint::select_unpredictable;

use super::scan::{edges, next_clear, next_set, run_start};
use super::thin_walls::{self, ThinWalls, Wanted};
use crate::groups::Groups;
use crate::union_find::UnionFind;
use crate::{Cell, Run};

/// Cells are counted from the band's first.
#[derive(Debug)]
pub(super) struct Band<'a> {
    pub words: &'a [u64],
    /// Cells from one row to the next.
    pub pitch: u32,
    /// For each word, the edges before it. Every run has two: its start and its end.
    edges_before: Vec<u32>,
    pub part_of_run: Vec<u32>,
    /// Where each strand's first run starts.
    pub births: Vec<Cell>,
    strands_of_part: Groups,
    pub areas: Vec<u32>,
    pub thin_walls: ThinWalls,
    /// The number of parts in the bands above.
    pub first_part: u32,
}

/// Runs are read this many at a time, so the list of their parts has this many to spare.
const STRIDE: usize = 8;

impl<'a> Band<'a> {
    #[inline(always)]
    pub fn label(words: &'a [u64], pitch: u32, walls: Option<Wanted<'_>>) -> Self {
        let (mut all_edges, mut edges_before, mut total) =
            (vec![0; words.len()], vec![0; words.len()], 0);
        for (index, (word, before)) in all_edges.iter_mut().zip(&mut edges_before).enumerate() {
            (*word, *before) = (edges(words, index), total);
            total += word.count_ones();
        }
        let edge_cells = list_edges(&all_edges, &edges_before, total as usize);
        let runs = edge_cells.as_chunks().0;

        let mut labels = vec![0; runs.len() + STRIDE];
        let (births, sets) = follow_strands(&all_edges, &edges_before, pitch, runs, &mut labels);
        let (part_of_strand, part_count) = sets.into_numbers();
        let mut areas = vec![0; part_count as usize];
        for (label, [start, end]) in labels.iter_mut().zip(runs) {
            *label = part_of_strand[*label as usize];
            areas[*label as usize] += end - start;
        }

        let strands_of_part = Groups::new(&part_of_strand, part_count);
        let mut band = Self {
            words,
            pitch,
            edges_before,
            part_of_run: labels,
            births,
            strands_of_part,
            areas,
            thin_walls: ThinWalls::default(),
            first_part: 0,
        };
        if let Some(wanted) = walls {
            band.thin_walls = thin_walls::find(&band, runs, &part_of_strand, wanted);
        }
        band
    }

    /// The part of a set cell.
    #[inline(always)]
    pub fn part_at(&self, cell: Cell) -> u32 {
        let index = cell as usize / 64;
        self.part_of_run
            [edges_through(cell, edges(self.words, index), self.edges_before[index]) as usize / 2]
    }

    /// The first cell of `part`.
    pub fn first_cell(&self, part: u32) -> Cell {
        self.births[self.strands_of_part.members(part)[0] as usize]
    }

    /// Adds the runs of `part` to `runs`, a strand at a time from the one that `turn` picks, and
    /// stops once `runs` has `enough`. They are counted from the cell `origin`.
    #[inline(always)]
    pub fn list_runs(
        &self,
        part: u32,
        turn: u32,
        enough: usize,
        origin: Cell,
        runs: &mut Vec<Run>,
    ) {
        let (words, pitch) = (self.words, self.pitch);
        for strand in self.strands_of_part.members_from(part, turn) {
            let (mut next, birth) = (runs.len(), self.births[strand as usize]);
            runs.push(origin + birth..origin + next_clear(words, birth));
            while let Some(run) = runs.get(next).map(|run| run.start - origin..run.end - origin) {
                if runs.len() >= enough {
                    return;
                }
                let mut from = run.start + pitch;
                while let Some(cell) = next_set(words, from..run.end + pitch) {
                    let below = run_start(words, cell)..next_clear(words, cell);
                    if next_set(words, below.start - pitch..run.start).is_none() {
                        runs.push(origin + below.start..origin + below.end);
                    }
                    from = below.end;
                }
                next += 1;
            }
        }
    }

    /// Writes to `kept` the band without the parts for which `erasers` has all bits set.
    #[inline(always)]
    pub fn copy_without(&self, erasers: &[u64], kept: &mut [u64]) {
        let (mut carry, mut before) = (false, 0);
        for ((kept, &word), &edges_before) in
            kept.iter_mut().zip(self.words).zip(&self.edges_before)
        {
            let (mut starts, mut doomed) = (word & !(word << 1 | before), 0);
            let mut run = edges_before.div_ceil(2) as usize;
            while starts != 0 {
                for &part in &self.part_of_run[run..run + STRIDE] {
                    doomed |= starts & starts.wrapping_neg() & erasers[part as usize];
                    starts &= starts.wrapping_sub(1);
                }
                run += STRIDE;
            }
            // One added at a run's start carries through all of it, and clears it.
            let (sum, overflows) = word.overflowing_add(doomed | u64::from(carry) & word);
            (*kept, carry, before) = (word & sum, overflows, word >> 63);
        }
    }
}

/// The number of edges at or before `cell`, from those in its word and those before its word.
#[inline(always)]
fn edges_through(cell: Cell, in_word: u64, before_word: u32) -> u32 {
    before_word + (in_word << (63 - cell % 64)).count_ones()
}

#[inline(always)]
fn list_edges(edges: &[u64], edges_before: &[u32], total: usize) -> Vec<Cell> {
    const AT_ONCE: usize = 2 * STRIDE;
    let mut cells = vec![0; total + AT_ONCE];
    for (index, (&edges, &before)) in edges.iter().zip(edges_before).enumerate() {
        let (mut edges, mut next) = (edges, before as usize);
        while edges != 0 {
            for cell in &mut cells[next..next + AT_ONCE] {
                *cell = index as u32 * 64 + edges.trailing_zeros();
                edges &= edges.wrapping_sub(1);
            }
            next += AT_ONCE;
        }
    }
    cells.truncate(total);
    cells
}

/// Writes each run's strand to `strand_of`, and returns the strands' births and their merged sets.
#[inline(always)]
fn follow_strands(
    edges: &[u64],
    edges_before: &[u32],
    pitch: u32,
    runs: &[[Cell; 2]],
    strand_of: &mut [u32],
) -> (Vec<Cell>, UnionFind) {
    let first_row = runs.partition_point(|run| run[0] < pitch);
    let (mut births, mut merges) = (vec![0; runs.len() + 1], vec![[0; 2]; runs.len() + 1]);
    for (run, &[start, _]) in runs[..first_row].iter().enumerate() {
        (strand_of[run], births[run]) = (run as u32, start);
    }

    let edges_before = &edges_before[..edges.len()];
    let through = |cell: Cell| {
        edges_through(cell, edges[cell as usize / 64], edges_before[cell as usize / 64])
    };
    let (mut strand_count, mut merge_count) = (first_row as u32, 0);
    for (run, &[start, end]) in runs.iter().enumerate().skip(first_row) {
        // The runs above that touch this one are `left..right`.
        let left = through(start - pitch) / 2;
        let right = through(end - 1 - pitch).div_ceil(2);
        strand_of[run] =
            select_unpredictable(left == right, strand_count, strand_of[left as usize]);
        births[strand_count as usize] = start;
        strand_count += u32::from(left == right);
        merges[merge_count] = [left, right];
        merge_count += usize::from(right - left > 1);
    }

    let mut sets = UnionFind::new(strand_count);
    for &[left, right] in &merges[..merge_count] {
        for &other in &strand_of[left as usize + 1..right as usize] {
            sets.join(strand_of[left as usize], other);
        }
    }
    (births[..strand_count as usize].to_vec(), sets)
}
