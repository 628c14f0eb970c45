//! The values that one metric may have.

use std::fmt::{self, Display};
use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::RangeBounds;

use levelsmith::params::plain_key;
use levelsmith::{Error, Result};

use crate::metrics::{self, Metric};

type Ends = (Bound<f64>, Bound<f64>);

#[derive(Clone, Debug)]
pub(super) struct Range {
    pub metric: &'static Metric,
    ends: Ends,
}

impl Range {
    pub fn new(metric: &str, ends: Ends) -> Result<Self> {
        let range = Self { metric: metrics::named(&plain_key(metric.trim()))?, ends };
        let is_empty = match ends {
            (Included(least), Included(most)) => least > most,
            (Included(least) | Excluded(least), Included(most) | Excluded(most)) => least >= most,
            _ => false,
        };
        let is_nan =
            |end| matches!(end, Included(number) | Excluded(number) if f64::is_nan(number));
        if is_empty || is_nan(ends.0) || is_nan(ends.1) {
            return Err(Error::input(format!("no number lies in the range {range}")));
        }
        Ok(range)
    }

    /// `par=5..8`, `par=5..`, `par=..8`, `par=5`, or with `<`, `<=`, `>` or `>=`.
    pub fn parse(text: &str) -> Result<Self> {
        let refusal = || {
            Error::input(format!("`{}` is not a metric and its range", text.trim()))
                .with_help("write it as openness=0.4..0.5, par=7 or 'dead_ends<10'")
        };
        let (metric, rest) = text.split_at(text.find(['<', '>', '=']).ok_or_else(refusal)?);
        let value = rest.trim_start_matches(['<', '>', '=']);
        let number = |text: &str| {
            text.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(refusal)
        };
        let end = |text: &str| match text.trim() {
            "" => Ok(Unbounded),
            _ => number(text).map(Included),
        };
        let ends = match (&rest[..rest.len() - value.len()], value.split_once("..")) {
            ("<", _) => (Unbounded, Excluded(number(value)?)),
            ("<=", _) => (Unbounded, Included(number(value)?)),
            (">", _) => (Excluded(number(value)?), Unbounded),
            (">=", _) => (Included(number(value)?), Unbounded),
            ("=" | "==", None) => (Included(number(value)?), Included(number(value)?)),
            // `0...5` could be read in two ways.
            ("=", Some((least, most))) if value.trim() != ".." && !value.contains("...") => {
                (end(least)?, end(most.trim_start_matches('='))?)
            }
            _ => return Err(refusal()),
        };
        Self::new(metric, ends)
    }

    pub fn holds(&self, value: Option<f64>) -> bool {
        value.is_some_and(|value| self.ends.contains(&value))
    }
}

impl Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.metric.name)?;
        match self.ends {
            (Included(least), Included(most)) if least == most => write!(f, "={least}"),
            (Included(least), Included(most)) => write!(f, "={least}..{most}"),
            (least, most) => {
                [(least, '>'), (most, '<')].into_iter().try_for_each(|end| match end {
                    (Included(number), sign) => write!(f, "{sign}={number}"),
                    (Excluded(number), sign) => write!(f, "{sign}{number}"),
                    (Unbounded, _) => Ok(()),
                })
            }
        }
    }
}
