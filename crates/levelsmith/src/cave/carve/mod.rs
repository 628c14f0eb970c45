//! The raw cave, by each of the five methods.

mod aggregation;
mod clearance;
mod diggers;
mod noise;
mod quarry;
mod retrace;
mod ring;
mod voronoi;

use levelsmith_core::Mask;
use levelsmith_core::automaton::{Automaton, Field, Start};

use self::aggregation::Aggregation;
use self::diggers::Diggers;
use self::noise::Noise;
use self::quarry::Quarry;
use self::voronoi::Voronoi;
use super::chunk::Window;
use super::stages::Watcher;
use super::{Cave, Method, Rule, masks};
use crate::{Attempt, BitGrid, Point, Rejection, Result, Size};

pub(super) enum Carver {
    Smoothed(Smoothed),
    Diggers(Box<Diggers>),
    Aggregation(Aggregation),
}

impl Carver {
    pub fn new(cave: &Cave, size: Size, mask: Option<&Mask>) -> Result<Self> {
        Ok(match cave.method {
            Method::Diggers => Self::Diggers(
                Diggers::new(cave, Quarry::new(cave, size, mask)?.in_blocks(cave.passage_width))?
                    .into(),
            ),
            Method::Aggregation => {
                Self::Aggregation(Aggregation::new(cave, Quarry::new(cave, size, mask)?))
            }
            Method::Automaton | Method::Noise | Method::Voronoi => {
                Self::Smoothed(Smoothed::new(cave, size))
            }
        })
    }

    pub fn carve(
        &self,
        mask: Option<&Mask>,
        attempt: Attempt,
        watcher: &mut impl Watcher,
    ) -> Result<BitGrid, Rejection> {
        let mut floor = match self {
            Self::Smoothed(smoothed) => return Ok(smoothed.carve(mask, attempt)),
            Self::Diggers(diggers) => diggers.dig(attempt.seed, watcher),
            Self::Aggregation(aggregation) => aggregation.grow(attempt.seed, watcher)?,
        };
        if let Some(mask) = mask {
            floor.merge(&mask.floor, |carved, forced| carved | forced);
        }
        Ok(floor)
    }
}

/// A starting field, and the automaton that runs on it.
pub(super) struct Smoothed {
    source: Source,
    rule: Rule,
    generations: u32,
    window: Window,
    /// The part of the window that is a chunk.
    chunk: Option<(Point, Size)>,
}

enum Source {
    Random { fill: f64 },
    Sketch(BitGrid),
    Noise(Noise),
    Voronoi(Voronoi),
}

impl Smoothed {
    fn new(cave: &Cave, size: Size) -> Self {
        // Chunks of any size show one plane, so no default may depend on their size.
        let room = if cave.chunk.is_some() { u32::MAX } else { size.short_side() };
        let (source, usual_generations) = match (cave.method, &cave.from) {
            (Method::Noise, _) => (Source::Noise(Noise::new(cave, room)), 0),
            (Method::Voronoi, _) => (Source::Voronoi(Voronoi::new(cave, room)), 0),
            (_, Some(sketch)) => (Source::Sketch(masks::stretched(sketch, size).into_owned()), 2),
            (_, None) => (Source::Random { fill: cave.settled_fill() }, 5),
        };
        // The outer wall eats inward in each generation, and would close a thin map.
        let usual_generations = usual_generations.min(room.saturating_sub(3) / 2);
        let has_rule = cave.rule.is_some() || cave.birth_limit.or(cave.death_limit).is_some();
        let generations = cave.generations.unwrap_or(usual_generations.max(has_rule.into()));
        let rule = cave.rule.unwrap_or(Rule::from_limits(
            cave.birth_limit.unwrap_or(4),
            cave.death_limit.unwrap_or(3),
        ));
        let (window, chunk) = match cave.chunk.map(|chunk| Window::around(chunk, size, generations))
        {
            Some((window, corner)) => (window, Some((corner, size))),
            None => (Window::bounded(size), None),
        };
        Self { source, rule, generations, window, chunk }
    }

    fn carve(&self, mask: Option<&Mask>, attempt: Attempt) -> BitGrid {
        self.cropped(self.run(&self.source, self.generations, mask, attempt))
    }

    /// The whole window, some generations after `source`.
    fn run(
        &self,
        source: &Source,
        generations: u32,
        mask: Option<&Mask>,
        attempt: Attempt,
    ) -> BitGrid {
        let Self { rule, window, .. } = *self;
        // A chunk that is tried again must still meet its neighbours.
        let seed = if window.is_bounded { attempt.seed } else { attempt.origin };
        let smooth = |start: Start<'_>| Automaton { rule, generations, mask }.run(start);
        match source {
            Source::Random { fill } => {
                let field =
                    Field::new(seed.fork("field"), *fill).seen_from(window.left / 64, window.top);
                smooth(Start::Random(field, window.size))
            }
            Source::Sketch(sketch) => smooth(Start::Drawn(sketch)),
            Source::Noise(noise) => {
                smooth(Start::Drawn(&noise.cut(window, mask, seed.fork("noise"))))
            }
            Source::Voronoi(voronoi) => {
                smooth(Start::Drawn(&voronoi.draw(window, seed.fork("voronoi"))))
            }
        }
    }

    fn cropped(&self, cave: BitGrid) -> BitGrid {
        match self.chunk {
            Some((corner, size)) => cave.crop(corner, size),
            None => cave,
        }
    }
}
