//! The slots, empty or with a program in them.

use levelsmith_core::robot::{Board, Command, Program, Slot};

use super::INK;
use crate::picture::palette::{Colour, WHITE, blend, of_hue};
use crate::picture::pen::{Pen, Xy, slab};

/// In pixels: from one slot to the next, and the names before them.
const PITCH: f32 = 34.0;
const NAME: f32 = 52.0;
const COLUMNS: u32 = 12;

/// More empty slots than this are not drawn.
const MOST_EMPTY: u32 = 24;

/// The colour of main or of a function, in its slots and its stretches of the trail.
pub(super) fn colour_of(procedure: u8) -> Colour {
    let first = [[92, 102, 134], [232, 110, 24], [150, 78, 220], [0, 150, 164], [214, 52, 132]];
    first
        .get(usize::from(procedure))
        .copied()
        .unwrap_or_else(|| blend(of_hue(u32::from(procedure) * 67), INK, 0.3))
}

pub(super) struct Tray<'a> {
    program: Option<&'a Program>,
    /// Each procedure that is shown, and its number of slots.
    rows: Vec<(u8, u32)>,
}

impl<'a> Tray<'a> {
    pub fn new(board: &Board, program: Option<&'a Program>) -> Self {
        let row = |(procedure, &size): (u8, &u32)| {
            (
                procedure,
                if size <= MOST_EMPTY {
                    size
                } else {
                    program.map_or(0, |program| program.body(procedure).len() as u32)
                },
            )
        };
        Self {
            program,
            rows: (0..).zip(board.brief.slots.sizes()).map(row).filter(|row| row.1 > 0).collect(),
        }
    }

    pub fn size(&self) -> Xy {
        let columns = self.rows.iter().map(|row| row.1.min(COLUMNS)).fold(5, u32::max);
        let lines = self.rows.iter().map(|row| row.1.div_ceil(COLUMNS)).sum::<u32>();
        [NAME + columns as f32 * PITCH, (lines + 1) as f32 * PITCH - 10.0]
    }

    pub fn paint(&self, pen: &mut Pen, running: Option<Slot>, caption: &str) {
        let mut top = 0.0;
        for &(procedure, size) in &self.rows {
            let (name, colour) = (
                if procedure == 0 { "Main".into() } else { format!("F{procedure}") },
                colour_of(procedure),
            );
            pen.write(&name, [0.0, top + 15.0], 16.0, colour);
            for index in 0..size {
                let pen = &mut pen.at(
                    [
                        NAME + (index % COLUMNS) as f32 * PITCH,
                        top + (index / COLUMNS) as f32 * PITCH,
                    ],
                    1.0,
                );
                let command =
                    self.program.and_then(|program| program.body(procedure).get(index as usize));
                let ink = if let Some(&Command::Call(function)) = command {
                    colour_of(function)
                } else {
                    INK
                };
                let (plate, is_running) =
                    (slab([1.0; 2], [29.0; 2], 6.0), running == Some(Slot { procedure, index }));
                pen.fill(&plate, blend(colour, WHITE, if is_running { 0.0 } else { 0.92 }));
                pen.stroke(&plate, 1.5, blend(colour, WHITE, 0.35));
                let symbol =
                    command.map(|command| command.symbol().to_string()).unwrap_or_default();
                pen.write_centred(&symbol, [15.0; 2], 18.0, if is_running { WHITE } else { ink });
            }
            top += size.div_ceil(COLUMNS) as f32 * PITCH;
        }
        pen.write_centred(caption, [self.size()[0] / 2.0, top + 14.0], 18.0, INK);
    }
}
