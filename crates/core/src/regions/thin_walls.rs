//! Thin walls between parts, found while a band is still in the cache.
//!
//! Most regions of a cave have one, and it costs a small part of what a search would.

use std::hint::select_unpredictable;

use super::band::Band;
use crate::union_find::UnionFind;
use crate::{BitGrid, Cell, Direction};

/// The most cells of rock in a thin wall.
pub(crate) const THICKEST: usize = 4;

/// Thin walls of one cell, of two, and so on.
pub(crate) type ThinWalls = [Vec<ThinWall>; THICKEST];

/// A straight way through the rock, with floor of different parts or regions at its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ThinWall {
    /// The floor at its south or east end.
    pub from: Cell,
    /// North or west.
    pub direction: Direction,
    /// The parts or regions at its ends.
    pub sides: [u32; 2],
}

/// Which walls are worth noting.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    /// A band's cells that may be dug.
    pub ground: &'a [u64],
    /// Smaller parts will hardly get a tunnel.
    pub least_area: u32,
}

/// A wall as it is first seen: `from`, its thickness, and its two parts.
type Sighting = [u32; 4];

/// The thinnest walls that it takes to join the band's parts, as far as thin walls can.
#[inline(always)]
pub(super) fn find(
    band: &Band<'_>,
    runs: &[[Cell; 2]],
    part_of_strand: &[u32],
    wanted: Wanted<'_>,
) -> ThinWalls {
    let is_sizeable = |part: u32| band.areas[part as usize] >= wanted.least_area;
    let mut sighted = [
        (Direction::West, in_rows(runs, &band.part_of_run)),
        (Direction::North, over_domes(band, part_of_strand)),
    ];
    for (_, sightings) in &mut sighted {
        retain(sightings, |[_, _, a, b]| (a != b) & is_sizeable(a) & is_sizeable(b));
    }

    let mut joined = UnionFind::new(band.areas.len() as u32);
    let (mut needed, mut these) = (ThinWalls::default(), Vec::new());
    for (thickness, needed) in (1..).zip(&mut needed) {
        // Each direction gets its turn at going first.
        sighted.swap(0, 1);
        for &(direction, ref sightings) in &sighted {
            let step = if direction == Direction::West { 1 } else { band.pitch };
            these.clone_from(sightings);
            retain(&mut these, |sighting| sighting[1] == thickness);
            for &[from, _, a, b] in &these {
                let is_ground =
                    |cell: Cell| wanted.ground[cell as usize / 64] >> (cell % 64) & 1 == 1;
                if !joined.are_joined(a, b)
                    && (1..=thickness).all(|steps| is_ground(from - steps * step))
                {
                    joined.join(a, b);
                    needed.push(ThinWall { from, direction, sides: [a, b] });
                }
            }
        }
    }
    needed
}

/// `Vec::retain`, without a branch to guess.
#[inline(always)]
fn retain(sightings: &mut Vec<Sighting>, keep: impl Fn(Sighting) -> bool) {
    let (all, mut count) = (sightings.as_mut_slice(), 0);
    for index in 0..all.len() {
        let sighting = all[index];
        all[count] = sighting;
        count += usize::from(keep(sighting));
    }
    sightings.truncate(count);
}

/// Those between runs that follow each other. A few wrap round from one row to the next,
/// through padding, which is never ground.
#[inline(always)]
fn in_rows(runs: &[[Cell; 2]], parts: &[u32]) -> Vec<Sighting> {
    let mut sightings = Vec::with_capacity(runs.len() / 4);
    for first in (1..runs.len()).step_by(64) {
        let end = runs.len().min(first + 64);
        let pairs = runs[first - 1..end].windows(2).zip(parts[first - 1..end].windows(2));
        let (mut flags, mut found) = ([0; 64], [0]);
        for (flag, (runs, parts)) in flags.iter_mut().zip(pairs) {
            *flag = u8::from((parts[0] != parts[1]) & (runs[1][0] - runs[0][1] <= THICKEST as u32));
        }
        BitGrid::pack(&flags, &mut found);
        while found[0] != 0 {
            let east = first + found[0].trailing_zeros() as usize;
            sightings.push([
                runs[east][0],
                runs[east][0] - runs[east - 1][1],
                parts[east],
                parts[east - 1],
            ]);
            found[0] &= found[0] - 1;
        }
    }
    sightings
}

/// Those over the runs that begin strands: the tops of domes, where a roof is thinnest.
#[inline(always)]
fn over_domes(band: &Band<'_>, part_of_strand: &[u32]) -> Vec<Sighting> {
    let (words, stride) = (band.words, band.pitch as usize / 64);
    let first = band.births.partition_point(|&birth| birth < (THICKEST as u32 + 1) * band.pitch);
    let mut sightings = vec![[0; 4]; band.births.len() - first];
    for ((&birth, &part), sighting) in
        band.births[first..].iter().zip(&part_of_strand[first..]).zip(&mut sightings)
    {
        let index = birth as usize / 64;
        let dome = words[index] & !words[index].wrapping_add(1 << (birth % 64));
        // Without floor in reach, the dome itself stands in, and is of the same part.
        let (mut rise, mut floor) = (0, dome);
        for rows in (2..THICKEST + 2).rev() {
            let above = dome & words[index - rows * stride];
            rise = select_unpredictable(above != 0, rows as u32, rise);
            floor = select_unpredictable(above != 0, above, floor);
        }
        let from = index as u32 * 64 + floor.trailing_zeros();
        *sighting = [from, rise.wrapping_sub(1), part, band.part_at(from - rise * band.pitch)];
    }
    sightings
}
