//! The shapes of adornments.

use super::{Adornment, AdornmentKind, Rgb};
use crate::{Direction, Seed};

/// A box of one colour, with its sides along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// Its lower north-west corner.
    pub least: [f32; 3],
    /// Its upper south-east corner.
    pub most: [f32; 3],
    /// Its colour.
    pub colour: Rgb,
    /// Whether it gives light of its own.
    pub glows: bool,
}

/// Part of an adornment, in hundredths of a tile: from and to along a wall and up it (or east and
/// south on a roof), how far it stands out, and its colour. Later parts stand out further.
struct Part([u8; 2], [u8; 2], u8, Rgb);

const TRIM: Rgb = [0xf6, 0xf1, 0xe6];
const GLASS: Rgb = [0x34, 0x46, 0x62];
const LAMPLIGHT: Rgb = [0xff, 0xdc, 0x82];
const STEEL: Rgb = [0xc4, 0xca, 0xd0];
const IRON: Rgb = [0x55, 0x58, 0x64];

const COTTAGE_WINDOW: &[Part] =
    &[Part([26, 74], [26, 78], 2, TRIM), Part([32, 68], [33, 72], 3, GLASS)];
const TWIN_WINDOW: &[Part] =
    &[Part([23, 45], [24, 78], 2, GLASS), Part([55, 77], [24, 78], 2, GLASS)];
const OFFICE_WINDOW: &[Part] = &[Part([21, 79], [28, 76], 2, GLASS)];
const DOOR: &[Part] =
    &[Part([24, 76], [0, 82], 3, TRIM), Part([31, 69], [0, 75], 4, [0x5c, 0x36, 0x2c])];
const PIPE: &[Part] = &[Part([44, 56], [0, 100], 8, IRON), Part([40, 60], [46, 54], 10, STEEL)];
const SKYLIGHT: &[Part] =
    &[Part([21, 79], [21, 79], 7, TRIM), Part([27, 73], [27, 73], 9, [0x6f, 0xb4, 0xdc])];
const HATCH: &[Part] =
    &[Part([28, 72], [28, 72], 9, [0x8a, 0x5e, 0x48]), Part([42, 58], [56, 63], 13, IRON)];
const AIR_CONDITIONER: &[Part] =
    &[Part([22, 78], [28, 72], 30, STEEL), Part([35, 65], [35, 65], 34, IRON)];

impl Solid {
    pub(super) fn new(least: [f32; 3], most: [f32; 3], colour: Rgb) -> Self {
        Self { least, most, colour, glows: colour == LAMPLIGHT }
    }
}

impl Adornment {
    /// The boxes that it is made of, on a column that is `height` high. Windows follow the height
    /// of their building, and some are lit.
    pub fn solids(self, height: i32) -> impl Iterator<Item = Solid> {
        let parts = match self.kind {
            AdornmentKind::Window if height <= 2 => COTTAGE_WINDOW,
            AdornmentKind::Window if height <= 4 => TWIN_WINDOW,
            AdornmentKind::Window => OFFICE_WINDOW,
            AdornmentKind::Door => DOOR,
            AdornmentKind::Pipe => PIPE,
            AdornmentKind::Skylight => SKYLIGHT,
            AdornmentKind::Hatch => HATCH,
            AdornmentKind::AirConditioner => AIR_CONDITIONER,
        };
        parts.iter().map(move |part| self.place(part))
    }

    fn place(self, &Part(along, up, out, colour): &Part) -> Solid {
        let tiles = |hundredths: u8| f32::from(hundredths) / 100.0;
        let (along, up, out) = (along.map(tiles), up.map(tiles), tiles(out));
        let spans = match self.at.wall {
            None => [along, up, [0.0, out]],
            Some(Direction::North) => [along, [-out, 0.0], up],
            Some(Direction::South) => [along, [1.0, 1.0 + out], up],
            Some(Direction::West) => [[-out, 0.0], along, up],
            Some(Direction::East) => [[1.0, 1.0 + out], along, up],
        };
        let origin = [self.at.x, self.at.y, self.at.z];
        let corner = |end: usize| [0, 1, 2].map(|axis| origin[axis] as f32 + spans[axis][end]);
        let colour = if colour == GLASS && self.is_lit() { LAMPLIGHT } else { colour };
        Solid::new(corner(0), corner(1), colour)
    }

    fn is_lit(self) -> bool {
        let storey = i64::from(self.at.z) * 4 + self.at.wall.map_or(0, |wall| wall as i64);
        Seed(self.at.x as u64).at(i64::from(self.at.y) << 16 | storey).0.is_multiple_of(5)
    }
}
