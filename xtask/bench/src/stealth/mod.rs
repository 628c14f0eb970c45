//! Cities and their guards, beside the plain ways of doing the same.

#[path = "../../../../crates/levelsmith/tests/cities/stealth/path_by_path.rs"]
mod path_by_path;
mod rays;
pub mod strength;

use std::time::Instant;

use anyhow::{Result, ensure};
use levelsmith::Direction;
use levelsmith::city::Skyline;
use levelsmith::prelude::*;
use levelsmith::stealth::{Arena, Hunt, PATHS, Planner, Pose, Surface, Tactics};

use self::path_by_path::{Decision, viewer};
use crate::contestants::{Command, in_process};
use crate::race::Table;

/// No default was tuned on seeds from here on.
const UNTUNED: u64 = 1_000_000;

/// Time and memory of the command as the area grows.
pub fn footprints(table: &Table, command: &Command) -> Result<()> {
    for side in [64, 128, 256, 512, 1024] {
        let flags = format!("city --size {side}");
        table.footprint(
            &flags,
            || command.run(&flags, 1, 1, &["--format", "fingerprint"]),
            None,
        )?;
    }
    Ok(())
}

fn ready(side: u32, seed: u64) -> Result<Hunt> {
    let level = City::default().size((side, side)).generate(UNTUNED + seed)?;
    Ok(Hunt::new(&Arena::of(&level)?, Tactics::default(), seed))
}

pub fn race(table: &Table, command: &Command) -> Result<()> {
    let cities = (0..8)
        .map(|seed| City::default().generate(UNTUNED + seed))
        .collect::<Result<Vec<_>, _>>()?;
    let rays = || {
        in_process(|seed| {
            let level = &cities[seed as usize % cities.len()];
            let (surface, skyline) =
                (Surface::of(level).expect("a city"), Skyline::of(level).expect("a city"));
            rays::cast_all(&surface, &skyline, levelsmith::stealth::Rules::USUAL.sight as i32)
        })
    };
    let city = |side| in_process(move |seed| ready(side, seed).expect("a default city is made"));
    table.race("City, 64², proved and ready to play", city(64), "rays", rays(), Some(20.0))?;
    let with_views = in_process(|seed| {
        let (hunt, mut view) = (ready(64, seed).expect("a default city is made"), Vec::new());
        for tile in hunt.arena().surface().tiles() {
            hunt.arena()
                .view(Pose { tile, facing: Direction::North }, std::hint::black_box(&mut view));
        }
    });
    table.race("City, 64², and the view from every tile", with_views, "rays", rays(), None)?;
    table.race(
        "City, 64², by the command",
        command.generator("city", String::new()),
        "rays",
        rays(),
        None,
    )?;
    for side in [256, 1024] {
        let (as_many, mut small) = (u64::from(side / 64).pow(2), city(64));
        let job = format!("City, {side}², proved and ready to play");
        table.race(
            &job,
            city(side),
            &format!("{as_many} of 64²"),
            move |count| small(count * as_many),
            None,
        )?;
    }
    decisions(table)
}

/// Hunts from 2 to 9 seconds after a sighting, each with its guard who is nearest to that.
fn hunts(side: u32) -> Result<Vec<(Hunt, usize)>> {
    let hunt = |seed: u64| {
        let mut hunt = ready(side, seed)?;
        let surface = hunt.arena().clone();
        let tile = Seed(seed).stream("sighting").below(surface.surface().tiles().end);
        hunt.report(tile)?;
        (0..40 + 20 * seed).for_each(|_| hunt.tick(50));
        let distance = |guard: &usize| {
            surface
                .surface()
                .place(hunt.guards()[*guard].pose().tile)
                .steps_to(surface.surface().place(tile))
        };
        let nearest = (0..hunt.guards().len()).min_by_key(distance).unwrap_or(0);
        Ok((hunt, nearest))
    };
    (0..8).map(hunt).collect()
}

fn decisions(table: &Table) -> Result<()> {
    if !table.wants("City, a rollout") {
        return Ok(());
    }
    let paths = |seed| Seed(seed).stream("paths");
    let rollouts = |hunts: Vec<(Hunt, usize)>| {
        let mut planners: Vec<_> =
            hunts.iter().map(|(hunt, _)| Planner::new(hunt.arena())).collect();
        move |count| {
            let started = Instant::now();
            for (seed, ((hunt, guard), planner)) in (0..count)
                .flat_map(|_| 0..hunts.len())
                .map(|index| (index as u64, (&hunts[index], index)))
            {
                std::hint::black_box(
                    planners[planner]
                        .rollout(Decision { hunt, guard: *guard }.situation(), &mut paths(seed)),
                );
            }
            Ok(started.elapsed().as_secs_f64() / hunts.len() as f64)
        }
    };
    let usual = hunts(64)?;
    let mut viewers: Vec<_> = usual.iter().map(|(hunt, _)| viewer(hunt.arena())).collect();
    let path_by_path = |count| {
        let mut seconds = 0.0;
        for seed in (0..count).flat_map(|_| 0..usual.len()) {
            let (decision, mut planner) = (
                Decision { hunt: &usual[seed].0, guard: usual[seed].1 },
                Planner::new(usual[seed].0.arena()),
            );
            let choice = planner.rollout(decision.situation(), &mut paths(seed as u64));
            let started = Instant::now();
            let left: Vec<_> = (0..PATHS)
                .map(|path| decision.time_left(&planner, Some(path), &mut viewers[seed]))
                .collect();
            seconds += started.elapsed().as_secs_f64();
            ensure!(
                left.iter().all(|&other| left[choice.path] <= other),
                "the rollout missed a better path"
            );
        }
        Ok(seconds / usual.len() as f64)
    };
    table.race(
        "City, a rollout, 64²",
        rollouts(hunts(64)?),
        "path by path",
        path_by_path,
        Some(100.0),
    )?;
    for side in [256, 1024] {
        table.race(
            &format!("City, a rollout, {side}²"),
            rollouts(hunts(side)?),
            "the same at 64²",
            rollouts(hunts(64)?),
            None,
        )?;
    }
    Ok(())
}
