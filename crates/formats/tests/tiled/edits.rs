//! What a designer changes in a map that we wrote is what is read.

use levelsmith_formats::Format;
use levelsmith_formats::tileset::Tileset;

use super::round_trip::{level, write};
use super::*;

/// A map of a pool beside a wall, as JSON to edit.
fn pool(tileset: Option<&Tileset>) -> Value {
    let level = level(json!({
        "format": 1, "width": 6, "height": 3,
        "recipe": {"generator": "cave", "revision": 1, "seed": "7", "params": {}},
        "legend": {"#": {"name": "wall", "walkable": false}, ".": {"name": "floor", "walkable": true}, "~": {"name": "water", "walkable": false, "liquid": true}},
        "floors": [{"tiles": ["##...~", "##...~", "##...."]}],
        "entities": [{"type": "link", "x": 2, "y": 0, "to": {"x": 3, "y": 2}}, {"type": "link", "x": 3, "y": 2, "to": {"x": 2, "y": 0}}],
    }));
    serde_json::from_str(&write(&level, Format::Tmj, tileset)).unwrap()
}

fn layers(map: &mut Value) -> impl Iterator<Item = &mut Value> {
    map["layers"][0]["layers"].as_array_mut().unwrap().iter_mut()
}

fn named<'a>(map: &'a mut Value, name: &str) -> &'a mut Value {
    layers(map).find(|layer| layer["name"] == name).unwrap()
}

/// Copies one cell onto another in every layer that shows.
fn stamp(map: &mut Value, from: usize, to: usize) {
    for layer in
        layers(map).filter(|layer| layer["type"] == "tilelayer" && layer["visible"] == true)
    {
        layer["data"][to] = layer["data"][from].clone();
    }
}

#[test]
fn a_painted_wall_blocks_and_ends_the_recipe() {
    let mut map = pool(None);
    assert!(read(&map.to_string()).0.recipe.is_some());
    stamp(&mut map, 0, 9);
    stamp(&mut map, 2, 13);
    let (level, notes) = read(&map.to_string());
    assert_eq!((&*rows(&level), &level.recipe), ("##...~/##.#.~/#.....", &None));
    assert!(
        notes.contains("recipe no longer makes it")
            && notes.contains("collision shapes differ from the tiles, first at 3,1"),
        "{notes}"
    );
}

#[test]
fn hidden_marks_give_way_to_what_is_painted() {
    let mut map = pool(Some(&super::tilesets::corner_set()));
    // The tileset has no water. Plain floor goes over the two tiles that share the pool's cells.
    [4, 5, 10, 11].into_iter().for_each(|cell| stamp(&mut map, 2, cell));
    let (level, notes) = read(&map.to_string());
    assert_eq!(rows(&level), "##..../##..../##....");
    assert!(notes.contains("in 2 cells the tiles were painted over"), "{notes}");

    named(&mut map, "kinds")["visible"] = true.into();
    assert_eq!(rows(&read(&map.to_string()).0), "##...~/##...~/##....");
}

#[test]
fn a_link_follows_the_object_that_it_leads_to() {
    let mut map = pool(None);
    let step = map["tilewidth"].as_f64().unwrap();
    let x = &mut named(&mut map, "entities")["objects"][1]["x"];
    *x = (x.as_f64().unwrap() + 1.3 * step).into();
    let expected = json!([{"type": "link", "x": 2, "y": 0, "to": {"x": 4, "y": 2}}, {"type": "link", "x": 4, "y": 2, "to": {"x": 2, "y": 0}}]);
    assert_eq!(entities(&read(&map.to_string()).0), expected);
}

#[test]
fn a_floor_keeps_its_place_under_another_name() {
    let level =
        (0..).map(super::round_trip::random_level).find(|level| level.floors().len() > 1).unwrap();
    let map = write(&level, Format::Tmx, None).replace("\"floor 1\"", "\"Cellar\"");
    assert_eq!(read(&map).0, level);
}

#[test]
fn a_stamped_sprite_is_the_entity_that_it_shows() {
    let mut map = pool(None);
    let tiles = map["tilesets"][0]["tiles"].as_array().unwrap().clone();
    let gid = |class: &str| {
        tiles.iter().find(|tile| tile["type"] == class).unwrap()["id"].as_u64().unwrap() + 1
    };
    let object = |class| json!({"gid": gid(class), "x": 64, "y": 32, "width": 32, "height": 32});
    named(&mut map, "entities")["objects"] =
        ["red-key", "small-key-lock", "one-way-west"].map(object).into();
    named(&mut map, "walls")["data"][3] = gid("goal").into();
    let (level, notes) = read(&map.to_string());
    let expected = json!([
        {"type": "item", "x": 2, "y": 0, "item": "red-key"},
        {"type": "door", "x": 2, "y": 0, "needs": [{"item": "small-key", "count": 1, "spends": true}]},
        {"type": "door", "x": 2, "y": 0, "only": "west"},
    ]);
    assert_eq!(entities(&level), expected);
    assert!(notes.contains("painted at 3,0 in layer `walls` is only a picture"), "{notes}");

    named(&mut map, "entities")["objects"] = json!([object("lock")]);
    assert_refused(Desk::default().read(&map.to_string()), "`needs`");
}
