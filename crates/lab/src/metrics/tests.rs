use std::collections::{HashMap, HashSet, VecDeque};

use levelsmith::level::Entity;
use levelsmith::prelude::*;
use levelsmith::{BitGrid, formats};
use serde_json::json;

use super::*;

fn read(level: &Level, name: &str) -> Option<f64> {
    Gauge::new(level).read(named(name).unwrap())
}

fn flood(from: Point, next: impl Fn(Point) -> Vec<Point>) -> HashMap<Point, u32> {
    let (mut steps, mut queue) = (HashMap::from([(from, 0)]), VecDeque::from([from]));
    while let Some(at) = queue.pop_front() {
        for to in next(at) {
            if !steps.contains_key(&to) {
                steps.insert(to, steps[&at] + 1);
                queue.push_back(to);
            }
        }
    }
    steps
}

fn areas(tiles: &[Point], next: impl Fn(Point) -> Vec<Point>) -> Vec<f64> {
    let (mut seen, mut areas) = (HashSet::new(), Vec::new());
    for &tile in tiles {
        if !seen.contains(&tile) {
            let region = flood(tile, &next);
            areas.push(region.len() as f64);
            seen.extend(region.into_keys());
        }
    }
    areas
}

#[test]
fn the_shape_of_random_maps_is_as_counted_tile_by_tile() {
    let mut stream = Seed::from(1).stream("maps");
    for width in [1, 2, 7, 20, 63, 64, 65, 127, 128, 130].repeat(3) {
        let (size, fill) = (Size::new(width, 1 + stream.below(9)), 0.5 + 0.45 * stream.share());
        let mut grid = BitGrid::from_fn(size, |_| stream.chance(fill));
        let [start, goal] = [0; 2].map(|_| stream.point(size));
        [start, goal].into_iter().for_each(|end| grid.set(end, true));
        let mut level = Level::two_kind("map", grid.clone());
        level.entities = vec![Entity::start(start), Entity::goal(goal)];

        let floor: Vec<Point> = size.points().filter(|&at| grid.get(at)).collect();
        let open =
            |at: Point| at.sides().into_iter().filter(|&to| grid.get(to)).collect::<Vec<_>>();
        let count = |is: &dyn Fn(Point) -> bool| floor.iter().filter(|&&at| is(at)).count() as f64;
        let (tiles, regions, far) = (floor.len() as f64, areas(&floor, open), size.far_corner());
        let ring = Size::new(size.width + 2, size.height + 2);
        let is_wall = |at: &Point| ring.contains(*at) && !grid.get(*at - Point::new(1, 1));
        let walls: Vec<Point> = ring.points().filter(is_wall).collect();
        let islands =
            areas(&walls, |at| at.around().into_iter().filter(is_wall).collect()).len() - 1;
        let path = flood(start, open).get(&goal).map(|&steps| f64::from(steps));
        let is_corridor = |at| matches!(open(at)[..], [a, b] if a.x == b.x || a.y == b.y);
        let mirrors = [
            count(&|at| grid.get(Point::new(far.x - at.x, at.y))),
            count(&|at| grid.get(Point::new(at.x, far.y - at.y))),
        ];
        let expected = [
            ("floor_tiles", Some(tiles)),
            ("openness", Some(tiles / size.area() as f64)),
            ("regions", Some(regions.len() as f64)),
            ("largest_region", Some(regions.iter().copied().fold(0.0, f64::max) / tiles)),
            ("reachable", Some(regions.iter().map(|area| (area / tiles).powi(2)).sum())),
            ("dead_ends", Some(count(&|at| open(at).len() == 1))),
            ("corridors", Some(count(&is_corridor) / tiles)),
            ("loops", Some(islands as f64)),
            (
                "roughness",
                Some(floor.iter().map(|&at| 4.0 - open(at).len() as f64).sum::<f64>() / tiles),
            ),
            ("symmetry", Some(mirrors[0].max(mirrors[1]) / tiles)),
            ("path_length", path),
            (
                "detour",
                path.filter(|_| start != goal).map(|path| path / f64::from(start.steps_to(goal))),
            ),
        ];
        for (name, expected) in expected {
            let [found, expected] =
                [read(&level, name), expected].map(|x| x.map(|x| format!("{x:.9}")));
            assert_eq!(found, expected, "{name} from {start} to {goal} of {grid:?}");
        }
    }
}

#[test]
fn links_join_regions_and_one_way_doors_lengthen_the_path() {
    let level = |only: &str| {
        let file = json!({
            "format": 1, "kind": "dungeon", "width": 3, "height": 3,
            "legend": {"#": {"name": "wall", "walkable": false}, ".": {"name": "floor", "walkable": true}},
            "floors": [{"tiles": ["...", ".#.", "..."]}, {"tiles": ["..#", "###", "#.#"]}],
            "entities": [
                {"type": "start", "x": 0, "y": 0},
                {"type": "door", "x": 1, "y": 0, "only": only, "needs": [{"item": "key"}]},
                {"type": "door", "x": 1, "y": 2, "secret": true},
                {"type": "item", "x": 0, "y": 1, "item": "key"},
                {"type": "link", "x": 2, "y": 0, "to": {"x": 0, "y": 0, "floor": 1}},
                {"type": "goal", "x": 1, "y": 0, "floor": 1},
            ],
        });
        formats::read(file.to_string().as_bytes()).unwrap()
    };
    assert_eq!(read(&level("east"), "path_length"), Some(4.0));
    let names = ["path_length", "regions", "loops", "doors", "locks", "items", "secrets", "floors"];
    let expected = [8.0, 2.0, 1.0, 2.0, 1.0, 1.0, 1.0, 2.0];
    assert_eq!(names.map(|name| read(&level("west"), name)), expected.map(Some));
    assert_eq!(read(&level("west"), "reachable"), Some(101.0 / 11.0 / 11.0));
    assert_eq!(read(&level("west"), "detour"), None);
}

#[test]
fn what_a_level_does_not_state_is_worked_out() {
    let puzzle = Puzzle::default().par(8).generate(3).unwrap();
    let city = City::default().size((24, 24)).generate(3).unwrap();
    assert_eq!(read(&puzzle, "par"), Some(8.0));
    assert!(read(&puzzle, "difficulty").is_some() && read(&city, "slack") > Some(0.0));
    for level in [puzzle, city] {
        let mut bare = level.clone();
        bare.blocks.retain(|name, _| name == "stealth");
        assert_eq!(of(&bare), of(&level));
    }
}

#[test]
fn a_metric_is_absent_where_it_does_not_apply() {
    let present = |level: &Level| -> Vec<&str> {
        let values = ALL.iter().zip(of(level)).filter_map(|(metric, value)| Some((metric, value?)));
        let name = |(metric, value): (&Metric, f64)| {
            assert!(value.is_finite() && (!metric.is_whole || value.fract() == 0.0), "{metric:?}");
            metric.name
        };
        values.map(name).collect()
    };
    let own = ["reachable", "path_length", "backtracking", "par", "slack"];
    let has = |level: Level| own.map(|name| present(&level).contains(&name));
    let dungeon = Dungeon::default().generate(1).unwrap();
    let stated = dungeon.atlas.as_ref().unwrap().measures.backtracking;
    assert_eq!(read(&dungeon, "backtracking"), Some(stated.into()));
    assert_eq!(has(dungeon), [true, true, true, false, false]);
    assert_eq!(
        has(Cave::default().size((30, 20)).generate(1).unwrap()),
        [true, true, false, false, false]
    );
    assert_eq!(has(Level::two_kind("map", BitGrid::new(Size::new(3, 3)))), [false; 5]);
    assert_eq!(named("opennes").unwrap_err().help(), Some("did you mean `openness`?"));
}
