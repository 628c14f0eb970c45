//! CSV, NumPy and Moving AI files.

use levelsmith::formats::{self, Format};
use levelsmith::prelude::*;
use serde_json::json;

use crate::{drawn, encode, random_grid, trials};

fn text(level: &Level, format: Format) -> String {
    String::from_utf8(encode(level, format)).unwrap()
}

/// The header without its padding, and the data.
pub fn npy_parts(bytes: &[u8]) -> (&str, &[u8]) {
    assert_eq!(bytes[..8], *b"\x93NUMPY\x01\x00");
    let end = 10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]]));
    assert!(end % 64 == 0 && bytes[end - 1] == b'\n');
    (str::from_utf8(&bytes[10..end]).unwrap().trim_end(), &bytes[end..])
}

#[test]
fn tiles_are_numbered_by_what_they_do_on_every_floor() {
    let level = drawn(json!([{"tiles": ["#.~", ",.#"]}, {"tiles": ["...", "##,"]}]), json!([]));
    assert_eq!(text(&level, Format::Csv), "0,1,2\n3,1,0\n\n1,1,1\n0,0,3\n");
    assert_eq!(
        npy_parts(&encode(&level, Format::Npy)),
        (
            "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 2, 3)}",
            &[0, 1, 2, 3, 1, 0, 1, 1, 1, 0, 0, 3][..]
        )
    );
    assert_eq!(text(&level, Format::Map), "type octile\nheight 2\nwidth 3\nmap\n@.W\nS.@\n");
}

#[test]
fn heights_are_kept() {
    let level = drawn(json!([{"tiles": [".#."], "heights": [[-2, 0, 300]]}]), json!([]));
    assert_eq!(text(&level, Format::Csv), "-2,,300\n");
    assert_eq!(
        npy_parts(&encode(&level, Format::Npy)),
        (
            "{'descr': [('tile', '|u1'), ('height', '<i4')], 'fortran_order': False, 'shape': (1, 3)}",
            &[1, 254, 255, 255, 255, 0, 0, 0, 0, 0, 1, 44, 1, 0, 0][..]
        )
    );
}

#[test]
fn a_moving_ai_map_reads_back_with_the_same_walkable_tiles() {
    let made = [Dungeon::default().generate(1), levelsmith::City::default().generate(1)];
    let noise = (0..trials(100)).map(|seed| Level::two_kind("map", random_grid(seed)));
    for level in made.into_iter().map(Result::unwrap).chain(noise) {
        let back = formats::read(&encode(&level, Format::Map)).unwrap();
        assert_eq!(back.walkable(0), level.walkable(0));
    }
}
