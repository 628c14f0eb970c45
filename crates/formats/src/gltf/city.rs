//! The columns of a city, and what is fixed to them.

use std::collections::HashMap;

use levelsmith_core::city::{Adornment, Colours, PowerLine, Skyline, Solid};
use levelsmith_core::{Level, Point, Result, Size};

use super::columns::{CHUNK, Column, Terrain};
use super::material::{Finish, Material};
use super::mesh::{Mesh, TOP, WALLS};

/// A thing that stands out less than this from its wall needs only its front.
const FLAT: f32 = 0.05;

pub(super) struct City<'a> {
    skyline: Skyline<'a>,
    colours: Colours,
    /// By the corner of their chunk.
    fixtures: HashMap<Point, (Vec<Adornment>, Vec<PowerLine>)>,
}

/// A city's places have their height last.
fn upright([x, y, z]: [f32; 3]) -> [f32; 3] {
    [x, z, y]
}

impl<'a> City<'a> {
    pub fn of(level: &'a Level) -> Result<Self> {
        let corner = |at: Point| at - Point::new(at.x % CHUNK as i32, at.y % CHUNK as i32);
        let mut fixtures: HashMap<Point, (Vec<_>, Vec<_>)> = HashMap::new();
        for adornment in Adornment::all(level)? {
            fixtures.entry(corner(adornment.at.column())).or_default().0.push(adornment);
        }
        for line in PowerLine::all(level)? {
            fixtures.entry(corner(line.from)).or_default().1.push(line);
        }
        Ok(Self { skyline: Skyline::of(level)?, colours: Colours::of(level)?, fixtures })
    }
}

impl Terrain for City<'_> {
    fn base(&self) -> f32 {
        -0.5
    }

    fn column(&self, at: Point) -> Option<Column> {
        let height = self.skyline.height(at);
        let roof = Material(
            if height > 0 { Finish::Slabs } else { Finish::Mottled },
            self.colours.top(at, height),
        );
        Some(Column {
            top: height as f32,
            roof,
            wall: Material(Finish::Plain, self.colours.wall(at)),
        })
    }

    fn furnish(&self, corner: Point, _: Size, mesh: &mut Mesh) {
        let Some((adornments, lines)) = self.fixtures.get(&corner) else { return };
        mesh.origin = [-corner.x as f32, 0.0, -corner.y as f32];
        let paint = |solid: Solid| {
            Material(if solid.glows { Finish::Glow } else { Finish::Plain }, solid.colour)
        };
        for adornment in adornments {
            let front @ (axis, is_positive) =
                adornment.at.wall.map_or(TOP, |wall| WALLS[wall as usize]);
            for solid in adornment.solids(self.skyline.height(adornment.at.column())) {
                let ends = [solid.least, solid.most].map(upright);
                let is_flat = ends[1][axis] - ends[0][axis] < FLAT;
                let is_seen = |&side: &_| side == front || !is_flat && side != (axis, !is_positive);
                for side in WALLS.into_iter().chain([TOP]).filter(is_seen) {
                    mesh.face(ends, side, paint(solid));
                }
            }
        }
        for line in lines {
            for pole in line.poles(&self.skyline) {
                mesh.block(upright(pole.least), upright(pole.most), paint(pole));
            }
            let [from, to] = line.wire(&self.skyline).map(upright);
            mesh.rod(from, to, PowerLine::THICKNESS, Material(Finish::Plain, PowerLine::COLOUR));
        }
    }
}
