//! Straight corridors, halls, cloisters and suites of chambers.

use levelsmith_core::Stream;

use super::cave::blobs;
use super::site::Site;
use super::{between, halls, one_in, weighted};
use crate::dungeon::interiors::canvas::Canvas;
use crate::dungeon::interiors::patch::Patch;
use crate::dungeon::interiors::rect::{Rect, after};
use crate::dungeon::interiors::things::Part;
use crate::level::Look;
use crate::{Direction, Point};

type Builder = fn(&mut Canvas, &Site<'_>, &mut Stream);

/// From the middle of the largest hall to its corner. A larger one would be all emptiness.
const GREAT_HALL: Point = Point::new(12, 9);

pub(super) fn build(canvas: &mut Canvas, site: &Site<'_>, stream: &mut Stream) {
    let inner = canvas.inner();
    let is_grand = site.chief.is_some_and(|chief| chief.needs_space() || chief == Part::Other);
    let is_humble = u32::from(!is_grand);
    let is_empty = is_humble * u32::from(site.set_piece.is_none());
    let is_large = u32::from(inner.area() > 300);
    let has_space = u32::from(inner.short_side() >= 9);
    let has_court = has_space * u32::from(inner.area() < 900) * is_empty.max(is_large);
    let builders: [(Builder, u32); 4] = [
        (hall, 4),
        (corridors, 2 * is_humble + 3 * is_empty),
        (cloister, 2 * has_court),
        (suite, has_space * (2 * is_empty + 3 * is_large * is_humble)),
    ];
    canvas.paint(&site.ground, Look::Flagstone);
    match &site.waters {
        None => weighted(builders, stream)(canvas, site, stream),
        Some(waters) if waters.moat == 0 => quays(canvas, site, &waters.water, stream),
        Some(_) => hall(canvas, site, stream),
    }

    if !is_grand {
        let by_walls = *canvas.walkable() - canvas.walkable().shrunk() - site.roads;
        let rubble = blobs(canvas, 330, &by_walls, 1, stream) & *canvas.walkable();
        for tile in (rubble - site.roads).tiles().filter(|_| stream.chance(0.75)) {
            canvas.set(tile, Look::Rubble);
        }
    }
}

/// One hall. In a large room it lies round the hub, and has wings.
fn hall(canvas: &mut Canvas, site: &Site<'_>, stream: &mut Stream) {
    let lot = canvas.inner().grown(-site.waters.as_ref().map_or(0, |waters| waters.moat));
    if !lot.middle().widened(GREAT_HALL).holds(lot) {
        let least = site.set_piece.as_ref().map_or(site.hub, |it| it.grounds().grown(2));
        let spare = Point::new(between(0, 5, stream), between(0, 4, stream));
        let rect = site.hub.widened(GREAT_HALL - spare).hull(least).within(lot);
        halls::build(canvas, site, rect, stream);
        return wings(canvas, site, stream);
    }
    let is_free = site.waters.is_none() && site.set_piece.is_none();
    let [x, y] = [lot.width(), lot.height()].map(|side| match is_free {
        true => between(0, (side - 5) / 4, stream) * between(0, 1, stream),
        false => 0,
    });
    halls::build(canvas, site, lot.widened(Point::new(-x, -y)), stream);
}

/// Open floor along both sides of a canal, with rows of posts.
fn quays(canvas: &mut Canvas, site: &Site<'_>, canal: &Patch, stream: &mut Stream) {
    let (inner, banks) = (canvas.inner(), canal.grown());
    let is_large = inner.short_side() > 13;
    let floor = if is_large { banks.grown().grown() } else { canvas.patch(inner) };
    canvas.paint(&floor, Look::Flagstone);
    let is_in_line = |_, middle: Point| (middle.x + middle.y) % 2 == 0;
    let posts = (banks.grown() - banks) & Patch::mirrored(canvas.size, inner, is_in_line);
    let post = weighted([(Look::Pillar, 4), (Look::Brazier, 1)], stream);
    let in_the_way = (site.porches.grown() | site.verges).with(site.hub.grown(1));
    let posts = (posts & *canvas.walkable()) - in_the_way;
    canvas.paint(&if is_large { posts - site.roads } else { posts }, post);
    if is_large {
        wings(canvas, site, stream);
    }
}

/// The roads as they are, or with a carpet down their middle, and wings.
fn corridors(canvas: &mut Canvas, site: &Site<'_>, stream: &mut Stream) {
    let inner = canvas.inner();
    if stream.chance(0.35) && inner.short_side() >= 9 {
        canvas.paint(&site.roads.grown(), Look::Flagstone);
        canvas.paint(&site.roads, Look::Carpet);
    }
    let is_dead_end = site.room.openings().count() < 2;
    if site.set_piece.is_none() && (is_dead_end || stream.chance(0.3)) {
        let most = 1 + inner.short_side() / 7;
        let reach = Point::new(between(1, most + 1, stream), between(1, most, stream));
        halls::build(canvas, site, site.hub.widened(reach).within(inner), stream);
    }
    wings(canvas, site, stream);
}

/// Side corridors by chance. Each ends in a chamber, a niche or other floor.
fn wings(canvas: &mut Canvas, site: &Site<'_>, stream: &mut Stream) {
    for _ in 0..one_in(9, canvas.inner(), stream) {
        let Some(from) = canvas.walkable().any_tile(stream) else { return };
        if !site.waters.as_ref().is_some_and(|waters| waters.water.has(from)) {
            side_corridor(canvas, site, from, Direction::ALL[stream.below(4) as usize], stream);
        }
    }
}

fn side_corridor(
    canvas: &mut Canvas,
    site: &Site<'_>,
    from: Point,
    way: Direction,
    stream: &mut Stream,
) {
    let (inner, floor) = (canvas.inner(), canvas.walkable());
    let (ahead, aside) = (way.step(), after(way).step());
    let across = Point::new(aside.x.abs(), aside.y.abs());
    let at = |steps: i32| Rect::at(from + ahead * steps);
    let is_solid =
        |&steps: &i32| inner.holds(at(steps)) && !floor.touches(at(steps).widened(across));
    let solid = (1..).take_while(is_solid).count() as i32;
    if solid < 2 {
        return;
    }

    let (length, most) =
        (between(1, (solid / 3).min(5), stream), 2 + inner.short_side().min(35) / 7);
    let mut spread = [(); 2].map(|()| between(1, most, stream));
    let mut depth = between(3, 2 * most, stream);
    for _ in 0..4 {
        let front = at(length + 1)
            .shifted(aside * spread[0])
            .hull(at(length + 1).shifted(aside * -spread[1]));
        let chamber = front.extended(way, depth - 1).within(inner);
        if chamber.short_side() >= 2 && chamber.area() >= 6 && !floor.touches(chamber.grown(1)) {
            canvas.paint(&canvas.patch(at(1).hull(at(length))), Look::Flagstone);
            return halls::build(canvas, site, chamber, stream);
        }
        (spread, depth) = (spread.map(|side| between(0, side, stream)), (depth - 1).max(2));
    }
    if floor.has(at(solid + 1).min) && solid < 12 {
        canvas.paint(&canvas.patch(at(1).hull(at(solid))), Look::Flagstone);
    } else if (3..9).contains(&solid) && stream.chance(0.3) {
        canvas.paint(&canvas.patch(at(1).hull(at(solid - 2))), Look::Flagstone);
        canvas.set(at(solid - 1).min, Look::Statue);
    }
}

/// A walk along the walls, round a hall or a pool.
fn cloister(canvas: &mut Canvas, site: &Site<'_>, stream: &mut Stream) {
    let inner = canvas.inner();
    let court = inner.grown(-1 - inner.short_side() / 14);
    canvas.paint(&(canvas.patch(inner) - canvas.patch(court)), Look::Flagstone);
    if site.set_piece.is_none() && court.area() < 150 && stream.chance(0.4) {
        let pool = court.grown(-between(0, 1, stream));
        canvas.paint(&canvas.patch(court), Look::Flagstone);
        canvas.paint(&canvas.patch(pool), Look::Water);
        for side in Direction::ALL {
            canvas.set(pool.edge(side).edge(after(side)).min, Look::Pillar);
        }
    } else {
        halls::build(canvas, site, court.grown(-1), stream);
    }
}

fn suite(canvas: &mut Canvas, site: &Site<'_>, stream: &mut Stream) {
    let largest = between(30, 50, stream) + canvas.inner().area() / 16;
    divide(canvas, site, canvas.inner(), largest, stream);
}

/// Makes chambers of at most `largest` tiles, where walls can be put clear of the site's ground.
fn divide(canvas: &mut Canvas, site: &Site<'_>, rect: Rect, largest: i32, stream: &mut Stream) {
    let is_wide = 4 * rect.width() > between(3, 6, stream) * rect.height();
    let (way, extent) =
        if is_wide { (Direction::East, rect.width()) } else { (Direction::South, rect.height()) };
    let wall_at = |steps| rect.edge(way.opposite()).shifted(way.step() * steps);
    let least = 3.max(extent / 4);
    let mut walls = (0..4).map(|_| wall_at(between(least, extent - 1 - least, stream)));
    let is_clear = |wall: &Rect| site.ground.count_in(*wall) <= 3 && !site.porches.touches(*wall);
    let Some(wall) = (rect.area() > largest && extent >= 7).then(|| walls.find(is_clear)).flatten()
    else {
        return halls::build(canvas, site, rect, stream);
    };
    for side in [way, way.opposite()] {
        divide(canvas, site, wall.shifted(side.step()).hull(rect.edge(side)), largest, stream);
    }
    let floor = canvas.walkable();
    let doorways =
        wall.tiles().filter(|&tile| floor.has(tile + way.step()) && floor.has(tile - way.step()));
    let doorway = doorways.min_by_key(|tile| tile.steps_to(wall.middle().min));
    if let Some(doorway) = doorway.filter(|_| !site.ground.touches(wall)) {
        canvas.set(doorway, Look::Flagstone);
    }
}
