//! Runs a whole plan on all threads.
//!
//! Threads take runs of cases in order, and a solver is left out only of runs *after* a case that it
//! failed. So its first fault is always found, and the result does not depend on the number of threads.
//!
//! One thread also takes a few cases of every size, whether or not there is time left. A brute force gets its
//! whole time limit on those. So a slow solver or reference gets fewer cases, but not only small ones.

use std::{
    collections::VecDeque,
    ops::Range,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use super::{
    findings,
    tally::{Sighting, Tallies, Tally},
};
use crate::{
    catalog::{Build, SolverEntry, TestCase},
    engine::{
        batch::Batch,
        examiner::Examiner,
        lab::Lab,
        oracle::{Mark, Oracle},
        plan::Plan,
    },
    error::Result,
    results::Part,
    thresholds::check::{CASES_IN_A_ROW, CHECK_TIME, FEWEST_SMALL_CASES, TIME_FOR_PROOF},
    worker::Stop,
};

/// Disputed cases kept per thread. Most are the doing of a solver that fails elsewhere, and are dropped.
const MOST_DISPUTED: usize = 256;
/// Cases are sent in runs that take about this long, so that the pipe is not the limit.
const RUN_TIME: Duration = Duration::from_millis(30);
const LONGEST_RUN: u64 = 1024;

/// What all threads know.
struct Shared<'a> {
    plan: &'a Plan<'a>,
    solvers: &'a [&'a SolverEntry],
    /// With the time of the plan.
    lab: Lab<'a>,
    began: Duration,
    next: AtomicU64,
    failed_at: Vec<AtomicU64>,
    of_every_size: Vec<u64>,
    is_every_size_taken: AtomicBool,
}

struct Thread<'a> {
    shared: &'a Shared<'a>,
    examiner: Examiner<'a>,
    tallies: Tallies,
    /// The last cases that it has run.
    history: VecDeque<TestCase>,
}

/// The reference, if there is one, comes first among `solvers`.
pub(super) fn run(lab: Lab, plan: &Plan, solvers: &[&SolverEntry]) -> Result<Tallies> {
    let shared = &Shared {
        plan,
        solvers,
        lab: lab.within(plan.time.unwrap_or(Duration::MAX)),
        began: lab.now(),
        next: AtomicU64::new(0),
        failed_at: solvers.iter().map(|_| AtomicU64::new(u64::MAX)).collect(),
        of_every_size: plan.of_every_size(),
        is_every_size_taken: AtomicBool::new(false),
    };
    let per_thread = rayon::broadcast(|_| {
        let tallies =
            Tallies { solvers: vec![Tally::default(); solvers.len()], ..Tallies::default() };
        let thread = Thread {
            shared,
            examiner: Examiner::new(lab, Build::Strict),
            tallies,
            history: VecDeque::new(),
        };
        // An error stops the other threads too.
        thread.work().inspect_err(|_| {
            shared.next.store(plan.len(), Relaxed);
            shared.is_every_size_taken.store(true, Relaxed);
        })
    });
    let per_thread = per_thread.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(per_thread.into_iter().reduce(Tallies::merge).unwrap_or_default())
}

impl Shared<'_> {
    /// Whether every solver of this kind but the reference has failed by this position.
    fn have_all_failed(&self, position: u64, is_meant: impl Fn(&SolverEntry) -> bool) -> bool {
        let all = self.solvers.iter().zip(&self.failed_at);
        let meant =
            all.filter(|(solver, _)| is_meant(solver) && !self.plan.problem.is_reference(solver));
        meant.map(|(_, failed_at)| failed_at.load(Relaxed) <= position).min() == Some(true)
    }

    fn goes_on_at(&self, position: u64) -> bool {
        let Self { plan, lab, .. } = *self;
        let has_compiled = self.solvers.iter().any(|solver| solver.runner().is_some());
        if plan.time.is_none()
            || position >= plan.len()
            || (has_compiled && position < plan.common())
        {
            return position < plan.len();
        }
        let rest =
            || lab.since(self.began).mul_f64((plan.len() - position) as f64 / position as f64);
        !self.have_all_failed(position, SolverEntry::is_source)
            && (position < plan.given_cases() + FEWEST_SMALL_CASES
                || lab.has_time()
                || (plan.lists_every_input()
                    && lab.extended_by(TIME_FOR_PROOF).has_time_for(rest())))
    }

    /// The next run of at most this many cases.
    fn take(&self, length: u64) -> Option<Range<u64>> {
        let plan = self.plan;
        let end = |first: u64| {
            let last = if first < plan.common() { plan.common() } else { u64::MAX };
            let last = last.min(plan.len()).min(first + length);
            // A large input goes by itself, so that it has the whole limit and a time of its own.
            let is_alone =
                |position| plan.is_file(position) || self.of_every_size.contains(&position);
            (first + 1..last).find(|&next| is_alone(first) || is_alone(next)).unwrap_or(last)
        };
        let first = self
            .next
            .fetch_update(Relaxed, Relaxed, |first| self.goes_on_at(first).then(|| end(first)));
        first.ok().map(|first| first..end(first))
    }
}

impl Thread<'_> {
    fn work(mut self) -> Result<Tallies> {
        let Shared { plan, lab, of_every_size, .. } = self.shared;
        // A package's cases are large, and a fault that is allowed must not hide the next case.
        let longest = if plan.problem.inputs.families.is_empty() { 1 } else { LONGEST_RUN };
        let mut length = 1;
        while let Some(run) = self.shared.take(length) {
            if of_every_size.contains(&run.start) {
                self.try_every_size()?;
                continue;
            }
            let began = lab.now();
            self.examiner.skips_slow_cases = true;
            self.judge(run.start, run)?;
            let fitting = RUN_TIME.div_duration_f64(lab.since(began)) * length as f64;
            length = (fitting as u64).clamp(1, longest.min(2 * length));
        }
        self.try_every_size().map(|()| self.tallies)
    }

    /// They all count as the first of them, so a solver that fails one is spared the larger ones.
    fn try_every_size(&mut self) -> Result<()> {
        let shared = self.shared;
        if shared.is_every_size_taken.swap(true, Relaxed) {
            return Ok(());
        }
        let first = shared.of_every_size.iter().copied().min().unwrap_or(0);
        self.examiner.skips_slow_cases = false;
        let waiting = self.examiner.lab.within(CHECK_TIME);
        for &position in
            shared.of_every_size.iter().take_while(|_| !shared.have_all_failed(first, |_| true))
        {
            let began = waiting.now();
            let has_answered = self.judge(first, position..position + 1)?;
            // A brute force that has run out of its whole limit, or would double the wait, is not given it again.
            self.examiner.skips_slow_cases |=
                !has_answered || !waiting.has_time_for(waiting.since(began));
        }
        self.tallies.tried_every_size = true;
        Ok(())
    }

    /// Runs the cases at these `positions`, as if they began at `rank`. Returns whether the reference answered all.
    fn judge(&mut self, rank: u64, positions: Range<u64>) -> Result<bool> {
        let Shared { plan, solvers, lab, failed_at, .. } = self.shared;
        let (problem, is_common) = (plan.problem, positions.start < plan.common());
        let (cases, is_trial) = self.draw(positions.clone())?;
        let (cases, parts): (Vec<TestCase>, Vec<Part>) = cases.into_iter().unzip();
        let Self { examiner, tallies, history, .. } = self;
        examiner.apply_laws = lab.settings.apply_laws && is_common && !is_trial;
        let oracle = &mut Oracle::new(problem, Batch::new(problem, cases));
        for ((solver, tally), failed_at) in solvers.iter().zip(&mut tallies.solvers).zip(failed_at)
        {
            let is_reference = problem.is_reference(solver);
            if rank >= failed_at.load(Relaxed)
                || !(is_common || solver.runner().is_none() || is_reference)
            {
                continue;
            }
            let is_too_large = is_trial
                && !is_reference
                && examiner
                    .stop_on_trial(solver, &oracle.batch)?
                    .as_ref()
                    .is_some_and(Stop::is_runaway);
            let marks = if is_too_large {
                vec![Mark::Declined]
            } else {
                examiner.examine(oracle, solver)?
            };
            let cases = &oracle.batch.cases;
            for (index, mark) in marks.into_iter().enumerate() {
                tally.add(mark, (&cases[index], parts[index]), (problem, solver), |fault| {
                    let mut earlier: Vec<_> =
                        history.iter().chain(&cases[..index]).cloned().collect();
                    earlier.drain(..earlier.len().saturating_sub(CASES_IN_A_ROW - 1));
                    Sighting {
                        earlier,
                        ..Sighting::new(rank + index as u64, cases[index].clone(), fault)
                    }
                });
            }
            tally.add_time(std::mem::take(&mut examiner.slowest), &cases[0].origin);
            // Generated cases have no end, so one expected failure is enough.
            let allowed =
                tally.allowed_fault.iter().filter(|_| !problem.inputs.families.is_empty());
            for seen in tally.first_fault.iter().chain(allowed) {
                if failed_at.fetch_min(seen.position, Relaxed) == u64::MAX {
                    findings::announce(problem, solver, seen, lab.progress);
                }
            }
        }
        for (position, (index, test)) in positions.zip(oracle.batch.cases.iter().enumerate()) {
            if tallies.disputed.len() < MOST_DISPUTED && oracle.dispute(index, |_| true)?.is_some()
            {
                tallies.disputed.insert(position, test.clone());
            }
            if position < CASES_IN_A_ROW as u64
                && (parts[index] != Part::Largest || plan.lists_few_inputs())
            {
                tallies
                    .first_cases
                    .insert(position, (test.clone(), oracle.expected(index).cloned()));
            }
            if problem.has_sources() {
                let fingerprint = test.case.fingerprint(&oracle.batch.load.cases()[index]);
                tallies.inputs[usize::from(parts[index] != Part::Given)].insert(fingerprint);
            }
            (tallies.cases, tallies.end) = (tallies.cases + 1, tallies.end.max(position + 1));
            history.push_back(test.clone());
            history.drain(..history.len().saturating_sub(CASES_IN_A_ROW));
            lab.progress.step();
        }
        Ok(oracle.has_all_of_reference())
    }

    /// The cases at these positions, and whether they are an extreme input on trial.
    fn draw(&mut self, positions: Range<u64>) -> Result<(Vec<(TestCase, Part)>, bool)> {
        let plan = self.shared.plan;
        if let Some(turn @ (extreme, _)) = plan.extreme(positions.start)
            && let Some(test) = plan.extreme_case(turn)?
        {
            let batch = Batch::new(plan.problem, vec![test.clone()]);
            let reference = plan.problem.reference().filter(|_| extreme.is_trial);
            if reference.map_or(Ok(None), |own| self.examiner.stop_on_trial(own, &batch))?.is_none()
            {
                return Ok((vec![(test, Part::Largest)], extreme.is_trial));
            }
        }
        Ok((positions.map(|position| plan.case_in_part(position)).collect::<Result<_>>()?, false))
    }
}
