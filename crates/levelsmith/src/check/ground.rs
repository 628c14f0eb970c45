//! A level's floor, parted from the tiles on which a step can be refused or can end the game.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::level::{Door, Entity, EntityKind, Place};
use crate::wording::thousands;
use crate::{BitGrid, Level, Point};

/// The most tiles under all doors that can be shut, counting each door's.
const MAX_DOOR_TILES: u64 = 1 << 22;

/// A walkable tile under a goal, or under doors that can be shut.
pub(super) struct Threshold {
    pub tile: Place,
    /// By their numbers among the entities.
    pub doors: SmallVec<[u32; 1]>,
    pub is_goal: bool,
}

/// The floors without their thresholds, and the thresholds.
pub(super) struct Ground {
    pub floors: Vec<BitGrid>,
    pub thresholds: Vec<Threshold>,
    pub numbers: FxHashMap<Place, u32>,
}

impl Ground {
    pub fn of(level: &Level) -> Result<Self, String> {
        let floors =
            (0..level.floors().len()).map(|floor| level.walkable(floor).into_owned()).collect();
        let mut ground = Self { floors, thresholds: Vec::new(), numbers: FxHashMap::default() };
        let (mut covered, last) = (0, level.size().far_corner());
        for (number, entity) in (0..).zip(&level.entities) {
            if shut_door(entity).is_none() && !entity.is_goal() {
                continue;
            }
            let (near, far) = (entity.at, entity.far_corner());
            let (columns, rows) =
                (near.x.max(0)..=far.x.min(last.x), near.y.max(0)..=far.y.min(last.y));
            covered += columns.size_hint().0 as u64 * rows.size_hint().0 as u64;
            if covered > MAX_DOOR_TILES {
                return Err(format!(
                    "its doors cover more than the limit of {} tiles",
                    thousands(MAX_DOOR_TILES)
                ));
            }
            for tile in rows.flat_map(|y| {
                columns.clone().map(move |x| Place::new(Point::new(x, y), entity.floor))
            }) {
                if let Some(threshold) = ground.claim(tile) {
                    threshold.is_goal |= entity.is_goal();
                    threshold.doors.extend((!entity.is_goal()).then_some(number));
                }
            }
        }
        Ok(ground)
    }

    pub fn is_walkable(&self, tile: Place) -> bool {
        self.floors.get(tile.floor as usize).is_some_and(|floor| floor.get(tile.point()))
            || self.numbers.contains_key(&tile)
    }

    pub fn threshold(&self, tile: Place) -> Option<&Threshold> {
        self.numbers.get(&tile).map(|&number| &self.thresholds[number as usize])
    }

    pub fn doors_at(&self, tile: Place) -> &[u32] {
        self.threshold(tile).map_or(&[], |threshold| &threshold.doors)
    }

    /// The doors that a step or a link from one tile to another steps onto.
    pub fn doors_entered(&self, from: Place, to: Place) -> impl Iterator<Item = u32> {
        let left = self.doors_at(from);
        self.doors_at(to).iter().copied().filter(move |door| left.binary_search(door).is_err())
    }

    fn claim(&mut self, tile: Place) -> Option<&mut Threshold> {
        let floor = self.floors.get_mut(tile.floor as usize)?;
        if floor.get(tile.point()) {
            floor.set(tile.point(), false);
            self.numbers.insert(tile, self.thresholds.len() as u32);
            self.thresholds.push(Threshold { tile, doors: SmallVec::new(), is_goal: false });
            return self.thresholds.last_mut();
        }
        Some(&mut self.thresholds[*self.numbers.get(&tile)? as usize])
    }
}

pub(super) fn shut_door(entity: &Entity) -> Option<&Door> {
    if let EntityKind::Door(door) = &entity.kind {
        Some(door).filter(|door| !door.is_open())
    } else {
        None
    }
}
