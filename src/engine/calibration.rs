//! Finds a solver's pace on a batch, and whether it remembers earlier solves.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use super::{
    batch::Batch,
    memoization::{self, MemoTest},
    oracle::Oracle,
    pace::Pace,
    sampler::{Attempt, Sampler},
};
use crate::{
    catalog::{Build, ProblemEntry, SolverEntry},
    error::Result,
    worker::{Dialect, Done, Task},
};

/// The first instances of a batch are enough to find a pace.
const MOST_TRIED: usize = 8;
/// So many generated instances are enough for a solver that needs a process for each.
const MOST_FRESH: usize = 8;
const LEAST_TABLE: Duration = Duration::from_millis(2);

impl Sampler<'_> {
    /// The pace at which a turn lasts at least `turn`, and covers at least `fewest` instances.
    pub fn pace(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
        turn: Duration,
        fewest: usize,
    ) -> Attempt<Pace> {
        self.saw_threads = false;
        let (launch, instances) = (solver.builds.get(Build::Plain)?, (fewest, oracle.batch.len()));
        // As the reference it has seen these cases already.
        if oracle.problem.is_reference(solver) && oracle.reference_time.is_some() {
            self.restart();
        }
        let is_driver = matches!(launch.dialect, Dialect::Driver(_));
        let is_new = self.tried_for_memo.insert(solver.name.clone());
        let is_function = is_driver || launch.shares_state;
        if is_new && is_function && !solver.builds.is_tried_for_memo.swap(true, Relaxed) {
            solver
                .builds
                .remembers
                .fetch_or(self.remembers_anywhere(oracle.problem, solver)?, Relaxed);
        }
        if solver.builds.remembers() {
            return self.pace_afresh(oracle, solver, fewest);
        }
        if launch.dialect == Dialect::PerCase {
            let (ns, whole_ns) = self.time(oracle, solver, Pace::once(1))?;
            return Ok(Pace { starts_anew: true, ..Pace::filling(turn, instances, ns, whole_ns) });
        }
        let (first, cold) = self.run_first(oracle, solver, (fewest, turn))?;
        let (mut ns, mut whole_ns) = self.time(oracle, solver, first)?;
        let repeat = Duration::from_nanos((ns * first.solves()) as u64);
        // Before a JIT has warmed up, its own work hides what a repeat saves.
        let is_suspect =
            if launch.has_jit { is_new } else { memoization::looks_kept(cold.time, repeat) };
        if is_suspect && !(self.is_brief && cold.time < LEAST_TABLE) {
            let (load, limit) = (
                oracle.batch.load.part(&Vec::from_iter(0..first.take)),
                self.examiner.limit.for_solves(first.take as u64),
            );
            if MemoTest::new(self.lab, oracle.problem, solver, load, limit)?.remembers()?
                == Some(true)
            {
                solver.builds.remembers.store(true, Relaxed);
                return self.pace_afresh(oracle, solver, fewest);
            }
        }
        // A table shows as a first call that is far slower, or as a slow start.
        let table = Some(cold.time.saturating_sub(repeat))
            .filter(|&extra| extra > (3 * repeat).max(LEAST_TABLE));
        let set_up = cold
            .start_up
            .filter(|_| is_driver)
            .map(|start_up| start_up + table.unwrap_or_default())
            .or(table);

        let mut pace = Pace::filling(turn, instances, ns, whole_ns);
        let began = self.lab.now();
        self.warm_up(solver, &oracle.batch, pace.task())?;
        let warm_up =
            self.lab.since(began) + cold.start_up.filter(|_| launch.has_jit).unwrap_or_default();
        // Until now, other threads may have been the JIT's.
        self.saw_threads &= !launch.has_jit;
        // A short turn is mostly overhead, so the guess is made again until it no longer grows much.
        let mut measured = if launch.has_jit { 0.0 } else { first.solves() };
        while pace.solves() > 2.0 * measured && measured * ns < turn.as_nanos() as f64 {
            measured = pace.solves();
            let taken = self.time(oracle, solver, pace)?;
            (ns, whole_ns) = (taken.0, whole_ns.min(taken.1));
            pace = Pace::filling(turn, instances, ns, whole_ns);
        }
        let set_up_ns = set_up.map(|time| time.as_nanos() as f64);
        let warm_up_ns = warm_up.as_nanos() as f64;
        Ok(Pace { set_up_ns, warm_up_ns, is_parallel: self.saw_threads, ..pace })
    }

    /// Finds out whether it remembers earlier solves, unless this sampler has done so.
    pub fn look_for_memo(&mut self, oracle: &mut Oracle, solver: &SolverEntry) -> Attempt<()> {
        if !self.tried_for_memo.contains(&solver.name) {
            self.pace(oracle, solver, Duration::from_micros(1), 1)?;
        }
        Ok(())
    }

    /// Has these batches stand for the problem's workloads, so that none need be drawn to look for a memo.
    pub fn seek_memos_on<'b>(
        &mut self,
        problem: &ProblemEntry,
        batches: impl Iterator<Item = &'b Batch>,
    ) {
        let firsts =
            batches.map(|batch| Batch::new(problem, batch.cases.iter().take(1).cloned().collect()));
        self.memo_trials = Some(firsts.collect());
    }

    fn remembers_anywhere(&mut self, problem: &ProblemEntry, solver: &SolverEntry) -> Result<bool> {
        let batches = match &mut self.memo_trials {
            Some(drawn) => drawn,
            none => none.insert(memoization::trial_batches(problem)?),
        };
        memoization::remembers_anywhere(self.lab, (problem, batches), solver)
    }

    /// The first solves of a batch, with their pace: a few, or only one if that fills a `turn`.
    fn run_first(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
        (fewest, turn): (usize, Duration),
    ) -> Attempt<(Pace, Done)> {
        let [one, few] =
            [1, fewest.min(MOST_TRIED)].map(|take| Pace::once(take.min(oracle.batch.len())));
        let done = self.run(oracle, solver, one.task(), 0.0)?;
        if few.take == one.take || (done.time > turn && !solver.builds.get(Build::Plain)?.has_jit) {
            return Ok((one, done));
        }
        let more = self.run(oracle, solver, few.task(), 0.0)?;
        // The first instance has been solved twice, and counts as it was the first time.
        let others = more.time.mul_f64(1.0 - 1.0 / few.solves());
        Ok((few, Done { time: done.time + others, start_up: done.start_up, ..more }))
    }

    fn pace_afresh(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
        fewest: usize,
    ) -> Attempt<Pace> {
        let is_drawn = oracle.batch.cases.iter().all(|test| test.redraw.is_some());
        let pace = Pace {
            keeps_answers: true,
            ..Pace::once(
                fewest.min(if is_drawn { MOST_FRESH } else { usize::MAX }).min(oracle.batch.len()),
            )
        };
        // Every instance is judged, though only the first are timed.
        self.run(oracle, solver, Task::SOLVE, 0.0)?;
        let began = self.lab.now();
        let ns = self.time_first_solves(oracle, solver, Pace { take: 1, ..pace })?;
        let untimed_ns = (self.lab.since(began).as_nanos() as f64 - ns).max(0.0);
        Ok(Pace {
            ns,
            untimed_ns,
            is_single: true,
            starts_anew: true,
            is_parallel: self.saw_threads,
            ..pace
        })
    }
}
