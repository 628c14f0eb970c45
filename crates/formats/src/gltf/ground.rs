//! The columns of caves, rooms and dungeons, and the cubes of a puzzle.

use std::borrow::Cow;

use levelsmith_core::level::Look::{self, *};
use levelsmith_core::morphology::{covered, touching};
use levelsmith_core::{BitGrid, Level, Point, Size};

use super::columns::{Column, Terrain};
use super::material::{Finish, Material};
use super::mesh::Mesh;
use super::props;
use crate::colliders::heights_of;
use crate::floorplan::{Floorplan, is_prop, is_wall};
use crate::palette::{blend, darker, lighter};
use crate::picture::ground_under;
use crate::picture::terrain::textures::colour_of;

/// How high a wall stands above the floor.
pub(super) const WALL_HEIGHT: f32 = 1.5;

/// How far the ground goes down below the lowest floor.
const DEPTH: f32 = 0.5;

/// The column of a tile at height 0.
fn column_of(look: Look) -> Column {
    let paint = |finish| Material(finish, lighter(colour_of(look), 0.06));
    let (earth, stone) =
        (Material(Finish::Strata, [190, 146, 108]), Material(Finish::Masonry, [184, 182, 200]));
    let (top, roof, wall) = match look {
        Rock => (WALL_HEIGHT, Material(Finish::Mottled, [112, 94, 92]), earth),
        Hedge => {
            let leaves = Material(Finish::Mottled, [62, 124, 84]);
            (WALL_HEIGHT, leaves, Material(Finish::Mottled, darker(leaves.1, 0.1)))
        }
        Brick | Void => (WALL_HEIGHT, Material(Finish::Slabs, [94, 98, 130]), stone),
        Water => (-0.25, paint(Finish::Ripples), paint(Finish::Ripples)),
        Bridge => (0.0, paint(Finish::Planks), paint(Finish::Planks)),
        Pedestal => (0.1, paint(Finish::Slabs), paint(Finish::Slabs)),
        Flagstone => (0.0, paint(Finish::Slabs), stone),
        Carpet | Rubble => (0.0, paint(Finish::Mottled), stone),
        _ => (0.0, paint(Finish::Mottled), earth),
    };
    Column { top, roof, wall }
}

pub(super) struct Ground<'a> {
    plan: Floorplan,
    /// The open tiles and those that touch them. Built walls stand only here.
    near: BitGrid,
    heights: Box<dyn Fn(Point) -> i32 + 'a>,
    base: f32,
    /// By look.
    columns: [Column; 128],
}

impl<'a> Ground<'a> {
    pub fn of(level: &'a Level, floor: usize, plan: Floorplan) -> Self {
        let lowest = level.floors()[floor].heights.iter().flatten().min().copied().unwrap_or(0);
        Self {
            near: covered(&touching(&plan.open(), 2), 2),
            plan,
            heights: Box::new(heights_of(level, floor)),
            base: lowest as f32 - DEPTH,
            columns: std::array::from_fn(|symbol| {
                column_of(Look::of_symbol(symbol as u8).unwrap_or(Void))
            }),
        }
    }

    /// The floor that a prop stands on.
    fn under(&self, at: Point, prop: Look) -> Look {
        let beside = || at.around().into_iter().find_map(|tile| ground_under(self.plan.look(tile)));
        ground_under(prop).or_else(beside).unwrap_or(Flagstone)
    }
}

impl Terrain for Ground<'_> {
    fn base(&self) -> f32 {
        self.base
    }

    fn column(&self, at: Point) -> Option<Column> {
        let look = match self.plan.look(at) {
            Rock => Rock,
            look if is_wall(look) && !self.near.get(at) => return None,
            look if is_prop(look) => self.under(at, look),
            look => look,
        };
        let column = self.columns[look as usize];
        Some(Column { top: column.top + (self.heights)(at) as f32, ..column })
    }

    fn furnish(&self, corner: Point, size: Size, mesh: &mut Mesh) {
        for step in size.points().filter(|&step| props::has_model(self.plan.look(corner + step))) {
            let at = corner + step;
            mesh.origin = [step.x as f32 + 0.5, (self.heights)(at) as f32, step.y as f32 + 0.5];
            props::add(mesh, self.plan.look(at), at);
        }
    }
}

pub(super) struct Cubes<'a> {
    walkable: Cow<'a, BitGrid>,
    heights: Box<dyn Fn(Point) -> i32 + 'a>,
    /// The least and the greatest height.
    range: [f32; 2],
}

impl<'a> Cubes<'a> {
    pub fn of(level: &'a Level, floor: usize) -> Self {
        let (walkable, heights) = (level.walkable(floor), heights_of(level, floor));
        let range = [walkable.ones().map(heights).min(), walkable.ones().map(heights).max()];
        Self {
            walkable,
            heights: Box::new(heights),
            range: range.map(|end| end.unwrap_or(0) as f32),
        }
    }
}

impl Terrain for Cubes<'_> {
    fn base(&self) -> f32 {
        self.range[0] - 1.0
    }

    fn column(&self, at: Point) -> Option<Column> {
        let (top, [low, high]) = ((self.heights)(at) as f32, self.range);
        let colour = blend([206, 220, 244], [255, 226, 170], (top - low) / (high - low).max(1.0));
        let [roof, wall] = [colour, [176, 188, 220]].map(|colour| Material(Finish::Slabs, colour));
        self.walkable.get(at).then_some(Column { top, roof, wall })
    }
}
