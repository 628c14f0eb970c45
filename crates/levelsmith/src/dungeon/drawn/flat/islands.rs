//! Draws each connected part of a net: its blocks alone, and then grafted from the leaves inward.

use levelsmith_core::{Stream, UnionFind};

use super::anneal::{Effort, anneal, sweeps};
use super::net::Net;
use super::piece::{Piece, turn};
use super::{Wish, bars, graft, lattice, seams};
use crate::{Point, Size};

/// The rooms with which an area of very many doors may begin.
const SHORT_HUB: u32 = 6;

/// A piece for each set of nodes that links hold together.
pub fn draw(net: &Net, wishes: &[Wish], size: Option<Size>, stream: &mut Stream) -> Vec<Piece> {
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
