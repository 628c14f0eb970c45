//! Settles each `auto`, and refuses what cannot be built.

use super::{City, avenues};
use crate::wording::{counted, thousands};
use crate::{Error, Result, Size};

/// An avenue with a block on either side.
const LEAST_SIDE: u32 = 8;
const MOST_TILES: u64 = 4096 * 4096;

pub(super) struct Scale {
    pub crossings: u32,
    pub corners: u32,
    pub walkers: u32,
    pub usual_straight: u32,
    pub starting_tiles: u32,
    pub zoning: f64,
}

impl Scale {
    pub fn new(params: &City) -> Result<Self> {
        verify_size(params.size)?;
        if params.low + params.middle + params.high == 0.0 {
            return Err(Error::input("the shares `low`, `middle` and `high` are all 0")
                .with_help("raise at least one of them")
                .blaming("low"));
        }
        let area = params.size.area();
        let one_for_each = |tiles: u64| ((area + tiles / 2) / tiles) as u32;
        let (crossings, corners) = junctions(params, one_for_each(1000), one_for_each(700))?;
        let starting_tiles = params.starting_tiles.unwrap_or(one_for_each(100));
        if u64::from(starting_tiles) > area {
            let (size, tiles) = (params.size, thousands(starting_tiles.into()));
            return Err(Error::input(format!(
                "a {size} city has no room for {tiles} starting tiles"
            ))
            .with_help("use fewer --starting-tiles, or a larger --size")
            .blaming("starting_tiles"));
        }
        let growth = ((area as f64).sqrt() - 64.0) / 128.0;
        Ok(Self {
            crossings,
            corners,
            walkers: params.walkers.unwrap_or(one_for_each(45)),
            usual_straight: usual_straight(params)?,
            starting_tiles,
            zoning: params.zoning.unwrap_or(0.7 * growth.clamp(0.0, 1.0)),
        })
    }
}

fn verify_size(size: Size) -> Result<()> {
    let (fault, help) = if size.short_side() < LEAST_SIDE {
        ("has no room for an avenue between two blocks", "use a --size of at least 8x8")
    } else if size.area() > MOST_TILES {
        ("is beyond a city's limit of 16,777,216 tiles", "use a --size of at most 4096x4096")
    } else {
        return Ok(());
    };
    Err(Error::input(format!("{size} {fault}")).with_help(help).blaming("size"))
}

/// The crossings and corners: as they are given, or else the usual number that there is room for.
fn junctions(params: &City, usual_crossings: u32, usual_corners: u32) -> Result<(u32, u32)> {
    let room = avenues::lattice(params.size).area() as u32;
    let beside = |others: u32| room.saturating_sub(others);
    let crossings = (params.crossings)
        .unwrap_or(usual_crossings.max(1).min(beside(params.corners.unwrap_or(0))));
    let least = u32::from(crossings == 0);
    let corners = params.corners.unwrap_or(usual_corners.max(least).min(beside(crossings)));
    let error = match crossings + corners {
        0 => Error::input("a city needs a crossing or a corner for its avenues to grow from")
            .with_help("use --crossings 1 or more"),
        all if all > room => Error::input(format!(
            "a {} city has room for {} in all, not {}",
            params.size,
            counted(room.into(), "junction"),
            thousands(all.into())
        ))
        .with_help("use fewer --crossings and --corners, or a larger --size"),
        _ => return Ok((crossings, corners)),
    };
    Err(error.blaming(if corners > crossings { "corners" } else { "crossings" }))
}

fn usual_straight(&City { straight, usual_straight, .. }: &City) -> Result<u32> {
    match usual_straight {
        None => Ok(straight.least + (straight.most - straight.least) / 3),
        Some(usual) if straight.contains(usual) => Ok(usual),
        Some(usual) => {
            Err(Error::input(format!("`usual_straight` is {usual}, but `straight` is {straight}"))
                .with_help("choose a length in that range, or widen --straight")
                .blaming("usual_straight"))
        }
    }
}
