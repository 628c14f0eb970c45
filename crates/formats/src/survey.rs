//! A level's atlas, matched with its entities: what the map and the graph of locks are made from.

use std::collections::HashMap;

use levelsmith_core::level::atlas::{Conduit, Role};
use levelsmith_core::level::{Atlas, Door, Entity, EntityKind, Place};
use levelsmith_core::{Direction, Error, Level, Point, Result, Size};

use crate::palette::{self, Colour};

pub(crate) struct Survey<'a> {
    pub atlas: &'a Atlas,
    /// For each connection, the doors that stand in it.
    pub doors: Vec<Vec<(&'a Entity, &'a Door)>>,
    /// All other entities.
    pub contents: Vec<&'a Entity>,
    areas: HashMap<Place, u32>,
}

/// The level's atlas, unless a caller has put in one that does not fit.
pub(crate) fn atlas_of(level: &Level) -> Option<&Atlas> {
    level.atlas.as_ref().filter(|atlas| atlas.fits(level.size(), level.floors().len()))
}

/// The same, for a `purpose` that cannot do without.
pub(crate) fn required_atlas<'a>(level: &'a Level, purpose: &str) -> Result<&'a Atlas> {
    atlas_of(level).ok_or_else(|| {
        let is_broken = level.atlas.is_some() || level.blocks.contains_key(Atlas::BLOCK);
        let fault = if is_broken { "one that does not fit its tiles" } else { "none" };
        Error::input(format!(
            "{purpose} needs a level's `dungeon` block, and this level has {fault}"
        ))
        .with_help("use a level from `levelsmith dungeon`, or draw this one's tiles as a PNG")
    })
}

/// The entities that stand on the map.
pub(crate) fn entities_of(level: &Level) -> impl Iterator<Item = &Entity> {
    level.entities.iter().filter(|entity| {
        (entity.floor as usize) < level.floors().len()
            && level.size().contains(entity.at)
            && level.size().contains(entity.far_corner())
    })
}

/// The tiles of a door, up to more than any doorway has.
pub(crate) fn tiles_of(door: &Entity) -> impl Iterator<Item = Place> {
    let extent = door.far_corner() - door.at;
    let steps = Size::new(extent.x as u32 + 1, extent.y as u32 + 1).points().take(256);
    steps.map(|step| Place::new(door.at + step, door.floor))
}

impl<'a> Survey<'a> {
    pub fn new(level: &'a Level, atlas: &'a Atlas) -> Self {
        let mut doorways = HashMap::new();
        for (number, way) in atlas.connections.iter().enumerate() {
            if let (Conduit::Door, Some(side)) = (way.kind, way.direction()) {
                doorways.insert((way.rooms[0], side), number);
                doorways.insert((way.rooms[1], side.opposite()), number);
            }
        }
        let (mut doors, mut contents) = (vec![Vec::new(); atlas.connections.len()], Vec::new());
        for entity in entities_of(level) {
            let room = atlas.cell_of(entity.place());
            let doorway =
                || walls_under(atlas, entity).find_map(|side| doorways.get(&(room, side)));
            if let EntityKind::Door(door) = &entity.kind
                && let Some(&number) = doorway()
            {
                doors[number].push((entity, door));
            } else {
                contents.push(entity);
            }
        }
        let areas = (0..).zip(&atlas.areas);
        let areas =
            areas.flat_map(|(number, area)| area.rooms.iter().map(move |&room| (room, number)));
        Self { atlas, doors, contents, areas: areas.collect() }
    }

    /// The area that has a room in `cell`.
    pub fn area_at(&self, cell: Place) -> Option<u32> {
        self.areas.get(&cell).copied()
    }

    /// The tint of each area, and the most locks between the start and any plain one.
    pub fn tints(&self) -> (Vec<Colour>, u32) {
        let zones = self.zones();
        let areas = || self.atlas.areas.iter().map(|area| area.role).zip(zones.iter().copied());
        let plain = areas().filter(|&(role, _)| role == Role::Plain);
        let deepest = plain.map(|(_, zone)| zone).max().unwrap_or(0);
        (areas().map(|(role, zone)| palette::of_area(role, zone, deepest)).collect(), deepest)
    }

    /// For each area, the locks between it and the start.
    fn zones(&self) -> Vec<u32> {
        let areas = &self.atlas.areas;
        let mut zones = vec![0; areas.len()];
        for (way, doors) in self.atlas.connections.iter().zip(&self.doors) {
            let is_lock =
                doors.iter().any(|(_, door)| !door.needs.is_empty() || door.when.is_some());
            if is_lock && areas[way.areas[1] as usize].parent == Some(way.areas[0]) {
                zones[way.areas[1] as usize] = 1;
            }
        }
        for (number, area) in areas.iter().enumerate() {
            zones[number] += area.parent.map_or(0, |parent| zones[parent as usize]);
        }
        zones
    }
}

/// The walls of its room that an entity stands in.
fn walls_under(atlas: &Atlas, entity: &Entity) -> impl Iterator<Item = Direction> {
    let corner = atlas.corner(atlas.cell_of(entity.place()));
    let (near, far) = (entity.at - corner, entity.far_corner() - corner);
    let (first, last) =
        atlas.room_size.map_or((-1, Point::new(1, 1)), |size| (0, size.far_corner()));
    let stands_in = [near.y <= first, far.x >= last.x, far.y >= last.y, near.x <= first];
    Direction::ALL.into_iter().filter(move |&side| stands_in[side as usize])
}
