//! The candidate paths of one decision.

use std::ops::Range;

use levelsmith_core::Stream;

use super::{MOVES, PATHS, Step};
use crate::marks::Marks;
use crate::{Arena, Mover, Pose};

/// The shares of a node's paths that take each kind of move. Paths that get somewhere matter most,
/// and chance alone would seldom make one.
const OUTWARD: u32 = 16;
const ASIDE: u32 = 2;
const PAUSE: u32 = 1;

/// A guard chooses among this many moves of a tile at most.
const BRANCHES: usize = 12;

/// A tree whose leaves are the paths. The paths under a node have numbers in a row.
#[derive(Debug)]
pub struct Paths {
    nodes: Vec<Node>,
    leaves: usize,
    /// For each tile, the fewest moves in which some path is there.
    depths: Marks,
}

#[derive(Clone, Debug)]
struct Node {
    step: Step,
    parent: u32,
    paths: Range<u32>,
}

impl Paths {
    pub const MAX_NODES: usize = 1 + MOVES * PATHS;

    pub fn new(arena: &Arena) -> Self {
        Self {
            nodes: Vec::with_capacity(Self::MAX_NODES),
            leaves: 0,
            depths: Marks::new(arena.surface().tiles().len()),
        }
    }

    pub fn grow(&mut self, arena: &Arena, mover: Mover, root: Step, stream: &mut Stream) {
        self.nodes.clear();
        self.depths.clear();
        self.nodes.push(Node { step: root, parent: 0, paths: 0..PATHS as u32 });
        self.depths.set(root.pose.tile, 0);
        self.leaves = 0;
        for depth in 1..=MOVES as u32 {
            let parents = self.leaves..self.nodes.len();
            self.leaves = self.nodes.len();
            parents.for_each(|parent| self.branch(arena, mover, parent, depth, stream));
        }
    }

    #[inline(always)]
    fn branch(
        &mut self,
        arena: &Arena,
        mover: Mover,
        number: usize,
        depth: u32,
        stream: &mut Stream,
    ) {
        let Node { step, parent, paths } = self.nodes[number].clone();
        let (here, before) = (step.pose.tile, self.nodes[parent as usize].step.pose.tile);
        // One who has stopped to watch mostly goes on watching.
        let mut total = if depth > 1 && before == here { 8 * OUTWARD } else { PAUSE };
        let (mut choices, mut count) = ([(here, mover.walk(), total); BRANCHES], 1);
        for (next, takes) in mover.moves(arena.surface(), here).take(BRANCHES - 1) {
            total += match self.depths.get(next) {
                _ if next == before => PAUSE,
                Some(earlier) if earlier < depth => ASIDE,
                _ => OUTWARD,
            };
            choices[count] = (next, takes, total);
            count += 1;
        }
        // One draw shifts all the cuts, which gives each move its share on average.
        let (shift, mut first) = (stream.below(total), paths.start);
        for &(tile, takes, up_to) in &choices[..count] {
            let end = paths.start + (up_to * paths.len() as u32 + shift) / total;
            if first < end {
                let pose = if arena.sight().has_beam {
                    step.pose.moved(arena.surface(), tile)
                } else {
                    Pose { tile, ..step.pose }
                };
                let step = Step { pose, arrives: step.arrives + u64::from(takes) };
                self.nodes.push(Node { step, parent: number as u32, paths: first..end });
                self.depths.set(tile, self.depths.get(tile).unwrap_or(depth));
            }
            first = end;
        }
    }

    /// The steps of path `number`, after the one that all begin with.
    pub fn path(&self, number: usize) -> [Step; MOVES] {
        let leaves = &self.nodes[self.leaves..];
        let mut node = &leaves[leaves.partition_point(|leaf| leaf.paths.end as usize <= number)];
        let mut path = [node.step; MOVES];
        for step in path.iter_mut().rev() {
            (*step, node) = (node.step, &self.nodes[node.parent as usize]);
        }
        path
    }

    /// Each pose that some paths hold, with the time for which they do, and those paths.
    #[inline(always)]
    pub fn stays(&self) -> impl Iterator<Item = (Pose, Range<u64>, Range<u32>)> {
        let left = self.nodes[1..].iter().map(|node| {
            let Step { pose, arrives } = self.nodes[node.parent as usize].step;
            (pose, arrives..node.step.arrives, node.paths.clone())
        });
        let last = self.nodes[self.leaves..]
            .iter()
            .map(|leaf| (leaf.step.pose, leaf.step.arrives..u64::MAX, leaf.paths.clone()));
        left.chain(last)
    }
}
