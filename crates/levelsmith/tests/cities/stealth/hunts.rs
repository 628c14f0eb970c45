//! Guards at work, and whole games.

use std::collections::HashSet;

use levelsmith::formats;
use levelsmith::level::Entity;
use levelsmith::prelude::*;
use levelsmith::stealth::*;

use super::path_by_path::{Decision, viewer};
use super::random_level;
use testkit::{shared_data, trials};

fn city(params: City, seed: u64) -> Arena {
    Arena::of(&params.generate(seed).unwrap()).unwrap()
}

fn tactics(change: impl FnOnce(&mut Tactics)) -> Tactics {
    let mut tactics = Tactics::default();
    change(&mut tactics);
    tactics
}

/// A hunt some ticks after a sighting.
fn alarmed(arena: &Arena, seed: u64, ticks: u32) -> Hunt {
    let mut hunt = Hunt::new(arena, Tactics::default(), seed);
    hunt.report(Seed(seed).stream("alarm").below(arena.surface().tiles().end)).unwrap();
    (0..ticks).for_each(|_| hunt.tick(70));
    hunt
}

#[test]
fn a_rollout_picks_the_path_that_is_best_when_each_is_played_alone() {
    let mut gains = 0;
    for seed in 0..trials(12) {
        let params = City::default().size((28, 24)).guards(3).sight(4 + seed as u32 % 3);
        let params = params
            .beam([360, 120][seed as usize % 2])
            .intruder_climb([500, 250, 1000][seed as usize % 3]);
        let arena = city(params, seed);
        let (hunt, mut planner) =
            (alarmed(&arena, seed, 25 + 9 * (seed as u32 % 12)), Planner::new(&arena));
        let (decision, mut view) =
            (Decision { hunt: &hunt, guard: seed as usize % 3 }, viewer(&arena));
        let choice = planner.rollout(decision.situation(), &mut Seed(seed).stream("paths"));
        let left: Vec<_> =
            (0..PATHS).map(|path| decision.time_left(&planner, Some(path), &mut view)).collect();
        assert_eq!(Some(&left[choice.path]), left.iter().min(), "{seed}");
        assert_eq!(
            choice.gain,
            decision.time_left(&planner, None, &mut view) - left[choice.path],
            "{seed}"
        );
        gains += u32::from(left.iter().min() < left.iter().max());
    }
    assert!(gains >= 9, "{gains}");
}

#[test]
fn gathering_picks_the_path_that_sees_the_most_time_that_no_comrade_will() {
    let mut gains = 0;
    for seed in 0..trials(12) {
        let arena = city(City::default().size((32, 32)).guards(3).sight(5), seed);
        let (hunt, mut planner) = (alarmed(&arena, seed, 60), Planner::new(&arena));
        let (decision, mut view) = (Decision { hunt: &hunt, guard: 0 }, viewer(&arena));
        let choice = planner.gather(decision.situation(), &mut Seed(seed).stream("paths"));
        let Situation { root, comrades, now, .. } = decision.situation();
        let taken: HashSet<_> = comrades.flat_map(|(pose, _)| view(pose).to_vec()).collect();
        let gain = |path| {
            let steps = [root].into_iter().chain(planner.path(path));
            let seen: HashSet<_> = steps.flat_map(|step| view(step.pose).to_vec()).collect();
            let ages = seen.difference(&taken).filter_map(|&tile| hunt.field().age(tile));
            ages.map(|age| Clock::new(arena.rules(), now).strides(age)).sum::<u64>()
        };
        let all: Vec<_> = (0..PATHS).map(gain).collect();
        assert_eq!([all[choice.path], *all.iter().max().unwrap()], [choice.gain; 2], "{seed}");
        gains += u32::from(choice.gain > 0);
    }
    assert!(gains >= 6, "{gains}");
}

/// Plays against an intruder who wanders, at uneven frame rates, and holds both sides to the rules.
fn referee(arena: &Arena, mut hunt: Hunt, seed: u64, frames: &[u32]) -> HashSet<String> {
    let (surface, mut stream, mut duties) =
        (arena.surface(), Seed(seed).stream("referee"), HashSet::new());
    let mut tile = stream.below(surface.tiles().end);
    let (mut next, mut moves) = ((tile, 0), Vec::with_capacity(arena.guards()));
    hunt.report(tile).unwrap();
    for frame_number in 0..500 {
        moves.clear();
        moves.extend(hunt.guards().iter().map(|guard| (guard.pose().tile, guard.next_move())));
        let frame = frames[stream.below(frames.len() as u32) as usize];
        assert_eq!(allocation_counter::measure(|| hunt.tick(frame)).count_total, 0);
        while next.1 <= hunt.now() {
            tile = next.0;
            let ways: Vec<_> = arena.intruder().moves(surface, tile).chain([(tile, 100)]).collect();
            let (to, takes) = ways[stream.below(ways.len() as u32) as usize];
            next = (to, next.1 + u64::from(takes));
        }
        // In the end the intruder is gone, and the guards are left to give up.
        let is_there = frame_number < 150;
        let watching = allocation_counter::measure(|| {
            if is_there && hunt.sees(tile) {
                hunt.report(tile).unwrap();
            }
        });
        assert!(
            watching.count_total == 0 && (!is_there || hunt.field().age(tile).is_some()),
            "{seed}"
        );
        for (guard, &(from, begun)) in hunt.guards().iter().zip(&moves) {
            let stays: Vec<_> = guard.stays().collect();
            for pair in stays.windows(2).filter(|pair| pair[0].0.tile != pair[1].0.tile) {
                let takes =
                    Mover::guard(arena.rules()).time(surface, pair[0].0.tile, pair[1].0.tile);
                let time = pair[0].1.end - pair[0].1.start;
                assert!(
                    takes.is_some_and(|takes| time >= takes.min(arena.rules().stroll).into()),
                    "{seed}"
                );
            }
            let is_under_way = |begun: &Step| begun.pose.tile != from && begun.arrives > hunt.now();
            assert!(
                begun.filter(is_under_way).is_none_or(|begun| guard.next_move() == Some(begun)),
                "{seed}"
            );
            duties.insert(format!("{:?}", guard.duty()));
        }
    }
    duties
}

#[test]
fn guards_keep_the_rules_know_where_the_intruder_could_be_and_allocate_nothing() {
    let mut duties = HashSet::new();
    for seed in 0..trials(9) {
        let arena = city(
            City::default()
                .size((40, 40))
                .patrol_steps(12)
                .guards(5)
                .sight(5)
                .beam([360, 100][seed as usize % 2]),
            seed,
        );
        let tactics = tactics(|tactics| {
            (tactics.strategy, tactics.patience) = (Strategy::ALL[seed as usize % 3], 16_000)
        });
        duties.extend(referee(
            &arena,
            Hunt::new(&arena, tactics, seed),
            seed,
            &[0, 16, 17, 50, 400],
        ));
    }
    assert_eq!(duties.len(), 6, "{duties:?}");
    for seed in 0..trials(60) {
        let arena = Arena::of(&random_level(&mut Seed(seed).stream("hunts"))).unwrap();
        if let Ok(arena) = arena.with_guards(1 + seed as u32 % 4, seed) {
            referee(&arena, Hunt::new(&arena, Tactics::default(), seed), seed, &[1, 3, 200]);
        }
    }
}

#[test]
fn after_a_hunt_the_patrols_are_those_of_the_proof_again() {
    let arena = city(City::default(), 3);
    let mut hunt = Hunt::new(&arena, tactics(|tactics| tactics.patience = 10_000), 1);
    let is_on_time =
        |hunt: &Hunt| hunt.guards().iter().map(Guard::pose).eq(arena.patrols_at(hunt.now()));
    let run = |hunt: &mut Hunt, seconds: u32| (0..10 * seconds).for_each(|_| hunt.tick(100));
    run(&mut hunt, 5);
    assert!(is_on_time(&hunt));
    hunt.report(100).unwrap();
    run(&mut hunt, 8);
    assert!(!is_on_time(&hunt));
    run(&mut hunt, 60);
    assert!(is_on_time(&hunt) && hunt.guards().iter().all(|guard| guard.duty() == Duty::Patrol));
    assert!(
        hunt.report(u32::MAX).is_err() && !hunt.sees(u32::MAX) && hunt.captor(u32::MAX).is_none()
    );
    hunt.tick(u32::MAX);
    assert!(is_on_time(&hunt));
}

#[test]
fn a_guard_finds_its_way_round_a_wall_that_is_too_long_for_one_search() {
    let surface = Surface::from_fn((260, 260), |at| (at.x != 130 || at.y == 259).then_some(0));
    let arena = Arena::new(surface.unwrap(), Rules::default()).unwrap();
    let arena = arena.with_patrols(&[Patrol::new(vec![Point::new(100, 5)])]).unwrap();
    let (mut hunt, far) =
        (Hunt::new(&arena, Tactics::default(), 1), arena.surface().top((160, 5)).unwrap());
    let is_caught = (0..200).any(|_| {
        hunt.report(far).unwrap();
        assert_eq!(allocation_counter::measure(|| hunt.tick(1000)).count_total, 0);
        hunt.captor(far).is_some()
    });
    (0..400).for_each(|_| hunt.tick(1000));
    assert!(is_caught && hunt.guards()[0].duty() == Duty::Patrol);
}

#[test]
fn a_sneak_goes_round_a_sentry_to_the_nearest_goal() {
    let mut level = Level::two_kind("map", levelsmith::BitGrid::inset(Size::new(30, 30), 0));
    let [start, goal, sentry] = [(0, 15), (29, 15), (15, 15)].map(Point::from);
    level.entities =
        vec![Entity::start(start), Entity::goal(goal), Patrol::new(vec![sentry]).entity()];
    let sneak = |level: &Level, seconds| {
        summary(
            Simulation::default().intruder(Intruder::Sneak).games(1).seconds(seconds),
            &Arena::of(level).unwrap(),
        )
    };
    assert_eq!(
        (sneak(&level, 30).arrived, sneak(&level, 30).seen, sneak(&level, 2).arrived),
        (1, 0, 0)
    );
    level.entities.push(Entity::goal(Point::new(0, 13)));
    assert_eq!(sneak(&level, 2).arrived, 1);
}

#[test]
fn no_game_is_over_as_it_begins() {
    let arena = city(City::default().size((24, 24)).guards(8).sight(1), 1);
    let games = Simulation::default().games(8).seconds(1).play(&arena, 1, || {}).unwrap();
    assert!(games.iter().all(|game| game.caught != Some(0) && game.sightings > 0));
}

fn summary(simulation: Simulation, arena: &Arena) -> Summary {
    Summary::of(&simulation.play(arena, 1, || {}).unwrap())
}

#[test]
fn games_are_the_same_on_any_number_of_threads_and_in_a_replay() {
    let arena = city(City::default().size((40, 40)), 1);
    for &intruder in Intruder::ALL {
        let simulation = Simulation::default().intruder(intruder).games(5).seconds(12);
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| simulation.play(&arena, 9, || {}).unwrap())
        });
        assert_eq!(one, three);
        let last = simulation.replay(&arena, 9, 4, 1000).unwrap().pop().unwrap();
        assert_eq!(last.caption.ends_with("caught"), one[4].caught.is_some());
        assert!(intruder == Intruder::Sneak || one.iter().all(|game| game.sightings > 0));
    }
}

#[test]
fn the_interval_is_wilsons() {
    let mut games = vec![Game::default(); 263];
    games.iter_mut().zip(1..=81).for_each(|(game, time)| game.caught = Some(100 * time));
    let summary = Summary::of(&games);
    assert_eq!((summary.interval, summary.seconds_to_capture), ([0.2553, 0.3662], Some(4.1)));
    assert_eq!(Summary::of(&games[243..]).interval, [0.0, 0.1611]);
}

#[test]
fn guards_hunt_in_caves_dungeons_and_berlin() {
    let berlin =
        shared_data("moving-ai/Berlin_0_256.map").map(|bytes| formats::read(&bytes).unwrap());
    let levels = [Cave::default().generate(1).unwrap(), Dungeon::default().generate(1).unwrap()];
    for level in levels.into_iter().chain(berlin) {
        let hiding = summary(
            Simulation::default().intruder(Intruder::Hide).games(10),
            &Arena::of(&level).unwrap(),
        );
        assert!(hiding.caught >= 8 && hiding.decisions > 0, "{}: {hiding}", level.kind);
    }
}
