//! What stands in the rooms, and on which tiles.

use std::mem::take;
use std::num::NonZeroU32;

use levelsmith_core::Stream;

use super::canvas::Canvas;
use super::floorplan::Floorplan;
use super::patch::Patch;
use super::rect::Rect;
use crate::Point;
use crate::dungeon::layout::{Layout, links};
use crate::dungeon::rewards::treasure;
use crate::level::atlas::Conduit;
use crate::level::{Door, Entity, EntityKind, Item, Place};

/// What a thing is to its room. The first in this order takes the place of honour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Boss,
    Goal,
    Start,
    Treasure,
    /// A tool, or a key that is no small key.
    Relic,
    Portal,
    Stairs,
    Switch,
    /// A small key, the map or the compass.
    Trinket,
    Other,
}

impl Part {
    fn of(kind: &EntityKind, chest: &EntityKind) -> Self {
        match kind {
            EntityKind::Start { .. } => Self::Start,
            EntityKind::Goal {} => Self::Goal,
            EntityKind::Switch { .. } => Self::Switch,
            EntityKind::Item { item } => match Item::named(item) {
                Some(Item::Boss) => Self::Boss,
                Some(Item::SmallKey | Item::Map | Item::Compass) => Self::Trinket,
                Some(Item::Enemies(_)) => Self::Other,
                _ => Self::Relic,
            },
            _ if kind == chest => Self::Treasure,
            _ => Self::Other,
        }
    }

    pub fn needs_space(self) -> bool {
        self <= Self::Start
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Thing {
    room: usize,
    pub part: Part,
    /// Its place among the layout's contents, and after those the ends of its links.
    number: usize,
}

pub(super) struct Things {
    all: Vec<Thing>,
    /// For each room, where its things begin; then where the last room's end.
    starts: Vec<usize>,
}

impl Things {
    pub fn new(layout: &Layout, plan: &Floorplan) -> Self {
        let chest = treasure();
        let contents = layout.contents.iter().map(|content| &content.entity);
        let contents = contents.map(|entity| (entity.place(), Part::of(&entity.kind, &chest)));
        let ends = layout.link_rooms().flat_map(|[a, b]| {
            [a, b].map(|cell| (cell, if a.floor == b.floor { Part::Portal } else { Part::Stairs }))
        });
        let thing = |(number, (cell, part))| Thing { room: plan.room_at(cell), part, number };
        let mut all: Vec<_> = contents.chain(ends).enumerate().map(thing).collect();
        all.sort_unstable();
        let mut starts = Vec::with_capacity(plan.rooms.len() + 1);
        for (index, thing) in all.iter().enumerate() {
            starts.resize(thing.room + 1, index);
        }
        starts.resize(plan.rooms.len() + 1, all.len());
        Self { all, starts }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn any(&self, part: Part) -> bool {
        self.all.iter().any(|thing| thing.part == part)
    }

    /// The things in a room, in the order of their parts.
    pub fn of(&self, room: usize) -> &[Thing] {
        &self.all[self.starts[room]..self.starts[room + 1]]
    }

    /// The part of the thing that a room is built around.
    pub fn chief(&self, room: usize) -> Option<Part> {
        self.of(room).first().map(|thing| thing.part)
    }
}

/// The number and the tile of each thing in a room.
pub(super) fn stand(things: &[Thing], canvas: &Canvas, stream: &mut Stream) -> Vec<(usize, Point)> {
    if things.is_empty() {
        return Vec::new();
    }
    let first = |part| things.iter().position(|thing| thing.part == part);
    let goal = first(Part::Goal);
    // To beat this boss or to take this treasure is to win.
    let prize = goal.and(first(Part::Boss).or(first(Part::Treasure)));
    let (mut stands, mut winning_tile) = (Stands::new(canvas), None);
    let tile_of = |(index, thing): (usize, &Thing)| {
        let tile = match winning_tile {
            Some(tile) if [goal, prize].contains(&Some(index)) => tile,
            Some(tile) if thing.part == Part::Goal => stands.take_for_goal(stream).unwrap_or(tile),
            None if [goal, prize].contains(&Some(index)) => *winning_tile
                .insert(stands.take_for_goal(stream).expect("a goal's room has space for it")),
            _ => stands.take(thing.part, stream),
        };
        (thing.number, tile)
    };
    things.iter().enumerate().map(tile_of).collect()
}

/// The tiles of a room on which things may yet stand.
struct Stands<'a> {
    spots: &'a [Point],
    /// The floor inside the ring, without the goals.
    floor: Patch,
    /// The tiles next to an opening.
    thresholds: Patch,
    taken: Patch,
}

impl<'a> Stands<'a> {
    fn new(canvas: &'a Canvas) -> Self {
        let floor = *canvas.walkable() & canvas.patch(canvas.inner());
        let (gaps, mut thresholds) = (*canvas.walkable() - floor, Patch::new(canvas.size));
        gaps.tiles().flat_map(Point::sides).for_each(|tile| thresholds.add(Rect::at(tile)));
        Self { spots: &canvas.spots, floor, thresholds, taken: Patch::new(canvas.size) }
    }

    /// A spot, or else the freest tile. Things share one only when all are taken.
    fn take(&mut self, part: Part, stream: &mut Stream) -> Point {
        let spot = self.spots.iter().copied().find(|&spot| !self.taken.has(spot));
        let tile = spot.unwrap_or_else(|| {
            let (free, roomy) = (self.floor - self.taken, self.floor.shrunk() - self.taken);
            let apart = free - self.taken.grown() - self.thresholds;
            let [second, third] = if part.needs_space() { [roomy, apart] } else { [apart, roomy] };
            let choices = [roomy & apart, second, third, free, self.floor];
            choices.iter().find_map(|tiles| tiles.any_tile(stream)).expect("a room has floor")
        });
        self.taken.set(tile, true);
        tile
    }

    /// A tile that no walk has to cross, since the game ends there.
    fn take_for_goal(&mut self, stream: &mut Stream) -> Option<Point> {
        // Beside an earlier goal it could be the only way to that.
        let earlier_goals = self.taken - self.floor;
        let free = self.floor - self.taken - self.thresholds - earlier_goals.grown();
        let is_safe = |&tile: &Point| free.has(tile) && can_be_avoided(tile, self.floor);
        let tile = (self.spots.iter().copied().find(is_safe))
            .or_else(|| (free & self.floor.shrunk()).any_tile(stream))
            .or_else(|| free.tiles().find(is_safe))?;
        self.taken.set(tile, true);
        self.floor.set(tile, false);
        Some(tile)
    }
}

/// Whether a goal could stand in a room without being in the way.
pub(super) fn has_space_for_goal(canvas: &Canvas) -> bool {
    let Stands { floor, thresholds, .. } = Stands::new(canvas);
    (floor - thresholds).tiles().any(|tile| can_be_avoided(tile, floor))
}

/// Whether the rest of `floor` holds together without `tile`.
fn can_be_avoided(tile: Point, mut floor: Patch) -> bool {
    floor.set(tile, false);
    let beside = tile.sides().into_iter().find(|&beside| floor.has(beside));
    beside.is_some_and(|beside| (floor - floor.reached_from(beside)).is_empty())
}

/// Takes the layout's contents and doors, and sets them and its links on their tiles.
pub(super) fn entities(layout: &mut Layout, plan: &Floorplan, tiles: &[Point]) -> Vec<Entity> {
    let mut entities = Vec::with_capacity(tiles.len() + layout.doors.len());
    let mut tiles = tiles.iter().copied();
    for (content, at) in take(&mut layout.contents).into_iter().zip(&mut tiles) {
        entities.push(Entity { at, ..content.entity });
    }
    for (way, door) in layout.atlas.connections.iter().zip(take(&mut layout.doors)) {
        let Some(side) = way.direction().filter(|_| way.kind == Conduit::Door) else {
            let end =
                |cell: Place| Place::new(tiles.next().expect("each end has a tile"), cell.floor);
            entities.extend(links(way.rooms.map(end)));
            continue;
        };
        let room = &plan.rooms[plan.room_at(way.rooms[0])];
        let gap = room.side(side).expect("a door has an opening").gap;
        let both_walls = Rect::of(plan.room_size).stretch(side, gap).extended(side, 1);
        let [width, height] = [both_walls.width(), both_walls.height()]
            .map(|extent| NonZeroU32::new(extent as u32).expect("a gap is not empty"));
        let corner = Place::new(plan.corner(room) + both_walls.min, room.cell.floor);
        entities.push(Entity::placed(EntityKind::Door(Door { width, height, ..door }), corner));
    }
    entities
}
