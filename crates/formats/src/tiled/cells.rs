//! Decodes the cells of a layer or a chunk a piece at a time, so that no layer is ever held whole
//! and one that unpacks to too much is stopped at its first cell too many.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use levelsmith_core::wording::{counted, thousands};
use levelsmith_core::{Error, Result, Size};

use super::syntax::{Node, quoted};

/// Gives `take` each row of a layer or a chunk.
pub(super) fn rows(
    data: &str,
    encoding: Encoding,
    size: Size,
    mut take: impl FnMut(u32, &[u32]) -> Result<()>,
) -> Result<()> {
    let packed;
    let mut source = match encoding {
        Encoding::Csv => Source::Csv(data.as_bytes()),
        _ => {
            let digits: String = data.split_ascii_whitespace().collect();
            packed = (STANDARD.decode(digits))
                .map_err(|error| Error::input(format!("its base64 is damaged: {error}")))?;
            Source::Bytes(encoding.unpacker(&packed)?, Vec::new())
        }
    };
    let mut row = vec![0; size.width as usize];
    let misfit = |found: String| {
        let cells = counted(size.area(), "cell");
        Error::input(format!("it is {size}, which is {cells}, but its data has {found}"))
    };
    for y in 0..size.height {
        let filled = source.fill(&mut row).map_err(|error| error.at(format!("row {y}")))?;
        if filled < row.len() {
            return Err(misfit(thousands(u64::from(y) * u64::from(size.width) + filled as u64)));
        }
        take(y, &row)?;
    }
    match source.fill(&mut [0])? {
        0 => Ok(()),
        _ => Err(misfit("more".into())),
    }
}

/// How a layer's cells are stored.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Csv,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

impl Encoding {
    pub fn of(layer: Node<'_>) -> Result<Self> {
        Ok(match (layer.text("encoding"), layer.text("compression")) {
            ("" | "csv", "") => Self::Csv,
            ("base64", "") => Self::Base64,
            ("base64", "zlib") => Self::Zlib,
            ("base64", "gzip") => Self::Gzip,
            ("base64", "zstd") => Self::Zstd,
            (encoding, compression) => {
                let format = quoted(format!("{encoding} {compression}").trim());
                return Err(Error::input(format!("Tiled has no layer format {format}"))
                    .with_help("use csv, or base64 with zlib, gzip, zstd or no compression"));
            }
        })
    }

    fn unpacker(self, packed: &[u8]) -> Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Csv | Self::Base64 => Box::new(packed),
            Self::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            Self::Gzip => Box::new(flate2::bufread::GzDecoder::new(packed)),
            Self::Zstd => {
                Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(damaged)?)
            }
        })
    }
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::input(format!("its compressed data is damaged: {error}"))
}

enum Source<'a> {
    Csv(&'a [u8]),
    /// With room for the bytes of one row.
    Bytes(Box<dyn Read + 'a>, Vec<u8>),
}

impl Source<'_> {
    /// The number of cells filled, which is all of them unless the data ends.
    fn fill(&mut self, row: &mut [u32]) -> Result<usize> {
        match self {
            Self::Csv(text) => fill_from_text(text, row),
            Self::Bytes(reader, bytes) => {
                bytes.clear();
                reader.take(4 * row.len() as u64).read_to_end(bytes).map_err(damaged)?;
                let (words, rest) = bytes.as_chunks();
                row.iter_mut()
                    .zip(words)
                    .for_each(|(cell, word)| *cell = u32::from_le_bytes(*word));
                match rest {
                    [] => Ok(words.len()),
                    _ => Err(Error::input("its data ends in the middle of a cell")),
                }
            }
        }
    }
}

fn fill_from_text(text: &mut &[u8], row: &mut [u32]) -> Result<usize> {
    for (filled, cell) in row.iter_mut().enumerate() {
        *cell = match short_number(text) {
            Some(number) => number,
            None if text.trim_ascii_start().is_empty() => return Ok(filled),
            None => any_number(text)?,
        };
    }
    Ok(row.len())
}

/// Takes up to four digits and a comma, which is nearly every cell, without a branch on their count.
#[inline(always)]
fn short_number(text: &mut &[u8]) -> Option<u32> {
    let word = u64::from_le_bytes(*text.first_chunk()?) ^ 0x3030_3030_3030_3030;
    let others = (word | word.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0;
    let digits = others.trailing_zeros() as usize / 8;
    if !(1..=4).contains(&digits) || text[digits] != b',' {
        return None;
    }
    *text = &text[digits + 1..];
    let aligned = (word as u32) << (32 - 8 * digits);
    let pairs = aligned.wrapping_mul(10).wrapping_add(aligned >> 8) & 0x00ff_00ff;
    Some((pairs & 0xff) * 100 + (pairs >> 16))
}

fn any_number(text: &mut &[u8]) -> Result<u32> {
    let end = text.iter().position(|&byte| byte == b',').unwrap_or(text.len());
    let word = String::from_utf8_lossy(text[..end].trim_ascii());
    *text = text.get(end + 1..).unwrap_or_default();
    // Programs that know only one kind of number write `7.0`.
    let number = word.strip_suffix(".0").unwrap_or(&word).parse();
    number.map_err(|_| Error::input(format!("{} is not the number of a tile", quoted(&word))))
}
