//! A level's areas and doors as a flood fill finds them, with no look at its atlas.

use std::collections::HashMap;

use levelsmith::level::{Door, Entity, EntityKind, Place};
use levelsmith::{Direction, Level, Point};

/// Floor that doors part from other floor, and the ways between such regions.
pub struct Survey {
    pub regions: usize,
    region_of: HashMap<Place, usize>,
    /// One for each direction in which a door can be passed: from, to, and the door's number.
    pub crossings: Vec<(usize, usize, usize)>,
    pub doors: Vec<Door>,
    /// One for each link.
    pub links: Vec<(usize, usize)>,
}

pub fn covered(entity: &Entity) -> Vec<Place> {
    let (first, last) = (entity.at, entity.far_corner());
    let row = |y| (first.x..=last.x).map(move |x| Place::new(Point::new(x, y), entity.floor));
    (first.y..=last.y).flat_map(row).collect()
}

impl Survey {
    pub fn of(level: &Level) -> Self {
        let walkable: Vec<_> =
            (0..level.floors().len()).map(|floor| level.walkable(floor)).collect();
        let mut unseen: Vec<_> = walkable.iter().map(|grid| grid.clone().into_owned()).collect();
        let doors = level.entities.iter().filter_map(|entity| match &entity.kind {
            EntityKind::Door(door) => Some((covered(entity), door.clone())),
            _ => None,
        });
        let doors: Vec<_> = doors.collect();
        for tile in doors.iter().flat_map(|door| &door.0) {
            assert!(
                walkable[tile.floor as usize].get(tile.point()),
                "a door stands in a wall at {tile}"
            );
            unseen[tile.floor as usize].set(tile.point(), false);
        }

        let (mut region_of, mut regions) = (HashMap::new(), 0);
        for (floor, unseen) in (0..).zip(&mut unseen) {
            for first in level.size().points() {
                if unseen.get(first) {
                    let mut pending = vec![first];
                    while let Some(tile) = pending.pop() {
                        if level.size().contains(tile) && unseen.get(tile) {
                            unseen.set(tile, false);
                            region_of.insert(Place::new(tile, floor), regions);
                            pending.extend(tile.sides());
                        }
                    }
                    regions += 1;
                }
            }
        }

        let mut crossings = Vec::new();
        for (number, (tiles, door)) in doors.iter().enumerate() {
            let beyond = |side: Direction| {
                let mut found: Vec<_> = tiles
                    .iter()
                    .filter_map(|tile| region_of.get(&tile.step(side)).copied())
                    .collect();
                found.dedup();
                assert!(
                    found.len() <= 1,
                    "the door at {} has several regions on one side",
                    tiles[0]
                );
                found.pop()
            };
            assert_eq!(
                Direction::ALL.into_iter().filter_map(beyond).count(),
                2,
                "the door at {} has two sides",
                tiles[0]
            );
            for side in
                Direction::ALL.into_iter().filter(|&side| door.only.is_none_or(|only| only == side))
            {
                crossings.extend(
                    beyond(side.opposite()).zip(beyond(side)).map(|(from, to)| (from, to, number)),
                );
            }
        }
        let links = level.entities.iter().filter_map(|entity| match entity.kind {
            EntityKind::Link { to } => Some((region_of[&entity.place()], region_of[&to])),
            _ => None,
        });
        let (links, doors) = (links.collect(), doors.into_iter().map(|door| door.1).collect());
        Self { regions, region_of, crossings, doors, links }
    }

    pub fn region_at(&self, tile: Place) -> Option<usize> {
        self.region_of.get(&tile).copied()
    }

    pub fn region(&self, entity: &Entity) -> usize {
        self.region_of[&entity.place()]
    }
}
