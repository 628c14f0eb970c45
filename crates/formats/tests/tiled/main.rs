//! Tiled's files. `cargo xtask accept tiled` has Tiled itself read and save them.

mod bad_input;
mod drawn;
mod edits;
mod encodings;
mod rooms;
mod round_trip;
mod tilesets;

use levelsmith_core::{Error, Level, Result};
use levelsmith_formats::{Folder, read_all_in};
use serde_json::{Value, json};
use testkit::trials;

/// Files beside a map, and the notes on reading it.
#[derive(Default)]
struct Desk {
    files: Vec<(&'static str, String)>,
    notes: String,
}

impl Folder for Desk {
    fn load(&mut self, path: &str) -> Result<Vec<u8>> {
        let file = self.files.iter().find(|file| file.0 == path);
        file.map(|file| file.1.clone().into()).ok_or_else(|| Error::input("no such file"))
    }

    fn note(&mut self, remark: &str) {
        self.notes += &format!("{remark}\n");
    }
}

impl Desk {
    fn read(&mut self, map: &str) -> Result<Level> {
        read_all_in(map.as_bytes(), self).map(|mut levels| levels.remove(0))
    }
}

/// The level in a map, and the notes on it.
#[track_caller]
fn read(map: &str) -> (Level, String) {
    let mut desk = Desk::default();
    (desk.read(map).unwrap(), desk.notes)
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, cause: &str) {
    let error = result.err().unwrap_or_else(|| panic!("accepted, though {cause}")).to_string();
    assert!(error.contains(cause), "{error:?} does not say {cause:?}");
}

/// The first floor as rows of symbols between slashes.
fn rows(level: &Level) -> String {
    let row =
        |y| (0..level.size().width as i32).map(|x| level.tile((x, y)).unwrap().symbol).collect();
    (0..level.size().height as i32).map(row).collect::<Vec<String>>().join("/")
}

fn entities(level: &Level) -> Value {
    json!(level.entities)
}

/// Tiles of 16 pixels: 1 collides, 2 says nothing, 3 is walkable and 4 is liquid.
const TILES: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="t.png" width="64" height="16"/>
 <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="walkable" type="bool" value="true"/></properties></tile>
 <tile id="3"><properties><property name="liquid" type="bool" value="true"/></properties></tile>
</tileset>"#;

/// A map of 3x2 cells.
fn map(content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">{content}</map>"#
    )
}

fn layer(name: &str, cells: &str) -> String {
    format!(
        r#"<layer name="{name}" width="3" height="2"><data encoding="csv">{cells}</data></layer>"#
    )
}

/// An open floor with these objects on it.
fn with_objects(objects: &str) -> String {
    map(&format!("{TILES}{}<objectgroup>{objects}</objectgroup>", layer("a", "3,3,3,3,3,3")))
}

/// Properties from triples of name, type and value.
fn properties(all: &[[&str; 3]]) -> String {
    let property = |[name, kind, value]: &[&str; 3]| {
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    format!("<properties>{}</properties>", all.iter().map(property).collect::<String>())
}
