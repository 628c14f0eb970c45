//! The raw cave, by each of the five methods.

mod aggregation;
mod clearance;
mod diggers;
mod noise;
mod ring;
mod voronoi;

use levelsmith_core::Mask;
use levelsmith_core::automaton::{Automaton, Field, Start};

use self::aggregation::Aggregation;
use self::diggers::Diggers;
use self::noise::Noise;
use self::voronoi::Voronoi;
use super::chunk::Window;
use super::params::either;
use super::{Cave, Method, Rule, masks};
use crate::wording::thousands;
use crate::{Attempt, BitGrid, Error, Point, Rejection, Result, Size};

pub(super) enum Carver {
    Smoothed(Smoothed),
    Diggers(Box<Diggers>),
    Aggregation(Aggregation),
}

impl Carver {
    pub fn new(cave: &Cave, size: Size, mask: Option<&Mask>) -> Result<Self> {
        Ok(match cave.method {
            Method::Diggers => {
                Self::Diggers(Diggers::new(cave, Quarry::new(cave, size, mask)?)?.into())
            }
            Method::Aggregation => {
                Self::Aggregation(Aggregation::new(cave, Quarry::new(cave, size, mask)?))
            }
            Method::Automaton | Method::Noise | Method::Voronoi => {
                Self::Smoothed(Smoothed::new(cave, size)?)
            }
        })
    }

    pub fn carve(&self, mask: Option<&Mask>, attempt: Attempt) -> Result<BitGrid, Rejection> {
        let mut floor = match self {
            Self::Smoothed(smoothed) => return Ok(smoothed.carve(mask, attempt)),
            Self::Diggers(diggers) => diggers.dig(attempt.seed),
            Self::Aggregation(aggregation) => aggregation.grow(attempt.seed)?,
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
    fn new(cave: &Cave, size: Size) -> Result<Self> {
        either(("rule", cave.rule.is_some()), ("birth_limit", cave.birth_limit.is_some()))?;
        either(("rule", cave.rule.is_some()), ("death_limit", cave.death_limit.is_some()))?;
        either(("from", cave.from.is_some()), ("fill", cave.fill.is_some()))?;
        // Chunks of any size show one plane, so no default may depend on their size.
        let room = if cave.chunk.is_some() { u32::MAX } else { size.short_side() };
        let (source, usual_generations) = match (cave.method, &cave.from) {
            (Method::Noise, _) => (Source::Noise(Noise::new(cave, room)?), 0),
            (Method::Voronoi, _) => (Source::Voronoi(Voronoi::new(cave, room)), 0),
            (_, Some(sketch)) => (Source::Sketch(masks::stretched(sketch, size).into_owned()), 2),
            (_, None) => (Source::Random { fill: cave.settled_fill() }, 5),
        };
        // The outer wall eats inward in each generation, and would close a thin map.
        let generations =
            cave.generations.unwrap_or(usual_generations.min(room.saturating_sub(3) / 2));
        let rule = cave.rule.unwrap_or(Rule::from_limits(
            cave.birth_limit.unwrap_or(4),
            cave.death_limit.unwrap_or(3),
        ));
        let (window, chunk) = match cave.chunk.map(|chunk| Window::around(chunk, size, generations))
        {
            Some((window, corner)) => (window, Some((corner, size))),
            None => (Window::bounded(size), None),
        };
        Ok(Self { source, rule, generations, window, chunk })
    }

    fn carve(&self, mask: Option<&Mask>, attempt: Attempt) -> BitGrid {
        let Self { rule, generations, window, .. } = *self;
        // A chunk that is tried again must still meet its neighbours.
        let seed = if window.is_bounded { attempt.seed } else { attempt.origin };
        let smooth = |start: Start<'_>| Automaton { rule, generations, mask }.run(start);
        let cave = match &self.source {
            Source::Random { fill } => {
                let field =
                    Field::new(seed.fork("field"), *fill).seen_from(window.left / 64, window.top);
                smooth(Start::Random(field, window.size))
            }
            Source::Sketch(sketch) => smooth(Start::Drawn(sketch)),
            Source::Noise(noise) => smooth(Start::Drawn(&noise.cut(window, seed.fork("noise")))),
            Source::Voronoi(voronoi) => {
                smooth(Start::Drawn(&voronoi.draw(window, seed.fork("voronoi"))))
            }
        };
        match self.chunk {
            Some((corner, size)) => cave.crop(corner, size),
            None => cave,
        }
    }
}

/// The cells that may be carved one by one, and how many must be.
struct Quarry {
    free: BitGrid,
    target: u32,
    /// The free cell nearest to the middle, if any is free.
    centre: Point,
    /// Whether the outer wall is all that cannot be carved.
    is_plain: bool,
}

impl Quarry {
    fn new(cave: &Cave, size: Size, mask: Option<&Mask>) -> Result<Self> {
        either(("cells", cave.cells.is_some()), ("fill", cave.fill.is_some()))?;
        let mut free = mask.map_or_else(|| BitGrid::inset(size, 1), |mask| mask.open.clone());
        if let Some(mask) = mask {
            free.merge(&mask.floor, |open, floor| open & !floor);
        }
        let room = free.count();
        let target = cave.cells.unwrap_or((cave.settled_fill() * room as f64).round() as u32);
        if u64::from(target) > room {
            let (target, room) = (thousands(target.into()), thousands(room));
            return Err(Error::input(format!(
                "`cells` is {target}, but only {room} of a {size} map can be carved"
            ))
            .with_help("use fewer --cells or a larger --size")
            .blaming("cells"));
        }
        let middle = Point::new(size.width as i32 / 2, size.height as i32 / 2);
        let nearest = || free.ones().min_by_key(|at| at.steps_to(middle)).unwrap_or(middle);
        let centre = if free.get(middle) { middle } else { nearest() };
        Ok(Self { free, target, centre, is_plain: mask.is_none() })
    }
}
