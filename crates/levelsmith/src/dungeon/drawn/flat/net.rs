//! A plain undirected graph, which is all that the geometry needs to know of a dungeon.

use levelsmith_core::Groups;

/// Stands for no node, link or dart.
pub const NONE: u32 = u32::MAX;

/// Two nodes that must share a wall.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub ends: [u32; 2],
    /// How many sides of rooms they must share.
    pub doors: u32,
}

/// Nodes and links, with no link twice and none from a node to itself.
///
/// Link `n` has the darts `2n` and `2n + 1`, which leave its first and its second end.
pub struct Net {
    pub nodes: u32,
    pub links: Vec<Link>,
    darts: Groups,
}

impl Net {
    pub fn new(nodes: u32, links: Vec<Link>) -> Self {
        let tails: Vec<u32> = links.iter().flat_map(|link| link.ends).collect();
        Self { nodes, darts: Groups::new(&tails, nodes), links }
    }

    /// The net of only these links, and what each of its nodes is called here.
    pub fn subnet(&self, links: &[u32]) -> (Self, Vec<u32>) {
        let links = links.iter().map(|&link| self.links[link as usize]);
        let mut names: Vec<u32> = links.clone().flat_map(|link| link.ends).collect();
        names.sort_unstable();
        names.dedup();
        let rename = |end| names.partition_point(|&name| name < end) as u32;
        let links = links.map(|link| Link { ends: link.ends.map(rename), ..link }).collect();
        (Self::new(names.len() as u32, links), names)
    }

    /// The darts that leave `node`.
    #[inline]
    pub fn darts(&self, node: u32) -> &[u32] {
        self.darts.members(node)
    }

    #[inline]
    pub fn tail(&self, dart: u32) -> u32 {
        self.links[dart as usize / 2].ends[dart as usize % 2]
    }

    #[inline]
    pub fn head(&self, dart: u32) -> u32 {
        self.tail(dart ^ 1)
    }

    #[inline]
    pub fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        self.darts(node).iter().map(|&dart| self.head(dart))
    }

    /// The doors of all the links of `node`.
    pub fn doors(&self, node: u32) -> u32 {
        self.darts(node).iter().map(|&dart| self.links[dart as usize / 2].doors).sum()
    }

    #[inline]
    pub fn link_between(&self, a: u32, b: u32) -> Option<usize> {
        let (a, b) = if self.darts(a).len() <= self.darts(b).len() { (a, b) } else { (b, a) };
        self.darts(a).iter().find(|&&dart| self.head(dart) == b).map(|&dart| dart as usize / 2)
    }

    /// The links of each block: a piece that the loss of no one node would part.
    pub fn blocks(&self) -> Vec<Vec<u32>> {
        let mut depths = vec![NONE; self.nodes as usize];
        let (mut open, mut blocks) = (Vec::new(), Vec::new());
        for root in 0..self.nodes {
            if depths[root as usize] == NONE {
                depths[root as usize] = 0;
                self.find_blocks(root, &mut depths, &mut open, &mut blocks);
            }
        }
        blocks
    }

    /// Returns the least depth that a link leads to from `node` or from below it.
    fn find_blocks(
        &self,
        node: u32,
        depths: &mut [u32],
        open: &mut Vec<u32>,
        blocks: &mut Vec<Vec<u32>>,
    ) -> u32 {
        let depth = depths[node as usize];
        let mut lowest = depth;
        for &dart in self.darts(node) {
            let (next, first) = (self.head(dart), open.len());
            if depths[next as usize] == NONE {
                depths[next as usize] = depth + 1;
                open.push(dart / 2);
                match self.find_blocks(next, depths, open, blocks) {
                    low if low >= depth => blocks.push(open.split_off(first)),
                    low => lowest = lowest.min(low),
                }
            } else if depths[next as usize] + 1 < depth {
                open.push(dart / 2);
                lowest = lowest.min(depths[next as usize]);
            }
        }
        lowest
    }
}
