//! Dungeons, judged from their tiles by code that shares nothing with the generator.

mod drawn;
mod interiors;
mod reroll;

use std::path::Path;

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
