//! Printed maps and Universal VTT files.

use levelsmith::formats::{Edition, Format, Options};
use levelsmith::prelude::*;
use levelsmith::{BitGrid, City};
use serde_json::{Value, json};

use crate::{awkward, drawn, list, random_grid, trials};

type Segment = [[f64; 2]; 2];

fn written(level: &Level, format: Format, edition: Edition) -> String {
    String::from_utf8(format.encode(level, Options::scale(4).with_edition(edition)).unwrap())
        .unwrap()
}

fn vtt(level: &Level, edition: Edition) -> Value {
    serde_json::from_str(&written(level, Format::Dd2vtt, edition)).unwrap()
}

fn segments(line: &Value) -> Vec<Segment> {
    let spots: Vec<_> =
        list(line).iter().map(|spot| ["x", "y"].map(|axis| spot[axis].as_f64().unwrap())).collect();
    spots.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

/// The tiles whose middles the closed lines go round.
fn enclosed(lines: &[Segment], size: Size) -> BitGrid {
    let mut inside = BitGrid::new(size);
    for &[[x, y], [to_x, to_y]] in lines {
        for row in (y.min(to_y) - 0.499).ceil() as i32..(y.max(to_y) - 0.499).ceil() as i32 {
            let crossing = x + (to_x - x) * (f64::from(row) + 0.499 - y) / (to_y - y);
            for at in (0..crossing.round() as i32).map(|column| Point::new(column, row)) {
                inside.set(at, !inside.get(at));
            }
        }
    }
    inside
}

/// The outline of the first floor of a printed map, in tiles, with each curve in four pieces.
fn printed_outline(svg: &str) -> Vec<Segment> {
    let data = svg.split("<path id=\"floor-0\" d=\"").nth(1).unwrap().split('"').next().unwrap();
    let (mut lines, [mut pen, mut first, mut control]) = (Vec::new(), [[0.0; 2]; 3]);
    for (start, command) in data.match_indices(char::is_alphabetic) {
        let numbers =
            data[start + 1..].split(char::is_alphabetic).next().unwrap().replace('-', " -");
        let numbers: Vec<f64> =
            numbers.split_whitespace().map(|it| it.parse::<f64>().unwrap() / 40.0).collect();
        let point = |index: usize| [0, 1].map(|axis| pen[axis] + numbers[2 * index + axis]);
        let end;
        (control, end) = match command {
            "M" => {
                (first, pen) = ([numbers[0], numbers[1]], [numbers[0], numbers[1]]);
                continue;
            }
            "q" => (point(0), point(1)),
            "t" => ([0, 1].map(|axis| 2.0 * pen[axis] - control[axis]), point(0)),
            "l" => (pen, point(0)),
            _ => (pen, first),
        };
        let at = |t: f64| {
            [0, 1].map(|axis| {
                (1.0 - t).powi(2) * pen[axis]
                    + 2.0 * t * (1.0 - t) * control[axis]
                    + t * t * end[axis]
            })
        };
        lines.extend([0.0, 0.25, 0.5, 0.75].map(|t| [at(t), at(t + 0.25)]));
        pen = end;
    }
    lines
}

#[test]
fn walls_part_the_middle_of_every_floor_tile_from_that_of_every_wall() {
    for seed in 0..trials(60) {
        let grid = random_grid(seed);
        let level = Level::two_kind(if seed % 3 == 0 { "rooms" } else { "cave" }, grid.clone());
        let svg = written(&level, Format::Svg, Edition::GameMaster);
        assert_eq!(enclosed(&printed_outline(&svg), grid.size()), grid, "seed {seed}");
        let walls: Vec<_> = list(&vtt(&level, Edition::Player)["line_of_sight"])
            .iter()
            .flat_map(segments)
            .collect();
        assert_eq!(enclosed(&walls, grid.size()), grid, "seed {seed}");
    }
}

#[test]
fn caves_are_smooth_and_rooms_are_square() {
    let is_slanted =
        |&[from, to]: &Segment| (0..2).all(|axis| (from[axis] - to[axis]).abs() > 1e-9);
    let outline = |level: Level| printed_outline(&written(&level, Format::Svg, Edition::Player));
    assert!(outline(Cave::default().generate(1).unwrap()).iter().any(is_slanted));
    assert!(!outline(Rooms::default().generate(1).unwrap()).iter().any(is_slanted));
}

#[test]
fn every_door_is_a_portal_from_wall_to_wall() {
    let tower = Dungeon::preset("tower").unwrap().generate(2).unwrap();
    for level in [
        tower,
        Rooms::default().generate(2).unwrap(),
        Cave::default().secrets(2).generate(7).unwrap(),
    ] {
        let map = vtt(&level, Edition::GameMaster);
        let walls: Vec<_> = list(&map["line_of_sight"]).iter().flat_map(segments).collect();
        let is_on_wall = |spot: [f64; 2]| {
            let distance = |a: [f64; 2], b: [f64; 2]| (a[0] - b[0]).hypot(a[1] - b[1]);
            walls.iter().any(|&[from, to]| {
                distance(from, spot) + distance(spot, to) - distance(from, to) < 1e-9
            })
        };
        let doors = level.entities.iter().filter(|entity| entity.kind.name() == "door").count();
        assert!(doors > 0 && list(&map["portals"]).len() == doors);
        for portal in list(&map["portals"]) {
            assert!(segments(&portal["bounds"])[0].into_iter().all(is_on_wall), "{portal}");
        }
    }
}

#[test]
fn the_picture_lies_exactly_on_the_grid() {
    let levels = [
        Dungeon::preset("tower").unwrap().generate(1),
        City::default().generate(1),
        Puzzle::default().generate(1),
        Cave::default().generate(1),
    ];
    for level in levels.map(Result::unwrap) {
        let map = vtt(&level, Edition::GameMaster);
        // The width and height of a PNG are its bytes 16 to 24, and so these bits of its base64.
        let digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let header = map["image"].as_str().unwrap()[20..32].chars();
        let bits =
            header.fold(0u128, |bits, digit| bits << 6 | digits.find(digit).unwrap() as u128);
        let resolution = &map["resolution"];
        assert_eq!(resolution["pixels_per_grid"], 4);
        let pixels =
            ["x", "y"].map(|axis| 4 * resolution["map_size"][axis].as_u64().unwrap() as u32);
        assert_eq!([(bits >> 32) as u32, bits as u32], pixels);
    }
}

#[test]
fn a_players_map_is_the_same_whether_or_not_there_are_secrets() {
    let open = json!([{"type": "start", "x": 1, "y": 1}, {"type": "door", "x": 3, "y": 1}]);
    let plain =
        drawn(json!([{"tiles": ["##########", "#....#####", "#..#######", "##########"]}]), open);
    let secrets = json!([
        {"type": "start", "x": 1, "y": 1},
        {"type": "door", "x": 3, "y": 1, "needs": [{"item": "red-key"}]},
        {"type": "item", "x": 2, "y": 2, "item": "red-key"},
        {"type": "door", "x": 5, "y": 1, "secret": true},
        {"type": "light", "x": 7, "y": 1},
        {"type": "goal", "x": 6, "y": 2},
    ]);
    let rich = drawn(
        json!([{"tiles": ["##########", "#.......~#", "#..###.,~#", "##########"]}]),
        secrets,
    );
    for format in [Format::Svg, Format::Dd2vtt] {
        assert!(
            written(&rich, format, Edition::Player) == written(&plain, format, Edition::Player),
            "{format:?}"
        );
    }
    let told = written(&rich, Format::Svg, Edition::GameMaster);
    for words in ["Secret door", "Locked door", "red key", "Goal", "Water"] {
        assert!(told.contains(&format!(">{words}<")), "{words}");
    }
    assert_eq!(list(&vtt(&rich, Edition::GameMaster)["portals"]).len(), 2);
}

#[test]
fn a_floor_that_only_a_secret_leads_to_is_hidden() {
    let entities = json!([
        {"type": "start", "x": 0, "y": 0},
        {"type": "door", "x": 1, "y": 0, "secret": true},
        {"type": "link", "x": 2, "y": 0, "to": {"x": 0, "y": 0, "floor": 1}},
    ]);
    let level = drawn(json!([{"tiles": ["..."]}, {"tiles": ["..."]}]), entities);
    let rings = |edition| list(&vtt(&level, edition)["line_of_sight"]).len();
    assert_eq!([Edition::Player, Edition::GameMaster].map(rings), [1, 2]);
}

#[test]
fn names_stay_text_in_print() {
    let svg = written(&awkward(), Format::Svg, Edition::GameMaster);
    assert!(svg.contains(r"<title>=&quot;a&quot; &lt;b&gt; &amp; c\n\u{1}</title>"));
    assert!(!svg.contains("<b>") && !svg.contains("& ") && !svg.contains('\u{1}'));
}
