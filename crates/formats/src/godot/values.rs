//! Values in the syntax of a scene file.

use std::fmt::{self, Display};
use std::io::{self, Write};

use levelsmith_core::level::Properties;
use serde::Serialize;
use serde_json::ser::Formatter;

use crate::identifiers::is_identifier;

/// The dictionary of the fields whose names Godot would refuse.
const FURTHER: &str = "further";

/// Godot reads JSON's texts, lists and objects as its own.
pub(super) struct Literal<T>(pub T);

struct Numbers;

impl Formatter for Numbers {
    /// Godot's whole numbers have a sign, and so end sooner.
    fn write_u64<W: ?Sized + Write>(&mut self, out: &mut W, number: u64) -> io::Result<()> {
        write!(out, "{number}{}", if i64::try_from(number).is_ok() { "" } else { ".0" })
    }
}

impl<T: Serialize> Display for Literal<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::with_capacity(32);
        let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, Numbers);
        self.0.serialize(&mut serializer).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&bytes))
    }
}

/// Gives a node `fields` as metadata, without touching the names that are `taken`.
pub(super) fn metadata(
    fields: &Properties,
    taken: &[&str],
    out: &mut impl Write,
) -> io::Result<()> {
    let mut further = Properties::new();
    for (name, value) in fields {
        if is_identifier(name) && name != FURTHER && !taken.contains(&name.as_str()) {
            writeln!(out, "metadata/{name} = {}", Literal(value))?;
        } else {
            further.insert(name.clone(), value.clone());
        }
    }
    if further.is_empty() {
        Ok(())
    } else {
        writeln!(out, "metadata/{FURTHER} = {}", Literal(further))
    }
}
