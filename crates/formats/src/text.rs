//! Text grids: a line for each row.

use std::borrow::Cow;
use std::io::{self, Write};

use levelsmith_core::city::is_city;
use levelsmith_core::level::{Entity, Floor, Legend, Tiles};
use levelsmith_core::params::{Mark, Stencil};
use levelsmith_core::{Error, Level, Point, Result, Size};

const MAP_SYMBOLS: [(char, u8); 6] = [('#', 0), ('.', 1), ('S', 1), ('s', 1), ('G', 1), ('g', 1)];

/// What spreadsheets and people put between cells.
const SEPARATORS: [char; 4] = [',', ';', '\t', ' '];

pub(crate) fn write(level: &Level, out: &mut impl Write) -> io::Result<()> {
    let symbols: Vec<char> = match &**level.legend() {
        [a, b] if a.walkable != b.walkable => {
            [a, b].map(|tile| if tile.walkable { '.' } else { '#' }).into()
        }
        kinds => kinds.iter().map(|tile| tile.symbol).collect(),
    };
    let mut speller = Speller::new(symbols.iter().map(char::to_string).collect());
    for (number, floor) in level.floors().iter().enumerate() {
        if number > 0 {
            out.write_all(b"\n")?;
        }
        let heights = floor.heights.as_ref().filter(|_| is_city(level));
        for y in 0..level.size().height {
            let row = speller.row(&floor.tiles, y);
            match heights {
                Some(heights) => {
                    let heights = &heights[y as usize * level.size().width as usize..];
                    out.write_all(with_roofs(row, heights).as_bytes())?
                }
                None => out.write_all(row)?,
            }
            out.write_all(b"\n")?;
        }
    }
    Ok(())
}

/// A row of a city, with its height for each roof that one digit can tell.
fn with_roofs(row: &[u8], heights: &[i32]) -> String {
    let shown = |(symbol, &height): (char, &i32)| match height {
        1..=9 => char::from(b'0' + height as u8),
        _ => symbol,
    };
    String::from_utf8_lossy(row).chars().zip(heights).map(shown).collect()
}

/// Turns rows of tiles into text.
pub(crate) struct Speller {
    spellings: Vec<String>,
    /// The same by kind, if each is one byte.
    bytes: Option<[u8; 256]>,
    row: Vec<u8>,
}

impl Speller {
    /// `spellings` has the text for each kind of tile.
    pub fn new(spellings: Vec<String>) -> Self {
        let byte = |kind: usize| spellings.get(kind).map_or(0, |spelling| spelling.as_bytes()[0]);
        let bytes =
            spellings.iter().all(|spelling| spelling.len() == 1).then(|| std::array::from_fn(byte));
        Self { spellings, bytes, row: Vec::new() }
    }

    pub fn row(&mut self, tiles: &Tiles, y: u32) -> &[u8] {
        self.row.resize(tiles.size().width as usize, 0);
        if let Some(bytes) = &self.bytes {
            tiles.map_row(y, |kind| bytes[usize::from(kind)], &mut self.row);
        } else {
            tiles.map_row(y, |kind| kind, &mut self.row);
            self.row = self
                .row
                .iter()
                .flat_map(|&kind| self.spellings[usize::from(kind)].bytes())
                .collect();
        }
        &self.row
    }
}

pub(crate) fn read_level(text: &str) -> Result<Level> {
    let grid = Grid::find(text, "#.")?;
    let mut level =
        Level::new("map", Legend::two_kind(), vec![Floor::flat(grid.tiles(&MAP_SYMBOLS)?)])?;
    for (y, row) in grid.rows.iter().enumerate() {
        if row.bytes().fold(0, |highest, byte| highest.max(byte)) > b'.' {
            for (x, mark) in row.match_indices(char::is_alphabetic) {
                let entity =
                    if mark.eq_ignore_ascii_case("S") { Entity::start } else { Entity::goal };
                level.entities.push(entity(Point::new(x as i32, y as i32)));
            }
        }
    }
    Ok(level)
}

pub(crate) fn read_stencil(text: &str) -> Result<Stencil> {
    let symbols: Vec<_> = Mark::SYMBOLS.chars().zip(0..).collect();
    Grid::find(text, Mark::SYMBOLS)?.tiles(&symbols).map(Stencil::from_tiles)
}

/// A line that is not blank.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    /// The bytes of space and empty cells before `text`.
    indent: usize,
    pub text: &'a str,
}

/// Any of LF, CRLF and CR ends a line.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_blank = |symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol);
    let lines =
        (1..).zip(text.lines().flat_map(|line| line.split('\r'))).map(move |(number, line)| {
            let text = line.trim_start_matches(is_blank);
            Line { number, indent: line.len() - text.len(), text: text.trim_end_matches(is_blank) }
        });
    lines.filter(|line| !line.text.is_empty())
}

/// The rows of a map, without what people and their programs put around them.
pub(crate) struct Grid<'a> {
    pub rows: Vec<Cow<'a, str>>,
    lines: Vec<Line<'a>>,
}

impl<'a> Grid<'a> {
    /// Takes each of `lines` as a row.
    pub fn of(lines: impl Iterator<Item = Line<'a>>) -> Self {
        // One more than the limit is enough for the size to be refused.
        let lines: Vec<_> = lines.take(Size::MAX_SIDE as usize + 1).collect();
        Self { rows: lines.iter().map(|line| line.text.into()).collect(), lines }
    }

    /// Finds the rows of `symbols` below any title, with or without separators between the cells.
    fn find(text: &'a str, symbols: &str) -> Result<Self> {
        let first_row = filled_lines(text).find(|line| !is_wordy(line.text, symbols));
        // A line just like the first row is a row with slips in it, and must get its error.
        let is_title = |line: &Line<'_>| {
            first_row
                .is_some_and(|row| line.number < row.number && !is_shaped_like(line.text, row.text))
        };
        let mut grid = Self::of(filled_lines(text).skip_while(is_title));
        let Some(first) = grid.lines.first() else {
            return Err(Error::input("the file holds no map").with_help(
                "levelsmith reads rows of `#` and `.`, PNG, level JSON, Lightbot JSON, and maps of Tiled and Moving AI",
            ));
        };
        if let Some(line) = grid.lines.iter().find(|line| line.indent != first.indent) {
            return Err(Error::input(format!(
                "line {}: the row does not start where line {} does",
                line.number, first.number
            ))
            .with_help("give every cell a tile, and indent all rows alike"));
        }
        if let Some(separator) = first.text.chars().find(|symbol| SEPARATORS.contains(symbol)) {
            // In `#  #` a space is a cell, not a separator, and must be reported as such.
            if let Some(rows) = grid.rows.iter().map(|row| without(separator, row)).collect() {
                grid.rows = rows;
            }
        }
        grid.refuse_batch()?;
        Ok(grid)
    }

    /// Blank lines mean nothing, unless they cut the rows into maps: equal ones, or walled ones.
    fn refuse_batch(&self) -> Result<()> {
        let blocks: Vec<_> =
            self.lines.chunk_by(|line, next| line.number + 1 == next.number).collect();
        let are_equal = blocks.iter().all(|block| block.len() == blocks[0].len());
        let is_wall = |line: &Line<'_>| {
            line.text.chars().all(|symbol| symbol == '#' || SEPARATORS.contains(&symbol))
        };
        for (upper, lower) in blocks
            .iter()
            .zip(&blocks[1..])
            .filter(|(upper, lower)| upper.len().min(lower.len()) >= 3)
        {
            if are_equal || is_wall(&upper[upper.len() - 1]) && is_wall(&lower[0]) {
                return Err(Error::input(format!(
                    "line {}: a second map seems to begin after a blank line",
                    lower[0].number
                ))
                .with_help(
                    "remove the blank lines if this is one map; keep a batch as JSON Lines",
                ));
            }
        }
        Ok(())
    }

    pub fn tiles(&self, symbols: &[(char, u8)]) -> Result<Tiles> {
        Tiles::from_rows(&self.rows, symbols, |row| format!("line {}", self.lines[row].number))
    }
}

/// Whether a line has more letters and digits than tiles.
fn is_wordy(line: &str, symbols: &str) -> bool {
    let letters =
        line.chars().filter(|&symbol| symbol.is_alphanumeric() && !"SsGg".contains(symbol));
    letters.count() > line.chars().filter(|&symbol| symbols.contains(symbol)).count().max(1)
}

fn is_shaped_like(line: &str, row: &str) -> bool {
    let is_separator = |symbol| SEPARATORS.contains(&symbol);
    line.chars().map(is_separator).eq(row.chars().map(is_separator))
}

/// The cells of `row`, if `separator` stands between each two.
fn without(separator: char, row: &str) -> Option<Cow<'static, str>> {
    let cell = |cell: &str| cell.trim().trim_matches('"').parse::<char>().ok();
    row.split(separator).map(cell).collect::<Option<String>>().map(Cow::Owned)
}
