//! The sums behind a report.

use serde::Serialize;

use crate::playtest::{Origin, Outcome, Play, Results, Study};
use crate::statistics::{Chances, Summary, interval};

/// How some plays went.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Plays {
    /// The level or position that they share.
    pub name: String,
    /// How many were won.
    pub won: usize,
    /// How many were given up.
    pub gave_up: usize,
    /// How many ran into the cap.
    pub timed_out: usize,
    /// The failed tries in all of them.
    pub losses: u64,
    /// The time spent, however they ended.
    pub seconds: Option<Summary>,
    /// The time of the wins alone.
    pub seconds_to_win: Option<Summary>,
}

/// How a test level fared.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LevelFigures {
    /// Its plays.
    #[serde(flatten)]
    pub plays: Plays,
    /// Where it came from.
    pub origin: Origin,
    /// The players for whom it came first.
    pub first: usize,
    /// The players who took it for generated.
    pub suspected: usize,
}

/// The points of some levels. Of six levels, a player's first gets 6 and the last gets 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Points {
    /// From all players.
    pub total: usize,
    /// For one level, from one player.
    pub mean: f64,
}

/// The test levels by one question.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// The players who did not skip it.
    pub players: usize,
    /// Each level's points, in the design's order.
    pub levels: Vec<Points>,
    /// Those of the generated levels, if there are any.
    pub generated: Option<Points>,
    /// Those of the drawn levels, if there are any.
    pub drawn: Option<Points>,
    /// The players who gave generated levels the higher mean.
    pub for_generated: usize,
    /// The players who gave drawn levels the higher mean.
    pub for_drawn: usize,
    /// The exact two-sided sign test of those two counts.
    pub p: f64,
}

/// How well the players told generated levels from drawn ones.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Guesses {
    /// One for each player and level.
    pub count: usize,
    /// Those that were right.
    pub right: usize,
    /// The exact 95% interval of their share, if guesses do not depend on each other.
    pub interval: [f64; 2],
    /// How many would be right if each player had named as many levels, but blindly.
    pub expected: f64,
    /// The exact two-sided test against that: Fisher's, with each player as a stratum.
    pub p: f64,
    /// The exact two-sided binomial test against a coin for each guess. Unless half the levels are
    /// generated, it also rewards a habit of answering one way.
    pub p_coin: f64,
    #[serde(skip)]
    pub(super) chances: Chances,
}

pub(super) fn seconds(play: &Play) -> f64 {
    f64::from(play.milliseconds) / 1000.0
}

/// A level's position among verified results, and its play.
pub(super) fn play_of<'a>(results: &'a Results, id: &str) -> (usize, &'a Play) {
    results
        .levels
        .iter()
        .enumerate()
        .find(|(_, play)| play.level == id)
        .expect("each level is played")
}

impl Plays {
    pub(super) fn of<'a>(name: &str, plays: impl Iterator<Item = &'a Play> + Clone) -> Self {
        let ending = |outcome| plays.clone().filter(move |play| play.outcome == outcome);
        Self {
            name: name.into(),
            won: ending(Outcome::Won).count(),
            gave_up: ending(Outcome::GaveUp).count(),
            timed_out: ending(Outcome::TimedOut).count(),
            losses: plays.clone().map(|play| u64::from(play.losses)).sum(),
            seconds: Summary::of(plays.clone().map(seconds)),
            seconds_to_win: Summary::of(ending(Outcome::Won).map(seconds)),
        }
    }
}

impl LevelFigures {
    pub(super) fn of(study: &Study, level: usize, results: &[Results]) -> Self {
        let (id, own) = (&study.levels[level].id, &study.design().levels[level]);
        Self {
            plays: Plays::of(&own.name, results.iter().map(|one| play_of(one, id).1)),
            origin: own.origin,
            first: results.iter().filter(|one| one.levels[0].level == *id).count(),
            suspected: results.iter().filter(|one| one.suspects.contains(id)).count(),
        }
    }
}

/// The ids of the test levels of one origin.
fn ids(study: &Study, origin: Origin) -> Vec<&String> {
    let levels = study.design().levels.iter().zip(&study.levels);
    levels.filter(|(own, _)| own.origin == origin).map(|(_, task)| &task.id).collect()
}

impl Ranking {
    pub(super) fn of<'a>(
        study: &Study,
        rankings: impl Iterator<Item = &'a [String]>,
    ) -> Option<Self> {
        let rankings: Vec<_> = rankings.collect();
        let given = |ranking: &[String], ids: &[&String]| -> usize {
            ranking
                .iter()
                .rev()
                .zip(1..)
                .filter(|(id, _)| ids.contains(id))
                .map(|(_, points)| points)
                .sum()
        };
        let points = |ids: &[&String]| {
            let total = rankings.iter().map(|ranking| given(ranking, ids)).sum();
            let votes = ids.len() * rankings.len();
            (votes > 0).then(|| Points { total, mean: total as f64 / votes as f64 })
        };
        let [generated, drawn] =
            [Origin::Generated, Origin::Drawn].map(|origin| ids(study, origin));
        let favouring = |one: &[&String], other: &[&String]| {
            let favours =
                |ranking| given(ranking, one) * other.len() > given(ranking, other) * one.len();
            rankings.iter().filter(|ranking| favours(ranking)).count()
        };
        let (for_generated, for_drawn) =
            (favouring(&generated, &drawn), favouring(&drawn, &generated));
        Some(Self {
            players: rankings.len(),
            levels: study.levels.iter().map(|task| points(&[&task.id])).collect::<Option<_>>()?,
            generated: points(&generated),
            drawn: points(&drawn),
            for_generated,
            for_drawn,
            p: Chances::binomial(for_generated + for_drawn, 0.5).p_value(for_generated),
        })
    }
}

impl Guesses {
    pub(super) fn of(study: &Study, results: &[Results]) -> Option<Self> {
        let (generated, levels) = (ids(study, Origin::Generated), &study.levels);
        let right_of = |one: &Results| {
            levels
                .iter()
                .filter(|task| one.suspects.contains(&task.id) == generated.contains(&&task.id))
                .count()
        };
        let blindly =
            |one: &Results| Chances::blind_picks(levels.len(), generated.len(), one.suspects.len());
        let chances = results.iter().map(blindly).reduce(Chances::plus)?;
        let (count, right) = (results.len() * levels.len(), results.iter().map(right_of).sum());
        Some(Self {
            count,
            right,
            interval: interval(right, count),
            expected: chances.mean(),
            p: chances.p_value(right),
            p_coin: Chances::binomial(count, 0.5).p_value(right),
            chances,
        })
    }
}
