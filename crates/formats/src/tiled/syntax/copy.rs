//! Writes again what was read, perhaps in the other spelling.

use super::part::PICTURE_FIELDS;
use super::{Field, Node, Part, Scribe};

/// Fields that are text even if they look like numbers.
const TEXTS: [&str; 7] =
    ["name", "type", "class", "color", "propertytype", "version", "tiledversion"];

const FLAGS: [&str; 5] = ["visible", "hflip", "vflip", "rotate", "preferuntransformed"];

const SHAPES: [&str; 2] = ["point", "ellipse"];

impl Scribe<'_> {
    /// Gives the open part the fields of `node`, but for its picture.
    pub fn copy_fields(&mut self, node: Node<'_>) {
        let is_apart = |name: &str| {
            SHAPES.contains(&name)
                || PICTURE_FIELDS.iter().any(|names| names.1 == name)
                || name == "type" && matches!(node.part, Part::Tileset | Part::TileShapes)
                || !name.bytes().all(|letter| letter.is_ascii_lowercase())
        };
        for (name, text) in node.fields().filter(|field| !is_apart(field.0)) {
            let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
            match (name, if name == "value" { node.text("type") } else { "" }) {
                ("wangid" | "terrain", _) => {
                    let entries = text.split(',').map(|entry| entry.trim().parse().unwrap_or(-1));
                    self.numbers(
                        name,
                        &entries.map(|entry: i32| entry.to_string()).collect::<Vec<_>>().join(","),
                    )
                }
                ("value", "class") => {}
                _ if FLAGS.contains(&name) => {
                    self.field(name, Field::Flag(node.flag(name) == Some(true)))
                }
                ("value", "bool") => self.field(name, Field::Flag(node.flag(name) == Some(true))),
                ("value", kind) if !matches!(kind, "int" | "float" | "object") => {
                    self.field(name, Field::Text(text))
                }
                _ if TEXTS.contains(&name) => self.field(name, Field::Text(text)),
                _ => self.field(name, number.map_or(Field::Text(text), Field::Real)),
            }
        }
        if node.part == Part::Property && node.get("type").is_none() {
            self.field("type", Field::Text("string"));
        }
    }

    /// Gives the open part all that `node` holds.
    pub fn copy_children(&mut self, node: Node<'_>) {
        SHAPES
            .iter()
            .filter(|name| node.flag(name) == Some(true))
            .for_each(|name| self.shape(name));
        let mut children: Vec<_> = node.children().collect();
        children.sort_by_key(|child| child.part as u8);
        for alike in children.chunk_by(|a, b| a.part == b.part) {
            if let part @ (Part::PolygonPoint | Part::PolylinePoint) = alike[0].part {
                let points = alike.iter().filter_map(|point| point.pair("x", "y").ok());
                self.points(part, &points.collect::<Vec<_>>());
                continue;
            }
            for &child in alike {
                self.open(child.part, &[]);
                self.copy_fields(child);
                self.copy_children(child);
                self.close();
            }
        }
    }
}
