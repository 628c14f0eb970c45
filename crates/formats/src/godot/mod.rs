//! Godot 4 scenes: a node for each floor, with its layers of tiles and its entities.
//!
//! What is public here lets an extension lay the same tiles while a game runs.

mod cells;
mod palette;
mod tile_set;
mod values;

use std::io::{self, Write};

use levelsmith_core::level::Entity;
use levelsmith_core::{Error, Level, Result};

pub use self::cells::{Address, addresses, tile_map_data};
pub use self::palette::{PaintedTile, TerrainSet, palette};
pub use self::tile_set::{Resources, resources};
use self::values::metadata;
use crate::identifiers::{Identifiers, identifier};
use crate::text::Speller;
use crate::tileset::{Laid, Tiling};
use crate::{Options, records, unwritable};

/// Tiles between two floors. They lie side by side, so that all can be seen and none collides with another.
const GAP: u32 = 4;

/// Refuses a level that a `TileMapLayer` cannot hold.
pub fn verify_size(level: &Level) -> Result<()> {
    let (limit, size) = (cells::MAX_SIDE, level.size());
    let refusal = || format!("a Godot scene holds {limit} tiles a side, and the level is {size}");
    (size.width.max(size.height) <= limit).then_some(()).ok_or_else(|| Error::input(refusal()))
}

pub(crate) fn write(level: &Level, options: Options, out: &mut impl Write) -> io::Result<()> {
    level.verify_entities().map_err(unwritable)?;
    verify_size(level).map_err(unwritable)?;
    let tiling = &Tiling::new(level, options.tileset).map_err(unwritable)?;
    let needs_blocks = !tiling.has_collision();
    // Format 4, of Godot 4.3, is the first with `TileMapLayer` and with base64.
    writeln!(out, "[gd_scene format=4]")?;
    tile_set::write(tiling, needs_blocks, out)?;
    writeln!(out, "\n[node name=\"Level\" type=\"Node2D\"]")?;
    if !tiling.is_built_in() {
        // Most tilesets are pixel art, which Godot's default filter would blur.
        writeln!(out, "texture_filter = 1")?;
    }
    metadata(&records::of_level(level), &[], out)?;

    let mut entities = vec![Vec::new(); level.floors().len()];
    level.entities.iter().for_each(|entity| entities[entity.floor as usize].push(entity));
    for (floor, entities) in entities.into_iter().enumerate() {
        write_floor(level, tiling, floor, out)?;
        for layer in tiling.layers() {
            begin_layer(&layer.name, floor, out)?;
            if let Some([x, y]) = Some(layer.offset).filter(|&offset| offset != [0; 2]) {
                writeln!(out, "position = Vector2({x}, {y})")?;
            }
            cells::write_layer(tiling, floor, layer, out)?;
        }
        if needs_blocks {
            begin_layer("collision", floor, out)?;
            writeln!(out, "visible = false")?;
            cells::write_blocks(&level.walkable(floor), out)?;
        }
        writeln!(out, "\n[node name=\"entities\" type=\"Node2D\" parent=\"Floor{floor}\"]")?;
        let mut names = Identifiers::default();
        for entity in entities {
            write_entity(entity, &names.claim(entity.kind.name()), tiling, out)?;
        }
    }
    Ok(())
}

fn write_floor(
    level: &Level,
    tiling: &Tiling,
    number: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    let (floor, size) = (&level.floors()[number], level.size());
    let left =
        number as u64 * u64::from(size.width + GAP) * u64::from(tiling.tileset().tile_size.width);
    writeln!(
        out,
        "\n[node name=\"Floor{number}\" type=\"Node2D\" parent=\".\"]\nposition = Vector2({left}, 0)"
    )?;
    let escaped = |symbol: char| {
        if matches!(symbol, '"' | '\\') { format!("\\{symbol}") } else { symbol.into() }
    };
    let mut speller =
        Speller::new(level.legend().iter().map(|tile| escaped(tile.symbol)).collect());
    write!(out, "metadata/tiles = PackedStringArray(")?;
    for y in 0..size.height {
        let opening: &[u8] = if y == 0 { b"\n\"" } else { b",\n\"" };
        [opening, speller.row(&floor.tiles, y), b"\""]
            .iter()
            .try_for_each(|part| out.write_all(part))?;
    }
    writeln!(out, ")")?;
    if let Some(heights) = &floor.heights {
        let mut digits = itoa::Buffer::new();
        for (index, &height) in heights.iter().enumerate() {
            out.write_all(if index == 0 { b"metadata/heights = PackedInt32Array(" } else { b"," })?;
            out.write_all(digits.format(height).as_bytes())?;
        }
        writeln!(out, ")")?;
    }
    metadata(&floor.properties, &["tiles", "heights"], out)
}

fn begin_layer(name: &str, floor: usize, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\n[node name=\"{name}\" type=\"TileMapLayer\" parent=\"Floor{floor}\"]")?;
    writeln!(out, "tile_set = SubResource(\"tiles\")")
}

/// A node in the middle of the entity's tile, in a group of its type.
fn write_entity(
    entity: &Entity,
    name: &str,
    tiling: &Tiling,
    out: &mut impl Write,
) -> io::Result<()> {
    let (tileset, sprite) =
        (tiling.tileset(), tiling.sprite(entity).and_then(|cell| Laid(cell).tile()));
    let class = if sprite.is_some() { "Sprite2D" } else { "Marker2D" };
    let (floor, group) = (entity.floor, identifier(entity.kind.name()));
    writeln!(
        out,
        "\n[node name=\"{name}\" type=\"{class}\" parent=\"Floor{floor}/entities\" groups=[\"{group}\"]]"
    )?;
    let [width, height] = [tileset.tile_size.width, tileset.tile_size.height].map(f64::from);
    let pixels = |x: f64, y: f64| format!("Vector2({}, {})", x * width, y * height);
    writeln!(
        out,
        "position = {}",
        pixels(f64::from(entity.at.x) + 0.5, f64::from(entity.at.y) + 0.5)
    )?;
    if let Some([left, top]) = sprite.map(|tile| tileset.corner(tile)) {
        writeln!(out, "texture = ExtResource(\"picture\")\nregion_enabled = true")?;
        writeln!(out, "region_rect = Rect2({left}, {top}, {width}, {height})")?;
        if entity.far_corner() != entity.at {
            let beyond = entity.far_corner() - entity.at;
            writeln!(
                out,
                "offset = {}",
                pixels(f64::from(beyond.x) / 2.0, f64::from(beyond.y) / 2.0)
            )?;
        }
    }
    metadata(&records::of_entity(entity), &[], out)
}
