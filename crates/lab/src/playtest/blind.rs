//! Builds a level anew from what decides its play, so that nothing else can give its maker away.

use std::collections::{BTreeMap, BTreeSet};

use levelsmith::formats::{Format, Options};
use levelsmith::level::{Entity, EntityKind, Floor, Item, Legend, Place, Properties, Tile, Tiles};
use levelsmith::puzzle::{Board, Brief, Cube};
use levelsmith::stealth::{Arena, Patrol, Rules};
use levelsmith::template::Ground;
use levelsmith::wording::thousands;
use levelsmith::{BitGrid, Direction, Error, Level, Point, Result, is_guarded};
use levelsmith_core::city::{self, BUILDING, PowerLine, ROAD, is_city};
use serde::Serialize;

use crate::frame::Frame;

/// The most tiles in a level of a playtest, all floors together.
const MAX_TILES: u64 = 1 << 20;

/// How a level is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    /// By programming a robot.
    Puzzle,
    /// By slipping past guards.
    City,
    /// By walking to the goal, perhaps with keys on the way.
    Dungeon,
}

impl Game {
    /// That of `level`.
    pub fn of(level: &Level) -> Self {
        match level {
            _ if level.is_puzzle() => Self::Puzzle,
            _ if is_guarded(level) => Self::City,
            _ => Self::Dungeon,
        }
    }
}

/// `level` as a playtest's players get it. It plays the same, and is written as any other would be.
///
/// Gone are its recipe, margin, legend, looks, colours, par, solution and further blocks, the order of its
/// entities, their further fields, and all of them that are only ornament. Items and switches are
/// renamed by what they do. A puzzle is turned so that the robot faces north.
///
/// # Errors
/// If it cannot be played: it has no start or goal, say, or more than 1,048,576 tiles.
pub fn blind(level: &Level) -> Result<Level> {
    level.verify_entities()?;
    let game = Game::of(level);
    if game == Game::Puzzle {
        return blind_puzzle(&Board::of(level)?);
    }
    for (name, end) in [("start", level.start()), ("goal", level.goal())] {
        end.ok_or_else(|| Error::input(format!("the level has no {name}, so nobody can play it")))?;
    }
    let mut entities: Vec<_> = level.entities.iter().filter_map(plain_entity).collect();
    let frame = match game {
        Game::Dungeon => cut_margin(level, &mut entities),
        _ => Frame { corner: Point::default(), size: level.size() },
    };
    let tiles = frame.size.area() * level.floors().len() as u64;
    if tiles > MAX_TILES {
        let [tiles, limit] = [tiles, MAX_TILES].map(thousands);
        return Err(Error::input(format!(
            "the level has {tiles} tiles, and a playtest's have at most {limit}"
        )));
    }
    let mut blinded = plain_ground(level, game, frame)?;
    blinded.entities = entities;
    if game == Game::City {
        Rules { period: None, ..*Arena::of(level)?.rules() }.store(&mut blinded);
        blinded.entities.extend(Patrol::all(level)?.iter().map(Patrol::entity));
        blinded.entities.extend(PowerLine::all(level)?.into_iter().map(PowerLine::entity));
    }
    let reading_order =
        |entity: &Entity| (entity.floor, entity.at.y, entity.at.x, entity.kind.name().to_owned());
    blinded.entities.sort_by_cached_key(reading_order);
    rename(&mut blinded.entities);
    Ok(blinded)
}

/// A small PNG of a level that has been through [`blind`].
pub fn thumbnail(level: &Level) -> Result<Vec<u8>> {
    let side = level.size().width.max(level.size().height);
    let scale = match Game::of(level) {
        Game::Puzzle => 32,
        Game::City => 240 / side,
        Game::Dungeon => 480 / side,
    };
    Format::Png.encode(level, Options::scale(scale.clamp(2, 32)))
}

fn blind_puzzle(board: &Board) -> Result<Level> {
    if !board.cubes().iter().any(|cube| cube.is_target) {
        return Err(Error::input("the puzzle has no goal, so nobody can play it"));
    }
    // Every generated robot begins facing north, on a board whose lowest cube is 1 high.
    let turn = |at: Point| (Board::facing(board.start()) as usize..4).fold(at, |at, _| at.turned());
    let lowest = board.cubes().iter().map(|cube| cube.height).fold(i32::MAX, i32::min);
    let plain = |cube: &Cube| Cube {
        at: turn(cube.at),
        height: cube.height.saturating_sub(lowest).saturating_add(1),
        ..*cube
    };
    let brief = Brief { par: None, solution: None, ..board.brief.clone() };
    let start = turn(board.cube(board.start()).at);
    Ok(Board::new(board.cubes().iter().map(plain).collect(), start, Direction::North, brief)?
        .to_level())
}

/// The box that leaves one tile of wall round everything. It moves `entities` into it.
fn cut_margin(level: &Level, entities: &mut [Entity]) -> Frame {
    let legend = level.legend();
    let is_more_than_wall = |kind: u8| {
        legend.get(usize::from(kind)).is_some_and(|tile| tile.walkable || tile.is_liquid())
    };
    let mut used = BitGrid::new(level.size());
    for floor in level.floors() {
        used.merge(&floor.tiles.select(is_more_than_wall), |used, more| used | more);
    }
    for entity in &*entities {
        let end = if let EntityKind::Link { to } = entity.kind {
            to.point()
        } else {
            entity.far_corner()
        };
        [entity.at, end].into_iter().for_each(|at| used.set(at, true));
    }
    let frame = Frame::round([&used].into_iter(), level.size()).widened(level.size());
    for entity in entities {
        entity.at = entity.at - frame.corner;
        if let EntityKind::Link { to } = &mut entity.kind {
            *to = Place::new(to.point() - frame.corner, to.floor);
        }
    }
    frame
}

/// The tiles under one legend for all, with heights only where they count.
fn plain_ground(level: &Level, game: Game, frame: Frame) -> Result<Level> {
    let (size, is_city) = (frame.size, is_city(level));
    let kinds = match is_city {
        true => vec![
            Tile::new('X', "wall", false),
            Tile::new('#', BUILDING, true),
            Tile::new('.', ROAD, true),
        ],
        false => {
            [Ground::Wall, Ground::Water, Ground::Slow, Ground::Floor].map(Tile::of_ground).into()
        }
    };
    let kind_of = |tile: &Tile| match (is_city, tile.walkable) {
        (true, walkable) => 2 * u8::from(walkable),
        (false, true) => 3 - u8::from(tile.is_slow()),
        (false, false) => u8::from(tile.is_liquid()),
    };
    let plain_kinds: Vec<u8> = level.legend().iter().map(kind_of).collect();
    let plain_floor = |floor: &Floor| {
        let kinds = size.points().filter_map(|at| floor.tiles.get(frame.corner + at));
        let mut tiles: Vec<u8> = kinds.map(|kind| plain_kinds[usize::from(kind)]).collect();
        let heights = floor.heights.clone().filter(|_| game == Game::City);
        for (tile, &height) in tiles.iter_mut().zip(heights.iter().flatten()) {
            *tile -= u8::from(*tile == 2 && height > 0);
        }
        Floor { heights, ..Floor::flat(Tiles::Bytes(size, tiles)) }
    };
    let kind = if is_city { city::KIND } else { "map" };
    Level::new(kind, Legend::new(kinds)?, level.floors().iter().map(plain_floor).collect())
}

fn plain_entity(entity: &Entity) -> Option<Entity> {
    let kind = match &entity.kind {
        EntityKind::Other { name } if name != "treasure" => return None,
        EntityKind::Start { holds, .. } => EntityKind::Start { facing: None, holds: holds.clone() },
        kind => kind.clone(),
    };
    let secret = entity.is_secret().then(|| ("secret".into(), true.into()));
    Some(Entity { kind, properties: Properties::from_iter(secret), ..*entity })
}

/// Numbers items and switches in the order of their tiles. An item that no door asks for is treasure.
fn rename(entities: &mut [Entity]) {
    let needs = || {
        entities.iter().flat_map(|entity| {
            if let EntityKind::Door(door) = &entity.kind { &door.needs[..] } else { &[] }
        })
    };
    let needed: BTreeSet<String> = needs().map(|need| need.item.clone()).collect();
    let spent: BTreeSet<String> =
        needs().filter(|need| need.spends).map(|need| need.item.clone()).collect();
    let (mut items, mut counts) = (BTreeMap::new(), [0; 3]);
    let mut rename_item = |name: &mut String| {
        let sort = if Item::is_foe(name) { 0 } else { 1 + usize::from(spent.contains(name)) };
        let fresh = || {
            counts[sort] += 1;
            [Item::Enemies, Item::ColouredKey, Item::UniqueKey][sort](counts[sort] - 1).name()
        };
        if Item::named(name) != Some(Item::Boss) {
            *name = items.entry(name.clone()).or_insert_with(fresh).clone();
        }
    };
    let mut switches = BTreeMap::new();
    let mut rename_switch = |name: &mut String| {
        let next = switches.len() + 1;
        *name = switches.entry(name.clone()).or_insert(next).to_string();
    };
    for entity in entities {
        match &mut entity.kind {
            EntityKind::Item { item } if needed.contains(item) || Item::is_foe(item) => {
                rename_item(item)
            }
            kind @ EntityKind::Item { .. } => *kind = EntityKind::Other { name: "treasure".into() },
            EntityKind::Start { holds, .. } => {
                holds.retain(|item| needed.contains(item));
                holds.iter_mut().for_each(&mut rename_item);
            }
            EntityKind::Switch { switch } => rename_switch(switch),
            EntityKind::Door(door) => {
                door.needs.iter_mut().for_each(|need| rename_item(&mut need.item));
                door.when.iter_mut().for_each(|when| rename_switch(&mut when.switch));
            }
            _ => {}
        }
    }
}
