/// Sets of numbers that merge. A set's root is always its least member.
#[derive(Clone, Debug)]
pub struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Each number below `members` in a set of its own.
    pub fn new(members: u32) -> Self {
        Self { parents: (0..members).collect() }
    }

    #[inline]
    fn root(&mut self, member: u32) -> u32 {
        let parents = self.parents.as_mut_slice();
        // Nearly every root is within three steps, and a branch on each would be a guess.
        let (mut from, mut root) = (member, member);
        loop {
            root = (0..3).fold(root, |below, _| parents[below as usize]);
            parents[from as usize] = root;
            if parents[root as usize] == root {
                parents[member as usize] = root;
                return root;
            }
            from = root;
        }
    }

    /// Whether `a` and `b` are in one set.
    #[inline]
    pub fn are_joined(&mut self, a: u32, b: u32) -> bool {
        self.root(a) == self.root(b)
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
            self.number(member, &mut sets);
        }
        (self.parents, sets)
    }

    /// The same for only the sets of `members`, which are in order and include their roots.
    pub fn into_numbers_of(mut self, members: &[u32]) -> (Vec<u32>, u32) {
        let mut sets = 0;
        let numbers =
            members.iter().map(|&member| self.number(member as usize, &mut sets)).collect();
        (numbers, sets)
    }

    /// A parent comes before its child, so it holds its set's number by the child's turn.
    #[inline]
    fn number(&mut self, member: usize, sets: &mut u32) -> u32 {
        let parent = self.parents[member] as usize;
        self.parents[member] =
            std::hint::select_unpredictable(parent == member, *sets, self.parents[parent]);
        *sets += u32::from(parent == member);
        self.parents[member]
    }
}
