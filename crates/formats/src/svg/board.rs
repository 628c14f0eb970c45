//! A puzzle: its cubes with their heights, and its terms below them.

use std::io::{self, Write};

use levelsmith_core::robot::Brief;
use levelsmith_core::{Level, Point, Result};

use super::outline::{define, draw};
use super::{INK, TILE, hex};
use crate::Edition;
use crate::colliders::heights_of;
use crate::palette::blend;

pub(super) fn write(level: &Level, floor: usize, out: &mut impl Write) -> io::Result<()> {
    let (cubes, height, id) =
        (level.walkable(floor), heights_of(level, floor), &format!("floor-{floor}"));
    let [low, high] = [cubes.ones().map(height).min(), cubes.ones().map(height).max()]
        .map(|end| end.unwrap_or(0) as f32);
    define(id, &cubes, |_, _| false, out)?;
    draw(id, &format!(r#"x="3" y="4" fill="{INK}" fill-opacity=".25""#), out)?;
    for at in cubes.ones() {
        let Point { x, y } = at * TILE;
        let fill = hex(blend(
            [252, 246, 230],
            [214, 190, 146],
            (height(at) as f32 - low) / (high - low).max(3.0),
        ));
        write!(
            out,
            r#"<path d="M{x} {y}h{TILE}v{TILE}h-{TILE}z" fill="{fill}" stroke="{INK}" stroke-width=".7"/>"#
        )?;
        if low < high {
            write!(
                out,
                r#"<text x="{}" y="{}" font-size="9" text-anchor="start">{}</text>"#,
                x + 3,
                y + 10,
                height(at)
            )?;
        }
        out.write_all(b"\n")?;
    }
    draw(id, &format!(r#"fill="none" stroke="{INK}" stroke-width="2.4""#), out)
}

/// Lines for the foot of the page: a puzzle's slots and par, and for the game master its solution.
pub(super) fn notes(level: &Level, edition: Edition) -> Result<Vec<String>> {
    if !level.is_puzzle() {
        return Ok(Vec::new());
    }
    let Brief { slots, par, solution, .. } = Brief::of(level)?;
    let par = par.map(|par| format!("; par: {par}")).unwrap_or_default();
    let solution = solution.filter(|_| edition != Edition::Player);
    let terms = format!("Slots: {slots}{par}");
    Ok([terms].into_iter().chain(solution.map(|program| format!("Solution: {program}"))).collect())
}
