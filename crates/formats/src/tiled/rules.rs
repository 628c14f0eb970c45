//! What says whether a tile blocks the way: properties, terrains, collision shapes and names.

use levelsmith_core::level::{Look, Properties};
use levelsmith_core::template::Ground;
use serde_json::Value;

use super::outline::cross;
use crate::tileset::{TileDetails, Tileset};

const OPENING: [&str; 2] = ["walkable", "passable"];
const BLOCKING: [&str; 8] =
    ["collides", "collide", "collision", "collidable", "solid", "blocked", "blocks", "blocking"];

/// Names of a layer all of whose tiles block, whatever else they say.
const BINDING: [&str; 5] = ["collision", "collider", "blocked", "blocking", "solid"];

/// The first of these properties that is there, in any letter case and of any type.
fn flag(properties: &Properties, names: &[&str]) -> Option<bool> {
    let mut found = properties
        .iter()
        .filter(|(key, _)| names.iter().any(|name| key.trim().eq_ignore_ascii_case(name)));
    found.find_map(|(_, value)| match value {
        Value::Bool(flag) => Some(*flag),
        Value::Number(number) => Some(number.as_f64() != Some(0.0)),
        Value::String(text) => match text.trim().to_lowercase().as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        },
        _ => None,
    })
}

/// `collides: false` says nothing, since a flower on a wall does not open it.
pub(super) fn by_properties(properties: &Properties) -> Option<Ground> {
    let [is_liquid, is_slow] =
        ["liquid", "slow"].map(|name| flag(properties, &[name]) == Some(true));
    let blocks = flag(properties, &BLOCKING) == Some(true) || is_liquid;
    let is_walkable =
        flag(properties, &OPENING).or(blocks.then_some(false)).or(is_slow.then_some(true))?;
    Some(match is_walkable {
        true if is_slow || is_liquid => Ground::Slow,
        true => Ground::Floor,
        false if is_liquid => Ground::Water,
        false => Ground::Wall,
    })
}

/// Whether the tile says that it does not block, though that opens nothing under it.
pub(super) fn is_harmless(properties: &Properties) -> bool {
    flag(properties, &BLOCKING) == Some(false)
}

/// A name without case, numbers, a plural, or words that any layer could have.
fn stem(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphabetic());
    let stem: String = words.filter(|word| !matches!(*word, "layer" | "tile" | "tiles")).collect();
    stem.strip_suffix('s').filter(|rest| !rest.ends_with('s')).unwrap_or(&stem).into()
}

pub(super) fn is_binding(name: &str) -> bool {
    BINDING.contains(&stem(name).as_str())
}

/// By the whole name of a layer or a class: a `wall torch` is no wall.
pub(super) fn by_name(name: &str) -> Option<Ground> {
    match stem(name).as_str() {
        "wall" | "obstacle" => Some(Ground::Wall),
        "floor" | "ground" => Some(Ground::Floor),
        "slow" => Some(Ground::Slow),
        stem => look_named(stem).map(Look::ground),
    }
}

pub(super) fn look_named(name: &str) -> Option<Look> {
    Look::ALL.iter().copied().find(|look| look.name() == name)
}

/// Whether a collision shape covers the middle of the tile.
pub(super) fn is_covered(tile: &TileDetails, tileset: &Tileset) -> bool {
    let [x, y] =
        [tileset.tile_size.width, tileset.tile_size.height].map(|side| f64::from(side) / 2.0);
    let mut crossings = Vec::new();
    tile.collision.iter().any(|polygon| {
        cross(polygon, y, &mut crossings);
        crossings.chunks_exact(2).any(|span| span[0] <= x && x <= span[1])
    })
}
