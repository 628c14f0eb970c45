//! Holds a dungeon to its proof, and to the measures that the user asks for.

use super::{Dungeon, Layout};
use crate::check::{Builder, Depth, Finding, Move, Taking, World, is_certified, judge};
use crate::level::EntityKind;
use crate::level::atlas::Measures;
use crate::params::Span;
use crate::{Level, Rejection, Verdict, check};

const UNPROVED: Rejection = Rejection {
    cause: std::borrow::Cow::Borrowed("the dungeon could not be proved safe"),
    help: "use fewer locks, switches or one-way doors",
    param: "small_keys",
};

/// Proves a layout, and measures its winning play.
pub(super) fn of_layout(layout: &Layout) -> Result<Measures, Rejection> {
    let world = world(layout);
    let Finding::Safe(safety) = judge(&world, Taking::AtWill, Depth::Full).finding else {
        return Err(UNPROVED);
    };
    let mut is_seen = vec![false; world.places() as usize];
    is_seen[world.starts[0].place as usize] = true;
    let (mut entries, mut returns) = (1, 0);
    for step in safety.moves.unwrap_or_default() {
        if let Move::Go(way) = step
            && let to = world.way(way).to as usize
            && !world.is_goal[to]
        {
            entries += 1;
            returns += u64::from(std::mem::replace(&mut is_seen[to], true));
        }
    }
    let backtracking = (100 * returns / u64::from(entries)) as u32;
    Ok(Measures { critical_path: entries, backtracking, choices: safety.choices })
}

/// Whether a layout has a certificate that every area can be reached, whatever the order of play.
pub(super) fn is_thorough(layout: &Layout) -> bool {
    let judgement = judge(&world(layout), Taking::AtWill, Depth::Certificate);
    matches!(judgement.finding, Finding::Safe(safety) if safety.is_thorough)
        && !judgement.is_in_reach.contains(&false)
}

/// Proves a finished level from its tiles.
pub(super) fn of_tiles(level: &Level) -> Result<(), Rejection> {
    (is_certified(level) || check(level).verdict == Verdict::Proved).then_some(()).ok_or(UNPROVED)
}

/// What is untrue in the atlas of a level. Its measures are only held to a level that `is_thorough`.
pub(crate) fn audit(level: &Level, is_thorough: bool) -> Option<String> {
    let claimed = level.atlas.as_ref()?.measures;
    match super::reroll::recover(level) {
        Err(error) => Some(error.message().into()),
        Ok((layout, _)) => (is_thorough
            && of_layout(&layout).is_ok_and(|measures| measures != claimed))
        .then(|| "the measures in its `dungeon` block are not those of the level".into()),
    }
}

/// A place for each area, and one for all goals, since a player may walk past one.
fn world(layout: &Layout) -> World<'_> {
    let goal = layout.atlas.areas.len() as u32;
    let mut builder = Builder::new(goal + 1, layout.doors.len());
    builder.goal(goal);
    for content in &layout.contents {
        match &content.entity.kind {
            EntityKind::Start { holds, .. } => builder.start(content.area, holds, 0),
            EntityKind::Goal {} => builder.way(content.area, goal, 0..0, 0),
            EntityKind::Item { item } => builder.pickup(content.area, item, 0),
            EntityKind::Switch { switch } => builder.lever(content.area, switch, 0),
            _ => {}
        }
    }
    for (way, door) in layout.atlas.connections.iter().zip(&layout.doors) {
        let ([a, b], terms) = (way.areas, builder.door(&door.needs, door.when.as_ref()));
        let is_forward = door.only.map(|only| way.direction() == Some(only));
        if is_forward != Some(false) {
            builder.way(a, b, terms.clone(), 0);
        }
        if is_forward != Some(true) {
            builder.way(b, a, terms, 0);
        }
    }
    builder.finish()
}

/// The ranges that the measures must lie in, each with its parameter.
pub(super) struct Wishes([(&'static str, Option<Span>); 3]);

impl Wishes {
    pub fn new(params: &Dungeon) -> Self {
        Self([
            ("critical_path", params.critical_path),
            ("backtracking", params.backtracking),
            ("choices", params.choices),
        ])
    }

    pub fn verify(&self, measures: Measures) -> Result<Measures, Rejection> {
        const HELP: [[&str; 2]; 3] = [
            [
                "use more --areas or locks, or more --detours",
                "use fewer --areas or locks, or less --detours",
            ],
            [
                "use more locks, --detours or --branching",
                "use fewer locks, or less --detours or --branching",
            ],
            ["use more locks or --branching", "use fewer locks, or less --branching"],
        ];
        let figures = [measures.critical_path, measures.backtracking, measures.choices];
        for ((&(param, span), figure), help) in self.0.iter().zip(figures).zip(HELP) {
            if let Some(span) = span.filter(|span| !span.contains(figure)) {
                let is_over = figure > span.most;
                let cause =
                    format!("`{param}` was {} {span}", if is_over { "above" } else { "below" });
                return Err(Rejection {
                    cause: cause.into(),
                    help: help[usize::from(is_over)],
                    param,
                });
            }
        }
        Ok(measures)
    }
}
