//! What the writers of LDtk and Godot make of unusual levels.

use levelsmith::formats::tileset::WangKind;
use levelsmith::formats::{self, Format, Options};
use levelsmith::level::Tiles;
use levelsmith::{Dungeon, Generator, Level, Size};
use serde_json::{Value, json};

use crate::{blob, tileset, wang_set};

fn level(heights: Value, entities: Value) -> Level {
    let legend = json!({".": {"name": "floor", "walkable": true}});
    let floors = json!([{"tiles": ["..."], "heights": [heights]}]);
    let level = json!({"format": 1, "kind": "map", "width": 3, "height": 1, "legend": legend, "floors": floors, "entities": entities});
    formats::read(level.to_string().as_bytes()).unwrap()
}

fn project(level: &Level) -> Value {
    serde_json::from_slice(&Format::Ldtk.encode(level, Options::default()).unwrap()).unwrap()
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array()
        .unwrap()
        .iter()
        .find(|item| item["__identifier"] == name)
        .unwrap_or_else(|| panic!("no {name} in {list}"))
}

#[test]
fn ldtk_fields_take_the_narrowest_type_that_holds_all_their_values() {
    let project = project(&level(
        json!([0, 0, 0]),
        json!([
            {"type": "door", "x": 0, "y": 0, "needs": [{"item": "a"}, {"item": "b", "count": 2}]},
            {"type": "guard", "x": 1, "y": 0, "route": [[1, 0], [2, 0]], "speed": 1, "mood": 1, "say": "=\"a\"\nb", "is-big": true},
            {"type": "guard", "x": 2, "y": 0, "speed": 1.5, "mood": "sly", "large": 5_000_000_000_u64},
        ]),
    ));
    let entities = &named(&project["levels"][0]["layerInstances"], "entities")["entityInstances"];
    for (entity, name, kind, value) in [
        (0, "needs_item", "Array<String>", json!(["a", "b"])),
        (0, "needs_count", "Array<Int>", json!([1, 2])),
        (1, "route", "Array<Point>", json!([{"cx": 1, "cy": 0}, {"cx": 2, "cy": 0}])),
        (2, "route", "Array<Point>", json!([])),
        (1, "speed", "Float", json!(1)),
        (1, "mood", "String", json!("1")),
        (1, "say", "String", json!("=\"a\"\nb")),
        (2, "is_big", "Bool", json!(false)),
        (2, "large", "String", json!("5000000000")),
    ] {
        let field = named(&entities[entity]["fieldInstances"], name);
        assert_eq!((&field["__type"], &field["__value"]), (&json!(kind), &value), "{name}");
    }
    let route = &named(&entities[1]["fieldInstances"], "route")["realEditorValues"];
    assert_eq!(route[1], json!({"id": "V_String", "params": ["2,0"]}));
}

#[test]
fn ldtk_keeps_heights_below_zero() {
    let project = project(&level(json!([-2, 0, 3]), json!([])));
    let place = &project["levels"][0];
    assert_eq!(named(&place["layerInstances"], "heights")["intGridCsv"], json!([0, 2, 5]));
    assert_eq!(named(&place["fieldInstances"], "lowest_height")["__value"], -2);
}

#[test]
fn ldtk_has_a_level_for_each_room_and_for_what_was_dug_beyond_them() {
    let dungeon = Dungeon::default().generate(1).unwrap();
    let rooms: usize =
        dungeon.atlas.as_ref().unwrap().areas.iter().map(|area| area.rooms.len()).sum();
    assert_eq!(project(&dungeon)["levels"].as_array().unwrap().len(), rooms);

    let mut floors = dungeon.floors().to_vec();
    let Tiles::Bytes(_, kinds) = &mut floors[0].tiles else {
        panic!("a dungeon has many kinds of tile")
    };
    kinds[0] = dungeon.legend().iter().position(|tile| tile.walkable).unwrap() as u8;
    let mut dug = Level::new("dungeon", dungeon.legend().clone(), floors).unwrap();
    dug.atlas = dungeon.atlas;
    let project = project(&dug);
    assert_eq!(
        (project["levels"].as_array().unwrap().len(), &project["levels"][0]["identifier"]),
        (rooms + 1, &json!("Room_0_0"))
    );
}

#[test]
fn what_an_engine_cannot_take_is_refused() {
    let level = formats::read(b"#.").unwrap();
    let mut oblong = tileset([wang_set(WangKind::Mixed, &["wall"], &blob(1, 0), 0)]);
    oblong.tile_size = Size::new(4, 8);
    let error = Format::Ldtk.encode(&level, Options::default().with_tileset(&oblong)).unwrap_err();
    assert!(error.message().contains("square"), "{error}");
    let wide = Level::two_kind("map", levelsmith::BitGrid::new(Size::new(32769, 1)));
    assert!(
        Format::Tscn.encode(&wide, Options::default()).unwrap_err().message().contains("32768")
    );
}
