//! Whatever a level holds comes back from a map.

use levelsmith_core::level::Look;
use levelsmith_core::{Seed, Stream};
use levelsmith_formats::tileset::Tileset;
use levelsmith_formats::{Format, Options};

use super::*;

pub const FORMATS: [Format; 2] = [Format::Tmx, Format::Tmj];

const WORDS: [&str; 24] = [
    "gem",
    "small-key",
    "spend 2 x",
    "hold",
    "a, b",
    " padded ",
    "",
    "\"quoted\" 'too'",
    "<a>&amp;]]>",
    "two\nlines",
    "\r\n",
    "tab\t",
    "\u{1}\u{0}\u{7f}",
    "\u{ffff}",
    "=1+1",
    "[1]",
    "true",
    "7",
    "é漢🙂",
    "a.b",
    "a:json",
    "name",
    "visible",
    "levelsmith",
];

pub fn write(level: &Level, format: Format, tileset: Option<&Tileset>) -> String {
    let options =
        tileset.map_or(Options::default(), |tileset| Options::default().with_tileset(tileset));
    String::from_utf8(format.encode(level, options).unwrap()).unwrap()
}

pub fn level(file: Value) -> Level {
    levelsmith_formats::read(file.to_string().as_bytes()).unwrap()
}

fn pick<T: Copy>(random: &mut Stream, all: &[T]) -> T {
    all[random.below(all.len() as u32) as usize]
}

fn random_value(random: &mut Stream, depth: u32) -> Value {
    match random.below(if depth < 3 { 8 } else { 5 }) {
        0 => json!(random.chance(0.5)),
        1 => json!(pick(random, &[0, -7, i64::from(i32::MAX) + 1, i64::MIN])),
        2 => json!(pick(random, &[0.1, 1.0, -0.0, 1e300, 1.0 / 3.0])),
        3 | 4 => json!(pick(random, &WORDS)),
        5 => json!([random_value(random, depth + 1), null]),
        _ => with_random_fields(random, json!({}), depth + 1),
    }
}

fn with_random_fields(random: &mut Stream, mut object: Value, depth: u32) -> Value {
    for _ in 0..random.below(3) {
        let (name, value) = (pick(random, &WORDS), random_value(random, depth));
        object.as_object_mut().unwrap().entry(name).or_insert(value);
    }
    object
}

/// A level of 6x5 with anything in it that a level file allows.
pub fn random_level(seed: u64) -> Level {
    let random = &mut Seed(seed).stream("level");
    let symbols = &['#', '.', '~', ',', '<', '漢'][..2 + random.below(5) as usize];
    let legend = json!({
        "#": {"name": "wall", "walkable": false}, ".": {"name": "floor", "walkable": true},
        "~": {"name": "water", "walkable": false, "liquid": true}, ",": {"name": "mud", "walkable": true, "slow": true},
        "<": with_random_fields(random, json!({"name": pick(&mut Seed(seed).stream("name"), &WORDS), "walkable": true, "liquid": true}), 0),
        "漢": {"name": "pit", "walkable": false},
    });
    let legend: Value =
        symbols.iter().map(|symbol| (*symbol, legend[symbol.to_string()].clone())).collect();
    let looks: Vec<_> = Look::ALL.iter().map(|&look| look as u8 as char).chain(['?']).collect();
    let floors = 1 + random.below(3);
    let floor = |random: &mut Stream| {
        let mut rows = |symbols: &[char]| {
            json!(
                (0..5)
                    .map(|_| (0..6).map(|_| pick(random, symbols)).collect())
                    .collect::<Vec<String>>()
            )
        };
        let mut floor = json!({"tiles": rows(symbols), "looks": rows(&looks), "colours": rows(&['.', 'a', 'z'])});
        floor["heights"] = (0..5)
            .map(|_| (0..6).map(|_| pick(random, &[0, 0, 1, 5, -3, 900])).collect::<Value>())
            .collect();
        floor.as_object_mut().unwrap().retain(|name, _| name == "tiles" || random.chance(0.4));
        with_random_fields(random, floor, 0)
    };
    let entity = |random: &mut Stream| {
        let [word, other] = [(); 2].map(|()| pick(random, &WORDS));
        let (x, y) = (random.below(4), random.below(4));
        let mut entity = match random.below(9) {
            0 => json!({"type": "start", "holds": [word, other], "facing": "west"}),
            1 => json!({"type": "item", "item": word}),
            2 => json!({"type": "switch", "switch": word}),
            3 => {
                json!({"type": "door", "width": 3, "needs": [{"item": word, "spends": random.chance(0.5)}, {"item": other, "count": 2}]})
            }
            4 => {
                json!({"type": "door", "height": 2, "only": "north", "when": {"switch": word, "is": false}})
            }
            5 => json!({"type": "link", "to": {"x": y, "y": x, "floor": random.below(floors)}}),
            6 => json!({"type": "power-line", "to": {"x": random.below(8), "y": 0}}),
            7 => {
                json!({"type": "guard", "route": [[x, y], [x + 1, y], [x + 2, y], [x + 2, y], [x + 2, y], [x + random.below(3), y], [x + 1, y]]})
            }
            _ => json!({"type": word, "width": 9}),
        };
        (entity["x"], entity["y"], entity["floor"]) =
            (json!(x), json!(y), json!(random.below(floors)));
        with_random_fields(random, entity, 0)
    };
    let file = json!({
        "format": 1, "kind": pick(random, &WORDS), "width": 6, "height": 5, "legend": legend,
        "recipe": {"generator": "cave", "revision": 1, "seed": "7", "params": {"a": 0.1}},
        "floors": (0..floors).map(|_| floor(random)).collect::<Value>(),
        "entities": (0..8).map(|_| entity(random)).collect::<Value>(),
    });
    level(with_random_fields(random, file, 0))
}

#[test]
fn random_levels_come_back_whole() {
    let tileset = super::tilesets::corner_set();
    for seed in 0..trials(150) {
        let level = random_level(seed);
        for format in FORMATS {
            let (back, notes) = read(&write(&level, format, (seed % 3 > 0).then_some(&tileset)));
            assert_eq!((back, notes), (level.clone(), String::new()), "seed {seed}, {format:?}");
        }
    }
}

#[test]
fn plain_maps_and_a_dungeon_come_back_whole() {
    for file in ["#", ".", "#.#\nS.G\n.#.", include_str!("../dungeon.json")] {
        let level = levelsmith_formats::read(file.as_bytes()).unwrap();
        for format in FORMATS {
            assert_eq!(read(&write(&level, format, None)), (level.clone(), String::new()));
        }
    }
}

#[test]
fn a_users_field_is_left_alone_though_another_type_has_one_of_its_name() {
    let own = json!([
        {"type": "goal", "x": 0, "y": 0, "facing": " East ", "Item": "cup"},
        {"type": "item", "x": 1, "y": 0, "item": "cup", "only": ""},
    ]);
    let level = level(json!({
        "format": 1, "kind": "map", "width": 2, "height": 1, "floors": [{"tiles": [".."]}],
        "legend": {".": {"name": "floor", "walkable": true}}, "entities": own,
    }));
    assert_eq!(crate::entities(&crate::read(&write(&level, Format::Tmx, None)).0), own);
}

#[test]
fn a_height_that_no_map_holds_is_refused() {
    let legend = json!({".": {"name": "floor", "walkable": true}});
    let level = level(
        json!({"format": 1, "width": 1, "height": 1, "legend": legend, "floors": [{"tiles": ["."], "heights": [[40_000]]}]}),
    );
    assert_refused(Format::Tmx.encode(&level, Options::default()), "the height 40000 is beyond");
}
