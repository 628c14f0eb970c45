//! Layouts that growth never makes: fixed sides, crowded rooms and several goals.

use std::collections::HashSet;

use super::*;
use crate::dungeon::Style;
use crate::dungeon::layout::FixedSide;
use crate::level::atlas::{Area, Conduit, Connection, Purpose, Role};
use crate::level::{Door, EntityKind, Place};
use crate::{BitGrid, Direction};

fn cell(x: i32, y: i32) -> Place {
    Place { x, y, floor: 0 }
}

/// A room in the middle, with a door to a room on each side.
fn cross() -> Layout {
    let area = |room, parent| {
        let (role, rooms) = (Role::Plain, vec![room]);
        Area { role, parent, depth: 0, intensity: 0, theme: None, feature: None, rooms }
    };
    let (mut areas, mut ways) = (vec![area(cell(1, 1), None)], Vec::new());
    for (number, side) in (1..).zip(Direction::ALL) {
        let rooms = [cell(1, 1), cell(1, 1).step(side)];
        areas.push(area(rooms[1], Some(0)));
        ways.push(Connection {
            kind: Conduit::Door,
            purpose: Purpose::Branch,
            areas: [0, number],
            rooms,
        });
    }
    Layout::new(Size::new(3, 3), 1, areas, ways, vec![Door::default(); 4])
}

fn any_interiors(stream: &mut Stream) -> Interiors {
    let size = Size::new(7 + stream.below(12), 7 + stream.below(12));
    let mut params = Dungeon::default().room_size(size).features(0.5);
    match Style::ALL.get(stream.below(4) as usize) {
        Some(&style) => params.theme = Some(style),
        None => {
            let inner = size.width as usize - 2;
            let rim = format!("#{}#\n", "+".repeat(inner));
            let rows = format!("+{}+\n", ".".repeat(inner)).repeat(size.height as usize - 2);
            params.templates = Some(format!("room open\n{rim}{rows}{rim}").parse().unwrap());
        }
    }
    Interiors::new(&params).unwrap().unwrap()
}

fn flood(floor: &BitGrid, from: Point, stops: &[Point]) -> HashSet<Point> {
    let (mut seen, mut open) = (HashSet::from([from]), vec![from]);
    while let Some(tile) = open.pop() {
        let sides = tile.sides().into_iter().filter(|_| !stops.contains(&tile));
        open.extend(sides.filter(|&next| floor.get(next) && seen.insert(next)));
    }
    seen
}

#[test]
fn a_fixed_side_is_met_tile_for_tile() {
    for seed in (0..1500).map(Seed) {
        let stream = &mut seed.stream("test");
        let (interiors, mut layout) = (any_interiors(stream), cross());
        let ring = rect::Rect::of(interiors.room_size);
        let chief = ["boss", "red-key", "map", "enemies-1"][stream.below(4) as usize];
        layout.put(EntityKind::Item { item: chief.into() }, stream.below(2), 0);
        let mut expected = Vec::new();
        for side in Direction::ALL {
            let length = ring.edge(side).area();
            let first = 1 + stream.below(length as u32 - 2) as i32;
            let open = patch::run(first, (first + stream.below(4) as i32).min(length - 2));
            layout.fixed_sides.push(FixedSide {
                room: cell(1, 1).step(side),
                side: side.opposite(),
                open,
            });
            let tiles = ring.edge(side).shifted(ring.max + Point::new(1, 1)).tiles();
            expected.extend(tiles.zip(0..).map(|(tile, bit)| (tile, open >> bit & 1 == 1)));
        }
        let level = interiors.furnish(layout, seed).unwrap();
        let floor = level.walkable(0);
        assert!(
            expected.iter().all(|&(tile, is_open)| floor.get(tile) == is_open),
            "{seed} {floor:?}"
        );
        let reached = flood(&floor, level.entities[0].at, &[]);
        assert_eq!(reached.len() as u64, floor.count(), "{seed} {floor:?}");
    }
}

#[test]
fn no_goal_is_in_the_way_in_a_crowded_room() {
    for seed in (0..1500).map(Seed) {
        let stream = &mut seed.stream("test");
        let (interiors, mut layout) = (any_interiors(stream), cross());
        layout.put(EntityKind::Start { facing: None, holds: Vec::new() }, 0, 0);
        let (goals, keys) = (1 + stream.below(4), [0, 2, 60][stream.below(3) as usize]);
        (0..goals).for_each(|_| _ = layout.put(EntityKind::Goal {}, 0, 0));
        (0..keys).for_each(|_| _ = layout.put(EntityKind::Item { item: "small-key".into() }, 0, 0));

        let level = interiors.furnish(layout, seed).unwrap();
        assert_eq!(level.atlas.as_ref().unwrap().boss, None);
        let floor = level.walkable(0);
        let things = &level.entities[..(1 + goals + keys) as usize];
        let stops: Vec<_> = things.iter().filter(|it| it.is_goal()).map(|it| it.at).collect();
        assert!(things.iter().all(|it| floor.get(it.at) && it.is_goal() == stops.contains(&it.at)));
        assert_eq!(
            flood(&floor, things[0].at, &stops).len() as u64,
            floor.count(),
            "{seed} {floor:?}"
        );
        let tiles: HashSet<_> = things.iter().map(|thing| thing.at).collect();
        assert!(keys > 2 || goals > 1 || tiles.len() == things.len(), "{seed} {floor:?}");
    }
}
