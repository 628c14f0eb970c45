//! Where an object lies, in pixels.

use levelsmith_core::Result;

use super::syntax::{Node, Part};

/// A point or a step in pixels.
pub(super) type Xy = [f64; 2];

/// The corners of the polygon that stands for an ellipse.
const ELLIPSE_CORNERS: u32 = 16;

/// An object's fields: its own, or else those of its template.
#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub own: Node<'a>,
    pub template: Option<Node<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A rectangle, a tile or an ellipse, which may have no extent.
    Box,
    Polygon,
    Polyline,
}

/// The points of an object, moved and turned into place.
pub(super) struct Outline {
    pub form: Form,
    /// There is at least one.
    pub points: Vec<Xy>,
}

impl<'a> Object<'a> {
    /// Whichever of the two has the field.
    pub fn source(self, field: &str) -> Node<'a> {
        self.template.filter(|_| self.own.get(field).is_none()).unwrap_or(self.own)
    }

    /// `anchor` is the point of its box that `x` and `y` name, as parts of its width and height.
    pub fn outline(self, offset: Xy, anchor: Xy) -> Result<Outline> {
        let number = |field| self.source(field).number(field).map(Option::unwrap_or_default);
        let drawn = [Some(self.own), self.template].into_iter().flatten().find_map(|node| {
            let is_point =
                |child: &Node| matches!(child.part, Part::PolygonPoint | Part::PolylinePoint);
            Some((node, node.children().find(is_point)?.part))
        });
        let (form, mut points) = match drawn {
            Some((node, part)) => (
                if part == Part::PolygonPoint { Form::Polygon } else { Form::Polyline },
                node.all(part).map(|point| point.pair("x", "y")).collect::<Result<_>>()?,
            ),
            None => {
                let (width, height) = (number("width")?, number("height")?);
                let mut corners = match self.source("ellipse").flag("ellipse") {
                    Some(true) => (0..ELLIPSE_CORNERS).map(on_ellipse).collect(),
                    _ => vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
                };
                for [x, y] in &mut corners {
                    (*x, *y) = ((*x - anchor[0]) * width, (*y - anchor[1]) * height);
                }
                (Form::Box, corners)
            }
        };
        let ([left, top], [cos, sin]) = (self.own.pair("x", "y")?, heading(number("rotation")?));
        for [x, y] in &mut points {
            (*x, *y) =
                (offset[0] + left + *x * cos - *y * sin, offset[1] + top + *x * sin + *y * cos);
        }
        Ok(Outline { form, points })
    }
}

/// The cosine and sine, which are exact at quarter turns.
fn heading(degrees: f64) -> Xy {
    if degrees == 0.0 {
        return [1.0, 0.0];
    }
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [cos, sin].map(|part| (part * 1e12).round() / 1e12)
}

fn on_ellipse(corner: u32) -> Xy {
    heading(f64::from(corner * 360) / f64::from(ELLIPSE_CORNERS)).map(|part| 0.5 + part / 2.0)
}

/// The top left and bottom right corners of the box round `points`.
pub(super) fn bounds(points: &[Xy]) -> [Xy; 2] {
    let extreme = |pick: fn(f64, f64) -> f64| {
        [0, 1].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0))
    };
    [extreme(f64::min), extreme(f64::max)]
}

/// Sets `crossings` to where the line at `y` enters and leaves a polygon, from west to east.
pub(super) fn cross(polygon: &[Xy], y: f64, crossings: &mut Vec<f64>) {
    let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let crossed = sides.filter(|(from, to)| (from[1] <= y) != (to[1] <= y));
    crossings.clear();
    crossings.extend(
        crossed.map(|(from, to)| from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1])),
    );
    crossings.sort_by(f64::total_cmp);
}
