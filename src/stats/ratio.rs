//! The ratio of two solvers' mean times, from heats in which both had the same instances.
//!
//! Each heat has fresh instances, so the spread between heats covers the choice of instances as well
//! as the machine's noise. The interval is the jackknife's: leave out a part of the heats, and see how
//! far the ratio moves.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::results::Estimate;

/// Neighbouring heats share the state of the machine, so they are left out together.
const BLOCKS: usize = 12;
/// A ratio moves this much between races with the state of the machine, which one race cannot see.
const DRIFT: f64 = 1.09;

/// A ratio as its logarithm, with the variance of that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio {
    log: f64,
    variance: f64,
    freedom: f64,
}

impl Ratio {
    /// Both have a time for each heat, and there are at least two heats.
    pub fn of_means(a: &[f64], b: &[f64]) -> Self {
        let blocks = a.len().min(BLOCKS);
        let without = |block: usize, times: &[f64]| -> f64 {
            times
                .iter()
                .enumerate()
                .filter(|(heat, _)| heat * blocks / a.len() != block)
                .map(|(_, time)| time)
                .sum()
        };
        let logs: Vec<f64> =
            (0..blocks).map(|block| (without(block, a) / without(block, b)).ln()).collect();
        let (count, centre) = (blocks as f64, mean(&logs));
        let squares: f64 = logs.iter().map(|log| (log - centre).powi(2)).sum();
        Self {
            log: (mean(a) / mean(b)).ln(),
            variance: squares * (count - 1.0) / count,
            freedom: count - 1.0,
        }
    }

    /// Of ratios that were measured apart.
    pub fn geometric_mean(ratios: &[Self]) -> Self {
        let count = ratios.len() as f64;
        Self {
            log: ratios.iter().map(|ratio| ratio.log).sum::<f64>() / count,
            variance: ratios.iter().map(|ratio| ratio.variance).sum::<f64>() / count.powi(2),
            freedom: ratios.iter().map(|ratio| ratio.freedom).fold(f64::INFINITY, f64::min),
        }
    }

    /// With its 95% interval. A solver's ratio to itself is exact.
    pub fn estimate(self) -> Estimate {
        let noise = StudentsT::new(0.0, 1.0, self.freedom)
            .map_or(f64::INFINITY, |t| t.inverse_cdf(0.975) * self.variance.sqrt());
        let is_exact = self.log == 0.0 && self.variance == 0.0;
        let reach = if is_exact { 0.0 } else { noise.hypot(DRIFT.ln()).min(50.0) };
        let [value, low, high] = [0.0, -1.0, 1.0].map(|side: f64| (self.log + side * reach).exp());
        Estimate { value, low, high }
    }
}

/// About how many heats it takes for the noise in the ratio to reach no further than `precision`, going
/// by these first ones.
pub(crate) fn heats_for(a: &[f64], b: &[f64], precision: f64) -> usize {
    // Student's t at 95%, for that number of blocks.
    const T: f64 = 2.2;
    let (mean_a, mean_b) = (mean(a), mean(b));
    let squares: f64 = a.iter().zip(b).map(|(a, b)| (a / mean_a - b / mean_b).powi(2)).sum();
    (squares / (a.len() as f64 - 1.0) * (T / precision).powi(2)).ceil() as usize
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
            let speeds: Vec<f64> = (0..30).map(|_| 1.0 + rng.below(50) as f64 / 100.0).collect();
            let mut batch =
                || (0..32).map(|_| if rng.chance(0.05) { 41.0 } else { 1.0 }).sum::<f64>() / 32.0;
            let a: Vec<f64> = speeds.iter().map(|speed| speed * batch()).collect();
            let b: Vec<f64> = speeds.iter().map(|speed| speed * 2.0).collect();
            assert!(!rests_on_few(&b, 32));
            let Estimate { low, high, .. } = Ratio::of_means(&a, &b).estimate();
            (low..=high).contains(&1.5)
        };
        assert!((368..=396).contains(&(0..400).filter(holds).count()));
        assert!(rests_on_few(&[1.0, 1.0, 4.0, 1.0, 2.5, 1.0], 32));
    }

    #[test]
    fn twice_the_noise_needs_four_times_the_heats() {
        let heats = |noise: f64| heats_for(&[1.0 - noise, 1.0, 1.0 + noise], &[2.0; 3], 0.05);
        assert_eq!([heats(0.0), heats(0.1), heats(0.2)], [0, 20, 78]);
    }
}
