use std::collections::{HashMap, VecDeque};

use levelsmith::ErrorKind;
use levelsmith::cave::{Connect, Directions, Method};
use levelsmith::prelude::*;

use crate::{Map, assert_playable, refusal};

fn each_method() -> impl Iterator<Item = Cave> {
    Method::ALL.iter().map(|&method| Cave::default().method(method))
}

#[test]
fn every_method_gives_one_region_at_every_size() {
    let sizes = [
        (8, 8),
        (10, 10),
        (15, 15),
        (42, 16),
        (63, 9),
        (64, 64),
        (65, 20),
        (8, 300),
        (400, 5),
        (200, 3),
        (4, 90),
    ];
    for cave in each_method() {
        for (size, connect) in
            sizes.into_iter().flat_map(|size| [(size, Connect::Tunnel), (size, Connect::Largest)])
        {
            let plan = cave.clone().size(size).connect(connect).plan().unwrap();
            for seed in 0..if connect == Connect::Tunnel { 400 } else { 50 } {
                let map = assert_playable(&plan.generate(seed).unwrap());
                assert!(connect == Connect::Largest || map.floor().count() >= 4, "{plan:?} {seed}");
            }
        }
    }
}

#[test]
fn large_and_very_long_caves_are_one_region() {
    for cave in each_method().chain([
        Cave::default().generations(2),
        Cave::default().method(Method::Diggers).directions(Directions::Eight),
    ]) {
        for size in [(800, 240), (700, 900), (30_000, 8), (8, 30_000)] {
            assert_playable(&cave.clone().size(size).generate(1).unwrap());
        }
    }
}

#[test]
fn specks_far_apart_are_joined() {
    for seed in 0..20 {
        assert_playable(
            &Cave::default().size((500, 400)).fill(0.2).min_region(1).generate(seed).unwrap(),
        );
    }
}

#[test]
fn tunnels_keep_every_sizeable_region_and_dig_little() {
    for seed in 0..30 {
        let cave = Cave::default().size((200, 150));
        let mut raw = Map::of(&cave.clone().connect(Connect::None).generate(seed).unwrap());
        let joined = Map::of(&cave.generate(seed).unwrap());
        let (regions, dug) =
            (raw.region_areas().len(), joined.floor().filter(|&at| !raw.get(at)).count());
        assert!(dug < 6 * regions, "{dug} cells for {regions} regions");
        for at in raw.clone().floor().filter(|&at| !joined.get(at)) {
            assert!(raw.flood(at) < 12);
        }
    }
}

#[test]
fn largest_keeps_just_the_largest_region() {
    for seed in 0..30 {
        let [raw, kept] = [Connect::None, Connect::Largest]
            .map(|connect| Map::of(&Cave::default().connect(connect).generate(seed).unwrap()));
        assert!(kept.floor().all(|at| raw.get(at)));
        assert_eq!(Some(kept.floor().count()), raw.region_areas().into_iter().max());
    }
}

#[test]
fn start_and_goal_are_far_apart() {
    for (cave, seed) in each_method().flat_map(|cave| (0..40).map(move |seed| (cave.clone(), seed)))
    {
        let level = cave.generate(seed).unwrap();
        let map = Map::of(&level);
        let spread = |sign: i32| {
            let along = || map.floor().map(move |at| at.x + sign * at.y);
            along().max().unwrap().abs_diff(along().min().unwrap())
        };
        assert!(
            4 * level.start().unwrap().steps_to(level.goal().unwrap())
                >= 3 * spread(1).max(spread(-1))
        );
    }
}

#[test]
fn a_wide_player_reaches_every_cell() {
    for (cave, side) in each_method().flat_map(|cave| [2, 3, 5].map(|side| (cave.clone(), side))) {
        for seed in 0..20 {
            let map = assert_playable(
                &cave.clone().size((90, 70)).passage_width(side).generate(seed).unwrap(),
            );
            let body = || Size::new(side, side).points();
            let places = Map::new(map.size, |at| body().all(|part| map.get(at + part)));
            assert_eq!(places.region_areas().len(), 1);
            assert!(map.floor().all(|at| body().any(|part| places.get(at - part))));
        }
    }
}

/// The pieces of rock that floor surrounds, which is the number of independent loops.
fn islands(map: &Map) -> i64 {
    let count = |steps: &[(i32, i32)]| {
        map.floor().filter(|&at| steps.iter().all(|&step| map.get(at + step.into()))).count() as i64
    };
    // Euler's formula, for one region.
    1 - count(&[]) + count(&[(1, 0)]) + count(&[(0, 1)]) - count(&[(1, 0), (0, 1), (1, 1)])
}

#[test]
fn loops_are_delivered() {
    for seed in 0..40 {
        let cave = Cave::default().size((120, 90));
        let [plain, looped] =
            [0, 5].map(|loops| assert_playable(&cave.clone().loops(loops).generate(seed).unwrap()));
        assert!(plain.floor().all(|at| looped.get(at)));
        assert!(islands(&looped) >= islands(&plain) + 5, "seed {seed}");
    }
}

/// Steps from `from` to each cell of `map` that can be reached.
fn walks(map: &Map, from: Point) -> HashMap<Point, u32> {
    let (mut steps, mut queue) = (HashMap::from([(from, 0)]), VecDeque::from([from]));
    while let Some(at) = queue.pop_front() {
        for side in at.sides().into_iter().filter(|&side| map.get(side)) {
            let next = steps[&at] + 1;
            steps.entry(side).or_insert_with(|| {
                queue.push_back(side);
                next
            });
        }
    }
    steps
}

#[test]
fn a_loop_saves_a_long_walk() {
    let mut judged = 0;
    for seed in 0..150 {
        let [plain, looped] = [0, 1].map(|loops| {
            Map::of(&Cave::default().size((40, 24)).loops(loops).generate(seed).unwrap())
        });
        // Otherwise the first attempt had no place for a loop, and this is another cave.
        if plain.floor().all(|at| looped.get(at)) {
            let is_mouth = |at: &Point| {
                at.sides().into_iter().any(|side| looped.get(side) && !plain.get(side))
            };
            let saving = |from: Point| {
                let after = walks(&looped, from);
                walks(&plain, from).into_iter().map(|(at, before)| before - after[&at]).max()
            };
            assert!(
                plain.floor().filter(is_mouth).filter_map(saving).max() >= Some(16),
                "seed {seed}"
            );
            judged += 1;
        }
    }
    assert!(judged > 75);
}

#[test]
fn a_small_cave_on_a_large_map_gets_its_loops_and_secrets() {
    for seed in 0..5 {
        let cave = Cave::default().method(Method::Aggregation).size((3000, 3000)).cells(3000);
        assert_eq!(cave.loops(2).secrets(2).generate(seed).unwrap().entities.len(), 4);
    }
}

#[test]
fn secrets_never_cost_a_region_that_would_be_joined() {
    for seed in 0..60 {
        let cave = Cave::default().size((150, 100)).fill(0.33);
        let [mut raw, secret] = [cave.clone().connect(Connect::None), cave.secrets(6)]
            .map(|cave| Map::of(&cave.generate(seed).unwrap()));
        for at in raw.clone().floor().filter(|&at| !secret.get(at)) {
            assert!(raw.flood(at) < 12, "seed {seed}");
        }
    }
}

#[test]
fn wide_diggers_keep_their_share_of_floor() {
    let map =
        assert_playable(&Cave::preset("mines").unwrap().passage_width(3).generate(7).unwrap());
    assert!((0.22..0.33).contains(&map.share()), "{}", map.share());
}

#[test]
fn each_secret_room_lies_behind_its_door_alone() {
    for (cave, seed) in each_method().flat_map(|cave| (0..60).map(move |seed| (cave.clone(), seed)))
    {
        let level = cave.secrets(4).generate(seed).unwrap();
        let mut shut = assert_playable(&level);
        let doors: Vec<Point> =
            level.entities.iter().filter(|entity| entity.is_secret()).map(|door| door.at).collect();
        assert_eq!(doors.len(), 4);
        for &door in &doors {
            let sides = door.sides().map(|side| shut.get(side));
            assert!(sides == [true, false, true, false] || sides == [false, true, false, true]);
            let index = shut.index(door);
            shut.cells[index] = false;
        }
        shut.flood(level.start().unwrap());
        assert!(!shut.get(level.goal().unwrap()), "the goal is behind a secret door");
        assert_eq!(shut.region_areas().len(), 4);
        assert!(shut.region_areas().iter().all(|area| (4..=48).contains(area)));
    }
}

#[test]
fn what_cannot_be_had_is_an_error_that_names_its_cause() {
    let small = Cave::default().size((12, 12));
    for (cave, param) in [
        (small.clone().fill(0.0), "fill"),
        (small.clone().loops(50), "loops"),
        (small.secrets(50), "secrets"),
    ] {
        let error = cave.generate(1).unwrap_err();
        assert_eq!((error.kind(), error.param()), (ErrorKind::Budget, Some(param)), "{error}");
        assert!(error.help().unwrap().contains(param));
    }
    assert!(refusal(Cave::default().size((3, 3))).contains("no room"));
    assert!(refusal(Cave::default().size((9, 9)).passage_width(8)).contains("fits nowhere"));
}
