//! How well guards hunt, and each of three failings with and without its cure.

use anyhow::{Context, Result};
use levelsmith::prelude::*;
use levelsmith::stealth::{Arena, Crossing, Intruder, Simulation, Strategy, Summary};

use super::UNTUNED;
use crate::race::Table;

const CITIES: u64 = 100;

pub fn measure(table: &Table) -> Result<()> {
    if !table.wants("Guards") {
        return Ok(());
    }
    let cities = |params: City| {
        (0..CITIES).map(|seed| params.generate(UNTUNED + seed)).collect::<Result<Vec<_>, _>>()
    };
    let (usual, games) = (cities(City::default())?, || Simulation::default().games(10).timed(true));
    println!(
        "\n| Guards | Caught | 95% interval | Time to capture | Broke away | Seen again | Spread out after | A decision |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    for &strategy in Strategy::ALL {
        row(&format!("`{}`", strategy.name()), &usual, games().strategy(strategy))?;
    }
    let games = || games().games(4);
    row(
        "`rollout`, no encircling and no power lines",
        &usual,
        games().encircle(false).lines(false),
    )?;
    row("`rollout`, no encircling", &usual, games().encircle(false))?;
    row("`rollout`, no power lines", &usual, games().lines(false))?;
    let outrun = cities(City::default().intruder_walk(125).intruder_climb(250).intruder_drop(125))?;
    row("`rollout`, outrun, no dispersal", &outrun, games().games(1).disperse(false))?;
    row("`rollout`, outrun", &outrun, games().games(1))?;
    patrols(&usual)
}

fn play(cities: &[Level], simulation: &Simulation) -> Result<Summary> {
    let mut games = Vec::new();
    for (seed, city) in (0..).zip(cities) {
        games.extend(simulation.play(&Arena::of(city)?, seed, || {})?);
    }
    Ok(Summary::of(&games))
}

fn row(name: &str, cities: &[Level], simulation: Simulation) -> Result<()> {
    let summary = play(cities, &simulation)?;
    let share =
        |part: u64, whole: u64| format!("{:.0}%", 100.0 * part as f64 / whole.max(1) as f64);
    let seconds =
        |seconds: Option<f64>| seconds.map_or("-".into(), |seconds| format!("{seconds:.1} s"));
    let [low, high] = summary.interval.map(|share| 100.0 * share);
    println!(
        "| {name} | {} of {} | {low:.0}% to {high:.0}% | {} | {} | {} | {} | {} |",
        summary.caught,
        summary.games,
        seconds(summary.seconds_to_capture),
        share(summary.broke_away, summary.games),
        share(summary.seen_again, summary.broke_away),
        seconds(summary.seconds_to_disperse),
        summary.microseconds_per_decision.map_or("-".into(), |time| format!("{time} µs")),
    );
    Ok(())
}

fn patrols(cities: &[Level]) -> Result<()> {
    println!(
        "\n| Patrols | A fastest route is unseen | No route is | Median slack | A sneak is never seen |\n|---|--:|--:|--:|--:|"
    );
    for (name, is_posted) in [("Spread evenly", false), ("Posted against the best route", true)] {
        let (mut slacks, mut sneak) =
            (Vec::new(), Simulation::default().intruder(Intruder::Sneak).games(2).seconds(60));
        for (seed, city) in (0..).zip(cities) {
            let arena = Arena::of(city)?;
            let count = arena.guards() as u32;
            sneak.guards = (!is_posted).then_some(count);
            let arena = if is_posted { arena } else { arena.with_guards(count, seed)? };
            let [start, goal] = [city.start(), city.goal()].map(|at| {
                at.and_then(|at| arena.surface().top(at)).context("a city has both ends")
            });
            if let Crossing::Unseen { slack, .. } = arena.crossings(&[start?], &[goal?])[0] {
                slacks.push(slack);
            }
        }
        slacks.sort_unstable();
        let (free, summary) = (slacks.partition_point(|&slack| slack == 0), play(cities, &sneak)?);
        println!(
            "| {name} | {free} of {CITIES} | {} | {:.2} s | {} of {} |",
            cities.len() - slacks.len(),
            slacks[slacks.len() / 2] as f64 / 1000.0,
            summary.games - summary.seen,
            summary.games
        );
    }
    Ok(())
}
