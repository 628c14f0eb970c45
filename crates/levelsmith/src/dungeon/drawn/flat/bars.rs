//! A first drawing of any flat block: each node a bar, each link a column between two bars.
//!
//! ```text
//! 0000
//! 11 0
//! 1222
//! 333
//! ```

use std::collections::VecDeque;

use levelsmith_core::Stream;

use super::net::{NONE, Net};
use super::piece::Piece;
use super::planarity;
use crate::Point;

/// Draws `block` with `root`, or else any node of its widest face, along the top.
pub fn draw(block: &Net, root: Option<u32>, stream: &mut Stream) -> Piece {
    let faces = Faces::of(block);
    let mut darts = root
        .map_or_else(|| (0..faces.next.len() as u32).collect(), |root| block.darts(root).to_vec());
    stream.shuffle(&mut darts);
    let first =
        darts.into_iter().max_by_key(|&dart| faces.sizes[faces.of_dart[dart as usize] as usize]);
    let first = first.expect("a block has links");
    let outside = faces.of_dart[first as usize];
    let opposite =
        (0..faces.sizes[outside as usize] / 2).fold(first, |dart, _| faces.next[dart as usize ^ 1]);
    let rows = rows(block, &faces, block.tail(first), block.tail(opposite));

    let downward = (0..faces.next.len() as u32)
        .filter(|&dart| rows[block.tail(dart) as usize] < rows[block.head(dart) as usize]);
    let columns = columns(block, &faces, outside, downward.clone());
    let mut cells = Vec::new();
    let mut bars = vec![(i32::MAX, 0); block.nodes as usize];
    for dart in downward {
        let left = columns[faces.of_dart[dart as usize] as usize];
        let right = left + block.links[dart as usize / 2].doors as i32;
        let ends = [block.tail(dart), block.head(dart)];
        let [top, bottom] = ends.map(|end| rows[end as usize]);
        for y in top + 1..bottom {
            cells.extend(
                (left..right).map(|x| (Point::new(x, y), ends[usize::from(2 * y > top + bottom)])),
            );
        }
        for end in ends {
            let bar = &mut bars[end as usize];
            *bar = (bar.0.min(left), bar.1.max(right));
        }
    }
    for (node, (left, right)) in (0..).zip(bars) {
        cells.extend((left..right).map(|x| (Point::new(x, rows[node as usize]), node)));
    }
    let stem = root.and(cells.iter().find(|(cell, _)| cell.y == 0)).map(|&(cell, _)| cell);
    Piece { cells, stem }
}

struct Faces {
    /// The next dart around each dart's tail.
    next: Vec<u32>,
    /// The face between each dart and the one before it.
    of_dart: Vec<u32>,
    sizes: Vec<u32>,
}

impl Faces {
    fn of(block: &Net) -> Self {
        let next = planarity::rotation(block).expect("crossing links went under");
        let (mut of_dart, mut sizes) = (vec![NONE; next.len()], Vec::new());
        for mut dart in 0..next.len() {
            let mut size = 0;
            while of_dart[dart] == NONE {
                of_dart[dart] = sizes.len() as u32;
                (dart, size) = (next[dart ^ 1] as usize, size + 1);
            }
            sizes.extend((size > 0).then_some(size));
        }
        Self { next, of_dart, sizes }
    }
}

/// Sweeps from `top` to `bottom`, taking only nodes whose loss leaves the rest in one piece.
fn rows(block: &Net, faces: &Faces, top: u32, bottom: u32) -> Vec<i32> {
    let mut rows = vec![-1; block.nodes as usize];
    let mut is_touched = vec![false; faces.sizes.len()];
    let below = |rows: &[i32], node| {
        1 + block.neighbours(node).map(|other| rows[other as usize]).fold(-1, i32::max)
    };
    let mut queue = VecDeque::from([top]);
    while let Some(node) = queue.pop_front() {
        if node == bottom || rows[node as usize] >= 0 {
            continue;
        }
        // Going round the node, what is taken must be met only once.
        let is_taken = |dart: u32| rows[block.head(dart) as usize] >= 0;
        let meets = |&&dart: &&u32| {
            let next = faces.next[dart as usize];
            !is_taken(dart) && is_touched[faces.of_dart[next as usize] as usize]
        };
        if block.darts(node).iter().filter(meets).count() <= 1 {
            rows[node as usize] = below(&rows, node);
            for &dart in block.darts(node) {
                is_touched[faces.of_dart[dart as usize] as usize] = true;
                queue.push_back(block.head(dart));
            }
        }
    }
    rows[bottom as usize] = below(&rows, bottom);
    rows
}

/// For each face, the first column that is free for the links on its right.
fn columns(
    block: &Net,
    faces: &Faces,
    outside: u32,
    downward: impl Iterator<Item = u32>,
) -> Vec<i32> {
    let mut rights = vec![Vec::new(); faces.sizes.len()];
    let mut waiting = vec![0; faces.sizes.len()];
    for dart in downward {
        let [left, right] = [dart, dart ^ 1].map(|dart| faces.of_dart[dart as usize] as usize);
        if right != outside as usize {
            rights[left].push((right, block.links[dart as usize / 2].doors as i32));
            waiting[right] += 1;
        }
    }
    let (mut columns, mut ready) = (vec![0; faces.sizes.len()], vec![outside as usize]);
    while let Some(face) = ready.pop() {
        for &(right, width) in &rights[face] {
            columns[right] = columns[right].max(columns[face] + width);
            waiting[right] -= 1;
            ready.extend((waiting[right] == 0).then_some(right));
        }
    }
    columns
}
