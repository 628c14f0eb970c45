//! A game as it goes: one that a person plays, or a simulated one to watch.

use std::fmt;

use levelsmith_core::{Error, Result, Seed};

use super::player::Player;
use super::referee::{Referee, TICK};
use super::stride::Stride;
use super::table::Table;
use super::{Game, Order, Standing};
use crate::{Arena, Hunt, Tactics, Tile};

/// An intruder, the guards and the referee, on a clock that you advance.
///
/// The game goes in ticks of its own. So the same orders at the same times give the same game,
/// however time is cut into frames.
pub struct Heist {
    sides: Sides,
    /// The milliseconds since the last tick.
    ahead: u64,
}

enum Sides {
    Played(Box<(Referee, Player)>),
    Watched(Box<Table>),
}

impl Heist {
    /// A game to play, from the start at time 0 as in the proof, and with no limit of time.
    ///
    /// Without a start, it begins on the top that is furthest from the patrols. Without a goal,
    /// the goal is the top that is furthest from there.
    pub fn new(arena: &Arena, tactics: Tactics, seed: impl Into<Seed>) -> Result<Self> {
        let (player, goals) = Player::enter(arena)?;
        let mut referee = Referee::new(Hunt::new(arena, tactics, seed), goals.into(), u64::MAX);
        referee.judge(player.stride.from);
        Ok(Self { sides: Sides::Played(Box::new((referee, player))), ahead: 0 })
    }

    pub(super) fn watched(table: Table) -> Self {
        Self { sides: Sides::Watched(Box::new(table)), ahead: 0 }
    }

    /// Tells the intruder what to do from the next tick on. An order that is refused changes nothing.
    pub fn order(&mut self, order: Order) -> Result<()> {
        let Sides::Played(sides) = &mut self.sides else {
            return Err(Error::input("a simulated intruder takes no orders"));
        };
        let (referee, player) = &mut **sides;
        player.obey(referee.hunt.arena(), order)
    }

    /// Lets `milliseconds` pass, or fewer if the game ends.
    pub fn advance(&mut self, milliseconds: u32) {
        self.pass(milliseconds, false);
    }

    /// The same, but time stops when the intruder has no orders left: a game turn by turn.
    pub fn advance_turn(&mut self, milliseconds: u32) {
        self.pass(milliseconds, true);
    }

    fn pass(&mut self, milliseconds: u32, is_by_turns: bool) {
        let mut left = u64::from(milliseconds);
        while left > 0 && !self.standing().is_over() {
            let length = match &mut self.sides {
                Sides::Watched(_) => TICK.into(),
                Sides::Played(sides) => {
                    let (Referee { hunt, .. }, player) = &mut **sides;
                    let is_idle = self.ahead == 0 && !player.depart(hunt.arena(), hunt.now());
                    if is_idle && is_by_turns {
                        return;
                    }
                    tick_length(hunt, player.stride)
                }
            };
            let passed = left.min(length - self.ahead);
            (left, self.ahead) = (left - passed, self.ahead + passed);
            if self.ahead == length {
                self.tick();
            }
        }
    }

    fn tick(&mut self) {
        let length = std::mem::take(&mut self.ahead) as u32;
        match &mut self.sides {
            Sides::Watched(table) => table.tick(),
            Sides::Played(sides) => {
                let (referee, player) = &mut **sides;
                referee.hunt.tick(length);
                player.arrive(referee.hunt.now());
                referee.judge(player.stride.from);
            }
        }
    }

    /// How it stands for the intruder.
    pub fn standing(&self) -> Standing {
        self.referee().standing()
    }

    /// The referee's record so far.
    pub fn game(&self) -> &Game {
        &self.referee().game
    }

    /// The milliseconds since it began.
    pub fn elapsed(&self) -> u64 {
        self.referee().elapsed() + self.ahead
    }

    /// The guards, and what they know.
    pub fn hunt(&self) -> &Hunt {
        &self.referee().hunt
    }

    /// The tiles on which the intruder wins. A simulated one that only has to stay free has none.
    pub fn goals(&self) -> &[Tile] {
        &self.referee().goals
    }

    /// Where the intruder is.
    pub fn tile(&self) -> Tile {
        self.stride().from
    }

    /// Whether the game goes on, and the intruder is moving or has orders left.
    pub fn is_busy(&self) -> bool {
        let has_orders = match &self.sides {
            Sides::Played(sides) => sides.1.has_orders(),
            Sides::Watched(_) => true,
        };
        !self.standing().is_over() && (has_orders || self.stride().ends > self.hunt().now())
    }

    /// The tiles that the intruder means to go to after its present move.
    pub(super) fn tiles_ahead(&self) -> Vec<Tile> {
        match &self.sides {
            Sides::Played(sides) => sides.1.way.iter().map(|&(tile, _)| tile).collect(),
            Sides::Watched(table) => table.runner.way.iter().rev().copied().collect(),
        }
    }

    /// The time on the guards' clock, between ticks too.
    pub(super) fn clock(&self) -> u64 {
        self.hunt().now() + self.ahead
    }

    pub(super) fn stride(&self) -> Stride {
        match &self.sides {
            Sides::Played(sides) => sides.1.stride,
            Sides::Watched(table) => table.runner.stride,
        }
    }

    fn referee(&self) -> &Referee {
        match &self.sides {
            Sides::Played(sides) => &sides.0,
            Sides::Watched(table) => &table.referee,
        }
    }
}

/// A tick is cut short when the player arrives or the patrols step. So a route is seen here just
/// if the proof says that it is, whatever the speeds.
fn tick_length(hunt: &Hunt, stride: Stride) -> u64 {
    let until = |beat: u32| u64::from(beat) - hunt.now() % u64::from(beat);
    let arrival = Some(stride.ends.saturating_sub(hunt.now())).filter(|&left| left > 0);
    until(TICK).min(until(hunt.arena().rules().stroll)).min(arrival.unwrap_or(u64::MAX))
}

impl fmt::Debug for Heist {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = out.debug_struct("Heist");
        fields.field("tile", &self.tile()).field("game", self.game()).finish_non_exhaustive()
    }
}
