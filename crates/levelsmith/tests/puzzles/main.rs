//! Programming puzzles, judged by a plain robot and by brute force.

mod making;
mod plain;
mod playback;
mod playing;
mod solving;

use testkit::trials;

use levelsmith::puzzle::Board;
use levelsmith::{Level, formats};

/// A file of the public Lightbot study. None if that is absent.
fn lightbot(name: &str) -> Option<Vec<u8>> {
    testkit::shared_data(&format!("lightbot/{name}"))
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
