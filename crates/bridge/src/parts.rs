//! The parts of a level that are plain data.

use levelsmith::level::{Atlas, Entity, Properties};
use levelsmith::{Level, Result};
use serde_json::json;

/// The further blocks of its level file, a dungeon's among them.
pub fn blocks(level: &Level) -> Properties {
    let atlas = level.atlas.iter().map(|atlas| (Atlas::BLOCK.into(), json!(atlas)));
    level.blocks.clone().into_iter().chain(atlas).collect()
}

/// The same tiles with other `entities`, as a level file lists them. No recipe makes that level.
pub fn with_entities(level: &Level, entities: Vec<Properties>) -> Result<Level> {
    let mut level = level.clone();
    (level.entities, level.recipe) = (Entity::list(entities)?, None);
    level.verify_entities().map(|()| level)
}
