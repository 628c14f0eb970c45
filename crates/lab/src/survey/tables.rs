//! What all reports of a survey share: the head and foot of the page, and the files beside it.

use levelsmith::wording::{counted, thousands};

use super::{Measures, Row, Sample};
use crate::findings::{self, Findings, csv, figure};
use crate::metrics::Metric;
use crate::page::Page;
use crate::statistics::Summary;

/// The commonest causes of rejection that a page lists for a variant. The file has all.
const CAUSES_SHOWN: usize = 8;

impl Measures<'_> {
    pub(super) fn page(&self) -> Page {
        let survey = self.survey;
        let each = match self.samples.len() {
            1 => String::new(),
            variants => format!(", for each of {variants} variants"),
        };
        let (seeds, version) = (counted(survey.count, "seed"), env!("CARGO_PKG_VERSION"));
        let subtitle = format!("{seeds} from {} on{each}. levelsmith {version}.", survey.first);
        let mut page = findings::page(&survey.title, &subtitle);
        page.cautions(&self.cautions());
        page
    }

    fn cautions(&self) -> Vec<String> {
        let caution = |sample: &Sample| {
            let failed = (sample.rows.len() - sample.made().count()) as u64;
            (failed > 0).then(|| {
                let (failed, seeds) = (thousands(failed), counted(self.survey.count, "seed"));
                format!(
                    "{}: {failed} of {seeds} gave no level, and the figures leave those out.",
                    sample.label
                )
            })
        };
        self.samples.iter().filter_map(caution).collect()
    }

    /// The metrics in which any two levels differ.
    pub(super) fn varying(&self) -> Vec<(usize, &'static Metric)> {
        let varies = |&(place, _): &(usize, _)| {
            let mut values = self.samples.iter().flat_map(|sample| sample.values(place));
            values.next().is_some_and(|first| values.any(|value| value != first))
        };
        self.metrics.iter().copied().filter(varies).collect()
    }

    /// Ends `page` with the rejections, and adds the files that every report has.
    pub(super) fn finish(
        &self,
        mut page: Page,
        summary: String,
        mut files: Vec<(&'static str, Vec<u8>)>,
    ) -> Findings {
        self.rejections(&mut page);
        let names = self.metrics.iter().map(|(_, metric)| metric.name);
        let heads: Vec<_> =
            ["seed", "made", "rejected_attempts"].into_iter().chain(names).collect();
        let level = |row: &Row| {
            let value = |&(place, _): &(usize, _)| {
                row.value(place).map_or(String::new(), |value| value.to_string())
            };
            let front =
                [row.seed.to_string(), row.values.is_some().to_string(), row.rejected.to_string()];
            front.into_iter().chain(self.metrics.iter().map(value)).collect()
        };
        files.push(("levels.csv", self.csv(&heads, |sample| sample.rows.iter().map(level))));

        let heads = [
            "metric",
            "levels",
            "mean",
            "min",
            "lower_quartile",
            "median",
            "upper_quartile",
            "max",
        ];
        let figures = self.csv(&heads, |sample| {
            self.metrics.iter().filter_map(move |&(place, metric)| {
                let Summary { count, mean, least, lower, median, upper, most } =
                    sample.summary(place)?;
                let numbers = [count as f64, mean, least, lower, median, upper, most]
                    .map(|number| number.to_string());
                Some([metric.name.into()].into_iter().chain(numbers).collect())
            })
        });
        let cause = |(cause, [attempts, seeds]): (&String, &[u64; 2])| {
            vec![cause.clone(), attempts.to_string(), seeds.to_string()]
        };
        let causes =
            self.csv(&["cause", "attempts", "seeds"], |sample| sample.causes.iter().map(cause));
        files.extend([("summary.csv", figures), ("rejections.csv", causes)]);
        let cautions = self.cautions().into_iter().map(|caution| caution + "\n");
        Findings { html: page.finish(), files, summary: summary + &cautions.collect::<String>() }
    }

    /// The rows of every sample, each after its variant's values.
    fn csv<'s, R: Iterator<Item = Vec<String>>>(
        &'s self,
        heads: &[&str],
        rows: impl Fn(&'s Sample<'s>) -> R,
    ) -> Vec<u8> {
        // Some parameters have the names of metrics.
        let varied: Vec<_> = self.survey.varied.iter().map(|name| format!("set_{name}")).collect();
        let heads: Vec<_> =
            varied.iter().map(String::as_str).chain(heads.iter().copied()).collect();
        let rows = self.samples.iter().flat_map(|sample| {
            rows(sample).map(|row| sample.variant.values.iter().cloned().chain(row).collect())
        });
        csv(&heads, rows)
    }

    fn rejections(&self, page: &mut Page) {
        page.heading("Rejections");
        if self.samples.iter().all(|sample| sample.causes.is_empty()) {
            return page.paragraph("Every seed gave its level at the first attempt.");
        }
        page.paragraph("An attempt that breaks a constraint is thrown away, and the seed is tried again until its budget is used up.");
        let mut rows = Vec::new();
        for sample in &self.samples {
            let mut causes: Vec<_> = sample.causes.iter().collect();
            causes.sort_by_key(|(_, [attempts, _])| std::cmp::Reverse(*attempts));
            rows.extend(causes.into_iter().take(CAUSES_SHOWN).map(
                |(cause, &[attempts, seeds])| {
                    let cause = if self.samples.len() > 1 {
                        format!("{}: {cause}", sample.label)
                    } else {
                        cause.clone()
                    };
                    vec![
                        cause,
                        thousands(attempts),
                        figure(attempts as f64 / self.survey.count as f64),
                        thousands(seeds),
                    ]
                },
            ));
        }
        page.table(&["Commonest causes", "Attempts", "For each seed", "Seeds that met it"], rows);
    }
}
