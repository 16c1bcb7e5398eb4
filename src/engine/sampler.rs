//! The one place where solvers are timed. Every answer that is timed is judged too.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use super::{
    batch::Batch,
    examiner::Examiner,
    lab::Lab,
    limit::Limit,
    memoization,
    oracle::{Fault, Mark, Oracle},
    pace::Pace,
};
use crate::{
    api::Rng,
    catalog::{Build, Overrun, SolverEntry},
    error::{Error, Result},
    json::Json,
    results::{Dispute, Failure},
    worker::{Done, Load, Runtime, Setup, Stop, Task},
};

/// No processor solves anything faster, so a worker that reports less has no clock.
const SHORTEST_SOLVE_NS: f64 = 0.1;
const COARSEST_CLOCK: Duration = Duration::from_millis(100);

const SHORT_TURN: Duration = Duration::from_micros(300);
/// After each short turn, a solve that takes longer than this needs no further one.
const LONG_ENOUGH_NS: [f64; 3] = [45e6, 4.5e6, 0.0];

/// Why a solver gave no sample.
pub(crate) enum NoSample {
    Stopped(Stop),
    /// At this place in the batch.
    Wrong(usize, Box<Fault>),
    /// No solver is to blame, and the command ends.
    Error(Error),
}

impl From<Error> for NoSample {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

pub(crate) type Attempt<T> = Result<T, NoSample>;

/// The samplers that only count. A solver keeps to one, so that its counts do not depend on the threads.
#[derive(Default)]
pub(super) struct Counters<'a> {
    pub samplers: Vec<Sampler<'a>>,
    pub places: HashMap<String, usize>,
}

pub(crate) struct Sampler<'a> {
    pub lab: Lab<'a>,
    pub examiner: Examiner<'a>,
    /// Ends any task, however many solves it holds. Without it only the limit of one solve counts.
    pub cut_off: Option<Limit>,
    /// Whether it saves on fresh processes, where they could add little to what is known.
    pub is_brief: bool,
    /// One instance of each workload to find that out on, once they have been drawn.
    pub(super) memo_trials: Option<Vec<Batch>>,
    /// The solvers that it has looked for a memo in.
    pub(super) tried_for_memo: HashSet<String>,
    start_ups: HashMap<Runtime, f64>,
    pub(super) counters: Counters<'a>,
    /// In a close heat: the instances that stand for the batch, after the place of the first.
    pub(super) leg: Option<(usize, Load)>,
    /// The solvers that are not timed in their plain build just now.
    pub(super) builds: HashMap<String, Build>,
    /// The solvers whose present process is warm, each with the name of the batch that warmed it.
    warm: HashMap<String, String>,
    /// Those whose times never settled.
    unsettled: HashSet<String>,
    /// Whether several threads have shared a timed task since the last pace was begun.
    pub(super) saw_threads: bool,
    /// Of all timed turns, and what has been taken off that for waiting for a core.
    timed: Duration,
    waited: Duration,
    pub failures: Vec<Failure>,
    pub disputes: Vec<Dispute>,
}

impl<'a> Sampler<'a> {
    pub fn new(lab: Lab<'a>) -> Self {
        let mut examiner = Examiner::new(lab, Build::Plain).with(|setup| setup.may_fork = true);
        examiner.skips_slow_cases = true;
        let (tried_for_memo, warm, unsettled, timed, waited, failures, disputes) =
            Default::default();
        Self {
            lab,
            examiner,
            cut_off: None,
            is_brief: false,
            tried_for_memo,
            memo_trials: None,
            start_ups: HashMap::new(),
            counters: Counters::default(),
            leg: None,
            builds: HashMap::new(),
            warm,
            unsettled,
            saw_threads: false,
            timed,
            waited,
            failures,
            disputes,
        }
    }

    /// Ends all processes, so that the next tasks get fresh ones.
    pub fn restart(&mut self) {
        self.examiner.restart(|_| {});
        self.warm.clear();
        self.counters = Counters::default();
    }

    /// The same, for work that is not timed, and so may run in a fork on any core.
    pub fn restart_for_answers(&mut self) {
        self.restart();
        self.examiner.restart(|setup| (setup.core, setup.may_fork) = (None, true));
    }

    /// The same, for times that are held closely against each other. Two cores can differ in speed, so all
    /// solvers get the same one, unless one of them can use several.
    pub fn restart_for_timing(&mut self, is_parallel: bool, rng: &mut Rng) {
        self.restart();
        self.examiner.restart(|setup| {
            (setup.heap_seed, setup.core, setup.may_fork) = (Some(rng.below(1 << 30)), None, false);
            *setup = if is_parallel { *setup } else { setup.on_this_core() };
        });
    }

    pub fn is_unsettled(&self, solver: &str) -> bool {
        self.unsettled.contains(solver)
    }

    /// The share of the timed turns in which other processes had the cores.
    pub fn share_waited(&self) -> f64 {
        self.waited.div_duration_f64((self.timed + self.waited).max(Duration::from_nanos(1)))
    }

    pub fn consult(&mut self, oracle: &mut Oracle) -> Result<()> {
        let limit = self.cut_off.unwrap_or(self.lab.settings.limit.for_reference());
        self.examiner.consult(oracle, limit)
    }

    /// Runs a task that should take about `usual_ns`, and judges its answers.
    pub fn run(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
        task: Task,
        usual_ns: f64,
    ) -> Attempt<Done> {
        let (batch, examiner) = (&oracle.batch, &mut self.examiner);
        if !batch.cases.iter().all(|test| solver.accepts(&test.case)) {
            return Err(NoSample::Stopped(Stop::Declined));
        }
        let each = examiner.limit_on(oracle);
        let limit =
            self.cut_off.unwrap_or(each.allowing_for(Duration::from_nanos(usual_ns as u64)));
        let overruns = &solver.builds.overruns;
        if batch.load.cases().iter().any(|input| overruns.has(Overrun::Confirmed, input, limit.0)) {
            return Err(NoSample::Stopped(Stop::Timeout(limit.0)));
        }
        let (first, load) =
            self.leg.as_ref().map_or((0, &batch.load), |(first, load)| (*first, load));
        let run = |examiner: &mut Examiner, limit| match self.builds.get(&solver.name) {
            Some(&build) => examiner.run_build(solver, build, load, task, limit),
            None => examiner.run(solver, load, task, limit),
        };
        let mut outcome = run(examiner, limit)?;
        // A batch may outlast the limit although no single solve does.
        if self.cut_off.is_none() && matches!(outcome, Err(Stop::Timeout(_))) {
            if let Some((_, Err(stop))) = examiner.solve_each(solver, batch, 0, each)?.0.pop() {
                return Err(NoSample::Stopped(stop));
            }
            outcome = run(examiner, limit.for_solves(1 + batch.len() as u64))?;
        }
        let done = outcome.map_err(NoSample::Stopped)?;
        self.saw_threads |= done.is_parallel;
        judge(oracle, solver, (first..).zip(&done.answers))?;
        Ok(done)
    }

    /// The time of one solve, and that of the whole task for each solve. A coarse clock may show no
    /// time at all, and is then given more work.
    pub(super) fn time(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
        mut pace: Pace,
    ) -> Attempt<(f64, f64)> {
        loop {
            let done = self.run(oracle, solver, pace.task(), pace.turn_ns())?;
            (self.timed, self.waited) = (self.timed + done.time, self.waited + done.waited);
            let [ns, whole_ns] =
                [done.time, done.elapsed].map(|time| time.as_nanos() as f64 / pace.solves());
            if ns >= SHORTEST_SOLVE_NS {
                return Ok((ns, whole_ns));
            }
            if done.elapsed > COARSEST_CLOCK || pace.passes > 1 << 24 {
                let cause = format!(
                    "{} reports no time for its solves, so it cannot be timed. Its replies need `ns`, the time of all passes in nanoseconds",
                    solver.name
                );
                return Err(Error::Process(cause).into());
            }
            pace.passes *= 16;
        }
    }

    /// The least time of a few short turns on the first instance, for a search that needs many such times.
    pub fn least_time(&mut self, oracle: &mut Oracle, solver: &SolverEntry) -> Attempt<f64> {
        if solver.builds.remembers() {
            return self.time_first_solves(oracle, solver, Pace::once(1));
        }
        let (mut least, mut pace) = (f64::INFINITY, Pace::once(1));
        for long_enough in LONG_ENOUGH_NS {
            let (ns, whole_ns) = self.time(oracle, solver, pace)?;
            least = least.min(ns);
            if least > long_enough {
                break;
            }
            pace = Pace::filling(SHORT_TURN, (1, 1), least, whole_ns);
        }
        Ok(least)
    }

    /// Lets a JIT settle, once in each process, and on each workload unless it is brief.
    pub(super) fn warm_up(
        &mut self,
        solver: &SolverEntry,
        batch: &Batch,
        task: Task,
    ) -> Result<()> {
        let last = self.warm.insert(solver.name.clone(), batch.name.clone());
        if solver.builds.get(Build::Plain)?.has_jit
            && last.as_ref().is_none_or(|last| *last != batch.name && !self.is_brief)
            && !self.examiner.warm_up(solver, &batch.load, task, last.is_none())?
        {
            self.unsettled.insert(solver.name.clone());
        }
        Ok(())
    }

    /// Runs each of the first instances in a process that has seen nothing but one tiny case.
    pub(super) fn run_afresh(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
        task: Task,
        take: usize,
    ) -> Attempt<Vec<Done>> {
        let (tiny, limit) = (
            memoization::tiny(oracle.problem, solver, &oracle.batch.load)?,
            self.cut_off.unwrap_or(self.examiner.limit_on(oracle)),
        );
        let run = |index: usize| {
            let mut fresh = Examiner::new(self.lab, Build::Plain).with(|setup| {
                *setup = Setup { may_fork: task == Task::COUNT, ..self.examiner.setup() }
            });
            if !tiny.cases().is_empty() {
                let _ = fresh.run(solver, &tiny.part(&[0]), task, limit)?;
            }
            let done = fresh
                .run(solver, &oracle.batch.load.part(&[index]), task, limit)?
                .map_err(NoSample::Stopped)?;
            self.saw_threads |= done.is_parallel;
            judge(oracle, solver, [index].into_iter().zip(&done.answers)).map(|()| done)
        };
        (0..take).map(run).collect()
    }

    /// The time of one solve that starts with nothing remembered.
    pub(super) fn time_first_solves(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
        pace: Pace,
    ) -> Attempt<f64> {
        let time: Duration = self
            .run_afresh(oracle, solver, Task::timing(1, 1), pace.take)?
            .iter()
            .map(|done| done.time)
            .sum();
        Ok((time.as_nanos() as f64 / pace.take as f64).max(SHORTEST_SOLVE_NS))
    }

    /// For a program that is started for each case: how long one that does nothing takes.
    pub fn start_up(&mut self, oracle: &Oracle, solver: &SolverEntry) -> Result<Option<f64>> {
        let Some(runtime) = &solver.builds.get(Build::Plain)?.runtime else { return Ok(None) };
        if !self.start_ups.contains_key(runtime) {
            let (load, limit) = (&oracle.batch.load, self.lab.settings.limit);
            let done = self.examiner.run(solver, load, Task::START_UP, limit)?;
            self.start_ups.extend(done.map(|done| (runtime.clone(), done.time.as_nanos() as f64)));
        }
        Ok(self.start_ups.get(runtime).copied())
    }
}

fn judge<'a>(
    oracle: &mut Oracle,
    solver: &SolverEntry,
    answers: impl Iterator<Item = (usize, &'a Json)>,
) -> Attempt<()> {
    for (index, got) in answers {
        if let Mark::Fault(fault) = oracle.mark(index, solver, got)? {
            return Err(NoSample::Wrong(index, fault.into()));
        }
    }
    Ok(())
}
