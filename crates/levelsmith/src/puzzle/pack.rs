//! A course of puzzles: tutorials that each need one new idea, and then ever harder ones.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::json;

use super::{Board, Command, Effort, Program, Puzzle, Rating, Rules, Slots, solve};
use crate::{Error, Generator, Level, Result, Seed};

/// The seeds that are tried for one place in a pack.
const TRIES: u64 = 2000;

/// What a pack is to hold.
///
/// ```
/// use levelsmith::Seed;
/// use levelsmith::puzzle::Pack;
///
/// let levels = Pack { count: 12, ..Pack::default() }.generate(Seed(1))?;
/// assert_eq!(levels[0].blocks["pack"]["teaches"], "walking");
/// # Ok::<(), levelsmith::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    /// The number of puzzles, tutorials included.
    pub count: u32,
    /// What wins.
    pub rules: Rules,
    /// The height of the tallest cube; above 1 there are jumps.
    pub height: u32,
    /// Whether it opens with tutorials.
    pub tutorials: bool,
}

impl Default for Pack {
    fn default() -> Self {
        Self { count: 20, rules: Rules::Reach, height: 1, tutorials: true }
    }
}

/// An idea, in a word and a sentence; the puzzles that may teach it; and whether one needs it.
struct Lesson {
    idea: &'static str,
    advice: &'static str,
    params: Puzzle,
    is_needed: fn(&Board, &Program) -> bool,
}

fn has(program: &Program, pick: fn(Command) -> bool) -> bool {
    program.0.iter().flatten().any(|&command| pick(command))
}

/// Whether the board cannot be won without its last function.
fn needs_last_function(board: &Board) -> bool {
    let (mut board, sizes) = (board.clone(), board.brief.slots.sizes());
    board.brief.slots = Slots::new(sizes[..sizes.len() - 1].to_vec()).expect("main is left");
    solve(&board, &Effort::default()).is_ok_and(|solution| solution.winnable == Some(false))
}

impl Pack {
    /// The most puzzles in a pack.
    pub const MAX_COUNT: u32 = 1000;

    fn lessons(&self) -> Vec<Lesson> {
        let is_lit = self.rules == Rules::Lights;
        let easy = || Puzzle::default().rules(self.rules).decoys(0.0);
        let lesson = |idea, advice, params, is_needed| Lesson { idea, advice, params, is_needed };
        let mut lessons = vec![
            lesson(
                "walking",
                if is_lit {
                    "W walks one cube ahead. S switches the light underfoot."
                } else {
                    "W walks one cube ahead."
                },
                easy().slots([6]).par(3),
                |_, program| !has(program, Command::is_turn),
            ),
            lesson(
                "turning",
                "L and R turn the robot on the spot.",
                easy().slots([8]).par(5),
                |_, program| {
                    program.body(0).iter().filter(|command| command.is_turn()).count() == 1
                        && !program.body(0)[0].is_turn()
                },
            ),
            match self.height {
                1 => lesson(
                    "the robot's left and right",
                    "Left and right are the robot's, not yours.",
                    easy().slots([8]).par(7),
                    |_, program| {
                        [Command::Left, Command::Right]
                            .iter()
                            .all(|turn| program.body(0).contains(turn))
                    },
                ),
                _ => lesson(
                    "jumping",
                    "J jumps to a cube that is one higher, or lower.",
                    easy().slots([8]).par(6).height(2),
                    |_, program| has(program, |command| command == Command::Jump),
                ),
            },
            lesson(
                "functions",
                "Main is too short now. Put what repeats in function 1, and call it with 1.",
                easy().slots([4, 4]).par(7..=8),
                |board, program| {
                    needs_last_function(board) && !program.body(1).contains(&Command::Call(1))
                },
            ),
        ];
        lessons.push(match is_lit {
            true => lesson(
                "recursion",
                "A function that calls itself goes on until every light is on.",
                easy().slots([1, 6]).par(7),
                |_, program| program.body(1).contains(&Command::Call(1)),
            ),
            false => lesson(
                "two functions",
                "Two different stretches repeat. Give each a function.",
                easy().slots([5, 4, 4]).par(12..=13),
                |board, _| needs_last_function(board),
            ),
        });
        lessons
    }

    /// Its levels, in order. Each has a `pack` block with its `number`, and a tutorial also with what
    /// it `teaches` and its `advice`. No two are alike under turning and mirroring.
    pub fn generate(&self, seed: Seed) -> Result<Vec<Level>> {
        let lessons = if self.tutorials { self.lessons() } else { Vec::new() };
        let least = lessons.len().max(1) as u32;
        if !(least..=Self::MAX_COUNT).contains(&self.count) {
            let message = format!(
                "a pack has from {least} to {} puzzles, not {}",
                Self::MAX_COUNT,
                self.count
            );
            return Err(Error::input(message)
                .with_help("without tutorials it may have as few as 1")
                .blaming("count"));
        }
        let rest = self.count - lessons.len() as u32;
        // Larger boards would print too small.
        let mut base = Puzzle::default().size((16, 14)).rules(self.rules).height(self.height);
        // With unlimited slots, one endless function is the answer to most short puzzles.
        base.slots = (self.rules == Rules::Lights).then(|| [6, 4, 3].into());
        base.plan()?;

        let (mut seen, mut floor) = (BTreeSet::new(), 0);
        let mut find = |number: u32,
                        params: &Puzzle,
                        least_score: u32,
                        is_apt: fn(&Board, &Program) -> bool| {
            let plan = params.plan()?;
            for attempt in 0..TRIES {
                let level = plan.generate(seed.fork("pack").at(number.into()).after(attempt))?;
                let (board, score) = (
                    Board::of(&level)?,
                    Rating::deserialize(&level.blocks[Rating::BLOCK])
                        .map_or(0, |rating| rating.score),
                );
                if score >= least_score
                    && board.brief.solution.as_ref().is_some_and(|program| is_apt(&board, program))
                    && seen.insert(board.silhouette())
                {
                    return Ok((score, level));
                }
            }
            Err(Error::budget(format!(
                "no new puzzle was found for place {} of the pack",
                number + 1
            ))
            .with_help("use a smaller --count")
            .blaming("count"))
        };
        let mut tutorials = Vec::new();
        for (number, lesson) in (0..).zip(&lessons) {
            let level;
            (floor, level) = find(number, &lesson.params, floor, lesson.is_needed)?;
            tutorials.push(level);
        }
        let (easiest, hardest) = match (self.rules, self.tutorials) {
            (Rules::Lights, _) => (8, 10),
            (_, true) => (13, 20),
            (_, false) => (6, 20),
        };
        let par = |place: u32| easiest + (place * (hardest - easiest + 1) / rest);
        let puzzle = |place| {
            find(lessons.len() as u32 + place, &base.clone().par(par(place)), floor, |_, _| true)
        };
        let mut others = (0..rest).map(puzzle).collect::<Result<Vec<_>>>()?;
        others.sort_by_key(|&(score, _)| score);

        let mut levels: Vec<Level> =
            tutorials.into_iter().chain(others.into_iter().map(|(_, level)| level)).collect();
        for (index, level) in levels.iter_mut().enumerate() {
            let mut block = json!({"number": index + 1});
            if let Some(lesson) = lessons.get(index) {
                (block["teaches"], block["advice"]) = (lesson.idea.into(), lesson.advice.into());
            }
            level.blocks.insert("pack".into(), block);
        }
        Ok(levels)
    }
}
