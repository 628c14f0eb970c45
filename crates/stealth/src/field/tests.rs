use levelsmith_core::{Direction, Seed};

use super::*;
use crate::{Pose, Rules};

/// Whether an unseen intruder, who wanders as fast as it may, is ever on an empty tile.
fn loses_the_intruder(seed: u64, advance: impl Fn(&mut Field, u32)) -> bool {
    let mut stream = Seed(seed).stream("test");
    let surface =
        Surface::from_fn((9, 9), |_| Some(stream.below(5).saturating_sub(2) as i32)).unwrap();
    let arena = Arena::new(surface, Rules { sight: 3, ..Rules::USUAL }).unwrap();
    let (surface, mut field, mut view) = (arena.surface(), Field::new(&arena), Vec::new());
    let (mut guard, mut tile) = (0, stream.below(surface.tiles().end));
    let (mut now, mut next) = (0, (tile, 0));
    field.sighting(tile);
    (0..400).any(|_| {
        let step = [1, 16, 100, 250, 700][stream.below(5) as usize];
        advance(&mut field, step);
        now += step;
        while next.1 <= now {
            let (to, takes) = arena.intruder().stray(surface, tile, next.0, &mut stream);
            (tile, next) = (next.0, (to, next.1 + takes));
        }
        guard = arena.intruder().stray(surface, guard, guard, &mut stream).0;
        arena.view(Pose { tile: guard, facing: Direction::North }, &mut view);
        field.look(&view);
        if view.contains(&tile) {
            field.sighting(tile);
        }
        field.age(tile).is_none()
    })
}

#[test]
fn an_unseen_intruder_is_never_on_an_empty_tile() {
    assert_eq!((0..300).find(|&seed| loses_the_intruder(seed, Field::advance)), None);
}

#[test]
fn without_the_reverse_step_it_is() {
    let only_spread = |field: &mut Field, milliseconds| {
        let arena = field.arena.clone();
        field.spread(arena.surface(), arena.intruder(), milliseconds);
    };
    let lost = (0..300).filter(|&seed| loses_the_intruder(seed, only_spread)).count();
    assert!(lost > 150, "{lost}");
}
