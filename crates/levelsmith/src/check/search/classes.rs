//! In a charted world the player can always fetch all that is in reach, and loses nothing by it.
//! So all states with the same locks open are one.

use levelsmith_core::Groups;

use super::Memo;
use crate::check::budget::{Budget, Spent};
use crate::check::certificate::Chart;
use crate::check::flood::{Flood, Halt};
use crate::check::player::{Bits, Move, Player, State};
use crate::check::world::{NONE, Term, Way, World};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::check) enum Ending {
    Won,
    /// The goal is out of reach, and no lock can be opened.
    Stuck,
}

/// A search for one ending, by the sets of locks that are open.
pub(in crate::check) struct Classes<'a> {
    start: &'a Player<'a>,
    ending: Ending,
    /// The places that a trap is likely to lead to.
    suspects: &'a [bool],
    /// For each way, whether opening it changes nothing.
    is_even: Vec<bool>,
    memo: Memo<Bits>,
}

impl<'a> Classes<'a> {
    pub fn new(start: &'a Player<'a>, chart: &Chart, ending: Ending, suspects: &'a [bool]) -> Self {
        Self {
            start,
            ending,
            suspects,
            is_even: even_ways(start.world, &chart.wards),
            memo: Memo::new(),
        }
    }

    /// Whether `way` looks like a step toward the ending.
    pub fn is_promising(&self, way: u32) -> bool {
        let is_suspect = self.suspects.get(self.start.world.way(way).to as usize) == Some(&true);
        is_suspect == (self.ending == Ending::Stuck)
    }

    pub fn leads_from(&mut self, opened: &Bits, budget: &mut Budget) -> Result<bool, Spent> {
        let (world, mut memo) = (self.start.world, std::mem::replace(&mut self.memo, Memo::new()));
        let leads = memo.leads(opened, |opened| {
            budget.spend(100 + 2 * world.bulk())?;
            let state = State { opened: opened.clone(), ..self.start.state.clone() };
            let mut flood = Flood::full(self.start.later(&state), Halt::AtSpending);
            if flood.goal.is_some() {
                return Ok((self.ending == Ending::Stuck).then(Vec::new));
            }
            let mut ways = std::mem::take(&mut flood.halted);
            // A lock to where the player has been can only do harm.
            let is_of_use = |way| self.ending == Ending::Stuck || !flood.has(world.way(way).to);
            ways.retain(|&way| flood.player.can_afford(way) && is_of_use(way));
            let mut even = state.clone();
            ways.iter()
                .filter(|&&way| self.is_even[way as usize])
                .for_each(|&way| even.advance(world, Move::Go(way)));
            if even.opened != *opened {
                return Ok(Some(vec![even.opened]));
            }
            ways.sort_by_key(|&way| self.is_promising(way));
            budget.spend(ways.len() as u64 * (8 + 4 * opened.words()))?;
            let open = |&way: &u32| {
                let mut next = state.clone();
                next.advance(world, Move::Go(way));
                next.opened
            };
            Ok((self.ending == Ending::Won || !ways.is_empty())
                .then(|| ways.iter().map(open).collect()))
        });
        self.memo = memo;
        leads
    }

    /// For each lock, when it is opened on the way that was found from the start, or [`NONE`].
    pub fn schedule(&self) -> Vec<u32> {
        let mut turns = vec![NONE; self.start.world.locks.len()];
        let mut before = &self.start.state.opened;
        for (turn, opened) in (0..).zip(self.memo.chain(before)) {
            opened
                .beyond(std::mem::replace(&mut before, opened))
                .for_each(|lock| turns[lock as usize] = turn);
        }
        turns
    }
}

/// The locks that are the only way into a dead end which holds just their price. Every play ends
/// the same whether they are open or not, so they need not multiply the states.
fn even_ways(world: &World<'_>, wards: &[u32]) -> Vec<bool> {
    let ward = |place: u32| wards[place as usize] as usize;
    let (mut entries, mut stock) = (vec![0; wards.len()], vec![0; wards.len()]);
    world
        .ways
        .iter()
        .filter(|way| ward(way.from) != ward(way.to))
        .for_each(|way| entries[ward(way.to)] += 1);
    world.pickups.iter().for_each(|pickup| stock[ward(pickup.place)] += 1);
    // A switch or a start is as good as another way in.
    let others = world
        .levers
        .iter()
        .map(|lever| lever.place)
        .chain(world.starts.iter().map(|start| start.place));
    others.for_each(|place| entries[ward(place)] += 2);

    // For each lock, the two wards that it joins, unless it joins others too.
    let mut doors = vec![None; world.locks.len()];
    for (number, way) in (0..).zip(&world.ways).filter(|(_, way)| way.from != way.to) {
        let ends = [ward(way.from).min(ward(way.to)), ward(way.from).max(ward(way.to))];
        for lock in world.terms(number).iter().filter_map(|&term| world.contested_lock(term)) {
            let door = &mut doors[lock as usize];
            *door = Some(if door.is_none_or(|door| door == ends) { ends } else { [0; 2] });
        }
    }

    let members = Groups::new(wards, world.places());
    let is_even = |(number, way): (u32, &Way)| {
        let &[term @ Term::Item { item, count, spent, lock: Some(lock) }] = world.terms(number)
        else {
            return false;
        };
        let (before, behind) = (ward(way.from), ward(way.to));
        let is_idle = |&place: &u32| {
            let leads_nowhere = |&out: &u32| {
                [before, behind].contains(&ward(world.way(out).to))
                    && world.terms(out).iter().all(|other| *other == term)
            };
            !world.is_goal[place as usize]
                && world.ways_from(place).iter().all(leads_nowhere)
                && world
                    .pickups_at(place)
                    .iter()
                    .all(|&pickup| world.pickups[pickup as usize].kind == item)
        };
        before != behind
            && doors[lock as usize] == Some([before.min(behind), before.max(behind)])
            && (entries[behind], stock[behind], count) == (1, spent, spent)
            && members.members(behind as u32).iter().all(is_idle)
    };
    (0..).zip(&world.ways).map(is_even).collect()
}
