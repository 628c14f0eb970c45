use super::{Axis, Layer};
use crate::Seed;

/// One layer of Perlin's noise. Between two lattice rows it is, in each column, a blend of two
/// straight lines; so those are worked out once, and a row costs a few vector operations.
pub(super) struct Octave {
    layer: Layer,
    seed: Seed,
    down_shift: i64,
    /// Each run of columns within one lattice cell: the cell, and where the run ends.
    stretches: Vec<(i64, usize)>,
    /// How far through its cell each column is.
    across: Vec<f32>,
    /// The lattice row above, and the lines from it and from the next.
    lattice_row: Option<i64>,
    lines: [Lines; 2],
}

#[derive(Clone)]
struct Lines {
    levels: Vec<f32>,
    slopes: Vec<f32>,
}

/// A place's lattice cell, and how far through it the place is.
#[inline(always)]
fn split(place: i64, period: i64) -> (i64, f32) {
    (place.div_euclid(period), (place.rem_euclid(period) as f32 + 0.5) / period as f32)
}

#[inline(always)]
fn ease(part: f32) -> f32 {
    part * part * part * (part * (part * 6.0 - 15.0) + 10.0)
}

impl Octave {
    pub fn new(layer: Layer, seed: Seed, columns: Axis) -> Self {
        // Noise is zero on its lattice, so each layer's is moved off the others'.
        let mut stream = seed.stream("shift");
        let [across_shift, down_shift] =
            layer.period.map(|period| i64::from(stream.below(period as u32)));
        let (mut stretches, mut across) =
            (Vec::<(i64, usize)>::new(), Vec::with_capacity(columns.count as usize));
        for (cell, part) in columns.places().map(|x| split(x + across_shift, layer.period[0])) {
            across.push(part);
            stretches.pop_if(|last| last.0 == cell);
            stretches.push((cell, across.len()));
        }
        let lines = Lines { levels: vec![0.0; across.len()], slopes: vec![0.0; across.len()] };
        Self {
            layer,
            seed,
            down_shift,
            stretches,
            across,
            lattice_row: None,
            lines: [lines.clone(), lines],
        }
    }

    #[inline(always)]
    pub fn add_row(&mut self, y: i64, levels: &mut [f32]) {
        let (lattice_row, down) = split(y + self.down_shift, self.layer.period[1]);
        if self.lattice_row != Some(lattice_row) {
            match self.lattice_row == Some(lattice_row - 1) {
                true => self.lines.swap(0, 1),
                false => self.trace(lattice_row, 0),
            }
            self.trace(lattice_row + 1, 1);
            self.lattice_row = Some(lattice_row);
        }
        let lower = ease(down) * self.layer.weight;
        let upper = self.layer.weight - lower;
        let [above, below] =
            self.lines.each_ref().map(|lines| lines.levels.iter().zip(&lines.slopes));
        for (level, (above, below)) in levels.iter_mut().zip(above.zip(below)) {
            *level +=
                upper * (above.0 + above.1 * down) + lower * (below.0 + below.1 * (down - 1.0));
        }
    }

    #[inline(always)]
    fn trace(&mut self, lattice_row: i64, slot: usize) {
        let (row, Lines { levels, slopes }) = (self.seed.at(lattice_row), &mut self.lines[slot]);
        let gradient = |cell: i64| {
            let bits = row.at(cell).0;
            [bits as i16, (bits >> 16) as i16].map(|part| f32::from(part) / 32768.0)
        };
        let mut first = 0;
        for &(cell, end) in &self.stretches {
            let (west, east) = (gradient(cell), gradient(cell + 1));
            let lines = levels[first..end].iter_mut().zip(&mut slopes[first..end]);
            for ((level, slope), &across) in lines.zip(&self.across[first..end]) {
                let eased = ease(across);
                *level = (1.0 - eased) * west[0] * across + eased * east[0] * (across - 1.0);
                *slope = (1.0 - eased) * west[1] + eased * east[1];
            }
            first = end;
        }
    }
}
