//! Many levels in one array.

use levelsmith::{Error, Level, Plan, Result, Seed, Size};
use rayon::prelude::*;

use crate::tiles::verify_length;
use crate::{Shape, Stop, write_heights, write_tiles};

/// The tiles of many levels, on their way into one array. A level that is smaller than its
/// generator's `size`, as puzzles are, has zeros to its east and south.
#[derive(Debug)]
pub struct Stack<'a> {
    plan: &'a Plan,
    seed: Seed,
    first: Level,
    shape: Shape,
}

impl<'a> Stack<'a> {
    /// Makes the level of `seed`, which tells how many floors all have.
    pub fn new(plan: &'a Plan, seed: Seed) -> Result<Self> {
        let first = plan.generate(seed)?;
        let (most, found) = (plan.size(), first.size());
        let size = Size::new(most.width.max(found.width), most.height.max(found.height));
        Ok(Self { plan, seed, shape: Shape { size, ..Shape::of(&first) }, first })
    }

    /// The shape of each level's part of the array.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The length of the array of `count` levels.
    pub fn cells(&self, count: u64) -> Result<usize> {
        let cells = count.checked_mul(self.shape.cells() as u64);
        cells.and_then(|cells| isize::try_from(cells).ok()).map(isize::unsigned_abs).ok_or_else(
            || {
                Error::input(format!("{count} levels of {} do not fit in memory", self.shape))
                    .with_help("make them in several batches")
                    .blaming("count")
            },
        )
    }

    /// Fills `tiles` with as many levels as it has room for, from the first seed on, on all threads.
    /// Of several failures, that of the earliest seed is given. Once stopped, it leaves the rest as it is.
    pub fn fill(&self, tiles: &mut [u8], stop: Stop) -> Result<()> {
        let parts = self.parts(tiles)?;
        self.make(parts, stop, |level, tiles| self.lay(level, tiles, write_tiles))
    }

    /// The same, with their heights in a second array of that length.
    pub fn fill_with_heights(
        &self,
        tiles: &mut [u8],
        heights: &mut [i32],
        stop: Stop,
    ) -> Result<()> {
        verify_length("heights", heights.len(), tiles.len())?;
        self.make(self.parts(tiles)?.zip(self.parts(heights)?), stop, |level, (tiles, heights)| {
            self.lay(level, tiles, write_tiles)?;
            self.lay(level, heights, write_heights)
        })
    }

    fn parts<'b, T: Send>(&self, all: &'b mut [T]) -> Result<rayon::slice::ChunksMut<'b, T>> {
        verify_length("tiles", all.len(), all.len().next_multiple_of(self.shape.cells()))?;
        Ok(all.par_chunks_mut(self.shape.cells()))
    }

    fn make<T>(
        &self,
        parts: impl IndexedParallelIterator<Item = T>,
        stop: Stop,
        write: impl Fn(&Level, T) -> Result<()> + Sync,
    ) -> Result<()> {
        let make = |(index, part)| match index {
            0 => write(&self.first, part),
            _ => write(&self.plan.generate(self.seed.after(index as u64))?, part),
        };
        let end = |part| if stop() { Some(Ok(())) } else { make(part).err().map(Err) };
        parts.enumerate().find_map_first(end).unwrap_or(Ok(()))
    }

    fn lay<T: Copy + Default>(
        &self,
        level: &Level,
        part: &mut [T],
        write: fn(&Level, &mut [T]) -> Result<()>,
    ) -> Result<()> {
        let (own, Shape { size, floors }) = (Shape::of(level), self.shape);
        if own == self.shape {
            return write(level, part);
        }
        if own.size.width > size.width || own.size.height > size.height || own.floors > floors {
            let (seed, room) = (level.seed().unwrap_or(self.seed), self.shape);
            return Err(Error::input(format!(
                "the level of seed {seed} is {own}, but the array has room for {room}"
            ))
            .with_help("give a size, or make the levels one by one"));
        }
        let mut cells = vec![T::default(); own.cells()];
        write(level, &mut cells)?;
        part.fill(T::default());
        for (floor, room) in
            cells.chunks(own.size.area() as usize).zip(part.chunks_mut(size.area() as usize))
        {
            for (row, room) in
                floor.chunks(own.size.width as usize).zip(room.chunks_mut(size.width as usize))
            {
                room[..row.len()].copy_from_slice(row);
            }
        }
        Ok(())
    }
}
