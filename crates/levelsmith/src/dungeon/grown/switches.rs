//! Switches, each of which swaps two barriers that stand in the doors of one area.
//!
//! A barrier is only ever first crossed from a side on which its switch can be flipped. So whoever
//! is behind it finds it as they left it, and no switch bears on the rest of the dungeon.

use levelsmith_core::{Groups, Stream};

use super::draft::{Barrier, Draft, Wards};
use crate::Rejection;

pub(super) fn install(draft: &mut Draft, count: u32, mut stream: Stream) -> Result<(), Rejection> {
    if count == 0 {
        return Ok(());
    }
    let apart = draft.grouped(|_| false)?;
    let ends: Vec<u32> = draft.ways.iter().flat_map(|way| way.areas).collect();
    let ends = Groups::new(&ends, draft.areas.len() as u32);
    let mut hubs: Vec<u32> = (0..draft.outer_areas()).collect();
    stream.shuffle(&mut hubs);

    let mut switch = 0;
    for is_strict in [true, false, false] {
        for &hub in &hubs {
            if switch < count {
                let hub =
                    Hub::new(draft, &apart, hub, ends.members_from(hub, stream.bits() as u32));
                switch += u32::from(hub.install(draft, switch, is_strict).is_some());
            }
        }
    }
    (switch == count).then_some(()).ok_or(Rejection {
        cause: "too few areas had two doors to spare for a switch's barriers".into(),
        help: "use fewer --switches or --entrances, or more --areas",
        param: "switches",
    })
}

/// An area, and those of its doors that are still free.
struct Hub {
    area: u32,
    doors: Vec<Spoke>,
}

#[derive(Clone, Copy)]
struct Spoke {
    way: usize,
    beyond: u32,
    /// Whether every route to what lies beyond passes the hub, and whether it passes this door.
    is_behind: bool,
    is_only_way: bool,
    is_locked: bool,
}

impl Hub {
    fn new(draft: &Draft, apart: &Wards, area: u32, ends: impl Iterator<Item = u32>) -> Self {
        let spoke = |end: u32| {
            let way = end as usize / 2;
            let beyond = draft.ways[way].areas[1 - end as usize % 2];
            let is_behind = apart.dominators.dominates(area, beyond);
            let inner = if is_behind { beyond } else { area };
            let is_only_way = apart.entries[inner as usize] == 1
                && (is_behind || apart.dominators.parent(area) == beyond);
            Spoke {
                way,
                beyond,
                is_behind,
                is_only_way,
                is_locked: draft.gates[way].lock.is_some(),
            }
        };
        let mut doors: Vec<Spoke> =
            ends.map(spoke).filter(|door| !draft.gates[door.way].is_settled).collect();
        doors.sort_by_key(|door| (!door.is_only_way, door.is_locked, !door.is_behind));
        Self { area, doors }
    }

    /// A strict switch has two barriers that cannot be walked round, and no lock shares a door with both.
    fn install(&self, draft: &mut Draft, switch: u32, is_strict: bool) -> Option<()> {
        let mut pair = *self.doors.first_chunk::<2>()?;
        pair.sort_by_key(|door| door.is_behind);
        // Two sides of a lock never become one, so then no barrier may depend on a single side.
        let needs_all = pair.iter().any(|door| !door.is_behind && door.is_locked);
        if is_strict
            && (needs_all
                || pair.iter().any(|door| !door.is_only_way)
                || pair.iter().all(|door| door.is_locked))
        {
            return None;
        }
        for (door, opens_on) in pair.into_iter().zip([true, false]) {
            let is_flanked = needs_all || !door.is_behind;
            draft.gates[door.way].barrier = Some(Barrier { switch, opens_on, is_flanked });
            draft.gates[door.way].is_settled = true;
            draft.levers.extend(is_flanked.then_some((switch, door.beyond)));
        }
        // A switch out of sight of its barriers is more of a puzzle.
        let aside = self.doors[2..].iter().find(|door| !door.is_locked);
        aside.iter().for_each(|door| draft.gates[door.way].is_settled = true);
        draft.levers.push((switch, aside.map_or(self.area, |door| door.beyond)));
        Some(())
    }
}
