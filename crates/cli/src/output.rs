//! Where levels go, and in what format.

use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

use levelsmith::formats::{Format, Options};
use levelsmith::{Error, Level, Result, Seed};

use crate::args::OutputOptions;
use crate::failure::Failure;
use crate::terminal;
use crate::whole_file::WholeFile;

const SEED_MARK: &str = "{seed}";

/// Up to this many tiles, a level is encoded by the thread that made it. A larger one is
/// streamed, so that its text never lies in memory.
const ENCODED_EARLY: u64 = 1 << 22;

pub const BUFFER_BYTES: usize = 1 << 16;

/// What the user asked for.
pub struct Outputs {
    all: Vec<Output>,
    options: Options<'static>,
    /// Whether levels that fit the terminal are drawn on it in colour.
    is_shown: bool,
}

struct Output {
    target: Target,
    format: Format,
}

#[derive(PartialEq)]
enum Target {
    Stdout,
    File(PathBuf),
    /// A path with the seed's mark in it.
    FileEach(String),
}

/// A level on its way out.
pub struct Prepared {
    seed: Option<Seed>,
    /// Its bytes for each output, where they were made early.
    encoded: Vec<Option<io::Result<Vec<u8>>>>,
    level: Option<Level>,
}

impl Outputs {
    pub fn new(given: &OutputOptions, count: u64) -> Result<Self> {
        let stdout = [PathBuf::from("-")];
        let paths = if given.outputs.is_empty() { &stdout[..] } else { &given.outputs };
        let mut all: Vec<Output> = Vec::new();
        for path in paths {
            let output = Output::new(path, given.format, count)?;
            if all.iter().any(|earlier| earlier.target == output.target) {
                return Err(Error::input(format!(
                    "{} is named as an output twice",
                    path.display()
                )));
            }
            all.push(output);
        }
        let options = given.resolve(&all.iter().map(|output| output.format).collect::<Vec<_>>())?;
        Ok(Self { all, options, is_shown: given.format.is_none() && terminal::has_colour() })
    }

    pub fn goes_to_terminal(&self) -> bool {
        self.all.iter().any(|output| output.target == Target::Stdout) && io::stdout().is_terminal()
    }

    /// Refuses seeds that cannot each name a file of their own.
    pub fn verify_names(&self, mut seeds: impl Iterator<Item = Option<Seed>>) -> Result<()> {
        let mut seen = HashSet::new();
        let needs_names =
            self.all.iter().any(|output| matches!(output.target, Target::FileEach(_)));
        match needs_names && !seeds.all(|seed| seed.is_some_and(|seed| seen.insert(seed))) {
            true => Err(Error::input(format!(
                "{SEED_MARK} in a path needs levels that each have a seed of their own"
            ))),
            false => Ok(()),
        }
    }

    /// Opens the files before any work is done, so that a wrong path fails at once.
    pub fn open(&self) -> Result<Sinks<'_>, Failure> {
        let open = |output: &Output| match &output.target {
            Target::File(path) => WholeFile::create(path).map(Some),
            Target::Stdout | Target::FileEach(_) => Ok(None),
        };
        let files = self.all.iter().map(open).collect::<Result<_, _>>()?;
        Ok(Sinks {
            outputs: self,
            stdout: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
            files,
            is_first: true,
        })
    }

    pub fn prepare(&self, level: Level) -> Prepared {
        let tiles = level.size().area() * level.floors().len() as u64;
        let encode = |output: &Output| {
            if self.is_shown
                && output.target == Target::Stdout
                && let Some(view) = terminal::view(&level)
            {
                return Some(Ok(view.into_bytes()));
            }
            (tiles <= ENCODED_EARLY || output.format == Format::Fingerprint).then(|| {
                let mut bytes = Vec::with_capacity(64);
                output.format.write(&level, self.options, &mut bytes).map(|()| bytes)
            })
        };
        let encoded: Vec<_> = self.all.iter().map(encode).collect();
        Prepared {
            seed: level.seed(),
            level: encoded.iter().any(Option::is_none).then_some(level),
            encoded,
        }
    }
}

impl Output {
    fn new(path: &Path, format: Option<Format>, count: u64) -> Result<Self> {
        let target = match path.to_str() {
            Some("-") => Target::Stdout,
            Some(path) if path.contains(SEED_MARK) => Target::FileEach(path.into()),
            _ => Target::File(path.into()),
        };
        let format = match format {
            Some(format) => format,
            None if target == Target::Stdout => Format::Text,
            None => Format::of_path(path)?,
        };
        if count > 1 && format.separator().is_none() && !matches!(target, Target::FileEach(_)) {
            let help = format!(
                "use -o 'level-{SEED_MARK}.{}' for a file each, or --format jsonl",
                format.extension()
            );
            return Err(Error::input(format!(
                "the format {} holds one level, but there are {count}",
                format.name()
            ))
            .with_help(help));
        }
        if format == Format::Png && target == Target::Stdout && io::stdout().is_terminal() {
            return Err(
                Error::input("a PNG cannot be shown on a terminal").with_help("use -o level.png")
            );
        }
        Ok(Self { target, format })
    }
}

/// The open outputs. Files that are dropped before [`Sinks::finish`] leave no trace.
pub struct Sinks<'a> {
    outputs: &'a Outputs,
    stdout: BufWriter<Stdout>,
    files: Vec<Option<WholeFile>>,
    is_first: bool,
}

impl Sinks<'_> {
    pub fn deliver(&mut self, Prepared { seed, encoded, level }: Prepared) -> Result<(), Failure> {
        let (options, is_first) = (self.outputs.options, std::mem::take(&mut self.is_first));
        for ((Output { target, format }, file), encoded) in
            self.outputs.all.iter().zip(&mut self.files).zip(encoded)
        {
            let write = |mut out: &mut dyn Write| {
                if !is_first && !matches!(target, Target::FileEach(_)) {
                    out.write_all(format.separator().unwrap_or_default().as_bytes())?;
                }
                match encoded {
                    Some(bytes) => out.write_all(&bytes?),
                    None => format.write(
                        level.as_ref().expect("it is kept until written"),
                        options,
                        &mut out,
                    ),
                }
            };
            match (target, file) {
                (_, Some(file)) => file.write(write)?,
                (Target::FileEach(path), _) => {
                    let seed = seed.expect("the names were verified").to_string();
                    let mut file = WholeFile::create(Path::new(&path.replace(SEED_MARK, &seed)))?;
                    file.write(write)?;
                    file.commit()?;
                }
                _ => {
                    let written = write(&mut self.stdout);
                    Self::on_stdout(written, self.outputs)?;
                }
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        Self::on_stdout(self.stdout.flush(), self.outputs)?;
        // No file takes its place until all are known to fit on the disk.
        self.files.iter_mut().flatten().try_for_each(|file| file.write(|out| out.flush()))?;
        self.files.into_iter().flatten().try_for_each(WholeFile::commit)
    }

    /// A closed pipe ends the work only if no file waits for the rest.
    fn on_stdout(written: io::Result<()>, outputs: &Outputs) -> Result<(), Failure> {
        match written.map_err(|error| Failure::writing("the standard output", error)) {
            Err(Failure::ClosedPipe) if outputs.all.len() > 1 => Ok(()),
            other => other,
        }
    }
}
