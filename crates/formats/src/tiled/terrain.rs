//! What the tiles of Wang sets stand for.

use std::collections::BTreeMap;

use levelsmith_core::template::Ground;

use super::rules::by_terrain;
use crate::tileset::{Tileset, WangKind, WangSet};

#[derive(Clone, Copy)]
pub(super) struct Terrain {
    /// Where the tile lies on one cell.
    pub whole: Option<Ground>,
    /// Where it lies astride four: top left, top right, bottom left and bottom right.
    pub corners: Option<[Option<Ground>; 4]>,
}

/// By tile. Of several sets, the first that has a known terrain on the tile counts.
pub(super) fn terrains(tileset: &Tileset) -> BTreeMap<u32, Terrain> {
    let mut all = BTreeMap::new();
    for set in &tileset.wang_sets {
        let grounds: Vec<_> =
            [None].into_iter().chain(set.colours.iter().map(by_terrain)).collect();
        let ground = |colour: u8| grounds.get(usize::from(colour)).copied().flatten();
        let figure = figure(set);
        for tile in set
            .tiles
            .iter()
            .filter(|tile| tile.pattern.into_iter().any(|colour| ground(colour).is_some()))
        {
            let marks = tile.pattern.map(ground);
            let whole = match figure.filter(|figure| tile.pattern.contains(figure)) {
                Some(figure) => ground(figure),
                None => prevailing(set.kind, marks),
            };
            let corners =
                (set.kind == WangKind::Corner).then(|| [7, 1, 5, 3].map(|place| marks[place]));
            all.entry(tile.tile).or_insert(Terrain { whole, corners });
        }
    }
    all
}

/// The terrain whose cells a blob draws: it has a corner only between two edges of its own.
fn figure(set: &WangSet) -> Option<u8> {
    let mut is_loose = [false; 256];
    for pattern in set.tiles.iter().map(|tile| tile.pattern) {
        for corner in [1, 3, 5, 7] {
            let colour = pattern[corner];
            is_loose[usize::from(colour)] |=
                pattern[corner - 1] != colour || pattern[(corner + 1) % 8] != colour;
        }
    }
    let mut figures =
        (1..=set.colours.len() as u8).filter(|&colour| !is_loose[usize::from(colour)]);
    figures.next().filter(|_| set.kind != WangKind::Corner && figures.next().is_none())
}

/// The ground that most marks have. In a tie, one that blocks.
fn prevailing(kind: WangKind, marks: [Option<Ground>; 8]) -> Option<Ground> {
    let count = |ground: Ground| marks.iter().filter(|&&mark| mark == Some(ground)).count();
    let most = marks
        .into_iter()
        .flatten()
        .max_by_key(|&ground| (count(ground), !ground.is_walkable(), ground as u8))?;
    // A speck of wall in one corner of an otherwise clear tile does not block it.
    Some(most).filter(|&most| {
        kind != WangKind::Corner || count(most) > 1 || marks.iter().flatten().count() > 1
    })
}
