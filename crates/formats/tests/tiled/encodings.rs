//! Every way in which Tiled stores cells.

use std::io::Write;

use base64::prelude::*;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use levelsmith_core::Seed;

use super::*;

/// With every kind of flip.
const CELLS: [u32; 6] = [1, 2, 1 | 1 << 31, 3 | 7 << 29, 1 | 1 << 29, 4 | 1 << 30];
const ROWS: &str = "#.#/.#~";

pub const COMPRESSIONS: [&str; 4] = ["", "zlib", "gzip", "zstd"];

pub fn packed(cells: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &bytes[..],
            &mut out,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => out = bytes,
    }
    BASE64_STANDARD.encode(out)
}

pub fn with_data(attributes: &str, data: &str) -> String {
    map(&format!(
        r#"{TILES}<layer name="a" width="3" height="2"><data {attributes}>{data}</data></layer>"#
    ))
}

pub fn infinite(chunks: &[(i32, i32, &str)]) -> String {
    let chunk = |(x, y, cells): &(i32, i32, &str)| {
        format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">{cells}</chunk>"#)
    };
    with_data(r#"encoding="csv""#, &chunks.iter().map(chunk).collect::<String>())
        .replace("<map", r#"<map infinite="1""#)
}

fn json_map(is_infinite: bool, mut layer: Value) -> String {
    (layer["type"], layer["width"], layer["height"]) = (json!("tilelayer"), json!(3), json!(2));
    let tile =
        |id, name| json!({"id": id, "properties": [{"name": name, "type": "bool", "value": true}]});
    let tiles = [tile(0, "collides"), tile(2, "walkable"), tile(3, "liquid")];
    let tileset = json!({"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": tiles});
    let map = json!({"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "infinite": is_infinite, "layers": [layer], "tilesets": [tileset]});
    format!("{map:#}")
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let elements: String = CELLS.iter().map(|gid| format!("<tile gid=\"{gid}\"/>\n")).collect();
    let mut maps = vec![
        with_data("", &elements),
        with_data(r#"encoding="csv""#, &CELLS.map(|gid| gid.to_string()).join(",\r\n")),
        json_map(false, json!({"data": CELLS})),
        json_map(false, json!({"data": CELLS.map(f64::from)})),
    ];
    for compression in COMPRESSIONS {
        let (data, attributes) = (
            packed(&CELLS, compression),
            format!(r#"encoding="base64" compression="{compression}""#),
        );
        let chunk = json!({"x": 0, "y": 0, "width": 3, "height": 2, "data": data});
        maps.extend([
            with_data(&attributes, &format!("\n  {data}\n ")),
            json_map(
                false,
                json!({"encoding": "base64", "compression": compression, "data": data}),
            ),
            json_map(
                true,
                json!({"encoding": "base64", "compression": compression, "chunks": [chunk]}),
            ),
        ]);
    }
    for map in maps {
        assert_eq!(rows(&read(&map).0), ROWS, "{map}");
        assert_eq!(rows(&read(&format!("\u{feff}\n{map}")).0), ROWS);
    }
}

#[test]
fn numbers_of_every_length_are_read() {
    let mut random = Seed(1).stream("cells");
    let cells: Vec<u32> =
        (0..5000).map(|cell| 1 + random.below([9, 99, 999, 9999, 29_999][cell % 5])).collect();
    let tile = |id: u32| {
        format!(
            r#"<tile id="{id}">{}</tile>"#,
            properties(&[["height", "int", &(id + 1).to_string()]])
        )
    };
    let tiles: String = (0..30_000).map(tile).collect();
    let text: Vec<_> = cells.iter().map(u32::to_string).collect();
    let tileset =
        format!(r#"<tileset firstgid="1" tilewidth="1" tileheight="1">{tiles}</tileset>"#);
    let map = map(&(tileset + &layer("floor", &text.join(","))));
    let level = read(&map.replace(r#"width="3" height="2""#, r#"width="100" height="50""#)).0;
    assert!(level.floors()[0].heights.iter().flatten().map(|&height| height as u32).eq(cells));
}

#[test]
fn an_infinite_map_is_cut_to_its_tiles() {
    let map = infinite(&[(-2, -2, "0,0,0,1"), (0, -2, "0,0,3,0"), (0, 0, "3,1,0,0")]);
    let (level, notes) = read(&map.replace(
        "</map>",
        r#"<objectgroup><object type="start" x="8" y="-8"/></objectgroup></map>"#,
    ));
    assert_eq!(rows(&level), "#.#/#.#");
    assert_eq!(level.start(), Some((1, 0).into()));
    assert!(notes.contains("cell -1,-1"), "{notes}");
}

#[test]
fn an_infinite_map_of_ours_keeps_its_size_wherever_it_is_moved() {
    let level = levelsmith_formats::read(b"###\n#..").unwrap();
    let bytes = levelsmith_formats::Format::Tmj.encode(&level, Default::default()).unwrap();
    let mut map: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    map["infinite"] = true.into();
    let layers = map["layers"][0]["layers"].as_array_mut().unwrap();
    layers.retain(|layer| layer["type"] == "tilelayer");
    for layer in layers {
        let data = layer.as_object_mut().unwrap().remove("data");
        layer["chunks"] = json!([{"x": -16, "y": 32, "width": 3, "height": 2, "data": data}]);
    }
    assert_eq!(rows(&read(&map.to_string()).0), "###/#..");
}

#[test]
fn tilesets_beside_the_map_are_loaded() {
    let map = map(&format!(
        r#"<tileset firstgid="1" source="a/t.tsx"/><tileset firstgid="9" source="t.tsj"/>{}"#,
        layer("a", "1,2,9,2,9,4")
    ));
    let other = json!({"type": "tileset", "tilewidth": 8, "tileheight": 8, "tiles": [{"id": 0, "class": "Wall"}]});
    let mut desk = Desk {
        files: vec![("a/t.tsx", TILES.into()), ("t.tsj", other.to_string())],
        ..Desk::default()
    };
    assert_eq!(rows(&desk.read(&map).unwrap()), "#.#/.#~");
    assert_refused(
        desk.read(&map.replace("1,2,9", "1,6,9")),
        "cell 1,0: none of the map's tilesets has tile 6",
    );
    assert_refused(Desk::default().read(&map), "tileset `a/t.tsx`: no such file");
    assert_refused(levelsmith_formats::read(map.as_bytes()), "read_all_in");
}
