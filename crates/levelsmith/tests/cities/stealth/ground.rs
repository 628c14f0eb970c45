//! The surface, sight and the field.

use std::collections::{HashMap, HashSet};

use levelsmith::stealth::{Arena, Field, Foothold, Pose, Rules, Surface, Travel};
use levelsmith::{Direction, Level, Seed, Size};
use levelsmith_core::Stream;

use super::plain::Plain;
use super::random_level;
use testkit::trials;

fn each_arena(count: u64, test: impl Fn(&Level, &Arena, &mut Stream)) {
    for seed in 0..trials(count) {
        let mut stream = Seed(seed).stream("ground");
        let level = random_level(&mut stream);
        let arena = Arena::of(&level).unwrap();
        if !arena.surface().tiles().is_empty() {
            test(&level, &arena, &mut stream);
        }
    }
}

#[test]
fn numbers_and_footholds_are_inverse() {
    each_arena(300, |level, arena, _| {
        let (surface, all) = (arena.surface(), Plain::of(level).footholds());
        assert_eq!(surface.tiles().len(), all.len());
        assert!(surface.tiles().all(|tile| surface.tile(surface.foothold(tile)) == Some(tile)));
        let all: HashSet<_> = all.into_iter().collect();
        for at in Size::new(12, 12).points() {
            for (z, wall) in (-1..11)
                .flat_map(|z| (0..5).map(move |side| (z, Direction::ALL.get(side).copied())))
            {
                let foothold = Foothold { x: at.x - 1, y: at.y - 1, z, wall };
                assert_eq!(
                    surface.tile(foothold).map(|tile| surface.foothold(tile)),
                    all.get(&foothold).copied()
                );
            }
        }
    });
}

#[test]
fn moves_and_travel_times_are_those_of_an_ant_on_cubes() {
    each_arena(500, |level, arena, _| {
        let (surface, plain) = (arena.surface(), Plain::of(level));
        for tile in surface.tiles() {
            let moves = arena
                .intruder()
                .moves(surface, tile)
                .map(|(to, takes)| (surface.foothold(to), takes.into()));
            assert_eq!(
                moves.collect::<HashSet<_>>(),
                plain.moves(surface.foothold(tile)).into_iter().collect()
            );
        }
        let ends = surface.top(level.start().unwrap()).zip(surface.top(level.goal().unwrap()));
        let route = ends
            .and_then(|(from, to)| Travel::new(surface).route(surface, arena.intruder(), from, to));
        assert_eq!(route.map(|route| route[route.len() - 1].1), plain.earliest(None));
    });
}

#[test]
fn a_view_is_what_single_lines_give() {
    each_arena(400, |level, arena, stream| {
        let (surface, plain, mut view) = (arena.surface(), Plain::of(level), Vec::new());
        for _ in 0..12 {
            let pose = Pose {
                tile: stream.below(surface.tiles().end),
                facing: Direction::ALL[stream.below(4) as usize],
            };
            arena.view(pose, &mut view);
            view.sort_unstable();
            let seen = surface.tiles().filter(|&tile| {
                plain.sees(surface.foothold(pose.tile), pose.facing, surface.foothold(tile))
            });
            assert_eq!(view, seen.collect::<Vec<_>>(), "{pose:?} {level:?}");
        }
    });
}

#[test]
fn sight_is_symmetric_at_any_range_and_height() {
    for (seed, sight, tallest) in [(1, 32, 1), (2, 12, 6), (3, 5, 64), (4, 1, 2), (5, 20, 0)] {
        let mut stream = Seed(seed).stream("towers");
        let height = |_| match stream.below(24) {
            0 => None,
            1 | 2 => Some(stream.below(tallest + 1) as i32),
            _ => Some(0),
        };
        let arena = Arena::new(
            Surface::from_fn((40, 14), height).unwrap(),
            Rules { sight, ..Rules::USUAL },
        )
        .unwrap();
        let (mut pairs, mut view) = (HashSet::new(), Vec::new());
        for tile in arena.surface().tiles() {
            arena.view(Pose { tile, facing: Direction::East }, &mut view);
            pairs.extend(view.iter().map(|&seen| (tile, seen)));
        }
        assert!(pairs.len() > 3 * arena.surface().tiles().len());
        assert!(pairs.iter().all(|&(a, b)| pairs.contains(&(b, a))));
    }
}

#[test]
fn the_field_is_what_single_milliseconds_give_at_any_step_size() {
    each_arena(120, |level, arena, stream| {
        let (surface, plain, mut field) = (arena.surface(), Plain::of(level), Field::new(arena));
        let moves: HashMap<_, _> =
            plain.footholds().into_iter().map(|at| (at, plain.moves(at))).collect();
        let pace = arena.rules().intruder;
        let head_start = u64::from(pace.walk.max(pace.climb).max(pace.drop));
        let mut ages: HashMap<Foothold, u64> = moves.keys().map(|&at| (at, head_start)).collect();
        let mut view = Vec::new();
        for _ in 0..40 {
            let tile = stream.below(surface.tiles().end);
            match stream.below(12) {
                0 => {
                    field.sighting(tile);
                    ages = HashMap::from([(surface.foothold(tile), head_start)]);
                }
                1..6 => {
                    arena.view(Pose { tile, facing: Direction::South }, &mut view);
                    field.look(&view);
                    view.iter().for_each(|&tile| _ = ages.remove(&surface.foothold(tile)));
                }
                _ => {
                    let step = [0, 1, 1, 2, 3, 11][stream.below(6) as usize];
                    field.advance(step);
                    for _ in 0..step {
                        ages.values_mut().for_each(|age| *age += 1);
                        for (at, age) in ages.clone() {
                            for &(next, _) in moves[&at].iter().filter(|step| step.1 <= age) {
                                ages.entry(next).or_insert(0);
                            }
                        }
                    }
                }
            }
            assert_eq!(field.count() as usize, ages.len());
            assert!(
                surface
                    .tiles()
                    .all(|tile| field.age(tile) == ages.get(&surface.foothold(tile)).copied())
            );
        }
    });
}
