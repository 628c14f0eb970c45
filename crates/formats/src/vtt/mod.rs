//! Universal VTT: a picture on a grid, with the walls, doors and lights that a virtual tabletop
//! needs for line of sight. All places are in tiles from the picture's top left corner.

mod lights;

use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use levelsmith_core::city::{Adornment, PowerLine, is_city};
use levelsmith_core::level::{Entity, EntityKind, Look};
use levelsmith_core::{Level, Point};
use serde::Serialize;

use crate::colliders::{raised, write_list};
use crate::floorplan::{
    Concealment, Floorplan, Knot, concealed, contours, door_tiles, entities_by_floor, is_door,
    leaves,
};
use crate::picture::overhead::{battle_map, scale_or};
use crate::picture::pen::{Xy, halfway, moved};
use crate::picture::spread::Spread;
use crate::picture::tiles::panes;
use crate::{Edition, Options, unwritable};

/// Pixels a tile, unless the picture would then be wider than `USUAL_SIDE`.
const USUAL_SCALE: u32 = 50;
/// What graphics cards load as one texture.
const USUAL_SIDE: u32 = 8192;

#[derive(Clone, Copy, Serialize)]
struct Spot {
    x: f32,
    y: f32,
}

#[derive(Serialize)]
struct Portal {
    position: Spot,
    bounds: [Spot; 2],
    rotation: f32,
    closed: bool,
    freestanding: bool,
}

/// For each floor that is shown, where its tile `0,0` lies.
struct Origins(Vec<Option<Xy>>);

impl Origins {
    fn of(level: &Level, spread: &Spread) -> Self {
        let mut origins = vec![None; level.floors().len()];
        for pane in spread.panes() {
            origins[pane.floor as usize] = Some(spread.corner(pane, Point::default()));
        }
        Self(origins)
    }

    fn spot(&self, floor: u32, at: Xy) -> Option<Spot> {
        let [x, y] = moved(self.0[floor as usize]?, at, 1.0);
        Some(Spot { x, y })
    }
}

fn middle(tile: Point) -> Xy {
    [tile.x as f32 + 0.5, tile.y as f32 + 0.5]
}

pub(crate) fn write(level: &Level, options: Options, out: &mut impl Write) -> io::Result<()> {
    level.verify_entities().map_err(unwritable)?;
    let is_players = options.edition == Some(Edition::Player);
    let concealment = if is_players { Concealment::Rooms } else { Concealment::Doors };
    let seen = concealed(level, concealment).map_err(unwritable)?;
    // For a game master, a secret door is wall in the picture, but can be opened.
    let walked = if is_players { &seen } else { level };

    let panes = panes(&seen, None, true).map_err(unwritable)?;
    let usual = (USUAL_SIDE / Spread::side(&panes)).clamp(1, USUAL_SCALE);
    let scale = scale_or(options.scale, usual).map_err(unwritable)?;
    let grid = Spread::arranged(panes.clone(), 1, 0.0, 0.0);
    let (origins, [width, height]) = (Origins::of(level, &grid), grid.size);
    let plans: Vec<_> = Floorplan::all(walked).collect();
    let lights = lights::of(walked, &plans, &origins).map_err(unwritable)?;

    write!(out, r#"{{"format":0.3,"resolution":{{"map_origin":{{"x":0,"y":0}},"#)?;
    write!(out, r#""map_size":{{"x":{width},"y":{height}}},"pixels_per_grid":{scale}}}"#)?;
    let (floors, origins) = (|| (0..).zip(&plans), &origins);
    let walls = floors()
        .zip(entities_by_floor(walked))
        .flat_map(|((floor, plan), entities)| walls(walked, floor, plan, &entities, origins));
    write_list(",\n\"line_of_sight\"", walls, out)?;
    let objects = floors().flat_map(|(floor, plan)| objects(floor, plan, origins));
    write_list(",\n\"objects_line_of_sight\"", objects, out)?;
    let doors = walked.entities.iter().filter(|entity| is_door(entity));
    write_list(",\n\"portals\"", doors.flat_map(|door| portals(walked, door, origins)), out)?;
    write_list(",\n\"lights\"", lights, out)?;
    write!(out, ",\n\"environment\":{{\"baked_lighting\":false,\"ambient_light\":\"ffffffff\"}}")?;

    out.write_all(b",\n\"image\":\"")?;
    let mut image = EncoderWriter::new(&mut *out, &STANDARD);
    battle_map::write(&seen, &Spread::arranged(panes, scale, 0.0, 0.0), &mut image)?;
    image.finish()?.write_all(b"\"}\n")
}

/// Closed lines round all that can be seen across. In a city that is the streets.
fn walls(
    level: &Level,
    floor: u32,
    plan: &Floorplan,
    entities: &[&Entity],
    origins: &Origins,
) -> Vec<Vec<Spot>> {
    let mut open = plan.open();
    if is_city(level) {
        open.merge(&raised(level, floor as usize), |open, building| open & !building);
    }
    // A doorway is square, so that no sight passes between the door and the wall.
    let doors = door_tiles(plan.size, entities.iter().copied());
    let is_soft = |inside, outside| plan.is_rough(outside) && !doors.get(inside);
    let line = |knots: Vec<Knot>| {
        let at = |index: usize| knots[index % knots.len()].at;
        let bends = |&index: &usize| {
            let (before, after) =
                (at(index) - at(index + knots.len() - 1), at(index + 1) - at(index));
            i64::from(before.x) * i64::from(after.y) != i64::from(before.y) * i64::from(after.x)
        };
        let spot =
            |index| origins.spot(floor, [at(index).x as f32 / 2.0, at(index).y as f32 / 2.0]);
        let mut line: Vec<_> = (0..knots.len()).filter(bends).map(spot).collect::<Option<_>>()?;
        line.push(line[0]);
        Some(line)
    };
    contours(&open, is_soft).filter_map(line).collect()
}

/// A small square in each thing that is too tall to see over.
fn objects(floor: u32, plan: &Floorplan, origins: &Origins) -> Vec<Vec<Spot>> {
    const CORNERS: [Xy; 5] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
    let tall = plan.select(|look| matches!(look, Look::Pillar | Look::Statue | Look::Tree));
    let square = |tile| {
        CORNERS.iter().map(|&way| origins.spot(floor, moved(middle(tile), way, 0.25))).collect()
    };
    tall.ones().filter_map(square).collect()
}

fn portals(level: &Level, door: &Entity, origins: &Origins) -> Vec<Portal> {
    let portal = |[from, to]: [Xy; 2]| {
        Some(Portal {
            position: origins.spot(door.floor, halfway(from, to))?,
            bounds: [origins.spot(door.floor, from)?, origins.spot(door.floor, to)?],
            rotation: if from[0] == to[0] { std::f32::consts::FRAC_PI_2 } else { 0.0 },
            closed: true,
            freestanding: false,
        })
    };
    leaves(level, door).into_iter().filter_map(portal).collect()
}

/// What of `level` a tabletop map does not hold, as a sentence would name it.
pub(crate) fn losses(level: &Level, options: Options) -> impl Iterator<Item = &'static str> {
    let has = |is_it: fn(&Entity) -> bool| level.entities.iter().any(is_it);
    let is_lock =
        |entity: &Entity| matches!(&entity.kind, EntityKind::Door(door) if !door.is_open());
    let is_token = |entity: &Entity| {
        !matches!(entity.kind.name(), "door" | "link" | "light" | Adornment::TYPE | PowerLine::TYPE)
    };
    let shows_secrets = options.edition != Some(Edition::Player) && has(Entity::is_secret);
    [(has(is_token), "tokens"), (has(is_lock), "locks"), (shows_secrets, "doors' secrecy")]
        .into_iter()
        .filter_map(|(is_lost, name)| is_lost.then_some(name))
}
