//! Two samples that share their seeds, and so cannot be taken for independent.

use super::Chances;

/// Below this, the interval of a mean says little, and [`student`] is not exact enough.
pub(crate) const FEWEST_PAIRS: usize = 10;

/// How the second of each pair differs from the first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Difference {
    pub higher: usize,
    pub lower: usize,
    pub mean: f64,
    /// Half the width of the mean's 95% interval.
    pub margin: f64,
    /// Of the exact two-sided sign test.
    pub p_value: f64,
}

impl Difference {
    pub fn of(pairs: &[[f64; 2]]) -> Option<Self> {
        if pairs.len() < FEWEST_PAIRS {
            return None;
        }
        let (count, gaps) =
            (pairs.len() as f64, || pairs.iter().map(|[first, second]| second - first));
        let [higher, lower] = [1.0, -1.0].map(|sign| gaps().filter(|gap| gap * sign > 0.0).count());
        let mean = gaps().sum::<f64>() / count;
        let variance = gaps().map(|gap| (gap - mean) * (gap - mean)).sum::<f64>() / (count - 1.0);
        let margin = student(count - 1.0) * (variance / count).sqrt();
        let p_value = Chances::binomial(higher + lower, 0.5).p_value(higher);
        Some(Self { higher, lower, mean, margin, p_value })
    }
}

/// The 97.5th percentile of Student's t, by the first terms of its series in `1 / freedom`.
fn student(freedom: f64) -> f64 {
    let terms = [1.959_964, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    terms.iter().rev().fold(0.0, |sum, term| term + sum / freedom)
}

/// Holm's correction, for p-values that are all looked at together.
pub(crate) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut corrected, mut highest) = (vec![0.0; p_values.len()], 0.0_f64);
    for (rank, index) in order.into_iter().enumerate() {
        highest = highest.max((p_values.len() - rank) as f64 * p_values[index]).min(1.0);
        corrected[index] = highest;
    }
    corrected
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cushny and Peebles' hours of sleep, for which Student's interval is 0.7001 to 2.4599.
    #[test]
    fn the_sleep_data_give_their_known_interval_and_sign_test() {
        let first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0];
        let second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
        let pairs: Vec<_> = first.into_iter().zip(second).map(<[f64; 2]>::from).collect();
        let Difference { higher, lower, mean, margin, p_value } = Difference::of(&pairs).unwrap();
        assert_eq!((higher, lower), (9, 0));
        assert!((mean - margin - 0.7001).abs() < 1e-4 && (mean + margin - 2.4599).abs() < 1e-4);
        assert!((p_value - 2.0 / 512.0).abs() < 1e-12);
        assert!(Difference::of(&pairs[1..]).is_none());
    }

    #[test]
    fn percentiles_of_t_are_those_of_the_tables() {
        for (freedom, known) in [(9.0, 2.2622), (20.0, 2.0860), (120.0, 1.9799)] {
            assert!((student(freedom) - known).abs() < 1e-4, "{freedom}");
        }
    }

    #[test]
    fn holm_steps_down_and_keeps_the_order() {
        assert_eq!(holm(&[0.125, 0.031_25, 0.75, 0.093_75]), [0.281_25, 0.125, 0.75, 0.281_25]);
        assert_eq!(holm(&[0.75, 0.625]), [1.0, 1.0]);
    }
}
