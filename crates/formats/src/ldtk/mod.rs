//! LDtk projects.

use std::io::{self, Write};

use levelsmith_core::{Error, Level};

use crate::{Options, unwritable};

pub(crate) fn write(_: &Level, _: Options, _: &mut impl Write) -> io::Result<()> {
    Err(unwritable(Error::input("this format is not written yet")))
}
