//! Finds the ends of runs in packed rows. Every row ends in a clear bit, so every run ends.

use crate::{Cell, Run};

/// The bits of a word that differ from the bit before them.
#[inline(always)]
pub(super) fn edges(words: &[u64], index: usize) -> u64 {
    let carry = words.get(index.wrapping_sub(1)).map_or(0, |before| before >> 63);
    words[index] ^ (words[index] << 1 | carry)
}

/// The first set cell in `cells`, which may reach past the last word.
#[inline(always)]
pub(crate) fn next_set(words: &[u64], cells: Run) -> Option<Cell> {
    let mut from = cells.start;
    while from < cells.end {
        match words.get(from as usize / 64)? >> (from % 64) {
            0 => from = (from | 63) + 1,
            bits => return Some(from + bits.trailing_zeros()).filter(|&cell| cell < cells.end),
        }
    }
    None
}

/// The first clear cell from `from` on.
#[inline(always)]
pub(crate) fn next_clear(words: &[u64], mut from: Cell) -> Cell {
    loop {
        match !words[from as usize / 64] >> (from % 64) {
            0 => from = (from | 63) + 1,
            bits => return from + bits.trailing_zeros(),
        }
    }
}

/// The start of the run that holds `cell`, which is not in the first row.
#[inline(always)]
pub(super) fn run_start(words: &[u64], mut cell: Cell) -> Cell {
    loop {
        match !words[cell as usize / 64] << (63 - cell % 64) {
            0 => cell = (cell & !63) - 1,
            bits => return cell + 1 - bits.leading_zeros(),
        }
    }
}
