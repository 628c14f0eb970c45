//! The floors of the level, onto which rooms are pasted.

use levelsmith_core::template::Ground;

use super::canvas::Canvas;
use super::floorplan::{Floorplan, Room};
use super::patch::ones;
use super::rect::Rect;
use crate::dungeon::Dungeon;
use crate::level::{Floor, Legend, Look, Place, Tile, Tiles};
use crate::{Direction, Generator, Level, Point, Size};

/// The legend, in the order in which a level file's reader puts it.
const GROUNDS: [Ground; 4] = [Ground::Wall, Ground::Water, Ground::Slow, Ground::Floor];

/// For each symbol of a look, its place in the legend.
const KINDS: [u8; 256] = {
    let (mut kinds, mut index) = ([0; 256], 0);
    while index < Look::ALL.len() {
        let look = Look::ALL[index];
        while GROUNDS[kinds[look as usize] as usize] as u8 != look.ground() as u8 {
            kinds[look as usize] += 1;
        }
        index += 1;
    }
    kinds
};

pub(super) struct Sheets {
    size: Size,
    /// For each floor, each tile's place in the legend.
    kinds: Vec<Vec<u8>>,
    /// For each floor and row, the symbols of the looks.
    looks: Vec<Vec<Vec<u8>>>,
}

impl Sheets {
    pub fn new(plan: &Floorplan) -> Self {
        let (grid, room) = (plan.grid, plan.room_size);
        let size = Size::new(grid.width * room.width, grid.height * room.height);
        let void = || vec![Look::Void as u8; size.width as usize];
        Self {
            size,
            kinds: (0..plan.floors).map(|_| vec![0; size.area() as usize]).collect(),
            looks: (0..plan.floors).map(|_| (0..size.height).map(|_| void()).collect()).collect(),
        }
    }

    fn get(&self, tile: Point, floor: u32) -> Look {
        let symbol = self.looks[floor as usize][tile.y as usize][tile.x as usize];
        Look::of_symbol(symbol).expect("only looks are written")
    }

    /// Writes `looks` from `first` eastward.
    #[inline]
    fn write(&mut self, first: Place, looks: &[Look]) {
        let (x, y, floor) = (first.x as usize, first.y as usize, first.floor as usize);
        let kinds = &mut self.kinds[floor][y * self.size.width as usize + x..];
        for ((kind, symbol), &look) in
            kinds.iter_mut().zip(&mut self.looks[floor][y][x..]).zip(looks)
        {
            (*kind, *symbol) = (KINDS[look as usize], look as u8);
        }
    }

    pub fn paste(&mut self, plan: &Floorplan, room: &Room, canvas: &Canvas) {
        for (y, looks) in (0..).zip(canvas.rows()) {
            self.write(Place::new(plan.corner(room) + Point::new(0, y), room.cell.floor), looks);
        }
    }

    /// Lets floor and water run on through the walls between the rooms of an area. A tile opens
    /// only next to floor, which is in reach already.
    pub fn stitch(&mut self, plan: &Floorplan) {
        let ring = Rect::of(plan.room_size);
        for room in &plan.rooms {
            for side in [Direction::East, Direction::South] {
                for along in ones(room.side(side).map_or(0, |opening| opening.seam)) {
                    let near = plan.corner(room) + ring.stretch(side, 1 << along).min;
                    let walls = Rect::at(near).extended(side, 1);
                    self.blend(
                        walls,
                        [near - side.step(), near + side.step() * 2],
                        room.cell.floor,
                    );
                }
            }
        }
        for (number, room) in plan.rooms.iter().enumerate() {
            let has_seam = room.side(Direction::East).is_some_and(|opening| opening.seam != 0);
            if has_seam && plan.is_inner_corner(number, Direction::East) {
                let near = plan.corner(room) + ring.max;
                let around = [(0, -1), (-1, 0), (0, 2), (2, 0)].map(|step| near + step.into());
                self.blend(
                    Rect { min: near, max: near + Point::new(1, 1) },
                    around,
                    room.cell.floor,
                );
            }
        }
    }

    /// Makes `walls` like the tiles `around` them, unless one of those is wall.
    fn blend<const N: usize>(&mut self, walls: Rect, around: [Point; N], floor: u32) {
        let plainness = |look: Look| match (look.ground(), look) {
            (Ground::Wall, _) => 0,
            (Ground::Water, _) => 1,
            (_, Look::Dirt | Look::Grass | Look::Flagstone) => 2,
            (_, Look::Bridge) => 4,
            _ => 3,
        };
        let looks = around.map(|tile| self.get(tile, floor));
        let look = looks.into_iter().min_by_key(|&look| plainness(look));
        if let Some(look) = look.filter(|look| look.ground() != Ground::Wall) {
            walls.tiles().for_each(|tile| self.write(Place::new(tile, floor), &[look]));
        }
    }

    pub fn into_level(self) -> Level {
        let legend = Legend::new(GROUNDS.map(Tile::of_ground).into()).expect("the symbols differ");
        let floors =
            self.kinds.into_iter().map(|kinds| Floor::flat(Tiles::Bytes(self.size, kinds)));
        let mut level =
            Level::new(Dungeon::NAME, legend, floors.collect()).expect("the size was checked");
        let text = |row| String::from_utf8(row).expect("looks are ASCII");
        level.set_looks(self.looks.into_iter().map(|rows| rows.into_iter().map(text).collect()));
        level
    }
}
