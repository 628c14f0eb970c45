//! A level's tiles in their looks, with an icon for each entity.

use std::collections::{BTreeMap, HashMap};

use levelsmith_core::level::{Atlas, Entity, EntityKind, Place};
use levelsmith_core::{Error, Level, Point, Result};

use super::icons::{Icon, Icons};
use super::palette::{OUTLINE, WHITE, WOOD, darker, lighter};
use super::pen::{Pen, Xy, disc, halfway, moved, slab};
use super::sheet::Scene;
use super::spread::{Pane, Spread};
use super::terrain::Terrain;
use crate::survey::{atlas_of, entities_of, required_atlas, tiles_of};

pub(super) struct TileView<'a> {
    spread: Spread,
    terrain: Terrain<'a>,
    icon_size: f32,
    /// The middles of each door's first and last tile, and its icons.
    doors: Vec<([Xy; 2], Vec<Icon<'a>>)>,
    /// The middle of each door, by its tiles.
    doorways: HashMap<Place, Xy>,
    /// By tile, from north to south.
    things: Vec<(Xy, Vec<Icon<'a>>)>,
}

/// The tiles to show: one room, the cells in use, or all.
pub(crate) fn panes(level: &Level, room: Option<Place>, crops: bool) -> Result<Vec<Pane>> {
    let whole = |floor| Pane::new(floor as u32, Point::new(0, 0), level.size().far_corner());
    let (atlas, cells) = match (room, atlas_of(level)) {
        (Some(room), _) => {
            let atlas = required_atlas(level, "a picture of one room")?;
            verify_room(atlas, room)?;
            (atlas, Pane::around([room].into_iter()))
        }
        (None, Some(atlas)) if crops => {
            let rooms = atlas.areas.iter().flat_map(|area| area.rooms.iter().copied());
            let tiles = entities_of(level).map(Entity::place).chain(ends_of_rows(level));
            (atlas, Pane::around(rooms.chain(tiles.map(|tile| atlas.cell_of(tile)))))
        }
        _ => return Ok((0..level.floors().len()).map(whole).collect()),
    };
    let (before, after) =
        atlas.room_size.map_or((-1, Point::new(1, 1)), |size| (0, size.far_corner()));
    let in_tiles = |Pane { floor, first, last, .. }| {
        let corner = |cell| atlas.corner(Place::new(cell, floor));
        Pane::new(floor, corner(first) + Point::new(before, before), corner(last) + after)
    };
    Ok(cells.into_iter().map(in_tiles).collect())
}

/// The first and last walkable tile of each row. A user may have dug beyond the rooms.
fn ends_of_rows(level: &Level) -> Vec<Place> {
    let mut ends = Vec::new();
    for floor in 0..level.floors().len() {
        let walkable = level.walkable(floor);
        for y in 0..level.size().height {
            let mut words = walkable.row(y).iter().enumerate().filter(|&(_, &word)| word != 0);
            let first =
                words.clone().next().map(|(index, word)| 64 * index as u32 + word.trailing_zeros());
            let last = words.next_back().map(|(index, word)| 64 * index as u32 + word.ilog2());
            let place = |x: u32| Place { x: x as i32, y: y as i32, floor: floor as u32 };
            ends.extend(first.into_iter().chain(last).map(place));
        }
    }
    ends
}

fn verify_room(atlas: &Atlas, room: Place) -> Result<()> {
    if atlas.room_size.is_none() {
        return Err(Error::input("a schematic has no interiors, so there is no room to draw")
            .with_help("leave out --room, or make the dungeon with --interiors true"));
    }
    let distance = |other: &&Place| {
        (
            other.floor.abs_diff(room.floor),
            u64::from(other.x.abs_diff(room.x)) + u64::from(other.y.abs_diff(room.y)),
        )
    };
    match atlas.areas.iter().flat_map(|area| &area.rooms).min_by_key(distance) {
        Some(nearest @ Place { x, y, floor }) if *nearest != room => {
            Err(Error::input(format!("the cell {room} holds no room")).with_help(format!(
                "the nearest is --room {x},{y},{floor}; the map's edges show the cells' numbers"
            )))
        }
        _ => Ok(()),
    }
}

impl<'a> TileView<'a> {
    pub fn new(level: &'a Level, panes: Vec<Pane>, scale: Option<u32>) -> Self {
        let side = Spread::side(&panes);
        let scale = scale.unwrap_or(if side > 8192 { 1 } else { (2560 / side).clamp(2, 48) });
        let (spread, icons) = (Spread::new(panes, scale, 0.0), Icons::new(level));
        let (mut doors, mut doorways, mut things) = (Vec::new(), HashMap::new(), BTreeMap::new());
        for entity in entities_of(level) {
            let ends = [entity.at, entity.far_corner()]
                .map(|at| spread.middle(Place::new(at, entity.floor)));
            let Some(first) = ends[0].or(ends[1]) else { continue };
            if let EntityKind::Door(_) = entity.kind {
                let extent = entity.far_corner() - entity.at;
                let extent = [extent.x as f32, extent.y as f32];
                let first = ends[0].unwrap_or(moved(first, extent, -spread.unit));
                let last = moved(first, extent, spread.unit);
                doors.push(([first, last], icons.of(entity)));
                doorways.extend(tiles_of(entity).map(|tile| (tile, halfway(first, last))));
            } else {
                let tile = things.entry((entity.floor, entity.at.y, entity.at.x));
                tile.or_insert((first, Vec::new())).1.extend(icons.of(entity));
            }
        }
        // In a room of many tiles, an icon may cover its neighbours so as to be seen.
        let icon_size = match atlas_of(level).and_then(|atlas| atlas.room_size) {
            Some(room) => {
                (1.25 * spread.unit).max(32f32.min(spread.unit * room.short_side() as f32 / 4.0))
            }
            None => spread.unit.max(10.0),
        };
        let (terrain, things) = (Terrain::new(level, scale), things.into_values().collect());
        Self { spread, terrain, icon_size, doors, doorways, things }
    }

    /// What lies between the ground and the icons.
    pub fn paint_fittings(&self, pen: &mut Pen) {
        // A pool of light sets a red key off from a red carpet.
        for &(middle, _) in &self.things {
            if pen.sees([middle], self.icon_size) {
                for reach in [0.66, 0.56] {
                    pen.faint(0.36).fill(&disc(middle, reach * self.icon_size), WHITE);
                }
            }
        }
        for (ends, icons) in &self.doors {
            if pen.sees(*ends, self.spread.unit) {
                self.paint_door(pen, *ends, icons[0]);
            }
        }
    }

    /// A leaf of planks in the colour of its lock. One that is open shows only its sill.
    fn paint_door(&self, pen: &mut Pen, [first, last]: [Xy; 2], icon: Icon) {
        let unit = self.spread.unit;
        let leaf = slab(moved(first, [-0.46; 2], unit), moved(last, [0.46; 2], unit), 0.12 * unit);
        if matches!(icon, Icon::Door | Icon::OneWay(_)) {
            pen.faint(0.5).fill(&leaf, lighter(WOOD, 0.15));
            return pen.stroke(&leaf, 0.08 * unit, darker(WOOD, 0.25));
        }
        pen.fill(&leaf, darker(icon.colour(), 0.18));
        let along = usize::from(last[1] - first[1] > last[0] - first[0]);
        for plank in 0..=3 * ((last[along] - first[along]) / unit) as u32 + 1 {
            let (mut from, mut to) = (moved(first, [-0.44; 2], unit), moved(last, [0.44; 2], unit));
            from[along] = first[along] + (plank as f32 - 0.5) * unit / 3.0;
            to[along] = from[along];
            pen.hatch(
                &[[from[0], from[1], to[0], to[1]]],
                0.06 * unit,
                darker(icon.colour(), 0.55),
            );
        }
        pen.stroke(&leaf, 0.1 * unit, OUTLINE);
    }
}

impl Scene for TileView<'_> {
    fn spread(&self) -> &Spread {
        &self.spread
    }

    fn spot(&self, tile: Place) -> Place {
        tile
    }

    fn position(&self, tile: Place) -> Option<Xy> {
        self.doorways.get(&tile).copied().or(self.spread.middle(tile))
    }

    fn icon_size(&self) -> f32 {
        self.icon_size
    }

    fn paint_ground(&mut self, pen: &mut Pen) {
        self.terrain.paint(pen, &self.spread);
        self.spread.write_titles(pen);
        self.paint_fittings(pen);
    }

    fn paint_icons(&self, pen: &mut Pen) {
        let size = self.icon_size;
        for ([first, last], icons) in self.doors.iter().filter(|door| door.1 != [Icon::Door]) {
            // A picture of one room has only half of each door.
            let middle = halfway(*first, *last);
            let inside =
                |axis: usize| middle[axis].min(self.spread.size[axis] - size / 2.0).max(size / 2.0);
            pen.cluster(icons, [0, 1].map(inside), size, 1.7 * size);
        }
        for (middle, icons) in &self.things {
            let is_large =
                size > self.spread.unit && icons.iter().any(|icon| matches!(icon, Icon::Boss(_)));
            let size = if is_large { 1.8 * size } else { size };
            pen.cluster(icons, *middle, size, 1.3 * size);
        }
    }
}
