//! How bad can it get? Climbs towards the input that costs a solver most.
//!
//! It edits the recorded choices of a generator, so every input that it tries is valid. It climbs on
//! exact counts where there are any, since time is noisy.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use rayon::prelude::*;

use crate::{
    api::{Choice, Metric, Rng},
    catalog::{Build, ProblemEntry, SolverEntry, TestCase},
    engine::{
        batch::Batch,
        heat::Order,
        limit::Limit,
        moves,
        oracle::Oracle,
        sampler::{Attempt, Sampler, Setback},
        settings::Settings,
    },
    error::{Error, Result},
    progress::Progress,
    results::{MeanCounts, Worst},
    stats::{
        median::median,
        ratio::{Ratio, mean},
    },
    worker::{Stop, Task},
};

const TURN: Duration = Duration::from_micros(500);
/// The share of the budget for a smaller size, whose result is then stretched.
const SMALL_SHARE: f64 = 0.1;
const CONFIRMING_HEATS: usize = 6;
/// The shares of the budget after which no more starts are priced, the climb ends, and so does timing its result.
const STARTS_END: f64 = 0.3;
const CLIMB_END: f64 = 0.9;
const TIMING_END: f64 = 1.1;
/// Steps are not counted where that takes this share of the budget for one input.
const LONGEST_COUNT: f64 = 0.05;
/// Timing the result gets this long, however small the budget.
const LEAST_TIMING: Duration = Duration::from_millis(700);
/// A solve that takes this long is timed by one run.
const LONG_SOLVE: Duration = Duration::from_millis(20);

pub(crate) struct Search<'a> {
    pub problem: &'a ProblemEntry,
    /// The solver, and perhaps the one that it is held against.
    pub solvers: Vec<&'a SolverEntry>,
    /// Generated inputs of the size wanted, and perhaps of a smaller one.
    pub starts: Vec<TestCase>,
    pub smaller: Vec<TestCase>,
    /// One of the size wanted, in the shape that is hardest for the solver.
    pub hardest: Option<TestCase>,
    /// The budget runs from `began`.
    pub budget: Duration,
    pub began: Instant,
    pub seed: u64,
    pub settings: &'a Settings,
}

#[derive(Clone)]
struct Candidate {
    test: TestCase,
    choices: Vec<Choice>,
    cost: f64,
    /// How long it took to make and to price.
    effort: Duration,
}

/// What all threads know of one climb.
struct Climb {
    best: Candidate,
    tried: u64,
    progress: Vec<(u64, f64)>,
}

impl Search<'_> {
    fn at(&self, share: f64) -> Instant {
        self.began + self.budget.mul_f64(share)
    }

    pub fn run(&self, progress: &dyn Progress) -> Result<Worst> {
        progress.begin(&format!("worst {}", self.solvers[0].name), 0);
        let sampler = &mut Sampler::new(self.settings, progress);
        let metric = self.metric(sampler)?;
        let mut starts =
            self.priced(self.starts.iter().map(|test| (test, None)), metric, sampler)?;
        let Some(typical) = starts.get(starts.len() / 2).cloned() else {
            return self.unpriced(metric, sampler);
        };
        if starts.iter().all(|start| start.choices.is_empty()) {
            progress.note(
                "the generator's choices cannot be edited, so only its own inputs were compared",
            );
        }

        let is_early = || Instant::now() < self.at(STARTS_END);
        let hardest = self.hardest.iter().map(|test| (test, None));
        starts.extend(self.priced(hardest, metric, sampler)?);
        let smaller = self.smaller.iter().filter(|_| is_early()).map(|test| (test, None));
        if let Some(small) = self.priced(smaller, metric, sampler)?.pop() {
            let small = self
                .climb(
                    small,
                    metric,
                    Instant::now() + self.budget.mul_f64(SMALL_SHARE),
                    sampler,
                    progress,
                )?
                .best;
            let stretched = moves::stretch(&small.choices, &typical.choices)
                .into_iter()
                .map(|script| (&typical.test, Some(script)));
            starts.extend(self.priced(stretched, metric, sampler)?);
        }
        let start =
            starts.into_iter().max_by(|a, b| a.cost.total_cmp(&b.cost)).expect("there is a start");
        let Climb { best, tried, progress } =
            self.climb(start, metric, self.at(CLIMB_END), sampler, progress)?;
        let is_affordable = 4 * (best.effort + typical.effort)
            < LEAST_TIMING.max(self.at(TIMING_END) - Instant::now());
        let times = if sampler.failures.is_empty() && is_affordable {
            self.confirm([&best.test, &typical.test], sampler)?
        } else {
            None
        };
        Ok(Worst {
            cost: best.cost,
            typical: typical.cost,
            time: times.as_ref().map(|times| mean(&times[0])),
            typical_time: times.as_ref().map(|times| mean(&times[1])),
            slowdown: times.map(|[worst, typical]| Ratio::of_means(&worst, &typical).estimate()),
            tried,
            progress,
            ..self.blank(&best.test, metric, sampler)
        })
    }

    fn blank(&self, test: &TestCase, metric: Metric, sampler: &mut Sampler) -> Worst {
        Worst {
            problem: self.problem.name.clone(),
            solver: self.solvers[0].name.clone(),
            against: self.solvers.get(1).map(|solver| solver.name.clone()),
            metric,
            origin: test.origin.clone(),
            input: test.case.to_json(),
            cost: 0.0,
            typical: 0.0,
            time: None,
            typical_time: None,
            slowdown: None,
            tried: 0,
            progress: Vec::new(),
            saved: None,
            failures: std::mem::take(&mut sampler.failures),
            disputes: std::mem::take(&mut sampler.disputes),
        }
    }

    fn unpriced(&self, metric: Metric, sampler: &mut Sampler) -> Result<Worst> {
        match sampler.failures.is_empty() && sampler.disputes.is_empty() {
            true => Err(Error::Usage(
                "nothing was searched: a solver declines inputs of this size".into(),
            )),
            false => Ok(self.blank(&self.starts[0], metric, sampler)),
        }
    }

    fn oracle(&self, test: &TestCase) -> Oracle<'_> {
        Oracle::new(self.problem, Batch::new(self.problem, vec![test.clone()]))
    }

    /// A count that all the solvers have, or else time. Steps of two languages cannot be compared.
    fn metric(&self, sampler: &mut Sampler) -> Result<Metric> {
        let tried = self.hardest.iter().chain(&self.starts);
        let tried = tried.take(if self.problem.has_sources() { 1 } else { 3 }).cloned().collect();
        let (mut all, batch) = (Vec::new(), Batch::new(self.problem, tried));
        for solver in &self.solvers {
            // Only counting steps takes much longer than solving.
            let limit = match solver.builds.has(Build::Counting) {
                true => Limit(self.budget.mul_f64(LONGEST_COUNT).max(LONG_SOLVE * 5)),
                false => self.settings.limit.for_reference(),
            };
            let done = sampler.examiner.run(solver, &batch.load, Task::COUNT, limit)?;
            all.push(done.map(|done| MeanCounts::of(&done.counts)).unwrap_or_default());
        }
        let are_alike = self.solvers.iter().all(|solver| {
            solver.name.rsplit('.').next() == self.solvers[0].name.rsplit('.').next()
        });
        Ok(if all.iter().all(|counts| counts.states.is_some()) {
            Metric::States
        } else if are_alike && all.iter().all(|counts| counts.steps.is_some()) {
            Metric::Steps
        } else {
            Metric::Time
        })
    }

    /// The cost of a case, or `None` if it has none. A wrong answer on it is a finding.
    fn price(&self, test: &TestCase, metric: Metric, sampler: &mut Sampler) -> Result<Option<f64>> {
        let (oracle, mut costs) = (&mut self.oracle(test), Vec::new());
        sampler.consult(oracle)?;
        for solver in &self.solvers {
            let cost: Attempt<f64> = match metric {
                Metric::Time => {
                    sampler.run(oracle, solver, Task::timing(1, 1), 0.0).and_then(|once| match once
                        .time
                        > LONG_SOLVE
                        && once.start_up.is_none_or(|own| own < once.time)
                    {
                        true => Ok(once.time.as_nanos() as f64),
                        false => sampler.pace(oracle, solver, TURN, 1).map(|pace| pace.ns),
                    })
                }
                _ => sampler.run(oracle, solver, Task::COUNT, 0.0).map(|done| {
                    let counts = MeanCounts::of(&done.counts);
                    if metric == Metric::States { counts.states } else { counts.steps }
                        .unwrap_or(0.0)
                }),
            };
            match cost {
                Ok(cost) => costs.push(cost),
                // Counting slows a source down, so only its plain build can be too slow.
                Err(Setback::Stopped(Stop::Timeout(_)))
                    if sampler.run(oracle, solver, Task::SOLVE, 0.0).is_ok() =>
                {
                    return Ok(None);
                }
                Err(setback) => return sampler.settle(oracle, solver, setback).map(|_| None),
            }
        }
        sampler.settle_disputes(oracle, &self.solvers)?;
        Ok(Some(costs[0] / costs.get(1).map_or(1.0, |other| other.max(1.0))))
    }

    /// What the generator of each case makes of the script beside it, from the cheapest.
    fn priced<'t>(
        &self,
        scripts: impl Iterator<Item = (&'t TestCase, Option<Vec<i128>>)>,
        metric: Metric,
        sampler: &mut Sampler,
    ) -> Result<Vec<Candidate>> {
        let mut all = Vec::new();
        for (start, script) in scripts {
            let began = Instant::now();
            if !sampler.failures.is_empty() || !sampler.disputes.is_empty() {
                break;
            }
            if all.last().is_some_and(|last: &Candidate| {
                began + last.effort > self.at(STARTS_END + SMALL_SHARE)
            }) {
                break;
            }
            let made = start
                .redraw
                .as_ref()
                .map_or(Ok((start.case.clone(), Vec::new())), |redraw| redraw(script));
            if let Some((case, choices)) = made.ok().filter(|(case, _)| self.problem.may_pose(case))
            {
                let test = TestCase { case, ..start.clone() };
                all.extend(self.price(&test, metric, sampler)?.map(|cost| Candidate {
                    test,
                    choices,
                    cost,
                    effort: began.elapsed(),
                }));
            }
        }
        all.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(all)
    }

    /// Keeps every move that is no loss, so that it can cross level ground.
    fn climb(
        &self,
        start: Candidate,
        metric: Metric,
        until: Instant,
        sampler: &mut Sampler,
        progress: &dyn Progress,
    ) -> Result<Climb> {
        let climb = Mutex::new(Climb { progress: vec![(1, start.cost)], best: start, tried: 1 });
        let shared = || climb.lock().expect("no thread panics");
        let (ended, threads) = (
            Mutex::new(!sampler.failures.is_empty()),
            if metric == Metric::Time { 1 } else { self.settings.threads() },
        );
        let own_samplers = (0..threads as u64).into_par_iter().map(|thread| {
            let (mut sampler, rng) =
                (Sampler::new(self.settings, progress), &mut Rng::new(self.seed, "worst", thread));
            while Instant::now() + shared().best.effort < until
                && !*ended.lock().expect("no thread panics")
            {
                let Some(from) =
                    Some(shared().best.clone()).filter(|best| !best.choices.is_empty())
                else {
                    break;
                };
                let script = moves::edit(&from.choices, rng);
                if script.iter().eq(from.choices.iter().map(|choice| &choice.value)) {
                    continue;
                }
                let mut found = self
                    .priced([(&from.test, Some(script))].into_iter(), metric, &mut sampler)?
                    .pop();
                // One slow timing is mostly noise.
                if let Some(found) = found.as_mut().filter(|found| {
                    metric == Metric::Time
                        && found.cost >= from.cost
                        && Instant::now() + 2 * found.effort < until
                }) {
                    let again = [
                        self.price(&found.test, metric, &mut sampler)?,
                        self.price(&found.test, metric, &mut sampler)?,
                    ];
                    found.cost = again.into_iter().flatten().fold(found.cost, f64::min);
                }
                *ended.lock().expect("no thread panics") |=
                    !sampler.failures.is_empty() || !sampler.disputes.is_empty();
                let mut climb = shared();
                climb.tried += 1;
                if let Some(found) = found.filter(|found| found.cost >= climb.best.cost) {
                    let point = (found.cost > climb.best.cost).then_some((climb.tried, found.cost));
                    climb.progress.extend(point);
                    climb.best = found;
                }
                progress.step();
            }
            Ok(sampler)
        });
        if let Some(own) = own_samplers
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .find(|own| !own.failures.is_empty() || !own.disputes.is_empty())
        {
            (sampler.failures, sampler.disputes) = (own.failures, own.disputes);
        }
        Ok(climb.into_inner().expect("no thread panics"))
    }

    /// For each of two cases, its time in a few heats. With a second solver, that is the ratio to it.
    fn confirm(
        &self,
        cases: [&TestCase; 2],
        sampler: &mut Sampler,
    ) -> Result<Option<[Vec<f64>; 2]>> {
        let (mut oracles, mut times) =
            (cases.map(|test| self.oracle(test)), [Vec::new(), Vec::new()]);
        let (mut paced, least_end) = (Vec::new(), Instant::now() + LEAST_TIMING);
        for oracle in &mut oracles {
            sampler.restart();
            let paces = self
                .solvers
                .iter()
                .map(|&solver| Ok((solver, sampler.pace(oracle, solver, 6 * TURN, 1)?)));
            let Ok(paces) = paces.collect::<Attempt<Vec<_>>>() else { return Ok(None) };
            paced.push(paces);
        }
        let rng = &mut Rng::new(self.seed, "turns", 0);
        for heat in 0..CONFIRMING_HEATS {
            if Instant::now() > self.at(TIMING_END) && Instant::now() > least_end {
                return Ok((heat >= 2).then_some(times));
            }
            sampler.restart();
            for ((oracle, solvers), times) in oracles.iter_mut().zip(&paced).zip(&mut times) {
                let Ok(each) = sampler
                    .heat(oracle, solvers, Order::Shuffled(3), rng)
                    .into_iter()
                    .collect::<Attempt<Vec<_>>>()
                else {
                    return Ok(None);
                };
                times.push(median(&each[0]) / each.get(1).map_or(1.0, |other| median(other)));
            }
        }
        Ok(Some(times))
    }
}
