//! Finds a lifted area a new place and shape.

use super::site::Site;
use crate::dungeon::Shape;
use crate::level::Place;
use crate::level::atlas::{Conduit, Connection, Purpose};
use crate::{Direction, Point, Size};

/// The walls that are looked at for an entry, and how many of the free ones compete.
const SAMPLES: u32 = 24;
const RIVALS: u32 = 3;

/// A new parent's number is this near the old one's.
const WINDOW: u32 = 12;

impl Site<'_> {
    /// Gives `area` `size` rooms: around its core, or else behind a wall that may take its branch.
    pub fn grow(&mut self, area: u32, size: usize) -> bool {
        let is_entry = |way: &Connection| way.purpose == Purpose::Branch && way.areas[1] == area;
        let branch = self.loose.iter().position(|&way| is_entry(&self.ways[way]));
        let partners = self.partners(area);
        let mut rooms = self.bonds.areas[area as usize].core.clone();
        let mut entry = None;
        if rooms.is_empty() {
            // A portal has no wall to begin at.
            match branch.filter(|&place| self.ways[self.loose[place]].kind != Conduit::Portal) {
                Some(place) => {
                    entry = self.find_entry(self.loose[place], &partners).map(|way| (place, way));
                    rooms.extend(entry.map(|(_, way)| way.rooms[1]));
                }
                None => {
                    let (was, shift) = (
                        self.areas[area as usize].rooms[0],
                        Point::new(self.stream.within(2), self.stream.within(2)),
                    );
                    rooms.extend(
                        Some(Place::new(was.point() + shift, was.floor))
                            .filter(|&cell| self.plot.is_free(cell)),
                    );
                }
            }
        }
        let Some(rooms) = Some(rooms)
            .filter(|rooms| !rooms.is_empty())
            .and_then(|rooms| self.spread(area, rooms, size, partners))
        else {
            return false;
        };
        self.areas[area as usize].rooms = rooms;
        self.set_down(area);
        if let Some((place, way)) = entry {
            self.areas[area as usize].depth = self.areas[way.areas[0] as usize].depth + 1;
            let number = self.loose.remove(place);
            self.hang(number, way);
        }
        true
    }

    /// The standing areas that `area` had a door to, other than its parent.
    fn partners(&self, area: u32) -> Vec<u32> {
        let doors =
            self.loose.iter().map(|&way| &self.ways[way]).filter(|way| way.kind == Conduit::Door);
        let other = |way: &Connection| match way.areas {
            _ if self.is_bold && way.purpose != Purpose::Branch => None,
            [own, other] if own == area => Some(other),
            [other, own]
                if own == area
                    && (way.purpose != Purpose::Branch
                        || !self.bonds.areas[area as usize].core.is_empty()) =>
            {
                Some(other)
            }
            _ => None,
        };
        doors.filter_map(other).filter(|&other| self.is_standing[other as usize]).collect()
    }

    fn steps_to(&self, cell: Place, area: u32) -> u32 {
        let steps =
            self.areas[area as usize].rooms.iter().map(|room| room.point().steps_to(cell.point()));
        steps.min().expect("an area has a room")
    }

    /// A branch from an earlier area to a free cell, near the `partners`.
    fn find_entry(&mut self, number: usize, partners: &[u32]) -> Option<Connection> {
        let (was, bonds) = (self.ways[number], self.bonds);
        let [old_parent, area] = was.areas;
        // Areas are numbered as they were grown, so those of a like number lie at a like depth.
        let near = old_parent.saturating_sub(WINDOW)..area.min(old_parent + WINDOW);
        let [least, most] = bonds.areas[area as usize].depths;
        let is_peer = |&peer: &u32| {
            self.may_move(number, 0, peer)
                && (least..=most).contains(&(self.areas[peer as usize].depth + 1))
        };
        let peers: Vec<u32> = near.filter(is_peer).collect();
        let (mut best, mut found) = (None, 0);
        for _ in 0..SAMPLES * u32::from(!peers.is_empty()) {
            let parent = self.pick(&peers);
            let rooms = &self.areas[parent as usize].rooms;
            let room = rooms[self.stream.below(rooms.len() as u32) as usize];
            let cell = match was.kind {
                Conduit::Door => room.step(self.pick(&Direction::ALL)),
                _ => Place { floor: was.rooms[1].floor, ..room },
            };
            let is_fit = room.floor == was.rooms[0].floor
                && self.plot.is_free(cell)
                && (was.kind == Conduit::Door || !self.has_link(parent, room));
            if is_fit {
                let away: u32 = partners.iter().map(|&partner| self.steps_to(cell, partner)).sum();
                let crowd = self.hung[parent as usize].len() as u32;
                let cost =
                    3 * away + crowd + 2 * u32::from(parent == old_parent) + self.stream.below(4);
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((
                        cost,
                        Connection { areas: [parent, area], rooms: [room, cell], ..was },
                    ));
                }
                found += 1;
                if found == RIVALS && partners.is_empty() {
                    break;
                }
            }
        }
        best.map(|(_, way)| way)
    }

    /// `rooms` and free cells beside them, `size` in all.
    fn spread(
        &mut self,
        area: u32,
        rooms: Vec<Place>,
        size: usize,
        partners: Vec<u32>,
    ) -> Option<Vec<Place>> {
        let may_be_block = self.shape == Shape::Mixed
            && size > 3
            && partners.is_empty()
            && self.stream.chance(0.5);
        match self.shape {
            Shape::Rectangle | Shape::Line => self.block(area, &rooms, size as u32),
            _ => may_be_block
                .then(|| self.block(area, &rooms, size as u32))
                .flatten()
                .or_else(|| self.blob(area, rooms, size, partners)),
        }
    }

    /// Any cells that touch. They reach for one partner after another.
    fn blob(
        &mut self,
        area: u32,
        mut rooms: Vec<Place>,
        size: usize,
        mut partners: Vec<u32>,
    ) -> Option<Vec<Place>> {
        let (given, mut beside, mut next) = (rooms.len(), Vec::new(), 0);
        while rooms.len() < size {
            for &room in &rooms[std::mem::replace(&mut next, rooms.len())..] {
                beside.extend(Direction::ALL.map(|side| room.step(side)));
                partners.retain(|&partner| self.steps_to(room, partner) > 1);
            }
            beside.retain(|&cell| self.plot.is_free(cell) && !rooms[..given].contains(&cell));
            let first = self.stream.below(beside.len() as u32) as usize;
            let mut cells = beside[first..].iter().chain(&beside[..first]).copied();
            let cell = match partners.first() {
                Some(&partner) => cells.min_by_key(|&cell| self.steps_to(cell, partner)),
                None => cells.next(),
            };
            let Some(cell) = cell else { break };
            self.plot.set(cell, Some(area));
            rooms.push(cell);
        }
        rooms[given..].iter().for_each(|&room| self.plot.set(room, None));
        (rooms.len() == size).then_some(rooms)
    }

    /// A rectangle, or a line, that holds `rooms`.
    fn block(&mut self, area: u32, rooms: &[Place], size: u32) -> Option<Vec<Place>> {
        let is_allowed = |shape: &Size| match self.shape {
            _ if shape.area() != u64::from(size) => false,
            Shape::Line => shape.short_side() == 1,
            Shape::Rectangle => true,
            _ => shape.short_side() > 1,
        };
        let shapes: Vec<_> =
            (1..=size).map(|width| Size::new(width, size / width)).filter(is_allowed).collect();
        shapes.first()?;
        (0..8).find_map(|_| {
            let shape = std::cmp::max_by_key(self.pick(&shapes), self.pick(&shapes), |shape| {
                shape.short_side()
            });
            let corner = rooms[0].point() - self.stream.point(shape);
            let cells = || shape.points().map(|point| Place::new(corner + point, rooms[0].floor));
            let fits = rooms.iter().all(|room| shape.contains(room.point() - corner))
                && cells()
                    .all(|cell| self.plot.is_free(cell) || self.plot.area_at(cell) == Some(area));
            let mut cells: Vec<_> = fits.then(cells)?.collect();
            cells.sort_by_key(|cell| cell.point().steps_to(rooms[0].point()));
            Some(cells)
        })
    }
}
