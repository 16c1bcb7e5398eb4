//! Which cases a folder's reference can afford. It is a brute force, so that has to be found out.

use std::time::Duration;

use crate::thresholds::check::{
    CHEAP_ANSWER, LEAST_PATIENCE, SLOW_CASES_FIRST_TIME, SLOW_CASES_SHARE,
};

const MOST_KEPT: usize = 256;

/// A case is described by its sizes, such as its lengths and whole arguments.
#[derive(Default)]
pub(crate) struct Affordable {
    /// When it was first asked.
    started: Option<Duration>,
    spent: Duration,
    quickest: Option<Duration>,
    cheap: Vec<Vec<u64>>,
    too_slow: Vec<Vec<u64>>,
}

fn is_within(small: &[u64], large: &[u64]) -> bool {
    small.iter().zip(large).all(|(small, large)| small <= large)
}

impl Affordable {
    pub fn is_cheap(&self, sizes: &[u64]) -> bool {
        self.cheap.iter().any(|cheap| is_within(sizes, cheap)) && !self.is_too_slow(sizes)
    }

    fn is_too_slow(&self, sizes: &[u64]) -> bool {
        self.too_slow.iter().any(|slow| is_within(slow, sizes))
    }

    pub fn usual_patience(&self, limit: Duration) -> Duration {
        self.quickest.map_or(limit, |quickest| (10 * quickest).max(LEAST_PATIENCE).min(limit))
    }

    /// How long to wait for a case, or `None` to leave it out. `now` is the time by any one clock.
    pub fn patience(&mut self, sizes: &[u64], limit: Duration, now: Duration) -> Option<Duration> {
        let elapsed = now.saturating_sub(*self.started.get_or_insert(now));
        if self.quickest.is_none() || self.is_cheap(sizes) {
            return (self.quickest.is_some() || self.too_slow.len() < 4)
                .then(|| self.usual_patience(limit));
        }
        let has_time = self.spent < SLOW_CASES_FIRST_TIME + elapsed.mul_f64(SLOW_CASES_SHARE);
        // Sizes do not tell all, so one case that was too slow does not rule out those like a cheap one.
        let is_hopeless =
            self.is_too_slow(sizes) && !self.cheap.iter().any(|cheap| is_within(sizes, cheap));
        (has_time && !is_hopeless).then(|| self.usual_patience(limit))
    }

    pub fn learn(&mut self, sizes: Vec<u64>, time: Duration, is_answered: bool) {
        if is_answered {
            self.quickest = Some(self.quickest.map_or(time, |quickest| quickest.min(time)));
        }
        if is_answered
            && self.quickest.is_some_and(|quickest| time <= CHEAP_ANSWER.max(3 * quickest))
        {
            self.cheap.retain(|cheap| !is_within(cheap, &sizes));
            self.cheap.truncate(MOST_KEPT);
            self.cheap.insert(0, sizes);
        } else {
            self.spent += time;
            self.too_slow.extend((!is_answered).then_some(sizes));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn smaller_cases_are_cheap_and_larger_ones_hopeless() {
        let (mut known, limit) = (Affordable::default(), Duration::from_secs(2));
        assert_eq!(known.patience(&[9, 9], limit, Duration::ZERO), Some(limit));
        known.learn(vec![5, 5], Duration::from_millis(1), true);
        known.learn(vec![20, 1], LEAST_PATIENCE, false);
        assert!(known.is_cheap(&[4, 5]) && !known.is_cheap(&[6, 1]));
        assert_eq!(
            (
                known.patience(&[6, 1], limit, Duration::ZERO),
                known.patience(&[21, 1], limit, Duration::ZERO)
            ),
            (Some(LEAST_PATIENCE), None)
        );
    }
}
