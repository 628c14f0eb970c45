//! One way through a charted world: which locks are opened, in what order, and with which keys.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::{Budget, Spent};
use super::flood::{Flood, GIVEN, Halt};
use super::player::{Player, State};
use super::world::{NONE, Term};

/// A player who searches all that is in reach, opens one lock, and so on until the goal or a dead end.
pub(super) struct Tour<'a> {
    pub flood: Flood<'a>,
    /// The locked ways that were passed, in order, each with the end of its part of `keys`.
    opened: Vec<(u32, u32)>,
    /// The pickups that each of them relied on.
    keys: Vec<u32>,
    /// How often another lock could have been opened instead.
    pub choices: u32,
    /// For each item, a chain of its pickups that have been found and not spent, the latest first.
    latest: Vec<u32>,
    earlier: Vec<u32>,
}

/// What part of a tour a play needs.
pub(super) struct Errands {
    /// For each pickup, whether to fetch it.
    pub is_wanted: Vec<bool>,
    /// For each way, the pickups to fetch before spending on it. None if it stays shut.
    pub permits: Vec<Option<std::ops::Range<u32>>>,
    pub keys: Vec<u32>,
    /// Whether the errand is to win. If not, it is to open all that is permitted.
    pub is_to_win: bool,
}

impl<'a> Tour<'a> {
    /// Spends on the way of the least `rank` first. One of no rank is left shut.
    pub fn new(
        start: &Player<'a>,
        rank: impl Fn(&Flood<'a>, u32) -> Option<u32>,
        budget: &mut Budget,
    ) -> Result<Self, Spent> {
        let world = start.world;
        budget.spend(world.bulk())?;
        let mut tour = Self {
            flood: Flood::new(start.clone(), Halt::AtLocks),
            opened: Vec::with_capacity(16),
            keys: Vec::with_capacity(16),
            choices: 0,
            latest: vec![NONE; world.item_names.len()],
            earlier: vec![NONE; world.pickups.len()],
        };
        // Among equals the latest is first, which keeps the tour in one part of the world.
        let (mut free, mut costly, mut count) = (Vec::with_capacity(8), BinaryHeap::new(), 0u32);
        let mut purse: i64 = start
            .held
            .iter()
            .zip(&world.is_contested)
            .map(|(&held, &is)| held * i64::from(is))
            .sum();
        loop {
            purse += tour.search();
            for &way in &tour.flood.halted {
                count += 1;
                match tour.flood.player.would_spend(way) {
                    true => costly
                        .extend(rank(&tour.flood, way).map(|rank| (Reverse(rank), count, way))),
                    false => free.push(way),
                }
            }
            tour.flood.halted.clear();
            if tour.flood.goal.is_some() {
                return Ok(tour);
            }

            let flood = &tour.flood;
            let leads_on = |way: u32| !flood.has(world.way(way).to);
            let next_free =
                |free: &mut Vec<u32>| std::iter::from_fn(|| free.pop()).find(|&way| leads_on(way));
            let first_free = next_free(&mut free);
            let second_free = next_free(&mut free);
            free.extend(second_free);
            let (mut ready, mut put_back) = (None, Vec::new());
            let mut has_rival = false;
            while let Some(entry @ (_, _, way)) =
                costly.peek().copied().filter(|_| purse > 0 && !has_rival)
            {
                budget.spend(16)?;
                let is_live =
                    leads_on(way) || flood.player.would_spend(way) && rank(flood, way).is_some();
                match is_live && flood.player.can_afford(way) {
                    true if first_free.or(ready).is_some() => has_rival = true,
                    true => ready = costly.pop().map(|_| way),
                    false => put_back.extend(costly.pop().filter(|_| is_live).map(|_| entry)),
                }
            }
            costly.extend(put_back);
            let Some(way) = first_free.or(ready) else { return Ok(tour) };
            tour.choices += u32::from(has_rival || second_free.is_some());
            purse -= tour.pass(way);
        }
    }

    /// Searches all that is in reach, and counts the contested items that it finds.
    fn search(&mut self) -> i64 {
        let (world, mut found) = (self.flood.player.world, 0);
        while let Some(place) = self.flood.search_next() {
            for &pickup in world.pickups_at(place) {
                let item = world.pickups[pickup as usize].kind as usize;
                self.earlier[pickup as usize] = std::mem::replace(&mut self.latest[item], pickup);
                found += i64::from(world.is_contested[item]);
            }
        }
        found
    }

    /// Passes a way, and counts the contested items that it spends.
    fn pass(&mut self, way: u32) -> i64 {
        let (world, mut total) = (self.flood.player.world, 0);
        for &term in world.terms(way) {
            let Term::Item { item, count, spent, .. } = term else { continue };
            let lock = world.contested_lock(term);
            if lock.is_some_and(|lock| self.flood.player.state.opened.has(lock)) {
                continue;
            }
            let spent = if lock.is_some() { spent } else { 0 };
            let mut pickup = self.latest[item as usize];
            for used in (0..count).take(world.pickups.len()) {
                if pickup == NONE {
                    break;
                }
                self.keys.push(pickup);
                pickup = self.earlier[pickup as usize];
                if used < spent {
                    self.latest[item as usize] = pickup;
                }
            }
            total += spent;
        }
        if self.flood.player.would_spend(way) {
            self.flood.player.pay(way);
        }
        self.opened.push((way, self.keys.len() as u32));
        self.flood.reach(world.way(way).to, way);
        total
    }

    /// The state at its start, but for the locks that it has opened.
    pub fn spending(&self, start: &State) -> State {
        State { opened: self.flood.player.state.opened.clone(), ..start.clone() }
    }

    /// The ways that it spent contested items on, the latest first.
    pub fn spent_on(&self) -> impl Iterator<Item = u32> {
        let world = self.flood.player.world;
        let is_costly = move |&way: &u32| {
            world.terms(way).iter().any(|&term| world.contested_lock(term).is_some())
        };
        self.opened.iter().rev().map(|&(way, _)| way).filter(is_costly)
    }

    /// What the goal depends on; or, if the tour is stuck, what its spending does.
    pub fn errands(self) -> Errands {
        let mut ways: Vec<u32> = match self.flood.goal {
            Some(goal) => vec![self.flood.via[goal as usize]],
            None => self.spent_on().collect(),
        };
        let Self { flood, opened, keys, .. } = self;
        let world = flood.player.world;
        let mut shares = vec![None; world.ways.len()];
        let mut first = 0;
        for &(way, end) in &opened {
            shares[way as usize] = Some(std::mem::replace(&mut first, end)..end);
        }
        let is_to_win = flood.goal.is_some();
        let (mut is_wanted, mut permits) =
            (vec![false; world.pickups.len()], vec![None; world.ways.len()]);
        while let Some(way) = ways.pop() {
            if way != GIVEN && permits[way as usize].is_none() {
                let share = shares[way as usize].clone().unwrap_or(0..0);
                for &pickup in &keys[share.start as usize..share.end as usize] {
                    is_wanted[pickup as usize] = true;
                    ways.push(flood.via[world.pickups[pickup as usize].place as usize]);
                }
                permits[way as usize] = Some(share);
                ways.push(flood.via[world.way(way).from as usize]);
            }
        }
        Errands { is_wanted, permits, keys, is_to_win }
    }
}
