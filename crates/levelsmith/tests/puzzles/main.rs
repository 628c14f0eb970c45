//! Programming puzzles, judged by a plain robot and by brute force.

mod making;
mod plain;
mod playing;
mod solving;

use std::path::Path;

use levelsmith::puzzle::Board;
use levelsmith::{Level, formats};

/// How many random cases to try: `usual`, or the number in `LEVELSMITH_TRIALS` for a long run.
fn trials(usual: u64) -> u64 {
    std::env::var("LEVELSMITH_TRIALS").map_or(usual, |count| count.parse().unwrap())
}

/// A file of the public Lightbot study. None if that is absent.
fn lightbot(name: &str) -> Option<Vec<u8>> {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/lightbot").join(name);
    let bytes = std::fs::read(&path).ok();
    if bytes.is_none() {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{} is missing", path.display());
        eprintln!("skipped: ../shared/data/lightbot/{name} is missing");
    }
    bytes
}

fn lightbot_level(number: &str) -> Option<Level> {
    Some(formats::read(&lightbot(&format!("level-{number}.json"))?).unwrap())
}

fn board(text: &str) -> Board {
    Board::of(&formats::read(text.as_bytes()).unwrap()).unwrap()
}

fn procedures(program: &impl ToString) -> Vec<String> {
    program.to_string().split('|').map(String::from).collect()
}
