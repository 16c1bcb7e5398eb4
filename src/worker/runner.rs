//! A solver of any problem, and the ways to run it.

use std::{hint::black_box, marker::PhantomData, sync::Arc, time::Duration};

use crate::{
    api::{
        NoProbe, Problem, Solver,
        case::{Case, restore},
    },
    json::Json,
    results::Counts,
    worker::{counting, timing, trace::Trace},
};

/// A solver with its type erased. The loops live on this side of the dynamic call, so each is
/// compiled for its solver and nothing timed goes through a vtable.
pub(crate) trait Runner: Send + Sync {
    fn accepts(&self, case: &Case) -> bool;
    fn time(&self, batch: &[Case], passes: u64) -> (Duration, Vec<Json>);
    fn count(&self, case: &Case) -> (Counts, Json);
    fn trace(&self, case: &Case) -> (Trace, Json);
    /// A routine for criterion to time: each call solves the next instance of the batch.
    fn cycle<'a>(&'a self, batch: &'a [Case]) -> Box<dyn FnMut() + 'a>;
}

struct Typed<P, S>(S, PhantomData<P>);

pub(crate) fn erase<P: Problem>(solver: impl Solver<P>) -> Arc<dyn Runner> {
    Arc::new(Typed(solver, PhantomData))
}

impl<P: Problem, S: Solver<P>> Typed<P, S> {
    /// Never inlined, so that `check`, `race` and criterion all run the same machine code.
    #[inline(never)]
    fn solve(&self, instance: &P) -> P::Answer {
        self.0.solve(instance, &mut NoProbe)
    }
}

impl<P: Problem, S: Solver<P>> Runner for Typed<P, S> {
    fn accepts(&self, case: &Case) -> bool {
        self.0.accepts(restore(case))
    }

    fn time(&self, batch: &[Case], passes: u64) -> (Duration, Vec<Json>) {
        let batch: Vec<&P> = batch.iter().map(restore).collect();
        let (time, answers) = timing::time_batch(&batch, passes, |instance| self.solve(instance));
        (time, answers.iter().map(Json::of).collect())
    }

    fn count(&self, case: &Case) -> (Counts, Json) {
        let (counts, answer) = counting::count(|probe| self.0.solve(restore(case), probe));
        (counts, Json::of(&answer))
    }

    fn trace(&self, case: &Case) -> (Trace, Json) {
        let mut trace = Trace::default();
        let answer = self.0.solve(restore(case), &mut trace);
        (trace, Json::of(&answer))
    }

    fn cycle<'a>(&'a self, batch: &'a [Case]) -> Box<dyn FnMut() + 'a> {
        let batch: Vec<&P> = batch.iter().map(restore).collect();
        let mut next = 0;
        Box::new(move || {
            black_box(self.solve(black_box(batch[next])));
            next = if next + 1 == batch.len() { 0 } else { next + 1 };
        })
    }
}
