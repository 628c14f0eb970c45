//! Summaries of samples, and exact tests for counts.

pub(crate) mod bins;
pub(crate) mod paired;
#[cfg(test)]
mod tests;

use serde::Serialize;

/// Where a sample lies. Quartiles are interpolated, as R and NumPy do by default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of values.
    pub count: usize,
    /// Their mean.
    pub mean: f64,
    /// The least.
    pub least: f64,
    /// The lower quartile.
    pub lower: f64,
    /// The median.
    pub median: f64,
    /// The upper quartile.
    pub upper: f64,
    /// The greatest.
    pub most: f64,
}

impl Summary {
    /// None for an empty sample.
    pub fn of(sample: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted: Vec<f64> = sample.into_iter().collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let last = sorted.len().checked_sub(1)?;
        let [least, lower, median, upper, most] = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| {
            let place = share * last as f64;
            let (below, above) = (sorted[place as usize], sorted[place.ceil() as usize]);
            below + (above - below) * place.fract()
        });
        let mean = sorted.iter().sum::<f64>() / sorted.len() as f64;
        Some(Self { count: sorted.len(), mean, least, lower, median, upper, most })
    }

    /// The same in a unit that is `unit` times as large.
    pub(crate) fn divided_by(self, unit: f64) -> Self {
        let all = [self.mean, self.least, self.lower, self.median, self.upper, self.most];
        let [mean, least, lower, median, upper, most] = all.map(|value| value / unit);
        Self { count: self.count, mean, least, lower, median, upper, most }
    }
}

/// The chance of each count, from 0 up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chances(pub Vec<f64>);

impl Chances {
    /// Of successes in `trials`, each with a `chance` that is neither 0 nor 1.
    pub fn binomial(trials: usize, chance: f64) -> Self {
        let (hit, miss) = (libm::log(chance), libm::log1p(-chance));
        let log =
            |hits| log_choose(trials, hits) + hits as f64 * hit + (trials - hits) as f64 * miss;
        Self((0..=trials).map(|hits| libm::exp(log(hits))).collect())
    }

    /// Of right answers, when `picked` of `all` things are picked blindly and `marked` should be.
    pub fn blind_picks(all: usize, marked: usize, picked: usize) -> Self {
        let mut chances = vec![0.0; all + 1];
        for hits in (marked + picked).saturating_sub(all)..=marked.min(picked) {
            let ways = log_choose(marked, hits) + log_choose(all - marked, picked - hits);
            chances[all + 2 * hits - marked - picked] = libm::exp(ways - log_choose(all, picked));
        }
        Self(chances)
    }

    /// Of the sum of two counts that do not depend on each other.
    pub fn plus(self, other: Self) -> Self {
        let mut sums = vec![0.0; self.0.len() + other.0.len() - 1];
        for (count, chance) in other.0.into_iter().enumerate().filter(|(_, chance)| *chance > 0.0) {
            sums[count..].iter_mut().zip(&self.0).for_each(|(sum, own)| *sum += own * chance);
        }
        Self(sums)
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().enumerate().map(|(count, chance)| count as f64 * chance).sum()
    }

    /// The two-sided p-value: the chance of a count that is no likelier than `observed`.
    pub fn p_value(&self, observed: usize) -> f64 {
        // Counts that are equally likely must not be parted by rounding.
        let limit = self.0[observed] * (1.0 + 1e-7);
        self.0.iter().filter(|&&chance| chance <= limit).sum::<f64>().min(1.0)
    }
}

fn log_choose(all: usize, some: usize) -> f64 {
    let log_factorial = |number: usize| libm::lgamma(number as f64 + 1.0);
    log_factorial(all) - log_factorial(some) - log_factorial(all - some)
}

/// The exact 95% interval of a share, by Clopper and Pearson.
pub(crate) fn interval(hits: usize, trials: usize) -> [f64; 2] {
    let least = |hits: usize| {
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..if hits == 0 { 0 } else { 32 } {
            let middle = f64::midpoint(low, high);
            let tail: f64 = Chances::binomial(trials, middle).0[hits..].iter().sum();
            *(if tail < 0.025 { &mut low } else { &mut high }) = middle;
        }
        low
    };
    [least(hits), 1.0 - least(trials - hits)]
}

/// The least-squares slope of lines that are parallel, one through each group of `[x, y]`.
pub(crate) fn common_slope(groups: &[Vec<[f64; 2]>]) -> Option<f64> {
    let (mut rise, mut run) = (0.0, 0.0);
    for group in groups {
        let mean = group.iter().map(|[x, _]| x).sum::<f64>() / group.len() as f64;
        for [x, y] in group {
            rise += (x - mean) * y;
            run += (x - mean) * (x - mean);
        }
    }
    (run > 0.0).then(|| rise / run)
}
