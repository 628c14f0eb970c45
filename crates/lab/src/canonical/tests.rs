//! The turns and mirrors here are made on a level's JSON, and share nothing with those under test.

use std::collections::HashSet;

use levelsmith::formats::{self, Format, Options};
use levelsmith::prelude::*;
use levelsmith::{BitGrid, Direction};
use serde_json::{Value, json};

use super::{key, keys, terrain};

fn file(level: &Level) -> Value {
    let mut level = level.clone();
    level.atlas = None;
    serde_json::from_slice(&Format::Json.encode(&level, Options::default()).unwrap()).unwrap()
}

fn level(file: &Value) -> Level {
    formats::read(file.to_string().as_bytes()).unwrap()
}

/// The file after a quarter turn clockwise, or with east and west changed over.
fn moved(file: &Value, turns: bool) -> Value {
    let number = |value: &Value| value.as_i64().unwrap_or(1);
    let (mut file, width, height) = (file.clone(), number(&file["width"]), number(&file["height"]));
    let to = |x: i64, y: i64| if turns { [height - 1 - y, x] } else { [width - 1 - x, y] };
    let [columns, rows] = if turns { [height, width] } else { [width, height] };
    (file["width"], file["height"]) = (columns.into(), rows.into());
    let grid = |cell: &dyn Fn(usize, usize) -> Value| {
        let mut cells = vec![vec![Value::Null; columns as usize]; rows as usize];
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            cells[to(x, y)[1] as usize][to(x, y)[0] as usize] = cell(x as usize, y as usize);
        }
        cells
    };
    for floor in file["floors"].as_array_mut().unwrap() {
        let tiles = grid(&|x, y| floor["tiles"][y].as_str().unwrap()[x..=x].into());
        let line =
            |row: &Vec<Value>| row.iter().map(|tile| tile.as_str().unwrap()).collect::<String>();
        let mut turned = json!({"tiles": tiles.iter().map(line).collect::<Vec<_>>()});
        if floor["heights"].is_array() {
            turned["heights"] = json!(grid(&|x, y| floor["heights"][y][x].clone()));
        }
        *floor = turned;
    }
    let ways = Direction::ALL.map(Direction::name);
    for entity in file.get_mut("entities").into_iter().flat_map(|all| all.as_array_mut().unwrap()) {
        let [x, y, across, down] = ["x", "y", "width", "height"].map(|name| number(&entity[name]));
        let (a, b) = (to(x, y), to(x + across - 1, y + down - 1));
        (entity["x"], entity["y"]) = (a[0].min(b[0]).into(), a[1].min(b[1]).into());
        if entity["type"] == "door" && turns {
            (entity["width"], entity["height"]) = (down.into(), across.into());
        }
        for (name, value) in entity.as_object_mut().unwrap() {
            match (name.as_str(), ways.iter().position(|way| value == way)) {
                (_, Some(way)) => *value = ways[if turns { way + 1 } else { 4 - way } % 4].into(),
                ("to", _) => {
                    [value["x"], value["y"]] =
                        to(number(&value["x"]), number(&value["y"])).map(Value::from)
                }
                ("route" | "also", _) => value
                    .as_array_mut()
                    .unwrap()
                    .iter_mut()
                    .for_each(|at| *at = json!(to(number(&at[0]), number(&at[1])))),
                _ => {}
            }
        }
    }
    file
}

fn eight(file: &Value) -> Vec<Value> {
    let turns = |first| std::iter::successors(Some(first), |file| Some(moved(file, true))).take(4);
    turns(file.clone()).chain(turns(moved(file, false))).collect()
}

/// All that can turn, on terrain that is the same in every turn.
fn yard() -> Value {
    let floor = json!({"tiles": vec!["......"; 6]});
    json!({
        "format": 1, "kind": "map", "width": 6, "height": 6, "floors": [floor, floor], "stealth": {},
        "legend": {
            "#": {"name": "wall", "walkable": false},
            ".": {"name": "floor", "walkable": true},
            ",": {"name": "mud", "walkable": true, "slow": true},
            "~": {"name": "water", "walkable": false, "liquid": true},
        },
        "entities": [
            {"type": "start", "x": 0, "y": 1, "facing": "east"},
            {"type": "goal", "x": 5, "y": 3, "floor": 1},
            {"type": "door", "x": 1, "y": 2, "width": 3, "only": "south", "needs": [{"item": "key"}]},
            {"type": "link", "x": 4, "y": 4, "to": {"x": 1, "y": 0, "floor": 1}},
            {"type": "guard", "x": 2, "y": 3, "route": [[2, 3], [4, 3], [4, 5], [2, 5]]},
            {"type": "guard", "x": 0, "y": 5, "facing": "south"},
            {"type": "power-line", "x": 0, "y": 0, "to": {"x": 3, "y": 1}},
            {"type": "statue", "x": 5, "y": 0, "facing": "west", "value": 3},
        ],
    })
}

fn edited(mut file: Value, pointer: &str, value: Value) -> Level {
    let (parent, name) = pointer.rsplit_once('/').unwrap();
    let parent = file.pointer_mut(parent).unwrap();
    *match name.parse::<usize>() {
        Ok(index) => &mut parent[index],
        Err(_) => &mut parent[name],
    } = value;
    level(&file)
}

#[test]
fn all_eight_turns_of_every_kind_of_level_share_their_keys() {
    let mut levels = vec![
        level(&yard()),
        Rooms::default().size((40, 30)).generate(2).unwrap(),
        Dungeon::default().size((6, 6)).generate(2).unwrap(),
        Puzzle::default().par(8).height(3).generate(2).unwrap(),
        City::default().size((24, 24)).generate(2).unwrap(),
    ];
    let mut stream = Seed::from(5).stream("maps");
    for size in [(1, 1), (63, 2), (64, 64), (65, 3), (128, 2), (130, 67)] {
        levels.push(Level::two_kind("map", BitGrid::from_fn(size.into(), |_| stream.chance(0.6))));
    }
    for original in &levels {
        for (way, turned) in eight(&file(original)).iter().enumerate() {
            assert_eq!(keys(&level(turned)), keys(original), "{} in way {way}", original.kind);
        }
        assert_eq!(keys(original).terrain, terrain(original));
    }
    assert_eq!(levels.iter().map(key).collect::<HashSet<_>>().len(), levels.len());
}

#[test]
fn maps_of_three_by_three_fall_into_the_classes_that_a_plain_search_finds() {
    let (mut pairs, size) = (HashSet::new(), Size::new(3, 3));
    for bits in 1..512 {
        let grid = BitGrid::from_fn(size, |at| bits >> (3 * at.y + at.x) & 1 == 1);
        let view = |way: i32| {
            let turn = |at: Point| {
                (0..way % 4).fold(Point::new(at.x * (1 - way / 4 * 2), at.y), |at, _| at.turned())
            };
            let tiles: Vec<Point> = grid.ones().map(turn).collect();
            let (left, top) = (
                tiles.iter().map(|at| at.x).min().unwrap(),
                tiles.iter().map(|at| at.y).min().unwrap(),
            );
            tiles.iter().map(|at| 1 << (3 * (at.y - top) + at.x - left)).sum::<u32>()
        };
        pairs.insert(((0..8).map(view).min(), key(&Level::two_kind("map", grid.clone()))));
    }
    let (classes, keys): (HashSet<_>, HashSet<_>) = pairs.iter().copied().unzip();
    assert_eq!([classes.len(), keys.len()], [pairs.len(); 2]);
}

#[test]
fn near_misses_have_keys_of_their_own() {
    let mut heights = vec![vec![0; 6]; 6];
    heights[1][2] = 1;
    let misses = [
        ("/floors/0/tiles/1", json!(".#....")),
        ("/floors/1/tiles/1", json!(".#....")),
        ("/floors/0/tiles/1", json!("....#.")),
        ("/floors/0/tiles/1", json!(".,....")),
        ("/floors/0/tiles/1", json!(".~....")),
        ("/floors/0/heights", json!(heights)),
        ("/entities/0/facing", json!("west")),
        ("/entities/0/holds", json!(["key"])),
        ("/entities/1/floor", json!(0)),
        ("/entities/1/y", json!(2)),
        ("/entities/2/width", json!(2)),
        ("/entities/2/height", json!(2)),
        ("/entities/2/only", json!("north")),
        ("/entities/2/needs/0/count", json!(2)),
        ("/entities/3/to/x", json!(2)),
        ("/entities/3/to/floor", json!(0)),
        ("/entities/4/route", json!([[2, 3], [2, 5], [4, 5], [4, 3]])),
        ("/entities/5/facing", json!("north")),
        ("/entities/6/to/y", json!(2)),
        ("/entities/7/facing", json!("east")),
        ("/entities/7/value", json!(4)),
        ("/stealth/sight", json!(5)),
    ];
    let mut seen = HashSet::from([key(&level(&yard()))]);
    for (pointer, value) in misses {
        let miss = edited(yard(), pointer, value);
        assert!(seen.insert(key(&miss)), "{pointer}");
        assert_eq!(terrain(&miss) != terrain(&level(&yard())), pointer.starts_with("/floors"));
    }
}

#[test]
fn another_way_to_write_a_level_is_no_other_level() {
    let steps = json!([[2, 3], [3, 3], [4, 3], [4, 4], [4, 5], [3, 5], [2, 5], [2, 4]]);
    let line = json!({"type": "power-line", "x": 3, "y": 1, "to": {"x": 0, "y": 0}});
    for (pointer, value) in [
        ("/entities/4/route", steps),
        ("/entities/5/facing", Value::Null),
        ("/entities/6", line),
        ("/stealth", json!({"sight": 12, "period": 4000})),
    ] {
        assert_eq!(key(&edited(yard(), pointer, value)), key(&level(&yard())), "{pointer}");
    }
    let mut shuffled = level(&yard());
    shuffled.entities.reverse();
    assert_eq!(key(&shuffled), key(&level(&yard())));
}

#[test]
fn start_and_goal_count_in_a_puzzle_but_not_in_a_cave() {
    let cave = |text: &str| formats::read(text.as_bytes()).unwrap();
    let puzzle = |text: &str, block: Value| edited(file(&cave(text)), "/puzzle", block);
    assert_eq!(key(&cave("S..G\n.###")), key(&cave(".S..\nG###")));

    let plain = keys(&puzzle("S..G\n.###", json!({})));
    let claims = json!({"rules": "reach", "slots": [12, 4, 4], "par": 4, "solution": "RWWW"});
    assert_eq!(keys(&puzzle("######\n##S..G\n##.###", claims)), plain);
    let heights = json!([[3, 3, 3, 3], [3, 0, 9, 0]]);
    assert_eq!(
        keys(&edited(file(&puzzle("S..G\n.###", json!({}))), "/floors/0/heights", heights)),
        plain
    );
    for other in [puzzle(".S.G\n.###", json!({})), puzzle("S..G\n.###", json!({"slots": [3]}))] {
        assert!(key(&other) != plain.level && terrain(&other) == plain.terrain);
    }
}

#[test]
fn where_a_door_lies_counts_only_if_one_can_be_shut() {
    let hall = |x: u32, needs: Value| {
        let doors = json!([{"type": "door", "x": x, "y": 0, "needs": needs}]);
        key(&edited(file(&formats::read(b".....\n.####").unwrap()), "/entities", doors))
    };
    assert_eq!(hall(1, json!([])), hall(3, json!([])));
    assert_ne!(hall(1, json!([{"item": "key"}])), hall(3, json!([{"item": "key"}])));
}
