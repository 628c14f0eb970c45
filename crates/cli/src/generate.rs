//! The commands that make levels.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use levelsmith::level::Properties;
use levelsmith::params::Param;
use levelsmith::registry::Entry;
use levelsmith::{Error, Plan, Result, Seed};
use levelsmith_bridge as bridge;

use crate::args::{Batch, SeedOption};
use crate::failure::{Failure, note};
use crate::output::Outputs;
use crate::{files, terminal};

pub fn from_flags(entry: &Entry, flags: &ArgMatches, batch: &Batch) -> Result<(), Failure> {
    let preset = flags.get_one::<String>("preset").map(String::as_str);
    let plan = entry.plan(preset, &changes(entry.params, flags)?)?;
    run(&plan, None, batch)
}

/// The parameters that flags give.
pub fn changes(params: &[Param], flags: &ArgMatches) -> Result<Properties> {
    let mut changes = Properties::new();
    for param in params {
        let value = match bridge::is_content(param.kind) {
            true => flags
                .get_one::<PathBuf>(param.name)
                .map(|path| files::with(|files| files.content(param.kind, path)))
                .transpose()?,
            false => flags.get_one::<String>(param.name).map(|text| text.as_str().into()),
        };
        changes.extend(value.map(|value| (param.name.into(), value)));
    }
    Ok(changes)
}

pub fn from_recipe(file: &Path, any_revision: bool, batch: &Batch) -> Result<(), Failure> {
    let (plan, seed) = files::with(|files| files.recipe(file, any_revision))?;
    run(&plan, seed, batch)
}

fn run(plan: &Plan, recipe_seed: Option<Seed>, batch: &Batch) -> Result<(), Failure> {
    let outputs = Outputs::new(&batch.output, batch.count)?;
    let mut sinks = outputs.open()?;
    let seed = batch.seed.settle(recipe_seed)?;
    let progress = terminal::Progress::start(batch.count, outputs.goes_to_terminal());
    let deliver = |level| {
        progress.advance();
        sinks.deliver(level)
    };
    plan.batch(seed, batch.count, |level| outputs.prepare(level), deliver)?;
    sinks.finish()
}

impl SeedOption {
    /// The seed that was given, or else `known`, or else a new one.
    pub fn settle(&self, known: Option<Seed>) -> Result<Seed> {
        self.seed.as_deref().map(Seed::from).or(known).map_or_else(draw_seed, Ok)
    }
}

/// Thirty-two bits, which are enough not to repeat and few enough to type.
fn draw_seed() -> Result<Seed> {
    let drawn = getrandom::u32().map_err(|error| {
        Error::input(format!("cannot draw a seed: {error}")).with_help("give --seed")
    })?;
    note(format_args!("seed: {drawn}"));
    Ok(Seed(drawn.into()))
}
