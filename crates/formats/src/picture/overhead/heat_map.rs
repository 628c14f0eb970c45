//! A distance map in colours, with a path on it.

use std::io::{self, Write};

use levelsmith_core::level::Place;
use levelsmith_core::paths::Distances;
use levelsmith_core::{Level, Point};

use super::{fill_tiles, scale_or};
use crate::picture::icons::Icon;
use crate::picture::lettering::width;
use crate::picture::palette::{BACKDROP, Colour, OUTLINE, TEXT, WHITE, blend, darker};
use crate::picture::pen::{Pen, Xy, line, slab};
use crate::picture::sheet::Sheet;
use crate::picture::spread::Spread;
use crate::picture::{failure, tiles};
use crate::unwritable;

/// From near to far. It darkens all the way, so that it can be read in grey.
const RAMP: [Colour; 6] = [
    [255, 246, 184],
    [255, 200, 98],
    [246, 134, 82],
    [212, 78, 116],
    [140, 62, 156],
    [66, 66, 158],
];
const OUT_OF_REACH: Colour = [104, 106, 116];

/// About this many bands of equal distance are shaded.
const BANDS: f64 = 24.0;

/// The size of the key below the map, in pixels.
const KEY: Xy = [280.0, 44.0];

/// A path is stroked in pieces of this many tiles, so that a band draws only its own.
const PIECE: usize = 32;

fn heat(share: f32) -> Colour {
    let along = share * (RAMP.len() - 1) as f32;
    let below = (along as usize).min(RAMP.len() - 2);
    blend(RAMP[below], RAMP[below + 1], along - below as f32)
}

pub(crate) fn write(
    level: &Level,
    distances: &Distances,
    path: &[Place],
    scale: Option<u32>,
    out: &mut impl Write,
) -> io::Result<()> {
    let panes = tiles::panes(level, None, true).map_err(unwritable)?;
    let scale = scale_or(scale, (1200 / Spread::side(&panes)).clamp(1, 32)).map_err(unwritable)?;
    let spread = Spread::new(panes, scale, 0.0);
    let size = [spread.size[0].max(KEY[0]), spread.size[1] + KEY[1]];
    let sheet = Sheet::new(size, None).map_err(unwritable)?;

    let reached = distances.lengths().iter().copied().filter(|length| length.is_finite());
    let furthest = reached.fold(0.0, f64::max);
    let band = (furthest / BANDS).ceil().max(1.0);
    let walkable: Vec<_> = (0..level.floors().len()).map(|floor| level.walkable(floor)).collect();
    let colour = |floor: u32, at: Point| match distances.get(Place::new(at, floor)) {
        Some(length) => {
            let colour = heat((length / furthest.max(f64::MIN_POSITIVE)) as f32);
            darker(colour, 0.07 * ((length / band) as u32 % 2) as f32)
        }
        None if walkable[floor as usize].get(at) => OUT_OF_REACH,
        None => BACKDROP,
    };
    let painted = sheet.write(out, |pen| {
        fill_tiles(pen, &spread, colour);
        spread.write_titles(pen);
        paint_path(pen, &spread, path);
        paint_key(&mut pen.at([0.0, spread.size[1] + KEY[1] / 2.0], 1.0), furthest);
    });
    painted.map_err(failure)
}

fn paint_path(pen: &mut Pen, spread: &Spread, path: &[Place]) {
    let is_step = |from: &Place, to: &Place| {
        from.floor == to.floor && from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= 1
    };
    let middles = |tiles: &[Place]| tiles.iter().filter_map(|&tile| spread.middle(tile)).collect();
    let legs: Vec<Vec<Xy>> = path.chunk_by(is_step).map(middles).collect();
    let pen_width = (0.3 * spread.unit).max(2.0);
    for (pen_width, colour) in [(pen_width + 3.0, OUTLINE), (pen_width, WHITE)] {
        for leg in &legs {
            for first in (0..leg.len()).step_by(PIECE) {
                let piece = &leg[first..leg.len().min(first + PIECE + 1)];
                if pen.sees(piece.iter().copied(), pen_width) {
                    pen.stroke(&line(piece, 0.0), pen_width, colour);
                }
            }
        }
    }
    for pair in legs.windows(2) {
        if let (Some(&from), Some(&to)) = (pair[0].last(), pair[1].first()) {
            pen.dotted(&line(&[from, to], 0.0), pen_width, WHITE);
        }
    }
    let icon_size = spread.unit.max(20.0);
    for (icon, tile) in [(Icon::Start, path.first()), (Icon::Goal, path.last())] {
        if let Some(middle) = tile.and_then(|&tile| spread.middle(tile)) {
            pen.cluster(&[icon], middle, icon_size, icon_size);
        }
    }
}

fn paint_key(pen: &mut Pen, furthest: f64) {
    let label = format!("{furthest:.*}", usize::from(furthest.fract() != 0.0));
    let (left, right) = (32.0, KEY[0] - 20.0 - width(&label, 15.0));
    pen.write("0", [14.0, 0.0], 15.0, TEXT);
    pen.write(&label, [right + 10.0, 0.0], 15.0, TEXT);
    for x in (left as u32..right as u32).map(|x| x as f32) {
        pen.fill(&slab([x, -7.0], [x + 1.0, 7.0], 0.0), heat((x - left) / (right - left)));
    }
}
