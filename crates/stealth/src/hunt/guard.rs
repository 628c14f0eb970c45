use std::collections::VecDeque;

use crate::search::Stay;
use crate::{Pose, Step, Tile};

/// The most steps in a plan.
pub const PLAN: usize = 48;

/// What a guard is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Duty {
    /// Walks its round, on time.
    Patrol,
    /// Runs to where the intruder was last seen.
    Chase,
    /// Runs to a place on a ring around that, to close a way out.
    Encircle,
    /// Looks for the intruder by its strategy.
    Search,
    /// Goes to a district of its own, since the intruder could be nearly anywhere.
    Disperse,
    /// Goes back to its round.
    Return,
}

impl Duty {
    /// Its word, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Patrol => "patrol",
            Self::Chase => "chase",
            Self::Encircle => "encircle",
            Self::Search => "search",
            Self::Disperse => "disperse",
            Self::Return => "return",
        }
    }
}

/// A guard in a [`Hunt`](crate::Hunt). It is on the tile that it left until it arrives on the next.
#[derive(Debug)]
pub struct Guard {
    pub(super) last: Step,
    pub(super) plan: VecDeque<Step>,
    pub(super) duty: Duty,
    /// Where that duty leads.
    pub(super) aim: Tile,
    /// Whether it goes there by the arena's trunk, as its own search found no way.
    pub(super) is_on_trunk: bool,
    /// When it last thought, and when it wants to next.
    pub(super) thought: u64,
    pub(super) due: u64,
}

impl Guard {
    pub(super) fn new(pose: Pose) -> Self {
        Self {
            last: Step { pose, arrives: 0 },
            plan: VecDeque::with_capacity(PLAN),
            duty: Duty::Patrol,
            aim: pose.tile,
            is_on_trunk: false,
            thought: 0,
            due: 0,
        }
    }

    /// Where it is, and the way that it faces.
    pub fn pose(&self) -> Pose {
        self.last.pose
    }

    /// What it is about.
    pub fn duty(&self) -> Duty {
        self.duty
    }

    /// The move that it has begun and will complete. A step to its own tile is a pause, which it may break off.
    pub fn next_move(&self) -> Option<Step> {
        self.plan.front().copied()
    }

    /// How much of that move is done at `now`, from 0 to 1, for drawing it between two tiles.
    pub fn progress(&self, now: u64) -> f32 {
        let share = |next: Step| {
            now.saturating_sub(self.last.arrives) as f32 / (next.arrives - self.last.arrives) as f32
        };
        self.next_move().map_or(0.0, share).min(1.0)
    }

    /// Its next move and those that it means to make after that.
    pub fn plan(&self) -> impl Iterator<Item = Step> {
        self.plan.iter().copied()
    }

    /// Its pose and those that it plans, each with the time for which it is held.
    pub fn stays(&self) -> impl Iterator<Item = Stay> {
        let ends = self.plan().map(|step| step.arrives).chain([u64::MAX]);
        [self.last]
            .into_iter()
            .chain(self.plan())
            .zip(ends)
            .map(|(step, end)| (step.pose, step.arrives..end))
    }

    pub(super) fn assign(&mut self, duty: Duty, aim: Tile) {
        (self.duty, self.aim, self.due) = (duty, aim, 0);
    }

    pub(super) fn walk(&mut self, now: u64) {
        while let Some(step) = self.next_move().filter(|step| step.arrives <= now) {
            self.last = step;
            self.plan.pop_front();
        }
    }

    /// Drops all of its plan that it has not begun, and says where the new one goes on from.
    pub(super) fn reconsider(&mut self, now: u64) -> Step {
        self.plan.truncate(usize::from(
            self.next_move().is_some_and(|next| next.pose.tile != self.last.pose.tile),
        ));
        if self.plan.is_empty() {
            self.last.arrives = now;
        }
        self.next_move().unwrap_or(self.last)
    }
}
