//! What stands on one tile of the ground, round the middle of that tile.

use levelsmith_core::level::Look;
use levelsmith_core::{Point, Seed};

use super::material::Finish::{Glow, Metal, Plain};
use super::material::Material;
use super::mesh::Mesh;
use crate::floorplan::is_prop;
use crate::palette::{GOLD, WOOD, darker, lighter};
use crate::picture::terrain::textures::colour_of;

pub(super) const MIDDLE: [f32; 2] = [0.0; 2];

pub(super) fn has_model(look: Look) -> bool {
    is_prop(look) || look == Look::Rubble
}

/// A small person, whose feet are at `foot`.
pub(super) fn person(mesh: &mut Mesh, foot: f32, material: Material) {
    let body = [
        [0.24, 0.0],
        [0.13, 0.45],
        [0.21, 0.62],
        [0.05, 0.7],
        [0.14, 0.78],
        [0.14, 0.9],
        [0.0, 0.98],
    ];
    mesh.turned(MIDDLE, 6, &body.map(|[radius, y]| [radius, foot + y]), material);
}

/// `at` only chooses among the variants.
pub(super) fn add(mesh: &mut Mesh, look: Look, at: Point) {
    let variant = (Seed(0).at(at.y.into()).at(at.x.into()).0 % 6) as u8;
    let (colour, stone) = (colour_of(look), Material(Plain, colour_of(Look::Gravestone)));
    let own = Material(Plain, colour);
    match look {
        Look::Crystal => {
            let glow =
                Material(Glow, darker(if variant < 2 { [206, 140, 246] } else { colour }, 0.2));
            for (place, height) in [([0.0, -0.1], 1.1), ([-0.24, 0.18], 0.6), ([0.24, 0.16], 0.75)]
            {
                mesh.turned(place, 5, &[[0.08, 0.0], [0.15, 0.7 * height], [0.0, height]], glow);
            }
        }
        Look::Gravestone => {
            mesh.block([-0.34, 0.0, -0.2], [0.34, 0.1, 0.2], own);
            if variant < 2 {
                mesh.block([-0.07, 0.0, -0.07], [0.07, 0.9, 0.07], own);
                mesh.block([-0.26, 0.55, -0.06], [0.26, 0.69, 0.06], own);
            } else {
                mesh.block([-0.26, 0.0, -0.08], [0.26, 0.6, 0.08], own);
                mesh.block([-0.17, 0.0, -0.07], [0.17, 0.7, 0.07], own);
            }
        }
        Look::Tree => {
            let tall = 0.9 + 0.06 * f32::from(variant);
            let crown = [[0.0, 0.45], [0.48, 0.5], [0.2, 1.15], [0.38, 1.15], [0.0, 2.1]];
            mesh.turned(MIDDLE, 4, &[[0.1, 0.0], [0.08, 0.6]], Material(Plain, darker(WOOD, 0.3)));
            mesh.turned(MIDDLE, 7, &crown.map(|[radius, y]| [radius, y * tall]), own);
        }
        Look::Pillar => {
            mesh.block([-0.4, 0.0, -0.4], [0.4, 0.16, 0.4], own);
            mesh.turned(MIDDLE, 8, &[[0.3, 0.16], [0.25, 1.36]], own);
            mesh.block([-0.36, 1.36, -0.36], [0.36, 1.5, 0.36], own);
        }
        Look::Statue => {
            mesh.block([-0.34, 0.0, -0.34], [0.34, 0.36, 0.34], stone);
            person(mesh, 0.36, Material(Metal, colour));
        }
        Look::Brazier => {
            let stand = [[0.22, 0.0], [0.06, 0.14], [0.06, 0.45], [0.34, 0.66], [0.0, 0.66]];
            mesh.turned(MIDDLE, 6, &stand, Material(Metal, [74, 70, 84]));
            mesh.turned(
                MIDDLE,
                5,
                &[[0.16, 0.66], [0.22, 0.8], [0.0, 1.2]],
                Material(Glow, colour),
            );
            mesh.turned([0.1, 0.1], 4, &[[0.13, 0.66], [0.0, 1.0]], Material(Glow, GOLD));
        }
        _ => {
            let aside = 0.08 * f32::from(variant) - 0.2;
            for place in [[aside, -0.22], [-aside, 0.24]] {
                mesh.turned(
                    place,
                    3,
                    &[[0.11, 0.0], [0.0, 0.16]],
                    Material(Plain, lighter(colour, 0.2)),
                );
            }
        }
    }
}
