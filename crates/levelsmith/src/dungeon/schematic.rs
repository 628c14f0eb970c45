//! A layout as a level of one tile a room, with walls and doors between.

use super::Dungeon;
use super::layout::{Layout, links};
use super::plot::Plot;
use crate::level::atlas::Conduit;
use crate::level::{Atlas, Entity, EntityKind, Floor, Legend, Place, Tiles};
use crate::{BitGrid, Direction, Generator, Level, Size};

pub(super) fn draw(layout: Layout) -> Level {
    let Layout { atlas, floors, doors, contents, .. } = layout;
    let [width, height] = Atlas::extent(atlas.grid, None);
    let size = Size::new(width as u32, height as u32);
    let mut grids: Vec<_> = (0..floors).map(|_| BitGrid::new(size)).collect();
    let mut dig = |tile: Place| grids[tile.floor as usize].set(tile.point(), true);
    let tile_of = |room: Place| Place::new(atlas.corner(room), room.floor);

    let mut plot = Plot::new(atlas.grid, floors);
    for (number, area) in (0..).zip(&atlas.areas) {
        for &room in &area.rooms {
            plot.set(room, Some(number));
            dig(tile_of(room));
            for side in Direction::ALL {
                if plot.area_at(room.step(side)) == Some(number) {
                    dig(tile_of(room).step(side));
                }
            }
        }
    }

    let mut entities = Vec::with_capacity(contents.len() + 2 * doors.len());
    for content in contents {
        entities.push(Entity { at: atlas.corner(content.entity.place()), ..content.entity });
    }
    for (way, door) in atlas.connections.iter().zip(doors) {
        match way.direction().filter(|_| way.kind == Conduit::Door) {
            Some(side) => {
                let doorway = tile_of(way.rooms[0]).step(side);
                dig(doorway);
                entities.push(Entity::placed(EntityKind::Door(door), doorway));
            }
            None => entities.extend(links(way.rooms.map(tile_of))),
        }
    }

    let floors = grids.into_iter().map(|grid| Floor::flat(Tiles::Bits(grid))).collect();
    let mut level =
        Level::new(Dungeon::NAME, Legend::two_kind(), floors).expect("the size was checked");
    (level.entities, level.atlas) = (entities, Some(atlas));
    level
}
