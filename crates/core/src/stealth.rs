//! What levels and pictures say about stealth. The guards themselves are in `levelsmith-stealth`.

use serde::{Deserialize, Serialize};

use crate::city::{field, on_map, other, read_each};
use crate::level::{Entity, Whole, refuse_slips};
use crate::{Direction, Error, Level, Point, Result};

/// A place to be: the top of a column, or one unit of one of its walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Foothold {
    /// The column's place from the west.
    pub x: i32,
    /// The column's place from the north.
    pub y: i32,
    /// The height of the top, or of the lower edge of the unit of wall.
    pub z: i32,
    /// The way that the wall faces. A top has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wall: Option<Direction>,
}

impl Foothold {
    /// Its column.
    #[inline]
    pub const fn column(self) -> Point {
        Point::new(self.x, self.y)
    }
}

/// A guard's round. After its last column it comes back to the first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patrol {
    /// The column that the guard stands on at each step. The same one twice is a pause.
    pub route: Vec<Point>,
    /// The way that it looks if it never moves; south if none is given.
    pub facing: Option<Direction>,
    /// The floor that it is on.
    pub floor: u32,
}

impl Patrol {
    /// The `type` of its entity.
    pub const TYPE: &str = "guard";
    /// The most steps in a round.
    pub const MAX_STEPS: usize = 4096;

    /// A round on the first floor.
    pub fn new(route: Vec<Point>) -> Self {
        Self { route, facing: None, floor: 0 }
    }

    /// The rounds of the guards of `level`. A guard with no `route` stands still, and a straight
    /// run may be given by its ends alone.
    pub fn all(level: &Level) -> Result<Vec<Self>> {
        let mut patrols = Vec::new();
        read_each(level, Self::TYPE, |entity| {
            if !entity.properties.contains_key("route") {
                refuse_slips(&entity.properties, &["route"])?;
            }
            let given: Vec<[Whole<i32>; 2]> = field(entity, "route")?.unwrap_or_default();
            let corners = given.iter().map(|[x, y]| on_map(level, Point::new(x.0, y.0)));
            let patrol =
                Self::through(on_map(level, entity.at)?, &corners.collect::<Result<Vec<_>>>()?)?;
            patrols.push(Self { facing: field(entity, "facing")?, floor: entity.floor, ..patrol });
            Ok(())
        })?;
        Ok(patrols)
    }

    fn through(post: Point, corners: &[Point]) -> Result<Self> {
        let Some(&first) = corners.first() else { return Ok(Self::new(vec![post])) };
        if first != post {
            return Err(Error::input(format!(
                "the guard is at {post}, but its `route` begins at {first}"
            )));
        }
        let mut route = Vec::with_capacity(corners.len());
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            if from.x != to.x && from.y != to.y {
                return Err(Error::input(format!("its `route` goes aslant from {from} to {to}"))
                    .with_help("add the corner between them; a route also leads from its last place to its first"));
            }
            let run = std::iter::successors(Some(from), |at| {
                Some(at.step_toward(to)).filter(|&next| next != to)
            });
            route.extend(run.take(Self::MAX_STEPS + 1));
            if route.len() > Self::MAX_STEPS {
                return Err(Error::input(format!(
                    "its `route` is beyond the limit of {} steps",
                    Self::MAX_STEPS
                )));
            }
        }
        Ok(Self::new(route))
    }

    /// Its entity.
    ///
    /// # Panics
    /// If the route is empty.
    pub fn entity(&self) -> Entity {
        let mut entity = other(Self::TYPE, self.route[0]);
        entity
            .properties
            .insert("route".into(), self.route.iter().map(|at| vec![at.x, at.y]).collect());
        entity.properties.extend(self.facing.map(|facing| ("facing".into(), facing.name().into())));
        Entity { floor: self.floor, ..entity }
    }
}

/// One moment of a hunt, as a picture shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    /// A line for the picture's foot.
    pub caption: String,
    /// Where the intruder truly is.
    pub intruder: Option<Foothold>,
    /// The way that the intruder takes, to be drawn as a line.
    pub route: Vec<Foothold>,
    /// For each guard, where it is and then where it plans to go.
    pub guards: Vec<Vec<Foothold>>,
    /// What the guards see.
    pub seen: Vec<Foothold>,
    /// Where the intruder could be unseen, each with how long: 0 for a moment, 255 for longest.
    pub field: Vec<(Foothold, u8)>,
}
