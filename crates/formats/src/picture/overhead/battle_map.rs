//! The picture of a tabletop map: the ground, with nothing round it and nothing to be picked up.

use std::io::{self, Write};

use levelsmith_core::city::{Adornment, Colours, PowerLine, Skyline, Solid, is_city};
use levelsmith_core::level::EntityKind;
use levelsmith_core::{Direction, Level, Point, Result};

use super::{fill_tiles, tint};
use crate::floorplan::leaves;
use crate::picture::failure;
use crate::picture::icons::Icons;
use crate::picture::palette::{OUTLINE, WOOD, darker, lighter};
use crate::picture::pen::{Pen, Xy, line, moved, slab};
use crate::picture::sheet::Sheet;
use crate::picture::spread::Spread;
use crate::picture::terrain::Terrain;
use crate::unwritable;

pub(crate) fn write(level: &Level, spread: &Spread, out: &mut impl Write) -> io::Result<()> {
    let sheet = Sheet::new(spread.size, None).map_err(unwritable)?;
    if is_city(level) {
        let roofs = Roofs::of(level).map_err(unwritable)?;
        let origin = spread.corner(&spread.panes()[0], Point::default());
        return sheet.write(out, |pen| roofs.paint(pen, spread, origin)).map_err(failure);
    }
    let (mut terrain, icons, unit) =
        (Terrain::new(level, spread.unit as u32), Icons::new(level), spread.unit);
    let (mut doors, mut signs) = (Vec::new(), Vec::new());
    for entity in &level.entities {
        let Some(middle) = spread.middle(entity.place()) else { continue };
        if matches!(entity.kind, EntityKind::Door(_)) {
            let origin = moved(middle, [entity.at.x as f32 + 0.5, entity.at.y as f32 + 0.5], -unit);
            let placed = |leaf: [Xy; 2]| leaf.map(|end| moved(origin, end, unit));
            doors.extend(leaves(level, entity).into_iter().map(placed));
        } else if matches!(entity.kind, EntityKind::Link { .. }) || level.is_puzzle() {
            signs.push((middle, icons.of(entity)));
        }
    }
    let painted = sheet.write(out, |pen| {
        terrain.paint(pen, spread);
        for &[from, to] in &doors {
            if pen.sees([from, to], unit) {
                let across = if from[0] == to[0] { [0.17, 0.0] } else { [0.0, 0.17] };
                let leaf = slab(moved(from, across, -unit), moved(to, across, unit), 0.04 * unit);
                pen.fill(&leaf, WOOD);
                pen.stroke(&line(&[from, to], 0.0), 0.04 * unit, darker(WOOD, 0.4));
                pen.stroke(&leaf, 0.06 * unit, OUTLINE);
            }
        }
        signs.iter().for_each(|(middle, icons)| pen.cluster(icons, *middle, unit, unit));
    });
    painted.map_err(failure)
}

pub(in crate::picture) struct Roofs<'a> {
    skyline: Skyline<'a>,
    colours: Colours,
    /// What stands on the roofs, and the wires between them.
    solids: Vec<Solid>,
    wires: Vec<[Xy; 2]>,
}

impl<'a> Roofs<'a> {
    /// Below this many pixels a tile, there is room only for its colour.
    const DETAILED: f32 = 6.0;

    pub fn of(level: &'a Level) -> Result<Self> {
        let (skyline, lines) = (Skyline::of(level)?, PowerLine::all(level)?);
        let on_roofs = Adornment::all(level)?.into_iter().filter(|thing| thing.at.wall.is_none());
        let solids = on_roofs.flat_map(|thing| thing.solids(thing.at.z));
        let solids = solids.chain(lines.iter().flat_map(|line| line.poles(&skyline))).collect();
        let wires = lines.iter().map(|line| line.wire(&skyline).map(|[x, y, _]| [x, y])).collect();
        Ok(Self { skyline, colours: Colours::of(level)?, solids, wires })
    }

    /// `origin` is the pixel of the map's first corner, which the spread need not show.
    pub fn paint(&self, pen: &mut Pen, spread: &Spread, origin: Xy) {
        let colour = |at: Point| {
            let (height, top) =
                (self.skyline.height(at), self.colours.top(at, self.skyline.height(at)));
            if height > 0 { darker(top, 0.05 * (6 - height) as f32) } else { lighter(top, 0.12) }
        };
        fill_tiles(pen, spread, |_, at| colour(at));
        if spread.unit < Self::DETAILED {
            return;
        }
        let pen = &mut pen.at(origin, spread.unit);
        for (pane, y) in spread.panes().iter().flat_map(|pane| pane.rows().map(move |y| (pane, y)))
        {
            if pen.sees([[0.0, y as f32]], 2.0) {
                pane.columns().for_each(|x| self.paint_edges(pen, Point::new(x, y)));
            }
        }
        for &Solid { least: [left, top, _], most: [right, bottom, _], colour, .. } in &self.solids {
            if pen.sees([[left, top]], 1.0) {
                tint(pen, [[left, top], [right, bottom]], colour, 1.0);
            }
        }
        for wire in &self.wires {
            if pen.sees(*wire, 1.0) {
                pen.stroke(&line(wire, 0.0), PowerLine::THICKNESS, PowerLine::COLOUR);
            }
        }
    }

    /// A parapet where the column ends, and the shadow of a higher one to the north or west.
    fn paint_edges(&self, pen: &mut Pen, at: Point) {
        let (x, y) = (at.x as f32, at.y as f32);
        for side in Direction::ALL {
            let strip = |width: f32| match side {
                Direction::North => [[x, y], [x + 1.0, y + width]],
                Direction::East => [[x + 1.0 - width, y], [x + 1.0, y + 1.0]],
                Direction::South => [[x, y + 1.0 - width], [x + 1.0, y + 1.0]],
                Direction::West => [[x, y], [x + width, y + 1.0]],
            };
            let rise = self.skyline.height(at + side.step()) - self.skyline.height(at);
            if rise < 0 {
                tint(pen, strip(0.1), darker(self.colours.wall(at), 0.45), 1.0);
            } else if rise > 0 && matches!(side, Direction::North | Direction::West) {
                tint(pen, strip((0.1 + 0.08 * rise as f32).min(0.7)), OUTLINE, 0.25);
            }
        }
    }
}
