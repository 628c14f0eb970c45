//! A level as an agent plays it: five actions, a picture in numbers, and an expert to ask.

mod robot;
mod walker;

use std::collections::VecDeque;

use levelsmith::level::Place;
use levelsmith::puzzle::Brief;
use levelsmith::{Direction, Error, Level, Result, Size, Witness};
use serde_json::json;

use self::robot::Robot;
use self::walker::Walker;

/// One of the five actions, by its place in [`Episode::actions`].
pub type Action = u8;

/// Names of items and switches have the tags from 1 up to but without this.
pub const TAGS: usize = 256;

levelsmith_core::choice! {
    /// What an agent sees on a tile. Its number is its place in this list.
    pub enum Thing {
        /// Nothing
        Nothing = "nothing",
        /// A goal
        Goal = "goal",
        /// An item that is not yet taken
        Item = "item",
        /// A door that lets the player in at no cost
        OpenDoor = "open-door",
        /// A door that uses up an item
        Lock = "lock",
        /// A door that waits for a switch, or for an item that is kept
        Gate = "gate",
        /// An open door that is passed only northward
        OnlyNorth = "only-north",
        /// The same eastward
        OnlyEast = "only-east",
        /// The same southward
        OnlySouth = "only-south",
        /// The same westward
        OnlyWest = "only-west",
        /// A switch
        Switch = "switch",
        /// Stairs or a portal
        Link = "link",
        /// A light that is off
        DarkLight = "dark-light",
        /// A light that is on
        LitLight = "lit-light",
    }
}

/// A thing, where it is, and the tag of its item or switch, or 0.
pub type Sight = (Place, Thing, u8);

/// How an episode stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It goes on.
    Playing,
    /// The level is won.
    Won,
    /// The robot fell, or its run is too long.
    Lost,
}

/// A game of a puzzle, command by command, or of any other level without guards, step by step.
#[derive(Clone, Debug)]
pub struct Episode {
    player: Player,
    /// The rest of a winning play, while the actions keep to it.
    course: Option<VecDeque<Action>>,
}

#[derive(Clone, Debug)]
enum Player {
    Walker(Walker),
    Robot(Robot),
}

/// The same call on either kind of player.
macro_rules! either {
    ($player:expr, $one:ident => $call:expr) => {
        match $player {
            Player::Walker($one) => $call,
            Player::Robot($one) => $call,
        }
    };
}

impl Episode {
    /// A game of `level` from its start.
    pub fn new(level: &Level) -> Result<Self> {
        let player = match level.is_puzzle() {
            true => Player::Robot(Robot::new(level)?),
            false => Player::Walker(Walker::new(level)?),
        };
        Ok(Self { player, course: None })
    }

    /// The names of the actions.
    pub fn actions(&self) -> [&'static str; 5] {
        match self.player {
            Player::Walker(_) => ["north", "east", "south", "west", "use"],
            Player::Robot(_) => ["walk", "left", "right", "jump", "switch"],
        }
    }

    /// Plays one action. Once the game is over, none changes anything.
    pub fn act(&mut self, action: Action) -> Result<()> {
        if usize::from(action) >= self.actions().len() {
            return Err(Error::input(format!("an action is from 0 to 4, not {action}")));
        }
        if self.standing() == Standing::Playing {
            either!(&mut self.player, player => player.act(action));
            let next = self.course.as_mut().and_then(VecDeque::pop_front);
            self.course.take_if(|_| next != Some(action));
        }
        Ok(())
    }

    /// Actions that win from here, if any do. From the start they are the level's proved solution.
    pub fn winning_actions(&mut self) -> Result<Option<&VecDeque<Action>>> {
        if self.course.is_none() && self.standing() != Standing::Lost {
            let actions = either!(&self.player, player => player.winning_actions()?);
            self.course = actions.map(Into::into);
        }
        Ok(self.course.as_ref())
    }

    /// The same, only if they are known with no search.
    pub fn known_actions(&self) -> Option<&VecDeque<Action>> {
        self.course.as_ref()
    }

    /// How it stands.
    pub fn standing(&self) -> Standing {
        either!(&self.player, player => player.standing())
    }

    /// Where the player is, and the way that a robot looks.
    pub fn pose(&self) -> (Place, Direction) {
        either!(&self.player, player => player.pose())
    }

    /// Every thing that bears on play. Of several on one tile, the last counts most.
    pub fn sights(&self) -> Vec<Sight> {
        either!(&self.player, player => player.sights())
    }

    /// The names of the items and switches. The first has the tag 1.
    pub fn names(&self) -> &[String] {
        if let Player::Walker(walker) = &self.player { &walker.names } else { &[] }
    }

    /// The tag and the count of each item in hand, and of each flipped switch with 1.
    pub fn holds(&self) -> Vec<(u8, u64)> {
        if let Player::Walker(walker) = &self.player { walker.holds() } else { Vec::new() }
    }

    /// The size and the pixels, as red, green and blue, of the player's floor as it is now.
    pub fn picture(&self, scale: Option<u32>) -> Result<(Size, Vec<u8>)> {
        either!(&self.player, player => player.picture(scale))
    }
}

/// How a generated level is won, as text: a puzzle's program, a city's unseen route as JSON, or else
/// the first letters of the actions. A level with no start or goal has none.
pub fn solution(level: &Level) -> Result<Option<String>> {
    if level.is_puzzle() {
        return Ok(Brief::of(level)?.solution.map(|program| program.to_string()));
    } else if level.start().is_none() || level.goal().is_none() {
        return Ok(None);
    } else if levelsmith::is_guarded(level) {
        return Ok(match crate::check(level)?.witness {
            Some(Witness::Route(route)) => Some(json!(route).to_string()),
            _ => None,
        });
    }
    let mut episode = Episode::new(level)?;
    let letters = episode.actions().map(|name| char::from(name.as_bytes()[0].to_ascii_uppercase()));
    let spell = |&action: &Action| letters[usize::from(action)];
    Ok(episode.winning_actions()?.map(|actions| actions.iter().map(spell).collect()))
}
