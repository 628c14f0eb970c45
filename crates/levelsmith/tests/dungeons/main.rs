//! Dungeons, judged from their tiles by code that shares nothing with the generator.

mod checker;
mod drawn;
mod grown;
mod interiors;
mod plain;
mod playthrough;
mod replay;
mod reroll;
mod worlds;

use testkit::trials;

/// The public Zelda room graphs: each file's name, bytes and verdict. Empty if they are absent.
pub fn corpus() -> Vec<(String, Vec<u8>, String)> {
    let read = |name: &str| testkit::shared_data(&format!("zelda-graphs/{name}"));
    let verdicts = String::from_utf8(read("verdicts.tsv").unwrap_or_default()).unwrap();
    let entry =
        |(name, verdict): (&str, &str)| (name.to_owned(), read(name).unwrap(), verdict.to_owned());
    verdicts.lines().skip(1).filter_map(|line| line.split_once('\t')).map(entry).collect()
}
