//! Decides, sample by sample, whether one row has changed.
//!
//! A plain 95% interval that is looked at after every sample will sooner or later exclude the truth.
//! So the verdicts rest on a *confidence sequence*: a wider interval that holds the truth at all looks
//! together, however long the sampling goes on. It is the one that Wang and Ramdas give for the t test
//! ("Anytime-valid t-tests and confidence sequences for Gaussian means with unknown variance").

use std::collections::BTreeMap;

use super::ratio::{Ratio, mean};
use crate::results::{Change, Estimate};
use crate::thresholds::timing::{CLEAR_SLOWDOWN, FEWEST_SAMPLES, PRIOR_PRECISION, RISK};

/// What a change is measured against.
#[derive(Clone, Copy)]
pub(crate) struct Standard {
    pub threshold: f64,
    /// A bias that all samples may share. `slower` and `faster` need this much beyond the threshold.
    pub allowance: f64,
    /// How many rows are being tested. They share the risk of a false `slower` or `faster`.
    pub rows: usize,
}

/// Each sample is the logarithm of new time over old. It may be the mean of several parts.
#[derive(Default)]
pub(crate) struct SequentialTest {
    parts: BTreeMap<usize, Vec<f64>>,
    /// As they were when all last had equally many parts. So are the other fields.
    samples: Vec<f64>,
    verdict: Option<Change>,
    /// How far all samples may be off alike, because the times were printed with few digits.
    pub rounding: f64,
}

impl SequentialTest {
    pub fn is_open(&self) -> bool {
        self.verdict.is_none()
    }

    pub fn verdict(&self) -> Change {
        self.verdict.unwrap_or(Change::Unsure)
    }

    pub fn samples(&self) -> usize {
        self.samples.len()
    }

    /// Whether the samples are still few, and none speaks against `slower`.
    pub fn is_suspect(&self, Standard { threshold, allowance, .. }: Standard) -> bool {
        self.samples.len() < 2 * FEWEST_SAMPLES
            && self.samples.iter().all(|sample| sample.exp_m1() > threshold + allowance)
    }

    /// Whether no more samples can bring a verdict, as the change lies within the allowance or the digits are too few.
    pub fn is_stuck(&self, Standard { threshold, allowance, .. }: Standard) -> bool {
        let is_within = |low: f64, high: f64| threshold < low && high < threshold + allowance;
        let is_inside =
            |own: Estimate| is_within(own.low, own.high) || is_within(-own.high, -own.low);
        (self.samples.len() >= FEWEST_SAMPLES && self.change().is_some_and(is_inside))
            || (self.rounding > 0.0 && self.is_known_within(self.rounding / 10.0))
    }

    /// Whether it is open, and either looks slower or leaves room for a clear slowdown.
    pub fn may_be_slower(&self, threshold: f64) -> bool {
        let is_harmless = |change: Estimate| {
            change.value <= threshold && change.high <= CLEAR_SLOWDOWN * threshold
        };
        self.is_open() && !self.change().is_some_and(is_harmless)
    }

    /// The change as a fraction.
    pub fn change(&self) -> Option<Estimate> {
        self.change_at(RISK)
    }

    fn change_at(&self, risk: f64) -> Option<Estimate> {
        let ratio = Ratio::of_logs(&Vec::from_iter(self.samples.iter().copied().enumerate()))?;
        let Estimate { value, low, high } = interval(&ratio, risk)?;
        let blur = 1.0 / (1.0 - self.rounding).max(0.01);
        Some(Estimate { value: value - 1.0, low: low / blur - 1.0, high: high * blur - 1.0 })
    }

    /// Whether it is open, and looks faster by more than a verdict needs.
    pub fn may_be_faster(&self, Standard { threshold, allowance, .. }: Standard) -> bool {
        self.is_open() && self.change().is_some_and(|own| own.value < -threshold - allowance)
    }

    /// Whether the change is known to within this share, or as well as its digits allow.
    pub fn is_known_within(&self, share: f64) -> bool {
        let reach = |own: Estimate| {
            (1.0 + own.high) / (1.0 + own.value) * (1.0 - self.rounding).max(0.01) - 1.0
        };
        self.samples.len() >= FEWEST_SAMPLES && self.change().is_some_and(|own| reach(own) <= share)
    }

    /// Adds a part to the sample with this number.
    pub fn add(&mut self, number: usize, part: f64, standard: Standard) {
        self.parts.entry(number).or_default().push(part);
        if self.parts.values().any(|parts| parts.len() != self.parts[&number].len()) {
            return;
        }
        self.samples = self.parts.values().map(|parts| mean(parts)).collect();
        let Standard { threshold, allowance, rows } = standard;
        let both = self.change().zip(self.change_at(RISK / rows.max(1) as f64));
        self.verdict =
            both.filter(|_| self.samples.len() >= FEWEST_SAMPLES).and_then(|(own, shared)| {
                if shared.low > threshold + allowance {
                    Some(Change::Slower)
                } else if shared.high < -threshold - allowance {
                    Some(Change::Faster)
                } else {
                    (-threshold <= own.low && own.high <= threshold).then_some(Change::Same)
                }
            });
    }
}

/// The interval of the sequence. `None` while the heats are too few to bound it.
pub(super) fn interval(ratio: &Ratio, risk: f64) -> Option<Estimate> {
    Some(ratio.within(critical_t(ratio.count as f64, risk)?))
}

/// The t statistic of `count` samples at which their likelihood ratio reaches 1 / `risk`. By Ville's
/// inequality it ever does so, under the true mean, with a probability of at most `risk`.
fn critical_t(count: f64, risk: f64) -> Option<f64> {
    let total = count + PRIOR_PRECISION;
    let root = (risk * risk * PRIOR_PRECISION / total).powf(1.0 / count);
    let room = root * total - PRIOR_PRECISION;
    (count > 1.0 && room > 0.0).then(|| ((count - 1.0) * total * (1.0 - root) / room).sqrt())
}

/// The verdict on samples that were taken beforehand, had the new side been `slowdown` slower.
pub(crate) fn replay(samples: &[f64], slowdown: f64, standard: Standard) -> Change {
    let mut test = SequentialTest::default();
    for (number, sample) in samples.iter().enumerate() {
        if test.is_open() {
            test.add(number, sample + slowdown.ln_1p(), standard);
        }
    }
    test.verdict()
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::Rng;

    /// The verdicts of 1,000 runs of up to `length` samples, at a threshold of 3%. A sample has
    /// about `noise`, and one in 20 a spike.
    fn verdicts(slowdown: f64, noise: f64, length: usize) -> Vec<Change> {
        let samples = |run| {
            let rng = &mut Rng::new(1, "trial", run);
            let mut sample = || {
                let sum: i64 = (0..3).map(|_| rng.between(-1000..=1000)).sum();
                noise * sum as f64 / 1e3
                    + if rng.chance(0.05) { rng.pick(&[-0.4, 0.4]) } else { 0.0 }
            };
            (0..length).map(|_| sample()).collect::<Vec<f64>>()
        };
        let standard = Standard { threshold: 0.03, allowance: 0.0, rows: 1 };
        (0..1000).into_par_iter().map(|run| replay(&samples(run), slowdown, standard)).collect()
    }

    fn count(slowdown: f64, (noise, length): (f64, usize), verdict: Change) -> usize {
        verdicts(slowdown, noise, length).into_iter().filter(|&own| own == verdict).count()
    }

    #[test]
    fn the_bound_is_where_the_likelihood_ratio_reaches_one_over_the_risk() {
        let (n, c) = (20.0, PRIOR_PRECISION);
        let t = critical_t(n, 0.05).unwrap();
        // With the sum S and the sum of squares V, S^2 / V is this.
        let share = n * t * t / (n - 1.0 + t * t);
        let ratio = (c / (n + c)).sqrt() * ((n + c) / (n + c - share)).powf(n / 2.0);
        assert!((ratio - 20.0).abs() < 1e-6, "{ratio}");
        assert_eq!(critical_t(3.0, 0.05), None);
    }

    #[test]
    fn unchanged_rows_are_cleared_and_changed_rows_are_caught() {
        assert_eq!(count(0.0, (0.02, 80), Change::Same), 1000);
        assert!(
            count(0.10, (0.02, 80), Change::Slower) >= 995
                && count(-0.10, (0.02, 80), Change::Faster) >= 995
        );
        assert!(count(0.04, (0.02, 300), Change::Slower) >= 950);
    }

    #[test]
    fn sampling_while_suspect_settles_a_large_slowdown_and_soon_leaves_other_rows() {
        let standard = Standard { threshold: 0.03, allowance: 0.05, rows: 60 };
        let run = |ratios: [f64; 2]| {
            let mut test = SequentialTest::default();
            while test.is_open() && test.is_suspect(standard) {
                test.add(test.samples(), ratios[test.samples() % 2].ln(), standard);
            }
            (test.verdict(), test.samples())
        };
        assert_eq!(run([40.0, 50.0]), (Change::Slower, 8));
        assert_eq!(run([1.5, 1.05]), (Change::Unsure, 2));
        assert_eq!(run([0.1, 0.1]), (Change::Unsure, 1));
        assert_eq!(run([1.09, 3.0]), (Change::Unsure, 16));
    }

    #[test]
    fn an_open_row_passes_only_if_it_looks_unchanged_and_rules_out_a_clear_slowdown() {
        let may_be_slower = |centre: f64, noise: f64, count: usize| {
            let mut test = SequentialTest::default();
            let standard = Standard { threshold: 0.03, allowance: 0.05, rows: 1 };
            for number in 0..count {
                test.add(number, centre + [noise, -noise][number % 2], standard);
            }
            assert!(test.is_open());
            test.may_be_slower(0.03)
        };
        assert!(!may_be_slower(0.0, 0.03, 10), "a little wider than the threshold");
        assert!(!may_be_slower(-0.1, 0.05, 10), "faster or the same");
        assert!(may_be_slower(0.0, 0.2, 10), "too noisy");
        assert!(may_be_slower(0.2, 0.15, 10), "slower, but not shown to be");
        assert!(may_be_slower(0.05, 0.001, 10), "within the allowance");
        assert!(may_be_slower(0.0, 0.0, 2), "too few samples");
    }

    #[test]
    fn only_a_change_within_the_allowance_is_stuck() {
        let is_stuck = |(centre, noise): (f64, f64)| {
            let mut test = SequentialTest::default();
            let standard = Standard { threshold: 0.03, allowance: 0.05, rows: 1 };
            (0..10).for_each(|number| {
                test.add(number, centre + [noise, -noise][number % 2], standard)
            });
            test.is_stuck(standard)
        };
        let rows = [(0.05, 0.001), (-0.05, 0.001), (0.05, 0.03), (0.03, 0.001), (0.077, 0.003)];
        assert_eq!(rows.map(is_stuck), [true, true, false, false, false]);
    }

    /// Run with `--nocapture` to see the figures.
    #[test]
    #[allow(clippy::print_stdout, reason = "the docs quote these figures")]
    fn a_change_of_just_the_threshold_seldom_gets_a_verdict() {
        for noise in [0.005, 0.02, 0.05] {
            let all = verdicts(0.03, noise, 120);
            let [cleared, blamed] = [Change::Same, Change::Slower]
                .map(|verdict| all.iter().filter(|&&own| own == verdict).count());
            println!(
                "noise {noise}: of 1000 runs, {cleared} were cleared and {blamed} called slower"
            );
            assert!(cleared <= 50 && blamed <= 50);
        }
    }
}
