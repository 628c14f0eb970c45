use serde::{Deserialize, Serialize};

use super::{Board, Rules, Solution};

/// How hard a puzzle is likely to be. It is the `rating` block of a generated level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// `score` in hundreds, to the nearest, and at least 1.
    pub difficulty: u32,
    /// 20 for each command of par, 14 for each of the route, 30 for each light, and 50 for heights.
    pub score: u32,
    /// The length of the shortest program with no functions.
    pub route: u32,
    /// The steps of the shortest way to the goal, or to the furthest light.
    pub distance: u32,
}

impl Rating {
    /// The name of its block in a level file.
    pub const BLOCK: &str = "rating";

    pub(super) fn score(par: u32, route: u32, lights: u32, has_heights: bool) -> u32 {
        20 * par + 14 * route + 30 * lights + 50 * u32::from(has_heights)
    }

    pub(super) fn grade(score: u32) -> u32 {
        ((score + 50) / 100).max(1)
    }

    /// None unless a winning program was found.
    pub fn of(board: &Board, solution: &Solution) -> Option<Self> {
        let lights = board
            .cubes()
            .iter()
            .filter(|cube| cube.is_target && board.brief.rules == Rules::Lights)
            .count() as u32;
        let (par, route) = solution.par.zip(solution.route)?;
        let score = Self::score(par, route, lights, !board.is_flat());
        Some(Self { difficulty: Self::grade(score), score, route, distance: board.distance()? })
    }
}
