//! What a tile object is by the class of its tile, when a designer has stamped it on the map.

use levelsmith_core::level::{Item, Properties};
use serde_json::json;

/// The property of a built-in tile that shows an entity.
pub(super) const SPRITE: &str = "entity";

/// The type that the sprite of this class shows. What else it shows goes into `fields`.
pub(super) fn type_of<'a>(class: &'a str, fields: &mut Properties) -> &'a str {
    let (kind, field) = match (class, class.rsplit_once('-')) {
        (_, Some(("start", way))) => ("start", Some(("facing", json!(way)))),
        (_, Some(("one-way", way))) => ("door", Some(("only", json!(way)))),
        (_, Some(("barrier", state))) => ("door", Some(("when", json!({"is": state == "on"})))),
        (_, Some((item, "lock"))) => ("door", Some(("needs", json!(item)))),
        // A lock that names no key must get an error, and not be an open door.
        ("lock", _) => ("door", Some(("needs", json!([{}])))),
        ("secret-door", _) => ("door", Some(("secret", json!(true)))),
        ("portal" | "stairs", _) | (_, Some(("stairs", _))) => ("link", None),
        _ if matches!(class, "key" | "enemies") || Item::named(class).is_some() => {
            ("item", Some(("item", json!(class))))
        }
        _ => (class, None),
    };
    if let Some((name, value)) = field {
        fields.entry(name).or_insert(value);
    }
    kind
}
