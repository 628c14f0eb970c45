//! Pictures of cities, and of hunts on any level.
//!
//! A ray for each pixel finds the face that it shows, so all views share their light and shade,
//! and a film traces the city once and then only tints it. Wires, routes and figures are drawn
//! over that with a pen.

mod camera;
mod film;
mod inks;
mod light;
mod marks;
mod model;
mod overlay;
mod ray;
mod stage;

use std::io::{self, Write};

use levelsmith_core::stealth::Moment;
use levelsmith_core::{Level, Result};

pub use self::film::film_moments;
use self::overlay::Overlay;
use self::stage::Stage;
use super::failure;
use super::sheet::Sheet;
use crate::{Options, cause, unwritable};

/// The width in pixels that a picture aims for.
const WIDTH: u32 = 1600;

/// Draws a city with its start, goal and patrols.
pub(super) fn write(level: &Level, options: Options, out: impl Write) -> io::Result<()> {
    let stage = Stage::new(level, options, WIDTH, None).map_err(unwritable)?;
    let (fixtures, patrols) = (stage.fixtures(), stage.patrols().map_err(unwritable)?);
    let sheet = Sheet::new(stage.camera.size, None).map_err(unwritable)?;
    let painted = sheet.write(out, |pen| {
        stage.paint_ground(pen, false);
        fixtures.paint_lines(pen);
        patrols.paint_lines(pen);
        patrols.paint_figures(pen);
        fixtures.paint_figures(pen);
    });
    painted.map_err(failure)
}

/// A PNG of `level` with one moment of a hunt drawn on it. A level without heights is shown from
/// above; a city in any of its views.
pub fn draw_moment(level: &Level, moment: &Moment, options: Options) -> Result<Vec<u8>> {
    let stage = Stage::new(level, options, WIDTH, moment.intruder)?;
    let (overlay, fixtures) = (Overlay::new(&stage, moment)?, stage.fixtures());
    let mut bytes = Vec::new();
    let painted = Sheet::new(overlay::size(&stage), None)?.write(&mut bytes, |pen| {
        let faces = stage.paint_ground(pen, overlay::has_tints(moment));
        fixtures.paint_lines(pen);
        overlay.paint(pen, &faces, &fixtures);
        overlay::paint_key(pen, &stage, std::slice::from_ref(moment));
    });
    painted.map_err(failure).map_err(cause)?;
    Ok(bytes)
}
