//! Counts solvers' work, several side by side. Nothing is timed meanwhile.

use std::time::Duration;

use rayon::prelude::*;

use super::{
    examiner::Examiner,
    oracle::Oracle,
    sampler::{Attempt, Counters, NoSample, Sampler},
};
use crate::{
    catalog::{Build, SolverEntry},
    error::Result,
    results::MeanCounts,
    worker::{Dialect, Task},
};

/// A quicker batch seldom needs enough memory to show above that of its runtime.
const LEAST_WEIGHED: Duration = Duration::from_millis(3);
/// Each counting process may take up the whole memory limit.
const MOST_AT_ONCE: usize = 4;

impl Sampler<'_> {
    /// The exact counts as means over the batch, and the time that counting took.
    pub fn count(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
    ) -> Attempt<(MeanCounts, Duration)> {
        let is_countable = solver.runner().is_some() || solver.builds.has(Build::Counting);
        let counted = match is_countable && solver.builds.remembers() {
            true => self.run_afresh(oracle, solver, Task::COUNT, oracle.batch.len()),
            false => self.run(oracle, solver, Task::COUNT, 0.0).map(|done| vec![done]),
        };
        let mut each = counted.iter().flatten().flat_map(|done| &done.counts);
        let sees_heap = each.any(|own| own.heap.or(own.allocated).is_some());
        let (mut counts, elapsed) = match counted {
            Ok(all) => (
                MeanCounts::of(
                    &all.iter().flat_map(|done| done.counts.clone()).collect::<Vec<_>>(),
                ),
                all.iter().map(|done| done.elapsed).sum(),
            ),
            // Counting changes a source, and makes it slower and its stack deeper. That is no fault of its own.
            Err(NoSample::Stopped(_) | NoSample::Wrong(..))
                if solver.builds.has(Build::Counting) =>
            {
                self.run(oracle, solver, Task::SOLVE, 0.0)?;
                (MeanCounts::default(), self.examiner.limit.0)
            }
            Err(cause) => return Err(cause),
        };
        let has_own_space = self.is_brief
            && matches!(solver.builds.get(Build::Plain)?.dialect, Dialect::Driver(_))
            && (sees_heap || solver.builds.has(Build::Space));
        let is_one_size_of_many = self.cut_off.is_some();
        let is_slight = has_own_space || (is_one_size_of_many && elapsed < LEAST_WEIGHED);
        // A process keeps its pages, so only a fresh one shows what a batch needs.
        if solver.builds.get(Build::Plain)?.dialect != Dialect::Protocol && !is_slight {
            let limit = self.examiner.limit.for_solves(oracle.batch.len() as u64);
            let done = Examiner::new(self.lab, Build::Plain).run(
                solver,
                &oracle.batch.load,
                Task::MEMORY,
                self.cut_off.unwrap_or(limit),
            )?;
            counts.memory = done
                .iter()
                .flat_map(|done| &done.counts)
                .filter_map(|counts| counts.memory)
                .max()
                .map(|bytes| bytes as f64);
        }
        Ok((counts, elapsed))
    }

    /// The mean work at each line, by whichever build counts that. It is empty if there is none, or if that fails.
    pub fn count_lines(&mut self, oracle: &mut Oracle, solver: &SolverEntry) -> Result<MeanCounts> {
        let Some(build) =
            [Build::Counting, Build::Lines].into_iter().find(|&own| solver.builds.has(own))
        else {
            return Ok(MeanCounts::default());
        };
        self.builds.insert(solver.name.clone(), build);
        // What is set up in the first solve is no part of the counts.
        let is_cold = build == Build::Lines && self.examiner.is_fresh(solver, build)?;
        let set_up = (is_cold && !solver.builds.remembers()).then_some(Task::timing(1, 1));
        let mut tasks = set_up.into_iter().chain([Task::COUNT]);
        let done =
            tasks.try_fold(Vec::new(), |_, task| Ok(self.run(oracle, solver, task, 0.0)?.counts));
        self.builds.remove(&solver.name);
        match done {
            Err(NoSample::Error(error)) => Err(error),
            counts => Ok(MeanCounts::of(&counts.unwrap_or_default())),
        }
    }

    /// What [`count`](Self::count) gives for each of `solvers`.
    pub fn count_each(
        &mut self,
        oracle: &mut Oracle,
        solvers: &[&SolverEntry],
    ) -> Vec<Attempt<(MeanCounts, Duration)>> {
        let Counters { mut samplers, mut places } = std::mem::take(&mut self.counters);
        let threads = self.lab.settings.threads().min(MOST_AT_ONCE);
        samplers.resize_with(threads, || Sampler::new(self.lab));
        let mut shares = vec![Vec::new(); threads];
        for (index, &solver) in solvers.iter().enumerate() {
            let (is_new, next) = (!places.contains_key(&solver.name), places.len() % threads);
            let is_new = is_new && self.tried_for_memo.contains(&solver.name);
            shares[*places.entry(solver.name.clone()).or_insert(next)]
                .push((index, solver, is_new));
        }
        for sampler in &mut samplers {
            (sampler.cut_off, sampler.is_brief) = (self.cut_off, self.is_brief);
        }
        let mut copies = vec![oracle.clone(); threads];
        let work = samplers.par_iter_mut().zip(&mut copies).zip(shares);
        let counted = work.flat_map_iter(|((sampler, oracle), share)| {
            share.into_iter().map(move |(index, solver, is_new)| {
                (index, sampler.count_after_set_up(oracle, solver, is_new))
            })
        });
        let mut counted: Vec<_> = counted.collect();
        counted.sort_by_key(|(index, _)| *index);
        copies.into_iter().for_each(|copy| oracle.merge(copy));
        self.counters = Counters { samplers, places };
        counted.into_iter().map(|(_, attempt)| attempt).collect()
    }

    /// What a compiled-in solver sets up in its first solve is no part of its counts.
    fn count_after_set_up(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
        is_new: bool,
    ) -> Attempt<(MeanCounts, Duration)> {
        if is_new && solver.runner().is_some() && !solver.builds.remembers() {
            self.run(oracle, solver, Task::timing(1, 1), 0.0)?;
        }
        self.count(oracle, solver)
    }
}
