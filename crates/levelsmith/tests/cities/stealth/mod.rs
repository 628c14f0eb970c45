//! The surface, sight, the field, guards and the proof, each beside a plain version.

mod ground;
mod heists;
mod hunts;
mod path_by_path;
mod plain;
mod proofs;

use levelsmith::level::{Entity, Floor, Legend, Tile, Tiles};
use levelsmith::stealth::{Pace, Rules};
use levelsmith::template::Ground;
use levelsmith::{Level, Size};
use levelsmith_core::Stream;

/// A small map of any heights, with some rock and water, and speeds of a few milliseconds.
fn random_level(stream: &mut Stream) -> Level {
    let size = Size::new(2 + stream.below(8), 2 + stream.below(8));
    let (tallest, barriers) = ([0, 1, 3, 9][stream.below(4) as usize], stream.share() / 4.0);
    let kinds = size
        .points()
        .map(|_| if stream.chance(barriers) { 1 + stream.below(2) as u8 } else { 0 })
        .collect();
    let mut floor = Floor::flat(Tiles::Bytes(size, kinds));
    floor.heights =
        Some(size.points().map(|_| (stream.below(tallest + 1) * stream.below(2)) as i32).collect());
    let legend = [Ground::Floor, Ground::Wall, Ground::Water].map(Tile::of_ground);
    let mut level = Level::new("map", Legend::new(legend.into()).unwrap(), vec![floor]).unwrap();
    level.entities = vec![Entity::start(stream.point(size)), Entity::goal(stream.point(size))];
    let mut time = || 1 + stream.below(5);
    let (intruder, stroll) = (Pace { walk: time(), climb: time(), drop: time() }, time() + time());
    let beam = [360, 360, 90, 1 + stream.below(360)][stream.below(4) as usize];
    Rules { intruder, stroll, beam, sight: 1 + stream.below(7), ..Rules::USUAL }.store(&mut level);
    level
}
