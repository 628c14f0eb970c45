//! Flat four-sided faces, sorted by material, and the simple bodies that are made of them.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use super::material::{Material, TEXTURE_TILES};

/// East, up and south.
pub(super) type Xyz = [f32; 3];

/// One side of a box: the axis that it faces along, and whether it faces the positive way.
pub(super) type Side = (usize, bool);

pub(super) const TOP: Side = (1, true);
pub(super) const BOTTOM: Side = (1, false);
/// In the order of [`Direction`](levelsmith_core::Direction).
pub(super) const WALLS: [Side; 4] = [(2, false), (0, true), (2, true), (0, false)];

pub(super) struct Quad {
    /// Counter-clockwise, as seen from outside.
    pub corners: [Xyz; 4],
    pub normal: Xyz,
}

#[derive(Default)]
pub(super) struct Mesh {
    pub quads: BTreeMap<Material, Vec<Quad>>,
    /// Added to every place that is given.
    pub origin: Xyz,
}

pub(super) fn sum(a: Xyz, b: Xyz, times: f32) -> Xyz {
    [0, 1, 2].map(|axis| a[axis] + b[axis] * times)
}

/// At right angles to both, and 1 long.
fn across(a: Xyz, b: Xyz) -> Xyz {
    let cross = [(1, 2), (2, 0), (0, 1)].map(|(u, v)| a[u] * b[v] - a[v] * b[u]);
    let length = cross.iter().map(|part| part * part).sum::<f32>().sqrt();
    if length.is_normal() { cross.map(|part| part / length) } else { [0.0, 1.0, 0.0] }
}

impl Mesh {
    fn add(&mut self, corners: [Xyz; 4], normal: Xyz, material: Material) {
        let corners = corners.map(|corner| sum(corner, self.origin, 1.0));
        self.quads.entry(material).or_default().push(Quad { corners, normal });
    }

    /// Two of its corners may be one, which makes a triangle.
    pub fn quad(&mut self, corners @ [a, b, c, d]: [Xyz; 4], material: Material) {
        self.add(corners, across(sum(c, a, -1.0), sum(d, b, -1.0)), material);
    }

    /// One side of the box between two corners.
    pub fn face(&mut self, ends: [Xyz; 2], (axis, is_positive): Side, material: Material) {
        let (u, v, mut normal) = ((axis + 1) % 3, (axis + 2) % 3, [0.0; 3]);
        let corner = |(along_u, along_v): (usize, usize)| {
            let mut corner = ends[usize::from(is_positive)];
            (corner[u], corner[v]) = (ends[along_u][u], ends[along_v][v]);
            corner
        };
        let mut corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(corner);
        if !is_positive {
            corners.reverse();
        }
        normal[axis] = if is_positive { 1.0 } else { -1.0 };
        self.add(corners, normal, material);
    }

    /// A box. One that stands on the ground has no bottom.
    pub fn block(&mut self, least: Xyz, most: Xyz, material: Material) {
        let bottom = (least[1] > 0.0).then_some(BOTTOM);
        for side in WALLS.into_iter().chain([TOP]).chain(bottom) {
            self.face([least, most], side, material);
        }
    }

    /// A body as from a lathe, round the upright line through `x, z`. The `profile` goes up, and
    /// gives the distance of the flat sides from that line at each height.
    pub fn turned(
        &mut self,
        [x, z]: [f32; 2],
        sides: u8,
        profile: &[[f32; 2]],
        material: Material,
    ) {
        let angle = TAU / f32::from(sides);
        let point = |side: u8, [radius, y]: [f32; 2]| {
            let (sine, cosine) = libm::sincosf((f32::from(side % sides) + 0.5) * angle);
            let reach = radius / libm::cosf(angle / 2.0);
            [x + cosine * reach, y, z + sine * reach]
        };
        for (side, pair) in
            (0..sides).flat_map(|side| profile.windows(2).map(move |pair| (side, pair)))
        {
            let corners = [(side, 0), (side, 1), (side + 1, 1), (side + 1, 0)];
            self.quad(corners.map(|(side, end)| point(side, pair[end])), material);
        }
    }

    /// A square rod with open ends. It must not be upright.
    pub fn rod(&mut self, from: Xyz, to: Xyz, thickness: f32, material: Material) {
        let run = sum(to, from, -1.0);
        let aside = across(run, [0.0, 1.0, 0.0]);
        let up = across(aside, run);
        let ways = [aside, up, aside.map(|part| -part), up.map(|part| -part)];
        for side in 0..4 {
            let corners = [(from, side), (from, side + 1), (to, side + 1), (to, side)];
            self.quad(
                corners.map(|(end, side)| sum(end, ways[side % 4], 0.7 * thickness)),
                material,
            );
        }
    }

    /// Each corner's place and normal and, if its material has a texture, its place in that.
    pub fn write_vertices(&self, bytes: &mut Vec<u8>) {
        for (material, quads) in &self.quads {
            bytes.reserve(4 * quads.len() * material.stride());
            for &Quad { corners, normal } in quads {
                for [x, y, z] in corners {
                    let [u, v] = match normal.map(|part| part.abs() > 0.6) {
                        [_, true, _] => [x, z],
                        [true, ..] => [z, -y],
                        _ => [x, -y],
                    }
                    .map(|tiles| tiles / TEXTURE_TILES as f32);
                    let vertex =
                        [x, y, z, normal[0], normal[1], normal[2], u, v].map(f32::to_le_bytes);
                    bytes.extend_from_slice(&vertex.as_flattened()[..material.stride()]);
                }
            }
        }
    }
}
