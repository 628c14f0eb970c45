//! Judges a finished level from its tiles and entities alone.

use std::fmt::{self, Display};

use levelsmith_core::Regions;
use serde::Serialize;

use crate::level::{Entity, EntityKind};
use crate::wording::counted;
use crate::{Level, Point};

/// What a check found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// The level is playable. This is never a guess.
    Proved,
    /// A map without doors is not one region, with every start and goal on it.
    Disconnected,
    /// In a level with doors, no goal can be reached.
    Unbeatable,
    /// The checker cannot tell.
    Undecided,
}

/// What a player could point at to confirm a verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Witness {
    /// Two walkable tiles with no way between them.
    Apart([Point; 2]),
    /// A tile that cannot be walked, with a start, goal or door on it.
    Walled(Point),
}

/// A verdict and its grounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The verdict.
    pub verdict: Verdict,
    /// The grounds, in words.
    pub message: String,
    /// The grounds of a failure, as places.
    pub witness: Option<Witness>,
    /// The walkable tiles of the first floor.
    pub walkable: u64,
    /// The regions that they form, by moves in four directions.
    pub regions: u32,
}

/// Proves `level` playable, or shows why it is not.
///
/// ```
/// use levelsmith::{Verdict, check, formats};
///
/// let report = check(&formats::read(b"#####\n#.#.#\n#####")?);
/// assert_eq!((report.verdict, report.regions), (Verdict::Disconnected, 2));
/// # Ok::<(), levelsmith::Error>(())
/// ```
pub fn check(level: &Level) -> Report {
    let floor = level.walkable(0);
    let regions = Regions::of(&floor);
    let walkable = regions.areas().iter().map(|&area| u64::from(area)).sum();
    let (verdict, grounds, witness) = judge(level, &regions);
    let census = format!(
        "{} in {}",
        counted(walkable, "walkable tile"),
        counted(regions.count().into(), "region")
    );
    let message = if grounds.is_empty() { census } else { format!("{census}; {grounds}") };
    Report { verdict, message, witness, walkable, regions: regions.count() }
}

fn judge(level: &Level, regions: &Regions<'_>) -> (Verdict, String, Option<Witness>) {
    if let Some(feature) = beyond_walking(level) {
        return (Verdict::Undecided, format!("the checker cannot judge {feature}"), None);
    }
    let is_door = |entity: &Entity| matches!(entity.kind, EntityKind::Door(_));
    let all = |pick: fn(&Entity) -> bool| level.entities.iter().filter(move |entity| pick(entity));
    let is_quest =
        all(is_door).next().is_some() && level.start().is_some() && level.goal().is_some();

    let mut standing = all(Entity::is_start).chain(all(Entity::is_goal)).chain(all(is_door));
    if let Some(Entity { kind, at, .. }) = standing.find(|entity| regions.at(entity.at).is_none()) {
        let verdict = if is_quest { Verdict::Unbeatable } else { Verdict::Disconnected };
        return (
            verdict,
            format!("the {} at {at} is in a wall", kind.name()),
            Some(Witness::Walled(*at)),
        );
    }
    let Some(largest) = regions.largest() else {
        return (Verdict::Disconnected, "there is nowhere to stand".into(), None);
    };

    let mut has_goal = vec![false; regions.count() as usize];
    for region in all(Entity::is_goal).filter_map(|goal| regions.at(goal.at)) {
        has_goal[region as usize] = true;
    }
    let is_stranded =
        |start: &&Entity| regions.at(start.at).is_some_and(|region| !has_goal[region as usize]);
    let apart = |verdict, from: Point, to: Point| {
        (verdict, format!("no way leads from {from} to {to}"), Some(Witness::Apart([from, to])))
    };
    match (all(Entity::is_start).find(is_stranded), level.goal()) {
        (Some(start), Some(goal)) if is_quest => apart(Verdict::Unbeatable, start.at, goal),
        (Some(start), Some(goal)) => apart(Verdict::Disconnected, start.at, goal),
        _ if regions.count() == 1 && level.start().and(level.goal()).is_none() => {
            (Verdict::Proved, String::new(), None)
        }
        _ if regions.count() == 1 => (Verdict::Proved, "the goal can be reached".into(), None),
        _ if is_quest => {
            (Verdict::Proved, "the goal can be reached, though some tiles cannot".into(), None)
        }
        _ => apart(
            Verdict::Disconnected,
            regions.first_point(largest),
            regions.first_point((largest == 0).into()),
        ),
    }
}

/// Whatever in `level` makes connected tiles too little, or too much, to ask for.
fn beyond_walking(level: &Level) -> Option<String> {
    let entity = level.entities.iter().find_map(|entity| match &entity.kind {
        EntityKind::Door(door) if !door.is_open() => Some("doors that can be shut"),
        EntityKind::Link { .. } => Some("links"),
        _ => None,
    });
    let floors = (level.floors().len() > 1).then_some("several floors");
    entity
        .or(floors)
        .map(String::from)
        .or_else(|| level.rules().next().map(|(name, _)| format!("`{name}` rules")))
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.verdict.serialize(&mut *f)?;
        write!(f, ": {}", self.message)
    }
}
