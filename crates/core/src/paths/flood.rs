//! Dijkstra's search without a heap.
//!
//! No step is shorter than 1, so tiles whose distances have the same whole part cannot improve
//! each other, and are settled in any order. None is as long as 2, so three such rings are enough.

use std::f64::consts::SQRT_2;
use std::ops::Range;

use super::ways::{Index, LINKED, Ways};
use super::{Distances, Moves};
use crate::Size;
use crate::level::Place;

#[derive(Clone, Debug)]
pub(super) struct Flood {
    distances: Distances,
    rings: [Ring; 3],
    /// With four moves, whether each tile has been listed.
    listed: Vec<bool>,
    /// The last search wrote no distance outside these, so a short one is quick to wipe.
    written: Range<usize>,
}

/// Tiles in a list with room to spare, so that one can be written first and counted afterwards.
#[derive(Clone, Debug, Default)]
struct Ring {
    tiles: Vec<Index>,
    count: usize,
}

impl Ring {
    fn make_room(&mut self, more: usize) {
        if self.tiles.len() < self.count + more {
            self.tiles.resize(2 * (self.count + more), 0);
        }
    }

    fn push(&mut self, tile: Index) {
        self.make_room(1);
        self.tiles[self.count] = tile;
        self.count += 1;
    }

    /// Offers `length` to four tiles, and lists those that were not yet nearer than `limit`.
    /// A branch here would be mispredicted about once a tile.
    #[inline(always)]
    fn offer(&mut self, lengths: &mut [f64], tiles: [Index; 4], length: f64, limit: f64) {
        self.make_room(4);
        let (room, mut added) = (&mut self.tiles[self.count..][..4], 0);
        for tile in tiles {
            let known = lengths[tile as usize];
            lengths[tile as usize] = if length < known { length } else { known };
            room[added % 4] = tile;
            added += usize::from(known >= limit);
        }
        self.count += added;
    }
}

impl Flood {
    pub fn new(size: Size) -> Self {
        let distances = Distances { size, lengths: Vec::new() };
        Self { distances, rings: Default::default(), listed: Vec::new(), written: 0..0 }
    }

    /// Settles every tile in reach, or as many as it takes to settle `goal`.
    pub fn spread(&mut self, ways: &Ways, sources: &[Place], goal: Option<Index>) -> &Distances {
        let lengths = &mut self.distances.lengths;
        lengths[self.written.clone()].fill(f64::INFINITY);
        lengths.resize(ways.exits.len(), f64::INFINITY);
        if ways.moves == Moves::Four {
            self.listed.resize(ways.exits.len(), false);
            self.listed[self.written.clone()].fill(false);
            sources.iter().for_each(|&source| self.listed[ways.index(source) as usize] = true);
        }
        self.rings.iter_mut().for_each(|ring| ring.count = 0);
        for &source in sources {
            lengths[ways.index(source) as usize] = 0.0;
            self.rings[0].push(ways.index(source));
        }
        let (mut whole, mut first, mut last) = (0.0, Index::MAX, 0);
        while self.rings.iter().any(|ring| ring.count > 0) {
            // Once the goal is settled, the rings are only run out, to learn what was written.
            if goal.is_none_or(|goal| lengths[goal as usize] >= whole + 1.0) {
                match ways.moves {
                    Moves::Four => {
                        settle_sides(ways, lengths, &mut self.listed, &mut self.rings, whole)
                    }
                    Moves::Eight => settle_around(ways, lengths, &mut self.rings, whole),
                }
            }
            let ring = &mut self.rings[0];
            for &tile in &ring.tiles[..std::mem::take(&mut ring.count)] {
                (first, last) = (first.min(tile), last.max(tile + 1));
            }
            self.rings.rotate_left(1);
            whole += 1.0;
        }
        self.written = first.min(last) as usize..last as usize;
        &self.distances
    }

    /// The length of a shortest path. Its tiles go to `tiles`, from the goal back.
    pub fn find(
        &mut self,
        ways: &Ways,
        sources: &[Place],
        goal: Place,
        tiles: &mut Vec<Place>,
    ) -> Option<f64> {
        let (mut tile, offsets) = (ways.index(goal), ways.offsets());
        let distances = self.spread(ways, sources, Some(tile));
        let (length, lengths) = (distances.get(goal)?, distances.lengths());
        let mut heading = 0;
        tiles.push(goal);
        while lengths[tile as usize] > 0.0 {
            // The same sum that gave the tile its distance gives the very same bits again.
            let explains =
                |before: Index, step| lengths[before as usize] + step == lengths[tile as usize];
            let leads_here = |&way: &usize| {
                let before = tile.wrapping_sub(offsets[way]);
                ways.exits.get(before as usize).is_some_and(|exits| exits >> way & 1 == 1)
                    && explains(before, [1.0, SQRT_2][way % 2])
            };
            // Of equal paths, one that keeps its heading looks the most natural.
            tile = match (0..8).map(|turn| (heading + turn) % 8).find(leads_here) {
                Some(way) => {
                    heading = way;
                    tile.wrapping_sub(offsets[way])
                }
                None => (ways.links(tile, true).find(|&before| explains(before, 1.0)))
                    .expect("a tile that was not stepped on was reached by a link"),
            };
            tiles.push(ways.place(tile));
        }
        Some(length)
    }
}

/// Where a step leads. One that is barred stays on its tile, where it changes nothing.
#[inline(always)]
fn end_of(tile: Index, exits: u16, way: usize, offsets: &[Index; 8]) -> Index {
    tile.wrapping_add(offsets[way] * Index::from(exits >> way & 1))
}

/// Takes all eight steps from the first ring, whose distances have the whole part `whole`.
fn settle_around(ways: &Ways, lengths: &mut [f64], [ring, later @ ..]: &mut [Ring; 3], whole: f64) {
    let offsets = ways.offsets();
    for &tile in &ring.tiles[..ring.count] {
        let (length, exits) = (lengths[tile as usize], ways.exits[tile as usize]);
        if length < whole {
            // It found a shorter way after it was listed, and was settled with the ring before.
            continue;
        }
        let ends =
            |first| std::array::from_fn(|side| end_of(tile, exits, first + 2 * side, &offsets));
        later[0].offer(lengths, ends(0), length + 1.0, whole + 2.0);
        let skipped = u8::from(length + SQRT_2 >= whole + 2.0);
        later[usize::from(skipped)].offer(
            lengths,
            ends(1),
            length + SQRT_2,
            whole + f64::from(2 + skipped),
        );
        if exits & LINKED != 0 {
            for end in ways.links(tile, false) {
                later[0].offer(lengths, [end, tile, tile, tile], length + 1.0, whole + 2.0);
            }
        }
    }
}

/// The same with four moves, where the first way to a tile is a shortest. The marks take an eighth
/// of the cache that distances do, which are then only written.
fn settle_sides(
    ways: &Ways,
    lengths: &mut [f64],
    listed: &mut [bool],
    [ring, next, _]: &mut [Ring; 3],
    whole: f64,
) {
    let (offsets, tiles) = (ways.offsets(), &ring.tiles[..ring.count]);
    let mut is_new = |tile: Index| !std::mem::replace(&mut listed[tile as usize], true);
    next.make_room(4 * tiles.len());
    let (room, mut count, mut all_exits) = (&mut next.tiles[..], 0, 0);
    for &tile in tiles {
        let exits = ways.exits[tile as usize];
        all_exits |= exits;
        for way in [0, 2, 4, 6] {
            let end = end_of(tile, exits, way, &offsets);
            room[count] = end;
            count += usize::from(is_new(end));
        }
    }
    next.count = count;
    if all_exits & LINKED != 0 {
        let linked = tiles.iter().filter(|&&tile| ways.exits[tile as usize] & LINKED != 0);
        let ends = linked.flat_map(|&tile| ways.links(tile, false));
        ends.filter(|&end| is_new(end)).for_each(|end| next.push(end));
    }
    next.tiles[..next.count].iter().for_each(|&tile| lengths[tile as usize] = whole + 1.0);
}
