//! Boxes of tiles. Coordinates are indexed by axis, so one piece of code serves all four sides.

use crate::{BitGrid, Direction, Point, Size};

/// A column and a row, or a width and a height.
pub(super) type Pair = [i32; 2];

pub(super) fn point([x, y]: Pair) -> Point {
    Point::new(x, y)
}

pub(super) fn pair(size: Size) -> Pair {
    [size.width as i32, size.height as i32]
}

/// The tile at `across` on `axis`, and at `along` on the other.
#[inline(always)]
pub(super) fn on_axis(axis: usize, across: i32, along: i32) -> Pair {
    std::hint::select_unpredictable(axis == 0, [across, along], [along, across])
}

/// The axis on which a step toward `side` moves.
#[inline(always)]
pub(super) fn axis_of(side: Direction) -> usize {
    !(side as usize) & 1
}

/// The side at the high end of `axis`.
#[inline(always)]
pub(super) fn far_side(axis: usize) -> Direction {
    [Direction::East, Direction::South][axis & 1]
}

/// The tile that is `steps` toward `side` from `tile`.
#[inline(always)]
pub(super) fn walk(tile: Pair, side: Direction, steps: i32) -> Pair {
    [tile[0] + side.step().x * steps, tile[1] + side.step().y * steps]
}

/// The tiles from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rect {
    pub min: Pair,
    pub max: Pair,
}

impl Rect {
    #[inline(always)]
    pub fn sized(min: Pair, size: Pair) -> Self {
        Self { min, max: [min[0] + size[0] - 1, min[1] + size[1] - 1] }
    }

    /// The box with these two opposite corners.
    #[inline(always)]
    pub fn between(a: Pair, b: Pair) -> Self {
        Self { min: [a[0].min(b[0]), a[1].min(b[1])], max: [a[0].max(b[0]), a[1].max(b[1])] }
    }

    #[inline(always)]
    pub fn size(self) -> Pair {
        [self.max[0] - self.min[0] + 1, self.max[1] - self.min[1] + 1]
    }

    #[inline(always)]
    pub fn middle(self) -> Pair {
        [(self.min[0] + self.max[0]) >> 1, (self.min[1] + self.max[1]) >> 1]
    }

    /// This box with a margin added at both ends of each axis.
    #[inline(always)]
    pub fn grown(self, [x, y]: Pair) -> Self {
        Self { min: [self.min[0] - x, self.min[1] - y], max: [self.max[0] + x, self.max[1] + y] }
    }

    /// The tile just outside `side`, at `along`.
    #[inline(always)]
    pub fn outside(self, side: Direction, along: i32) -> Pair {
        let across = [self.min[1] - 1, self.max[0] + 1, self.max[1] + 1, self.min[0] - 1];
        on_axis(axis_of(side), across[side as usize], along)
    }

    /// Whether it lies inside the outer wall of a map.
    pub fn is_inside(self, map: Size) -> bool {
        (0..2).all(|axis| self.min[axis] >= 1 && self.max[axis] <= pair(map)[axis] - 2)
    }

    /// Sets its tiles, which must be inside the outer wall.
    #[inline(always)]
    pub fn fill(self, grid: &mut BitGrid) {
        let (stride, words) = (grid.stride(), grid.words_mut());
        self.all_words(stride, |index, bits| {
            let words = &mut words[index..index + 2];
            words[0] |= bits[0];
            words[1] |= bits[1];
            true
        });
    }

    /// Whether none of its tiles is set. It may reach off the map.
    pub fn is_clear(self, grid: &BitGrid) -> bool {
        let (words, last) = (grid.words(), pair(grid.size()).map(|side| side - 2));
        let min = self.min.map(|min| min.max(0));
        Self { min, max: [self.max[0].min(last[0]), self.max[1].min(last[1])] }
            .all_words(grid.stride(), |index, bits| {
                words[index] & bits[0] | words[index + 1] & bits[1] == 0
            })
    }

    /// Visits it in strips of 64 columns, for as long as `visit` agrees. A strip's row is always
    /// taken as two words, which costs less than asking whether it reaches the second.
    #[inline(always)]
    fn all_words(self, stride: usize, mut visit: impl FnMut(usize, [u64; 2]) -> bool) -> bool {
        let mut x = self.min[0];
        while x <= self.max[0] {
            let run = u64::MAX >> (63 - (self.max[0] - x).min(63));
            let bits = [run << (x & 63), run >> 1 >> (63 - (x & 63))];
            let mut index = self.min[1] as usize * stride + (x >> 6) as usize;
            for _ in self.min[1]..self.max[1] + 1 {
                if !visit(index, bits) {
                    return false;
                }
                index += stride;
            }
            x += 64;
        }
        true
    }
}
