//! Tiles as a NumPy array, in version 1.0 of the `.npy` format.

use std::io::{self, Write};

use levelsmith_core::{Level, Point, Size};

use crate::Options;
use crate::colliders::{has_heights, heights_of};
use crate::floorplan::tile_numbers;

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";

/// The data begins at a multiple of this, so that the file can be mapped into memory.
const ALIGNMENT: usize = 64;

pub(crate) fn write(level: &Level, _: Options, out: &mut impl Write) -> io::Result<()> {
    let (size, numbers, has_heights) = (level.size(), tile_numbers(level), has_heights(level));
    let element = if has_heights { "[('tile', '|u1'), ('height', '<i4')]" } else { "'|u1'" };
    write_header(element, size, level.floors().len(), out)?;
    let mut row = vec![0; size.width as usize];
    for (number, floor) in level.floors().iter().enumerate() {
        let height = heights_of(level, number);
        for y in 0..size.height {
            floor.tiles.map_row(y, |kind| *numbers.get(usize::from(kind)).unwrap_or(&0), &mut row);
            if !has_heights {
                out.write_all(&row)?;
                continue;
            }
            let record = |(x, &tile): (usize, &u8)| {
                let [a, b, c, d] = height(Point::new(x as i32, y as i32)).to_le_bytes();
                [tile, a, b, c, d]
            };
            out.write_all(row.iter().enumerate().map(record).collect::<Vec<_>>().as_flattened())?;
        }
    }
    Ok(())
}

/// `element` is a data type as NumPy spells it. Only several floors get an axis.
pub(crate) fn write_header(
    element: &str,
    Size { width, height }: Size,
    floors: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    let floors = if floors > 1 { format!("{floors}, ") } else { String::new() };
    let header = format!(
        "{{'descr': {element}, 'fortran_order': False, 'shape': ({floors}{height}, {width})}}"
    );
    let before = MAGIC.len() + size_of::<u16>();
    let length = (before + header.len() + 1).next_multiple_of(ALIGNMENT) - before;
    out.write_all(MAGIC)?;
    out.write_all(&(length as u16).to_le_bytes())?;
    writeln!(out, "{header:0$}", length - 1)
}
