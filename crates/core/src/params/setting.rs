use std::str::FromStr;

use serde_json::Value;

use crate::automaton::Rule;
use crate::{Error, Point, Result, Size};

/// The sort of value that a parameter takes, which decides its control and its schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `true` or `false`.
    Switch,
    /// A whole number.
    Whole,
    /// Any number.
    Number,
    /// One of these words, each with a line of help.
    Choice(&'static [(&'static str, &'static str)]),
    /// `200x120`, or one number for a square.
    Size,
    /// `X,Y`.
    Point,
    /// A rule in B/S notation.
    Rule,
    /// Rows of `#` and `.`. The command reads them from any level file.
    Map,
    /// Rows of `#`, `.`, `?` and `=`. The command reads them from a picture or a text file.
    Stencil,
    /// `10..20`, or one number.
    Span,
    /// `0,3,4`.
    Numbers,
    /// The lines of a text, of the sort that this names. The command reads them from a file.
    Lines(&'static str),
}

/// A type that parameters can have.
pub trait Setting: Sized {
    /// How interfaces present it.
    const KIND: Kind;

    /// Reads a recipe's value, or a flag's text.
    fn from_value(value: &Value) -> Result<Self>;

    /// The value as a recipe holds it.
    fn to_value(&self) -> Value;
}

impl<T: Setting> Setting for Option<T> {
    const KIND: Kind = T::KIND;

    fn from_value(value: &Value) -> Result<Self> {
        (!value.is_null()).then(|| T::from_value(value)).transpose()
    }

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::to_value)
    }
}

pub(super) fn expected(what: &str, value: &Value) -> Error {
    let shown = match value {
        Value::Array(items) if items.len() > 4 => "a list".into(),
        Value::Object(_) => "a table".into(),
        _ => value.to_string().chars().take(60).collect::<String>(),
    };
    Error::input(format!("expected {what}, not {shown}"))
}

/// A scalar, whether it is quoted or not.
pub(super) fn scalar<T: FromStr>(value: &Value) -> Option<T> {
    match value {
        Value::String(text) => text.trim().to_ascii_lowercase().parse().ok(),
        // Spreadsheets and scripts write 5 as 5.0.
        Value::Number(number) if number.is_f64() => number.as_f64()?.to_string().parse().ok(),
        _ => value.to_string().parse().ok(),
    }
}

/// Two scalars, as a list or as text with one of `separators` between them.
fn pair<T: FromStr>(value: &Value, separators: &[char]) -> Option<(T, T)> {
    match value {
        Value::Array(items) if items.len() == 2 => scalar(&items[0]).zip(scalar(&items[1])),
        _ => value
            .as_str()?
            .split_once(separators)
            .and_then(|(a, b)| scalar(&a.into()).zip(scalar(&b.into()))),
    }
}

impl Setting for bool {
    const KIND: Kind = Kind::Switch;

    fn from_value(value: &Value) -> Result<Self> {
        scalar(value).ok_or_else(|| expected("true or false", value))
    }

    fn to_value(&self) -> Value {
        (*self).into()
    }
}

impl Setting for u32 {
    const KIND: Kind = Kind::Whole;

    fn from_value(value: &Value) -> Result<Self> {
        scalar(value).ok_or_else(|| match scalar::<u128>(value) {
            Some(number) => Error::input(format!("{number} is too large")),
            None => expected("a whole number that is not negative", value),
        })
    }

    fn to_value(&self) -> Value {
        (*self).into()
    }
}

impl Setting for f64 {
    const KIND: Kind = Kind::Number;

    fn from_value(value: &Value) -> Result<Self> {
        scalar(value).ok_or_else(|| expected("a number, such as 0.5", value))
    }

    fn to_value(&self) -> Value {
        // JSON has no NaN, and null would pass for `auto`.
        if self.is_finite() { (*self).into() } else { self.to_string().into() }
    }
}

impl Setting for Size {
    const KIND: Kind = Kind::Size;

    fn from_value(value: &Value) -> Result<Self> {
        let sides =
            scalar(value).map(|side| (side, side)).or_else(|| pair(value, &['x', 'X', '×']));
        let (width, height) =
            sides.ok_or_else(|| expected("a size, such as 200x120 or 500", value))?;
        Self::checked(width, height)
    }

    fn to_value(&self) -> Value {
        self.to_string().into()
    }
}

impl Setting for Point {
    const KIND: Kind = Kind::Point;

    fn from_value(value: &Value) -> Result<Self> {
        pair(value, &[','])
            .map(Self::from)
            .ok_or_else(|| expected("two 32-bit whole numbers, such as 3,-1", value))
    }

    fn to_value(&self) -> Value {
        self.to_string().into()
    }
}

impl Setting for Rule {
    const KIND: Kind = Kind::Rule;

    fn from_value(value: &Value) -> Result<Self> {
        value.as_str().ok_or_else(|| expected("a rule, such as B5678/S345678", value))?.parse()
    }

    fn to_value(&self) -> Value {
        self.to_string().into()
    }
}
