//! Pictures of programming puzzles, on white so that they print well, and films of their runs.

mod stage;
mod tray;

use std::io::{self, Write};

use levelsmith_core::robot::{Board, Command, Cube, Outcome, Program, Run, Slot};
use levelsmith_core::{Error, Point, Result, Size};
use tiny_skia::{Color, Pixmap};

use self::stage::{Moment, Stage};
use self::tray::Tray;
use super::palette::Colour;
use super::pen::Pen;
use super::reel::{self, Reel};
use super::{failure, refuse_city_views};
use crate::{Options, View, unwritable};

const INK: Colour = [38, 42, 62];

/// The most pixels in a picture.
const MAX_PIXELS: u64 = 1 << 26;

/// A film shows at most this many commands of a run.
const MAX_FRAMES: usize = 300;

/// The space round the board and the slots, in pixels.
const MARGIN: f32 = 20.0;

/// A board with its slots below it.
struct Frame<'a> {
    stage: Stage<'a>,
    tray: Option<Tray<'a>>,
    size: Size,
}

impl<'a> Frame<'a> {
    fn new(
        board: &'a Board,
        program: Option<&'a Program>,
        has_tray: bool,
        options: Options,
    ) -> Result<Self> {
        refuse_city_views(options)?;
        let is_isometric = match (options.view, options.room) {
            (Some(View::Tileset), _) => {
                return Err(Error::input("a run is not drawn with a tileset")
                    .with_help("use --view tiles or --view isometric"));
            }
            (Some(View::Map), _) | (_, Some(_)) => {
                return Err(Error::input("a puzzle has no map and no rooms")
                    .with_help("use --view tiles or --view isometric"));
            }
            (view, None) => view
                .map_or(!board.is_flat() && !hides_a_target(board), |view| view == View::Isometric),
        };
        let (stage, tray) = (
            Stage::new(board, is_isometric, options.scale),
            has_tray.then(|| Tray::new(board, program)),
        );
        let below = tray.as_ref().map_or([0.0, -MARGIN], Tray::size);
        let [width, height] =
            [stage.size[0].max(below[0]) + 2.0 * MARGIN, stage.size[1] + below[1] + 3.0 * MARGIN]
                .map(|side| side.ceil() as u64);
        match Size::checked(width, height).ok().filter(|size| size.area() <= MAX_PIXELS) {
            Some(size) => Ok(Self { stage, tray, size }),
            None => Err(Error::input(format!(
                "the picture would have {width}x{height} pixels, which is beyond the limit"
            ))
            .with_help("use a smaller --scale, or --view tiles")),
        }
    }

    fn paint(&self, moment: &Moment<'_>, running: Option<Slot>, caption: &str) -> Vec<u8> {
        let mut pixmap =
            Pixmap::new(self.size.width, self.size.height).expect("the size was checked");
        pixmap.fill(Color::WHITE);
        let (pen, centred) = (&mut Pen::new(&mut pixmap), |width: f32| {
            ((self.size.width as f32 - width) / 2.0).floor()
        });
        self.stage.paint(&mut pen.at([centred(self.stage.size[0]), MARGIN], 1.0), moment);
        if let Some(tray) = &self.tray {
            tray.paint(
                &mut pen
                    .at([centred(tray.size()[0]), self.stage.size[1].ceil() + 2.0 * MARGIN], 1.0),
                running,
                caption,
            );
        }
        pixmap
            .data()
            .as_chunks::<4>()
            .0
            .iter()
            .flat_map(|&[red, green, blue, _]| [red, green, blue])
            .collect()
    }
}

/// Whether, in depth, a taller cube would stand in front of the start or of a goal or light.
fn hides_a_target(board: &Board) -> bool {
    let hides = |back: &Cube, front: &Cube| {
        let Point { x, y } = front.at - back.at;
        x >= 0
            && y >= 0
            && x.abs_diff(y) <= 1
            && i64::from(front.height) - i64::from(back.height) > i64::from(x + y)
    };
    let start = board.cube(board.start());
    let mut targets =
        board.cubes().iter().filter(|cube| cube.is_target || **cube == start).take(64);
    targets.any(|target| board.cubes().iter().any(|cube| hides(target, cube)))
}

/// Draws `board`, with its slots below it if it `has_tray`.
pub(crate) fn write(
    board: &Board,
    options: Options,
    has_tray: bool,
    out: impl Write,
) -> io::Result<()> {
    let missing = || {
        Error::input("the puzzle states no solution")
            .with_help("`levelsmith solve FILE -o SOLVED.json` finds one and stores it")
    };
    let program = options
        .solution
        .then(|| board.brief.solution.as_ref().ok_or_else(missing))
        .transpose()
        .map_err(unwritable)?;
    let run = program.map(|program| board.run(program)).transpose().map_err(unwritable)?;
    let frame = Frame::new(board, program, has_tray, options).map_err(unwritable)?;
    let moment = Moment {
        beats: run.as_ref().map_or(&[], |run| &run.beats),
        pose: board.start(),
        has_fallen: false,
    };
    let pixels = frame.paint(
        &moment,
        None,
        &board.brief.par.map(|par| format!("Par {par}")).unwrap_or_default(),
    );
    let mut writer =
        reel::encoder(frame.size, out).and_then(png::Encoder::write_header).map_err(failure)?;
    writer.write_image_data(&pixels).and_then(|()| writer.finish()).map_err(failure)
}

/// The size and the pixels, as red, green and blue, of `board` as `run` has left it.
pub fn still(board: &Board, run: &Run, options: Options) -> Result<(Size, Vec<u8>)> {
    let (frame, has_fallen) =
        (Frame::new(board, None, false, options)?, run.outcome == Outcome::Fell);
    Ok((
        frame.size,
        frame.paint(&Moment { beats: &run.beats, pose: run.pose, has_fallen }, None, ""),
    ))
}

/// An animated PNG of `program` running on `board`, a frame for each command. Of a run of over 300
/// commands it shows the beginning, and says so in its last frame.
pub fn film(board: &Board, program: &Program, options: Options) -> Result<Vec<u8>> {
    let (run, frame) = (board.run(program)?, Frame::new(board, Some(program), true, options)?);
    let count = run.beats.len().min(MAX_FRAMES);
    Reel::new(frame.size, count + 1)?.record(None, |shown| {
        let (beats, is_last) = (&run.beats[..shown], shown == count);
        let caption = match run.outcome {
            _ if !is_last => format!("Command {shown}"),
            _ if count < run.beats.len() => format!("The first {count} commands"),
            Outcome::Won => "Won".into(),
            Outcome::Fell => "Fell".into(),
            Outcome::Stopped | Outcome::Endless => "Lost".into(),
        };
        let has_fallen = run.outcome == Outcome::Fell && shown == run.beats.len();
        let moment = Moment {
            beats,
            pose: beats.last().map_or(board.start(), |beat| beat.pose),
            has_fallen,
        };
        let is_call = beats.last().is_some_and(|beat| matches!(beat.command, Command::Call(_)));
        let hundredths = match is_call {
            _ if is_last || shown == 0 => 120,
            true => 15,
            false => 25,
        };
        Ok((hundredths, frame.paint(&moment, beats.last().map(|beat| beat.slot), &caption)))
    })
}
