//! What a comparison with a baseline found.

use serde::{Deserialize, Serialize};

use super::{Check, Conclusion, Dispute, Estimate, Failure, LineChange};
use crate::{api::Metric, json::Json};

#[derive(Debug, Default, Serialize)]
pub(crate) struct Comparison {
    pub baseline: String,
    /// The new side, unless that is the working tree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<String>,
    pub machine: String,
    /// A fraction, as are all changes.
    pub threshold: f64,
    /// How many different layouts of the code were timed, on the side that had fewer.
    pub layouts: usize,
    /// Whether the rows are a project's own benchmarks, whose answers and counts we cannot see.
    pub times_only: bool,
    pub rows: Vec<TimeRow>,
    /// Only the counts that changed.
    pub counts: Vec<CountRow>,
    pub counts_compared: usize,
    pub checks: Vec<Check>,
    /// Those found while timing and counting. The checks hold their own.
    pub failures: Vec<Failure>,
    pub disputes: Vec<Dispute>,
    pub changed_answers: Vec<ChangedAnswer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bisection: Option<Bisection>,
    pub added: Vec<String>,
    pub removed: Vec<String>,
    /// What both sides have but could not be compared, with the reason.
    pub skipped: Vec<String>,
    /// Why the work of the changed rows was not counted, where it usually is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_counted: Option<String>,
    #[serde(flatten)]
    pub conclusion: Conclusion,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TimeRow {
    /// Or the bench target, or `run` for a command.
    pub problem: String,
    /// It is empty for a benchmark.
    pub solver: String,
    /// Or the benchmark.
    pub workload: String,
    /// With its 95% interval. All three are missing if the time ran out too soon for one.
    pub change: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub verdict: Change,
    /// Whether it is unsure, and either looks slower or leaves room for a clear slowdown.
    pub may_be_slower: bool,
    /// Each is from layouts and processes of its own.
    pub samples: usize,
    /// The new side's time for one solve, and the old side's by the same change.
    pub ns: Option<f64>,
    pub old_ns: Option<f64>,
    /// Old and new, for one iteration of a benchmark that reports them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allocations: Option<[f64; 2]>,
    /// For a row that has changed: the old and the new steps, and the lines whose steps have changed most.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work: Option<[u64; 2]>,
    pub why: Vec<LineChange>,
    /// The part of the interval that comes from times that were printed with few digits.
    #[serde(skip)]
    pub rounding: f64,
}

/// An input that the two sides answer differently, where nothing says who is right.
#[derive(Debug, Serialize)]
pub(crate) struct ChangedAnswer {
    pub problem: String,
    pub solver: String,
    pub input: Json,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pasted: Option<String>,
    /// Whether the answers are text, to be shown as they are.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_text: bool,
    pub old: Option<Json>,
    pub new: Option<Json>,
    pub saved: Option<String>,
    /// Why it is no finding, if it is none.
    pub accepted: Option<String>,
}

/// The search for the commit that made one row slower.
#[derive(Debug, Serialize)]
pub(crate) struct Bisection {
    /// As `problem/workload/solver`.
    pub row: String,
    /// The commit's id, if one commit is shown to be slower than the one before it.
    pub commit: Option<String>,
    /// The commits between which the row became slower, the first of them not included.
    pub range: [String; 2],
    /// The change from the one to the other.
    pub change: Option<Estimate>,
    /// Each commit that was tried, with what became of it.
    pub steps: Vec<(String, String)>,
}

#[derive(Debug, Serialize)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Change {
    Slower,
    Faster,
    #[default]
    Unsure,
    Same,
}

impl TimeRow {
    pub fn untimed(problem: &str, workload: &str, solver: &str) -> Self {
        let [problem, solver, workload] = [problem, solver, workload].map(String::from);
        Self { problem, solver, workload, may_be_slower: true, ..Self::default() }
    }

    pub fn id(&self) -> String {
        let (group, name) = self.group_and_name();
        format!("{group}/{name}")
    }

    /// A solver is shown with the others on its workload, and a benchmark with the others of its target.
    pub fn group_and_name(&self) -> (String, &str) {
        if self.solver.is_empty() {
            (self.problem.clone(), &self.workload)
        } else {
            (format!("{}/{}", self.problem, self.workload), &self.solver)
        }
    }

    pub fn estimate(&self) -> Option<Estimate> {
        Some(Estimate { value: self.change?, low: self.low?, high: self.high? })
    }
}

impl Comparison {
    pub fn all_failures(&self) -> impl Iterator<Item = &Failure> {
        self.checks.iter().flat_map(|check| &check.failures).chain(&self.failures)
    }

    pub fn has(&self, verdict: Change) -> bool {
        self.rows.iter().any(|row| row.verdict == verdict)
            || self.counts.iter().any(|row| row.verdict == verdict)
    }

    pub fn may_be_slower(&self) -> impl Iterator<Item = &TimeRow> {
        self.rows.iter().filter(|row| row.may_be_slower)
    }

    /// Whether anything but its rows of times is worth telling.
    pub fn has_more_than_times(&self) -> bool {
        self.all_failures().next().is_some()
            || self.checks.iter().any(Check::has_findings)
            || !(self.counts.is_empty()
                && self.changed_answers.is_empty()
                && self.disputes.is_empty())
    }

    pub fn has_regression(&self) -> bool {
        let is_wrong = self.checks.iter().any(Check::has_findings)
            || !self.failures.is_empty()
            || self.disputes.iter().any(Dispute::is_finding);
        is_wrong
            || self.changed_answers.iter().any(|changed| changed.accepted.is_none())
            || self.has(Change::Slower)
    }
}
