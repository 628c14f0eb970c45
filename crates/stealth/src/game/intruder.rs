//! The other side in a simulated game. It knows where every guard is, and what each plans.

use levelsmith_core::{Stream, choice};

use crate::marks::Marks;
use crate::{Hunt, Mover, Pose, Tile, Travel, knob};

choice! {
    /// How a simulated intruder plays.
    pub enum Intruder {
        /// Breaks away once, and then keeps still
        Hide = "hide",
        /// Roams, with no eye for the guards
        Wander = "wander",
        /// Keeps out of sight, and runs for the place that the guards will reach last
        Flee = "flee",
        /// Makes for the goal, out of sight where it can
        Sneak = "sneak",
    }
}

/// The tiles that it thinks of going to.
const CHOICES: u32 = 500;

pub struct Runner {
    manner: Intruder,
    pub tile: Tile,
    before: Tile,
    /// The move that it has begun, and when that ends.
    next: (Tile, u64),
    /// The rest of its way, last move first.
    way: Vec<Tile>,
    is_hidden: bool,
    own: Travel,
    pursuit: Travel,
    /// The time from each tile to the goal.
    left: Option<Travel>,
    /// The milliseconds until a guard sees each tile, and the time that it takes to get there.
    exposure: Marks,
    clock: Marks,
    poses: Vec<(Pose, u32)>,
}

impl Runner {
    pub fn new(hunt: &Hunt, manner: Intruder) -> Self {
        let (arena, surface) = (hunt.arena(), hunt.arena().surface());
        let left = arena.goal.filter(|_| manner == Intruder::Sneak).map(|goal| {
            let mut left = Travel::new(surface);
            left.spread(surface, arena.intruder().reversed(), [goal]);
            left
        });
        let (own, pursuit) = (Travel::new(surface), Travel::new(surface));
        let [exposure, clock] = [(); 2].map(|()| Marks::new(surface.tiles().len()));
        Self {
            manner,
            tile: 0,
            before: 0,
            next: (0, 0),
            way: Vec::new(),
            is_hidden: false,
            own,
            pursuit,
            left,
            exposure,
            clock,
            poses: Vec::new(),
        }
    }

    pub fn enter(&mut self, tile: Tile, now: u64) {
        (self.tile, self.before, self.next, self.is_hidden) = (tile, tile, (tile, now), false);
        self.way.clear();
    }

    /// Completes the moves that are due, and begins the next.
    pub fn run(&mut self, hunt: &mut Hunt, stream: &mut Stream) {
        while self.next.1 <= hunt.now() {
            (self.before, self.tile) = (self.tile, self.next.0);
            let next = self.choose(hunt, stream);
            let (arena, mover) = (hunt.arena(), hunt.arena().intruder());
            let takes = mover.moves(arena.surface(), self.tile).find(|&(to, _)| to == next);
            self.next =
                (next, self.next.1 + u64::from(takes.map_or(mover.walk(), |(_, takes)| takes)));
        }
    }

    fn choose(&mut self, hunt: &mut Hunt, stream: &mut Stream) -> Tile {
        match self.manner {
            Intruder::Wander => {
                return hunt
                    .arena()
                    .intruder()
                    .stray(hunt.arena().surface(), self.before, self.tile, stream)
                    .0;
            }
            Intruder::Hide if self.is_hidden => {}
            _ => {
                self.plan(hunt);
                self.is_hidden = !hunt.sees(self.tile);
            }
        }
        self.way.pop().unwrap_or(self.tile)
    }

    /// Chooses the place that the guards reach and see last, less the risks of the way there.
    fn plan(&mut self, hunt: &mut Hunt) {
        self.foresee(hunt);
        let (arena, now) = (hunt.arena(), hunt.now());
        let (surface, mover) = (arena.surface(), arena.intruder());
        let walk = i64::from(mover.walk());
        let horizon = i64::from(knob(10)) * walk;
        let Self { own, pursuit, exposure, clock, left, .. } = self;
        let reached =
            |tile| pursuit.time(tile).map_or(horizon, |time| ((time - now) as i64).min(horizon));
        // The strides from `time` on until a tile is seen, by the plans as they are.
        let unseen = |tile, time: i64| {
            i64::from((exposure.get(tile).unwrap_or(0) >> (time / walk).min(31)).trailing_zeros())
        };
        own.begin([(self.tile, 0)]);
        clock.clear();
        let mut best = (i64::MIN, self.tile);
        for _ in 0..knob(20) {
            let Some(tile) = own.next() else { break };
            let took = |(parent, _)| {
                clock.get(parent).unwrap_or(0)
                    + mover
                        .moves(surface, parent)
                        .find(|step| step.0 == tile)
                        .map_or(0, |step| step.1)
            };
            let time = own.trail(tile).nth(1).map_or(0, took);
            clock.set(tile, time);
            let time = i64::from(time);
            let risks = own.time(tile).unwrap_or(0) as i64 - time;
            let safety = reached(tile)
                + (unseen(tile, time) * walk).min(horizon) * i64::from(knob(12)) / 16
                - time * i64::from(knob(13)) / 16
                + i64::from(surface.storeys[tile as usize]) * i64::from(knob(21))
                + if Some(&tile) == self.way.first() { i64::from(knob(22)) } else { 0 }
                + {
                    let (at, far) = (surface.place(tile), surface.size().far_corner());
                    i64::from(at.x.min(far.x - at.x).min(12) + at.y.min(far.y - at.y).min(12))
                        * i64::from(knob(23))
                };
            let worth = match left {
                Some(_) if Some(tile) == arena.goal => i64::MAX / 2,
                Some(left) => safety / 4 - left.time(tile).unwrap_or(0) as i64 - time / 2,
                None => safety,
            };
            best = std::cmp::max_by_key((worth - risks, tile), best, |choice| choice.0);
            let moves = mover.moves(surface, tile).map(|(next, takes)| {
                let arrives = time + i64::from(takes);
                let shortfall = if reached(next) == horizon {
                    0
                } else {
                    (arrives + i64::from(knob(14)) - reached(next)).max(0)
                };
                let risk = if unseen(next, arrives) < 2 { knob(15) } else { 0 };
                (next, takes + risk + (shortfall * i64::from(knob(11)) / 16) as u32)
            });
            own.expand(tile, moves, |_| 0);
        }
        self.way.clear();
        self.way.extend(own.trail(best.1).map(|(tile, _)| tile));
        self.way.pop();
    }

    /// Finds how soon the guards can reach each tile near, and when they mean to see it.
    fn foresee(&mut self, hunt: &mut Hunt) {
        let (arena, now) = (hunt.arena().clone(), hunt.now());
        let (surface, mover, walk) =
            (arena.surface(), Mover::guard(arena.rules()), u64::from(arena.intruder().walk()));
        let horizon = now + u64::from(knob(10)) * walk;
        let here = surface.place(self.tile);
        let is_near = |tile: Tile| surface.place(tile).steps_to(here) <= knob(16);
        let near = || hunt.guards().iter().filter(|guard| is_near(guard.pose().tile));
        self.pursuit.begin(near().map(|guard| {
            guard
                .next_move()
                .map_or((guard.pose().tile, now), |next| (next.pose.tile, next.arrives))
        }));
        while let Some(tile) =
            self.pursuit.next().filter(|&tile| self.pursuit.time(tile) <= Some(horizon))
        {
            self.pursuit.expand(
                tile,
                mover.moves(surface, tile).filter(|&(next, _)| is_near(next)),
                |_| 0,
            );
        }
        let stride = |time: u64| (time.saturating_sub(now) / walk).min(31);
        let strides = |time: std::ops::Range<u64>| {
            (u32::MAX >> (31 - stride(time.end.saturating_add(u64::from(knob(18))))))
                & u32::MAX << stride(time.start.saturating_sub(u64::from(knob(19))))
        };
        self.poses.clear();
        self.poses.extend(
            near()
                .flat_map(|guard| guard.stays().take(knob(17) as usize))
                .map(|(pose, time)| (pose, strides(time))),
        );
        self.exposure.clear();
        for &(pose, strides) in &self.poses {
            for &tile in hunt.view(pose) {
                self.exposure.set(tile, self.exposure.get(tile).unwrap_or(0) | strides);
            }
        }
    }
}
