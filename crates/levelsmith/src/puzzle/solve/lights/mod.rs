//! The solver for the rules `lights`. Two searches take turns: a beam that finds short programs
//! early, and a search of every program of one length, which raises the proved bound.

mod beam;
mod course;
mod exhaustive;
mod machine;

use self::course::Course;
use super::{Effort, Quest, Solution};
use crate::puzzle::{Board, Command, Program};
use crate::{Error, Result};

/// The first and the widest beam.
const WIDTHS: [usize; 2] = [64, 1 << 20];

/// Counting goes unasked only if it takes no longer than this.
const COUNTING_WORK: u64 = 1 << 30;

pub(super) fn solve(board: &Board, quest: Quest<'_>, effort: &Effort<'_>) -> Result<Solution> {
    let course =
        Course::new(board).ok_or_else(|| Error::input("the solver takes at most 64 lights"))?;
    let Some(route) = course.route() else { return Ok(Solution::default()) };
    let mut solution = Solution { route: Some(route.length()), least: 1, ..Solution::default() };
    let is_short = route.length() <= board.brief.slots.sizes()[0];
    solution.needs_functions = (is_short || course.is_exact()).then_some(!is_short);
    let is_settled = course.is_exact() && board.brief.slots.functions().all(|(_, size)| size < 2);
    solution.least = if is_settled { route.length() } else { 1 };
    let mut best = quest
        .known
        .cloned()
        .into_iter()
        .chain(Some(route).filter(|route| board.is_won_by(route)))
        .min_by_key(Program::length);

    // What the next turn of each search is likely to cost.
    let (mut width, mut beam_work, mut proof_work) =
        (WIDTHS[0], 100_000, 4u64.saturating_pow(solution.least - 1));
    loop {
        let (length, before) =
            (best.as_ref().map_or(board.brief.slots.total() + 1, Program::length), effort.spent());
        let is_proved = solution.least >= length;
        let counts = best.is_some()
            && (quest.must_count || quest.content_below == 0 && proof_work < COUNTING_WORK);
        if is_proved && !counts || best.is_some() && length < quest.content_below {
            break;
        }
        if !is_proved && width <= WIDTHS[1] && beam_work < proof_work {
            best = beam::search(&course, width, length, effort).or(best);
            (width, beam_work) = (4 * width, 4 * (effort.spent() - before));
        } else if let Some((programs, count)) = exhaustive::search(&course, solution.least, effort)
        {
            if count > 0 {
                return Ok(Solution { programs, solutions: Some(count), ..solution });
            }
            (solution.least, proof_work) = (solution.least + 1, 6 * (effort.spent() - before));
        }
        if !effort.allows(0) {
            break;
        }
    }
    // A program written out is a route too, and may be better than a guessed one.
    if let Some(run) = best.as_ref().and_then(|program| board.run(program).ok()) {
        let actions =
            run.beats.iter().filter(|beat| !matches!(beat.command, Command::Call(_))).count()
                as u32;
        solution.route = solution.route.min(Some(actions));
        solution.needs_functions = if actions <= board.brief.slots.sizes()[0] {
            Some(false)
        } else {
            solution.needs_functions
        };
    }
    Ok(Solution { programs: best.into_iter().collect(), ..solution })
}
