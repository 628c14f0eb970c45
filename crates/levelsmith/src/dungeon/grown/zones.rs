use super::draft::Draft;
use crate::level::Item;

/// Groups of areas with no lock between them.
pub(super) struct Zones {
    pub of_area: Vec<u32>,
    /// For each zone, the one before its lock, and the one that it has been joined to, or itself.
    pub parents: Vec<u32>,
    twins: Vec<u32>,
    pub locks: Vec<Option<Item>>,
}

impl Zones {
    pub fn of(draft: &Draft) -> Self {
        let (mut of_area, mut parents) =
            (Vec::with_capacity(draft.areas.len()), Vec::with_capacity(draft.areas.len()));
        of_area.push(0);
        parents.push(0);
        for (way, gate) in draft.ways.iter().zip(&draft.gates) {
            let before = of_area[way.areas[0] as usize];
            of_area.push(if gate.lock.is_some() { parents.len() as u32 } else { before });
            parents.extend(gate.lock.map(|_| before));
        }
        let locks = [None]
            .into_iter()
            .chain(draft.gates.iter().filter_map(|gate| gate.lock).map(Some))
            .collect();
        Self { of_area, twins: (0..parents.len() as u32).collect(), parents, locks }
    }

    pub fn at(&self, areas: [u32; 2]) -> [usize; 2] {
        areas.map(|area| self.of_area[area as usize] as usize)
    }

    pub fn are_one(&self, areas: [u32; 2]) -> bool {
        let [a, b] = self.at(areas);
        a == b || self.twins[a] as usize == b
    }

    /// Two zones with no lock between them may become one, with a choice of locks to enter by.
    pub fn can_join(&self, areas: [u32; 2]) -> bool {
        let [a, b] = self.at(areas);
        [[a, b], [b, a]]
            .iter()
            .all(|&[a, b]| self.twins[a] as usize == a && self.parents[a] as usize != b)
    }

    pub fn join(&mut self, areas: [u32; 2]) {
        let [a, b] = self.at(areas);
        if a != b {
            (self.twins[a], self.twins[b]) = (b as u32, a as u32);
        }
    }
}
