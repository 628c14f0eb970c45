//! Descriptions, plans and batches.

use levelsmith::formats::RecipeFile;
use levelsmith::{Error, Plan, Seed, registry};
use levelsmith_bridge::{self as bridge, NEVER, Stack};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::crossing::{Files, Result, from_json, to_json, zeros};
use crate::level::{RawLevel, RawTiles};

#[wasm_bindgen]
pub fn describe() -> String {
    to_json(&bridge::describe())
}

#[wasm_bindgen(js_name = seedOf)]
pub fn seed_of(text: &str) -> Result<u64> {
    Ok(bridge::seed(text)?.0)
}

/// The value that a file gives a generator's parameter.
#[wasm_bindgen]
pub fn content(generator: &str, key: &str, bytes: &[u8], files: &mut Files) -> Result<String> {
    let params = registry::find(generator)?.params;
    let unknown = || Error::unknown("parameter", key, params.iter().map(|param| param.name));
    let param =
        params.iter().find(|param| param.answers_to(key)).ok_or_else(|| unknown().blaming(key))?;
    let value = bridge::content(param.kind, bytes, files);
    Ok(to_json(&value.map_err(|error| error.at(format!("`{}`", param.name)).blaming(param.name))?))
}

#[wasm_bindgen(js_name = readRecipe)]
pub fn read_recipe(bytes: &[u8]) -> Result<String> {
    let RecipeFile { generator, revision, seed, preset, params, .. } = RecipeFile::read(bytes)?;
    let fields = json!({"generator": generator, "revision": revision, "seed": seed, "preset": preset, "params": params});
    Ok(fields.to_string())
}

#[wasm_bindgen]
pub struct RawPlan(pub(crate) Plan);

#[wasm_bindgen]
impl RawPlan {
    #[wasm_bindgen(constructor)]
    pub fn new(generator: &str, params: &str, revision: Option<u32>) -> Result<Self> {
        revision
            .map(|revision| registry::find(generator)?.verify_revision(revision))
            .transpose()?;
        Ok(Self(bridge::plan(generator, from_json(params)?)?))
    }

    pub fn cells(&self) -> f64 {
        self.0.size().area() as f64
    }

    pub fn generate(&self, seed: u64) -> Result<RawLevel> {
        Ok(RawLevel(self.0.generate(seed)?))
    }

    pub fn batch(&self, seed: u64, count: u32) -> Result<RawTiles> {
        let stack = Stack::new(&self.0, Seed(seed))?;
        let mut cells = zeros(stack.cells(count.into())?)?;
        stack.fill(&mut cells, NEVER)?;
        Ok(RawTiles::new(stack.shape(), cells))
    }
}
