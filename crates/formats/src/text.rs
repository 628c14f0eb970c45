//! Text grids: a line for each row.

use std::borrow::Cow;
use std::io::{self, Write};

use levelsmith_core::level::{Entity, Floor, Legend, Tiles};
use levelsmith_core::params::{Mark, Stencil};
use levelsmith_core::{Error, Level, Point, Result, Size};

const MAP_SYMBOLS: [(char, u8); 6] = [('#', 0), ('.', 1), ('S', 1), ('s', 1), ('G', 1), ('g', 1)];

/// What spreadsheets and people put between cells.
const SEPARATORS: [char; 5] = [',', ';', '\t', ' ', '|'];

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
        for y in 0..level.size().height {
            out.write_all(speller.row(&floor.tiles, y))?;
            out.write_all(b"\n")?;
        }
    }
    Ok(())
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

/// The lines that are not blank, trimmed, with their numbers. Any of LF, CRLF and CR ends one.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let trimmed = lines.map(|line| {
        line.trim_matches(|symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol))
    });
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
}

/// The rows of a map, without what people and their programs put around them.
#[derive(Default)]
pub(crate) struct Grid<'a> {
    pub rows: Vec<Cow<'a, str>>,
    line_numbers: Vec<usize>,
}

impl<'a> Grid<'a> {
    /// Takes each of `lines` as a row.
    pub fn of(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Self> {
        let mut grid = Self::default();
        for (number, line) in lines {
            if grid.rows.len() == Size::MAX_SIDE as usize {
                return Err(Error::input(format!(
                    "line {number}: beyond the limit of {} rows",
                    Size::MAX_SIDE
                )));
            }
            grid.rows.push(line.into());
            grid.line_numbers.push(number);
        }
        Ok(grid)
    }

    /// Finds the rows of `symbols` below any title, with or without separators between the cells.
    fn find(text: &'a str, symbols: &str) -> Result<Self> {
        let mut grid =
            Self::of(filled_lines(text).skip_while(|(_, line)| is_title(line, symbols)))?;
        if grid.rows.is_empty() {
            return Err(Error::input("the file holds no map").with_help(
                "levelsmith reads rows of `#` and `.`, PNG, level JSON and Moving AI maps",
            ));
        }
        if let Some(separator) = grid.rows[0].chars().find(|symbol| SEPARATORS.contains(symbol)) {
            // In `#  #` a space is a cell, not a separator, and must be reported as such.
            if let Some(rows) =
                grid.rows.iter().map(|row| without(separator, row)).collect::<Option<Vec<_>>>()
            {
                grid.rows = rows;
            }
        }
        grid.refuse_batch()?;
        Ok(grid)
    }

    /// Blank lines mean nothing, unless they cut the rows into equal maps, as in a batch.
    fn refuse_batch(&self) -> Result<()> {
        let blocks: Vec<_> = self.line_numbers.chunk_by(|line, next| line + 1 == *next).collect();
        if blocks.len() > 1
            && blocks.iter().all(|block| block.len() == blocks[0].len() && block.len() >= 3)
        {
            return Err(Error::input(format!(
                "line {}: a second map seems to begin after a blank line",
                blocks[1][0]
            ))
            .with_help("remove the blank lines if this is one map; keep a batch as JSON Lines"));
        }
        Ok(())
    }

    pub fn tiles(&self, symbols: &[(char, u8)]) -> Result<Tiles> {
        Tiles::from_rows(&self.rows, symbols, |row| format!("line {}", self.line_numbers[row]))
    }
}

/// A line with a word in it and few tiles. A row with a slip in it is no title, and gets its error.
fn is_title(line: &str, symbols: &str) -> bool {
    let is_wordy = |symbol: char| symbol.is_alphanumeric() && !"SsGg".contains(symbol);
    let tiles = line.chars().filter(|&symbol| symbols.contains(symbol)).count();
    line.chars().filter(|&symbol| is_wordy(symbol)).count() > tiles.max(1)
}

/// The cells of `row`, if `separator` stands between each two.
fn without(separator: char, row: &str) -> Option<Cow<'static, str>> {
    let cell = |cell: &str| cell.trim().trim_matches('"').parse::<char>().ok();
    row.split(separator).map(cell).collect::<Option<String>>().map(Cow::Owned)
}
