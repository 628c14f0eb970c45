//! The commands `lab sweep`, `range`, `compare` and `sheet`.

use clap::builder::NonEmptyStringValueParser;
use clap::{Args, value_parser};
use levelsmith::params::plain_key;
use levelsmith::{Result, Seed};
use levelsmith_lab::survey::{Measures, Survey, Variant};
use levelsmith_lab::{Findings, metrics};

use super::Folder;
use super::subject::{self, Change, Subject};
use crate::failure::Failure;
use crate::terminal::Progress;

const SUBJECT: &str =
    "A generator (cave), one of its presets (cave:warren), a TOML recipe or level JSON";

#[derive(Args)]
struct Common {
    /// Change a parameter, such as size=60x40. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = subject::change)]
    set: Vec<Change>,
    /// The first seed: a 64-bit number or any text [default: the recipe's, or 1]
    #[arg(long, value_parser = NonEmptyStringValueParser::new(), allow_negative_numbers = true)]
    seed: Option<String>,
    /// How many seeds, for each variant [default: 1000, and 16 for a sheet]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    count: Option<u64>,
    #[command(flatten)]
    folder: Folder,
}

#[derive(Args)]
struct Chosen {
    /// The metrics to report [default: all that apply]
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    metrics: Vec<String>,
}

#[derive(Args)]
pub struct Sweep {
    #[arg(help = SUBJECT)]
    subject: String,
    /// Values to try, as method=noise,voronoi or fill=0.4..0.6:0.05. If repeated, every combination is tried
    #[arg(long, value_name = "NAME=VALUES", value_parser = subject::change)]
    vary: Vec<Change>,
    #[command(flatten)]
    chosen: Chosen,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Range {
    #[arg(help = SUBJECT)]
    subject: String,
    /// The metric across
    #[arg(short, long, value_name = "METRIC")]
    x: String,
    /// The metric up
    #[arg(short, long, value_name = "METRIC")]
    y: String,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Compare {
    #[arg(help = SUBJECT)]
    a: String,
    /// The same, to compare with it
    b: String,
    #[command(flatten)]
    chosen: Chosen,
    #[command(flatten)]
    common: Common,
}

impl Sweep {
    pub fn sweep(&self) -> Result<(), Failure> {
        let survey = self.common.of_one(&self.subject, &self.vary, &self.chosen.metrics)?;
        self.common.carry_out(&survey, |measures| measures.sweep())
    }

    pub fn sheet(&self) -> Result<(), Failure> {
        let survey = self.common.of_one(&self.subject, &self.vary, &self.chosen.metrics)?;
        let survey = Survey { count: self.common.count.unwrap_or(16), ..survey };
        survey.verify_sheet()?;
        self.common.carry_out(&survey, |measures| measures.sheet())
    }
}

impl Range {
    pub fn run(&self) -> Result<(), Failure> {
        let survey = self.common.of_one(&self.subject, &[], &[self.x.clone(), self.y.clone()])?;
        self.common.carry_out(&survey, |measures| measures.range())
    }
}

impl Compare {
    pub fn run(&self) -> Result<(), Failure> {
        let (a, b) = (Subject::open(&self.a)?, Subject::open(&self.b)?);
        let variant = |subject: &Subject, name: &String| {
            let plan = subject.plan(&self.common.set).map_err(|error| error.at(name));
            plan.map(|plan| Variant { values: vec![name.clone()], plan })
        };
        let title = format!("{} against {}", self.a, self.b);
        let survey = Survey {
            varied: vec!["recipe".into()],
            variants: vec![variant(&a, &self.a)?, variant(&b, &self.b)?],
            ..self.common.survey(&title, a.seed, &self.chosen.metrics)?
        };
        self.common.carry_out(&survey, |measures| measures.compare())
    }
}

impl Common {
    /// One with no variants yet.
    fn survey(&self, name: &str, seed: Option<Seed>, metrics: &[String]) -> Result<Survey> {
        let metric = |name: &String| metrics::named(&plain_key(name.trim()));
        Ok(Survey {
            title: match &self.set[..] {
                [] => name.into(),
                set => format!("{name}, with {}", subject::spelt(set)),
            },
            varied: Vec::new(),
            variants: Vec::new(),
            first: self.seed.as_deref().map(Seed::from).or(seed).unwrap_or(Seed(1)),
            count: self.count.unwrap_or(1000),
            metrics: metrics.iter().map(metric).collect::<Result<_>>()?,
        })
    }

    fn of_one(&self, name: &str, varied: &[Change], metrics: &[String]) -> Result<Survey> {
        let subject = Subject::open(name)?;
        Ok(Survey {
            varied: varied.iter().map(|(name, _)| name.clone()).collect(),
            variants: subject.variants(&self.set, varied)?,
            ..self.survey(name, subject.seed, metrics)?
        })
    }

    fn carry_out(
        &self,
        survey: &Survey,
        report: fn(&Measures) -> Result<Findings>,
    ) -> Result<(), Failure> {
        let file = self.folder.open()?;
        let progress =
            Progress::start(survey.count.saturating_mul(survey.variants.len() as u64), false);
        let findings = report(&survey.measure(|| progress.advance())?)?;
        drop(progress);
        self.folder.publish(file, &findings)
    }
}
