//! Jump point search (Harabor and Grastien): A* that visits only the tiles at which a shortest
//! path may have to turn. From one such tile to the next, it goes diagonally and then straight.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use super::stops::Stops;
use crate::level::Place;
use crate::{Direction, Point};

#[derive(Clone, Debug, Default)]
pub(super) struct Jumps {
    /// For each cell, 1 more than its place in `turns`, or 0.
    slots: Vec<u32>,
    turns: Vec<Turn>,
    /// The bits of an estimate, which sort as it does, and a place in `turns`.
    open: BinaryHeap<(Reverse<u64>, u32)>,
    goal: Point,
}

#[derive(Clone, Copy, Debug)]
struct Turn {
    at: Point,
    length: f64,
    /// The turn before it, and the last step from there. A source has none.
    arrival: Option<(u32, Direction)>,
    is_settled: bool,
}

/// The length of a shortest path over open ground.
fn octile(from: Point, to: Point) -> f64 {
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    f64::from(across.abs_diff(down)) + SQRT_2 * f64::from(across.min(down))
}

fn turned(way: Direction, quarters: usize) -> Direction {
    Direction::ALL[(way as usize + quarters) % 4]
}

impl Jumps {
    /// The length of a shortest path. Its tiles go to `tiles`, from the goal back.
    pub fn find(
        &mut self,
        stops: &Stops,
        sources: &[Place],
        goal: Point,
        tiles: &mut Vec<Place>,
    ) -> Option<f64> {
        if self.slots.is_empty() {
            self.slots = vec![0; 64 * stops.walkable.words().len()];
        }
        self.turns.drain(..).for_each(|turn| self.slots[stops.walkable.cell(turn.at) as usize] = 0);
        self.open.clear();
        self.goal = goal;
        sources.iter().for_each(|source| self.offer(stops, source.point(), None));
        loop {
            let (_, number) = self.open.pop()?;
            let turn = &mut self.turns[number as usize];
            if turn.at == goal {
                let length = turn.length;
                self.walk_back(number, tiles);
                return Some(length);
            } else if !std::mem::replace(&mut turn.is_settled, true) {
                self.leave(stops, number);
            }
        }
    }

    fn leave(&mut self, stops: &Stops, number: u32) {
        let Turn { at, arrival, .. } = self.turns[number as usize];
        let Some((_, ahead)) = arrival else {
            for way in Direction::ALL {
                self.run(stops, number, at, way);
                self.slant(stops, number, [way, turned(way, 1)]);
            }
            return;
        };
        self.run(stops, number, at, ahead);
        for side in [turned(ahead, 1), turned(ahead, 3)] {
            let beside = at + side.step();
            if stops.walkable.get(beside) && !stops.walkable.get(beside - ahead.step()) {
                self.run(stops, number, at, side);
                self.slant(stops, number, [ahead, side]);
            }
        }
    }

    /// Goes diagonally between two `ways`, and runs along both from each tile.
    fn slant(&mut self, stops: &Stops, origin: u32, ways: [Direction; 2]) {
        let (mut at, [one, other]) = (self.turns[origin as usize].at, ways.map(Direction::step));
        while [one, other, one + other].iter().all(|&step| stops.walkable.get(at + step)) {
            at = at + one + other;
            if at == self.goal {
                return self.offer(stops, at, Some((origin, ways[0])));
            }
            ways.into_iter().for_each(|way| self.run(stops, origin, at, way));
        }
    }

    #[inline]
    fn run(&mut self, stops: &Stops, origin: u32, from: Point, way: Direction) {
        let (steps, to_goal) = (stops.run(from, way), from.steps_to(self.goal) as i32);
        let meets_goal = to_goal < steps && from + way.step() * to_goal == self.goal;
        let end = if meets_goal { self.goal } else { from + way.step() * steps };
        if stops.walkable.get(end) {
            self.offer(stops, end, Some((origin, way)));
        }
    }

    fn offer(&mut self, stops: &Stops, at: Point, arrival: Option<(u32, Direction)>) {
        let before = arrival.map(|(origin, _)| &self.turns[origin as usize]);
        let length = before.map_or(0.0, |before| before.length + octile(before.at, at));
        let turn = Turn { at, length, arrival, is_settled: false };
        let slot = &mut self.slots[stops.walkable.cell(at) as usize];
        match self.turns.get_mut((*slot as usize).wrapping_sub(1)) {
            Some(known) if known.is_settled || known.length <= length => return,
            Some(known) => *known = turn,
            None => {
                self.turns.push(turn);
                *slot = self.turns.len() as u32;
            }
        }
        self.open.push((Reverse((length + octile(at, self.goal)).to_bits()), *slot - 1));
    }

    fn walk_back(&self, last: u32, tiles: &mut Vec<Place>) {
        let Turn { mut at, mut arrival, .. } = self.turns[last as usize];
        while let Some((origin, way)) = arrival {
            let before = &self.turns[origin as usize];
            while at != before.at {
                tiles.push(Place::new(at, 0));
                let left = at - before.at;
                let is_slant = left.x.abs() == left.y.abs();
                at = at
                    - if is_slant {
                        Point::new(left.x.signum(), left.y.signum())
                    } else {
                        way.step()
                    };
            }
            arrival = before.arrival;
        }
        tiles.push(Place::new(at, 0));
    }
}
