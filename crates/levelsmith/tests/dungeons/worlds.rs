//! Small random worlds that mix every kind of lock.

use std::num::NonZeroU32;

use levelsmith::level::{Door, Entity, EntityKind, Floor, Legend, Need, Place, SwitchState, Tiles};
use levelsmith::{BitGrid, Direction, GraphEdge, GraphRoom, Level, Point, RoomGraph, Size};
use levelsmith_core::Stream;

/// How often each feature comes up in one world. Many are 0, so that tame worlds are common too.
struct Mix {
    small: f64,
    /// What half of the small locks take.
    other: &'static str,
    kept: f64,
    odd: f64,
    barrier: f64,
    one_way: f64,
    /// What the doors so far ask for, and so what is worth laying out.
    items: Vec<String>,
    switches: Vec<String>,
}

fn pick<T: Clone>(stream: &mut Stream, choices: &[T]) -> T {
    choices[stream.below(choices.len() as u32) as usize].clone()
}

impl Mix {
    fn new(stream: &mut Stream) -> Self {
        Self {
            small: pick(stream, &[0.0, 0.25, 0.4, 0.6]),
            other: pick(stream, &["small", "small", "gold"]),
            kept: pick(stream, &[0.0, 0.1, 0.25]),
            odd: pick(stream, &[0.0, 0.0, 0.0, 0.15]),
            barrier: pick(stream, &[0.0, 0.0, 0.15, 0.3]),
            one_way: pick(stream, &[0.0, 0.0, 0.1, 0.25]),
            items: Vec::new(),
            switches: Vec::new(),
        }
    }

    fn conditions(&mut self, stream: &mut Stream) -> (Vec<Need>, Option<SwitchState>) {
        let tame = [
            ("red", 1, false),
            ("blue", 1, false),
            ("own", 1, true),
            ("piece", 2, true),
            ("gem", 2, false),
        ];
        let odd = [
            ("small", 2, true),
            ("small", 1, false),
            ("gold", 1, true),
            ("red", 1, true),
            ("gold", 2, false),
        ];
        let mut needs = Vec::new();
        for (chance, kinds) in [
            (self.small, &[("small", 1, true), (self.other, 1, true)][..]),
            (self.kept, &tame),
            (self.odd, &odd),
        ] {
            if stream.chance(chance) {
                let (item, count, spends) = pick(stream, kinds);
                needs.push(Need {
                    item: item.into(),
                    count: NonZeroU32::new(count).unwrap(),
                    spends,
                });
                self.items.extend((0..count).filter(|_| stream.chance(0.93)).map(|_| item.into()));
            }
        }
        let when = stream.chance(self.barrier).then(|| SwitchState {
            switch: pick(stream, &["a", "b"]).into(),
            is: stream.chance(0.5),
        });
        self.switches
            .extend(when.iter().filter(|_| stream.chance(0.8)).map(|when| when.switch.clone()));
        self.items.truncate(8);
        (needs, when)
    }
}

/// A tree with a few more edges. Things tend to lie early, so that many can be won.
pub fn graph(stream: &mut Stream) -> RoomGraph {
    let (count, mut mix) = (3 + stream.below(7), Mix::new(stream));
    let room = |number: u32| GraphRoom {
        name: number.to_string(),
        is_start: number == 0,
        is_goal: number == count - 1,
        ..Default::default()
    };
    let mut graph = RoomGraph { rooms: (0..count).map(room).collect(), ..Default::default() };
    for number in 1..count + stream.below(4) {
        let to = if number < count { number } else { stream.below(count) };
        let from = if number < count {
            to - 1 - stream.below(to).min(stream.below(4))
        } else {
            stream.below(count)
        };
        let (needs, when) = mix.conditions(stream);
        let edge = GraphEdge { from, to, needs, when };
        if !stream.chance(mix.one_way) {
            let (needs, when) = if stream.chance(mix.odd) {
                mix.conditions(stream)
            } else {
                (edge.needs.clone(), edge.when.clone())
            };
            graph.edges.push(GraphEdge { from: to, to: from, needs, when });
        }
        graph.edges.push(edge);
        let room = |stream: &mut Stream| {
            pick(stream, &[from, from, to, 0, stream.clone().below(to + 1)]) as usize
        };
        if graph.rooms.iter().map(|room| room.items.len()).sum::<usize>() < 9 {
            mix.items.drain(..).for_each(|item| graph.rooms[room(stream)].items.push(item));
        }
        mix.switches.drain(..).for_each(|switch| graph.rooms[room(stream)].switches.push(switch));
    }
    graph.rooms[stream.below(count) as usize].is_start |= stream.chance(0.1);
    graph.rooms[stream.below(count) as usize].is_goal |= stream.chance(0.1);
    graph
        .brought
        .extend(stream.chance(0.15).then(|| pick(stream, &["small", "red", "piece"]).into()));
    graph
}

/// A maze of a few cells with doors in its walls; or, now and then, doors of any size anywhere.
pub fn level(stream: &mut Stream) -> Level {
    let mut mix = Mix::new(stream);
    let is_wild = stream.chance(0.3);
    let floors = 1 + u32::from(stream.chance(0.25));
    let cells = Size::new(2 + stream.below(3), 1 + stream.below(4 - floors));
    let size = Size::new(2 * cells.width + 1, 2 * cells.height + 1);
    let (mut grids, mut entities, mut tiles) = (Vec::new(), Vec::new(), Vec::<Place>::new());
    for floor in 0..floors {
        let mut grid = BitGrid::from_fn(size, |_| is_wild && stream.chance(0.3));
        for cell in cells.points() {
            let tile = Place::new(cell * 2 + Point::new(1, 1), floor);
            let sides = [Direction::West, Direction::North]
                .into_iter()
                .filter(|side| cells.contains(cell + side.step()));
            let mut sides: Vec<Direction> = sides.collect();
            stream.shuffle(&mut sides);
            sides.truncate(1 + usize::from(stream.chance(0.35)));
            grid.set(tile.point(), true);
            tiles.push(tile);
            for side in sides {
                let (doorway, (needs, when)) = (tile.step(side), mix.conditions(stream));
                let mut extent =
                    || NonZeroU32::new(1 + u32::from(is_wild && stream.chance(0.25))).unwrap();
                let (width, height) = (extent(), extent());
                let only = stream
                    .chance(mix.one_way)
                    .then(|| pick(stream, &[side.opposite(), side.opposite(), side]));
                grid.set(doorway.point(), true);
                tiles.extend(Some(doorway).filter(|_| is_wild));
                entities.push(Entity::placed(
                    EntityKind::Door(Door { width, height, needs, only, when }),
                    doorway,
                ));
            }
            let items = mix.items.drain(..).map(|item| EntityKind::Item { item });
            for kind in
                items.chain(mix.switches.drain(..).map(|switch| EntityKind::Switch { switch }))
            {
                if entities.iter().filter(|entity| entity.kind.name() == kind.name()).count() < 7 {
                    entities.push(Entity::placed(kind, pick(stream, &tiles)));
                }
            }
        }
        grids.push(Floor::flat(Tiles::Bits(grid)));
    }
    for link in 0..floors - 1 + u32::from(stream.chance(0.2)) {
        let (lower, upper) = tiles.split_at(tiles.len() / 2);
        let ends = if link == 0 {
            [pick(stream, lower), pick(stream, upper)]
        } else {
            [pick(stream, &tiles), pick(stream, &tiles)]
        };
        let ways = [(ends[0], ends[1]), (ends[1], ends[0])]
            .into_iter()
            .take(2 - usize::from(stream.chance(0.3)));
        entities.extend(ways.map(|(from, to)| Entity::placed(EntityKind::Link { to }, from)));
    }
    let holds = Vec::from_iter(stream.chance(0.15).then(|| pick(stream, &["small", "red"]).into()));
    entities.push(Entity::placed(EntityKind::Start { facing: None, holds }, tiles[0]));
    entities.push(Entity::placed(EntityKind::Goal {}, pick(stream, &tiles[tiles.len() / 2..])));
    for kind in [EntityKind::Goal {}, EntityKind::Start { facing: None, holds: Vec::new() }] {
        entities.extend(stream.chance(0.08).then(|| Entity::placed(kind, pick(stream, &tiles))));
    }
    let mut level = Level::new("dungeon", Legend::two_kind(), grids).unwrap();
    level.entities = entities;
    level
}
