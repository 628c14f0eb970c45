//! Entities, each parted into what turns with the map and what does not.

use std::num::NonZeroU32;

use levelsmith::level::{Entity, EntityKind};
use levelsmith::stealth::Patrol;
use levelsmith::{Direction, Level, Point};
use levelsmith_core::city::{Adornment, PowerLine};
use serde::Deserialize;
use serde_json::json;

use super::{hash, sorted_json};
use crate::frame::Frame;
use crate::turn::Turn;

pub(super) struct Cast(Vec<Piece>);

struct Piece {
    /// The hash of all that no turn changes.
    label: u128,
    figure: Figure,
    way: Option<Direction>,
}

enum Figure {
    /// Two opposite corners of a box, or one tile twice.
    Box([Point; 2]),
    /// Two ends, of which neither is first.
    Line([Point; 2]),
    /// Tiles in order.
    Route(Vec<Point>),
}

impl Cast {
    pub fn of(level: &Level) -> Self {
        let is_barred = level.is_puzzle()
            || levelsmith::is_guarded(level)
            || level.entities.iter().any(|entity| match &entity.kind {
                EntityKind::Door(door) => !door.is_open(),
                kind => matches!(kind, EntityKind::Link { .. }),
            });
        // Guards and lines that cannot be read count as they are written.
        let mut patrols = Patrol::all(level).unwrap_or_default().into_iter();
        let mut lines = PowerLine::all(level).unwrap_or_default().into_iter();
        let piece = |entity: &Entity| {
            let is = |name: &str| entity.kind.name().eq_ignore_ascii_case(name);
            let is_door = matches!(entity.kind, EntityKind::Door(_));
            let is_mark = is_door || entity.is_start() || entity.is_goal();
            if is(Adornment::TYPE) || !is_barred && is_mark {
                return None;
            }
            let mut rest = Entity { at: Point::default(), ..entity.clone() };
            let mut way = take_way(&mut rest, level);
            let figure = if let Some(patrol) = is(Patrol::TYPE).then(|| patrols.next()).flatten() {
                rest.properties.remove("route");
                let is_still = patrol.route.iter().all(|&at| at == entity.at);
                way = is_still.then(|| way.unwrap_or(Direction::South));
                Figure::Route(patrol.route)
            } else if let Some(line) = is(PowerLine::TYPE).then(|| lines.next()).flatten() {
                rest.properties.remove("to");
                Figure::Line([line.from, line.to])
            } else if let EntityKind::Link { to } = &mut rest.kind {
                let end = Point::new(std::mem::take(&mut to.x), std::mem::take(&mut to.y));
                Figure::Route(vec![entity.at, end])
            } else {
                Figure::Box([entity.at, entity.far_corner()])
            };
            Some(Piece { label: label(&rest), figure, way })
        };
        Self(level.entities.iter().filter_map(piece).collect())
    }

    /// The hash of all pieces in one turn, whatever their order.
    pub fn hash(&self, frame: Frame, turn: Turn) -> u128 {
        let (place, mut numbers) = (|at| frame.place(at, turn), Vec::new());
        let hash_of = |piece: &Piece| {
            numbers.clear();
            numbers.extend(bytemuck::cast::<u128, [i32; 4]>(piece.label));
            numbers.push(piece.way.map_or(-1, |way| turn.direction(way) as i32));
            match &piece.figure {
                Figure::Box(corners) => {
                    let [a, b] = corners.map(place);
                    numbers.extend([a.x.min(b.x), a.y.min(b.y), a.x.max(b.x), a.y.max(b.y)]);
                }
                Figure::Line(ends) => {
                    let [a, b] = ends.map(place).map(|at| [at.x, at.y]);
                    numbers.extend([a.min(b), a.max(b)].as_flattened());
                }
                Figure::Route(route) => {
                    numbers.extend(route.iter().map(|&at| place(at)).flat_map(|at| [at.x, at.y]));
                }
            }
            hash(&numbers)
        };
        let mut hashes: Vec<u128> = self.0.iter().map(hash_of).collect();
        hashes.sort_unstable();
        hash(&hashes)
    }
}

/// Takes from `entity` the way that it faces or lets pass, and a door's extent.
fn take_way(entity: &mut Entity, level: &Level) -> Option<Direction> {
    match &mut entity.kind {
        EntityKind::Start { facing, holds } => {
            holds.sort_unstable();
            facing.take().or(level.is_puzzle().then_some(Direction::North))
        }
        EntityKind::Door(door) => {
            (door.width, door.height) = (NonZeroU32::MIN, NonZeroU32::MIN);
            door.needs
                .sort_by(|a, b| (&a.item, a.count, a.spends).cmp(&(&b.item, b.count, b.spends)));
            door.only.take()
        }
        _ => {
            let facing = Direction::deserialize(entity.properties.get("facing")?).ok()?;
            entity.properties.remove("facing");
            Some(facing)
        }
    }
}

fn label(entity: &Entity) -> u128 {
    // The fields that we know come in a fixed order, and sorting is slow.
    match entity.properties.is_empty() {
        true => hash(&serde_json::to_vec(entity).expect("an entity is plain data")),
        false => hash(&sorted_json(json!(entity))),
    }
}
