//! Finds, for each set of joined regions, a short way through the rock to another set.

use std::ops::Range;

use super::{shape, sounding};
use crate::groups::Groups;
use crate::{BitGrid, Cell, Point, Region, Regions, Run, Search, Seed, Wave};

/// A large set is near another almost anywhere, so it first looks from this many of its runs,
/// and from more only if that fails.
const FIRST_SAMPLE: usize = 24;

/// The steps that a wave takes before the rock counts as thick.
const NEAR: u32 = 7;

/// A set of more regions than this has most of them far inside, and looks from its outermost.
const MANY_REGIONS: usize = 16;

/// The sets as they are before a round.
pub(super) struct Round<'a> {
    pub regions: &'a Regions<'a>,
    pub floor: &'a BitGrid,
    pub ground: &'a BitGrid,
    pub kept: &'a [Region],
    /// Each set's regions, as places in `kept`.
    pub sets: Groups,
    pub set_of_region: &'a [u32],
    pub largest: u32,
    pub seed: Seed,
}

/// Plans the tunnels of some of the sets, on one thread.
pub(super) struct Surveyor {
    wave: Wave,
    sources: Vec<Run>,
    /// The two sets of each tunnel, and its place in `cells`.
    tunnels: Vec<([u32; 2], Range<usize>)>,
    cells: Vec<Point>,
}

impl Surveyor {
    pub fn new(ground: &BitGrid) -> Self {
        Self {
            wave: Wave::new(ground),
            sources: Vec::new(),
            tunnels: Vec::new(),
            cells: Vec::new(),
        }
    }

    /// The last survey's tunnels: the sets that each joins, and its cells.
    pub fn tunnels(&self) -> impl Iterator<Item = ([u32; 2], &[Point])> {
        self.tunnels.iter().map(|(sets, cells)| (*sets, &self.cells[cells.clone()]))
    }

    #[inline(always)]
    pub fn survey(&mut self, round: &Round<'_>, sets: Range<u32>) -> Result<(), Point> {
        self.tunnels.clear();
        self.cells.clear();
        for set in sets.filter(|&set| set != round.largest) {
            let (seed, first) = (round.seed.at(set.into()), self.cells.len());
            let end = self
                .plan_tunnel(round, set, seed)
                .ok_or_else(|| round.floor.point(self.sources[0].start))?;
            self.tunnels
                .push(([set, round.set_at(round.floor.cell(end))], first..self.cells.len()));
        }
        Ok(())
    }

    /// Adds a tunnel from `set` to `cells`, and returns its far end.
    #[inline(always)]
    fn plan_tunnel(&mut self, round: &Round<'_>, set: u32, seed: Seed) -> Option<Point> {
        let Self { wave, sources, cells, .. } = self;
        let is_foreign = |cell| round.set_at(cell) != set;
        let search = |reach| Search {
            ground: round.ground,
            shore: |word: usize| round.floor.words()[word],
            accept: is_foreign,
            reach,
        };
        let mut dig = |path: &[Point]| {
            shape(path, round.ground, seed, cells);
            path[0]
        };

        let turn = seed.0 as u32;
        round.list_runs(round.sets.members_from(set, turn), turn, FIRST_SAMPLE, sources);
        if let Some(path) = wave.find(sources.iter().cloned(), &search(NEAR)) {
            return Some(dig(path));
        }
        let (mut sample, members) = (FIRST_SAMPLE, round.outer_members(set));
        while sources.len() >= sample {
            sample *= 4;
            round.list_runs(members.iter().copied(), turn, sample, sources);
            if let Some(path) = wave.find(sources.iter().cloned(), &search(NEAR)) {
                return Some(dig(path));
            }
        }
        match sounding::find(round.floor, round.ground, sources, is_foreign) {
            Some(path) => Some(dig(&path)),
            None => wave.find(sources.iter().cloned(), &search(u32::MAX)).map(dig),
        }
    }
}

impl Round<'_> {
    #[inline(always)]
    fn set_at(&self, cell: Cell) -> u32 {
        self.set_of_region[self.regions.of_cell(cell) as usize]
    }

    /// Leaves in `runs` those of `members`, or about `enough` of them.
    #[inline(always)]
    fn list_runs(
        &self,
        members: impl Iterator<Item = u32>,
        turn: u32,
        enough: usize,
        runs: &mut Vec<Run>,
    ) {
        runs.clear();
        for member in members {
            self.regions.list_runs(self.kept[member as usize], turn, enough, runs);
            if runs.len() >= enough {
                break;
            }
        }
    }

    /// The members of `set`; or if they are many, the furthest in each of the eight directions.
    fn outer_members(&self, set: u32) -> Vec<u32> {
        let members = self.sets.members(set);
        if members.len() <= MANY_REGIONS {
            return members.into();
        }
        let points: Vec<Point> = members
            .iter()
            .map(|&member| self.regions.first_point(self.kept[member as usize]))
            .collect();
        let furthest = |way: Point| {
            members.iter().zip(&points).max_by_key(|(_, at)| at.x * way.x + at.y * way.y)
        };
        let mut outer: Vec<u32> =
            Point::COMPASS.into_iter().filter_map(furthest).map(|(&member, _)| member).collect();
        outer.sort_unstable();
        outer.dedup();
        outer
    }
}
