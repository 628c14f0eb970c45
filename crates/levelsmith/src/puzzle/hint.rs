//! The next step from a player's program toward the nearest of the shortest ones.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Board, Command, MAX_COMMANDS, Program, Slot, Solution};
use crate::Result;

/// One change to a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Hint {
    /// It wins, and is as short as any that was found.
    Nothing,
    /// Put a command in a slot. Any from there on move along.
    Insert {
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
    /// Take the command out of a slot. Any after it move up.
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
    let changes = |model: &Program| {
        (0..)
            .zip(&attempt.0)
            .map(|(procedure, body)| edits(procedure, body, model.body(procedure)).len())
            .sum::<usize>()
    };
    // The player may have numbered the functions otherwise. Pairs are swapped for as long as that helps.
    let renumbered = |program: &Program| {
        let mut model = program.clone();
        model.0.resize(attempt.0.len(), Vec::new());
        let pairs = || (1..attempt.0.len() as u8).flat_map(|a| (1..a).map(move |b| (a, b)));
        let fits = |other: &Program| board.brief.slots.admit(other, board.brief.rules).is_ok();
        while let Some(nearer) = pairs()
            .map(|pair| swapped(&model, pair))
            .filter(fits)
            .find(|other| changes(other) < changes(&model))
        {
            model = nearer;
        }
        model
    };
    Ok(solution
        .programs
        .iter()
        .map(renumbered)
        .min_by_key(changes)
        .map(|model| first_edit(&attempt, &model)))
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

/// The fewest edits that make `ours` into `theirs`, each with its place in `theirs`. Any one of them
/// can be made first.
fn edits(procedure: u8, ours: &[Command], theirs: &[Command]) -> Vec<(u32, Hint)> {
    // A body that is this much too long is cut from its end, which keeps the table small.
    const MOST_SURPLUS: usize = 64;
    let slot = |index: usize| Slot { procedure, index: index as u32 };
    let kept = ours.len().min(theirs.len() + MOST_SURPLUS);
    let mut list: Vec<_> =
        (kept..ours.len()).rev().map(|index| (0, Hint::Remove { slot: slot(index) })).collect();

    let mut rest = vec![vec![0; theirs.len() + 1]; kept + 1];
    for (i, j) in (0..=kept).rev().flat_map(|i| (0..=theirs.len()).rev().map(move |j| (i, j))) {
        rest[i][j] = match (i < kept, theirs.get(j)) {
            (true, Some(&command)) => (rest[i + 1][j + 1] + u32::from(ours[i] != command))
                .min(1 + rest[i + 1][j].min(rest[i][j + 1])),
            _ => (kept - i + theirs.len() - j) as u32,
        };
    }
    let (mut i, mut j) = (0, 0);
    while rest[i][j] > 0 {
        let (here, slot, command) =
            (rest[i][j], slot(i), theirs.get(j).map(|command| command.symbol()));
        let (edit, next) = match command {
            Some(_) if i < kept && ours[i] == theirs[j] => (None, (i + 1, j + 1)),
            Some(command) if i < kept && rest[i + 1][j + 1] < here => {
                (Some(Hint::Change { slot, command }), (i + 1, j + 1))
            }
            Some(command) if rest[i][j + 1] < here => {
                (Some(Hint::Insert { slot, command }), (i, j + 1))
            }
            _ => (Some(Hint::Remove { slot }), (i + 1, j)),
        };
        list.extend(edit.map(|edit| (j as u32, edit)));
        (i, j) = next;
    }
    list
}

/// What must go comes first, to make room. The rest comes in the order in which the model runs.
fn first_edit(attempt: &Program, model: &Program) -> Hint {
    let lists: Vec<_> = (0..)
        .zip(&attempt.0)
        .map(|(procedure, body)| edits(procedure, body, model.body(procedure)))
        .collect();
    let removal = lists.iter().flatten().find(|(_, edit)| matches!(edit, Hint::Remove { .. }));
    let at = |(slot, _): (Slot, Command)| {
        lists[usize::from(slot.procedure)].first().filter(|(place, _)| *place == slot.index)
    };
    removal
        .or_else(|| model.unrolled().take(MAX_COMMANDS as usize).find_map(at))
        .map_or(Hint::Nothing, |&(_, edit)| edit)
}

impl Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => write!(f, "it wins, and is as short as can be found"),
            Self::Insert { slot, command } => write!(f, "insert {command} at {slot}"),
            Self::Change { slot, command } => write!(f, "change {slot} to {command}"),
            Self::Remove { slot } => write!(f, "take the command out of {slot}"),
        }
    }
}
