//! Draws levels as PNG, a row of tiles at a time.

mod markers;
pub mod palette;
mod rock;

use std::io::{self, Write};

use levelsmith_core::{BitGrid, Error, Level, Size};

use self::markers::Markers;
use self::rock::Painter;
use crate::unwritable;

/// The most pixels a tile.
pub const MAX_SCALE: u32 = 64;

/// The note that tells a reader how many tiles a picture shows.
pub(crate) const TILES_KEYWORD: &str = "levelsmith tiles";

/// Bytes in one IDAT chunk.
const CHUNK: usize = 1 << 16;

/// Up to this many tiles, setting up a stream costs more than a copy of the whole picture.
const WRITTEN_AT_ONCE: u64 = 1 << 22;

/// About a screen across, and in colour for as long as two pixels a tile stay manageable.
fn default_scale(size: Size) -> u32 {
    match size.width.max(size.height) {
        side @ ..=2048 => (1600 / side).clamp(2, 32),
        _ => 1,
    }
}

pub(crate) fn write(level: &Level, scale: Option<u32>, out: &mut impl Write) -> io::Result<()> {
    let scale = scale.unwrap_or(default_scale(level.size()));
    let pixels = canvas(level, scale).map_err(unwritable)?;
    let encoder = png::Encoder::new(out, pixels.width, pixels.height);
    match scale {
        1 => write_bits(&level.walkable(0), encoder),
        _ => write_colours(level, scale, encoder),
    }
    .map_err(|error| match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    })
}

fn canvas(level: &Level, scale: u32) -> Result<Size, Error> {
    if !(1..=MAX_SCALE).contains(&scale) {
        return Err(Error::input(format!("the scale must be from 1 to {MAX_SCALE}, not {scale}")));
    }
    if level.floors().len() > 1 {
        return Err(Error::input(format!(
            "a PNG shows one floor, and the level has {}",
            level.floors().len()
        )));
    }
    let [width, height] =
        [level.size().width, level.size().height].map(|side| u64::from(side * scale));
    Size::checked(width, height).map_err(|_| {
        Error::input(format!(
            "the picture would have {width}x{height} pixels, which is beyond the limit"
        ))
        .with_help("use a smaller --scale")
    })
}

fn write_bits(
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

fn write_colours(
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
