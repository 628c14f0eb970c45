//! Rock and floor with rounded corners, a lit rim and a shadow.
//!
//! A tile's look depends only on the three by three tiles around it, so each is drawn once.

use levelsmith_core::{BitGrid, Point};

use super::palette::{Colour, FLOOR, LIT_ROCK, OUTLINE, ROCK, SHADOW, blend};

pub(super) struct Painter<'a> {
    floor: &'a BitGrid,
    scale: usize,
    /// By [`Around`], twice over: floor is faintly chequered, so that tiles can be counted.
    sprites: Vec<Vec<Colour>>,
}

impl<'a> Painter<'a> {
    pub fn new(floor: &'a BitGrid, scale: u32) -> Self {
        Self { floor, scale: scale as usize, sprites: vec![Vec::new(); 1024] }
    }

    /// Paints row `y` over all of `strip`.
    pub fn paint(&mut self, y: i32, strip: &mut [Colour]) {
        let (scale, width) = (self.scale, self.floor.size().width as usize);
        // Tiles past the edge repeat it, so that pictures of chunks can be laid side by side.
        let last = self.floor.size().far_corner();
        let column = |x: i32| {
            let is_floor = |row: i32| {
                self.floor.get(Point::new(x.clamp(0, last.x), (y + row - 1).clamp(0, last.y)))
            };
            (0..3).map(|row| usize::from(is_floor(row)) << row).sum::<usize>()
        };
        let mut around = column(-1) << 3 | column(0) << 6;
        for x in 0..width {
            around = around >> 3 | column(x as i32 + 1) << 6;
            let is_darker = scale >= 6 && (x + y as usize) % 2 == 1;
            let sprite = &mut self.sprites[2 * around + usize::from(is_darker)];
            if sprite.is_empty() {
                *sprite = Around(around).sprite(scale, is_darker);
            }
            for (line, pixels) in
                strip.chunks_exact_mut(width * scale).zip(sprite.chunks_exact(scale))
            {
                line[x * scale..][..scale].copy_from_slice(pixels);
            }
        }
    }
}

/// Which of nine tiles are floor: bit `3 * column + row`.
#[derive(Clone, Copy)]
pub(super) struct Around(pub usize);

impl Around {
    fn sprite(self, scale: usize, is_darker: bool) -> Vec<Colour> {
        let floor = blend(FLOOR, SHADOW, if is_darker { 0.06 } else { 0.0 });
        let offset = |pixel: usize| (pixel as f32 + 0.5) / scale as f32 - 0.5;
        let pixel = |index: usize| {
            let (x, y) = (offset(index % scale), offset(index / scale));
            if scale < 4 {
                // Too few pixels for an outline.
                let rock = blend(ROCK, LIT_ROCK, self.openness(x, y));
                return if self.0 >> 4 & 1 == 1 { floor } else { rock };
            }
            let openness = self.openness(x, y);
            let lit = blend(ROCK, LIT_ROCK, 2.0 * openness);
            let shade = 1.5 * (1.0 - openness.min(self.openness(x - 0.2, y - 0.3)));
            // Openness changes by about 1 across a tile, so `depth` is in pixels.
            let depth = (openness - 0.5) * scale as f32;
            let colour = if depth > 0.0 { blend(floor, SHADOW, shade) } else { lit };
            let pen = (scale as f32 / 20.0).max(0.5);
            blend(colour, OUTLINE, pen + 0.5 - (depth + 0.3 * pen).abs())
        };
        (0..scale * scale).map(pixel).collect()
    }

    /// From 0 in rock to 1 on floor, at a point up to a tile from the middle. The outline is at
    /// one half, and so runs between tiles that touch only at a corner.
    pub fn openness(self, x: f32, y: f32) -> f32 {
        let weights = |offset: f32| {
            let far = offset.abs();
            // A little more than a straight blend, which would scallop a diagonal wall.
            let eased = far + 0.3 * far * (1.0 - far) * (1.0 - 2.0 * far);
            if offset < 0.0 { [eased, 1.0 - eased, 0.0] } else { [0.0, 1.0 - eased, eased] }
        };
        let (columns, rows) = (weights(x), weights(y));
        (0..9)
            .filter(|bit| self.0 >> bit & 1 == 1)
            .map(|bit| columns[bit / 3] * rows[bit % 3])
            .sum()
    }
}
