//! Finds the world of a level: regions of floor, and the doors, goals and links between them.
//!
//! A door's conditions hold for a step onto it. A step off it is always allowed.

use levelsmith_core::{Regions, UnionFind};
use smallvec::SmallVec;

use super::ground::{Ground, shut_door};
use super::story::Scene;
use super::world::{Builder, NONE, Terms, Way, World};
use super::{Action, Spot};
use crate::level::{EntityKind, Place};
use crate::{Direction, Level};

/// Where a way is: the tile that it leaves, the door that it steps on, and the tile that it ends on.
struct Passage {
    tiles: (Place, Option<Place>, Place),
    is_link: bool,
}

/// A level's world, with what it takes to speak of it.
pub(super) struct Survey<'a> {
    level: &'a Level,
    passages: Vec<Passage>,
    /// For each place, its tiles.
    pub areas: Vec<u32>,
    pub walkable: u64,
    pub regions: u32,
}

/// A patch of thresholds that are alike and touch, beside a tile of another part.
#[derive(Clone, Copy)]
struct Contact {
    patch: u32,
    other: u32,
    inside: Place,
    outside: Place,
    /// Whether a step from outside is allowed, as far as its direction goes.
    lets_in: bool,
}

/// Parts are the regions of all floors, and then the patches.
struct Parts<'a> {
    level: &'a Level,
    ground: &'a Ground,
    /// For each floor its regions, and the number of the first.
    regions: Vec<(Regions<'a>, u32)>,
    of_threshold: Vec<u32>,
    first_patch: u32,
    areas: Vec<u32>,
}

impl<'a> Parts<'a> {
    fn of(level: &'a Level, ground: &'a Ground) -> Self {
        let mut areas = Vec::new();
        let label = |floor| {
            let (regions, first) = (Regions::of(floor), areas.len() as u32);
            areas.extend(regions.areas());
            (regions, first)
        };
        let regions = ground.floors.iter().map(label).collect();
        let mut patches = UnionFind::new(ground.thresholds.len() as u32);
        for (number, threshold) in (0..).zip(&ground.thresholds) {
            for side in [Direction::East, Direction::South] {
                if let Some(&other) = ground.numbers.get(&threshold.tile.step(side))
                    && let next = &ground.thresholds[other as usize]
                    && (&next.doors, next.is_goal) == (&threshold.doors, threshold.is_goal)
                {
                    patches.join(number, other);
                }
            }
        }
        let (first_patch, (mut of_threshold, count)) = (areas.len() as u32, patches.into_numbers());
        areas.resize((first_patch + count) as usize, 0);
        for part in &mut of_threshold {
            *part += first_patch;
            areas[*part as usize] += 1;
        }
        Self { level, ground, regions, of_threshold, first_patch, areas }
    }

    fn at(&self, tile: Place) -> Option<u32> {
        let (regions, first) = self.regions.get(tile.floor as usize)?;
        let patch = || Some(self.of_threshold[*self.ground.numbers.get(&tile)? as usize]);
        regions.at(tile.point()).map(|region| first + region).or_else(patch)
    }

    fn allows(&self, from: Place, to: Place, heading: Option<Direction>) -> bool {
        let only = |door: u32| shut_door(&self.level.entities[door as usize])?.only;
        self.ground
            .doors_entered(from, to)
            .all(|door| only(door).is_none_or(|only| Some(only) == heading))
    }

    /// One for each patch and part beside it: of those that let in, if any do, the middle one.
    fn contacts(&self) -> Vec<Contact> {
        let mut all = Vec::with_capacity(2 * self.of_threshold.len());
        for (threshold, &patch) in self.ground.thresholds.iter().zip(&self.of_threshold) {
            for side in Direction::ALL {
                let (inside, outside) = (threshold.tile, threshold.tile.step(side));
                if let Some(other) = self.at(outside).filter(|&other| other != patch) {
                    all.push(Contact {
                        patch,
                        other,
                        inside,
                        outside,
                        lets_in: self.allows(outside, inside, Some(side.opposite())),
                    });
                }
            }
        }
        all.sort_by_key(|contact| (contact.patch, contact.other, !contact.lets_in));
        let pairs = all.chunk_by(|a, b| (a.patch, a.other) == (b.patch, b.other));
        pairs
            .map(|pair| {
                pair[pair.partition_point(|contact| contact.lets_in == pair[0].lets_in) / 2]
            })
            .collect()
    }
}

impl<'a> Survey<'a> {
    pub fn of(level: &'a Level, ground: &Ground) -> (Self, World<'a>) {
        let parts = Parts::of(level, ground);
        let contacts = parts.contacts();
        let mut touching = UnionFind::new(parts.areas.len() as u32);
        let joins =
            contacts.iter().filter(|contact| touching.join(contact.patch, contact.other)).count();
        let (places, areas) = number_places(&parts, &contacts);
        let mut survey = Self {
            level,
            passages: Vec::with_capacity(contacts.len()),
            walkable: parts.areas.iter().map(|&area| u64::from(area)).sum(),
            regions: (parts.areas.len() - joins) as u32,
            areas,
        };

        let mut builder = Builder::new(survey.areas.len() as u32, contacts.len() / 2);
        let door_terms = |entity| {
            shut_door(entity).map_or(0..0, |door| builder.door(&door.needs, door.when.as_ref()))
        };
        let door_terms: Vec<Terms> = level.entities.iter().map(door_terms).collect();
        let mut add_way = |builder: &mut Builder<'a>, [from, to]: [u32; 2], passage: Passage| {
            let (left, door, end) = passage.tiles;
            let doors: SmallVec<[u32; 2]> =
                parts.ground.doors_entered(left, door.unwrap_or(end)).collect();
            let terms = match doors[..] {
                [door] => door_terms[door as usize].clone(),
                _ => builder.all_of(doors.iter().map(|&door| door_terms[door as usize].clone())),
            };
            builder.way(
                places[from as usize],
                places[to as usize],
                terms,
                survey.passages.len() as u32,
            );
            survey.passages.push(passage);
        };
        let step = |from, door, to| Passage { tiles: (from, door, to), is_link: false };
        for sides in contacts.chunk_by(|a, b| a.patch == b.patch) {
            for (index, &Contact { patch, other, inside, outside, lets_in }) in
                sides.iter().enumerate()
            {
                if places[patch as usize] == NONE && lets_in {
                    let beyond = sides[sides.len() - 1 - index];
                    add_way(
                        &mut builder,
                        [other, beyond.other],
                        step(outside, Some(inside), beyond.outside),
                    );
                    // A key can be spent without passing, which matters if passing cannot be undone.
                    let doors = parts.ground.doors_at(inside);
                    let can_return =
                        beyond.lets_in && beyond.other < parts.first_patch && doors.len() == 1;
                    let spends = |&door: &u32| {
                        shut_door(&level.entities[door as usize])
                            .is_some_and(|door| door.needs.iter().any(|need| need.spends))
                    };
                    if !can_return && beyond.other != other && doors.iter().any(spends) {
                        add_way(&mut builder, [other; 2], step(outside, Some(inside), outside));
                    }
                } else if places[patch as usize] != NONE && places[other as usize] != NONE {
                    if lets_in {
                        let door =
                            Some(inside).filter(|&tile| !parts.ground.doors_at(tile).is_empty());
                        add_way(&mut builder, [other, patch], step(outside, door, inside));
                    }
                    if other < parts.first_patch {
                        add_way(&mut builder, [patch, other], step(inside, None, outside));
                    }
                }
            }
        }
        for (site, entity) in (0..).zip(&level.entities) {
            let Some(part) = parts.at(entity.place()) else { continue };
            match &entity.kind {
                EntityKind::Start { holds, .. } => {
                    builder.start(places[part as usize], holds, site)
                }
                EntityKind::Goal {} => builder.goal(places[part as usize]),
                EntityKind::Item { item } => builder.pickup(places[part as usize], item, site),
                EntityKind::Switch { switch } => builder.lever(places[part as usize], switch, site),
                &EntityKind::Link { to } => {
                    if let Some(end) =
                        parts.at(to).filter(|_| parts.allows(entity.place(), to, None))
                    {
                        add_way(
                            &mut builder,
                            [part, end],
                            Passage { tiles: (entity.place(), None, to), is_link: true },
                        );
                    }
                }
                _ => {}
            }
        }
        (survey, builder.finish())
    }

    /// The tile that `way` leaves, that of the door that it steps on, and the one that it ends on.
    pub fn tiles_of(&self, way: &Way) -> (Place, Option<Place>, Place) {
        self.passages[way.site as usize].tiles
    }

    pub fn is_link(&self, way: &Way) -> bool {
        self.passages[way.site as usize].is_link
    }
}

/// Lends `work` a way to ask which place of the level's world a tile belongs to.
pub(super) fn with_places<T>(
    level: &Level,
    ground: &Ground,
    work: impl FnOnce(&dyn Fn(Place) -> Option<u32>) -> T,
) -> T {
    let parts = Parts::of(level, ground);
    let (places, _) = number_places(&parts, &parts.contacts());
    work(&|tile| Some(places[parts.at(tile)? as usize]).filter(|&place| place != NONE))
}

/// For each part its place, and for each place its tiles. A bare door between two stretches of floor
/// is no place, but a way from each to the other.
fn number_places(parts: &Parts<'_>, contacts: &[Contact]) -> (Vec<u32>, Vec<u32>) {
    let mut is_place: Vec<bool> =
        (0..parts.areas.len() as u32).map(|part| part < parts.first_patch).collect();
    for entity in &parts.level.entities {
        let ends = match entity.kind {
            EntityKind::Link { to } => [Some(entity.place()), Some(to)],
            EntityKind::Door(_) | EntityKind::Other { .. } => [None; 2],
            _ => [Some(entity.place()), None],
        };
        ends.into_iter()
            .flatten()
            .filter_map(|tile| parts.at(tile))
            .for_each(|part| is_place[part as usize] = true);
    }
    for sides in contacts.chunk_by(|a, b| a.patch == b.patch) {
        is_place[sides[0].patch as usize] |= sides.len() > 2
            || sides.iter().any(|side| !parts.ground.doors_at(side.outside).is_empty());
    }
    let mut areas = Vec::with_capacity(is_place.len());
    let number = |(&area, is_place): (&u32, bool)| {
        areas.extend(is_place.then_some(area));
        if is_place { areas.len() as u32 - 1 } else { NONE }
    };
    (parts.areas.iter().zip(is_place).map(number).collect(), areas)
}

impl Scene for Survey<'_> {
    fn spot(&self, site: u32) -> Spot {
        Spot::Tile(self.level.entities[site as usize].place())
    }

    fn passage(&self, way: &Way) -> (Spot, Action) {
        let Passage { tiles: (from, door, to), is_link } = self.passages[way.site as usize];
        let (door, to) = (door.map(Spot::Tile), Spot::Tile(to));
        (Spot::Tile(from), if is_link { Action::Link { to } } else { Action::Go { door, to } })
    }
}
