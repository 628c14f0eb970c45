//! Numbers the areas in the order of play, hangs their doors, and puts in what the graph says.

use std::collections::VecDeque;

use levelsmith_core::Stream;
use serde_json::{Value, json};

use super::flat::NONE;
use super::ground::Ground;
use super::mission::Mission;
use super::storeys::Storeys;
use crate::dungeon::Layout;
use crate::dungeon::rewards::Stock;
use crate::level::atlas::{Area, Conduit, Connection, Purpose, Role};
use crate::level::{Door, EntityKind, Item, Place};
use crate::{Direction, GraphRoom};

/// The areas by their distance from the start, locks aside.
pub struct Order {
    /// The mission's area for each number, and the number of each.
    areas: Vec<u32>,
    numbers: Vec<u32>,
    /// For each number, the link and the passage by which it is first entered.
    entries: Vec<Option<(usize, usize)>>,
}

impl Order {
    pub fn of(mission: &Mission) -> Self {
        let net = &mission.net;
        let mut order = Self {
            areas: Vec::new(),
            numbers: vec![NONE; net.nodes as usize],
            entries: Vec::new(),
        };
        let starts = (0..net.nodes).filter(|&area| mission.areas[area as usize].is_start);
        for root in starts.chain(0..net.nodes) {
            let mut queue = VecDeque::from([(root, None)]);
            while let Some((area, entry)) = queue.pop_front() {
                if order.numbers[area as usize] != NONE {
                    continue;
                }
                order.numbers[area as usize] = order.areas.len() as u32;
                order.areas.push(area);
                order.entries.push(entry);
                for &dart in net.darts(area) {
                    let link = dart as usize / 2;
                    let onward = mission.passages[link]
                        .iter()
                        .position(|way| !way.is_one_way || way.ends[0] == area);
                    queue.extend(onward.map(|passage| (net.head(dart), Some((link, passage)))));
                }
            }
        }
        order
    }
}

pub fn role(room: &GraphRoom) -> Role {
    match room {
        GraphRoom { is_start: true, .. } => Role::Start,
        _ if room.scenery.iter().any(|mark| mark == "b")
            || room.items.contains(&Item::Boss.name()) =>
        {
            Role::Boss
        }
        GraphRoom { is_goal: true, .. } => Role::Exit,
        _ => Role::Plain,
    }
}

/// The areas and their connections, with nothing in them yet.
pub fn connect(
    mission: &Mission,
    order: &Order,
    storeys: &Storeys,
    ground: &Ground,
    floors: u32,
    stream: &mut Stream,
) -> Layout {
    let blank = |&area: &u32| {
        let role = role(&mission.areas[area as usize]);
        Area {
            role,
            parent: None,
            depth: 0,
            intensity: 0,
            theme: None,
            feature: None,
            rooms: Vec::new(),
        }
    };
    let mut areas: Vec<Area> = order.areas.iter().map(blank).collect();
    let number_of = |wing: u32| order.numbers[storeys.wings[wing as usize].area as usize];
    for (wing, rooms) in (0..).zip(&ground.rooms) {
        areas[number_of(wing) as usize].rooms.extend(rooms);
    }

    let (mut ways, mut stairs) = (Vec::new(), ground.stairs.iter().copied());
    for (link, (&wings, passages)) in storeys.meetings.iter().zip(&mission.passages).enumerate() {
        let (kind, walls) = match storeys.floors_of(wings) {
            [a, b] if a == b => (Conduit::Door, walls(ground, wings, stream)),
            _ => (Conduit::Stairs, stairs.next().into_iter().collect()),
        };
        for (index, (passage, rooms)) in passages.iter().zip(walls).enumerate() {
            let mut way =
                Connection { kind, purpose: Purpose::Loop, areas: wings.map(number_of), rooms };
            let later = way.areas[0].max(way.areas[1]);
            let first = match passage.is_one_way {
                true => order.numbers[passage.ends[0] as usize],
                false => way.areas[0].min(way.areas[1]),
            };
            if way.areas[0] != first {
                way.areas.reverse();
                way.rooms.reverse();
            }
            if order.entries[later as usize] == Some((link, index)) {
                way.purpose = Purpose::Branch;
            } else if passage.is_one_way {
                way.purpose = Purpose::OneWay;
            }
            ways.push((
                way,
                Door {
                    only: way.direction().filter(|_| passage.is_one_way),
                    ..passage.door.clone()
                },
            ));
        }
    }
    for (rooms, landing) in stairs.zip(mission.net.nodes..) {
        let way = Connection {
            kind: Conduit::Stairs,
            purpose: Purpose::Loop,
            areas: [number_of(landing); 2],
            rooms,
        };
        ways.push((way, Door::default()));
    }

    ways.sort_by_key(|(way, _)| (way.purpose != Purpose::Branch, way.areas[1]));
    for (way, _) in ways.iter().take_while(|(way, _)| way.purpose == Purpose::Branch) {
        let depth = areas[way.areas[0] as usize].depth + 1;
        let (area, entry) = (&mut areas[way.areas[1] as usize], way.rooms[1]);
        (area.parent, area.depth) = (Some(way.areas[0]), depth);
        area.rooms.sort_by_key(|room| {
            room.point().steps_to(entry.point()) + u32::from(room.floor != entry.floor)
        });
    }
    let (connections, doors) = ways.into_iter().unzip();
    Layout::new(ground.grid, floors, areas, connections, doors)
}

/// The pairs of rooms at which two wings touch, in a random order.
fn walls(ground: &Ground, wings: [u32; 2], stream: &mut Stream) -> Vec<[Place; 2]> {
    let sides = ground.rooms[wings[0] as usize]
        .iter()
        .flat_map(|&room| Direction::ALL.map(|side| [room, room.step(side)]));
    let mut walls: Vec<_> =
        sides.filter(|&[_, beyond]| ground.plot.area_at(beyond) == Some(wings[1])).collect();
    stream.shuffle(&mut walls);
    walls
}

/// Puts in the starts, goals, items and switches.
pub fn fill(layout: &mut Layout, mission: &Mission, order: &Order, ground: &Ground) -> Stock {
    let mut stock = Stock::of(layout);
    for (number, &area) in (0..).zip(&order.areas) {
        let room = &mission.areas[area as usize];
        let start = room
            .is_start
            .then(|| EntityKind::Start { facing: None, holds: mission.brought.clone() });
        let items = room.items.iter().map(|item| EntityKind::Item { item: item.clone() });
        let switches =
            room.switches.iter().map(|switch| EntityKind::Switch { switch: switch.clone() });
        for kind in start
            .into_iter()
            .chain(room.is_goal.then_some(EntityKind::Goal {}))
            .chain(items)
            .chain(switches)
        {
            let (thing, wing) = (stock.put(layout, kind, number), &ground.rooms[area as usize]);
            // A landing is no place to begin or to end.
            if (thing.is_start() || thing.is_goal()) && !wing.contains(&thing.place()) {
                (thing.at, thing.floor) = (wing[0].point(), wing[0].floor);
            }
        }
    }
    stock
}

/// For each area, the name of its node and its marks of scenery.
pub fn nodes(mission: &Mission, order: &Order) -> Value {
    let node = |&area: &u32| match &mission.areas[area as usize] {
        GraphRoom { name, scenery, .. } if scenery.is_empty() => json!({ "name": name }),
        GraphRoom { name, scenery, .. } => json!({ "name": name, "marks": scenery }),
    };
    order.areas.iter().map(node).collect()
}
