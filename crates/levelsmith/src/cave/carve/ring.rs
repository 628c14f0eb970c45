//! A circle round a cluster, on which particles arrive as if the plane had no end.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use levelsmith_core::Stream;

use crate::{Point, Size};

/// Steps of length 2^16, evenly spread over all directions.
pub(super) static HEADINGS: LazyLock<[[i32; 2]; 256]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let (sine, cosine) = libm::sincos((index as f64 + 0.5) * TAU / 256.0);
        [cosine, sine].map(|part| (part * 65536.0).round() as i32)
    })
});

#[derive(Clone, Copy)]
pub(super) struct Ring {
    centre: Point,
    radius: f64,
}

#[inline(always)]
pub(super) fn square_distance(a: Point, b: Point) -> i64 {
    i64::from(a.x - b.x).pow(2) + i64::from(a.y - b.y).pow(2)
}

impl Ring {
    /// Just outside a cluster whose square radius is `extent`, if the map has room for it.
    #[inline(always)]
    pub fn around(centre: Point, extent: i64, size: Size) -> Option<Self> {
        let (radius, beyond) = ((extent as f64).sqrt() + 4.0, size.far_corner() - centre);
        let room = centre.x.min(centre.y).min(beyond.x).min(beyond.y);
        (radius + 2.0 < f64::from(room)).then_some(Self { centre, radius })
    }

    /// Whether a particle at `at` is well outside.
    #[inline(always)]
    pub fn is_left_at(self, at: Point) -> bool {
        square_distance(at, self.centre) as f64 > (self.radius + 8.0) * (self.radius + 8.0)
    }

    /// Where a wanderer first meets the ring, coming `from` outside or from infinitely far.
    ///
    /// In the complex plane, that is `(u + a) / (1 + conj(a) u)`, for a uniform `u` on the unit
    /// circle and the wanderer's mirror image `a` inside it.
    #[inline(always)]
    pub fn arrival(self, from: Option<Point>, stream: &mut Stream) -> Point {
        let bits = stream.bits();
        let heading = HEADINGS[bits as usize % 256].map(|part| f64::from(part) / 65536.0);
        let slight = f64::from((bits >> 32) as i32) * (TAU / 256.0 / 4_294_967_296.0);
        let u = times(heading, [1.0 - slight * slight / 2.0, slight]);
        let a = from.map_or([0.0; 2], |from| {
            let scale = self.radius / square_distance(from, self.centre) as f64;
            [from.x - self.centre.x, from.y - self.centre.y].map(|part| f64::from(part) * scale)
        });
        let [real, imaginary] = times([a[0], -a[1]], u);
        let scale = self.radius / ((1.0 + real) * (1.0 + real) + imaginary * imaginary);
        let [x, y] = times([u[0] + a[0], u[1] + a[1]], [1.0 + real, -imaginary]);
        self.centre + Point::new((x * scale + 0.5).floor() as i32, (y * scale + 0.5).floor() as i32)
    }
}

#[inline(always)]
fn times(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]]
}
