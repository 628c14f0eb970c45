//! Any JSON as Tiled's properties, and back.
//!
//! Text, flags and numbers are properties of their own types. The members of an object are
//! `outer.inner`. Whatever else there is, is JSON text under the name `outer:json`.

use levelsmith_core::level::Properties;
use levelsmith_core::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::syntax::{Field, Node, Part, Scribe, is_spellable, quoted};

const JSON_SUFFIX: &str = ":json";

/// How the names of the properties begin that we keep for ourselves.
const OURS: &str = "levelsmith.";

/// Names that Tiled's own fields have. pytmx refuses a map with such a property, except on a tile.
const RESERVED: &str = "id name type class x y width height rotation gid visible template \
    parent properties image closed opacity offsetx offsety locked version tiledversion orientation \
    renderorder tilewidth tileheight infinite nextlayerid nextobjectid compressionlevel \
    backgroundcolor layers tilesets objects images filename";

/// The most dots in a name that are taken for nesting.
const MAX_DOTS: usize = 3;

/// The properties of `node`.
pub(super) fn read(node: Node<'_>) -> Result<Properties> {
    let mut properties = Properties::new();
    read_onto(node, &mut properties)?;
    Ok(properties)
}

/// Lays the properties of `node` over those that it inherits.
pub(super) fn read_onto(node: Node<'_>, properties: &mut Properties) -> Result<()> {
    for property in node.all(Part::Property) {
        let name = property.text("name");
        if name.starts_with(OURS) {
            continue;
        }
        let placed = match name.strip_suffix(JSON_SUFFIX) {
            Some(name) => json(property.text("value")).map(|value| (name, value)),
            None => value_of(property).map(|value| (name, value)),
        };
        match placed.map_err(|error| error.at(property.title()))? {
            ("", Value::Object(odd)) => properties.extend(odd),
            (name, value) => insert(properties, name, value),
        }
    }
    Ok(())
}

/// One of our own properties.
pub(super) fn ours<T: DeserializeOwned>(node: Node<'_>, name: &str) -> Result<Option<T>> {
    let is_it = |property: &Node<'_>| property.text("name").strip_prefix(OURS) == Some(name);
    let read = |property: Node<'_>| {
        json(property.text("value")).map_err(|error| error.at(property.title()))
    };
    node.all(Part::Property).find(is_it).map(read).transpose()
}

fn insert(properties: &mut Properties, name: &str, value: Value) {
    if let Some((outer, inner)) = name.split_once('.')
        && name.matches('.').count() <= MAX_DOTS
        && let Value::Object(members) = properties.entry(outer).or_insert(Properties::new().into())
    {
        return insert(members, inner, value);
    }
    properties.insert(name.into(), value);
}

pub(super) fn value_of(property: Node<'_>) -> Result<Value> {
    let text = property.text("value");
    Ok(match property.text("type") {
        "bool" => match text.trim().to_ascii_lowercase().as_str() {
            "true" | "1" => true.into(),
            "false" | "0" | "" => false.into(),
            _ => return Err(Error::input(format!("{} is neither true nor false", quoted(text)))),
        },
        "int" | "object" => property.whole::<i64>("value")?.unwrap_or(0).into(),
        "float" => property.number("value")?.unwrap_or(0.0).into(),
        "class" | "list" if text.starts_with(['{', '[']) => json(text)?,
        "class" => read(property)?.into(),
        _ => text.into(),
    })
}

pub(super) fn json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| Error::input(format!("its JSON is wrong: {error}")))
}

impl Scribe<'_> {
    pub(super) fn properties<'a>(
        &mut self,
        all: impl IntoIterator<Item = (&'a String, &'a Value)>,
    ) {
        let (mut odd, is_strict) = (Properties::new(), !self.is_in(Part::Tile));
        for (name, value) in all {
            match value {
                _ if !is_plain_name(name) => drop(odd.insert(name.clone(), value.clone())),
                _ if OURS.strip_suffix('.') == Some(name)
                    || is_strict && RESERVED.split(' ').any(|word| word == name) =>
                {
                    self.json_property(name, value)
                }
                Value::Object(members)
                    if !members.is_empty() && members.keys().all(|inner| is_plain_name(inner)) =>
                {
                    members
                        .iter()
                        .for_each(|(inner, value)| self.property(&format!("{name}.{inner}"), value))
                }
                _ => self.property(name, value),
            }
        }
        if !odd.is_empty() {
            self.json_property("", &odd);
        }
    }

    pub(super) fn property(&mut self, name: &str, value: &Value) {
        let whole = value.as_i64().filter(|&whole| i32::try_from(whole).is_ok());
        match (value, whole) {
            (_, Some(whole)) => self.typed_property(name, "int", Field::Whole(whole)),
            (Value::Bool(flag), _) => self.typed_property(name, "bool", Field::Flag(*flag)),
            (Value::String(text), _) if is_plain_text(text) => {
                self.typed_property(name, "string", Field::Text(text))
            }
            _ => match value.as_f64().filter(|&real| value.is_f64() && is_plain_real(real)) {
                Some(real) => self.typed_property(name, "float", Field::Real(real)),
                None => self.json_property(name, value),
            },
        }
    }

    pub(super) fn typed_property(&mut self, name: &str, kind: &str, value: Field<'_>) {
        self.leaf(
            Part::Property,
            &[("name", Field::Text(name)), ("type", Field::Text(kind)), ("value", value)],
        );
    }

    pub(super) fn our_property(&mut self, name: &str, value: &impl Serialize) {
        self.typed_property(&[OURS, name].concat(), "string", Field::Text(&spell(value)));
    }

    fn json_property(&mut self, name: &str, value: &impl Serialize) {
        self.typed_property(&[name, JSON_SUFFIX].concat(), "string", Field::Text(&spell(value)));
    }
}

/// JSON escapes all that would not survive Tiled, but for three characters.
pub(super) fn spell(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("a level is plain data");
    let escape =
        |text: String, letter: char| text.replace(letter, &format!("\\u{:x}", letter as u32));
    ['\u{feff}', '\u{fffe}', '\u{ffff}'].into_iter().fold(text, escape)
}

/// Tiled's JSON keeps 15 digits. Very large and very small numbers are spelt in too many ways.
fn is_plain_real(real: f64) -> bool {
    (1e-9..1e9).contains(&real.abs()) && format!("{real:.14e}").parse() == Ok(real)
}

fn is_plain_name(name: &str) -> bool {
    !name.is_empty()
        && !name.contains('.')
        && !name.ends_with(JSON_SUFFIX)
        && name.chars().all(is_spellable)
}

/// Whether it is the same after Tiled has saved it. Text of several lines becomes the content of
/// an element, where XML takes a carriage return for a line break and blank text for none.
pub(super) fn is_plain_text(text: &str) -> bool {
    text.chars().all(is_spellable)
        && !(text.contains('\n') && (text.contains('\r') || text.trim().is_empty()))
}
