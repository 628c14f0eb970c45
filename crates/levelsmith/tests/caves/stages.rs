use std::collections::{HashSet, VecDeque};

use levelsmith::cave::{Connect, Making, Method, Paint, Pass, Stage};
use levelsmith::params::{Mark, Stencil};
use levelsmith::prelude::*;

use crate::Map;

fn map(stage: &Stage) -> Map {
    Map::new(stage.floor.size(), |at| stage.floor.get(at))
}

fn count(stage: &Stage, name: &str) -> usize {
    stage.counts.iter().find(|count| count.0 == name).unwrap().1 as usize
}

fn of_pass(making: &Making, pass: Pass) -> impl Iterator<Item = &Stage> {
    making.stages().iter().filter(move |stage| stage.pass == pass)
}

fn painted(making: &Making, stage: usize) -> Vec<u8> {
    let mut cells = vec![0; making.level().size().area() as usize];
    making.paint(stage, &mut cells);
    cells
}

fn arena() -> Stencil {
    Stencil::from_fn(Size::new(70, 40), |at| match at.steps_to(Point::new(30, 20)) {
        0..2 => Mark::Wall,
        2..7 => Mark::Floor,
        _ => Mark::Free,
    })
}

/// The making of a level, whose stages lead to just that level.
#[track_caller]
fn faithful(cave: &Cave, seed: u64) -> Making {
    let (making, level) = (cave.making(seed).unwrap(), cave.generate(seed).unwrap());
    let recipe = &level.recipe;
    assert_eq!(making.level(), &level);
    let [.., before, last] = making.stages() else { panic!("{recipe:?}") };
    // The last stage only adds the start and the goal, so the passes themselves must get there.
    assert!(map(before) == Map::of(&level) && map(last) == Map::of(&level), "{recipe:?}");
    assert!(making.stages().is_sorted_by_key(|stage| stage.pass), "{recipe:?}");
    assert!(making.stages().len() <= 127 && last.pass == Pass::Finished, "{recipe:?}");
    making
}

#[test]
fn the_stages_of_every_preset_end_in_its_level() {
    for (seed, preset) in (1..).zip(Cave::PRESETS) {
        let cave = (preset.params)();
        faithful(&cave, seed);
        let mut raw = cave.clone().connect(Connect::None);
        raw.min_region = None;
        let apart = faithful(&raw, seed);
        let regions = of_pass(&apart, Pass::Regions).next().unwrap();
        assert_eq!(count(regions, "regions"), Map::of(apart.level()).region_areas().len());
        faithful(&raw.mask(arena()), seed);
        faithful(&cave.clone().mask(arena()), seed);
        faithful(&cave.loops(1), seed);
    }
    for method in [Method::Automaton, Method::Noise, Method::Voronoi] {
        let chunk = Cave::default().method(method).generations(3).chunk((-2, 5));
        faithful(&chunk, 1);
        faithful(&chunk.connect(Connect::None), 1);
    }
    faithful(
        &Cave::default().method(Method::Diggers).passage_width(3).connect(Connect::Largest),
        1,
    );
    let solid =
        faithful(&Cave::default().method(Method::Aggregation).cells(0).connect(Connect::None), 1);
    assert!(
        painted(&solid, solid.stages().len() - 1).iter().all(|&paint| paint == Paint::Rock as u8)
    );
}

#[test]
fn the_stages_are_those_of_the_attempt_that_held() {
    for preset in Cave::PRESETS {
        // As many secret rooms as make some attempt fall short.
        let cave = |secrets: u32| (preset.params)().size((22, 14)).secrets(secrets);
        let is_retried = |&(secrets, seed): &(u32, u64)| {
            cave(secrets).making(seed).is_ok_and(|making| !making.discarded().is_empty())
        };
        let mut trials = (1..12).flat_map(|secrets| (0..4).map(move |seed| (secrets, seed)));
        let (secrets, seed) = trials.find(is_retried).expect(preset.name);
        let making = faithful(&cave(secrets), seed);

        let raw = of_pass(&making, Pass::Regions).next().unwrap();
        assert!(
            making.stages().iter().rfind(|stage| stage.pass < Pass::Fitting).unwrap().floor
                == raw.floor
        );
        let [.., before, secrets, _] = making.stages() else { panic!() };
        assert!(before.floor.ones().all(|at| secrets.floor.get(at)), "{}", preset.name);
    }
}

#[test]
fn each_generation_is_the_cave_that_stops_there() {
    let raw = Cave::default().connect(Connect::None);
    let life = raw.clone().rule("B3/S23".parse::<levelsmith::cave::Rule>().unwrap()).size((20, 20));
    for (cave, last, shown) in
        [(raw.clone().mask(arena()), 6, 6), (raw.chunk((3, -1)), 4, 4), (life, 130, 119)]
    {
        let making = faithful(&cave.clone().generations(last), 9);
        assert_eq!(of_pass(&making, Pass::Smoothing).count(), shown);
        for stage in of_pass(&making, Pass::Smoothing).step_by(shown / 10 + 1) {
            let stopped = cave.clone().generations(count(stage, "generation") as u32);
            assert!(map(stage) == Map::of(&stopped.generate(9).unwrap()));
        }
    }
}

#[test]
fn growth_only_adds_floor_and_diggers_stand_on_it() {
    let diggers = Cave::default().method(Method::Diggers);
    for cave in [diggers.clone(), diggers.passage_width(2), Cave::preset("lair").unwrap()] {
        let making = faithful(&cave, 3);
        let growth: Vec<_> =
            making.stages().iter().filter(|stage| stage.pass < Pass::Fitting).collect();
        assert!(growth.len() > 15, "{}", growth.len());
        for (before, after) in growth.iter().zip(&growth[1..]) {
            assert!(
                before.floor.ones().all(|at| after.floor.get(at)) && before.floor != after.floor
            );
            assert_eq!(count(after, "opened"), count(after, "floor") - count(before, "floor"));
            assert_eq!(after.diggers.len(), if after.pass == Pass::Digging { 4 } else { 0 });
            assert!(after.diggers.iter().all(|&at| after.floor.get(at)));
        }
    }
}

#[test]
fn counts_and_paints_agree_with_a_flood_fill() {
    for (seed, side) in [(1, 1), (2, 1), (4, 1), (5, 2)] {
        let cave = Cave::preset("grottoes").unwrap().size((128, 40)).loops(2).secrets(2);
        let making = faithful(&cave.passage_width(side), seed);
        let rocks =
            [Paint::Rock, Paint::Closed, Paint::Border, Paint::Filled].map(|paint| paint as u8);
        for (index, stage) in making.stages().iter().enumerate() {
            let (map, paints) = (map(stage), painted(&making, index));
            let cells_of =
                |paint: Paint| paints.iter().filter(|&&other| other == paint as u8).count();
            assert!(
                paints.iter().map(|paint| !rocks.contains(paint)).eq(map.cells.iter().copied())
            );
            assert_eq!(count(stage, "floor"), map.floor().count());
            match stage.pass {
                Pass::Smoothing => assert_eq!(cells_of(Paint::Opened), count(stage, "opened")),
                Pass::Regions if side == 1 => {
                    assert_eq!(count(stage, "regions"), map.region_areas().len());
                    assert_eq!(Some(cells_of(Paint::Region)), map.region_areas().into_iter().max());
                    assert_eq!(cells_of(Paint::Region), count(stage, "largest"));
                    let used: HashSet<_> = paints.iter().collect();
                    assert_eq!(used.len(), map.region_areas().len() + 1);
                }
                Pass::Filling => assert_eq!(cells_of(Paint::Filled), count(stage, "filled")),
                Pass::Tunnels => {
                    assert_eq!(map.region_areas().len(), 1);
                    assert_eq!(cells_of(Paint::Tunnel), count(stage, "dug"));
                }
                Pass::Loops => assert_eq!(cells_of(Paint::Loop), count(stage, "dug")),
                Pass::Secrets => assert_eq!(cells_of(Paint::Secret), count(stage, "dug")),
                Pass::Finished => {
                    let ways_out =
                        |at: Point| at.sides().into_iter().filter(|&side| map.get(side)).count();
                    assert_eq!(
                        count(stage, "dead ends"),
                        map.floor().filter(|&at| ways_out(at) == 1).count()
                    );
                    assert_eq!(count(stage, "steps to the goal"), steps(&map, making.level()));
                    assert_eq!(cells_of(Paint::Floor), 0);
                }
                _ => {}
            }
        }
        for pass in [Pass::Regions, Pass::Filling, Pass::Tunnels, Pass::Loops, Pass::Secrets] {
            assert_eq!(of_pass(&making, pass).count(), 1, "{pass:?}");
        }
    }
}

fn steps(map: &Map, level: &Level) -> usize {
    let start = level.start().unwrap();
    let (mut queue, mut seen) = (VecDeque::from([(start, 0)]), HashSet::from([(start.x, start.y)]));
    loop {
        let (at, steps) = queue.pop_front().unwrap();
        if Some(at) == level.goal() {
            return steps;
        }
        let fresh =
            at.sides().into_iter().filter(|&side| map.get(side) && seen.insert((side.x, side.y)));
        queue.extend(fresh.map(|side| (side, steps + 1)));
    }
}

#[test]
fn a_large_cave_has_fewer_stages_and_a_vast_one_is_refused() {
    let cave = Cave::default()
        .size((4000, 4000))
        .method(Method::Diggers)
        .cells(20_000)
        .connect(Connect::None);
    let making = cave.making(1).unwrap();
    let carving = of_pass(&making, Pass::Digging).map(|stage| size_of_val(stage.floor.words()));
    assert!((24 << 20..=32 << 20).contains(&carving.sum::<usize>()));

    let error = Cave::default().size((8193, 8193)).making(1).unwrap_err();
    assert_eq!(error.param(), Some("size"));
    let hopeless = Cave::default().size((6, 6)).secrets(20);
    assert_eq!(
        hopeless.making(1).unwrap_err().to_string(),
        hopeless.generate(1).unwrap_err().to_string()
    );
}
