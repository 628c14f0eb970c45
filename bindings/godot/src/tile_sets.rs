//! `TileSet`s: the built-in ones made in memory, and a game's own read for its terrains.

use godot::classes::ClassDb;
use godot::global::str_to_var;
use godot::prelude::*;
use levelsmith::formats::godot::{self as scene, Address, PaintedTile, TerrainSet};
use levelsmith::formats::tileset::{Tileset, Tiling, WangKind};
use levelsmith::{Error, Result, Size};

use crate::values::plain;

/// The metadata of a built-in `TileSet`, with its name.
const MARK: &str = "levelsmith_tiles";

/// Godot's `CellNeighbor`s, clockwise from the top side.
const PEERS: [i32; 8] = [12, 15, 0, 3, 4, 7, 8, 11];

/// An object of a class that the `godot` crate is built without.
pub fn new(class: &str) -> Gd<Object> {
    ClassDb::singleton().instantiate(class).to()
}

pub fn is_built_in(tile_set: &Gd<Object>) -> bool {
    tile_set.has_meta(MARK)
}

/// The `TileSet` of a tiling in built-in tiles. One that is `at_hand` is used again.
pub fn built_in(tiling: &Tiling, at_hand: Option<Gd<Object>>) -> Gd<Object> {
    let name = tiling.tileset().name.to_variant();
    if let Some(same) = at_hand.filter(|tile_set| tile_set.get_meta(MARK) == name) {
        return same;
    }
    let resources = scene::resources(tiling);
    let [mut image, mut texture, mut source, mut tile_set] =
        ["Image", "ImageTexture", "TileSetAtlasSource", "TileSet"].map(new);
    let picture = PackedByteArray::from(resources.picture.expect("built-in tiles have a picture"));
    image.call("load_png_from_buffer", vslice![picture]);
    texture.call("set_image", vslice![image]);
    source.set("texture", &texture.to_variant());
    for (resource, lines) in [(&mut source, resources.source), (&mut tile_set, resources.tile_set)]
    {
        for (property, value) in lines.lines().filter_map(|line| line.split_once(" = ")) {
            resource.set(property, &str_to_var(value));
        }
    }
    tile_set.call("add_source", vslice![source, 0]);
    tile_set.set_meta(MARK, &name);
    tile_set
}

/// A game's own tiles, and where Godot has each.
pub fn read(tile_set: &Gd<Object>) -> Result<(Tileset, Vec<Address>)> {
    let ask = |method: &str, arguments: &[Variant]| tile_set.clone().call(method, arguments);
    let count = |method: &str, arguments: &[Variant]| 0..ask(method, arguments).to::<i32>();
    if ask("get_tile_shape", &[]).to::<i32>() != 0 {
        return Err(Error::input("the tiles of the TileSet must be square or oblong"));
    }
    let terrain_set = |set: i32| TerrainSet {
        kind: match ask("get_terrain_set_mode", vslice![set]).to::<i32>() {
            0 => WangKind::Mixed,
            1 => WangKind::Corner,
            _ => WangKind::Edge,
        },
        names: count("get_terrains_count", vslice![set])
            .map(|terrain| ask("get_terrain_name", vslice![set, terrain]).to_string())
            .collect(),
    };
    let sets: Vec<_> = count("get_terrain_sets_count", &[]).map(terrain_set).collect();
    let data_names: Vec<_> = count("get_custom_data_layers_count", &[])
        .map(|layer| ask("get_custom_data_layer_name", vslice![layer]).to_string())
        .collect();

    let mut tiles = Vec::new();
    for id in count("get_source_count", &[]).map(|index| ask("get_source_id", vslice![index])) {
        let mut source: Gd<Object> = ask("get_source", vslice![id]).to();
        if !source.is_class("TileSetAtlasSource") {
            continue;
        }
        for index in 0..source.call("get_tiles_count", &[]).to::<i32>() {
            let place: Vector2i = source.call("get_tile_id", vslice![index]).to();
            for index in 0..source.call("get_alternative_tiles_count", vslice![place]).to::<i32>() {
                let alternative = source.call("get_alternative_tile_id", vslice![place, index]);
                let data = source.call("get_tile_data", vslice![place, alternative]).to();
                let address = address([id.to(), place.x, place.y, alternative.to()])?;
                tiles.push((address, painted(data, &sets, &data_names)?));
            }
        }
    }
    // Row by row as in Tiled, so that a seed picks the same variants from the same tiles.
    tiles.sort_by_key(|&([source, x, y, alternative], _)| [source, y, x, alternative]);
    let (addresses, tiles): (_, Vec<_>) = tiles.into_iter().unzip();
    let size: Vector2i = ask("get_tile_size", &[]).to();
    Ok((scene::palette(Size::new(size.x as u32, size.y as u32), &sets, &tiles)?, addresses))
}

fn address(numbers: [i32; 4]) -> Result<Address> {
    let fits = numbers.iter().all(|&number| i16::try_from(number).is_ok());
    let refusal = || Error::input("the TileSet has a source or a tile with a number above 32767");
    fits.then(|| numbers.map(|number| number as u16)).ok_or_else(refusal)
}

fn painted(mut data: Gd<Object>, sets: &[TerrainSet], names: &[String]) -> Result<PaintedTile> {
    let terrain = |number: Variant| {
        let refusal = |_| Error::input("a terrain set of the TileSet has more than 255 terrains");
        u8::try_from(number.to::<i32>() + 1).map_err(refusal)
    };
    let set = usize::try_from(data.get("terrain_set").to::<i32>()).ok();
    let set = set.filter(|&set| set < sets.len());
    let mut tile =
        PaintedTile { set, probability: data.get("probability").to(), ..Default::default() };
    if set.is_some() {
        tile.middle = terrain(data.get("terrain"))?;
        for (place, peer) in tile.pattern.iter_mut().zip(PEERS) {
            if data.call("is_valid_terrain_peering_bit", vslice![peer]).to() {
                *place = terrain(data.call("get_terrain_peering_bit", vslice![peer]))?;
            }
        }
    }
    for (layer, name) in (0..).zip(names) {
        // Godot cannot tell data that was left out from data that is false, 0 or empty.
        let value = data.call("get_custom_data_by_layer_id", vslice![layer]);
        if let Some(value) = value.booleanize().then(|| plain(&value, 0).ok()).flatten() {
            tile.data.insert(name.clone(), value);
        }
    }
    Ok(tile)
}
