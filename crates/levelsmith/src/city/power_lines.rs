//! Strings power lines from roof to roof, one from each cell of an even grid.

use levelsmith_core::Stream;
use levelsmith_core::city::PowerLine;

use super::City;
use super::plat::Plat;
use crate::params::Span;
use crate::{BitGrid, Point, Size};

/// The lines that a cell tries, and those of them that must be handsome.
const TRIES: u32 = 300;
const FUSSY_TRIES: u32 = 200;

/// The most by which the two roofs differ.
const MOST_SLOPE: u8 = 2;

pub(super) fn string(heights: &Plat<u8>, params: &City, mut stream: Stream) -> Vec<PowerLine> {
    let (size, mut lines) = (heights.size, Vec::new());
    let mut poles = BitGrid::new(size);
    for (corner, cell) in cells(size, (size.area() as f64 * params.power_lines / 1000.0) as u32) {
        let found = (0..TRIES).find_map(|tried| {
            let (from, most) = (corner + stream.point(cell), params.line_length.most);
            let line =
                PowerLine { from, to: from + Point::new(stream.within(most), stream.within(most)) };
            let is_free = size.contains(line.to) && !poles.get(line.from) && !poles.get(line.to);
            (is_free && fits(heights, line, params.line_length, tried < FUSSY_TRIES))
                .then_some(line)
        });
        if let Some(line) = found {
            // Poles keep their distance, or lines would run side by side and be one short cut.
            let near = [line.from, line.to].map(|end| end.around().into_iter().chain([end]));
            near.into_iter()
                .flatten()
                .filter(|&at| size.contains(at))
                .for_each(|at| poles.set(at, true));
            lines.push(line);
        }
    }
    lines
}

/// The corners and sizes of `count` rectangles, as square and as equal as may be, that fill a map.
fn cells(size: Size, count: u32) -> impl Iterator<Item = (Point, Size)> {
    let cut = |whole: u32, parts: u32, part: u32| {
        let [start, end] =
            [part, part + 1].map(|part| u64::from(whole) * u64::from(part) / u64::from(parts));
        (start as i32, (end - start) as u32)
    };
    let rows = (f64::from(count) * f64::from(size.height) / f64::from(size.width)).sqrt();
    let rows = (rows as u32).max(1).min(count);
    (0..rows).flat_map(move |row| {
        let ((y, height), (_, columns)) = (cut(size.height, rows, row), cut(count, rows, row));
        (0..columns).map(move |column| {
            let (x, width) = cut(size.width, columns, column);
            (Point::new(x, y), Size::new(width, height))
        })
    })
}

/// Whether the line joins two roofs over lower ground, with nothing higher in its way. A handsome
/// one also crosses a street, from the edge of one roof to the edge of the other.
fn fits(heights: &Plat<u8>, line: PowerLine, length: Span, is_fussy: bool) -> bool {
    let (height, run) = (|at| heights[heights.spot(at)], line.to - line.from);
    let (from, to) = (height(line.from), height(line.to));
    let square = (run.x * run.x + run.y * run.y) as u32;
    let is_in_reach = (length.least.pow(2)..=length.most.pow(2)).contains(&square);
    if !is_in_reach || from.min(to) == 0 || from.abs_diff(to) > MOST_SLOPE {
        return false;
    }
    let edges = [(line.from.step_toward(line.to), from), (line.to.step_toward(line.from), to)];
    if is_fussy && edges.iter().any(|&(next, roof)| height(next) >= roof) {
        return false;
    }
    let mut lowest = u8::MAX;
    let is_clear = columns_under(line).map(height).all(|column| {
        lowest = lowest.min(column);
        column <= from.min(to)
    });
    is_clear && lowest < if is_fussy { 1 } else { from.min(to) }
}

/// Every column between the ends that the wire passes over, or touches at a corner.
fn columns_under(PowerLine { from, to }: PowerLine) -> impl Iterator<Item = Point> {
    let run = to - from;
    let (across, down) = (Point::new(run.x.signum(), 0), Point::new(0, run.y.signum()));
    let (mut at, mut grazed) = (from, None);
    std::iter::from_fn(move || {
        grazed.take().or_else(|| {
            // Which edge of this column comes first, in half tiles along the wire.
            let gone = at - from;
            let lead = (2 * gone.x.abs() + 1) * run.y.abs() - (2 * gone.y.abs() + 1) * run.x.abs();
            grazed = (lead == 0).then_some(at + across);
            at = at + if lead < 0 { across } else { down };
            (at != to).then_some(at)
        })
    })
}
