//! Paths, and the formats that are made of shapes, judged by plain versions of each.

mod colliders;
mod paths;

use levelsmith::level::{Floor, Legend, Tiles};
use levelsmith::{BitGrid, Level, Seed, Size};

/// How many random cases to try: `usual`, or the number in `LEVELSMITH_TRIALS` for a long run.
fn trials(usual: u64) -> u64 {
    std::env::var("LEVELSMITH_TRIALS").map_or(usual, |count| count.parse().unwrap())
}

/// Noise of any density and grain. Some grids are thin, and some end near the end of a word.
fn random_grid(seed: u64) -> BitGrid {
    let mut stream = Seed(seed).stream("grid");
    let mut side = || match stream.below(6) {
        0 => 1 + stream.below(3),
        1 => 62 + stream.below(5),
        2 => 126 + stream.below(5),
        _ => 1 + stream.below(40),
    };
    let size = Size::new(side(), side());
    let (density, grain) = (stream.share().sqrt() * 1.05, 1 + stream.below(3) as i32);
    BitGrid::from_fn(size, |at| {
        Seed(seed).at((at.x / grain).into()).at((at.y / grain).into()).stream("").chance(density)
    })
}

/// Two floors of one size.
fn two_floors(upper: BitGrid, lower: BitGrid) -> Level {
    let floors = [upper, lower].map(|grid| Floor::flat(Tiles::Bits(grid)));
    Level::new("map", Legend::two_kind(), floors.into()).unwrap()
}
