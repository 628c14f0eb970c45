//! Blind playtests: do players find generated levels as hard and as much fun as drawn ones, and can
//! they tell which are which?
//!
//! A designer's [`Study`] gives each player an [`Invitation`], which holds nothing of where its
//! levels came from. The players' [`Results`] and the study together make a [`Report`].
//!
//! ```
//! use levelsmith::formats::read;
//! use levelsmith::prelude::*;
//! use levelsmith_lab::playtest::{Design, Invitation, Origin, Study, TestLevel};
//!
//! let cave = Cave::default().size((30, 20)).generate(7)?;
//! let levels = [("Cave", Origin::Generated, cave), ("Hall", Origin::Drawn, read(b"S....G")?)];
//! let levels = levels.map(|(name, origin, level)| TestLevel { name: name.into(), origin, level });
//! let study = Study::new(Design { levels: levels.into(), ..Design::default() })?;
//!
//! let invitation = Invitation::open(&study.invitations()?[0])?;
//! assert!(invitation.levels.iter().all(|task| task.level.recipe.is_none()));
//! # Ok::<(), levelsmith::Error>(())
//! ```

mod blind;
mod design;
mod file;
mod invitation;
mod order;
mod report;
mod results;
mod study;
mod tells;
#[cfg(test)]
mod tests;

pub use self::blind::{Game, blind, thumbnail};
pub use self::design::{Design, Origin, TestLevel, Tutorial};
pub use self::invitation::{Invitation, Task};
pub use self::report::{Guesses, LevelFigures, Plays, Points, Ranking, Report, SetAside};
pub use self::results::{Outcome, Play, Results};
pub use self::study::Study;
