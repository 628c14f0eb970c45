//! The referee of every game, simulated or played. Only it and the intruder know where the intruder is.

use std::sync::Arc;

use levelsmith_core::{Point, Seed};

use super::Game;
use crate::{Duty, Hunt, Tile};

/// The milliseconds of a tick.
pub const TICK: u32 = 50;

/// An intruder who is unseen for this many milliseconds has broken away.
pub const ESCAPE: u64 = 2000;

/// How a game stands for the intruder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// No guard has seen it yet.
    Unseen,
    /// A guard sees it now.
    Seen,
    /// The guards saw it, and have lost it.
    Lost,
    /// After a sighting, a guard came onto its tile or beside it. The game is over.
    Caught,
    /// It is at a goal. The game is over.
    Won,
    /// It was still free when a simulated game's time ran out.
    Escaped,
}

impl Standing {
    /// Its word, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unseen => "unseen",
            Self::Seen => "seen",
            Self::Lost => "lost",
            Self::Caught => "caught",
            Self::Won => "won",
            Self::Escaped => "escaped",
        }
    }

    /// Whether the game has ended.
    pub const fn is_over(self) -> bool {
        matches!(self, Self::Caught | Self::Won | Self::Escaped)
    }
}

pub struct Referee {
    pub hunt: Hunt,
    pub game: Game,
    /// Where the intruder wins. There are none if it only has to stay free.
    pub goals: Arc<[Tile]>,
    limit: u64,
    began: u64,
    last_seen: Option<u64>,
}

impl Referee {
    pub fn new(hunt: Hunt, goals: Arc<[Tile]>, limit: u64) -> Self {
        Self { began: hunt.now(), hunt, game: Game::default(), goals, limit, last_seen: None }
    }

    /// Begins again, with the patrols as they are at `time`.
    pub fn restart(&mut self, time: u32, seed: Seed) {
        self.hunt.restart(time, seed);
        (self.began, self.last_seen, self.game) = (self.hunt.now(), None, Game::default());
    }

    /// Rules on the intruder being on `tile` now. A game without goals opens with an alarm.
    pub fn judge(&mut self, tile: Tile) {
        let now = self.elapsed();
        let unseen = self.last_seen.map(|seen| now - seen);
        self.game.broke_away |= unseen.is_some_and(|unseen| unseen >= ESCAPE);
        if self.hunt.sees(tile) || now == 0 && self.goals.is_empty() {
            self.hunt.report(tile).expect("the intruder is on the surface");
            self.game.sightings += u32::from(unseen.is_none_or(|unseen| unseen >= ESCAPE));
            (self.last_seen, self.game.bunched, self.game.dispersed) = (Some(now), false, None);
        } else if unseen.is_some() && self.game.dispersed.is_none() {
            match self.is_spread_out() {
                true => self.game.dispersed = unseen.filter(|_| self.game.bunched),
                false => self.game.bunched = true,
            }
        }
        self.game.unseen = self.last_seen.map_or(0, |seen| now - seen);
        (self.game.decisions, self.game.work) = self.hunt.effort();
        if self.last_seen.is_some() && self.hunt.captor(tile).is_some() {
            self.game.caught = Some(now);
        } else if self.goals.contains(&tile) {
            self.game.arrived = true;
        }
    }

    /// Whether each guard is, on average, as far from the next as guards put down at random would be.
    fn is_spread_out(&self) -> bool {
        let (surface, guards) = (self.hunt.arena().surface(), self.hunt.guards());
        let squad = || {
            guards
                .iter()
                .filter(|guard| guard.duty() != Duty::Patrol)
                .map(|guard| surface.place(guard.pose().tile))
                .enumerate()
        };
        let gap = |(own, at): (usize, Point)| {
            squad()
                .filter(|&(other, _)| other != own)
                .map(|(_, other)| u64::from(at.steps_to(other)))
                .min()
                .unwrap_or(u32::MAX.into())
        };
        let count = squad().count().max(1) as u64;
        // Among n random points on an area a, the nearest is about 0.75 sqrt(a / n) steps away.
        4 * squad().map(gap).sum::<u64>()
            >= 3 * (self.hunt.arena().beat(count as u32).area() * count).isqrt()
    }

    pub fn elapsed(&self) -> u64 {
        self.hunt.now() - self.began
    }

    pub fn standing(&self) -> Standing {
        match self.last_seen {
            _ if self.game.caught.is_some() => Standing::Caught,
            _ if self.game.arrived => Standing::Won,
            _ if self.elapsed() >= self.limit => Standing::Escaped,
            None => Standing::Unseen,
            Some(_) if self.game.unseen == 0 => Standing::Seen,
            Some(_) => Standing::Lost,
        }
    }
}
