//! The patterns: strokes in small sheaves for the rock behind a wall, the grid, water and mud.

use std::io::{self, Write};

use levelsmith_core::{Point, Seed, Size};

use super::{INK, TILE};

/// Sheaves along each side of the pattern, and the distance between two.
const SHEAVES: i32 = 9;
const PITCH: i32 = 22;

pub(super) fn define(out: &mut impl Write) -> io::Result<()> {
    let mut pattern = |id: &str, [width, height]: [i32; 2], content: &str| {
        let size = format!(r#"width="{width}" height="{height}" patternUnits="userSpaceOnUse""#);
        writeln!(out, r#"<pattern id="{id}" {size}>{content}</pattern>"#)
    };
    let lines = |data: &str, colour: &str, width: f32| {
        format!(r#"<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#)
    };
    pattern("hatching", [SHEAVES * PITCH; 2], &sheaves())?;
    pattern("grid", [TILE; 2], &lines("M0 0H40V40H0Z", "#8896a6", 1.4))?;
    let waves = "M6 12q4 5 8 0q4 5 8 0q4 5 8 0M44 32q4 5 8 0q4 5 8 0q4 5 8 0";
    pattern("waves", [2 * TILE, TILE], &lines(waves, "#4f86b0", 1.5))?;
    let dots = "M5 6h1M19 3h1M31 11h1M12 17h1M24 22h1M36 27h1M4 29h1M16 34h1M29 37h1";
    pattern("dots", [TILE; 2], &lines(dots, "#6b5a48", 2.4))
}

/// Each sheaf is a white patch with four strokes on it, and covers the ends of those before it.
fn sheaves() -> String {
    let sheaf = "M-14-9H14M-15-3H13M-13 3H15M-14 9H14";
    let mut content = format!(
        r##"<defs><g id="sheaf"><path d="M-12-11H12V11H-12Z" fill="#fff"/><path d="{sheaf}" stroke="{INK}" stroke-width="1.7"/></g></defs>"##
    );
    // With one more all round, which repeat those of the far side.
    for place in Size::new(SHEAVES as u32 + 2, SHEAVES as u32 + 2).points() {
        let cell = Point::new(place.x % SHEAVES, place.y % SHEAVES);
        let stream = &mut Seed(cell.x as u64).at(cell.y.into()).stream("sheaf");
        let Point { x, y } =
            place * PITCH - Point::new(PITCH / 2 + stream.within(3), PITCH / 2 + stream.within(3));
        // Neighbours lie about 60 degrees apart.
        let angle = 60 * ((cell.x + 2 * cell.y) % 3) + stream.within(22) + 15;
        content += &format!(
            r##"<use xlink:href="#sheaf" transform="translate({x} {y})rotate({angle})"/>"##
        );
    }
    content
}
