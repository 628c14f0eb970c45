//! What a pen draws over the city: wires, routes, figures and signs.

use levelsmith_core::city::PowerLine;
use levelsmith_core::stealth::Foothold;

use super::camera::Lens;
use super::ray::Xyz;
use super::stage::Stage;
use crate::picture::icons::Icon;
use crate::picture::palette::{Colour, OUTLINE, WHITE, lighter};
use crate::picture::pen::{Pen, Shape, Xy, disc, line, moved, polygon, slab};

pub(super) const GUARD: Colour = [40, 190, 255];
pub(super) const INTRUDER: Colour = [96, 240, 130];

/// How far off a roof or a wall its routes and figures are.
const CLEARANCE: f32 = 0.18;

#[derive(Clone, Copy)]
pub(super) enum Figure<'a> {
    Guard,
    Intruder,
    Sign(Icon<'a>),
}

#[derive(Clone, Copy)]
enum Style {
    /// So many tiles thick. It does not show where it is hidden.
    Wire(f32),
    Route,
}

struct Stroke {
    pixels: Vec<Xy>,
    style: Style,
    colour: Colour,
    is_hidden: bool,
}

pub(super) struct Marks<'a> {
    stage: &'a Stage<'a>,
    strokes: Vec<Stroke>,
    /// Each with the pixel of its feet, and whether it is hidden.
    figures: Vec<(Figure<'a>, Xy, bool)>,
}

impl<'a> Marks<'a> {
    pub fn new(stage: &'a Stage<'a>) -> Self {
        Self { stage, strokes: Vec::new(), figures: Vec::new() }
    }

    pub fn add_power_line(&mut self, line: PowerLine) {
        let skyline = &self.stage.model.skyline;
        for solid in line.poles(skyline) {
            let extent = |axis: usize| solid.most[axis] - solid.least[axis];
            let end = |corner: Xyz| {
                [0, 1, 2].map(|i| {
                    if extent(i) > 0.2 { corner[i] } else { solid.least[i] + extent(i) / 2.0 }
                })
            };
            self.add(&[end(solid.least), end(solid.most)], Style::Wire(0.11), solid.colour);
        }
        self.add(&line.wire(skyline), Style::Wire(1.5 * PowerLine::THICKNESS), PowerLine::COLOUR);
    }

    /// A line that keeps to the surface, round each edge and along each power line.
    pub fn add_route(&mut self, route: &[Foothold], colour: Colour) {
        let mut points: Vec<Xyz> = route.first().map(|&first| point(first)).into_iter().collect();
        for pair in route.windows(2).filter(|pair| pair[0] != pair[1]) {
            let ([a, b], walls) = ([point(pair[0]), point(pair[1])], [pair[0].wall, pair[1].wall]);
            match walls.map(|wall| wall.is_some()) {
                [true, false] => points.push([a[0], a[1], b[2]]),
                [false, true] => points.push([b[0], b[1], a[2]]),
                [false, false] if pair[0].column().steps_to(pair[1].column()) > 1 => {
                    let lift = PowerLine::POLE_HEIGHT - CLEARANCE;
                    points.extend([a, b].map(|[x, y, z]| [x, y, z + lift]));
                }
                [false, false] if a[2] != b[2] => {
                    let part = 0.5 + CLEARANCE.copysign(a[2] - b[2]);
                    let [x, y, _] = between(a, b, part);
                    points.extend([[x, y, a[2]], [x, y, b[2]]]);
                }
                _ => {}
            }
            points.push(b);
        }
        self.add(&points, Style::Route, colour);
    }

    pub fn add_figure(&mut self, figure: Figure<'a>, at: Foothold) {
        let [x, y, z] = point(at);
        if let Some(feet) = self.stage.camera.project([x, y, z]) {
            let is_hidden = self.locate([x, y, z + 0.3]).is_some_and(|(_, is_hidden)| is_hidden);
            self.figures.push((figure, feet, is_hidden));
        }
    }

    /// The pixel of a point, and whether a building hides it.
    fn locate(&self, point: Xyz) -> Option<(Xy, bool)> {
        let Stage { camera, model, .. } = self.stage;
        camera.project(point).map(|pixel| (pixel, !camera.sees(model, point, pixel)))
    }

    /// Cuts a line into the stretches that are in view and those that are hidden.
    fn add(&mut self, points: &[Xyz], style: Style, colour: Colour) {
        let fineness = (self.stage.camera.scale / 3.0).min(6.0);
        let pieces = |pair: &[Xyz]| {
            let (a, b) = (pair[0], pair[1]);
            let length = (0..3).map(|axis| (a[axis] - b[axis]).abs()).fold(0.0, f32::max);
            let count = (length * fineness).clamp(1.0, 1000.0).ceil();
            (1..=count as u32).map(move |piece| between(a, b, piece as f32 / count))
        };
        let fine = points.first().copied().into_iter().chain(points.windows(2).flat_map(pieces));
        let located: Vec<_> = fine.map(|point| self.locate(point)).collect();
        let state = |point: &Option<(Xy, bool)>| point.map(|(_, is_hidden)| is_hidden);
        let mut last = None;
        for run in located.chunk_by(|one, next| state(one) == state(next)) {
            let pixels = last.iter().chain(run.iter().flatten()).map(|point| point.0).collect();
            last = run[run.len() - 1];
            match (state(&last), style) {
                (None, _) | (Some(true), Style::Wire(_)) => {}
                (Some(is_hidden), _) => {
                    self.strokes.push(Stroke { pixels, style, colour, is_hidden })
                }
            }
        }
    }

    pub fn paint_lines(&self, pen: &mut Pen) {
        let scale = self.stage.camera.scale;
        let width = (0.2 * scale).clamp(1.5, 5.0);
        for Stroke { pixels, style, colour, is_hidden } in &self.strokes {
            if !pen.sees(pixels.iter().copied(), scale + width) {
                continue;
            }
            let shape = line(pixels, 0.0);
            match style {
                Style::Wire(tiles) => pen.stroke(&shape, (tiles * scale).min(3.0), *colour),
                Style::Route if *is_hidden => pen.dotted(&shape, 0.8 * width, *colour),
                Style::Route => {
                    pen.faint(0.7).stroke(&shape, 1.7 * width, OUTLINE);
                    pen.stroke(&shape, width, *colour);
                }
            }
        }
    }

    pub fn paint_figures(&self, pen: &mut Pen) {
        let camera = &self.stage.camera;
        let (size, least) = match camera.lens {
            Lens::Isometric => (1.9 * camera.scale, 15.0),
            _ => (1.3 * camera.scale, 13.0),
        };
        let size = size.max(least).max(camera.size[0] / 150.0);
        for &(figure, feet, is_hidden) in self.figures.iter() {
            if !pen.sees([feet], 3.0 * size) {
                continue;
            }
            let pen = &mut pen.at(feet, size / 20.0);
            match (figure, camera.lens) {
                (Figure::Sign(icon), Lens::Isometric) => {
                    pen.sticker(&[polygon(&[[0.0; 2], [-5.0, -14.0], [5.0, -14.0]], 0.5)], WHITE);
                    pen.icon(icon, [0.0, -20.0], 25.0);
                }
                (Figure::Sign(icon), _) => pen.icon(icon, [0.0; 2], 24.0),
                (_, Lens::Isometric) => pawn(&mut pen.at([0.0, -7.0], 1.0), figure, is_hidden),
                _ => pawn(pen, figure, is_hidden),
            }
        }
    }
}

/// A guard in a peaked cap or an intruder in a mask, 20 units high. One that is hidden is an outline.
pub(super) fn pawn(pen: &mut Pen, figure: Figure, is_hidden: bool) {
    let is_guard = matches!(figure, Figure::Guard);
    let colour = if is_guard { GUARD } else { INTRUDER };
    let body = polygon(&[[-3.6, -0.6], [3.6, -0.6], [6.4, 9.0], [-6.4, 9.0]], 2.4);
    let shapes: [Shape; 2] = [body, disc([0.0, -4.8], 4.6)];
    if is_hidden {
        shapes.iter().for_each(|shape| pen.faint(0.7).stroke(shape, 3.8, OUTLINE));
        return shapes.iter().for_each(|shape| pen.stroke(shape, 1.8, lighter(colour, 0.3)));
    }
    pen.sticker(&shapes, colour);
    if is_guard {
        pen.fill(&shapes[1], lighter(colour, 0.75));
        pen.sticker(&[slab([-5.0, -9.6], [5.0, -6.8], 1.2)], colour);
    } else {
        pen.fill(&slab([-4.6, -6.4], [4.6, -3.4], 0.5), OUTLINE);
        [-1.9, 1.9].into_iter().for_each(|x| pen.fill(&disc([x, -4.9], 0.9), WHITE));
    }
}

/// Just off the middle of a roof or a unit of wall.
fn point(Foothold { x, y, z, wall }: Foothold) -> Xyz {
    let middle = [x as f32 + 0.5, y as f32 + 0.5];
    let outward = wall.map_or([0.0; 2], |wall| [wall.step().x as f32, wall.step().y as f32]);
    let [x, y] = moved(middle, outward, 0.5 + CLEARANCE);
    [x, y, z as f32 + if wall.is_some() { 0.5 } else { CLEARANCE }]
}

fn between(from: Xyz, to: Xyz, part: f32) -> Xyz {
    [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * part)
}
