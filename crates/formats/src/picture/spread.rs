//! Floors side by side: which part of each is shown, and where.

use std::ops::Range;

use levelsmith_core::Point;
use levelsmith_core::level::Place;

use super::palette::TEXT;
use super::pen::{Pen, Xy, moved};

/// The part of a floor that is shown, in tiles or in cells.
#[derive(Clone, Copy)]
pub(crate) struct Pane {
    pub floor: u32,
    pub first: Point,
    pub last: Point,
    /// The pixel of its top left corner.
    origin: Xy,
}

impl Pane {
    pub fn new(floor: u32, first: Point, last: Point) -> Self {
        Self { floor, first, last, origin: [0.0; 2] }
    }

    /// For each floor that has any of `places`, the smallest pane around them.
    pub fn around(places: impl Iterator<Item = Place>) -> Vec<Self> {
        let mut panes = std::collections::BTreeMap::new();
        for place in places {
            let Self { first, last, .. } = panes.entry(place.floor).or_insert(Self::new(
                place.floor,
                place.point(),
                place.point(),
            ));
            *first = Point::new(first.x.min(place.x), first.y.min(place.y));
            *last = Point::new(last.x.max(place.x), last.y.max(place.y));
        }
        panes.into_values().collect()
    }

    pub fn columns(&self) -> Range<i32> {
        self.first.x..self.last.x + 1
    }

    pub fn rows(&self) -> Range<i32> {
        self.first.y..self.last.y + 1
    }
}

pub(crate) struct Spread {
    /// In the order of their floors.
    panes: Vec<Pane>,
    /// Pixels a tile or a cell.
    pub unit: f32,
    /// In pixels.
    pub size: Xy,
    /// The height of the floors' titles, or 0.
    title: f32,
}

impl Spread {
    /// Up to three floors stand in a row, and more in several.
    fn per_row(panes: &[Pane]) -> usize {
        if panes.len() <= 3 { panes.len().max(1) } else { (panes.len() - 1).isqrt() + 1 }
    }

    /// The longer side of what `panes` come to, in their units.
    pub fn side(panes: &[Pane]) -> u32 {
        let size = Self::arranged(panes.to_vec(), 1, 0.0, 0.0).size;
        size[0].max(size[1]) as u32
    }

    /// Several floors get titles, and a margin if they have none.
    pub fn new(panes: Vec<Pane>, unit: u32, margin: f32) -> Self {
        let title = (Self::side(&panes) as f32 * unit as f32 / 36.0).max(36.0).round();
        match panes.len() {
            1 => Self::arranged(panes, unit, margin, 0.0),
            _ => Self::arranged(panes, unit, margin.max((title / 2.0).round()), title),
        }
    }

    pub fn arranged(mut panes: Vec<Pane>, unit: u32, margin: f32, title: f32) -> Self {
        let (unit, per_row) = (unit as f32, Self::per_row(&panes));
        let mut size = [0.0f32, margin];
        for row in panes.chunks_mut(per_row) {
            let (mut left, top) = (margin, size[1] + title);
            for pane in row {
                pane.origin = [left, top];
                left += (pane.columns().len() as f32 * unit).max(3.0 * title) + margin;
                size = [
                    size[0].max(left),
                    size[1].max(top + pane.rows().len() as f32 * unit + margin),
                ];
            }
        }
        Self { panes, unit, size, title }
    }

    pub fn panes(&self) -> &[Pane] {
        &self.panes
    }

    /// The top left pixel of a tile or cell.
    pub fn corner(&self, pane: &Pane, at: Point) -> Xy {
        let Point { x, y } = at - pane.first;
        moved(pane.origin, [x as f32, y as f32], self.unit)
    }

    /// The middle of a tile or cell, if it is shown.
    pub fn middle(&self, place: Place) -> Option<Xy> {
        let pane =
            &self.panes[self.panes.binary_search_by_key(&place.floor, |pane| pane.floor).ok()?];
        (pane.columns().contains(&place.x) && pane.rows().contains(&place.y))
            .then(|| moved(self.corner(pane, place.point()), [0.5; 2], self.unit))
    }

    pub(super) fn write_titles(&self, pen: &mut Pen) {
        for pane in self.panes.iter().filter(|_| self.title > 0.0) {
            let left = moved(pane.origin, [0.1, -0.6], self.title);
            if pen.sees([left], self.title) {
                pen.write(&format!("Floor {}", pane.floor), left, 0.56 * self.title, TEXT);
            }
        }
    }
}
