//! One room while it is drawn. Only looks are painted, so what a tile does cannot disagree.

use levelsmith_core::template::Ground;

use super::patch::{Patch, ones, run};
use super::rect::Rect;
use crate::level::Look;
use crate::{Direction, Point, Size};

#[derive(Clone)]
pub(super) struct Canvas {
    pub size: Size,
    /// Where things should stand, best first.
    pub spots: Vec<Point>,
    looks: Vec<Look>,
    walkable: Patch,
    water: Patch,
}

impl Canvas {
    /// A room that is all `wall`.
    pub fn new(size: Size, wall: Look) -> Self {
        let (looks, none) = (vec![wall; size.area() as usize], Patch::new(size));
        Self { size, spots: Vec::new(), looks, walkable: none, water: none }
    }

    /// All but the ring of wall.
    pub fn inner(&self) -> Rect {
        Rect::of(self.size).grown(-1)
    }

    pub fn patch(&self, rect: Rect) -> Patch {
        Patch::new(self.size).with(rect)
    }

    pub fn walkable(&self) -> &Patch {
        &self.walkable
    }

    pub fn water(&self) -> &Patch {
        &self.water
    }

    pub fn look(&self, tile: Point) -> Look {
        self.looks[tile.y as usize * self.size.width as usize + tile.x as usize]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Look]> {
        self.looks.chunks_exact(self.size.width as usize)
    }

    #[inline]
    fn paint_row(&mut self, y: i32, bits: u64, look: Look) {
        let row = &mut self.looks[y as usize * self.size.width as usize..];
        ones(bits).for_each(|x| row[x as usize] = look);
        self.walkable.set_row(y, bits, look.ground().is_walkable());
        self.water.set_row(y, bits, look.ground() == Ground::Water);
    }

    /// Paints the tiles of `patch` that lie inside the ring.
    pub fn paint(&mut self, patch: &Patch, look: Look) {
        let inner = self.inner();
        let columns = run(inner.min.x, inner.max.x);
        for y in inner.min.y..=inner.max.y {
            let bits = patch.rows()[y as usize] & columns;
            if bits != 0 {
                self.paint_row(y, bits, look);
            }
        }
    }

    #[inline]
    pub fn set(&mut self, tile: Point, look: Look) {
        self.paint_row(tile.y, 1 << tile.x, look);
    }

    /// Makes `patch` walkable, with bridges over water and `floor` through all else.
    pub fn clear(&mut self, patch: Patch, floor: Look) {
        let wet = patch & self.water;
        self.paint(&(patch - self.walkable - wet), floor);
        self.paint(&wet, Look::Bridge);
    }

    /// Opens the tiles `gap` of the ring on one side.
    pub fn open(&mut self, side: Direction, gap: u64, floor: Look) {
        for along in ones(gap) {
            self.set(Rect::of(self.size).stretch(side, 1 << along).min, floor);
        }
    }
}
