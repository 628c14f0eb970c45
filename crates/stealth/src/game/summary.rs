//! What games came to.

use std::fmt::{self, Display};
use std::time::Duration;

use levelsmith_core::wording::{counted, thousands};
use serde::Serialize;

/// How one game went. Times are in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// When the intruder was caught.
    pub caught: Option<u64>,
    /// Whether it reached the goal.
    pub arrived: bool,
    /// Whether it ever broke away: was seen, and then unseen for two seconds.
    pub broke_away: bool,
    /// The first sighting, and each that ended an escape.
    pub sightings: u32,
    /// For how long it had been unseen at the end.
    pub unseen: u64,
    /// Whether the guards were bunched at some time after the last sighting.
    pub bunched: bool,
    /// How long after that sighting they were spread out again.
    pub dispersed: Option<u64>,
    /// The searches that guards decided on by gathering or rolling out.
    pub decisions: u64,
    /// Their [work](crate::Choice::work).
    pub work: u64,
    /// The time of the ticks in which they were made, if that was asked for.
    pub thinking: Duration,
}

/// The figures of many games. Times are medians, in seconds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The games played.
    pub games: u64,
    /// Those that ended in a capture.
    pub caught: u64,
    /// The 95% Wilson interval of their share.
    pub interval: [f64; 2],
    /// The time to a capture.
    pub seconds_to_capture: Option<f64>,
    /// The games in which the intruder reached the goal.
    pub arrived: u64,
    /// The games in which it was seen at all.
    pub seen: u64,
    /// The games in which it broke away.
    pub broke_away: u64,
    /// Those of them in which it was seen again.
    pub seen_again: u64,
    /// All sightings after the first escape of a game.
    pub sightings_after_escape: u64,
    /// The games that ended with the intruder lost.
    pub lost: u64,
    /// Those of them in which the guards were bunched.
    pub bunched: u64,
    /// Those of these in which they spread out again.
    pub dispersed: u64,
    /// The time from the last sighting until they had, allowing for games that ended first.
    pub seconds_to_disperse: Option<f64>,
    /// The searches that guards decided on.
    pub decisions: u64,
    /// The mean [work](crate::Choice::work) of one.
    pub work_per_decision: u64,
    /// The mean time of a tick with one, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub microseconds_per_decision: Option<u64>,
}

impl Summary {
    /// Adds `games` up.
    pub fn of(games: &[Game]) -> Self {
        let count = |is: fn(&Game) -> bool| games.iter().filter(|game| is(game)).count() as u64;
        let sum = |part: fn(&Game) -> u64| games.iter().map(part).sum::<u64>();
        let lost = || {
            games
                .iter()
                .filter(|game| game.caught.is_none() && game.unseen >= super::referee::ESCAPE)
        };
        let bunched = || lost().filter(|game| game.bunched);
        let (caught, decisions) = (count(|game| game.caught.is_some()), sum(|game| game.decisions));
        Self {
            games: games.len() as u64,
            caught,
            interval: wilson(caught, games.len() as u64),
            seconds_to_capture: median(games.iter().filter_map(|game| game.caught).map(Ok)),
            arrived: count(|game| game.arrived),
            seen: count(|game| game.sightings > 0),
            broke_away: count(|game| game.broke_away),
            seen_again: count(|game| game.sightings > 1),
            sightings_after_escape: sum(|game| game.sightings.saturating_sub(1).into()),
            lost: lost().count() as u64,
            bunched: bunched().count() as u64,
            dispersed: bunched().filter(|game| game.dispersed.is_some()).count() as u64,
            seconds_to_disperse: median(bunched().map(|game| game.dispersed.ok_or(game.unseen))),
            decisions,
            work_per_decision: sum(|game| game.work) / decisions.max(1),
            microseconds_per_decision: Some(sum(|game| game.thinking.as_micros() as u64))
                .filter(|&all| all > 0)
                .map(|all| all / decisions),
        }
    }
}

/// Kaplan and Meier's median, in seconds. `Err` is a wait that the end of a game cut short.
fn median(waits: impl Iterator<Item = Result<u64, u64>>) -> Option<f64> {
    let mut waits: Vec<_> =
        waits.map(|wait| (wait.unwrap_or_else(|time| time), wait.is_err())).collect();
    waits.sort_unstable();
    let mut waiting = 1.0;
    let mut ended = (1..=waits.len()).rev().zip(waits).filter(|&(_, (_, is_cut))| !is_cut);
    let (_, (time, _)) = ended.find(|&(left, _)| {
        waiting *= 1.0 - 1.0 / left as f64;
        waiting <= 0.5 + 1e-9
    })?;
    Some(time as f64 / 1000.0)
}

fn wilson(hits: u64, tries: u64) -> [f64; 2] {
    const Z: f64 = 1.959964;
    let (hits, tries) = (hits as f64, tries as f64);
    let reach = Z * (hits * (tries - hits) / tries.max(1.0) + Z * Z / 4.0).sqrt();
    [-reach, reach]
        .map(|reach| ((hits + Z * Z / 2.0 + reach) / (tries + Z * Z) * 1e4).round().abs() / 1e4)
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.interval.map(|share| 100.0 * share);
        let share = 100.0 * self.caught as f64 / self.games.max(1) as f64;
        write!(
            f,
            "caught in {} of {}: {share:.0}%, and {low:.0}% to {high:.0}% with 95% confidence",
            thousands(self.caught),
            counted(self.games, "game")
        )?;
        if let Some(seconds) = self.seconds_to_capture {
            write!(f, "\ntime to capture: {seconds:.1} s, as a median")?;
        }
        if self.arrived > 0 || self.seen < self.games {
            write!(
                f,
                "\nreached the goal in {}; never seen in {}",
                thousands(self.arrived),
                thousands(self.games - self.seen)
            )?;
        }
        write!(
            f,
            "\nbroke away in {}; seen again in {} of them, with {} in all",
            thousands(self.broke_away),
            thousands(self.seen_again),
            counted(self.sightings_after_escape, "sighting")
        )?;
        if self.lost > 0 {
            write!(
                f,
                "\nlost at the end in {}; the guards were bunched in {} of them, and spread out in {}",
                thousands(self.lost),
                thousands(self.bunched),
                thousands(self.dispersed)
            )?;
            self.seconds_to_disperse
                .iter()
                .try_for_each(|seconds| write!(f, ", after {seconds:.1} s as a median"))?;
        }
        if self.decisions > 0 {
            write!(
                f,
                "\n{}, each on {} of tile and moment",
                counted(self.decisions, "decision"),
                counted(self.work_per_decision, "pair")
            )?;
        }
        self.microseconds_per_decision.iter().try_for_each(|time| write!(f, ", in {time} µs"))
    }
}
