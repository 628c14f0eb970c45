//! Pictures from straight above that other modules ask for.

pub(crate) mod battle_map;
pub(crate) mod heat_map;

use levelsmith_core::{Error, Point, Result};
use tiny_skia::PremultipliedColorU8;

use super::MAX_SCALE;
use super::palette::Colour;
use super::pen::{Pen, Xy};
use super::spread::Spread;

/// The scale that the user gave, if it is in range, or else the `usual` one.
pub(crate) fn scale_or(given: Option<u32>, usual: u32) -> Result<u32> {
    match given.unwrap_or(usual) {
        scale @ 1..=MAX_SCALE => Ok(scale),
        scale => Err(Error::input(format!("the scale must be from 1 to {MAX_SCALE}, not {scale}"))),
    }
}

/// Fills each tile in the pen's band with the colour that `paint` gives for it and its floor.
fn fill_tiles(pen: &mut Pen, spread: &Spread, paint: impl Fn(u32, Point) -> Colour) {
    let (scale, [width, height]) =
        (spread.unit as usize, [pen.pixmap.width(), pen.pixmap.height()]);
    let mut line = Vec::new();
    for (pane, y) in spread.panes().iter().flat_map(|pane| pane.rows().map(move |y| (pane, y))) {
        let [left, top] = pen.pixel(spread.corner(pane, Point::new(pane.first.x, y)));
        let rows = (top as i32).max(0)..(top as i32 + scale as i32).min(height as i32);
        line.clear();
        for x in pane.columns().take_while(|_| !rows.is_empty()) {
            let [red, green, blue] = paint(pane.floor, Point::new(x, y));
            let pixel = PremultipliedColorU8::from_rgba(red, green, blue, 255);
            line.extend(std::iter::repeat_n(pixel.expect("no channel exceeds 255"), scale));
        }
        for row in rows {
            let start = row as usize * width as usize + left as usize;
            pen.pixmap.pixels_mut()[start..][..line.len()].copy_from_slice(&line);
        }
    }
}

/// Moves the whole pixels between two corners the share `part` of the way to `colour`. For the
/// millions of small boxes of a city, a path each would take ten times as long.
fn tint(pen: &mut Pen, corners: [Xy; 2], colour: Colour, part: f32) {
    let ([from, to], size) =
        (corners.map(|at| pen.pixel(at)), [pen.pixmap.width(), pen.pixmap.height()]);
    let [columns, rows] = [0, 1].map(|axis| {
        let [first, end] =
            [from, to].map(|at| ((at[axis] + 0.5) as usize).min(size[axis] as usize));
        first..end
    });
    let (pixels, part) = (pen.pixmap.data_mut().as_chunks_mut::<4>().0, (256.0 * part) as u16);
    for row in rows {
        for pixel in &mut pixels[row * size[0] as usize..][columns.clone()] {
            for (channel, to) in pixel.iter_mut().zip(colour) {
                *channel = ((u16::from(*channel) * (256 - part) + u16::from(to) * part) >> 8) as u8;
            }
        }
    }
}
