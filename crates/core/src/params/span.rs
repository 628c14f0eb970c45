use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde_json::Value;

use super::setting::{Kind, Setting, expected, scalar};
use crate::{Error, Result};

/// Whole numbers from one to another, both included: `10..20`, or `12` for just one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The first.
    pub least: u32,
    /// The last.
    pub most: u32,
}

impl Span {
    /// Whether `number` is one of them.
    pub fn contains(self, number: u32) -> bool {
        (self.least..=self.most).contains(&number)
    }
}

impl From<u32> for Span {
    fn from(number: u32) -> Self {
        Self { least: number, most: number }
    }
}

impl From<RangeInclusive<u32>> for Span {
    fn from(range: RangeInclusive<u32>) -> Self {
        Self { least: *range.start(), most: *range.end() }
    }
}

impl Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.least == self.most {
            true => self.least.fmt(f),
            false => write!(f, "{}..{}", self.least, self.most),
        }
    }
}

impl Setting for Span {
    const KIND: Kind = Kind::Span;

    fn from_value(value: &Value) -> Result<Self> {
        let ends = match value {
            Value::Array(ends) if ends.len() == 2 => scalar(&ends[0]).zip(scalar(&ends[1])),
            _ => match value.as_str().and_then(|text| text.split_once("..")) {
                Some((least, most)) => {
                    scalar(&least.into()).zip(scalar(&most.trim_start_matches('=').into()))
                }
                None => scalar(value).map(|number| (number, number)),
            },
        };
        match ends.ok_or_else(|| expected("a whole number, or a range such as 10..20", value))? {
            (least, most) if least <= most => Ok(Self { least, most }),
            (least, most) => Err(Error::input(format!("the range {least}..{most} is empty"))
                .with_help(format!("write {most}..{least}"))),
        }
    }

    fn to_value(&self) -> Value {
        if self.least == self.most { self.least.into() } else { self.to_string().into() }
    }
}
