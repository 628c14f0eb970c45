//! levelsmith's own tilesets. They are matched to a level by the same rules as a user's.
//!
//! A picture that a user has edited stays beside later exports. So a tileset whose tiles move to
//! other places must take a new name.

use std::sync::{LazyLock, OnceLock};

use levelsmith_core::city::is_city;
use levelsmith_core::level::Look::{self, *};
use levelsmith_core::level::{Properties, Tile};
use levelsmith_core::{Level, Size};

use super::sprite::ENTITY;
use super::surface::Surface;
use super::{TileDetails, Tileset, WangColour, WangKind, WangSet, WangTile};
use crate::picture::sprites::{self, Drawing, HIGHEST_CUBE, HIGHEST_ROOF, Material, SIDE};

/// A blob and the variants of its middle fill four rows.
const COLUMNS: u32 = 13;

/// The variant with no ripple or skylight, which every rim would repeat.
const PLAINEST: u8 = 3;

const SHARED: [Look; 6] = [Water, Bridge, Pedestal, Statue, Brazier, Void];
const THEMES: [(&str, &[Look]); 3] = [
    ("cave", &[Dirt, Rock, Mud, Crystal]),
    ("castle", &[Flagstone, Brick, Carpet, Mud, Rubble, Pillar]),
    ("graveyard", &[Grass, Hedge, Path, Mud, Gravestone, Tree]),
];

pub(crate) struct Sheet {
    pub tileset: Tileset,
    drawings: Vec<(u32, Drawing)>,
    picture: OnceLock<Vec<u8>>,
}

impl Sheet {
    /// The smallest that has all of a level's surfaces.
    pub(super) fn fit_for(level: &Level, surfaces: &[Surface]) -> &'static Self {
        static PUZZLE: LazyLock<Sheet> = LazyLock::new(|| {
            Sheet::new(
                "puzzle",
                (0..=HIGHEST_CUBE).map(Material::Cube).chain([Material::Look(Void)]),
            )
        });
        static CITY: LazyLock<Sheet> = LazyLock::new(|| {
            let streets = [Material::Road, Material::Avenue, Material::Look(Void)];
            Sheet::new("city", (1..=HIGHEST_ROOF).map(Material::Roof).chain(streets))
        });
        static MIXED: LazyLock<Sheet> =
            LazyLock::new(|| Sheet::new("mixed", Look::ALL.iter().copied().map(Material::Look)));
        static THEMED: [OnceLock<Sheet>; THEMES.len()] = [const { OnceLock::new() }; THEMES.len()];

        let has_all = |looks: &[Look]| {
            let has = |name: &String| looks.iter().chain(&SHARED).any(|look| look.name() == name);
            let is_met = |names: &[String]| names.is_empty() || names.iter().any(has);
            surfaces.iter().all(|surface| is_met(&surface.names) && is_met(&surface.beneath))
        };
        match THEMES.iter().zip(&THEMED).find(|((_, looks), _)| has_all(looks)) {
            _ if level.is_puzzle() => &PUZZLE,
            _ if is_city(level) => &CITY,
            Some(((name, looks), sheet)) => sheet.get_or_init(|| {
                Self::new(name, looks.iter().chain(&SHARED).copied().map(Material::Look))
            }),
            None => &MIXED,
        }
    }

    fn new(theme: &str, materials: impl Iterator<Item = Material>) -> Self {
        let (name, side) = (format!("levelsmith-{theme}"), Size::new(SIDE, SIDE));
        let tileset = Tileset::new(&name, &format!("{name}.png"), side, side);
        let mut sheet = Self { tileset, drawings: Vec::new(), picture: OnceLock::new() };
        let mut materials: Vec<_> = materials.collect();
        materials
            .sort_by_key(|material| material.joins().map(|kind| kind != WangKind::Mixed).ok_or(()));
        materials.into_iter().for_each(|material| sheet.add_material(material));
        let mut next = sheet.next_tile().next_multiple_of(COLUMNS);
        for (class, drawing) in sprites::entities() {
            let properties = Properties::from_iter([(ENTITY.into(), true.into())]);
            sheet.add(next, drawing, TileDetails { class, properties, ..TileDetails::default() });
            next += 1;
        }
        sheet.tileset.picture_size = Size::new(COLUMNS * SIDE, next.div_ceil(COLUMNS) * SIDE);
        sheet
    }

    fn next_tile(&self) -> u32 {
        self.drawings.last().map_or(0, |(tile, _)| tile + 1)
    }

    fn add(&mut self, tile: u32, drawing: Drawing, details: TileDetails) {
        self.drawings.push((tile, drawing));
        self.tileset.tiles.insert(tile, details);
    }

    fn add_material(&mut self, material: Material) {
        let (class, Tile { walkable, mut properties, .. }) =
            (material.name(), Tile::of_ground(material.ground()));
        properties.insert("walkable".into(), walkable.into());
        match material {
            Material::Look(look) => properties.insert("look".into(), look.name().into()),
            Material::Cube(height) | Material::Roof(height) => {
                properties.insert("height".into(), height.into())
            }
            Material::Road | Material::Avenue => None,
        };
        let side = f64::from(SIDE);
        let square = vec![[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]];
        let collision = if walkable { Vec::new() } else { vec![square] };
        let details = TileDetails { class, probability: 1.0, collision, properties };

        let kind = material.joins();
        let solid = kind.unwrap_or_default().mask([1; 8]);
        let rims = kind.into_iter().flat_map(patterns).filter(|&pattern| pattern != solid);
        let drawings = rims
            .map(|pattern| (pattern, PLAINEST))
            .chain((0..material.variants()).map(|variant| (solid, variant)));
        let first = self.next_tile().next_multiple_of(if kind == Some(WangKind::Mixed) {
            COLUMNS
        } else {
            1
        });
        let mut tiles = Vec::new();
        for (tile, (pattern, variant)) in (first..).zip(drawings) {
            self.add(
                tile,
                Drawing::Tile(material, pattern.map(|colour| colour != 0), variant),
                details.clone(),
            );
            // Tiled keeps no tile without a colour in a set. Its class marks the one that stands alone.
            tiles.extend((pattern != [0; 8]).then_some(WangTile { tile, pattern }));
        }
        if let Some(kind) = kind {
            let colour = WangColour {
                properties: details.properties,
                ..WangColour::new(&details.class, material.colour())
            };
            let set = WangSet {
                name: details.class,
                kind,
                colours: vec![colour],
                tiles,
                ..WangSet::default()
            };
            self.tileset.wang_sets.push(set);
        }
    }

    /// Its picture, as a PNG.
    pub fn picture(&self) -> &[u8] {
        self.picture.get_or_init(|| {
            let drawings =
                self.drawings.iter().map(|(tile, drawing)| (self.tileset.corner(*tile), drawing));
            sprites::picture(self.tileset.picture_size, drawings)
        })
    }
}

/// The 47 patterns of a blob, in which a corner needs both of its edges, or the 16 of edges alone.
fn patterns(kind: WangKind) -> impl Iterator<Item = [u8; 8]> {
    let all = (0..=u8::MAX).map(|bits| std::array::from_fn(|place| bits >> place & 1));
    all.filter(move |&pattern: &[u8; 8]| {
        let is_held =
            |corner: usize| pattern[corner] <= pattern[corner - 1] & pattern[(corner + 1) % 8];
        kind.mask(pattern) == pattern && [1, 3, 5, 7].into_iter().all(is_held)
    })
}
