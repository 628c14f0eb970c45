//! The robot and two solvers, written plainly from the rules. They share nothing with the library.

use std::collections::VecDeque;

use levelsmith::level::EntityKind;
use levelsmith::{Direction, Level};

/// A column, a row, and a heading from 0 for north.
type Robot = (i32, i32, usize);

#[derive(Clone, Debug)]
pub struct World {
    pub width: i32,
    pub heights: Vec<Option<i32>>,
    pub start: Robot,
    /// Goals or lights, by their tiles.
    pub targets: Vec<usize>,
    pub is_lit: bool,
    pub can_fall: bool,
    pub slots: Vec<usize>,
}

impl World {
    pub fn of(level: &Level) -> Self {
        let (width, block, floor) =
            (level.size().width as i32, &level.blocks["puzzle"], &level.floors()[0]);
        let height = |(index, at)| {
            level
                .is_walkable(at)
                .then(|| floor.heights.as_ref().map_or(1, |all: &Vec<i32>| all[index]))
        };
        let start = level.entities.iter().find_map(|entity| match entity.kind {
            EntityKind::Start { facing, .. } => Some((
                entity.at.x,
                entity.at.y,
                Direction::ALL.iter().position(|&way| Some(way) == facing)?,
            )),
            _ => None,
        });
        let targets =
            level.entities.iter().filter(|entity| matches!(entity.kind.name(), "goal" | "light"));
        let is_lit = block["rules"] == "lights";
        Self {
            width,
            heights: level.size().points().enumerate().map(height).collect(),
            start: start.unwrap(),
            targets: targets.map(|entity| (entity.at.y * width + entity.at.x) as usize).collect(),
            is_lit,
            can_fall: !is_lit && block["void"] != "blocks",
            slots: serde_json::from_value(block["slots"].clone()).unwrap_or(vec![10_000; 5]),
        }
    }

    pub fn height(&self, x: i32, y: i32) -> Option<i32> {
        ((0..self.width).contains(&x) && y >= 0)
            .then(|| *self.heights.get((y * self.width + x) as usize)?)?
    }

    pub fn tile(&self, (x, y, _): Robot) -> usize {
        (y * self.width + x) as usize
    }

    /// None for a fall.
    pub fn act(&self, (x, y, heading): Robot, command: u8) -> Option<Robot> {
        let (next_x, next_y) = (x + [0, 1, 0, -1][heading], y + [-1, 0, 1, 0][heading]);
        let rise = self.height(next_x, next_y).map(|ahead| ahead - self.height(x, y).unwrap());
        match (command, rise) {
            (b'L', _) => Some((x, y, (heading + 3) % 4)),
            (b'R', _) => Some((x, y, (heading + 1) % 4)),
            (b'W' | b'J', None) if self.can_fall => None,
            (b'W', Some(0)) | (b'J', Some(1 | -1 | -2)) => Some((next_x, next_y, heading)),
            (b'J', Some(..=-3)) if self.is_lit => Some((next_x, next_y, heading)),
            _ => Some((x, y, heading)),
        }
    }

    /// If the program wins, the tiles that the robot stands on.
    pub fn play(&self, program: &[impl AsRef<[u8]>], tiles: &mut Vec<usize>) -> bool {
        let (mut robot, mut lit, mut stack) = (self.start, 0u64, Vec::<(usize, usize)>::new());
        let (mut procedure, mut index, mut recursions) = (0, 0, Vec::new());
        tiles.clear();
        tiles.push(self.tile(robot));
        for _ in 0..10_000 {
            while index == program[procedure].as_ref().len() {
                let Some(caller) = stack.pop() else { return false };
                (procedure, index) = caller;
            }
            let command = program[procedure].as_ref()[index];
            index += 1;
            if command.is_ascii_digit() {
                stack.push((procedure, index));
                (procedure, index) = (usize::from(command - b'0'), 0);
                // A function that is called inside itself, with all as it was before, only repeats.
                if stack.iter().any(|frame| frame.0 == procedure) {
                    if recursions.contains(&(procedure, robot, lit)) {
                        return false;
                    }
                    recursions.push((procedure, robot, lit));
                }
                continue;
            }
            let Some(next) = self.act(robot, command) else { return false };
            let (has_moved, target) = (
                self.tile(next) != self.tile(robot),
                self.targets.iter().position(|&tile| tile == self.tile(next)),
            );
            robot = next;
            tiles.extend(has_moved.then(|| self.tile(robot)));
            lit ^= target.filter(|_| command == b'S').map_or(0, |light| 1 << light);
            if if self.is_lit {
                lit.count_ones() as usize == self.targets.len()
            } else {
                has_moved && target.is_some()
            } {
                return true;
            }
        }
        false
    }

    /// Every winning program of the least length, by trying all of up to `longest` commands.
    pub fn brute_force(&self, longest: usize) -> Vec<String> {
        let mut winners = Vec::new();
        for length in 1..=longest {
            self.extend(
                &mut vec![Vec::new(); self.slots.len()],
                0,
                length,
                &mut Vec::new(),
                &mut winners,
            );
            if !winners.is_empty() {
                break;
            }
        }
        winners
    }

    fn extend(
        &self,
        program: &mut Vec<Vec<u8>>,
        procedure: usize,
        left: usize,
        tiles: &mut Vec<usize>,
        winners: &mut Vec<String>,
    ) {
        if left == 0 {
            winners.extend(
                self.play(program, tiles).then(|| String::from_utf8(program.join(&b'|')).unwrap()),
            );
            return;
        }
        if program[procedure].len() < self.slots[procedure] {
            let calls =
                (b'1'..).take(if self.is_lit || procedure == 0 { self.slots.len() - 1 } else { 0 });
            for command in b"WLRJS"[..4 + usize::from(self.is_lit)].iter().copied().chain(calls) {
                program[procedure].push(command);
                self.extend(program, procedure, left - 1, tiles, winners);
                program[procedure].pop();
            }
        }
        if procedure + 1 < program.len() && !program[0].is_empty() {
            self.extend(program, procedure + 1, left, tiles, winners);
        }
    }

    /// Par under the rules `reach` with two functions: a breadth-first search for each pair of bodies.
    pub fn par_by_pairs(&self) -> Option<usize> {
        let is_flat = self.heights.iter().flatten().min() == self.heights.iter().flatten().max();
        let singles: Vec<Vec<u8>> =
            b"WLRJ"[..4 - usize::from(is_flat)].iter().map(|&command| vec![command]).collect();
        let mut bodies = vec![Vec::new()];
        for index in 0.. {
            let Some(body) = bodies
                .get(index)
                .filter(|body| body.len() < self.slots[1].max(self.slots[2]))
                .cloned()
            else {
                break;
            };
            bodies.extend(singles.iter().map(|single| [&body[..], single].concat()));
        }
        // What each body does from each pose: where it ends, or the two further poses of a fall and a win.
        let (fall, win) = (4 * self.heights.len(), 4 * self.heights.len() + 1);
        let number = |robot: Robot| 4 * self.tile(robot) + robot.2;
        let follow = |body: &[u8], pose: usize| {
            let mut robot =
                ((pose / 4) as i32 % self.width, (pose / 4) as i32 / self.width, pose % 4);
            for &command in body.iter().filter(|_| self.heights[pose / 4].is_some()) {
                match self.act(robot, command) {
                    None => return fall,
                    Some(next)
                        if self.tile(next) != self.tile(robot)
                            && self.targets.contains(&self.tile(next)) =>
                    {
                        return win;
                    }
                    Some(next) => robot = next,
                }
            }
            number(robot)
        };
        let tables: Vec<Vec<usize>> =
            bodies.iter().map(|body| (0..fall).map(|pose| follow(body, pose)).collect()).collect();
        let (mut best, mut seen, mut queue) = (None, vec![0; win + 1], VecDeque::new());
        let pairs = (0..bodies.len()).flat_map(|a| (0..=a).map(move |b| (a, b)));
        let fits = |&(_, b): &(usize, usize)| bodies[b].len() <= self.slots[1].min(self.slots[2]);
        for (stamp, (a, b)) in (1..).zip(pairs.filter(fits)) {
            queue.clear();
            queue.push_back((number(self.start), 1));
            while let Some((pose, length)) =
                queue.pop_front().filter(|&(_, length)| length <= self.slots[0])
            {
                for next in (1..=singles.len()).chain([a, b]).map(|body| tables[body][pose]) {
                    if next == win {
                        best = best
                            .into_iter()
                            .chain([length + bodies[a].len() + bodies[b].len()])
                            .min();
                    } else if next != fall && std::mem::replace(&mut seen[next], stamp) != stamp {
                        queue.push_back((next, length + 1));
                    }
                }
            }
        }
        best
    }
}
