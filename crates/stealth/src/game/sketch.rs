//! A game in space, for drawing it. A point is `[x, y, z]` in tiles with `z` up, as in a city's solids.

use levelsmith_core::{Direction, Point, Size};

use super::Heist;
use crate::{Duty, Guard, Pose, Surface, Tile};

type Xyz = [f32; 3];

/// How far the middle of a body is from what it stands on or clings to.
const CLEARANCE: f32 = 0.3;

/// The intruder or a guard, between two tiles while it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// The middle of its body, which is 0.3 from the ground or the wall.
    pub at: [f32; 3],
    /// The way that it looks.
    pub facing: Direction,
    /// The intruder has none.
    pub duty: Option<Duty>,
}

/// What the guards know of one cube of air, and so of the tiles that bound it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cube {
    /// Whether a guard sees it.
    pub is_seen: bool,
    /// For how many milliseconds the intruder could have been in it. There are none before an alarm.
    pub age: Option<u64>,
}

impl Heist {
    /// The intruder, and then each guard.
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        let (surface, clock, stride) = (self.hunt().arena().surface(), self.clock(), self.stride());
        let pose = Pose { tile: stride.from, facing: Direction::South }.moved(surface, stride.to);
        let intruder = Figure {
            at: between(surface, [stride.from, stride.to], stride.progress(clock)),
            facing: pose.facing,
            duty: None,
        };
        let guard = move |guard: &Guard| {
            let next = guard.next_move().map_or(guard.pose(), |step| step.pose);
            let at = between(surface, [guard.pose().tile, next.tile], guard.progress(clock));
            Figure { at, facing: guard.pose().facing, duty: Some(guard.duty()) }
        };
        [intruder].into_iter().chain(self.hunt().guards().iter().map(guard))
    }

    /// The way that the intruder means to go, as straight pieces.
    pub fn way(&self) -> Vec<[[f32; 3]; 2]> {
        let tiles = [self.stride().to].into_iter().chain(self.tiles_ahead());
        pieces(self.hunt().arena().surface(), tiles).collect()
    }

    /// The same for all guards.
    pub fn plans(&self) -> Vec<[[f32; 3]; 2]> {
        let surface = self.hunt().arena().surface();
        let plan = |guard| pieces(surface, Guard::plan(guard).map(|step| step.pose.tile));
        self.hunt().guards().iter().flat_map(plan).collect()
    }

    /// The cubes over the part of the map that has this north-west `corner` and `size`: row by
    /// row, for each of so many `storeys` from height 0 up.
    pub fn cubes(&self, corner: Point, size: Size, storeys: u8) -> Vec<Cube> {
        let (hunt, surface) = (self.hunt(), self.hunt().arena().surface());
        let mut cubes = vec![Cube::default(); size.area() as usize * usize::from(storeys)];
        let index = |tile: Tile| {
            let (at, z) = (surface.place(tile), surface.storeys[tile as usize]);
            let at = Point::new(at.x.checked_sub(corner.x)?, at.y.checked_sub(corner.y)?);
            let row = usize::from(z) * size.height as usize + usize::try_from(at.y).ok()?;
            (size.contains(at) && z < storeys).then(|| row * size.width as usize + at.x as usize)
        };
        let mut view = Vec::new();
        for guard in hunt.guards() {
            hunt.arena().view(guard.pose(), &mut view);
            view.iter().filter_map(|&tile| index(tile)).for_each(|at| cubes[at].is_seen = true);
        }
        let end = |first: i32, length: u32| first.saturating_add_unsigned(length);
        let rows = corner.y.max(0)..end(corner.y, size.height).min(surface.size().height as i32);
        for y in rows.filter(|_| hunt.is_alarmed()) {
            let tiles = surface.row(y, corner.x, end(corner.x, size.width).saturating_sub(1));
            for (at, tile) in tiles.filter_map(|tile| Some((index(tile)?, tile))) {
                cubes[at].age = cubes[at].age.max(hunt.field().age(tile));
            }
        }
        cubes
    }
}

fn pieces(surface: &Surface, tiles: impl Iterator<Item = Tile>) -> impl Iterator<Item = [Xyz; 2]> {
    let moves = tiles.scan(None, |last, tile| Some(last.replace(tile).map(|from| [from, tile])));
    moves.flatten().filter(|[from, to]| from != to).flat_map(|ends| {
        let [from, bend, to] = course(surface, ends);
        [[from, bend], [bend, to]]
    })
}

fn between(surface: &Surface, ends: [Tile; 2], done: f32) -> Xyz {
    let [from, bend, to] = course(surface, ends);
    let (from, to, done) = if done < 0.5 { (from, bend, done) } else { (bend, to, done - 0.5) };
    [0, 1, 2].map(|axis| from[axis] + 2.0 * done * (to[axis] - from[axis]))
}

/// A body's place on each of two tiles, and between them a place that clears the edge that they share.
fn course(surface: &Surface, ends: [Tile; 2]) -> [Xyz; 3] {
    let [(from, from_faces), (to, to_faces)] = ends.map(|tile| body(surface, tile));
    let mut bend = [0, 1, 2].map(|axis| (from[axis] + to[axis]) / 2.0);
    if from_faces != to_faces {
        (bend[from_faces], bend[to_faces]) = (from[from_faces], to[to_faces]);
    }
    [from, bend, to]
}

/// A body's place on `tile`, and the axis along which that faces.
fn body(surface: &Surface, tile: Tile) -> (Xyz, usize) {
    let at = surface.foothold(tile);
    let [x, y, z] = [at.x as f32 + 0.5, at.y as f32 + 0.5, at.z as f32];
    let Some(out) = at.wall.map(Direction::step) else { return ([x, y, z + CLEARANCE], 2) };
    let [east, south] = [out.x, out.y].map(|axis| axis as f32 * (0.5 + CLEARANCE));
    ([x + east, y + south, z + 0.5], usize::from(out.x == 0))
}
