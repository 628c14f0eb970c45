//! A level's parts as named values, for formats that hang them on objects of their own.

use std::collections::BTreeMap;

use levelsmith_core::Level;
use levelsmith_core::level::{Atlas, Entity, Properties};
use serde_json::{Value, json};

/// What a level file has beside its floors and entities.
pub(crate) fn of_level(level: &Level) -> Properties {
    let legend: BTreeMap<_, _> = level.legend().iter().map(|tile| (tile.symbol, tile)).collect();
    let size = level.size();
    let own = [
        ("kind", json!(level.kind)),
        ("recipe", json!(level.recipe)),
        ("width", size.width.into()),
        ("height", size.height.into()),
        ("legend", json!(legend)),
        (Atlas::BLOCK, json!(level.atlas)),
    ];
    let own = own
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(name, value)| (name.into(), value));
    level.blocks.clone().into_iter().chain(own).collect()
}

/// An entity as a level file has it.
pub(crate) fn of_entity(entity: &Entity) -> Properties {
    match json!(entity) {
        Value::Object(fields) => fields,
        _ => unreachable!("an entity is an object"),
    }
}
