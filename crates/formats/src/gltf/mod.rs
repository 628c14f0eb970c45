//! Binary glTF: a level as a 3D model.
//!
//! A tile is one unit. X runs east, Y up and Z south from the top left corner of the map.

mod city;
mod columns;
mod document;
mod figures;
mod ground;
mod lane;
mod material;
mod mesh;
mod props;
mod sample;
mod scenery;

use std::collections::HashMap;
use std::io::{self, Write};

use levelsmith_core::city::{Adornment, is_city};
use levelsmith_core::level::Entity;
use levelsmith_core::{Level, Point, Result, Size};
use serde_json::{Map, Value, json};

use self::city::City;
use self::columns::Terrain;
use self::document::Document;
use self::figures::Figure;
use self::ground::{Cubes, Ground};
pub(crate) use self::lane::Lane;
use self::mesh::Mesh;
pub use self::scenery::Scenery;
use crate::floorplan::{Floorplan, entities_by_floor};
use crate::picture::icons::Icons;
use crate::{Options, unwritable};

/// How far each floor lies below the one before it.
const STOREY: f32 = 4.0;

/// A floor, and the top left tile of one of its chunks.
type ChunkName = (usize, Point);

pub(crate) fn write(level: &Level, _: Options, out: &mut impl Write) -> io::Result<()> {
    level.verify_entities().map_err(unwritable)?;
    let terrains = terrains(level).map_err(unwritable)?;
    let chunk =
        |(floor, corner): ChunkName| columns::chunk(&*terrains[floor], corner, level.size());
    describe(level, &terrains, chunk).map_err(unwritable)?.write(chunk, out)
}

fn terrains(level: &Level) -> Result<Vec<Box<dyn Terrain + '_>>> {
    let terrain = |(floor, plan): (usize, Floorplan)| -> Result<Box<dyn Terrain>> {
        Ok(match floor {
            0 if is_city(level) => Box::new(City::of(level)?),
            _ if level.is_puzzle() => Box::new(Cubes::of(level, floor)),
            _ => Box::new(Ground::of(level, floor, plan)),
        })
    };
    Floorplan::all(level).enumerate().map(terrain).collect()
}

fn describe(
    level: &Level,
    terrains: &[Box<dyn Terrain + '_>],
    chunk: impl Fn(ChunkName) -> Mesh,
) -> Result<Document> {
    let (mut document, Size { width, height }) = (Document::default(), level.size());
    let (icons, mut figures, mut floors) = (Icons::new(level), HashMap::new(), Vec::new());
    for (floor, entities) in entities_by_floor(level).into_iter().enumerate() {
        let mut children = Vec::new();
        for corner in columns::chunk_corners(level.size()) {
            let name = format!("ground {corner}");
            if let Some(mesh) =
                document.add_mesh(&name, &chunk((floor, corner)), Some((floor, corner)))?
            {
                let node =
                    json!({"name": name, "mesh": mesh, "translation": [corner.x, 0, corner.y]});
                children.push(document.add_node(&node));
            }
        }
        // A city's adornments are part of its ground.
        let is_apart = |entity: &&Entity| !is_city(level) || entity.kind.name() != Adornment::TYPE;
        for entity in entities.into_iter().filter(is_apart) {
            let mut node = figures::node(entity, &*terrains[floor]);
            if let Some(figure) = Figure::of(level, entity, &icons, &*terrains[floor]) {
                if !figures.contains_key(&figure) {
                    figures.insert(
                        figure.clone(),
                        document.add_mesh(figure.name(), &figure.mesh(), None)?,
                    );
                }
                node["mesh"] = figures[&figure].into();
            }
            children.push(document.add_node(&node));
        }
        let mut node = json!({"name": format!("floor {floor}")});
        if floor > 0 {
            node["translation"] = json!([0, -STOREY * floor as f32, 0]);
        }
        if !children.is_empty() {
            node["children"] = children.into();
        }
        floors.push(document.add_node(&node));
    }
    let mut extras: Map<String, Value> =
        level.rules().map(|(name, block)| (name.into(), block.clone())).collect();
    extras.extend([("width".into(), width.into()), ("height".into(), height.into())]);
    extras.extend(level.seed().map(|seed| ("seed".into(), seed.to_string().into())));
    document.set_scene(&json!({"name": level.kind, "nodes": floors, "extras": extras}));
    Ok(document)
}
