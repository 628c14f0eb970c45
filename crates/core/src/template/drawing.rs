//! A room as a reader found it, and what makes it fit to be built.

use super::variant::sides;
use crate::{Error, Point, Size};

crate::choice! {
    /// A part that a room is kept for.
    pub enum Tag {
        /// The player begins here.
        Start = "start",
        /// The boss waits here.
        Boss = "boss",
        /// Treasure lies here.
        Treasure = "treasure",
        /// The goal lies here.
        Exit = "exit",
    }
}

/// What is drawn on one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// Wall.
    Wall,
    /// Floor.
    Floor,
    /// Water, which cannot be walked.
    Water,
    /// Ground that slows the player.
    Slow,
    /// A tile of the ring where a door may be. It is wall if none is.
    Door,
    /// Floor on which an item, the start or the boss should stand.
    Spot,
}

/// A room that has not been judged yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// One word of letters, digits, `-`, `_`, `.` and `'`.
    pub name: String,
    /// The parts that it is kept for.
    pub tags: Vec<Tag>,
    /// How often it is chosen beside others that fit.
    pub weight: u32,
    /// Whether it may be turned, by one to three quarters.
    pub turns: bool,
    /// Whether it may be mirrored, east for west.
    pub mirrors: bool,
    /// Its width and height, with the ring of wall.
    pub size: Size,
    /// Its tiles, row by row.
    pub symbols: Vec<Symbol>,
}

/// What is wrong, and at which tile if at any.
type Fault = (Option<Point>, Error);

fn fault(at: Option<Point>, message: impl Into<String>, help: &str) -> Result<(), Fault> {
    Err((at, Error::input(message).with_help(help)))
}

impl Drawing {
    /// The longest side of a room.
    pub const MAX_SIDE: u32 = 255;
    /// The greatest weight.
    pub const MAX_WEIGHT: u32 = 10_000;
    /// The most characters in a name.
    pub const MAX_NAME: usize = 80;

    /// A room with no tags and a weight of 1, which may be turned and mirrored.
    pub fn new(name: &str, size: Size, symbols: Vec<Symbol>) -> Self {
        Self {
            name: name.into(),
            tags: Vec::new(),
            weight: 1,
            turns: true,
            mirrors: true,
            size,
            symbols,
        }
    }

    pub(super) fn verify(&self) -> Result<(), Fault> {
        self.verify_heading()?;
        self.size.points().try_for_each(|point| self.verify_tile(point))?;
        let Some(door) = self.size.points().find(|&point| self.at(point) == Symbol::Door) else {
            return fault(None, "it has no door mark", "put `+` on the ring where a door may be");
        };
        self.verify_floor(door)
    }

    fn index(&self, point: Point) -> usize {
        point.y as usize * self.size.width as usize + point.x as usize
    }

    pub(super) fn at(&self, point: Point) -> Symbol {
        self.symbols[self.index(point)]
    }

    fn is_walkable(&self, point: Point) -> bool {
        self.size.contains(point)
            && matches!(self.at(point), Symbol::Floor | Symbol::Slow | Symbol::Spot)
    }

    fn verify_heading(&self) -> Result<(), Fault> {
        let Self { name, weight, size, .. } = self;
        if !(1..=Self::MAX_NAME).contains(&name.chars().count())
            || !name.chars().all(|letter| letter.is_alphanumeric() || "-_.'".contains(letter))
        {
            let message = format!("a name is one word of 1 to {} characters", Self::MAX_NAME);
            return fault(None, message, "use letters, digits, `-`, `_`, `.` and `'`");
        }
        if !(1..=Self::MAX_WEIGHT).contains(weight) {
            let message = format!("its weight must be from 1 to {}", Self::MAX_WEIGHT);
            return fault(None, message, "a room of weight 2 comes twice as often as one of 1");
        }
        if size.short_side() < 3 || size.width.max(size.height) > Self::MAX_SIDE {
            let message = format!("it is {size}, but a side has 3 to {} tiles", Self::MAX_SIDE);
            return fault(None, message, "the size counts the ring of wall");
        }
        if self.symbols.len() as u64 != size.area() {
            let message = format!("it is {size}, but has {} tiles", self.symbols.len());
            return fault(None, message, "give a symbol for every tile");
        }
        Ok(())
    }

    fn verify_tile(&self, point: Point) -> Result<(), Fault> {
        let mut sides = sides(self.size, point);
        let (message, help) = match (self.at(point), sides.next(), sides.next()) {
            (Symbol::Wall, ..) => return Ok(()),
            (Symbol::Door, None, _) => (
                "a door mark lies inside the room",
                "`+` belongs on the ring; if a second room begins here, give it a `room` line",
            ),
            (Symbol::Door, _, Some(_)) => {
                ("a door mark lies in a corner", "move it along one of the sides")
            }
            (Symbol::Door, Some(side), _) if !self.is_walkable(point - side.step()) => {
                ("a door mark has no floor behind it", "draw floor there, or make the mark wall")
            }
            (Symbol::Door, ..) | (_, None, _) => return Ok(()),
            _ => ("the ring of wall has a hole", "draw `#` there, or `+` if a door may be there"),
        };
        fault(Some(point), message, help)
    }

    /// Any mark may become wall, so the floor must hold together without them.
    fn verify_floor(&self, door: Point) -> Result<(), Fault> {
        let mut is_reached = vec![false; self.symbols.len()];
        let mut open = vec![door];
        while let Some(point) = open.pop() {
            for next in point.sides().into_iter().filter(|&next| self.is_walkable(next)) {
                if !std::mem::replace(&mut is_reached[self.index(next)], true) {
                    open.push(next);
                }
            }
        }
        let is_cut_off = |&point: &Point| self.is_walkable(point) && !is_reached[self.index(point)];
        match self.size.points().find(is_cut_off) {
            None => Ok(()),
            at => fault(
                at,
                "this floor is cut off from the rest",
                "join it or fill it; the player neither swims nor steps across corners",
            ),
        }
    }
}
