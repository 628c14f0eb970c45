//! Joins regions by short tunnels.
//!
//! Thin walls go first, thinnest first, wherever their two sides are still apart (Kruskal's
//! method). Then, in rounds, every set of joined regions but the largest digs to the nearest
//! floor of another (Borůvka's method), so that the number of sets at least halves.

mod shape;
mod sounding;
mod survey;

use fearless_simd::{Level as Isa, dispatch};
use rayon::prelude::*;

pub use self::shape::{meander, shape};
use self::survey::{Round, Surveyor};
use crate::groups::Groups;
use crate::regions::{THICKEST, ThinWall};
use crate::threads::{both, map_indices};
use crate::union_find::UnionFind;
use crate::{BitGrid, Cell, Point, Region, Regions, Seed};

/// Fewer are not worth a thread.
const SETS_FOR_A_SURVEYOR: usize = 64;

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
    let start = || {
        let mut joined = UnionFind::new(regions.count());
        let dug = breach(regions, &keep, &mut joined, ground, seed.fork("breaches"));
        let kept: Vec<Region> = (0..regions.count()).filter(|&region| keep(region)).collect();
        (dug, joined.into_numbers_of(&kept), kept)
    };
    let ((mut dug, (mut set_of_kept, mut set_count), kept), mut floor) =
        both(regions.band_count() > 1, start, || regions.only(&keep));

    let surveyor_count = match set_count as usize / SETS_FOR_A_SURVEYOR {
        _ if set_count <= 1 => 0,
        0 | 1 => 1,
        // Sets differ in cost, so with several threads each gets a few shares.
        wanted => wanted.min(4 * rayon::current_num_threads() - 3),
    };
    let mut surveyors: Vec<_> = (0..surveyor_count).map(|_| Surveyor::new(ground)).collect();
    let mut set_of_region = vec![0; regions.count() as usize];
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
        let needed = surveyors
            .iter()
            .flat_map(Surveyor::tunnels)
            .filter(|&([from, to], _)| merged.join(from, to));
        dug.push(needed.flat_map(|(_, cells)| cells).map(|&point| ground.cell(point)).collect());
        let renumbered;
        (renumbered, set_count) = merged.into_numbers();
        set_of_kept.iter_mut().for_each(|set| *set = renumbered[*set as usize]);
    }

    // Digging waits until now because a search asks which region each floor cell is in.
    let stride = floor.stride();
    floor.in_bands(floor.band_height(1), |rows, words| {
        for &cell in dug.iter().flatten() {
            if let Some(word) =
                words.get_mut((cell as usize / 64).wrapping_sub(rows.start as usize * stride))
            {
                *word |= 1 << (cell % 64);
            }
        }
    });
    Ok(floor)
}

/// The cells to dig, by band, through the thin walls that join regions for the first time.
fn breach(
    regions: &Regions<'_>,
    keep: impl Fn(Region) -> bool,
    joined: &mut UnionFind,
    ground: &BitGrid,
    seed: Seed,
) -> Vec<Vec<Cell>> {
    let mut chosen: Vec<Vec<(ThinWall, usize)>> = vec![Vec::new(); regions.band_count()];
    for thickness in 1..=THICKEST {
        for (walls, chosen) in regions.thin_walls(thickness).zip(&mut chosen) {
            let needed = walls
                .filter(|&ThinWall { sides: [a, b], .. }| keep(a) && keep(b) && joined.join(a, b));
            chosen.extend(needed.map(|wall| (wall, thickness)));
        }
    }
    map_indices(chosen.len(), |band| {
        let mut cells = Vec::with_capacity(8 * chosen[band].len());
        for &(wall, thickness) in &chosen[band] {
            let from = ground.point(wall.from);
            let line: [_; THICKEST + 2] =
                std::array::from_fn(|steps| from + wall.direction.step() * steps as i32);
            shape(&line[..thickness + 2], ground, seed.at(wall.from.into()), &mut cells);
        }
        cells.into_iter().map(|point| ground.cell(point)).collect()
    })
}
