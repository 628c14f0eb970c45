//! Paths and distances beside a plain Dijkstra.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::f64::consts::SQRT_2;

use levelsmith::level::{Door, Entity, EntityKind, Need, Place, SwitchState};
use levelsmith::paths::{Locks, Moves, Pathfinder};
use levelsmith::prelude::*;
use levelsmith::puzzle::Board;
use levelsmith::{BitGrid, Direction, formats};

use crate::{random_grid, trials, two_floors};

/// The rules of the manual, read straight from the level.
struct Plain<'a>(&'a Level, Moves, Locks);

impl Plain<'_> {
    fn can_enter(&self, from: Place, to: Place, heading: Option<Direction>) -> bool {
        let Self(level, _, locks) = *self;
        let kind = level.floors()[to.floor as usize].tiles.get(to.point());
        let lets_in = |entity: &Entity| {
            let EntityKind::Door(door) = &entity.kind else { return true };
            let is_on = |tile: Place| {
                let extent = Size::new(door.width.get(), door.height.get());
                tile.floor == entity.floor && extent.contains(tile.point() - entity.at)
            };
            let is_unlocked = door.needs.is_empty() && door.when.iter().all(|when| !when.is);
            !is_on(to)
                || is_on(from)
                || (locks == Locks::Open || is_unlocked)
                    && door.only.is_none_or(|only| Some(only) == heading)
        };
        kind.is_some_and(|kind| level.legend()[usize::from(kind)].walkable)
            && level.entities.iter().all(lets_in)
    }

    fn steps(&self, from: Place) -> Vec<(Place, f64)> {
        let can_step = |from: Place, way| self.can_enter(from, from.step(way), Some(way));
        let bends = |first, second| can_step(from, first) && can_step(from.step(first), second);
        let mut steps = Vec::new();
        for (index, way) in Direction::ALL.into_iter().enumerate() {
            let next = Direction::ALL[(index + 1) % 4];
            steps.extend(can_step(from, way).then_some((from.step(way), 1.0)));
            if self.1 == Moves::Eight && bends(way, next) && bends(next, way) {
                steps.push((from.step(way).step(next), SQRT_2));
            }
        }
        for entity in self.0.entities.iter().filter(|entity| entity.place() == from) {
            if let EntityKind::Link { to } = entity.kind {
                steps.extend(self.can_enter(from, to, None).then_some((to, 1.0)));
            }
        }
        steps
    }

    fn distances(&self, sources: &[Place]) -> HashMap<Place, f64> {
        let entry =
            |tile: Place, length: f64| Reverse((length.to_bits(), tile.x, tile.y, tile.floor));
        let mut open: BinaryHeap<_> = sources.iter().map(|&tile| entry(tile, 0.0)).collect();
        let mut settled = HashMap::new();
        while let Some(Reverse((bits, x, y, floor))) = open.pop() {
            let (tile, length) = (Place { x, y, floor }, f64::from_bits(bits));
            if *settled.entry(tile).or_insert(-1.0) < 0.0 {
                settled.insert(tile, length);
                open.extend(
                    self.steps(tile).into_iter().map(|(to, step)| entry(to, length + step)),
                );
            }
        }
        settled
    }
}

fn is_close(found: Option<f64>, expected: Option<f64>) -> bool {
    found
        .zip(expected)
        .map_or(found == expected, |(found, expected)| (found - expected).abs() < 1e-9)
}

fn walkable_tiles(level: &Level) -> Vec<Place> {
    let of_floor = |floor: usize| -> Vec<_> {
        level.walkable(floor).ones().map(|at| Place::new(at, floor as u32)).collect()
    };
    (0..level.floors().len()).flat_map(of_floor).collect()
}

/// One pathfinder answers all questions, so that whatever one leaves behind spoils the next.
/// Returns how many paths there were.
fn compare(plain: Plain, seed: u64) -> usize {
    let Plain(level, moves, locks) = plain;
    let (tiles, mut stream, mut found) = (walkable_tiles(level), Seed(seed).stream("ends"), 0);
    let mut finder = Pathfinder::new(level, moves, locks).unwrap();
    let mut pick = || tiles[stream.below(tiles.len() as u32) as usize];
    for count in [1, 3].into_iter().filter(|_| !tiles.is_empty()) {
        let sources: Vec<_> = (0..count).map(|_| pick()).collect();
        let expected = plain.distances(&sources);
        for goal in (0..12).map(|_| pick()) {
            let path = finder.path(&sources, goal).unwrap();
            let length = path.map(|path| path.length);
            assert!(
                is_close(length, expected.get(&goal).copied()),
                "seed {seed}: {sources:?} to {goal}"
            );
            let Some(path) = path else { continue };
            let step = |pair: &[Place]| {
                let steps = plain.steps(pair[0]).into_iter().filter(|step| step.0 == pair[1]);
                steps.map(|step| step.1).reduce(f64::min).expect("the step is allowed")
            };
            assert!(is_close(length, Some(path.tiles.windows(2).map(step).sum())), "seed {seed}");
            assert!(sources.contains(&path.tiles[0]) && path.tiles.ends_with(&[goal]));
            found += 1;
        }
        let distances = finder.distances(&sources).unwrap();
        assert_eq!(
            distances.lengths().iter().filter(|length| length.is_finite()).count(),
            expected.len()
        );
        for (&tile, &length) in &expected {
            assert!(is_close(distances.get(tile), Some(length)), "seed {seed}: {tile}");
        }
    }
    found
}

#[test]
fn lengths_on_noise_and_in_caves_are_those_of_a_plain_search() {
    let mut found = 0;
    for seed in 0..trials(200) {
        let level = match seed % 10 {
            0 => Cave::default().size((150, 70)).generate(seed).unwrap(),
            _ => Level::two_kind("map", random_grid(seed)),
        };
        for &moves in Moves::ALL {
            found += compare(Plain(&level, moves, Locks::Open), seed);
        }
    }
    assert!(found > 1000, "{found}");
}

#[test]
fn doors_and_links_are_obeyed() {
    for seed in 0..trials(300) {
        let (size, mut stream) = (Size::new(12, 9), Seed(seed).stream("world"));
        let mut floor = || BitGrid::from_fn(size, |_| stream.chance(0.85));
        let mut level = two_floors(floor(), floor());
        for _ in 0..16 {
            let mut place = |size| Place::new(stream.point(size), stream.below(2));
            let (at, to) = (place(Size::new(11, 8)), place(size));
            let need = Need { item: "key".into(), count: 1.try_into().unwrap(), spends: false };
            let door = Door {
                width: (1 + stream.below(2)).try_into().unwrap(),
                height: (1 + stream.below(2)).try_into().unwrap(),
                needs: stream.chance(0.3).then_some(need).into_iter().collect(),
                only: Direction::ALL.get(stream.below(7) as usize).copied(),
                when: stream
                    .chance(0.3)
                    .then(|| SwitchState { switch: "a".into(), is: stream.chance(0.5) }),
            };
            let kind =
                if stream.chance(0.4) { EntityKind::Link { to } } else { EntityKind::Door(door) };
            level.entities.push(Entity::placed(kind, at));
        }
        for (&moves, &locks) in
            Moves::ALL.iter().flat_map(|moves| Locks::ALL.iter().map(move |locks| (moves, locks)))
        {
            compare(Plain(&level, moves, locks), seed);
        }
    }
}

#[test]
fn a_robot_keeps_to_the_heights_of_its_puzzle() {
    for seed in 0..trials(20) {
        let level = Puzzle::preset("terraces").unwrap().generate(seed).unwrap();
        let [start, goal] = [level.start(), level.goal()].map(|at| Place::new(at.unwrap(), 0));
        let mut finder = Pathfinder::new(&level, Moves::Four, Locks::Open).unwrap();
        let length = finder.path(&[start], goal).unwrap().map(|path| path.length as u32);
        assert_eq!(length, Board::of(&level).unwrap().distance());
    }
}

#[test]
fn a_tile_that_cannot_be_stood_on_is_refused() {
    let level = formats::read(b"#.\n..").unwrap();
    let mut finder = Pathfinder::new(&level, Moves::Eight, Locks::Open).unwrap();
    for ((x, y, floor), fault) in [
        ((0, 0, 0), "the tile 0,0 cannot be walked"),
        ((-1, 1, 0), "the tile -1,1 is outside the 2x2 map"),
        ((1, 1, u32::MAX), "the tile 1,1 on floor 4294967295 is beyond the last floor, 0"),
    ] {
        let (tile, sound) = (Place { x, y, floor }, Place { x: 1, y: 1, floor: 0 });
        assert_eq!(finder.distances(&[tile]).unwrap_err().message(), fault);
        assert_eq!(finder.path(&[sound], tile).unwrap_err().message(), fault);
    }
}
