//! Grows a tree of areas outward from the start.

use levelsmith_core::Stream;

use super::draft::Draft;
use super::quota::Quota;
use super::shapes;
use crate::level::Place;
use crate::level::atlas::Role;
use crate::{Direction, Point};

/// Stands in the plot for cells that are held for the boss and the exit.
const HELD: u32 = u32::MAX - 1;

/// Growth goes on from this many of the latest sides, so that areas close in number are close on
/// the map, and no key lies a world away from its door.
const RECENT: usize = 64;

struct Growth<'a> {
    quota: &'a Quota,
    stream: &'a mut Stream,
    draft: Draft,
    /// Sides of rooms that may lead to a new area.
    frontier: Vec<(Place, Direction)>,
    /// Where the sides of the latest area begin in the frontier.
    latest: usize,
    /// A room of the deepest area, then the cells held for the boss and the exit.
    lair: [Place; 3],
    /// Of this many sides, the one that is most hemmed in is taken. Loops need rooms that touch.
    samples: u32,
    /// Whether areas are as large as they may be, for the same reason.
    is_ample: bool,
}

/// None if the grid runs out. `failures` are earlier attempts, after which growth is tighter.
pub(super) fn grow(quota: &Quota, count: u32, failures: u64, stream: &mut Stream) -> Option<Draft> {
    let strain = if quota.breaches() > 0 { failures.min(40) as u32 } else { 0 };
    let reach = |side: u32| (side / 4 + stream.below(side - side / 2)) as i32;
    let [x, y] = [quota.grid.width, quota.grid.height].map(reach);
    let start = Place::new(Point::new(x, y), 0);
    let mut growth = Growth {
        quota,
        draft: Draft::new(quota, count),
        frontier: Vec::with_capacity(2 * RECENT),
        latest: 0,
        lair: [start; 3],
        samples: (2 + 8 * quota.breaches() / count + strain / 3).min(12),
        is_ample: strain > 4 + stream.below(16),
        stream,
    };
    growth.lair = growth.find_lair(&[start])?;
    growth.hold_lair(Some(HELD));
    growth.add(Role::Start, vec![start], None);

    let outer = count - quota.lair();
    let lopsided = (strain > 20).then(|| growth.stream.below(quota.floors));
    let entrance_step = (outer / quota.floors / quota.params.entrances).clamp(1, 4);
    let mut entrances = 1;
    for floor in 0..quota.floors {
        let (grown, floors_left) = (growth.draft.areas.len() as u32, quota.floors - floor);
        let end = match lopsided {
            _ if floors_left == 1 => outer,
            Some(large) if floor < large => grown + 1,
            Some(_) => outer + 1 - floors_left,
            None => grown + (outer - grown) / floors_left,
        };
        let end = if floor == 0 {
            end.max((quota.params.entrances - 1) * entrance_step + 1)
        } else {
            end
        };
        let mut free = quota.grid.area();
        for number in grown..end {
            let is_entrance = entrances < quota.params.entrances && number % entrance_step == 0;
            entrances += u32::from(is_entrance);
            let role = if is_entrance { Role::Start } else { Role::Plain };
            let size = if is_entrance { 1 } else { growth.draw_size(free, end - number) };
            match floor > 0 && number == grown {
                true => growth.descend(floor, size)?,
                false => while !growth.sprout(role, size)? {},
            }
            free -= growth.draft.areas[number as usize].rooms.len() as u64;
        }
        if floor > 0 && end <= grown {
            return None;
        }
    }

    let Growth { mut draft, lair, .. } = growth;
    for (role, pair) in
        [Role::Boss, Role::Exit].into_iter().zip(lair.windows(2)).take(quota.lair() as usize)
    {
        draft.add_area(role, vec![pair[1]], Some(pair[0]));
    }
    (draft.areas.len() == count as usize).then_some(draft)
}

impl Growth<'_> {
    /// A size that leaves room for the other areas that the floor must still hold.
    fn draw_size(&mut self, free: u64, areas_left: u32) -> u32 {
        let rooms = self.quota.rooms;
        let share = (3 * free / 4 / u64::from(areas_left)).saturating_sub(rooms.least.into());
        let spare = (2 * share).min((rooms.most - rooms.least).into()) as u32;
        rooms.least + if self.is_ample { spare } else { self.stream.below(spare + 1) }
    }

    /// Tries one side of the frontier, which is then dropped for good. None if there is none left.
    fn sprout(&mut self, role: Role, size: u32) -> Option<bool> {
        let end = self.frontier.len();
        let straightness = 1.0 - self.quota.params.branching;
        let goes_on = self.latest < end && self.stream.chance(straightness * straightness);
        let first = if goes_on { self.latest } else { end.saturating_sub(RECENT) };
        let mut draw = || first + self.stream.below((end - first) as u32) as usize;
        let hemmed = |&index: &usize| {
            let cell = self.frontier[index].0.step(self.frontier[index].1);
            Point::COMPASS
                .iter()
                .filter(|&&step| {
                    self.draft.plot.area_at(Place::new(cell.point() + step, cell.floor)).is_some()
                })
                .count()
        };
        let index = match self.samples {
            _ if end == 0 => return None,
            1 => draw(),
            samples => (0..samples).map(|_| draw()).max_by_key(hemmed)?,
        };
        let (from, side) = self.frontier.remove(index);
        self.latest -= usize::from(index < self.latest);
        Some(self.settle(role, size, from, from.step(side)))
    }

    /// Begins a floor below a room of the deepest area, or failing that of a late one.
    fn descend(&mut self, floor: u32, size: u32) -> Option<()> {
        self.frontier.clear();
        let deepest = self.draft.plot.area_at(self.lair[0])?;
        let above =
            [deepest].into_iter().chain((0..self.draft.areas.len() as u32).rev().take(RECENT));
        let rooms = above.filter_map(|area| self.draft.areas[area as usize].rooms.last().copied());
        let heads: Vec<Place> = rooms.filter(|room| room.floor + 1 == floor).collect();
        heads
            .into_iter()
            .any(|head| self.settle(Role::Plain, size, head, Place { floor, ..head }))
            .then_some(())
    }

    /// Makes an area at `cell`, unless it is cramped, or is the deepest and has no room for the boss.
    fn settle(&mut self, role: Role, size: u32, from: Place, cell: Place) -> bool {
        let plot = &mut self.draft.plot;
        if !plot.is_free(cell) {
            return false;
        }
        let rooms = match role {
            Role::Start => Some(vec![cell]),
            _ => shapes::find(self.quota, plot, cell, size, self.stream),
        };
        let Some(rooms) = rooms else { return false };
        let depth = |room| self.draft.plot.area_at(room).map(|area| self.draft.depth(area));
        if depth(from) == depth(self.lair[0]) {
            self.hold_lair(None);
            let moved = self.find_lair(&rooms);
            self.lair = moved.unwrap_or(self.lair);
            self.hold_lair(Some(HELD));
            if moved.is_none() {
                return false;
            }
        }
        self.add(role, rooms, Some(from));
        true
    }

    fn add(&mut self, role: Role, rooms: Vec<Place>, from: Option<Place>) {
        self.draft.add_area(role, rooms, from);
        self.latest = self.frontier.len();
        let Draft { areas, plot, .. } = &self.draft;
        for &room in &areas[areas.len() - 1].rooms {
            // A held cell is freed when the boss moves on.
            let is_open = |side: &Direction| {
                plot.is_free(room.step(*side)) || plot.area_at(room.step(*side)) == Some(HELD)
            };
            self.frontier
                .extend(Direction::ALL.into_iter().filter(is_open).map(|side| (room, side)));
        }
    }

    /// Free cells in a row of steps from one of `rooms`, which are not on the plot yet.
    fn find_lair(&mut self, rooms: &[Place]) -> Option<[Place; 3]> {
        let turn = self.stream.below(4) as usize;
        let sides = |cell: Place| {
            let all = (0..4).map(move |side| cell.step(Direction::ALL[(turn + side) % 4]));
            all.filter(|&cell| self.draft.plot.is_free(cell) && !rooms.contains(&cell))
        };
        rooms.iter().rev().find_map(|&room| {
            sides(room).find_map(|boss| match self.quota.lair() {
                1 => Some([room, boss, boss]),
                _ => sides(boss).next().map(|exit| [room, boss, exit]),
            })
        })
    }

    fn hold_lair(&mut self, holder: Option<u32>) {
        self.lair[1..].iter().for_each(|&cell| self.draft.plot.set(cell, holder));
    }
}
