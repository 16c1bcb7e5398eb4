//! The median, with an interval that assumes nothing about the shape of the noise.
//!
//! Each sample falls below the true median with probability one half, so the number that do is
//! binomial. That alone says which sorted samples enclose it. Timing noise is lopsided and has
//! spikes, which would mislead an interval built on the normal distribution.

use crate::results::Estimate;

/// With fewer samples, even the least and the greatest enclose the median less than 95% of the time.
pub(crate) const FEWEST_SAMPLES: usize = 6;

pub(crate) fn median(values: &[f64]) -> f64 {
    middle(&sorted(values))
}

/// The median with an interval of at least 95%, given [`FEWEST_SAMPLES`] or more.
pub(crate) fn estimate(values: &[f64]) -> Estimate {
    let sorted = sorted(values);
    let trim = outside(sorted.len(), 0.05).unwrap_or(0);
    Estimate { value: middle(&sorted), low: sorted[trim], high: sorted[sorted.len() - 1 - trim] }
}

/// The ratio of `a` to `b`, from samples taken in pairs. Whatever slowed both of a pair cancels.
pub(crate) fn ratio(a: &[f64], b: &[f64]) -> Estimate {
    let logs: Vec<f64> = a.iter().zip(b).map(|(a, b)| (a / b).ln()).collect();
    let Estimate { value, low, high } = estimate(&logs);
    Estimate { value: value.exp(), low: low.exp(), high: high.exp() }
}

pub(crate) fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

/// How many of `count` sorted samples can be dropped from each end, so that the rest still miss
/// the median with a probability of at most `risk`.
fn outside(count: usize, risk: f64) -> Option<usize> {
    let mut log_term = -(count as f64) * 2_f64.ln();
    let mut tail = 0.0;
    let affordable = (0..count).take_while(|&below| {
        tail += log_term.exp();
        log_term += ((count - below) as f64 / (below + 1) as f64).ln();
        2.0 * tail <= risk
    });
    affordable.last()
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

fn middle(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn the_ends_match_the_binomial_table() {
        let trims = [5, 6, 8, 9, 12, 20, 100, 2000].map(|count| outside(count, 0.05));
        assert_eq!(trims, [None, Some(0), Some(0), Some(1), Some(2), Some(5), Some(39), Some(955)]);
    }

    #[test]
    fn the_interval_holds_the_median_of_lopsided_noise() {
        let holds = |trial: &u64| {
            let rng = &mut Rng::new(1, "median", *trial);
            // One over a uniform number: a heavy tail, and a median of 2.
            let samples: Vec<f64> =
                (0..9).map(|_| 1e6 / (1 + rng.below(1_000_000)) as f64).collect();
            let Estimate { low, high, .. } = estimate(&samples);
            (low..=high).contains(&2.0)
        };
        assert!((1900..1960).contains(&(0..2000).filter(holds).count()));
    }

    #[test]
    fn pairing_cancels_drift() {
        let drift = [1.0, 3.0, 1.5, 9.0, 2.0, 4.0];
        let Estimate { low, high, .. } = ratio(&drift.map(|speed| speed * 1.25), &drift);
        assert!((low - 1.25).abs() < 1e-9 && (high - 1.25).abs() < 1e-9);
    }
}
