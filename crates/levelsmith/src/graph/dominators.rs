/// The tree in which a node's ancestors are those on every route to it from node 0.
#[derive(Clone, Debug)]
pub(crate) struct Dominators {
    parents: Vec<u32>,
    /// For each node, the range that its subtree takes in a depth-first order.
    ranges: Vec<[u32; 2]>,
}

impl Dominators {
    /// `parents` is any tree of routes from node 0 in which a parent has the lesser number, and
    /// `arcs` are all the others. None if a tangle of arcs takes more steps than `work` has.
    pub fn new(mut parents: Vec<u32>, arcs: &[[u32; 2]], work: &mut u64) -> Option<Self> {
        let mut is_settled = arcs.iter().all(|&[from, to]| parents[from as usize] == to);
        let tree = (1..parents.len() as u32).filter(|_| !is_settled);
        let tree: Vec<[u32; 2]> = tree.map(|node| [parents[node as usize], node]).collect();
        while !std::mem::replace(&mut is_settled, true) {
            // News runs round a loop in both directions, so the arcs do too.
            for &[from, to] in arcs.iter().rev().chain(&tree).chain(arcs) {
                let (mut a, mut b, mut steps) = (from, parents[to as usize], 1);
                while a != b {
                    (a, b, steps) = (parents[a.max(b) as usize], a.min(b), steps + 1);
                }
                *work = work.checked_sub(steps)?;
                is_settled &= std::mem::replace(&mut parents[to as usize], a) == a;
            }
        }

        let mut ranges = vec![[0, 1]; parents.len()];
        for node in (1..parents.len()).rev() {
            let (parent, size) = (parents[node] as usize, ranges[node][1]);
            ranges[node][0] = ranges[parent][1];
            ranges[parent][1] += size;
        }
        for node in 1..parents.len() {
            ranges[node][0] += ranges[parents[node] as usize][0];
        }
        Some(Self { parents, ranges })
    }

    /// The last node before `node` that every route to it passes; for node 0, itself.
    #[inline]
    pub fn parent(&self, node: u32) -> u32 {
        self.parents[node as usize]
    }

    /// Whether every route to `node` passes `above`, or ends there.
    #[inline]
    pub fn dominates(&self, above: u32, node: u32) -> bool {
        let [first, size] = self.ranges[above as usize];
        self.ranges[node as usize][0].wrapping_sub(first) < size
    }

    /// The one of two nodes that the other dominates. Who has been there has been to both.
    #[inline]
    pub fn later(&self, a: u32, b: u32) -> Option<u32> {
        Some(a.max(b)).filter(|&last| self.dominates(a.min(b), last))
    }
}

#[cfg(test)]
mod tests {
    use super::Dominators;
    use crate::Seed;

    #[test]
    fn a_dominator_is_a_node_whose_removal_cuts_another_off() {
        let mut stream = Seed(1).stream("graphs");
        for _ in 0..3000 {
            let count = 1 + stream.below(12);
            let parents: Vec<u32> = (0..count).map(|node| stream.below(node.max(1))).collect();
            let arcs: Vec<_> =
                (0..stream.below(10)).map(|_| [stream.below(count), stream.below(count)]).collect();
            let dominators = Dominators::new(parents.clone(), &arcs, &mut 100_000).unwrap();
            let all = || (1..count).map(|node| [parents[node as usize], node]).chain(arcs.clone());
            for removed in 0..count {
                let mut seen = vec![false; count as usize];
                seen[0] = removed != 0;
                for [from, to] in (0..count).flat_map(|_| all()) {
                    seen[to as usize] |= seen[from as usize] && to != removed;
                }
                for node in 0..count {
                    assert_eq!(dominators.dominates(removed, node), !seen[node as usize]);
                }
            }
        }
    }
}
