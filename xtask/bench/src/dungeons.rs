//! Dungeons: how their time grows, and the checker beside a plain search of states.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../crates/levelsmith/tests/dungeons/plain.rs"]
mod plain;

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use levelsmith::level::EntityKind;
use levelsmith::prelude::*;
use levelsmith::{check_graph, formats};

use self::plain::Game;
use crate::contestants::{Command, in_process};
use crate::race::{Contestant, Table};

/// metazelda's dungeons a second by rooms, as measured once on a like machine. It is not run here.
const METAZELDA: [(u32, f64); 3] = [(25, 28_000.0), (100, 5_500.0), (768, 280.0)];

/// The states at which the plain search is given up.
const PLAIN_LIMIT: usize = 1_000_000;

pub fn race(table: &Table, command: &Command) -> Result<()> {
    let layouts = || Dungeon::default().interiors(false);
    let library = |params: Dungeon| -> Result<_> {
        let plan = params.plan()?;
        Ok(in_process(move |seed| plan.generate(seed).expect("these settings always work")))
    };
    let ten_of = |mut small: Box<dyn Contestant>| move |count| small(10 * count);
    for (name, params, sizes) in [
        ("layouts", layouts(), &[100, 1000, 10_000][..]),
        ("interiors", Dungeon::default(), &[1000, 10_000]),
    ] {
        for &areas in sizes {
            let (large, small) =
                (library(params.clone().areas(areas))?, library(params.clone().areas(areas / 10))?);
            let job = format!("Dungeon {name}, {areas} areas");
            table.race(&job, large, "ten of a tenth", ten_of(Box::new(small)), Some(0.67))?;
        }
    }
    for (rooms, rate) in METAZELDA {
        let stated = move |count| Ok(count as f64 / rate);
        let job = format!("Dungeon layouts, {rooms} rooms");
        let areas = (rooms + 5) * 2 / 5;
        table.race(
            &format!("{job} in {areas} areas"),
            library(layouts().areas(areas))?,
            "metazelda, stated",
            stated,
            Some(2.0),
        )?;
        table.race(
            &format!("{job} of one area each"),
            library(layouts().areas(rooms).rooms(1))?,
            "metazelda, stated",
            stated,
            Some(2.0),
        )?;
        let ours = command.generator("dungeon", format!("--interiors false --areas {areas}"));
        table.race(
            &format!("{job} in {areas} areas, command"),
            ours,
            "metazelda, stated",
            stated,
            Some(2.0),
        )?;
    }

    if table.wants("Checker") {
        race_checker(table)?;
    }
    Ok(())
}

fn race_checker(table: &Table) -> Result<()> {
    let schematic = Dungeon::default().interiors(false).switches(1).one_way(1);
    for (name, params, fewest, verdict) in [
        ("a safe schematic", &schematic, 14, Verdict::Proved),
        ("a schematic with a key lost", &schematic, 14, Verdict::Softlock),
        ("a safe dungeon with interiors", &Dungeon::default(), 8, Verdict::Proved),
    ] {
        let damaged = |seed: u32| {
            let areas = fewest + seed / 2;
            let mut level =
                params.clone().areas(areas).small_keys(areas / 3).generate(u64::from(seed)).ok()?;
            let goal = level.goal()?;
            let mut keys = level
                .entities
                .iter_mut()
                .filter(|entity| entity.kind == EntityKind::Item { item: "small-key".into() });
            keys.next()
                .into_iter()
                .filter(|_| verdict == Verdict::Softlock)
                .for_each(|key| key.at = goal);
            (check(&level).verdict == verdict).then_some(level)
        };
        let level = hardest((0..20).filter_map(damaged), Game::of_level)
            .context("the plain search finished none")?;
        ensure!(Game::of_level(&level).judge(PLAIN_LIMIT) == Some(verdict), "the two disagree");
        let plain = in_process(|_| Game::of_level(&level).judge(PLAIN_LIMIT));
        table.race(
            &format!("Checker, {name}"),
            in_process(|_| check(black_box(&level))),
            "plain search",
            plain,
            Some(100.0),
        )?;
    }

    // Every lock of a hub hides a key; a lock that takes two at once leaves no certificate.
    let spokes = |count| {
        (0..count).map(|n| format!("r{n} [label=k]; hub -- r{n} [label=k];")).collect::<String>()
    };
    let gems = (0..12).map(|n| format!(r#"r{n} [label="k,has:gem"];"#)).collect::<String>()
        + r#"hub -- vault [label="needs:gem"]"#;
    for (name, extra) in [
        ("a safe hub of 13 locks", String::new()),
        ("a hub of 13 locks, one with no key behind it", "hub -- cellar [label=k]".into()),
        ("a safe hub of 13 locks with two kinds of key", r#"hub [label="has:gold,has:gold,s,k"]; hub -- a [label="spends:gold"]; hub -- b [label="spends:gold"]"#.into()),
        ("a safe hub of 13 locks, one of which takes two keys", r#"c [label="k,k"]; d [label=k]; hub -- d; hub -- c [label="spends:k*2"]"#.into()),
        ("the same with a gem behind each lock", format!(r#"c [label="k,k"]; d [label=k]; hub -- d; hub -- c [label="spends:k*2"]; {gems}"#)),
    ] {
        let dot = format!(r#"graph {{ hub [label="s,k"]; end [label=t]; hub -- end [label=k]; {} {extra} }}"#, spokes(12));
        let graph = formats::read_graph(dot.as_bytes())?;
        let plain = || Game::of_graph(&graph, true).judge(PLAIN_LIMIT);
        ensure!(plain() == Some(check_graph(&graph).verdict), "the two disagree");
        table.race(&format!("Checker, {name}"), in_process(|_| check_graph(black_box(&graph))), "plain search", in_process(|_| plain()), Some(100.0))?;
    }
    Ok(())
}

/// The case with the most states, of those that the plain search finishes.
fn hardest<T>(cases: impl Iterator<Item = T>, game: impl Fn(&T) -> Game) -> Option<T> {
    let states = |game: Game| Some(game.explore(0, game.first(0), PLAIN_LIMIT)?.states.len());
    cases
        .filter_map(|case| Some((states(game(&case))?, case)))
        .max_by_key(|case| case.0)
        .map(|case| case.1)
}
