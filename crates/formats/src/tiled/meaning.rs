//! What each tile of a map's tilesets says about the cell that it is painted on.

use std::ops::Range;

use levelsmith_core::city::BUILDING;
use levelsmith_core::level::{Legend, Look, Properties, Tile};
use levelsmith_core::template::Ground;
use levelsmith_core::{Error, Result};

use super::code::{
    Aspect, Code, FIRST_GROUND, FIRST_KIND, GROUNDS, LEVEL_GROUND, NOTHING, PLAIN, height_code,
};
use super::rules;
use super::shelf::{MAX_TILES, Stock, Stocks, TILE_BITS, no_tile};
use super::sprites::SPRITE;
use super::terrain::{Roles, Terrain, terrains};
use crate::picture::ground_of;
use crate::tileset::{TileDetails, Tileset};

/// What a layer says of its tiles.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    /// For those that do not say.
    code: Code,
    /// Whether it holds for the others too.
    is_binding: bool,
}

pub(super) struct Meanings {
    pub legend: Legend,
    /// Whether any tile has a height.
    pub has_heights: bool,
    /// The tiles of a built-in tileset that show entities.
    pub sprites: Range<u32>,
    /// For each aspect, by the number of a tile in the map.
    tables: [Vec<Code>; 4],
    /// The kinds at a tile's top left, top right, bottom left and bottom right.
    corners: Vec<[Code; 4]>,
    /// The numbers between two tilesets, in order.
    gaps: Vec<Range<u32>>,
    /// By the code of a kind.
    grounds: Vec<Option<Ground>>,
    /// The code of each of the [`GROUNDS`].
    usual: [Code; 4],
    /// The kind of a city's roofs.
    building: Option<Code>,
}

impl Rule {
    #[inline(always)]
    pub fn apply(self, code: Code) -> Code {
        if code == PLAIN || self.is_binding && code != NOTHING { self.code } else { code }
    }

    pub fn is_binding(self) -> bool {
        self.is_binding
    }
}

impl Meanings {
    pub fn new(stocks: &Stocks, legend: Legend, roles: &Roles) -> Result<Self> {
        let kinds = || legend.iter().map(ground_of);
        let usual =
            std::array::from_fn(|index| match kinds().position(|kind| kind == GROUNDS[index]) {
                Some(place) => Self::code_at(place as u8),
                None => FIRST_GROUND + index as Code,
            });
        let grounds =
            [None; 2].into_iter().chain(GROUNDS.into_iter().chain(kinds()).map(Some)).collect();
        let (tables, corners, gaps) =
            (Aspect::ALL.map(|_| vec![NOTHING]), vec![[NOTHING; 4]], Vec::new());
        let building = legend
            .iter()
            .position(|kind| kind.name == BUILDING)
            .map(|place| Self::code_at(place as u8));
        let mut meanings = Self {
            legend,
            has_heights: false,
            sprites: 0..0,
            tables,
            corners,
            gaps,
            grounds,
            usual,
            building,
        };
        // Roles are those of the first tileset.
        let (none, is_kind) = (Roles::new(), FIRST_KIND..meanings.kind_codes() as Code);
        if !roles.values().all(|code| is_kind.contains(code)) {
            return Err(Error::input(
                "`levelsmith.terrains` names a kind of tile that the legend lacks",
            ));
        }
        let nexts = stocks.0.keys().skip(1).copied().chain([MAX_TILES]);
        for ((&first, stock), next) in stocks.0.iter().zip(nexts) {
            meanings
                .gaps
                .extend(Some(meanings.corners.len() as u32..first).filter(|gap| !gap.is_empty()));
            let count = stock.count.unwrap_or(MAX_TILES).min(next - first);
            let title = || format!("tileset {}", super::syntax::quoted(&stock.tileset.name));
            meanings
                .add(stock, first, count, if first == 1 { roles } else { &none })
                .map_err(|error| error.at(title()))?;
        }
        meanings.has_heights = meanings.table(Aspect::Height).iter().any(|&code| code > PLAIN);
        Ok(meanings)
    }

    fn add(&mut self, stock: &Stock, first: u32, count: u32, roles: &Roles) -> Result<()> {
        let end = (first + count) as usize;
        for (table, blank) in self.tables.iter_mut().zip([PLAIN, NOTHING, NOTHING, NOTHING]) {
            table.resize(end, blank);
        }
        self.corners.resize(end, [PLAIN; 4]);
        let (unknown, terrains) = (TileDetails::default(), terrains(&stock.tileset, roles, self));
        let bare = terrains.range(..count).filter(|tile| !stock.tileset.tiles.contains_key(tile.0));
        for (&id, tile) in
            stock.tileset.tiles.range(..count).chain(bare.map(|tile| (tile.0, &unknown)))
        {
            let (gid, terrain) = (first + id, terrains.get(&id));
            let codes = match stock.marks.get(&id) {
                Some(&mark) => self.mark(mark),
                None => {
                    let kind = self.kind(tile, &stock.tileset, terrain, roles);
                    self.codes(tile, kind).map_err(|error| error.at(format!("tile {id}")))?
                }
            };
            self.tables.iter_mut().zip(codes).for_each(|(table, code)| table[gid as usize] = code);
            self.corners[gid as usize] =
                terrain.and_then(|terrain| terrain.corners).unwrap_or([codes[0]; 4]);
            if codes[0] == PLAIN
                && tile.properties.contains_key(SPRITE)
                && (self.sprites.is_empty() || self.sprites.end == gid)
            {
                self.sprites =
                    if self.sprites.is_empty() { gid } else { self.sprites.start }..gid + 1;
            }
        }
        Ok(())
    }

    /// A mark that was copied from another map may name a kind which this one lacks.
    fn mark(&self, (aspect, code): (Aspect, Code)) -> [Code; 4] {
        let is_sound = match aspect {
            Aspect::Kind => code >= FIRST_KIND && usize::from(code) < self.kind_codes(),
            Aspect::Height => true,
            Aspect::Look | Aspect::Colour => (0x20..0x7f).contains(&code),
        };
        Aspect::ALL.map(|each| if each == aspect && is_sound { code } else { NOTHING })
    }

    fn kind(
        &self,
        tile: &TileDetails,
        tileset: &Tileset,
        terrain: Option<&Terrain>,
        roles: &Roles,
    ) -> Code {
        let cast = terrain.filter(|terrain| terrain.is_cast).map(|terrain| terrain.whole);
        if let Some(code) = cast.or_else(|| roles.get(&tile.class.to_lowercase()).copied()) {
            return code;
        }
        let by_class = || {
            rules::by_name(&tile.class)
                .filter(|ground| ground.is_walkable() || !rules::is_harmless(&tile.properties))
        };
        let ground = (rules::by_properties(&tile.properties))
            .or_else(|| self.grounds[usize::from(terrain?.whole)])
            .or_else(|| rules::is_covered(tile, tileset).then_some(Ground::Wall))
            .or_else(by_class);
        // `building-3` is a `building`.
        let name = tile.class.rsplit_once('-').filter(|parts| parts.1.parse::<u32>().is_ok());
        let name = name.map_or(tile.class.as_str(), |parts| parts.0);
        let is_named = |kind: &Tile| {
            kind.name == name
                && ground
                    .map_or(!name.is_empty() && !tile.properties.contains_key(SPRITE), |ground| {
                        ground.is_walkable() == kind.walkable
                    })
        };
        let named = self.legend.iter().position(is_named).map(|place| Self::code_at(place as u8));
        named.or(ground.map(|ground| self.code_of(ground))).unwrap_or(PLAIN)
    }

    /// What a tile of this kind says of each aspect. It hides the look and height of those under it.
    fn codes(&self, tile: &TileDetails, kind: Code) -> Result<[Code; 4]> {
        let ground = self.grounds[usize::from(kind)];
        let look = rules::look_named(&tile.class).filter(|look| Some(look.ground()) == ground);
        let height = tile.properties.get("height").and_then(|height| height.as_i64());
        let none = if ground.is_some() { PLAIN } else { NOTHING };
        Ok([
            kind,
            look.map_or(none, |look| look as Code),
            height.map_or(Ok(none), height_code)?,
            NOTHING,
        ])
    }

    /// The rule of a layer or a shape with these names and properties.
    pub fn rule<const N: usize>(&self, names: [&str; N], properties: &Properties) -> Rule {
        let binding = rules::by_properties(properties)
            .or(names.iter().any(|name| rules::is_binding(name)).then_some(Ground::Wall));
        let ground = binding.or_else(|| names.into_iter().find_map(rules::by_name));
        Rule {
            code: ground.map_or(PLAIN, |ground| self.code_of(ground)),
            is_binding: binding.is_some(),
        }
    }

    /// Whether `run` has any tile. An error comes with the place of its cell.
    pub fn verify(&self, run: &[u32]) -> Result<bool, (i32, Error)> {
        let highest = run.iter().fold(0, |highest, gid| highest.max(gid & TILE_BITS));
        if highest as usize >= self.corners.len()
            || self.gaps.first().is_some_and(|gap| gap.start <= highest)
        {
            let is_missing = |gid: u32| {
                let gap = self.gaps.get(self.gaps.partition_point(|gap| gap.end <= gid));
                gid as usize >= self.corners.len() || gap.is_some_and(|gap| gap.contains(&gid))
            };
            if let Some((x, gid)) = (0..).zip(run).find(|(_, gid)| is_missing(*gid & TILE_BITS)) {
                return Err((x, no_tile(gid & TILE_BITS)));
            }
        }
        Ok(highest != 0)
    }

    pub fn table(&self, aspect: Aspect) -> &[Code] {
        &self.tables[aspect as usize]
    }

    /// The kind at one corner of a cell's tile, as it is flipped.
    #[inline]
    pub fn corner(&self, gid: u32, corner: usize) -> Code {
        // Tiled swaps the axes first, then mirrors across, then down. This undoes them.
        let unflipped = corner ^ (gid >> 31) as usize ^ (gid >> 29 & 2) as usize;
        let source = if gid >> 29 & 1 == 1 { [0, 2, 1, 3][unflipped] } else { unflipped };
        self.corners[(gid & TILE_BITS) as usize][source]
    }

    /// Of the tiles that share a cell, the highest counts: a quarter of wall blocks it.
    pub fn rank(&self, code: Code) -> (bool, Code) {
        (self.blocks(code), code)
    }

    /// One more than the last code of a kind.
    pub fn kind_codes(&self) -> usize {
        self.grounds.len()
    }

    pub fn code_at(place: u8) -> Code {
        FIRST_KIND + Code::from(place)
    }

    pub fn code_of(&self, ground: Ground) -> Code {
        self.usual[ground as usize]
    }

    /// A kind's place in the legend, or else the ground that the legend lacks.
    pub fn place(&self, code: Code) -> Result<usize, Ground> {
        code.checked_sub(FIRST_KIND)
            .map(usize::from)
            .ok_or_else(|| GROUNDS[usize::from(code - FIRST_GROUND)])
    }

    #[inline]
    pub fn blocks(&self, code: Code) -> bool {
        self.grounds[usize::from(code)].is_some_and(|ground| !ground.is_walkable())
    }

    /// In a city, a building that is painted with a tile of no height has one storey.
    #[inline]
    pub fn usual_height(&self, kind: Code) -> Code {
        self.building.map_or(NOTHING, |building| LEVEL_GROUND + Code::from(kind == building))
    }

    #[inline]
    pub fn usual_look(&self, kind: Code) -> Code {
        (match self.grounds[usize::from(kind)] {
            None if kind == NOTHING => Look::Void,
            Some(Ground::Wall) => Look::Rock,
            Some(Ground::Water) => Look::Water,
            Some(Ground::Slow) => Look::Mud,
            None | Some(Ground::Floor) => Look::Dirt,
        }) as Code
    }
}
