//! A hunt as an animated PNG.

use levelsmith_core::stealth::Moment;
use levelsmith_core::{Error, Level, Result};
use tiny_skia::{Color, Pixmap};

use super::inks::Inks;
use super::overlay::{self, Overlay};
use super::stage::Stage;
use crate::Options;
use crate::picture::checked_canvas;
use crate::picture::palette::BACKDROP;
use crate::picture::pen::Pen;
use crate::picture::reel::Reel;

/// The width in pixels that a film aims for.
const WIDTH: u32 = 800;
/// A frame is held whole, several times over.
const MAX_PIXELS: u64 = 1 << 24;

/// The hundredths of a second for which a frame is shown, and the last.
const BEAT: u16 = 10;
const HOLD: u16 = 200;

/// The frames from which the palette is mixed.
const SAMPLES: usize = 5;

/// An animated PNG of `level` with a frame for each of `moments`, at ten a second. The views are
/// those of [`draw_moment`](super::draw_moment).
pub fn film_moments(level: &Level, moments: &[Moment], options: Options) -> Result<Vec<u8>> {
    let Some(last) = moments.len().checked_sub(1) else {
        return Err(Error::input("a film needs at least one moment"));
    };
    let stage = Stage::new(level, options, WIDTH, moments[0].intruder)?;
    let [width, height] = overlay::size(&stage);
    let size = checked_canvas(width as u64, height as u64)?;
    if size.area() > MAX_PIXELS {
        return Err(Error::input(format!("a frame of {size} pixels is beyond the limit"))
            .with_help("use a smaller --scale, or --view stereographic"));
    }
    let reel = Reel::new(size, moments.len())?;

    let mut ground = Pixmap::new(size.width, size.height).expect("the size was checked");
    ground.fill(Color::from_rgba8(BACKDROP[0], BACKDROP[1], BACKDROP[2], 255));
    let (pen, fixtures) = (&mut Pen::new(&mut ground), stage.fixtures());
    let faces = stage.paint_ground(pen, moments.iter().any(overlay::has_tints));
    fixtures.paint_lines(pen);
    overlay::paint_key(pen, &stage, moments);
    let paint = |number: usize| {
        let overlay = Overlay::new(&stage, &moments[number]);
        let overlay = overlay.map_err(|error| error.at(format!("moment {number}")))?;
        let mut frame = ground.clone();
        overlay.paint(&mut Pen::new(&mut frame), &faces, &fixtures);
        Ok(frame)
    };

    let samples = (0..SAMPLES).map(|sample| paint(sample * last / (SAMPLES - 1)));
    let mut inks = Inks::mix(&samples.collect::<Result<Vec<_>>>()?);
    let mut shown = vec![0; size.area() as usize];
    reel.record(Some(&inks.palette()), |number| {
        let frame = paint(number)?;
        let change = |(pixel, shown): (&[u8; 4], &mut u8)| {
            let ink = inks.nearest(pixel);
            if std::mem::replace(shown, ink) == ink { 0 } else { ink }
        };
        let changes = frame.data().as_chunks().0.iter().zip(&mut shown).map(change).collect();
        Ok((if number == last { HOLD } else { BEAT }, changes))
    })
}
