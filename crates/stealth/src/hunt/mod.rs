//! Guards at work, a tick at a time.

mod guard;
mod orders;
mod thought;
mod way;

use levelsmith_core::{Result, Seed, Stream, choice};

pub use self::guard::{Duty, Guard};
pub(crate) use self::way::grow_trunk;
use crate::{Arena, Field, MOVES, Moment, Planner, Step, Tile, Travel};

choice! {
    /// How guards search for an intruder whom they have lost.
    pub enum Strategy {
        /// They wander
        Random = "random",
        /// Each takes the path that sees the most time in the field as it is
        Gather = "gather",
        /// Each plays the field forward under 1,024 paths, and so cuts off escapes
        Rollout = "rollout",
    }
}

/// How guards work together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tactics {
    /// How they search.
    pub strategy: Strategy,
    /// Whether all but the nearest close a ring around a sighting, where they would run to it.
    pub encircle: bool,
    /// Whether they travel the power lines.
    pub lines: bool,
    /// Whether they spread out once the field covers most of the map, or far more than they can watch.
    pub disperse: bool,
    /// How many answer a sighting. The others, who are further off, keep to their rounds.
    pub squad: u32,
    /// The milliseconds after the last sighting at which they go back to their rounds.
    pub patience: u32,
}

impl Default for Tactics {
    fn default() -> Self {
        Self {
            strategy: Strategy::Rollout,
            encircle: true,
            lines: true,
            disperse: true,
            squad: 12,
            patience: 60_000,
        }
    }
}

/// Where and when the intruder was last seen.
#[derive(Clone, Copy, Debug)]
struct Lead {
    tile: Tile,
    time: u64,
    /// Whether orders were given for it, and whether the squad has since spread out.
    is_answered: bool,
    is_cold: bool,
}

/// The guards of an [`Arena`], and what they know. They are never told more than [`Hunt::report`] says.
#[derive(Debug)]
pub struct Hunt {
    arena: Arena,
    tactics: Tactics,
    now: u64,
    guards: Vec<Guard>,
    field: Field,
    lead: Option<Lead>,
    planner: Planner,
    travel: Travel,
    stream: Stream,
    /// Guards by their numbers, for orders to be given.
    roll: Vec<usize>,
    decisions: u64,
    work: u64,
}

impl Hunt {
    /// All guards at the start of their rounds. This takes all the memory that the hunt will need.
    pub fn new(arena: &Arena, tactics: Tactics, seed: impl Into<Seed>) -> Self {
        let seed = seed.into();
        // Grown now, so that no tick has to.
        arena.trunk();
        let mut hunt = Self {
            arena: arena.clone(),
            tactics,
            now: 0,
            guards: arena.patrols_at(0).map(Guard::new).collect(),
            field: Field::new(arena),
            lead: None,
            planner: Planner::new(arena),
            travel: Travel::new(arena.surface()),
            stream: seed.stream("hunt"),
            roll: (0..arena.guards()).collect(),
            decisions: 0,
            work: 0,
        };
        hunt.restart(0, seed);
        hunt
    }

    /// Begins again, with the patrols as they are at `time`.
    pub fn restart(&mut self, time: u32, seed: impl Into<Seed>) {
        (self.now, self.lead, self.stream) = (time.into(), None, seed.into().stream("hunt"));
        (self.decisions, self.work) = (0, 0);
        for guard in &mut self.guards {
            (guard.duty, guard.thought, guard.is_on_trunk) = (Duty::Patrol, 0, false);
        }
        self.field.fill();
        self.walk();
        self.look();
    }

    /// Lets `milliseconds` pass: the field spreads, guards move and look, and one of them thinks.
    /// It allocates nothing.
    pub fn tick(&mut self, milliseconds: u32) {
        // The field can only run dry if a sighting was not reported, or the intruder broke the rules.
        if self.field.count() == 0 {
            self.field.fill();
        }
        self.give_orders();
        self.think();
        self.now += u64::from(milliseconds);
        self.field.advance(milliseconds);
        self.walk();
        self.look();
    }

    /// Whether some guard sees `tile`. Ask it of the intruder's after each tick.
    pub fn sees(&mut self, tile: Tile) -> bool {
        self.witness(tile).is_some()
    }

    /// The number of the first guard who sees `tile`.
    pub fn witness(&mut self, tile: Tile) -> Option<usize> {
        let (arena, views) = (&self.arena, &mut self.planner.views);
        let at = arena.surface().place(arena.surface().verify(tile).ok()?);
        self.guards.iter().position(|guard| {
            arena.surface().place(guard.pose().tile).steps_to(at) <= 2 * arena.rules().sight
                && views.of(arena, guard.pose()).contains(&tile)
        })
    }

    /// The intruder is on `tile` now: seen there, or heard, or caught by an alarm.
    pub fn report(&mut self, tile: Tile) -> Result<()> {
        self.field.sighting(self.arena.surface().verify(tile)?);
        let is_known = self.lead.is_some_and(|lead| {
            lead.tile == tile && lead.is_answered && self.now - lead.time <= orders::MEMORY
        });
        self.lead = Some(Lead { tile, time: self.now, is_answered: is_known, is_cold: false });
        Ok(())
    }

    /// The number of a guard who is on `tile` or beside it.
    pub fn captor(&self, tile: Tile) -> Option<usize> {
        let surface = self.arena.surface();
        let near =
            self.arena.intruder().moves(surface, surface.verify(tile).ok()?).map(|(next, _)| next);
        near.chain([tile])
            .find_map(|near| self.guards.iter().position(|guard| guard.pose().tile == near))
    }

    /// Whether a sighting was reported, and the guards have not given up on it.
    pub fn is_alarmed(&self) -> bool {
        self.lead.is_some()
    }

    /// The guards, in the order of their entities.
    pub fn guards(&self) -> &[Guard] {
        &self.guards
    }

    /// Where they believe that the intruder could be.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The map and the rules.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// Milliseconds since the patrols began.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// The guards, their plans, what they see and the field, for a picture.
    pub fn moment(&self) -> Moment {
        let surface = self.arena.surface();
        let plan = |guard: &Guard| {
            guard.stays().take(1 + MOVES).map(|(pose, _)| surface.foothold(pose.tile)).collect()
        };
        let mut seen = Vec::new();
        self.guards
            .iter()
            .for_each(|guard| self.arena.sight().cast(surface, guard.pose(), &mut seen));
        seen.sort_unstable();
        seen.dedup();
        // Before any sighting the field says nothing, and would only hide the map.
        let tiles = if self.is_alarmed() { surface.tiles() } else { 0..0 };
        let ages: Vec<_> = tiles.filter_map(|tile| Some((tile, self.field.age(tile)?))).collect();
        let oldest = ages.iter().map(|&(_, age)| age).fold(1, u64::max);
        Moment {
            guards: self.guards.iter().map(plan).collect(),
            seen: seen.into_iter().map(|tile| surface.foothold(tile)).collect(),
            field: ages
                .into_iter()
                .map(|(tile, age)| (surface.foothold(tile), (255 * age / oldest) as u8))
                .collect(),
            ..Moment::default()
        }
    }

    /// The searches that were decided on by gathering or rolling out, and their [work](crate::Choice::work).
    pub(crate) fn effort(&self) -> (u64, u64) {
        (self.decisions, self.work)
    }

    pub(crate) fn view(&mut self, pose: crate::Pose) -> &[Tile] {
        self.planner.views.of(&self.arena, pose)
    }

    fn walk(&mut self) {
        let stroll = u64::from(self.arena.rules().stroll);
        let beat = self.now / stroll * stroll;
        for (number, guard) in self.guards.iter_mut().enumerate() {
            guard.walk(self.now);
            let step = |arrives| Step { pose: self.arena.patrol_at(number, arrives), arrives };
            if guard.duty == Duty::Return && guard.due == u64::MAX && guard.plan.is_empty() {
                guard.duty = Duty::Patrol;
            }
            if guard.duty == Duty::Patrol {
                guard.last = step(beat);
                guard.plan.clear();
                guard.plan.extend((1..=4).map(|ahead| step(beat + ahead * stroll)));
            }
        }
    }

    fn look(&mut self) {
        for guard in &self.guards {
            self.field.look(self.planner.views.of(&self.arena, guard.pose()));
        }
    }
}
