//! LDtk's schema and the `ldtk2` crate read each project, and it must hold the level.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use levelsmith::Point;
use levelsmith::formats::tileset::Tiling;
use serde_json::{Value, json};
use xshell::cmd;

use super::{Tiled, Trial};

const SCHEMA: &str = "../shared/data/ldtk/schema-1.5.3.json";

pub fn run(trial: &Trial) -> Result<()> {
    let (sh, projects) = (trial.sh, trial.export_tiled("ldtk")?);
    let files = &projects.iter().map(|project| &project.file).collect::<Vec<_>>();
    if sh.path_exists(SCHEMA) {
        let python = crate::python_with(sh, "ldtk", "xtask/src/accept/ldtk/requirements.txt")?;
        cmd!(sh, "{python} xtask/src/accept/ldtk/validate.py {SCHEMA} {files...}").quiet().run()?;
    } else {
        ensure!(sh.var("CI").is_err(), "{SCHEMA} is missing");
        println!("ldtk: the schema is skipped, since {SCHEMA} is missing");
    }
    let reader = ["--package", "xtask", "--features", "ldtk2", "--bin", "read-ldtk"];
    cmd!(sh, "cargo run --quiet --locked {reader...} -- {files...}").quiet().run()?;
    for project in &projects {
        let json = serde_json::from_str(&sh.read_file(&project.file)?)?;
        let picture = json_text(&json, "/defs/tilesets/0/relPath")?;
        ensure!(trial.folder.join(picture).is_file(), "{picture} is missing");
        references(&json)
            .and_then(|()| content(project, &json))
            .with_context(|| project.file.display().to_string())?;
    }
    Ok(())
}

fn json_text<'a>(json: &'a Value, pointer: &str) -> Result<&'a str> {
    json.pointer(pointer).and_then(Value::as_str).with_context(|| format!("no text at {pointer}"))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn whole(number: &Value) -> i64 {
    number.as_i64().expect("ldtk2 has read it as a whole number")
}

fn each_object<'a>(json: &'a Value, visit: &mut impl FnMut(&'a Value)) {
    if let Value::Object(fields) = json {
        visit(json);
        fields.values().for_each(|value| each_object(value, visit));
    }
    items(json).iter().for_each(|value| each_object(value, visit));
}

/// What the editor relies on and no schema can say: identities are unique, and each reference finds its own.
fn references(json: &Value) -> Result<()> {
    let mut objects = Vec::new();
    each_object(json, &mut |object| objects.extend(object.get("src").is_none().then_some(object)));
    let (mut uids, mut iids) = (HashMap::new(), HashSet::from([&json["dummyWorldIid"]]));
    // The groups of an IntGrid's values are numbered apart from all else.
    let is_group = |object: &Value| object.get("color").is_some_and(Value::is_null);
    for &object in objects.iter().filter(|object| !is_group(object)) {
        ensure!(
            object.get("iid").is_none_or(|iid| iids.insert(iid)),
            "the iid {} occurs twice",
            object["iid"]
        );
        if let Some(uid) = object.get("uid") {
            ensure!(
                uids.insert(uid, object).is_none() && whole(uid) < whole(&json["nextUid"]),
                "the uid {uid} is not free"
            );
        }
    }
    for (object, (name, value)) in objects.iter().flat_map(|object| {
        object.as_object().into_iter().flatten().map(move |field| (object, field))
    }) {
        match name.as_str() {
            "defUid" | "layerDefUid" => {
                let def = uids
                    .get(value)
                    .with_context(|| format!("no definition has the uid {value}"))?;
                ensure!(
                    def["identifier"] == object["__identifier"]
                        && def["__type"] == object["__type"],
                    "{value} defines something else"
                );
            }
            "levelId" | "tilesetUid" | "tilesetId" | "tilesetDefUid" => {
                ensure!(value.is_null() || uids.contains_key(value), "nothing has the uid {value}")
            }
            "entityIid" | "layerIid" | "levelIid" | "worldIid" => {
                ensure!(iids.contains(value), "nothing has the iid {value}")
            }
            _ => {}
        }
    }
    Ok(())
}

/// Puts the world's levels together again.
fn content(Tiled { level, tileset, .. }: &Tiled, json: &Value) -> Result<()> {
    let (tiling, set) = (Tiling::new(level, tileset.as_ref())?, &json["defs"]["tilesets"][0]);
    let (side, width) = (whole(&set["tileGridSize"]), i64::from(level.size().width));
    let (margin, pitch) = (whole(&set["padding"]), side + whole(&set["spacing"]));
    let mut art = HashMap::<_, Vec<u32>>::new();
    for (floor, layer) in (0..level.floors().len())
        .flat_map(|floor| tiling.layers().iter().map(move |layer| (floor, layer)))
    {
        let cells = art.entry((floor, layer.name.as_str())).or_default();
        tiling.rows(floor, layer, |row| {
            cells.extend(row);
            Ok(())
        })?;
    }
    let (mut walkable, mut entities) = (0, Vec::new());
    for place in items(&json["levels"]) {
        let (floor, columns) =
            (whole(&place["worldDepth"]) as usize, whole(&place["pxWid"]) / side);
        let first = whole(&place["worldY"]) / side * width + whole(&place["worldX"]) / side;
        let index = |cell: i64| (first + cell / columns * width + cell % columns) as usize;
        let point = |cell| {
            Point::new((index(cell) as i64 % width) as i32, (index(cell) as i64 / width) as i32)
        };
        let (own, cells) = (&level.floors()[floor], 0..columns * whole(&place["pxHei"]) / side);
        for layer in items(&place["layerInstances"]) {
            let name = json_text(layer, "/__identifier")?;
            let (found, expected): (Value, Value) = match name {
                "entities" => {
                    entities.extend(
                        items(&layer["entityInstances"]).iter().map(|entity| (floor, entity)),
                    );
                    continue;
                }
                "tiles" => {
                    let kinds = cells
                        .clone()
                        .filter_map(|cell| own.tiles.get(point(cell)).map(usize::from));
                    walkable +=
                        kinds.clone().filter(|&kind| level.legend()[kind].walkable).count() as u64;
                    (layer["intGridCsv"].clone(), kinds.map(|kind| kind + 1).collect())
                }
                "heights" => (
                    layer["intGridCsv"].clone(),
                    cells
                        .clone()
                        .map(|cell| own.heights.as_ref().map(|all| all[index(cell)]))
                        .collect(),
                ),
                _ => {
                    let tile = |cell| {
                        let laid = i64::from(art[&(floor, name)][index(cell)]);
                        let (tile, sheet) =
                            ((laid & 0xfff_ffff) - 1, i64::from(tiling.tileset().columns()));
                        let (column, row) = (tile % sheet, tile / sheet);
                        (laid != 0).then(|| json!({
                            "px": [cell % columns * side, cell / columns * side], "src": [margin + column * pitch, margin + row * pitch],
                            "t": row * whole(&set["__cWid"]) + column, "f": laid >> 31 | laid >> 29 & 2, "d": [cell], "a": 1,
                        }))
                    };
                    (layer["gridTiles"].clone(), cells.clone().filter_map(tile).collect())
                }
            };
            ensure!(found == expected, "the layer {name} of {} differs", place["identifier"]);
        }
    }
    ensure!(
        walkable
            == (0..level.floors().len()).map(|floor| level.walkable(floor).count()).sum::<u64>(),
        "walkable tiles are left out"
    );

    ensure!(entities.len() == level.entities.len(), "entities are left out");
    let mut by_tile = HashMap::<_, Vec<_>>::new();
    for (floor, entity) in entities {
        by_tile
            .entry([
                floor as i64,
                whole(&entity["__worldX"]) / side,
                whole(&entity["__worldY"]) / side,
            ])
            .or_default()
            .push(entity);
    }
    for entity in &level.entities {
        let tile = [entity.floor.into(), entity.at.x.into(), entity.at.y.into()];
        let found = by_tile
            .get_mut(&tile)
            .filter(|here| !here.is_empty())
            .context("an entity has moved")?
            .remove(0);
        let (fields, own) = (items(&found["fieldInstances"]), json!(entity));
        for (name, text) in own
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, value)| value.is_string() && *name != "type")
        {
            let is_it = |field: &Value| {
                field["__value"] == *text || field["__value"] == text.to_string().as_str()
            };
            ensure!(fields.iter().any(is_it), "the entity at {} has lost its {name}", entity.at);
        }
    }
    Ok(())
}
