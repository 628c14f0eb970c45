//! The search over place and time for the earliest unseen arrival.
//!
//! Its states are not moments but lulls: a tile, and one of the spells of the period in which it is
//! unseen. So its cost does not depend on how finely the speeds divide time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::watch::{NEVER, Watch};
use crate::marks::Marks;
use crate::{Arena, Tile, Travel};

/// Tiles, each with the time at which the intruder arrives on it. It stays until the next.
pub type Route = Vec<(Tile, u64)>;

/// The search made as many visits as it may.
pub struct Spent;

const NONE: u32 = u32::MAX;

struct Visit {
    tile: Tile,
    arrives: u64,
    /// When the tile is next seen.
    until: u64,
    parent: u32,
    /// The visit to the same tile that was noted before this one.
    earlier: u32,
    is_outdone: bool,
}

pub struct Sneak<'a> {
    arena: &'a Arena,
    /// The time from each tile to a goal, with no guards about. No route can beat it.
    left: Travel,
    visits: Vec<Visit>,
    latest: Marks,
    /// The best hope first, and of equal ones the one that has come furthest.
    open: BinaryHeap<Reverse<(u64, Reverse<u32>)>>,
    pub work: u64,
}

impl<'a> Sneak<'a> {
    pub fn new(arena: &'a Arena, goals: &[Tile]) -> Self {
        let (surface, mut left) = (arena.surface(), Travel::new(arena.surface()));
        left.spread(surface, arena.intruder().reversed(), goals.iter().copied());
        Self {
            arena,
            left,
            visits: Vec::new(),
            latest: Marks::new(surface.tiles().len()),
            open: BinaryHeap::new(),
            work: 0,
        }
    }

    pub fn fastest(&self, start: Tile) -> Option<u64> {
        self.left.time(start)
    }

    /// The unseen route from `start` at time 0 that arrives first, if one does by `deadline`.
    pub fn search(
        &mut self,
        watch: &Watch,
        start: Tile,
        deadline: u64,
        budget: u64,
    ) -> Result<Option<Route>, Spent> {
        self.visits.clear();
        self.latest.clear();
        self.open.clear();
        if let Some((0, until)) = watch.lull(start, 0) {
            self.note(watch, start, (0, until), NONE, deadline);
        }
        let arena = self.arena;
        while let Some(Reverse((hope, Reverse(number)))) = self.open.pop() {
            let Visit { tile, arrives, until, is_outdone, .. } = self.visits[number as usize];
            if is_outdone {
                continue;
            } else if hope == arrives {
                return Ok(Some(self.route(number)));
            } else if self.work > budget {
                return Err(Spent);
            }
            for (next, takes) in arena.intruder().moves(arena.surface(), tile) {
                let mut time = arrives + u64::from(takes);
                // To wait a whole period gains nothing.
                let last = until.min(time + watch.period());
                while let Some(lull) = watch.lull(next, time).filter(|&(begins, _)| begins <= last)
                {
                    self.note(watch, next, lull, number, deadline);
                    if lull.1 > last {
                        break;
                    }
                    time = lull.1;
                }
            }
        }
        Ok(None)
    }

    /// Lists a visit, unless another came to the same lull no later and with no less of it left.
    #[inline(always)]
    fn note(
        &mut self,
        watch: &Watch,
        tile: Tile,
        (arrives, until): (u64, u64),
        parent: u32,
        deadline: u64,
    ) {
        self.work += 16;
        let Some(hope) =
            self.left.time(tile).map(|left| arrives + left).filter(|&hope| hope <= deadline)
        else {
            return;
        };
        let earlier = self.latest.get(tile).unwrap_or(NONE);
        let mut other = earlier;
        while let Some(rival) = self.visits.get_mut(other as usize) {
            self.work += 1;
            if rival.until == until || rival.until.abs_diff(until).is_multiple_of(watch.period()) {
                let spare = |arrives| if until == NEVER { 0 } else { arrives };
                let (ours, theirs) = (spare(until - arrives), spare(rival.until - rival.arrives));
                if rival.arrives <= arrives && theirs >= ours {
                    return;
                }
                rival.is_outdone |= arrives <= rival.arrives && ours >= theirs;
            }
            other = rival.earlier;
        }
        let number = self.visits.len() as u32;
        self.work += 128;
        self.latest.set(tile, number);
        self.visits.push(Visit { tile, arrives, until, parent, earlier, is_outdone: false });
        self.open.push(Reverse((hope, Reverse(number))));
    }

    fn route(&self, last: u32) -> Route {
        let visit = |number: u32| self.visits.get(number as usize);
        let back = std::iter::successors(visit(last), |later| visit(later.parent));
        let mut route: Route = back.map(|visit| (visit.tile, visit.arrives)).collect();
        route.reverse();
        route
    }
}
