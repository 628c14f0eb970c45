//! Keeps some areas of a dungeon, and rolls the rest again.

use std::borrow::Cow;

use super::{Dungeon, Source};
use crate::{Error, Result};

/// A dungeon to roll again.
pub type Original = crate::params::Numbers;

/// The parameters, with what an original dungeon settles.
pub(super) fn inherit(params: &Dungeon) -> Result<Cow<'_, Dungeon>> {
    Ok(Cow::Borrowed(params))
}

pub(super) fn source(_original: &Original, _params: &Dungeon) -> Result<Box<dyn Source>> {
    Err(Error::input("dungeons are not rolled again yet").blaming("from"))
}
