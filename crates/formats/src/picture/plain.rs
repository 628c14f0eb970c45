//! Pictures of wall and floor that read back as their maps, drawn a row of tiles at a time.

use std::io::Write;

use levelsmith_core::level::Place;
use levelsmith_core::{BitGrid, Level, Size};

use super::markers::Markers;
use super::rock::Painter;
use super::spread::Spread;
use super::{CHUNK, TILES_KEYWORD};

/// Up to this many tiles, setting up a stream costs more than a copy of the whole picture.
const WRITTEN_AT_ONCE: u64 = 1 << 22;

/// About a screen across, and in colour for as long as two pixels a tile stay manageable.
pub(super) fn default_scale(size: Size) -> u32 {
    match size.width.max(size.height) {
        side @ ..=2048 => (1600 / side).clamp(2, 32),
        _ => 1,
    }
}

/// The walkable tiles of a spread at one pixel a tile.
pub(super) fn gather(level: &Level, spread: &Spread, size: Size) -> BitGrid {
    let mut bits = BitGrid::new(size);
    for pane in spread.panes() {
        for tile in level.walkable(pane.floor as usize).ones() {
            if let Some([x, y]) = spread.middle(Place::new(tile, pane.floor)) {
                bits.set((x as i32, y as i32).into(), true);
            }
        }
    }
    bits
}

pub(super) fn write_bits(
    floor: &BitGrid,
    mut encoder: png::Encoder<'_, impl Write>,
) -> Result<(), png::EncodingError> {
    encoder.set_depth(png::BitDepth::One);
    // At a bit a tile a cave is nearly noise: deflate takes twenty times as long to save a quarter.
    encoder.set_compression(png::Compression::NoCompression);
    let mut writer = encoder.write_header()?;
    let Size { width, height } = floor.size();
    let add_row = |bytes: &mut Vec<u8>, y: u32| {
        let end = bytes.len() + width.div_ceil(8) as usize;
        bytes.extend(floor.row(y).iter().flat_map(|word| word.reverse_bits().to_be_bytes()));
        bytes.truncate(end);
    };
    let mut bytes = Vec::new();
    if floor.size().area() <= WRITTEN_AT_ONCE {
        bytes.reserve(8 * floor.words().len());
        (0..height).for_each(|y| add_row(&mut bytes, y));
        writer.write_image_data(&bytes)?;
    } else {
        let mut stream = writer.stream_writer_with_size(CHUNK)?;
        for y in 0..height {
            bytes.clear();
            add_row(&mut bytes, y);
            stream.write_all(&bytes)?;
        }
        stream.finish()?;
    }
    writer.finish()
}

pub(super) fn write_colours(
    level: &Level,
    scale: u32,
    mut encoder: png::Encoder<'_, impl Write>,
) -> Result<(), png::EncodingError> {
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    // The picture repeats a few sprites, which deflate finds best as they are.
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_text_chunk(TILES_KEYWORD.into(), level.size().to_string())?;
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(CHUNK)?;

    let floor = level.walkable(0);
    let (mut painter, markers) = (Painter::new(&floor, scale), Markers::new(level, &floor, scale));
    let mut strip = vec![[0; 3]; (level.size().width * scale * scale) as usize];
    for y in 0..level.size().height as i32 {
        painter.paint(y, &mut strip);
        markers.paint(y, &mut strip);
        stream.write_all(strip.as_flattened())?;
    }
    stream.finish()?;
    writer.finish()
}
