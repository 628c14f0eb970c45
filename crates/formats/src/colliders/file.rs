//! The file `.colliders.json`.

use std::io::{self, Write};

use levelsmith_core::level::{Entity, EntityKind};
use levelsmith_core::{BitGrid, Level, Size};
use serde::Serialize;

use super::{Rectangle, blocking, columns, has_heights, polygons, raised, rectangles};
use crate::{Options, unwritable};

#[derive(Serialize)]
struct Column {
    #[serde(flatten)]
    base: Rectangle,
    top: i32,
}

pub(crate) fn write(level: &Level, _: Options, out: &mut impl Write) -> io::Result<()> {
    level.verify_entities().map_err(unwritable)?;
    let mut doors: Vec<Vec<&Entity>> = vec![Vec::new(); level.floors().len()];
    for entity in level.entities.iter().filter(|entity| matches!(entity.kind, EntityKind::Door(_)))
    {
        doors[entity.floor as usize].push(entity);
    }
    let Size { width, height } = level.size();
    write!(out, "{{\"width\":{width},\"height\":{height},\"floors\":[")?;
    for (number, doors) in doors.iter().enumerate() {
        out.write_all(if number == 0 { b"{" } else { b",{" })?;
        write_shapes(&blocking(level, number), out)?;
        write_list(",\n\"doors\"", doors, out)?;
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
