//! The shape of the floor, counted a word of tiles at a time.

use std::borrow::Cow;

use levelsmith::level::{EntityKind, Place};
use levelsmith::{BitGrid, Level};
use levelsmith_core::{Regions, UnionFind};

use crate::turn::mirrored;

/// Counts of small patterns of floor.
#[derive(Default)]
pub(super) struct Texture {
    pub tiles: u64,
    /// Two tiles side by side.
    pub pairs: u64,
    /// Two by two.
    squares: u64,
    pub dead_ends: u64,
    pub corridors: u64,
}

impl Texture {
    pub fn of(floors: &[Cow<'_, BitGrid>]) -> Self {
        let (mut texture, ones) = (Self::default(), |word: u64| u64::from(word.count_ones()));
        for floor in floors {
            let (words, stride) = (floor.words(), floor.stride());
            let word = |index: usize| words.get(index).copied().unwrap_or(0);
            // Each row ends in padding, so no tile has a neighbour in the next row's first word.
            let east_of = |index: usize| word(index) >> 1 | word(index + 1) << 63;
            for (index, &here) in words.iter().enumerate().filter(|&(_, &here)| here != 0) {
                let (north, south) = (word(index.wrapping_sub(stride)), word(index + stride));
                let (west, east) = (here << 1 | word(index.wrapping_sub(1)) >> 63, east_of(index));
                let (upright, across) = (north | south, west | east);
                texture.tiles += ones(here);
                texture.pairs += ones(here & east) + ones(here & south);
                texture.squares += ones(here & east & south & east_of(index + stride));
                texture.dead_ends +=
                    ones(here & ((north ^ south) & !across | (west ^ east) & !upright));
                texture.corridors +=
                    ones(here & (north & south & !across | west & east & !upright));
            }
        }
        texture
    }

    /// Regions less their holes.
    pub fn euler_number(&self) -> i64 {
        (self.tiles + self.squares) as i64 - self.pairs as i64
    }
}

/// How the floor falls apart.
pub(super) struct Parts {
    /// The number of regions before links join them.
    pub on_floors: u32,
    /// The tiles of each region after.
    pub areas: Vec<u64>,
}

impl Parts {
    pub fn of(level: &Level, floors: &[Cow<'_, BitGrid>]) -> Self {
        let (mut firsts, mut on_floors) = (Vec::new(), 0);
        let floors: Vec<_> = floors.iter().map(|floor| Regions::of(floor)).collect();
        for regions in &floors {
            firsts.push(on_floors);
            on_floors += regions.count();
        }
        let region = |tile: Place| {
            let floor = tile.floor as usize;
            Some(firsts.get(floor)? + floors[floor].at(tile.point())?)
        };
        let mut sets = UnionFind::new(on_floors);
        for entity in &level.entities {
            if let EntityKind::Link { to } = entity.kind
                && let Some((from, to)) = region(entity.place()).zip(region(to))
            {
                sets.join(from, to);
            }
        }
        let (numbers, count) = sets.into_numbers();
        let mut areas = vec![0; count as usize];
        for (&area, number) in floors.iter().flat_map(Regions::areas).zip(numbers) {
            areas[number as usize] += u64::from(area);
        }
        Self { on_floors, areas }
    }
}

/// The floor tiles that a mirror through the middle of the map lays on floor, on the better axis.
pub(super) fn mirror_matches(floors: &[Cow<'_, BitGrid>]) -> u64 {
    let common = |a: &[u64], b: &[u64]| -> u64 {
        a.iter().zip(b).map(|(a, b)| u64::from((a & b).count_ones())).sum()
    };
    let (mut sideways, mut upright) = (0, 0);
    for floor in floors {
        let rows = floor.words().chunks(floor.stride());
        sideways += common(floor.words(), mirrored(floor).words());
        upright += rows.clone().zip(rows.rev()).map(|(a, b)| common(a, b)).sum::<u64>();
    }
    sideways.max(upright)
}
