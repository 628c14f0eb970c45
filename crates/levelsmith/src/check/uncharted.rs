//! The last layer: worlds with drops or switches that the certificate cannot vouch for.

use super::budget::{Budget, Spent};
use super::judge::{Case, Finding, SHORTENING_WORK, Safety, Taking};
use super::player::{Move, Player, State};
use super::search::{Ending, Oracle, shortest_trap};
use super::tidy;

impl Case<'_, '_> {
    /// A play to the ending of `oracle`, if it finds one.
    pub(super) fn consult(
        start: &Player<'_>,
        oracle: &mut Oracle<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Spent> {
        if !oracle.leads_from(&start.state, budget)? {
            return Ok(None);
        }
        let moves = tidy::take_only_needed(start, &oracle.moves(budget)?);
        Ok(Some(tidy::without_detours(start, &moves)))
    }

    pub(super) fn search_states(&mut self) -> Result<Finding, Spent> {
        let (world, is_one_way) = (self.start.world, self.start.world.one_way_ways());
        let mut winning = Oracle::new(self.start, Ending::Won, true);
        let Some(win) = Self::consult(self.start, &mut winning, self.budget)? else {
            return Ok(Finding::Unbeatable);
        };
        let choices = self.tour(|_, _| Some(0))?.choices;
        let safe =
            Finding::Safe(Safety { moves: Some(self.told(win)), choices, is_thorough: false });

        // Where every step can be taken back, a player who fetches everything misses no trap.
        let can_undo = |way: u32| {
            (!is_one_way[way as usize] || world.is_goal[world.way(way).to as usize])
                && !world.can_close(way)
        };
        let is_reversible = (0..world.ways.len() as u32).all(can_undo);
        let mut losing = Oracle::new(self.start, Ending::Stuck, is_reversible);
        let known = match is_reversible {
            true => Self::consult(self.start, &mut losing, self.budget)?,
            false => {
                let mut share = Budget(self.budget.0 / 4);
                self.budget.0 -= share.0;
                let known = Self::consult(self.start, &mut losing, &mut share).unwrap_or(None);
                self.budget.0 += share.0;
                known
            }
        };
        drop(losing);
        if is_reversible && known.is_none() {
            return Ok(safe);
        }

        let takes_all = is_reversible || self.taking == Taking::OnEntry;
        let is_lost = |state: &State, budget: &mut Budget| Ok(!winning.leads_from(state, budget)?);
        let budget = if known.is_some() { &mut Budget(SHORTENING_WORK) } else { &mut *self.budget };
        match (
            shortest_trap(self.start, takes_all, |way| is_one_way[way as usize], is_lost, budget),
            known,
        ) {
            (Ok(Some(moves)), _) if takes_all => Ok(self.shortest(&moves)),
            (Ok(Some(moves)), _) => Ok(Finding::Trap { moves, is_shortest: true }),
            (_, Some(moves)) => Ok(Finding::Trap { moves: self.told(moves), is_shortest: false }),
            (outcome, None) => outcome.map(|_| safe),
        }
    }
}
