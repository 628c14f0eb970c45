/// Sets of numbers that merge. A set's root is always its least member.
#[derive(Clone, Debug, Default)]
pub(crate) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(members: u32) -> Self {
        Self { parents: (0..members).collect() }
    }

    /// Adds members, each in a set of its own, until there are `members`.
    #[inline]
    pub fn grow(&mut self, members: u32) {
        self.parents.extend(self.parents.len() as u32..members);
    }

    /// Adds the members of `other`, numbered on from the last one here.
    pub fn append(&mut self, other: &Self) {
        let first = self.parents.len() as u32;
        self.parents.extend(other.parents.iter().map(|parent| first + parent));
    }

    #[inline]
    fn root(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            let grandparent = self.parents[parent as usize];
            self.parents[member as usize] = grandparent;
            if parent == grandparent {
                return parent;
            }
            member = grandparent;
        }
    }

    /// Merges the sets of `a` and `b`, and says whether they were apart.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// Numbers the sets in the order of their roots: each member's set, and how many there are.
    pub fn into_numbers(mut self) -> (Vec<u32>, u32) {
        let mut sets = 0;
        for member in 0..self.parents.len() {
            // A parent comes before its child, so it holds its set's number by now.
            let parent = self.parents[member] as usize;
            let is_root = parent == member;
            self.parents[member] =
                std::hint::select_unpredictable(is_root, sets, self.parents[parent]);
            sets += u32::from(is_root);
        }
        (self.parents, sets)
    }
}
