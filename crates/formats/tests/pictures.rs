//! Pictures and graphs of dungeons, judged by their pixels and by reading them back.

use std::collections::HashSet;
use std::io::Cursor;

use levelsmith_core::level::atlas::Face;
use levelsmith_core::level::{Door, Entity, EntityKind, Look, Need, Place, SwitchState};
use levelsmith_core::{Level, Point, Seed, Size, Walk};
use levelsmith_formats::{
    Format, Options, View, draw_graph_walk, draw_walk, read, read_graph, sketch,
};
use serde_json::{Value, json};

type Colour = [u8; 3];

const RED_KEY: Colour = [240, 68, 68];
const BLUE_KEY: Colour = [66, 133, 250];
const WIN: Colour = [16, 190, 110];
const TRAP: Colour = [240, 44, 84];

#[derive(PartialEq)]
struct Picture {
    size: Size,
    pixels: Vec<Colour>,
}

impl Picture {
    fn decode(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes
            .chunks(frame.color_type.samples())
            .map(|at| [0, 1, 2].map(|channel| at[channel % at.len()]));
        Self { size: Size::new(frame.width, frame.height), pixels: pixels.collect() }
    }

    fn of(level: &Level, options: Options) -> Self {
        Self::decode(&Format::Png.encode(level, options).unwrap())
    }

    /// The pixels of a square in a grid of such squares.
    fn square(&self, x: u32, y: u32, side: u32) -> Vec<Colour> {
        let row = |line| {
            &self.pixels[((y * side + line) * self.size.width + x * side) as usize..]
                [..side as usize]
        };
        (0..side).flat_map(row).copied().collect()
    }

    fn places_of(&self, colour: Colour) -> impl Iterator<Item = Point> {
        self.size
            .points()
            .zip(&self.pixels)
            .filter(move |&(_, &pixel)| pixel == colour)
            .map(|(at, _)| at)
    }
}

fn level(value: Value) -> Level {
    read(value.to_string().as_bytes()).unwrap()
}

fn floor_of(rows: &[&str], looks: Option<&[&str]>) -> Level {
    let mut file = json!({
        "format": 1, "width": rows[0].len(), "height": rows.len(), "floors": [{"tiles": rows}],
        "legend": {
            "#": {"name": "wall", "walkable": false}, ".": {"name": "floor", "walkable": true},
            "~": {"name": "water", "walkable": false, "liquid": true},
            ",": {"name": "mud", "walkable": true, "slow": true},
        },
    });
    looks.into_iter().for_each(|looks| file["floors"][0]["looks"] = json!(looks));
    level(file)
}

/// Three areas of one 5x5 room each, in the cells 1,1 to 3,1 of a 5x3 grid. The red key in the
/// first opens the second, and a one-way door leads on to the goal.
fn dungeon() -> Level {
    let room =
        |row: usize| ["###############", "#...##...##...#", "#.............#"][row.min(4 - row)];
    let row =
        |y: usize| format!("#####{}#####", room(if (5..10).contains(&y) { y - 5 } else { 0 }));
    let cell = |x: u32| json!({"x": x, "y": 1});
    let way = |from: u32| json!({"kind": "door", "purpose": "branch", "areas": [from, from + 1], "rooms": [cell(from + 1), cell(from + 2)]});
    let dungeon = level(json!({
        "format": 1, "width": 25, "height": 15,
        "legend": {"#": {"name": "wall", "walkable": false}, ".": {"name": "floor", "walkable": true}},
        "floors": [{"tiles": (0..15).map(row).collect::<Vec<_>>()}],
        "entities": [
            {"type": "start", "x": 6, "y": 7},
            {"type": "item", "x": 8, "y": 6, "item": "red-key"},
            {"type": "door", "x": 9, "y": 7, "width": 2, "needs": [{"item": "red-key"}]},
            {"type": "door", "x": 14, "y": 7, "width": 2, "only": "east"},
            {"type": "goal", "x": 17, "y": 7},
        ],
        "dungeon": {
            "grid": {"width": 5, "height": 3}, "room_size": {"width": 5, "height": 5},
            "measures": {"critical_path": 3, "backtracking": 0, "choices": 0},
            "areas": [
                {"role": "start", "depth": 0, "intensity": 0, "rooms": [cell(1)]},
                {"role": "plain", "parent": 0, "depth": 1, "intensity": 9, "rooms": [cell(2)]},
                {"role": "exit", "parent": 1, "depth": 2, "intensity": 0, "rooms": [cell(3)]},
            ],
            "connections": [way(0), way(1)],
        },
    }));
    assert!(dungeon.atlas.is_some());
    dungeon
}

fn tile(x: i32, y: i32) -> Place {
    Place { x, y, floor: 0 }
}

fn lock(item: &str, spends: bool) -> Door {
    Door {
        needs: vec![Need { item: item.into(), count: 1.try_into().unwrap(), spends }],
        ..Door::default()
    }
}

/// The dungeon with another key, and its door.
fn with_key(name: &str) -> Level {
    let mut level = dungeon();
    level.entities[1].kind = EntityKind::Item { item: name.into() };
    level.entities[2].kind = EntityKind::Door(lock(name, false));
    level
}

fn refusal<T>(result: levelsmith_core::Result<T>) -> String {
    result.err().expect("it is refused").to_string()
}

#[test]
fn every_look_has_a_picture_of_its_own() {
    let mut seen = HashSet::new();
    for &look in Look::ALL {
        let symbol = char::from(look as u8);
        let kind = match symbol {
            '~' => "~",
            ',' | ';' => ",",
            _ if ".g:_c+=".contains(symbol) => ".",
            _ => "#",
        };
        let picture =
            Picture::of(&floor_of(&[kind], Some(&[&symbol.to_string()])), Options::scale(16));
        assert!(seen.insert(picture.pixels), "{look:?}");
    }
}

#[test]
fn what_a_tile_does_shows_without_looks_and_against_wrong_ones() {
    let plain = Picture::of(&floor_of(&["#.~,"], None), Options::scale(16));
    let [wall, floor, water, mud] = [0, 1, 2, 3].map(|x| plain.square(x, 0, 16)[8 * 16 + 8]);
    assert!(
        wall[1] < 100 && floor[1] > 150 && (90..150).contains(&mud[1]),
        "{wall:?} {floor:?} {mud:?}"
    );
    assert!(water[2] > 150 && water[0] < water[2] - 50, "{water:?}");
    for looks in [&["_B_B"][..], &["é?"], &[]] {
        assert!(Picture::of(&floor_of(&["#.~,"], Some(looks)), Options::scale(16)) == plain);
    }
}

#[test]
fn walls_show_their_fronts_to_the_south() {
    let picture = Picture::of(&floor_of(&["#", ".", "#"], None), Options::scale(32));
    let lightness =
        |y| picture.square(0, y, 32).iter().map(|pixel| u32::from(pixel[0])).sum::<u32>();
    assert!(4 * lightness(0) > 5 * lightness(2));
}

#[test]
fn a_dungeon_is_cropped_to_what_is_in_use() {
    let (mut level, options) = (dungeon(), Options::scale(8));
    let whole = Picture::of(&level, options);
    assert_eq!(whole.size, Size::new(15 * 8, 5 * 8));
    let room = Picture::of(&level, options.with_room(tile(2, 1)));
    assert_eq!(room.size, Size::new(5 * 8, 5 * 8));
    assert_eq!(room.square(2, 1, 8), whole.square(7, 1, 8));
    level.entities.push(Entity::goal(Point::new(0, 0)));
    assert_eq!(Picture::of(&level, options).size, Size::new(20 * 8, 10 * 8));
}

#[test]
fn a_picture_of_many_bands_has_no_seams() {
    let rows = vec![".".repeat(40); 40];
    let mut level = floor_of(&rows.iter().map(String::as_str).collect::<Vec<_>>(), None);
    let key = |y| Entity::new(EntityKind::Item { item: "red-key".into() }, Point::new(1, y));
    level.entities = (1..40).step_by(2).map(key).collect();
    let picture = Picture::of(&level, Options::scale(64));
    let red = |y| picture.square(1, y, 64).iter().filter(|&&pixel| pixel == RED_KEY).count();
    assert!((1..40).step_by(2).all(|y| red(y) > 300 && red(y).abs_diff(red(1)) < 20));
}

#[test]
fn a_key_and_its_door_have_one_colour() {
    for (name, own, other) in [("red-key", RED_KEY, BLUE_KEY), ("blue-key", BLUE_KEY, RED_KEY)] {
        let picture = Picture::of(&with_key(name), Options::scale(32));
        assert!(picture.square(3, 1, 32).contains(&own) && picture.square(4, 2, 32).contains(&own));
        assert!(!picture.pixels.contains(&other));
    }
    let [gem, seal] = ["gem", "seal"].map(|name| Picture::of(&with_key(name), Options::scale(32)));
    let only_gem = |x, y| -> HashSet<_> {
        gem.square(x, y, 32).into_iter().filter(|pixel| !seal.pixels.contains(pixel)).collect()
    };
    assert!(!only_gem(3, 1).is_disjoint(&only_gem(4, 2)));
}

#[test]
fn every_item_and_lock_can_be_told_from_the_others() {
    let names = "small-key key-1 key-2 red-key red-2-key bombs hook hammer lamp flippers boots \
                 enemies-1 enemies-2 boss-key boss-key-fragment boss map compass gem";
    let pictures: Vec<_> =
        names.split(' ').map(|name| Picture::of(&with_key(name), Options::scale(24))).collect();
    for (x, y) in [(3, 1), (4, 2)] {
        let icons: HashSet<_> = pictures.iter().map(|picture| picture.square(x, y, 24)).collect();
        assert_eq!(icons.len(), pictures.len());
    }
    let mut level = with_key("boss");
    level.atlas.as_mut().unwrap().boss =
        Some(Face { colour: [1, 200, 3], rows: vec!["#o#".into(), "#+#".into()] });
    assert!(Picture::of(&level, Options::scale(24)).square(3, 1, 24).contains(&[1, 200, 3]));
}

#[test]
fn the_map_shows_areas_locks_and_a_legend() {
    // Cells are 80 pixels wide, after a margin of 44. The panel begins at 328.
    let map = Picture::of(&dungeon(), Options::scale(40).with_view(View::Map));
    let columns: HashSet<_> = map.places_of(RED_KEY).map(|at| at.x).collect();
    for (what, range) in [("key", 84..110), ("door", 118..130), ("legend", 328..628)] {
        assert!(range.clone().any(|x| columns.contains(&x)), "{what}");
    }
    assert!((142..328).all(|x| !columns.contains(&x)));
    for (cell, tint) in [[178, 228, 204], [158, 212, 230], [252, 226, 140]].into_iter().enumerate()
    {
        let inside = map.places_of(tint).filter(|at| (at.x - 44) / 80 == cell as i32);
        assert!(inside.count() > 1500, "area {cell}");
    }
}

#[test]
fn floors_lie_side_by_side() {
    let level = read(include_bytes!("dungeon.json")).unwrap();
    let picture = Picture::of(&level, Options::scale(32));
    let [start, goal] =
        [[22, 163, 94], [226, 58, 62]].map(|colour| picture.places_of(colour).next().unwrap());
    assert!(goal.x - start.x > 11 * 32 && (goal.y - start.y).abs() < 8, "{start} {goal}");
    let bits = Picture::of(&level, Options::scale(1));
    assert_eq!((bits.size, bits.places_of([255; 3]).count()), (Size::new(14, 3), 10));
}

#[test]
fn only_a_true_map_reads_back() {
    let mut locked = Level::two_kind("map", dungeon().walkable(0).into_owned());
    locked.entities = dungeon().entities;
    let floors = read(include_bytes!("dungeon.json")).unwrap();
    for (level, options) in [
        (&dungeon(), Options::default()),
        (&dungeon(), Options::scale(8).with_view(View::Map)),
        (&dungeon(), Options::scale(1).with_room(tile(1, 1))),
        (&locked, Options::scale(8)),
        (&floors, Options::scale(1)),
        (&floor_of(&["#.~"], None), Options::scale(8)),
    ] {
        let picture = Format::Png.encode(level, options).unwrap();
        assert!(refusal(read(&picture)).contains("cannot be read back"), "{options:?}");
    }
    let bits = Format::Png.encode(&dungeon(), Options::scale(1)).unwrap();
    assert_eq!(read(&bits).unwrap().walkable(0), dungeon().walkable(0));
}

#[test]
fn a_play_is_drawn_where_it_goes() {
    let trail: Vec<_> = (6..14).map(|x| tile(x, 7)).collect();
    let deeds = (0..500).map(|number| (number % 9, format!("deed {number} {}", "é".repeat(200))));
    let mut walk = Walk { is_trap: false, trail, deeds: deeds.collect(), barred: vec![] };
    for (view, scale, passed, beyond) in
        [(View::Tiles, 32, 150..250, 320..480), (View::Map, 40, 140..150, 215..328)]
    {
        for (is_trap, own, other) in [(false, WIN, TRAP), (true, TRAP, WIN)] {
            walk.is_trap = is_trap;
            let picture = Picture::decode(
                &draw_walk(&dungeon(), &walk, Options::scale(scale).with_view(view)).unwrap(),
            );
            assert!(picture.places_of(own).any(|at| passed.contains(&at.x)), "{view:?}");
            assert!(!picture.places_of(own).any(|at| beyond.contains(&at.x)), "{view:?}");
            assert!(!picture.pixels.contains(&other) && picture.size.height < 3500);
        }
    }
    walk.barred.push(tile(15, 7));
    let picture = Picture::decode(&draw_walk(&dungeon(), &walk, Options::scale(32)).unwrap());
    assert!(picture.places_of(TRAP).any(|at| (320..340).contains(&at.x)));
}

#[test]
fn a_play_on_a_graph_reads_back_as_that_graph() {
    let text = r#"digraph { "a \"b\"" [label="s,k,e"] z [label=t] "a \"b\"" -> c [dir=both, label=k]
                  c -> z [label="k,I"] z -> z; alone }"#;
    let graph = read_graph(text.as_bytes()).unwrap();
    let deeds = vec![(1, "\"] x [label=\"s \\ &lt;\n".into())];
    let mut walk = Walk { is_trap: true, trail: vec![0, 2], deeds, barred: vec![1] };
    let mut again = read_graph(&draw_graph_walk(&graph, &walk, Format::Dot).unwrap()).unwrap();
    assert_eq!(again.rooms[2].scenery.pop().unwrap(), "(1)");
    assert_eq!(again, graph);
    let picture = Picture::decode(&draw_graph_walk(&graph, &walk, Format::Png).unwrap());
    assert!(
        picture.places_of(TRAP).filter(|at| at.x < picture.size.width as i32 - 380).count() > 500
    );
    assert!(refusal(draw_graph_walk(&graph, &walk, Format::Json)).contains(".dot"));
    walk.trail.push(4);
    assert!(refusal(draw_graph_walk(&graph, &walk, Format::Png)).contains("no room 4"));
}

const ODD_NAMES: [&str; 12] = [
    "k",
    "s",
    "S1",
    "key-0",
    "a,b",
    "\"] x [label=\"t",
    "\\",
    "!x*2",
    " 100% ",
    "鍵\n\u{1b}[2J",
    "&lt;",
    "needs:x",
];

#[test]
fn odd_names_survive_the_graph_of_locks() {
    for name in ODD_NAMES.into_iter().chain(["small-key", "boss-key", "key-item"]) {
        for spends in [false, true] {
            let mut level = with_key(name);
            let door = Door {
                when: Some(SwitchState { switch: name.into(), is: spends }),
                ..lock(name, spends)
            };
            level.entities[2].kind = EntityKind::Door(door.clone());
            level
                .entities
                .push(Entity::new(EntityKind::Switch { switch: name.into() }, Point::new(7, 7)));
            let graph =
                read_graph(&Format::Dot.encode(&level, Options::default()).unwrap()).unwrap();
            assert_eq!([&graph.rooms[0].items, &graph.rooms[0].switches], [&[name]; 2]);
            let ends: Vec<_> = graph.edges.iter().map(|edge| (edge.from, edge.to)).collect();
            assert_eq!(ends, [(0, 1), (1, 0), (1, 2)]);
            assert_eq!((&graph.edges[1].needs, &graph.edges[1].when), (&door.needs, &door.when));
        }
    }
}

#[test]
fn a_graph_of_locks_opens_nothing_that_is_shut() {
    let mut level = with_key("boss-key");
    level.entities.remove(1);
    let graph = read_graph(&Format::Dot.encode(&level, Options::default()).unwrap()).unwrap();
    assert!(graph.brought.is_empty() && graph.edges.iter().all(|edge| edge.from == 1));
    level.entities[1].at = Point::new(7, 7);
    assert!(
        refusal(Format::Dot.encode(&level, Options::default())).contains("stands inside an area")
    );
}

#[test]
fn damaged_levels_are_drawn_or_refused() {
    let (mut drawn, mut refused) = (0, 0);
    for seed in 0..300 {
        let (mut level, stream) = (dungeon(), &mut Seed(seed).stream("damage"));
        for _ in 0..1 + stream.below(3) {
            let mut number =
                || [-1, 0, 1, 2, 3, 7, 14, i32::MAX, i32::MIN][stream.below(9) as usize];
            let place =
                Place { x: number(), y: number().rem_euclid(3), floor: u32::from(number() == 7) };
            let count = number() as u32;
            let name = [&ODD_NAMES[..], &[""]].concat()[stream.below(13) as usize].to_string();
            let (atlas, index) = (level.atlas.as_mut().unwrap(), stream.below(2) as usize);
            match stream.below(12) {
                0 => atlas.areas[index].rooms.push(place),
                1 => atlas.areas[index].parent = Some(count),
                2 => atlas.connections[index].rooms[0] = place,
                3 => atlas.connections[index].areas[1] = count,
                4 => atlas.room_size = Some(Size::new(count, 5)),
                5 => {
                    atlas.boss =
                        Some(Face { colour: [0; 3], rows: vec![name + "#"; count as usize % 100] })
                }
                6 => level.entities[index + 2].at = place.point(),
                7 => {
                    level.entities[2].kind = EntityKind::Door(Door {
                        height: count.max(1).try_into().unwrap(),
                        ..lock(&name, true)
                    })
                }
                8 => level.entities[index].kind = EntityKind::Link { to: place },
                9 => level.entities.push(Entity::placed(EntityKind::Other { name }, place)),
                10 => {
                    level.entities[index].kind =
                        EntityKind::Item { item: if index == 0 { name } else { "boss".into() } }
                }
                _ => level.set_looks([vec![name.repeat(5); count as usize % 20]]),
            }
        }
        let options = Options::scale(1 + stream.below(15));
        let far = Place { x: i32::MIN, y: i32::MAX, floor: 9 };
        let walk = Walk {
            is_trap: true,
            trail: vec![tile(6, 7), far, tile(7, 7)],
            deeds: vec![(9, "".into())],
            barred: vec![far],
        };
        let result = match stream.below(5) {
            0 => Format::Png.encode(&level, options),
            1 => Format::Png.encode(&level, options.with_view(View::Map)),
            2 => Format::Png.encode(&level, options.with_room(tile(1, 1))),
            3 => draw_walk(&level, &walk, options.with_view(View::ALL[seed as usize % 2])),
            _ => draw_walk(&level, &Walk { trail: vec![], ..walk }, options),
        };
        *(if result.is_ok_and(|bytes| Picture::decode(&bytes).size.area() > 0) {
            &mut drawn
        } else {
            &mut refused
        }) += 1;
        if let Ok(bytes) = Format::Dot.encode(&level, options) {
            let fault = read_graph(&bytes).err().map(|error| error.to_string());
            assert!(
                fault.as_ref().is_none_or(|fault| fault.contains("the graph has no")),
                "{fault:?}"
            );
        }
        let glyphs = sketch(&level, 80).into_iter().flatten().flatten();
        assert!(glyphs.into_iter().all(|glyph| !glyph.symbol.is_control()));
    }
    assert!(drawn > 150 && refused > 20, "{drawn} {refused}");
}

#[test]
fn a_sketch_shows_the_map_in_letters() {
    let lines = sketch(&dungeon(), 80).unwrap();
    let text: Vec<String> =
        lines.iter().map(|line| line.iter().map(|glyph| glyph.symbol).collect()).collect();
    assert_eq!(text[1].trim(), "0 Skkk1   →→2 G");
    assert_eq!((lines[1][5].ink, lines[1][6].paper), (RED_KEY, RED_KEY));
    assert!(text[3].contains("k k Red key"));
    assert!(sketch(&dungeon(), 15).is_none() && sketch(&floor_of(&["."], None), 80).is_none());
}
