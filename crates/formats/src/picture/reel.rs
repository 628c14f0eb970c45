//! Animated PNG.

use std::io::Write;

use levelsmith_core::{Error, Result, Size};

use super::{DRAWING_KEYWORD, DRAWING_NOTE};

/// The most pixels in all the frames of a film.
const MAX_PIXELS: u64 = 1 << 29;

/// An encoder of red, green and blue, for a picture that is not to be read back as a map.
pub(super) fn encoder<W: Write>(
    size: Size,
    out: W,
) -> Result<png::Encoder<'static, W>, png::EncodingError> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    encoder.add_text_chunk(DRAWING_KEYWORD.into(), DRAWING_NOTE.into())?;
    Ok(encoder)
}

pub(super) struct Reel {
    size: Size,
    frames: usize,
}

impl Reel {
    pub fn new(size: Size, frames: usize) -> Result<Self> {
        if size.area().saturating_mul(frames as u64) > MAX_PIXELS {
            let message = format!("{frames} frames of {size} pixels are beyond the limit");
            return Err(Error::input(message).with_help("use a smaller --scale"));
        }
        Ok(Self { size, frames })
    }

    /// The film whose frames `shoot` gives: the hundredths of a second for which each is shown,
    /// and its pixels. With a `palette` they are places in it, and 0 keeps what was there.
    pub fn record(
        self,
        palette: Option<&[u8]>,
        mut shoot: impl FnMut(usize) -> Result<(u16, Vec<u8>)>,
    ) -> Result<Vec<u8>> {
        let (mut bytes, fault) =
            (Vec::new(), |error: png::EncodingError| Error::input(error.to_string()));
        let mut encoder = encoder(self.size, &mut bytes).map_err(fault)?;
        encoder.set_animated(self.frames as u32, 0).map_err(fault)?;
        if let Some(palette) = palette {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette.to_vec());
            encoder.set_trns(vec![0]);
            encoder.set_filter(png::Filter::NoFilter);
            encoder.set_blend_op(png::BlendOp::Over).map_err(fault)?;
        }
        let mut writer = encoder.write_header().map_err(fault)?;
        for number in 0..self.frames {
            let (hundredths, pixels) = shoot(number)?;
            writer.set_frame_delay(hundredths, 100).map_err(fault)?;
            writer.write_image_data(&pixels).map_err(fault)?;
        }
        writer.finish().map_err(fault)?;
        Ok(bytes)
    }
}
