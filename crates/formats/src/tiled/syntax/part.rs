//! The parts of Tiled's files, and what each is called in XML and in JSON.

/// What one part is called.
pub(super) struct Names {
    /// Its XML element.
    pub tag: &'static str,
    /// The XML element round it and its like, if there is one.
    pub wrapper: &'static str,
    /// Its JSON key.
    pub key: &'static str,
    /// Whether that key holds a list.
    pub is_listed: bool,
    /// Its JSON `type`, where the key does not tell.
    pub kind: &'static str,
}

macro_rules! parts {
    ($($part:ident: $tag:literal $wrapper:literal $key:literal $is_listed:literal $kind:literal,)+) => {
        /// Something that has fields, or holds other parts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Part { $($part,)+ }

        impl Part {
            const ALL: &[Self] = &[$(Self::$part,)+];

            pub(super) const fn names(self) -> Names {
                match self {
                    $(Self::$part => Names {
                        tag: $tag, wrapper: $wrapper, key: $key, is_listed: $is_listed, kind: $kind,
                    },)+
                }
            }
        }
    };
}

parts! {
    Object: "object" "" "objects" true "",
    Property: "property" "properties" "properties" true "",
    Map: "map" "" "" false "map",
    Template: "template" "" "" false "template",
    Tileset: "tileset" "" "tilesets" true "",
    TileOffset: "tileoffset" "" "tileoffset" false "",
    Grid: "grid" "" "grid" false "",
    Transformations: "transformations" "" "transformations" false "",
    Terrain: "terrain" "terraintypes" "terrains" true "",
    Tile: "tile" "" "tiles" true "",
    Frame: "frame" "animation" "animation" true "",
    WangSet: "wangset" "wangsets" "wangsets" true "",
    WangColour: "wangcolor" "" "colors" true "",
    WangTile: "wangtile" "" "wangtiles" true "",
    TileLayer: "layer" "" "layers" true "tilelayer",
    ObjectLayer: "objectgroup" "" "layers" true "objectgroup",
    ImageLayer: "imagelayer" "" "layers" true "imagelayer",
    Group: "group" "" "layers" true "group",
    TileShapes: "objectgroup" "" "objectgroup" false "objectgroup",
    Chunk: "chunk" "" "chunks" true "",
    PolygonPoint: "polygon" "" "polygon" true "",
    PolylinePoint: "polyline" "" "polyline" true "",
}

/// The attributes of XML's `image`, and the fields that JSON has for them.
pub(super) const PICTURE_FIELDS: [(&str, &str); 4] = [
    ("source", "image"),
    ("width", "imagewidth"),
    ("height", "imageheight"),
    ("trans", "transparentcolor"),
];

impl Part {
    pub(super) fn of_tag(tag: &str, parent: Option<Self>) -> Option<Self> {
        match (tag, parent) {
            ("objectgroup", Some(Self::Tile)) => Some(Self::TileShapes),
            _ => Self::ALL.iter().copied().find(|part| part.names().tag == tag),
        }
    }

    /// The part under a JSON key, and whether the key holds a list. Every layer is a
    /// [`Part::TileLayer`] until its `type` is known.
    pub(super) fn of_key(key: &str) -> Option<(Self, bool)> {
        match key {
            "" | "x" | "y" | "id" | "name" | "width" | "height" => None,
            // A template has one of each.
            "object" => Some((Self::Object, false)),
            "tileset" => Some((Self::Tileset, false)),
            _ => (Self::ALL.iter().find(|part| part.names().key == key))
                .map(|&part| (part, part.names().is_listed)),
        }
    }

    /// The layer or file that has this JSON `type`.
    pub(super) fn of_kind(kind: &str) -> Option<Self> {
        match kind {
            "tileset" => Some(Self::Tileset),
            _ => {
                Self::ALL.iter().copied().find(|part| part.names().kind == kind && !kind.is_empty())
            }
        }
    }
}
