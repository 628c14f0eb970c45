//! Finds the shortest program that wins a board.

mod lights;
mod reach;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::Serialize;

use super::{Board, Program, Rules};
use crate::Result;

/// The most shortest programs that are listed.
const PROGRAMS_LISTED: usize = 256;

/// How long a solver may go on.
pub struct Effort<'a> {
    limit: u64,
    spent: AtomicU64,
    is_over: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl<'a> Effort<'a> {
    /// So many steps of about a nanosecond. The result is then the same on every machine.
    pub fn work(limit: u64) -> Self {
        Self { limit, spent: AtomicU64::new(0), is_over: None }
    }

    /// Until `is_over`, which is asked every few milliseconds, perhaps by a clock.
    pub fn until(is_over: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self::work(u64::MAX).or_until(is_over)
    }

    /// The same work, unless `is_over` first.
    pub fn or_until(self, is_over: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { is_over: Some(is_over), ..self }
    }

    /// The steps so far, up to the limit. How far threads run past that differs from run to run.
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed).min(self.limit)
    }

    /// Counts work that has been done, and says whether more may follow.
    fn allows(&self, done: u64) -> bool {
        self.spent.fetch_add(done, Relaxed).saturating_add(done) <= self.limit
            && !self.is_over.is_some_and(|is_over| is_over())
    }
}

impl Default for Effort<'_> {
    /// About ten seconds of one core.
    fn default() -> Self {
        Self::work(1 << 33)
    }
}

/// What is known of a board's shortest programs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The length of the shortest winning program that was found.
    pub par: Option<u32>,
    /// That program.
    pub solution: Option<Program>,
    /// Whether it is proved that none is shorter.
    pub optimal: bool,
    /// Whether any program wins, if that is known.
    pub winnable: Option<bool>,
    /// It is proved that no program shorter than this wins.
    pub least: u32,
    /// How many programs of length `par` win, if it is optimal and they were counted. Two that differ
    /// only in the numbers of their functions are one.
    pub solutions: Option<u64>,
    /// The length of the shortest program with no functions, given any number of slots. Where
    /// 2 to the number of lights, times the cubes, passes 4 million, it is that of a good one.
    pub route: Option<u32>,
    /// Whether that one is too long for main, if that is known.
    pub needs_functions: Option<bool>,
    /// Some of the programs of length `par`, with `solution` first.
    #[serde(skip)]
    pub programs: Vec<Program>,
}

/// What a solver is asked.
#[derive(Clone, Copy)]
struct Quest<'a> {
    /// A program that is known to win.
    known: Option<&'a Program>,
    /// It may stop at any program shorter than this.
    content_below: u32,
    /// Whether the shortest programs must be counted, even if that takes longer than the proof.
    must_count: bool,
}

/// The shortest program that wins `board`, as far as `effort` goes.
///
/// ```
/// use levelsmith::puzzle::{Board, Effort, solve};
///
/// let level = levelsmith::formats::read(b"S...........G")?;
/// let solution = solve(&Board::of(&level)?, &Effort::default())?;
/// assert_eq!((solution.par, solution.optimal), (Some(8), true));
/// # Ok::<(), levelsmith::Error>(())
/// ```
///
/// # Errors
/// If the board has more than 64 lights.
pub fn solve(board: &Board, effort: &Effort<'_>) -> Result<Solution> {
    let known = board.brief.solution.as_ref().filter(|program| board.is_won_by(program));
    try_to_beat(board, known, 0, false, effort)
}

/// The same for a board that `known` wins, except that it stops at any program below `content_below`.
pub(super) fn try_to_beat(
    board: &Board,
    known: Option<&Program>,
    content_below: u32,
    must_count: bool,
    effort: &Effort<'_>,
) -> Result<Solution> {
    let quest = Quest { known, content_below, must_count };
    let mut found = match board.brief.rules {
        Rules::Reach => reach::solve(board, quest, effort),
        _ => lights::solve(board, quest, effort)?,
    };
    // The solvers do not count calls toward the limit on a run's length.
    let listed = found.programs.len();
    found.programs.retain(|program| board.is_won_by(program));
    found.solutions = found.solutions.filter(|_| found.programs.len() == listed);
    if let Some(known) = quest
        .known
        .filter(|known| found.programs.first().is_none_or(|first| known.length() <= first.length()))
    {
        found.programs.retain(|program| program != known && program.length() == known.length());
        found.programs.insert(0, known.clone());
    }
    let solution = found.programs.first().cloned();
    let par = solution.as_ref().map(Program::length);
    let optimal = par.is_some_and(|par| found.least >= par);
    let is_hopeless = found.route.is_none() || found.least > board.brief.slots.total();
    Ok(Solution {
        winnable: par.map(|_| true).or(is_hopeless.then_some(false)),
        least: found.least.min(par.unwrap_or(u32::MAX)),
        solutions: found.solutions.filter(|_| optimal),
        par,
        solution,
        optimal,
        ..found
    })
}
