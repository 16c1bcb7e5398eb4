//! Runs a whole plan on all threads, and keeps each solver's first fault.
//!
//! Threads take runs of cases in order, and a solver is left out only of runs *after* a case that it
//! failed. So its first fault is always found, and the result does not depend on the number of threads.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::{
    batch::Batch,
    examiner::Examiner,
    findings,
    oracle::{Fault, Mark, Oracle},
    plan::Plan,
    settings::Settings,
};
use crate::{
    catalog::{SolverEntry, TestCase},
    error::Result,
    progress::Progress,
    worker::Stop,
};

/// Disputed cases kept per thread. Most are the doing of a solver that fails elsewhere, and are dropped.
const MOST_DISPUTED: usize = 256;
/// Cases are sent in runs that take about this long, so that the pipe is not the limit.
const RUN_TIME: Duration = Duration::from_millis(30);
const LONGEST_RUN: u64 = 1024;

#[derive(Clone, Default)]
pub(super) struct Tally {
    pub agreed: u64,
    pub skipped: u64,
    pub unjudged: u64,
    /// With its position in the plan.
    pub first_fault: Option<(u64, TestCase, Fault)>,
    /// For a solver with expectations, `first_fault` is one that they forbid. This is the first that they allow.
    pub allowed_fault: Option<(u64, TestCase, Fault)>,
    /// Its longest solve of a file `NAME.in`, with that file.
    pub slowest_file: Option<(Duration, String)>,
    /// The places of the expectations for which a required verdict has come.
    met: HashSet<usize>,
    /// Whether it has passed a case that it must fail.
    has_passed_wrongly: bool,
}

#[derive(Default)]
pub(super) struct Tallies {
    /// How many were run.
    pub cases: u64,
    pub slowest: Duration,
    /// One for each solver.
    pub solvers: Vec<Tally>,
    /// By position in the plan, the cases on which solvers differ with no expected answer.
    pub disputed: BTreeMap<u64, TestCase>,
}

/// The reference, if there is one, comes first among `solvers`.
pub(super) fn run(
    plan: &Plan,
    solvers: &[&SolverEntry],
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Tallies> {
    let failed_at: Vec<AtomicU64> = solvers.iter().map(|_| AtomicU64::new(u64::MAX)).collect();
    let next = AtomicU64::new(0);
    let (began, problem) = (Instant::now(), plan.problem);
    let have_all_failed = || {
        let sources = solvers
            .iter()
            .zip(&failed_at)
            .filter(|(solver, _)| solver.is_for_judge && !problem.is_reference(solver));
        sources.map(|(_, failed_at)| failed_at.load(Relaxed) < u64::MAX).min() == Some(true)
    };
    // A package's cases are large, and a fault that is allowed must not hide the next case.
    let longest_run = if problem.inputs.families.is_empty() { 1 } else { LONGEST_RUN };
    let work = || {
        let mut examiner = Examiner::strict(settings);
        examiner.skips_slow_cases = true;
        let mut tallies =
            Tallies { solvers: vec![Tally::default(); solvers.len()], ..Tallies::default() };
        let mut length = 1;
        loop {
            let end = |first: u64| {
                let last = if first < plan.common() { plan.common() } else { u64::MAX };
                let last = last.min(plan.len()).min(first + length);
                // A large input goes by itself, so that it has the whole limit and a time of its own.
                let is_alone =
                    |position| plan.is_file(position) || plan.extreme(position).is_some();
                (first + 1..last).find(|&next| is_alone(first) || is_alone(next)).unwrap_or(last)
            };
            let is_left = |first| {
                first < plan.len() && !plan.is_over(first, began.elapsed(), have_all_failed())
            };
            let Ok(first) =
                next.fetch_update(Relaxed, Relaxed, |first| is_left(first).then(|| end(first)))
            else {
                return Ok(Tallies { cases: next.load(Relaxed), ..tallies });
            };
            let (started, is_common) = (Instant::now(), first < plan.common());
            let (batch, is_trial) = batch(plan, first..end(first), &mut examiner)?;
            examiner.apply_laws = settings.apply_laws && is_common && !is_trial;
            let oracle = &mut Oracle::new(problem, batch);
            for ((solver, tally), failed_at) in
                solvers.iter().zip(&mut tallies.solvers).zip(&failed_at)
            {
                let is_reference = problem.is_reference(solver);
                if first >= failed_at.load(Relaxed)
                    || !(is_common || solver.runner.is_none() || is_reference)
                {
                    continue;
                }
                let is_too_large = is_trial
                    && !is_reference
                    && matches!(
                        examiner.stop_on_trial(solver, &oracle.batch)?,
                        Some(Stop::Timeout(_) | Stop::OutOfMemory(_))
                    );
                let marks = match is_too_large {
                    true => vec![Mark::Declined],
                    false => examiner.examine(oracle, solver)?,
                };
                tally.add(marks, first, &oracle.batch, solver);
                let time = std::mem::take(&mut examiner.slowest);
                tallies.slowest = tallies.slowest.max(time);
                if plan.is_file(first) && !time.is_zero() {
                    let own = Some((time, oracle.batch.cases[0].origin.clone()));
                    tally.slowest_file = tally.slowest_file.take().max(own);
                }
                // Generated cases have no end, so one expected failure is enough.
                let has_end = problem.inputs.families.is_empty();
                let allowed = tally.allowed_fault.iter().filter(|_| !has_end);
                for (position, test, fault) in tally.first_fault.iter().chain(allowed) {
                    if failed_at.fetch_min(*position, Relaxed) == u64::MAX {
                        findings::announce(problem, solver, (test, fault), progress);
                    }
                }
            }
            for (position, (index, test)) in (first..).zip(oracle.batch.cases.iter().enumerate()) {
                if tallies.disputed.len() < MOST_DISPUTED
                    && oracle.dispute(index, |_| true)?.is_some()
                {
                    tallies.disputed.insert(position, test.clone());
                }
                progress.step();
            }
            let fitting = RUN_TIME.div_duration_f64(started.elapsed()) * length as f64;
            length = (fitting as u64).clamp(1, longest_run.min(2 * length));
        }
    };
    // An error stops the other threads too.
    let per_thread = rayon::broadcast(|_| work().inspect_err(|_| next.store(plan.len(), Relaxed)));
    let per_thread = per_thread.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(per_thread.into_iter().reduce(Tallies::merge).unwrap_or_default())
}

/// The cases at these positions, and whether they are an extreme input on trial.
fn batch(plan: &Plan, positions: Range<u64>, examiner: &mut Examiner) -> Result<(Batch, bool)> {
    if let Some(turn @ (extreme, _)) = plan.extreme(positions.start)
        && let Some(test) = plan.extreme_case(turn)?
    {
        let batch = Batch::new(plan.problem, vec![test]);
        let reference = plan.problem.reference().filter(|_| extreme.is_trial);
        if reference.map_or(Ok(None), |own| examiner.stop_on_trial(own, &batch))?.is_none() {
            return Ok((batch, extreme.is_trial));
        }
    }
    let cases = positions.map(|position| plan.case(position)).collect::<Result<_>>()?;
    Ok((Batch::new(plan.problem, cases), false))
}

impl Tally {
    fn add(&mut self, marks: Vec<Mark>, first: u64, batch: &Batch, solver: &SolverEntry) {
        for ((position, test), mark) in (first..).zip(&batch.cases).zip(marks) {
            let verdict = match &mark {
                Mark::Agreed => Some(None),
                Mark::Fault(fault) if !fault.is_excused => Some(Some(fault.kind)),
                _ => None,
            };
            let (mut is_permitted, mut is_required) =
                (verdict.is_some() && !solver.expectations.is_empty(), false);
            for (place, rule) in solver.expectations.iter().enumerate() {
                let Some(verdict) = verdict
                    .filter(|_| rule.cases.as_ref().is_none_or(|own| own.contains(&test.origin)))
                else {
                    continue;
                };
                is_permitted &= rule.permitted.contains(&verdict);
                is_required |= rule.required.contains(&verdict);
                self.met.extend(rule.required.contains(&verdict).then_some(place));
            }
            match mark {
                Mark::Agreed => {
                    self.agreed += 1;
                    self.has_passed_wrongly |= !is_permitted && !solver.expectations.is_empty();
                }
                Mark::Declined => self.skipped += 1,
                Mark::Unjudged => self.unjudged += 1,
                // One that is required shows best what the solver is for, so the others come after all of those.
                Mark::Fault(fault) if is_permitted => keep_first(
                    &mut self.allowed_fault,
                    Some((position + (u64::from(!is_required) << 62), test.clone(), fault)),
                ),
                Mark::Fault(fault) => self.first_fault = Some((position, test.clone(), fault)),
            }
        }
    }

    pub fn meets_expectations(&self, solver: &SolverEntry) -> bool {
        !solver.expectations.is_empty()
            && self.met.len() == solver.expectations.len()
            && !self.has_passed_wrongly
    }
}

fn keep_first(ours: &mut Option<(u64, TestCase, Fault)>, theirs: Option<(u64, TestCase, Fault)>) {
    *ours = ours.take().into_iter().chain(theirs).min_by_key(|fault| fault.0);
}

impl Tallies {
    fn merge(mut self, other: Self) -> Self {
        for (ours, theirs) in self.solvers.iter_mut().zip(other.solvers) {
            ours.agreed += theirs.agreed;
            ours.skipped += theirs.skipped;
            ours.unjudged += theirs.unjudged;
            ours.slowest_file = ours.slowest_file.take().max(theirs.slowest_file);
            ours.met.extend(theirs.met);
            ours.has_passed_wrongly |= theirs.has_passed_wrongly;
            keep_first(&mut ours.first_fault, theirs.first_fault);
            keep_first(&mut ours.allowed_fault, theirs.allowed_fault);
        }
        (self.cases, self.slowest) = (self.cases.max(other.cases), self.slowest.max(other.slowest));
        self.disputed.extend(other.disputed);
        self
    }
}
