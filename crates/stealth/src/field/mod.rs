//! What guards know.

use crate::agenda::Agenda;
use crate::{Arena, Mover, Surface, Tile, roomy_copy};

/// A time that never comes, with room to add to it.
const NEVER: u64 = u64::MAX / 2;

/// For each tile, whether the intruder could be there unseen, and for how long.
///
/// One who moves is on the tile that it left until it arrives. So the field passes from a tile to
/// the next once it has held the first for as long as the move takes.
#[derive(Debug)]
pub struct Field {
    arena: Arena,
    /// When each tile was filled. Values below `dawn` are left over, and `dawn` itself is empty.
    /// The clock leaps at each sighting, which so empties all tiles without touching them.
    filled: Vec<u64>,
    dawn: u64,
    now: u64,
    /// When the tiles with a left-over value were filled.
    background: u64,
    count: u32,
    /// Empty tiles, no later than they can be filled.
    boundary: Agenda,
    /// The tiles emptied since time last passed.
    emptied: Vec<Tile>,
}

impl Field {
    /// A field in which the intruder could be anywhere.
    pub fn new(arena: &Arena) -> Self {
        let tiles = arena.surface().tiles().len();
        let (filled, boundary, emptied) =
            (vec![0; tiles], Agenda::new(tiles), Vec::with_capacity(tiles));
        let mut field = Self {
            arena: arena.clone(),
            filled,
            dawn: 0,
            now: 0,
            background: NEVER,
            count: 0,
            boundary,
            emptied,
        };
        field.fill();
        field
    }

    /// Forgets all that is known: the intruder could be anywhere.
    pub fn fill(&mut self) {
        (self.background, self.count) = (self.start_over(), self.filled.len() as u32);
    }

    /// The intruder is on `tile`, and may be about to leave it.
    pub fn sighting(&mut self, tile: Tile) {
        (self.filled[tile as usize], self.count) = (self.start_over(), 1);
        for (next, _) in self.arena.intruder().moves(self.arena.surface(), tile) {
            self.boundary.put(next, self.now + 1);
        }
    }

    /// Empties every tile, and gives a time long enough ago for any move to be complete.
    fn start_over(&mut self) -> u64 {
        self.boundary.clear();
        self.emptied.clear();
        (self.dawn, self.background, self.count) = (self.now + 1, NEVER, 0);
        self.now = self.dawn + 1 + u64::from(self.arena.rules().intruder.slowest());
        self.dawn + 1
    }

    /// A guard sees `tiles` now, and the intruder is on none of them.
    pub fn look(&mut self, tiles: &[Tile]) {
        for &tile in tiles {
            if self.since(tile) != NEVER {
                self.filled[tile as usize] = self.dawn;
                self.count -= 1;
                self.emptied.push(tile);
            }
        }
    }

    /// Lets `milliseconds` pass, in which nothing is seen.
    pub fn advance(&mut self, milliseconds: u32) {
        if milliseconds > 0 {
            let arena = self.arena.clone();
            self.refill(arena.surface(), arena.intruder());
            self.spread(arena.surface(), arena.intruder(), milliseconds);
        }
    }

    /// The reverse step. The field moved on from the neighbours of an emptied tile long ago, and
    /// will not come back by itself.
    fn refill(&mut self, surface: &Surface, intruder: Mover) {
        while let Some(tile) = self.emptied.pop() {
            self.try_to_enter(surface, intruder, tile, self.now + 1);
        }
    }

    fn spread(&mut self, surface: &Surface, intruder: Mover, milliseconds: u32) {
        self.now += u64::from(milliseconds);
        while let Some((time, tile)) = self.boundary.take(self.now) {
            self.try_to_enter(surface, intruder, tile, time);
        }
    }

    /// The neighbour that put `tile` on the agenda may have been emptied since, so all are asked.
    #[inline(always)]
    fn try_to_enter(&mut self, surface: &Surface, intruder: Mover, tile: Tile, time: u64) {
        let arrivals = intruder
            .reversed()
            .moves(surface, tile)
            .map(|(from, takes)| self.since(from) + u64::from(takes));
        match arrivals.fold(NEVER, u64::min) {
            _ if self.since(tile) != NEVER => {}
            NEVER => {}
            soonest if soonest <= time => self.enter(surface, intruder, tile, time),
            soonest => self.boundary.put(tile, soonest),
        }
    }

    #[inline(always)]
    fn enter(&mut self, surface: &Surface, intruder: Mover, tile: Tile, time: u64) {
        self.filled[tile as usize] = time;
        self.count += 1;
        for (next, takes) in intruder.moves(surface, tile) {
            if self.since(next) == NEVER {
                self.boundary.put(next, time + u64::from(takes));
            }
        }
    }

    #[inline(always)]
    fn since(&self, tile: Tile) -> u64 {
        let filled = self.filled[tile as usize];
        let left_over = if filled == self.dawn { NEVER } else { self.background };
        if filled > self.dawn { filled } else { left_over }
    }

    /// For how many milliseconds the intruder could have been on `tile`, if at all.
    #[inline(always)]
    pub fn age(&self, tile: Tile) -> Option<u64> {
        self.now.checked_sub(self.since(tile))
    }

    /// Whether `tile` may be the next to fill. Of an empty tile beside a filled one it is always true.
    #[inline(always)]
    pub(crate) fn borders(&self, tile: Tile) -> bool {
        self.boundary.has(tile) | (self.filled[tile as usize] == self.dawn)
    }

    /// The number of tiles on which the intruder could be.
    pub fn count(&self) -> u32 {
        self.count
    }
}

impl Clone for Field {
    fn clone(&self) -> Self {
        Self {
            arena: self.arena.clone(),
            filled: self.filled.clone(),
            boundary: self.boundary.clone(),
            emptied: roomy_copy(&self.emptied),
            ..*self
        }
    }
}

#[cfg(test)]
mod tests;
