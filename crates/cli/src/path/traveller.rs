//! Who takes the path: a walker who counts steps, or in a city an intruder who counts seconds.

use std::borrow::Cow;

use levelsmith::city::is_city;
use levelsmith::level::Place;
use levelsmith::paths::{Distances, Locks, Moves, Pathfinder};
use levelsmith::stealth::{Foothold, Mover, Rules, Surface, Tile, Travel};
use levelsmith::{Error, Level, Result};
use serde_json::json;

use crate::failure::note;

pub enum Traveller {
    Walker(Box<Pathfinder>),
    Climber(Box<Climber>),
}

pub struct Climber {
    surface: Surface,
    mover: Mover,
    travel: Travel,
}

pub struct Route {
    /// In steps, or in seconds.
    pub length: f64,
    pub tiles: Vec<Place>,
    /// A climber's every roof and unit of wall.
    footholds: Option<Vec<Foothold>>,
}

impl Route {
    pub fn json(&self) -> String {
        match &self.footholds {
            Some(footholds) => json!({"length": self.length, "unit": "seconds", "path": footholds}),
            None => json!({"length": self.length, "unit": "steps", "path": self.tiles}),
        }
        .to_string()
    }
}

pub fn walker(level: &Level, moves: Moves, locks: Locks) -> Result<Pathfinder> {
    if is_city(level) {
        note(
            "note: with eight moves or scenarios, a path in a city keeps to one height, and counts steps",
        );
    }
    Pathfinder::new(level, moves, locks)
}

fn seconds(milliseconds: u64) -> f64 {
    milliseconds as f64 / 1000.0
}

impl Traveller {
    pub fn new(level: &Level, moves: Moves, locks: Locks) -> Result<Self> {
        if !is_city(level) || moves != Moves::Four {
            return Ok(Self::Walker(walker(level, moves, locks)?.into()));
        } else if locks != Locks::Open || level.floors().len() > 1 {
            return Err(Error::input("a city is climbed on one floor, with all its doors open")
                .with_help("add --moves 8 to walk it at one height"));
        }
        let (surface, mover) = (Surface::of(level)?, Mover::on_foot(Rules::of(level)?.intruder));
        Ok(Self::Climber(Climber { travel: Travel::new(&surface), surface, mover }.into()))
    }

    pub fn route(&mut self, sources: &[Place], goal: Place) -> Result<Option<Route>> {
        let Climber { surface, mover, travel } = match self {
            Self::Climber(climber) => &mut **climber,
            Self::Walker(finder) => {
                let path = finder.path(sources, goal)?.cloned();
                return Ok(path.map(|path| Route {
                    length: path.length,
                    tiles: path.tiles,
                    footholds: None,
                }));
            }
        };
        let (sources, goal) = (tops(surface, sources)?, tops(surface, &[goal])?[0]);
        let routes =
            sources.into_iter().filter_map(|from| travel.route(surface, *mover, from, goal));
        let time = |route: &Vec<(Tile, u64)>| route.last().map_or(0, |end| end.1);
        Ok(routes.min_by_key(time).map(|route| {
            let mut tiles: Vec<_> =
                route.iter().map(|step| Place::new(surface.place(step.0), 0)).collect();
            tiles.dedup();
            let footholds = route.iter().map(|step| surface.foothold(step.0)).collect();
            Route { length: seconds(time(&route)), tiles, footholds: Some(footholds) }
        }))
    }

    pub fn distances(&mut self, sources: &[Place]) -> Result<Cow<'_, Distances>> {
        let Climber { surface, mover, travel } = match self {
            Self::Climber(climber) => &mut **climber,
            Self::Walker(finder) => return finder.distances(sources).map(Cow::Borrowed),
        };
        travel.spread(surface, *mover, tops(surface, sources)?);
        let time =
            |at| surface.top(at).and_then(|top| travel.time(top)).map_or(f64::INFINITY, seconds);
        Ok(Cow::Owned(Distances::new(surface.size(), surface.size().points().map(time).collect())))
    }
}

fn tops(surface: &Surface, tiles: &[Place]) -> Result<Vec<Tile>> {
    let top = |tile: &Place| {
        surface.top(tile.point()).filter(|_| tile.floor == 0).ok_or_else(|| {
            Error::input(format!(
                "the tile {tile} is no street or roof of the {} city",
                surface.size()
            ))
        })
    };
    tiles.iter().map(top).collect()
}
