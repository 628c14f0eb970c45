//! Diffusion-limited aggregation: a particle wanders until it touches the cave, and sticks.
//!
//! A wanderer leaves a circle around it at a uniformly random point. So while no floor is within
//! the circle, one hop to its rim stands for all the steps inside.

use fearless_simd::{Level as Isa, dispatch};
use levelsmith_core::Stream;

use super::Quarry;
use super::clearance::{Clearance, FRACTION, Standing};
use super::ring::{HEADINGS, Ring, square_distance};
use crate::cave::stages::Watcher;
use crate::cave::{Cave, Growth, Symmetry};
use crate::{BitGrid, Point, Rejection, Seed, Size};

/// Once no ring fits round the cave, a particle is released at the clearest of this many places.
/// That keeps it outside for as long as there is an outside, and then lets the cave fill its gaps.
const RELEASE_DRAWS: u32 = 3;

/// A particle is lost after this many hops, and an attempt after this many lost in a row.
const MOST_HOPS: u32 = 1 << 14;
const MOST_LOST: u32 = 32;

/// The shortest hop: one cell.
const STEP: u32 = 1 << FRACTION;

/// Scattered growth starts from one point for this many cells.
const CELLS_A_POINT: u32 = 150;

pub(in crate::cave) struct Aggregation {
    quarry: Quarry,
    growth: Growth,
    stickiness: f64,
    symmetry: Symmetry,
    /// The cells of a spot, nearest first, so that a spot that is cut short is still whole.
    brush: Vec<Point>,
}

struct Cluster {
    floor: BitGrid,
    clearance: Clearance,
    /// Cells still to carve.
    left: u32,
    /// The square of the greatest distance from the centre to floor.
    extent: i64,
}

impl Aggregation {
    pub(super) fn new(cave: &Cave, quarry: Quarry) -> Self {
        // A spot of up to three cells is square. A larger one must span the player's diagonal.
        let enough =
            if cave.passage_width <= 3 { cave.passage_width } else { cave.passage_width * 3 / 2 };
        let side = cave.brush.unwrap_or(enough) as i32;
        let within =
            |at: &Point| (2 * at.x + 1 - side).pow(2) + (2 * at.y + 1 - side).pow(2) <= side * side;
        let middle = Point::new(side / 2, side / 2);
        let mut brush: Vec<_> = Size::new(side as u32, side as u32)
            .points()
            .filter(within)
            .map(|at| at - middle)
            .collect();
        brush.sort_by_key(|at| at.steps_to(Point::default()));
        Self {
            quarry,
            growth: cave.growth,
            stickiness: cave.stickiness,
            symmetry: cave.symmetry,
            brush,
        }
    }

    pub fn grow(&self, seed: Seed, watcher: &mut impl Watcher) -> Result<BitGrid, Rejection> {
        dispatch!(Isa::new(), _ => self.grow_inline(seed, watcher))
    }

    #[inline(always)]
    fn grow_inline(&self, seed: Seed, watcher: &mut impl Watcher) -> Result<BitGrid, Rejection> {
        let size = self.quarry.free.size();
        let mut cluster = Cluster {
            floor: BitGrid::new(size),
            clearance: Clearance::new(size),
            left: self.quarry.target,
            extent: 0,
        };
        let mut stream = seed.stream("aggregation");
        for at in self.origins(&mut stream) {
            self.carve(at, &mut cluster);
        }
        let (mut lost, target) = (0, self.quarry.target);
        while cluster.left > 0 {
            watcher.growth(target - cluster.left, target, || (cluster.floor.clone(), Vec::new()));
            let ring = Ring::around(self.quarry.centre, cluster.extent, size);
            let released = match ring {
                Some(ring) => ring.arrival(None, &mut stream),
                None => self.release(&cluster.clearance, &mut stream),
            };
            if let Some(at) = self.wander(released, ring, &cluster.clearance, &mut stream) {
                // An even brush has no middle cell, and would lean one way if it were never turned.
                let flip = if stream.bits() & 1 == 0 { 1 } else { -1 };
                for &offset in &self.brush {
                    self.carve(at + offset * flip, &mut cluster);
                }
                lost = 0;
            } else if lost < MOST_LOST {
                lost += 1;
            } else {
                return Err(Rejection {
                    cause: "particles found no more places to stick".into(),
                    help: "lower --fill or --cells, or use --growth scattered if a mask cuts the map in parts",
                    param: "fill",
                });
            }
        }
        watcher.growth(target, target, || (cluster.floor.clone(), Vec::new()));
        Ok(cluster.floor)
    }

    fn origins(&self, stream: &mut Stream) -> Vec<Point> {
        let Quarry { free, target, centre, .. } = &self.quarry;
        let last = free.size().far_corner() - Point::new(1, 1);
        let row = |y| (1..=last.x).map(move |x| Point::new(x, y));
        let column = |x| (1..=last.y).map(move |y| Point::new(x, y));
        let mut origins: Vec<Point> = match self.growth {
            Growth::Centre => Vec::new(),
            Growth::Top => row(1).collect(),
            Growth::Edges => row(1)
                .chain(column(last.x))
                .chain(row(last.y).rev())
                .chain(column(1).rev())
                .collect(),
            Growth::Scattered => {
                (0..target.div_ceil(CELLS_A_POINT)).map(|_| stream.point(free.size())).collect()
            }
        };
        origins.retain(|&at| free.get(at));
        if origins.is_empty() { vec![*centre] } else { origins }
    }

    /// Carves `at` and its mirror images, as far as the target allows.
    #[inline(always)]
    fn carve(&self, at: Point, cluster: &mut Cluster) {
        let opposite = self.quarry.free.size().far_corner() - at;
        let all = [at, Point::new(opposite.x, at.y), Point::new(at.x, opposite.y), opposite];
        let images: &[usize] = match self.symmetry {
            Symmetry::None => &[0],
            Symmetry::Horizontal => &[0, 1],
            Symmetry::Vertical => &[0, 2],
            Symmetry::Rotational => &[0, 3],
            Symmetry::Both => &[0, 1, 2, 3],
        };
        for &image in images {
            let at = all[image];
            if cluster.left > 0 && self.quarry.free.get(at) && !cluster.floor.get(at) {
                cluster.floor.set(at, true);
                cluster.clearance.add_floor(at);
                cluster.left -= 1;
                cluster.extent = cluster.extent.max(square_distance(at, self.quarry.centre));
            }
        }
    }

    #[inline(always)]
    fn release(&self, clearance: &Clearance, stream: &mut Stream) -> Point {
        let (mut clearest, mut draws) = ((Standing::On, Point::default()), 0);
        while draws < RELEASE_DRAWS || clearest.0 == Standing::On {
            let at = stream.point(self.quarry.free.size());
            if self.quarry.free.get(at) {
                let standing = clearance.standing(at);
                clearest = if standing > clearest.0 { (standing, at) } else { clearest };
                draws += 1;
            }
        }
        clearest.1
    }

    /// Where a particle sticks. It flies over walls of a mask, and bounces off the outer wall.
    #[inline(always)]
    fn wander(
        &self,
        mut at: Point,
        ring: Option<Ring>,
        clearance: &Clearance,
        stream: &mut Stream,
    ) -> Option<Point> {
        let (headings, size) = (&*HEADINGS, self.quarry.free.size());
        let mut before = at;
        for _ in 0..MOST_HOPS / 8 {
            for dice in stream.bits().to_le_bytes() {
                let length = match clearance.standing(at) {
                    Standing::Near(length) => length.max(STEP),
                    Standing::Far(length) => match ring.filter(|ring| ring.is_left_at(at)) {
                        Some(ring) => {
                            at = ring.arrival(Some(at), stream);
                            continue;
                        }
                        None => length,
                    },
                    Standing::Beside
                        if self.quarry.free.get(at) && stream.chance(self.stickiness) =>
                    {
                        return Some(at);
                    }
                    Standing::Beside => STEP,
                    Standing::On => {
                        at = before;
                        continue;
                    }
                };
                let [east, south] = headings[usize::from(dice)];
                let part = |heading: i32| {
                    ((i64::from(heading) * i64::from(length) + (1 << (15 + FRACTION)))
                        >> (16 + FRACTION)) as i32
                };
                before = at;
                at = Point::new(
                    bounce(at.x + part(east), size.width),
                    bounce(at.y + part(south), size.height),
                );
            }
        }
        None
    }
}

/// Folds a coordinate back between the outer walls of a map `side` cells across.
#[inline(always)]
fn bounce(place: i32, side: u32) -> i32 {
    let inner = side as i32 - 2;
    if ((place - 1) as u32) < inner as u32 {
        return place;
    }
    let folded = (place - 1).rem_euclid(2 * inner);
    1 + folded.min(2 * inner - 1 - folded)
}
