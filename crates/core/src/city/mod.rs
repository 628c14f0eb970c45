//! What a city adds to a level: wall colours, adornments and power lines.
//!
//! Pictures and meshes take every shape and colour from here. A point in space is `[x, y, z]` in
//! tiles, with `z` up: column `x,y` fills `x..x + 1` and `y..y + 1`, and a storey is 1 high.

mod adornment;
mod colours;
mod power_line;
mod skyline;
mod solid;

use serde::de::DeserializeOwned;

pub use self::adornment::{Adornment, AdornmentKind, Adornments};
pub use self::colours::{Colours, Rgb, WALL_COLOURS};
pub use self::power_line::PowerLine;
pub use self::skyline::Skyline;
pub use self::solid::Solid;
use crate::level::{Entity, EntityKind};
use crate::{Error, Level, Point, Result};

/// A city's `kind`.
pub const KIND: &str = "city";
/// The legend's name for a wide street.
pub const AVENUE: &str = "avenue";
/// The legend's name for a narrow street.
pub const ROAD: &str = "road";
/// The legend's name for a roof.
pub const BUILDING: &str = "building";

/// Whether `level` is a city: it is of that kind, or has heights and a `stealth` block.
pub fn is_city(level: &Level) -> bool {
    level.kind == KIND
        || (level.blocks.contains_key("stealth") && level.floors()[0].heights.is_some())
}

/// Reads each entity of one type, and names the one at fault in an error.
pub(crate) fn read_each(
    level: &Level,
    name: &str,
    mut read: impl FnMut(&Entity) -> Result<()>,
) -> Result<()> {
    let entities = level.entities.iter().enumerate();
    entities.filter(|(_, entity)| entity.kind.name().eq_ignore_ascii_case(name)).try_for_each(
        |(number, entity)| {
            read(entity).map_err(|error| error.at(format!("entity {number} (`{name}`)")))
        },
    )
}

pub(crate) fn field<T: DeserializeOwned>(entity: &Entity, name: &str) -> Result<Option<T>> {
    let value = entity.properties.get(name).map(T::deserialize);
    value.transpose().map_err(|error| Error::input(format!("`{name}`: {error}")))
}

fn required<T: DeserializeOwned>(entity: &Entity, name: &str) -> Result<T> {
    field(entity, name)?.ok_or_else(|| Error::input(format!("`{name}` is missing")))
}

pub(crate) fn on_map(level: &Level, point: Point) -> Result<Point> {
    match level.size().contains(point) {
        true => Ok(point),
        false => Err(Error::input(format!("{point} is outside the {} map", level.size()))),
    }
}

pub(crate) fn other(name: &str, at: Point) -> Entity {
    Entity::new(EntityKind::Other { name: name.into() }, at)
}
