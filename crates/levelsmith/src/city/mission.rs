//! The start, the goal, and patrols that take some getting past.

use std::ops::RangeInclusive;

use levelsmith_core::{Stream, choice};
use serde_json::json;

use super::City;
use crate::level::Entity;
use crate::stealth::{Arena, Orders, Pace, Patrol, Rules, Setback, Surface, Tile};
use crate::wording::thousands;
use crate::{Attempt, Error, Level, Point, Rejection, Result};

choice! {
    /// How much longer than a fastest route the best unseen one takes.
    pub enum Difficulty {
        /// 1 to 3 seconds
        Easy = "easy",
        /// 3 to 6 seconds
        Medium = "medium",
        /// 6 to 12 seconds
        Hard = "hard",
    }
}

impl Difficulty {
    /// The milliseconds of slack that it stands for.
    pub const fn slack(self) -> RangeInclusive<u64> {
        match self {
            Self::Easy => 1000..=2999,
            Self::Medium => 3000..=5999,
            Self::Hard => 6000..=12000,
        }
    }
}

/// So much can the checker note of what patrols see.
const MAX_WATCH: u64 = 1 << 28;

/// The settled parameters of a mission.
pub(super) struct Mission {
    rules: Rules,
    guards: u32,
    steps: u32,
    slack: RangeInclusive<u64>,
}

impl Mission {
    pub fn new(city: &City) -> Result<Self> {
        let (area, long) = (city.size.area(), city.size.width.max(city.size.height));
        let guards = city.guards.unwrap_or((area / 512).clamp(3, 256) as u32);
        if let Some(param) = [city.difficulty.map(|_| "difficulty"), city.slack.map(|_| "slack")]
            .into_iter()
            .flatten()
            .next()
            && guards == 0
        {
            return Err(Error::input(format!("a city with no guards has no {param}"))
                .with_help(format!("leave out --{param}, or add --guards"))
                .blaming(param));
        }
        let usual = if guards >= 4 && area >= 1024 { Difficulty::Medium } else { Difficulty::Easy };
        let slack = city.slack.map(|slack| slack.least.into()..=slack.most.into());
        let rules = Rules {
            intruder: Pace {
                walk: city.intruder_walk,
                climb: city.intruder_climb,
                drop: city.intruder_drop,
            },
            guards: Pace { walk: city.guard_walk, climb: city.guard_climb, drop: city.guard_drop },
            line: city.guard_line,
            stroll: city.stroll,
            sight: city.sight.unwrap_or(Rules::USUAL.sight.min(long / 3)),
            beam: city.beam,
            period: (guards > 0).then_some(city.patrol_steps * city.stroll),
        };
        let slack = slack.unwrap_or(city.difficulty.unwrap_or(usual).slack());
        let mission = Self { rules, guards, steps: city.patrol_steps, slack };
        if guards > 0 {
            mission.verify(if city.slack.is_some() { "slack" } else { "difficulty" })?;
        }
        Ok(mission)
    }

    /// Refuses what no attempt could give, or no check could confirm.
    fn verify(&self, param: &str) -> Result<()> {
        let Rules { intruder: Pace { walk, climb, drop }, stroll, sight, .. } = self.rules;
        let grain = (1..=stroll)
            .rfind(|&grain| {
                [walk, climb, drop, stroll].iter().all(|time| time.is_multiple_of(grain))
            })
            .unwrap_or(1);
        let (least, most) = (self.slack.start(), self.slack.end());
        if least.next_multiple_of(grain.into()) > *most {
            return Err(Error::input(format!("at these speeds a slack is a multiple of {grain} milliseconds, so none is from {least} to {most}"))
                .with_help("use a wider --slack").blaming(param));
        }
        if u64::from(self.guards) * u64::from(self.steps * sight * sight) > MAX_WATCH {
            return Err(Error::input(format!("the guards, times their steps, times the square of their sight, are beyond the limit of {}", thousands(MAX_WATCH)))
                .with_help("use fewer --guards or --patrol-steps, or less --sight").blaming("guards"));
        }
        Ok(())
    }

    pub fn place(&self, mut level: Level, attempt: Attempt) -> Result<Level, Rejection> {
        let arena = Surface::of(&level)
            .and_then(|surface| Arena::new(surface, self.rules))
            .map_err(|error| Rejection {
                cause: error.message().to_owned().into(),
                help: "use a smaller --size, or a larger --lot",
                param: "size",
            })?;
        let (surface, mut stream, mut work) = (arena.surface(), attempt.seed.stream("mission"), 0);
        let [start, goal] = ends(surface, &mut stream);
        let orders = Orders {
            start,
            goal,
            guards: self.guards,
            steps: self.steps,
            slack: self.slack.clone(),
        };
        let posting = arena.post_guards(&orders, &mut stream, &mut work);
        attempt.charge(work);
        let posting = posting.map_err(rejection)?;

        let ends = [Entity::start(surface.place(start)), Entity::goal(surface.place(goal))];
        level
            .entities
            .splice(..0, ends.into_iter().chain(posting.patrols.iter().map(Patrol::entity)));
        self.rules.store(&mut level);
        level
            .blocks
            .insert("mission".into(), json!({"fastest": posting.fastest, "slack": posting.slack}));
        Ok(level)
    }
}

/// A street near one edge, and any top near the opposite one.
fn ends(surface: &Surface, stream: &mut Stream) -> [Tile; 2] {
    let (size, far) = (surface.size(), surface.size().far_corner());
    // An oblong city is mostly crossed the long way.
    let [wide, high] = [size.width, size.height].map(|side| f64::from(side) * f64::from(side));
    let is_across = stream.chance(wide / (wide + high));
    let is_mirrored = stream.chance(0.5);
    let mut near_edge = |is_far: bool| {
        let Point { x, y } = stream.point(size);
        let at = if is_across { Point::new(x / 6, y) } else { Point::new(x, y / 6) };
        surface
            .top(if is_far { far - at } else { at })
            .expect("every column of a city can be stood on")
    };
    let starts: [Tile; 24] = std::array::from_fn(|_| near_edge(is_mirrored));
    let start =
        starts.into_iter().min_by_key(|&tile| surface.foothold(tile).z).unwrap_or(starts[0]);
    [start, near_edge(!is_mirrored)]
}

fn rejection(setback: Setback) -> Rejection {
    let (cause, help, param) = match setback {
        Setback::Apart => ("no way led from the start to the goal", "use another --seed", "size"),
        Setback::Slack => (
            "the guards could not hold the intruder up for the time that is asked for",
            "use an easier --difficulty or a wider --slack, or more --guards, --sight or --patrol-steps",
            "difficulty",
        ),
        Setback::Crowded => (
            "there was no round for a further guard that left a way unseen",
            "use fewer --guards, less --sight or a larger --size",
            "guards",
        ),
    };
    Rejection { cause: cause.into(), help, param }
}
