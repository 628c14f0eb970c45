use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::{Skyline, field, on_map, other, read_each, required};
use crate::level::{Entity, Whole};
use crate::stealth::Foothold;
use crate::{BitGrid, Direction, Error, Level, Point, Result};

crate::choice! {
    /// What an adornment is.
    pub enum AdornmentKind {
        /// On every storey of a wall
        Window = "window",
        /// At the foot of a wall
        Door = "door",
        /// Up the whole of a wall
        Pipe = "pipe",
        /// On a roof
        Skylight = "skylight",
        /// On a roof
        Hatch = "hatch",
        /// On a roof
        AirConditioner = "air-conditioner",
    }
}

/// One thing on one roof or unit of wall. It is narrower than the player, and never blocks the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Adornment {
    /// What it is.
    pub kind: AdornmentKind,
    /// Where it is.
    pub at: Foothold,
}

impl Adornment {
    /// The `type` of its entity.
    pub const TYPE: &str = "adornment";

    /// The adornments of `level`, one by one. A roof or a unit of wall has at most one: the
    /// first that the level names, and the windows of whole buildings after all others.
    pub fn all(level: &Level) -> Result<Vec<Self>> {
        let mut found = Found { skyline: Skyline::of(level)?, taken: HashSet::new(), all: vec![] };
        let mut buildings = Vec::new();
        read_each(level, Self::TYPE, |entity| {
            let kind: String = required(entity, "kind")?;
            let kind = kind.parse().map_err(|error: Error| error.at("`kind`"))?;
            let wall = field(entity, "wall")?;
            let also: Vec<[Whole<i32>; 2]> = field(entity, "also")?.unwrap_or_default();
            let also = also.into_iter().map(|[x, y]| Point::new(x.0, y.0));
            for at in [entity.at].into_iter().chain(also) {
                match (kind, wall, on_map(level, at)?) {
                    (AdornmentKind::Window, None, at) => buildings.push(at),
                    _ => found.add(kind, at, wall)?,
                }
            }
            Ok(())
        })?;
        found.glaze(buildings);
        Ok(found.all)
    }
}

struct Found<'a> {
    skyline: Skyline<'a>,
    taken: HashSet<Foothold>,
    all: Vec<Adornment>,
}

impl Found<'_> {
    fn add(&mut self, kind: AdornmentKind, at: Point, wall: Option<Direction>) -> Result<()> {
        use AdornmentKind::{Door, Pipe, Window};
        let (name, top) = (kind.name(), self.skyline.height(at));
        let storeys = match (kind, wall.map(|wall| self.skyline.wall(at, wall))) {
            (Window | Pipe, Some(bare)) => bare,
            // An edit of the heights may have buried the wall, and the door with it.
            (Door, Some(bare)) => bare.start..bare.end.min(bare.start + 1),
            (Door | Pipe, None) => return Err(Error::input(format!("a {name} needs a `wall`"))),
            (_, None) => top..top + 1,
            (_, Some(_)) => {
                return Err(Error::input(format!("`{name}` stands on a roof, and has no `wall`")));
            }
        };
        let places = storeys.map(|z| Foothold { x: at.x, y: at.y, z, wall });
        self.all
            .extend(places.filter(|&at| self.taken.insert(at)).map(|at| Adornment { kind, at }));
        Ok(())
    }

    /// Puts a window on every free unit of wall of the buildings that these columns are part of.
    fn glaze(&mut self, mut columns: Vec<Point>) {
        let (skyline, mut done) = (self.skyline, BitGrid::new(self.skyline.size()));
        while let Some(at) = columns.pop() {
            if done.get(at) {
                continue;
            }
            done.set(at, true);
            for wall in Direction::ALL {
                let (beside, bare) = (at + wall.step(), skyline.wall(at, wall));
                if bare.start == bare.end && skyline.size().contains(beside) {
                    columns.push(beside);
                }
                let places = bare.map(|z| Foothold { x: at.x, y: at.y, z, wall: Some(wall) });
                let free = places.filter(|at| !self.taken.contains(at));
                self.all.extend(free.map(|at| Adornment { kind: AdornmentKind::Window, at }));
            }
        }
    }
}

/// A district's row and column, a kind and a wall.
type Likeness = (i32, i32, u8, Option<u8>);

/// Gathers adornments into few entities: one for all that are alike in a district.
#[derive(Debug, Default)]
pub struct Adornments(BTreeMap<Likeness, (Entity, Vec<Value>)>);

impl Adornments {
    /// The side of a district.
    const DISTRICT: i32 = 32;

    /// Adds one to a wall or to the roof of a column. A window without a wall stands for windows
    /// all over the column's building: all that is joined to it at the same height.
    pub fn add(&mut self, kind: AdornmentKind, at: Point, wall: Option<Direction>) {
        let side = wall.map(|wall| wall as u8);
        let group = self.0.entry((at.y / Self::DISTRICT, at.x / Self::DISTRICT, kind as u8, side));
        group.and_modify(|(_, also)| also.push([at.x, at.y].into())).or_insert_with(|| {
            let mut entity = other(Adornment::TYPE, at);
            entity.properties.insert("kind".into(), kind.name().into());
            entity.properties.extend(wall.map(|wall| ("wall".into(), wall.name().into())));
            (entity, Vec::new())
        });
    }

    /// The entities.
    pub fn into_entities(self) -> impl Iterator<Item = Entity> {
        self.0.into_values().map(|(mut entity, also)| {
            if !also.is_empty() {
                entity.properties.insert("also".into(), also.into());
            }
            entity
        })
    }
}
