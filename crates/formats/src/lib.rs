//! Reads and writes levels. Every format sees only a [`Level`], and none touches the file system.
//!
//! Games depend on the `levelsmith` crate, which re-exports this one as `formats`.

mod bitmap;
mod dot;
mod json;
mod lightbot;
mod moving_ai;
mod picture;
mod recipe;
mod survey;
mod text;
mod worksheet;

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use levelsmith_core::level::Place;
use levelsmith_core::params::Stencil;
use levelsmith_core::wording::counted;
use levelsmith_core::{Error, Level, Result, RoomGraph, Walk, choice};

pub use self::dot::{is_graph, read_graph};
pub use self::json::{FORMAT_VERSION, LEVEL_SCHEMA};
pub use self::picture::puzzle::film;
pub use self::picture::{Glyph, MAX_SCALE, draw_walk, palette, sketch};
pub use self::recipe::RecipeFile;
pub use self::worksheet::worksheet;

choice! {
    /// A format that levels are written in.
    pub enum Format {
        /// A line for each row of tiles
        Text = "text",
        /// The level file, with entities and recipe
        Json = "json",
        /// The level file on one line, for batches
        Jsonl = "jsonl",
        /// A picture; black and white at one pixel a tile
        Png = "png",
        /// The seed, a tab, and a hash of the level
        Fingerprint = "fingerprint",
        /// The TOML recipe that makes the level
        Recipe = "recipe",
        /// A dungeon's areas and locks, for Graphviz
        Dot = "dot",
        /// A puzzle with lights, as Lightbot JSON
        Lightbot = "lightbot",
    }
}

choice! {
    /// What a picture shows.
    pub enum View {
        /// Every tile
        Tiles = "tiles",
        /// A dungeon's areas, locks and items, with a legend
        Map = "map",
        /// A puzzle's cubes in depth
        Isometric = "isometric",
    }
}

/// Choices that some formats leave open.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Pixels a tile in a picture. Without it, small levels are drawn large.
    pub scale: Option<u32>,
    /// What a picture shows. Without it, a schematic is drawn as a map and all else as tiles.
    pub view: Option<View>,
    /// The cell of the one room that a picture shows.
    pub room: Option<Place>,
    /// Whether the picture of a puzzle shows its solution.
    pub solution: bool,
}

impl Options {
    /// Draws pictures at `scale` pixels a tile.
    pub fn scale(scale: u32) -> Self {
        Self { scale: Some(scale), ..Self::default() }
    }

    /// Draws this view.
    pub fn with_view(self, view: View) -> Self {
        Self { view: Some(view), ..self }
    }

    /// Draws a puzzle with its solution.
    pub fn with_solution(self) -> Self {
        Self { solution: true, ..self }
    }

    /// Draws only the room in `cell`.
    pub fn with_room(self, cell: Place) -> Self {
        Self { room: Some(cell), ..self }
    }
}

impl Format {
    /// The usual extension of its files.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Recipe => "toml",
            Self::Lightbot => "lightbot.json",
            other => other.name(),
        }
    }

    /// The format that the extension of `path` stands for.
    pub fn of_path(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        (Self::ALL.iter().copied())
            .rfind(|format| {
                name.strip_suffix(format.extension())
                    .is_some_and(|stem| stem.len() > 1 && stem.ends_with('.'))
            })
            .ok_or_else(|| {
                let known: Vec<_> =
                    Self::ALL.iter().map(|format| format!(".{}", format.extension())).collect();
                Error::input("the extension names no format that levelsmith writes")
                    .with_help(format!("use one of {}, or give --format", known.join(", ")))
                    .at(path.display())
            })
    }

    /// What goes between the levels of one file, if a file can hold several.
    pub fn separator(self) -> Option<&'static str> {
        match self {
            Self::Text => Some("\n"),
            Self::Jsonl | Self::Fingerprint => Some(""),
            Self::Json | Self::Png | Self::Recipe | Self::Dot | Self::Lightbot => None,
        }
    }

    /// Writes `level` as it goes, in small pieces: give it a buffered writer.
    ///
    /// # Errors
    /// Those of `out`, and [`io::ErrorKind::InvalidInput`] around an [`Error`] if the format
    /// cannot hold this level.
    pub fn write(self, level: &Level, options: Options, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Text => text::write(level, out),
            Self::Json => json::write(level, json::Layout::Lines, out),
            Self::Jsonl => json::write(level, json::Layout::OneLine, out),
            Self::Png => picture::write(level, options, out),
            Self::Dot => out.write_all(dot::of_level(level).map_err(unwritable)?.as_bytes()),
            Self::Lightbot => lightbot::write(level, out),
            Self::Recipe => recipe::write(level, out),
            Self::Fingerprint => match level.seed() {
                Some(seed) => writeln!(out, "{seed}\t{}", level.fingerprint()),
                None => writeln!(out, "-\t{}", level.fingerprint()),
            },
        }
    }

    /// The bytes of `level` in this format.
    pub fn encode(self, level: &Level, options: Options) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(level, options, &mut bytes).map_err(cause)?;
        Ok(bytes)
    }
}

/// A picture of `graph` with a play drawn on it, as [`Format::Png`] or [`Format::Dot`].
pub fn draw_graph_walk(graph: &RoomGraph, walk: &Walk<u32>, format: Format) -> Result<Vec<u8>> {
    let ends = graph.edges.iter().flat_map(|edge| [&edge.from, &edge.to]);
    let mut named = ends.chain(&walk.trail).chain(&walk.barred);
    if let Some(room) = named.find(|&&room| room as usize >= graph.rooms.len()) {
        return Err(Error::input(format!("the graph has no room {room}")));
    }
    match format {
        Format::Png => picture::of_graph(graph, walk),
        Format::Dot => Ok(dot::of_walk(graph, walk).into_bytes()),
        other => Err(Error::input(format!("a play cannot be drawn as {}", other.name()))
            .with_help("write a .png or a .dot file")),
    }
}

/// The reason why writing to memory failed.
fn cause(error: io::Error) -> Error {
    error.downcast().unwrap_or_else(|other| Error::input(other.to_string()))
}

fn unwritable(error: Error) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, error)
}

/// Every level in a text grid, a black-and-white PNG, a Moving AI map, Lightbot JSON, level JSON
/// or JSON Lines. The content tells which it is.
pub fn read_all(bytes: &[u8]) -> Result<Vec<Level>> {
    if bitmap::recognises(bytes) {
        return Ok(vec![bitmap::read_level(bytes)?]);
    }
    if is_graph(bytes) {
        return Err(Error::input("this is a room graph, which has no tiles").with_help(
            "`levelsmith check` judges it, and `levelsmith dungeon --graph` lays it out",
        ));
    }
    match &*decode(bytes)? {
        text if lightbot::recognises(text) => lightbot::read(text),
        text if json::recognises(text) => json::read(text),
        text if moving_ai::recognises(text) => Ok(vec![moving_ai::read(text)?]),
        text => Ok(vec![text::read_level(text)?]),
    }
}

/// The one level in a file of any format that [`read_all`] knows.
pub fn read(bytes: &[u8]) -> Result<Level> {
    let [level] = read_all(bytes)?.try_into().map_err(|levels: Vec<_>| {
        Error::input(format!(
            "the file holds {}, where one is needed",
            counted(levels.len() as u64, "level")
        ))
    })?;
    Ok(level)
}

/// The mask in a text file or a PNG.
pub fn read_stencil(bytes: &[u8]) -> Result<Stencil> {
    if bitmap::recognises(bytes) {
        return bitmap::read_stencil(bytes);
    }
    match &*decode(bytes)? {
        text if json::recognises(text) || moving_ai::recognises(text) => {
            Err(Error::input("this is a level, not a mask")
                .with_help("give a level to --outline, --keep or --from"))
        }
        text => text::read_stencil(text),
    }
}

/// The text of a file: UTF-8, or whatever a byte order mark says.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(if is_malformed { char::REPLACEMENT_CHARACTER } else { '\0' }) {
        None => Ok(text),
        Some(offset) => Err(Error::input(format!("this is not {} text", encoding.name()))
            .with_help("save text as UTF-8, and pictures as PNG")
            .at(format!("line {}", line_of(&text, offset)))),
    }
}

fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
