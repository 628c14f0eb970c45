use std::collections::BTreeMap;
use std::io::{self, Write};

use levelsmith_core::Level;
use levelsmith_core::level::{Atlas, Tile};
use serde::Serialize;
use serde_json::Value;

use super::FORMAT_VERSION;
use crate::text::Speller;
use crate::unwritable;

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
        floor.properties.iter().try_for_each(|(name, value)| match value {
            Value::Array(rows) if rows.iter().all(Value::is_string) => {
                json.list(name, rows, Writer::value)
            }
            _ => json.field(name, value),
        })?;
        json.close(b'}')
    })?;
    json.list("entities", &level.entities, Writer::value)?;
    level.atlas.iter().try_for_each(|atlas| json.atlas(atlas))?;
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
    fn atlas(&mut self, atlas: &Atlas) -> io::Result<()> {
        let Atlas { grid, room_size, measures, areas, connections, boss } = atlas;
        self.key(Atlas::BLOCK)?;
        self.open(b'{')?;
        self.field("grid", grid)?;
        room_size.iter().try_for_each(|size| self.field("room_size", size))?;
        self.field("measures", measures)?;
        self.list("areas", areas, Self::value)?;
        self.list("connections", connections, Self::value)?;
        boss.iter().try_for_each(|face| self.field("boss", face))?;
        self.close(b'}')
    }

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
