//! What levels and pictures say about stealth. The guards themselves are in `levelsmith-stealth`.

use serde::{Deserialize, Serialize};

use crate::{Direction, Point};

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
