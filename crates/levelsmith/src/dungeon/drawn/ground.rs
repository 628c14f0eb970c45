//! Gives each wing its cells, floor by floor, and each staircase its two rooms.

use std::collections::VecDeque;

use levelsmith_core::{Groups, Stream};

use super::Brief;
use super::flat::{self, Bounds, Breach, Link, Net, Wish, centre};
use super::mission::rooms_for;
use super::storeys::Storeys;
use crate::dungeon::plot::Plot;
use crate::level::Place;
use crate::params::Span;
use crate::{Direction, Point, Rejection, Size};

/// The most rooms that a landing grows by, to lie right over its stairs.
const LONGEST_UNDERPASS: usize = 5;

/// So many cells are within a level's limit of tiles, even in rooms of the greatest size.
const ALWAYS_DRAWABLE: u64 = Size::MAX_AREA / (64 * 64);

pub struct Ground {
    pub grid: Size,
    /// The wing in each cell, and the cells of each wing.
    pub plot: Plot,
    pub rooms: Vec<Vec<Place>>,
    /// The rooms at the ends of each of [`Storeys::stairs`].
    pub stairs: Vec<[Place; 2]>,
}

impl Ground {
    pub fn lay(
        brief: &Brief,
        storeys: &Storeys,
        is_frugal: bool,
        stream: &mut Stream,
    ) -> Result<Self, Rejection> {
        let links = brief.mission.net.links.iter().zip(&storeys.meetings);
        let links = links.map(|(&link, &ends)| Link { ends, ..link });
        let net = Net::new(
            storeys.wings.len() as u32,
            links.filter(|link| matches!(storeys.floors_of(link.ends), [a, b] if a == b)).collect(),
        );
        let mut wishes = wishes(brief, storeys, &net, is_frugal, stream)?;
        let mut rooms = vec![Vec::new(); storeys.wings.len()];
        let mut spare = vec![brief.limits.most; brief.mission.areas.len()];
        storeys
            .wings
            .iter()
            .zip(&wishes)
            .for_each(|(wing, wish)| spare[wing.area as usize] -= wish.limits.least);

        let floors: Vec<u32> = storeys.wings.iter().map(|wing| wing.floor).collect();
        let floors = Groups::new(&floors, brief.floors);
        for floor in 0..brief.floors {
            let wings = floors.members(floor);
            for [laid, next] in storeys.stairs().flat_map(|[a, b]| [[a, b], [b, a]]) {
                if !rooms[laid as usize].is_empty() {
                    wishes[next as usize].anchor.get_or_insert_with(|| {
                        centre(rooms[laid as usize].iter().map(|room: &Place| room.point()))
                    });
                }
            }
            let wish = |&wing: &u32| {
                let Wish { limits: Span { least, .. }, .. } = wishes[wing as usize];
                let most = least + spare[storeys.wings[wing as usize].area as usize];
                Wish { limits: Span { least, most }, ..wishes[wing as usize] }
            };
            let local = |wing| wings.partition_point(|&other| other < wing) as u32;
            let links = net.links.iter().filter(|link| storeys.floors_of(link.ends)[0] == floor);
            let links = links.map(|link| Link { ends: link.ends.map(local), ..*link }).collect();
            let wished: Vec<_> = wings.iter().map(wish).collect();
            for (cell, node) in
                flat::lay(&Net::new(wings.len() as u32, links), &wished, brief.size, stream)
                    .map_err(rejection)?
            {
                let wing = wings[node as usize] as usize;
                rooms[wing].push(Place::new(cell, floor));
                let spare = &mut spare[storeys.wings[wing].area as usize];
                let is_extra = rooms[wing].len() as u32 > wishes[wing].limits.least;
                *spare = spare.checked_sub(is_extra.into()).ok_or(rejection(Breach::Rooms))?;
            }
        }

        let mut ground = Self::crop(brief, rooms)?;
        let mut loads = Plot::new(ground.grid, brief.floors);
        for wings in storeys.stairs() {
            let area = storeys.wings[wings[1] as usize].area;
            ground.build_stairs(wings, &mut spare[area as usize], &mut loads);
        }
        Ok(ground)
    }

    /// Without a size from the user, the grid is just large enough.
    fn crop(brief: &Brief, mut rooms: Vec<Vec<Place>>) -> Result<Self, Rejection> {
        let bounds = Bounds::around(rooms.iter().flatten().map(|room| room.point()));
        let extent = Size::new(bounds.extent().x as u32, bounds.extent().y as u32);
        let (grid, origin) =
            brief.size.map_or((extent, bounds.first), |size| (size, Point::default()));
        if grid.area() > brief.ample_grid().area().max(ALWAYS_DRAWABLE / u64::from(brief.floors)) {
            return Err(rejection(Breach::Size));
        }
        let mut plot = Plot::new(grid, brief.floors);
        for (wing, rooms) in (0..).zip(&mut rooms) {
            for room in rooms {
                *room = Place::new(room.point() - origin, room.floor);
                plot.set(*room, Some(wing));
            }
        }
        Ok(Self { grid, plot, rooms, stairs: Vec::new() })
    }

    /// Picks two rooms with few stairs yet: right above each other, if a short passage allows.
    fn build_stairs(&mut self, wings: [u32; 2], spare: &mut u32, loads: &mut Plot) {
        let load = |room: Place| loads.area_at(room).unwrap_or(0);
        let [near, far] = wings.map(|wing| &self.rooms[wing as usize]);
        let is_foot = |cell: Place| {
            let foot = Place { floor: near[0].floor, ..cell };
            self.plot.area_at(foot) == Some(wings[0]) && load(foot) + load(cell) == 0
        };
        let passage = self.passage(far, LONGEST_UNDERPASS.min(*spare as usize), is_foot);
        let rooms = match passage {
            Some((head, cells)) => {
                let foot = Place { floor: near[0].floor, ..head };
                *spare -= cells.len() as u32;
                cells.iter().for_each(|&cell| self.plot.set(cell, Some(wings[1])));
                self.rooms[wings[1] as usize].extend(cells);
                [foot, head]
            }
            None => {
                let pick = |rooms: &[Place], to: Place| {
                    *rooms
                        .iter()
                        .min_by_key(|&&room| (load(room), room.point().steps_to(to.point())))
                        .expect("a wing has a room")
                };
                let foot = pick(near, far[0]);
                [foot, pick(far, foot)]
            }
        };
        rooms.iter().for_each(|&room| loads.set(room, Some(loads.area_at(room).unwrap_or(0) + 1)));
        self.stairs.push(rooms);
    }

    /// The nearest cell that `is_end` picks, and the free cells that lead there from `rooms`.
    fn passage(
        &self,
        rooms: &[Place],
        longest: usize,
        is_end: impl Fn(Place) -> bool,
    ) -> Option<(Place, Vec<Place>)> {
        let mut queue: VecDeque<_> = rooms.iter().map(|&room| (room, Vec::new())).collect();
        let mut seen = Vec::new();
        while let Some((cell, trail)) = queue.pop_front() {
            if is_end(cell) {
                return Some((cell, trail));
            }
            for next in Direction::ALL.map(|side| cell.step(side)) {
                if trail.len() < longest && self.plot.is_free(next) && !seen.contains(&next) {
                    seen.push(next);
                    queue.push_back((next, [&trail[..], &[next]].concat()));
                }
            }
        }
        None
    }
}

/// The rooms that each wing would like. A frugal one likes no more than it needs.
fn wishes(
    brief: &Brief,
    storeys: &Storeys,
    net: &Net,
    is_frugal: bool,
    stream: &mut Stream,
) -> Result<Vec<Wish>, Rejection> {
    let Brief { mission, limits, .. } = brief;
    let (mut stairs, mut landings) = (vec![0; storeys.wings.len()], vec![0; mission.areas.len()]);
    storeys.stairs().flatten().for_each(|wing| stairs[wing as usize] += 1);
    storeys.wings[landings.len()..].iter().for_each(|wing| landings[wing.area as usize] += 1);
    let wish = |wing: u32| {
        let needed = rooms_for(net.doors(wing));
        let Some(&landings) = landings.get(wing as usize) else {
            return Ok(Wish { rooms: needed, limits: Span { least: 1, ..*limits }, anchor: None });
        };
        let most = limits
            .most
            .checked_sub(landings)
            .filter(|&most| most > 0)
            .ok_or(rejection(Breach::Rooms))?;
        let least = limits.least.saturating_sub(landings).max(1);
        let liked =
            if is_frugal { 1 } else { brief.draw_rooms(wing, stream).saturating_sub(landings) };
        let things = mission.areas[wing as usize].items.len() as u32 + 2 * stairs[wing as usize];
        let rooms = liked
            .max(needed)
            .max(stairs[wing as usize].min(4))
            .max(things.div_ceil(6))
            .clamp(least, most);
        Ok(Wish { rooms, limits: Span { least, most }, anchor: None })
    };
    (0..net.nodes).map(wish).collect()
}

fn rejection(breach: Breach) -> Rejection {
    let (cause, help, param) = match breach {
        Breach::Size => (
            "the graph did not fit on the grid",
            "use a larger --size or more --floors, or leave --size out",
            "size",
        ),
        Breach::Rooms => (
            "an area could not reach all its doors within its number of rooms",
            "use a wider range of --rooms, or leave it out",
            "rooms",
        ),
    };
    Rejection { cause: cause.into(), help, param }
}
