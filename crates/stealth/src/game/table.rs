//! The referee of one game at a time. Only it and the intruder know where the intruder is.

use std::time::Instant;

use levelsmith_core::stealth::Moment;
use levelsmith_core::{Point, Seed, Stream};

use super::intruder::Runner;
use super::{Game, Intruder, Simulation};
use crate::{Arena, Duty, Hunt, Tile};

/// The milliseconds of a tick.
const TICK: u32 = 50;

/// An intruder who is unseen for this many milliseconds has broken away.
pub const ESCAPE: u64 = 2000;

pub struct Table {
    hunt: Hunt,
    runner: Runner,
    manner: Intruder,
    limit: u64,
    is_timed: bool,
    began: u64,
    last_seen: Option<u64>,
    game: Game,
}

impl Table {
    pub fn new(arena: &Arena, simulation: &Simulation) -> Self {
        let hunt = Hunt::new(arena, simulation.tactics(), 0);
        let (manner, limit) = (simulation.intruder, 1000 * u64::from(simulation.seconds));
        Self {
            runner: Runner::new(arena, manner),
            hunt,
            manner,
            limit,
            is_timed: simulation.timed,
            began: 0,
            last_seen: None,
            game: Game::default(),
        }
    }

    pub fn play(&mut self, seed: Seed, mut watch: impl FnMut(&mut Self)) -> Game {
        let (rules, mut stream) = (*self.hunt.arena().rules(), seed.stream("intruder"));
        self.hunt.restart(stream.below(self.hunt.arena().period()) * rules.stroll, seed);
        (self.began, self.last_seen, self.game) = (self.hunt.now(), None, Game::default());
        let start = self.hunt.arena().start.filter(|_| self.manner == Intruder::Sneak);
        let tile = start.unwrap_or_else(|| self.in_plain_view(&mut stream));
        self.runner.enter(tile, self.began);
        loop {
            self.runner.run(&mut self.hunt, &mut stream);
            self.judge();
            watch(self);
            if self.is_over() {
                (self.game.decisions, self.game.work) = self.hunt.effort();
                return self.game;
            }
            let (before, started) = (self.hunt.effort(), self.is_timed.then(Instant::now));
            self.hunt.tick(TICK);
            if let Some(started) = started.filter(|_| self.hunt.effort() != before) {
                self.game.thinking += started.elapsed();
            }
        }
    }

    /// A top that a guard sees, in the further half of its sight if there is one. If guards see
    /// nothing beyond their reach, it is any top, where an alarm goes off.
    fn in_plain_view(&mut self, stream: &mut Stream) -> Tile {
        let arena = self.hunt.arena().clone();
        let (surface, guards) = (arena.surface(), arena.guards() as u32);
        let poses: Vec<_> = self.hunt.guards().iter().map(|guard| guard.pose()).collect();
        let clearance = |&tile: &Tile| {
            poses
                .iter()
                .map(|pose| surface.place(pose.tile).steps_to(surface.place(tile)))
                .fold(arena.rules().sight / 2 + 2, u32::min)
        };
        let draw = |_| {
            let view = self.hunt.view(poses[stream.below(guards) as usize]);
            surface
                .top(surface.place(view[stream.below(view.len() as u32) as usize]))
                .filter(|top| view.contains(top))
        };
        let is_free = |tile: &Tile| clearance(tile) > 1;
        let seen = (0..64).filter_map(draw).filter(is_free).max_by_key(clearance);
        let any =
            (0..64).filter_map(|_| surface.top(surface.place(stream.below(surface.tiles().end))));
        seen.or_else(|| any.max_by_key(clearance)).unwrap_or(poses[0].tile)
    }

    fn judge(&mut self) {
        let (tile, now) = (self.runner.tile, self.elapsed());
        let unseen = self.last_seen.map(|seen| now - seen);
        self.game.broke_away |= unseen.is_some_and(|unseen| unseen >= ESCAPE);
        if self.hunt.sees(tile) || now == 0 && self.manner != Intruder::Sneak {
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
        if self.last_seen.is_some() && self.hunt.captor(tile).is_some() {
            self.game.caught = Some(now);
        } else if self.manner == Intruder::Sneak && self.hunt.arena().goals.contains(&tile) {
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

    pub fn is_over(&self) -> bool {
        self.game.caught.is_some() || self.game.arrived || self.elapsed() >= self.limit
    }

    pub fn moment(&mut self) -> Moment {
        let state = match self.last_seen {
            _ if self.game.caught.is_some() => "caught".into(),
            _ if self.game.arrived => "at the goal".into(),
            _ if self.is_over() => "escaped".into(),
            None => "not seen yet".into(),
            Some(_) if self.game.unseen == 0 => "seen".into(),
            Some(_) => format!("lost for {:.1} s", self.game.unseen as f64 / 1000.0),
        };
        let caption = format!("{:.1} s: {state}", self.elapsed() as f64 / 1000.0);
        let intruder = Some(self.hunt.arena().surface().foothold(self.runner.tile));
        Moment { caption, intruder, ..self.hunt.moment() }
    }
}
