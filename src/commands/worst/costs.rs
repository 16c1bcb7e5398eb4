//! What an input costs in a search. A wrong answer on it is a finding.

use std::time::Duration;

use crate::{
    api::{Choice, Metric},
    catalog::{Build, ProblemEntry, SolverEntry, TestCase},
    engine::{
        batch::Batch,
        climb::Candidate,
        examiner::Examiner,
        lab::Lab,
        limit::Limit,
        oracle::Oracle,
        plan::Plan,
        sampler::{Attempt, NoSample, Sampler},
    },
    error::Result,
    results::MeanCounts,
    worker::{Stop, Task},
};

/// Steps are not counted where one input takes this share of the budget, and at least this long.
const COUNTS_IN_BUDGET: usize = 20;
const LEAST_COUNTING: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(super) struct Input {
    pub test: TestCase,
    pub choices: Vec<Choice>,
    pub cost: f64,
    /// Whether the answers on it were held to anything.
    pub is_verified: bool,
    /// How long it took to make and to run.
    pub effort: Duration,
}

impl Candidate for Input {
    fn cost(&self) -> f64 {
        self.cost
    }

    /// Every move that is no loss is kept, so that the climb can cross level ground.
    fn replaces(&self, best: &Self) -> bool {
        self.cost >= best.cost
    }
}

#[derive(Clone, Copy)]
pub(super) struct Costs<'a> {
    pub problem: &'a ProblemEntry,
    /// The solver, and perhaps the one that it is held against.
    pub solvers: &'a [&'a SolverEntry],
    pub metric: Metric,
}

impl<'a> Costs<'a> {
    /// By a count that all the solvers have on these `tests`, or else by time. Steps of two languages cannot be compared.
    pub fn new(
        lab: Lab,
        problem: &'a ProblemEntry,
        solvers: &'a [&'a SolverEntry],
        tests: Vec<TestCase>,
    ) -> Result<Self> {
        let (mut all, batch, mut sampler) =
            (Vec::new(), Batch::new(problem, tests), Sampler::new(lab));
        for solver in solvers {
            // Only counting steps takes much longer than solving.
            let limit = match solver.builds.has(Build::Counting) {
                true => Limit(lab.time_for(Duration::MAX, COUNTS_IN_BUDGET, LEAST_COUNTING)),
                false => lab.settings.limit.for_reference(),
            };
            let done = sampler.examiner.run(solver, &batch.load, Task::COUNT, limit)?;
            all.push(done.map(|done| MeanCounts::of(&done.counts)).unwrap_or_default());
        }
        let language = |solver: &SolverEntry| {
            solver.source().map(|own| own.path.extension().map(ToOwned::to_owned))
        };
        let are_alike = solvers.iter().all(|solver| language(solver) == language(solvers[0]));
        let metric = if all.iter().all(|counts| counts.states.is_some()) {
            Metric::States
        } else if are_alike && all.iter().all(|counts| counts.steps.is_some()) {
            Metric::Steps
        } else {
            Metric::Time
        };
        Ok(Self { problem, solvers, metric })
    }

    pub fn oracle(&self, test: &TestCase) -> Oracle<'a> {
        Oracle::new(self.problem, Batch::new(self.problem, vec![test.clone()]))
    }

    /// A brute force may have no time for any input of the search, so the solvers first get one that it must answer.
    pub fn check_one_small_input(&self, sampler: &mut Sampler) -> Result<()> {
        let plan = Plan::small(self.problem);
        if plan.len() > 0
            && self.problem.reference().is_some_and(|own| self.problem.is_brute_force(own))
        {
            let (oracle, usual) = (&mut self.oracle(&plan.case(0)?), sampler.examiner.limit);
            Examiner::new(sampler.lab, Build::Plain).consult(oracle, usual)?;
            for solver in self.solvers.iter().filter(|solver| !self.problem.is_reference(solver)) {
                if let Err(cause) = sampler.run(oracle, solver, Task::SOLVE, 0.0) {
                    sampler.settle(oracle, solver, cause)?;
                }
            }
        }
        Ok(())
    }

    /// `None` if the case of the `oracle` has no cost.
    pub fn of(&self, oracle: &mut Oracle, sampler: &mut Sampler) -> Result<Option<f64>> {
        let mut costs = Vec::new();
        sampler.consult(oracle)?;
        for solver in self.solvers {
            let cost: Attempt<f64> = match self.metric {
                Metric::Time => sampler
                    .look_for_memo(oracle, solver)
                    .and_then(|()| sampler.least_time(oracle, solver)),
                _ => sampler.run(oracle, solver, Task::COUNT, 0.0).map(|done| {
                    let counts = MeanCounts::of(&done.counts);
                    if self.metric == Metric::States { counts.states } else { counts.steps }
                        .unwrap_or(0.0)
                }),
            };
            match cost {
                Ok(cost) => costs.push(cost),
                // Counting slows a source down, so only its plain build can be too slow.
                Err(NoSample::Stopped(Stop::Timeout(_)))
                    if sampler.run(oracle, solver, Task::SOLVE, 0.0).is_ok() =>
                {
                    return Ok(None);
                }
                Err(cause) => return sampler.settle(oracle, solver, cause).map(|_| None),
            }
        }
        sampler.settle_disputes(oracle, self.solvers)?;
        Ok(Some(costs[0] / costs.get(1).map_or(1.0, |other| other.max(1.0))))
    }

    /// What the generator of `start` makes of a `script`, if that is valid and has a cost.
    pub fn of_edit(
        &self,
        start: &TestCase,
        script: Option<Vec<i128>>,
        sampler: &mut Sampler,
    ) -> Result<Option<Input>> {
        let began = sampler.lab.now();
        let made = start
            .redraw
            .as_ref()
            .map_or(Ok((start.case.clone(), Vec::new())), |redraw| redraw(script));
        let Some((case, choices)) = made.ok().filter(|(case, _)| self.problem.may_pose(case))
        else {
            return Ok(None);
        };
        let test = TestCase { case, ..start.clone() };
        let oracle = &mut self.oracle(&test);
        let (cost, is_verified) =
            (self.of(oracle, sampler)?, oracle.verifies(0, &self.solvers[0].name));
        Ok(cost.map(|cost| Input {
            test,
            choices,
            cost,
            is_verified,
            effort: sampler.lab.since(began),
        }))
    }
}
