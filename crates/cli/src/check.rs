//! The `check` command.

use std::path::PathBuf;
use std::process::ExitCode;

use levelsmith::{Verdict, formats};

use crate::failure::{BUDGET_USED_UP, FAILED_CHECK, Failure};
use crate::{input, print};

#[derive(clap::Args)]
pub struct Args {
    /// Level JSON or JSON Lines, a text grid, a PNG or a Moving AI map; - for stdin
    file: PathBuf,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Args { file, json }: &Args) -> Result<ExitCode, Failure> {
    let reports: Vec<_> =
        input::read(file, formats::read_all)?.iter().map(levelsmith::check).collect();
    let line = |report| match json {
        true => serde_json::to_string(report).expect("a report is plain data") + "\n",
        false => format!("{report}\n"),
    };
    match print(reports.iter().map(line).collect::<String>().as_bytes()) {
        // A script that reads only the status still gets the verdict.
        Ok(()) | Err(Failure::ClosedPipe) => {}
        Err(failure) => return Err(failure),
    }
    let verdicts = || {
        reports.iter().map(|report| report.verdict).filter(|&verdict| verdict != Verdict::Proved)
    };
    Ok(match verdicts().next() {
        None => ExitCode::SUCCESS,
        Some(_) if verdicts().all(|verdict| verdict == Verdict::Undecided) => BUDGET_USED_UP.into(),
        Some(_) => FAILED_CHECK.into(),
    })
}
