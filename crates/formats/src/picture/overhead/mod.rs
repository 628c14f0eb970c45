//! Pictures from straight above that other modules ask for.

pub(crate) mod battle_map;
pub(crate) mod heat_map;

use levelsmith_core::{Error, Point, Result};
use tiny_skia::PremultipliedColorU8;

use super::MAX_SCALE;
use super::palette::Colour;
use super::pen::Pen;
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
