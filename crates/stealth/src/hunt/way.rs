//! A guard's way to a far tile, found with bounded work.

use super::guard::PLAN;
use super::{Duty, Hunt};
use crate::{Arena, MOVES, Mover, Step, Tile, Travel};

/// The tiles that one search may expand.
const BUDGET: u32 = 1 << 14;

/// The tiles of a way, and when it reaches each.
type Way = [(Tile, u64); PLAN - 1];

impl Hunt {
    /// Plans a way toward `aim`, as far as the first tile that `is_end`.
    ///
    /// If the search runs out, the guard makes for the nearest tile that it found. If that is its own,
    /// something long is in the way, and it keeps to the trunk until a search succeeds.
    pub(super) fn make_for(
        &mut self,
        number: usize,
        root: Step,
        aim: Tile,
        is_end: impl Fn(&Self, Tile) -> bool,
    ) {
        let found = self.seek(root, aim, is_end);
        let (mut way, guard) = ([(aim, 0); PLAN - 1], &mut self.guards[number]);
        guard.is_on_trunk =
            found.is_err_and(|nearest| guard.is_on_trunk || nearest == root.pose.tile);
        let moves = match guard.is_on_trunk {
            true => along_trunk(&self.arena, root, aim, &mut way),
            false => {
                let back = self.travel.trail(found.unwrap_or_else(|nearest| nearest));
                fill_backward(&mut way, back.clone().count() - 1, back)
            }
        };
        if moves == 0 && root.pose.tile != aim && guard.duty != Duty::Return {
            guard.duty = Duty::Search;
        }
        let before_thought =
            if guard.duty == Duty::Return { moves } else { (moves / 3).clamp(2, MOVES) };
        self.follow(number, root, way[..moves].iter().copied(), before_thought);
    }

    /// The first tile that `is_end`, or else the one nearest to `aim`: an error if the budget ran out.
    fn seek(
        &mut self,
        root: Step,
        aim: Tile,
        is_end: impl Fn(&Self, Tile) -> bool,
    ) -> Result<Tile, Tile> {
        let (arena, mover) = (self.arena.clone(), self.mover());
        let (surface, target) = (arena.surface(), arena.surface().place(aim));
        // Power lines can beat this estimate. A way that is a little long is the price of a short search.
        let estimate = |tile| {
            u64::from(surface.place(tile).steps_to(target)) * u64::from(mover.walk().div_ceil(2))
        };
        self.travel.begin([(root.pose.tile, root.arrives)]);
        let mut nearest = root.pose.tile;
        for _ in 0..BUDGET {
            // With nowhere left to look, this is as near as any way comes.
            let Some(tile) = self.travel.next() else { return Ok(nearest) };
            if is_end(self, tile) {
                return Ok(tile);
            }
            nearest = std::cmp::min_by_key(nearest, tile, |&tile| estimate(tile));
            self.travel.expand(tile, mover.moves(surface, tile), estimate);
        }
        Err(nearest)
    }
}

/// A tree that joins all tiles which can reach each other. A small surface needs none.
pub(crate) fn grow_trunk(arena: &Arena) -> Option<Travel> {
    let surface = arena.surface();
    (surface.tiles().end > BUDGET).then(|| {
        let (mut trunk, (parts, count)) = (Travel::new(surface), surface.parts());
        trunk.spread(surface, arena.intruder(), (0..count).map(|part| parts.members(part)[0]));
        trunk
    })
}

/// Goes toward the trunk's root until `aim` branches off, and from there out to it.
fn along_trunk(arena: &Arena, root: Step, aim: Tile, way: &mut Way) -> usize {
    let Some(trunk) = arena.trunk() else { return 0 };
    let (mut inward, mut outward) =
        (trunk.trail(root.pose.tile).enumerate(), trunk.trail(aim).enumerate());
    let mut ends = (inward.next(), outward.next());
    let (ins, outs) = loop {
        match ends {
            (Some((ins, own)), Some((outs, theirs))) if own == theirs => break (ins, outs),
            (Some((_, own)), Some((_, theirs))) if own.1 > theirs.1 => ends.0 = inward.next(),
            (Some(_), Some(_)) => ends.1 = outward.next(),
            _ => return 0,
        }
    };
    let ins = ins.min(way.len());
    way[..ins]
        .iter_mut()
        .zip(trunk.trail(root.pose.tile).skip(1))
        .for_each(|(place, step)| *place = step);
    let moves = ins + fill_backward(&mut way[ins..], outs, trunk.trail(aim));

    let (mover, mut last) = (Mover::on_foot(arena.rules().guards), (root.pose.tile, root.arrives));
    for (tile, time) in &mut way[..moves] {
        *time = last.1
            + u64::from(
                mover.time(arena.surface(), last.0, *tile).expect("each move can be taken back"),
            );
        last = (*tile, *time);
    }
    moves
}

/// Puts in as many as fit of the first steps of a way of `moves`, which come last in `back`.
fn fill_backward(
    way: &mut [(Tile, u64)],
    moves: usize,
    back: impl Iterator<Item = (Tile, u64)>,
) -> usize {
    let kept = moves.min(way.len());
    way[..kept]
        .iter_mut()
        .rev()
        .zip(back.skip(moves - kept))
        .for_each(|(place, step)| *place = step);
    kept
}
