use std::fmt::{self, Display};
use std::num::NonZeroU32;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::whole::drop_points;
use super::{Properties, refuse_slips};
use crate::{Direction, Error, Point, Result};

/// Something that stands on a tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    /// What it is.
    pub kind: EntityKind,
    /// Its tile; for a wide door, the top left one.
    pub at: Point,
    /// Its floor, from 0.
    pub floor: u32,
    /// Further fields, such as `secret` on a door.
    pub properties: Properties,
}

/// What an entity is, with the fields that decide how it plays.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum EntityKind {
    /// Where the player begins.
    Start {
        /// The way that the player looks, where that matters.
        #[serde(skip_serializing_if = "Option::is_none")]
        facing: Option<Direction>,
        /// The items that the player brings.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        holds: Vec<String>,
    },
    /// Reaching it wins.
    Goal {},
    /// May be picked up, or walked past.
    Item {
        /// The item's name.
        item: String,
    },
    /// Stands on walkable tiles, and may bar them.
    Door(Door),
    /// May be flipped any number of times.
    Switch {
        /// The switch's name.
        switch: String,
    },
    /// May be taken, one way.
    Link {
        /// Where it leads.
        to: Place,
    },
    /// Anything else. It never blocks the way.
    Other {
        /// Its `type` in a level file.
        #[serde(skip)]
        name: String,
    },
}

/// A door's extent and conditions. The default is one tile that anyone may pass.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Door {
    /// Its extent to the east.
    #[serde(skip_serializing_if = "is_one")]
    pub width: NonZeroU32,
    /// Its extent to the south.
    #[serde(skip_serializing_if = "is_one")]
    pub height: NonZeroU32,
    /// All that must be held to pass.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<Need>,
    /// The only way in which it can be passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only: Option<Direction>,
    /// The state of a switch in which alone it is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<SwitchState>,
}

/// Items that a door asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Need {
    /// The item's name.
    pub item: String,
    /// How many.
    #[serde(default = "one")]
    pub count: NonZeroU32,
    /// Whether they are used up, after which the door stays open.
    #[serde(default)]
    pub spends: bool,
}

/// A switch in one of its two states. All start `false`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SwitchState {
    /// The switch's name.
    pub switch: String,
    /// The state.
    pub is: bool,
}

/// A tile of any floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// The floor, from 0.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub floor: u32,
}

impl Place {
    /// `point` on `floor`.
    #[inline]
    pub const fn new(Point { x, y }: Point, floor: u32) -> Self {
        Self { x, y, floor }
    }

    /// Where it is on its floor.
    #[inline]
    pub const fn point(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The next place on the same floor.
    #[inline]
    pub fn step(self, way: Direction) -> Self {
        Self::new(self.point() + way.step(), self.floor)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.floor {
            0 => self.point().fmt(f),
            floor => write!(f, "{} on floor {floor}", self.point()),
        }
    }
}

fn one() -> NonZeroU32 {
    NonZeroU32::MIN
}

fn is_one(number: &NonZeroU32) -> bool {
    *number == one()
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

impl Default for Door {
    fn default() -> Self {
        Self { width: one(), height: one(), needs: Vec::new(), only: None, when: None }
    }
}

impl Door {
    /// Whether anyone may pass, either way, at any time.
    pub fn is_open(&self) -> bool {
        self.needs.is_empty() && self.only.is_none() && self.when.is_none()
    }
}

impl EntityKind {
    /// Its `type` in a level file.
    pub fn name(&self) -> &str {
        match self {
            Self::Start { .. } => "start",
            Self::Goal {} => "goal",
            Self::Item { .. } => "item",
            Self::Door(_) => "door",
            Self::Switch { .. } => "switch",
            Self::Link { .. } => "link",
            Self::Other { name } => name,
        }
    }
}

impl Entity {
    /// The entities that a level file lists.
    pub fn list(all: impl IntoIterator<Item = Properties>) -> Result<Vec<Self>> {
        let entity = |(number, fields): (usize, Properties)| {
            Self::try_from(fields).map_err(|error| error.at(format!("entity {number}")))
        };
        all.into_iter().enumerate().map(entity).collect()
    }

    /// An entity on the first floor, with no further fields.
    pub fn new(kind: EntityKind, at: Point) -> Self {
        Self { kind, at, floor: 0, properties: Properties::new() }
    }

    /// An entity on any floor, with no further fields.
    pub fn placed(kind: EntityKind, place: Place) -> Self {
        Self { floor: place.floor, ..Self::new(kind, place.point()) }
    }

    /// Its tile and floor.
    pub fn place(&self) -> Place {
        Place::new(self.at, self.floor)
    }

    /// A start at which the player holds nothing.
    pub fn start(at: Point) -> Self {
        Self::new(EntityKind::Start { facing: None, holds: Vec::new() }, at)
    }

    /// A goal.
    pub fn goal(at: Point) -> Self {
        Self::new(EntityKind::Goal {}, at)
    }

    /// A door that looks like wall, and lets pass whoever finds it.
    pub fn secret_door(at: Point) -> Self {
        let properties = Properties::from_iter([("secret".into(), true.into())]);
        Self { properties, ..Self::new(EntityKind::Door(Door::default()), at) }
    }

    /// Whether the player begins here.
    pub fn is_start(&self) -> bool {
        matches!(self.kind, EntityKind::Start { .. })
    }

    /// Whether the player wins here.
    pub fn is_goal(&self) -> bool {
        matches!(self.kind, EntityKind::Goal {})
    }

    /// Whether it is marked `secret`.
    pub fn is_secret(&self) -> bool {
        self.properties.get("secret") == Some(&Value::Bool(true))
    }

    /// The last tile that it covers: its own, unless it is a wide door.
    pub fn far_corner(&self) -> Point {
        let EntityKind::Door(door) = &self.kind else { return self.at };
        let last = |first: i32, extent: NonZeroU32| first.saturating_add_unsigned(extent.get() - 1);
        Point::new(last(self.at.x, door.width), last(self.at.y, door.height))
    }

    /// The places that must be on the map for it to be.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        let corners =
            [self.at, self.far_corner()].map(|Point { x, y }| Place { x, y, floor: self.floor });
        corners.into_iter().chain(if let EntityKind::Link { to } = self.kind {
            Some(to)
        } else {
            None
        })
    }
}

impl Serialize for Entity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Flat<'a> {
            r#type: &'a str,
            #[serde(flatten)]
            place: Place,
            #[serde(flatten)]
            kind: &'a EntityKind,
            #[serde(flatten)]
            properties: &'a Properties,
        }
        let place = self.place();
        Flat { r#type: self.kind.name(), place, kind: &self.kind, properties: &self.properties }
            .serialize(serializer)
    }
}

// Derived code could not leave `width` or `item` alone on a type of the user's own.
impl TryFrom<Properties> for Entity {
    type Error = Error;

    fn try_from(properties: Properties) -> Result<Self> {
        Fields { properties, absent: Vec::new() }.into_entity()
    }
}

/// The fields of an entity that have not been taken yet, and the names that were asked for in vain.
struct Fields {
    properties: Properties,
    absent: Vec<&'static str>,
}

impl Fields {
    fn into_entity(mut self) -> Result<Entity> {
        self.properties.retain(|_, value| !value.is_null());
        let name: String = self.required("type")?;
        let kind = match name.to_ascii_lowercase().as_str() {
            "start" => EntityKind::Start {
                facing: self.optional("facing")?,
                holds: self.optional("holds")?.unwrap_or_default(),
            },
            "goal" => EntityKind::Goal {},
            "item" => EntityKind::Item { item: self.required("item")? },
            "door" => EntityKind::Door(Door {
                width: self.optional("width")?.unwrap_or(one()),
                height: self.optional("height")?.unwrap_or(one()),
                needs: self.optional("needs")?.unwrap_or_default(),
                only: self.optional("only")?,
                when: self.optional("when")?,
            }),
            "switch" => EntityKind::Switch { switch: self.required("switch")? },
            "link" => EntityKind::Link { to: self.required("to")? },
            // Only a door bars the way, so a misspelt one would be open.
            other
                if self.properties.contains_key("needs")
                    && strsim::osa_distance(other, "door") == 1 =>
            {
                return Err(Error::unknown("type", other, ["door"]));
            }
            _ => EntityKind::Other { name },
        };
        let at = Point::new(self.required("x")?, self.required("y")?);
        let floor = self.optional("floor")?.unwrap_or(0);
        refuse_slips(&self.properties, &self.absent)?;
        Ok(Entity { kind, at, floor, properties: self.properties })
    }

    fn optional<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>> {
        let mut value = self.properties.remove(name);
        self.absent.extend(value.is_none().then_some(name));
        value.iter_mut().for_each(drop_points);
        let value = value.map(serde_json::from_value);
        value.transpose().map_err(|error| Error::input(format!("`{name}`: {error}")))
    }

    fn required<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| Error::input(format!("`{name}` is missing")))
    }
}
