//! The proof, and the missions of generated cities.

use std::collections::HashMap;

use levelsmith::city::Difficulty;
use levelsmith::prelude::*;
use levelsmith::stealth::{Arena, Crossing, Foothold, Patrol};
use levelsmith::{ErrorKind, Report, Witness, formats, registry};
use serde_json::{Value, json};

use super::plain::Plain;
use super::random_level;
use crate::building::random_settings;
use testkit::trials;

fn witness(report: &Report) -> Vec<(Foothold, u64)> {
    let Some(Witness::Route(route)) = &report.witness else { panic!("{report} has no route") };
    route.iter().map(|step| (step.at, step.time)).collect()
}

#[test]
fn the_search_agrees_with_one_over_every_millisecond() {
    let mut outcomes = HashMap::<&str, u64>::new();
    for seed in 0..trials(1500) {
        let mut stream = Seed(seed).stream("patrols");
        let mut level = random_level(&mut stream);
        let (bare, half) = (level.clone(), [1, 2, 3, 5, 35][stream.below(5) as usize]);
        for _ in 0..1 + stream.below(2) {
            let height = |at| Plain::of(&bare).top(at).map(|top| top.z);
            let mut route = vec![stream.point(level.size())];
            for _ in 1..half {
                let (at, way) = (route[route.len() - 1], stream.below(4) as usize);
                route.push(
                    Some(at.sides()[way]).filter(|&next| height(next) == height(at)).unwrap_or(at),
                );
            }
            route.extend(route.clone().into_iter().rev());
            level.entities.extend(height(route[0]).map(|_| Patrol::new(route).entity()));
        }
        let (arena, plain) = (Arena::of(&level).unwrap(), Plain::of(&level));
        let [Some(start), Some(goal)] =
            [level.start(), level.goal()].map(|at| arena.surface().top(at?))
        else {
            continue;
        };
        let expected = (plain.earliest(None), plain.earliest(Some(2 * half)));
        let (outcome, found) = match arena.crossings(&[start], &[goal]).remove(0) {
            Crossing::Apart => ("apart", (None, None)),
            Crossing::Seen => ("seen", (expected.0.or(Some(0)), None)),
            Crossing::Unseen { route, slack } => {
                let route: Vec<_> = route
                    .into_iter()
                    .map(|(tile, time)| (arena.surface().foothold(tile), time))
                    .collect();
                assert!(plain.replays(&route), "{seed}");
                let time = route[route.len() - 1].1;
                (if slack == 0 { "trivial" } else { "proved" }, (Some(time - slack), Some(time)))
            }
            Crossing::Undecided => panic!("{seed} is undecided"),
        };
        assert_eq!(found, expected, "{seed}");
        *outcomes.entry(outcome).or_default() += 1;
    }
    println!("{outcomes:?}");
    assert!(outcomes.len() == 4 && outcomes.values().all(|&count| count >= 15));
}

#[test]
fn random_cities_replay_unseen_or_name_what_to_loosen() {
    let (mut made, count) = (0, trials(150));
    for seed in 0..count {
        let (mut settings, mut stream) = (random_settings(seed), Seed(seed).stream("mission"));
        let times = ["intruder_walk", "intruder_climb", "intruder_drop", "stroll"]
            .map(|name| (name, 100, 700));
        for (name, least, most) in times.into_iter().chain([
            ("guards", 1, 24),
            ("sight", 4, 16),
            ("beam", 45, 360),
            ("patrol_steps", 12, 100),
        ]) {
            if stream.chance(0.3) {
                settings.insert(name.into(), json!(least + stream.below(most - least + 1)));
            }
        }
        let difficulty = Difficulty::ALL[stream.below(3) as usize];
        settings.insert("difficulty".into(), difficulty.name().into());
        let Ok(plan) = registry::find("city").unwrap().plan(None, &settings) else { continue };
        match plan.generate(seed) {
            Ok(level) => {
                let (report, plain) = (check(&level), Plain::of(&level));
                let (route, fastest) = (witness(&report), plain.earliest(None).unwrap());
                let slack = route[route.len() - 1].1 - fastest;
                assert!(
                    report.verdict == Verdict::Proved && plain.replays(&route),
                    "{seed}: {report}"
                );
                assert!(difficulty.slack().contains(&slack), "{seed}: {slack}");
                assert_eq!(level.blocks["mission"], json!({"fastest": fastest, "slack": slack}));
                made += 1;
            }
            Err(error) => {
                println!("{}: {error}", json!(settings));
                assert!(error.kind() == ErrorKind::Budget && error.help().is_some());
            }
        }
    }
    println!("{made} of {count} settings gave a city");
    assert!(100 * made > 95 * count);
}

#[test]
fn every_preset_and_size_has_its_guards_on_one_period() {
    for (seed, size) in
        (0..).zip([(8, 8), (9, 13), (16, 16), (32, 32), (64, 64), (300, 8), (150, 150)])
    {
        for preset in City::PRESETS {
            let level = (preset.params)().size(size).generate(seed).unwrap();
            let (patrols, rules) = (Patrol::all(&level).unwrap(), &level.blocks["stealth"]);
            assert!(patrols.len() >= 3 && check(&level).verdict == Verdict::Proved);
            assert!(patrols.iter().all(|patrol| rules["period"]
                == patrol.route.len() as u64 * rules["stroll"].as_u64().unwrap()));
        }
    }
    let level = City::default().guards(30).slack(4000..=4500).generate(1).unwrap();
    assert_eq!(Patrol::all(&level).unwrap().len(), 30);
    assert!((4000..=4500).contains(&level.blocks["mission"]["slack"].as_u64().unwrap()));
    assert_eq!(City::default().guards(0).slack(5).plan().unwrap_err().param(), Some("slack"));
    assert_eq!(City::default().slack(4100..=4200).plan().unwrap_err().param(), Some("slack"));
    assert_eq!(
        City::default().guards(4096).patrol_steps(1024).plan().unwrap_err().param(),
        Some("guards")
    );
}

/// A street with a niche and a block beside it, and a guard who sees one tile far.
fn alley(change: impl FnOnce(&mut Value)) -> Level {
    let kind = |name| json!({"name": name, "walkable": true});
    let mut file = json!({
        "format": 1, "kind": "city", "width": 7, "height": 3,
        "legend": {".": kind("road"), "B": kind("building"), "#": {"name": "wall", "walkable": false}},
        "floors": [{"tiles": [".......", "###.##B", "###.###"], "heights": [[0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 2], [0, 0, 0, 0, 0, 0, 0]]}],
        "entities": [
            {"type": "start", "x": 0, "y": 0}, {"type": "goal", "x": 6, "y": 0},
            {"type": "guard", "x": 3, "y": 1, "route": [[3, 1], [3, 1], [3, 2], [3, 2]]},
        ],
        "stealth": {"sight": 1, "intruder": {"walk": 250, "climb": 500, "drop": 250}},
    });
    change(&mut file);
    formats::read(file.to_string().as_bytes()).unwrap()
}

#[test]
fn each_fault_has_its_verdict() {
    let verdict = |pointer, value: Value| {
        check(&alley(|file| *file.pointer_mut(pointer).unwrap() = value)).to_string()
    };
    assert_eq!(
        verdict("/kind", json!("city")),
        "proved: every fastest route, of 1.5 s, is seen; the best unseen one takes 0.25 s more"
    );
    assert!(
        verdict("/entities/2/route", json!([[3, 1]]))
            .starts_with("unbeatable: the guards see every route")
    );
    assert!(
        verdict("/entities/2", json!({"type": "guard", "x": 3, "y": 2})).starts_with("trivial")
    );
    assert!(verdict("/stealth/intruder/walk", json!(400.0)).starts_with("trivial"));
    assert!(
        verdict("/entities/2", json!({"type": "treasure", "x": 3, "y": 2}))
            .ends_with("there are no guards")
    );
    assert!(
        verdict("/entities/1", json!({"type": "goal", "x": 0, "y": 2})).ends_with("is in a wall")
    );
    assert!(verdict("/entities/1/type", json!("treasure")).ends_with("guards, but no goal"));
    assert!(verdict("/floors/0/tiles/0", json!(".B.....")).starts_with("disconnected: no street"));
    assert!(verdict("/floors/0/tiles/2", json!("B##.###")).starts_with("disconnected: no way"));
    let sentry = |facing| {
        alley(|file| {
            file["entities"][2] = json!({"type": "guard", "x": 3, "y": 1, "facing": facing});
            file["stealth"] = json!({"beam": 90, "guards": {"walk": 100}});
        })
    };
    assert_eq!(
        [sentry("north"), sentry("south")].map(|level| check(&level).verdict),
        [Verdict::Unbeatable, Verdict::Trivial]
    );
    assert!(
        check(&alley(|file| file["mission"] = json!({"slack": 1})))
            .message
            .ends_with("out of date")
    );
    let door = json!({"type": "door", "x": 1, "y": 0, "only": "west"});
    assert!(verdict("/entities/2", door).starts_with("undecided"));
}

#[test]
fn bad_rules_and_routes_are_refused_by_their_cause() {
    for (pointer, value, cause) in [
        ("/stealth/sight", json!(33), "`sight` must be from 1 to 32 tiles, not 33"),
        ("/stealth/intruder/walk", json!(0), "the intruder's `walk` must be from 1"),
        ("/stealth/intruder/walk", json!(0.5), "0.5 is not a whole number"),
        ("/stealth", json!({"sigth": 3}), "unknown field `sigth`"),
        ("/stealth", json!({"period": 1500}), "the patrols repeat after 4 steps"),
        ("/stealth", json!([]), "must be an object"),
        ("/entities/2/route", json!([[3, 2]]), "begins at 3,2"),
        ("/entities/2/route", json!([[3, 1], [4, 0]]), "aslant"),
        ("/entities/2/route", json!([[3, 1], [3, 9]]), "outside"),
        ("/entities/2/route", json!([[3, 1], [2, 1]]), "in a wall"),
        ("/entities/2/route", json!(vec![[3, 1]; 4097]), "limit of 4096 steps"),
        (
            "/entities/2",
            json!({"type": "guard", "x": 6, "y": 0, "route": [[6, 0], [6, 1]]}),
            "no level step",
        ),
        (
            "/entities/2",
            json!({"type": "guard", "x": 3, "y": 1, "rout": []}),
            "did you mean `route`",
        ),
        ("/floors/0/heights/1/6", json!(65), "heights from 0 to 64"),
    ] {
        let level = alley(|file| *file.pointer_mut(pointer).unwrap() = value);
        let error = Arena::of(&level).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert_eq!(check(&level).verdict, Verdict::Undecided);
    }
    let by_corners =
        alley(|file| file["entities"][2]["route"] = json!([[3, 1], [3, 0], [5, 0], [3, 0]]));
    let expected = [(3, 1), (3, 0), (4, 0), (5, 0), (4, 0), (3, 0)].map(Point::from);
    assert_eq!(Patrol::all(&by_corners).unwrap()[0].route, expected);
}
