//! In a charted world the player can always fetch all that is in reach, and loses nothing by it.
//! So all states with the same locks open are one.

use super::Memo;
use crate::check::budget::{Budget, Spent};
use crate::check::flood::{Flood, Halt};
use crate::check::player::{Bits, Move, Player, State};
use crate::check::world::NONE;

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
    memo: Memo<Bits>,
}

impl<'a> Classes<'a> {
    pub fn new(start: &'a Player<'a>, ending: Ending, suspects: &'a [bool]) -> Self {
        Self { start, ending, suspects, memo: Memo::new() }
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
