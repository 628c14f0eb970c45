//! What the tiles of Wang sets stand for.

use std::collections::BTreeMap;

use levelsmith_core::Level;

use super::code::{Code, NOTHING, PLAIN};
use super::meaning::Meanings;
use super::rules::by_properties;
use crate::tileset::{Patterns, Tileset, Tiling, Turns, WangColour, WangKind};

/// The kind that each terrain of the user's tileset was laid for, which its name may not tell. A
/// key is the numbers of a Wang set and a colour, or a class of tiles.
pub(super) type Roles = BTreeMap<String, Code>;

#[derive(Clone, Copy)]
pub(super) struct Terrain {
    /// Where the tile lies on one cell.
    pub whole: Code,
    /// Where it lies astride four: top left, top right, bottom left and bottom right.
    pub corners: Option<[Code; 4]>,
    /// Whether it has one of the [`Roles`].
    pub is_cast: bool,
}

fn key(set: usize, colour: u8) -> String {
    format!("{set}.{colour}")
}

pub(super) fn roles(level: &Level, tiling: &Tiling<'_>) -> Roles {
    let mut roles = Roles::new();
    for role in tiling.roles.iter().filter(|_| !tiling.is_built_in()) {
        let place = level
            .legend()
            .iter()
            .position(|tile| (&tile.name, tile.walkable) == (&role.name, role.is_walkable));
        let name =
            role.colour.map_or_else(|| role.title.to_lowercase(), |(set, colour)| key(set, colour));
        roles
            .entry(name)
            .or_insert(Meanings::code_at(place.expect("it is one of the legend's") as u8));
    }
    roles
}

/// By tile. Of several sets, the first that has a known terrain on the tile counts.
pub(super) fn terrains(
    tileset: &Tileset,
    roles: &Roles,
    meanings: &Meanings,
) -> BTreeMap<u32, Terrain> {
    let mut all = BTreeMap::new();
    for (number, set) in tileset.wang_sets.iter().enumerate() {
        let kind = |(colour, terrain): (u8, &WangColour)| {
            // A set of one colour often has the telling name, and its colour none.
            let of_set =
                || WangColour::new(&set.name, [0; 3]).ground().filter(|_| set.colours.len() == 1);
            let ground = by_properties(&terrain.properties).or(terrain.ground()).or_else(of_set);
            let role = roles.get(&key(number, colour)).copied();
            (
                role.or(ground.map(|ground| meanings.code_of(ground))).unwrap_or(PLAIN),
                role.is_some(),
            )
        };
        let kinds: Vec<_> = [(NOTHING, false)]
            .into_iter()
            .chain((1..=u8::MAX).zip(&set.colours).map(kind))
            .collect();
        let kind = |colour: u8| kinds[usize::from(colour)];
        let patterns = Patterns::new(tileset, set, Turns::default());
        let lone = patterns.lone_tiles().map(|(tile, colour)| (tile, [colour; 8]));
        for (tile, pattern) in lone.chain(set.tiles.iter().map(|tile| (tile.tile, tile.pattern))) {
            let colours = || set.kind.places().map(|place| pattern[place]);
            if colours().all(|colour| kind(colour).0 <= PLAIN) {
                continue;
            }
            let corners = (set.kind == WangKind::Corner)
                .then(|| [7, 1, 5, 3].map(|place| kind(pattern[place]).0));
            let whole = match corners {
                // Most of it, and in a tie what blocks.
                Some(corners) => {
                    let share = |&code: &Code| {
                        (
                            corners.iter().filter(|&&other| other == code).count(),
                            meanings.rank(code),
                        )
                    };
                    corners.into_iter().max_by_key(share)
                }
                // A terrain draws its own rim, so the tile is the highest one's.
                None => colours()
                    .max_by_key(|&colour| patterns.rank(colour))
                    .map(|colour| kind(colour).0),
            };
            let is_cast = colours().any(|colour| kind(colour).1);
            all.entry(tile).or_insert(Terrain {
                whole: whole.unwrap_or(NOTHING),
                corners,
                is_cast,
            });
        }
    }
    all
}
