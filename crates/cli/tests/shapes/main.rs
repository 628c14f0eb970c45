//! Paths, and the formats that are made of shapes, judged by plain versions of each.

mod arrays;
mod colliders;
mod command;
mod models;
mod paths;
mod tabletop;

use levelsmith::formats::{self, Format, Options};
use levelsmith::level::{Floor, Legend, Tiles};
use levelsmith::{BitGrid, Level, Seed, Size};
use serde_json::{Value, json};
use testkit::trials;

/// Noise of any density and grain. Some grids are thin, and some end near the end of a word.
fn random_grid(seed: u64) -> BitGrid {
    let mut stream = Seed(seed).stream("grid");
    let mut side = || match stream.below(6) {
        0 => 1 + stream.below(3),
        1 => 62 + stream.below(5),
        2 => 126 + stream.below(5),
        _ => 1 + stream.below(40),
    };
    let size = Size::new(side(), side());
    let (density, grain) = (stream.share().sqrt() * 1.05, 1 + stream.below(3) as i32);
    BitGrid::from_fn(size, |at| {
        Seed(seed).at((at.x / grain).into()).at((at.y / grain).into()).stream("").chance(density)
    })
}

/// Two floors of one size.
fn two_floors(upper: BitGrid, lower: BitGrid) -> Level {
    let floors = [upper, lower].map(|grid| Floor::flat(Tiles::Bits(grid)));
    Level::new("map", Legend::two_kind(), floors.into()).unwrap()
}

fn encode(level: &Level, format: Format) -> Vec<u8> {
    format.encode(level, Options::default()).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// A level as a user would write it, with wall, floor, water and slow ground.
fn drawn(floors: Value, entities: Value) -> Level {
    let rows = list(&floors[0]["tiles"]);
    let file = json!({
        "format": 1, "kind": "map", "width": rows[0].as_str().unwrap().len(), "height": rows.len(),
        "legend": {
            "#": {"name": "wall", "walkable": false},
            ".": {"name": "floor", "walkable": true},
            "~": {"name": "water", "walkable": false, "liquid": true},
            ",": {"name": "slow", "walkable": true, "slow": true},
        },
        "floors": floors, "entities": entities,
    });
    formats::read(file.to_string().as_bytes()).unwrap()
}

/// Text that would break out of a string, a tag or a spreadsheet's cell.
const AWKWARD: &str = "=\"a\" <b> & c\n\u{1}";

/// A level with [`AWKWARD`] for each name that is the user's to choose.
fn awkward() -> Level {
    let entities = json!([
        {"type": "item", "x": 1, "y": 1, "item": AWKWARD},
        {"type": "door", "x": 2, "y": 1, "needs": [{"item": AWKWARD}]},
        {"type": AWKWARD, "x": 3, "y": 1, AWKWARD: AWKWARD},
    ]);
    let mut level = drawn(json!([{"tiles": ["#####", "#...#", "#####"]}]), entities);
    level.kind = AWKWARD.into();
    level
}
