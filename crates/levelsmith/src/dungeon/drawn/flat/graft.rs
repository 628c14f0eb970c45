//! Joins two finished pieces, as closely as they fit.

use levelsmith_core::Stream;

use super::net::{NONE, Net};
use super::piece::{Board, Bounds, Piece, turn};
use super::seams;
use crate::Point;

/// The places that are tried for each length of corridor.
const TRIES: u32 = 48;

/// Where a guest might go.
struct Fit {
    /// The corridor's last cell, by its place in the flood.
    end: usize,
    /// The cell after that, and how far the guest's stem grows to reach it.
    port: Point,
    growth: i32,
    way: u32,
}

/// Puts `guest` beside `host`, so that its stem touches a cell of `node`. Says whether the host
/// had to be pulled apart for it.
pub fn graft(
    host: &mut Piece,
    node: u32,
    mut guest: Piece,
    net: &Net,
    stream: &mut Stream,
) -> bool {
    let stem = guest.stem.expect("a guest has a stem");
    guest.move_by(|cell| cell - stem);
    // What is near the stem is the likeliest to be in the way.
    guest.cells.sort_by_key(|(cell, _)| cell.steps_to(Point::default()));
    let extent = guest.bounds().extent();
    let reaches = [0, 0, 1, 2, 3, 4, 6, 9, 14, 20, 30, 50, 80];
    let mut reaches = reaches.into_iter().take_while(|&reach| reach <= 4 + extent.x + extent.y);
    let is_cramped = !reaches.any(|reach| try_within(reach, host, node, &mut guest, stream));
    if is_cramped {
        make_room(host, node, &mut guest, net, stream);
    }
    host.cells.append(&mut guest.cells);
    is_cramped
}

/// Moves the guest to the best place that corridors of `reach` cells lead to, if there is one.
fn try_within(
    reach: i32,
    host: &mut Piece,
    node: u32,
    guest: &mut Piece,
    stream: &mut Stream,
) -> bool {
    let board = Board::new(host.bounds(), host.cells.iter().copied());
    let is_free = |cell| board.at(cell) == NONE && !Piece::is_in_line(host.stem, cell);
    // The stem's own node may grow along its line, which is often its only way out.
    let is_stem = host.stem.is_some_and(|stem| board.at(stem) == node);
    let flood = flood(host, node, reach, |cell| is_free(cell) || is_stem && board.at(cell) == NONE);
    let (centre, guest_centre) = (host.centre(), guest.centre());
    let place = |fit: &Fit, cell: Point| fit.port + turn(cell + Point::new(0, fit.growth), fit.way);

    let mut fits = Vec::new();
    for _ in 0..TRIES + 2 * flood.len().min(500) as u32 {
        let end = stream.below(flood.len() as u32) as usize;
        let (cell, _, length) = flood[end];
        let port = cell.sides()[stream.below(4) as usize];
        let growth = stream.below((reach - length) as u32 + 1) as i32;
        let fit = Fit { end, port, growth, way: stream.below(8) };
        let away = place(&fit, guest_centre) - centre;
        let distance = ((i64::from(away.x).pow(2) + i64::from(away.y).pow(2)) as f64).sqrt();
        fits.extend(
            is_free(port).then(|| (distance + f64::from(length + growth) + stream.share(), fit)),
        );
    }
    fits.sort_by(|a, b| a.0.total_cmp(&b.0));

    for (_, fit) in fits {
        let trail = std::iter::successors(Some(fit.end), |&index| flood[index].1);
        let corridor: Vec<Point> =
            trail.filter(|&index| flood[index].2 > 0).map(|index| flood[index].0).collect();
        let stem = (1..=fit.growth).map(|step| Point::new(0, -step));
        let mut cells =
            stem.chain(guest.cells.iter().map(|&(cell, _)| cell)).map(|cell| place(&fit, cell));
        if cells.all(|cell| is_free(cell) && !corridor.contains(&cell)) {
            let in_line =
                corridor.iter().copied().filter(|&cell| Piece::is_in_line(host.stem, cell));
            host.stem = in_line.min_by_key(|cell| cell.y).or(host.stem);
            host.cells.extend(corridor.into_iter().map(|cell| (cell, node)));
            guest.raise_stem(-fit.growth);
            guest.move_by(|cell| place(&fit, cell));
            return true;
        }
    }
    false
}

/// The cells of `node` and the free ones within `reach`, each with the one before it and its steps.
fn flood(
    host: &Piece,
    node: u32,
    reach: i32,
    is_free: impl Fn(Point) -> bool,
) -> Vec<(Point, Option<usize>, i32)> {
    let own = host.cells.iter().filter(|&&(_, owner)| owner == node);
    let mut flood: Vec<_> = own.map(|&(cell, _)| (cell, None, 0)).collect();
    let mut seen = Board::new(Bounds::around(flood.iter().map(|step| step.0)).widened(reach), []);
    let mut next = 0;
    while let Some(&(cell, _, length)) = flood.get(next).filter(|step| step.2 < reach) {
        for side in cell.sides() {
            if is_free(side) && seen.at(side) == NONE {
                seen.set(side, 0);
                flood.push((side, Some(next), length + 1));
            }
        }
        next += 1;
    }
    flood
}

/// Pulls the host apart at a corner of `node`, and moves the guest into the hole.
fn make_room(host: &mut Piece, node: u32, guest: &mut Piece, net: &Net, stream: &mut Stream) {
    let own: Vec<_> = host.cells.iter().filter(|&&(_, owner)| owner == node).collect();
    let (corner, bounds) = (own[stream.below(own.len() as u32) as usize].0, guest.bounds());
    seams::stretch(host, net, corner, bounds.extent());
    guest.raise_stem(bounds.first.y);
    guest.move_by(|cell| cell - bounds.first + corner + Point::new(1, 1));
    for step in 1..=1 - bounds.first.x {
        let cell = (corner + Point::new(step, 0), node);
        if !host.cells.contains(&cell) {
            host.cells.push(cell);
        }
    }
}
