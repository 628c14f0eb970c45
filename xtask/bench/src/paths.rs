//! Distance maps and single paths beside their peers, on the same maps with the same moves.

use anyhow::{Context, Result, ensure};
use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use levelsmith::BitGrid;
use levelsmith::level::Place;
use levelsmith::paths::{Locks, Moves, Pathfinder};
use levelsmith::prelude::*;
use pathfinding::prelude::astar;

use crate::contestants::in_process;
use crate::race::Table;

const PEER: &str = "bracket-pathfinding";

/// A map as the peer's users write one. Its rim is wall, which spares it all tests of bounds.
struct Map {
    width: usize,
    is_open: Vec<bool>,
    moves: Moves,
}

impl BaseMap for Map {
    fn get_available_exits(&self, tile: usize) -> SmallVec<[(usize, f32); 10]> {
        let (mut exits, [above, below]) = (SmallVec::new(), [tile - self.width, tile + self.width]);
        for side in [tile - 1, tile + 1, above, below] {
            if self.is_open[side] {
                exits.push((side, 1.0));
            }
        }
        if self.moves == Moves::Eight {
            for (row, column) in
                [(above, tile - 1), (above, tile + 1), (below, tile - 1), (below, tile + 1)]
            {
                if self.is_open[row] && self.is_open[column] && self.is_open[row + column - tile] {
                    exits.push((row + column - tile, std::f32::consts::SQRT_2));
                }
            }
        }
        exits
    }
}

impl Map {
    fn octile(&self, from: usize, to: usize) -> f32 {
        let across = (from % self.width).abs_diff(to % self.width);
        let down = (from / self.width).abs_diff(to / self.width);
        across.abs_diff(down) as f32 + std::f32::consts::SQRT_2 * across.min(down) as f32
    }

    fn of(level: &Level, moves: Moves) -> Self {
        let is_open = level.size().points().map(|at| level.is_walkable(at)).collect();
        Self { width: level.size().width as usize, is_open, moves }
    }

    fn index(&self, at: Point) -> usize {
        at.y as usize * self.width + at.x as usize
    }
}

pub fn race(table: &Table) -> Result<()> {
    for side in [100, 1000] {
        let cave = Cave::default().size((side, side)).generate(1)?;
        let field = Level::two_kind("map", BitGrid::inset(cave.size(), 1));
        let start = cave.start().context("a cave has a start")?;
        for (name, level) in [("cave", &cave), ("open field", &field)] {
            for &moves in Moves::ALL {
                let job = format!("Library, distance map, {name}, {} moves, {side}²", moves.name());
                if table.wants(&job) {
                    distance_map(table, &job, level, start, moves)?;
                }
            }
        }
        single_path(table, side)?;
    }
    Ok(())
}

/// Each begins with only the map, and ends with all distances in new memory.
fn distance_map(table: &Table, job: &str, level: &Level, start: Point, moves: Moves) -> Result<()> {
    let (map, Size { width, height }) = (Map::of(level, moves), level.size());
    let peer = || DijkstraMap::new(width, height, &[map.index(start)], &map, f32::MAX);
    let ours = || -> Result<_> {
        let mut finder = Pathfinder::new(level, moves, Locks::Open)?;
        finder.distances(&[Place::new(start, 0)])?;
        Ok(finder)
    };
    // The peer leaves the source's own distance out.
    let (mut finder, theirs) = (ours()?, peer().map);
    let agrees = |(&ours, &theirs): (&f64, &f32)| {
        ours == 0.0 || (ours.min(f32::MAX.into()) - f64::from(theirs)).abs() <= 0.1
    };
    let lengths = finder.distances(&[Place::new(start, 0)])?.lengths();
    ensure!(lengths.iter().zip(&theirs).all(agrees), "{job}: the distances differ");
    table.race(job, in_process(|_| ours()), PEER, in_process(|_| peer()), Some(2.0))
}

/// Beside the `pathfinding` crate, since bracket's A* gives up even on a cave of 100x100. It needs
/// whole costs, which are given in millionths.
fn single_path(table: &Table, side: u32) -> Result<()> {
    let cave = Cave::default().size((side, side)).generate(1)?;
    let (start, goal) = cave.start().zip(cave.goal()).context("a cave has a start and a goal")?;
    let map = Map::of(&cave, Moves::Eight);
    let (from, to, whole) = (map.index(start), map.index(goal), |cost: f32| (cost * 1e6) as u64);
    let steps = |&tile: &usize| {
        map.get_available_exits(tile).into_iter().map(|(to, cost)| (to, whole(cost)))
    };
    let peer = |_| astar(&from, steps, |&tile| whole(map.octile(tile, to)), |&tile| tile == to);
    let mut finder = Pathfinder::new(&cave, Moves::Eight, Locks::Open)?;
    let mut ours =
        |_| Some(finder.path(&[Place::new(start, 0)], Place::new(goal, 0)).ok()??.length);
    let (length, (_, millionths)) = ours(0).zip(peer(0)).context("the cave is connected")?;
    ensure!((length - millionths as f64 / 1e6).abs() < 0.01, "the lengths differ");
    let job = format!("Library, one path across a cave, 8 moves, {side}²");
    table.race(&job, in_process(ours), "pathfinding's A*", in_process(peer), Some(2.0))
}
