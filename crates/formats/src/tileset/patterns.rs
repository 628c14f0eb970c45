//! The tiles of one Wang set by their pattern, and how a pattern follows from a tile's neighbours.
//!
//! A level has terrains on tiles, but a Wang set has them on edges and corners. In a mixed or an
//! edge set, a place that several tiles share takes the lowest of their terrains, so that each
//! draws its own rim. A corner set is laid half a tile off the grid, with a corner on each tile.
//!
//! ```text
//!   level     mixed: the middle tile     corner: south-east of the middle
//!   # # .             # # .
//!   # # #             # # #                          # #
//!   . # .             . # .                          # .
//! ```

use std::collections::{HashMap, HashSet};

use levelsmith_core::template::Ground;

use super::names::Label;
use super::{Tileset, Turns, WangKind, WangSet};

/// Colours clockwise from the top edge.
pub(crate) type Pattern = [u8; 8];

/// A tile as it lies in a layer, in the manner of Tiled: 0 is none, and the top bits turn it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Laid(pub u32);

impl Laid {
    pub const ACROSS: u32 = 1 << 31;
    pub const DOWN: u32 = 1 << 30;
    /// Swaps x and y, before the other two.
    pub const DIAGONAL: u32 = 1 << 29;

    pub fn of(tile: u32) -> Self {
        Self(tile + 1)
    }

    #[inline]
    pub fn tile(self) -> Option<u32> {
        (self.0 & (Self::DIAGONAL - 1)).checked_sub(1)
    }

    #[inline]
    pub fn has(self, turn: u32) -> bool {
        self.0 & turn != 0
    }
}

/// Tiles to choose from. Each has the highest of 2³² rolls that picks it.
#[derive(Clone, Default)]
pub(super) struct Variants(pub Vec<(u32, Laid)>);

impl Variants {
    /// A tile of no weight is taken only where all have none.
    pub fn new(tileset: &Tileset, mut tiles: Vec<Laid>) -> Self {
        let given = |laid: &Laid| {
            laid.tile()
                .and_then(|tile| tileset.tiles.get(&tile))
                .map_or(1.0, |tile| tile.probability)
        };
        let heaviest = tiles.iter().map(given).fold(0.0, f64::max);
        let weight = |laid: &Laid| if heaviest > 0.0 { given(laid) / heaviest } else { 1.0 };
        tiles.retain(|laid| weight(laid) > 0.0);
        let (total, mut sum) = (tiles.iter().map(weight).sum::<f64>(), 0.0);
        let share = |laid: &Laid| {
            sum += weight(laid);
            ((sum / total * f64::from(u32::MAX)) as u32, *laid)
        };
        Self(tiles.iter().map(share).collect())
    }
}

pub(crate) struct Patterns<'a> {
    pub set: &'a WangSet,
    /// Whether its terrains border on nothing.
    pub has_gaps: bool,
    /// By colour, from 0 for none: a higher one lies on a lower.
    ranks: Vec<usize>,
    tiles: HashMap<Pattern, Variants>,
    /// By colour: the tiles for it where no neighbour shares it. No pattern can tell these.
    pub(super) loners: Vec<Variants>,
}

impl<'a> Patterns<'a> {
    pub fn new(tileset: &Tileset, set: &'a WangSet, turns: Turns) -> Self {
        let drawn: Vec<_> =
            set.tiles.iter().map(|tile| (tile.tile, set.kind.mask(tile.pattern))).collect();
        let loners: Vec<_> =
            (0..=set.colours.len()).map(|colour| loners(tileset, set, &drawn, colour)).collect();
        let is_loner: HashSet<_> = loners.iter().flatten().map(|laid| laid.0).collect();
        let mut tiles = HashMap::<Pattern, Vec<Laid>>::new();
        for turn in turns.all() {
            for &(tile, pattern) in &drawn {
                let fitting = tiles.entry(turned(pattern, turn)).or_default();
                let is_spare = turn != 0
                    && turns.as_last_resort
                    && fitting.first().is_some_and(|first| first.0 < Laid::DIAGONAL);
                if !is_spare && !is_loner.contains(&Laid::of(tile).0) {
                    fitting.push(Laid(Laid::of(tile).0 | turn));
                }
            }
        }
        tiles.retain(|_, fitting| !fitting.is_empty());
        let is_gap = |pattern: &Pattern| set.kind.places().any(|place| pattern[place] == 0);
        Self {
            set,
            has_gaps: drawn.iter().any(|(_, pattern)| is_gap(pattern)),
            ranks: ranks(set, &drawn),
            tiles: tiles
                .into_iter()
                .map(|(pattern, all)| (pattern, Variants::new(tileset, all)))
                .collect(),
            loners: loners.into_iter().map(|all| Variants::new(tileset, all)).collect(),
        }
    }

    /// The pattern for the middle one of nine colours, which are given row by row.
    pub(super) fn around(&self, [nw, n, ne, w, own, e, sw, s, se]: [u8; 9]) -> Pattern {
        if self.set.kind == WangKind::Corner {
            return [0, e, 0, se, 0, s, 0, own];
        }
        let lower =
            |one: u8, other: u8| std::cmp::min_by_key(one, other, |&colour| self.rank(colour));
        let [n, e, s, w] = [n, e, s, w].map(|beside| lower(own, beside));
        let corner = |one, other, between| lower(lower(one, other), between);
        self.set.kind.mask([
            n,
            corner(n, e, ne),
            e,
            corner(e, s, se),
            s,
            corner(s, w, sw),
            w,
            corner(w, n, nw),
        ])
    }

    pub(super) fn fitting(&self, pattern: Pattern) -> Option<&Variants> {
        self.tiles.get(&pattern)
    }

    pub fn rank(&self, colour: u8) -> usize {
        self.ranks[usize::from(colour)]
    }

    /// Each tile that stands alone, and its colour.
    pub fn lone_tiles(&self) -> impl Iterator<Item = (u32, u8)> {
        let colours = self.loners.iter().zip(0..=u8::MAX);
        colours.flat_map(|(all, colour)| {
            all.0.iter().filter_map(move |(_, laid)| Some((laid.tile()?, colour)))
        })
    }
}

impl WangKind {
    /// The places of a pattern that count.
    pub(crate) fn places(self) -> impl Iterator<Item = usize> {
        (usize::from(self == Self::Corner)..8).step_by(if self == Self::Mixed { 1 } else { 2 })
    }

    pub(crate) fn mask(self, pattern: Pattern) -> Pattern {
        let mut masked = [0; 8];
        self.places().for_each(|place| masked[place] = pattern[place]);
        masked
    }
}

impl Turns {
    /// The bits of each turn that is allowed, no turn first.
    fn all(self) -> impl Iterator<Item = u32> {
        (0..8).map(|bits| bits << 29).filter(move |&turn| {
            let has = |bit| Laid(turn).has(bit);
            match self.rotate {
                true => self.flip_across || self.flip_down || turn.count_ones() % 2 == 0,
                false => {
                    !has(Laid::DIAGONAL)
                        && (self.flip_across || !has(Laid::ACROSS))
                        && (self.flip_down || !has(Laid::DOWN))
                }
            }
        })
    }
}

fn turned(pattern: Pattern, turn: u32) -> Pattern {
    // Each is a mirror, which takes a place to its sum less that place.
    let mirrors = [(Laid::DIAGONAL, 14), (Laid::ACROSS, 8), (Laid::DOWN, 12)];
    let mirrors = mirrors.into_iter().filter(|&(bit, _)| Laid(turn).has(bit));
    mirrors
        .fold(pattern, |pattern, (_, sum)| std::array::from_fn(|place| pattern[(sum - place) % 8]))
}

/// The tiles whose class is the colour's name though their pattern lacks it. In a set of one colour,
/// a tile of no colour at all is one too.
fn loners(tileset: &Tileset, set: &WangSet, drawn: &[(u32, Pattern)], colour: usize) -> Vec<Laid> {
    let Some(terrain) =
        set.colours.get(colour.wrapping_sub(1)).filter(|_| set.kind != WangKind::Corner)
    else {
        return Vec::new();
    };
    let name = if terrain.name.is_empty() { &set.name } else { &terrain.name };
    let named = tileset
        .tiles
        .iter()
        .filter(|(_, tile)| !name.is_empty() && tile.class.eq_ignore_ascii_case(name));
    let shown: HashSet<_> = drawn
        .iter()
        .filter(|(_, pattern)| pattern.contains(&(colour as u8)))
        .map(|(tile, _)| tile)
        .collect();
    let named: Vec<_> =
        named.filter(|(tile, _)| !shown.contains(tile)).map(|(&tile, _)| Laid::of(tile)).collect();
    let blank = drawn.iter().filter(|(_, pattern)| *pattern == [0; 8] && set.colours.len() == 1);
    if named.is_empty() { blank.map(|&(tile, _)| Laid::of(tile)).collect() } else { named }
}

/// A terrain lies on those that cut into its corners. Where the tiles do not tell, wall lies on
/// water, water on floor, and an earlier colour on a later.
fn ranks(set: &WangSet, drawn: &[(u32, Pattern)]) -> Vec<usize> {
    let notches = drawn.iter().flat_map(|(_, pattern)| {
        let corners = [1, 3, 5, 7]
            .into_iter()
            .filter(|&corner| pattern[corner - 1] == pattern[(corner + 1) % 8]);
        corners.map(|corner| (usize::from(pattern[corner - 1]), usize::from(pattern[corner])))
    });
    let mut margins = vec![0; set.colours.len() + 1];
    for (upper, lower) in
        notches.filter(|&(upper, lower)| upper * lower != 0).collect::<HashSet<_>>()
    {
        margins[upper] += 1;
        margins[lower] -= 1;
    }
    let mut order: Vec<_> = (1..=set.colours.len()).rev().collect();
    order.sort_by_cached_key(|&colour| {
        let standing = match Label::of_colour(set, &set.colours[colour - 1]).ground {
            Some(Ground::Floor) => 0,
            Some(Ground::Slow) => 1,
            None => 2,
            Some(Ground::Water) => 3,
            Some(Ground::Wall) => 4,
        };
        (margins[colour], standing)
    });
    let mut ranks = vec![0; margins.len()];
    (1..).zip(order).for_each(|(rank, colour)| ranks[colour] = rank);
    ranks
}
