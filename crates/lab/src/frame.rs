//! The part of a map that is more than margin.

use levelsmith::{BitGrid, Point, Size};

use crate::turn::Turn;

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub corner: Point,
    pub size: Size,
}

impl Frame {
    /// The box round the set cells of `planes`, or the whole map if they have none.
    pub fn round<'a>(planes: impl Iterator<Item = &'a BitGrid>, size: Size) -> Self {
        let (mut near, mut far) = (size.far_corner(), Point::new(-1, -1));
        for plane in planes {
            for (y, row) in (0..).zip(plane.words().chunks(plane.stride())) {
                let Some(first) = row.iter().position(|&word| word != 0) else { continue };
                let last = row.iter().rposition(|&word| word != 0).unwrap_or(first);
                let left = 64 * first as i32 + row[first].trailing_zeros() as i32;
                let right = 64 * last as i32 + row[last].ilog2() as i32;
                near = Point::new(near.x.min(left), near.y.min(y));
                far = Point::new(far.x.max(right), far.y.max(y));
            }
        }
        match far - near {
            _ if far.y < 0 => Self { corner: Point::default(), size },
            span => Self { corner: near, size: Size::new(span.x as u32 + 1, span.y as u32 + 1) },
        }
    }

    /// The same with one more tile on each side, as far as a map of `size` has any.
    pub fn widened(self, size: Size) -> Self {
        let corner = Point::new((self.corner.x - 1).max(0), (self.corner.y - 1).max(0));
        let (far, last) = (self.corner + self.size.far_corner(), size.far_corner());
        let span = Point::new(last.x.min(far.x + 1), last.y.min(far.y + 1)) - corner;
        Self { corner, size: Size::new(span.x as u32 + 1, span.y as u32 + 1) }
    }

    /// Where a tile of the level lies once the box is cut out and turned.
    pub fn place(self, at: Point, turn: Turn) -> Point {
        let at = Point::new(at.x.wrapping_sub(self.corner.x), at.y.wrapping_sub(self.corner.y));
        turn.point(at, self.size)
    }
}
