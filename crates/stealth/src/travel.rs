//! The least times between tiles.

use crate::agenda::Agenda;
use crate::marks::Marks;
use crate::{Mover, Surface, Tile};

/// The reusable memory of searches on one surface. A search costs only what it visits.
#[derive(Clone, Debug)]
pub struct Travel {
    agenda: Agenda,
    /// For each tile reached, the one before it. A source comes after itself.
    parents: Marks,
    times: Vec<u64>,
}

impl Travel {
    /// Memory for searches on `surface`.
    pub fn new(surface: &Surface) -> Self {
        let tiles = surface.tiles().len();
        Self { agenda: Agenda::new(tiles), parents: Marks::new(tiles), times: vec![0; tiles] }
    }

    /// Finds the least time from any of `sources` to every tile.
    pub fn spread(
        &mut self,
        surface: &Surface,
        mover: Mover,
        sources: impl IntoIterator<Item = Tile>,
    ) {
        self.begin(sources.into_iter().map(|tile| (tile, 0)));
        while let Some(tile) = self.next() {
            self.expand(tile, mover.moves(surface, tile), |_| 0);
        }
    }

    /// A fastest way from one tile to another, with the time at which it reaches each tile.
    pub fn route(
        &mut self,
        surface: &Surface,
        mover: Mover,
        from: Tile,
        to: Tile,
    ) -> Option<Vec<(Tile, u64)>> {
        self.begin([(from, 0)]);
        while let Some(tile) = Some(self.next()?).filter(|&tile| tile != to) {
            self.expand(tile, mover.moves(surface, tile), |_| 0);
        }
        let mut route: Vec<_> = self.trail(to).collect();
        route.reverse();
        Some(route)
    }

    /// The milliseconds that the last [`Self::spread`] took to `tile`, if it got there.
    #[inline(always)]
    pub fn time(&self, tile: Tile) -> Option<u64> {
        self.parents.get(tile).map(|_| self.times[tile as usize])
    }

    /// The way back from a tile that was reached to its source, both included, with their times.
    pub(crate) fn trail(&self, end: Tile) -> impl Iterator<Item = (Tile, u64)> + Clone {
        let parent = |&tile: &Tile| self.parents.get(tile).filter(|&parent| parent != tile);
        std::iter::successors(Some(end), parent).map(|tile| (tile, self.times[tile as usize]))
    }

    pub(crate) fn begin(&mut self, sources: impl IntoIterator<Item = (Tile, u64)>) {
        self.agenda.clear();
        self.parents.clear();
        for (tile, time) in sources {
            self.offer(tile, tile, time, 0);
        }
    }

    /// The next tile to be expanded.
    #[inline(always)]
    pub(crate) fn next(&mut self) -> Option<Tile> {
        self.agenda.take(u64::MAX).map(|(_, tile)| tile)
    }

    /// Takes `moves` from `tile`. Tiles with less of an `estimate` left to go come out sooner.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        tile: Tile,
        moves: impl Iterator<Item = (Tile, u32)>,
        estimate: impl Fn(Tile) -> u64,
    ) {
        let now = self.times[tile as usize];
        for (to, time) in moves {
            self.offer(to, tile, now + u64::from(time), estimate(to));
        }
    }

    /// A tile that has left the agenda stays off it, so a rash estimate cannot make work grow.
    #[inline(always)]
    fn offer(&mut self, tile: Tile, parent: Tile, time: u64, estimate: u64) {
        if self.time(tile).is_none_or(|known| time < known && self.agenda.has(tile)) {
            self.parents.set(tile, parent);
            self.times[tile as usize] = time;
            self.agenda.put(tile, time + estimate);
        }
    }
}
