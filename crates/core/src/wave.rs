//! Breadth-first search that moves a word of cells at a time.

use crate::{BitGrid, Cell, Point, Run};

/// What a [`Wave`] looks for.
pub struct Search<'a, Shore, Accept> {
    /// The cells that the wave may enter.
    pub ground: &'a BitGrid,
    /// For a word's index, its cells at which the wave stops.
    pub shore: Shore,
    /// Whether a shore cell ends the search. Shore cells side by side must agree.
    pub accept: Accept,
    /// The most steps to take.
    pub reach: u32,
}

/// The reusable memory of searches on grids of one size. A search costs only what it visits.
#[derive(Debug)]
pub struct Wave {
    /// Two bits a cell: 0 if unvisited, else 1 + its depth modulo 3, which is enough to walk back.
    marks: Vec<[u64; 2]>,
    /// The words that have marks.
    visited: Vec<u32>,
    front: Vec<(u32, u64)>,
    next: Vec<(u32, u64)>,
    path: Vec<Point>,
}

impl Wave {
    /// A wave for grids of the size of `grid`.
    pub fn new(grid: &BitGrid) -> Self {
        let marks = vec![[0; 2]; grid.words().len()];
        Self { marks, visited: Vec::new(), front: Vec::new(), next: Vec::new(), path: Vec::new() }
    }

    /// A shortest way between an accepted shore cell, which comes first, and `sources`. It ends
    /// early if it passes a shore cell that the wave met and did not accept.
    #[inline(always)]
    pub fn find<Shore: Fn(usize) -> u64, Accept: Fn(Cell) -> bool>(
        &mut self,
        sources: impl IntoIterator<Item = Run>,
        search: &Search<'_, Shore, Accept>,
    ) -> Option<&[Point]> {
        self.front.clear();
        for run in sources {
            for (word, bits) in BitGrid::pieces(run) {
                self.marks[word][0] |= bits;
                self.visited.push(word as u32);
                self.front.push((word as u32, bits));
            }
        }
        let found = self.spread(search);
        if let Some((cell, depth)) = found {
            self.walk_back(search, cell, depth);
        }
        for word in self.visited.drain(..) {
            self.marks[word as usize] = [0; 2];
        }
        found.map(|_| self.path.as_slice())
    }

    #[inline(always)]
    fn spread<Shore: Fn(usize) -> u64, Accept: Fn(Cell) -> bool>(
        &mut self,
        search: &Search<'_, Shore, Accept>,
    ) -> Option<(Cell, u32)> {
        let (ground, stride) = (search.ground.words(), search.ground.stride() as u32);
        let marks = &mut self.marks[..ground.len()];
        for depth in 1..=search.reach {
            if self.front.is_empty() {
                break;
            }
            let mark = [1, 2].map(|bit| if (depth % 3 + 1) & bit == 0 { 0 } else { u64::MAX });
            // Both lists are written whether or not there is news, and only then advanced.
            let (mut entered, mut visited) = (0, self.visited.len());
            self.next.resize(5 * self.front.len(), (0, 0));
            self.visited.resize(visited + 5 * self.front.len(), 0);
            let (next, log) = (self.next.as_mut_slice(), self.visited.as_mut_slice());
            let mut found = None;
            'front: for &(from, bits) in &self.front {
                let moves = [
                    (from, bits << 1 | bits >> 1),
                    (from.wrapping_sub(stride), bits),
                    (from + stride, bits),
                    (from.wrapping_sub(1), bits << 63),
                    (from + 1, bits >> 63),
                ];
                for (index, (word, bits)) in moves.into_iter().enumerate() {
                    if (index > 2 && bits == 0) || word as usize >= ground.len() {
                        continue;
                    }
                    let [low, high] = marks[word as usize];
                    let fresh = bits & ground[word as usize] & !(low | high);
                    marks[word as usize] = [low | fresh & mark[0], high | fresh & mark[1]];
                    log[visited] = word;
                    visited += usize::from(low | high == 0);

                    let landed = fresh & (search.shore)(word as usize);
                    next[entered] = (word, fresh ^ landed);
                    entered += usize::from(fresh != landed);
                    let mut landings = landed & !(landed << 1);
                    while landings != 0 {
                        let cell = word * 64 + landings.trailing_zeros();
                        if (search.accept)(cell) {
                            found = Some((cell, depth));
                            break 'front;
                        }
                        landings &= landings - 1;
                    }
                }
            }
            self.visited.truncate(visited);
            if found.is_some() {
                return found;
            }
            self.next.truncate(entered);
            std::mem::swap(&mut self.front, &mut self.next);
        }
        None
    }

    #[inline(always)]
    fn walk_back<Shore: Fn(usize) -> u64, Accept>(
        &mut self,
        search: &Search<'_, Shore, Accept>,
        end: Cell,
        depth: u32,
    ) {
        let grid = search.ground;
        let mark_at = |point: Point| {
            let cell = grid.cell(point);
            let [low, high] = self.marks[cell as usize / 64].map(|bits| bits >> (cell % 64) & 1);
            (low + 2 * high) as u32
        };
        let mut point = grid.point(end);
        self.path.clear();
        self.path.push(point);
        for depth in (0..depth).rev() {
            let is_before =
                |&side: &Point| grid.size().contains(side) && mark_at(side) == depth % 3 + 1;
            point = point.sides().into_iter().find(is_before).expect("the wave came from a side");
            self.path.push(point);
            let cell = grid.cell(point);
            if (search.shore)(cell as usize / 64) >> (cell % 64) & 1 == 1 {
                break;
            }
        }
    }
}
