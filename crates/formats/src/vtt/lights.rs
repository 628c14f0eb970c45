//! What gives light: braziers, crystals, a lamp at each door of a city, `light` entities, and a
//! torch at the start.

use levelsmith_core::city::{Adornment, AdornmentKind, is_city};
use levelsmith_core::level::Look;
use levelsmith_core::{Level, Result};
use serde::Serialize;

use super::{Origins, Spot, middle};
use crate::floorplan::Floorplan;

/// A range in tiles, and a colour as alpha, red, green and blue.
type Source = (f32, &'static str);

const FIRE: Source = (5.0, "ffffb060");
const CRYSTAL: Source = (2.5, "ff80d8f0");
const LAMP: Source = (3.0, "ffffdc82");

#[derive(Serialize)]
pub(super) struct Light {
    position: Spot,
    range: f32,
    intensity: f32,
    color: &'static str,
    shadows: bool,
}

pub(super) fn of(level: &Level, plans: &[Floorplan], origins: &Origins) -> Result<Vec<Light>> {
    let mut lights = Vec::new();
    let mut add = |floor, tile, (range, color): Source| {
        let light = |position| Light { position, range, intensity: 1.0, color, shadows: true };
        lights.extend(origins.spot(floor, middle(tile)).map(light));
    };
    for (floor, plan) in (0..).zip(plans) {
        for (tile, look) in plan.props() {
            match look {
                Look::Brazier => add(floor, tile, FIRE),
                Look::Crystal => add(floor, tile, CRYSTAL),
                _ => {}
            }
        }
    }
    for entity in &level.entities {
        match entity.kind.name() {
            "start" => add(entity.floor, entity.at, FIRE),
            "light" => add(entity.floor, entity.at, LAMP),
            _ => {}
        }
    }
    if is_city(level) {
        for Adornment { kind, at } in Adornment::all(level)? {
            if let (AdornmentKind::Door, Some(wall), 0) = (kind, at.wall, at.z)
                && level.size().contains(at.column() + wall.step())
            {
                add(0, at.column() + wall.step(), LAMP);
            }
        }
    }
    Ok(lights)
}
