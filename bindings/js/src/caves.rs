//! The making of a cave, stage by stage.

use levelsmith::cave::Making;
use levelsmith::params::Params;
use levelsmith::{Cave, Error, Generator, Seed};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::crossing::{Result, zeros};
use crate::level::RawLevel;
use crate::making::RawPlan;

#[wasm_bindgen]
pub struct RawMaking(Making);

#[wasm_bindgen]
impl RawMaking {
    #[wasm_bindgen(constructor)]
    pub fn new(plan: &RawPlan, seed: u64) -> Result<Self> {
        let recipe = plan.0.recipe(Seed(seed));
        if recipe.generator != Cave::NAME {
            let message =
                format!("only a cave has stages, and this plan is for `{}`", recipe.generator);
            return Err(Error::input(message).blaming("generator").into());
        }
        Ok(Self(Cave::default().with(&recipe.params)?.making(seed)?))
    }

    /// About the bytes that it takes.
    pub fn weight(&self) -> f64 {
        let stages = self.0.stages();
        let diggers: usize = stages.iter().map(|stage| size_of_val(&*stage.diggers)).sum();
        ((stages.len() + 3) * (size_of_val(stages[0].floor.words()) + 256) + diggers) as f64
    }

    /// The stages, and why attempts were discarded.
    pub fn contents(&self) -> String {
        let stages = self.0.stages().iter().map(
            |stage| json!({"pass": stage.pass, "caption": stage.caption, "counts": stage.counts}),
        );
        json!([stages.collect::<Vec<_>>(), self.0.discarded()]).to_string()
    }

    pub fn paint(&self, stage: usize) -> Result<Vec<u8>> {
        let mut cells = zeros(self.0.level().size().area() as usize)?;
        self.0.paint(stage, &mut cells);
        Ok(cells)
    }

    pub fn diggers(&self, stage: usize) -> String {
        let diggers = self.0.stages()[stage].diggers.iter();
        json!(diggers.map(|at| json!({"x": at.x, "y": at.y})).collect::<Vec<_>>()).to_string()
    }

    pub fn level(&self) -> RawLevel {
        RawLevel(self.0.level().clone())
    }
}
