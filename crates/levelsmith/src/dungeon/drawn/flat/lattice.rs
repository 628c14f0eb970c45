//! Searches for a drawing with one cell a node, as the graphs of many real dungeons have.

use std::collections::HashSet;

use levelsmith_core::Stream;

use super::net::Net;
use super::piece::{Bounds, Piece};
use crate::{Point, Size};

/// The search goes a call deeper for each node.
const MAX_DEPTH: u32 = 1100;

/// A drawing of the connected `net` that fits `size`, if `work` is enough to find one.
pub fn draw(net: &Net, size: Option<Size>, work: u64, stream: &mut Stream) -> Option<Piece> {
    let is_simple = net.links.iter().all(|link| link.doors == 1);
    if !is_simple || net.nodes > MAX_DEPTH || (0..net.nodes).any(|node| net.darts(node).len() > 4) {
        return None;
    }
    let nodes = net.nodes as usize;
    let mut search = Search {
        net,
        size,
        places: vec![None; nodes],
        taken: HashSet::new(),
        frontier: Vec::new(),
        visits: vec![0; nodes],
        spent: 0,
        allowance: 0,
    };
    // A search that began badly does not recover, so it begins again, with ever more patience.
    while search.spent < work {
        search.allowance = work.min(
            search.spent + search.spent / 4 + 50 * nodes as u64 * u64::from(net.nodes.isqrt()),
        );
        if search.place(stream.below(net.nodes), Point::default(), Bounds::around([]), stream) {
            return Some(Piece {
                cells: search.places.into_iter().flatten().zip(0..).collect(),
                stem: None,
            });
        }
    }
    None
}

struct Search<'a> {
    net: &'a Net,
    size: Option<Size>,
    places: Vec<Option<Point>>,
    taken: HashSet<Point>,
    /// The nodes that are not placed but have a neighbour that is, oldest first.
    frontier: Vec<u32>,
    /// For each node, what had been spent when it was last passed.
    visits: Vec<u64>,
    spent: u64,
    allowance: u64,
}

impl Search<'_> {
    /// Puts `node` on `cell` and places all the rest, or else leaves things as they were.
    fn place(&mut self, node: u32, cell: Point, bounds: Bounds, stream: &mut Stream) -> bool {
        let corners = [bounds.first, bounds.last].into_iter().filter(|_| !self.taken.is_empty());
        let bounds = Bounds::around(corners.chain([cell]));
        let frontier = self.frontier.clone();
        self.frontier.retain(|&other| other != node);
        let is_new =
            |other: &u32| self.places[*other as usize].is_none() && !frontier.contains(other);
        self.frontier.extend(self.net.neighbours(node).filter(is_new));
        self.places[node as usize] = Some(cell);
        self.taken.insert(cell);
        self.spent += 1 + 4 * self.frontier.len() as u64;

        let tightest = self.frontier.iter().min_by_key(|&&next| self.options(next, bounds).count());
        let Some(&next) = tightest else { return true };
        let mut options: Vec<Point> = self.options(next, bounds).collect();
        self.keep_in_reach(next, &mut options);
        options.sort_by_cached_key(|option| option.steps_to(bounds.middle()) + stream.below(6));
        if options
            .into_iter()
            .any(|option| self.spent < self.allowance && self.place(next, option, bounds, stream))
        {
            return true;
        }
        self.taken.remove(&cell);
        (self.places[node as usize], self.frontier) = (None, frontier);
        false
    }

    /// The free cells that touch each placed neighbour of `node`, and have sides for the others.
    fn options(&self, node: u32, bounds: Bounds) -> impl Iterator<Item = Point> {
        let placed =
            move || self.net.neighbours(node).filter_map(|other| self.places[other as usize]);
        let waiting = self.net.darts(node).len() - placed().count();
        let is_free = move |cell: &Point| {
            let extent = Bounds::around([bounds.first, bounds.last, *cell]).extent();
            self.size.is_none_or(|size| size.contains(extent - Point::new(1, 1)))
                && !self.taken.contains(cell)
        };
        placed().take(1).flat_map(Point::sides).filter(move |cell| {
            placed().all(|other| other.steps_to(*cell) == 1)
                && is_free(cell)
                && cell.sides().into_iter().filter(is_free).count() >= waiting
        })
    }

    /// Drops the cells from which a way through unplaced nodes could not get back to a placed one.
    fn keep_in_reach(&mut self, node: u32, options: &mut Vec<Point>) {
        const HORIZON: usize = 64;
        let (mut queue, mut next, visit) = (vec![(node, 0)], 0, self.spent);
        self.visits[node as usize] = visit;
        while let Some(&(from, steps)) = queue.get(next).filter(|_| next < HORIZON) {
            for other in self.net.neighbours(from) {
                if let Some(place) = self.places[other as usize] {
                    options.retain(|option| option.steps_to(place) <= steps + 1);
                } else if std::mem::replace(&mut self.visits[other as usize], visit) != visit {
                    queue.push((other, steps + 1));
                }
            }
            next += 1;
        }
        self.spent += next as u64 / 4;
    }
}
