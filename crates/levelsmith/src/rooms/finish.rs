//! From rooms and corridors to a level.

use serde_json::{Value, json};

use super::Rooms;
use super::rect::{Rect, point};
use super::room::{Form, Room};
use super::site::Site;
use crate::level::{Door, Entity, EntityKind, Floor, Legend, Tile, Tiles};
use crate::template::{Ground, Tag};
use crate::{BitGrid, Generator, Level, Point, Rejection, Seed};

/// The start and the goal lie toward opposite corners, so no loop can bring them together.
pub(super) fn choose_ends(site: &mut Site) -> Result<[Point; 2], Rejection> {
    let [start, goal] = if site.rooms.len() == 1 {
        [site.floor.ones().next(), site.floor.ones().last()].map(|at| at.expect("a room has floor"))
    } else {
        for end in 0..2 {
            let free = (0..site.rooms.len()).filter(|&room| Some(room) != site.ends[1 - end]);
            let steps = |room: usize| u64::from(site.steps_to_corner(site.rooms[room].area, end));
            let nearest = free.map(|room| steps(room) << 32 | room as u64).min();
            site.ends[end] = site.ends[end].or(nearest.map(|key| key as u32 as usize));
        }
        site.ends.map(|room| site.rooms[room.expect("there are two rooms")].heart())
    };
    if start == goal {
        return Err(Rejection {
            cause: "the only room had one tile of floor, for both the start and the goal".into(),
            help: "use more --rooms, a larger --size or larger templates",
            param: "templates",
        });
    }
    Ok([start, goal])
}

/// The doors, with space for two more entities.
pub(super) fn hang_doors(
    site: &mut Site,
    chance: f64,
    has_templates: bool,
    seed: Seed,
) -> Vec<Entity> {
    // Only a template's marks can bring two doorways together, around a corner.
    if has_templates {
        let mut doors = BitGrid::new(site.floor.size());
        site.doorways.retain(|&at| {
            let is_alone = Rect::between(at, at).grown([1; 2]).is_clear(&doors);
            doors.set(point(at), is_alone);
            is_alone
        });
    }
    if chance < 1.0 {
        let mut stream = seed.stream("doors");
        site.doorways.retain(|_| stream.chance(chance));
    }
    let mut doors = Vec::with_capacity(site.doorways.len() + 2);
    let door = |&at| Entity::new(EntityKind::Door(Door::default()), point(at));
    doors.extend(site.doorways.iter().map(door));
    doors
}

/// Treasure lies on the free spots of the templates that are tagged for it.
pub(super) fn lay_treasure(site: &Site, ends: [Point; 2], entities: &mut Vec<Entity>) {
    for room in &site.rooms {
        if let Form::Drawn(template, variant) = room.form
            && template.tags().contains(&Tag::Treasure)
        {
            let spots = variant.spots().iter().map(|&spot| room.locate(spot));
            let spots = spots.chain(variant.spots().is_empty().then(|| room.heart()));
            let treasure = |at| Entity::new(EntityKind::Other { name: "treasure".into() }, at);
            entities.extend(spots.filter(|spot| !ends.contains(spot)).map(treasure));
        }
    }
}

/// With terrain, the kinds of tile are those of [`Ground`], in its order.
pub(super) fn lay_tiles(floor: BitGrid, rooms: &[Room], has_terrain: bool) -> Level {
    if !has_terrain {
        return Level::two_kind(Rooms::NAME, floor);
    }
    let (size, width) = (floor.size(), floor.size().width as usize);
    let mut kinds = vec![0; size.area() as usize];
    for (y, row) in (0..).zip(kinds.chunks_mut(width)) {
        floor.unpack(y, [Ground::Wall as u8, Ground::Floor as u8], row);
    }
    for room in rooms {
        let Form::Drawn(_, variant) = room.form else { continue };
        for (tile, &ground) in variant.size().points().zip(variant.tiles()) {
            if matches!(ground, Ground::Water | Ground::Slow) {
                let at = room.locate(tile);
                kinds[at.y as usize * width + at.x as usize] = ground as u8;
            }
        }
    }
    let grounds = [Ground::Wall, Ground::Floor, Ground::Water, Ground::Slow];
    Legend::new(grounds.map(Tile::of_ground).into())
        .and_then(|legend| {
            Level::new(Rooms::NAME, legend, vec![Floor::flat(Tiles::Bytes(size, kinds))])
        })
        .expect("the legend has every kind of ground")
}

pub(super) fn describe(room: &Room) -> Value {
    let ([x, y], [width, height]) = (room.area.min, room.area.size());
    let (key, name) = match room.form {
        Form::Shaped(shape) => ("shape", shape.name()),
        Form::Drawn(template, _) => ("template", template.name()),
    };
    json!({"x": x, "y": y, "width": width, "height": height, key: name})
}
