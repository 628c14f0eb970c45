//! Makes a shortest way look dug.

use crate::{BitGrid, Point, Seed, Stream};

/// A way of at most this many cells is too short to bend.
const STRAIGHT: usize = 6;

/// Adds to `cells` a winding tunnel of uneven width between the ends of `path`. The path and the
/// tunnel are both four-connected and stay on `ground`. Returns the tunnel's length.
#[inline]
pub fn shape(path: &[Point], ground: &BitGrid, seed: Seed, cells: &mut Vec<Point>) -> usize {
    let first = cells.len();
    if path.len() <= STRAIGHT {
        cells.extend_from_slice(path);
    } else {
        wind(path, ground, &mut seed.stream("bends"), cells);
    }

    // A second lane runs beside most of the way, and now and then changes sides:
    //
    //   ....####...
    //   ...........
    //   #####....##
    let (mut dice, length) = (seed.fork("lanes"), cells.len() - first);
    for stretch in (0..length - 1).step_by(3) {
        dice = dice.at(1);
        let side = [1, 1, 1, -1, -1, -1, 0, 0][dice.0 as usize % 8];
        for index in first + stretch..first + (stretch + 3).min(length - 1) {
            let (from, to) = (cells[index], cells[index + 1]);
            let aside = (to - from).turned() * side;
            cells.extend([from, to].map(|on| if ground.get(on + aside) { on + aside } else { on }));
        }
    }
    length
}

/// Meanders between the ends of `path`, or between points along it where that leaves the ground.
fn wind(path: &[Point], ground: &BitGrid, stream: &mut Stream, cells: &mut Vec<Point>) {
    if path.len() <= STRAIGHT {
        return cells.extend_from_slice(path);
    }
    let first = cells.len();
    meander(path[0], path[path.len() - 1], 0.3, stream, cells);
    if !cells[first..].iter().all(|&point| ground.get(point)) {
        cells.truncate(first);
        let middle = path.len() / 2;
        wind(&path[..=middle], ground, stream, cells);
        wind(&path[middle..], ground, stream, cells);
    }
}

/// Adds to `cells` a four-connected way from `from` to `to`, both included. The middle of each
/// stretch is pushed aside by up to `sway` (at most 0.5) times the stretch's length.
pub fn meander(from: Point, to: Point, sway: f64, stream: &mut Stream, cells: &mut Vec<Point>) {
    cells.push(from);
    let exact = |point: Point| [f64::from(point.x), f64::from(point.y)];
    bend(exact(from), exact(to), sway, stream, cells);
}

fn bend(from: [f64; 2], to: [f64; 2], sway: f64, stream: &mut Stream, cells: &mut Vec<Point>) {
    let (east, south) = (to[0] - from[0], to[1] - from[1]);
    if east.abs() + south.abs() > 2.5 {
        let push = sway * (2.0 * stream.share() - 1.0);
        let middle = [from[0] + east / 2.0 - south * push, from[1] + south / 2.0 + east * push];
        bend(from, middle, sway, stream, cells);
        return bend(middle, to, sway, stream, cells);
    }
    let end = Point::new((to[0] + 0.5).floor() as i32, (to[1] + 0.5).floor() as i32);
    let mut point = cells[cells.len() - 1];
    while point != end {
        point = point.step_toward(end);
        cells.push(point);
    }
}
