//! The faces of a part of a terrain, or of a coarse copy of it.

use levelsmith_core::{BitGrid, Direction, Point, Size};

use super::Lane;
use super::columns::{Column, Terrain, chunk, chunk_corners, chunk_size};
use super::material::Material;
use super::mesh::{Mesh, Quad, Xyz, sum};

/// What a face is, as in `Scenery::paints`.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Fixture,
    Lamp,
    Ground,
    Roof,
    Wall,
    Crossing,
}

/// What lies along a top's edge, as in `Scenery::edges`.
#[derive(Clone, Copy)]
pub(super) enum Edge {
    Level,
    Drop,
    Wall,
    MiddleLine,
}

/// Every so many columns of a terrain, from a corner on, as a terrain of its own.
pub(super) struct Sample<'a> {
    pub terrain: &'a dyn Terrain,
    pub corner: Point,
    pub size: Size,
    pub step: u32,
}

impl Terrain for Sample<'_> {
    fn base(&self) -> f32 {
        self.terrain.base()
    }

    fn column(&self, at: Point) -> Option<Column> {
        self.size.contains(at).then(|| self.terrain.column(self.corner + at * self.step as i32))?
    }
}

impl Sample<'_> {
    fn top(&self, at: Point) -> f32 {
        self.column(at).map_or(self.base(), |column| column.top)
    }

    pub fn heights(&self) -> Vec<f32> {
        self.size.points().map(|at| self.top(at)).collect()
    }

    /// The tops and walls, where they are on the map.
    pub fn each_face(&self, mut take: impl FnMut(Quad, Material)) {
        for corner in chunk_corners(self.size) {
            let (origin, step) = (self.corner + corner * self.step as i32, self.step as f32);
            let faces = placed(chunk(self, corner, self.size), origin, step);
            faces.filter(|(quad, _)| quad.normal[1] >= 0.0).for_each(|face| take(face.0, face.1));
        }
    }

    pub fn each_fixture(&self, map: Size, mut take: impl FnMut(Quad, Material)) {
        for corner in chunk_corners(map) {
            let size = chunk_size(corner, map);
            if overlap((corner, size), (self.corner, self.size)) {
                let mut mesh = Mesh::default();
                self.terrain.furnish(corner, size, &mut mesh);
                // A fixture goes with the column that is behind it.
                placed(mesh, corner, 1.0)
                    .filter(|(quad, _)| self.size.contains(self.column_behind(quad)))
                    .for_each(|(quad, material)| take(quad, material));
            }
        }
    }

    fn column_behind(&self, &Quad { corners: [a, _, c, _], normal }: &Quad) -> Point {
        let [x, _, z] = sum(sum(a, sum(c, a, -1.0), 0.5), normal, -0.2);
        Point::new(x.floor() as i32, z.floor() as i32) - self.corner
    }

    /// What a face of at most a tile is, and what lies along its edges.
    pub fn trim(&self, quad: &Quad, avenues: Option<&BitGrid>) -> (Kind, [Edge; 4]) {
        let (at, mut kind) = (self.column_behind(quad), kind_of(quad));
        let top = self.top(at);
        if let Kind::Wall = kind {
            let is_upper = quad.corners.iter().any(|corner| corner[1] >= top);
            return (kind, [if is_upper { Edge::Drop } else { Edge::Level }; 4]);
        }
        let mut edges = Direction::ALL.map(|side| match self.top(at + side.step()) {
            beside if beside < top => Edge::Drop,
            beside if beside > top => Edge::Wall,
            _ => Edge::Level,
        });
        if let Some(lane) = avenues.and_then(|avenues| Lane::all(avenues, self.corner + at).next())
        {
            edges[lane.middle as usize] = Edge::MiddleLine;
            kind = if lane.is_crossing { Kind::Crossing } else { kind };
        }
        (kind, edges)
    }
}

pub(super) fn kind_of(quad: &Quad) -> Kind {
    match (quad.normal[1] > 0.0, quad.corners[0][1] > 0.5) {
        (false, _) => Kind::Wall,
        (true, true) => Kind::Roof,
        (true, false) => Kind::Ground,
    }
}

fn overlap((one, size): (Point, Size), (other, other_size): (Point, Size)) -> bool {
    let (ahead, behind) = (one + size.far_corner() - other, other + other_size.far_corner() - one);
    [ahead.x, ahead.y, behind.x, behind.y].iter().all(|&gap| gap >= 0)
}

/// The faces of a chunk, stretched by `step` and moved to `origin`.
fn placed(mesh: Mesh, origin: Point, step: f32) -> impl Iterator<Item = (Quad, Material)> {
    let place = move |[x, y, z]: Xyz| [origin.x as f32 + step * x, y, origin.y as f32 + step * z];
    mesh.quads.into_iter().flat_map(move |(material, quads)| {
        quads
            .into_iter()
            .map(move |quad| (Quad { corners: quad.corners.map(place), ..quad }, material))
    })
}

/// A face in equal pieces of at most about a tile. One that is larger is a parallelogram.
pub(super) fn pieces(Quad { corners, normal }: Quad) -> impl Iterator<Item = Quad> {
    let [a, b, _, d] = corners;
    let sides = [b, d].map(|end| sum(end, a, -1.0));
    let length = |side: Xyz| side.iter().map(|part| part * part).sum::<f32>().sqrt();
    let [across, down] = sides.map(|side| (length(side) - 0.01).ceil().max(1.0));
    let steps = [(sides[0], across), (sides[1], down)].map(|(side, n)| side.map(|part| part / n));
    Size::new(across as u32, down as u32).points().map(move |at| {
        let corner = |(u, v)| sum(sum(a, steps[0], (at.x + u) as f32), steps[1], (at.y + v) as f32);
        let piece = || [(0, 0), (1, 0), (1, 1), (0, 1)].map(corner);
        Quad { corners: if across * down > 1.0 { piece() } else { corners }, normal }
    })
}
