//! A level as the checker sees it: stretches of floor, and the locks and links between them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::ground::{Ground, shut_door};
use super::tiles::{Survey, with_places};
use crate::level::{EntityKind, Place};
use crate::{Error, Level, Result};

/// The graph of a level's locks, found from its tiles and entities alone.
///
/// A zone is all that can be walked without passing a link or a door that can be shut. A goal is a
/// zone of its own. An entity is named by its place in [`Level::entities`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LockGraph {
    /// For each zone, the entities in it, but for doors that can be shut and links.
    pub zones: Vec<Vec<usize>>,
    /// The ways between zones, each once.
    pub gates: Vec<Gate>,
    /// The zone of each tile, floor by floor and row by row; -1 in walls and in most shut doors.
    #[serde(skip)]
    pub tiles: Vec<i32>,
}

/// A way between two zones of a [`LockGraph`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gate {
    /// The zones at its ends.
    pub zones: [u32; 2],
    /// Whether it leads only from the first to the second.
    pub one_way: bool,
    /// The doors or the link that it takes. A step onto a goal or off a door takes none.
    pub entities: Vec<usize>,
}

impl LockGraph {
    /// The most tiles on all floors.
    const MAX_TILES: u64 = 1 << 26;

    /// That of `level`, which may have 67,108,864 tiles.
    pub fn of(level: &Level) -> Result<Self> {
        let (size, floors) = (level.size(), 0..level.floors().len() as u32);
        if size.area() * u64::from(floors.end) > Self::MAX_TILES {
            return Err(Error::input("a graph of locks is made for at most 67,108,864 tiles"));
        }
        let ground = Ground::of(level).map_err(Error::input)?;
        let (survey, world) = Survey::of(level, &ground);
        let mut zones = vec![Vec::new(); world.places() as usize];
        let mut links = rustc_hash::FxHashMap::default();
        let tiles = with_places(level, &ground, |zone_at| {
            for (number, entity) in level.entities.iter().enumerate() {
                if let EntityKind::Link { to } = entity.kind {
                    links.insert((entity.place(), to), number);
                } else if let (None, Some(zone)) = (shut_door(entity), zone_at(entity.place())) {
                    zones[zone as usize].push(number);
                }
            }
            let all = floors.flat_map(|floor| size.points().map(move |at| Place::new(at, floor)));
            all.map(|tile| zone_at(tile).map_or(-1, |zone| zone as i32)).collect()
        });

        // A door is known by its entities, and a pair of links by its ends.
        let mut gates = BTreeMap::new();
        for way in world.ways.iter().filter(|way| way.from != way.to) {
            let (left, door, end) = survey.tiles_of(way);
            let doors = ground.doors_entered(left, door.unwrap_or(end)).map(|door| door as usize);
            let doors: Vec<usize> = doors.collect();
            let link = links.get(&(left, end)).copied().filter(|_| survey.is_link(way));
            let mut ends = [left, end].map(|tile| (tile.floor, tile.y, tile.x));
            ends.sort_unstable();
            let key =
                (way.from.min(way.to), way.from.max(way.to), link.map(|_| ends), doors.clone());
            let entities = link.into_iter().chain(doors).collect();
            let gate = Gate { zones: [way.from, way.to], one_way: true, entities };
            let gate = gates.entry(key).or_insert(gate);
            gate.one_way &= gate.zones[0] == way.from;
        }
        Ok(Self { zones, gates: gates.into_values().collect(), tiles })
    }
}
