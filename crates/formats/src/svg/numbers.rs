//! The numbers by which a game master's notes name the rooms.

use std::collections::HashSet;
use std::io::{self, Write};

use levelsmith_core::level::{Entity, Look};
use levelsmith_core::morphology::places;
use levelsmith_core::{BitGrid, Level, Point, Regions, Size};

use super::{TILE, middle};
use crate::floorplan::{Floorplan, door_tiles, is_prop};
use crate::picture::default_looks;
use crate::survey::atlas_of;

/// A tile and a number for each room of a floor. A dungeon's areas keep their own numbers. Other
/// rooms are where a square fits that is wider than a passage, and are counted on from `count`.
pub(super) fn of(
    level: &Level,
    floor: usize,
    plan: &Floorplan,
    entities: &[&Entity],
    count: &mut u32,
) -> Vec<(Point, u32)> {
    let taken: HashSet<_> = entities.iter().map(|entity| entity.at).collect();
    let walkable = level.walkable(floor);
    // The tile nearest the middle of `tiles` that has room round it.
    let spot = |tiles: &[Point]| {
        let sum = |part: fn(&Point) -> i32| tiles.iter().map(|at| i64::from(part(at))).sum::<i64>();
        let [x, y] = [sum(|at| at.x), sum(|at| at.y)].map(|sum| (sum / tiles.len() as i64) as i32);
        let crowding = |at: Point| {
            let cost = |near: Point| match (taken.contains(&near), walkable.get(near)) {
                (true, _) => 40,
                (_, false) if is_prop(plan.look(near)) => 2,
                (_, is_free) => 3 * u32::from(!is_free),
            };
            // An entity's caption is below it.
            let far = 8 * u32::from(taken.contains(&(at - Point::new(0, 2))));
            at.around().into_iter().map(cost).sum::<u32>() + 9 * cost(at) + far
        };
        let mut best = (u32::MAX, tiles[0]);
        for &at in tiles {
            let distance = at.steps_to(Point::new(x, y));
            if distance < best.0 && distance + crowding(at) < best.0 {
                best = (distance + crowding(at), at);
            }
        }
        best.1
    };
    if let Some(atlas) = atlas_of(level) {
        let cell = atlas.room_size.unwrap_or(Size::new(1, 1));
        let areas = (0..).zip(&atlas.areas).filter_map(|(number, area)| {
            let rooms = area.rooms.iter().filter(|room| room.floor as usize == floor);
            let tiles =
                rooms.flat_map(|&room| cell.points().map(move |step| atlas.corner(room) + step));
            let tiles: Vec<_> = tiles.filter(|&at| walkable.get(at)).collect();
            (!tiles.is_empty()).then(|| (spot(&tiles), number))
        });
        return areas.collect();
    }
    let mut open = plan.open();
    open.merge(&door_tiles(plan.size, entities.iter().copied()), |open, door| open & !door);
    let mut rooms = match default_looks(level).contains(&Look::Rock) {
        true => wide_parts(&open, 5).filter(|middles| middles.len() > 2).collect(),
        false => Vec::from_iter(wide_parts(&open, 3)),
    };
    add_pockets(&open, &mut rooms);
    rooms.sort_by_key(|tiles| (tiles[0].y, tiles[0].x));
    let number = |tiles: &Vec<Point>| {
        *count += 1;
        (spot(tiles), *count)
    };
    rooms.iter().map(number).collect()
}

/// The middles of the squares of this `side` that fit in `open`, in groups that hang together.
fn wide_parts(open: &BitGrid, side: u32) -> impl Iterator<Item = Vec<Point>> {
    let (wide, reach) = (places(open, side), Point::new(side as i32 / 2, side as i32 / 2));
    let parts = Regions::of(&wide);
    let parts: Vec<_> = (0..parts.count()).map(|part| parts.points(part)).collect();
    parts.into_iter().map(move |corners| corners.into_iter().map(|at| at + reach).collect())
}

/// Adds what doors close off and has no wide part, such as a secret room or a hall full of pillars.
/// One can walk in a circle there, which one cannot in a corridor.
fn add_pockets(open: &BitGrid, rooms: &mut Vec<Vec<Point>>) {
    let pockets = Regions::of(open);
    let numbered: HashSet<_> = rooms.iter().filter_map(|middles| pockets.at(middles[0])).collect();
    let has_circle = |tiles: &Vec<Point>| {
        tiles.iter().flat_map(|at| at.sides()).filter(|&side| open.get(side)).count()
            >= 2 * tiles.len()
    };
    let others = (0..pockets.count()).filter(|pocket| !numbered.contains(pocket));
    rooms.extend(others.map(|pocket| pockets.points(pocket)).filter(has_circle));
}

/// Where a room is one tile, its number is small, and keeps to a corner.
pub(super) fn write(
    tile: Point,
    number: u32,
    is_tight: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let (at, zoom) = if is_tight { (tile * TILE, 0.45) } else { (middle(tile), 1.0) };
    let half = 22.max(11 * number.checked_ilog10().unwrap_or(0) as i32 + 17);
    let plate = format!(r#"x="-{half}" y="-22" width="{}" height="44" rx="22""#, 2 * half);
    write!(
        out,
        r##"<g transform="translate({at})scale({zoom})"><rect {plate} stroke="#fff" stroke-width="3"/>"##
    )?;
    writeln!(
        out,
        r##"<text y="10" font-size="30" font-weight="bold" fill="#fff">{number}</text></g>"##
    )
}
