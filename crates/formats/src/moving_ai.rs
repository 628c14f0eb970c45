//! The `.map` files of the Moving AI pathfinding benchmarks.

use std::io::{self, Write};

use levelsmith_core::city::BUILDING;
use levelsmith_core::level::{Floor, Legend};
use levelsmith_core::template::Ground;
use levelsmith_core::{Error, Level, Result, Size};

use crate::Options;
use crate::picture::ground_of;
use crate::text::{Grid, Line, Speller, filled_lines};

/// Ground and swamp.
const WALKABLE: &str = ".GgSs";
/// The outside, trees and water.
const BLOCKED: &str = "@OoTtWw";

/// The header has four lines, and a title may come before it.
const HEADER_LINES: usize = 8;

fn key_and_value(line: &str) -> (&str, &str) {
    let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (key, value.trim())
}

pub(crate) fn recognises(text: &str) -> bool {
    let mut header = filled_lines(text).take(HEADER_LINES).map(|line| key_and_value(line.text));
    header.any(|(key, value)| {
        key.eq_ignore_ascii_case("type") && value.eq_ignore_ascii_case("octile")
    })
}

pub(crate) fn read(text: &str) -> Result<Level> {
    let mut lines = filled_lines(text);
    let (mut width, mut height) = (None, None);
    for Line { number, text: line, .. } in lines.by_ref() {
        let (key, value) = key_and_value(line);
        let side = || {
            value.parse().map_err(|_| {
                Error::input(format!("line {number}: the {key} is not a whole number"))
            })
        };
        match key.to_ascii_lowercase().as_str() {
            "width" => width = Some(side()?),
            "height" => height = Some(side()?),
            "map" if value.is_empty() => break,
            _ => {}
        }
    }
    let (width, height) = width
        .zip(height)
        .ok_or_else(|| Error::input("the header lacks its `width` or `height`"))?;
    let size = Size::checked(width, height).map_err(|error| error.at("the header"))?;

    let grid = Grid::of(lines);
    let mismatch =
        |found: String| Error::input(format!("the header says {size}, but the map has {found}"));
    if grid.rows.len() < size.height as usize {
        return Err(mismatch(format!("{} rows", grid.rows.len()))
            .with_help("the file may be cut off, or lack the line `map`"));
    }
    let symbols = |symbols: &'static str, kind| symbols.chars().map(move |symbol| (symbol, kind));
    let tiles = grid.tiles(&symbols(WALKABLE, 1).chain(symbols(BLOCKED, 0)).collect::<Vec<_>>())?;
    if tiles.size() != size {
        return Err(mismatch(format!("{} tiles", tiles.size())));
    }
    Level::new("map", Legend::two_kind(), vec![Floor::flat(tiles)])
}

/// Writes the first floor.
pub(crate) fn write(level: &Level, _: Options, out: &mut impl Write) -> io::Result<()> {
    let symbol = |tile| match ground_of(tile) {
        Ground::Wall => "@".into(),
        Ground::Water => "W".into(),
        Ground::Slow => "S".into(),
        // The format's second letter for ground keeps a city's roofs apart from its streets.
        Ground::Floor if tile.name == BUILDING => "G".into(),
        Ground::Floor => ".".into(),
    };
    let mut speller = Speller::new(level.legend().iter().map(symbol).collect());
    let Size { width, height } = level.size();
    write!(out, "type octile\nheight {height}\nwidth {width}\nmap\n")?;
    (0..height).try_for_each(|y| {
        out.write_all(speller.row(&level.floors()[0].tiles, y))?;
        out.write_all(b"\n")
    })
}
