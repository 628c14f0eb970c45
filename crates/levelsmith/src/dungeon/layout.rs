//! A dungeon before it has tiles.

use crate::level::atlas::{Area, Conduit, Connection, Measures};
use crate::level::{Atlas, Door, Entity, EntityKind, Place};
use crate::{Direction, Size};

/// Areas, the ways between them, and what lies in their rooms.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub atlas: Atlas,
    pub floors: u32,
    /// For each connection, what it asks of the player. Those of stairs and portals are open.
    pub doors: Vec<Door>,
    /// Everything but doors and links.
    pub contents: Vec<Content>,
    /// Sides whose tiles are settled already.
    pub fixed_sides: Vec<FixedSide>,
}

/// A start, goal, item, switch or treasure.
#[derive(Clone, Debug)]
pub(super) struct Content {
    pub area: u32,
    /// Its place is that of its room on the grid, until the room has tiles.
    pub entity: Entity,
}

/// A side of a room that a neighbour must meet as it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct FixedSide {
    pub room: Place,
    pub side: Direction,
    /// A bit for each tile along the side that can be walked, from its west or north end.
    pub open: u64,
}

impl Layout {
    /// A layout with nothing in its rooms. There is a door for each connection.
    pub fn new(
        grid: Size,
        floors: u32,
        areas: Vec<Area>,
        connections: Vec<Connection>,
        doors: Vec<Door>,
    ) -> Self {
        let measures = Measures::default();
        let contents = Vec::with_capacity(2 * areas.len());
        let atlas = Atlas { grid, room_size: None, measures, areas, connections, boss: None };
        Self { atlas, floors, doors, contents, fixed_sides: Vec::new() }
    }

    /// Puts something in a room of `area`. `turn` counts its rooms from the last, and goes round.
    pub fn put(&mut self, kind: EntityKind, area: u32, turn: u32) -> &mut Entity {
        let rooms = &self.atlas.areas[area as usize].rooms;
        let room = rooms[rooms.len() - 1 - turn as usize % rooms.len()];
        self.contents.push(Content { area, entity: Entity::placed(kind, room) });
        &mut self.contents.last_mut().expect("it was just added").entity
    }

    /// The two ends of each staircase and portal.
    pub fn link_rooms(&self) -> impl Iterator<Item = [Place; 2]> {
        let links = self.atlas.connections.iter().filter(|way| way.kind != Conduit::Door);
        links.map(|way| way.rooms)
    }
}

/// A link from each of two tiles to the other.
pub(super) fn links([a, b]: [Place; 2]) -> [Entity; 2] {
    [(a, b), (b, a)].map(|(from, to)| Entity::placed(EntityKind::Link { to }, from))
}
