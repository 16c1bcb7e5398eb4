//! Solvers that remember. A cache or a memo that outlives a call makes later solves look free.
//!
//! A table that serves all inputs is fair. It is told from a memo by solving a few tiny cases first.

use std::time::Duration;

use super::{batch::Batch, examiner::Examiner, lab::Lab, limit::Limit, plan::Plan};
use crate::{
    catalog::{Build, ProblemEntry, SolverEntry, TestCase},
    error::Result,
    results::MeanCounts,
    stats::median::median,
    thresholds::timing::{
        LEAST_MEMO_GAIN, MEMO_GAIN, MEMO_GAIN_BEYOND_DOUBT, MEMO_GAIN_IN_LOOPED_SOLVES,
    },
    worker::{Done, Load, Task},
};

/// The length of the loop in which a quick solve is timed.
const LOOP: Duration = Duration::from_millis(20);
const TINY_CASES: u64 = 12;
const LARGEST_TINY: u64 = 12;

/// A solver that takes longer than this is not tried on the next workload.
fn longest_trial(lab: Lab) -> Duration {
    lab.time_for(Duration::from_millis(100), 100, Duration::from_millis(20))
}

/// Tiny instances that are not among `cases`, the smallest first.
pub(super) fn tiny(problem: &ProblemEntry, solver: &SolverEntry, cases: &Load) -> Result<Load> {
    let plan = Plan::small(problem);
    let mut tiny: Vec<TestCase> = (0..plan.len().min(TINY_CASES))
        .map(|position| plan.case(position))
        .collect::<Result<_>>()?;
    tiny.retain(|test| solver.accepts(&test.case) && !cases.cases().contains(&test.case.to_json()));
    tiny.sort_by_cached_key(|test| (test.case.to_json().text().len(), test.case.sizes().to_vec()));
    // A short input may still hold a large number, which would fill a memo.
    let largest = |test: &TestCase| test.case.sizes().iter().copied().max().unwrap_or(0);
    let most = tiny.iter().map(largest).min().unwrap_or(0).max(LARGEST_TINY);
    tiny.retain(|test| largest(test) <= most);
    Ok(Batch::new(problem, tiny).load)
}

pub(super) fn looks_kept(first: Duration, repeat: Duration) -> bool {
    first > repeat.mul_f64(MEMO_GAIN) + LEAST_MEMO_GAIN
}

/// One instance of each of the problem's workloads. Small instances alone would not show a memo.
pub(super) fn trial_batches(problem: &ProblemEntry) -> Result<Vec<Batch>> {
    let workloads = problem.select_workloads(&[]).into_iter();
    workloads.map(|workload| Batch::of_workload(problem, workload, 0, Some(1), 0)).collect()
}

/// Whether it remembers on any of the [`trial_batches`].
pub(super) fn remembers_anywhere(
    lab: Lab,
    (problem, batches): (&ProblemEntry, &[Batch]),
    solver: &SolverEntry,
) -> Result<bool> {
    for batch in
        batches.iter().filter(|own| own.cases.iter().any(|test| solver.accepts(&test.case)))
    {
        let test =
            MemoTest::new(lab, problem, solver, batch.load.clone(), Limit(4 * longest_trial(lab)))?;
        match test.remembers()? {
            Some(false) => {}
            found => return Ok(found.is_some()),
        }
    }
    Ok(false)
}

/// Holds a solver's first solve of some cases against its second.
pub(super) struct MemoTest<'a> {
    solver: &'a SolverEntry,
    load: Load,
    tiny: Load,
    limit: Limit,
    lab: Lab<'a>,
}

impl<'a> MemoTest<'a> {
    pub fn new(
        lab: Lab<'a>,
        problem: &ProblemEntry,
        solver: &'a SolverEntry,
        load: Load,
        limit: Limit,
    ) -> Result<Self> {
        Ok(Self { solver, tiny: tiny(problem, solver, &load)?, load, limit, lab })
    }

    /// In a fresh process, which is returned too.
    fn twice(&self, task: Task, may_fork: bool) -> Result<Option<(Done, Done, Examiner<'a>)>> {
        let mut examiner =
            Examiner::new(self.lab, Build::Interpreted).with(|setup| setup.may_fork = may_fork);
        if !self.tiny.cases().is_empty() {
            let _ = examiner.run(self.solver, &self.tiny, task, self.limit)?;
        }
        let Ok(first) = examiner.run(self.solver, &self.load, task, self.limit)? else {
            return Ok(None);
        };
        // The cases are sent anew, so that both runs find them equally cold.
        let repeat = examiner.run(self.solver, &self.load.anew(), task, self.limit)?.ok();
        Ok(repeat.map(|repeat| (first, repeat, examiner)))
    }

    /// Whether the first solve does far more work than the second. `None` if it fails or is too slow.
    pub fn remembers(&self) -> Result<Option<bool>> {
        let solver = self.solver;
        if solver.builds.get(Build::Plain)?.is_stateless {
            return Ok(Some(false));
        }
        let works_less = |factor: f64| -> Result<bool> {
            let work = |done: &Done| MeanCounts::of(&done.counts).rounded().work();
            Ok(self
                .twice(Task::COUNT, true)?
                .is_some_and(|(first, repeat, _)| work(&repeat) * factor < work(&first)))
        };
        if solver.builds.has(Build::Counting) && works_less(2.0)? {
            return Ok(Some(true));
        }
        let mut least_gain = f64::INFINITY;
        // A fork is quick to start, but its first solve is slow. So it can only clear a solver.
        let has_forks = solver.builds.get(Build::Plain)?.can_fork;
        for may_fork in has_forks.then_some(true).into_iter().chain([false; 3]) {
            let Some((first, repeat, mut examiner)) = self.twice(Task::SOLVE, may_fork)? else {
                return Ok(None);
            };
            let times = (first.time, repeat.time);
            if !looks_kept(first.time, repeat.time)
                && !examiner.looks_kept_beside_overhead(solver, &self.load, times)?
            {
                return Ok((first.time < longest_trial(self.lab)).then_some(false));
            }
            least_gain = least_gain.min(first.time.div_duration_f64(repeat.time));
        }
        Ok(Some(
            solver.runner().is_none() || least_gain > MEMO_GAIN_BEYOND_DOUBT || works_less(1.0)?,
        ))
    }
}

impl Examiner<'_> {
    /// A closer look at a quick solve. Its first repeat may run the code of a cache hit for the first
    /// time, and one interruption outlasts it, so each time here is the median of three.
    fn looks_kept_beside_overhead(
        &mut self,
        solver: &SolverEntry,
        load: &Load,
        (first, repeat): (Duration, Duration),
    ) -> Result<bool> {
        if repeat > LOOP {
            return Ok(false);
        }
        let cases = load.cases().len();
        let mut time_of_pass = |passes: u32| -> Result<Option<Duration>> {
            let limit = self.limit.for_solves(cases as u64 * u64::from(passes));
            let mut times = [0.0; 3];
            for time in &mut times {
                // A worker may warm up before a timing, and the first solve was none.
                let task =
                    if passes == 1 { Task::SOLVE } else { Task::timing(cases, passes.into()) };
                let Ok(done) = self.run(solver, &load.anew(), task, limit)? else {
                    return Ok(None);
                };
                *time = (done.time / passes).as_secs_f64();
            }
            Ok(Some(Duration::from_secs_f64(median(&times))))
        };
        let is_quicker = |again: &Duration| first > again.mul_f64(1.5) + LEAST_MEMO_GAIN;
        let Some(again) = time_of_pass(1)?.filter(is_quicker) else { return Ok(false) };
        let looped = time_of_pass((LOOP.div_duration_f64(again) as u32).clamp(1, 1000))?;
        Ok(looped.is_some_and(|looped| first - again > looped * MEMO_GAIN_IN_LOOPED_SOLVES))
    }
}
