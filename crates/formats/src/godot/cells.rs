//! A layer's `tile_map_data`: a version, then six 16-bit numbers for each cell that has a tile.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use levelsmith_core::BitGrid;

use super::tile_set::{ART, BLOCKS};
use crate::tileset::{Laid, Layer, Tiling};

/// A cell's column and row have a sign.
pub(super) const MAX_SIDE: u32 = 1 << 15;

/// A tile's source, its column and row in the picture, and its turns.
type Tile = [u16; 4];

pub(super) fn write_layer(
    tiling: &Tiling,
    floor: usize,
    layer: &Layer,
    out: &mut impl Write,
) -> io::Result<()> {
    let (tileset, mut data) = (tiling.tileset(), Data::begin(out)?);
    let places: Vec<_> =
        (0..tileset.columns() * tileset.rows()).map(|tile| tileset.place(tile)).collect();
    tiling.rows(floor, layer, |row| {
        data.row(row.iter().map(|&cell| {
            let ([x, y], has) =
                (places[Laid(cell).tile()? as usize], |turn| u16::from(Laid(cell).has(turn)));
            Some([
                ART,
                x as u16,
                y as u16,
                has(Laid::ACROSS) << 12 | has(Laid::DOWN) << 13 | has(Laid::DIAGONAL) << 14,
            ])
        }))
    })?;
    data.end()
}

/// A block on each cell that cannot be walked.
pub(super) fn write_blocks(walkable: &BitGrid, out: &mut impl Write) -> io::Result<()> {
    let (mut data, mut row) = (Data::begin(out)?, vec![0; walkable.size().width as usize]);
    for y in 0..walkable.size().height {
        walkable.unpack(y, [1, 0], &mut row);
        data.row(row.iter().map(|&blocks| (blocks == 1).then_some([BLOCKS, 0, 0, 0])))?;
    }
    data.end()
}

struct Data<'a, W> {
    out: &'a mut W,
    /// Between rows, the two bytes that do not fill a group of base64.
    bytes: Vec<u8>,
    text: String,
    y: u16,
}

impl<'a, W: Write> Data<'a, W> {
    fn begin(out: &'a mut W) -> io::Result<Self> {
        out.write_all(b"tile_map_data = PackedByteArray(\"")?;
        Ok(Self { out, bytes: vec![0, 0], text: String::new(), y: 0 })
    }

    fn row(&mut self, tiles: impl Iterator<Item = Option<Tile>>) -> io::Result<()> {
        for (tile, x) in tiles.zip(0..) {
            if let Some([source, column, row, turns]) = tile {
                self.bytes.extend_from_slice(
                    [x, self.y, source, column, row, turns].map(u16::to_le_bytes).as_flattened(),
                );
            }
        }
        self.y += 1;
        self.encode(self.bytes.len() - 2)
    }

    fn encode(&mut self, count: usize) -> io::Result<()> {
        self.text.clear();
        STANDARD.encode_string(self.bytes.drain(..count).as_slice(), &mut self.text);
        self.out.write_all(self.text.as_bytes())
    }

    fn end(mut self) -> io::Result<()> {
        self.encode(self.bytes.len())?;
        self.out.write_all(b"\")\n")
    }
}
