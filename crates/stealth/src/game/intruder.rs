//! The other side in a simulated game. It knows where every guard is, and what each plans.

use levelsmith_core::{Stream, choice};

use super::danger::Danger;
use super::stride::Stride;
use crate::marks::Marks;
use crate::{Arena, Hunt, Tile, Travel};

choice! {
    /// How a simulated intruder plays.
    pub enum Intruder {
        /// Runs for a hiding place when it is seen, and keeps still there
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
const CHOICES: u32 = 1200;

pub struct Runner {
    manner: Intruder,
    pub stride: Stride,
    before: Tile,
    /// The rest of its way, last move first.
    pub way: Vec<Tile>,
    danger: Danger,
    own: Travel,
    clock: Marks,
    /// The time from each tile to the goal.
    left: Option<Travel>,
}

impl Runner {
    pub fn new(arena: &Arena, manner: Intruder) -> Self {
        let surface = arena.surface();
        let left = (manner == Intruder::Sneak).then(|| {
            let mut left = Travel::new(surface);
            left.spread(surface, arena.intruder().reversed(), arena.goals.iter().copied());
            left
        });
        let (danger, own, clock) =
            (Danger::new(surface), Travel::new(surface), Marks::new(surface.tiles().len()));
        let stride = Stride::rest(0, 0);
        Self { manner, stride, before: 0, way: Vec::new(), danger, own, clock, left }
    }

    pub fn enter(&mut self, tile: Tile, now: u64) {
        (self.stride, self.before) = (Stride::rest(tile, now), tile);
        self.way.clear();
    }

    /// Completes the moves that are due, and begins the next. It plans once at most.
    pub fn run(&mut self, hunt: &mut Hunt, stream: &mut Stream) {
        let mut has_planned = false;
        while self.stride.ends <= hunt.now() {
            (self.before, self.stride) = (self.stride.from, self.stride.completed());
            if hunt.captor(self.stride.from).is_some() && hunt.is_alarmed() {
                return;
            }
            let next = self.choose(hunt, !std::mem::replace(&mut has_planned, true), stream);
            let (surface, mover) = (hunt.arena().surface(), hunt.arena().intruder());
            let takes = mover.time(surface, self.stride.from, next).unwrap_or(mover.walk());
            self.stride = self.stride.then(next, takes.into());
        }
    }

    fn choose(&mut self, hunt: &mut Hunt, may_plan: bool, stream: &mut Stream) -> Tile {
        if self.manner == Intruder::Wander {
            return hunt
                .arena()
                .intruder()
                .stray(hunt.arena().surface(), self.before, self.stride.from, stream)
                .0;
        } else if may_plan && (self.manner != Intruder::Hide || hunt.sees(self.stride.from)) {
            self.plan(hunt);
        }
        self.way.pop().unwrap_or(self.stride.from)
    }

    /// Chooses the place that the guards reach and see last, less the risks of the way there.
    fn plan(&mut self, hunt: &mut Hunt) {
        self.danger.foresee(hunt, self.stride.from);
        let Self { own, danger, clock, left, .. } = self;
        let (arena, surface) = (hunt.arena(), hunt.arena().surface());
        let (mover, stride) = (arena.intruder(), i64::from(arena.rules().intruder.walk));
        // The search counts risks as time. `clock` has the true time.
        own.begin([(self.stride.from, 0)]);
        clock.clear();
        let mut best = (i64::MIN, self.stride.from);
        for _ in 0..CHOICES {
            let Some(tile) = own.next() else { break };
            let arrival = |(from, _)| Some(clock.get(from)? + mover.time(surface, from, tile)?);
            let time = own.trail(tile).nth(1).and_then(arrival).unwrap_or(0);
            clock.set(tile, time);
            let time = i64::from(time);
            let (at, far) = (surface.place(tile), surface.size().far_corner());
            // The edge of the map is a wall to be driven against, and a change of mind wastes steps.
            let room = i64::from(at.x.min(far.x - at.x).min(12) + at.y.min(far.y - at.y).min(12));
            let is_kept = self.way.first() == Some(&tile);
            let safety = danger.reached(tile)
                + danger.unseen(tile, time)
                + room * stride / 4
                + i64::from(is_kept) * stride;
            let worth = match left {
                Some(left) if left.time(tile) == Some(0) => danger.horizon() - time / 2,
                Some(left) => safety / 4 - left.time(tile).unwrap_or(0) as i64 - time / 2,
                None => safety,
            };
            let risks = own.time(tile).unwrap_or(0) as i64 - time;
            best = std::cmp::max_by_key((worth - risks, tile), best, |choice| choice.0);
            let moves = mover.moves(surface, tile);
            own.expand(
                tile,
                moves.map(|(next, takes)| {
                    (next, takes + danger.risk(next, time + i64::from(takes)))
                }),
                |_| 0,
            );
        }
        self.way.clear();
        self.way.extend(own.trail(best.1).map(|(tile, _)| tile));
        self.way.pop();
    }
}
