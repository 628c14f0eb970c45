use levelsmith_core::params;

use crate::Size;
use crate::params::Span;

params! {
    /// The parameters of a city. [`Generator`](crate::Generator) makes levels from them.
    pub struct City {
        /// Width and height in tiles.
        size: Size = (Size::new(64, 64));

        /// The four-way crossings from which avenues grow; auto is one for each 1,000 tiles.
        crossings: u32 = auto, in 0..=1000000;
        /// The corners from which avenues grow; auto is one for each 700 tiles.
        corners: u32 = auto, in 0..=1000000;

        /// The most walkers that set out from the avenues to lay roads; auto is one for each 60 tiles.
        walkers: u32 = auto, in 0..=1000000;
        /// How far a walker goes between turns.
        straight: Span = (Span { least: 3, most: 12 }), in 2..=1000;
        /// The likeliest of those lengths; auto is a third of the way up.
        usual_straight: u32 = auto, in 2..=1000;

        /// The tiles that get their bucket of heights outright; auto is one for each 100 tiles.
        starting_tiles: u32 = auto, in 0..=1000000;
        /// How far a tile spreads its bucket; 2 crosses a road, and 3 an avenue.
        reach: u32 = 2, in 1..=8;
        /// How much harder a tile is hit for each step that it is nearer.
        strength: u32 = 4, in 0..=100;
        /// The share of low buildings, 1 or 2 high, weighed against the other two.
        low: f64 = 0.42, in 0..=1;
        /// The share of middling buildings, 3 or 4 high.
        middle: f64 = 0.38, in 0..=1;
        /// The share of high buildings, 5 or 6 high.
        high: f64 = 0.2, in 0..=1;
        /// The chance that a low building is 2 high.
        low_upper: f64 = 0.55, in 0..=1;
        /// The chance that a middling building is 4 high.
        middle_upper: f64 = 0.45, in 0..=1;
        /// The chance that a high building is 6 high.
        high_upper: f64 = 0.4, in 0..=1;
        /// The sides of a lot: a patch that is raised to one height.
        lot: Span = (Span { least: 2, most: 4 }), in 1..=64;
        /// The chance that a starting tile takes the bucket of its district; auto rises from 0 at 64x64 to 0.7 at 192x192.
        zoning: f64 = auto, in 0..=1;

        /// How thickly roofs and walls are adorned; 0 leaves out even the windows.
        adornments: f64 = 0.3, in 0..=1;
        /// The most power lines for each 1,000 tiles.
        power_lines: f64 = 8.0, in 0..=50;
        /// The length of a power line.
        line_length: Span = (Span { least: 4, most: 14 }), in 2..=64;
    }
}
