//! The numbers by which a game master's notes name the rooms.

use std::collections::HashSet;
use std::io::{self, Write};

use levelsmith_core::level::{Entity, Look};
use levelsmith_core::morphology::places;
use levelsmith_core::{BitGrid, Level, Point, Regions, Size};

use super::{INK, middle};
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
    let is_cave = default_looks(level).contains(&Look::Rock);
    let rooms = if is_cave { chambers(&open) } else { wide_parts(&open, 3) };
    let number = |tiles: &Vec<Point>| {
        *count += 1;
        (spot(tiles), *count)
    };
    rooms.iter().map(number).collect()
}

/// The middles of the squares of this `side` that fit in `open`, in groups that hang together.
fn wide_parts(open: &BitGrid, side: u32) -> Vec<Vec<Point>> {
    let (wide, reach) = (places(open, side), Point::new(side as i32 / 2, side as i32 / 2));
    let parts = Regions::of(&wide);
    (0..parts.count())
        .map(|part| parts.points(part).into_iter().map(|at| at + reach).collect())
        .collect()
}

/// The wide parts of a cave, and then each pocket that has none, such as a secret room.
fn chambers(open: &BitGrid) -> Vec<Vec<Point>> {
    let (mut chambers, pockets) = (wide_parts(open, 5), Regions::of(open));
    chambers.retain(|middles| middles.len() > 2);
    let numbered: HashSet<_> =
        chambers.iter().filter_map(|middles| pockets.at(middles[0])).collect();
    let is_left =
        |pocket: &u32| pockets.areas()[*pocket as usize] >= 6 && !numbered.contains(pocket);
    chambers.extend((0..pockets.count()).filter(is_left).map(|pocket| pockets.points(pocket)));
    chambers
}

pub(super) fn write(tile: Point, number: u32, out: &mut impl Write) -> io::Result<()> {
    let (Point { x, y }, digits) = (middle(tile), number.checked_ilog10().unwrap_or(0) as i32 + 1);
    let half = 22.max(11 * digits + 6);
    let plate =
        format!(r#"x="{}" y="{}" width="{}" height="44" rx="22""#, x - half, y - 22, 2 * half);
    write!(out, r#"<rect {plate} fill="{INK}"/>"#)?;
    writeln!(
        out,
        r##"<text x="{x}" y="{}" font-size="30" font-weight="bold" fill="#fff">{number}</text>"##,
        y + 10
    )
}
