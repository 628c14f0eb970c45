//! Tiles as CSV: a line for each row, and a blank line between floors. It holds only numbers.

use std::io::{self, Write};

use levelsmith_core::{Level, Point};

use crate::Options;
use crate::colliders::{has_heights, heights_of};
use crate::floorplan::tile_numbers;
use crate::text::Speller;

pub(crate) fn write(level: &Level, _: Options, out: &mut impl Write) -> io::Result<()> {
    let mut speller = Speller::new(tile_numbers(level).iter().map(u8::to_string).collect());
    let (size, mut line) = (level.size(), Vec::new());
    for (number, floor) in level.floors().iter().enumerate() {
        out.write_all(if number == 0 { b"" } else { b"\n" })?;
        let columns =
            has_heights(level).then(|| (level.walkable(number), heights_of(level, number)));
        for y in 0..size.height {
            line.clear();
            if let Some((walkable, height)) = &columns {
                for at in (0..size.width as i32).map(|x| Point::new(x, y as i32)) {
                    match walkable.get(at) {
                        true => line.extend(itoa::Buffer::new().format(height(at)).bytes()),
                        // An empty cell that is alone on its line would pass for a blank line.
                        false if size.width == 1 => line.extend(b"\"\""),
                        false => {}
                    }
                    line.push(b',');
                }
            } else {
                line.extend(speller.row(&floor.tiles, y).iter().flat_map(|&digit| [digit, b',']));
            }
            line.pop();
            line.push(b'\n');
            out.write_all(&line)?;
        }
    }
    Ok(())
}
