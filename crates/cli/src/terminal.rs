//! What only a person at a terminal sees: levels in colour, and progress.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use anstyle::{Color, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use levelsmith::city::{Adornment, PowerLine, Skyline, is_city};
use levelsmith::formats::palette::{self, Colour};
use levelsmith::formats::{Glyph, sketch};
use levelsmith::{Level, Point};

/// Work that is over sooner shows no bar.
const QUIET_START: Duration = Duration::from_millis(400);

const BAR: &str = "{wide_bar} {human_pos}/{human_len} levels, {eta} left";

/// A bar that no thread of its own draws, so that it takes no time from work that is being timed.
pub fn still_bar(count: u64) -> ProgressBar {
    ProgressBar::new(count).with_style(ProgressStyle::with_template(BAR).expect("a valid template"))
}

pub fn has_colour() -> bool {
    io::stdout().is_terminal()
        && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// `level` if it fits: a dungeon as its map, and all else in square tiles that are two characters
/// wide, or else half a character high.
pub fn view(level: &Level) -> Option<String> {
    let (terminal_size::Width(columns), terminal_size::Height(lines)) =
        terminal_size::terminal_size_of(io::stdout())?;
    if let Some(map) = sketch(level, columns.into()) {
        return Some(
            coloured(&map)
                + "This is the map. --format text prints the tiles, and -o level.png draws them.\n",
        );
    }
    let (size, columns, lines) = (level.size(), u32::from(columns), u32::from(lines));
    let is_large = 2 * size.width <= columns && size.height < lines;
    if level.floors().len() > 1 || size.width > columns || size.height > 2 * lines {
        return None;
    }
    let skyline = Skyline::of(level).ok().filter(|_| is_city(level));
    let is_scenery = |name: &str| [Adornment::TYPE, PowerLine::TYPE].contains(&name);
    let colour = |at: Point| {
        let mut entities = level.entities.iter().filter(|entity| entity.at == at);
        let entity = entities.find(|entity| !is_scenery(entity.kind.name()));
        let tile = level.tile(at).map(|tile| match skyline {
            Some(skyline) => palette::of_height(skyline.height(at)),
            None if tile.walkable => palette::FLOOR,
            None => palette::ROCK,
        });
        entity.map(palette::of_entity).or(tile).map(nearest)
    };
    let mut view = String::new();
    for y in (0..size.height as i32).step_by(if is_large { 1 } else { 2 }) {
        let mut current = Style::new();
        for x in 0..size.width as i32 {
            let lower = colour(Point::new(x, y + i32::from(!is_large)));
            let style = Style::new().fg_color(colour(Point::new(x, y))).bg_color(lower);
            if std::mem::replace(&mut current, style) != style {
                write!(view, "{style}").ok()?;
            }
            view += if is_large { "  " } else { "▀" };
        }
        writeln!(view, "{current:#}").ok()?;
    }
    Some(view)
}

fn coloured(lines: &[Vec<Glyph>]) -> String {
    let mut text = String::new();
    for line in lines {
        for run in line.chunk_by(|one, next| (one.ink, one.paper) == (next.ink, next.paper)) {
            let style = Style::new()
                .fg_color(Some(nearest(run[0].ink)))
                .bg_color(Some(nearest(run[0].paper)));
            text += &style.to_string();
            text.extend(run.iter().map(|glyph| glyph.symbol));
        }
        text += &format!("{}\n", anstyle::Reset);
    }
    text
}

/// One of the 256 colours that every terminal has.
fn nearest(colour: Colour) -> Color {
    anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(colour[0], colour[1], colour[2])).into()
}

/// A bar on stderr, which goes away when this is dropped.
pub struct Progress(Option<Shown>);

struct Shown {
    bar: ProgressBar,
    done: Sender<()>,
    ticker: JoinHandle<()>,
    /// Whether levels are printed where the bar is, so that it must make way.
    shares_screen: bool,
}

impl Progress {
    pub fn start(count: u64, shares_screen: bool) -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let template = if count > 1 { BAR } else { "{spinner} {elapsed}" };
            let bar = ProgressBar::with_draw_target(Some(count), ProgressDrawTarget::hidden());
            bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
            let (done, wait) = mpsc::channel();
            let ticking = bar.clone();
            let ticker = std::thread::spawn(move || {
                let is_running = |time| wait.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
                if is_running(QUIET_START) && !ticking.is_finished() {
                    ticking.set_draw_target(ProgressDrawTarget::stderr());
                    while is_running(Duration::from_millis(100)) {
                        ticking.tick();
                    }
                }
            });
            Shown { bar, done, ticker, shares_screen }
        }))
    }

    pub fn advance(&self) {
        match &self.0 {
            Some(Shown { bar, shares_screen: false, .. }) => bar.inc(1),
            Some(Shown { bar, .. }) if !bar.is_finished() => bar.finish_and_clear(),
            _ => {}
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Shown { bar, done, ticker, .. }) = self.0.take() {
            drop(done);
            let _ = ticker.join();
            bar.finish_and_clear();
        }
    }
}
