//! How the times have changed from commit to commit. All changes are fractions.

use serde::{Deserialize, Serialize};

use super::{Comparison, Estimate, TimeRow};

#[derive(Debug, Serialize)]
pub(crate) struct History {
    pub rows: Vec<HistoryRow>,
    /// The commits that could not be timed, each with the reason.
    pub skipped: Vec<String>,
    /// Of the last commit with the first.
    pub comparison: Comparison,
}

#[derive(Debug, Serialize)]
pub(crate) struct HistoryRow {
    pub problem: String,
    pub solver: String,
    pub workload: String,
    /// Each against the first commit.
    pub points: Vec<HistoryPoint>,
    pub steps: Vec<Step>,
    /// Whether it has risen by more than its steps explain, and by how much.
    pub gradual: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gradual_change: Option<Estimate>,
}

#[derive(Debug, Serialize)]
pub(crate) struct HistoryPoint {
    pub commit: String,
    pub label: String,
    pub change: f64,
    pub low: f64,
    pub high: f64,
}

/// A commit that is shown to be slower or faster than the one before it.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Step {
    pub commit: String,
    pub label: String,
    /// If the commits just before it could not be timed: the last one that could.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<String>,
    pub change: f64,
    pub low: f64,
    pub high: f64,
}

/// What is kept of one comparison, for a later run.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Measured {
    pub rows: Vec<TimeRow>,
    /// Whether answers and counts were compared too, and showed nothing.
    pub is_whole: bool,
    pub times_only: bool,
    pub layouts: usize,
}

impl HistoryRow {
    pub fn id(&self) -> String {
        TimeRow::untimed(&self.problem, &self.workload, &self.solver).id()
    }
}
