//! Where a square body fits, and what it covers there.
//!
//! A body's place is its top left cell. Whatever is done to the places (labelling, digging,
//! searching) is done for a body of that width.

use crate::BitGrid;
use crate::bit_grid::word_from;

/// The places at which a body `side` cells wide stands on set cells only.
pub fn places(grid: &BitGrid, side: u32) -> BitGrid {
    sweep(grid, side, 1, |own, next| own & next)
}

/// The cells that a body `side` cells wide covers from any of `places`.
pub fn covered(places: &BitGrid, side: u32) -> BitGrid {
    sweep(places, side, -1, |own, next| own | next)
}

/// The places from which a body `side` cells wide covers any set cell.
pub fn touching(grid: &BitGrid, side: u32) -> BitGrid {
    sweep(grid, side, 1, |own, next| own | next)
}

/// Merges each cell with the `side - 1` that follow it in the direction of `sign`, on both axes.
fn sweep(grid: &BitGrid, side: u32, sign: i64, merge: impl Fn(u64, u64) -> u64) -> BitGrid {
    let size = grid.size();
    let offsets = || (1..i64::from(side)).map(|offset| offset * sign);
    let mut swept = grid.clone();
    let mut column_merged = vec![0; grid.stride()];
    for y in 0..size.height {
        column_merged.copy_from_slice(grid.row(y));
        for other in offsets().map(|offset| i64::from(y) + offset) {
            let other = (0..size.height.into()).contains(&other).then(|| grid.row(other as u32));
            for (index, word) in column_merged.iter_mut().enumerate() {
                *word = merge(*word, other.map_or(0, |row| row[index]));
            }
        }
        let row = swept.row_mut(y);
        for (index, word) in row.iter_mut().enumerate() {
            let shifted =
                offsets().map(|offset| word_from(&column_merged, index as i64 * 64 + offset));
            *word = shifted.fold(column_merged[index], &merge);
        }
        row[row.len() - 1] &= (1 << (size.width % 64)) - 1;
    }
    swept
}
