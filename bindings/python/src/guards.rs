//! Guards for a game loop.

use levelsmith::Point;
use levelsmith::stealth::Tile;
use levelsmith_bridge as bridge;
use pyo3::prelude::*;

use crate::crossing::{Array, Result, filled, settings, to_json};
use crate::level::Level;
use crate::work;

#[pyclass(module = "levelsmith._native")]
pub struct Guards(bridge::Guards);

impl Guards {
    fn axes(&self) -> [usize; 2] {
        [self.0.size().height as usize, self.0.size().width as usize]
    }
}

#[pymethods]
impl Guards {
    #[new]
    fn new(py: Python<'_>, level: &Level, seed: u64, hunting: &str) -> Result<Self> {
        let (level, hunting) = (level.level.clone(), settings(hunting)?);
        work::run(py, move |_| Ok(Self(bridge::Guards::new(&level, &hunting, seed.into())?)))
    }

    fn tile(&self, x: i32, y: i32, z: Option<i32>) -> Result<Tile> {
        Ok(self.0.tile(Point::new(x, y), z)?)
    }

    fn tick(&mut self, py: Python<'_>, milliseconds: u32) {
        py.detach(|| self.0.0.tick(milliseconds));
    }

    fn witness(&mut self, tile: Tile) -> Option<usize> {
        self.0.0.witness(tile)
    }

    fn report(&mut self, tile: Tile) -> Result<()> {
        Ok(self.0.0.report(tile)?)
    }

    fn captor(&self, tile: Tile) -> Option<usize> {
        self.0.0.captor(tile)
    }

    fn is_alarmed(&self) -> bool {
        self.0.0.is_alarmed()
    }

    fn now(&self) -> u64 {
        self.0.0.now()
    }

    fn stances(&self) -> String {
        to_json(&self.0.stances().collect::<Vec<_>>())
    }

    fn field<'py>(&self, py: Python<'py>) -> Result<Array<'py, f32>> {
        filled(py, &self.axes(), |cells| self.0.write_field(cells))
    }

    fn sight<'py>(&self, py: Python<'py>) -> Result<Array<'py, u8>> {
        filled(py, &self.axes(), |cells| self.0.write_sight(cells))
    }
}
