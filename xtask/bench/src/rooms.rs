//! `rooms --method bsp` beside terrain-forge's BSP, with as many rooms.

use anyhow::Result;
use levelsmith::prelude::*;
use terrain_forge::algorithms::{Bsp, BspConfig};
use terrain_forge::{Algorithm, Grid, Tile};

use crate::contestants::{Command, in_process};
use crate::race::Table;

/// Width, height and the peer's depth: its default, and the one that gives about as many rooms as
/// our default. At 80x50 the two are the same.
const RACES: [(u32, u32, usize); 3] = [(80, 50, 4), (1000, 1000, 4), (1000, 1000, 14)];

pub fn race(table: &Table, command: &Command) -> Result<()> {
    for (width, height, max_depth) in RACES {
        let bsp = Bsp::new(BspConfig { max_depth, ..BspConfig::default() });
        let peer = |seed| {
            let mut grid = Grid::new(width as usize, height as usize);
            bsp.generate(&mut grid, seed);
            grid
        };
        // The peer takes no number of rooms, so we make the most that it makes in a few levels.
        let rooms =
            (0..8).map(|seed| count_rooms(&peer(seed))).fold(0, u32::max).min(1 << max_depth);
        let job = format!("BSP, {rooms} rooms, {width}x{height}");
        let plan = Rooms::default().size((width, height)).rooms(rooms).plan()?;
        let ours = in_process(|seed| plan.generate(seed).expect("the rooms fit"));
        table.race(
            &format!("Library, {job}"),
            ours,
            "terrain-forge",
            in_process(peer),
            Some(2.0),
        )?;

        let flags = format!("--method bsp --size {width}x{height} --rooms {rooms}");
        let ours = command.generator("rooms", flags);
        table.race(&job, ours, "terrain-forge", in_process(peer), Some(2.0))?;
    }
    Ok(())
}

/// The top left corners of floor that is at least 3x3, as all of the peer's rooms are. Corridors
/// that run together may add a few.
fn count_rooms(grid: &Grid<Tile>) -> u32 {
    let is_wide = |at: Point| {
        let mut tiles = Size::new(3, 3).points().map(|step| at + step);
        tiles.all(|tile| grid.get(tile.x, tile.y).is_some_and(Tile::is_floor))
    };
    let is_corner = |&at: &Point| {
        is_wide(at) && !is_wide(at - Point::new(1, 0)) && !is_wide(at - Point::new(0, 1))
    };
    Size::new(grid.width() as u32, grid.height() as u32).points().filter(is_corner).count() as u32
}
