//! A city's scenery, and the game against its guards.

use levelsmith::formats::Scenery;
use levelsmith::stealth::{Arena, Cube, Duty, Foothold, Heist, Order, Simulation, Tile};
use levelsmith::{Direction, Error, Point, Size};
use levelsmith_bridge::Hunting;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::crossing::{Result, from_json, settings, to_json};
use crate::level::RawLevel;

#[wasm_bindgen]
pub struct RawScenery(Scenery);

#[wasm_bindgen]
impl RawScenery {
    pub fn near(level: &RawLevel, x: i32, y: i32, width: u32, height: u32) -> Result<Self> {
        Ok(Self(Scenery::near(&level.0, Point::new(x, y), Size::new(width, height))?))
    }

    pub fn far(level: &RawLevel, step: u32) -> Result<Self> {
        Ok(Self(Scenery::far(&level.0, step)?))
    }

    pub fn places(&mut self) -> Vec<f32> {
        std::mem::take(&mut self.0.places).into_flattened()
    }

    pub fn normals(&mut self) -> Vec<i8> {
        std::mem::take(&mut self.0.normals).into_flattened()
    }

    pub fn paints(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.0.paints).into_flattened()
    }

    pub fn edges(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.0.edges).into_flattened()
    }

    pub fn heights(&mut self) -> Vec<f32> {
        std::mem::take(&mut self.0.heights)
    }
}

/// An [`Order`] in the coordinates of the map.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Told {
    Step(Direction),
    Wait,
    Hold(Option<Direction>),
    GoTo(Foothold),
    Follow(Vec<(Foothold, u32)>),
    Halt,
}

/// In the order of `DUTIES` in `cities.ts`.
const DUTIES: [Duty; 6] =
    [Duty::Patrol, Duty::Chase, Duty::Encircle, Duty::Search, Duty::Disperse, Duty::Return];

#[wasm_bindgen]
pub struct RawHeist(Heist);

#[wasm_bindgen]
impl RawHeist {
    pub fn play(level: &RawLevel, seed: u64, hunting: &str) -> Result<Self> {
        let (arena, tactics) = settings::<Hunting>(hunting)?.staff(&level.0, seed.into())?;
        Ok(Self(Heist::new(&arena, tactics, seed)?))
    }

    pub fn watch(level: &RawLevel, seed: u64, simulation: &str) -> Result<Self> {
        Ok(Self(settings::<Simulation>(simulation)?.watch(&Arena::of(&level.0)?, seed, 0)?))
    }

    pub fn order(&mut self, told: &str) -> Result<()> {
        let route: Vec<_>;
        let order = match from_json(told)? {
            Told::Step(way) => Order::Step(way),
            Told::Wait => Order::Wait,
            Told::Hold(way) => Order::Hold(way),
            Told::GoTo(at) => Order::GoTo(self.tile(at)?),
            Told::Follow(places) => {
                let arrival = |(at, time): (_, u32)| Ok((self.tile(at)?, time.into()));
                route = places.into_iter().map(arrival).collect::<Result<_>>()?;
                Order::Follow(&route)
            }
            Told::Halt => Order::Halt,
        };
        Ok(self.0.order(order)?)
    }

    pub fn advance(&mut self, milliseconds: u32, is_by_turns: bool) {
        match is_by_turns {
            true => self.0.advance_turn(milliseconds),
            false => self.0.advance(milliseconds),
        }
    }

    pub fn state(&self) -> String {
        let (heist, surface) = (&self.0, self.0.hunt().arena().surface());
        to_json(&json!({
            "standing": heist.standing().name(),
            "over": heist.standing().is_over(),
            "elapsed": heist.elapsed(),
            "unseen": heist.game().unseen,
            "sightings": heist.game().sightings,
            "alarmed": heist.hunt().is_alarmed(),
            "busy": heist.is_busy(),
            "at": surface.foothold(heist.tile()),
        }))
    }

    pub fn goals(&self) -> String {
        let surface = self.0.hunt().arena().surface();
        to_json(&self.0.goals().iter().map(|&goal| surface.foothold(goal)).collect::<Vec<_>>())
    }

    pub fn figures(&self) -> Vec<f32> {
        let numbers = self.0.figures().flat_map(|figure| {
            let duty = DUTIES.iter().position(|&duty| figure.duty == Some(duty));
            let [x, y, z] = figure.at;
            [x, y, z, f32::from(figure.facing as u8), duty.map_or(-1.0, |duty| duty as f32)]
        });
        numbers.collect()
    }

    pub fn way(&self) -> Vec<f32> {
        self.0.way().into_flattened().into_flattened()
    }

    pub fn plans(&self) -> Vec<f32> {
        self.0.plans().into_flattened().into_flattened()
    }

    pub fn cubes(&self, x: i32, y: i32, width: u32, height: u32, storeys: u8) -> Vec<u8> {
        let bytes = |cube: Cube| {
            let age = cube.age.map_or(0, |age| 1 + (age / 100).min(254) as u8);
            [255 * u8::from(cube.is_seen), age]
        };
        let cubes = self.0.cubes(Point::new(x, y), Size::new(width, height), storeys);
        cubes.into_iter().flat_map(bytes).collect()
    }
}

impl RawHeist {
    fn tile(&self, at: Foothold) -> Result<Tile> {
        let nothing = || {
            let (column, z) = (at.column(), at.z);
            Error::input(format!(
                "there is nothing to stand on or cling to at {column}, at height {z}"
            ))
        };
        Ok(self.0.hunt().arena().surface().tile(at).ok_or_else(nothing)?)
    }
}
