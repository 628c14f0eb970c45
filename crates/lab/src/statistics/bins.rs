//! Histograms.

use super::Summary;

/// Values further than this many interquartile ranges from the quartiles get no bin. One run that
/// the system held up would otherwise squeeze all others into a line.
const FENCE: f64 = 5.0;

/// Counts in bins of one width. Each holds its lower edge, and the last its upper edge too.
#[derive(Debug, PartialEq)]
pub(crate) struct Bins {
    pub start: f64,
    pub width: f64,
    pub counts: Vec<usize>,
    /// The values beyond the fences.
    pub outliers: usize,
}

impl Bins {
    /// By the rule of Freedman and Diaconis, or of Sturges where the quartiles are equal. Bins of
    /// whole numbers have a whole width, so that each can hold as many of them as the next.
    pub fn of(sample: &[f64], is_whole: bool) -> Option<Self> {
        let Summary { count, least, lower, upper, most, .. } = Summary::of(sample.iter().copied())?;
        let (count, spread) = (count as f64, upper - lower);
        let (width, fences) = match spread > 0.0 {
            true => {
                (2.0 * spread / libm::cbrt(count), lower - FENCE * spread..=upper + FENCE * spread)
            }
            false => ((most - least) / (libm::log2(count).ceil() + 1.0), least..=most),
        };
        let inside = || sample.iter().copied().filter(|value| fences.contains(value));
        let (least, most) = (inside().fold(most, f64::min), inside().fold(least, f64::max));
        let (start, width) = match is_whole || width == 0.0 {
            true => (least - 0.5, width.round().max(1.0)),
            false => (least, width),
        };
        let mut counts = vec![0; (((most - start) / width).ceil() as usize).max(1)];
        let last = counts.len() - 1;
        inside().for_each(|value| counts[(((value - start) / width) as usize).min(last)] += 1);
        Some(Self { start, width, outliers: sample.len() - inside().count(), counts })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_are_as_wide_as_freedman_and_diaconis_say() {
        // The quartiles are 2.75 and 6.25, and the cube root of 8 is 2.
        let bins = Bins::of(&[8.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], false);
        assert_eq!(bins, Some(Bins { start: 1.0, width: 3.5, counts: vec![4, 4], outliers: 0 }));
        let thousand: Vec<f64> = (0..1000).map(f64::from).collect();
        assert!((Bins::of(&thousand, false).unwrap().width - 99.9).abs() < 1e-9);
        assert_eq!(Bins::of(&thousand, true).unwrap().counts, [100; 10]);
    }

    #[test]
    fn odd_samples_get_few_bins_and_lose_no_value() {
        let bins = Bins::of(&[1e12, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], false).unwrap();
        assert_eq!((bins.width, bins.counts, bins.outliers), (3.5, vec![4, 3], 1));
        let bins = Bins::of(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 8.0], false).unwrap();
        assert_eq!((bins.width, bins.counts), (2.0, vec![7, 0, 0, 1]));
        assert_eq!(Bins::of(&[0.3; 5], false).unwrap().counts, [5]);
        assert_eq!(Bins::of(&[], false), None);
    }
}
