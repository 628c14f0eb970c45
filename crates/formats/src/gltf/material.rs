//! A colour with a finish. Textures are grey, and only shade the colour.

use std::sync::OnceLock;

use levelsmith_core::Seed;
use serde_json::{Value, json};

use crate::palette::{Colour, hex};

/// A texture repeats after this many tiles.
pub(super) const TEXTURE_TILES: u32 = 4;
/// Pixels a tile in a texture.
const TEXELS: u32 = 32;
const SIDE: u32 = TEXTURE_TILES * TEXELS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Finish {
    Masonry,
    Slabs,
    Mottled,
    Strata,
    Planks,
    Ripples,
    Plain,
    Metal,
    Glow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Material(pub Finish, pub Colour);

impl Material {
    pub fn has_texture(self) -> bool {
        self.0 < Finish::Plain
    }

    /// The bytes of a vertex.
    pub fn stride(self) -> usize {
        size_of::<f32>() * if self.has_texture() { 8 } else { 6 }
    }

    pub fn describe(self, texture: Option<usize>) -> Value {
        let Self(finish, colour) = self;
        let linear = colour.map(|channel| {
            let share = f64::from(channel) / 255.0;
            let light = if share > 0.04045 {
                libm::pow((share + 0.055) / 1.055, 2.4)
            } else {
                share / 12.92
            };
            (light * 1e4).round() / 1e4
        });
        // Real metal is black where a scene has nothing to mirror.
        let [metallic, roughness] = match finish {
            Finish::Metal => [0.3, 0.4],
            Finish::Ripples => [0.0, 0.3],
            _ => [0.0, 0.9],
        };
        let mut material = json!({
            "name": format!("{finish:?} {}", hex(colour)).to_lowercase(),
            "pbrMetallicRoughness": {
                "baseColorFactor": [linear[0], linear[1], linear[2], 1],
                "metallicFactor": metallic,
                "roughnessFactor": roughness,
            },
        });
        if let Some(index) = texture {
            material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": index});
        }
        if finish == Finish::Glow {
            material["emissiveFactor"] = json!(linear.map(|light| (light * 8e3).round() / 1e4));
        }
        material
    }
}

impl Finish {
    /// Its texture as a PNG.
    pub fn texture(self) -> &'static [u8] {
        static DRAWN: [OnceLock<Vec<u8>>; Finish::Plain as usize] = [const { OnceLock::new() }; _];
        DRAWN[self as usize].get_or_init(|| {
            let pixel = |index| (255.0 * (1.0 - self.shade(index % SIDE, index / SIDE))) as u8;
            let (pixels, mut bytes): (Vec<_>, _) =
                ((0..SIDE * SIDE).map(pixel).collect(), Vec::new());
            let written = png::Encoder::new(&mut bytes, SIDE, SIDE).write_header();
            written
                .and_then(|mut png| png.write_image_data(&pixels))
                .expect("memory takes any picture");
            bytes
        })
    }

    /// How much darker than its colour a pixel is.
    fn shade(self, x: u32, y: u32) -> f32 {
        // Stones of one size in courses, each course `shift` further than the last.
        let stones = |[width, height]: [u32; 2], shift: u32, joint: f32, variety: f32| {
            let x = (x + y / height * shift) % SIDE;
            let is_joint = x.is_multiple_of(width) || y.is_multiple_of(height);
            if is_joint { joint } else { variety * chance(x / width, y / height) }
        };
        let grain = 0.03 * clouds(x, y, [4, 4]);
        match self {
            Self::Masonry => stones([16, 8], 8, 0.34, 0.14) + grain,
            Self::Slabs => stones([TEXELS, TEXELS], 0, 0.26, 0.06) + grain,
            Self::Planks => stones([64, 8], 40, 0.4, 0.14) + 0.08 * clouds(x, y, [16, 1]),
            Self::Strata => 0.24 * clouds(x, y, [32, 4]) + 0.1 * clouds(x, y, [8, 8]),
            Self::Ripples => 0.14 - 0.14 * (4.0 * clouds(x, y, [16, 4]) - 2.6).clamp(0.0, 1.0),
            _ => 0.08 * clouds(x, y, [32, 32]) + 0.08 * clouds(x, y, [8, 8]) + 2.0 * grain,
        }
    }
}

/// From 0 to 1.
fn chance(x: u32, y: u32) -> f32 {
    f32::from(Seed(x.into()).at(0).at(y.into()).0 as u8) / 255.0
}

/// Smooth noise from 0 to 1 with cells of this size, which meets itself at the texture's edges.
fn clouds(x: u32, y: u32, [width, height]: [u32; 2]) -> f32 {
    let corner = |east, south| {
        chance((x / width + east) % (SIDE / width), (y / height + south) % (SIDE / height))
    };
    let mix =
        |from: f32, to: f32, at: u32, of: u32| from + (to - from) * (at % of) as f32 / of as f32;
    let [upper, lower] = [0, 1].map(|south| mix(corner(0, south), corner(1, south), x, width));
    mix(upper, lower, y, height)
}
