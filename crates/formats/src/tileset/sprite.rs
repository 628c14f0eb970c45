//! Which tile shows an entity.

use std::collections::HashMap;

use levelsmith_core::level::{Door, Entity, EntityKind, Item, KEY_COLOURS, TOOLS};

use super::Tileset;

/// The property of a tile that shows an entity, and never a terrain.
pub(super) const ENTITY: &str = "entity";

/// The first tile of each class.
pub(super) struct Sprites(HashMap<String, u32>);

impl Sprites {
    pub fn of(tileset: &Tileset) -> Self {
        let is_terrain = |tile: &super::TileDetails| {
            tile.class.is_empty() || tile.properties.contains_key("walkable")
        };
        let tiles = tileset.tiles.iter().rev().filter(|(_, tile)| !is_terrain(tile));
        Self(tiles.map(|(&number, tile)| (tile.class.to_lowercase(), number)).collect())
    }

    pub fn tile(&self, entity: &Entity) -> Option<u32> {
        let find =
            |class: &str| self.0.get(class).or_else(|| self.0.get(&class.to_lowercase())).copied();
        classes(entity)
            .iter()
            .find_map(|class| find(class))
            .or_else(|| find(entity.kind.name()))
            .or_else(|| find(ENTITY))
    }
}

/// The classes that say more than the entity's type, the most telling first.
fn classes(entity: &Entity) -> Vec<String> {
    match &entity.kind {
        EntityKind::Start { facing: Some(way), .. } => vec![format!("start-{}", way.name())],
        EntityKind::Item { item } => vec![item.clone(), family(item)],
        EntityKind::Door(Door { needs, .. }) if !needs.is_empty() => {
            let item = &needs[0].item;
            vec![format!("{item}-lock"), format!("{}-lock", family(item)), "lock".into()]
        }
        EntityKind::Door(Door { when: Some(when), .. }) => {
            vec![if when.is { "barrier-on" } else { "barrier-off" }.into(), "barrier".into()]
        }
        EntityKind::Door(Door { only: Some(way), .. }) => vec![format!("one-way-{}", way.name())],
        EntityKind::Door(_) if entity.is_secret() => vec!["secret-door".into()],
        EntityKind::Link { to } if to.floor == entity.floor => vec!["portal".into()],
        EntityKind::Link { to } => {
            vec![
                if to.floor > entity.floor { "stairs-down" } else { "stairs-up" }.into(),
                "stairs".into(),
            ]
        }
        _ => Vec::new(),
    }
}

/// What items that look alike are called: `key-7` is a `key`, and `bombs-2` are `bombs`.
fn family(item: &str) -> String {
    match Item::named(item) {
        Some(Item::ColouredKey(number)) => {
            Item::ColouredKey(number % KEY_COLOURS.len() as u32).name()
        }
        Some(Item::Tool(number)) => TOOLS[number as usize % TOOLS.len()].into(),
        Some(Item::Enemies(_)) => "enemies".into(),
        _ if item.starts_with("key") || item.ends_with("key") => "key".into(),
        _ => item.into(),
    }
}
