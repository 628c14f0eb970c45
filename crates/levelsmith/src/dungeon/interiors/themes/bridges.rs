//! Brings all the floor of a room in reach, so that no theme has to.

use levelsmith_core::Stream;

use super::site::Site;
use crate::dungeon::Style;
use crate::dungeon::interiors::canvas::Canvas;
use crate::dungeon::interiors::patch::Patch;
use crate::dungeon::interiors::rect::Rect;
use crate::level::Look;
use crate::{Direction, Point};

/// The most tiles in a bridge, or in a breach through a wall.
const LONGEST: i32 = 7;

/// The most tiles that are filled in rather than joined.
const NOOK: u32 = 5;

/// Joins what is cut off by straight bridges and breaches, and fills in what is not worth one.
pub(super) fn connect(canvas: &mut Canvas, site: &Site<'_>, stream: &mut Stream) {
    let floor = site.palette.floor;
    if site.style != Style::Cave && !canvas.water().is_empty() {
        bridge_roads(canvas, site);
    }
    let root = match &site.set_piece {
        Some(set_piece) => set_piece.grounds().min,
        None => site.porches.tiles().next().unwrap_or(site.hub.min),
    };
    if !canvas.walkable().has(root) {
        canvas.clear(canvas.patch(Rect::at(root)), floor);
    }
    loop {
        let reached = canvas.walkable().reached_from(root);
        let lost = *canvas.walkable() - reached;
        if lost.is_empty() {
            return;
        }
        let passable =
            canvas.patch(canvas.inner()) - *canvas.walkable() - site.set_piece_tiles(canvas);
        let wanted = worth_a_way(&lost, &site.porches, canvas.inner());
        // A bridge along a seam could meet its twin in the next room, and make a raft.
        let crossable = passable - (site.verges & *canvas.water());
        if let Some(line) = shortest_line(&reached, &crossable, &wanted, stream) {
            canvas.clear(canvas.patch(line), floor);
        } else if !(lost & site.porches).is_empty() {
            canvas.clear(site.roads & passable, floor);
        } else {
            canvas.spots.retain(|&spot| reached.has(spot));
            let shore = lost & canvas.water().grown();
            // Posts that stood there would be left inside the wall.
            let posts = (lost.grown() & passable) - reached.grown() - *canvas.water();
            canvas.paint(&(lost | posts), site.palette.wall);
            return canvas.paint(&shore, Look::Water);
        }
    }
}

/// The parts of `lost` that hold a porch, or are more than a nook.
fn worth_a_way(lost: &Patch, porches: &Patch, room: Rect) -> Patch {
    let (mut left, mut wanted) = (*lost, *lost);
    while let Some(tile) = { left.tiles().next() } {
        let part = left.reached_from(tile);
        left = left - part;
        if part.count_in(room) <= NOOK && (part & *porches).is_empty() {
            wanted = wanted - part;
        }
    }
    wanted
}

/// Bridges the water wherever a road goes straight across it.
fn bridge_roads(canvas: &mut Canvas, site: &Site<'_>) {
    let roads = site.roads - site.set_piece_tiles(canvas);
    let (dry, wet) = (roads & *canvas.walkable(), roads & *canvas.water());
    for way in [Direction::East, Direction::South] {
        let mut front = dry;
        for length in 1..LONGEST {
            front = front.shifted(way.step()) & wet;
            if front.is_empty() {
                break;
            }
            for end in (front & dry.shifted(way.opposite().step())).tiles() {
                canvas.paint(&canvas.patch(line(end, way, length)), Look::Bridge);
            }
        }
    }
}

/// One of the shortest straight lines over `passable` tiles that join `from` and `to`.
fn shortest_line(from: &Patch, passable: &Patch, to: &Patch, stream: &mut Stream) -> Option<Rect> {
    if to.is_empty() {
        return None;
    }
    let mut fronts = Direction::ALL.map(|way| (way, *from));
    fronts.rotate_left(stream.below(4) as usize);
    for length in 1..=LONGEST {
        for (way, front) in &mut fronts {
            *front = front.shifted(way.step()) & *passable;
            if let Some(end) = (*front & to.shifted(way.opposite().step())).any_tile(stream) {
                return Some(line(end, *way, length));
            }
        }
    }
    None
}

/// The `length` tiles that lead toward `way` and stop at `end`.
fn line(end: Point, way: Direction, length: i32) -> Rect {
    Rect::at(end).extended(way.opposite(), length - 1)
}
