//! The results file, which one player sends back.

use levelsmith::{Error, Result};
use serde::{Deserialize, Serialize};

use super::design::MAX_PLAYERS;
use super::file::{self, whole};
use super::{Study, Task};

const KIND: &str = "results";

/// How a player's time on a level ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// With a win.
    Won,
    /// By the player's choice.
    GaveUp,
    /// At the cap.
    TimedOut,
}

/// One player on one level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    /// The level's id.
    pub level: String,
    /// How it ended.
    pub outcome: Outcome,
    /// How long it took.
    #[serde(deserialize_with = "whole")]
    pub milliseconds: u32,
    /// The runs that failed, or the times that the player was caught or began again.
    #[serde(deserialize_with = "whole")]
    pub losses: u32,
}

/// All that one player did and said. Levels are named by their ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Results {
    playtest: String,
    #[serde(deserialize_with = "whole")]
    format: u32,
    /// The study's id.
    pub study: String,
    /// The player's number.
    #[serde(deserialize_with = "whole")]
    pub player: u32,
    /// In the order of play.
    pub tutorials: Vec<Play>,
    /// In the order of play.
    pub levels: Vec<Play>,
    /// The test levels from the most challenging down, unless that was skipped.
    pub challenge: Option<Vec<String>>,
    /// The same from the most fun down.
    pub fun: Option<Vec<String>>,
    /// The test levels that the player takes for generated. The rest are taken for drawn.
    pub suspects: Vec<String>,
}

impl Results {
    /// Those of a player who has done nothing yet.
    pub fn new(study: &str, player: u32) -> Self {
        let ((playtest, format), study) = (file::head(KIND), study.into());
        let (tutorials, levels, suspects) = Default::default();
        Self {
            playtest,
            format,
            study,
            player,
            tutorials,
            levels,
            challenge: None,
            fun: None,
            suspects,
        }
    }

    /// Reads a results file.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        file::read(bytes, KIND)
    }

    /// Its results file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("results are plain data") + "\n"
    }

    /// Refuses results that no player of `study` could have saved.
    pub(super) fn verify(&self, study: &Study) -> Result<()> {
        if self.study != study.id() {
            let other: String = self.study.escape_debug().take(32).collect();
            return Err(Error::input(format!(
                "it is from study {other}, and this is {}",
                study.id()
            ))
            .with_help("a change of the levels, the seed or the time cap makes another study"));
        }
        file::within("player", "`player`", self.player as usize, [1, MAX_PLAYERS])?;
        let (cap, order) = (1000 * study.design().cap, study.order(self.player));
        verify_plays(&self.tutorials, study.tutorials.iter(), cap)
            .map_err(|error| error.at("`tutorials`"))?;
        verify_plays(&self.levels, order.iter().map(|&level| &study.levels[level]), cap)
            .map_err(|error| error.at("`levels`"))?;

        let named =
            |ids: &[String]| study.levels.iter().filter(|task| ids.contains(&task.id)).count();
        for (name, ranking) in [("challenge", &self.challenge), ("fun", &self.fun)] {
            if ranking
                .as_ref()
                .is_some_and(|ids| ids.len() != order.len() || named(ids) != order.len())
            {
                return Err(Error::input(format!(
                    "`{name}` must name each test level once, or be null"
                )));
            }
        }
        match named(&self.suspects) == self.suspects.len() {
            true => Ok(()),
            false => Err(Error::input("`suspects` must name only test levels, and none twice")),
        }
    }
}

fn verify_plays<'a>(plays: &[Play], tasks: impl Iterator<Item = &'a Task>, cap: u32) -> Result<()> {
    if !plays.iter().map(|play| &play.level).eq(tasks.map(|task| &task.id)) {
        return Err(Error::input("they are not this player's, all of them and in order"));
    }
    for Play { level, outcome, milliseconds, .. } in plays {
        if *milliseconds > cap || *outcome == Outcome::TimedOut && *milliseconds < cap {
            let ending = if *milliseconds > cap { "took" } else { "timed out after" };
            return Err(Error::input(format!(
                "{level} {ending} {milliseconds} milliseconds, but the cap is {cap}"
            )));
        }
    }
    Ok(())
}
