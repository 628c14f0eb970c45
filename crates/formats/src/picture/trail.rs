//! A play over a picture: its trail, its numbered deeds, and the doors that stay shut.

use std::collections::HashMap;

use levelsmith_core::Walk;
use levelsmith_core::wording::{counted, thousands};

use super::lettering::{shortened, width};
use super::palette::{Colour, OUTLINE, TRAILS, WHITE, darker};
use super::panel::Row;
use super::pen::{Pen, Xy, bearing, disc, line, moved, polygon};

/// Of a longer play, the list has the first and the last deeds.
const LISTED: [usize; 2] = [10, 14];

/// More numbers at one spot would hide the picture.
const NUMBERS_AT_A_SPOT: usize = 3;

/// A long trail is drawn in pieces of so many points, so that a band can skip most of them.
const PIECE: usize = 64;

pub(super) struct Trail {
    colour: Colour,
    /// The size of the picture's icons.
    size: f32,
    /// Stretches that are walked, each on the right of its way so that there and back both show.
    stretches: Vec<Vec<Xy>>,
    leaps: Vec<[Xy; 2]>,
    numbers: Vec<(Xy, Vec<usize>)>,
    barred: Vec<Xy>,
    end: Option<Xy>,
}

/// The deeds that a list has room for, by their numbers from 1, with `None` for the gap.
pub(crate) fn listed<Spot>(walk: &Walk<Spot>) -> Vec<(Option<usize>, String)> {
    let mut deeds: Vec<_> =
        (1..).map(Some).zip(walk.deeds.iter().map(|(_, words)| shortened(words, 120))).collect();
    if let skipped @ 2.. = deeds.len().saturating_sub(LISTED[0] + LISTED[1]) {
        deeds.splice(
            LISTED[0]..LISTED[0] + skipped,
            [(None, format!("… {} more …", thousands(skipped as u64)))],
        );
    }
    deeds
}

pub(crate) fn title<Spot>(walk: &Walk<Spot>) -> &'static str {
    if walk.is_trap { "A trap" } else { "A winning play" }
}

pub(super) fn panel_rows<'a, Spot>(walk: &Walk<Spot>) -> Vec<Row<'a>> {
    let colour = TRAILS[usize::from(walk.is_trap)];
    let steps = counted(walk.trail.len().saturating_sub(1) as u64, "step");
    let note =
        if walk.is_trap { format!("After {steps}, the goal is out of reach") } else { steps };
    let mut rows = vec![Row::Title(title(walk).into(), colour), Row::Note(note)];
    rows.extend((!walk.deeds.is_empty()).then_some(Row::Rule));
    rows.extend(listed(walk).into_iter().map(|(number, words)| match number {
        Some(number) => Row::Deed(number.to_string(), darker(colour, 0.25), words),
        None => Row::Note(words),
    }));
    rows.extend(
        (!walk.barred.is_empty()).then(|| Row::Note("What is crossed out stays shut.".into())),
    );
    rows
}

impl Trail {
    /// `step` gives a spot's place on the trail, `position` that of what stands there, and
    /// `is_leap` tells a link from a step.
    pub fn new<Spot: Copy>(
        walk: &Walk<Spot>,
        size: f32,
        step: impl Fn(Spot) -> Option<Xy>,
        position: impl Fn(Spot) -> Option<Xy>,
        is_leap: impl Fn(Spot, Spot) -> bool,
    ) -> Self {
        let (mut stretches, mut leaps) = (Vec::<Vec<Xy>>::new(), Vec::new());
        let mut last: Option<(Spot, Xy)> = None;
        for &spot in &walk.trail {
            let here = step(spot);
            match (last, here, stretches.last_mut()) {
                (_, None, _) => {}
                (Some((from, _)), Some(here), Some(stretch)) if !is_leap(from, spot) => {
                    stretch.extend((stretch.last() != Some(&here)).then_some(here));
                }
                (_, Some(here), _) => {
                    leaps.extend(last.map(|(_, from)| [from, here]));
                    stretches.push(vec![here]);
                }
            }
            last = here.map(|here| (spot, here));
        }
        let (mut numbers, mut places) = (Vec::<(Xy, Vec<usize>)>::new(), HashMap::new());
        for (number, (index, _)) in (1..).zip(&walk.deeds) {
            let Some(at) = walk.trail.get(*index).copied().and_then(&position) else { continue };
            let place = *places.entry(at.map(f32::to_bits)).or_insert(numbers.len());
            numbers.extend((place == numbers.len()).then(|| (at, Vec::new())));
            numbers[place].1.push(number);
        }
        Self {
            colour: TRAILS[usize::from(walk.is_trap)],
            size,
            stretches: stretches.iter().map(|points| keep_right(points, 0.16 * size)).collect(),
            leaps,
            numbers,
            barred: walk.barred.iter().filter_map(|&spot| position(spot)).collect(),
            end: last.map(|(_, at)| at),
        }
    }

    pub fn paint_line(&self, pen: &mut Pen) {
        let thickness = (0.15 * self.size).max(2.0);
        for ends in self.leaps.iter().filter(|ends| ends[0] != ends[1]) {
            if pen.sees(*ends, self.size) {
                pen.dotted(&line(ends, 0.0), thickness, self.colour);
            }
        }
        for (breadth, colour) in
            [(1.6 * thickness, darker(self.colour, 0.6)), (thickness, self.colour)]
        {
            for points in &self.stretches {
                for start in (0..points.len()).step_by(PIECE) {
                    let piece = &points[start..points.len().min(start + PIECE + 1)];
                    if pen.sees(piece.iter().copied(), self.size) {
                        pen.stroke(&line(piece, 0.4 * self.size), breadth, colour);
                    }
                }
            }
        }
        let (head, mut walked) = (polygon(&[[-1.1, -1.3], [1.5, 0.0], [-1.1, 1.3]], 0.2), 0.0);
        for pair in self.stretches.iter().flat_map(|points| points.windows(2)) {
            let (way, length) = bearing(pair[0], pair[1]);
            walked += length;
            if walked > 4.0 * self.size && length > thickness * 2.5 {
                walked = 0.0;
                let at = moved(pair[0], way, length / 3.0);
                if pen.sees([at], self.size) {
                    let pen = &mut pen.facing(at, way.map(|part| part * thickness));
                    pen.stroke(&head, 0.6, darker(self.colour, 0.6));
                    pen.fill(&head, self.colour);
                }
            }
        }
    }

    pub fn paint_marks(&self, pen: &mut Pen) {
        let size = self.size;
        if let Some(end) = self.end {
            pen.stroke(&disc(end, 0.8 * size), 0.24 * size, OUTLINE);
            pen.stroke(&disc(end, 0.8 * size), 0.14 * size, self.colour);
        }
        for &at in &self.barred {
            if pen.sees([at], size) {
                let cross = [[-0.38, -0.38, 0.38, 0.38], [-0.38, 0.38, 0.38, -0.38]];
                pen.at(at, size).hatch(&cross, 0.22, WHITE);
                pen.at(at, size).hatch(&cross, 0.13, TRAILS[1]);
            }
        }
        let letters = (0.46 * size).max(12.0);
        for (at, numbers) in &self.numbers {
            if pen.sees([*at], 2.0 * (size + letters)) {
                let shown: Vec<_> =
                    numbers.iter().take(NUMBERS_AT_A_SPOT).map(usize::to_string).collect();
                let text = shown.join(",") + if numbers.len() > shown.len() { "…" } else { "" };
                let middle = [
                    at[0] + 0.3 * size + width(&text, letters) / 2.0,
                    at[1] - 0.45 * size - 0.4 * letters,
                ];
                pen.tag(&text, middle, letters, [WHITE, darker(self.colour, 0.25)]);
            }
        }
    }
}

/// A line that runs `gap` to the right of `points`.
fn keep_right(points: &[Xy], gap: f32) -> Vec<Xy> {
    let right = |pair: &[Xy]| bearing(pair[0], pair[1]).0;
    let normals: Vec<Xy> = points.windows(2).map(right).map(|[x, y]| [-y, x]).collect();
    let mut shifted = Vec::new();
    for (index, &point) in points.iter().enumerate().filter(|_| !normals.is_empty()) {
        let [before, after] =
            [index.saturating_sub(1), index.min(normals.len() - 1)].map(|index| normals[index]);
        match 1.0 + before[0] * after[0] + before[1] * after[1] {
            ..0.5 => shifted.extend([before, after].map(|normal| moved(point, normal, gap))),
            likeness => shifted.push(moved(point, moved(before, after, 1.0), gap / likeness)),
        }
    }
    shifted
}
