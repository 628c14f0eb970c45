//! Walks through a charted world, to the nearest errand each time.

use super::budget::{Budget, Spent};
use super::certificate::Chart;
use super::player::{Move, Player};
use super::tour::Errands;
use super::world::Term;

struct Guide<'a> {
    player: Player<'a>,
    chart: &'a Chart,
    errands: &'a Errands,
    moves: Vec<Move>,
    /// The places of the latest search, in order, and for each place its search and the way in.
    queue: Vec<u32>,
    marks: Vec<(u32, u32)>,
    searches: u32,
}

/// The moves that run `errands`. None if they cannot be run without a last door too early.
pub(super) fn walk(
    start: &Player<'_>,
    chart: &Chart,
    errands: &Errands,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Spent> {
    let places = start.world.places() as usize;
    let (moves, queue) = (Vec::with_capacity(4 * places.min(64)), Vec::with_capacity(places));
    let mut guide = Guide {
        player: start.clone(),
        chart,
        errands,
        moves,
        queue,
        marks: vec![(0, 0); places],
        searches: 0,
    };
    let (mut route, mut setbacks) = (Vec::with_capacity(16), 0);
    loop {
        while let Some(pickup) = guide.wanted_at(guide.player.state.place) {
            guide.make(Move::Take(pickup));
        }
        if start.world.is_goal[guide.player.state.place as usize] {
            return Ok(Some(guide.moves));
        }
        let is_found = guide.find_errand(false, &mut route, budget)?
            || errands.is_to_win && guide.find_errand(true, &mut route, budget)?;
        if !is_found {
            return Ok((!errands.is_to_win).then_some(guide.moves));
        }
        while let Some(way) = route.pop() {
            guide.set_switch(way, budget)?;
            match guide.player.can_pass(way) {
                true => guide.make(Move::Go(way)),
                // The route left a switch's ward and meant to come back by another barrier.
                false if setbacks < places => (setbacks, route) = (setbacks + 1, Vec::new()),
                false => return Ok(None),
            }
        }
    }
}

impl Guide<'_> {
    fn make(&mut self, step: Move) {
        self.player.make(step);
        self.moves.push(step);
    }

    fn wanted_at(&self, place: u32) -> Option<u32> {
        self.player.pickups_left(place).find(|&pickup| self.errands.is_wanted[pickup as usize])
    }

    /// Fills `route` with the ways, last first, to the nearest that `is_end` of those that `is_open`.
    fn search(
        &mut self,
        is_open: impl Fn(&Self, u32) -> bool,
        is_end: impl Fn(&Self, u32) -> bool,
        route: &mut Vec<u32>,
        budget: &mut Budget,
    ) -> Result<bool, Spent> {
        let (world, here) = (self.player.world, self.player.state.place);
        self.searches += 1;
        self.marks[here as usize].0 = self.searches;
        self.queue.clear();
        self.queue.push(here);
        let mut index = 0;
        while let Some(&place) = self.queue.get(index) {
            budget.spend(2 + world.ways_from(place).len() as u64)?;
            for &way in world.ways_from(place) {
                let to = world.way(way).to;
                let is_new = self.marks[to as usize].0 != self.searches;
                if (is_new || !self.errands.is_to_win) && is_open(self, way) {
                    if is_end(self, way) {
                        let before = |&way: &u32| {
                            Some(world.way(way).from)
                                .filter(|&from| from != here)
                                .map(|from| self.marks[from as usize].1)
                        };
                        route.extend(std::iter::successors(Some(way), before));
                        return Ok(true);
                    } else if is_new {
                        self.marks[to as usize] = (self.searches, way);
                        self.queue.push(to);
                    }
                }
            }
            index += 1;
        }
        Ok(false)
    }

    fn find_errand(
        &mut self,
        may_end: bool,
        route: &mut Vec<u32>,
        budget: &mut Budget,
    ) -> Result<bool, Spent> {
        let (world, errands) = (self.player.world, self.errands);
        let is_open = |guide: &Self, way: u32| {
            let has_keys = |share: &std::ops::Range<u32>| {
                errands.keys[share.start as usize..share.end as usize]
                    .iter()
                    .all(|&key| guide.player.state.taken.has(key))
            };
            guide.player.can_afford(way)
                && (!guide.player.would_spend(way)
                    || errands.permits[way as usize].as_ref().is_some_and(has_keys))
                && (may_end || !guide.chart.last_doors.contains(&way))
                && guide.is_unbarred(way)
        };
        let is_end = |guide: &Self, way: u32| {
            let to = world.way(way).to;
            world.is_goal[to as usize]
                || guide.wanted_at(to).is_some()
                || guide.player.would_spend(way)
        };
        self.search(is_open, is_end, route, budget)
    }

    fn barrier(&self, way: u32) -> Option<(u32, Term)> {
        self.player.world.terms(way).iter().find_map(|&term| match term {
            Term::Switch { switch, .. } => Some((switch, term)),
            Term::Item { .. } => None,
        })
    }

    /// Whether the barrier of `way`, if it has one, can be opened on the spot or will still be open
    /// when the route gets there: the switch is not flipped before the route enters its ward.
    fn is_unbarred(&self, way: u32) -> bool {
        let Some((switch, term)) = self.barrier(way) else { return true };
        let (mut levers, from) =
            (self.chart.levers_of(switch).peekable(), self.player.world.way(way).from);
        let ward = |place: u32| self.chart.wards[place as usize];
        let is_home =
            levers.peek().is_some_and(|&ground| ward(ground) == ward(self.player.state.place));
        levers.any(|ground| ground == self.chart.grounds[from as usize])
            || self.player.meets(term) && !is_home
    }

    /// If the barrier of `way` is shut, goes to its switch, flips it and comes back.
    fn set_switch(&mut self, way: u32, budget: &mut Budget) -> Result<(), Spent> {
        let Some((switch, _)) = self.barrier(way).filter(|&(_, term)| !self.player.meets(term))
        else {
            return Ok(());
        };
        let (world, here) = (self.player.world, self.player.state.place);
        let lever_at = |place| {
            world
                .levers_at(place)
                .iter()
                .copied()
                .find(|&lever| world.levers[lever as usize].kind == switch)
        };
        self.stroll(|place| lever_at(place).is_some(), budget)?;
        lever_at(self.player.state.place)
            .into_iter()
            .for_each(|lever| self.make(Move::Flip(lever)));
        self.stroll(|place| place == here, budget)
    }

    /// Goes to the nearest place that `is_end`, without leaving this ground.
    fn stroll(&mut self, is_end: impl Fn(u32) -> bool, budget: &mut Budget) -> Result<(), Spent> {
        let (world, here, mut route) = (self.player.world, self.player.state.place, Vec::new());
        let is_open = |guide: &Self, way: u32| {
            let is_near = guide.chart.grounds[world.way(way).to as usize]
                == guide.chart.grounds[here as usize];
            is_near
                && guide.barrier(way).is_none()
                && guide.player.can_pass(way)
                && !guide.player.would_spend(way)
        };
        if !is_end(here) {
            self.search(is_open, |_, way| is_end(world.way(way).to), &mut route, budget)?;
        }
        route.into_iter().rev().for_each(|way| self.make(Move::Go(way)));
        Ok(())
    }
}
