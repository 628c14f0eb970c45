//! Guards for a game loop.

use levelsmith::Point;
use levelsmith::stealth::Tile;
use levelsmith_bridge::Guards;
use wasm_bindgen::prelude::*;

use crate::crossing::{Result, settings, to_json, zeros};
use crate::level::RawLevel;

#[wasm_bindgen]
pub struct RawGuards(Guards);

#[wasm_bindgen]
impl RawGuards {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &RawLevel, seed: u64, hunting: &str) -> Result<Self> {
        Ok(Self(Guards::new(&level.0, &settings(hunting)?, seed.into())?))
    }

    pub fn tile(&self, x: i32, y: i32, z: Option<i32>) -> Result<Tile> {
        Ok(self.0.tile(Point::new(x, y), z)?)
    }

    pub fn tick(&mut self, milliseconds: u32) {
        self.0.0.tick(milliseconds);
    }

    pub fn witness(&mut self, tile: Tile) -> Option<usize> {
        self.0.0.witness(tile)
    }

    pub fn report(&mut self, tile: Tile) -> Result<()> {
        Ok(self.0.0.report(tile)?)
    }

    pub fn captor(&self, tile: Tile) -> Option<usize> {
        self.0.0.captor(tile)
    }

    #[wasm_bindgen(js_name = isAlarmed)]
    pub fn is_alarmed(&self) -> bool {
        self.0.0.is_alarmed()
    }

    pub fn now(&self) -> f64 {
        self.0.0.now() as f64
    }

    pub fn stances(&self) -> String {
        to_json(&self.0.stances().collect::<Vec<_>>())
    }

    pub fn field(&self) -> Result<Vec<f32>> {
        let mut cells = zeros(self.0.size().area() as usize)?;
        self.0.write_field(&mut cells)?;
        Ok(cells)
    }

    pub fn sight(&self) -> Result<Vec<u8>> {
        let mut cells = zeros(self.0.size().area() as usize)?;
        self.0.write_sight(&mut cells)?;
        Ok(cells)
    }
}
