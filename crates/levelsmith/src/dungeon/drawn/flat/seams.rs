//! Takes slack out of a piece, or puts some in, and tears nothing.

use levelsmith_core::UnionFind;

use super::net::Net;
use super::piece::{Board, Piece};
use crate::Point;

/// Two cells, side by side, that must stay in touch. The first is the west or the north one.
struct Seam {
    cells: [u32; 2],
    is_across: bool,
    /// Whether it is one of several doors between two nodes, which must not become one.
    is_twin: bool,
}

/// No more seams than hold the piece together, and as many of them west to east as can be.
fn seams(piece: &Piece, net: &Net) -> Vec<Seam> {
    let board = Board::new(piece.bounds(), piece.cells.iter().map(|&(cell, _)| cell).zip(0..));
    let mut joined = UnionFind::new(piece.cells.len() as u32);
    let mut doors = vec![0; net.links.len()];
    let mut seams = Vec::new();
    for (is_across, step) in [(true, Point::new(1, 0)), (false, Point::new(0, 1))] {
        for (index, &(cell, node)) in (0..).zip(&piece.cells) {
            let cells = [index, board.at(cell + step)];
            let Some(&(_, other)) = piece.cells.get(cells[1] as usize) else { continue };
            if other == node {
                let is_needed = joined.join(cells[0], cells[1]);
                seams.extend(is_needed.then_some(Seam { cells, is_across, is_twin: false }));
            } else if let Some(link) = net.link_between(node, other)
                && doors[link] < net.links[link].doors
            {
                doors[link] += 1;
                seams.push(Seam { cells, is_across, is_twin: net.links[link].doors > 1 });
            }
        }
    }
    seams
}

/// Moves each cell to its place in `places`, and fills the seams that this opens.
fn redraw(piece: &mut Piece, seams: &[Seam], places: &[Point]) {
    let stem = piece.cells.iter().position(|&(cell, _)| Some(cell) == piece.stem);
    piece.stem = stem.map(|index| places[index]);
    piece.cells.iter_mut().zip(places).for_each(|((cell, _), &place)| *cell = place);
    for seam in seams {
        let [(mut cell, node), (end, _)] = seam.cells.map(|index| piece.cells[index as usize]);
        while cell.steps_to(end) > 1 {
            cell = cell.step_toward(end);
            piece.cells.push((cell, node));
        }
    }
    piece.cells.sort_unstable_by_key(|&(cell, _)| (cell.y, cell.x));
    piece.cells.dedup();
}

/// Opens a hole of `gap` cells at the south east corner of `corner`.
pub fn stretch(piece: &mut Piece, net: &Net, corner: Point, gap: Point) {
    let shift = |cell: Point| {
        Point::new(gap.x * i32::from(cell.x > corner.x), gap.y * i32::from(cell.y > corner.y))
    };
    let places: Vec<Point> = piece.cells.iter().map(|&(cell, _)| cell + shift(cell)).collect();
    redraw(piece, &seams(piece, net), &places);
}

/// Pushes everything west, and then north, as far as it goes.
pub fn squeeze(piece: &mut Piece, net: &Net) {
    // In the top row, nothing can slide over the stem.
    piece.raise_stem(piece.bounds().first.y);
    for _ in 0..2 {
        push_west(piece, net);
        piece.move_by(|Point { x, y }| Point::new(y, x));
    }
}

fn push_west(piece: &mut Piece, net: &Net) {
    piece.cells.sort_unstable_by_key(|&(cell, _)| (cell.y, cell.x));
    let seams = seams(piece, net);
    let count = piece.cells.len();
    // Cells that are sewn north to south move as one rod.
    let mut rods = UnionFind::new(count as u32);
    let (mut is_sewn_east, mut is_twin) = (vec![false; count], vec![false; count]);
    for seam in &seams {
        if seam.is_across {
            is_sewn_east[seam.cells[0] as usize] = true;
        } else {
            rods.join(seam.cells[0], seam.cells[1]);
            is_twin[seam.cells[0] as usize] |= seam.is_twin;
        }
    }
    let (rods, rod_count) = rods.into_numbers();

    let mut pairs: Vec<usize> =
        (1..count).filter(|&east| piece.cells[east - 1].0.y == piece.cells[east].0.y).collect();
    pairs.sort_by_key(|&east| piece.cells[east].0.x);
    let mut columns = vec![0; rod_count as usize];
    let mut is_moving = true;
    while std::mem::take(&mut is_moving) {
        for &east in &pairs {
            let west = east - 1;
            let may_merge =
                is_sewn_east[west] && !is_twin[west] && piece.cells[west].1 == piece.cells[east].1;
            let least = columns[rods[west] as usize] + i32::from(!may_merge);
            columns[rods[east] as usize] = least.max(columns[rods[east] as usize]);
        }
        for &east in pairs.iter().rev().filter(|&&east| is_sewn_east[east - 1]) {
            let least = columns[rods[east] as usize] - 1;
            let column = &mut columns[rods[east - 1] as usize];
            is_moving |= *column < least;
            *column = least.max(*column);
        }
    }
    let place =
        |(&(cell, _), &rod): (&(Point, u32), &u32)| Point { x: columns[rod as usize], ..cell };
    let places: Vec<Point> = piece.cells.iter().zip(&rods).map(place).collect();
    redraw(piece, &seams, &places);
}
