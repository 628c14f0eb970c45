//! What stands on one tile, drawn in a square from -10 to 10.

use levelsmith_core::Seed;
use levelsmith_core::level::Look;

use super::textures::colour_of;
use crate::picture::palette::{GOLD, OUTLINE, WHITE, WOOD, darker, lighter};
use crate::picture::pen::{Pen, disc, polygon, slab};

pub(super) fn draw(pen: &mut Pen, look: Look, variant: u8) {
    let colour = colour_of(look);
    let plinth = || slab([-6.5, 4.5], [6.5, 8.0], 1.0);
    let stone = colour_of(Look::Gravestone);
    match look {
        Look::Crystal => {
            let colour = if variant < 2 { [206, 140, 246] } else { colour };
            cast_shadow(pen);
            for (x, top, lean) in [(-4.0, -3.0, -2.6), (4.0, -1.5, 2.6), (0.0, -8.6, 0.0)] {
                let [left, tip, right] =
                    [[x + lean - 2.8, top + 3.6], [x + lean, top], [x + lean + 2.8, top + 3.6]];
                pen.sticker(
                    &[polygon(&[[x - 2.0, 7.0], left, tip, right, [x + 2.0, 7.0]], 0.0)],
                    colour,
                );
                pen.fill(
                    &polygon(&[[x - 2.0, 7.0], left, tip, [x, 7.0]], 0.0),
                    lighter(colour, 0.55),
                );
            }
        }
        Look::Gravestone if variant < 2 => {
            cast_shadow(pen);
            pen.sticker(
                &[
                    slab([-1.9, -8.4], [1.9, 6.0], 0.5),
                    slab([-5.6, -4.6], [5.6, -1.0], 0.5),
                    plinth(),
                ],
                colour,
            );
        }
        Look::Gravestone => {
            cast_shadow(pen);
            pen.sticker(
                &[disc([0.0, -2.6], 5.2), slab([-5.2, -2.6], [5.2, 6.0], 0.0), plinth()],
                colour,
            );
            pen.fill(&plinth(), darker(colour, 0.2));
            pen.hatch(&[[-2.4, -2.4, 2.4, -2.4], [-2.4, 0.8, 2.4, 0.8]], 1.1, darker(colour, 0.45));
        }
        Look::Tree => {
            cast_shadow(pen);
            pen.sticker(&[slab([-1.6, 2.0], [1.6, 8.0], 0.5)], darker(WOOD, 0.2));
            pen.sticker(
                &[disc([-4.0, 0.0], 4.6), disc([4.0, 0.0], 4.6), disc([0.0, -3.6], 5.2)],
                colour,
            );
            pen.fill(&disc([-1.6, -4.2], 2.8), lighter(colour, 0.22));
        }
        Look::Pillar => {
            cast_shadow(pen);
            pen.sticker(&[slab([-4.4, -6.0], [4.4, 6.0], 0.0), plinth()], darker(colour, 0.12));
            pen.hatch(&[-2.2, 0.0, 2.2].map(|x| [x, -4.0, x, 4.0]), 0.8, darker(colour, 0.4));
            pen.sticker(&[slab([-6.2, -8.6], [6.2, -5.4], 1.0)], colour);
        }
        Look::Statue => {
            cast_shadow(pen);
            let body = polygon(&[[-5.0, -2.8], [5.0, -2.8], [2.8, 5.0], [-2.8, 5.0]], 1.6);
            pen.sticker(&[body, disc([0.0, -5.8], 2.9)], colour);
            pen.hatch(&[[0.0, -1.0, 0.0, 4.0], [-1.6, 0.4, 1.6, 0.4]], 0.9, lighter(colour, 0.6));
            pen.sticker(&[plinth()], stone);
        }
        Look::Brazier => {
            pen.faint(0.4).fill(&disc([0.0; 2], 9.8), GOLD);
            let flame =
                [[-4.4, 2.0], [-5.0, -4.6], [-2.0, -3.0], [0.6, -10.0], [5.2, -2.6], [4.0, 2.0]];
            pen.sticker(&[polygon(&flame, 1.6)], colour);
            pen.fill(&polygon(&[[-2.4, 2.0], [0.4, -4.6], [2.6, 2.0]], 1.4), lighter(GOLD, 0.5));
            pen.sticker(
                &[polygon(
                    &[[-6.4, 1.6], [6.4, 1.6], [2.0, 5.6], [4.0, 8.0], [-4.0, 8.0], [-2.0, 5.6]],
                    0.5,
                )],
                [88, 82, 96],
            );
        }
        Look::Rubble => {
            let mut stream = Seed(variant.into()).stream("rubble");
            pen.faint(0.3).fill(&slab([-10.0; 2], [10.0; 2], 5.0), darker(colour, 0.2));
            for [x, y] in [[-5.0, -5.0], [4.0, -4.0], [0.0, 0.5], [-4.5, 5.0], [5.0, 5.0]] {
                let corners = [[-2.0, -1.6], [2.0, -2.0], [2.2, 1.6], [-1.8, 2.0]]
                    .map(|corner| corner.map(|at| at + stream.within(2) as f32 / 2.0));
                let chip = polygon(&corners, 0.6);
                pen.at([x + 0.5, y + 0.9], 1.0).fill(&chip, darker(colour, 0.5));
                pen.at([x, y], 1.0).fill(&chip, lighter(colour, 0.15 * stream.below(3) as f32));
            }
        }
        _ => {}
    }
}

fn cast_shadow(pen: &mut Pen) {
    pen.faint(0.25).fill(&slab([-7.5, 3.5], [9.8, 9.8], 4.0), OUTLINE);
}

/// Planks that are crossed along x, with a rail on the north and south sides that have one.
pub(super) fn bridge(pen: &mut Pen, rails: [bool; 2]) {
    let colour = colour_of(Look::Bridge);
    pen.fill(&slab([-11.0; 2], [11.0; 2], 0.0), colour);
    pen.hatch(
        &[-10.0, -5.0, 0.0, 5.0, 10.0].map(|x| [x, -10.0, x, 10.0]),
        0.9,
        darker(colour, 0.35),
    );
    pen.faint(0.15).hatch(&[-7.5, 2.5].map(|x| [x, -10.0, x, 10.0]), 3.5, WHITE);
    for (y, _) in [-8.8, 8.8].into_iter().zip(rails).filter(|&(_, has_rail)| has_rail) {
        pen.hatch(&[[-10.0, y, 10.0, y]], 2.6, darker(colour, 0.55));
    }
}
