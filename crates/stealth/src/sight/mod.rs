//! What a guard sees.

mod cache;
mod shadows;

use fearless_simd::prelude::*;
use fearless_simd::{Level as Isa, dispatch, u8x16};
use levelsmith_core::{Direction, Point};

pub(crate) use self::cache::Views;
use self::shadows::{HIDDEN, Heights, WIDTH};
use crate::surface::{ROCK, WATER};
use crate::{Rules, Surface, Tile};

/// The tiles that casting a view may write past its end.
const SPARE: usize = 8;

/// Where a guard is, and the way that it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// Its tile.
    pub tile: Tile,
    /// The way that it last went, or on a wall the way that the wall faces.
    pub facing: Direction,
}

impl Pose {
    /// The pose after a move to `tile`, or after a pause if that is where it is.
    #[inline]
    pub fn moved(self, surface: &Surface, tile: Tile) -> Self {
        let run = Point::default().step_toward(surface.place(tile) - surface.place(self.tile));
        let way = || Direction::ALL.into_iter().find(|way| way.step() == run);
        Self { tile, facing: surface.foothold(tile).wall.or_else(way).unwrap_or(self.facing) }
    }
}

/// The lines of sight of one surface.
///
/// A line runs between the middles of the two cubes of air that the tiles bound. It may graze a
/// roof, but not a corner.
#[derive(Clone, Debug)]
pub(crate) struct Sight {
    /// The columns as they hide things, with a rim of rock as wide as the range.
    skyline: Vec<u8>,
    range: usize,
    pitch: usize,
    tallest: u8,
    wedges: Vec<Wedge>,
    pub has_beam: bool,
}

#[derive(Clone, Debug)]
struct Wedge {
    /// Offsets among the surface's columns.
    targets: [isize; WIDTH],
    /// Offsets in the skyline, from the top left of the square that the range spans.
    screens: Vec<u32>,
    shadows: Vec<Heights>,
    /// For each facing, what the beam alone hides.
    beams: [Heights; 4],
}

impl Sight {
    pub fn new(surface: &Surface, rules: &Rules) -> Self {
        let (columns, range) = (&surface.columns, rules.sight as usize);
        let (width, tallest) = (columns.size.width as usize, columns.tallest);
        let pitch = width + 2 * range;
        let mut skyline = vec![tallest + 1; pitch * (columns.size.height as usize + 2 * range)];
        for (y, row) in
            (0..columns.size.height as i32).zip(skyline[range * pitch..].chunks_mut(pitch))
        {
            let heights = &columns.heights[columns.index(Point::new(0, y))..][..width];
            for (screen, &height) in row[range..].iter_mut().zip(heights) {
                *screen = match height {
                    ROCK => tallest + 1,
                    WATER => 0,
                    height => height,
                };
            }
        }

        // The margin keeps the diagonals within a beam of 90 degrees, whatever the rounding.
        let edge = libm::cos(f64::from(rules.beam).to_radians() / 2.0) - 1e-9;
        let is_lit = |at: Point, way: Point| {
            f64::from(at.x * way.x + at.y * way.y)
                >= edge * f64::from(at.x * at.x + at.y * at.y).sqrt()
        };
        let place = |shadows::Wedge { targets, screens, shadows }| {
            let target = |lane: usize| targets.get(lane).copied();
            let screen = |at: Point| {
                ((at.y + range as i32) as usize * pitch + (at.x + range as i32) as usize) as u32
            };
            let offset = |at: Point| at.y as isize * columns.steps()[2] + at.x as isize;
            let hidden = |lane, way: Direction| {
                if target(lane).is_some_and(|at| is_lit(at, way.step())) { 0 } else { HIDDEN }
            };
            Wedge {
                targets: std::array::from_fn(|lane| target(lane).map_or(0, offset)),
                beams: Direction::ALL.map(|way| std::array::from_fn(|lane| hidden(lane, way))),
                screens: screens.into_iter().map(screen).collect(),
                shadows,
            }
        };
        let wedges = shadows::wedges(rules.sight, tallest).into_iter().map(place).collect();
        Self { skyline, range, pitch, tallest, wedges, has_beam: rules.beam < 360 }
    }

    /// No view needs room for more tiles than this.
    pub fn widest(&self, surface: &Surface) -> usize {
        // A wall has a column on each side, and a column has two walls of its own.
        let side = 2 * self.range + 2;
        (side * side * (1 + 2 * usize::from(self.tallest))).min(surface.tiles().len()) + SPARE
    }

    /// Adds the tiles seen from `pose` to `view`.
    pub fn cast(&self, surface: &Surface, pose: Pose, view: &mut Vec<Tile>) {
        dispatch!(Isa::new(), simd => self.cast_with(simd, surface, pose, view));
    }

    #[inline(always)]
    fn cast_with<S: Simd>(
        &self,
        simd: S,
        surface: &Surface,
        Pose { tile, facing }: Pose,
        view: &mut Vec<Tile>,
    ) {
        let (at, eye) = (surface.place(tile), surface.storeys[tile as usize]);
        let (home, rises) = (surface.columns.index(at), shadows::rises(self.tallest));
        let skyline = &self.skyline[at.y as usize * self.pitch + at.x as usize..];
        let ground = self.tallest - eye;
        view.extend(surface.above(home, 0));
        for wedge in &self.wedges {
            let mut least = u8x16::from_slice(simd, &wedge.beams[facing as usize]);
            for (&screen, shadows) in wedge.screens.iter().zip(wedge.shadows.chunks_exact(rises)) {
                let shadow = &shadows[usize::from(skyline[screen as usize] + ground)];
                least = least.max(u8x16::from_slice(simd, shadow));
            }
            // Rock hides itself, so these are all on the map.
            let mut open = least.simd_le(self.tallest + ground).to_bitmask();
            let least: Heights = least.into();
            while open != 0 {
                let lane = open.trailing_zeros() as usize;
                open &= open - 1;
                let column = home.wrapping_add_signed(wedge.targets[lane]);
                let tiles = surface.above(column, least[lane].saturating_sub(ground));
                // Most columns show a few tiles, and a loop over those would be a guess each time.
                let length = view.len() + tiles.len();
                view.extend(std::array::from_fn::<_, SPARE, _>(|index| {
                    tiles.start + index as Tile
                }));
                if tiles.len() > SPARE {
                    view.extend(tiles.skip(SPARE));
                }
                view.truncate(length);
            }
        }
    }
}
