//! The surveyor's sheet on which every pass works.

use std::ops::{Index, IndexMut, Range};

use levelsmith_core::Stream;

use crate::{Direction, Point, Size};

/// A tile's place on a [`Plat`]. All the plats of a city number their tiles alike.
pub(super) type Spot = u32;

/// What a tile is used for. The first three are in the order of the legend.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Building,
    Road,
    Avenue,
    Outside,
}

impl Use {
    #[inline]
    pub fn is_street(self) -> bool {
        matches!(self, Self::Road | Self::Avenue)
    }
}

/// A value for each tile, with a margin so that no look at the neighbours needs a test.
#[derive(Clone)]
pub(super) struct Plat<T> {
    pub size: Size,
    margin: u32,
    pitch: u32,
    tiles: Vec<T>,
}

impl<T: Copy> Plat<T> {
    pub fn new(size: Size, margin: u32, inside: T, outside: T) -> Self {
        // The margin at the end of one row is also that at the start of the next.
        let pitch = size.width + margin;
        let tiles = vec![outside; (pitch * (size.height + 2 * margin + 1)) as usize];
        let mut plat = Self { size, margin, pitch, tiles };
        plat.rows().for_each(|row| plat.run_mut(row).fill(inside));
        plat
    }

    /// A plat of the same shape, margin and all.
    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Plat<U> {
        let Self { size, margin, pitch, .. } = *self;
        Plat { size, margin, pitch, tiles: self.tiles.iter().copied().map(convert).collect() }
    }

    #[inline]
    pub fn spot(&self, at: Point) -> Spot {
        (self.margin * self.pitch + self.margin).wrapping_add_signed(self.offset(at))
    }

    #[inline]
    pub fn point(&self, spot: Spot) -> Point {
        let spot = spot - self.spot(Point::new(0, 0));
        Point::new((spot % self.pitch) as i32, (spot / self.pitch) as i32)
    }

    /// What `step` adds to a spot.
    #[inline]
    pub fn offset(&self, step: Point) -> i32 {
        step.y * self.pitch as i32 + step.x
    }

    /// The spot that is one step on.
    #[inline]
    pub fn next(&self, spot: Spot, way: Direction) -> Spot {
        spot.wrapping_add_signed(self.offset(way.step()))
    }

    /// The four that share a side with `spot`, clockwise from north.
    #[inline]
    pub fn sides(&self, spot: Spot) -> [Spot; 4] {
        [spot - self.pitch, spot + 1, spot + self.pitch, spot - 1]
    }

    /// The spots of each row of the map.
    pub fn rows(&self) -> impl Iterator<Item = Range<Spot>> + use<T> {
        let (first, pitch, width) = (self.spot(Point::new(0, 0)), self.pitch, self.size.width);
        (0..self.size.height).map(move |y| first + y * pitch..first + y * pitch + width)
    }

    #[inline]
    pub fn run(&self, spots: Range<Spot>) -> &[T] {
        &self.tiles[spots.start as usize..spots.end as usize]
    }

    #[inline]
    pub fn run_mut(&mut self, spots: Range<Spot>) -> &mut [T] {
        &mut self.tiles[spots.start as usize..spots.end as usize]
    }

    /// The map without its margin, row by row.
    pub fn to_rows<U>(&self, convert: impl Fn(T) -> U) -> Vec<U> {
        let mut all = Vec::with_capacity(self.size.area() as usize);
        self.rows().for_each(|row| all.extend(self.run(row).iter().map(|&tile| convert(tile))));
        all
    }
}

impl<T> Index<Spot> for Plat<T> {
    type Output = T;
    #[inline]
    fn index(&self, spot: Spot) -> &T {
        &self.tiles[spot as usize]
    }
}

impl<T> IndexMut<Spot> for Plat<T> {
    #[inline]
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.tiles[spot as usize]
    }
}

/// Takes any one out of `items`, which is not empty.
#[inline]
pub(super) fn take<T>(items: &mut Vec<T>, stream: &mut Stream) -> T {
    items.swap_remove(stream.below(items.len() as u32) as usize)
}
