//! Lifts areas off the grid and grows them again, all or nothing, so the layout is always whole.

use levelsmith_core::{Groups, Stream};

use super::bonds::Bonds;
use super::play::{self, Fight};
use crate::Direction;
use crate::dungeon::plot::Plot;
use crate::dungeon::{Layout, Shape};
use crate::level::atlas::{Area, Connection, Purpose, Role};

/// A larger branch has too many loops for all of them to close again.
const LARGEST_BRANCH: usize = 200;

/// A layout that is being rebuilt.
pub struct Site<'a> {
    pub bonds: &'a Bonds,
    pub shape: Shape,
    /// It lends its areas and ways to the two fields below, and has them back for each proof.
    pub layout: &'a mut Layout,
    pub areas: Vec<Area>,
    pub ways: Vec<Connection>,
    pub plot: Plot,
    /// For each area, the ways that hang in it, and whether it has its rooms.
    pub hung: Vec<Vec<usize>>,
    pub is_standing: Vec<bool>,
    /// The ways that wait to be hung again.
    pub loose: Vec<usize>,
    /// Whether the change in hand is bold, and how many more can be proved.
    pub is_bold: bool,
    proofs: usize,
    /// The areas and ways when they last had a certificate, if ever, and the changes since.
    certified: Option<(Vec<Area>, Vec<Connection>)>,
    changes: usize,
    zones: Vec<u32>,
    fights: Vec<Fight>,
    pub stream: Stream,
}

/// Gives other places, shapes and parents to all that is not kept.
pub fn rebuild(layout: &mut Layout, plot: Plot, bonds: &Bonds, shape: Shape, stream: Stream) {
    let count = layout.atlas.areas.len();
    let proofs = if bonds.is_drawn { 0 } else { play::proofs(layout) };
    let mut site = Site {
        bonds,
        shape,
        areas: Vec::new(),
        ways: Vec::new(),
        plot,
        hung: vec![Vec::new(); count],
        is_standing: vec![true; count],
        loose: Vec::new(),
        is_bold: false,
        proofs,
        certified: (proofs > 0)
            .then(|| (layout.atlas.areas.clone(), layout.atlas.connections.clone())),
        changes: 0,
        zones: play::zones(layout),
        fights: play::fights(layout),
        layout,
        stream,
    };
    site.swap_with_layout();
    (0..site.ways.len()).for_each(|way| site.hang(way, site.ways[way]));
    site.regrow_branches();
    site.regrow_patches();
    site.regrow_branches();
    site.checkpoint();
    site.swap_with_layout();
    play::follow_ways(site.layout, &site.fights);
}

impl Site<'_> {
    fn swap_with_layout(&mut self) {
        std::mem::swap(&mut self.areas, &mut self.layout.atlas.areas);
        std::mem::swap(&mut self.ways, &mut self.layout.atlas.connections);
    }

    /// Whether an end of a way may be in `area`.
    pub fn may_move(&self, way: usize, end: usize, area: u32) -> bool {
        let [from, to] = [self.ways[way].areas[end], area].map(|area| area as usize);
        // A barrier stays near its switch.
        let may_leave_zone = self.is_bold && self.layout.doors[way].when.is_none();
        from == to
            || !self.bonds.ways[way].is_tied[end]
                && self.bonds.areas[to].is_host
                && (may_leave_zone || self.zones[to] == self.zones[from])
    }

    /// Moves the largest branches that will go elsewhere, which changes the outline of the dungeon.
    fn regrow_branches(&mut self) {
        let count = self.areas.len() as u32;
        let parents: Vec<_> = self.areas.iter().map(|area| area.parent.unwrap_or(count)).collect();
        let children = Groups::new(&parents, count + 1);
        let mut sizes = vec![1; parents.len() + 1];
        (0..parents.len()).rev().for_each(|area| sizes[parents[area] as usize] += sizes[area]);
        let mut roots = children.members(count).to_vec();
        while let Some(root) = roots.pop() {
            if sizes[root as usize] <= LARGEST_BRANCH {
                let (mut branch, mut next) = (vec![root], 0);
                while let Some(&area) = branch.get(next) {
                    branch.extend(children.members(area));
                    next += 1;
                }
                let rooms: usize =
                    branch.iter().map(|&area| self.areas[area as usize].rooms.len()).sum();
                let tries =
                    (60_000 / (rooms * self.areas.len().isqrt())).clamp(3, 12 * branch.len());
                if (0..tries).any(|turn| self.regrow(branch.clone(), 3 * turn < 2 * tries)) {
                    continue;
                }
            }
            roots.extend(children.members(root));
        }
    }

    /// Grows a few neighbours again at a time, which works where there is no space and between
    /// kept areas.
    fn regrow_patches(&mut self) {
        let count = self.areas.len() as u32;
        // Large areas cost more to grow, and come out different the first time.
        let rooms: usize = self.areas.iter().map(|area| area.rooms.len()).sum();
        let rounds = (6 + 2000 / count).min(30).div_ceil(1 + rooms as u32 / count / 8);
        for turn in 0..count * rounds {
            let mut patch = vec![turn % count];
            for _ in 0..self.stream.below(12) {
                let area = self.pick(&patch);
                let rooms = &self.areas[area as usize].rooms;
                let room = rooms[self.stream.below(rooms.len() as u32) as usize];
                let side = self.pick(&Direction::ALL);
                let beside = self.plot.area_at(room.step(side));
                patch.extend(beside.filter(|area| !patch.contains(area)));
            }
            let is_bold = self.stream.chance(0.5);
            self.regrow(patch, is_bold);
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.stream.below(choices.len() as u32) as usize]
    }

    /// Grows `lifted` again and hangs all their ways, or else puts everything back.
    fn regrow(&mut self, mut lifted: Vec<u32>, is_bold: bool) -> bool {
        self.is_bold = is_bold && self.proofs > 0;
        lifted.retain(|&area| !self.bonds.areas[area as usize].is_rooted);
        lifted.sort_unstable();
        let sizes = self.trade_sizes(&lifted);
        let areas: Vec<Area> =
            lifted.iter().map(|&area| self.areas[area as usize].clone()).collect();
        let hung = lifted.iter().flat_map(|&area| &self.hung[area as usize]);
        self.loose = hung.copied().filter(|&way| !self.bonds.ways[way].is_kept).collect();
        self.loose.sort_unstable();
        self.loose.dedup();
        let ways: Vec<_> = self.loose.iter().map(|&way| (way, self.ways[way])).collect();
        ways.iter().for_each(|&(way, _)| self.unhang(way));
        lifted.iter().for_each(|&area| self.lift(area));

        let is_done = lifted.iter().zip(sizes).all(|(&area, size)| self.grow(area, size))
            && self.rehang_all(&lifted)
            && (!self.is_bold || self.prove());
        if !is_done {
            lifted.iter().for_each(|&area| self.lift(area));
            for (&number, area) in lifted.iter().zip(areas) {
                self.areas[number as usize] = area;
                self.set_down(number);
            }
            ways.iter().for_each(|&(way, _)| self.unhang(way));
            ways.into_iter().for_each(|(way, was)| self.hang(way, was));
        }
        self.changes += usize::from(is_done);
        if self.changes >= play::stride(self.areas.len()) {
            self.checkpoint();
        }
        is_done
    }

    /// Hangs the branches, and then the second ways, whose places depend on those.
    fn rehang_all(&mut self, lifted: &[u32]) -> bool {
        let loose = std::mem::take(&mut self.loose).into_iter();
        let (branches, others): (Vec<_>, Vec<_>) =
            loose.partition(|&way| self.ways[way].purpose == Purpose::Branch);
        if !branches.into_iter().all(|way| self.rehang(way, lifted, None)) {
            return false;
        }
        // Finding the yards is work of the order of a proof.
        self.proofs -= usize::from(self.is_bold);
        let hung = (0..self.ways.len()).filter(|way| others.binary_search(way).is_err());
        let hung = hung.map(|way| (&self.ways[way], &self.layout.doors[way]));
        let yards =
            (self.is_bold && !others.is_empty()).then(|| play::yards(self.areas.len(), hung));
        others.iter().all(|&way| self.rehang(way, lifted, yards.as_deref()))
    }

    fn prove(&mut self) -> bool {
        self.swap_with_layout();
        play::follow_ways(self.layout, &self.fights);
        let is_sound = play::is_sound(self.layout);
        if is_sound {
            self.zones = play::zones(self.layout);
        }
        self.swap_with_layout();
        is_sound
    }

    /// Takes back the latest changes if they lost the certificate.
    fn checkpoint(&mut self) {
        self.changes = 0;
        let Some((areas, ways)) = self.certified.take() else { return };
        if !self.prove() {
            (0..areas.len() as u32).for_each(|area| self.lift(area));
            (self.areas, self.ways) = (areas, ways);
            (0..self.areas.len() as u32).for_each(|area| self.set_down(area));
            self.hung.iter_mut().for_each(Vec::clear);
            (0..self.ways.len()).for_each(|way| self.hang(way, self.ways[way]));
            // This finds the zones again.
            self.prove();
        }
        self.certified = Some((self.areas.clone(), self.ways.clone()));
    }

    /// The number of rooms for each of `lifted`. Plain areas trade theirs, so that the total and
    /// the range stay as they were.
    fn trade_sizes(&mut self, lifted: &[u32]) -> Vec<usize> {
        let mut sizes: Vec<_> =
            lifted.iter().map(|&area| self.areas[area as usize].rooms.len()).collect();
        for first in 0..lifted.len() {
            let second = self.stream.below(lifted.len() as u32) as usize;
            let can_take = |taker: usize, size: usize| {
                let area = lifted[taker] as usize;
                self.areas[area].role == Role::Plain && self.bonds.areas[area].core.len() <= size
            };
            if can_take(first, sizes[second])
                && can_take(second, sizes[first])
                && self.stream.chance(0.5)
            {
                sizes.swap(first, second);
            }
        }
        sizes
    }

    /// Frees the cells of an area, but for its core.
    fn lift(&mut self, area: u32) {
        if std::mem::take(&mut self.is_standing[area as usize]) {
            self.areas[area as usize].rooms.iter().for_each(|&room| self.plot.set(room, None));
            self.bonds.areas[area as usize]
                .core
                .iter()
                .for_each(|&room| self.plot.set(room, Some(area)));
        }
    }

    pub fn set_down(&mut self, area: u32) {
        self.is_standing[area as usize] = true;
        self.areas[area as usize].rooms.iter().for_each(|&room| self.plot.set(room, Some(area)));
    }

    fn unhang(&mut self, way: usize) {
        for area in self.ways[way].areas {
            self.hung[area as usize].retain(|&other| other != way);
        }
    }

    pub fn hang(&mut self, number: usize, way: Connection) {
        self.ways[number] = way;
        way.areas.iter().for_each(|&area| self.hung[area as usize].push(number));
        if way.purpose == Purpose::Branch {
            self.areas[way.areas[1] as usize].parent = Some(way.areas[0]);
        }
    }
}
