//! A level as art sees it: what each tile is called, from its look, its kind and its height.

use std::borrow::Cow;

use levelsmith_core::city::{BUILDING, ROAD, is_city};
use levelsmith_core::level::{Floor, Look, Tile, Tiles};
use levelsmith_core::template::Ground;
use levelsmith_core::{Error, Level, Result};

use crate::picture::sprites::{HIGHEST_CUBE, HIGHEST_ROOF};
use crate::picture::{default_looks, ground_of, ground_under, look_of};

/// The layers of art, from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stratum {
    Ground,
    Patches,
    Walls,
    Props,
}

/// All the tiles of a level that want the same art.
pub(super) struct Surface {
    /// Its name in the legend.
    pub title: String,
    /// What a tileset may call it, the most telling first.
    pub names: Vec<String>,
    /// What it passes for where a tileset has none of those.
    pub role: Ground,
    pub is_walkable: bool,
    pub stratum: Stratum,
    pub look: Look,
    /// What the bare ground beneath it may be called. Empty if nothing shows through.
    pub beneath: Vec<String>,
    pub height: Option<u8>,
}

pub(super) struct Surfaces<'a> {
    pub all: Vec<Surface>,
    /// For each floor, each cell's place in `all`.
    pub floors: Vec<Cow<'a, Tiles>>,
}

/// What sets one surface apart from another.
#[derive(Clone, Copy, PartialEq)]
struct Traits {
    kind: u8,
    /// Unless it is its kind's default.
    look: Option<Look>,
    ground: Look,
    height: Option<u8>,
}

impl<'a> Surfaces<'a> {
    pub fn of(level: &'a Level) -> Result<Self> {
        let defaults = default_looks(level);
        let bare = defaults.iter().copied().find_map(ground_under).unwrap_or(Look::Dirt);
        let mut census = Census { defaults: &defaults, bare, found: Vec::new() };
        let is_plain = |floor: &Floor| {
            matches!(floor.tiles, Tiles::Bits(_))
                && floor.heights.is_none()
                && floor.looks(0).is_none()
        };
        let floors = match level.floors().iter().all(is_plain) {
            true => {
                let kinds = (0..2).take(defaults.len());
                census.found.extend(kinds.map(|kind| Traits {
                    kind,
                    look: None,
                    ground: bare,
                    height: None,
                }));
                level.floors().iter().map(|floor| Cow::Borrowed(&floor.tiles)).collect()
            }
            false => {
                let floors = level.floors().iter().map(|floor| census.sort(floor).map(Cow::Owned));
                floors.collect::<Result<_>>()?
            }
        };
        let surface =
            |traits: &Traits| Surface::new(level, *traits, defaults[usize::from(traits.kind)]);
        Ok(Self { all: census.found.iter().map(surface).collect(), floors })
    }
}

struct Census<'a> {
    defaults: &'a [Look],
    bare: Look,
    found: Vec<Traits>,
}

impl Census<'_> {
    fn sort(&mut self, floor: &Floor) -> Result<Tiles> {
        let size = floor.tiles.size();
        let mut cells = vec![0; size.area() as usize];
        // What was last found for a cell like this, the ground after it, and its number.
        let mut recent = [(u64::MAX, self.bare, 0); 256];
        for (y, row) in (0..).zip(cells.chunks_exact_mut(size.width as usize)) {
            floor.tiles.map_row(y, |kind| kind, row);
            let symbols = floor.looks(y).unwrap_or_default();
            let heights = floor.heights.as_ref().map(|all| &all[y as usize * row.len()..]);
            // Water or a statue lies on whatever ground came before it in its row.
            let mut ground = self.bare;
            for (x, cell) in row.iter_mut().enumerate() {
                let symbol = symbols.get(x).copied();
                let height = heights.map(|row| row[x].clamp(0, HIGHEST_CUBE.into()) as u8);
                let key = u32::from_le_bytes([
                    *cell,
                    symbol.unwrap_or(0),
                    height.unwrap_or(0),
                    ground as u8,
                ]);
                let known = &mut recent[(key.wrapping_mul(0x9e37_79b1) >> 24) as usize];
                if known.0 != u64::from(key) {
                    let look = look_of(symbol, self.defaults[usize::from(*cell)]);
                    let ground = ground_under(look).unwrap_or(ground);
                    let look = (symbol == Some(look as u8)).then_some(look);
                    *known = (
                        key.into(),
                        ground,
                        self.number(Traits { kind: *cell, look, ground, height })?,
                    );
                }
                (_, ground, *cell) = *known;
            }
        }
        Ok(Tiles::Bytes(size, cells))
    }

    fn number(&mut self, traits: Traits) -> Result<u8> {
        let place = self.found.iter().position(|&found| found == traits).unwrap_or_else(|| {
            self.found.push(traits);
            self.found.len() - 1
        });
        place.try_into().map_err(|_| {
            Error::input("the level has more than 256 combinations of tile, look and height, which is beyond the limit of tilesets")
        })
    }
}

impl Surface {
    fn new(level: &Level, traits: Traits, default: Look) -> Self {
        let tile = &level.legend()[usize::from(traits.kind)];
        let (title, role) = (tile.name.clone(), ground_of(tile));
        let look = traits.look.unwrap_or(default);
        // A look says more than `wall` does, but less than a name that the user chose.
        let looks_first = traits.look.is_some() && title == Tile::of_ground(role).name;
        let order = |look: Look, plain: &str, looks_first: bool| match looks_first {
            true => vec![look.name().to_owned(), plain.into()],
            false => vec![plain.to_owned(), look.name().into()],
        };
        let mut surface = Self {
            names: order(look, &title, looks_first),
            beneath: order(traits.ground, "floor", traits.look.is_some()),
            stratum: stratum_of(look),
            is_walkable: tile.walkable,
            height: traits.height.filter(|_| tile.walkable),
            title,
            role,
            look,
        };
        if level.is_puzzle() || is_city(level) {
            surface.make_block(level.is_puzzle());
        }
        if let Some(height) = surface.height {
            surface
                .names
                .splice(..0, [format!("{}-{height}", surface.title), format!("height-{height}")]);
        }
        if surface.look == Look::Void || surface.stratum == Stratum::Ground {
            surface.beneath.clear();
        }
        surface
    }

    /// Puzzles and cities are made of columns, not of rock and dirt.
    fn make_block(&mut self, is_puzzle: bool) {
        let height = self.height.unwrap_or(0);
        let (name, role, stratum) = match self.is_walkable {
            false => (Look::Void.name().into(), self.role, Stratum::Walls),
            true if is_puzzle => (format!("cube-{height}"), self.role, Stratum::Ground),
            true if height == 0 => (ROAD.into(), self.role, Stratum::Ground),
            true => {
                (format!("{BUILDING}-{}", height.min(HIGHEST_ROOF)), Ground::Wall, Stratum::Walls)
            }
        };
        (self.names, self.role, self.stratum) = (vec![self.title.clone(), name], role, stratum);
        (self.look, self.beneath) = match self.is_walkable {
            true => (Look::Flagstone, vec![ROAD.into(), "floor".into()]),
            false => (Look::Void, Vec::new()),
        };
    }

    /// Whether its art runs on into `other` without a rim, though that has art of its own.
    pub fn runs_into(&self, other: &Self) -> bool {
        match (self.look, other.look) {
            (Look::Water | Look::Path, Look::Bridge) | (Look::Carpet, Look::Pedestal) => true,
            (Look::Rock | Look::Hedge | Look::Brick, _) => other.stratum == Stratum::Walls,
            (Look::Bridge, beside) => beside != Look::Water,
            // An avenue has a kerb along buildings alone, and a roof has a rim where it drops.
            _ if self.height == Some(0) => {
                other.height == Some(0) && self.stratum == Stratum::Ground
            }
            _ => self.height.is_some() && other.height > self.height,
        }
    }
}

fn stratum_of(look: Look) -> Stratum {
    match look {
        Look::Dirt | Look::Grass | Look::Flagstone => Stratum::Ground,
        Look::Path | Look::Mud | Look::Carpet | Look::Pedestal | Look::Water => Stratum::Patches,
        Look::Void | Look::Rock | Look::Hedge | Look::Brick => Stratum::Walls,
        _ => Stratum::Props,
    }
}
