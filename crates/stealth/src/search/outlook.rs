//! The field's near future if the deciding guard saw nothing: what its paths are measured against.
//!
//! A tile's history is a word with a bit for each moment, set while the tile is full. The moments
//! are a stride of the intruder apart; the lowest bits are the past, and [`NOW`].

use std::collections::VecDeque;
use std::ops::Range;

use levelsmith_core::Point;

use super::ledger::Ledger;
use super::{MOVES, Stay};
use crate::marks::Marks;
use crate::sight::Views;
use crate::{Arena, Field, Rules, Tile};

/// The bit of the present. A move counts as one stride more than this at most.
pub const NOW: u32 = 3;

/// The moments at which a rollout looks at the field.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    now: u64,
    /// The milliseconds between them, in which the intruder walks one tile.
    pub stride: u32,
    /// How many there are after the present.
    pub steps: u32,
}

impl Clock {
    /// The moments from `now` until a guard has made its moves.
    pub fn new(rules: &Rules, now: u64) -> Self {
        let stride = rules.intruder.walk;
        Self {
            now,
            stride,
            steps: (MOVES as u32 * rules.guards.walk).div_ceil(stride).clamp(4, 24),
        }
    }

    /// What a tile of this age adds to the field's time.
    #[inline(always)]
    pub fn strides(self, age: u64) -> u64 {
        age / u64::from(self.stride) + 1
    }

    #[inline(always)]
    pub(super) fn last(self) -> u32 {
        NOW + self.steps
    }

    #[inline(always)]
    pub(super) fn future(self) -> u32 {
        ((1 << self.steps) - 1) << (NOW + 1)
    }

    /// The future moments within `time`.
    #[inline(always)]
    pub(super) fn moments(self, time: Range<u64>) -> u32 {
        let before = |time: u64| {
            let ahead =
                time.saturating_sub(self.now).min((self.stride * (self.steps + 1)).into()) as u32;
            (1 << (NOW + ahead.div_ceil(self.stride))) - 1
        };
        before(time.end) & !before(time.start) & self.future()
    }

    /// The strides of a move that takes `time`.
    #[inline(always)]
    pub(super) fn length(self, time: u32) -> u32 {
        1 + (1..=NOW)
            .map(|strides| u32::from(2 * time >= (2 * strides + 1) * self.stride))
            .sum::<u32>()
    }
}

/// The columns that a decision looks at.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    least: Point,
    most: Point,
}

impl Window {
    pub fn around(arena: &Arena, poses: &Ledger, margin: u32) -> Self {
        let places =
            poses.entries.iter().map(|entry| arena.surface().place(arena.pose(entry.number).tile));
        let widen = |Self { least, most }, at: Point| Self {
            least: Point::new(least.x.min(at.x), least.y.min(at.y)),
            most: Point::new(most.x.max(at.x), most.y.max(at.y)),
        };
        places
            .fold(
                Self { least: arena.surface().size().far_corner(), most: Point::default() },
                widen,
            )
            .widened(margin)
    }

    fn widened(self, margin: u32) -> Self {
        let margin = Point::new(margin as i32, margin as i32);
        Self { least: self.least - margin, most: self.most + margin }
    }

    #[inline(always)]
    pub fn holds(self, at: Point) -> bool {
        (self.least.x..=self.most.x).contains(&at.x) & (self.least.y..=self.most.y).contains(&at.y)
    }
}

/// In a tile's moments under watch: it waits to be looked at again.
const QUEUED: u32 = 1;

#[derive(Debug)]
pub struct Outlook {
    pub clock: Clock,
    /// The histories that differ from staying as they are.
    histories: Marks,
    /// The moments at which comrades see each tile.
    watched: Marks,
    queue: VecDeque<Tile>,
}

impl Outlook {
    pub fn new(tiles: usize) -> Self {
        let clock = Clock::new(&Rules::USUAL, 0);
        Self {
            clock,
            histories: Marks::new(tiles),
            watched: Marks::new(tiles),
            queue: VecDeque::with_capacity(tiles),
        }
    }

    #[inline(always)]
    pub fn history(&self, field: &Field, tile: Tile) -> u32 {
        let unchanged = |age: u64| {
            let unborn = (1..=u64::from(NOW))
                .filter(|&strides| age < strides * u64::from(self.clock.stride))
                .count();
            ((2 << self.clock.last()) - 1) >> unborn << unborn
        };
        self.histories.get(tile).unwrap_or_else(|| field.age(tile).map_or(0, unchanged))
    }

    /// Works out every history that `poses` could bear on.
    pub fn foresee(
        &mut self,
        arena: &Arena,
        views: &mut Views,
        field: &Field,
        clock: Clock,
        poses: &Ledger,
        comrades: impl Iterator<Item = Stay>,
    ) {
        let (surface, sight) = (arena.surface(), arena.rules().sight);
        // What the guard changes travels a tile a stride, and so does what changes that.
        let window = Window::around(arena, poses, sight + 2 * clock.steps);
        self.clock = clock;
        self.histories.clear();
        self.watched.clear();
        for (pose, time) in
            comrades.filter(|(pose, _)| window.widened(sight).holds(surface.place(pose.tile)))
        {
            let moments = clock.moments(time);
            if moments != 0 {
                for &tile in views.of(arena, pose) {
                    self.watch(field, tile, moments);
                }
            }
        }
        for y in window.least.y.max(0)..=window.most.y.min(surface.size().far_corner().y) {
            for tile in
                surface.row(y, window.least.x, window.most.x).filter(|&tile| field.borders(tile))
            {
                self.enqueue(tile);
            }
        }

        while let Some(tile) = self.queue.pop_front() {
            let watched = self.watched.get(tile).unwrap_or(0) & !QUEUED;
            self.watched.set(tile, watched);
            let before = self.history(field, tile);
            let mut entries = before << 1;
            for (from, takes) in arena.intruder().reversed().moves(surface, tile) {
                let history = self.history(field, from);
                entries |= (1..=clock.length(takes))
                    .fold(u32::MAX, |held, strides| held & history << strides);
            }
            // A carry runs from each entry up to the next moment under watch.
            let open = clock.future() & !watched;
            let entries = entries & open;
            let history = before | entries | ((entries + open) ^ open) & open;
            if history != before {
                self.histories.set(tile, history);
                for (next, _) in arena.intruder().moves(surface, tile) {
                    if !self.history(field, next) & clock.future() != 0
                        && window.holds(surface.place(next))
                    {
                        self.enqueue(next);
                    }
                }
            }
        }
    }

    /// Ends a tile's history where it is first seen. What comes after is for its neighbours to say.
    #[inline(always)]
    fn watch(&mut self, field: &Field, tile: Tile, moments: u32) {
        let history = self.history(field, tile);
        self.watched.set(tile, self.watched.get(tile).unwrap_or(0) | moments);
        if history & moments != 0 {
            self.histories.set(tile, history & ((1 << moments.trailing_zeros()) - 1));
            self.enqueue(tile);
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, tile: Tile) {
        let watched = self.watched.get(tile).unwrap_or(0);
        if watched & QUEUED == 0 {
            self.watched.set(tile, watched | QUEUED);
            self.queue.push_back(tile);
        }
    }
}
