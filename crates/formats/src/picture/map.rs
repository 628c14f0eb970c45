//! The map of a dungeon: its areas, the locks between them and what lies in them.

use std::collections::{BTreeMap, HashMap};

use levelsmith_core::level::atlas::{Area, Conduit, Role};
use levelsmith_core::level::{Atlas, Place};
use levelsmith_core::wording::{counted, thousands};
use levelsmith_core::{Direction, Level, Point};

use super::icons::{Icon, Icons};
use super::outline::{INSET, outline};
use super::palette::{self, BACKDROP, Colour, FAINT_TEXT, TEXT, WAY, blend, darker, lighter};
use super::panel::Row;
use super::pen::{Pen, Xy, disc, halfway, line, moved, polygons, slab};
use super::sheet::Scene;
use super::spread::{Pane, Spread};
use crate::survey::{Survey, tiles_of};

/// With fewer pixels a cell, nobody could read numbers.
const LEGIBLE: f32 = 28.0;

pub(super) struct MapView<'a> {
    level: &'a Level,
    survey: Survey<'a>,
    spread: Spread,
    /// By area.
    pub tints: Vec<Colour>,
    deepest_zone: u32,
    /// The two cells of each door, and its icons.
    pub doors: Vec<([Place; 2], Vec<Icon<'a>>)>,
    /// By cell.
    pub things: Vec<(Place, Vec<Icon<'a>>)>,
    /// The cells of the door that stands on a tile.
    doorways: HashMap<Place, [Place; 2]>,
}

impl<'a> MapView<'a> {
    /// A cell is two tiles wide, as it is in a schematic.
    pub fn new(level: &'a Level, atlas: &'a Atlas, scale: Option<u32>) -> Self {
        let (survey, icons) = (Survey::new(level, atlas), Icons::new(level));
        let (mut doors, mut doorways, mut things) = (Vec::new(), HashMap::new(), BTreeMap::new());
        for (way, entities) in atlas.connections.iter().zip(&survey.doors) {
            if way.kind == Conduit::Door {
                let signs = entities.iter().flat_map(|(entity, _)| icons.of(entity));
                doors.push((way.rooms, signs.filter(|&icon| icon != Icon::Door).collect()));
                let tiles = entities.iter().flat_map(|(entity, _)| tiles_of(entity));
                doorways.extend(tiles.map(|tile| (tile, way.rooms)));
            }
        }
        for entity in &survey.contents {
            let cell = atlas.cell_of(entity.place());
            let (_, signs) =
                things.entry((cell.floor, cell.y, cell.x)).or_insert((cell, Vec::new()));
            signs.extend(icons.of(entity).into_iter().filter(|&icon| icon != Icon::Door));
        }
        let things: Vec<_> = things.into_values().collect();

        let rooms = atlas.areas.iter().flat_map(|area| area.rooms.iter().copied());
        let panes = Pane::around(rooms.chain(things.iter().map(|&(cell, _)| cell)));
        let side = Spread::side(&panes);
        let cell = scale
            .map_or((1500 / side).clamp(56, 104).min((8192 / side).max(12)), |scale| 2 * scale);
        let spread = Spread::new(panes, cell, (0.55 * cell as f32).round());

        let (tints, deepest_zone) = survey.tints();
        Self { level, survey, spread, tints, deepest_zone, doors, things, doorways }
    }

    pub fn icons(&self) -> impl Iterator<Item = Icon<'a>> {
        let (doors, things) =
            (self.doors.iter().map(|door| &door.1), self.things.iter().map(|thing| &thing.1));
        doors.chain(things).flatten().copied()
    }

    pub fn area_at(&self, cell: Place) -> Option<u32> {
        self.survey.area_at(cell)
    }

    pub fn panel_rows(&self) -> Vec<Row<'a>> {
        let Atlas { areas, measures, .. } = self.survey.atlas;
        let rooms = areas.iter().map(|area| area.rooms.len() as u64).sum();
        let mut rows = vec![Row::Title("Dungeon".into(), TEXT)];
        rows.extend(self.level.seed().map(|seed| Row::Note(format!("Seed {seed}"))));
        rows.extend([
            Row::Rule,
            Row::Figure("Areas", thousands(areas.len() as u64)),
            Row::Figure("Rooms", thousands(rooms)),
            Row::Figure("Critical path", counted(measures.critical_path.into(), "area")),
            Row::Figure("Backtracking", format!("{}%", measures.backtracking)),
            Row::Figure("Choices", thousands(measures.choices.into())),
            Row::Rule,
        ]);
        rows.extend(Row::legend(self.icons()));
        if let deepest @ 1.. = self.deepest_zone {
            let steps = deepest.min(11);
            let tints = (0..=steps)
                .map(|step| palette::of_area(Role::Plain, step * deepest / steps, deepest));
            let words = ["Open".into(), format!("Behind {}", counted(deepest.into(), "lock"))];
            rows.extend([Row::Rule, Row::Scale(tints.collect(), words)]);
        }
        rows
    }

    /// A dot in each cell, and the cells' numbers along two edges.
    fn paint_grid(&self, pen: &mut Pen, pane: &Pane) {
        let (unit, faint) = (self.spread.unit, blend(BACKDROP, FAINT_TEXT, 0.6));
        let middle = |x, y| moved(self.spread.corner(pane, Point::new(x, y)), [0.5; 2], unit);
        let mut number = |number: i32, at: Xy| {
            if pen.sees([at], unit) {
                pen.write_centred(&number.to_string(), at, 0.14 * unit, faint);
            }
        };
        pane.columns().for_each(|x| number(x, moved(middle(x, pane.last.y), [0.0, 0.72], unit)));
        pane.rows().for_each(|y| number(y, moved(middle(pane.first.x, y), [-0.72, 0.0], unit)));
        for y in pane.rows() {
            if pen.sees([middle(pane.first.x, y)], unit) {
                pane.columns().for_each(|x| {
                    pen.fill(&disc(middle(x, y), 0.022 * unit), lighter(BACKDROP, 0.13))
                });
            }
        }
    }

    fn paint_area(&self, pen: &mut Pen, number: u32, area: &Area) {
        let (unit, tint) = (self.spread.unit, self.tints[number as usize]);
        let rooms =
            || area.rooms.iter().filter_map(|&room| Some((room, self.spread.middle(room)?)));
        if !pen.sees(rooms().map(|(_, middle)| middle), unit) {
            return;
        }
        let shape = polygons(
            &outline(area, |cell| self.area_at(cell) == Some(number), &self.spread),
            0.17 * unit,
        );
        pen.at([0.0, 0.05 * unit], 1.0).fill(&shape, darker(tint, 0.45));
        pen.fill(&shape, tint);
        if unit < LEGIBLE {
            return;
        }
        for (room, middle) in rooms() {
            for (side, [x, y]) in [(Direction::East, [1.0, 0.0]), (Direction::South, [0.0, 1.0])] {
                if self.area_at(room.step(side)) == Some(number) {
                    let ends = [-0.27, 0.27].map(|along| {
                        moved(moved(middle, [x, y], unit / 2.0), [y, x], along * unit)
                    });
                    pen.dotted(&line(&ends, 0.0), 0.022 * unit, darker(tint, 0.22));
                }
            }
        }
        if let Some((_, middle)) = rooms().min_by_key(|(room, _)| (room.y, room.x)) {
            let size = (0.16 * unit).max(9.0);
            let left = moved(moved(middle, [-0.325, -0.335], unit), [0.0, 0.4], size);
            pen.write(&number.to_string(), left, size, darker(tint, 0.72));
        }
    }

    fn between(&self, [from, to]: [Place; 2]) -> Option<Xy> {
        Some(halfway(self.spread.middle(from)?, self.spread.middle(to)?))
    }

    /// A passage in the tints of its two areas.
    fn paint_passage(&self, pen: &mut Pen, cells: [Place; 2]) {
        let (Some(middle), unit) = (self.between(cells), self.spread.unit) else { return };
        if pen.sees([middle], unit) {
            let Point { x, y } = cells[1].point() - cells[0].point();
            let pen = &mut pen.facing(middle, [x as f32 * unit, y as f32 * unit]);
            for (cell, [from, to]) in
                cells.into_iter().zip([[-INSET - 0.02, 0.01], [0.0, INSET + 0.02]])
            {
                let tint = self.area_at(cell).map_or(WAY, |area| self.tints[area as usize]);
                pen.fill(&slab([from, -0.11], [to, 0.11], 0.0), tint);
            }
        }
    }
}

impl Scene for MapView<'_> {
    fn spread(&self) -> &Spread {
        &self.spread
    }

    fn spot(&self, tile: Place) -> Place {
        match self.level.size().contains(tile.point()) {
            true => self.survey.atlas.cell_of(tile),
            false => Place { x: -1, ..tile },
        }
    }

    fn position(&self, tile: Place) -> Option<Xy> {
        self.doorways
            .get(&tile)
            .map_or(self.spread.middle(self.spot(tile)), |&cells| self.between(cells))
    }

    fn icon_size(&self) -> f32 {
        0.35 * self.spread.unit
    }

    fn paint_ground(&mut self, pen: &mut Pen) {
        self.spread.write_titles(pen);
        for pane in self.spread.panes().iter().filter(|_| self.spread.unit >= LEGIBLE) {
            self.paint_grid(pen, pane);
        }
        (0..)
            .zip(&self.survey.atlas.areas)
            .for_each(|(number, area)| self.paint_area(pen, number, area));
        self.doors.iter().for_each(|&(cells, _)| self.paint_passage(pen, cells));
    }

    fn paint_icons(&self, pen: &mut Pen) {
        let unit = self.spread.unit;
        for (cell, icons) in &self.things {
            if let Some(middle) = self.spread.middle(*cell) {
                pen.cluster(icons, moved(middle, [0.0, 0.03], unit), 0.44 * unit, 0.62 * unit);
            }
        }
        for (cells, icons) in &self.doors {
            let Some(middle) = self.between(*cells) else { continue };
            // Several signs stand in a row along the wall.
            let along = if cells[0].y == cells[1].y { [0.0, 1.0] } else { [1.0, 0.0] };
            let size = self.icon_size().min(0.9 * unit / icons.len() as f32);
            for (index, &icon) in icons.iter().enumerate() {
                let offset = index as f32 - (icons.len() - 1) as f32 / 2.0;
                pen.cluster(&[icon], moved(middle, along, offset * size), size, size);
            }
        }
    }
}
