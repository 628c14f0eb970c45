//! What a simulated intruder makes of the guards. Times are in milliseconds from now.
//!
//! The weights are the best that a search over many games found; near them, play changes little.

use std::ops::Range;

use crate::marks::Marks;
use crate::{Hunt, MOVES, Pose, Surface, Tile, Travel};

/// How far it looks ahead, in its own strides, and around, in steps on the map.
const HORIZON: i64 = 48;
const NEAR: u32 = 56;

pub struct Danger {
    stride: i64,
    /// Whether the guards hunt. Until then they reach nothing, but one sighting spoils all.
    is_alarmed: bool,
    pursuit: Travel,
    /// For each tile, a bit for each stride in which a guard plans to see it.
    exposure: Marks,
    poses: Vec<(Pose, u32)>,
}

impl Danger {
    pub fn new(surface: &Surface) -> Self {
        Self {
            stride: 1,
            is_alarmed: false,
            pursuit: Travel::new(surface),
            exposure: Marks::new(surface.tiles().len()),
            poses: Vec::new(),
        }
    }

    pub fn foresee(&mut self, hunt: &mut Hunt, here: Tile) {
        let (arena, now) = (hunt.arena(), hunt.now());
        let (surface, mover, stride) =
            (arena.surface(), hunt.mover(), u64::from(arena.rules().intruder.walk));
        (self.stride, self.is_alarmed) = (stride as i64, hunt.is_alarmed());
        let is_near = |tile: Tile| surface.place(tile).steps_to(surface.place(here)) <= NEAR;
        let near = || hunt.guards().iter().filter(|guard| is_near(guard.pose().tile));
        self.pursuit.begin(near().filter(|_| self.is_alarmed).map(|guard| {
            guard
                .next_move()
                .map_or((guard.pose().tile, 0), |next| (next.pose.tile, next.arrives - now))
        }));
        while let Some(tile) = self
            .pursuit
            .next()
            .filter(|&tile| self.pursuit.time(tile) <= Some(HORIZON as u64 * stride))
        {
            self.pursuit.expand(
                tile,
                mover.moves(surface, tile).filter(|&(next, _)| is_near(next)),
                |_| 0,
            );
        }

        // Plans change, so a guard is taken to stay two strides longer than it means to.
        let bit =
            |time: u64, margin| (time.saturating_sub(now) / stride).saturating_add(margin).min(31);
        let strides =
            |time: Range<u64>| u32::MAX >> (31 - bit(time.end, 2)) & u32::MAX << bit(time.start, 0);
        self.poses.clear();
        self.poses.extend(
            near()
                .flat_map(|guard| guard.stays().take(2 + MOVES))
                .map(|(pose, time)| (pose, strides(time))),
        );
        self.exposure.clear();
        for &(pose, strides) in &self.poses {
            for &tile in hunt.view(pose) {
                self.exposure.set(tile, self.exposure.get(tile).unwrap_or(0) | strides);
            }
        }
    }

    pub fn horizon(&self) -> i64 {
        HORIZON * self.stride
    }

    /// The soonest that a guard can be on `tile`.
    pub fn reached(&self, tile: Tile) -> i64 {
        self.pursuit.time(tile).map_or(i64::MAX, |time| time as i64).min(self.horizon())
    }

    /// For how long from `time` on no guard plans to see `tile`.
    pub fn unseen(&self, tile: Tile, time: i64) -> i64 {
        let strides =
            self.exposure.get(tile).map_or(0, |strides| strides >> (time / self.stride).min(31));
        i64::from(strides.trailing_zeros()) * self.stride
    }

    /// The detour that is worth it so as not to step on `tile` at `time`.
    pub fn risk(&self, tile: Tile, time: i64) -> u32 {
        let (reached, margin) = (self.reached(tile), 3 * self.stride / 2);
        let shortfall = if reached < self.horizon() { (time + margin - reached).max(0) } else { 0 };
        let sighting = if self.is_alarmed { margin } else { 2 * self.horizon() };
        (shortfall / 4 + if self.unseen(tile, time) < 2 * self.stride { sighting } else { 0 })
            as u32
    }
}
