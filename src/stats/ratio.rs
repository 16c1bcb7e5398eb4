//! The ratio of two times, from heats in which both were measured side by side.
//!
//! Each heat has fresh processes and mostly fresh instances. So the spread between heats covers the luck of a
//! process, the choice of instances and the machine's noise, and nothing needs to be assumed about them.

use std::collections::BTreeMap;

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::{results::Estimate, thresholds::timing::RISK};

/// To see a drift of the machine, the heats are also taken in this many runs of neighbours.
const BLOCKS: usize = 12;
/// An interval reaches no further than this from its middle, as a logarithm.
const WIDEST: f64 = 50.0;

#[derive(Clone, Debug)]
pub(crate) struct Ratio {
    pub log: f64,
    /// After the number of each heat, what it has added to the logarithm. Their squares add up to its variance.
    errors: Vec<(usize, f64)>,
    /// How many heats the estimate rests on.
    pub count: usize,
}

impl Ratio {
    /// For heats with instances of their own. A rare instance that takes long is part of the mean, so no
    /// heat may be dropped. The errors are the jackknife's: how far the ratio moves without each heat.
    pub fn of_means(heats: &[(usize, f64, f64)]) -> Option<Self> {
        let count = Some(heats.len()).filter(|&count| count > 1)?;
        let (a, b) = heats.iter().fold((0.0, 0.0), |sum, own| (sum.0 + own.1, sum.1 + own.2));
        let without: Vec<f64> = heats.iter().map(|own| ((a - own.1) / (b - own.2)).ln()).collect();
        let (centre, scale) = (mean(&without), (1.0 - 1.0 / count as f64).sqrt());
        let errors = heats.iter().zip(without).map(|(own, log)| (own.0, (centre - log) * scale));
        Some(Self { log: (a / b).ln(), errors: errors.collect(), count })
    }

    /// For heats on the same instances, each with the logarithm of its ratio. One that stands out has been
    /// disturbed, so nearly the outer quarters are dropped. The errors are those of Tukey and McLaughlin.
    pub fn of_logs(heats: &[(usize, f64)]) -> Option<Self> {
        let mut sorted: Vec<f64> = heats.iter().map(|own| own.1).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let trim = sorted.len().saturating_sub(4) / 4;
        let kept = &sorted[trim..sorted.len() - trim];
        let &[least, .., most] = kept else { return None };
        let clamped: Vec<f64> = heats.iter().map(|own| own.1.max(least).min(most)).collect();
        let (centre, scale) = (mean(&clamped), ((kept.len() * (kept.len() - 1)) as f64).sqrt());
        let errors = heats.iter().zip(clamped).map(|(own, log)| (own.0, (log - centre) / scale));
        Some(Self { log: mean(kept), errors: errors.collect(), count: kept.len() })
    }

    /// Heats with the same number shared their processes, so their errors do not average out.
    pub fn geometric_mean(ratios: &[Self]) -> Option<Self> {
        let (parts, mut errors) = (ratios.len() as f64, BTreeMap::new());
        for &(heat, error) in ratios.iter().flat_map(|ratio| &ratio.errors) {
            *errors.entry(heat).or_default() += error / parts;
        }
        let log = ratios.iter().map(|ratio| ratio.log).sum::<f64>() / parts;
        Some(Self {
            log,
            errors: Vec::from_iter(errors),
            count: ratios.iter().map(|ratio| ratio.count).min()?,
        })
    }

    pub fn heats(&self) -> usize {
        self.errors.len()
    }

    /// When the machine drifts, neighbouring heats err in the same direction, and runs of them vary more
    /// than single heats suggest.
    fn standard_error(&self) -> f64 {
        let (mut runs, heats) = ([0.0; BLOCKS], self.heats());
        for (place, (_, error)) in self.errors.iter().enumerate() {
            runs[place * BLOCKS / heats] += error;
        }
        let singly: f64 = self.errors.iter().map(|(_, error)| error * error).sum();
        let correction = (1.0 - 1.0 / heats as f64) / (1.0 - 1.0 / heats.min(BLOCKS) as f64);
        singly.max(runs.iter().map(|run| run * run).sum::<f64>() * correction).sqrt()
    }

    /// With an interval of so many standard errors on each side.
    pub fn within(&self, errors: f64) -> Estimate {
        let reach = (errors * self.standard_error()).min(WIDEST);
        let [value, low, high] = [0.0, -reach, reach].map(|step| (self.log + step).exp());
        Estimate { value, low, high }
    }

    /// With Student's interval, which holds for a single look at the heats.
    pub fn at_risk(&self, risk: f64) -> Estimate {
        let t = StudentsT::new(0.0, 1.0, self.count as f64 - 1.0).expect("there are two heats");
        self.within(t.inverse_cdf(1.0 - risk / 2.0))
    }

    pub fn estimate(&self) -> Estimate {
        self.at_risk(RISK)
    }
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Whether a few instances carry most of the time, going by the means of batches of this size. That is
/// so when one instance's time varies by over twice its mean.
pub(crate) fn rests_on_few(means: &[f64], batch: usize) -> bool {
    let centre = mean(means);
    let variance = means.iter().map(|time| (time / centre - 1.0).powi(2)).sum::<f64>()
        / (means.len() as f64 - 1.0);
    // The machine's speed alone moves a mean by a fifth.
    (variance - 0.04) * batch as f64 > 4.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn the_interval_holds_the_ratio_of_means_where_rare_instances_cost_most() {
        // One instance in 20 costs A 41 where the others cost 1, so its mean is 3. B always takes 2.
        let holds = |&trial: &u64| {
            let rng = &mut Rng::new(7, "ratio", trial);
            let heat = |number| {
                let speed = 1.0 + rng.below(50) as f64 / 100.0;
                let batch: f64 = (0..32).map(|_| if rng.chance(0.05) { 41.0 } else { 1.0 }).sum();
                (number, speed * batch / 32.0, speed * 2.0)
            };
            let heats: Vec<_> = (0..30).map(heat).collect();
            assert!(!rests_on_few(&Vec::from_iter(heats.iter().map(|own| own.2)), 32));
            let Estimate { low, high, .. } = Ratio::of_means(&heats).unwrap().estimate();
            (low..=high).contains(&1.5)
        };
        assert!((368..=396).contains(&(0..400).filter(holds).count()));
        assert!(rests_on_few(&[1.0, 1.0, 4.0, 1.0, 2.5, 1.0], 32));
    }

    #[test]
    fn a_drift_widens_the_interval_more_than_the_same_noise_in_any_order() {
        let error = |period: usize| {
            let heat = |number| (number, [1.0, 1.1][number / period % 2], 1.0);
            Ratio::of_means(&Vec::from_iter((0..120).map(heat))).unwrap().standard_error()
        };
        assert!((3.0..3.5).contains(&(error(60) / error(1))));
    }

    #[test]
    fn workloads_that_shared_their_processes_do_not_pass_for_more_heats() {
        let of = |first: usize| {
            let heat = |number| (first + number, [-0.01, 0.01][number % 2]);
            Ratio::of_logs(&Vec::from_iter((0..4).map(heat))).unwrap()
        };
        let gain = |other| {
            let both = Ratio::geometric_mean(&[of(0), of(other)]).unwrap();
            (100.0 * of(0).standard_error() / both.standard_error()).round()
        };
        assert_eq!([gain(0), gain(4)], [100.0, 141.0]);
    }
}
