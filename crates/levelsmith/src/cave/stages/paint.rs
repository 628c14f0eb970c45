//! A stage as a picture: what each cell is, and how it came to be so.

use std::cmp::Reverse;

use levelsmith_core::Regions;

use super::figures::only_in;
use super::{Making, Pass};
use crate::{BitGrid, Point, Size};

/// What [`Making::paint`] says of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Paint {
    /// Rock.
    Rock,
    /// Floor.
    Floor,
    /// Floor that was rock a stage ago.
    Opened,
    /// Rock that was floor a stage ago.
    Closed,
    /// Rock on the border of a Voronoi cell.
    Border,
    /// Rock where a region was filled in.
    Filled,
    /// The floor of a tunnel.
    Tunnel,
    /// The floor of a loop.
    Loop,
    /// The floor of a secret room, or of the way to it.
    Secret,
    /// The floor of the largest region. Smaller ones have the numbers after it, and past 255 use
    /// those again.
    Region = 16,
}

impl Making {
    /// Writes a [`Paint`] for each cell of a stage, row by row. Regions, tunnels and the rest keep
    /// theirs in later stages, so the last one tells how every cell came to be.
    ///
    /// # Panics
    /// If there is no such stage, or `cells` is not as long as the cave has tiles.
    pub fn paint(&self, stage: usize, cells: &mut [u8]) {
        let (stages, now) = (&self.stages[..=stage], &self.stages[stage]);
        assert_eq!(cells.len() as u64, now.floor.size().area());
        now.floor.unpack_all([Paint::Rock as u8, Paint::Floor as u8], cells);
        let mut canvas = Canvas { cells, width: now.floor.size().width as usize };

        if let Some(first) = stages.iter().position(|stage| stage.pass == Pass::Regions) {
            let (places, side) = self.places.as_ref().expect("regions were found in them");
            canvas.regions(places, *side);
            for (before, after) in stages[first..].iter().zip(&stages[first + 1..]) {
                let paint = match after.pass {
                    Pass::Tunnels => Paint::Tunnel,
                    Pass::Loops => Paint::Loop,
                    _ => Paint::Secret,
                };
                canvas.changes(&before.floor, &after.floor, paint, Paint::Filled);
            }
        } else {
            if let Some(diagram) = self.diagram.as_ref().filter(|_| now.pass == Pass::Voronoi) {
                canvas.fill(&only_in(diagram, &now.floor), Paint::Border);
            }
            if let [.., before, _] = stages {
                canvas.changes(&before.floor, &now.floor, Paint::Opened, Paint::Closed);
            }
        }
    }
}

struct Canvas<'a> {
    cells: &'a mut [u8],
    width: usize,
}

impl Canvas<'_> {
    fn set(&mut self, at: Point, paint: u8) {
        self.cells[at.y as usize * self.width + at.x as usize] = paint;
    }

    fn fill(&mut self, cells: &BitGrid, paint: Paint) {
        cells.ones().for_each(|at| self.set(at, paint as u8));
    }

    fn changes(&mut self, before: &BitGrid, after: &BitGrid, opened: Paint, closed: Paint) {
        self.fill(&only_in(after, before), opened);
        self.fill(&only_in(before, after), closed);
    }

    /// Paints all that a body `side` cells wide covers from each region of `places`.
    fn regions(&mut self, places: &BitGrid, side: u32) {
        let regions = Regions::of(places);
        let mut by_area: Vec<_> = (0..regions.count() as usize).collect();
        by_area.sort_by_key(|&region| Reverse(regions.areas()[region]));
        let mut paints = vec![Paint::Region as u8; by_area.len()];
        for (region, paint) in
            by_area.into_iter().skip(1).zip((Paint::Region as u8 + 1..=u8::MAX).cycle())
        {
            paints[region] = paint;
        }

        let (mut before, mut paint) = (None, 0);
        for at in places.ones() {
            // A run has one region, and needs only the last column of each further body.
            let is_in_run = before.replace(at) == Some(at - Point::new(1, 0));
            if !is_in_run {
                paint = paints[regions.at(at).expect("it is a place") as usize];
            }
            let skipped = if is_in_run { side - 1 } else { 0 };
            for part in Size::new(side - skipped, side).points() {
                self.set(at + part + Point::new(skipped as i32, 0), paint);
            }
        }
    }
}
