//! The rows of `runs.csv`, which is also the record from which a run resumes.

use levelsmith::{Error, Result, Seed};

use super::{Experiment, Setting};

/// The making of one cave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    /// How it was made.
    pub setting: Setting,
    /// Its side.
    pub size: u32,
    /// Its seed.
    pub seed: Seed,
    /// Its cells of floor.
    pub cells: u32,
    /// The time that it took.
    pub seconds: f64,
    /// The processor's time as a percentage of that, so 200 for two busy cores.
    pub cpu_percent: f64,
    /// The most memory that it needed, if that was measured.
    pub peak_bytes: Option<u64>,
}

impl Run {
    /// The first line of the file.
    pub const HEADS: &str = "setting,size,seed,cells,seconds,cpu_percent,peak_bytes\n";

    /// Its line of the file. No cell needs quotes.
    pub fn line(&self) -> String {
        let Self { setting, size, seed, cells, seconds, cpu_percent, peak_bytes } = self;
        let (setting, bytes) =
            (setting.name(), peak_bytes.map_or(String::new(), |bytes| bytes.to_string()));
        format!("{setting},{size},{seed},{cells},{seconds:.9},{cpu_percent:.1},{bytes}\n")
    }
}

impl Experiment {
    /// The whole rounds in a file of runs. What a kill has cut short at its end is left out.
    pub fn read_runs(&self, first: Seed, bytes: &[u8]) -> Result<Vec<Run>> {
        let whole =
            &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)];
        let mut due =
            self.rounds(first).flat_map(|round| Setting::ALL.map(|setting| (setting, round)));
        let mut runs = Vec::new();
        for (line, row) in (2..).zip(csv::Reader::from_reader(whole).into_deserialize()) {
            let run = row.ok().zip(due.next()).and_then(|(row, (setting, (size, seed)))| {
                let (name, side, number, cells, seconds, cpu_percent, peak_bytes): (
                    String,
                    u32,
                    u64,
                    _,
                    f64,
                    f64,
                    _,
                ) = row;
                let is_due = (&*name, side, number) == (setting.name(), size, seed.0);
                let is_sane = (1e-9..1e9).contains(&seconds) && (0.0..1e9).contains(&cpu_percent);
                (is_due && is_sane).then_some(Run {
                    setting,
                    size,
                    seed,
                    cells,
                    seconds,
                    cpu_percent,
                    peak_bytes,
                })
            });
            runs.push(run.ok_or_else(|| {
                Error::input(format!("row {line} is not what the experiment wrote there"))
                    .with_help("delete it and the rows after it, or use another folder")
            })?);
        }
        runs.truncate(runs.len() - runs.len() % Setting::ALL.len());
        Ok(runs)
    }
}
