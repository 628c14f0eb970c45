//! What a check finds.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::Point;
use crate::level::Place;
use crate::puzzle::Program;
use crate::stealth::Foothold;

/// What a check found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// The level is playable, whatever the player does. This is never a guess.
    Proved,
    /// A map without doors is not one region, with every start and goal on it.
    Disconnected,
    /// No play reaches a goal.
    Unbeatable,
    /// The checker cannot tell.
    Undecided,
    /// Some play reaches a goal, but another leads to where none can be reached.
    Softlock,
    /// A puzzle's stated par is not the least length of a winning program, or its solution is none.
    WrongPar,
    /// A fastest route to the goal is never seen, so the guards make no difference.
    Trivial,
}

/// What a player could point at to confirm a verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Witness {
    /// Two walkable tiles with no way between them.
    Apart([Point; 2]),
    /// A tile that cannot be walked, with a start or goal on it.
    Walled(Point),
    /// A play that reaches a goal.
    Win(Play),
    /// A play after which no goal can be reached. In an unbeatable level it has no steps.
    Trap(Play),
    /// The shortest program that was found to win a puzzle.
    Program(Program),
    /// The route past the guards that arrives first of those that are never seen.
    Route(Vec<Footfall>),
}

/// An arrival on a tile of a surface. The intruder is there until the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Footfall {
    /// The tile.
    #[serde(flatten)]
    pub at: Foothold,
    /// Milliseconds since the patrols began.
    pub time: u64,
}

/// What a player does, from one of the starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Play {
    /// Where it begins.
    pub start: Spot,
    /// Its steps. Between them the player walks, through no door that can be shut.
    pub steps: Vec<Step>,
    /// Whether it is proved that no trap passes fewer doors and links, or enters fewer rooms of a graph.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shortest: bool,
    /// After a trap, the doors that stay shut; in a graph, the rooms behind them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub barred: Vec<Spot>,
}

/// One step of a [`Play`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// What is done.
    #[serde(flatten)]
    pub action: Action,
    /// Where the player stands to do it.
    pub at: Spot,
    /// The same in words, unless it is plain walking.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub says: Option<String>,
}

/// What a [`Step`] does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    /// Goes on to a room, or to a tile: the next one, or one on the other side of a door.
    Go {
        /// The tile of the door that is stepped on first.
        #[serde(skip_serializing_if = "Option::is_none")]
        door: Option<Spot>,
        /// Where that leads.
        to: Spot,
    },
    /// Takes a link.
    Link {
        /// Where it leads.
        to: Spot,
    },
    /// Picks up an item.
    Take {
        /// Its name.
        item: String,
    },
    /// Flips a switch.
    Flip {
        /// Its name.
        switch: String,
    },
}

/// Where something is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Spot {
    /// A tile of a level.
    Tile(Place),
    /// A room of a graph, by its name.
    Room(String),
}

/// A verdict and its grounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The verdict.
    pub verdict: Verdict,
    /// The grounds, in words, with any remarks.
    pub message: String,
    /// The grounds, as places or as a play.
    pub witness: Option<Witness>,
    /// Whether it is also proved that every place can be reached, whatever the order of play.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub thorough: bool,
    /// The walkable tiles of all floors. A graph has none.
    pub walkable: u64,
    /// The regions that they form, by moves in four directions.
    pub regions: u32,
}

impl Report {
    pub(super) fn bare(verdict: Verdict, message: String) -> Self {
        Self { verdict, message, witness: None, thorough: false, walkable: 0, regions: 0 }
    }

    /// The play that wins, or the trap.
    pub fn play(&self) -> Option<&Play> {
        match &self.witness {
            Some(Witness::Win(play) | Witness::Trap(play)) => Some(play),
            _ => None,
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.verdict.serialize(&mut *f)?;
        write!(f, ": {}", self.message)
    }
}

impl Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tile(place) => place.fmt(f),
            Self::Room(name) => name.escape_debug().fmt(f),
        }
    }
}
