//! Puzzles: design beside evolution, the solvers, and the difficulty score beside people's effort.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../crates/levelsmith/tests/puzzles/plain.rs"]
mod plain;

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use levelsmith::prelude::*;
use levelsmith::puzzle::{Board, Effort, Evolution, Method, solve};
use serde_json::Value;

use self::plain::World;
use crate::contestants::{Command, in_process};
use crate::race::Table;

const RUNS: u64 = 100;

pub fn race(table: &Table, command: &Command) -> Result<()> {
    for (name, params) in
        [("flat", Puzzle::default()), ("with heights", Puzzle::default().height(4))]
    {
        let boards = (1000..1050).map(|seed| Ok(Board::of(&params.generate(seed)?)?));
        let mut boards = boards.collect::<Result<Vec<_>>>()?;
        boards.iter_mut().for_each(|board| board.brief.solution = None);
        let worlds: Vec<World> = boards.iter().map(|board| World::of(&board.to_level())).collect();
        let ours = in_process(|_| {
            boards
                .iter()
                .map(|board| solve(black_box(board), &Effort::default()))
                .collect::<Vec<_>>()
        });
        let theirs = in_process(|_| {
            worlds.iter().map(|world| black_box(world).par_by_pairs()).collect::<Vec<_>>()
        });
        table.race(
            &format!("Puzzle solver, 12/4/4, 50 boards {name}"),
            ours,
            "all pairs",
            theirs,
            Some(10.0),
        )?;
    }
    if !table.wants("Puzzle design") {
        return Ok(());
    }

    // The time of one accepted level is that of all runs over the runs that were accepted.
    let runs = |params: Puzzle| -> Result<(u64, f64)> {
        let (started, mut accepted) = (Instant::now(), 0);
        for seed in 0..RUNS {
            accepted += u64::from(
                Evolution::new(&params, Seed(seed))?.last().is_some_and(|last| last.accepted),
            );
        }
        Ok((accepted, started.elapsed().as_secs_f64() / accepted.max(1) as f64))
    };
    for (name, params, target) in [
        ("classic", Puzzle::preset("classic")?, Some(1000.0)),
        ("evolve", Puzzle::default().method(Method::Evolve), None),
    ] {
        let (accepted, seconds) = runs(params)?;
        let peer = format!("{name}, {accepted} of {RUNS} runs accepted");
        table.race(
            "Puzzle design, command",
            command.generator("puzzle", String::new()),
            &peer,
            move |count| Ok(count as f64 * seconds),
            target,
        )?;
    }
    Ok(())
}

/// Solves the public Lightbot levels on all cores, and ranks their scores beside people's effort.
pub fn lightbot(table: &Table, command: &Command) -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/lightbot");
    if !table.wants("Lightbot") {
        return Ok(());
    }
    let Ok(people) = std::fs::read_to_string(folder.join("programs.csv")) else {
        println!("\nSkipped: ../shared/data/lightbot is missing.");
        return Ok(());
    };
    let rows: Vec<Vec<&str>> =
        people.lines().skip(1).map(|line| line.split(',').collect()).collect();
    println!(
        "\n| Level | People's best | `solve --seconds 15` | None below | Time | Score | Minutes | Runs |\n|---|--:|---|--:|--:|--:|--:|--:|"
    );
    let mut columns = [const { Vec::new() }; 4];
    for level in ["0", "1", "2", "4", "5", "7", "9"] {
        let rows = || rows.iter().filter(|row| row[0] == level);
        let best = rows()
            .filter(|row| row[1] == "False")
            .map(|row| row[4].replace('|', "").len())
            .min()
            .context("somebody won")?;
        let mean = |column: usize| {
            rows().filter_map(|row| row[column].parse::<f64>().ok()).sum::<f64>()
                / rows().count() as f64
        };
        let (started, file) = (Instant::now(), folder.join(format!("level-{level}.json")));
        let output = std::process::Command::new(&command.0)
            .arg("solve")
            .arg(file)
            .args(["--seconds", "15", "--json"])
            .output()?;
        let (found, seconds): (Value, _) =
            (serde_json::from_slice(&output.stdout)?, started.elapsed().as_secs_f64());
        let figure = |name: &str| found[name].as_f64().context("a program was found");
        let (program, proof) = (
            found["solution"].as_str().unwrap_or_default().replace('|', "\\|"),
            if found["optimal"] == true { ", proved" } else { "" },
        );
        println!(
            "| {level} | {best} | {}: `{program}`{proof} | {} | {seconds:.1} s | {} | {:.1} | {:.1} |",
            found["par"],
            found["least"],
            found["score"],
            mean(2),
            mean(3)
        );
        columns
            .iter_mut()
            .zip([figure("score")?, figure("par")?, mean(2), mean(3)])
            .for_each(|(column, figure)| column.push(figure));
    }
    println!("\n| Rank correlation with | Minutes | Runs |\n|---|--:|--:|");
    for (name, column) in ["Score", "Length alone"].into_iter().zip(&columns) {
        println!(
            "| {name} | {:.2} | {:.2} |",
            spearman(column, &columns[2]),
            spearman(column, &columns[3])
        );
    }
    Ok(())
}

fn spearman(a: &[f64], b: &[f64]) -> f64 {
    // Twice the distance from the middle rank, with ties sharing theirs.
    let ranks = |all: &[f64]| {
        all.iter()
            .map(|one| all.iter().map(|other| f64::from(one.total_cmp(other) as i8)).sum())
            .collect::<Vec<f64>>()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (ranks(a), ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}
