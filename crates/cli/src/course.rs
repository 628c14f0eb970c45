//! The commands `pack` and `evolve`.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use levelsmith::formats;
use levelsmith::params::Params;
use levelsmith::puzzle::{Evolution, Method, Pack, Rules};
use levelsmith::{Error, Generator, Puzzle, Result};

use crate::args::{OutputOptions, SeedOption};
use crate::failure::Failure;
use crate::files;
use crate::output::Outputs;
use crate::{generate, print, terminal};

#[derive(clap::Args)]
pub struct PackArgs {
    /// How many puzzles, tutorials included
    #[arg(long, value_name = "N", default_value_t = Pack::default().count)]
    count: u32,
    /// What wins: reach or lights
    #[arg(long, default_value = "reach", value_parser = |word: &str| word.parse::<Rules>())]
    rules: Rules,
    /// The height of the tallest cube; above 1 there are jumps
    #[arg(long, value_name = "N", default_value_t = 1)]
    height: u32,
    /// Whether it opens with five tutorials
    #[arg(long, value_name = "BOOL", default_value_t = true, action = clap::ArgAction::Set)]
    tutorials: bool,
    #[command(flatten)]
    seed: SeedOption,
    /// Write an HTML page to print, with empty slots
    #[arg(long, value_name = "PATH", help_heading = "Paper")]
    worksheet: Option<PathBuf>,
    /// Write an HTML page to print, with the solutions
    #[arg(long, value_name = "PATH", help_heading = "Paper")]
    answers: Option<PathBuf>,
    /// The heading of those pages
    #[arg(long, default_value = "Robot puzzles", help_heading = "Paper")]
    title: String,
    #[command(flatten)]
    output: OutputOptions,
}

pub fn pack(mut args: PackArgs) -> Result<(), Failure> {
    let pages = [(args.worksheet.as_deref(), false), (args.answers.as_deref(), true)];
    let mut paths: Vec<&Path> = pages
        .iter()
        .filter_map(|page| page.0)
        .chain(args.output.outputs.iter().map(PathBuf::as_path))
        .collect();
    paths.sort_unstable();
    if let Some([path, _]) = paths.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(Error::input(format!("{} is named as an output twice", path.display())).into());
    }
    // Text would lose the starts, goals and slots.
    let (has_levels, is_bare) =
        (!args.output.outputs.is_empty() || paths.is_empty(), args.output.outputs.is_empty());
    args.output.format = args.output.format.or(is_bare.then_some(formats::Format::Jsonl));
    let outputs = Outputs::new(&args.output, args.count.into())?;
    let mut sinks = outputs.open()?;
    let open = |(path, answers): (Option<&Path>, bool)| {
        path.map(|path| files::create(path).map(|file| (file, answers)))
    };
    let mut files = pages.into_iter().filter_map(open).collect::<Result<Vec<_>, _>>()?;

    let (seed, progress) = (args.seed.settle(None)?, terminal::Progress::start(1, false));
    let levels = Pack {
        count: args.count,
        rules: args.rules,
        height: args.height,
        tutorials: args.tutorials,
    }
    .generate(seed)?;
    for (file, answers) in &mut files {
        let page = formats::worksheet(&levels, &args.title, *answers)?;
        file.write(|out| out.write_all(page.as_bytes()).and_then(|()| out.flush()))?;
    }
    drop(progress);
    levels
        .into_iter()
        .filter(|_| has_levels)
        .try_for_each(|level| sinks.deliver(outputs.prepare(level)))?;
    sinks.finish()?;
    Ok(files.into_iter().try_for_each(|(file, _)| file.commit())?)
}

/// Prints a row of CSV for each generation, as it is bred.
pub fn evolve(flags: &ArgMatches, seed: &SeedOption) -> Result<(), Failure> {
    let preset = flags
        .get_one::<String>("preset")
        .map_or_else(|| Ok(Puzzle::default().method(Method::Evolve)), |name| Puzzle::preset(name));
    let params = preset?.with(&generate::changes(Puzzle::DECLARED, flags)?)?;
    let mut run = Evolution::new(&params, seed.settle(None)?)?;
    print(b"generation,best,mean,term1,term2,term3,term4,term5,accepted,program\n")?;
    run.try_for_each(|row| {
        let figures: Vec<String> = [row.best, row.mean]
            .into_iter()
            .chain(row.terms)
            .map(|figure| format!("{figure:.4}"))
            .collect();
        print(
            format!("{},{},{},{}\n", row.generation, figures.join(","), row.accepted, row.program)
                .as_bytes(),
        )
    })
}
