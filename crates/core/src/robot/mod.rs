//! The robot of the programming puzzles: its programs, its boards, and what happens when it runs.

mod board;
mod brief;
mod program;
mod run;

pub use self::board::{Board, Cube, Pose};
pub use self::brief::{Brief, Rules, Slots, Void};
pub use self::program::{Command, Program, Slot};
pub use self::run::{Beat, MAX_COMMANDS, Outcome, Run};
