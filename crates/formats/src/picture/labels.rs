//! Coloured tiles with a word on each, for a designer to paint with.

use levelsmith_core::Size;
use tiny_skia::Pixmap;

use super::lettering::width;
use super::palette::{Colour, OUTLINE, WHITE};
use super::pen::{Pen, slab};

/// A PNG of tiles in rows of `columns`.
pub(crate) fn labelled_tiles(labels: &[(String, Colour)], tile: Size, columns: u32) -> Vec<u8> {
    let rows = (labels.len() as u32).div_ceil(columns);
    let size = Size::new(columns * tile.width, rows * tile.height);
    let mut pixmap = Pixmap::new(size.width, size.height).expect("there is at least one tile");
    let [across, down] = [tile.width as f32, tile.height as f32];
    for (index, (text, colour)) in (0..).zip(labels) {
        let corner = [(index % columns) as f32 * across, (index / columns) as f32 * down];
        let mut pen = Pen::new(&mut pixmap);
        let mut pen = pen.at(corner, 1.0);
        pen.fill(&slab([0.0, 0.0], [across, down], 0.0), *colour);
        let is_pale = colour.iter().map(|&channel| u32::from(channel)).sum::<u32>() > 400;
        let height = (0.6 * down).min(0.85 * across / width(text, 1.0));
        let ink = if is_pale { OUTLINE } else { WHITE };
        pen.write_centred(text, [across / 2.0, down / 2.0], height, ink);
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.width, size.height);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut png| png.write_image_data(pixmap.data()));
    written.expect("memory takes any picture");
    bytes
}
