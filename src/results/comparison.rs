//! What a comparison with a baseline found.

use serde::{Deserialize, Serialize};

use super::{Check, Dispute, Failure};
use crate::api::Metric;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Comparison {
    pub baseline: String,
    /// A fraction, as are all changes.
    pub threshold: f64,
    /// The fewer of the two sides' code layouts.
    pub layouts: usize,
    pub rows: Vec<TimeRow>,
    /// Only the counts that changed.
    pub counts: Vec<CountRow>,
    pub counts_compared: usize,
    pub checks: Vec<Check>,
    /// Those found while timing and counting. The checks hold their own.
    pub failures: Vec<Failure>,
    pub disputes: Vec<Dispute>,
    pub added: Vec<String>,
    pub removed: Vec<String>,
    /// What both sides have but could not be compared, with the reason.
    pub skipped: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct TimeRow {
    pub problem: String,
    pub solver: String,
    pub workload: String,
    /// With its 95% interval. All three are missing if the time ran out before three samples.
    pub change: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub verdict: Change,
    /// The number of process pairs.
    pub samples: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CountRow {
    pub problem: String,
    pub solver: String,
    /// A workload, or the largest size of an axis.
    pub workload: String,
    pub metric: Metric,
    pub old: f64,
    pub new: f64,
    /// `slower` means more.
    pub verdict: Change,
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Change {
    Slower,
    Faster,
    Unsure,
    Same,
}

impl Comparison {
    pub fn all_failures(&self) -> impl Iterator<Item = &Failure> {
        self.checks.iter().flat_map(|check| &check.failures).chain(&self.failures)
    }

    pub fn has(&self, verdict: Change) -> bool {
        self.rows.iter().any(|row| row.verdict == verdict)
            || self.counts.iter().any(|row| row.verdict == verdict)
    }

    pub fn has_regression(&self) -> bool {
        let is_wrong = self.checks.iter().any(Check::has_findings)
            || !self.failures.is_empty()
            || !self.disputes.is_empty();
        is_wrong || self.has(Change::Slower)
    }
}
