use levelsmith::cave::{Connect, Directions, Growth, Method, Pattern, Spawn, Symmetry};
use levelsmith::prelude::*;

use crate::{Map, refusal};

fn raw(method: Method) -> Cave {
    Cave::default().method(method).connect(Connect::None)
}

fn map(cave: Cave, seed: u64) -> Map {
    let level = cave.generate(seed).unwrap();
    assert!(level.entities.is_empty());
    Some(Map::of(&level)).filter(Map::has_outer_wall).unwrap()
}

#[test]
fn the_classic_settings_give_the_known_values() {
    for (generations, share, regions) in
        [(0, 0.448, None), (2, 0.52, Some(3600)), (10, 0.61, Some(2100))]
    {
        let cave = map(raw(Method::Automaton).size((1000, 1000)).generations(generations), 1);
        assert!((cave.share() - share).abs() < 0.01, "{}", cave.share());
        assert!(regions.is_none_or(|known| cave.region_areas().len().abs_diff(known) < known / 10));
    }
}

#[test]
fn generation_zero_is_the_field_that_every_rule_starts_from() {
    let field = raw(Method::Automaton).generations(0).generate(3).unwrap();
    for cave in [raw(Method::Automaton), raw(Method::Automaton).birth_limit(5).death_limit(2)] {
        let cave = cave.generations(4);
        assert!(map(cave.clone().from(&field), 99) == map(cave, 3));
    }
    let by_rule =
        raw(Method::Automaton).rule("B678/S2345678".parse::<levelsmith::cave::Rule>().unwrap());
    assert!(map(by_rule, 3) == map(raw(Method::Automaton).birth_limit(5).death_limit(2), 3));
}

#[test]
fn diggers_carve_their_target_exactly() {
    for spawn in [Spawn::Centre, Spawn::Anywhere, Spawn::Mixed, Spawn::Floor] {
        for (size, fill) in [
            ((60, 40), 0.45),
            ((300, 200), 0.3),
            ((3000, 3), 0.9),
            ((5, 2000), 0.6),
            ((30, 30), 1.0),
            ((9, 9), 0.0),
        ] {
            let inner = f64::from((size.0 - 2) * (size.1 - 2));
            let base = raw(Method::Diggers).size(size).fill(fill).spawn(spawn);
            let variants = [
                base.clone(),
                base.clone().diggers(1),
                base.clone().diggers(2).max_diggers(50).lifespan(1),
                base.clone().directions(Directions::Eight).turn_back(false),
                base.momentum(1.0),
            ];
            for (seed, cave) in (0..).zip(variants) {
                assert_eq!(map(cave, seed).floor().count() as f64, (fill * inner).round());
            }
        }
    }
    assert_eq!(map(raw(Method::Diggers).cells(777), 1).floor().count(), 777);
}

#[test]
fn a_lone_digger_leaves_one_region_unless_it_steps_diagonally() {
    for seed in 0..50 {
        for size in [(50, 50), (600, 6)] {
            let cave = raw(Method::Diggers).size(size).diggers(1);
            let walk = map(cave, seed);
            assert!(walk.get(Point::new(size.0 as i32 / 2, size.1 as i32 / 2)));
            assert_eq!(walk.region_areas().len(), 1);
        }
    }
    let diagonal = raw(Method::Diggers).size((200, 200)).diggers(1).directions(Directions::Eight);
    assert!(map(diagonal, 1).region_areas().len() > 1);
}

/// The cluster's middle, and its radius of gyration.
fn gyration(cluster: &Map) -> ([f64; 2], f64) {
    let count = cluster.floor().count() as f64;
    let mean = |measure: &dyn Fn(f64, f64) -> f64| {
        cluster.floor().map(|at| measure(at.x.into(), at.y.into())).sum::<f64>() / count
    };
    let middle = [mean(&|x, _| x), mean(&|_, y| y)];
    (middle, mean(&|x, y| (x - middle[0]).powi(2) + (y - middle[1]).powi(2)).sqrt())
}

#[test]
fn aggregation_has_the_dimension_of_true_dla_and_leans_no_way() {
    let grown = |cells| {
        (0..12).map(move |seed| {
            gyration(&map(raw(Method::Aggregation).size((901, 901)).cells(cells), seed))
        })
    };
    let [small, large] =
        [1000, 30_000].map(|cells| grown(cells).map(|(_, radius)| radius).sum::<f64>());
    let dimension = 30f64.ln() / (large / small).ln();
    assert!((1.64..1.76).contains(&dimension), "{dimension}");
    for axis in [0, 1] {
        let lean = grown(10_000).map(|(middle, _)| middle[axis] - 450.0).sum::<f64>() / 12.0;
        assert!(lean.abs() < 4.0, "{lean}");
    }
}

#[test]
fn less_stickiness_gives_a_denser_cluster() {
    let radius = |stickiness| {
        gyration(&map(
            raw(Method::Aggregation).size((300, 300)).cells(3000).stickiness(stickiness),
            1,
        ))
        .1
    };
    assert!(radius(0.05) < 0.8 * radius(1.0));
}

#[test]
fn aggregation_grows_its_target_exactly_and_in_one_piece() {
    for (seed, &growth) in (0..).zip(Growth::ALL) {
        for (brush, fill) in [(1, 0.3), (2, 0.5), (5, 0.4), (1, 1.0)] {
            let cluster = map(
                raw(Method::Aggregation).size((62, 42)).growth(growth).brush(brush).fill(fill),
                seed,
            );
            assert_eq!(cluster.floor().count() as f64, (fill * 2400.0_f64).round());
            assert!(growth == Growth::Scattered || cluster.region_areas().len() == 1);
        }
    }
}

#[test]
fn a_particle_that_is_shut_in_still_sticks() {
    let cave = raw(Method::Aggregation).size((30, 20)).fill(1.0).stickiness(0.01);
    assert_eq!(map(cave, 1).floor().count(), 28 * 18);
}

#[test]
fn symmetric_growth_is_symmetric() {
    let images = [
        (Symmetry::Horizontal, [true, false]),
        (Symmetry::Vertical, [false, true]),
        (Symmetry::Rotational, [true; 2]),
        (Symmetry::Both, [true, false]),
    ];
    for (symmetry, [across, down]) in images {
        let cluster =
            map(raw(Method::Aggregation).size((60, 40)).cells(600).brush(2).symmetry(symmetry), 5);
        let image = |at: Point| {
            Point::new(if across { 59 - at.x } else { at.x }, if down { 39 - at.y } else { at.y })
        };
        assert!(cluster.floor().all(|at| cluster.get(image(at))), "{symmetry:?}");
    }
}

#[test]
fn noise_is_cut_where_it_gives_the_fill() {
    for size in [(40, 30), (300, 200), (1500, 1100), (9000, 12)] {
        for (pattern, fill) in [
            (Pattern::Blobs, 0.0),
            (Pattern::Blobs, 0.45),
            (Pattern::Veins, 0.2),
            (Pattern::Blobs, 0.9),
            (Pattern::Veins, 1.0),
        ] {
            let cave = map(raw(Method::Noise).size(size).pattern(pattern).fill(fill), 2);
            let share = cave.floor().count() as f64 / f64::from((size.0 - 2) * (size.1 - 2));
            assert!((share - fill).abs() < 0.01, "{share} for {fill} at {size:?}");
        }
    }
    let endless =
        Map::of(&raw(Method::Noise).size((1000, 1000)).chunk((5, -5)).generate(2).unwrap());
    assert!((endless.share() - 0.45).abs() < 0.02, "{}", endless.share());
}

#[test]
fn noise_gives_its_fill_inside_an_outline() {
    let outline = levelsmith::BitGrid::from_fn(Size::new(80, 48), |at| {
        matches!((at.x, at.y), (30..50, 10..20))
    });
    assert_eq!(map(raw(Method::Noise).outline(outline), 1).floor().count(), 90);
}

#[test]
fn settings_that_are_given_have_an_effect() {
    assert!(map(raw(Method::Noise).birth_limit(1), 1) != map(raw(Method::Noise), 1));
    let diggers =
        |momentum| map(raw(Method::Diggers).directions(Directions::Eight).momentum(momentum), 1);
    assert!(diggers(0.97) != diggers(0.99) && diggers(0.999) != diggers(1.0));

    let cells = serde_json::json!({"cells": 500, "connect": "none"});
    let plan = levelsmith::registry::find("cave")
        .unwrap()
        .plan(Some("warren"), cells.as_object().unwrap());
    assert_eq!(plan.unwrap().generate(1).unwrap().walkable(0).count(), 500);
}

#[test]
fn more_chambers_and_borders_give_more_floor() {
    let share = |chambers, borders| {
        map(raw(Method::Voronoi).size((300, 300)).chambers(chambers).borders(borders), 1).share()
    };
    assert_eq!(share(0.0, 0.0), 0.0);
    assert!(share(0.0, 0.4) < share(0.0, 1.0) && share(0.2, 0.0) < share(0.6, 0.0));
}

#[test]
fn parameters_that_do_not_go_together_are_refused() {
    let rule = levelsmith::cave::Rule::CAVES;
    for (cave, words) in [
        (Cave::default().diggers(9), "`diggers` does not apply when `method` is automaton"),
        (raw(Method::Noise).secrets(1), "`secrets` does not apply when `connect` is none"),
        (Cave::default().rule(rule).death_limit(3), "cannot be used together"),
        (raw(Method::Diggers).cells(5).fill(0.5), "cannot be used together"),
        (raw(Method::Diggers).cells(9999), "only 3,588"),
        (raw(Method::Diggers).diggers(9).max_diggers(3), "`max_diggers` is 3"),
        (Cave::default().fill(f64::NAN), "from 0 to 1"),
        (Cave::default().size((0, 5)), "is empty"),
        (Cave::default().size((40_000, 40_000)), "beyond the limit"),
    ] {
        assert!(refusal(cave.clone()).contains(words), "{}", refusal(cave));
    }
}
