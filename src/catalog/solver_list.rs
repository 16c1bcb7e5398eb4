//! The list of one problem's solvers.

use std::{marker::PhantomData, sync::Arc};

use super::solver::{About, Origin, Role, SolverEntry};
use crate::{
    api::{Claim, Probe, Problem, Solver, case::restore},
    results::Contrast,
    worker::{Launch, runner},
};

/// The solvers of the problem `P`, ready to join a [`Registry`](crate::Registry).
///
/// Some methods add a solver, and others say more about the one that was added last:
///
/// ```
/// use solverlab::{Solvers, problems::Robot};
///
/// let solvers = Solvers::new()
///     .function("every-cell", Robot::cells)
///     .only_if(|robot| robot.k() > 40)
///     .idea("with a high k, no cell is barred");
/// ```
pub struct Solvers<P> {
    pub(super) entries: Vec<SolverEntry>,
    /// The names of those that were made the reference.
    pub(super) references: Vec<String>,
    pub(super) preferred: Option<String>,
    pub(super) contrasts: Vec<Contrast>,
    problem: PhantomData<P>,
}

impl<P: Problem> Solvers<P> {
    /// An empty list.
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            references: Vec::new(),
            preferred: None,
            contrasts: Vec::new(),
            problem: PhantomData,
        }
    }

    /// Adds a solver.
    pub fn solver(self, solver: impl Solver<P>) -> Self {
        let (name, idea) = (solver.name().to_string(), solver.idea().into());
        let about = About { idea, claims: solver.claims(), threads: solver.threads(), code: None };
        let (runner, acceptance) = runner::erase(solver);
        self.push_runner(&name, runner)
            .last(|entry| (entry.about, entry.acceptance) = (about, acceptance))
    }

    /// Adds a plain function or closure as a solver.
    pub fn function(
        self,
        name: &str,
        solve: impl Fn(&P) -> P::Answer + Send + Sync + 'static,
    ) -> Self {
        self.solver(Function { name: name.into(), solve })
    }

    /// Adds a function that works in place, such as a sort. It gets a fresh copy of the instance, which is
    /// neither timed nor counted. The answer is that copy afterwards.
    pub fn in_place(self, name: &str, solve: impl Fn(&mut P) + Send + Sync + 'static) -> Self
    where
        P: Clone + Into<P::Answer>,
    {
        self.push_runner(name, runner::on_copy(solve, |copy, ()| copy.into()))
    }

    /// The same for a function that returns its answer, and may spoil the instance on the way.
    pub fn on_copy(
        self,
        name: &str,
        solve: impl Fn(&mut P) -> P::Answer + Send + Sync + 'static,
    ) -> Self
    where
        P: Clone,
    {
        self.push_runner(name, runner::on_copy(solve, |_, answer| answer))
    }

    /// Adds the solver that the others are held to. It is never raced, so write it plainly.
    /// Without one, the first solver serves as the reference as well.
    pub fn reference(self, solver: impl Solver<P>) -> Self {
        self.solver(solver).the_reference()
    }

    /// Adds a solver that is wrong on purpose. A plain `check` expects it to fail, and it is
    /// never ranked.
    pub fn known_wrong(self, solver: impl Solver<P>) -> Self {
        self.solver(solver).wrong_on_purpose()
    }

    /// Names the solver that `solve` uses. By default it is the first.
    pub fn prefer(mut self, name: &str) -> Self {
        self.preferred = Some(name.into());
        self
    }

    /// Asks a question that the report answers first, from the race. `solver` is held against the
    /// fastest of `plainer` on each workload, and `difference` is the one thing in which they differ.
    pub fn contrast<const N: usize>(
        mut self,
        question: &str,
        plainer: [&str; N],
        solver: &str,
        difference: &str,
    ) -> Self {
        let (question, solver, difference) = (question.into(), solver.into(), difference.into());
        self.contrasts.push(Contrast {
            question,
            plainer: plainer.map(String::from).into(),
            solver,
            difference,
        });
        self
    }

    fn push_runner(mut self, name: &str, runner: Arc<dyn runner::Runner>) -> Self {
        self.entries.push(SolverEntry::new(name, Origin::Registry(runner), Launch::ourselves()));
        self
    }
}

/// More about the solver that was added last. Each of these panics if there is none.
impl<P: Problem> Solvers<P> {
    /// Makes it the [reference](Self::reference).
    pub fn the_reference(mut self) -> Self {
        self.references.extend(self.entries.last().map(|solver| solver.name.clone()));
        self.last(|solver| solver.role = Role::Contender)
    }

    /// Makes it [known wrong](Self::known_wrong).
    pub fn wrong_on_purpose(self) -> Self {
        self.last(|solver| solver.role = Role::KnownWrong(Vec::new()))
    }

    /// Says that its answers need not be the best. They must have a [score](Problem::score), and must
    /// not beat the reference's.
    pub fn heuristic(self) -> Self {
        self.last(|solver| solver.is_heuristic = true)
    }

    /// Has it decline the instances that fail `test`, such as those too large for a brute force.
    pub fn only_if(self, test: impl Fn(&P) -> bool + Send + Sync + 'static) -> Self {
        self.last(|solver| {
            let before = solver.acceptance.clone();
            solver.acceptance = Arc::new(move |case| test(restore(case)) && before(case));
        })
    }

    /// Adds a claim about how its cost grows.
    pub fn claim(self, claim: Claim) -> Self {
        self.last(|solver| solver.about.claims.push(claim))
    }

    /// Gives its idea in a few words.
    pub fn idea(self, idea: &str) -> Self {
        self.last(|solver| solver.about.idea = idea.into())
    }

    /// Gives its code for the report, as in `.source(include_str!("quick.rs"))`.
    pub fn source(self, source: &'static str) -> Self {
        self.last(|solver| solver.about.code = Some(source))
    }

    fn last(mut self, change: impl FnOnce(&mut SolverEntry)) -> Self {
        change(
            self.entries
                .last_mut()
                .expect("a solver must be added before anything is said about it"),
        );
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
