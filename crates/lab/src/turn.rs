//! The eight ways to turn and mirror a map.

use levelsmith::{BitGrid, Direction, Point, Size};

/// First rows and columns may change places; then each axis may be reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub swaps: bool,
    pub flips_x: bool,
    pub flips_y: bool,
}

impl Turn {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|way| Self { swaps: way & 4 != 0, flips_x: way & 2 != 0, flips_y: way & 1 != 0 })
    }

    pub fn size(self, size: Size) -> Size {
        if self.swaps { Size::new(size.height, size.width) } else { size }
    }

    /// Where a point of a map of `size` comes to lie. It may be off the map.
    pub fn point(self, at: Point, size: Size) -> Point {
        let (at, far) = (self.swap(at), self.size(size).far_corner());
        let flip = |flips, at: i32, far: i32| if flips { far.wrapping_sub(at) } else { at };
        Point::new(flip(self.flips_x, at.x, far.x), flip(self.flips_y, at.y, far.y))
    }

    pub fn direction(self, way: Direction) -> Direction {
        let step = self.point(way.step(), Size::new(1, 1));
        Direction::ALL.into_iter().find(|way| way.step() == step).expect("a step stays a step")
    }

    fn swap(self, at: Point) -> Point {
        if self.swaps { Point::new(at.y, at.x) } else { at }
    }
}

/// `grid` with east and west changed over.
pub(crate) fn mirrored(grid: &BitGrid) -> BitGrid {
    let (mut mirror, stride) = (BitGrid::new(grid.size()), grid.stride());
    // Reversal brings the padding, of 1 to 64 bits, to the front.
    let padding = grid.pitch() - grid.size().width;
    for (to, from) in mirror.words_mut().chunks_mut(stride).zip(grid.words().chunks(stride)) {
        let mut later = 0;
        for (to, from) in to.iter_mut().rev().zip(from) {
            later = later << 64 | u128::from(from.reverse_bits());
            *to = (later >> padding) as u64;
        }
    }
    mirror
}

/// `grid` with rows for columns.
pub(crate) fn transposed(grid: &BitGrid) -> BitGrid {
    let Size { width, height } = grid.size();
    let mut swapped = BitGrid::new(Size::new(height, width));
    for top in (0..height).step_by(64) {
        for left in (0..width).step_by(64) {
            let mut block = [0; 64];
            for (word, y) in block.iter_mut().zip(top..height) {
                *word = grid.row(y)[left as usize / 64];
            }
            transpose(&mut block);
            for (&word, x) in block.iter().zip(left..width) {
                swapped.row_mut(x)[top as usize / 64] = word;
            }
        }
    }
    swapped
}

/// Changes over the two off-diagonal quarters of the block, then those of each quarter, and so on.
fn transpose(block: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for rows in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & low_halves;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
    }
}
