/// Numbers sorted into groups, in two flat arrays.
#[derive(Clone, Debug)]
pub struct Groups {
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Groups {
    /// Puts each number `n` in group `group_of[n]`.
    pub fn new(group_of: &[u32], groups: u32) -> Self {
        Self::by(group_of.iter().copied(), groups)
    }

    /// The same, without a list.
    #[inline]
    pub fn by(
        group_of: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone,
        groups: u32,
    ) -> Self {
        let mut starts = vec![0; groups as usize + 1];
        for group in group_of.clone() {
            starts[group as usize] += 1;
        }
        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let mut members = vec![0; group_of.len()];
        for (member, group) in group_of.enumerate().rev() {
            starts[group as usize] -= 1;
            members[starts[group as usize] as usize] = member as u32;
        }
        Self { starts, members }
    }

    /// The members of `group`, least first.
    #[inline]
    pub fn members(&self, group: u32) -> &[u32] {
        &self.members
            [self.starts[group as usize] as usize..self.starts[group as usize + 1] as usize]
    }

    /// The members of `group`, going round from the one that lies `turn / 2^32` of the way through.
    #[inline]
    pub fn members_from(&self, group: u32, turn: u32) -> impl Iterator<Item = u32> {
        let members = self.members(group);
        let (before, after) =
            members.split_at(((members.len() as u64 * u64::from(turn)) >> 32) as usize);
        after.iter().chain(before).copied()
    }
}
