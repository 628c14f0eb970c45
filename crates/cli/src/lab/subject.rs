//! From a generator or a recipe, `--set` and `--vary`, to the variants of a survey.

use std::path::Path;

use levelsmith::level::Properties;
use levelsmith::params::plain_key;
use levelsmith::registry::{self, Entry};
use levelsmith::{Error, Plan, Result, Seed};
use levelsmith_lab::survey::Variant;

use crate::files;

const MOST_VARIANTS: usize = 100;

/// A parameter's name, and a value as in a flag.
pub type Change = (String, String);

pub struct Subject {
    plan: Plan,
    entry: &'static Entry,
    /// Whether it is a generator's bare name, so that a preset loses nothing.
    is_bare: bool,
    /// That of a recipe.
    pub seed: Option<Seed>,
}

impl Subject {
    /// `cave`, `cave:warren`, or the path of a recipe or a level file.
    pub fn open(text: &str) -> Result<Self> {
        let (name, preset) =
            text.split_once(':').map_or((text, None), |(name, preset)| (name, Some(preset)));
        match registry::find(name) {
            Ok(entry) => {
                let plan = entry.plan(preset, &Properties::new())?;
                Ok(Self { plan, entry, is_bare: preset.is_none(), seed: None })
            }
            Err(unknown)
                if text != "-" && !text.contains(['.', '/']) && !Path::new(text).is_file() =>
            {
                Err(unknown)
            }
            Err(_) => {
                let (plan, seed) = files::with(|files| files.recipe(Path::new(text), false))?;
                let entry = registry::find(&plan.recipe(Seed(0)).generator)?;
                Ok(Self { plan, entry, is_bare: false, seed })
            }
        }
    }

    pub fn plan<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> Result<Plan> {
        let mut params = Properties::new();
        for (name, text) in changes {
            let param = self.entry.params.iter().find(|param| param.answers_to(name));
            let value = match param.filter(|param| {
                levelsmith_bridge::is_content(param.kind) && param.unset != Some(text)
            }) {
                Some(param) => files::with(|files| files.content(param.kind, Path::new(text)))?,
                None => text.as_str().into(),
            };
            if params.insert(name.clone(), value).is_some() {
                return Err(Error::input(format!("`{name}` is given twice")));
            }
        }
        match self.is_bare {
            true => levelsmith_bridge::plan(self.entry.name, params),
            false if params.contains_key("preset") => {
                Err(Error::input("a preset cannot be laid over a recipe or another preset"))
            }
            false => self.plan.with(&params),
        }
    }

    /// One for each combination of the `varied` values. The last of them changes fastest.
    pub fn variants(&self, set: &[Change], varied: &[Change]) -> Result<Vec<Variant>> {
        let mut combinations: Vec<Vec<Change>> = vec![Vec::new()];
        for (name, list) in varied {
            let values = values(list).map_err(|error| error.at(format!("--vary {name}")))?;
            if combinations.len() * values.len() > MOST_VARIANTS {
                return Err(too_many());
            }
            let longer = |front: &Vec<Change>, value: &String| {
                [&front[..], &[(name.clone(), value.clone())]].concat()
            };
            combinations = combinations
                .iter()
                .flat_map(|front| values.iter().map(|value| longer(front, value)))
                .collect();
        }
        let variant = |changes: Vec<Change>| {
            let plan =
                self.plan(set.iter().chain(&changes)).map_err(|error| match &changes[..] {
                    [] => error,
                    _ => error.at(format!("with {}", spelt(&changes))),
                })?;
            Ok(Variant { plan, values: changes.into_iter().map(|(_, value)| value).collect() })
        };
        combinations.into_iter().map(variant).collect()
    }
}

pub fn change(text: &str) -> Result<Change, &'static str> {
    let halves =
        crate::args::assignment(text).ok_or("expected a parameter and its value, such as fill=0.5");
    halves.map(|(name, value)| (plain_key(name.trim()), value))
}

pub fn spelt(changes: &[Change]) -> String {
    Vec::from_iter(changes.iter().map(|(name, value)| format!("{name}={value}"))).join(", ")
}

fn too_many() -> Error {
    Error::input(format!("a sweep has at most {MOST_VARIANTS} variants"))
}

/// `a,b,c`, or `a;b;c` where values have commas of their own, or `from..to:step`.
fn values(list: &str) -> Result<Vec<String>> {
    let Some((from, (to, step))) =
        list.split_once("..").and_then(|(from, rest)| Some((from, rest.split_once(':')?)))
    else {
        let separator = if list.contains(';') { ';' } else { ',' };
        return Ok(list.split(separator).map(|value| value.trim().into()).collect());
    };
    let numbers = [from, to, step]
        .map(|text| text.trim().parse().ok().filter(|number: &f64| number.is_finite()));
    let (from, to, step) = match numbers {
        [Some(from), Some(to), Some(step)] if from <= to && step >= 1e-9 => (from, to, step),
        _ => return Err(Error::input("expected rising numbers and a step, such as 0.4..0.6:0.05")),
    };
    // 0.1 + 0.2 is to be 0.3, and to count as reaching it.
    let steps = ((to - from) / step + 1e-9).floor();
    if steps >= MOST_VARIANTS as f64 {
        return Err(too_many());
    }
    let value = |index: u32| (((from + f64::from(index) * step) * 1e12).round() / 1e12).to_string();
    Ok((0..=steps as u32).map(value).collect())
}
