//! Decides, sample by sample, whether one row has changed.
//!
//! Looking at an interval after every sample, on a hundred rows, would raise many false alarms. So
//! a row that looks changed is only *flagged*, and is measured again. The verdict rests on those fresh
//! samples alone, in one look. The more rows are flagged, the stronger the evidence must be.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::results::{Change, Estimate};

const FEWEST_TO_FLAG: usize = 6;
/// One sample from each code layout.
const FEWEST_TO_CLEAR: usize = 8;
const CONFIRMING: usize = 8;
/// The chance that any flagged row gets its verdict although it has changed by just the threshold.
const FALSE_ALARM_RISK: f64 = 0.02;

/// What a change is measured against. Both are fractions.
#[derive(Clone, Copy)]
pub(crate) struct Standard {
    pub threshold: f64,
    /// A bias that all samples may share. `slower` and `faster` need this much beyond the threshold.
    pub allowance: f64,
}

/// Each sample is the logarithm of new time over old.
#[derive(Default)]
pub(crate) struct SequentialTest {
    samples: Vec<f64>,
    /// How it looked when it was flagged, and the number of samples until then.
    flag: Option<(Change, usize)>,
    /// Each failed confirmation doubles the next one's length and halves its risk.
    unconfirmed: u32,
    verdict: Option<Change>,
}

impl SequentialTest {
    pub fn is_open(&self) -> bool {
        self.verdict.is_none()
    }

    pub fn is_flagged(&self) -> bool {
        self.flag.is_some()
    }

    /// Now or earlier.
    pub fn was_flagged(&self) -> bool {
        self.is_flagged() || self.unconfirmed > 0
    }

    pub fn verdict(&self) -> Change {
        self.verdict.unwrap_or(Change::Unsure)
    }

    pub fn samples(&self) -> usize {
        self.samples.len()
    }

    /// The change as a fraction, from all samples.
    pub fn change(&self) -> Option<Estimate> {
        change(&self.samples, 0.025)
    }

    /// Takes a sample. `flagged` is how many rows are or have been flagged.
    pub fn add(&mut self, sample: f64, standard: Standard, flagged: usize) {
        self.samples.push(sample);
        let overall = self.change().map(|change| standard.classify(change));
        match (self.flag, overall) {
            (Some((looked, from)), _)
                if self.samples.len() - from >= CONFIRMING << self.unconfirmed =>
            {
                let risk = FALSE_ALARM_RISK / (flagged.max(1) << (self.unconfirmed + 1)) as f64;
                let fresh =
                    change(&self.samples[from..], risk).map(|change| standard.classify(change));
                if fresh == Some(looked) && overall == Some(looked) {
                    self.verdict = Some(looked);
                } else {
                    (self.flag, self.unconfirmed) = (None, self.unconfirmed + 1);
                }
            }
            (None, Some(Change::Same)) if self.samples.len() >= FEWEST_TO_CLEAR => {
                self.verdict = overall
            }
            (None, Some(looked @ (Change::Slower | Change::Faster)))
                if self.samples.len() >= FEWEST_TO_FLAG =>
            {
                self.flag = Some((looked, self.samples.len()));
            }
            _ => {}
        }
    }
}

impl Standard {
    fn classify(self, Estimate { low, high, .. }: Estimate) -> Change {
        if low > self.threshold + self.allowance {
            Change::Slower
        } else if high < -self.threshold - self.allowance {
            Change::Faster
        } else if -self.threshold <= low && high <= self.threshold {
            Change::Same
        } else {
            Change::Unsure
        }
    }
}

/// The mean without the outer eighths, and an interval that misses on each side with `risk`.
///
/// This is Tukey and McLaughlin's trimmed t interval. A disturbed sample hardly moves it, and
/// unlike a median's interval it exists at any risk.
fn change(samples: &[f64], risk: f64) -> Option<Estimate> {
    let (count, trim) = (samples.len(), samples.len() / 8);
    if count < 3 {
        return None;
    }
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let kept = &sorted[trim..count - trim];
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let clamped: Vec<f64> =
        sorted.iter().map(|sample| sample.clamp(kept[0], kept[kept.len() - 1])).collect();
    let (centre, clamped_mean, freedom) = (mean(kept), mean(&clamped), kept.len() as f64 - 1.0);
    let squares: f64 = clamped.iter().map(|sample| (sample - clamped_mean).powi(2)).sum();
    let error = (squares / (freedom * (freedom + 1.0))).sqrt();
    let reach = error * StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(1.0 - risk);
    Some(Estimate {
        value: centre.exp_m1(),
        low: (centre - reach).exp_m1(),
        high: (centre + reach).exp_m1(),
    })
}

/// The verdict on samples that were taken beforehand, had the new side been `slowdown` slower.
pub(crate) fn replay(samples: &[f64], slowdown: f64, standard: Standard) -> Change {
    let mut test = SequentialTest::default();
    for sample in samples {
        if test.is_open() {
            test.add(sample + slowdown.ln_1p(), standard, 1);
        }
    }
    test.verdict()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    const STANDARD: Standard = Standard { threshold: 0.03, allowance: 0.0 };

    /// How often 500 rows with 2% noise, and a spike in one sample of 20, get `verdict`.
    fn count(slowdown: f64, verdict: Change) -> usize {
        let samples = |row| {
            let rng = &mut Rng::new(1, "trial", row);
            let mut sample = || {
                let noise: i64 = (0..3).map(|_| rng.between(-200..=200)).sum();
                noise as f64 / 1e4 + if rng.chance(0.05) { rng.pick(&[-0.4, 0.4]) } else { 0.0 }
            };
            (0..80).map(|_| sample()).collect::<Vec<f64>>()
        };
        (0..500).filter(|&row| replay(&samples(row), slowdown, STANDARD) == verdict).count()
    }

    #[test]
    fn the_interval_matches_a_worked_example() {
        // Mean 0.02, standard error 0.01 / sqrt(3), and t = 4.303 at 2 degrees of freedom.
        let Estimate { value, high, .. } = change(&[0.01, 0.02, 0.03], 0.025).unwrap();
        assert!((value.ln_1p() - 0.02).abs() < 1e-9 && (high.ln_1p() - 0.04484).abs() < 1e-4);
    }

    #[test]
    fn unchanged_rows_are_cleared_and_changed_rows_are_caught() {
        assert_eq!(count(0.0, Change::Same), 500);
        assert!(count(0.10, Change::Slower) >= 495);
        assert!(count(-0.10, Change::Faster) >= 495);
    }

    #[test]
    fn a_change_of_just_the_threshold_is_seldom_called_slower() {
        assert!(count(0.03, Change::Slower) <= 10);
    }

    #[test]
    fn a_flag_that_fresh_samples_do_not_bear_out_is_dropped() {
        assert_ne!(
            replay(&[[0.2; 6].as_slice(), &[0.0; 8]].concat(), 0.0, STANDARD),
            Change::Slower
        );
        assert_eq!(replay(&[0.2; 13], 0.0, STANDARD), Change::Unsure);
        assert_eq!(replay(&[0.2; 14], 0.0, STANDARD), Change::Slower);
    }
}
