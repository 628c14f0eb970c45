use super::*;
use crate::params::Setting;
use crate::{Direction, Seed};

const HOOK: &str = "room hook: boss, start, weight 3\n#++###\n#.*~.+\n#,...#\n######\n";

fn read(text: &str) -> Templates {
    text.parse().unwrap()
}

/// A variant in the symbols of the text.
fn rows(variant: &Variant) -> Vec<Vec<u8>> {
    let row = |row: &[Ground]| row.iter().map(|&ground| b"#.~,"[ground as usize]).collect();
    let mut rows: Vec<Vec<u8>> =
        variant.tiles().chunks(variant.size().width as usize).map(row).collect();
    for side in Direction::ALL {
        assert!(variant.doors(side).is_sorted());
        for at in variant.doors(side).iter().map(|&along| variant.door_tile(side, along)) {
            rows[at.y as usize][at.x as usize] = b'+';
        }
    }
    variant.spots().iter().for_each(|at| rows[at.y as usize][at.x as usize] = b'*');
    rows
}

#[test]
fn variants_are_the_rows_turned_and_mirrored() {
    let mut plain: Vec<Vec<u8>> = HOOK.lines().skip(1).map(Vec::from).collect();
    let templates = read(HOOK);
    let found: Vec<_> = templates[0].variants().iter().map(rows).collect();
    assert_eq!((found.len(), &found[0]), (8, &plain));
    for step in 0..8 {
        assert!(found.contains(&plain));
        plain = (0..plain[0].len()).map(|x| plain.iter().map(|row| row[x]).collect()).collect();
        if step != 3 {
            plain.reverse();
        }
    }
}

#[test]
fn options_and_symmetry_leave_fewer_variants() {
    let count = |text: &str| read(text)[0].variants().len();
    assert_eq!(count(&HOOK.replace("boss", "no-turn")), 2);
    assert_eq!(count(&HOOK.replace("boss", "no-mirror")), 4);
    assert_eq!(count(&HOOK.replace("boss", "no-mirror no-turn")), 1);
    assert_eq!(count("room cross\n#+#\n+.+\n#+#"), 1);
    let upright = read(&HOOK.replace("boss", "no-turn"));
    assert_eq!(upright[0].variants()[1].doors(Direction::North), [3, 4]);
}

#[test]
fn a_file_reads_alike_however_it_is_typed() {
    let clean = read(HOOK);
    assert_eq!((clean[0].tags(), clean[0].weight()), (&[Tag::Start, Tag::Boss][..], 3));
    for text in [
        HOOK.replace('\n', "\r\n"),
        HOOK.replace('\n', "\r"),
        HOOK.replace('\n', " \n\n\t"),
        HOOK.replace('\n', " // room for more\n"),
        format!("\u{feff}// My rooms\n{HOOK}"),
        HOOK.replace("room hook: boss, start, weight 3", "ROOM hook Weight=3;START\tBoss boss"),
    ] {
        assert_eq!(read(&text), clean, "{text:?}");
    }
    let set = read(&format!("{HOOK}room b no-turn no-mirror\n#+#\n#.#\n###"));
    assert_eq!(Templates::from_value(&set.to_value()).unwrap(), set);
}

#[test]
fn a_fault_is_named_with_its_room_and_line() {
    for (from, to, expected) in [
        ("#,...#", "#,..#", "room `hook`, line 4: the row has 5 tiles, but others have 6"),
        ("#,...#", "#,.X.#", "room `hook`, line 4, column 4: 'X' is not a tile"),
        ("#,...#", "  .,...#", "line 4, column 3: the ring of wall has a hole"),
        ("#,...#", "#,.+.#", "line 4, column 4: a door mark lies inside"),
        ("#,...#", "#,.#.#", "line 3, column 5: this floor is cut off"),
        ("#++###", "+++###", "line 2, column 1: a door mark lies in a corner"),
        ("#++###", "#+++##", "line 2, column 4: a door mark has no floor behind it"),
        ("+", "#", "room `hook`, line 1: it has no door mark"),
        ("boss", "bos", "line 1: unknown tag or option `bos`\nhelp: did you mean `boss`?"),
        ("weight 3", "weight 0", "weight must be from 1 to"),
        ("weight 3", "weight", "needs a whole number"),
        ("boss", "weight 2", "given twice"),
        ("hook", "a/b", "a name is one word"),
        ("room", "# My rooms\nroom", "line 1: \"# My rooms\" is no part of a room"),
        ("######", "######\nromo two", "line 6: \"romo two\" is no part of a room"),
        ("######", "######\nroom two", "room `two`, line 6: it has no rows"),
        ("######", "######\nroom two\n#+#", "it is 3x1, but a side has 3 to 255"),
        ("######", "######\nroom Hook\n#+#\n#.#\n###", "line 6: the name is taken (room `hook`"),
        (HOOK, "// nothing", "there is no room"),
    ] {
        let error = HOOK.replace(from, to).parse::<Templates>().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let many: String = (0..10_001).map(|n| format!("room r{n}\n#+#\n#.#\n###\n")).collect();
    assert!(many.parse::<Templates>().unwrap_err().message().contains("at most 10,000 rooms"));
}

#[test]
fn a_damaged_file_is_refused_or_reads_back() {
    let mut random = Seed(1).stream("damage");
    let mut sound = 0;
    for _ in 0..5000 {
        let mut text = Vec::from(HOOK);
        for _ in 0..=random.below(2) {
            let at = random.below(text.len() as u32) as usize;
            text[at] = b"#.~,+* \n/a0"[random.below(11) as usize];
        }
        if let Ok(set) = str::from_utf8(&text).unwrap().parse::<Templates>() {
            assert_eq!(read(&set.to_string()), set);
            sound += 1;
        }
    }
    assert!((100..4000).contains(&sound), "{sound}");
}

#[test]
fn the_usual_size_is_that_of_most_rooms() {
    let small = |name| format!("room {name}\n#+#\n#.#\n###\n");
    assert_eq!(read(&(HOOK.to_owned() + &small("a"))).usual_size(), Size::new(6, 4));
    assert_eq!(read(&(HOOK.to_owned() + &small("a") + &small("b"))).usual_size(), Size::new(3, 3));
}
