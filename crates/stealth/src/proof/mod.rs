//! Whether the patrols can be passed unseen, and how to post guards so that it takes some doing.

mod posting;
mod sneak;
mod watch;

pub use self::posting::{Orders, Posting, Setback};
pub use self::sneak::Route;
use self::sneak::{Sneak, Spent};
use self::watch::Watch;
use crate::sight::Views;
use crate::{Arena, Tile};

/// The work of a search, in steps of about a nanosecond. Noting what the patrols see may take twice as much.
const BUDGET: u64 = 1 << 32;

/// What became of the search for a way past the patrols.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// No way leads to a goal, guards or none.
    Apart,
    /// Every route is seen.
    Seen,
    /// The unseen route that arrives first.
    Unseen {
        /// It begins at time 0, as the patrols do.
        route: Route,
        /// The milliseconds that it takes beyond a fastest route. If 0, the guards make no difference.
        slack: u64,
    },
    /// The work budget ran out.
    Undecided,
}

impl Arena {
    /// For each of `starts`, the best way to any of `goals` that the patrols never see.
    pub fn crossings(&self, starts: &[Tile], goals: &[Tile]) -> Vec<Crossing> {
        let (mut watch, mut views) = (Watch::new(self, self.period()), Views::new(self));
        let mut sneak = Sneak::new(self, goals);
        let mut rounds = self.rounds().iter();
        let is_watched = rounds
            .try_fold(2 * BUDGET, |left, round| {
                left.checked_sub(watch.add(self, &mut views, round))
            })
            .is_some();
        let cross = |&start: &Tile| match sneak.fastest(start) {
            None => Crossing::Apart,
            Some(_) if !is_watched => Crossing::Undecided,
            Some(fastest) => match sneak.search(&watch, start, u64::MAX, BUDGET) {
                Ok(Some(route)) => Crossing::Unseen { slack: arrival(&route) - fastest, route },
                Ok(None) => Crossing::Seen,
                Err(Spent) => Crossing::Undecided,
            },
        };
        starts.iter().map(cross).collect()
    }
}

fn arrival(route: &Route) -> u64 {
    route.last().map_or(0, |&(_, time)| time)
}
