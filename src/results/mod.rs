//! The results of a run as plain data. `results.json` is a [`Record`], and every number in a
//! report comes from one. `docs/reference/json.md` describes the keys.

mod check;
mod comparison;
mod complexity;
mod conclusion;
mod estimate;
mod explanation;
mod history;
mod lines;
mod race;
mod run;
mod surface;
mod sweep;
mod winners;
mod worst;

pub(crate) use check::{
    Check, Coverage, Dispute, Failure, Kind, Part, Shrinking, Slowest, Standing, Status, TurnedAway,
};
pub(crate) use comparison::{Bisection, Change, ChangedAnswer, Comparison, CountRow, TimeRow};
pub(crate) use complexity::{AtLimit, Complexity, HotLine};
pub(crate) use conclusion::{Conclusion, Remark};
pub(crate) use estimate::Estimate;
pub(crate) use explanation::{
    Cell, Ending, Explanation, Map, PLAIN, Replay, Replayed, SHADES, Search,
};
pub(crate) use history::{History, HistoryPoint, HistoryRow, Measured, Step};
pub(crate) use lines::{LineChange, LineWork, Place, WorkByLine};
pub(crate) use race::{
    Lead, MeanCounts, Pair, Placing, Race, RaceRow, RacedWorkload, RowState, Scoring, Total,
};
pub(crate) use run::Run;
pub(crate) use surface::{FormFit, FormRow, Surface};
pub(crate) use sweep::{
    ClaimRow, Counts, Crossover, CutOff, Fit, FitRow, Growth, LineGrowth, Point, Reason, Series,
    Sweep, Verdict,
};
pub(crate) use winners::{WinnerCell, WinnerMap};
pub(crate) use worst::Worst;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Raised when a key changes its meaning or goes away. Adding a key does not raise it.
pub(crate) const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub format: u32,
    pub run: Run,
    pub problems: Vec<ProblemRecord>,
    #[serde(flatten)]
    pub conclusion: Conclusion,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct ProblemRecord {
    pub name: String,
    pub title: String,
    /// Every solver of the problem, in the order that fixes their colours.
    pub solvers: Vec<SolverRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub contrasts: Vec<Contrast>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winners: Option<WinnerMap>,
    pub check: Check,
    pub race: Race,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub summary: Vec<Complexity>,
    pub sweeps: Vec<Sweep>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub surfaces: Vec<Surface>,
    #[serde(default)]
    pub pictures: Vec<Explanation>,
    pub criterion: Vec<Plot>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SolverRecord {
    pub name: String,
    pub idea: String,
    pub known_wrong: bool,
    pub threads: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub heuristic: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The text of the other files in which its lines were counted.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

/// A question about solvers that differ in one thing. `solver` is held against the fastest of `plainer`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Contrast {
    pub question: String,
    pub plainer: Vec<String>,
    pub solver: String,
    pub difference: String,
}

impl Contrast {
    pub fn solvers(&self) -> impl Iterator<Item = &String> {
        self.plainer.iter().chain([&self.solver])
    }
}

/// A plot that criterion drew.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Plot {
    pub title: String,
    /// Relative to the report's folder.
    pub path: String,
}

impl Record {
    pub fn new(run: Run, problems: Vec<ProblemRecord>, conclusion: Conclusion) -> Self {
        Self { format: FORMAT, run, problems, conclusion }
    }
}

impl ProblemRecord {
    /// Each time that the lines of a solver were counted: the size that is n and the inputs, and the lines.
    pub fn counted_lines(&self, solver: &str) -> Vec<([&str; 2], &[LineGrowth])> {
        let summed_up = self.summary.iter().filter(|own| own.solver == solver);
        let summed_up = summed_up.map(|own| ([&*own.axis, &own.hardest], &own.lines[..]));
        let swept = self.sweeps.iter().flat_map(|sweep| {
            let own = sweep.series.iter().filter(|own| own.solver == solver);
            own.map(|own| ([&*sweep.axis, &sweep.about], &own.lines[..]))
        });
        summed_up.chain(swept).filter(|(_, lines)| !lines.is_empty()).collect()
    }

    pub fn solver_names(&self) -> Vec<&str> {
        self.solvers.iter().map(|solver| solver.name.as_str()).collect()
    }

    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        let in_sweeps = self.sweeps.iter().flat_map(|sweep| &sweep.failures);
        self.check
            .failures
            .iter()
            .chain(&self.race.failures)
            .chain(in_sweeps)
            .chain(self.surfaces.iter().flat_map(|surface| &surface.failures))
            .chain(self.winners.iter().flat_map(|map| &map.failures))
    }

    pub fn disputes(&self) -> impl Iterator<Item = &Dispute> {
        let in_sweeps = self.sweeps.iter().flat_map(|sweep| &sweep.disputes);
        self.check
            .disputes
            .iter()
            .chain(&self.race.disputes)
            .chain(in_sweeps)
            .chain(self.surfaces.iter().flat_map(|surface| &surface.disputes))
            .chain(self.winners.iter().flat_map(|map| &map.disputes))
    }

    /// Whether one of the problem's questions is about `solver`.
    pub fn is_featured(&self, solver: &str) -> bool {
        self.contrasts.iter().flat_map(Contrast::solvers).any(|name| name == solver)
    }

    pub fn claims(&self) -> impl Iterator<Item = &ClaimRow> + Clone {
        let in_sweeps = self.sweeps.iter().flat_map(|sweep| &sweep.claims);
        in_sweeps.chain(self.surfaces.iter().flat_map(|surface| &surface.claims))
    }

    /// Why `solver` may not be timed or ranked, given all that has been found so far.
    pub fn bar(&self, solver: &str) -> Option<RowState> {
        let own = || self.failures().filter(|failure| failure.solver == solver);
        if own().any(|failure| failure.kind != Kind::Timeout) {
            return Some(RowState::Failed);
        }
        // One that is too slow on some inputs still has times on the others.
        let is_cleared = (self.check.passed(solver) || own().next().is_some())
            && !self.disputes().any(|dispute| dispute.involves(solver));
        (!is_cleared).then_some(RowState::Unverified)
    }

    /// Whether `solver` has a time on the workload `subject`, or at all `sizes` of that axis.
    pub fn has_timed(&self, solver: &str, subject: &str, sizes: &[u64]) -> bool {
        // criterion repeats its instances, and would time the cache.
        if self.race.rows.iter().any(|row| row.solver == solver && row.keeps_answers) {
            return false;
        }
        if sizes.is_empty() {
            return self.race.rows_of(subject).any(|row| row.solver == solver && row.ns.is_some());
        }
        let all = self
            .sweeps
            .iter()
            .filter(|sweep| sweep.axis == subject)
            .flat_map(|sweep| &sweep.series);
        let points = all.filter(|series| series.solver == solver).flat_map(|series| &series.points);
        points.filter(|point| point.ns.is_some() && sizes.contains(&point.size)).count()
            == sizes.len()
    }
}
