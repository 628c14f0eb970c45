//! Cuts a level into LDtk's levels, here called places, and gives everything its identity.

use std::collections::{BTreeSet, HashMap};

use levelsmith_core::level::{Atlas, Place, Properties};
use levelsmith_core::{Level, Point, Seed, Size};
use serde_json::json;

use super::fields::{Record, spread};
use crate::records;
use crate::survey::atlas_of;
use crate::tileset::Patch;

/// LDtk's words for [`Point::COMPASS`].
const WAYS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

/// Something that has an identity, with its numbers.
#[derive(Clone, Copy)]
pub(super) enum Iid {
    Project,
    World,
    Level(usize),
    Layer(usize, usize),
    Entity(usize),
}

pub(super) struct World<'a> {
    level: &'a Level,
    pub has_rooms: bool,
    /// All of one size.
    pub places: Vec<Patch>,
    /// For each place, the numbers of its entities.
    pub entities: Vec<Vec<usize>>,
    /// The place in each cell of the world's grid.
    cells: HashMap<Place, usize>,
    areas: HashMap<Place, usize>,
    seed: Seed,
}

impl<'a> World<'a> {
    pub fn of(level: &'a Level) -> Self {
        let rooms = atlas_of(level).and_then(|atlas| Some((atlas, atlas.room_size?)));
        let areas = rooms.iter().flat_map(|(atlas, _)| atlas.areas.iter().enumerate());
        let areas: HashMap<_, _> = areas
            .flat_map(|(number, area)| area.rooms.iter().map(move |&room| (room, number)))
            .collect();
        let (size, cells) = match rooms {
            Some((atlas, size)) => (size, used_cells(level, atlas, size, areas.keys().copied())),
            None => (
                level.size(),
                (0..level.floors().len() as u32).map(|floor| Place { x: 0, y: 0, floor }).collect(),
            ),
        };
        let patch = |cell: &Place| {
            let first = Point::new(cell.x * size.width as i32, cell.y * size.height as i32);
            Patch { floor: cell.floor as usize, first, size }
        };
        let mut world = Self {
            level,
            has_rooms: rooms.is_some(),
            places: cells.iter().map(patch).collect(),
            entities: vec![Vec::new(); cells.len()],
            cells: cells.into_iter().zip(0..).collect(),
            areas,
            seed: Seed::from(level.fingerprint().to_string().as_str()),
        };
        for (number, entity) in level.entities.iter().enumerate() {
            let place = world.place_of(entity.place());
            world.entities[place].push(number);
        }
        world
    }

    fn cell_of(&self, tile: Place) -> Place {
        let size = self.places[0].size;
        Place { x: tile.x / size.width as i32, y: tile.y / size.height as i32, ..tile }
    }

    fn cell(&self, place: usize) -> Place {
        self.cell_of(Place::new(self.places[place].first, self.places[place].floor as u32))
    }

    /// The place that an entity's tile lies in.
    pub fn place_of(&self, tile: Place) -> usize {
        self.cells[&self.cell_of(tile)]
    }

    pub fn name(&self, place: usize) -> String {
        match self.cell(place) {
            Place { floor, .. } if !self.has_rooms => format!("Floor_{floor}"),
            Place { x, y, floor: 0 } => format!("Room_{x}_{y}"),
            Place { x, y, floor } => format!("Room_{x}_{y}_floor_{floor}"),
        }
    }

    pub fn neighbours(&self, place: usize) -> impl Iterator<Item = (&'static str, usize)> {
        let cell = self.cell(place);
        let beside = Point::COMPASS.map(|step| Place::new(cell.point() + step, cell.floor));
        let stacked = [("<", cell.floor.wrapping_sub(1)), (">", cell.floor + 1)]
            .map(|(way, floor)| (way, Place { floor, ..cell }));
        WAYS.into_iter()
            .zip(beside)
            .chain(stacked)
            .filter_map(|(way, cell)| Some((way, *self.cells.get(&cell)?)))
    }

    /// A room tells of its area. The first place has what is true of the whole level, and the first
    /// of a floor what is true of that.
    pub fn fields(&self, place: usize) -> Record {
        let (floor, mut fields) = (self.places[place].floor, Properties::new());
        if place == 0 || self.places[place - 1].floor != floor {
            let layers = self.level.floors()[floor].properties.iter();
            fields.extend(layers.map(|(name, value)| (format!("floor_{name}"), value.clone())));
        }
        if place == 0 {
            fields.extend(records::of_level(self.level));
            let heights =
                self.level.floors().iter().filter_map(|floor| floor.heights.as_ref()?.iter().min());
            fields.extend(
                heights
                    .min()
                    .filter(|&&lowest| lowest < 0)
                    .map(|&lowest| ("lowest_height".into(), lowest.into())),
            );
        }
        let mut record = spread(fields, |name| {
            self.level.rules().any(|(block, _)| block == name) || name == "recipe"
        });
        if let Some((atlas, &number)) =
            self.level.atlas.as_ref().zip(self.areas.get(&self.cell(place)))
        {
            let area = &atlas.areas[number];
            let facts = json!({"number": number, "role": area.role, "depth": area.depth, "intensity": area.intensity, "theme": area.theme});
            record.extend(spread(Properties::from_iter([("area".into(), facts)]), |_| true));
        }
        record
    }

    /// A UUID that is the same whenever this level is written.
    pub fn iid(&self, thing: Iid) -> String {
        let numbers = match thing {
            Iid::Project => [0; 3],
            Iid::World => [1, 0, 0],
            Iid::Level(place) => [2, place, 0],
            Iid::Layer(place, layer) => [3, place, layer],
            Iid::Entity(number) => [4, number, 0],
        };
        let seed = numbers.into_iter().fold(self.seed, |seed, number| seed.at(number as i64));
        let [high, low] = [seed.at(0).0, seed.at(1).0];
        let groups = [
            high >> 32,
            high >> 16 & 0xffff,
            0x4000 | high & 0xfff,
            0x8000 | low >> 50,
            low & 0xffff_ffff_ffff,
        ];
        format!(
            "{:08x}-{:04x}-{:04x}-{:04x}-{:012x}",
            groups[0], groups[1], groups[2], groups[3], groups[4]
        )
    }
}

/// The rooms, and any other cell where a user has dug or put something, in reading order.
fn used_cells(
    level: &Level,
    atlas: &Atlas,
    room: Size,
    rooms: impl Iterator<Item = Place>,
) -> Vec<Place> {
    let stands = level.entities.iter().map(|entity| atlas.cell_of(entity.place()));
    let mut cells: BTreeSet<_> =
        rooms.chain(stands).map(|cell| (cell.floor, cell.y, cell.x)).collect();
    let mut row = vec![0; level.size().width as usize];
    for (floor, number) in level.floors().iter().zip(0..) {
        for y in 0..level.size().height {
            floor.tiles.map_row(
                y,
                |kind| {
                    level.legend().get(usize::from(kind)).is_some_and(|tile| tile.walkable).into()
                },
                &mut row,
            );
            let dug =
                row.chunks(room.width as usize).zip(0..).filter(|(tiles, _)| tiles.contains(&1));
            cells.extend(dug.map(|(_, x)| (number, (y / room.height) as i32, x)));
        }
    }
    cells.into_iter().map(|(floor, y, x)| Place { x, y, floor }).collect()
}
