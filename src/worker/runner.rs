//! A solver of any problem, and the ways to run it.

use std::{hint::black_box, marker::PhantomData, sync::Arc, time::Duration};

use crate::{
    api::{
        NoProbe, Problem, Solver,
        case::{Case, restore},
    },
    json::Json,
    results::Counts,
    worker::{counting, lines::LineCounter, timing, trace::Trace},
};

/// Whether a solver takes on an instance.
pub(crate) type Acceptance = Arc<dyn Fn(&Case) -> bool + Send + Sync>;

/// A solver with its type erased. The loops live on this side of the dynamic call, so each is
/// compiled for its solver and nothing timed goes through a vtable.
pub(crate) trait Runner: Send + Sync {
    fn time(&self, batch: &[Case], passes: u64) -> (Duration, Vec<Json>);
    fn count(&self, case: &Case) -> (Counts, Json);
    /// Counts the solve that is timed, which has no probe.
    fn count_lines(&self, case: &Case, counter: &LineCounter) -> (Counts, Json);
    fn trace(&self, case: &Case) -> (Trace, Json);
    /// A routine for criterion to time: each call solves the next instance of the batch. There is none
    /// where a solve needs untimed preparation.
    fn cycle<'a>(&'a self, batch: &'a [Case]) -> Option<Box<dyn FnMut() + 'a>>;
}

struct Typed<P, S>(S, PhantomData<P>);

pub(crate) fn erase<P: Problem>(solver: impl Solver<P>) -> (Arc<dyn Runner>, Acceptance) {
    let typed = Arc::new(Typed(solver, PhantomData));
    (typed.clone(), Arc::new(move |case| typed.0.accepts(restore(case))))
}

impl<P: Problem, S: Solver<P>> Typed<P, S> {
    /// Never inlined, so that `check`, `race` and criterion all run the same machine code.
    #[inline(never)]
    fn solve(&self, instance: &P) -> P::Answer {
        self.0.solve(instance, &mut NoProbe)
    }
}

impl<P: Problem, S: Solver<P>> Runner for Typed<P, S> {
    fn time(&self, batch: &[Case], passes: u64) -> (Duration, Vec<Json>) {
        let batch: Vec<&P> = batch.iter().map(restore).collect();
        let (time, answers) = timing::time_batch(&batch, passes, |instance| self.solve(instance));
        (time, answers.iter().map(Json::of).collect())
    }

    fn count(&self, case: &Case) -> (Counts, Json) {
        let (counts, answer) = counting::count(|probe| self.0.solve(restore(case), probe));
        (counts, Json::of(&answer))
    }

    fn count_lines(&self, case: &Case, counter: &LineCounter) -> (Counts, Json) {
        let instance = restore(case);
        let (counts, answer) = counter.count(|| self.solve(instance));
        (counts, Json::of(&answer))
    }

    fn trace(&self, case: &Case) -> (Trace, Json) {
        let mut trace = Trace::default();
        let answer = self.0.solve(restore(case), &mut trace);
        (trace, Json::of(&answer))
    }

    fn cycle<'a>(&'a self, batch: &'a [Case]) -> Option<Box<dyn FnMut() + 'a>> {
        let batch: Vec<&P> = batch.iter().map(restore).collect();
        let mut next = 0;
        Some(Box::new(move || {
            black_box(self.solve(black_box(batch[next])));
            next = if next + 1 == batch.len() { 0 } else { next + 1 };
        }))
    }
}

/// A function that changes its instance, and the way from that and its result to the answer.
struct OnCopy<P: Problem, F, R>(F, fn(P, R) -> P::Answer);

pub(crate) fn on_copy<P: Problem + Clone, R: 'static>(
    solve: impl Fn(&mut P) -> R + Send + Sync + 'static,
    answer: fn(P, R) -> P::Answer,
) -> Arc<dyn Runner> {
    Arc::new(OnCopy(solve, answer))
}

impl<P: Problem + Clone, F: Fn(&mut P) -> R + Send + Sync, R> Runner for OnCopy<P, F, R> {
    fn time(&self, batch: &[Case], passes: u64) -> (Duration, Vec<Json>) {
        let batch: Vec<&P> = batch.iter().map(restore).collect();
        let (time, solved) = timing::time_copies(&batch, passes, &self.0);
        (time, solved.into_iter().map(|(copy, result)| Json::of(&self.1(copy, result))).collect())
    }

    fn count(&self, case: &Case) -> (Counts, Json) {
        let mut copy = restore::<P>(case).clone();
        let (counts, result) = counting::count(|_| self.0(&mut copy));
        (counts, Json::of(&self.1(copy, result)))
    }

    fn count_lines(&self, case: &Case, counter: &LineCounter) -> (Counts, Json) {
        let mut copy = restore::<P>(case).clone();
        let (counts, result) = counter.count(|| self.0(&mut copy));
        (counts, Json::of(&self.1(copy, result)))
    }

    fn trace(&self, case: &Case) -> (Trace, Json) {
        (Trace::default(), self.count(case).1)
    }

    fn cycle<'a>(&'a self, _: &'a [Case]) -> Option<Box<dyn FnMut() + 'a>> {
        None
    }
}
