//! Reads Tiled's JSON. The numbers of a layer stay one piece of text, as they are in XML.

use std::borrow::Cow;
use std::fmt;

use levelsmith_core::{Error, Result};
use serde::de::{DeserializeSeed, Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::{Part, Tree};

pub(super) fn read(text: &str, tree: &mut Tree) -> Result<()> {
    let mut json = serde_json::Deserializer::from_str(text);
    let root = Parts { tree, part: None, is_listed: false };
    root.deserialize(&mut json)
        .and_then(|()| json.end())
        .map_err(|error| crate::json::fault(&error))
}

/// Reads one part, or a list of them. The root has no `part` until its fields tell.
struct Parts<'a> {
    tree: &'a mut Tree,
    part: Option<Part>,
    is_listed: bool,
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> DeserializeSeed<'de> for Parts<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        if self.is_listed { json.deserialize_seq(self) } else { json.deserialize_map(self) }
    }
}

impl<'de> Visitor<'de> for Parts<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = if self.is_listed { "a list" } else { "an object" };
        write!(f, "{shape}, as Tiled 1.2 or later saves it")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Self { tree, part, .. } = self;
        while list.next_element_seed(Parts { tree, part, is_listed: false })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let Self { tree, part, .. } = self;
        let refuse = |error: Error| A::Error::custom(error.message());
        tree.open(part.unwrap_or(Part::Tileset)).map_err(refuse)?;
        while let Some(Text(key)) = fields.next_key()? {
            if let Some((inner, is_listed)) = Part::of_key(&key) {
                if part.is_none() && key == "layers" {
                    *tree.current().expect("a part is open") = Part::Map;
                }
                fields.next_value_seed(Parts { tree, part: Some(inner), is_listed })?;
                continue;
            }
            let raw = fields.next_value::<&RawValue>()?.get();
            let value = match raw.as_bytes()[0] {
                b'"' => serde_json::from_str::<Text>(raw).map_err(A::Error::custom)?.0,
                b'n' => continue,
                b'[' if key != "value" => raw[1..raw.len() - 1].into(),
                _ => raw.into(),
            };
            if key == "type" && matches!(part, None | Some(Part::TileLayer)) {
                let known = Part::of_kind(&value).ok_or_else(|| {
                    A::Error::custom(format!("Tiled has no {}", super::quoted(&value)))
                })?;
                *tree.current().expect("a part is open") = known;
            }
            tree.field(&key, &value);
        }
        tree.close();
        Ok(())
    }
}
