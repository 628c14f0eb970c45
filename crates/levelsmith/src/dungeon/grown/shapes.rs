//! The rooms of one area.

use levelsmith_core::Stream;

use super::quota::Quota;
use crate::dungeon::Shape;
use crate::dungeon::plot::Plot;
use crate::level::Place;
use crate::{Direction, Point, Size};

/// Free cells for an area of about `size` rooms, from `entry` on, if it can reach its least size.
pub(super) fn find(
    quota: &Quota,
    plot: &mut Plot,
    entry: Place,
    size: u32,
    stream: &mut Stream,
) -> Option<Vec<Place>> {
    match quota.params.shape {
        _ if size == 1 => Some(vec![entry]),
        Shape::Free => blob(quota, plot, entry, size, stream),
        Shape::Mixed => (size > 3 && stream.chance(0.5))
            .then(|| block(quota, plot, entry, size, stream))
            .flatten()
            .or_else(|| blob(quota, plot, entry, size, stream)),
        Shape::Rectangle | Shape::Line => block(quota, plot, entry, size, stream),
    }
}

fn blob(
    quota: &Quota,
    plot: &mut Plot,
    entry: Place,
    size: u32,
    stream: &mut Stream,
) -> Option<Vec<Place>> {
    let mut rooms = Vec::with_capacity(size as usize);
    rooms.push(entry);
    plot.set(entry, Some(0));
    while rooms.len() < size as usize {
        let (first, turn) = (stream.below(rooms.len() as u32) as usize, stream.below(4) as usize);
        let sides =
            |&room: &Place| (0..4).map(move |side| room.step(Direction::ALL[(turn + side) % 4]));
        let mut beside = rooms[first..].iter().chain(&rooms[..first]).flat_map(sides);
        let Some(cell) = beside.find(|&cell| plot.is_free(cell)) else { break };
        plot.set(cell, Some(0));
        rooms.push(cell);
    }
    rooms.iter().for_each(|&room| plot.set(room, None));
    (rooms.len() >= quota.rooms.least as usize).then_some(rooms)
}

/// Tries rectangles of about `size` cells, then ever smaller ones.
fn block(
    quota: &Quota,
    plot: &Plot,
    entry: Place,
    size: u32,
    stream: &mut Stream,
) -> Option<Vec<Place>> {
    const TRIES: usize = 12;
    let all = &quota.rectangles;
    let up_to = |cells: u64| all.partition_point(|shape| shape.area() <= cells);
    let mut cells = u64::from(size);
    for _ in 0..TRIES {
        let largest = all.get(up_to(cells).saturating_sub(1))?.area();
        let peers = &all[up_to(largest - 1 - largest / 5)..up_to(largest)];
        // Of three, the squarest: most rectangles of a size are slivers.
        let draws = (0..3).map(|_| peers[stream.below(peers.len() as u32) as usize]);
        let shape: Size = draws.max_by_key(|shape| shape.short_side())?;
        let mut inside = stream.point(shape);
        // The entry is on the rim, beside the room that leads to it.
        match stream.below(4) {
            0 => inside.x = 0,
            1 => inside.y = 0,
            2 => inside.x = shape.far_corner().x,
            _ => inside.y = shape.far_corner().y,
        }
        let at = |point: Point| Place::new(entry.point() - inside + point, entry.floor);
        if shape.points().all(|point| plot.is_free(at(point))) {
            let mut rooms: Vec<Place> = shape.points().map(at).collect();
            rooms.sort_by_key(|room| room.point().steps_to(entry.point()));
            return Some(rooms);
        }
        cells -= cells / 8 + u64::from(stream.chance(0.25) && cells > 1);
    }
    None
}
