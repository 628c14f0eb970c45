//! One guard's turn to think.

use super::orders::MEMORY;
use super::{Duty, Hunt, Strategy};
use crate::search::MOVES;
use crate::{Mover, Situation, Step, Tile};

/// Chasers' plans go stale soonest, so the others wait this many milliseconds longer for a turn.
const CHASERS_LEAD: u64 = 500;

impl Hunt {
    /// Gives the turn to the guard who has gone longest without, of those who want it.
    pub(super) fn think(&mut self) {
        let wanting = self
            .guards
            .iter()
            .enumerate()
            .filter(|(_, guard)| guard.duty != Duty::Patrol && guard.due <= self.now);
        let turn = wanting.min_by_key(|(_, guard)| {
            guard.thought + if guard.duty == Duty::Chase { 0 } else { CHASERS_LEAD }
        });
        let Some((number, _)) = turn else { return };
        let root = self.guards[number].reconsider(self.now);
        self.guards[number].thought = self.now;
        let (duty, aim) = (self.guards[number].duty, self.guards[number].aim);
        let stale = self.lead.map_or(u64::MAX, |lead| self.now - lead.time);
        let left =
            self.arena.surface().place(root.pose.tile).steps_to(self.arena.surface().place(aim));
        let sight = self.arena.rules().sight;
        let is_done = match duty {
            Duty::Chase => root.pose.tile == aim && stale > 0 || stale > MEMORY && left <= sight,
            Duty::Encircle => left <= sight / 3 && stale > 0,
            Duty::Disperse => left <= sight / 2,
            _ => duty == Duty::Search,
        };
        if is_done {
            self.guards[number].duty = Duty::Search;
            self.search(number, root);
        } else if duty == Duty::Return && root.pose.tile == aim {
            self.wait_for_round(number, root);
        } else {
            self.make_for(number, root, aim, |_, tile| tile == aim);
        }
    }

    /// How these guards move.
    pub fn mover(&self) -> Mover {
        let rules = self.arena.rules();
        if self.tactics.lines { Mover::guard(rules) } else { Mover::on_foot(rules.guards) }
    }

    fn search(&mut self, number: usize, root: Step) {
        if self.tactics.strategy == Strategy::Random {
            return self.wander(number, root);
        }
        let others = self.guards.iter().enumerate().filter(|&(other, _)| other != number);
        let situation = Situation {
            field: &self.field,
            now: self.now,
            pose: self.guards[number].pose(),
            root,
            mover: self.mover(),
            comrades: others.flat_map(|(_, guard)| guard.stays().take(1 + MOVES + 1)),
        };
        let choice = match self.tactics.strategy {
            Strategy::Gather => self.planner.gather(situation, &mut self.stream),
            _ => self.planner.rollout(situation, &mut self.stream),
        };
        (self.decisions, self.work) = (self.decisions + 1, self.work + choice.work);
        if choice.gain > 0 {
            return self.follow(
                number,
                root,
                self.planner.path(choice.path).map(|step| (step.pose.tile, step.arrives)),
                1,
            );
        }
        // Nothing within reach is worth a look, so it makes for the nearest of the field beyond.
        let (here, sight) = (self.arena.surface().place(root.pose.tile), self.arena.rules().sight);
        let aim = self.lead.map_or(root.pose.tile, |lead| lead.tile);
        self.make_for(number, root, aim, |hunt, tile| {
            hunt.field.age(tile).is_some()
                && (tile == aim || hunt.arena.surface().place(tile).steps_to(here) > sight / 2)
        });
    }

    fn wander(&mut self, number: usize, root: Step) {
        let (surface, mover) = (self.arena.surface(), self.mover());
        let (mut before, mut here, mut time) =
            (self.guards[number].pose().tile, root.pose.tile, root.arrives);
        let path: [_; MOVES] = std::array::from_fn(|_| {
            let (next, takes) = mover.stray(surface, before, here, &mut self.stream);
            (before, here, time) = (here, next, time + u64::from(takes));
            (here, time)
        });
        self.follow(number, root, path, MOVES - 2);
    }

    /// Takes up a plan, and wants to think again as it begins the move after `moves` of it.
    pub(super) fn follow(
        &mut self,
        number: usize,
        root: Step,
        way: impl IntoIterator<Item = (Tile, u64)>,
        moves: usize,
    ) {
        let (surface, guard) = (self.arena.surface(), &mut self.guards[number]);
        let mut pose = root.pose;
        guard.due = root.arrives + u64::from(self.arena.rules().guards.walk);
        for (index, (tile, arrives)) in way.into_iter().enumerate() {
            pose = pose.moved(surface, tile);
            if index < moves {
                guard.due = guard.plan.back().map_or(self.now + 1, |step| step.arrives);
            }
            guard.plan.push_back(Step { pose, arrives });
        }
    }

    /// Stands at the start of its round until that comes by, so that the patrols are again those
    /// of the proof.
    fn wait_for_round(&mut self, number: usize, root: Step) {
        let lap = self.arena.rounds()[number].len() as u64 * u64::from(self.arena.rules().stroll);
        let guard = &mut self.guards[number];
        guard.plan.push_back(Step { arrives: (root.arrives + 1).next_multiple_of(lap), ..root });
        guard.due = u64::MAX;
    }
}
