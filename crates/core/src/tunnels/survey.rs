//! Finds, for each set of joined regions, a short way through the rock to another set.

use std::ops::Range;

use super::shape;
use crate::groups::Groups;
use crate::{BitGrid, Point, Region, Regions, Run, Search, Seed, Wave};

/// A large set is near another almost anywhere, so it first looks from this many of its runs,
/// through this much rock. It looks from more, and further, only if that fails.
const FIRST_SAMPLE: usize = 24;
const FIRST_GAP: u32 = 4;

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
        let set_at = |cell| round.set_of_region[round.regions.of_cell(cell) as usize];
        for set in sets.filter(|&set| set != round.largest) {
            let seed = round.seed.at(set.into());
            let (mut sample, mut gap, turn) = (FIRST_SAMPLE, FIRST_GAP, seed.0 as u32);
            let path = loop {
                self.sources.clear();
                for member in round.sets.members_from(set, turn) {
                    round.regions.list_runs(
                        round.kept[member as usize],
                        turn,
                        sample,
                        &mut self.sources,
                    );
                    if self.sources.len() >= sample {
                        break;
                    }
                }
                let is_whole = self.sources.len() < sample;
                let search = Search {
                    ground: round.ground,
                    shore: |word: usize| round.floor.words()[word],
                    accept: |cell| set_at(cell) != set,
                    reach: if is_whole { u32::MAX } else { gap + 1 },
                };
                match self.wave.find(self.sources.iter().cloned(), &search) {
                    Some(path) => break path,
                    None if is_whole => return Err(round.floor.point(self.sources[0].start)),
                    None => (sample, gap) = (sample * 4, gap + 2),
                }
            };
            let first = self.cells.len();
            shape(path, round.ground, seed, &mut self.cells);
            self.tunnels.push(([set, set_at(round.floor.cell(path[0]))], first..self.cells.len()));
        }
        Ok(())
    }
}
