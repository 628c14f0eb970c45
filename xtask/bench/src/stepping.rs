//! The baseline for aggregation: particles that step one cell at a time.
//!
//! It has the usual savings of that method. Particles start just outside the cluster, start again
//! when they stray to twice as far, and learn that they touch it from a single byte.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const SIDE: i32 = 2048;
const STEPS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// Grows a cluster of `cells`, and returns its radius.
pub fn grow(cells: u32, seed: u64) -> f64 {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut is_sticky = vec![false; (SIDE * SIDE) as usize];
    let index = |x: i32, y: i32| ((y + SIDE / 2) * SIDE + x + SIDE / 2) as usize;
    let (mut x, mut y, mut radius) = (0, 0, 0.0_f64);
    for _ in 0..cells {
        STEPS.iter().for_each(|(east, south)| is_sticky[index(x + east, y + south)] = true);
        radius = radius.max(f64::from(x).hypot(y.into()));
        let (release, astray) = (radius + 3.0, (2.0 * radius + 10.0).powi(2) as i32);
        'particle: loop {
            let (sine, cosine) =
                (random.next_u32() as f64 / 2f64.powi(32) * std::f64::consts::TAU).sin_cos();
            (x, y) = ((release * cosine) as i32, (release * sine) as i32);
            while x * x + y * y < astray {
                let dice = random.next_u64();
                for turn in 0..32 {
                    let (east, south) = STEPS[(dice >> (2 * turn)) as usize % 4];
                    (x, y) = (x + east, y + south);
                    if is_sticky[index(x, y)] {
                        break 'particle;
                    }
                }
            }
        }
    }
    radius
}
