//! Joins regions by short tunnels.
//!
//! In each round, every set of joined regions but the largest digs to the nearest floor of
//! another set (Borůvka's method), so the number of sets at least halves.

mod shape;

use std::ops::Range;

use fearless_simd::{Level as Isa, dispatch};
use rayon::prelude::*;

pub use self::shape::{meander, shape};
use crate::groups::Groups;
use crate::union_find::UnionFind;
use crate::{BitGrid, Point, Region, Regions, Search, Seed, Wave};

/// A large set has a thin wall almost anywhere, so it first looks from this many of its runs,
/// through this much rock. It looks from more, and further, only if that fails.
const FIRST_SAMPLE: usize = 16;
const FIRST_GAP: u32 = 3;

/// Each surveyor has a wave as large as the map, so their number is capped.
const MOST_SURVEYORS: usize = 8;
const SETS_FOR_A_SURVEYOR: usize = 256;

/// The regions that `keep` picks, joined into one by tunnels that stay on `ground`.
///
/// # Errors
/// A point of a region from which `ground` leads to no other.
pub fn join(
    regions: &Regions<'_>,
    keep: impl Fn(Region) -> bool + Sync,
    ground: &BitGrid,
    seed: Seed,
) -> Result<BitGrid, Point> {
    let mut floor = regions.only(&keep);
    let kept: Vec<Region> = (0..regions.count()).filter(|&region| keep(region)).collect();
    let surveyor_count = match kept.len() / SETS_FOR_A_SURVEYOR {
        0 | 1 => 1,
        wanted => wanted.min(rayon::current_num_threads()).min(MOST_SURVEYORS),
    };
    let mut surveyors: Vec<_> = (0..surveyor_count).map(|_| Surveyor::new(ground)).collect();
    let mut set_of_region = vec![0; regions.count() as usize];
    let (mut set_of_kept, mut set_count): (Vec<u32>, _) =
        ((0..kept.len() as u32).collect(), kept.len() as u32);
    let mut dug = Vec::new();

    while set_count > 1 {
        let mut areas = vec![0; set_count as usize];
        for (&region, &set) in kept.iter().zip(&set_of_kept) {
            set_of_region[region as usize] = set;
            areas[set as usize] += regions.areas()[region as usize];
        }
        let round = Round {
            regions,
            floor: &floor,
            ground,
            kept: &kept,
            sets: Groups::new(&set_of_kept, set_count),
            set_of_region: &set_of_region,
            largest: (0..set_count).max_by_key(|&set| areas[set as usize]).unwrap_or(0),
            seed: seed.at(set_count.into()),
        };
        let share = set_count.div_ceil(surveyor_count as u32);
        let survey = |(index, surveyor): (usize, &mut Surveyor)| {
            let sets = index as u32 * share..set_count.min((index as u32 + 1) * share);
            dispatch!(Isa::new(), _ => surveyor.survey(&round, sets))
        };
        let surveys: Vec<_> = match surveyor_count {
            1 => surveyors.iter_mut().enumerate().map(survey).collect(),
            _ => surveyors.par_iter_mut().enumerate().map(survey).collect(),
        };
        surveys.into_iter().collect::<Result<(), Point>>()?;

        let mut merged = UnionFind::new(set_count);
        for surveyor in &surveyors {
            for tunnel in
                surveyor.tunnels.iter().filter(|tunnel| merged.join(tunnel.from, tunnel.to))
            {
                dug.extend_from_slice(&surveyor.cells[tunnel.cells.clone()]);
            }
        }
        let renumbered;
        (renumbered, set_count) = merged.into_numbers();
        for set in &mut set_of_kept {
            *set = renumbered[*set as usize];
        }
    }

    // Digging waits until now because a search asks which region each floor cell is in.
    for point in dug {
        floor.set(point, true);
    }
    Ok(floor)
}

struct Round<'a> {
    regions: &'a Regions<'a>,
    floor: &'a BitGrid,
    ground: &'a BitGrid,
    kept: &'a [Region],
    /// Each set's regions, as places in `kept`.
    sets: Groups,
    set_of_region: &'a [u32],
    largest: u32,
    seed: Seed,
}

struct Tunnel {
    from: u32,
    to: u32,
    cells: Range<usize>,
}

/// Plans the tunnels of some of the sets, on one thread.
struct Surveyor {
    wave: Wave,
    sources: Vec<crate::Run>,
    tunnels: Vec<Tunnel>,
    cells: Vec<Point>,
}

impl Surveyor {
    fn new(ground: &BitGrid) -> Self {
        Self {
            wave: Wave::new(ground),
            sources: Vec::new(),
            tunnels: Vec::new(),
            cells: Vec::new(),
        }
    }

    #[inline(always)]
    fn survey(&mut self, round: &Round<'_>, sets: Range<u32>) -> Result<(), Point> {
        self.tunnels.clear();
        self.cells.clear();
        let set_at = |cell| round.set_of_region[round.regions.of_cell(cell) as usize];
        for set in sets.filter(|&set| set != round.largest) {
            let seed = round.seed.at(set.into());
            let turn = seed.0 as u32;
            let members =
                round.sets.members_from(set, turn).map(|index| round.kept[index as usize]);
            let mut runs = members.flat_map(|region| round.regions.runs(region, turn));
            let (mut sample, mut gap) = (FIRST_SAMPLE, FIRST_GAP);
            self.sources.clear();
            let path = loop {
                while self.sources.len() < sample
                    && let Some(run) = runs.next()
                {
                    self.sources.push(run);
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
                    None => (sample, gap) = (sample * 4, gap + 1),
                }
            };
            let first = self.cells.len();
            shape(path, round.ground, seed, &mut self.cells);
            let to = set_at(round.floor.cell(path[0]));
            self.tunnels.push(Tunnel { from: set, to, cells: first..self.cells.len() });
        }
        Ok(())
    }
}
