//! The next step from a player's program toward the nearest of the shortest ones.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Board, Command, Program, Slot, Solution};
use crate::Result;

/// One change to a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Hint {
    /// It wins, and is as short as any that was found.
    Nothing,
    /// Fill the next free slot of a procedure.
    Add {
        /// That slot.
        slot: Slot,
        /// The command's letter or digit.
        command: char,
    },
    /// Put another command in a slot.
    Change {
        /// That slot.
        slot: Slot,
        /// The command's letter or digit.
        command: char,
    },
    /// Empty a slot and those after it.
    Remove {
        /// That slot.
        slot: Slot,
    },
}

/// What to do next to `attempt`, which need not be finished. None if no winning program is known.
///
/// Following one hint after another leads to a program as short as `solution`'s.
///
/// # Errors
/// If `attempt` does not fit the board's slots.
pub fn hint(board: &Board, solution: &Solution, attempt: &Program) -> Result<Option<Hint>> {
    let mut attempt = attempt.clone();
    attempt.0.resize(attempt.0.len().max(board.brief.slots.sizes().len()), Vec::new());
    board.brief.slots.admit(&attempt, board.brief.rules)?;
    if solution.par.is_some_and(|par| attempt.length() <= par) && board.is_won_by(&attempt) {
        return Ok(Some(Hint::Nothing));
    }
    let mut nearest = None;
    for program in &solution.programs {
        // The player may have numbered the functions otherwise. Swap pairs for as long as that helps.
        let mut model = program.clone();
        model.0.resize(attempt.0.len(), Vec::new());
        let pairs = || (1..attempt.0.len()).flat_map(|a| (1..a).map(move |b| (a as u8, b as u8)));
        let fits = |other: &Program| board.brief.slots.admit(other, board.brief.rules).is_ok();
        while let Some(nearer) = pairs()
            .map(|pair| swapped(&model, pair))
            .filter(fits)
            .find(|other| changes(&attempt, other) < changes(&attempt, &model))
        {
            model = nearer;
        }
        nearest = nearest.into_iter().chain([model]).min_by_key(|model| changes(&attempt, model));
    }
    Ok(nearest.map(|model| first_change(&attempt, &model)))
}

fn swapped(program: &Program, (a, b): (u8, u8)) -> Program {
    let mut swapped = program.clone();
    swapped.0.swap(a.into(), b.into());
    for command in swapped.0.iter_mut().flatten() {
        if let Command::Call(function) = command
            && [a, b].contains(function)
        {
            *function = a + b - *function;
        }
    }
    swapped
}

/// The commands of `attempt` that must go or change, and then the slots that differ in all.
fn changes(attempt: &Program, model: &Program) -> (usize, usize) {
    attempt.0.iter().zip(&model.0).fold((0, 0), |(wrong, all), (ours, theirs)| {
        let right = ours.iter().zip(theirs).filter(|(ours, theirs)| ours == theirs).count();
        (wrong + ours.len() - right, all + ours.len().max(theirs.len()) - right)
    })
}

/// In the order in which the model runs.
fn first_change(attempt: &Program, model: &Program) -> Hint {
    let differs = |(slot, command): (Slot, Command)| match attempt
        .body(slot.procedure)
        .get(slot.index as usize)
    {
        None => Some(Hint::Add { slot, command: command.symbol() }),
        Some(&theirs) => {
            (theirs != command).then(|| Hint::Change { slot, command: command.symbol() })
        }
    };
    let surplus = |procedure: u8| {
        let index = model.body(procedure).len();
        (attempt.body(procedure).len() > index)
            .then_some(Hint::Remove { slot: Slot { procedure, index: index as u32 } })
    };
    let run = model.unrolled().take(super::MAX_COMMANDS as usize).find_map(differs);
    run.or_else(|| (0..attempt.0.len() as u8).find_map(surplus)).unwrap_or(Hint::Nothing)
}

impl Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => write!(f, "it wins, and is as short as can be found"),
            Self::Add { slot, command } => write!(f, "put {command} in {slot}"),
            Self::Change { slot, command } => write!(f, "change {slot} to {command}"),
            Self::Remove { slot } => write!(f, "empty {slot}, and any after it"),
        }
    }
}
