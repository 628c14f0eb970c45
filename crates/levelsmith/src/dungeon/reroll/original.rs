use std::str::FromStr;
use std::sync::Arc;

use crate::formats::{self, Format, Options};
use crate::level::Properties;
use crate::params::{Kind, Setting, Value, from_lines, to_lines};
use crate::{Error, Level, Result};

/// The parameters that a dungeon hands down, since its level does not show them.
const HEIRLOOMS: [&str; 5] = ["shape", "treasure", "theme", "features", "templates"];

/// A dungeon to roll again. A recipe holds it whole, but not the dungeon that it came from in turn.
///
/// ```
/// use levelsmith::prelude::*;
///
/// let old = Dungeon::default().generate(7)?;
/// let new = Dungeon::default().from(&old).keep([0, 3, 4]).generate(9)?;
/// let [old, new] = [old, new].map(|level| level.atlas.unwrap().areas);
/// assert_eq!(new[3], old[3]);
/// assert_ne!(new, old);
/// # Ok::<(), levelsmith::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Original(Arc<Level>);

impl Original {
    /// The dungeon. Of its recipe, only the style of its areas is left.
    pub fn level(&self) -> &Level {
        &self.0
    }

    pub(super) fn heirlooms(&self) -> Properties {
        self.0.recipe.as_ref().map(|recipe| (*recipe.params).clone()).unwrap_or_default()
    }
}

/// Whether a recipe leaves a parameter to the dungeon that is rolled again.
fn is_unset(name: &str, params: &Properties, defaults: &Properties) -> bool {
    params.get(name).is_none_or(|value| defaults.get(name) == Some(value))
}

/// `params` with what they leave unset taken from `heirlooms`. A theme and templates are one choice.
pub(super) fn hand_down(heirlooms: &Properties, params: &Properties) -> Properties {
    let defaults = super::defaults();
    let is_set = |name| !is_unset(name, params, &defaults);
    let heir = |name: &'static str| {
        let is_chosen = match name {
            "theme" | "features" => is_set(name) || is_set("templates"),
            "templates" => is_set(name) || is_set("theme") || is_set("features"),
            _ => is_set(name),
        };
        let source = if is_chosen { params } else { heirlooms };
        (!is_unset(name, source, &defaults)).then(|| (name.to_owned(), source[name].clone()))
    };
    HEIRLOOMS.into_iter().filter_map(heir).collect()
}

impl From<Level> for Original {
    fn from(mut level: Level) -> Self {
        if let Some(recipe) = &mut level.recipe {
            let earlier = recipe.params.get("from").and_then(|lines| read(lines).ok()?.recipe);
            recipe.params =
                hand_down(&earlier.map(|recipe| recipe.params).unwrap_or_default(), &recipe.params)
                    .into();
        }
        Self(level.into())
    }
}

impl From<&Level> for Original {
    fn from(level: &Level) -> Self {
        level.clone().into()
    }
}

impl FromStr for Original {
    type Err = Error;

    /// Reads the text of a level file.
    fn from_str(text: &str) -> Result<Self> {
        formats::read(text.as_bytes()).map(Self::from).map_err(|error| error.blaming("from"))
    }
}

fn read(lines: &Value) -> Result<Level> {
    formats::read(from_lines(lines)?.as_bytes())
}

impl Setting for Original {
    const KIND: Kind = Kind::Lines("dungeon");

    fn from_value(value: &Value) -> Result<Self> {
        read(value).map(Self::from)
    }

    fn to_value(&self) -> Value {
        // Only an entity off the map keeps a level from being written, and a plan refuses that.
        let json = Format::Json.encode(&self.0, Options::default()).unwrap_or_default();
        to_lines(&String::from_utf8_lossy(&json))
    }
}
