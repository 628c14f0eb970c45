//! Makes a play easier to follow, without changing how it ends.

use rustc_hash::FxHashMap;

use super::player::{Move, Player};
use super::world::Term;

/// The same ways and flips, with every item taken on entering its place.
pub(super) fn take_on_entry(start: &Player<'_>, moves: &[Move]) -> Vec<Move> {
    let (mut player, mut told) = (start.clone(), Vec::with_capacity(moves.len()));
    let others = moves.iter().filter(|step| !matches!(step, Move::Take(_)));
    for step in others.copied().map(Some).chain([None]) {
        let first = told.len();
        told.extend(player.pickups_left(player.state.place).map(Move::Take).chain(step));
        told[first..].iter().for_each(|&step| player.make(step));
    }
    told
}

/// Leaves out the items that are taken last, if no way needs them.
pub(super) fn take_only_needed(start: &Player<'_>, moves: &[Move]) -> Vec<Move> {
    let (world, mut player) = (start.world, start.clone());
    let (mut taken, mut needed) = (vec![0; player.held.len()], vec![0; player.held.len()]);
    for &step in moves {
        if let Move::Take(pickup) = step {
            taken[world.pickups[pickup as usize].kind as usize] += 1;
        } else if let Move::Go(way) = step {
            for &term in world.terms(way) {
                if let Term::Item { item, count, lock, .. } = term
                    && lock.is_none_or(|lock| !player.state.opened.has(lock))
                {
                    let surplus = player.held[item as usize] - count.max(player.toll_of(way, item));
                    needed[item as usize] =
                        (taken[item as usize] - surplus).max(needed[item as usize]);
                }
            }
        }
        player.make(step);
    }
    let is_kept = |step: &Move| {
        let Move::Take(pickup) = *step else { return true };
        let needed = &mut needed[world.pickups[pickup as usize].kind as usize];
        *needed -= 1;
        *needed >= 0
    };
    moves.iter().copied().filter(is_kept).collect()
}

/// Leaves out every round that comes back with nothing changed.
pub(super) fn without_detours(start: &Player<'_>, moves: &[Move]) -> Vec<Move> {
    let (mut player, mut kept) = (start.clone(), Vec::with_capacity(moves.len()));
    let mut lengths = FxHashMap::default();
    for &step in moves {
        let length = *lengths
            .entry((player.state.place, player.state.flipped.clone()))
            .or_insert(kept.len());
        if length < kept.len() {
            kept.truncate(length);
            lengths.retain(|_, &mut since| since <= length);
        }
        let is_lasting = match step {
            Move::Go(way) => player.toll(way).next().is_some(),
            Move::Take(_) => true,
            Move::Flip(_) => false,
        };
        if is_lasting {
            lengths.clear();
        }
        player.make(step);
        kept.push(step);
    }
    kept
}
