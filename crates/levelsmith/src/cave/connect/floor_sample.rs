use levelsmith_core::Stream;

use crate::{BitGrid, Point};

/// Draws cells of a cave's floor, however little of the map it covers.
pub(super) struct FloorSample {
    /// The words that have floor.
    words: Vec<u32>,
}

impl FloorSample {
    pub fn of(floor: &BitGrid) -> Self {
        Self {
            words: (0..)
                .zip(floor.words())
                .filter(|(_, word)| **word != 0)
                .map(|(index, _)| index)
                .collect(),
        }
    }

    /// A random cell of `floor`, which may have grown since but is not empty.
    pub fn draw(&self, floor: &BitGrid, stream: &mut Stream) -> Point {
        let index = self.words[stream.below(self.words.len() as u32) as usize];
        let word = floor.words()[index as usize];
        let rest = (0..stream.below(word.count_ones())).fold(word, |bits, _| bits & (bits - 1));
        floor.point(index * 64 + rest.trailing_zeros())
    }
}
