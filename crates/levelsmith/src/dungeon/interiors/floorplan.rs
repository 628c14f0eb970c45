//! The rooms of a layout, and what lies on each of their sides.

use super::patch::run;
use super::rect::{after, runs_east};
use crate::dungeon::Layout;
use crate::dungeon::plot::Plot;
use crate::level::Place;
use crate::level::atlas::Conduit;
use crate::{Direction, Point, Size};

pub(super) struct Floorplan {
    pub room_size: Size,
    pub grid: Size,
    pub floors: u32,
    /// Area by area.
    pub rooms: Vec<Room>,
    /// The number of the room in each cell.
    plot: Plot,
}

pub(super) struct Room {
    pub cell: Place,
    pub area: usize,
    /// Clockwise from north. None where it is shut.
    pub sides: [Option<Opening>; 4],
}

/// A side that leads to another room. Its bits count from the west or north end.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub to: usize,
    pub has_door: bool,
    /// Whether `gap` came with the layout.
    pub is_fixed: bool,
    /// The tiles that are walkable for certain.
    pub gap: u64,
    /// The tiles that open too, where both rooms have floor behind them.
    pub seam: u64,
}

impl Floorplan {
    /// A plan in which only the fixed openings have their gaps yet.
    pub fn new(layout: &Layout, room_size: Size) -> Self {
        let (atlas, floors) = (&layout.atlas, layout.floors);
        let plot = Plot::new(atlas.grid, floors);
        let mut plan = Self { room_size, grid: atlas.grid, floors, rooms: Vec::new(), plot };
        for (area, cells) in atlas.areas.iter().map(|area| &area.rooms).enumerate() {
            for &cell in cells {
                let number = plan.rooms.len();
                plan.plot.set(cell, Some(number as u32));
                plan.rooms.push(Room { cell, area, sides: [None; 4] });
                for side in Direction::ALL {
                    let next = plan.plot.area_at(cell.step(side)).map(|next| next as usize);
                    if let Some(next) = next.filter(|&next| plan.rooms[next].area == area) {
                        plan.join(number, side, Opening::to(next, false));
                    }
                }
            }
        }
        for way in atlas.connections.iter().filter(|way| way.kind == Conduit::Door) {
            let [from, to] = way.rooms.map(|cell| plan.room_at(cell));
            let side = way.direction().expect("a door joins rooms that touch");
            plan.join(from, side, Opening::to(to, true));
        }
        for fixed in &layout.fixed_sides {
            let number = plan.room_at(fixed.room);
            let gap = fixed.open & plan.whole_side(fixed.side);
            if let Some(opening) = plan.rooms[number].side(fixed.side).filter(|_| gap != 0) {
                plan.join(number, fixed.side, Opening { is_fixed: true, gap, ..opening });
            }
        }
        plan
    }

    /// Gives a side of a room, and the side that faces it, the same opening.
    pub fn join(&mut self, room: usize, side: Direction, opening: Opening) {
        self.rooms[room].sides[side as usize] = Some(opening);
        self.rooms[opening.to].sides[side.opposite() as usize] =
            Some(Opening { to: room, ..opening });
    }

    /// Lets `settle` fill in each opening that is not fixed, once for the two rooms.
    pub fn settle(&mut self, mut settle: impl FnMut(&Self, usize, Direction, Opening) -> Opening) {
        for room in 0..self.rooms.len() {
            for side in [Direction::East, Direction::South] {
                if let Some(opening) = self.rooms[room].side(side).filter(|it| !it.is_fixed) {
                    self.join(room, side, settle(self, room, side, opening));
                }
            }
        }
    }

    pub fn room_at(&self, cell: Place) -> usize {
        self.plot.area_at(cell).expect("a layout names only its own rooms") as usize
    }

    /// The top left tile of a room.
    pub fn corner(&self, room: &Room) -> Point {
        let Size { width, height } = self.room_size;
        Point::new(room.cell.x * width as i32, room.cell.y * height as i32)
    }

    /// The tiles along a side, with both corners.
    pub fn length(&self, side: Direction) -> i32 {
        (if runs_east(side) { self.room_size.width } else { self.room_size.height }) as i32
    }

    /// A bit for each tile between a side's corners.
    pub fn whole_side(&self, side: Direction) -> u64 {
        run(1, self.length(side) - 2)
    }

    /// Whether four rooms flow together at the corner where `side` ends, going clockwise.
    pub fn is_inner_corner(&self, room: usize, side: Direction) -> bool {
        let round = |first, then| {
            self.rooms[room].flows_to(first).and_then(|next| self.rooms[next].flows_to(then))
        };
        round(side, after(side)).is_some() && round(after(side), side).is_some()
    }
}

impl Room {
    pub fn side(&self, side: Direction) -> Option<Opening> {
        self.sides[side as usize]
    }

    pub fn openings(&self) -> impl Iterator<Item = (Direction, Opening)> + Clone + use<> {
        Direction::ALL.into_iter().zip(self.sides).filter_map(|(side, it)| Some((side, it?)))
    }

    /// The room beyond a side, if floor and water may run on into it.
    pub fn flows_to(&self, side: Direction) -> Option<usize> {
        self.side(side).filter(|it| !it.has_door && !it.is_fixed).map(|it| it.to)
    }
}

impl Opening {
    fn to(room: usize, has_door: bool) -> Self {
        Self { to: room, has_door, is_fixed: false, gap: 0, seam: 0 }
    }
}
