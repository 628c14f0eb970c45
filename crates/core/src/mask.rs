use crate::BitGrid;

/// Cells that a generator must leave as they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    /// Cells that may be floor. All others stay wall.
    pub open: BitGrid,
    /// Cells that stay floor. They are all open.
    pub floor: BitGrid,
}

impl Mask {
    /// Forces the masked cells of row `y` in `words`.
    #[inline]
    pub fn apply_to_row(&self, y: u32, words: &mut [u64]) {
        for ((word, open), floor) in words.iter_mut().zip(self.open.row(y)).zip(self.floor.row(y)) {
            *word = *word & open | floor;
        }
    }
}
