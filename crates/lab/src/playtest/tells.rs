//! What blinding cannot hide, because it is part of the play.

use std::collections::BTreeSet;

use levelsmith::Level;
use levelsmith::puzzle::Brief;

use super::{Game, Origin, Study};
use crate::canonical;

/// A trait that a player sees at a glance.
type Trait = (&'static str, fn(&Level) -> String);

const TRAITS: [Trait; 5] = [
    ("kind of game", |level| format!("{:?}", Game::of(level))),
    ("slots", |level| Brief::of(level).map(|brief| brief.slots.to_string()).unwrap_or_default()),
    ("rules", |level| format!("{:?}", level.rules().collect::<Vec<_>>())),
    ("use of heights", |level| level.floors()[0].heights.is_some().to_string()),
    ("size", |level| level.size().to_string()),
];

/// Warnings of what would let players sort the levels without judging them, or play one twice.
pub(super) fn tells(study: &Study) -> Vec<String> {
    let design = study.design();
    let of = |origin| {
        let levels = design.levels.iter().zip(&study.levels);
        levels
            .filter(|(own, _)| own.origin == origin)
            .map(|(_, task)| &task.level)
            .collect::<Vec<_>>()
    };
    let groups = [Origin::Generated, Origin::Drawn].map(of);
    let mut warnings = Vec::new();
    if groups.iter().any(Vec::is_empty) {
        let origin = design.levels[0].origin.name();
        warnings.push(format!("All test levels are {origin}, so origins cannot be compared."));
    } else if let Some((name, _)) = TRAITS.iter().find(|(_, read)| parts(&groups, *read)) {
        warnings
            .push(format!("Generated and drawn levels can be told apart by their {name} alone."));
    }

    let names = design
        .tutorials
        .iter()
        .map(|one| &one.name)
        .chain(design.levels.iter().map(|one| &one.name));
    let keys: Vec<_> = names
        .zip(study.tutorials.iter().chain(&study.levels).map(|task| canonical::key(&task.level)))
        .collect();
    for (place, (name, key)) in keys.iter().enumerate() {
        if let Some((twin, _)) = keys[..place].iter().find(|(_, other)| other == key) {
            warnings
                .push(format!("{name:?} is {twin:?} again, but for a turn, a mirror or its ends."));
        }
    }
    warnings
}

/// Whether several levels of one group all share a value that none of the other group has.
fn parts(groups: &[Vec<&Level>; 2], read: fn(&Level) -> String) -> bool {
    let values = groups
        .each_ref()
        .map(|group| group.iter().map(|level| read(level)).collect::<BTreeSet<_>>());
    let is_uniform = |side: usize| groups[side].len() > 1 && values[side].len() == 1;
    values[0].is_disjoint(&values[1]) && (is_uniform(0) || is_uniform(1))
}
