//! The trap that passes the fewest ways, by breadth-first search of all states.

use rustc_hash::FxBuildHasher;

use crate::check::budget::{Budget, Spent};
use crate::check::player::{Move, Player, State};
use crate::check::world::World;

struct States<'a> {
    world: &'a World<'a>,
    all: indexmap::IndexSet<State, FxBuildHasher>,
    /// For each state but the first, the one before it and the move between.
    came: Vec<(u32, Move)>,
    takes_all: bool,
}

impl States<'_> {
    /// The state after a move, if it is new.
    fn add(
        &mut self,
        index: usize,
        step: Move,
        budget: &mut Budget,
    ) -> Result<Option<&State>, Spent> {
        let mut state = self.all[index].clone();
        state.advance(self.world, step);
        if self.takes_all {
            self.world.pickups_at(state.place).iter().for_each(|&pickup| state.taken.add(pickup));
        }
        let weight = state.weight();
        let is_new = self.all.insert(state);
        budget.spend(weight * if is_new { 16 } else { 1 })?;
        self.came.extend(is_new.then_some((index as u32, step)));
        Ok(self.all.last().filter(|_| is_new))
    }

    fn moves_to_last(&self) -> Vec<Move> {
        let before = |index: u32| index.checked_sub(1).map(|index| self.came[index as usize]);
        let backward =
            std::iter::successors(before(self.came.len() as u32), |&(index, _)| before(index));
        let mut moves: Vec<Move> = backward.map(|(_, step)| step).collect();
        moves.reverse();
        moves
    }
}

/// None if there is no trap. The start must not be lost already.
///
/// With `takes_all`, items are taken on entering their place, and the moves do not list that.
/// `is_lost` is asked after each move that `is_risky`, and after each that spends.
pub(in crate::check) fn shortest_trap(
    start: &Player<'_>,
    takes_all: bool,
    is_risky: impl Fn(u32) -> bool,
    mut is_lost: impl FnMut(&State, &mut Budget) -> Result<bool, Spent>,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Spent> {
    let world = start.world;
    let mut states = States { world, all: Default::default(), came: Vec::new(), takes_all };
    let mut first = start.state.clone();
    world
        .pickups_at(first.place)
        .iter()
        .filter(|_| takes_all)
        .for_each(|&pickup| first.taken.add(pickup));
    states.all.insert(first);

    let mut layer = 0;
    while layer < states.all.len() {
        // Taking and flipping cost nothing, so what they lead to is of this layer.
        let mut index = layer;
        while let Some(state) = states.all.get_index(index) {
            let left =
                world.pickups_at(state.place).iter().filter(|&&pickup| !state.taken.has(pickup));
            let mut left: Vec<u32> = left.copied().collect();
            // Of items that are alike, it does not matter which is taken.
            left.sort_by_key(|&pickup| world.pickups[pickup as usize].kind);
            left.dedup_by_key(|pickup| world.pickups[*pickup as usize].kind);
            budget.spend(world.pickups_at(state.place).len() as u64)?;
            let flips = world.levers_at(state.place).iter().map(|&lever| Move::Flip(lever));
            for step in left.into_iter().map(Move::Take).chain(flips) {
                states.add(index, step, budget)?;
            }
            index += 1;
        }

        for index in std::mem::replace(&mut layer, index)..index {
            let player = start.later(&states.all[index]);
            budget.spend(
                player.held.len() as u64 + world.ways_from(player.state.place).len() as u64,
            )?;
            for &way in world.ways_from(player.state.place) {
                if !world.is_goal[world.way(way).to as usize]
                    && player.can_pass(way)
                    && let Some(state) = states.add(index, Move::Go(way), budget)?
                    && (player.would_spend(way) || is_risky(way))
                    && is_lost(state, budget)?
                {
                    return Ok(Some(states.moves_to_last()));
                }
            }
        }
    }
    Ok(None)
}
