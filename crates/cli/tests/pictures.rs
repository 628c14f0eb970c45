//! Pictures and graphs of generated levels, as the command writes them.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use levelsmith::formats::{self, Format, LEVEL_SCHEMA, Options};
use levelsmith::level::{EntityKind, Item};
use levelsmith::{Level, Verdict};
use serde_json::Value;

const LOCKS: &str = "--size 8x8 --areas 12 --rooms 1..2 --small-keys 3 --loops 2 --colours 1 \
                     --fragments 2 --one-way 1 --switches 1 --floors 2 --portals 1";

fn run(line: &str, input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_levelsmith"));
    command.args(line.split_whitespace()).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

#[track_caller]
fn stdout(line: &str) -> Vec<u8> {
    let output = run(line, &[]);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn levels(line: &str) -> Vec<Level> {
    formats::read_all(&stdout(&format!("{line} --format jsonl"))).unwrap()
}

fn size_of(png: &[u8]) -> [u32; 2] {
    [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
}

#[test]
fn flags_choose_the_picture() {
    let picture = |flags: &str| stdout(&format!("dungeon --seed 1 --areas 6 --format png {flags}"));
    assert!(picture("--scale 4") == picture("--scale 4 --view tiles"));
    assert!(picture("--scale 4") != picture("--scale 4 --view map"));
    assert!(picture("--interiors false") == picture("--interiors false --view MAP"));
    assert_eq!(size_of(&picture("--interiors false --size 9x7 --scale 1")), [19, 15]);
    let room = levels("dungeon --seed 1 --areas 6")[0].atlas.as_ref().unwrap().areas[2].rooms[0];
    assert_eq!(size_of(&picture(&format!("--scale 4 --room {},{},0", room.x, room.y))), [60, 44]);
}

#[test]
fn flags_that_do_not_fit_are_refused() {
    for (line, words) in [
        ("dungeon --view map", "--view is for pictures"),
        ("dungeon --room 1,1 --format json", "--room is for pictures"),
        ("dungeon --format png --room 1", "two or three whole numbers"),
        ("dungeon --format png --room -1,2", "two or three whole numbers"),
        ("dungeon --format png --room 99,99", "the nearest is --room"),
        ("dungeon --format png --room 1,1 --view map", "a map shows every room"),
        ("dungeon --format png --room 1,1 --interiors false", "no interiors"),
        ("dungeon --format png --view map --scale 1", "larger --scale"),
        ("dungeon --format dot --count 2", "holds one level"),
        ("cave --format png --view map", "`dungeon` block"),
        ("cave --format png --room 1,1", "`dungeon` block"),
        ("cave --format dot", "`dungeon` block"),
    ] {
        let output = run(&format!("{line} --seed 1"), &[]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains(words), "{line}: {message}");
        assert!(output.stdout.is_empty(), "{line}");
    }
}

#[test]
fn a_picture_of_rooms_reads_back_and_one_of_a_dungeon_does_not() {
    let again = run("convert -", &stdout("rooms --seed 1 --format png"));
    assert_eq!(again.stdout, stdout("rooms --seed 1"));
    let refused = run("check -", &stdout("dungeon --seed 1 --scale 2 --format png"));
    assert!(String::from_utf8(refused.stderr).unwrap().contains("cannot be read back"));
}

fn verdict_of_graph(level: &Level) -> Verdict {
    let dot = Format::Dot.encode(level, Options::default()).unwrap();
    levelsmith::check_graph(&formats::read_graph(&dot).unwrap()).verdict
}

#[test]
fn a_graph_of_locks_is_judged_as_its_level() {
    let mut verdicts = Vec::new();
    for interiors in [true, false] {
        for level in levels(&format!("dungeon {LOCKS} --interiors {interiors} --seed 1 --count 20"))
        {
            assert_eq!(verdict_of_graph(&level), Verdict::Proved);
        }
        // With no one-way door, an item that was walked past can always be fetched later.
        let line = "dungeon --areas 12 --small-keys 4 --loops 3 --floors 2 --seed 1 --count 100";
        for mut level in levels(&format!("{line} --interiors {interiors}")) {
            let stream = &mut level.seed().unwrap().stream("edit");
            let is_key = |kind: &EntityKind| matches!(kind, EntityKind::Item { item } if Item::named(item).is_some_and(Item::is_spent));
            let keys: Vec<_> = (0..level.entities.len())
                .filter(|&index| is_key(&level.entities[index].kind))
                .collect();
            level.entities.remove(keys[stream.below(keys.len() as u32) as usize]);
            verdicts.push(levelsmith::check(&level).verdict);
            assert_eq!(verdicts.last(), Some(&verdict_of_graph(&level)), "{:?}", level.seed());
        }
    }
    for verdict in [Verdict::Proved, Verdict::Softlock, Verdict::Unbeatable] {
        assert!(verdicts.contains(&verdict), "{verdict:?}");
    }
}

#[test]
fn the_schema_describes_dungeons() {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:level", serde_json::from_str(LEVEL_SCHEMA).unwrap()).unwrap();
    let schema = compiler.compile("urn:level", &mut schemas).unwrap();
    let file = |flags: &str| -> Value {
        serde_json::from_slice(&stdout(&format!("dungeon {LOCKS} --seed 1 --format json {flags}")))
            .unwrap()
    };
    let level = file("");
    for level in [&level, &file("--interiors false")] {
        schemas.validate(level, schema).unwrap_or_else(|error| panic!("{error}"));
    }
    for part in [
        "/dungeon/areas/0/role",
        "/dungeon/connections/0/rooms",
        "/dungeon/boss/colour",
        "/floors/0/looks",
        "/legend/~0/liquid",
    ] {
        let mut level = level.clone();
        *level.pointer_mut(part).expect(part) = "wrong".into();
        assert!(schemas.validate(&level, schema).is_err(), "{part}");
    }
}
