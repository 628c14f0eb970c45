use serde::Deserialize;
use serde_json::json;

use super::{Rgb, Skyline, Solid, on_map, other, read_each, required};
use crate::level::{Entity, Whole};
use crate::{Error, Level, Point, Result};

/// A straight wire between poles on two roofs. Only guards travel it, either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PowerLine {
    /// One end.
    pub from: Point,
    /// The other.
    pub to: Point,
}

#[derive(Deserialize)]
#[serde(expecting = r#"a place, such as {"x": 3, "y": 5}"#)]
struct End {
    x: Whole<i32>,
    y: Whole<i32>,
}

impl PowerLine {
    /// The `type` of its entity.
    pub const TYPE: &str = "power-line";
    /// How far above a roof the wire is tied.
    pub const POLE_HEIGHT: f32 = 0.9;
    /// The wire's thickness.
    pub const THICKNESS: f32 = 0.05;
    /// The wire's colour.
    pub const COLOUR: Rgb = [0x24, 0x22, 0x2e];

    /// The power lines of `level`.
    pub fn all(level: &Level) -> Result<Vec<Self>> {
        let mut lines = Vec::new();
        read_each(level, Self::TYPE, |entity| {
            let End { x, y } = required(entity, "to")?;
            let (from, to) = (on_map(level, entity.at)?, on_map(level, Point::new(x.0, y.0))?);
            if from == to {
                return Err(Error::input(format!("both ends are at {to}")));
            }
            lines.push(Self { from, to });
            Ok(())
        })?;
        Ok(lines)
    }

    /// Its entity.
    pub fn entity(self) -> Entity {
        let mut entity = other(Self::TYPE, self.from);
        entity.properties.insert("to".into(), json!(self.to));
        entity
    }

    /// The two ends of the wire.
    pub fn wire(self, skyline: &Skyline) -> [[f32; 3]; 2] {
        [self.from, self.to].map(|at| {
            [at.x as f32 + 0.5, at.y as f32 + 0.5, skyline.height(at) as f32 + Self::POLE_HEIGHT]
        })
    }

    /// The pole at each end, and its crossbar.
    pub fn poles(self, skyline: &Skyline) -> impl Iterator<Item = Solid> + use<> {
        const WOOD: Rgb = [0x4a, 0x38, 0x34];
        let run = self.to - self.from;
        let (east, south) = if run.x.abs() > run.y.abs() { (0.04, 0.24) } else { (0.24, 0.04) };
        self.wire(skyline).into_iter().flat_map(move |[x, y, z]| {
            let foot = z - Self::POLE_HEIGHT;
            [
                Solid::new([x - 0.05, y - 0.05, foot], [x + 0.05, y + 0.05, z + 0.04], WOOD),
                Solid::new([x - east, y - south, z - 0.2], [x + east, y + south, z - 0.12], WOOD),
            ]
        })
    }
}
