//! Counts the work of several solvers side by side. Nothing is timed meanwhile.

use std::{collections::HashMap, time::Duration};

use rayon::prelude::*;

use super::{
    oracle::Oracle,
    sampler::{Attempt, Sampler},
};
use crate::{catalog::SolverEntry, results::MeanCounts, worker::Task};

/// Each may take up the whole memory limit.
const MOST_AT_ONCE: usize = 4;

/// The samplers that only count. A solver keeps to one, so that its counts do not depend on the threads.
#[derive(Default)]
pub(super) struct Counters<'a> {
    samplers: Vec<Sampler<'a>>,
    places: HashMap<String, usize>,
}

impl Sampler<'_> {
    /// What [`count`](Self::count) gives for each of `solvers`.
    pub fn count_each(
        &mut self,
        oracle: &mut Oracle,
        solvers: &[&SolverEntry],
    ) -> Vec<Attempt<(MeanCounts, Duration)>> {
        let Counters { mut samplers, mut places } = std::mem::take(&mut self.counters);
        let threads = self.settings.threads().min(MOST_AT_ONCE);
        samplers.resize_with(threads, || Sampler::new(self.settings, self.progress));
        let mut shares = vec![Vec::new(); threads];
        for (index, &solver) in solvers.iter().enumerate() {
            let (is_new, next) = (!places.contains_key(&solver.name), places.len() % threads);
            shares[*places.entry(solver.name.clone()).or_insert(next)]
                .push((index, solver, is_new));
        }
        for sampler in &mut samplers {
            (sampler.cut_off, sampler.is_brief) = (self.cut_off, self.is_brief);
            sampler.remembers.clone_from(&self.remembers);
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
        if is_new && solver.runner.is_some() && self.remembers.get(&solver.name) == Some(&false) {
            self.run(oracle, solver, Task::timing(1, 1), 0.0)?;
        }
        self.count(oracle, solver)
    }
}
