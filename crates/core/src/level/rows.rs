//! Rows of symbols to tiles, for every format and parameter that spells a map as text.

use super::Tiles;
use crate::wording::{counted, one_of};
use crate::{BitGrid, Error, Result, Size};

impl Tiles {
    /// Reads rows of equal length. `symbols` gives each symbol's kind, and `place` names a row,
    /// by its index, in an error.
    pub fn from_rows(
        rows: &[impl AsRef<str>],
        symbols: &[(char, u8)],
        place: impl Fn(usize) -> String,
    ) -> Result<Self> {
        let lengths = || rows.iter().map(|row| row.as_ref().chars().count());
        let width = usual(lengths());
        if let Some((index, length)) = lengths().enumerate().find(|&(_, length)| length != width) {
            let message =
                format!("the row has {}, but others have {width}", counted(length as u64, "tile"));
            let is_cut = length < width && index + 1 == rows.len();
            let help =
                if is_cut { "the file may be cut off" } else { "make all rows equally long" };
            return Err(Error::input(message).with_help(help).at(place(index)));
        }
        let size =
            Size::checked(width as u64, rows.len() as u64).map_err(|error| error.at("the map"))?;

        let kind_of =
            |symbol: char| symbols.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1);
        const UNKNOWN: u16 = 0x100;
        let ascii: [u16; 256] = std::array::from_fn(|byte| {
            kind_of(byte as u8 as char).filter(|_| byte < 128).map_or(UNKNOWN, u16::from)
        });
        let mut tiles = match symbols.iter().all(|&(_, kind)| kind < 2) {
            true => Self::Bits(BitGrid::new(size)),
            false => Self::Bytes(size, Vec::with_capacity(size.area() as usize)),
        };
        let mut kinds = vec![0; width];
        for (y, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            let mut seen = 0;
            for (kind, byte) in kinds.iter_mut().zip(row.bytes()) {
                seen |= ascii[usize::from(byte)];
                *kind = ascii[usize::from(byte)] as u8;
            }
            if seen >= UNKNOWN {
                for (x, symbol) in row.chars().enumerate() {
                    let place = || format!("{}, column {}", place(y), x + 1);
                    kinds[x] =
                        kind_of(symbol).ok_or_else(|| unknown(symbol, symbols).at(place()))?;
                }
            }
            match &mut tiles {
                Self::Bits(grid) => BitGrid::pack(&kinds, grid.row_mut(y as u32)),
                Self::Bytes(_, all) => all.extend_from_slice(&kinds),
            }
        }
        Ok(tiles)
    }
}

/// The length that most rows have, if most agree, so that an error points at the odd one out.
fn usual(lengths: impl Iterator<Item = usize>) -> usize {
    let vote = |(leader, lead): (usize, usize), length| match lead {
        0 => (length, 1),
        _ if length == leader => (leader, lead + 1),
        _ => (leader, lead - 1),
    };
    lengths.fold((0, 0), vote).0
}

fn unknown(symbol: char, symbols: &[(char, u8)]) -> Error {
    let known: Vec<String> = symbols.iter().map(|(symbol, _)| format!("{symbol:?}")).collect();
    let known: Vec<&str> = known.iter().map(String::as_str).collect();
    Error::input(format!("{symbol:?} is not a tile")).with_help(format!("use {}", one_of(&known)))
}
