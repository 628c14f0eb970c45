//! Moves the keys and the treasure of the areas that are not kept.

use std::collections::BTreeMap;

use levelsmith_core::Stream;

use super::bonds::Bonds;
use super::play;
use crate::Seed;
use crate::dungeon::Layout;
use crate::dungeon::rewards::{self, Stock};
use crate::level::atlas::Role;
use crate::level::{EntityKind, Item};

/// A key moves by up to this many areas, in the order of play.
const WINDOW: u32 = 10;
/// The areas in other zones that are tried for one key.
const TRIES: usize = 3;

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
    let (mut proofs, zones, limits) =
        (play::proofs(layout), play::zones(layout), first_locks(layout));
    let is_certified = proofs > 0;
    let mut things: Vec<usize> = (0..layout.contents.len()).collect();
    stream.shuffle(&mut things);
    for batch in things.chunks(play::stride(zones.len())) {
        let before: Vec<u32> = batch.iter().map(|&thing| layout.contents[thing].area).collect();
        for (&thing, &from) in batch.iter().zip(&before) {
            let EntityKind::Item { item } = &layout.contents[thing].entity.kind else { continue };
            if bonds.areas[from as usize].is_kept || Item::is_foe(item) {
                continue;
            }
            let limit = limits.get(item).copied().filter(|&limit| limit > from);
            let mut tries = TRIES.min(proofs);
            let to = hiding_places(layout, bonds, stock, from, limit, &mut stream)
                .into_iter()
                .find(|&to| {
                    shift(layout, stock, thing, to);
                    zones[to as usize] == zones[from as usize]
                        || tries > 0 && {
                            (tries, proofs) = (tries - 1, proofs - 1);
                            play::is_sound(layout)
                        }
                });
            shift(layout, stock, thing, to.unwrap_or(from));
        }
        if is_certified && !play::is_sound(layout) {
            batch.iter().zip(before).for_each(|(&thing, from)| shift(layout, stock, thing, from));
        }
    }
}

fn shift(layout: &mut Layout, stock: &mut Stock, thing: usize, to: u32) {
    let from = std::mem::replace(&mut layout.contents[thing].area, to);
    stock.counts[from as usize] -= 1;
    stock.counts[to as usize] += 1;
}

/// The best other areas for a key that lies in `from`: bare dead ends of a like depth, before `limit`.
fn hiding_places(
    layout: &Layout,
    bonds: &Bonds,
    stock: &Stock,
    from: u32,
    limit: Option<u32>,
    stream: &mut Stream,
) -> Vec<u32> {
    let areas = &layout.atlas.areas;
    let near = from.saturating_sub(WINDOW)..limit.unwrap_or(areas.len() as u32).min(from + WINDOW);
    let is_place = |&area: &u32| {
        area != from
            && bonds.areas[area as usize].is_host
            && areas[area as usize].role == Role::Plain
    };
    let mut places: Vec<u32> = near.filter(is_place).collect();
    places.sort_by_cached_key(|&area| {
        let climb = areas[area as usize].depth.abs_diff(areas[from as usize].depth);
        let is_on_the_way = !stock.is_dead_end[area as usize];
        6 * stock.counts[area as usize] + 4 * u32::from(is_on_the_way) + 2 * climb + stream.below(6)
    });
    places.truncate(8);
    places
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
