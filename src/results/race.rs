//! What a race measured.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

use super::{Counts, Dispute, Estimate, Failure, WorkByLine};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Race {
    pub problem: String,
    /// The most heats of any workload.
    pub heats: usize,
    /// The solver that each row's `against` is a ratio to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<String>,
    /// Whether it has raced a project's own benchmarks or commands, whose answers cannot be checked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub times_only: bool,
    /// The share of the timed turns in which other processes had the cores.
    #[serde(default)]
    pub waited: f64,
    /// Two solvers are equal if the whole interval of their ratio lies within this factor. In a file with no
    /// `pairs`, they tie unless it lies wholly beyond.
    #[serde(default = "unstated_margin")]
    pub tie_margin: f64,
    pub workloads: Vec<RacedWorkload>,
    pub rows: Vec<RaceRow>,
    /// The neighbours in the ranking of each workload.
    #[serde(default)]
    pub pairs: Vec<Pair>,
    pub overall: Vec<Total>,
    /// With two solvers: the time of the second over that of the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duel: Option<Estimate>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scoring: Option<Scoring>,
    pub failures: Vec<Failure>,
    pub disputes: Vec<Dispute>,
}

/// That of the files which state none.
fn unstated_margin() -> f64 {
    1.03
}

/// What the rows' scores measure.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Scoring {
    pub name: String,
    pub maximized: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct RacedWorkload {
    pub name: String,
    pub about: String,
    /// The number of instances in one heat.
    pub batch: usize,
    /// How many of them had no expected answer, so that solvers were only held to each other.
    pub unjudged: usize,
    /// Those that all its solvers ran. This is 0 in older files.
    #[serde(default)]
    pub heats: usize,
    /// Whether all heats had the same instances.
    #[serde(default, rename = "fixed")]
    pub is_fixed: bool,
    /// Whether a few instances carry most of some solver's time.
    #[serde(default)]
    pub rests_on_few: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct RaceRow {
    pub workload: String,
    pub solver: String,
    pub state: RowState,
    /// The mean time of one solve.
    pub ns: Option<f64>,
    /// The time of one solve, in each heat.
    pub samples: Vec<f64>,
    /// The number of each sample's heat. Without them, it has run in all heats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sample_heats: Vec<usize>,
    /// For a compiled solver: in how many layouts of its code it was timed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layouts: Option<usize>,
    /// The fewest instances that it was timed on in a heat, if that is not the whole batch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub batch: Option<usize>,
    pub placing: Option<Placing>,
    /// The mean score of its answers, and a solver that is both as good and as fast, and better in one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beaten_by: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<Estimate>,
    /// What it spends once in each process. For a program, which starts for each case, it is part of `ns`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_up_ns: Option<f64>,
    /// It answers from memory the second time, so only first solves were timed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keeps_answers: bool,
    /// Its JIT was still getting faster when the timing began.
    #[serde(default, rename = "unsettled", skip_serializing_if = "std::ops::Not::not")]
    pub is_unsettled: bool,
    #[serde(flatten)]
    pub counts: MeanCounts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RowState {
    #[default]
    Timed,
    /// It declined an instance of the batch.
    Skipped,
    /// It failed, here or elsewhere in the run.
    Failed,
    /// Whether its answers are right could not be told.
    Unverified,
    /// The budget left no time for it, or in a map it ran out of time or memory.
    CutOff,
    /// In a map: it was so far behind that it was not timed to the end.
    Outpaced,
}

/// Exact counts, averaged over a batch.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, f64>,
    #[serde(skip)]
    pub lines: WorkByLine,
    /// Whether every instance of the batch takes about as many states.
    #[serde(skip)]
    pub are_alike: bool,
}

/// A solver's result over all workloads. One that lacks a time on any of them has no placing.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Total {
    pub solver: String,
    pub placing: Option<Placing>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<Estimate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Placing {
    /// One more than the number of solvers that are ahead of it.
    pub rank: usize,
    /// Its time over the best solver's.
    pub ratio: Estimate,
    /// The solvers that it is equal to.
    pub ties: Vec<String>,
    /// Those that it is neither equal to, nor ahead of, nor behind.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unsure: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pair {
    pub workload: String,
    /// The one that looks faster.
    pub a: String,
    pub b: String,
    pub verdict: Lead,
    /// The time of `b` over that of `a`.
    pub ratio: Estimate,
    pub layouts: usize,
    pub heats: usize,
    /// If it is unsure: about the seconds of a race that would settle it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budget: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Lead {
    Ahead,
    Equal,
    Unsure,
}

impl MeanCounts {
    /// A solve that ends before its first state tells the probe nothing, and counts as 0.
    pub fn of(batch: &[Counts]) -> Self {
        let mean = |count: fn(&Counts) -> Option<u64>| {
            let values = batch.iter().filter_map(count).map(|count| count as f64);
            Some(values.reduce(|sum, value| sum + value)? / batch.len() as f64)
        };
        let mut counters = BTreeMap::new();
        for (name, &count) in batch.iter().flat_map(|counts| &counts.counters) {
            *counters.entry(name.clone()).or_default() += count as f64 / batch.len() as f64;
        }
        let mut lines = WorkByLine::new();
        for line in batch.iter().flat_map(|counts| &counts.lines) {
            *lines.entry(line.place.clone()).or_default() += line.work / batch.len() as f64;
        }
        let is_near = |mean: f64| {
            batch.iter().all(|counts| {
                counts.states.is_some_and(|states| (states as f64 / mean - 1.0).abs() < 0.1)
            })
        };
        Self {
            are_alike: mean(|counts| counts.states).is_some_and(is_near),
            counters,
            lines,
            states: mean(|counts| counts.states),
            frontier: mean(|counts| counts.frontier),
            heap: mean(|counts| counts.heap),
            allocations: mean(|counts| counts.allocations),
            steps: mean(|counts| counts.steps),
            memory: None,
        }
    }

    /// With the fractions of steps that moved bytes are. It is never 0.
    pub fn exact_steps(&self) -> Option<f64> {
        self.steps.map(|steps| self.lines.values().sum::<f64>().max(steps).max(1.0))
    }

    pub fn rounded(&self) -> Counts {
        let [states, frontier, heap, allocations, steps, memory] =
            [self.states, self.frontier, self.heap, self.allocations, self.steps, self.memory]
                .map(|mean| mean.map(|mean| mean.round() as u64));
        let counters =
            self.counters.iter().map(|(name, mean)| (name.clone(), mean.round() as u64)).collect();
        Counts { states, frontier, heap, allocations, steps, memory, counters, ..Counts::default() }
    }
}

impl RaceRow {
    pub fn new(workload: &str, solver: &str) -> Self {
        Self { workload: workload.into(), solver: solver.into(), ..Self::default() }
    }

    /// Its samples, each after the number of its heat.
    pub fn heats(&self) -> impl Iterator<Item = (usize, f64)> {
        let number = |place| self.sample_heats.get(place).copied().unwrap_or(place);
        self.samples.iter().enumerate().map(move |(place, &ns)| (number(place), ns))
    }
}

impl Race {
    pub fn rows_of<'a>(&'a self, workload: &'a str) -> impl Iterator<Item = &'a RaceRow> {
        self.rows.iter().filter(move |row| row.workload == workload)
    }
}
