//! What the results of a study say.

mod figures;
mod html;

use std::collections::BTreeMap;

use levelsmith::{Error, Result};
use serde::Serialize;

pub use self::figures::{Guesses, LevelFigures, Plays, Points, Ranking};
use super::tells::tells;
use super::{Results, Study};
use crate::statistics::common_slope;

/// A file that does not count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SetAside {
    /// Its name.
    pub file: String,
    /// Why not.
    pub reason: String,
}

/// The figures of a study. It serialises as its data, and [`to_html`](Self::to_html) is its page.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report<'a> {
    #[serde(skip)]
    study: &'a Study,
    /// The numbers of the players whose results count.
    pub players: Vec<u32>,
    /// Those of the invited players whose results are not there.
    pub missing: Vec<u32>,
    /// The files that do not count.
    pub set_aside: Vec<SetAside>,
    /// What weakens its findings.
    pub warnings: Vec<String>,
    /// Each tutorial, in the design's order.
    pub tutorials: Vec<Plays>,
    /// Each test level, in the design's order.
    pub levels: Vec<LevelFigures>,
    /// The plays of all test levels that came first, of all that came second, and so on.
    pub positions: Vec<Plays>,
    /// The seconds that one level takes longer for each position later, once any has had two positions.
    pub seconds_per_position: Option<f64>,
    /// The ranking by challenge, unless all skipped it.
    pub challenge: Option<Ranking>,
    /// The ranking by fun, unless all skipped it.
    pub fun: Option<Ranking>,
    /// The guesses, unless there are no players.
    pub guesses: Option<Guesses>,
}

impl Study {
    /// The report on these results files, each with its name. One that is broken, is from another
    /// study, or is a player's second is named in [`Report::set_aside`], and counts for nothing.
    pub fn report<'a>(&self, files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Report<'_> {
        let (mut counted, mut set_aside) = (BTreeMap::new(), Vec::new());
        for (name, bytes) in files {
            if let Err(error) = self.admit(name, bytes, &mut counted) {
                let reason = error
                    .help()
                    .map_or(error.message().into(), |help| format!("{}; {help}", error.message()));
                set_aside.push(SetAside { file: name.into(), reason });
            }
        }
        let design = self.design();
        let missing = (1..=design.players).filter(|player| !counted.contains_key(player)).collect();
        let results: Vec<Results> = counted.into_values().map(|(_, results)| results).collect();
        let levels: Vec<_> =
            (0..self.levels.len()).map(|level| LevelFigures::of(self, level, &results)).collect();
        let tutorial = |(place, name): (usize, &str)| {
            Plays::of(name, results.iter().map(|one| &one.tutorials[place]))
        };
        let position = |place: usize| {
            Plays::of(
                &format!("Position {}", place + 1),
                results.iter().map(|one| &one.levels[place]),
            )
        };
        let times_by_position = |task: &super::Task| {
            let plays = results.iter().map(|one| figures::play_of(one, &task.id));
            plays.map(|(place, play)| [place as f64, figures::seconds(play)]).collect()
        };
        let is_uneven = levels.iter().any(|level| level.first != levels[0].first);
        let uneven = is_uneven
            .then(|| "Among these players, some levels came first more often than others.".into());
        Report {
            study: self,
            players: results.iter().map(|one| one.player).collect(),
            missing,
            set_aside,
            warnings: uneven.into_iter().chain(tells(self)).collect(),
            tutorials: design
                .tutorials
                .iter()
                .map(|one| &*one.name)
                .enumerate()
                .map(tutorial)
                .collect(),
            positions: (0..levels.len()).map(position).collect(),
            levels,
            seconds_per_position: common_slope(
                &self.levels.iter().map(times_by_position).collect::<Vec<_>>(),
            ),
            challenge: Ranking::of(self, results.iter().filter_map(|one| one.challenge.as_deref())),
            fun: Ranking::of(self, results.iter().filter_map(|one| one.fun.as_deref())),
            guesses: Guesses::of(self, &results),
        }
    }

    fn admit<'a>(
        &self,
        name: &'a str,
        bytes: &[u8],
        counted: &mut BTreeMap<u32, (&'a str, Results)>,
    ) -> Result<()> {
        let results = Results::read(bytes)?;
        results.verify(self)?;
        let player = results.player;
        match counted.get(&player) {
            Some((first, same)) if *same == results => {
                Err(Error::input(format!("it is a copy of {first}")))
            }
            Some((first, _)) => Err(Error::input(format!(
                "player {player} has other results in {first}, which count"
            ))
            .with_help("each link is for one person, once")),
            None => {
                counted.insert(player, (name, results));
                Ok(())
            }
        }
    }
}
