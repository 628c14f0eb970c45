//! The `simulate` command.

use std::path::PathBuf;

use clap::ArgMatches;
use levelsmith::formats;
use levelsmith::params::Params;
use levelsmith::stealth::{Arena, Simulation, Summary};

use crate::args::{self, SeedOption};
use crate::failure::Failure;
use crate::{generate, input, print, terminal};

#[derive(clap::Args)]
#[command(args = args::declared::<Simulation>())]
pub struct Args {
    /// A city or any other level; of several levels, each gets the games; - for stdin
    file: PathBuf,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seed: SeedOption,
}

pub fn run(args: &Args, flags: &ArgMatches) -> Result<(), Failure> {
    let simulation =
        Simulation::default().with(&generate::changes(Simulation::DECLARED, flags)?)?;
    simulation.to_recipe()?;
    let levels = input::read(&args.file, formats::read_all)?;
    let seed = args.seed.settle(None)?;
    let progress =
        terminal::Progress::start(levels.len() as u64 * u64::from(simulation.games), false);
    let mut games = Vec::new();
    for (index, level) in (0..).zip(&levels) {
        let played = Arena::of(level)
            .and_then(|arena| simulation.play(&arena, seed.after(index), || progress.advance()));
        games.extend(played.map_err(|error| error.at(input::name(&args.file)))?);
    }
    drop(progress);
    let summary = Summary::of(&games);
    print(
        match args.json {
            true => serde_json::to_string(&summary).expect("a summary is plain data") + "\n",
            false => format!("{summary}\n"),
        }
        .as_bytes(),
    )
}
