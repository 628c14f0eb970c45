//! Rooms on an endless grid.

use super::net::NONE;
use crate::Point;

/// Cells, each with its node. The cells of a node hang together, and those of linked nodes touch.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub cells: Vec<(Point, u32)>,
    /// A cell with nothing north of it, by which the piece can be grafted on another.
    pub stem: Option<Point>,
}

impl Piece {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.cells.iter().map(|&(cell, _)| cell))
    }

    pub fn centre(&self) -> Point {
        centre(self.cells.iter().map(|&(cell, _)| cell))
    }

    /// Whether `cell` lies north of the stem.
    #[inline]
    pub fn is_in_line(stem: Option<Point>, cell: Point) -> bool {
        stem.is_some_and(|stem| cell.x == stem.x && cell.y < stem.y)
    }

    /// Lengthens the stem as far as row `y`.
    pub fn raise_stem(&mut self, y: i32) {
        let Some(stem) = self.stem else { return };
        let &(_, node) =
            self.cells.iter().find(|&&(cell, _)| cell == stem).expect("a stem is a cell");
        self.cells.extend((y..stem.y).map(|y| (Point { y, ..stem }, node)));
        self.stem = Some(Point { y, ..stem });
    }

    pub fn move_by(&mut self, motion: impl Fn(Point) -> Point) {
        self.cells.iter_mut().for_each(|(cell, _)| *cell = motion(*cell));
        self.stem = self.stem.map(motion);
    }
}

/// The mean of some points, or else the origin.
pub fn centre(points: impl Iterator<Item = Point>) -> Point {
    let add = |[x, y, count]: [i64; 3], point: Point| {
        [x + i64::from(point.x), y + i64::from(point.y), count + 1]
    };
    let [x, y, count] = points.fold([0; 3], add);
    let mean = |sum: i64| (2 * sum + count).div_euclid(2 * count.max(1)) as i32;
    Point::new(mean(x), mean(y))
}

/// One of the eight ways to turn and mirror the grid. 0 leaves it be, and 0 to 3 only turn it.
#[inline]
pub fn turn(point: Point, way: u32) -> Point {
    let point = if way & 4 == 0 { point } else { Point { x: -point.x, ..point } };
    (0..way & 3).fold(point, |point, _| point.turned())
}

/// A rectangle, by its first and last cell.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub first: Point,
    pub last: Point,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let empty =
            Self { first: Point::new(i32::MAX, i32::MAX), last: Point::new(i32::MIN, i32::MIN) };
        points.into_iter().fold(empty, |Self { first, last }, Point { x, y }| Self {
            first: Point::new(first.x.min(x), first.y.min(y)),
            last: Point::new(last.x.max(x), last.y.max(y)),
        })
    }

    /// Its width and height.
    pub fn extent(self) -> Point {
        self.last - self.first + Point::new(1, 1)
    }

    pub fn middle(self) -> Point {
        self.first + Point::new(self.extent().x / 2, self.extent().y / 2)
    }

    pub fn widened(self, margin: i32) -> Self {
        let margin = Point::new(margin, margin);
        Self { first: self.first - margin, last: self.last + margin }
    }

    /// The steps from `point` into the rectangle.
    #[inline]
    pub fn steps_from(self, Point { x, y }: Point) -> i32 {
        (self.first.x - x).max(x - self.last.x).max(0)
            + (self.first.y - y).max(y - self.last.y).max(0)
    }
}

/// A number for each cell of a rectangle. All others hold [`NONE`].
pub struct Board {
    pub bounds: Bounds,
    numbers: Vec<u32>,
}

impl Board {
    pub fn new(bounds: Bounds, numbers: impl IntoIterator<Item = (Point, u32)>) -> Self {
        let extent = bounds.extent();
        let mut board = Self { bounds, numbers: vec![NONE; extent.x as usize * extent.y as usize] };
        numbers.into_iter().for_each(|(cell, number)| board.set(cell, number));
        board
    }

    #[inline]
    fn index(&self, cell: Point) -> Option<usize> {
        let (at, extent) = (cell - self.bounds.first, self.bounds.extent());
        let is_inside = (at.x as u32) < extent.x as u32 && (at.y as u32) < extent.y as u32;
        is_inside.then(|| at.y as usize * extent.x as usize + at.x as usize)
    }

    #[inline]
    pub fn at(&self, cell: Point) -> u32 {
        self.index(cell).map_or(NONE, |index| self.numbers[index])
    }

    #[inline]
    pub fn set(&mut self, cell: Point, number: u32) {
        let index = self.index(cell).expect("the cell is on the board");
        self.numbers[index] = number;
    }
}
