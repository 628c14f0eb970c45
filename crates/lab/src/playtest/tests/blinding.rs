use levelsmith::Direction;
use levelsmith::formats::{Format, Options};
use levelsmith::level::{Entity, EntityKind, Place};
use levelsmith::puzzle::{Board, Outcome as Ending};
use serde_json::{Value, json};

use super::*;
use crate::{canonical, metrics};

fn file(level: &Level) -> Value {
    serde_json::from_slice(&Format::Json.encode(level, Options::default()).unwrap()).unwrap()
}

#[test]
fn invitations_owe_nothing_to_origins_names_or_the_order_of_the_list() {
    let mut other = design();
    other.title = "Which are generated?".into();
    other.levels.rotate_left(1);
    for one in &mut other.levels {
        (one.name, one.origin) = ("Another".into(), Origin::Drawn);
        one.level.blocks.insert("author".into(), "somebody".into());
    }
    let codes = |design| Study::new(design).unwrap().invitations().unwrap();
    assert_eq!(codes(other), codes(design()));
    assert_ne!(codes(Design { seed: Seed(1), ..design() }), codes(design()));
}

#[test]
fn a_generated_puzzle_and_a_drawn_copy_of_it_are_blinded_alike() {
    let generated = Puzzle::default().par(8).height(3).generate(4).unwrap();
    let (board, size) = (Board::of(&generated).unwrap(), generated.size());
    // The copy has a margin, another legend and higher cubes, and is turned to face east.
    let (side, place) =
        (size.width + size.height + 2, |at: Point| Point::new(size.height as i32 - at.y, at.x + 2));
    let mut heights = vec![vec![0; side as usize]; side as usize];
    for cube in board.cubes() {
        heights[place(cube.at).y as usize][place(cube.at).x as usize] = cube.height + 4;
    }
    let row = |row: &Vec<i32>| {
        row.iter().map(|&height| if height > 0 { 'o' } else { '-' }).collect::<String>()
    };
    let mut copy = level(&json!({
        "format": 1, "kind": "mine", "width": side, "height": side, "puzzle": {"note": "by me"},
        "legend": {"-": {"name": "sky", "walkable": false}, "o": {"name": "box", "walkable": true}},
        "floors": [{"tiles": heights.iter().map(row).collect::<Vec<_>>(), "heights": heights}],
    }).to_string());
    let start = EntityKind::Start { facing: Some(Direction::East), holds: Vec::new() };
    copy.entities = vec![
        Entity::goal(place(generated.goal().unwrap())),
        Entity::new(start, place(generated.start().unwrap())),
    ];

    let blinded = blind(&generated).unwrap();
    assert_eq!(file(&blinded), file(&blind(&copy).unwrap()));
    assert_eq!(file(&blinded)["puzzle"], json!({"rules": "reach", "slots": [12, 4, 4]}));
    let run = Board::of(&blinded).unwrap().run(board.brief.solution.as_ref().unwrap()).unwrap();
    assert_eq!(run.outcome, Ending::Won);
}

#[test]
fn the_names_and_order_of_entities_leave_no_trace() {
    let quest = |[key, tool, lever, junk]: [&str; 4]| {
        let mut quest = level("S......G");
        quest.entities.extend(Entity::list(serde_json::from_value::<Vec<_>>(json!([
            {"type": "item", "x": 1, "y": 0, "item": key, "made_by": key},
            {"type": "item", "x": 2, "y": 0, "item": tool},
            {"type": "item", "x": 3, "y": 0, "item": junk},
            {"type": junk, "x": 3, "y": 0},
            {"type": "switch", "x": 4, "y": 0, "switch": lever},
            {"type": "door", "x": 5, "y": 0, "needs": [{"item": key, "spends": true}, {"item": tool}]},
            {"type": "door", "x": 6, "y": 0, "when": {"switch": lever, "is": true}},
        ])).unwrap()).unwrap());
        quest
    };
    let mut drawn = quest(["rusty key", "crowbar", "lever", "sock"]);
    drawn.entities.reverse();
    assert_eq!(blind(&drawn), blind(&quest(["small-key", "hook", "a", "compass"])));
    assert_eq!(check(&blind(&drawn).unwrap()).verdict, Verdict::Proved);
}

#[test]
fn a_map_loses_its_margin_but_for_one_wall() {
    let linked = |text: &str| {
        let mut map = level(text);
        let to = Place::new(map.goal().unwrap(), 0);
        map.entities.push(Entity::new(EntityKind::Link { to }, map.start().unwrap()));
        blind(&map).unwrap()
    };
    let blinded = linked("#######\n#######\n###S#G#\n#######\n#######");
    assert_eq!(blinded, linked("#####\n#S#G#\n#####"));
    assert_eq!((blinded.size(), check(&blinded).verdict), (Size::new(5, 3), Verdict::Proved));
}

#[test]
fn every_kind_of_level_keeps_its_play_and_nothing_else() {
    for original in [
        Cave::default().size((30, 20)).generate(1).unwrap(),
        Rooms::default().size((40, 30)).generate(1).unwrap(),
        Dungeon::default().size((6, 6)).generate(1).unwrap(),
        Puzzle::default().par(8).generate(1).unwrap(),
        City::default().size((24, 24)).generate(1).unwrap(),
    ] {
        let blinded = blind(&original).unwrap();
        assert_eq!(check(&blinded).verdict, Verdict::Proved, "{}", original.kind);
        assert_eq!(canonical::terrain(&blinded), canonical::terrain(&original));
        for metric in ["path_length", "locks", "par", "slack", "guards"]
            .map(|name| metrics::named(name).unwrap())
        {
            let [before, after] =
                [&original, &blinded].map(|level| metrics::Gauge::new(level).read(metric));
            assert_eq!(before, after, "{} of {}", metric.name, original.kind);
        }
        let file = file(&blinded);
        let plain = [
            "format", "kind", "width", "height", "legend", "floors", "entities", "puzzle",
            "stealth",
        ];
        assert!(file.as_object().unwrap().keys().all(|name| plain.contains(&&**name)), "{file}");
        for word in [
            "looks",
            "colours",
            "adornment",
            "avenue",
            "value",
            "\"par\"",
            "solution",
            "period",
            "small-key",
        ] {
            assert!(!file.to_string().contains(word), "{word} in {}", original.kind);
        }
        assert!(thumbnail(&blinded).unwrap().starts_with(b"\x89PNG"));
    }
}
