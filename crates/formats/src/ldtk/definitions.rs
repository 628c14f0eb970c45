//! What the editor needs to know of a project's layers and its tileset.

use levelsmith_core::Level;
use levelsmith_core::level::Tile;
use serde_json::{Value, json};

use super::layers::{Content, LayerDef};
use super::{Project, TILESET, hex, merge};
use crate::identifiers::{Identifiers, identifier};
use crate::palette::{Colour, FLOOR, darker};
use crate::picture::{default_looks, sprites::Material};
use crate::tileset::Tileset;

/// The groups of the IntGrid's values.
const BLOCKING: u32 = 1;
const WALKABLE: u32 = 2;

pub(super) fn of(project: &Project) -> Value {
    json!({
        "layers": project.layers.iter().map(|def| layer(def, project)).collect::<Value>(),
        "entities": project.cast.definitions(project.side),
        "tilesets": [tileset(project.tiling.tileset())],
        "levelFields": project.level_fields.definitions(),
        "enums": [], "externalEnums": [],
    })
}

fn layer(def: &LayerDef, project: &Project) -> Value {
    let ([identifier, kind], [x, y]) = (def.names(), def.art().map_or([0; 2], |art| art.offset));
    let (values, groups) = match &def.content {
        Content::Kinds => {
            let group = |uid, name| json!({"uid": uid, "identifier": name, "color": null});
            (
                kinds(project.level),
                json!([group(BLOCKING, "blocking"), group(WALKABLE, "walkable")]),
            )
        }
        Content::Heights { base, found } => {
            let highest = found.last().map_or(0, |&height| i64::from(height) - base).max(1);
            let heights = found
                .iter()
                .copied()
                .chain(found.first().filter(|_| *base < 0 && !found.contains(&0)).map(|_| 0));
            let value = |height: i32| {
                let number = i64::from(height) - base;
                let name = format!("height_{height}").replace('-', "minus_");
                let colour = darker(FLOOR, 0.8 * (1.0 - number as f32 / highest as f32));
                (number > 0).then(|| grid_value(number, &name, colour, 0))
            };
            (heights.filter_map(value).collect(), json!([]))
        }
        Content::Entities | Content::Art(_) => (json!([]), json!([])),
    };
    let mut layer = json!({
        "identifier": identifier, "__type": kind, "type": kind, "uid": def.uid, "gridSize": project.side,
        "pxOffsetX": x, "pxOffsetY": y, "tilesetDefUid": def.art().map(|_| TILESET),
        "intGridValues": values, "intGridValuesGroups": groups,
    });
    merge(
        &mut layer,
        json!({
            "doc": null, "uiColor": null, "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1,
            "inactiveOpacity": 1, "hideInList": false, "hideFieldsWhenInactive": true,
            "canSelectWhenInactive": true, "renderInWorldView": true, "useAsyncRender": false,
            "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true, "tilePivotX": 0, "tilePivotY": 0,
            "requiredTags": [], "excludedTags": [], "uiFilterTags": [], "autoRuleGroups": [],
            "autoSourceLayerDefUid": null,
        }),
    );
    layer
}

fn kinds(level: &Level) -> Value {
    let mut identifiers = Identifiers::default();
    let kinds = level.legend().iter().zip(default_looks(level)).zip(1..);
    let value = |((tile, look), number): ((&Tile, _), _)| {
        let group = if tile.walkable { WALKABLE } else { BLOCKING };
        grid_value(number, &identifiers.claim(&tile.name), Material::Look(look).colour(), group)
    };
    kinds.map(value).collect()
}

fn grid_value(value: i64, identifier: &str, colour: Colour, group: u32) -> Value {
    json!({"value": value, "identifier": identifier, "color": hex(colour), "tile": null, "groupUid": group})
}

/// LDtk counts a column or a row that the picture cuts off, as Tiled does not.
fn cells(tileset: &Tileset, pixels: u32) -> u32 {
    pixels.saturating_sub(2 * tileset.margin).div_ceil(tileset.tile_size.width + tileset.spacing)
}

pub(super) fn tile_id(tileset: &Tileset, tile: u32) -> u32 {
    let [column, row] = tileset.place(tile);
    row * cells(tileset, tileset.picture_size.width) + column
}

fn tileset(tileset: &Tileset) -> Value {
    let (size, classed) =
        (tileset.picture_size, tileset.tiles.iter().filter(|(_, tile)| !tile.class.is_empty()));
    json!({
        "identifier": identifier(&tileset.name), "uid": TILESET, "relPath": tileset.picture,
        "pxWid": size.width, "pxHei": size.height, "tileGridSize": tileset.tile_size.width,
        "spacing": tileset.spacing, "padding": tileset.margin,
        "__cWid": cells(tileset, size.width), "__cHei": cells(tileset, size.height),
        "customData": classed.map(|(&number, tile)| json!({"tileId": tile_id(tileset, number), "data": tile.class})).collect::<Value>(),
        "embedAtlas": null, "tags": [], "tagsSourceEnumUid": null, "enumTags": [],
        "savedSelections": [], "cachedPixelData": null,
    })
}
