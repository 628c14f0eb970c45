use serde::Serialize;

use super::{Board, Command, Pose, Program, Rules, Slot};
use crate::Result;
use crate::wording::{counted, thousands};

/// A run that has not won after this many commands, calls included, is lost.
pub const MAX_COMMANDS: u32 = 10_000;

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// The robot stepped onto a goal, or every light was on.
    Won,
    /// The robot stepped into the void.
    Fell,
    /// Main came to its end.
    Stopped,
    /// It was still going after [`MAX_COMMANDS`].
    Endless,
}

/// One command of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beat {
    /// Where the command is.
    pub slot: Slot,
    /// The command.
    pub command: Command,
    /// The pose after it; for a fall, the one before.
    pub pose: Pose,
}

/// All that happened when a program ran.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// Each command that ran.
    pub beats: Vec<Beat>,
    /// The robot's last pose.
    pub pose: Pose,
    /// The lights that are still off.
    pub dark: u32,
}

impl Board {
    /// Plays `program`.
    ///
    /// # Errors
    /// If it does not fit the slots, or makes a call that it may not.
    pub fn run(&self, program: &Program) -> Result<Run> {
        let (rules, cubes) = (self.brief.rules, self.cubes());
        self.brief.slots.admit(program, rules)?;
        let mut is_lit = vec![false; cubes.len()];
        let dark =
            cubes.iter().filter(|cube| cube.is_target && rules == Rules::Lights).count() as u32;
        let mut run = Run {
            outcome: Outcome::Stopped,
            beats: Vec::with_capacity(64),
            pose: self.start(),
            dark,
        };
        for (slot, command) in program.unrolled() {
            if run.beats.len() == MAX_COMMANDS as usize {
                return Ok(Run { outcome: Outcome::Endless, ..run });
            }
            let (before, after) = (run.pose, self.after(run.pose, command));
            run.pose = after.unwrap_or(before);
            run.beats.push(Beat { slot, command, pose: run.pose });
            let is_on_target = self.cube(run.pose).is_target;
            let is_won = match rules {
                Rules::Reach => is_on_target && run.pose / 4 != before / 4,
                Rules::Lights if is_on_target && command == Command::Switch => {
                    let is_lit = &mut is_lit[run.pose as usize / 4];
                    *is_lit = !*is_lit;
                    run.dark = if *is_lit { run.dark - 1 } else { run.dark + 1 };
                    run.dark == 0
                }
                Rules::Lights => false,
            };
            if is_won || after.is_none() {
                return Ok(Run {
                    outcome: if is_won { Outcome::Won } else { Outcome::Fell },
                    ..run
                });
            }
        }
        Ok(run)
    }

    /// Whether `program` fits and wins.
    pub fn is_won_by(&self, program: &Program) -> bool {
        self.run(program).is_ok_and(|run| run.outcome == Outcome::Won)
    }
}

impl Run {
    /// Where and why it ended, in words.
    pub fn describe(&self, board: &Board) -> String {
        let (at, facing) = (board.cube(self.pose).at, Board::facing(self.pose).name());
        let commands = counted(self.beats.len() as u64, "command");
        let lack = match board.brief.rules {
            Rules::Reach => "short of the goal".into(),
            Rules::Lights => format!("with {} still off", counted(self.dark.into(), "light")),
        };
        let last = self
            .beats
            .last()
            .map_or(String::new(), |beat| format!("{} in {}", beat.command.symbol(), beat.slot));
        let ending = match self.outcome {
            Outcome::Won if board.brief.rules == Rules::Reach => {
                return format!("the robot reaches the goal at {at} after {commands}");
            }
            Outcome::Won => return format!("every light is on after {commands}"),
            Outcome::Fell => {
                return format!(
                    "the robot falls off the board, {facing} of {at}, at command {}: {last}",
                    self.beats.len()
                );
            }
            Outcome::Stopped => {
                format!("the program ends after {commands}, at {at} facing {facing}, {lack}")
            }
            Outcome::Endless => format!(
                "the program is still running after {} commands, at {last}, {lack}",
                thousands(MAX_COMMANDS.into())
            ),
        };
        let poses = [board.start()].into_iter().chain(self.beats.iter().map(|beat| beat.pose));
        match self
            .beats
            .iter()
            .zip(poses)
            .find(|(beat, before)| beat.command.is_step() && beat.pose == *before)
        {
            Some((beat, _)) => format!(
                "{ending}; the first step that went nowhere was {} in {}, at {}",
                beat.command.symbol(),
                beat.slot,
                board.cube(beat.pose).at
            ),
            None => ending,
        }
    }
}
