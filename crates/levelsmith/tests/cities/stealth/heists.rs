//! The game that a person plays.

use levelsmith::prelude::*;
use levelsmith::stealth::{
    Arena, Crossing, Heist, Intruder, Order, Rules, Simulation, Standing, Strategy, Surface,
    Tactics, Tile, Travel,
};
use levelsmith::{Direction, Point, Seed};

use super::random_level;

fn heist(arena: &Arena) -> Heist {
    Heist::new(arena, Tactics::default(), 1).unwrap()
}

fn small_city() -> Arena {
    Arena::of(&City::default().size((24, 24)).generate(3).unwrap()).unwrap()
}

/// A street three tiles wide, with a house 2 high across its middle row. There are no guards.
fn street() -> Arena {
    let height = |at: Point| Some(2 * i32::from(at.y == 1 && (12..14).contains(&at.x)));
    Arena::new(Surface::from_fn((17, 3), height).unwrap(), Rules::USUAL).unwrap()
}

fn follow(arena: &Arena, route: &[(Tile, u64)]) -> Heist {
    let mut heist = heist(arena);
    heist.order(Order::Follow(route)).unwrap();
    heist.advance_turn(u32::MAX);
    heist
}

#[test]
fn the_proofs_route_wins_unseen_on_time_and_a_faster_one_is_seen() {
    let (mut stream, mut slack_ones) = (Seed(1).stream("heists"), 0);
    let random = (0..400).filter_map(|seed| {
        let level = random_level(&mut stream);
        let arena = Arena::of(&level).unwrap().with_guards(1, seed).ok()?;
        arena.surface().top(level.start()?).and(arena.surface().top(level.goal()?)).and(Some(arena))
    });
    for arena in random.chain([small_city()]) {
        let (start, goals) = (heist(&arena).tile(), heist(&arena).goals().to_vec());
        let Crossing::Unseen { route, slack } = arena.crossings(&[start], &goals).remove(0) else {
            continue;
        };
        let won = follow(&arena, &route);
        assert_eq!((won.standing(), won.game().sightings), (Standing::Won, 0));
        assert_eq!(won.elapsed(), route.last().unwrap().1);
        if slack > 0 {
            let surface = arena.surface();
            let fastest = Travel::new(surface).route(surface, arena.intruder(), start, goals[0]);
            assert!(follow(&arena, &fastest.unwrap()).game().sightings > 0);
            slack_ones += 1;
        }
    }
    assert!(slack_ones >= 5, "{slack_ones}");
}

#[test]
fn the_length_of_frames_makes_no_difference() {
    let arena = small_city();
    let play = |frame: u32| {
        let mut heist = heist(&arena);
        let guard = heist.hunt().guards()[0].pose().tile;
        for order in [Order::GoTo(guard), Order::Hold(Some(Direction::East)), Order::Halt] {
            heist.order(order).unwrap();
            (0..4620 / frame).for_each(|_| heist.advance(frame));
        }
        (*heist.game(), heist.elapsed(), heist.figures().collect::<Vec<_>>())
    };
    let whole = play(4620);
    assert!(whole.0.sightings > 0);
    assert_eq!([play(7), play(33)], [whole.clone(), whole]);
}

#[test]
fn one_who_runs_into_a_guard_is_seen_and_then_caught() {
    let (mut heist, mut standings) = (heist(&small_city()), Vec::new());
    heist.order(Order::GoTo(heist.hunt().guards()[0].pose().tile)).unwrap();
    for _ in 0..1200 {
        standings.push(heist.standing());
        heist.advance(50);
    }
    standings.dedup();
    assert_eq!(standings[..2], [Standing::Unseen, Standing::Seen]);
    assert_eq!(standings.last(), Some(&Standing::Caught));
    assert_eq!(heist.game().caught, Some(heist.elapsed()));
}

#[test]
fn steps_climb_cross_and_come_down_at_the_rules_pace() {
    use Direction::{East, North, South, West};
    let arena = street();
    let (mut heist, surface) = (heist(&arena), arena.surface());
    heist.order(Order::GoTo(surface.top((14, 1)).unwrap())).unwrap();
    heist.advance_turn(u32::MAX);
    let steps = [
        (West, (13, 0, Some(East)), 500),
        (West, (13, 1, Some(East)), 500),
        (North, (13, 1, Some(North)), 500),
        (West, (12, 1, Some(North)), 500),
        (South, (12, 2, None), 500),
        (East, (13, 2, None), 250),
        (East, (13, 1, Some(East)), 250),
        (East, (13, 0, Some(East)), 250),
        (East, (14, 0, None), 250),
    ];
    for (way, place, takes) in steps {
        let before = heist.elapsed();
        heist.order(Order::Step(way)).unwrap();
        while heist.is_busy() {
            heist.advance_turn(20);
            let [x, y, z] = heist.figures().next().unwrap().at;
            let is_indoors = (11.9..14.1).contains(&x) && (0.9..2.1).contains(&y) && z < 2.1;
            assert!(!is_indoors, "{way:?}: {x} {y} {z}");
        }
        let at = surface.foothold(heist.tile());
        assert_eq!(((at.x, at.z, at.wall), heist.elapsed() - before), (place, takes), "{way:?}");
    }
}

#[test]
fn a_turn_ends_with_its_orders_and_a_blocked_step_takes_no_time() {
    let mut heist = heist(&street());
    let start = heist.tile();
    for order in [Order::Step(Direction::East), Order::Wait, Order::Step(Direction::South)] {
        heist.order(order).unwrap();
    }
    heist.advance_turn(9000);
    assert_eq!((heist.tile(), heist.elapsed(), heist.is_busy()), (start, 250, false));
    heist.order(Order::Hold(Some(Direction::West))).unwrap();
    heist.advance(1000);
    assert_eq!(heist.hunt().arena().surface().place(heist.tile()), Point::new(12, 2));
}

#[test]
fn bad_orders_are_refused_and_change_nothing() {
    let surface = Surface::from_fn((5, 1), |at| (at.x != 1).then_some(0)).unwrap();
    let mut heist = heist(&Arena::new(surface, Rules::USUAL).unwrap());
    heist.order(Order::GoTo(1)).unwrap();
    let refusals = [
        (Order::GoTo(0), "no way leads"),
        (Order::GoTo(99), "no tile 99"),
        (Order::Follow(&[]), "must begin"),
        (Order::Follow(&[(3, 0), (99, 5)]), "place 1"),
    ];
    for (order, words) in refusals {
        let error = heist.order(order).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
    heist.advance(500);
    assert_eq!(heist.standing(), Standing::Won);
    let rock = Arena::new(Surface::from_fn((2, 2), |_| None).unwrap(), Rules::USUAL).unwrap();
    assert!(Heist::new(&rock, Tactics::default(), 1).is_err());
}

#[test]
fn a_watched_game_is_the_simulated_one() {
    let arena = small_city();
    for intruder in [Intruder::Wander, Intruder::Sneak] {
        let simulation =
            Simulation::default().intruder(intruder).strategy(Strategy::Random).games(2).seconds(4);
        let mut watched = simulation.watch(&arena, 5, 1).unwrap();
        assert!(watched.order(Order::Halt).is_err());
        assert!(simulation.clone().timed(true).watch(&arena, 5, 1).is_err());
        (0..300).for_each(|_| watched.advance(17));
        assert!(watched.standing().is_over());
        assert_eq!(watched.game(), &simulation.play(&arena, 5, || {}).unwrap()[1]);
    }
}

#[test]
fn cubes_hold_the_sight_and_the_field_of_a_moment() {
    let arena = small_city();
    let simulation = Simulation::default().strategy(Strategy::Random);
    let mut heist = simulation.watch(&arena, 2, 0).unwrap();
    heist.advance(3000);
    let (surface, moment) = (arena.surface(), heist.hunt().moment());
    let cubes = heist.cubes(Point::new(-2, 3), (30, 25).into(), 7);
    let indices = |footholds: Vec<_>| {
        let places =
            footholds.into_iter().map(|at| (surface.place(surface.tile(at).unwrap()), at.z));
        let inside = places.filter(|(at, _)| at.y >= 3);
        let indices = inside.map(|(at, z)| (at.x + 2 + 30 * (at.y - 3 + 25 * z)) as usize);
        indices.collect::<std::collections::BTreeSet<_>>()
    };
    let seen = indices(moment.seen);
    let field = indices(moment.field.into_iter().map(|(at, _)| at).collect());
    assert!(!seen.is_empty() && !field.is_empty());
    for (index, cube) in cubes.into_iter().enumerate() {
        assert_eq!(
            (cube.is_seen, cube.age.is_some()),
            (seen.contains(&index), field.contains(&index))
        );
    }
}
