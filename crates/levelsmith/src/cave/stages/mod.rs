//! The making of one cave, stage by stage.

mod figures;
mod paint;
mod record;

use levelsmith_core::{Region, Regions};

pub use self::paint::Paint;
use self::record::Record;
use super::{Cave, CaveBlueprint};
use crate::wording::thousands;
use crate::{BitGrid, Error, Generator, Level, Point, Result, Seed};

/// Is shown an attempt while it is made. `()` looks at nothing, and so costs nothing.
pub(super) trait Watcher {
    /// `carved` of `target` cells are floor. `look` gives that floor, and where diggers stand.
    #[inline(always)]
    fn growth(
        &mut self,
        _carved: u32,
        _target: u32,
        _look: impl FnOnce() -> (BitGrid, Vec<Point>),
    ) {
    }

    /// The regions of `places` have their fates. If the cave is joined again, this comes again.
    #[inline(always)]
    fn fates(
        &mut self,
        _places: &BitGrid,
        _regions: &Regions<'_>,
        _is_kept: impl Fn(Region) -> bool + Sync,
    ) {
    }

    /// The tunnels or the loops are dug.
    #[inline(always)]
    fn dug(&mut self, _pass: Pass, _places: &BitGrid) {}
}

impl Watcher for () {}

/// How a cave came to be.
#[derive(Clone, Debug)]
pub struct Making {
    stages: Vec<Stage>,
    level: Level,
    discarded: Vec<String>,
    /// The borders of all Voronoi cells.
    diagram: Option<BitGrid>,
    /// Where the player's body fitted before connecting, and its width.
    places: Option<(BitGrid, u32)>,
}

/// The cave at one moment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// What was being done.
    pub pass: Pass,
    /// The same in a sentence.
    pub caption: String,
    /// Its figures, each with a name. The first is `floor`, in cells.
    pub counts: Vec<(&'static str, u64)>,
    /// The cells that were floor.
    pub floor: BitGrid,
    /// Where diggers stood.
    pub diggers: Vec<Point>,
}

/// The passes that make a cave, in their order. No cave has them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Pass {
    /// The automaton's random field, or the sketch.
    Field,
    /// The cut rises through the noise, and then finer layers are added.
    Noise,
    /// The Voronoi diagram, its chambers and its passages.
    Voronoi,
    /// The automaton's generations.
    Smoothing,
    /// Diggers at work.
    Digging,
    /// Particles stick.
    Growth,
    /// The floor is fitted to the passage width, the mask or a chunk's gates.
    Fitting,
    /// The regions are found.
    Regions,
    /// Those that will not be joined are filled in.
    Filling,
    /// The rest are joined.
    Tunnels,
    /// Short cuts are dug.
    Loops,
    /// Secret rooms are opened.
    Secrets,
    /// The level.
    Finished,
}

impl Stage {
    pub(super) fn new(pass: Pass, caption: impl Into<String>, floor: BitGrid) -> Self {
        let counts = vec![("floor", floor.count())];
        Self { pass, caption: caption.into(), counts, floor, diggers: Vec::new() }
    }

    pub(super) fn with(mut self, name: &'static str, count: u64) -> Self {
        self.counts.push((name, count));
        self
    }
}

impl Making {
    /// The most tiles of a cave whose making is shown: 8192x8192.
    pub const MAX_TILES: u64 = 1 << 26;

    /// The stages in their order. The last has the level's floor.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The level, as [`generate`](Generator::generate) gives it.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Why each earlier attempt was thrown away. The stages are those of the one that held.
    pub fn discarded(&self) -> &[String] {
        &self.discarded
    }
}

impl Cave {
    /// Makes the level of `seed`, and keeps the stages on the way.
    ///
    /// A stage takes a bit for each tile. Carving has at most 120 stages, and on a large cave only
    /// as many as fit in 32 MiB. At most seven more follow.
    ///
    /// ```
    /// use levelsmith::prelude::*;
    ///
    /// let making = Cave::preset("grottoes")?.loops(2).making(7)?;
    /// for stage in making.stages() {
    ///     println!("{} {:?}", stage.caption, stage.counts);
    /// }
    /// assert_eq!(making.level(), &Cave::preset("grottoes")?.loops(2).generate(7)?);
    /// # Ok::<(), levelsmith::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`generate`](Generator::generate), and a size above [`Making::MAX_TILES`].
    pub fn making(&self, seed: impl Into<Seed>) -> Result<Making> {
        let plan = self.plan()?;
        if plan.size().area() > Making::MAX_TILES {
            let (size, most) = (plan.size(), thousands(Making::MAX_TILES));
            return Err(Error::input(format!(
                "stages are kept for a cave of at most {most} tiles, but its `size` is {size}"
            ))
            .with_help("use 8192x8192 or less")
            .blaming("size"));
        }
        let blueprint = CaveBlueprint::new(self)?;
        let (mut record, mut discarded) = (Record::new(self, &blueprint), Vec::new());
        let level = plan.drive(seed.into(), |attempt| {
            record
                .attempt(attempt)
                .inspect_err(|rejection| discarded.push(rejection.cause.to_string()))
        })?;
        Ok(record.into_making(level, discarded))
    }
}
