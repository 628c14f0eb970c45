//! What a player can do, and what comes of it.

use std::borrow::Cow;
use std::cmp::Ordering;

use serde::Serialize;

use crate::Direction;
use crate::level::Place;

/// One move of a [`Playthrough`](super::Playthrough).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// Steps to the next tile, and pays for a door there.
    Step(Direction),
    /// Takes, flips or follows the first [usable](super::Playthrough::usable) thing on the tile.
    Use,
    /// Uses this one of several things on the tile.
    UseEntity(usize),
}

/// The kind of an [`Outcome`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// The player stepped, at no cost.
    Walked,
    /// The player stepped onto a door, and paid for it.
    Unlocked,
    /// An item was picked up, or a foe beaten.
    Took,
    /// A switch was flipped.
    Flipped,
    /// A link was followed.
    Linked,
    /// The player reached a goal.
    Won,
    /// Refused: the tile cannot be walked.
    Blocked,
    /// Refused: a door stays shut.
    Barred,
    /// Refused: there is no such thing to use, or the game is over.
    Idle,
}

impl Event {
    /// Whether the input changed nothing.
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::Blocked | Self::Barred | Self::Idle)
    }
}

/// What came of an [`Input`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// What happened.
    pub event: Event,
    /// The item, switch, link or door that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entity: Option<usize>,
    /// What was done, or why not. Empty for plain walking.
    pub says: Cow<'static, str>,
}

impl Outcome {
    pub(super) fn new(
        event: Event,
        entity: Option<usize>,
        says: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self { event, entity, says: says.into() }
    }

    /// This step, passing one more door.
    pub(super) fn passing(self, door: usize, (event, says): (Event, String)) -> Self {
        let says = both(&self.says, &says);
        match self.event {
            Event::Unlocked => Self::new(self.event, self.entity, says),
            _ => Self::new(event, Some(door), says),
        }
    }

    pub(super) fn winning(self) -> Self {
        Self::new(Event::Won, self.entity, both(&self.says, "reach the goal"))
    }

    /// This arrival, as that of a link.
    pub(super) fn by_link(self, link: usize, from: Place, to: Place) -> Self {
        let deed = match to.floor.cmp(&from.floor) {
            Ordering::Equal => "take the portal",
            _ => "take the stairs",
        };
        match self.event {
            Event::Blocked => Self::new(self.event, Some(link), "the link ends in a wall"),
            Event::Barred => self,
            Event::Won => Self::new(Event::Won, Some(link), both(deed, &self.says)),
            _ => Self::new(Event::Linked, Some(link), both(deed, &self.says)),
        }
    }
}

fn both(first: &str, second: &str) -> String {
    let joint = if first.is_empty() || second.is_empty() { "" } else { ", and " };
    [first, joint, second].concat()
}
