//! Lays a planar net on one floor: each node some cells that hang together, each link a shared wall.
//!
//! Each block is drawn alone, the blocks are grafted on each other from the leaves inward, and the
//! whole is annealed. Every step leaves a true drawing, so only limits of size can make it fail.

mod anneal;
mod bars;
mod graft;
mod lattice;
mod net;
mod piece;
mod planarity;
mod seams;

use std::collections::HashSet;

use levelsmith_core::{Stream, UnionFind};

use self::anneal::{Effort, anneal};
pub use self::net::{Link, NONE, Net};
pub use self::piece::{Bounds, centre};
use self::piece::{Piece, turn};
pub use self::planarity::is_planar;
use crate::params::Span;
use crate::{Point, Size};

/// The rooms with which an area of very many doors may begin.
const SHORT_HUB: u32 = 6;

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
        None => gather(islands(net, wishes, size, stream), wishes, frame, stream),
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

/// Small pieces are shaken for longer: it costs little, and each of their rooms shows.
fn sweeps(piece: &Piece) -> u32 {
    (5 * piece.cells.len() as u32 + 40).min(100 + 60_000 / piece.cells.len() as u32)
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

/// A piece for each set of nodes that links hold together.
fn islands(net: &Net, wishes: &[Wish], size: Option<Size>, stream: &mut Stream) -> Vec<Piece> {
    let mut joined = UnionFind::new(net.nodes);
    net.links.iter().for_each(|link| _ = joined.join(link.ends[0], link.ends[1]));
    let (island_of, count) = joined.into_numbers();
    let mut links = vec![Vec::new(); count as usize];
    for (number, link) in (0..).zip(&net.links) {
        links[island_of[link.ends[0] as usize] as usize].push(number);
    }
    let lone = (0..net.nodes).filter(|&node| net.darts(node).is_empty());
    let mut islands: Vec<_> = lone.map(|node| hall(net, node, wishes, stream)).collect();
    for links in links.iter().filter(|links| !links.is_empty()) {
        islands.push(within(net, links, wishes, |island, wishes, _| {
            let is_tight = wishes.iter().all(|wish| wish.limits.most == 1);
            let exact = is_tight.then(|| lattice::draw(island, size, 1 << 21, stream));
            exact.flatten().unwrap_or_else(|| best_of_several(island, wishes, stream))
        }));
    }
    islands
}

/// Has `draw` see only some links and their nodes. It is told what those are called here.
fn within(
    net: &Net,
    links: &[u32],
    wishes: &[Wish],
    draw: impl FnOnce(&Net, &[Wish], &[u32]) -> Piece,
) -> Piece {
    let (subnet, names) = net.subnet(links);
    let wishes: Vec<_> =
        names.iter().map(|&name| Wish { anchor: None, ..wishes[name as usize] }).collect();
    let mut piece = draw(&subnet, &wishes, &names);
    piece.cells.iter_mut().for_each(|(_, node)| *node = names[*node as usize]);
    piece
}

/// Draws a connected net until few rooms are mere corridor, and keeps the drawing with the fewest.
fn best_of_several(net: &Net, wishes: &[Wish], stream: &mut Stream) -> Piece {
    let wished: usize = wishes.iter().map(|wish| wish.rooms as usize).sum();
    let mut best = assemble(net, wishes, stream);
    for _ in 0..(1500 / best.cells.len()).min(7) {
        if 8 * best.cells.len() > 9 * wished {
            best = std::cmp::min_by_key(best, assemble(net, wishes, stream), |piece| {
                piece.cells.len()
            });
        }
    }
    best
}

/// Draws a connected net, block by block.
fn assemble(net: &Net, wishes: &[Wish], stream: &mut Stream) -> Piece {
    let mut blocks = net.blocks();
    stream.shuffle(&mut blocks);
    let mut block_of = vec![0; net.links.len()];
    for (block, links) in blocks.iter().enumerate() {
        links.iter().for_each(|&link| block_of[link as usize] = block);
    }
    // From the largest block outward: each block, its parent's place here, and the node they share.
    let largest =
        (0..blocks.len()).max_by_key(|&block| blocks[block].len()).expect("there are links");
    let mut order = vec![(largest, 0, None)];
    let (mut is_listed, mut is_passed) =
        (vec![false; blocks.len()], vec![false; net.nodes as usize]);
    is_listed[largest] = true;
    for parent in 0..blocks.len() {
        let nodes = blocks[order[parent].0].iter().flat_map(|&link| net.links[link as usize].ends);
        for node in nodes.filter(|&node| !std::mem::replace(&mut is_passed[node as usize], true)) {
            let around = net.darts(node).iter().map(|&dart| block_of[dart as usize / 2]);
            let new = around.filter(|&block| !std::mem::replace(&mut is_listed[block], true));
            order.extend(new.map(|block| (block, parent, Some(node))));
        }
    }

    let mut guests: Vec<Vec<(u32, Piece)>> = vec![Vec::new(); blocks.len()];
    for (place, &(block, parent, root)) in order.iter().enumerate().rev() {
        let mut waiting = std::mem::take(&mut guests[place]);
        let mut piece = match (&blocks[block][..], root) {
            (&[link], _) if net.links[link as usize].doors == 1 => {
                let [near, far] = net.links[link as usize].ends;
                if root.is_none() {
                    // The near end is built first, so that it comes to the far one as a guest.
                    let mut other = hall(net, near, wishes, stream);
                    let own = waiting.extract_if(.., |(node, _)| *node == near).collect();
                    receive(&mut other, own, net, wishes, stream);
                    waiting.push((far, other));
                }
                hall(net, if root == Some(far) { near } else { far }, wishes, stream)
            }
            (links, _) => within(net, links, wishes, |block, wishes, names| {
                let root = root.map(|root| names.partition_point(|&name| name < root) as u32);
                draw_block(block, wishes, root, stream)
            }),
        };
        piece.stem = piece.stem.filter(|_| root.is_some());
        receive(&mut piece, waiting, net, wishes, stream);
        match root {
            Some(root) => guests[parent].push((root, piece)),
            None => return piece,
        }
    }
    unreachable!("the largest block has no root")
}

/// Grafts each guest on its node, the largest first.
fn receive(
    host: &mut Piece,
    mut guests: Vec<(u32, Piece)>,
    net: &Net,
    wishes: &[Wish],
    stream: &mut Stream,
) {
    guests.sort_by_key(|(_, guest)| std::cmp::Reverse(guest.cells.len()));
    let (mut taut, mut is_slack) = (host.cells.len(), false);
    let mut guests = guests.into_iter().peekable();
    while let Some((node, guest)) = guests.next() {
        taut += guest.cells.len();
        is_slack |= graft::graft(host, node, guest, net, stream);
        if is_slack && (guests.peek().is_none() || 2 * host.cells.len() > 3 * taut) {
            tighten(host, net, wishes, stream);
            (taut, is_slack) = (host.cells.len(), false);
        }
    }
}

/// Squeezing takes out slack from afar, and annealing frees more for it.
fn tighten(piece: &mut Piece, net: &Net, wishes: &[Wish], stream: &mut Stream) {
    loop {
        let before = piece.cells.len();
        seams::squeeze(piece, net);
        anneal(piece, net, wishes, Effort { sweeps: 25, pressure: 0.0, frame: None }, stream);
        if 40 * piece.cells.len() >= 39 * before {
            return;
        }
    }
}

/// One node alone: a rectangle, or nearly, with the sides for its doors.
fn hall(net: &Net, node: u32, wishes: &[Wish], stream: &mut Stream) -> Piece {
    let (Wish { mut rooms, limits, .. }, doors) = (wishes[node as usize], net.doors(node));
    // A hub that begins short branches as its guests come, where a whole one is a long gallery.
    if doors > 2 * SHORT_HUB + 2 && (doors > 60 || stream.chance(0.5)) {
        rooms = SHORT_HUB.max(limits.least);
    }
    let heights = (1..=rooms.isqrt()).rev();
    let height =
        heights.into_iter().find(|&height| 2 * (height + rooms / height) >= doors).unwrap_or(1);
    let cell = |index: u32| Point::new((index / height) as i32, (index % height) as i32);
    let stem = cell(height * stream.below(rooms.div_ceil(height)));
    Piece { cells: (0..rooms).map(|index| (cell(index), node)).collect(), stem: Some(stem) }
}

/// Draws a block, with a stem on `root`.
fn draw_block(block: &Net, wishes: &[Wish], root: Option<u32>, stream: &mut Stream) -> Piece {
    let work = 400 * u64::from(block.nodes) * u64::from(block.nodes.isqrt());
    let exact = lattice::draw(block, None, work.min(1 << 22), stream).and_then(|mut piece| {
        let Some(root) = root else { return Some(piece) };
        let stem = piece.cells[root as usize].0;
        let is_clear = |&way: &u32| {
            !piece
                .cells
                .iter()
                .any(|&(cell, _)| Piece::is_in_line(Some(turn(stem, way)), turn(cell, way)))
        };
        let way = (0..4).find(is_clear)?;
        piece.stem = Some(stem);
        piece.move_by(|cell| turn(cell, way));
        Some(piece)
    });
    let mut piece = exact.unwrap_or_else(|| {
        let mut piece = bars::draw(block, root, stream);
        tighten(&mut piece, block, wishes, stream);
        piece
    });
    let effort = Effort { sweeps: sweeps(&piece), pressure: 2.0, frame: None };
    anneal(&mut piece, block, wishes, effort, stream);
    piece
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
