//! Fractal gradient noise, cut at the level that gives the fill.
//!
//! Only sums and products of `f32` are used, which have the same bits on every machine.

mod octave;

use fearless_simd::{Level as Isa, dispatch};
use levelsmith_core::Mask;

use self::octave::Octave;
use crate::cave::chunk::Window;
use crate::cave::{Cave, Pattern};
use crate::{BitGrid, Point, Seed};

/// The cut of a large map is read from about this many of its cells.
const SAMPLES: u64 = 1 << 16;

/// The cut of an endless cave is read from a square of this side, on a plane that never changes.
const ENDLESS_SAMPLES: u32 = 96;

/// How much the noise rises at the outer wall, so that halls end in rock and not at a ruler.
const RIM: f32 = 0.7;

pub(super) struct Noise {
    layers: Vec<Layer>,
    pattern: Pattern,
    fill: f64,
    fixed_cut: Option<f32>,
}

#[derive(Clone, Copy)]
struct Layer {
    /// Cells between lattice points, across and down.
    period: [i64; 2],
    weight: f32,
}

/// Evenly spaced places on one axis.
#[derive(Clone, Copy)]
struct Axis {
    first: i64,
    step: u32,
    count: u32,
}

impl Axis {
    fn places(self) -> impl Iterator<Item = i64> {
        (0..i64::from(self.count)).map(move |index| self.first + index * i64::from(self.step))
    }
}

impl Noise {
    /// `room` is the map's shorter side.
    pub fn new(cave: &Cave, room: u32) -> Self {
        let feature = f64::from(cave.feature_size.unwrap_or((room / 3).clamp(4, 12)));
        let halvings = std::iter::successors(Some((feature, 1.0)), |(size, weight)| {
            Some((size / 2.0, weight * cave.roughness))
        });
        let octaves: Vec<(f64, f64)> = halvings.take(cave.octaves as usize).collect();
        let total = octaves.iter().map(|(_, weight)| weight * weight).sum::<f64>().sqrt();
        let layer = |&(size, weight): &(f64, f64)| Layer {
            period: [size * cave.aspect, size].map(|cells| (cells.round() as i64).max(1)),
            weight: (weight / total) as f32,
        };
        let (layers, fill) = (octaves.iter().map(layer).collect(), cave.settled_fill());
        let mut noise = Self {
            layers,
            pattern: cave.pattern,
            fill,
            fixed_cut: cave.threshold.map(|cut| cut as f32),
        };
        if cave.chunk.is_some() && noise.fixed_cut.is_none() {
            // A step that is prime and long meets the lattice at every phase.
            let axis = Axis { first: 0, step: 100_003, count: ENDLESS_SAMPLES };
            noise.fixed_cut = Some(noise.cut_for_fill(None, None, Seed(0), axis, axis));
        }
        noise
    }

    pub fn layer_count(&self) -> u32 {
        self.layers.len() as u32
    }

    /// Its coarsest `layers` alone.
    pub fn coarse(&self, layers: u32) -> Self {
        Self { layers: self.layers[..layers as usize].to_vec(), ..*self }
    }

    /// The same noise, with the cut risen only `share` of its way.
    pub fn lowered(self, share: f32) -> Self {
        let bottom = if self.pattern == Pattern::Veins { 0.0 } else { -1.0 };
        let fixed_cut = self.fixed_cut.map(|cut| bottom + (cut - bottom) * share);
        Self { fill: self.fill * f64::from(share), fixed_cut, ..self }
    }

    pub fn cut(&self, window: Window, mask: Option<&Mask>, seed: Seed) -> BitGrid {
        let size = window.size;
        let bounds = window.is_bounded.then_some([size.width, size.height]);
        let cut = self.fixed_cut.unwrap_or_else(|| {
            let inner = |side: u32, samples: u64| {
                let inner = side.saturating_sub(2).max(1);
                let step = (u64::from(inner) / samples) as u32 | 1;
                Axis { first: (1 + step / 2).into(), step, count: (inner / step).max(1) }
            };
            let rows = inner(size.height, SAMPLES.isqrt().max(SAMPLES / u64::from(size.width)));
            self.cut_for_fill(
                bounds,
                mask,
                seed,
                inner(size.width, SAMPLES / u64::from(rows.count) + 1),
                rows,
            )
        });

        let mut floor = BitGrid::new(size);
        let stride = floor.stride();
        floor.in_bands(floor.band_height(64), |rows, words| {
            let mut rows_of = Sampler::new(
                self,
                bounds,
                seed,
                Axis { first: window.left, step: 1, count: size.width },
            );
            let mut cells = vec![0; size.width as usize];
            dispatch!(Isa::new(), _ => for (y, row) in rows.zip(words.chunks_mut(stride)) {
                for (cell, &level) in cells.iter_mut().zip(rows_of.row(window.top + i64::from(y))) {
                    *cell = (level < cut).into();
                }
                BitGrid::pack(&cells, row);
            });
        });
        floor
    }

    fn cut_for_fill(
        &self,
        bounds: Option<[u32; 2]>,
        mask: Option<&Mask>,
        seed: Seed,
        columns: Axis,
        rows: Axis,
    ) -> f32 {
        let mut sampler = Sampler::new(self, bounds, seed, columns);
        let mut levels = Vec::new();
        dispatch!(Isa::new(), _ => for y in rows.places() {
            levels.extend_from_slice(sampler.row(y));
        });
        if let Some(Mask { open, floor }) = mask {
            let points = rows
                .places()
                .flat_map(|y| columns.places().map(move |x| Point::new(x as i32, y as i32)));
            let free: Vec<f32> = points
                .zip(&levels)
                .filter(|&(at, _)| open.get(at) && !floor.get(at))
                .map(|(_, &level)| level)
                .collect();
            // On a vast map, the sample can miss a tiny opening.
            levels = if free.is_empty() { levels } else { free };
        }
        match (self.fill * levels.len() as f64).round() as usize {
            0 => f32::NEG_INFINITY,
            rank if rank == levels.len() => f32::INFINITY,
            rank => *levels.select_nth_unstable_by(rank, f32::total_cmp).1,
        }
    }
}

/// Reads the noise along fixed columns, row after row.
struct Sampler {
    octaves: Vec<Octave>,
    pattern: Pattern,
    /// The map's height and the rim's depth there, if it has a rim.
    rim: Option<(u32, f32)>,
    column_rims: Vec<f32>,
    levels: Vec<f32>,
}

impl Sampler {
    fn new(noise: &Noise, bounds: Option<[u32; 2]>, seed: Seed, columns: Axis) -> Self {
        let rim_of = |axis: usize| {
            bounds.map(|sides| {
                (
                    sides[axis],
                    (noise.layers[0].period[axis] as f32 / 4.0).min(sides[axis] as f32 / 4.0),
                )
            })
        };
        Self {
            octaves: (0..)
                .zip(&noise.layers)
                .map(|(index, &layer)| Octave::new(layer, seed.at(index), columns))
                .collect(),
            pattern: noise.pattern,
            rim: rim_of(1),
            column_rims: columns.places().map(|x| rim(x, rim_of(0))).collect(),
            levels: vec![0.0; columns.count as usize],
        }
    }

    #[inline(always)]
    fn row(&mut self, y: i64) -> &[f32] {
        self.levels.fill(0.0);
        for octave in &mut self.octaves {
            octave.add_row(y, &mut self.levels);
        }
        let (row_rim, is_folded) = (rim(y, self.rim), self.pattern == Pattern::Veins);
        for (level, column_rim) in self.levels.iter_mut().zip(&self.column_rims) {
            *level = if is_folded { level.abs() } else { *level } + (column_rim + row_rim);
        }
        &self.levels
    }
}

#[inline(always)]
fn rim(place: i64, side_and_depth: Option<(u32, f32)>) -> f32 {
    let Some((side, depth)) = side_and_depth else { return 0.0 };
    let nearness = (1.0 - place.min(i64::from(side) - 1 - place) as f32 / depth).max(0.0);
    RIM * nearness * nearness
}
