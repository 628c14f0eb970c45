//! Programming puzzles: a robot, too few slots to spell its way out, and a par that nobody can beat.
//!
//! ```
//! use levelsmith::prelude::*;
//! use levelsmith::puzzle::{Board, Outcome};
//!
//! let board = Board::of(&Puzzle::default().par(18).generate(7)?)?;
//! let solution = board.brief.solution.as_ref().unwrap();
//! assert_eq!((solution.length(), board.run(solution)?.outcome), (18, Outcome::Won));
//! assert_ne!(board.run(&"WWL".parse()?)?.outcome, Outcome::Won);
//! # Ok::<(), levelsmith::Error>(())
//! ```

mod design;
mod evolve;
mod hint;
mod judge;
mod pack;
mod params;
mod playback;
mod presets;
mod rating;
mod solve;

pub use levelsmith_core::robot::*;

pub use self::evolve::{Evolution, Generation};
pub use self::hint::{Hint, hint};
pub(crate) use self::judge::judge;
pub use self::pack::Pack;
pub use self::params::{Crossover, Fitness, Method, Puzzle, Selection};
pub use self::playback::{Effect, Moment, Playback, palette};
pub use self::rating::Rating;
pub use self::solve::{Effort, Solution, solve};
use crate::params::Setting;
use crate::{Blueprint, Error, Generator, Level, Preset, Result};

/// The longest side of a generated board.
const MAX_SIDE: u32 = 100;

/// The shortest way that the acceptance rule asks for.
const ACCEPTED_DISTANCE: u32 = 20;

impl Generator for Puzzle {
    const NAME: &'static str = "puzzle";
    const ABOUT: &'static str = "Make a programming puzzle with an exact par";
    const REVISION: u32 = 1;
    const PRESETS: &'static [Preset<Self>] = presets::ALL;

    fn blueprint(&self) -> Result<Box<dyn Blueprint>> {
        Ok(match self.method {
            Method::Design => Box::new(design::Designer::new(self)?),
            Method::Evolve => Box::new(evolve::Breeder::new(self)?),
        })
    }
}

impl Puzzle {
    /// The terms that both methods share, once they are within their limits.
    fn brief(&self) -> Result<Brief> {
        if self.size.width.max(self.size.height) > MAX_SIDE || self.size.area() < 2 {
            let message =
                format!("a board is from 2x1 to {MAX_SIDE}x{MAX_SIDE}, not {}", self.size);
            return Err(Error::input(message).blaming("size"));
        }
        let usual = Brief::new(self.rules);
        if (self.rules, self.void) == (Rules::Lights, Some(Void::Loses)) {
            return Err(Error::input("under the rules `lights` the robot cannot fall")
                .with_help("leave out --void")
                .blaming("void"));
        }
        let slots =
            self.slots.as_ref().map(|slots| Slots::from_value(&slots.to_value())).transpose();
        let slots =
            slots.map_err(|error| error.at("`slots`").blaming("slots"))?.unwrap_or(usual.slots);
        Ok(Brief { void: self.void.unwrap_or(usual.void), slots, ..usual })
    }
}

/// The level of a solved board, with its par, a solution and its rating.
fn publish(mut board: Board, solution: Program, rating: &Rating) -> Level {
    (board.brief.par, board.brief.solution) = (Some(solution.length()), Some(solution));
    let mut level = board.to_level();
    level.blocks.insert(
        Rating::BLOCK.into(),
        serde_json::to_value(rating).expect("a rating is plain data"),
    );
    level
}
