//! Contours as path data: straight between corners, and a smooth, slightly unsteady line in rock.

use std::io::{self, Write};

use levelsmith_core::{BitGrid, Point, Seed};

use super::TILE;
use crate::floorplan::{Knot, contours};

/// Writes a path named `id` round the set cells of `inside`. See [`contours`] for `is_soft`.
pub(super) fn define(
    id: &str,
    inside: &BitGrid,
    is_soft: impl Fn(Point, Point) -> bool,
    out: &mut impl Write,
) -> io::Result<()> {
    write!(out, r#"<defs><path id="{id}" d=""#)?;
    let mut data = Data::default();
    for knots in contours(inside, is_soft) {
        data.ring(&knots);
        out.write_all(&data.text)?;
        data.text.clear();
    }
    out.write_all(b"\"/></defs>\n")
}

/// Draws the path named `id`.
pub(super) fn draw(id: &str, style: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r##"<use xlink:href="#{id}" {style}/>"##)
}

#[derive(Default)]
struct Data {
    text: Vec<u8>,
    pen: Point,
}

impl Data {
    /// A soft knot is the control point of a curve that runs between the middles of its two legs.
    fn ring(&mut self, knots: &[Knot]) {
        let points: Vec<_> = (0..knots.len()).map(|index| eased(knots, index)).collect();
        // Where the curve of one knot ends, on the way to the next.
        let end = |index: usize| {
            let next = (index + 1) % knots.len();
            match (knots[index].is_soft, knots[next].is_soft) {
                (false, _) => points[index],
                (true, false) => points[next],
                (true, true) => Point::new(
                    (points[index].x + points[next].x) / 2,
                    (points[index].y + points[next].y) / 2,
                ),
            }
        };
        self.pen = Point::default();
        self.add(b'M', &[end(knots.len() - 1)]);
        for (index, knot) in knots.iter().enumerate() {
            match knot.is_soft {
                true if index > 0 && knots[index - 1].is_soft => self.add(b't', &[end(index)]),
                true => self.add(b'q', &[points[index], end(index)]),
                false if points[index] == self.pen => {}
                false => self.add(b'l', &[points[index]]),
            }
        }
        self.text.extend(b"z\n");
    }

    fn add(&mut self, command: u8, points: &[Point]) {
        self.text.push(command);
        let steps = points.iter().map(|&point| point - self.pen);
        for (index, number) in steps.flat_map(|step| [step.x, step.y]).enumerate() {
            self.text.extend((index > 0 && number >= 0).then_some(b' '));
            self.text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
        self.pen = points[points.len() - 1];
    }
}

/// Where a knot is drawn. A soft one is pulled toward its neighbours, which irons out the steps of
/// a slanting wall, and then shaken a little. Both numbers are even, so that halves are exact.
fn eased(knots: &[Knot], index: usize) -> Point {
    let Knot { at, is_soft } = knots[index];
    if !is_soft {
        return at * (TILE / 2);
    }
    let [before, after] = [knots.len() - 1, 1].map(|step| knots[(index + step) % knots.len()].at);
    // A boulder of one or two tiles would shrink to nothing.
    let pull = (before + after - at * 2) * if knots.len() > 8 { 2 } else { -1 };
    let chance = Seed(at.x as u64).at(at.y.into()).0;
    let shake = Point::new((chance % 3) as i32 - 1, (chance / 3 % 3) as i32 - 1);
    at * (TILE / 2) + (pull + shake) * 2
}
