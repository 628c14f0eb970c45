//! One moment of a hunt: tints for sight and the time field, figures, a caption and a key.

use levelsmith_core::stealth::{Foothold, Moment};
use levelsmith_core::{Error, Result};

use super::marks::{Figure, GUARD, INTRUDER, Marks, pawn};
use super::model::Face;
use super::stage::Stage;
use crate::picture::lettering::{shortened, width};
use crate::picture::palette::{Colour, FAINT_TEXT, TEXT};
use crate::picture::pen::{Pen, Xy, slab};

/// None, then sight, then the time field from brief to long. With few steps, most of a film's
/// frame is the same as the last.
const TINTS: [Colour; 7] = [
    [0; 3],
    [255, 236, 110],
    [128, 104, 236],
    [170, 88, 224],
    [214, 76, 188],
    [244, 76, 134],
    [255, 92, 76],
];
const SEEN: u8 = 1;
const BRIEF: u8 = 2;

/// The least width of a picture, and the height of its foot, in units of the foot.
const FOOT: Xy = [480.0, 52.0];

pub(super) struct Overlay<'a> {
    stage: &'a Stage<'a>,
    caption: String,
    /// Each face's place in [`TINTS`].
    tints: Vec<u8>,
    marks: Marks<'a>,
}

impl<'a> Overlay<'a> {
    pub fn new(stage: &'a Stage<'a>, moment: &Moment) -> Result<Self> {
        let Moment { caption, intruder, route, guards, seen, field } = moment;
        let face = |at: Foothold| match stage.model.face(at) {
            0 => Err(Error::input(format!("the level has no place {}", serde_json::json!(at)))),
            face => Ok(face as usize),
        };
        let mut tints = vec![0; stage.model.faces()];
        for &(at, time) in field {
            tints[face(at)?] = BRIEF + time / (u8::MAX / (TINTS.len() as u8 - BRIEF) + 1);
        }
        for &at in seen {
            tints[face(at)?] = SEEN;
        }
        for &at in guards.iter().flatten().chain(route).chain(intruder) {
            face(at)?;
        }
        let mut marks = Marks::new(stage);
        for plan in guards {
            marks.add_route(plan, GUARD);
            plan.first().into_iter().for_each(|&at| marks.add_figure(Figure::Guard, at));
        }
        marks.add_route(route, INTRUDER);
        intruder.iter().for_each(|&at| marks.add_figure(Figure::Intruder, at));
        Ok(Self { stage, caption: shortened(caption, 200), tints, marks })
    }

    /// Paints over a band of the ground, whose pixels show `faces`.
    pub fn paint(&self, pen: &mut Pen, faces: &[Face], fixtures: &Marks) {
        for (pixel, &face) in pen.pixmap.data_mut().as_chunks_mut::<4>().0.iter_mut().zip(faces) {
            let tint = self.tints[face as usize];
            if tint != 0 {
                // The tint takes the light and shade of what is under it.
                let light = 60 + u32::from(pixel[1]);
                for (channel, tint) in pixel.iter_mut().zip(TINTS[usize::from(tint)]) {
                    *channel =
                        (u32::from(tint) * light / 290 + u32::from(*channel) / 6).min(255) as u8;
                }
            }
        }
        self.marks.paint_lines(pen);
        fixtures.paint_figures(pen);
        self.marks.paint_figures(pen);
        let room = size(self.stage)[0] / zoom(self.stage) - 24.0;
        let height = (room / width(&self.caption, 1.0)).min(14.0);
        foot(pen, self.stage).write(&self.caption, [12.0, 15.0], height, TEXT);
    }
}

pub(super) fn has_tints(moment: &Moment) -> bool {
    !moment.seen.is_empty() || !moment.field.is_empty()
}

/// Pixels for each unit of the foot, which grows with the picture so as to stay legible.
fn zoom(stage: &Stage) -> f32 {
    (stage.camera.size[0] / 900.0).clamp(1.0, 10.0)
}

/// The size of the picture with its foot.
pub(super) fn size(stage: &Stage) -> Xy {
    let [width, height] = stage.camera.size;
    [width.max(FOOT[0]), height + (FOOT[1] * zoom(stage)).ceil()]
}

fn foot<'a>(pen: &'a mut Pen, stage: &Stage) -> Pen<'a> {
    pen.at([0.0, stage.camera.size[1]], zoom(stage))
}

/// Explains whatever any of `moments` shows.
pub(super) fn paint_key(pen: &mut Pen, stage: &Stage, moments: &[Moment]) {
    let any = |has: fn(&Moment) -> bool| moments.iter().any(has);
    let has_intruder = any(|moment| moment.intruder.is_some() || !moment.route.is_empty());
    let entries = [
        (any(|moment| !moment.guards.is_empty()), Some(Figure::Guard), &[][..], "Guard"),
        (has_intruder, Some(Figure::Intruder), &[], "Intruder"),
        (any(|moment| !moment.seen.is_empty()), None, &TINTS[1..2], "In sight"),
        (
            any(|moment| !moment.field.is_empty()),
            None,
            &TINTS[2..],
            "Could hide here: briefly to long",
        ),
    ];
    let (pen, mut left) = (&mut foot(pen, stage), 12.0);
    for (_, figure, tints, meaning) in entries.into_iter().filter(|entry| entry.0) {
        if let Some(figure) = figure {
            pawn(&mut pen.at([left + 5.0, 37.0], 0.7), figure, false);
            left += 10.0;
        }
        for &tint in tints {
            pen.fill(&slab([left, 32.0], [left + 10.0, 42.0], 0.0), tint);
            left += 10.0;
        }
        pen.write(meaning, [left + 5.0, 37.0], 11.0, FAINT_TEXT);
        left += width(meaning, 11.0) + 20.0;
    }
}
