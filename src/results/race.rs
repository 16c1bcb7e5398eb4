//! What a race measured.

use serde::{Deserialize, Serialize};

use super::{Counts, Dispute, Estimate, Failure};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Race {
    pub problem: String,
    /// The number of fresh processes, each of which gives one sample per row.
    pub heats: usize,
    pub workloads: Vec<RacedWorkload>,
    pub rows: Vec<RaceRow>,
    pub overall: Vec<Total>,
    pub failures: Vec<Failure>,
    pub disputes: Vec<Dispute>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RacedWorkload {
    pub name: String,
    pub about: String,
    /// The number of instances that the solvers cycle through.
    pub batch: usize,
    /// How many of them had no expected answer, so that solvers were only held to each other.
    pub unjudged: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RaceRow {
    pub workload: String,
    pub solver: String,
    pub state: RowState,
    /// The median time of one solve, with the swings in speed that all solvers shared taken out.
    pub ns: Option<f64>,
    /// The time of one solve, in each heat.
    pub samples: Vec<f64>,
    pub placing: Option<Placing>,
    #[serde(flatten)]
    pub counts: MeanCounts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RowState {
    Timed,
    /// It declined an instance of the batch.
    Skipped,
    /// It failed, here or elsewhere in the run.
    Failed,
    /// Whether its answers are right could not be told.
    Unverified,
}

/// Exact counts, averaged over a batch.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct MeanCounts {
    pub states: Option<f64>,
    pub frontier: Option<f64>,
    pub heap: Option<f64>,
    pub allocations: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<f64>,
    /// The peak over the batch, above that of an empty run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory: Option<f64>,
}

/// A solver's result over all workloads. One that lacks a time on any of them has no placing.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Total {
    pub solver: String,
    pub placing: Option<Placing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Placing {
    /// One more than the number of solvers that are clearly faster.
    pub rank: usize,
    /// Its time over the best solver's.
    pub ratio: Estimate,
    /// The solvers that the samples cannot separate it from.
    pub ties: Vec<String>,
}

impl MeanCounts {
    /// A solve that ends before its first state tells the probe nothing, and counts as 0.
    pub fn of(batch: &[Counts]) -> Self {
        let mean = |count: fn(&Counts) -> Option<u64>| {
            let values = batch.iter().filter_map(count).map(|count| count as f64);
            Some(values.reduce(|sum, value| sum + value)? / batch.len() as f64)
        };
        Self {
            states: mean(|counts| counts.states),
            frontier: mean(|counts| counts.frontier),
            heap: mean(|counts| counts.heap),
            allocations: mean(|counts| counts.allocations),
            steps: mean(|counts| counts.steps),
            memory: None,
        }
    }

    pub fn rounded(self) -> Counts {
        let [states, frontier, heap, allocations, steps, memory] =
            [self.states, self.frontier, self.heap, self.allocations, self.steps, self.memory]
                .map(|mean| mean.map(|mean| mean.round() as u64));
        Counts { states, frontier, heap, allocations, steps, memory }
    }
}

impl Race {
    pub fn rows_of<'a>(&'a self, workload: &'a str) -> impl Iterator<Item = &'a RaceRow> {
        self.rows.iter().filter(move |row| row.workload == workload)
    }

    pub fn has_findings(&self) -> bool {
        !self.failures.is_empty() || !self.disputes.is_empty()
    }
}
