//! The study file, which the designer alone sees.

use levelsmith::{Level, Result, Seed};
use serde::{Deserialize, Serialize};

use super::file::{self, embedded, whole};

const KIND: &str = "study";

/// Where a level came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// A generator made it.
    Generated,
    /// A person did.
    Drawn,
}

impl Origin {
    /// Its word in files and reports.
    pub const fn name(self) -> &'static str {
        ["generated", "drawn"][self as usize]
    }
}

/// A level that teaches the game. It is timed, but neither ranked nor guessed at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tutorial {
    /// What the report calls it.
    pub name: String,
    /// What players are told while they play it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub advice: String,
    /// The level.
    #[serde(with = "embedded")]
    pub level: Level,
}

/// A level that is put to the test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TestLevel {
    /// What the report calls it.
    pub name: String,
    /// Where it came from.
    pub origin: Origin,
    /// The level.
    #[serde(with = "embedded")]
    pub level: Level,
}

/// All that a designer decides. It may be unfinished; a [`Study`](super::Study) is not.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    /// The report's title.
    pub title: String,
    /// Sets this study apart from another of the same levels, and shuffles the orders.
    pub seed: Seed,
    /// The most seconds on one level.
    pub cap: u32,
    /// How many are invited.
    pub players: u32,
    /// In the order of play.
    pub tutorials: Vec<Tutorial>,
    /// In the order of the report, which has no bearing on the order of play.
    pub levels: Vec<TestLevel>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StudyFile {
    playtest: String,
    #[serde(deserialize_with = "whole")]
    format: u32,
    title: String,
    seed: Seed,
    #[serde(deserialize_with = "whole")]
    cap: u32,
    #[serde(deserialize_with = "whole")]
    players: u32,
    tutorials: Vec<Tutorial>,
    levels: Vec<TestLevel>,
}

impl Default for Design {
    /// Ten minutes a level, twelve players, and no levels yet.
    fn default() -> Self {
        let (tutorials, levels) = (Vec::new(), Vec::new());
        Self { title: "Playtest".into(), seed: Seed(0), cap: 600, players: 12, tutorials, levels }
    }
}

impl Design {
    /// Reads a study file.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let StudyFile { title, seed, cap, players, tutorials, levels, .. } =
            file::read(bytes, KIND)?;
        let design = Self { title, seed, cap, players, tutorials, levels };
        design.verify(0).map(|()| design)
    }

    /// Its study file, unless that could not be read again.
    pub fn to_json(&self) -> Result<String> {
        self.verify(0)?;
        let (playtest, format) = file::head(KIND);
        let Self { title, seed, cap, players, tutorials, levels } = self.clone();
        let fields = StudyFile { playtest, format, title, seed, cap, players, tutorials, levels };
        let text = serde_json::to_string_pretty(&fields)
            .map_err(|error| levelsmith::Error::input(error.to_string()))?
            + "\n";
        file::refuse_size(text.len()).map_err(|error| error.at("the study file"))?;
        Ok(text)
    }

    /// Holds it to the limits, and to having `least_levels`.
    pub(super) fn verify(&self, least_levels: usize) -> Result<()> {
        verify_terms(self.cap, self.tutorials.len(), self.levels.len(), least_levels)?;
        file::within("players", "the number of players", self.players as usize, [1, MAX_PLAYERS])
    }
}

pub(super) const MAX_PLAYERS: usize = 1000;

/// The limits that a study and its invitations share.
pub(super) fn verify_terms(
    cap: u32,
    tutorials: usize,
    levels: usize,
    least_levels: usize,
) -> Result<()> {
    file::within("cap", "the time cap in seconds", cap as usize, [1, 7200])?;
    file::within("tutorials", "the number of tutorials", tutorials, [0, 20])?;
    file::within("levels", "the number of test levels", levels, [least_levels, 20])
}
