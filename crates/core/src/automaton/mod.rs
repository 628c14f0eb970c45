//! Life-like cellular automata, on 64 cells a word and up to 512 an instruction.

mod field;
mod kernel;
mod pipeline;
mod rule;
#[cfg(test)]
mod tests;

use fearless_simd::{Level as Isa, dispatch};

pub use self::field::Field;
pub use self::rule::Rule;
use crate::{BitGrid, Mask, Size};

/// Generation 0.
#[derive(Clone, Copy, Debug)]
pub enum Start<'a> {
    /// A part of this size of a random field.
    Random(Field, Size),
    /// A map made elsewhere.
    Drawn(&'a BitGrid),
}

/// An automaton on a map whose outermost ring is wall in every generation.
#[derive(Clone, Copy, Debug)]
pub struct Automaton<'a> {
    /// What becomes of a cell.
    pub rule: Rule,
    /// How many times all cells change.
    pub generations: u32,
    /// Cells that are forced in every generation, so that the rest grows to fit them.
    pub mask: Option<&'a Mask>,
}

impl Automaton<'_> {
    /// The last generation, made with the widest instructions that this processor has.
    pub fn run(&self, start: Start<'_>) -> BitGrid {
        self.run_with(Isa::new(), start)
    }

    fn run_with(&self, isa: Isa, start: Start<'_>) -> BitGrid {
        let size = match start {
            Start::Random(_, size) => size,
            Start::Drawn(grid) => grid.size(),
        };
        let mut cave = BitGrid::new(size);
        // A band computes `generations` rows of each neighbour again, which must stay a small part.
        cave.in_bands(cave.band_height(8 * self.generations), |rows, words| {
            dispatch!(isa, simd => pipeline::run(simd, self, start, size, rows, words));
        });
        cave
    }
}
