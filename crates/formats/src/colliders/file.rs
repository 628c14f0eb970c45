//! The file `.colliders.json`.

use std::io::{self, Write};

use levelsmith_core::{BitGrid, Level, Size};
use serde::Serialize;

use super::{Rectangle, blocking, columns, has_heights, polygons, raised, rectangles};
use crate::floorplan::{entities_by_floor, is_door};
use crate::{Options, unwritable};

#[derive(Serialize)]
struct Column {
    #[serde(flatten)]
    base: Rectangle,
    top: i32,
}

pub(crate) fn write(level: &Level, _: Options, out: &mut impl Write) -> io::Result<()> {
    level.verify_entities().map_err(unwritable)?;
    let Size { width, height } = level.size();
    write!(out, "{{\"width\":{width},\"height\":{height},\"floors\":[")?;
    for (number, entities) in entities_by_floor(level).into_iter().enumerate() {
        out.write_all(if number == 0 { b"{" } else { b",{" })?;
        write_shapes(&blocking(level, number), out)?;
        write_list(",\n\"doors\"", entities.into_iter().filter(|entity| is_door(entity)), out)?;
        if has_heights(level) {
            let columns = columns(level, number).map(|(base, top)| Column { base, top });
            write_list(",\n\"columns\"", columns, out)?;
            out.write_all(b",\n\"raised\":{")?;
            write_shapes(&raised(level, number), out)?;
            out.write_all(b"}")?;
        }
        out.write_all(b"}")?;
    }
    out.write_all(b"]}\n")
}

fn write_shapes(solid: &BitGrid, out: &mut impl Write) -> io::Result<()> {
    write_list("\n\"rectangles\"", rectangles(solid), out)?;
    write_list(",\n\"polygons\"", polygons(solid), out)
}

/// A field whose value is a list, with a line for each member.
pub(crate) fn write_list(
    key: &str,
    members: impl IntoIterator<Item: Serialize>,
    out: &mut impl Write,
) -> io::Result<()> {
    write!(out, "{key}:[")?;
    for (number, member) in members.into_iter().enumerate() {
        out.write_all(if number == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut *out, &member)?;
    }
    out.write_all(b"]")
}
