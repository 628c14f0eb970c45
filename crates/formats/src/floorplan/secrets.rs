//! A level as it seems to a player who has found no secret door.

use std::borrow::Cow;

use levelsmith_core::level::{Entity, EntityKind, Floor, Legend, Look, Place, Tile, Tiles};
use levelsmith_core::template::Ground;
use levelsmith_core::{BitGrid, Direction, Level, Point, Regions, Result, Size, UnionFind};

use super::{Floorplan, door_tiles, entities_by_floor, is_door, is_wall};
use crate::picture::ground_of;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Concealment {
    /// Secret doors turn to wall.
    Doors,
    /// So does all that lies only behind them.
    Rooms,
}

/// `level` with its secrets walled up. Its entities must have been verified.
pub(crate) fn concealed(level: &Level, concealment: Concealment) -> Result<Cow<'_, Level>> {
    let is_secret = |entity: &Entity| is_door(entity) && entity.is_secret();
    if !level.entities.iter().any(is_secret) {
        return Ok(Cow::Borrowed(level));
    }
    let plans: Vec<_> = Floorplan::all(level).collect();
    let secret_tiles = |entities: Vec<&Entity>| {
        door_tiles(level.size(), entities.into_iter().filter(|entity| is_secret(entity)))
    };
    let mut hidden: Vec<_> = entities_by_floor(level).into_iter().map(secret_tiles).collect();
    if concealment == Concealment::Rooms {
        hide_rooms(level, &plans, &mut hidden);
    }
    let is_hidden = |tile: Place| hidden[tile.floor as usize].get(tile.point());
    let is_shown = |entity: &&Entity| match entity.kind {
        EntityKind::Link { to } if is_hidden(to) => false,
        _ => !is_hidden(entity.place()),
    };
    let mut walled = walled_up(level, &plans, &hidden)?;
    walled.entities = level.entities.iter().filter(is_shown).cloned().collect();
    Ok(Cow::Owned(walled))
}

/// Secret doors cut each connected whole into parts. All are hidden but that of the start, or else
/// the largest. Water and pillars part nothing, since one sees past them.
fn hide_rooms(level: &Level, plans: &[Floorplan], hidden: &mut [BitGrid]) {
    let wholes: Vec<_> = plans.iter().map(Floorplan::open).collect();
    let mut parts = wholes.clone();
    parts
        .iter_mut()
        .zip(&*hidden)
        .for_each(|(open, doors)| open.merge(doors, |open, door| open & !door));
    let (wholes, parts) = (Linked::of(level, &wholes), Linked::of(level, &parts));

    let mut rank = vec![0u64; parts.groups.len()];
    parts.regions().for_each(|(_, group, area)| rank[group] += u64::from(area));
    let starts = level.entities.iter().filter(|entity| entity.is_start());
    starts
        .filter_map(|start| parts.group_at(start.place()))
        .for_each(|group| rank[group] = u64::MAX);
    let whole_of = |tile| wholes.group_at(tile).expect("a part lies in a whole");
    let mut best = vec![0; wholes.groups.len()];
    for (tile, group, _) in parts.regions() {
        best[whole_of(tile)] = rank[group].max(best[whole_of(tile)]);
    }
    let is_hidden: Vec<_> =
        parts.regions().map(|(tile, group, _)| rank[group] < best[whole_of(tile)]).collect();
    for (hidden, (regions, first)) in hidden.iter_mut().zip(&parts.floors) {
        let rooms = regions.only(|region| is_hidden[(first + region) as usize]);
        hidden.merge(&rooms, |door, room| door | room);
    }
}

/// The regions of all floors, in groups that links join.
struct Linked<'a> {
    /// For each floor its regions, and the number of the first.
    floors: Vec<(Regions<'a>, u32)>,
    groups: Vec<u32>,
}

impl<'a> Linked<'a> {
    fn of(level: &Level, grids: &'a [BitGrid]) -> Self {
        let mut count = 0;
        let label = |grid| {
            let (regions, first) = (Regions::of(grid), count);
            count += regions.count();
            (regions, first)
        };
        let floors = grids.iter().map(label).collect();
        let (alone, mut sets) =
            (Self { floors, groups: (0..count).collect() }, UnionFind::new(count));
        for entity in &level.entities {
            if let EntityKind::Link { to } = entity.kind
                && let (Some(from), Some(to)) = (alone.group_at(entity.place()), alone.group_at(to))
            {
                sets.join(from as u32, to as u32);
            }
        }
        Self { groups: sets.into_numbers().0, ..alone }
    }

    fn group_at(&self, tile: Place) -> Option<usize> {
        let (regions, first) = &self.floors[tile.floor as usize];
        Some(self.groups[(first + regions.at(tile.point())?) as usize] as usize)
    }

    /// For each region, a tile of it, its group and its area.
    fn regions(&self) -> impl Iterator<Item = (Place, usize, u32)> {
        (0..).zip(&self.floors).flat_map(move |(floor, (regions, first))| {
            (0..).zip(regions.areas()).map(move |(region, &area)| {
                let group = self.groups[(first + region) as usize] as usize;
                (Place::new(regions.first_point(region), floor), group, area)
            })
        })
    }
}

/// The tiles of `level`, with wall like that nearby in place of the `hidden` ones.
fn walled_up(level: &Level, plans: &[Floorplan], hidden: &[BitGrid]) -> Result<Level> {
    const GROUNDS: [Ground; 4] = [Ground::Wall, Ground::Floor, Ground::Water, Ground::Slow];
    let kind_of =
        |tile| GROUNDS.iter().position(|&ground| ground == ground_of(tile)).unwrap_or(0) as u8;
    let kinds: Vec<_> = level.legend().iter().map(kind_of).collect();
    let size @ Size { width, height } = level.size();
    let (mut floors, mut looks) = (Vec::new(), Vec::new());
    for ((floor, plan), hidden) in level.floors().iter().zip(plans).zip(hidden) {
        let (mut tiles, mut symbols) = (vec![0; size.area() as usize], Vec::new());
        for (y, row) in (0..height).zip(tiles.chunks_mut(width as usize)) {
            floor.tiles.map_row(y, |kind| *kinds.get(usize::from(kind)).unwrap_or(&0), row);
            let mut wall = Look::Rock;
            let symbol = |(x, kind): (usize, &mut u8)| {
                let at = Point::new(x as i32, y as i32);
                if !hidden.get(at) {
                    return char::from(plan.look(at) as u8);
                }
                let mut beside = Direction::ALL.into_iter().map(|side| plan.look(at + side.step()));
                wall = beside.find(|&look| is_wall(look) && look != Look::Void).unwrap_or(wall);
                *kind = 0;
                char::from(wall as u8)
            };
            symbols.push(row.iter_mut().enumerate().map(symbol).collect());
        }
        let (heights, properties) = (floor.heights.clone(), floor.properties.clone());
        floors.push(Floor { tiles: Tiles::Bytes(size, tiles), heights, properties });
        looks.push(symbols);
    }
    let mut walled =
        Level::new(level.kind.clone(), Legend::new(GROUNDS.map(Tile::of_ground).into())?, floors)?;
    (walled.atlas, walled.blocks) = (level.atlas.clone(), level.blocks.clone());
    walled.set_looks(looks);
    Ok(walled)
}
