use std::ops::Range;

use crate::{BitGrid, Point};

/// A band of rows that cells are drawn on. What falls outside it is left out.
pub(super) struct Canvas<'a> {
    words: &'a mut [u64],
    stride: usize,
    rows: Range<u32>,
    width: u32,
    /// The corner of the square that `outline` is measured from.
    pub origin: Point,
    pub outline: Vec<Point>,
    spans: Vec<Range<i32>>,
}

impl<'a> Canvas<'a> {
    pub fn new(words: &'a mut [u64], rows: Range<u32>, width: u32) -> Self {
        let stride = words.len() / rows.len();
        Self {
            words,
            stride,
            rows,
            width,
            origin: Point::default(),
            outline: Vec::new(),
            spans: Vec::new(),
        }
    }

    pub fn fill_outline(&mut self) {
        let rows = || self.outline.iter().map(|at| at.y);
        let Some((top, bottom)) = rows().min().zip(rows().max()) else { return };
        self.spans.clear();
        self.spans.resize((bottom - top + 1) as usize, Range { start: i32::MAX, end: i32::MIN });
        for at in &self.outline {
            let span = &mut self.spans[(at.y - top) as usize];
            *span = span.start.min(at.x)..span.end.max(at.x + 1);
        }
        for y in top..=bottom {
            self.fill(y, self.spans[(y - top) as usize].clone());
        }
    }

    pub fn stroke_outline(&mut self, width: i32) {
        for index in 0..self.outline.len() {
            let corner = self.outline[index] - Point::new(width / 2, width / 2);
            for y in corner.y..corner.y + width {
                self.fill(y, corner.x..corner.x + width);
            }
        }
    }

    #[inline]
    fn fill(&mut self, y: i32, columns: Range<i32>) {
        let y = (self.origin.y + y) as u32;
        if self.rows.contains(&y) {
            let row = &mut self.words[(y - self.rows.start) as usize * self.stride..];
            let [from, to] = [columns.start, columns.end]
                .map(|x| (self.origin.x + x).clamp(0, self.width as i32) as u32);
            for (index, bits) in BitGrid::pieces(from..to) {
                row[index] |= bits;
            }
        }
    }
}
