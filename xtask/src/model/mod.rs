//! Draws a `.glb` file for the manual, from its bytes alone.
//!
//! It uses only sums, products and square roots, so every machine draws the same pixels.

mod read;

use anyhow::Result;

use self::read::Triangle;

type Xyz = [f32; 3];

/// The picture's width. It is drawn at twice that, and averaged.
const WIDTH: usize = 1100;
const BACKDROP: Xyz = [0.012, 0.011, 0.02];
const TO_EYE: Xyz = [0.3, 0.72, 0.62];
const TO_SUN: Xyz = [-0.42, 0.8, 0.43];

fn dot(a: Xyz, b: Xyz) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn unit(a: Xyz) -> Xyz {
    a.map(|part| part / dot(a, a).sqrt())
}

/// For each pixel of a parallel view, what is nearest.
struct View {
    /// Right, down, and toward the viewer.
    axes: [Xyz; 3],
    corner: [f32; 2],
    scale: f32,
    size: [usize; 2],
    /// Its nearness, its triangle, and the weights of that one's corners.
    hits: Vec<(f32, Option<u32>, Xyz)>,
}

impl View {
    fn of(triangles: &[Triangle], toward: Xyz, width: usize) -> Self {
        let near @ [x, y, z] = unit(toward);
        let axes = [unit([z, 0.0, -x]), unit([x * y, -x * x - z * z, z * y]), near];
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let along =
                triangles.iter().flat_map(|it| it.places).map(|place| dot(place, axes[axis]));
            along.fold((f32::MAX, f32::MIN), |(least, most), at| (least.min(at), most.max(at)))
        });
        let margin = 0.02 * (right - left);
        let scale = width as f32 / (right - left + 2.0 * margin);
        let size = [width, (((bottom - top + 2.0 * margin) * scale) as usize).next_multiple_of(2)];
        let hits = vec![(f32::MIN, None, [0.0; 3]); size[0] * size[1]];
        let mut view = Self { axes, corner: [left - margin, top - margin], scale, size, hits };
        (0..).zip(triangles).for_each(|(number, triangle)| view.draw(number, triangle));
        view
    }

    fn project(&self, place: Xyz) -> Xyz {
        let [x, y, near] = self.axes.map(|axis| dot(place, axis));
        [(x - self.corner[0]) * self.scale, (y - self.corner[1]) * self.scale, near]
    }

    fn draw(&mut self, number: u32, triangle: &Triangle) {
        let corners @ [a, b, c] = triangle.places.map(|place| self.project(place));
        let side = |from: Xyz, to: Xyz, x: f32, y: f32| {
            (to[1] - from[1]) * (x - from[0]) - (to[0] - from[0]) * (y - from[1])
        };
        // As in an engine, a face that turns its back is not drawn.
        let area = side(a, b, c[0], c[1]);
        let span = |axis: usize| {
            a[axis].min(b[axis]).min(c[axis]) as usize..=a[axis].max(b[axis]).max(c[axis]) as usize
        };
        for (x, y) in span(1).filter(|_| area > 0.0).flat_map(|y| span(0).map(move |x| (x, y))) {
            let weights = [(b, c), (c, a), (a, b)]
                .map(|(from, to)| side(from, to, x as f32 + 0.5, y as f32 + 0.5) / area);
            let (near, hit) = (
                dot(weights, corners.map(|corner| corner[2])),
                &mut self.hits[y * self.size[0] + x],
            );
            if weights.iter().all(|&weight| weight >= -1e-5) && near > hit.0 {
                *hit = (near, Some(number), weights);
            }
        }
    }

    fn sees(&self, place: Xyz) -> bool {
        let [x, y, near] = self.project(place);
        self.hits
            .get(y as usize * self.size[0] + x as usize)
            .is_none_or(|hit| hit.0 < near + 2.0 / self.scale)
    }
}

/// A PNG of the model in `glb`, in sunlight.
pub fn draw(glb: &[u8]) -> Result<Vec<u8>> {
    let triangles = read::triangles(glb)?;
    let [eye, sun] = [TO_EYE, TO_SUN].map(|toward| View::of(&triangles, toward, 2 * WIDTH));
    let light = |x: usize, y: usize| {
        let (_, Some(number), weights) = eye.hits[y * eye.size[0] + x] else { return BACKDROP };
        let Triangle { places, normal, uvs, paint } = &triangles[number as usize];
        let lifted =
            |axis: usize| dot(weights, places.map(|place| place[axis])) + normal[axis] / sun.scale;
        let sunlight =
            if sun.sees([0, 1, 2].map(lifted)) { dot(*normal, sun.axes[2]).max(0.0) } else { 0.0 };
        let shade = paint.shade([0, 1].map(|axis| dot(weights, uvs.map(|uv| uv[axis]))));
        let lit = |channel: usize| {
            let sky = [0.36, 0.39, 0.48][channel] * (1.0 + 0.2 * normal[1]);
            paint.colour[channel] * shade * (sky + [0.8, 0.74, 0.6][channel] * sunlight)
                + paint.glow[channel]
        };
        [0, 1, 2].map(lit)
    };
    let (height, mut pixels, mut bytes) = (eye.size[1] / 2, Vec::new(), Vec::new());
    for (x, y) in (0..height).flat_map(|y| (0..WIDTH).map(move |x| (2 * x, 2 * y))) {
        let samples = [light(x, y), light(x + 1, y), light(x, y + 1), light(x + 1, y + 1)];
        let mean = |channel: usize| {
            samples.iter().map(|sample| sample[channel].min(1.0)).sum::<f32>() / 4.0
        };
        // Near enough to sRGB.
        pixels.extend([0, 1, 2].map(|channel| (255.0 * mean(channel).sqrt()) as u8));
    }
    let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(bytes)
}
