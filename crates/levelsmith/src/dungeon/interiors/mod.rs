//! Gives the rooms of a layout their tiles.
//!
//! The openings between rooms are settled first. Each room is then drawn alone, with all its floor
//! in reach of all its openings, so an area of any shape holds together.

mod canvas;
mod face;
mod floorplan;
mod patch;
mod rect;
mod sheets;
mod templates;
#[cfg(test)]
mod tests;
mod themes;
mod things;

use levelsmith_core::Stream;
pub use levelsmith_core::template::Templates;
use rayon::prelude::*;

use self::canvas::Canvas;
use self::floorplan::Floorplan;
use self::patch::Patch;
use self::sheets::Sheets;
use self::templates::Catalog;
use self::themes::Themes;
use self::things::{Part, Things};
use super::{Dungeon, Layout, Win};
use crate::{Error, Level, Point, Rejection, Result, Seed, Size};

/// The rooms that threads draw together. Fewer are not worth waking them.
const BATCH: usize = 512;

/// The way in which rooms get their tiles.
pub(super) struct Interiors {
    room_size: Size,
    method: Method,
}

enum Method {
    Themes(Themes),
    Templates(Catalog),
}

impl Interiors {
    /// None if the level is to be a schematic.
    pub fn new(params: &Dungeon) -> Result<Option<Self>> {
        if !params.interiors {
            return Ok(None);
        }
        let Some(templates) = &params.templates else {
            let room_size = params.room_size.unwrap_or(themes::USUAL_SIZE);
            verify_size(room_size, themes::LEAST_SIDE, "room_size")?;
            return Ok(Some(Self { room_size, method: Method::Themes(Themes::new(params)) }));
        };
        let room_size = params.room_size.map_or_else(|| templates::common_size(templates), Ok)?;
        let param = if params.room_size.is_some() { "room_size" } else { "templates" };
        verify_size(room_size, templates::LEAST_SIDE, param)?;
        let catalog = Catalog::new(templates, room_size)?;
        if params.graph.is_none() && params.from.is_none() && params.win != Win::Boss {
            catalog.verify_way_past_boss()?;
        }
        Ok(Some(Self { room_size, method: Method::Templates(catalog) }))
    }

    pub fn room_size(&self) -> Size {
        self.room_size
    }

    /// The level of a layout. Only templates can fail to fit, and do so before any tile is drawn.
    pub fn furnish(&self, mut layout: Layout, seed: Seed) -> Result<Level, Rejection> {
        layout.atlas.room_size = Some(self.room_size);
        let mut plan = Floorplan::new(&layout, self.room_size);
        let things = Things::new(&layout, &plan);
        let areas = &mut layout.atlas.areas;
        let (sheets, tiles) = match &self.method {
            Method::Themes(themes) => {
                let scheme = themes.prepare(areas, &mut plan, &things, seed);
                build(&plan, &things, seed, |room, stream| {
                    scheme.draw(&plan, room, &things, stream)
                })
            }
            Method::Templates(catalog) => {
                let choice = catalog.fit(areas, &mut plan, &things, seed)?;
                build(&plan, &things, seed, |room, _| choice[room].draw(&plan.rooms[room]))
            }
        };
        layout.atlas.boss = things.any(Part::Boss).then(|| face::draw(seed.stream("face")));

        let mut level = sheets.into_level();
        level.entities = things::entities(&mut layout, &plan, &tiles);
        level.atlas = Some(layout.atlas);
        Ok(level)
    }
}

/// The floors with every room on them, and the tile of each thing.
fn build(
    plan: &Floorplan,
    things: &Things,
    seed: Seed,
    draw: impl Fn(usize, &mut Stream) -> Canvas + Sync,
) -> (Sheets, Vec<Point>) {
    let (mut sheets, mut tiles) = (Sheets::new(plan), vec![Point::default(); things.count()]);
    let seed = seed.fork("interiors");
    let finish = |number: usize| {
        let mut stream = seed.at(number as i64).stream("room");
        let canvas = draw(number, &mut stream);
        (number, things::stand(things.of(number), &canvas, &mut stream), canvas)
    };
    let mut paste = |(number, stands, canvas): (usize, Vec<(usize, Point)>, Canvas)| {
        let room = &plan.rooms[number];
        stands.into_iter().for_each(|(thing, tile)| tiles[thing] = plan.corner(room) + tile);
        sheets.paste(plan, room, &canvas);
    };
    for first in (0..plan.rooms.len()).step_by(BATCH) {
        let batch = first..plan.rooms.len().min(first + BATCH);
        if batch.len() == BATCH && rayon::current_num_threads() > 1 {
            batch.into_par_iter().map(finish).collect::<Vec<_>>().into_iter().for_each(&mut paste);
        } else {
            batch.map(finish).for_each(&mut paste);
        }
    }
    sheets.stitch(plan);
    (sheets, tiles)
}

fn verify_size(size: Size, least: u32, param: &str) -> Result<()> {
    let most = Patch::MAX_SIDE;
    if size.short_side() >= least && size.width.max(size.height) <= most {
        return Ok(());
    }
    Err(Error::input(format!("rooms are {size}, but a side has {least} to {most} tiles"))
        .with_help("the size counts the ring of wall; for more space, use more --rooms an area")
        .blaming(param))
}
