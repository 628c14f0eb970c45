//! Shapes and a pen to draw them with.
//!
//! Every machine must draw the same pixels. So there are no cubic curves, gradients or angles, for
//! which tiny-skia would call the platform's trigonometry.

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::palette::Colour;

/// A point or a step. `y` runs down.
pub(crate) type Xy = [f32; 2];

/// `from`, moved by `times` the `step`.
pub(crate) fn moved(from: Xy, step: Xy, times: f32) -> Xy {
    [from[0] + step[0] * times, from[1] + step[1] * times]
}

/// The direction from one point to another, and their distance.
pub(crate) fn bearing(from: Xy, to: Xy) -> (Xy, f32) {
    let [x, y] = moved(to, from, -1.0);
    let length = (x * x + y * y).sqrt();
    (if length > 0.0 { [x / length, y / length] } else { [1.0, 0.0] }, length)
}

pub(crate) fn halfway(from: Xy, to: Xy) -> Xy {
    [(from[0] + to[0]) / 2.0, (from[1] + to[1]) / 2.0]
}

/// An outline, or nothing if it has no extent.
#[derive(Clone)]
pub(super) struct Shape(pub Option<Path>);

pub(super) fn disc([x, y]: Xy, radius: f32) -> Shape {
    Shape(PathBuilder::from_circle(x, y, radius))
}

/// A rectangle between two corners.
pub(super) fn slab([left, top]: Xy, [right, bottom]: Xy, radius: f32) -> Shape {
    polygon(&[[left, top], [right, top], [right, bottom], [left, bottom]], radius)
}

/// A closed shape with rounded corners.
pub(super) fn polygon(corners: &[Xy], radius: f32) -> Shape {
    polygons(&[corners], radius)
}

/// Several as one. A ring that runs against the others is a hole.
pub(super) fn polygons(rings: &[impl AsRef<[Xy]>], radius: f32) -> Shape {
    let mut path = PathBuilder::new();
    for corners in rings.iter().map(AsRef::as_ref) {
        for (index, &corner) in corners.iter().enumerate() {
            let beside = [corners.len() - 1, 1].map(|step| corners[(index + step) % corners.len()]);
            round_off(&mut path, beside, corner, radius, index == 0);
        }
        path.close();
    }
    Shape(path.finish())
}

/// An open line with rounded bends.
pub(super) fn line(points: &[Xy], radius: f32) -> Shape {
    let mut path = PathBuilder::new();
    if let [first, .., last] = points {
        path.move_to(first[0], first[1]);
        for bend in points.windows(3) {
            round_off(&mut path, [bend[0], bend[2]], bend[1], radius, false);
        }
        path.line_to(last[0], last[1]);
    }
    Shape(path.finish())
}

fn round_off(path: &mut PathBuilder, beside: [Xy; 2], corner: Xy, radius: f32, is_first: bool) {
    let [before, after] = beside.map(|other| {
        let (way, length) = bearing(corner, other);
        moved(corner, way, radius.min(length / 2.0))
    });
    match is_first {
        true => path.move_to(before[0], before[1]),
        false => path.line_to(before[0], before[1]),
    }
    if radius > 0.0 {
        path.quad_to(corner[0], corner[1], after[0], after[1]);
    }
}

/// Draws on a band of a picture, in units of its own.
pub(super) struct Pen<'a> {
    pub pixmap: &'a mut Pixmap,
    transform: Transform,
    opacity: u8,
    /// Whether icons spell out what a legend would tell by colour.
    pub spells: bool,
}

impl<'a> Pen<'a> {
    pub fn new(pixmap: &'a mut Pixmap) -> Self {
        Self { pixmap, transform: Transform::identity(), opacity: 255, spells: false }
    }

    /// A pen for a picture that has no legend.
    pub fn spelling(self) -> Self {
        Self { spells: true, ..self }
    }

    /// A pen whose origin is `origin`, and whose unit is `unit` of these.
    pub fn at(&mut self, origin: Xy, unit: f32) -> Pen<'_> {
        self.facing(origin, [unit, 0.0])
    }

    /// The same, with `east` for its step along x.
    pub fn facing(&mut self, [x, y]: Xy, east: Xy) -> Pen<'_> {
        let local = Transform::from_row(east[0], east[1], -east[1], east[0], x, y);
        Pen { pixmap: self.pixmap, transform: self.transform.pre_concat(local), ..*self }
    }

    /// A pen that lets the picture show through.
    pub fn faint(&mut self, opacity: f32) -> Pen<'_> {
        Pen { pixmap: self.pixmap, opacity: (opacity * f32::from(self.opacity)) as u8, ..*self }
    }

    /// The pixel of the band at which a point lies, for a pen that is not turned.
    pub fn pixel(&self, [x, y]: Xy) -> Xy {
        let Transform { sx, sy, tx, ty, .. } = self.transform;
        [x * sx + tx, y * sy + ty]
    }

    /// Whether anything within `reach` of the rows of `points` is in the band.
    pub fn sees(&self, points: impl IntoIterator<Item = Xy>, reach: f32) -> bool {
        let (mut starts_above, mut ends_below) = (false, false);
        for [x, y] in points {
            starts_above |= self.pixel([x, y - reach])[1] < self.pixmap.height() as f32;
            ends_below |= self.pixel([x, y + reach])[1] > 0.0;
        }
        starts_above && ends_below
    }

    pub fn fill(&mut self, shape: &Shape, colour: Colour) {
        if let Some(path) = &shape.0 {
            let paint = self.paint(colour);
            self.pixmap.fill_path(path, &paint, FillRule::Winding, self.transform, None);
        }
    }

    pub fn stroke(&mut self, shape: &Shape, width: f32, colour: Colour) {
        self.trace(shape, width, colour, None);
    }

    pub fn dotted(&mut self, shape: &Shape, width: f32, colour: Colour) {
        self.trace(shape, width, colour, StrokeDash::new(vec![0.4 * width, 2.0 * width], 0.0));
    }

    /// Straight strokes, each from `x, y` to `x, y`.
    pub fn hatch(&mut self, strokes: &[[f32; 4]], width: f32, colour: Colour) {
        for &[x, y, to_x, to_y] in strokes {
            self.stroke(&line(&[[x, y], [to_x, to_y]], 0.0), width, colour);
        }
    }

    fn trace(&mut self, shape: &Shape, width: f32, colour: Colour, dash: Option<StrokeDash>) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, dash, ..Stroke::default() };
        // As an outline, since `stroke_path` draws what is thinner than a pixel too faintly.
        let detail = tiny_skia::PathStroker::compute_resolution_scale(&self.transform);
        let outline = shape.0.as_ref().and_then(|path| match &stroke.dash {
            Some(dash) => path.dash(dash, detail)?.stroke(&stroke, detail),
            None => path.stroke(&stroke, detail),
        });
        self.fill(&Shape(outline), colour);
    }

    fn paint(&self, [red, green, blue]: Colour) -> Paint<'static> {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, self.opacity);
        paint
    }
}
