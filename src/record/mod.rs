//! The results of a run as plain data. `results.json` is a [`Record`], and every number in a
//! report comes from one. `docs/formats.md` describes the keys.

mod check;
mod race;
mod run;

pub(crate) use check::{Check, Dispute, Failure, Kind, Shrinking, Standing, Status};
pub(crate) use race::{
    Estimate, MeanCounts, Placing, Race, RaceRow, RacedWorkload, RowState, Total,
};
pub(crate) use run::Run;

use serde::{Deserialize, Serialize};

/// Raised when a key changes its meaning or goes away. Adding a key does not raise it.
pub(crate) const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub format: u32,
    pub run: Run,
    pub problems: Vec<ProblemRecord>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ProblemRecord {
    pub name: String,
    pub title: String,
    /// Every solver of the problem, in the order that fixes their colours.
    pub solvers: Vec<SolverRecord>,
    pub check: Check,
    pub race: Race,
    pub criterion: Vec<Plot>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SolverRecord {
    pub name: String,
    pub idea: String,
    pub known_wrong: bool,
    pub threads: usize,
}

/// A plot that criterion drew.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Plot {
    pub title: String,
    /// Relative to the report's folder.
    pub path: String,
}

impl ProblemRecord {
    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.check.failures.iter().chain(&self.race.failures)
    }

    pub fn disputes(&self) -> impl Iterator<Item = &Dispute> {
        self.check.disputes.iter().chain(&self.race.disputes)
    }

    /// Whether `solver` is in good standing and, if `subject` is a workload, has a time on it.
    pub fn has_timed(&self, solver: &str, subject: &str, sizes: &[u64]) -> bool {
        let raced = self.race.rows_of(subject).any(|row| row.solver == solver && row.ns.is_some());
        self.check.passed(solver)
            && self.failures().all(|failure| failure.solver != solver)
            && (raced || !sizes.is_empty())
    }

    pub fn has_findings(&self) -> bool {
        self.failures().next().is_some() || self.disputes().next().is_some()
    }
}
