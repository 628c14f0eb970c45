//! Lightbot JSON: a full grid of blocks, some of them lights. Its `y` runs up from the last row.

use std::io::{self, Write};

use levelsmith_core::params::Setting;
use levelsmith_core::robot::{Board, Brief, Cube, Rules, Slots};
use levelsmith_core::{Direction, Error, Level, Point, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::unwritable;

/// Its directions 0 to 3, as seen with row 0 at the top.
const DIRECTIONS: [Direction; 4] =
    [Direction::South, Direction::East, Direction::North, Direction::West];

/// Numbers may be written as text.
#[derive(Deserialize)]
#[serde(expecting = "a Lightbot level: an object with `direction`, `position` and `map`")]
struct File {
    direction: Value,
    position: Position,
    map: Vec<Vec<Block>>,
    /// Our own addition.
    slots: Option<Value>,
}

#[derive(Deserialize)]
struct Position {
    x: Value,
    y: Value,
}

#[derive(Deserialize)]
struct Block {
    h: Value,
    t: String,
}

pub(crate) fn recognises(text: &str) -> bool {
    // JSON with a title or a fence round it must get an error about JSON, not about tiles.
    let is_json = text.bytes().take(1000).any(|byte| byte == b'{');
    is_json
        && !text.contains("\"floors\"")
        && text.contains("\"map\"")
        && !text.contains("\"legend\"")
}

pub(crate) fn read(text: &str) -> Result<Vec<Level>> {
    let files = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text),
        false => serde_json::Deserializer::from_str(text).into_iter().collect(),
    };
    let files: Vec<File> =
        files.map_err(|error| Error::input(format!("this is not valid Lightbot JSON: {error}")))?;
    let is_list = files.len() > 1;
    let level = |(number, file): (usize, File)| {
        file.into_level().map_err(|error| {
            if is_list { error.at(format!("level {}", number + 1)) } else { error }
        })
    };
    files.into_iter().enumerate().map(level).collect()
}

impl File {
    fn into_level(self) -> Result<Level> {
        let whole = |name: &str, value: &Value| {
            let number = u32::from_value(value).map_err(|error| error.at(format!("`{name}`")))?;
            i32::try_from(number)
                .map_err(|_| Error::input(format!("`{name}`: {number} is too large")))
        };
        let mut cubes = Vec::new();
        for (y, row) in (0..).zip(&self.map) {
            if row.len() != self.map[0].len() {
                return Err(Error::input(format!(
                    "row {y} of `map` has {} blocks, but row 0 has {}",
                    row.len(),
                    self.map[0].len()
                )));
            }
            for (x, Block { h, t }) in (0..).zip(row) {
                let place = || format!("row {y} of `map`, block {x}");
                let is_target = match t.trim().to_ascii_lowercase().as_str() {
                    "b" => false,
                    "l" => true,
                    _ => {
                        return Err(Error::input(format!("`t` is {t:?}"))
                            .with_help("use b for a block or l for a light")
                            .at(place()));
                    }
                };
                cubes.push(Cube {
                    at: Point::new(x, y),
                    height: whole("h", h).map_err(|error| error.at(place()))?,
                    is_target,
                });
            }
        }
        let (x, y, rows) =
            (whole("x", &self.position.x)?, whole("y", &self.position.y)?, self.map.len() as i32);
        if y >= rows || x as usize >= self.map[0].len() {
            return Err(Error::input(format!("`position` {x},{y} is outside the map")));
        }
        let facing = DIRECTIONS
            .get(whole("direction", &self.direction)? as usize)
            .ok_or_else(|| Error::input("`direction` must be from 0 to 3"))?;
        let mut brief = Brief::new(Rules::Lights);
        if let Some(slots) = &self.slots {
            brief.slots = Slots::from_value(slots).map_err(|error| error.at("`slots`"))?;
        }
        Ok(Board::new(cubes, Point::new(x, rows - 1 - y), *facing, brief)?.to_level())
    }
}

/// The format has no void, so that becomes blocks too high to jump on, which play the same.
pub(crate) fn write(level: &Level, out: &mut impl Write) -> io::Result<()> {
    const MAX_BLOCKS: u64 = 1 << 20;
    let lit = |board: Board| match board.brief.rules {
        Rules::Lights if board.bounds().1.area() <= MAX_BLOCKS => Ok(board),
        Rules::Lights => Err(Error::input("the cubes lie too far apart for a full grid of blocks")),
        _ => Err(Error::input("Lightbot has lights, not a goal")
            .with_help("make the puzzle with --rules lights")),
    };
    let board = Board::of(level).and_then(lit).map_err(unwritable)?;
    let (origin, size) = board.bounds();
    let heights = || board.cubes().iter().map(|cube| i64::from(cube.height));
    let lift = -heights().fold(0, i64::min);
    let wall = heights().fold(i64::MIN, i64::max) + lift + 2;
    let mut map =
        vec![vec![json!({"h": wall, "t": "b"}); size.width as usize]; size.height as usize];
    for Cube { at, height, is_target } in board.cubes() {
        map[(at.y - origin.y) as usize][(at.x - origin.x) as usize] =
            json!({"h": i64::from(*height) + lift, "t": if *is_target { "l" } else { "b" }});
    }
    let start = board.cube(board.start()).at - origin;
    let mut file = json!({
        "direction": DIRECTIONS.iter().position(|&way| way == Board::facing(board.start())),
        "position": {"x": start.x, "y": size.far_corner().y - start.y},
        "map": map,
    });
    if board.brief.slots != Slots::usual(Rules::Lights) {
        file["slots"] = board.brief.slots.to_value();
    }
    writeln!(out, "{file}")
}
