//! Moves the keys and the treasure of the areas that are not kept.

use std::collections::BTreeMap;

use levelsmith_core::Stream;

use super::bonds::Bonds;
use super::play::{self, is_fight};
use crate::Seed;
use crate::dungeon::Layout;
use crate::dungeon::rewards::{self, Stock};
use crate::level::EntityKind;
use crate::level::atlas::Role;

/// A key moves by up to this many areas, in the order of play.
const WINDOW: u32 = 10;

pub fn deal(layout: &mut Layout, bonds: &Bonds, treasure: f64, seed: Seed) {
    let is_kept = |area: u32| bonds.areas[area as usize].is_kept;
    let (areas, chest) = (&layout.atlas.areas, rewards::treasure());
    layout.contents.retain(|thing| {
        thing.entity.kind != chest
            || is_kept(thing.area)
            || areas[thing.area as usize].role != Role::Plain
    });
    let mut stock = Stock::of(layout);
    if !bonds.is_drawn {
        move_keys(layout, bonds, &mut stock, seed.stream("keys"));
    }
    // A kept area gets no treasure, even if it is bare.
    stock
        .counts
        .iter_mut()
        .zip(&bonds.areas)
        .for_each(|(count, area)| *count += u32::from(area.is_kept));
    stock.scatter_treasure(layout, treasure, seed);
    settle_in_rooms(layout, bonds);
}

/// Puts each thing that is not kept in a room of its area, the furthest in first.
fn settle_in_rooms(layout: &mut Layout, bonds: &Bonds) {
    let mut turns = vec![0; bonds.areas.len()];
    for thing in
        layout.contents.iter_mut().filter(|thing| !bonds.areas[thing.area as usize].is_kept)
    {
        let (rooms, turn) =
            (&layout.atlas.areas[thing.area as usize].rooms, &mut turns[thing.area as usize]);
        let room = rooms[rooms.len() - 1 - *turn % rooms.len()];
        (thing.entity.at, thing.entity.floor) = (room.point(), room.floor);
        *turn += 1;
    }
}

/// Within its zone a key can lie anywhere. It leaves the zone only if that is proved harmless.
fn move_keys(layout: &mut Layout, bonds: &Bonds, stock: &mut Stock, mut stream: Stream) {
    let count = bonds.areas.len() as u32;
    let (mut proofs, zones) = (play::proofs(layout), play::zones(layout));
    let limits = first_locks(layout);
    let mut things: Vec<usize> = (0..layout.contents.len()).collect();
    stream.shuffle(&mut things);
    for thing in things {
        let (from, EntityKind::Item { item }) =
            (layout.contents[thing].area, &layout.contents[thing].entity.kind)
        else {
            continue;
        };
        if bonds.areas[from as usize].is_kept || is_fight(item) {
            continue;
        }
        let end = limits
            .get(item)
            .copied()
            .filter(|&limit| limit > from)
            .unwrap_or(count)
            .min(from + WINDOW);
        let is_place = |&area: &u32| {
            area != from
                && bonds.areas[area as usize].is_host
                && layout.atlas.areas[area as usize].role == Role::Plain
        };
        let mut places: Vec<u32> = (from.saturating_sub(WINDOW)..end).filter(is_place).collect();
        let depth = |area: u32| layout.atlas.areas[area as usize].depth;
        places.sort_by_cached_key(|&area| {
            let is_on_the_way = !stock.is_dead_end[area as usize];
            6 * stock.counts[area as usize]
                + 4 * u32::from(is_on_the_way)
                + 2 * depth(area).abs_diff(depth(from))
                + stream.below(6)
        });
        let mut tries = 3;
        let to = places.into_iter().take(8).find(|&to| {
            layout.contents[thing].area = to;
            if zones[to as usize] == zones[from as usize] {
                return true;
            }
            let may_try = tries > 0 && proofs > 0;
            (tries, proofs) = (tries - i32::from(may_try), proofs - usize::from(may_try));
            may_try && play::is_sound(layout)
        });
        layout.contents[thing].area = to.unwrap_or(from);
        stock.counts[from as usize] -= 1;
        stock.counts[to.unwrap_or(from) as usize] += 1;
    }
}

/// For each item, the first area that lies behind a door that needs it.
fn first_locks(layout: &Layout) -> BTreeMap<String, u32> {
    let mut limits = BTreeMap::new();
    for (way, door) in layout.atlas.connections.iter().zip(&layout.doors) {
        let behind = way.areas[0].max(way.areas[1]);
        for need in &door.needs {
            let limit = limits.entry(need.item.clone()).or_insert(behind);
            *limit = behind.min(*limit);
        }
    }
    limits
}
