//! The level file.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use levelsmith_core::level::{
    Entity, Floor, Legend, Properties, Recipe, Tile, Tiles, Whole, refuse_slips,
};
use levelsmith_core::{Error, Level, Result, Size};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use crate::text::Speller;
use crate::unwritable;

/// The version of the level file that is written, and the newest that is read.
pub const FORMAT_VERSION: u64 = 1;

/// The JSON Schema of the level file.
pub const LEVEL_SCHEMA: &str = include_str!("level.schema.json");

#[derive(Deserialize)]
#[serde(expecting = "a level: an object with `format`, `width`, `height`, `legend` and `floors`")]
struct LevelFile<'a> {
    #[serde(rename = "format", deserialize_with = "known_version")]
    _version: (),
    kind: Option<String>,
    recipe: Option<Recipe>,
    width: Whole<u64>,
    height: Whole<u64>,
    legend: BTreeMap<char, Tile>,
    #[serde(borrow)]
    floors: Vec<FloorFile<'a>>,
    entities: Option<Vec<Properties>>,
    #[serde(flatten)]
    blocks: Properties,
}

#[derive(Deserialize)]
struct FloorFile<'a> {
    #[serde(borrow)]
    tiles: Vec<Row<'a>>,
    heights: Option<Vec<Vec<Whole<i32>>>>,
    #[serde(flatten)]
    properties: Properties,
}

/// A row that points into the file, unless it has escapes.
#[derive(Deserialize)]
struct Row<'a>(#[serde(borrow)] Cow<'a, str>);

impl AsRef<str> for Row<'_> {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match Whole::<u64>::deserialize(deserializer)?.0 {
        FORMAT_VERSION => Ok(()),
        other => Err(D::Error::custom(format!(
            "this levelsmith reads format {FORMAT_VERSION}, not format {other}"
        ))),
    }
}

pub(crate) fn recognises(text: &str) -> bool {
    // JSON with a title or brackets round it must get an error about JSON, not about tiles.
    let mut head = text.as_bytes().windows(9).take(1000);
    text.trim_start().starts_with('{') || head.any(|bytes| bytes == b"\"format\":")
}

/// Reads one level, or several in a row.
pub(crate) fn read(text: &str) -> Result<Vec<Level>> {
    let files = serde_json::Deserializer::from_str(text).into_iter::<LevelFile<'_>>();
    let level = |(index, file): (usize, serde_json::Result<LevelFile<'_>>)| match file {
        Ok(file) if index == 0 => file.into_level(),
        Ok(file) => file.into_level().map_err(|error| error.at(format!("level {}", index + 1))),
        Err(error) if error.is_eof() => {
            Err(Error::input(format!("line {}: the file is cut off", error.line())))
        }
        Err(error) if error.is_syntax() => {
            Err(Error::input(format!("this is not valid JSON: {error}")))
        }
        Err(error) => Err(Error::input(error.to_string())),
    };
    files.enumerate().map(level).collect()
}

impl LevelFile<'_> {
    fn into_level(self) -> Result<Level> {
        if self.entities.is_none() {
            refuse_slips(&self.blocks, &["entities"])?;
        }
        let size = Size::checked(self.width.0, self.height.0)
            .map_err(|error| error.at("`width` and `height`"))?;
        let mut kinds: Vec<_> =
            self.legend.into_iter().map(|(symbol, tile)| Tile { symbol, ..tile }).collect();
        // With wall first, the bits of a two-kind level are its walkable tiles.
        kinds.sort_by_key(|tile| tile.walkable);
        let legend = Legend::new(kinds)?;
        let symbols: Vec<_> = legend.iter().map(|tile| tile.symbol).zip(0..=u8::MAX).collect();

        let floor = |(number, floor): (usize, FloorFile<'_>)| {
            floor.into_floor(size, &symbols).map_err(|error| error.at(format!("floor {number}")))
        };
        let floors = self.floors.into_iter().enumerate().map(floor).collect::<Result<_>>()?;
        let mut level = Level::new(self.kind.unwrap_or("map".into()), legend, floors)?;
        let entity = |(number, fields): (usize, Properties)| {
            Entity::try_from(fields).map_err(|error| error.at(format!("entity {number}")))
        };
        level.entities =
            self.entities.into_iter().flatten().enumerate().map(entity).collect::<Result<_>>()?;
        (level.recipe, level.blocks) = (self.recipe, self.blocks);
        level.verify_entities()?;
        Ok(level)
    }
}

impl FloorFile<'_> {
    fn into_floor(self, size: Size, symbols: &[(char, u8)]) -> Result<Floor> {
        refuse_slips(&self.properties, &["heights"])?;
        let tiles = Tiles::from_rows(&self.tiles, symbols, |y| format!("row {y}"))?;
        if tiles.size() != size {
            return Err(Error::input(format!(
                "its tiles are {}, but the level says {size}",
                tiles.size()
            )));
        }
        let mut height_rows = self.heights.iter().flatten();
        if let Some(y) = height_rows.position(|row| row.len() != size.width as usize) {
            return Err(Error::input(format!("row {y} of `heights` is not {} long", size.width)));
        }
        Ok(Floor {
            tiles,
            heights: self
                .heights
                .map(|rows| rows.iter().flatten().map(|height| height.0).collect()),
            properties: self.properties,
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// A line for each field, row and entity, so that people can read and compare files.
    Lines,
    OneLine,
}

pub(crate) fn write(level: &Level, layout: Layout, out: &mut impl Write) -> io::Result<()> {
    level.verify_entities().map_err(unwritable)?;
    let mut json = Writer { out, layout, depth: 0, is_first: true };
    json.open(b'{')?;
    json.field("format", &FORMAT_VERSION)?;
    json.field("kind", &level.kind)?;
    level.recipe.iter().try_for_each(|recipe| json.field("recipe", recipe))?;
    json.field("width", &level.size().width)?;
    json.field("height", &level.size().height)?;
    json.field(
        "legend",
        &level.legend().iter().map(|tile| (tile.symbol, tile)).collect::<BTreeMap<_, _>>(),
    )?;

    let escaped = |tile: &Tile| match tile.symbol {
        symbol @ ('"' | '\\') => format!("\\{symbol}"),
        symbol => symbol.into(),
    };
    let mut speller = Speller::new(level.legend().iter().map(escaped).collect());
    json.list("floors", level.floors(), |json, floor| {
        json.open(b'{')?;
        json.list("tiles", 0..level.size().height, |json, y| {
            [b"\"", speller.row(&floor.tiles, y), b"\""]
                .iter()
                .try_for_each(|part| json.out.write_all(part))
        })?;
        if let Some(heights) = &floor.heights {
            json.list("heights", heights.chunks(level.size().width as usize), Writer::value)?;
        }
        floor.properties.iter().try_for_each(|(name, value)| json.field(name, value))?;
        json.close(b'}')
    })?;
    json.list("entities", &level.entities, Writer::value)?;
    level.blocks.iter().try_for_each(|(name, value)| json.field(name, value))?;
    json.close(b'}')?;
    out.write_all(b"\n")
}

/// The outer brackets and commas. Rows bypass serde, which would scan each for escapes, and a
/// pretty printer would give each height a line.
struct Writer<'a, W> {
    out: &'a mut W,
    layout: Layout,
    depth: usize,
    is_first: bool,
}

impl<W: Write> Writer<'_, W> {
    fn open(&mut self, bracket: u8) -> io::Result<()> {
        (self.depth, self.is_first) = (self.depth + 1, true);
        self.out.write_all(&[bracket])
    }

    fn close(&mut self, bracket: u8) -> io::Result<()> {
        self.depth -= 1;
        if !std::mem::take(&mut self.is_first) {
            self.break_line()?;
        }
        self.out.write_all(&[bracket])
    }

    fn break_line(&mut self) -> io::Result<()> {
        match self.layout {
            Layout::Lines => self.out.write_all(&b"\n        "[..1 + 2 * self.depth]),
            Layout::OneLine => Ok(()),
        }
    }

    fn next(&mut self) -> io::Result<()> {
        if !std::mem::take(&mut self.is_first) {
            self.out.write_all(b",")?;
        }
        self.break_line()
    }

    fn value(&mut self, value: impl Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut *self.out, &value)?)
    }

    fn key(&mut self, name: &str) -> io::Result<()> {
        self.next()?;
        self.value(name)?;
        self.out.write_all(if matches!(self.layout, Layout::Lines) { b": " } else { b":" })
    }

    fn field(&mut self, name: &str, value: &impl Serialize) -> io::Result<()> {
        self.key(name)?;
        self.value(value)
    }

    fn list<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        mut write_item: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.key(name)?;
        self.open(b'[')?;
        for item in items {
            self.next()?;
            write_item(self, item)?;
        }
        self.close(b']')
    }
}
