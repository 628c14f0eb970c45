//! Tries every program of one length.

use rayon::prelude::*;

use super::course::Course;
use super::machine::{Machine, Status, Token, each};
use crate::puzzle::solve::{Effort, PROGRAMS_LISTED};
use crate::puzzle::{Command, Program};

/// Threads share the search from this many commands on, and never for fewer than this many to go.
const STEM: u32 = 5;
const CROWN: u32 = 4;

/// The work between two looks at the effort.
const STINT: u64 = 1 << 20;

struct Search<'a> {
    machine: Machine<'a>,
    length: u32,
    effort: &'a Effort<'a>,
    reported: u64,
    programs: Vec<Program>,
    count: u64,
}

/// Some of the winning programs of `length` and their number, if no shorter one wins. None if the
/// effort runs out.
pub(super) fn search(
    course: &Course<'_>,
    length: u32,
    effort: &Effort<'_>,
) -> Option<(Vec<Program>, u64)> {
    let begin = || Search {
        machine: Machine::new(course, length),
        length,
        effort,
        reported: 0,
        programs: Vec::new(),
        count: 0,
    };
    let (mut all, mut stems) = (begin(), Vec::new());
    all.extend(if length >= STEM + CROWN { STEM } else { u32::MAX }, &mut stems)?;
    let finish = |stem: Vec<Token>| {
        let mut search = begin();
        for token in stem {
            search.machine.write(token);
        }
        search.extend(u32::MAX, &mut Vec::new())?;
        search.report().map(|()| (search.programs, search.count))
    };
    for (programs, count) in stems.into_par_iter().map(finish).collect::<Option<Vec<_>>>()? {
        all.programs.extend(programs.into_iter().take(PROGRAMS_LISTED - all.programs.len()));
        all.count += count;
    }
    all.report().map(|()| (all.programs, all.count))
}

impl Search<'_> {
    fn report(&mut self) -> Option<()> {
        self.effort
            .allows(self.machine.work - std::mem::replace(&mut self.reported, self.machine.work))
            .then_some(())
    }

    /// Goes on in every way, but lists in `stems` what has `stem` commands.
    fn extend(&mut self, stem: u32, stems: &mut Vec<Vec<Token>>) -> Option<()> {
        if self.machine.head.length == stem {
            stems.push(self.machine.tokens.clone());
            return Some(());
        } else if self.machine.work > self.reported + STINT {
            self.report()?;
        }
        for token in each(self.machine.options(self.length - self.machine.head.length)) {
            let (status, undo) = self.machine.write(token);
            match status {
                Status::Going if self.machine.head.length < self.length => {
                    self.extend(stem, stems)?
                }
                Status::Won => {
                    self.machine.program().into_iter().for_each(|program| self.note(program))
                }
                _ => {}
            }
            self.machine.undo(undo);
        }
        Some(())
    }

    fn note(&mut self, program: Program) {
        let about_faces = program
            .0
            .iter()
            .flat_map(|body| body.windows(2))
            .filter(|pair| *pair == [Command::Left; 2])
            .count();
        self.count += 1 << about_faces;
        self.programs.extend(Some(program).filter(|_| self.programs.len() < PROGRAMS_LISTED));
    }
}
