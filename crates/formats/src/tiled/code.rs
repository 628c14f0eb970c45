//! What a cell has, as small numbers that layers can be painted in.

use levelsmith_core::template::Ground;
use levelsmith_core::{Error, Result};
use serde::{Deserialize, Serialize};

/// Something that a cell has, and a tile may tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Aspect {
    Kind,
    Look,
    Height,
    Colour,
}

/// One value of an [`Aspect`]. A look or a colour is its symbol, and a height is counted from
/// [`LEVEL_GROUND`]. The kinds are the four [`GROUNDS`], for a legend that lacks them, and then the
/// legend's. Maps hold these numbers, so they may not change.
pub(super) type Code = u16;

/// No tile says anything.
pub(super) const NOTHING: Code = 0;
/// There is a tile, but it does not say.
pub(super) const PLAIN: Code = 1;

pub(super) const GROUNDS: [Ground; 4] = [Ground::Wall, Ground::Floor, Ground::Water, Ground::Slow];
pub(super) const FIRST_GROUND: Code = 2;
pub(super) const FIRST_KIND: Code = 6;
pub(super) const LEVEL_GROUND: Code = 32_768;
const MAX_HEIGHT: i64 = 32_000;

impl Aspect {
    pub const ALL: [Self; 4] = [Self::Kind, Self::Look, Self::Height, Self::Colour];

    /// The name of a floor's rows of it, and of its layer.
    pub fn rows(self) -> &'static str {
        ["kinds", "looks", "heights", "colours"][self as usize]
    }

    pub fn word(self) -> &'static str {
        self.rows().trim_end_matches('s')
    }

    /// `code`, or what a cell has of which nothing is said.
    #[inline]
    pub fn or_blank(self, code: Code) -> Code {
        match (self, code) {
            (Self::Height, NOTHING) => LEVEL_GROUND,
            (Self::Colour, NOTHING) => b'.'.into(),
            _ => code,
        }
    }
}

pub(super) fn height_code(height: i64) -> Result<Code> {
    match (-MAX_HEIGHT..=MAX_HEIGHT).contains(&height) {
        true => Ok((height + i64::from(LEVEL_GROUND)) as Code),
        false => Err(Error::input(format!(
            "the height {height} is beyond a map's limit of ±{MAX_HEIGHT}"
        ))),
    }
}

pub(super) fn height_of(code: Code) -> i32 {
    i32::from(code) - i32::from(LEVEL_GROUND)
}
