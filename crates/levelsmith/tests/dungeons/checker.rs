//! The checker against a plain search.

use std::collections::BTreeMap;

use levelsmith::formats::{self, Format, Options};
use levelsmith::level::{Entity, EntityKind, SwitchState};
use levelsmith::prelude::*;
use levelsmith::{Action, Report, RoomGraph, Spot, check_graph, check_layable};

use crate::plain::Game;
use crate::{corpus, replay, trials, worlds};

/// Counts verdicts, and demands that each is common.
#[derive(Default)]
struct Tally(BTreeMap<String, u64>);

impl Tally {
    fn add(&mut self, report: &Report) {
        *self.0.entry(format!("{:?}", report.verdict)).or_default() += 1;
        *self.0.entry("Thorough".into()).or_default() += u64::from(report.thorough);
    }

    fn assert_balanced(&self, total: u64) {
        println!("{:?}", self.0);
        assert!(
            self.0.len() == 4 && self.0.values().all(|&count| count > total / 10),
            "{:?}",
            self.0
        );
    }
}

fn rooms_entered(report: &Report) -> Vec<String> {
    let entered = |action: &Action| {
        if let Action::Go { to, .. } = action { Some(to.to_string()) } else { None }
    };
    report.play().unwrap().steps.iter().filter_map(|step| entered(&step.action)).collect()
}

fn assert_agrees(graph: &RoomGraph, report: &Report, takes_on_entry: bool) {
    let game = Game::of_graph(graph, takes_on_entry);
    assert_eq!(Some(report.verdict), game.judge(usize::MAX), "{report}\n{graph:?}");
    replay::in_graph(graph, &game, report);
    if report.verdict == Verdict::Softlock {
        let play = report.play().unwrap();
        let is_meant = |&(node, _): &(u32, _)| {
            Spot::Room(graph.rooms[node as usize].name.clone()) == play.start
        };
        let shortest =
            game.judge_from(game.starts.iter().position(is_meant).unwrap(), usize::MAX).unwrap().1;
        assert_eq!(
            (play.shortest, shortest),
            (true, Some(rooms_entered(report).len() as u32)),
            "{report}\n{graph:?}"
        );
    }
}

#[test]
fn the_zelda_graphs_get_their_known_verdicts_and_every_witness_replays() {
    for (name, bytes, verdict) in corpus() {
        let graph = formats::read_graph(&bytes).unwrap();
        let report = check_graph(&graph);
        assert!(report.to_string().starts_with(&verdict), "{name}: {report}");
        assert_agrees(&graph, &report, true);
        assert_agrees(&graph, &check_layable(&graph), false);
        if name == "LoZ_6.dot" {
            assert_eq!(rooms_entered(&report), ["10", "13", "12"]);
            let words = "take the small key in 13, spend it on the door to 12: no small key is left for the door from 10 to 15";
            assert!(report.message.starts_with(words), "{report}");
        }
    }
}

#[test]
fn random_graphs_get_the_verdict_and_trap_of_a_plain_search() {
    let (mut tally, total) = (Tally::default(), trials(10_000));
    for seed in 0..total {
        let graph = worlds::graph(&mut Seed(seed).stream("graph"));
        assert_agrees(&graph, &check_graph(&graph), true);
        let report = check_layable(&graph);
        assert_agrees(&graph, &report, false);
        tally.add(&report);
    }
    tally.assert_balanced(total);
}

#[test]
fn random_levels_get_the_verdict_of_a_plain_search() {
    let (mut tally, total) = (Tally::default(), trials(10_000));
    for seed in 0..total {
        let level = worlds::level(&mut Seed(seed).stream("level"));
        let (report, game) = (check(&level), Game::of_level(&level));
        let shown =
            || String::from_utf8(Format::Json.encode(&level, Options::default()).unwrap()).unwrap();
        let has_doors =
            level.entities.iter().any(|entity| matches!(entity.kind, EntityKind::Door(_)));
        assert!(has_doors);
        assert_eq!(Some(report.verdict), game.judge(usize::MAX), "{seed}: {report}\n{}", shown());
        if report.play().is_some() {
            replay::in_level(&level, &game, &report);
        }
        tally.add(&report);
    }
    tally.assert_balanced(total);
}

fn verdict(dot: &str) -> [Verdict; 2] {
    let graph = formats::read_graph(format!("graph {{ {dot} }}").as_bytes()).unwrap();
    [check_graph(&graph).verdict, check_layable(&graph).verdict]
}

#[test]
fn as_many_keys_as_locks_is_not_enough() {
    let dot = r#"S [label="s,k"]; B [label="k,k"]; G [label=t]; S -- A [label=k]; S -- B [label=k]; B -- G [label=k]"#;
    assert_eq!(verdict(dot), [Verdict::Softlock; 2]);
}

#[test]
fn a_key_can_be_left_above_a_drop() {
    let dot = r#"S [label="s,k"]; G [label=t]; S -- A [dir=forward]; A -- G [label=k]"#;
    assert_eq!(verdict(dot), [Verdict::Proved, Verdict::Softlock]);
}

fn hub(spokes: u32, rest: &str) -> String {
    let spoke = |n| {
        format!(
            r#"a{n} [label="has:gold"]; S -- a{n} [label="spends:gold"]; b{n} [label=k]; S -- b{n} [label=k];"#
        )
    };
    format!(
        r#"S [label="s,k,has:gold"]; G [label=t]; {} {rest}"#,
        (0..spokes).map(spoke).collect::<String>()
    )
}

#[test]
fn two_kinds_of_key_and_a_drop_with_its_way_out_have_a_certificate() {
    let drop = r#"D [label="has:lamp"]; S -- D [dir=forward]; D -- S [dir=forward, label="needs:lamp"]; S -- G [label="k"]"#;
    assert_eq!(verdict(&hub(30, drop)), [Verdict::Proved; 2]);
}

#[test]
fn a_search_that_is_too_large_is_undecided_and_never_a_guess() {
    // The last lock takes two keys at once, so there is no certificate. Locks that only give their
    // key back need no search; with a gem behind each, 2^30 sets of them can be open.
    let plain = hub(30, r#"K [label=k]; S -- K; S -- G [label="spends:k*2"]"#);
    assert_eq!(verdict(&plain), [Verdict::Proved; 2]);
    let dot = format!(
        r#"graph {{ {} S -- V [label="needs:gem*30"] }}"#,
        plain.replace("[label=k]; S -- b", r#"[label="k,has:gem"]; S -- b"#)
    );
    assert_eq!(
        check_graph(&formats::read_graph(dot.as_bytes()).unwrap()).verdict,
        Verdict::Undecided
    );
}

#[test]
fn a_pit_or_a_far_off_switch_in_a_large_dungeon_is_decided() {
    for seed in 0..6 {
        let level = Dungeon::default().interiors(false).areas(60).generate(seed).unwrap();
        let (atlas, mut pit, mut barred) =
            (level.atlas.as_ref().unwrap(), level.clone(), level.clone());
        let ends = |area| atlas.connections.iter().filter(|way| way.areas.contains(&area)).count();
        let way = atlas
            .connections
            .iter()
            .rev()
            .skip_while(|way| way.areas[1] != 57)
            .find(|way| ends(way.areas[1]) == 1)
            .unwrap();
        let doorway = atlas.corner(way.rooms[0]) + way.direction().unwrap().step();
        for (entity, other) in pit.entities.iter_mut().zip(&mut barred.entities) {
            if let (EntityKind::Door(door), EntityKind::Door(other)) =
                (&mut entity.kind, &mut other.kind)
            {
                door.only = way.direction().filter(|_| entity.at == doorway);
                let is_the_bosss = other.needs.iter().any(|need| need.item == "boss-key");
                other.when = is_the_bosss.then(|| SwitchState { switch: "a".into(), is: true });
            }
        }
        barred
            .entities
            .push(Entity::new(EntityKind::Switch { switch: "a".into() }, level.start().unwrap()));
        assert!(matches!(check(&pit).verdict, Verdict::Softlock | Verdict::Unbeatable), "{seed}");
        assert_eq!(check(&barred).verdict, Verdict::Proved, "{seed}");
    }
}
