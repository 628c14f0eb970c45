//! The user's own tilesets.

use levelsmith_core::Size;
use levelsmith_formats::Format;
use levelsmith_formats::tiled::read_tileset;
use levelsmith_formats::tileset::{Tileset, WangKind};

use super::*;

fn corner_file() -> String {
    let tile = |id: u32| {
        let [ne, se, sw, nw] = [0, 1, 2, 3].map(|bit| 1 + (id >> bit & 1));
        format!(r#"<wangtile tileid="{id}" wangid="0,{ne},0,{se},0,{sw},0,{nw}"/>"#)
    };
    format!(
        r##"<tileset name="a &amp; b" tilewidth="16" tileheight="12" spacing="2" margin="1" tilecount="16" columns="4">
        <transformations hflip="1" vflip="0" rotate="0" preferuntransformed="1"/>
        <image source="art/a.png" trans="ff00ff" width="72" height="56"/>
        <tile id="3" class="7" probability="0.25">{}<objectgroup><object x="1" width="4" height="2"/><object><polygon points="0,0 1,0 0,1"/></object></objectgroup>
         <animation><frame tileid="3" duration="100"/></animation></tile>
        <wangsets><wangset name="cave" type="corner" tile="-1">
         <wangcolor name="wall" color="#102030" probability="2"/><wangcolor name="floor" color="#ffffff"/>{}
        </wangset></wangsets></tileset>"##,
        properties(&[["cost", "int", "3"], ["lit", "bool", "true"]]),
        (0..16).map(tile).collect::<String>()
    )
}

pub fn corner_set() -> Tileset {
    read_tileset(corner_file().as_bytes()).unwrap()
}

#[test]
fn all_that_laying_needs_is_read() {
    let set = corner_set();
    assert_eq!(
        (&*set.name, &*set.picture, set.transparent),
        ("a & b", "art/a.png", Some([255, 0, 255]))
    );
    assert_eq!((set.tile_size, set.columns(), set.rows()), (Size::new(16, 12), 4, 4));
    assert!(set.turns.flip_across && !set.turns.rotate && set.turns.as_last_resort);
    let (tile, wang) = (&set.tiles[&3], &set.wang_sets[0]);
    assert_eq!((&*tile.class, tile.probability, &tile.properties["cost"]), ("7", 0.25, &json!(3)));
    assert_eq!(tile.collision[0], [[1.0, 0.0], [5.0, 0.0], [5.0, 2.0], [1.0, 2.0]]);
    assert_eq!(
        (wang.kind, wang.colours[0].rgb, wang.colours[0].probability),
        (WangKind::Corner, [16, 32, 48], 2.0)
    );
    assert_eq!(wang.tiles[3].pattern, [0, 2, 0, 2, 0, 1, 0, 1]);
}

#[test]
fn a_json_map_embeds_the_whole_tileset() {
    let (set, level) = (corner_set(), levelsmith_formats::read(b"#.").unwrap());
    let map: Value =
        serde_json::from_str(&super::round_trip::write(&level, Format::Tmj, Some(&set))).unwrap();
    let embedded = &map["tilesets"][0];
    assert_eq!(embedded["tiles"][0]["animation"], json!([{"tileid": 3, "duration": 100}]));
    let mut again = read_tileset(embedded.to_string().as_bytes()).unwrap();
    again.document = set.document.clone();
    assert_eq!(again, set);
}

#[test]
fn old_terrains_are_a_corner_set() {
    let file = r#"<tileset tilewidth="8" tileheight="8"><image source="a.png" width="16" height="8"/>
        <terraintypes><terrain name="wall"/><terrain name="floor"/></terraintypes><tile id="1" terrain="0,1,,1"/></tileset>"#;
    let set = &read_tileset(file.as_bytes()).unwrap().wang_sets[0];
    assert_eq!(
        (set.kind, set.tiles[0].tile, set.tiles[0].pattern),
        (WangKind::Corner, 1, [0, 2, 0, 2, 0, 0, 0, 1])
    );
}

#[test]
fn what_cannot_be_laid_is_refused() {
    for (from, to, cause) in [
        ("<image", "<picture", "collection of images"),
        ("wangsets>", "other>", "no Wang set"),
        (r#"width="72""#, "", "`imagewidth` is missing"),
        (r#"height="56""#, r#"height="14""#, "the picture has only 4 tiles"),
        ("0,2,0,2,0,2,0,2", "0x20202020", "Tiled 1.5 or later"),
        ("0,2,0,2,0,2,0,2", "0,3,0,2,0,2,0,2", "not eight colours from 0 to 2"),
        ("0.25", "-1", "tile 3: the probability -1 is below 0"),
        ("<image", r#"<grid orientation="isometric"/><image"#, "isometric"),
    ] {
        assert_refused(read_tileset(corner_file().replace(from, to).as_bytes()), cause);
    }
    assert_refused(read_tileset(map("").as_bytes()), "a Tiled map, not a tileset");
    assert_refused(read_tileset(b"\x89PNG\r\n\x1a\n\0"), "give a .tsx or .tsj file");
}
