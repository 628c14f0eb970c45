//! Finds a loose way a new place, once all areas stand again.

use super::bonds::span;
use super::site::Site;
use crate::Direction;
use crate::level::Place;
use crate::level::atlas::{Conduit, Connection, Purpose};

/// An area with this many second ways takes no other's.
const MOST_SECOND_WAYS: usize = 2;

impl Site<'_> {
    /// Hangs a way in or between the areas that were `lifted`, if any place suits it. Given
    /// `yards`, a locked way must lead between two of them, and an open one stay within one.
    pub fn rehang(&mut self, number: usize, lifted: &[u32], yards: Option<&[u32]>) -> bool {
        let was = self.ways[number];
        let mut places = match was.kind {
            Conduit::Door => self.walls(number, lifted),
            Conduit::Stairs => self.link_ends(was),
            Conduit::Portal => self.portal_ends(number, lifted),
        };
        let is_open = self.layout.doors[number].needs.is_empty();
        places.retain(|way| {
            let [a, b] = way.areas.map(|area| area as usize);
            yards.is_none_or(|yards| is_open == (yards[a] == yards[b])) && self.suits(number, way)
        });
        self.stream.shuffle(&mut places);
        let way = places
            .into_iter()
            .min_by_key(|way| way.areas.map(|area| self.second_ways(area)).iter().sum::<usize>());
        way.map(|way| self.hang(number, way)).is_some()
    }

    /// The walls between areas that the two ends of a door may move to.
    fn walls(&self, number: usize, lifted: &[u32]) -> Vec<Connection> {
        let (was, mut walls) = (self.ways[number], Vec::new());
        let tied = (0..2).find(|&end| self.bonds.ways[number].is_tied[end]);
        for end in (0..2).filter(|&end| tied.is_none_or(|tied| tied == end)) {
            let may_move = |end, area| self.may_move(number, end, area);
            let areas = if tied.is_some() { &was.areas[end..=end] } else { lifted };
            for &area in areas.iter().filter(|&&area| may_move(end, area)) {
                for &room in &self.areas[area as usize].rooms {
                    for beyond in Direction::ALL.map(|side| room.step(side)) {
                        let Some(other) = self
                            .plot
                            .area_at(beyond)
                            .filter(|&other| other != area && may_move(1 - end, other))
                        else {
                            continue;
                        };
                        let mut way =
                            Connection { areas: [area, other], rooms: [room, beyond], ..was };
                        way.areas.rotate_left(end);
                        way.rooms.rotate_left(end);
                        walls.push(way);
                    }
                }
            }
        }
        walls
    }

    /// Rooms for a portal, in its own areas or in others. It stays worth the taking.
    fn portal_ends(&mut self, number: usize, lifted: &[u32]) -> Vec<Connection> {
        const SAMPLES: usize = 16;
        let was = self.ways[number];
        let mut places = self.link_ends(was);
        for _ in 0..SAMPLES {
            let areas = [0, 1].map(|end| {
                Some(self.pick(lifted))
                    .filter(|&area| self.may_move(number, end, area))
                    .unwrap_or(was.areas[end])
            });
            places.extend(self.link_ends(Connection { areas, ..was }));
        }
        let length = |way: &Connection| way.rooms[0].point().steps_to(way.rooms[1].point());
        places.retain(|way| length(way) >= length(&was).min(3));
        places
    }

    /// Rooms for the ends of a staircase or a portal. Stairs that led straight up still do.
    fn link_ends(&mut self, was: Connection) -> Vec<Connection> {
        let is_straight = was.rooms[0].point() == was.rooms[1].point();
        let [near, far] = [0, 1].map(|end| {
            let (area, floor) = (was.areas[end], was.rooms[end].floor);
            let rooms =
                self.areas[area as usize].rooms.iter().copied().filter(|room| room.floor == floor);
            let bare: Vec<_> = rooms.clone().filter(|&room| !self.has_link(area, room)).collect();
            if bare.is_empty() { rooms.collect() } else { bare }
        });
        let place = |room: Place| {
            let other = if is_straight {
                Place { floor: was.rooms[1].floor, ..room }
            } else {
                self.pick(&far)
            };
            (far.contains(&other) && other != room)
                .then_some(Connection { rooms: [room, other], ..was })
        };
        near.into_iter().filter(|_| !far.is_empty()).filter_map(place).collect()
    }

    fn suits(&self, number: usize, way: &Connection) -> bool {
        let (was, [a, b]) = (&self.ways[number], way.areas);
        let depths = way.areas.map(|area| self.areas[area as usize].depth);
        let is_level = match way.purpose {
            Purpose::Branch => a < b && depths[0] + 1 == depths[1],
            _ => {
                self.bonds.is_drawn || span(&self.areas, way.areas) <= self.bonds.ways[number].span
            }
        };
        let is_crowded = |end: usize| {
            way.areas[end] != was.areas[end] && self.second_ways(way.areas[end]) >= MOST_SECOND_WAYS
        };
        // A second door between two areas is no loop, unless it was one before.
        let clashes = |other: &Connection| {
            [way.rooms, [way.rooms[1], way.rooms[0]]].contains(&other.rooms)
                || !self.bonds.ways[number].is_twin && other.areas.contains(&b)
        };
        is_level
            && !(way.purpose != Purpose::Branch && (0..2).any(is_crowded))
            && !self.ways_in(a).any(clashes)
    }

    fn ways_in(&self, area: u32) -> impl Iterator<Item = &Connection> {
        self.hung[area as usize].iter().map(|&way| &self.ways[way])
    }

    fn second_ways(&self, area: u32) -> usize {
        self.ways_in(area).filter(|way| way.purpose != Purpose::Branch).count()
    }

    pub fn has_link(&self, area: u32, room: Place) -> bool {
        self.ways_in(area).any(|way| way.kind != Conduit::Door && way.rooms.contains(&room))
    }
}
