//! The art of the built-in tilesets.
//!
//! In a picture, a wall may spill into the tiles beside it. In a tileset it keeps to its own, with
//! its shadow, and is clear where the ground shows through.

mod blob;
mod columns;
pub(crate) mod compose;
mod figures;

use levelsmith_core::city::{AVENUE, BUILDING, ROAD};
use levelsmith_core::level::Look::{self, *};
use levelsmith_core::template::Ground;
use levelsmith_core::{Direction, Size};
use tiny_skia::Pixmap;

use self::blob::Halves;
use self::figures::Figure;
pub(crate) use self::figures::entities;
use super::textures::{Side, Textures, colour_of};
use super::{VARIANTS, opaque, props};
use crate::picture::palette::{Colour, darker};
use crate::picture::pen::Pen;
use crate::tileset::WangKind;

/// Pixels a tile.
pub(crate) const SIDE: u32 = 32;

/// What is higher is drawn as if it were this high.
pub(crate) const HIGHEST_CUBE: u8 = 20;
pub(crate) const HIGHEST_ROOF: u8 = 8;

/// Clockwise from the top edge, whether a tile runs on into its neighbour.
type Joins = [bool; 8];

#[derive(Clone, Copy)]
pub(crate) enum Material {
    Look(Look),
    /// Of this height.
    Cube(u8),
    Roof(u8),
    Road,
    Avenue,
}

pub(crate) enum Drawing {
    /// With the number of its variant.
    Tile(Material, Joins, u8),
    Entity(Figure),
}

impl Material {
    pub fn name(self) -> String {
        match self {
            Self::Look(look) => look.name().into(),
            Self::Cube(height) => format!("cube-{height}"),
            Self::Roof(height) => format!("{BUILDING}-{height}"),
            Self::Road => ROAD.into(),
            Self::Avenue => AVENUE.into(),
        }
    }

    pub fn ground(self) -> Ground {
        if let Self::Look(look) = self { look.ground() } else { Ground::Floor }
    }

    pub fn colour(self) -> Colour {
        if let Self::Look(look) = self { colour_of(look) } else { columns::colour(self) }
    }

    /// The neighbours that it heeds.
    pub fn joins(self) -> Option<WangKind> {
        match self {
            Self::Look(Rock | Hedge | Brick | Path | Mud | Carpet | Pedestal | Water) => {
                Some(WangKind::Mixed)
            }
            Self::Roof(_) | Self::Avenue => Some(WangKind::Mixed),
            Self::Look(Bridge) | Self::Cube(_) => Some(WangKind::Edge),
            Self::Look(_) | Self::Road => None,
        }
    }

    /// How many different tiles it has for its middle.
    pub fn variants(self) -> u8 {
        match self {
            Self::Look(Void | Bridge | Tree | Pillar | Statue | Brazier) | Self::Cube(_) => 1,
            _ => VARIANTS,
        }
    }
}

impl Drawing {
    fn draw(&self, textures: &mut Textures, halves: &mut Halves) -> Pixmap {
        let mut tile = Pixmap::new(SIDE, SIDE).expect("a tile has a size");
        let (middle, unit) = ([SIDE as f32 / 2.0; 2], SIDE as f32 / 20.0);
        match *self {
            Self::Entity(ref figure) => {
                figure.draw(&mut Pen::new(&mut tile).at(middle, 0.92 * unit))
            }
            Self::Tile(Material::Look(look @ (Dirt | Grass | Flagstone | Void)), _, variant) => {
                for (index, pixel) in tile.pixels_mut().iter_mut().enumerate() {
                    *pixel = opaque(textures.texel(look, Side::Top, variant, index));
                }
            }
            Self::Tile(Material::Look(Bridge), joins, _) => {
                // All planks lie one way, since the middle of a wide bridge cannot tell which way it is crossed.
                let pen = &mut Pen::new(&mut tile);
                props::bridge(&mut pen.at(middle, unit), [false; 2]);
                for (way, _) in Direction::ALL
                    .into_iter()
                    .zip(joins.into_iter().step_by(2))
                    .filter(|&(_, is_joined)| !is_joined)
                {
                    let outward = [way.step().x, way.step().y].map(|step| step as f32 * unit);
                    pen.facing(middle, outward).hatch(
                        &[[8.8, -10.0, 8.8, 10.0]],
                        2.6,
                        darker(colour_of(Bridge), 0.55),
                    );
                }
            }
            Self::Tile(material @ Material::Look(look), joins, variant) => match material.joins() {
                Some(_) => halves.draw(&mut tile, textures, look, joins, variant),
                None => props::draw(&mut Pen::new(&mut tile).at(middle, unit), look, variant),
            },
            Self::Tile(material, joins, variant) => {
                columns::draw(&mut Pen::new(&mut tile), material, joins, variant)
            }
        }
        tile
    }
}

/// A PNG with each drawing at its top left corner.
pub(crate) fn picture<'a>(
    size: Size,
    drawings: impl Iterator<Item = ([u32; 2], &'a Drawing)>,
) -> Vec<u8> {
    let (mut textures, mut pixels) = (Textures::new(SIDE), vec![[0; 4]; size.area() as usize]);
    let mut halves = Halves::default();
    for ([left, top], drawing) in drawings {
        for (row, y) in
            drawing.draw(&mut textures, &mut halves).pixels().chunks(SIDE as usize).zip(top..)
        {
            for (pixel, drawn) in pixels[(y * size.width + left) as usize..].iter_mut().zip(row) {
                let drawn = drawn.demultiply();
                *pixel = [drawn.red(), drawn.green(), drawn.blue(), drawn.alpha()];
            }
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.width, size.height);
    encoder.set_color(png::ColorType::Rgba);
    // This encoder chooses the same bytes on every processor, so a copy can be told from an edit.
    encoder.set_compression(png::Compression::Fast);
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(pixels.as_flattened()));
    written.expect("the pixels fit the size");
    bytes
}
