//! Streets, roofs and a puzzle's cubes from above, drawn in pixels.

use levelsmith_core::Seed;
use levelsmith_core::city::WALL_COLOURS;

use super::{Joins, Material, SIDE};
use crate::picture::palette::{Colour, GOLD, OUTLINE, darker, lighter};
use crate::picture::pen::{Pen, disc, slab};

const END: f32 = SIDE as f32;

/// How much of a column's southern tile is its front.
const FRONT: f32 = 9.0;

/// Places in [`WALL_COLOURS`], from the lowest roof to the highest: cool and dark to warm and light.
const ROOFS: [usize; super::HIGHEST_ROOF as usize] = [11, 8, 6, 1, 0, 3, 2, 7];

/// Cubes go through these again and again, so that no two near in height look alike.
const CUBES: [Colour; 7] = [
    [196, 208, 230],
    [214, 222, 236],
    [176, 220, 214],
    [190, 222, 166],
    [244, 226, 160],
    [246, 194, 150],
    [232, 176, 196],
];

pub(super) fn colour(material: Material) -> Colour {
    match material {
        Material::Cube(height) => CUBES[usize::from(height) % CUBES.len()],
        Material::Roof(height) => WALL_COLOURS[ROOFS[usize::from(height) - 1]],
        Material::Avenue => [58, 62, 76],
        _ => [92, 92, 104],
    }
}

pub(super) fn draw(pen: &mut Pen, material: Material, joins: Joins, variant: u8) {
    let colour = colour(material);
    block(pen, [0.0, 0.0, END, END], colour);
    match material {
        Material::Cube(height) => cube(pen, colour, height, joins),
        Material::Roof(_) => roof(pen, colour, joins, variant),
        Material::Avenue => {
            let stream = &mut Seed(variant.into()).stream("asphalt");
            for _ in 0..5 {
                pen.fill(
                    &disc([(); 2].map(|()| 2.0 + stream.below(28) as f32), 0.7),
                    lighter(colour, 0.1),
                );
            }
            rim(pen, joins, END, 6.0, darker(GOLD, 0.3));
            rim(pen, joins, END, 5.0, colour);
            rim(pen, joins, END, 3.0, [140, 140, 148]);
        }
        _ => {
            let stream = &mut Seed(variant.into()).stream("cobbles");
            for (row, column) in (0..4).flat_map(|row| (0..5).map(move |column| (row, column))) {
                let [x, y] = [(8 * column - 4 * (row % 2)) as f32, 8.0 * row as f32];
                // A stone that the tile's edge cuts has one shade, whichever tile lies beside it.
                let shade = if column % 4 == 0 { 1 } else { stream.below(3) };
                pen.fill(
                    &slab([x + 0.5, y + 0.5], [x + 7.5, y + 7.5], 2.0),
                    lighter(colour, 0.04 + 0.03 * shade as f32),
                );
            }
        }
    }
}

fn block(pen: &mut Pen, [left, top, right, bottom]: [f32; 4], colour: Colour) {
    pen.fill(&slab([left, top], [right, bottom], 0.0), colour);
}

/// A band along each side and in each corner that is not joined, of a top that ends at `bottom`.
fn rim(pen: &mut Pen, joins: Joins, bottom: f32, width: f32, colour: Colour) {
    let [right, lower] = [END - width, bottom - width];
    let bands = [
        [0.0, 0.0, END, width],
        [right, 0.0, END, width],
        [right, 0.0, END, bottom],
        [right, lower, END, bottom],
        [0.0, lower, END, bottom],
        [0.0, lower, width, bottom],
        [0.0, 0.0, width, bottom],
        [0.0, 0.0, width, width],
    ];
    for (band, _) in bands.into_iter().zip(joins).filter(|&(_, is_joined)| !is_joined) {
        block(pen, band, colour);
    }
}

fn roof(pen: &mut Pen, colour: Colour, joins: Joins, variant: u8) {
    let has_front = !joins[4];
    let bottom = if has_front { END - FRONT } else { END };
    for y in [7.0, 15.0, 23.0, 31.0] {
        block(pen, [0.0, y, END, y + 1.0], darker(colour, 0.06));
    }
    match variant {
        0 => {
            block(pen, [11.0, 11.0, 23.0, 21.0], darker(colour, 0.25));
            block(pen, [10.0, 10.0, 21.0, 19.0], lighter(colour, 0.5));
            block(pen, [12.0, 12.0, 19.0, 17.0], [120, 170, 204]);
        }
        2 => {
            pen.fill(&disc([21.0, 13.0], 3.4), darker(colour, 0.25));
            pen.fill(&disc([20.0, 12.0], 3.0), lighter(colour, 0.4));
            pen.fill(&disc([20.0, 12.0], 1.4), darker(colour, 0.5));
        }
        _ => {}
    }
    rim(pen, joins, bottom, 4.0, darker(colour, 0.14));
    rim(pen, joins, bottom, 3.0, lighter(colour, 0.4));
    if has_front {
        block(pen, [0.0, bottom, END, END], darker(colour, 0.42));
        for (x, is_lit) in [(4.0, true), (14.0, false), (24.0, joins[2] == joins[0])] {
            block(
                pen,
                [x, bottom + 2.0, x + 4.0, END - 3.0],
                if is_lit { lighter(GOLD, 0.35) } else { darker(colour, 0.72) },
            );
        }
    }
    rim(pen, joins, END, 1.0, darker(colour, 0.75));
}

fn cube(pen: &mut Pen, colour: Colour, height: u8, mut joins: Joins) {
    // A cube's set has edges alone.
    [1, 3, 5, 7].into_iter().for_each(|corner| joins[corner] = true);
    let bottom = if joins[4] { END } else { END - 6.0 };
    rim(pen, [false; 8], bottom, 1.0, darker(colour, 0.12));
    rim(pen, joins, bottom, 2.0, lighter(colour, 0.55));
    if !joins[4] {
        block(pen, [0.0, bottom, END, END], darker(colour, 0.4));
    }
    rim(pen, joins, END, 1.0, OUTLINE);
    if height > 0 {
        pen.write(&height.to_string(), [4.0, 8.0], 9.0, darker(colour, 0.5));
    }
}
