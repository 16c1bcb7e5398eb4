//! The list of one problem's solvers.

use std::{marker::PhantomData, sync::Arc};

use super::solver::{Role, SolverEntry};
use crate::{
    api::{Probe, Problem, Solver},
    worker::{Launch, runner},
};

/// The solvers of the problem `P`, ready to join a [`Registry`](crate::Registry).
pub struct Solvers<P> {
    pub(super) entries: Vec<SolverEntry>,
    pub(super) preferred: Option<String>,
    problem: PhantomData<P>,
}

impl<P: Problem> Solvers<P> {
    /// An empty list.
    pub fn new() -> Self {
        Self { entries: Vec::new(), preferred: None, problem: PhantomData }
    }

    /// Adds a solver.
    pub fn solver(self, solver: impl Solver<P>) -> Self {
        self.push(solver, Role::Contender)
    }

    /// Adds a plain function or closure as a solver.
    pub fn function(
        self,
        name: &str,
        solve: impl Fn(&P) -> P::Answer + Send + Sync + 'static,
    ) -> Self {
        self.solver(Function { name: name.into(), solve })
    }

    /// Adds the solver that the others are held to. It is never raced, so write it plainly.
    /// Without one, the first solver serves as the reference as well.
    pub fn reference(self, solver: impl Solver<P>) -> Self {
        self.push(solver, Role::Reference)
    }

    /// Adds a solver that is wrong on purpose. A plain `check` expects it to fail, and it is
    /// never ranked.
    pub fn known_wrong(self, solver: impl Solver<P>) -> Self {
        self.push(solver, Role::KnownWrong)
    }

    /// Names the solver that `solve` uses. By default it is the first.
    pub fn prefer(mut self, name: &str) -> Self {
        self.preferred = Some(name.into());
        self
    }

    fn push(mut self, solver: impl Solver<P>, role: Role) -> Self {
        let entry = SolverEntry {
            idea: solver.idea().into(),
            role,
            claims: solver.claims(),
            threads: solver.threads(),
            ..SolverEntry::new(solver.name(), Launch::ourselves())
        };
        let runner = runner::erase(solver);
        let asked = runner.clone();
        let acceptance = Arc::new(move |case: &_| asked.accepts(case));
        self.entries.push(SolverEntry { acceptance, runner: Some(runner), ..entry });
        self
    }
}

impl<P: Problem> Default for Solvers<P> {
    fn default() -> Self {
        Self::new()
    }
}

struct Function<F> {
    name: String,
    solve: F,
}

impl<P: Problem, F: Fn(&P) -> P::Answer + Send + Sync + 'static> Solver<P> for Function<F> {
    fn name(&self) -> &str {
        &self.name
    }

    fn solve(&self, instance: &P, _: &mut impl Probe) -> P::Answer {
        (self.solve)(instance)
    }
}
