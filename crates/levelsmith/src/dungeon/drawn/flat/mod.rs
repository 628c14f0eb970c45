//! Lays a planar net on one floor: each node some cells that hang together, each link a shared wall.
//!
//! Its connected parts are drawn alone, set down together, and annealed. Every step leaves a true
//! drawing, so only limits of size can make it fail.

mod anneal;
mod bars;
mod graft;
mod islands;
mod lattice;
mod net;
mod piece;
mod planarity;
mod seams;

use std::collections::HashSet;

use levelsmith_core::Stream;

use self::anneal::{Effort, anneal, sweeps};
pub use self::net::{Link, NONE, Net};
pub use self::piece::{Bounds, centre};
use self::piece::{Piece, turn};
pub use self::planarity::is_planar;
use crate::params::Span;
use crate::{Point, Size};

/// What is asked of a node.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    /// The cells that it would like, and those that it must have.
    pub rooms: u32,
    pub limits: Span,
    /// Where it would like to lie.
    pub anchor: Option<Point>,
}

/// The limit that a drawing did not keep to.
pub enum Breach {
    Size,
    Rooms,
}

/// Each cell with its node. They lie on a grid of `size`, or else around the origin.
pub fn lay(
    net: &Net,
    wishes: &[Wish],
    size: Option<Size>,
    stream: &mut Stream,
) -> Result<Vec<(Point, u32)>, Breach> {
    let frame = size.map(|size| Bounds::around([Point::default(), size.far_corner()]));
    let mut floor = match magnified(net, wishes, size, stream) {
        Some(floor) => floor,
        None => gather(islands::draw(net, wishes, size, stream), wishes, frame, stream),
    };
    for round in 1..=6 {
        let effort = Effort { sweeps: sweeps(&floor), pressure: f64::from(1 + round), frame };
        if round > 1 && round % 2 == 0 && overhang(floor.bounds(), frame) > 0 {
            let middle = frame.map_or_else(Point::default, Bounds::middle);
            seams::squeeze(&mut floor, net);
            let shift = middle - floor.bounds().middle();
            floor.move_by(|cell| cell + shift);
        }
        // A drawing of single rooms that fits could only be spoilt.
        if wishes.iter().any(|wish| wish.limits.most > 1) || breach(&floor, wishes, frame).is_some()
        {
            anneal(&mut floor, net, wishes, effort, stream);
        }
        if breach(&floor, wishes, frame).is_none() {
            break;
        }
    }
    breach(&floor, wishes, frame).map_or(Ok(floor.cells), Err)
}

/// Large areas would shut each other in as they grew, so they are laid out small, and magnified.
fn magnified(net: &Net, wishes: &[Wish], size: Option<Size>, stream: &mut Stream) -> Option<Piece> {
    let scale = (wishes.iter().map(|wish| wish.limits.least).min()? / 4).isqrt();
    let small_size =
        size.map(|size| Size::new(size.width / scale.max(1), size.height / scale.max(1)));
    if scale < 2 || small_size.is_some_and(|size| size.area() == 0) {
        return None;
    }
    let shrink = |wish: &Wish| {
        let rooms = wish.rooms.div_ceil(scale * scale);
        let anchor =
            wish.anchor.map(|Point { x, y }| Point::new(x / scale as i32, y / scale as i32));
        Wish { rooms, limits: Span { least: rooms.min(15), most: u32::MAX }, anchor }
    };
    let small =
        lay(net, &wishes.iter().map(shrink).collect::<Vec<_>>(), small_size, stream).ok()?;
    let block = |(cell, node): (Point, u32)| {
        Size::new(scale, scale).points().map(move |inner| (cell * scale as i32 + inner, node))
    };
    Some(Piece { cells: small.into_iter().flat_map(block).collect(), stem: None })
}

fn overhang(bounds: Bounds, frame: Option<Bounds>) -> i32 {
    frame.map_or(0, |frame| frame.steps_from(bounds.first) + frame.steps_from(bounds.last))
}

fn breach(floor: &Piece, wishes: &[Wish], frame: Option<Bounds>) -> Option<Breach> {
    let mut rooms = vec![0; wishes.len()];
    floor.cells.iter().for_each(|&(_, node)| rooms[node as usize] += 1);
    let is_kept = rooms.iter().zip(wishes).all(|(&rooms, wish)| wish.limits.contains(rooms));
    (overhang(floor.bounds(), frame) > 0)
        .then_some(Breach::Size)
        .or((!is_kept).then_some(Breach::Rooms))
}

/// Sets the islands down, the largest first, each as near its anchors or the middle as is free.
fn gather(
    mut islands: Vec<Piece>,
    wishes: &[Wish],
    frame: Option<Bounds>,
    stream: &mut Stream,
) -> Piece {
    islands.sort_by_key(|island| std::cmp::Reverse(island.cells.len()));
    let (mut floor, mut taken) = (Piece::default(), HashSet::new());
    for Piece { cells, .. } in islands {
        let bounds = Bounds::around(cells.iter().map(|&(cell, _)| cell));
        let tied =
            || cells.iter().filter_map(|&(cell, node)| Some((cell, wishes[node as usize].anchor?)));
        let aim = |way: u32| {
            let turned =
                Bounds::around([bounds.first, bounds.last].map(|corner| turn(corner, way)));
            let shift = match tied().next() {
                Some(_) => centre(tied().map(|(cell, anchor)| anchor - turn(cell, way))),
                None => frame.map_or_else(Point::default, Bounds::middle) - turned.middle(),
            };
            let strain: u32 =
                tied().map(|(cell, anchor)| anchor.steps_to(turn(cell, way) + shift)).sum();
            let overhang =
                overhang(Bounds::around([turned.first + shift, turned.last + shift]), frame);
            // Screens are wider than they are tall.
            ((overhang, strain, turned.extent().y), way, shift)
        };
        let first = stream.below(8);
        let aims = (first..first + 8).map(|way| aim(way % 8));
        let (_, way, aim) = aims.min_by_key(|&(cost, ..)| cost).expect("there are eight");
        let shifts = (0u32..)
            .map(|tries| aim + Point::new(stream.within(tries / 4), stream.within(tries / 4)));
        let is_free = |&shift: &Point| {
            cells.iter().all(|&(cell, _)| !taken.contains(&(turn(cell, way) + shift)))
        };
        let shift = shifts.into_iter().find(is_free).expect("the grid is endless");
        for (cell, node) in cells {
            taken.insert(turn(cell, way) + shift);
            floor.cells.push((turn(cell, way) + shift, node));
        }
    }
    floor
}
