//! The left-right test of de Fraysseix and Rosenstiehl: whether a net can lie flat, and how.

use super::net::{NONE, Net};

pub fn is_planar(net: &Net) -> bool {
    Test::run(net).is_some()
}

/// For each dart, the next one around its tail in a drawing without crossings, if there is one.
pub fn rotation(net: &Net) -> Option<Vec<u32>> {
    Test::run(net).map(Test::embed)
}

/// Back darts that must lie on one side of the tree, chained from `high` to `low`.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    low: u32,
    high: u32,
}

const EMPTY: Run = Run { low: NONE, high: NONE };

/// What the search knows of a dart that it followed.
#[derive(Clone, Copy)]
struct Followed {
    /// The least height that it leads back to, and the second least.
    lows: [u32; 2],
    nesting: i64,
    /// The back dart that leads lowest.
    lowest: u32,
    /// The dart whose side decides its own, and whether it lies across from that one.
    follows: u32,
    is_flipped: bool,
}

struct Test<'a> {
    net: &'a Net,
    heights: Vec<u32>,
    /// The dart by which each node was first entered.
    entries: Vec<u32>,
    /// The darts that were followed out of each node.
    exits: Vec<Vec<u32>>,
    darts: Vec<Followed>,
    /// Pairs of runs that must lie on opposite sides.
    conflicts: Vec<[Run; 2]>,
}

impl<'a> Test<'a> {
    fn run(net: &'a Net) -> Option<Self> {
        let nodes = net.nodes as usize;
        let blank =
            Followed { lows: [0; 2], nesting: 0, lowest: NONE, follows: NONE, is_flipped: false };
        let mut test = Self {
            net,
            heights: vec![NONE; nodes],
            entries: vec![NONE; nodes],
            exits: vec![Vec::new(); nodes],
            darts: vec![blank; 2 * net.links.len()],
            conflicts: Vec::new(),
        };
        for root in 0..net.nodes {
            if test.heights[root as usize] == NONE {
                test.heights[root as usize] = 0;
                test.orient(root);
                test.take_sides(root)?;
            }
        }
        Some(test)
    }

    fn low(&self, dart: u32) -> u32 {
        self.darts[dart as usize].lows[0]
    }

    fn orient(&mut self, node: u32) {
        let (height, entry) = (self.heights[node as usize], self.entries[node as usize]);
        for &dart in self.net.darts(node) {
            let next = self.net.head(dart);
            match self.heights[next as usize] {
                NONE => {
                    self.darts[dart as usize].lows = [height; 2];
                    (self.heights[next as usize], self.entries[next as usize]) = (height + 1, dart);
                    self.orient(next);
                }
                back if back + 1 < height => self.darts[dart as usize].lows = [back, height],
                _ => continue,
            }
            let [low, second] = self.darts[dart as usize].lows;
            self.darts[dart as usize].nesting = 2 * i64::from(low) + i64::from(second < height);
            self.exits[node as usize].push(dart);
            if let Some(Followed { lows, .. }) = self.darts.get_mut(entry as usize) {
                let least = low.min(lows[0]);
                let others =
                    [low, second, lows[0], lows[1]].into_iter().filter(|&other| other > least);
                *lows = [least, others.min().unwrap_or(least)];
            }
        }
        self.exits[node as usize].sort_by_key(|&dart| self.darts[dart as usize].nesting);
    }

    fn take_sides(&mut self, node: u32) -> Option<()> {
        let entry = self.entries[node as usize];
        for turn in 0..self.exits[node as usize].len() {
            let (dart, bottom) = (self.exits[node as usize][turn], self.conflicts.len());
            let next = self.net.head(dart);
            if self.entries[next as usize] == dart {
                self.take_sides(next)?;
            } else {
                self.darts[dart as usize].lowest = dart;
                self.conflicts.push([EMPTY, Run { low: dart, high: dart }]);
            }
            if self.low(dart) < self.heights[node as usize] {
                match turn {
                    0 => self.darts[entry as usize].lowest = self.darts[dart as usize].lowest,
                    _ => self.constrain(dart, entry, bottom)?,
                }
            }
        }
        if entry != NONE {
            self.retreat(entry);
        }
        Some(())
    }

    /// Puts the back darts of `dart` on one side, and those that they would cross on the other.
    fn constrain(&mut self, dart: u32, entry: u32, bottom: usize) -> Option<()> {
        let [mut left, mut right] = [EMPTY; 2];
        while self.conflicts.len() > bottom {
            let ([EMPTY, run] | [run, EMPTY]) = self.conflicts.pop()? else { return None };
            if self.low(run.low) > self.low(entry) {
                self.chain(&mut right, run);
            } else {
                self.darts[run.low as usize].follows = self.darts[entry as usize].lowest;
            }
        }
        while let Some(&pair) = self.conflicts.last() {
            let [crossed, clear] =
                match pair.map(|run| run != EMPTY && self.low(run.high) > self.low(dart)) {
                    [false, false] => break,
                    [true, true] => return None,
                    [true, false] => pair,
                    [false, true] => [pair[1], pair[0]],
                };
            self.conflicts.pop();
            self.chain(&mut right, clear);
            self.chain(&mut left, crossed);
        }
        self.conflicts.extend(Some([left, right]).filter(|&pair| pair != [EMPTY; 2]));
        Some(())
    }

    fn chain(&mut self, upper: &mut Run, lower: Run) {
        if *upper == EMPTY {
            *upper = lower;
        } else if lower != EMPTY {
            self.darts[upper.low as usize].follows = lower.high;
            upper.low = lower.low;
        }
    }

    /// Goes back along `entry`, and forgets the back darts that end where it begins.
    fn retreat(&mut self, entry: u32) {
        let parent = self.net.tail(entry);
        while let Some(mut pair) = self.conflicts.pop() {
            for side in 0..2 {
                let mut run = pair[side];
                while run.high != NONE && self.net.head(run.high) == parent {
                    run.high = self.darts[run.high as usize].follows;
                }
                if run.high == NONE && run.low != NONE {
                    let last = &mut self.darts[run.low as usize];
                    (last.follows, last.is_flipped) =
                        (pair[1 - side].low, side == 0 || pair[0] != EMPTY);
                    run = EMPTY;
                }
                pair[side] = run;
            }
            if pair != [EMPTY; 2] {
                self.conflicts.push(pair);
                break;
            }
        }
        if self.low(entry) < self.heights[parent as usize] {
            let highs = self.conflicts.last().into_iter().flatten().map(|run| run.high);
            let highest = highs.filter(|&high| high != NONE).max_by_key(|&high| self.low(high));
            self.darts[entry as usize].follows = highest.unwrap_or(NONE);
        }
    }

    fn is_left(&mut self, dart: u32) -> bool {
        let follows = std::mem::replace(&mut self.darts[dart as usize].follows, NONE);
        if follows != NONE {
            self.darts[dart as usize].is_flipped ^= self.is_left(follows);
        }
        self.darts[dart as usize].is_flipped
    }

    fn embed(mut self) -> Vec<u32> {
        let mut rings =
            Rings { next: vec![NONE; self.darts.len()], previous: vec![NONE; self.darts.len()] };
        for node in 0..self.exits.len() {
            let mut exits = std::mem::take(&mut self.exits[node]);
            exits.sort_by_cached_key(|&dart| {
                let nesting = self.darts[dart as usize].nesting;
                if self.is_left(dart) { -nesting } else { nesting }
            });
            let back =
                Some(self.entries[node]).filter(|&entry| entry != NONE).map(|entry| entry ^ 1);
            back.iter().chain(&exits).fold(NONE, |last, &dart| rings.insert(dart, last));
            self.exits[node] = exits;
        }
        let mut marks = vec![[NONE; 2]; self.exits.len()];
        for root in (0..self.net.nodes).filter(|&node| self.entries[node as usize] == NONE) {
            self.land_back_darts(root, &mut rings, &mut marks);
        }
        rings.next
    }

    /// `marks` holds, for each ancestor, the darts beside which back darts land: left and right.
    fn land_back_darts(&self, node: u32, rings: &mut Rings, marks: &mut [[u32; 2]]) {
        for &dart in &self.exits[node as usize] {
            let next = self.net.head(dart);
            let [left, right] = marks[next as usize];
            if self.entries[next as usize] == dart {
                marks[node as usize] = [dart; 2];
                self.land_back_darts(next, rings, marks);
            } else if self.darts[dart as usize].is_flipped {
                marks[next as usize][0] = rings.insert(dart ^ 1, rings.previous[left as usize]);
            } else {
                rings.insert(dart ^ 1, right);
            }
        }
    }
}

/// The darts around each node.
struct Rings {
    next: Vec<u32>,
    previous: Vec<u32>,
}

impl Rings {
    /// Puts `dart` after `last`, or in a ring of its own, and returns it.
    fn insert(&mut self, dart: u32, last: u32) -> u32 {
        let (last, next) =
            if last == NONE { (dart, dart) } else { (last, self.next[last as usize]) };
        (self.next[last as usize], self.previous[dart as usize]) = (dart, last);
        (self.next[dart as usize], self.previous[next as usize]) = (next, dart);
        dart
    }
}
