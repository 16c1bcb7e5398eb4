//! What a comparison is asked to do.

use std::time::Duration;

use crate::engine::lab::Lab;

pub(crate) const OLD: usize = 0;
pub(crate) const NEW: usize = 1;

#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub threshold: f64,
    /// The time for sampling. With `None` it depends on how long the steps before took.
    pub budget: Option<Duration>,
    pub seed: u64,
    /// Whether answers may differ from the old side's.
    pub accepts_answers: bool,
    /// Whether answers and counts are left alone, as in a bisection.
    pub is_only_timed: bool,
    /// Whether one layout a side is trusted, as in a step of a bisection that only narrows the search.
    pub ignores_layout: bool,
    /// Whether a row is timed until its change is known to within half the threshold, as in a history.
    pub is_precise: bool,
    /// Whether a row that stays unsure is a finding.
    pub is_strict: bool,
    pub lab: Lab<'a>,
}

impl<'a> Options<'a> {
    /// With the budget for sampling, in a comparison that `began` then. By default that ends within 80 s,
    /// unless this leaves too little to be of use.
    pub fn for_timing(self, began: Duration) -> Self {
        let [whole, least, most] = [80, 25, 65].map(Duration::from_secs);
        let usual = whole.saturating_sub(self.lab.since(began)).clamp(least, most);
        Self { lab: self.lab.budgeted(self.budget, usual), ..self }
    }
}
