//! What the tile layers of a floor come to, cell by cell. The writer paints too, to learn what the
//! tiles that it lays do not say.

use std::collections::BTreeSet;

use levelsmith_core::{Point, Result, Size};

use super::code::{Aspect, Code, NOTHING, PLAIN};
use super::meaning::{Meanings, Rule};
use super::shelf::TILE_BITS;

/// A mark, and what the tiles under it said when it was written.
pub(super) type Pairs = BTreeSet<[Code; 2]>;

pub(super) struct Canvas<'a> {
    pub meanings: &'a Meanings,
    size: Size,
    /// By [`Aspect`]. Empty for one that is not wanted.
    planes: [Vec<Code>; 4],
}

/// How one layer is painted.
pub(super) struct Brush {
    pub rule: Rule,
    /// From the layer's cells to the level's.
    pub shift: Point,
    /// Whether each tile lies astride four cells, as those of a corner set do.
    pub is_astride: bool,
    /// For a hidden layer of marks: those that still hold.
    pub holds: Option<Pairs>,
}

/// One layer being painted.
pub(super) struct Stroke<'a, 'b> {
    canvas: &'b mut Canvas<'a>,
    brush: &'b Brush,
    /// What the corners of tiles astride say, until all four of each cell are known.
    quarters: Vec<Code>,
    /// The marks that gave way to tiles which were painted since.
    outdated: u64,
}

impl<'a> Canvas<'a> {
    pub fn new(meanings: &'a Meanings, size: Size, is_wanted: impl Fn(Aspect) -> bool) -> Self {
        let cells = |aspect| if is_wanted(aspect) { size.area() as usize } else { 0 };
        Self { meanings, size, planes: Aspect::ALL.map(|aspect| vec![NOTHING; cells(aspect)]) }
    }

    pub fn plane(&self, aspect: Aspect) -> &[Code] {
        &self.planes[aspect as usize]
    }

    pub fn kinds_mut(&mut self) -> &mut [Code] {
        &mut self.planes[Aspect::Kind as usize]
    }

    /// What the layers so far say of a cell. One with no look or height of its own has that of its kind.
    #[inline]
    pub fn said(&self, aspect: Aspect, cell: usize) -> Code {
        match (aspect, self.plane(aspect)[cell]) {
            (Aspect::Look, NOTHING | PLAIN) => {
                self.meanings.usual_look(self.plane(Aspect::Kind)[cell])
            }
            (Aspect::Height, NOTHING | PLAIN) => {
                self.meanings.usual_height(self.plane(Aspect::Kind)[cell])
            }
            (_, code) => code,
        }
    }

    pub fn stroke<'b>(&'b mut self, brush: &'b Brush) -> Stroke<'a, 'b> {
        let quarters = vec![NOTHING; if brush.is_astride { self.size.area() as usize } else { 0 }];
        Stroke { canvas: self, brush, quarters, outdated: 0 }
    }
}

/// The part of a run that is on the map, and the index of its first cell.
fn clip(size: Size, at: Point, run: &[u32]) -> Option<(usize, &[u32])> {
    let run = run.get(at.x.min(0).unsigned_abs() as usize..)?;
    let first = Point::new(at.x.max(0), at.y);
    let room = size.contains(first).then(|| size.width as usize - first.x as usize)?;
    Some((first.y as usize * size.width as usize + first.x as usize, &run[..run.len().min(room)]))
}

impl Stroke<'_, '_> {
    /// Paints cells that lie side by side, from `at` in the layer.
    pub fn run(&mut self, at: Point, run: &[u32]) -> Result<()> {
        let (Brush { rule, shift, is_astride, holds }, meanings) =
            (self.brush, self.canvas.meanings);
        if !meanings
            .verify(run)
            .map_err(|(x, error)| error.at(format!("cell {}", at + Point::new(x, 0))))?
        {
            return Ok(());
        }
        let at = at + *shift;
        if *is_astride {
            self.run_astride(at, run);
            return Ok(());
        }
        let Some((first, run)) = clip(self.canvas.size, at, run) else { return Ok(()) };
        for aspect in Aspect::ALL {
            if self.canvas.plane(aspect).is_empty() {
                continue;
            }
            let table = meanings.table(aspect);
            let codes = run.iter().map(|gid| table[(gid & TILE_BITS) as usize]);
            let cells = self.canvas.planes[aspect as usize][first..].iter_mut();
            match (holds, aspect) {
                (Some(holds), _) => self.mark(aspect, (first..).zip(codes), holds),
                (None, Aspect::Kind) => {
                    cells.zip(codes).for_each(|(cell, code)| cover(cell, rule.apply(code)))
                }
                (None, _) => cells
                    .zip(codes)
                    .for_each(|(cell, code)| *cell = if code == NOTHING { *cell } else { code }),
            }
        }
        Ok(())
    }

    fn mark(&mut self, aspect: Aspect, marks: impl Iterator<Item = (usize, Code)>, holds: &Pairs) {
        let mut last_held = None;
        for (cell, code) in marks.filter(|mark| mark.1 > PLAIN) {
            let said = self.canvas.said(aspect, cell);
            let is_unopposed = said == code || said == NOTHING && aspect != Aspect::Kind;
            if is_unopposed || last_held == Some([code, said]) || holds.contains(&[code, said]) {
                (self.canvas.planes[aspect as usize][cell], last_held) = (code, Some([code, said]));
            } else {
                self.outdated += 1;
            }
        }
    }

    fn run_astride(&mut self, at: Point, run: &[u32]) {
        let meanings = self.canvas.meanings;
        for (corner, step) in
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(Point::from).into_iter().enumerate()
        {
            let Some((first, run)) = clip(self.canvas.size, at + step, run) else { continue };
            for (cell, &gid) in self.quarters[first..].iter_mut().zip(run) {
                let code = self.brush.rule.apply(meanings.corner(gid, corner));
                if code != *cell && meanings.rank(code) > meanings.rank(*cell) {
                    *cell = code;
                }
            }
        }
    }

    /// The number of marks that no longer hold.
    pub fn finish(self) -> u64 {
        let [kinds, looks, heights, _] = &mut self.canvas.planes;
        kinds.iter_mut().zip(&self.quarters).for_each(|(cell, &code)| cover(cell, code));
        for plane in [looks, heights] {
            let covered = plane.iter_mut().zip(&self.quarters).filter(|pair| *pair.1 > PLAIN);
            covered.for_each(|(cell, _)| *cell = NOTHING);
        }
        self.outdated
    }
}

/// A tile of which nothing is known does not hide what lies under it.
#[inline(always)]
pub(super) fn cover(cell: &mut Code, code: Code) {
    *cell = if code > PLAIN { code } else { code.max(*cell) };
}
