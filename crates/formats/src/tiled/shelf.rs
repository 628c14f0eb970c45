//! The tilesets and object templates that a map uses, whether they are in it or beside it.

use std::collections::BTreeMap;
use std::rc::Rc;

use levelsmith_core::{Error, Result};

use super::code::{Aspect, Code};
use super::outline::Xy;
use super::syntax::{Node, Part, Tree, quoted};
use super::tileset::describe;
use crate::tileset::{TileDetails, Tileset};
use crate::{Folder, decode};

/// The bits of a cell that name its tile. The others flip it.
pub(super) const TILE_BITS: u32 = (1 << 28) - 1;

/// The most tiles in the tilesets of a map.
pub(super) const MAX_TILES: u32 = 1 << 20;

/// Where a tile object is held, unless its tileset says otherwise.
pub(super) const BOTTOM_LEFT: Xy = [0.0, 1.0];

const MAX_TILESETS: usize = 256;

/// The most files that a map may use, and the most bytes in them.
const MAX_FILES: usize = 4000;
const MAX_BYTES: usize = 1 << 28;

/// A tileset, and what only a map needs to know of it.
pub(super) struct Stock {
    pub tileset: Tileset,
    /// One more than the number of its last tile, if the file says.
    pub count: Option<u32>,
    /// The point of a tile object that its `x` and `y` name, as parts of its width and height.
    pub anchor: Xy,
    /// For each tile that is a mark of ours: of what, and its value.
    pub marks: BTreeMap<u32, (Aspect, Code)>,
}

/// Tilesets by the number that their first tile has in one file.
#[derive(Default)]
pub(super) struct Stocks(pub BTreeMap<u32, Rc<Stock>>);

pub(super) struct Template {
    pub tree: Tree,
    pub stocks: Stocks,
}

pub(super) struct Shelf<'a> {
    folder: &'a mut dyn Folder,
    stocks: BTreeMap<String, Rc<Stock>>,
    templates: BTreeMap<String, Rc<Template>>,
    bytes: usize,
}

impl Stock {
    fn new(node: Node<'_>) -> Result<Self> {
        let tileset = describe(node)?;
        let count = match tileset.picture.is_empty() {
            true => Some(tileset.tiles.keys().next_back().map_or(0, |last| last.saturating_add(1))),
            false => node.whole("tilecount")?,
        };
        let mut marks = BTreeMap::new();
        for tile in node.all(Part::Tile) {
            if let Some(mark) = super::properties::ours(tile, "mark")? {
                marks.insert(tile.required("id")?, mark);
            }
        }
        Ok(Self { count, anchor: anchor(node), marks, ..Self::of(tileset) })
    }

    pub fn of(tileset: Tileset) -> Self {
        let count = Some(super::embed::count(&tileset));
        Self { tileset, count, anchor: BOTTOM_LEFT, marks: BTreeMap::new() }
    }
}

/// Where the tile objects of a tileset are held.
pub(super) fn anchor(tileset: Node<'_>) -> Xy {
    let alignment = match tileset.text("objectalignment") {
        "" | "unspecified" => "bottomleft",
        other => other,
    };
    [["left", "right"], ["top", "bottom"]].map(|ends| {
        ends.iter().position(|end| alignment.contains(end)).map_or(0.5, |end| end as f64)
    })
}

impl Stocks {
    /// The tileset of a cell, and what it says of the tile.
    pub fn find(&self, gid: u32) -> Result<(&Stock, Option<&TileDetails>)> {
        let gid = gid & TILE_BITS;
        let (first, stock) = self.0.range(..=gid).next_back().ok_or_else(|| no_tile(gid))?;
        Ok((stock, stock.tileset.tiles.get(&(gid - first))))
    }
}

pub(super) fn no_tile(gid: u32) -> Error {
    Error::input(format!("none of the map's tilesets has tile {gid}"))
        .with_help("a tileset may have lost tiles; paint over those that Tiled marks red")
}

impl<'a> Shelf<'a> {
    pub fn new(folder: &'a mut dyn Folder) -> Self {
        Self { folder, stocks: BTreeMap::new(), templates: BTreeMap::new(), bytes: 0 }
    }

    /// The tilesets of a map or a template. `home` is the way from the map's folder to that file's.
    pub fn stocks(&mut self, file: Node<'_>, home: &str) -> Result<Stocks> {
        if file.all(Part::Tileset).nth(MAX_TILESETS).is_some() {
            return Err(Error::input(format!("a map has at most {MAX_TILESETS} tilesets")));
        }
        let mut stocks = Stocks::default();
        for node in file.all(Part::Tileset) {
            let stock = match node.get("source") {
                Some(source) => self.stock(way(home, source))?,
                None => self.unpack(node, home).map_err(|error| error.at(node.title()))?,
            };
            let first = node.required("firstgid").and_then(|first: u32| {
                match first >= 1 && first.saturating_add(stock.count.unwrap_or(0)) <= MAX_TILES {
                    true => Ok(first),
                    false => Err(Error::input(format!(
                        "tiles are numbered from 1 to at most {MAX_TILES}"
                    ))),
                }
            });
            let title = format!("tileset {}", quoted(&stock.tileset.name));
            stocks.0.insert(first.map_err(|error| error.at(title))?, stock);
        }
        Ok(stocks)
    }

    fn stock(&mut self, path: String) -> Result<Rc<Stock>> {
        if !self.stocks.contains_key(&path) {
            let stock = self
                .load(&path)
                .and_then(|tree| self.unpack(tree.root(Part::Tileset)?, home_of(&path)));
            let stock = stock.map_err(|error| error.at(format!("tileset {}", quoted(&path))))?;
            self.stocks.insert(path.clone(), stock);
        }
        Ok(self.stocks[&path].clone())
    }

    fn unpack(&mut self, tileset: Node<'_>, home: &str) -> Result<Rc<Stock>> {
        let nodes = tileset.all(Part::Tile).chain([tileset]);
        for picture in nodes.filter_map(|node| node.get("image")) {
            self.folder.shows(&way(home, picture));
        }
        Stock::new(tileset).map(Rc::new)
    }

    pub fn template(&mut self, path: &str) -> Result<Rc<Template>> {
        if !self.templates.contains_key(path) {
            let home = home_of(path);
            let template = self.load(path).and_then(|tree| {
                Ok(Template { stocks: self.stocks(tree.root(Part::Template)?, home)?, tree })
            });
            let template =
                template.map_err(|error| error.at(format!("template {}", quoted(path))))?;
            self.templates.insert(path.into(), Rc::new(template));
        }
        Ok(self.templates[path].clone())
    }

    fn load(&mut self, path: &str) -> Result<Tree> {
        let bytes = self.folder.load(path)?;
        self.bytes += bytes.len();
        if self.stocks.len() + self.templates.len() >= MAX_FILES || self.bytes > MAX_BYTES {
            return Err(Error::input(format!(
                "a map may use {MAX_FILES} other files, of 256 MiB in all"
            )));
        }
        Tree::parse(&decode(&bytes)?)
    }
}

/// The folder of a file, with its last slash.
fn home_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The way from the map's folder to what a file in `home` names.
fn way(home: &str, path: &str) -> String {
    if path.starts_with('/') { path.into() } else { [home, path].concat() }
}
