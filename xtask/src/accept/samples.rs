//! The levels that every program is given.

use std::path::{Path, PathBuf};

use anyhow::Result;
use levelsmith::registry::GENERATORS;
use levelsmith::{Level, formats};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

/// Text that would break out of a string, a tag or a spreadsheet's cell.
pub const AWKWARD: &str = "=a \"b\" 'c' <d> & e\\f\n[g]\r\t/:é";

/// A generator that is not named here is run with its defaults.
const RECIPES: [(&str, &str); 7] = [
    ("dungeon", "dungeon --size 7x5 --areas 9 --features 1 --switches 1 --tools 1"),
    ("castle", "dungeon --size 5x4 --areas 6 --theme castle"),
    ("graveyard", "dungeon --size 5x4 --areas 6 --theme graveyard"),
    ("floors", "dungeon --size 5x4 --areas 9 --floors 2 --portals 1 --theme cave"),
    ("schematic", "dungeon --interiors false"),
    ("terraces", "puzzle --preset terraces"),
    ("lights", "puzzle --preset lanterns"),
];

pub struct Sample {
    /// Fit for a file's name.
    pub name: &'static str,
    pub level: Level,
    /// Its level JSON.
    pub file: PathBuf,
}

pub fn make(sh: &Shell, levelsmith: &Path, folder: &Path) -> Result<Vec<Sample>> {
    let mut documents = Vec::new();
    let others =
        GENERATORS.iter().filter(|entry| RECIPES.iter().all(|(name, _)| *name != entry.name));
    for (name, flags) in others.map(|entry| (entry.name, entry.name)).chain(RECIPES) {
        let flags = flags.split(' ');
        documents.push((name, cmd!(sh, "{levelsmith} {flags...} --seed 1 --format json").read()?));
    }
    documents.extend([("plain", "#.#\n...\n.##".into()), ("awkward", awkward().to_string())]);
    let sample = |(name, text): (&'static str, String)| {
        let (level, file) = (formats::read(text.as_bytes())?, folder.join(format!("{name}.json")));
        sh.write_file(&file, formats::Format::Json.encode(&level, Default::default())?)?;
        Ok(Sample { name, level, file })
    };
    documents.into_iter().map(sample).collect()
}

/// A level that a user drew, with awkward text wherever a name is the user's to choose.
fn awkward() -> Value {
    let tiles = ["########", "#..<,..#", "#.~~.\"..", "#......#", "########"];
    json!({
        "format": 1, "kind": AWKWARD, "width": 8, "height": 5,
        "legend": {
            "#": {"name": "wall", "walkable": false},
            ".": {"name": "floor", "walkable": true},
            "~": {"name": "water", "walkable": false, "liquid": true},
            ",": {"name": "slow", "walkable": true, "slow": true},
            "<": {"name": AWKWARD, "walkable": true, AWKWARD: AWKWARD},
            "\"": {"name": "1", "walkable": false},
        },
        "floors": [{"tiles": tiles}, {"tiles": tiles}],
        "entities": [
            {"type": "start", "x": 1, "y": 1, "holds": [AWKWARD]},
            {"type": "item", "x": 2, "y": 1, "item": AWKWARD},
            {"type": "switch", "x": 1, "y": 2, "switch": AWKWARD},
            {"type": "door", "x": 2, "y": 3, "width": 2, "needs": [{"item": AWKWARD}],
                "when": {"switch": AWKWARD, "is": true}},
            {"type": "link", "x": 6, "y": 3, "to": {"x": 1, "y": 1, "floor": 1}},
            {"type": AWKWARD, "x": 5, "y": 1, AWKWARD: AWKWARD, "weight": 1.5, "a b": 1, "a-b": 2},
            {"type": AWKWARD, "x": 6, "y": 1, "weight": "heavy", "list": [1, "two", [3]]},
            {"type": "goal", "x": 6, "y": 1, "floor": 1},
        ],
        "notes": {AWKWARD: AWKWARD},
    })
}
