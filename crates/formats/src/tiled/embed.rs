//! Writes a map's tilesets.

use super::outline::{Xy, bounds};
use super::syntax::{Dialect, Field, Node, Part, Scribe};
use crate::palette::hex;
use crate::tileset::{TileDetails, Tileset, WangKind, WangSet};

impl Scribe<'_> {
    /// Opens a tileset, and writes all that it holds. `document` is the user's file of it.
    ///
    /// A `.tmx` names a `.tsx`. Any other tileset is embedded, since pytmx reads no other file and
    /// Phaser none at all.
    pub(super) fn open_tileset(
        &mut self,
        first: u32,
        tileset: &Tileset,
        document: Option<Node<'_>>,
    ) {
        self.open(Part::Tileset, &[("firstgid", whole(first))]);
        if self.dialect == Dialect::Xml
            && document.is_some()
            && tileset.file.to_lowercase().ends_with(".tsx")
        {
            self.field("source", Field::Text(&tileset.file));
            return;
        }
        self.field("name", Field::Text(&tileset.name));
        for (name, number) in [
            ("tilewidth", tileset.tile_size.width),
            ("tileheight", tileset.tile_size.height),
            ("spacing", tileset.spacing),
            ("margin", tileset.margin),
            ("tilecount", count(tileset)),
            ("columns", tileset.columns()),
        ] {
            self.field(name, whole(number));
        }
        for name in ["class", "objectalignment", "tilerendersize", "fillmode"] {
            document
                .and_then(|node| node.get(name))
                .into_iter()
                .for_each(|text| self.field(name, Field::Text(text)));
        }
        let (size, clear) = (tileset.picture_size, tileset.transparent.map(hex));
        let hash = usize::from(self.dialect == Dialect::Xml);
        let picture = [Field::Text(&tileset.picture), whole(size.width), whole(size.height)];
        self.picture(
            &picture
                .into_iter()
                .chain(clear.as_ref().map(|clear| Field::Text(&clear[hash..])))
                .collect::<Vec<_>>(),
        );
        match document {
            Some(node) => self.copy_children(node),
            None => self.describe(tileset),
        }
    }

    fn describe(&mut self, tileset: &Tileset) {
        let turns = tileset.turns;
        if turns != Default::default() {
            let flags = [turns.flip_across, turns.flip_down, turns.rotate, turns.as_last_resort]
                .map(Field::Flag);
            let fields: Vec<_> = ["hflip", "vflip", "rotate", "preferuntransformed"]
                .into_iter()
                .zip(flags)
                .collect();
            self.leaf(Part::Transformations, &fields);
        }
        self.properties(&tileset.properties);
        tileset.tiles.iter().for_each(|(&id, details)| self.tile(id, details));
        tileset.wang_sets.iter().for_each(|set| self.wang_set(set));
    }

    fn tile(
        &mut self,
        id: u32,
        TileDetails { class, probability, collision, properties }: &TileDetails,
    ) {
        self.open(Part::Tile, &[("id", whole(id))]);
        if !class.is_empty() {
            self.field("type", Field::Text(class));
        }
        if *probability != 1.0 {
            self.field("probability", Field::Real(*probability));
        }
        self.properties(properties);
        if !collision.is_empty() {
            self.open(Part::TileShapes, &[("draworder", Field::Text("index"))]);
            (1..).zip(collision).for_each(|(id, polygon)| self.collision(id, polygon));
            self.close();
        }
        self.close();
    }

    fn collision(&mut self, id: u32, polygon: &[Xy]) {
        let [[left, top], [right, bottom]] = bounds(polygon);
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
        let is_box = polygon.len() == 4 && corners.iter().all(|corner| polygon.contains(corner));
        let frame = if is_box { [left, top, right - left, bottom - top] } else { [0.0; 4] };
        self.open_object(id.into(), frame.map(Field::Real));
        if !is_box {
            self.points(Part::PolygonPoint, polygon);
        }
        self.close();
    }

    /// `frame` is its `x`, `y`, `width` and `height`.
    pub(super) fn open_object(&mut self, id: u64, [x, y, width, height]: [Field<'_>; 4]) {
        let id = Field::Whole(id as i64);
        self.open(
            Part::Object,
            &[("id", id), ("x", x), ("y", y), ("width", width), ("height", height)],
        );
        // Tiled's JSON has no defaults for these.
        if self.dialect == Dialect::Json {
            self.field("rotation", Field::Whole(0));
            self.field("visible", Field::Flag(true));
        }
    }

    fn wang_set(&mut self, set: &WangSet) {
        let kind = match set.kind {
            WangKind::Corner => "corner",
            WangKind::Edge => "edge",
            WangKind::Mixed => "mixed",
        };
        let no_tile = ("tile", Field::Whole(-1));
        self.open(
            Part::WangSet,
            &[("name", Field::Text(&set.name)), ("type", Field::Text(kind)), no_tile],
        );
        self.properties(&set.properties);
        for colour in &set.colours {
            let (name, rgb) = (Field::Text(&colour.name), hex(colour.rgb));
            let probability = ("probability", Field::Real(colour.probability));
            self.open(
                Part::WangColour,
                &[("name", name), ("color", Field::Text(&rgb)), no_tile, probability],
            );
            self.properties(&colour.properties);
            self.close();
        }
        // Tiled takes a pattern of no colours for a fault in the file.
        for tile in set.tiles.iter().filter(|tile| tile.pattern != [0; 8]) {
            self.open(Part::WangTile, &[("tileid", whole(tile.tile))]);
            self.numbers("wangid", &tile.pattern.map(|colour| colour.to_string()).join(","));
            self.close();
        }
        self.close();
    }
}

pub(super) fn count(tileset: &Tileset) -> u32 {
    tileset.columns().saturating_mul(tileset.rows())
}

pub(super) fn whole(number: u32) -> Field<'static> {
    Field::Whole(number.into())
}
