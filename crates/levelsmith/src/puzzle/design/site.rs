//! A board while it is being laid. No cube goes where it would make a clump or a short cut.

use levelsmith_core::Stream;
use rustc_hash::FxHashMap;

use crate::params::Span;
use crate::puzzle::{Command, Cube, Program, Puzzle, Rules};
use crate::{Direction, Point, Size};

/// A move to the next cube, and the rise to it.
pub(super) type Stride = (Point, i32);

pub(super) struct Site {
    size: Size,
    tallest: i32,
    cubes: Vec<Cube>,
    numbers: FxHashMap<Point, usize>,
    /// The least and the greatest corner of the box round the first so many cubes.
    boxes: Vec<[Point; 2]>,
    /// The cubes that the robot stands on, one after another.
    pub way: Vec<Cube>,
}

impl Site {
    /// The cubes under the robot as it runs `program`. None if they cannot be laid, or if the
    /// program does nothing for the board with its last command.
    pub fn lay(
        program: &Program,
        params: &Puzzle,
        lights: Span,
        stream: &mut Stream,
    ) -> Option<Self> {
        let (tallest, is_lit) = (params.height as i32, params.rules == Rules::Lights);
        let mut here = Cube {
            at: Point::default(),
            height: 1 + stream.below(params.height.div_ceil(2)) as i32,
            is_target: false,
        };
        let mut site = Self {
            size: params.size,
            tallest,
            cubes: Vec::with_capacity(64),
            numbers: FxHashMap::default(),
            boxes: Vec::with_capacity(64),
            way: Vec::with_capacity(64),
        };
        site.numbers.reserve(48);
        site.add(here, 0)?;
        site.way.push(here);

        // A program that never ends is followed for so many lights, or until it comes round.
        let is_endless = (1..program.0.len() as u8)
            .any(|function| program.body(function).contains(&Command::Call(function)));
        let enough = if is_endless {
            lights.least.max((3 + stream.below(lights.most.saturating_sub(3) + 1)).min(lights.most))
        } else {
            lights.most + 1
        };
        let (mut heading, mut is_climbing, mut lit, mut has_jumped) =
            (Direction::North.step(), true, 0, false);
        let (mut main_slot, mut last_of_use) = (0, 0);
        for (slot, command) in program.unrolled().take(2000) {
            main_slot = if slot.procedure == 0 { slot.index + 1 } else { main_slot };
            match command {
                Command::Left => heading = heading.turned() * -1,
                Command::Right => heading = heading.turned(),
                Command::Call(_) => {}
                Command::Switch => {
                    if std::mem::replace(&mut site.cubes[site.numbers[&here.at]].is_target, true) {
                        is_endless.then_some(())?;
                        break;
                    }
                    (lit, last_of_use) = (lit + 1, main_slot);
                    if lit == enough {
                        break;
                    }
                }
                Command::Walk | Command::Jump => {
                    // Jumps go on up to the top and then down, so that they make stairs.
                    is_climbing = here.height == 1
                        || is_climbing && here.height < tallest && !stream.chance(0.1);
                    let rise = match command {
                        Command::Walk => 0,
                        _ if is_climbing => 1,
                        _ => -1 - i32::from(here.height > 2 && stream.chance(0.2)),
                    };
                    let next = Cube {
                        at: here.at + heading,
                        height: here.height + rise,
                        is_target: false,
                    };
                    here = match site.cube_at(next.at) {
                        // Among lights the way may cross itself and close into rings.
                        Some(old) => Some(old).filter(|old| {
                            is_lit
                                && (old.height == here.height) == (rise == 0)
                                && old.height <= here.height + 1
                        })?,
                        None => site.add(next, if is_lit { 4 } else { 1 })?,
                    };
                    site.way.push(here);
                    has_jumped |= rise != 0;
                    last_of_use = if is_lit { last_of_use } else { main_slot };
                }
            }
        }
        site.cubes[site.numbers[&here.at]].is_target |= !is_lit;
        let is_whole =
            last_of_use as usize == program.body(0).len() && (!is_lit || lights.contains(lit));
        (is_whole && has_jumped == (tallest > 1)).then_some(site)
    }

    pub fn steps(&self) -> u32 {
        self.way.len() as u32 - 1
    }

    pub fn cube_at(&self, at: Point) -> Option<Cube> {
        self.numbers.get(&at).map(|&number| self.cubes[number])
    }

    /// Lays a cube on a free tile, if it fits, touches at most `most` others, and completes no square.
    pub fn add(&mut self, cube: Cube, most: usize) -> Option<Cube> {
        let Point { x, y } = cube.at;
        let [low, high] = self.boxes.last().copied().unwrap_or([cube.at; 2]);
        let (low, high) =
            (Point::new(low.x.min(x), low.y.min(y)), Point::new(high.x.max(x), high.y.max(y)));
        let sides = cube.at.sides().map(|side| self.numbers.contains_key(&side));
        let is_square = |side: usize| {
            sides[side]
                && sides[(side + 1) % 4]
                && self.numbers.contains_key(&(cube.at + Point::COMPASS[2 * side + 1]))
        };
        let fits = self.size.contains(high - low) && (1..=self.tallest).contains(&cube.height);
        (fits
            && sides.iter().filter(|&&is_laid| is_laid).count() <= most
            && !(0..4).any(is_square))
        .then_some(())?;
        self.numbers.insert(cube.at, self.cubes.len());
        self.cubes.push(cube);
        self.boxes.push([low, high]);
        Some(cube)
    }

    pub fn count(&self) -> usize {
        self.cubes.len()
    }

    /// Takes up all but the first `count` cubes.
    pub fn truncate(&mut self, count: usize) {
        for cube in self.cubes.drain(count..) {
            self.numbers.remove(&cube.at);
        }
        self.boxes.truncate(count);
    }

    /// The cubes, and where the robot starts.
    pub fn finish(self) -> (Vec<Cube>, Point) {
        (self.cubes, self.way[0].at)
    }
}
