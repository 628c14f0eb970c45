//! Levels as games, their graphs of locks, and the icons of their entities.

use levelsmith::formats::Sign;
use levelsmith::level::{Entity, EntityKind, Properties};
use levelsmith::{Direction, Input, LockGraph, Playthrough, Point, check};
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::crossing::{Result, from_json, to_json};
use crate::level::RawLevel;

/// An [`Input`] as JavaScript has it: a direction, an entity's number, or null to use the first.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Plain {
    Step(Direction),
    Use(Option<usize>),
}

fn plain(inputs: Vec<Input>) -> Vec<Plain> {
    let plain = |input| match input {
        Input::Step(heading) => Plain::Step(heading),
        Input::Use => Plain::Use(None),
        Input::UseEntity(entity) => Plain::Use(Some(entity)),
    };
    inputs.into_iter().map(plain).collect()
}

#[wasm_bindgen]
pub struct RawPlaythrough(Playthrough);

#[wasm_bindgen]
impl RawPlaythrough {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &RawLevel) -> Result<Self> {
        Ok(Self(Playthrough::new(&level.0)?))
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn play(&mut self, input: &str) -> Result<String> {
        Ok(to_json(&self.0.play(match from_json(input)? {
            Plain::Step(heading) => Input::Step(heading),
            Plain::Use(entity) => entity.map_or(Input::Use, Input::UseEntity),
        })))
    }

    pub fn place(&self) -> String {
        to_json(&self.0.place())
    }

    #[wasm_bindgen(js_name = isWon)]
    pub fn is_won(&self) -> bool {
        self.0.is_won()
    }

    pub fn usable(&self) -> Vec<u32> {
        self.0.usable().map(|entity| entity as u32).collect()
    }

    pub fn progress(&self) -> String {
        let (game, entities) = (&self.0, &self.0.level().entities);
        let all = |is: &dyn Fn(usize) -> bool| (0..entities.len()).filter(|&one| is(one)).collect();
        let is_flipped = |number: usize| matches!(&entities[number].kind, EntityKind::Switch { switch } if game.is_flipped(switch));
        let [taken, open, flipped]: [Vec<_>; 3] =
            [all(&|item| game.is_taken(item)), all(&|door| game.is_open(door)), all(&is_flipped)];
        let held = game.held().map(|(item, count)| json!({"item": item, "count": count}));
        let held: Vec<_> = held.collect();
        json!({"held": held, "taken": taken, "open": open, "flipped": flipped}).to_string()
    }

    pub fn route(&self, x: i32, y: i32) -> String {
        to_json(&self.0.route(Point::new(x, y)).map(plain))
    }

    #[wasm_bindgen(js_name = winningInputs)]
    pub fn winning_inputs(&self) -> Result<String> {
        Ok(to_json(&self.0.winning_inputs()?.map(plain)))
    }

    pub fn prospects(&self) -> String {
        to_json(&self.0.prospects())
    }

    /// Goes back to the start of the play in the level's report, and gives the report and the inputs.
    pub fn rewind(&mut self) -> String {
        let report = check(self.0.level());
        let inputs = self.0.replay(&report).map(|(game, inputs)| {
            self.0 = game;
            plain(inputs)
        });
        json!([report, inputs]).to_string()
    }
}

#[wasm_bindgen(js_name = atlasOf)]
pub fn atlas_of(level: &RawLevel) -> String {
    to_json(&level.0.atlas)
}

#[wasm_bindgen]
pub struct RawLockGraph(LockGraph);

#[wasm_bindgen]
impl RawLockGraph {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &RawLevel) -> Result<Self> {
        Ok(Self(LockGraph::of(&level.0)?))
    }

    pub fn outline(&self) -> String {
        to_json(&self.0)
    }

    #[wasm_bindgen(js_name = intoTiles)]
    pub fn into_tiles(self) -> Vec<i32> {
        self.0.tiles
    }
}

#[wasm_bindgen]
pub struct RawSign(Sign);

#[wasm_bindgen]
impl RawSign {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &RawLevel, entity: &str, size: u32) -> Result<Self> {
        let entity = Entity::try_from(from_json::<Properties>(entity)?)?;
        Ok(Self(Sign::of(&level.0, &entity, size)?))
    }

    pub fn name(&self) -> String {
        self.0.name.clone()
    }

    pub fn colour(&self) -> Vec<u8> {
        self.0.colour.into()
    }

    #[wasm_bindgen(js_name = intoPixels)]
    pub fn into_pixels(self) -> Clamped<Vec<u8>> {
        Clamped(self.0.pixels)
    }
}
