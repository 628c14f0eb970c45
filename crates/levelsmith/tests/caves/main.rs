//! Caves, judged by a flood fill that shares nothing with the generator or the checker.

mod checker;
mod chunks;
mod connected;
mod masks;
mod methods;
mod stages;

use levelsmith::prelude::*;

/// A level's floor, a `bool` for each cell.
#[derive(Clone, PartialEq)]
struct Map {
    size: Size,
    cells: Vec<bool>,
}

impl Map {
    fn new(size: Size, is_floor: impl FnMut(Point) -> bool) -> Self {
        Self { size, cells: size.points().map(is_floor).collect() }
    }

    fn of(level: &Level) -> Self {
        Self::new(level.size(), |at| level.is_walkable(at))
    }

    fn index(&self, at: Point) -> usize {
        at.y as usize * self.size.width as usize + at.x as usize
    }

    fn get(&self, at: Point) -> bool {
        self.size.contains(at) && self.cells[self.index(at)]
    }

    fn floor(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&at| self.get(at))
    }

    fn share(&self) -> f64 {
        self.floor().count() as f64 / self.size.area() as f64
    }

    fn region_areas(&self) -> Vec<usize> {
        let mut left = self.clone();
        self.floor().map(|at| left.flood(at)).filter(|&area| area > 0).collect()
    }

    /// Walls up the region of `from`, and returns its area.
    fn flood(&mut self, from: Point) -> usize {
        let (mut stack, mut area) = (vec![from], 0);
        while let Some(at) = stack.pop() {
            if self.get(at) {
                let index = self.index(at);
                self.cells[index] = false;
                area += 1;
                stack.extend(
                    [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| Point::new(at.x + x, at.y + y)),
                );
            }
        }
        area
    }

    fn has_outer_wall(&self) -> bool {
        let last = self.size.far_corner();
        self.floor().all(|at| at.x > 0 && at.y > 0 && at.x < last.x && at.y < last.y)
    }
}

#[track_caller]
fn assert_playable(level: &Level) -> Map {
    let (map, recipe) = (Map::of(level), &level.recipe);
    assert_eq!(map.region_areas().len(), 1, "{recipe:?}");
    assert!(map.has_outer_wall(), "{recipe:?}");
    let (start, goal) = (level.start().unwrap(), level.goal().unwrap());
    assert!(start != goal && map.get(start) && map.get(goal), "{recipe:?}");
    map
}

/// The message with which `cave` is refused as bad input.
#[track_caller]
fn refusal(cave: Cave) -> String {
    let error = cave.plan().unwrap_err();
    assert_eq!(error.kind(), levelsmith::ErrorKind::Input);
    assert!(error.param().is_some(), "{error}");
    error.to_string()
}
