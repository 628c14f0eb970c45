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
    poses: Vec<(Pose, u64)>,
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

    /// Chooses among the places that it can reach before any guard does.
    fn plan(&mut self, hunt: &mut Hunt) {
        self.foresee(hunt);
        let (arena, now) = (hunt.arena(), hunt.now());
        let (surface, mover) = (arena.surface(), arena.intruder());
        let walk = u64::from(mover.walk());
        let horizon = u64::from(knob(10)) * walk;
        let Self { own, pursuit, exposure, clock, left, .. } = self;
        let reached = |tile| pursuit.time(tile).map_or(horizon, |time| (time - now).min(horizon));
        let seen = |tile| exposure.get(tile).map_or(horizon, u64::from);
        own.begin([(self.tile, 0)]);
        clock.clear();
        clock.set(self.tile, 0);
        let mut best = (i64::MIN, self.tile);
        for _ in 0..CHOICES {
            let Some(tile) = own.next() else { break };
            let (cost, parent) = (own.time(tile).unwrap_or(0), own.trail(tile).nth(1));
            let took = |(parent, _)| {
                clock.get(parent).unwrap_or(0)
                    + mover
                        .moves(surface, parent)
                        .find(|step| step.0 == tile)
                        .map_or(0, |step| step.1)
            };
            let time = parent.map_or(0, took);
            clock.set(tile, time);
            let (time, shown) = (u64::from(time), cost - u64::from(time));
            let safety = reached(tile) as i64 * i64::from(knob(11)) / 8
                + seen(tile).min(horizon) as i64 * i64::from(knob(12)) / 8
                - time as i64 * i64::from(knob(13)) / 8;
            let worth = match left {
                Some(left) if Some(tile) == arena.goal => {
                    i64::MAX / 2 - left.time(tile).unwrap_or(0) as i64
                }
                Some(left) => safety / 4 - left.time(tile).unwrap_or(0) as i64 - time as i64 / 2,
                None => safety,
            };
            best = std::cmp::max_by_key((worth - shown as i64, tile), best, |choice| choice.0);
            let moves = mover.moves(surface, tile).filter_map(|(next, takes)| {
                let arrives = time + u64::from(takes);
                let is_open =
                    arrives + u64::from(knob(14)) < reached(next) || reached(next) == horizon;
                let risk =
                    if arrives + walk >= seen(next) && seen(next) < horizon { knob(15) } else { 0 };
                Some((next, takes + risk + if is_open { 0 } else { 3000 }))
            });
            own.expand(tile, moves, |_| 0);
        }
        self.way.clear();
        self.way.extend(own.trail(best.1).map(|(tile, _)| tile));
        self.way.pop();
    }

    /// Finds how soon the guards can reach each tile near, and how soon they may see it.
    fn foresee(&mut self, hunt: &mut Hunt) {
        let (arena, now) = (hunt.arena().clone(), hunt.now());
        let (surface, mover) = (arena.surface(), Mover::guard(arena.rules()));
        let horizon = u64::from(knob(10)) * u64::from(arena.intruder().walk());
        let here = surface.place(self.tile);
        let is_near = |tile: Tile| surface.place(tile).steps_to(here) <= knob(16);
        self.poses.clear();
        let near = || hunt.guards().iter().filter(|guard| is_near(guard.pose().tile));
        self.poses.extend(
            near()
                .flat_map(|guard| guard.stays().take(knob(17) as usize))
                .map(|(pose, time)| (pose, time.start.max(now))),
        );
        self.pursuit.begin(
            near()
                .map(|guard| {
                    guard
                        .next_move()
                        .map_or((guard.pose().tile, now), |next| (next.pose.tile, next.arrives))
                })
                .chain(near().map(|guard| (guard.pose().tile, now + 200))),
        );
        while let Some(tile) = self.pursuit.next() {
            let time = self.pursuit.time(tile).unwrap_or(now);
            if time > now + horizon {
                break;
            } else if time <= now + u64::from(knob(18)) {
                self.poses.push((
                    Pose { tile, facing: levelsmith_core::Direction::North },
                    time + u64::from(knob(19)),
                ));
            }
            self.pursuit.expand(
                tile,
                mover.moves(surface, tile).filter(|&(next, _)| is_near(next)),
                |_| 0,
            );
        }
        self.exposure.clear();
        for &(pose, time) in &self.poses {
            let time = (time - now) as u32;
            for &tile in hunt.view(pose) {
                self.exposure
                    .set(tile, self.exposure.get(tile).map_or(time, |known| known.min(time)));
            }
        }
    }
}
