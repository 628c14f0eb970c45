//! Rectangles of tiles in a room.

use levelsmith_core::Stream;

use crate::{Direction, Point, Size};

/// The tiles from one corner to the other, both included. It is empty if they have crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub fn new([left, right]: [i32; 2], [top, bottom]: [i32; 2]) -> Self {
        Self { min: Point::new(left, top), max: Point::new(right, bottom) }
    }

    pub fn of(size: Size) -> Self {
        Self { min: Point::default(), max: size.far_corner() }
    }

    pub fn at(tile: Point) -> Self {
        Self { min: tile, max: tile }
    }

    pub fn columns(self) -> [i32; 2] {
        [self.min.x, self.max.x]
    }

    pub fn rows(self) -> [i32; 2] {
        [self.min.y, self.max.y]
    }

    pub fn width(self) -> i32 {
        self.max.x - self.min.x + 1
    }

    pub fn height(self) -> i32 {
        self.max.y - self.min.y + 1
    }

    pub fn short_side(self) -> i32 {
        self.width().min(self.height())
    }

    pub fn area(self) -> i32 {
        self.width().max(0) * self.height().max(0)
    }

    /// With `by` more tiles all round, or fewer if it is negative.
    pub fn grown(self, by: i32) -> Self {
        self.widened(Point::new(by, by))
    }

    pub fn widened(self, by: Point) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn shifted(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The least rectangle that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(
            [self.min.x.min(other.min.x), self.max.x.max(other.max.x)],
            [self.min.y.min(other.min.y), self.max.y.max(other.max.y)],
        )
    }

    /// What lies in both.
    pub fn within(self, other: Self) -> Self {
        Self::new(
            [self.min.x.max(other.min.x), self.max.x.min(other.max.x)],
            [self.min.y.max(other.min.y), self.max.y.min(other.max.y)],
        )
    }

    pub fn holds(self, other: Self) -> bool {
        self.hull(other) == self
    }

    /// Its tile that is nearest to `tile`.
    pub fn clamp(self, tile: Point) -> Point {
        Point::new(tile.x.clamp(self.min.x, self.max.x), tile.y.clamp(self.min.y, self.max.y))
    }

    /// Its middle tile. Along a side of even length there are two.
    pub fn middle(self) -> Self {
        self.widened(Point::new((1 - self.width()) / 2, (1 - self.height()) / 2))
    }

    /// Its outermost line of tiles on one side.
    pub fn edge(self, side: Direction) -> Self {
        match side {
            Direction::North => Self::new(self.columns(), [self.min.y; 2]),
            Direction::East => Self::new([self.max.x; 2], self.rows()),
            Direction::South => Self::new(self.columns(), [self.max.y; 2]),
            Direction::West => Self::new([self.min.x; 2], self.rows()),
        }
    }

    /// The part of that line from the lowest of `bits` to the highest.
    pub fn stretch(self, side: Direction, bits: u64) -> Self {
        let (edge, ends) = (self.edge(side), [bits.trailing_zeros() as i32, bits.ilog2() as i32]);
        match runs_east(side) {
            true => Self::new(ends, edge.rows()),
            false => Self::new(edge.columns(), ends),
        }
    }

    /// With `depth` more lines of tiles toward `way`.
    pub fn extended(self, way: Direction, depth: i32) -> Self {
        self.hull(self.shifted(way.step() * depth))
    }

    pub fn any_tile(self, stream: &mut Stream) -> Point {
        self.min + stream.point(Size::new(self.width() as u32, self.height() as u32))
    }

    pub fn tiles(self) -> impl Iterator<Item = Point> {
        let row = move |y| (self.min.x..=self.max.x).map(move |x| Point::new(x, y));
        (self.min.y..=self.max.y).flat_map(row)
    }
}

/// Whether a room's `side` runs from west to east.
pub(super) fn runs_east(side: Direction) -> bool {
    side.step().x == 0
}

/// The next side, clockwise.
pub(super) fn after(side: Direction) -> Direction {
    Direction::ALL[(side as usize + 1) % 4]
}
