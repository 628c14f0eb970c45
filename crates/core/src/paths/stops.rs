//! Where a straight run of jump point search ends, found 64 tiles at a time.
//!
//! A run stops at a wall, and at a tile beside which a wall has just ended, since a shortest path
//! may turn there:
//!
//! ```text
//! ###...
//! -->x..
//! ```

use crate::{BitGrid, Direction, Point, Size};

#[derive(Debug)]
pub(super) struct Stops {
    pub walkable: BitGrid,
    /// The words of a column, and of a row.
    strides: [usize; 2],
    /// By direction. North and south are laid out column by column. Padding stops a run, too.
    stops: [Vec<u64>; 4],
}

impl Stops {
    pub fn of(walkable: &BitGrid) -> Self {
        let columns = transposed(walkable);
        let stops = [(&columns, false), (walkable, true), (&columns, true), (walkable, false)]
            .map(|(lines, is_forward)| stops_along(lines, is_forward));
        Self { walkable: walkable.clone(), strides: [columns.stride(), walkable.stride()], stops }
    }

    /// The number of steps from `from` to the next stop, which may be off the map.
    #[inline]
    pub fn run(&self, from: Point, way: Direction) -> i32 {
        let axis = way as usize % 2;
        let (line, along) = [(from.x, from.y), (from.y, from.x)][axis];
        let stride = self.strides[axis];
        let words = &self.stops[way as usize][line as usize * stride..][..stride];
        let mut index = along as usize / 64;
        if matches!(way, Direction::East | Direction::South) {
            let mut ahead = words[index] & (!1 << (along % 64));
            while ahead == 0 {
                index += 1;
                ahead = words[index];
            }
            return (64 * index as u32 + ahead.trailing_zeros()) as i32 - along;
        }
        let mut ahead = words[index] & !(!0 << (along % 64));
        while ahead == 0 && index > 0 {
            index -= 1;
            ahead = words[index];
        }
        along - (64 * index as i32 + 63 - ahead.leading_zeros() as i32)
    }
}

fn stops_along(lines: &BitGrid, is_forward: bool) -> Vec<u64> {
    let word = |index: usize| lines.words().get(index).copied().unwrap_or(0);
    let wall_ends = |index: usize| {
        word(index)
            & !match is_forward {
                true => word(index) << 1 | word(index.wrapping_sub(1)) >> 63,
                false => word(index) >> 1 | word(index.wrapping_add(1)) << 63,
            }
    };
    let stops = |index: usize| {
        !word(index)
            | wall_ends(index.wrapping_sub(lines.stride()))
            | wall_ends(index + lines.stride())
    };
    (0..lines.words().len()).map(stops).collect()
}

/// The grid with rows and columns swapped, a block of 64x64 at a time.
fn transposed(grid: &BitGrid) -> BitGrid {
    let Size { width, height } = grid.size();
    let mut columns = BitGrid::new(Size::new(height, width));
    for top in (0..height).step_by(64) {
        for left in (0..width).step_by(64) {
            let mut block = [0; 64];
            for (word, y) in block.iter_mut().zip(top..height) {
                *word = grid.row(y)[left as usize / 64];
            }
            // Swap the upper right and lower left quarters, then theirs, and so on.
            for half in [32, 16, 8, 4, 2, 1] {
                let left_halves = u64::MAX / ((1 << half) + 1);
                for upper in (0..64).filter(|row| row & half == 0) {
                    let swap = (block[upper] >> half ^ block[upper + half]) & left_halves;
                    block[upper] ^= swap << half;
                    block[upper + half] ^= swap;
                }
            }
            for (word, x) in block.into_iter().zip(left..width) {
                columns.row_mut(x)[top as usize / 64] = word;
            }
        }
    }
    columns
}
