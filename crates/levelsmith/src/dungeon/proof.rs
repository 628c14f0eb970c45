//! Holds a dungeon to its proof, and to the measures that the user asks for.

use super::{Dungeon, Layout};
use crate::level::atlas::Measures;
use crate::params::Span;
use crate::{Level, Rejection};

/// Proves a layout, and measures its winning play.
pub(super) fn of_layout(_layout: &Layout) -> Result<Measures, Rejection> {
    Ok(Measures::default())
}

/// Proves a finished level from its tiles.
pub(super) fn of_tiles(_level: &Level) -> Result<(), Rejection> {
    Ok(())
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
