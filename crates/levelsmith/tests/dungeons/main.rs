//! Dungeons, judged from their tiles by code that shares nothing with the generator.

mod checker;
mod drawn;
mod grown;
mod interiors;
mod plain;
mod replay;
mod reroll;
mod worlds;

use std::path::Path;

/// How many random cases to try: `usual`, or the number in `LEVELSMITH_TRIALS` for a long run.
pub fn trials(usual: u64) -> u64 {
    std::env::var("LEVELSMITH_TRIALS").map_or(usual, |count| count.parse().unwrap())
}

/// The public Zelda room graphs: each file's name, bytes and verdict. Empty if they are absent.
pub fn corpus() -> Vec<(String, Vec<u8>, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/zelda-graphs");
    let Ok(verdicts) = std::fs::read_to_string(folder.join("verdicts.tsv")) else {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{} is missing", folder.display());
        eprintln!("skipped: ../shared/data/zelda-graphs is missing");
        return Vec::new();
    };
    let entry = |(name, verdict): (&str, &str)| {
        (name.to_owned(), std::fs::read(folder.join(name)).unwrap(), verdict.to_owned())
    };
    verdicts.lines().skip(1).filter_map(|line| line.split_once('\t')).map(entry).collect()
}
