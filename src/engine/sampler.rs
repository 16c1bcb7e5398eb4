//! The one place where solvers are timed and counted. Every answer that is timed is judged too.

use std::{
    collections::{HashMap, HashSet},
    time::{Duration, Instant},
};

use super::{
    batch::Batch,
    counting::Counters,
    examiner::Examiner,
    limit::Limit,
    memory::{self, Trial},
    oracle::{Fault, Mark, Oracle},
    pace::Pace,
    settings::Settings,
};
use crate::{
    catalog::{Build, Overrun, ProblemEntry, SolverEntry},
    error::{Error, Result},
    json::Json,
    progress::Progress,
    results::{Dispute, Failure, MeanCounts},
    worker::{Dialect, Done, Load, Stop, Task},
};

/// No processor solves anything faster, so a worker that reports less has no clock.
const SHORTEST_SOLVE_NS: f64 = 0.1;
const COARSEST_CLOCK: Duration = Duration::from_millis(100);

/// The first instances of a batch are enough to find a pace.
const MOST_TRIED: usize = 8;
/// So many generated instances are enough for a solver that needs a process for each.
const MOST_FRESH: usize = 8;
const LEAST_TABLE: Duration = Duration::from_millis(2);
/// A quicker batch seldom needs enough memory to show above that of its runtime.
const LEAST_WEIGHED: Duration = Duration::from_millis(3);

/// Why a solver gave no sample.
pub(crate) enum Setback {
    Stopped(Stop),
    /// At this place in the batch.
    Wrong(usize, Fault),
    /// No solver is to blame, and the command ends.
    Error(Error),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

pub(crate) type Attempt<T> = Result<T, Setback>;

pub(crate) struct Sampler<'a> {
    pub examiner: Examiner,
    pub(super) settings: &'a Settings,
    pub(super) progress: &'a dyn Progress,
    /// Ends any task, however many solves it holds. Without it only the limit of one solve counts.
    pub cut_off: Option<Limit>,
    /// Whether it saves on fresh processes, where they could add little to what is known.
    pub is_brief: bool,
    /// Whether each solver so far carries work from one solve to the next.
    pub(super) remembers: HashMap<String, bool>,
    /// One instance of each workload to find that out on, once they have been drawn.
    memory_trials: Option<Vec<Batch>>,
    start_ups: HashMap<String, f64>,
    pub(super) counters: Counters<'a>,
    /// The solvers whose present process has been warmed up, and those whose times never settled.
    warm: HashSet<String>,
    unsettled: HashSet<String>,
    /// Whether several threads have shared a timed task since the last pace was begun.
    saw_threads: bool,
    /// Of all timed turns, and what has been taken off that for waiting for a core.
    timed: Duration,
    waited: Duration,
    pub failures: Vec<Failure>,
    pub disputes: Vec<Dispute>,
}

impl<'a> Sampler<'a> {
    pub fn new(settings: &'a Settings, progress: &'a dyn Progress) -> Self {
        let mut examiner = Examiner::new(settings);
        (examiner.skips_slow_cases, examiner.workers.may_fork) = (true, true);
        let (remembers, warm, unsettled, timed, waited, failures, disputes) = Default::default();
        Self {
            examiner,
            settings,
            progress,
            cut_off: None,
            is_brief: false,
            remembers,
            memory_trials: None,
            start_ups: HashMap::new(),
            counters: Counters::default(),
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
        self.examiner.workers.restart();
        self.warm.clear();
        self.counters = Counters::default();
    }

    pub fn is_unsettled(&self, solver: &str) -> bool {
        self.unsettled.contains(solver)
    }

    /// The share of the timed turns in which other processes had the cores.
    pub fn share_waited(&self) -> f64 {
        self.waited.div_duration_f64((self.timed + self.waited).max(Duration::from_nanos(1)))
    }

    pub fn consult(&mut self, oracle: &mut Oracle) -> Result<()> {
        let limit = self.cut_off.unwrap_or(self.settings.limit.for_reference());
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
            return Err(Setback::Stopped(Stop::Declined));
        }
        let each = examiner.limit_on(oracle);
        let limit = self.cut_off.unwrap_or(each.beside(Duration::from_nanos(usual_ns as u64)));
        let overruns = &solver.builds.overruns;
        if batch.load.cases().iter().any(|input| overruns.has(Overrun::Confirmed, input, limit.0)) {
            return Err(Setback::Stopped(Stop::Timeout(limit.0)));
        }
        let mut outcome = examiner.run(solver, &batch.load, task, limit)?;
        // A batch may outlast the limit although no single solve does.
        if self.cut_off.is_none() && matches!(outcome, Err(Stop::Timeout(_))) {
            if let Some((_, Err(stop))) = examiner.solve_each(solver, batch, 0, each)?.0.pop() {
                return Err(Setback::Stopped(stop));
            }
            outcome = examiner.run(
                solver,
                &batch.load,
                task,
                limit.for_solves(1 + batch.len() as u64),
            )?;
        }
        let done = outcome.map_err(Setback::Stopped)?;
        self.saw_threads |= done.is_parallel;
        judge(oracle, solver, done.answers.iter().enumerate())?;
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
        let is_new = !self.remembers.contains_key(&solver.name);
        if is_new {
            let remembers = match solver.builds.remembers.get() {
                Some(&known) => known,
                None => is_driver && self.remembers_anywhere(oracle.problem, solver)?,
            };
            solver.builds.remembers.get_or_init(|| remembers);
            self.remembers.insert(solver.name.clone(), remembers);
        }
        if self.remembers[&solver.name] {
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
            if launch.has_jit { is_new } else { memory::looks_kept(cold.time, repeat) };
        if is_suspect && !(self.is_brief && cold.time < LEAST_TABLE) {
            let (load, limit) = (
                oracle.batch.load.part(&Vec::from_iter(0..first.take)),
                self.examiner.limit.for_solves(first.take as u64),
            );
            if Trial::new(oracle.problem, solver, load, limit, self.settings)?.remembers()?
                == Some(true)
            {
                self.remembers.insert(solver.name.clone(), true);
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
        self.warm_up(solver, &oracle.batch.load, pace.task())?;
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
        Ok(Pace { set_up_ns, is_parallel: self.saw_threads, ..pace })
    }

    /// Has these batches stand for the problem's workloads, so that none need be drawn to look for a memo.
    pub fn seek_memos_on<'b>(
        &mut self,
        problem: &ProblemEntry,
        batches: impl Iterator<Item = &'b Batch>,
    ) {
        let firsts =
            batches.map(|batch| Batch::new(problem, batch.cases.iter().take(1).cloned().collect()));
        self.memory_trials = Some(firsts.collect());
    }

    fn remembers_anywhere(&mut self, problem: &ProblemEntry, solver: &SolverEntry) -> Result<bool> {
        let batches = match &mut self.memory_trials {
            Some(drawn) => drawn,
            none => none.insert(memory::trial_batches(problem)?),
        };
        memory::remembers_anywhere((problem, batches), solver, self.settings)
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
        let began = Instant::now();
        let ns = self.time_first_solves(oracle, solver, Pace { take: 1, ..pace })?;
        let untimed_ns = (began.elapsed().as_nanos() as f64 - ns).max(0.0);
        Ok(Pace {
            ns,
            untimed_ns,
            is_single: true,
            starts_anew: true,
            is_parallel: self.saw_threads,
            ..pace
        })
    }

    /// Lets a JIT settle, once in each process.
    pub(super) fn warm_up(&mut self, solver: &SolverEntry, load: &Load, task: Task) -> Result<()> {
        if solver.builds.get(Build::Plain)?.has_jit
            && self.warm.insert(solver.name.clone())
            && !self.examiner.warm_up(solver, load, task)?
        {
            self.unsettled.insert(solver.name.clone());
        }
        Ok(())
    }

    /// Runs each of the first instances in a process that has seen nothing but one tiny case.
    fn run_afresh(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
        task: Task,
        take: usize,
    ) -> Attempt<Vec<Done>> {
        let (tiny, limit) = (
            memory::tiny(oracle.problem, solver, &oracle.batch.load)?,
            self.cut_off.unwrap_or(self.examiner.limit_on(oracle)),
        );
        let run = |index: usize| {
            let mut fresh = Examiner::new(self.settings);
            fresh.workers.may_fork = task == Task::COUNT;
            fresh.workers.confinement = self.examiner.workers.confinement;
            if !tiny.cases().is_empty() {
                let _ = fresh.run(solver, &tiny.part(&[0]), task, limit)?;
            }
            let done = fresh
                .run(solver, &oracle.batch.load.part(&[index]), task, limit)?
                .map_err(Setback::Stopped)?;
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

    /// The exact counts as means over the batch, and the time that counting took.
    pub fn count(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
    ) -> Attempt<(MeanCounts, Duration)> {
        let counted = match self.remembers.get(&solver.name) {
            Some(true) if solver.runner.is_some() || solver.builds.has(Build::Counting) => {
                self.run_afresh(oracle, solver, Task::COUNT, oracle.batch.len())
            }
            _ => self.run(oracle, solver, Task::COUNT, 0.0).map(|done| vec![done]),
        };
        let (mut counts, elapsed) = match counted {
            Ok(all) => (
                MeanCounts::of(
                    &all.iter().flat_map(|done| done.counts.clone()).collect::<Vec<_>>(),
                ),
                all.iter().map(|done| done.elapsed).sum(),
            ),
            // Counting steps makes a source slower and its stack deeper, which is no fault of its own.
            Err(Setback::Stopped(stop))
                if stop.is_failure() && solver.builds.has(Build::Counting) =>
            {
                (MeanCounts::default(), self.examiner.limit.0)
            }
            Err(setback) => return Err(setback),
        };
        let has_own_space = self.is_brief
            && matches!(solver.builds.get(Build::Plain)?.dialect, Dialect::Driver(_))
            && solver.builds.has(Build::Profiling);
        // A process keeps its pages, so only a fresh one shows what a batch needs.
        let is_slight = self.is_brief && (elapsed < LEAST_WEIGHED || has_own_space);
        if solver.builds.get(Build::Plain)?.dialect != Dialect::Protocol && !is_slight {
            let limit = self.examiner.limit.for_solves(oracle.batch.len() as u64);
            let done = Examiner::new(self.settings).run(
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

    /// For a program that is started for each case: how long one that does nothing takes.
    pub fn start_up(&mut self, oracle: &Oracle, solver: &SolverEntry) -> Result<Option<f64>> {
        if solver.builds.get(Build::Plain)?.dialect != Dialect::PerCase {
            return Ok(None);
        }
        if !self.start_ups.contains_key(&solver.name) {
            let done = self.examiner.run(
                solver,
                &oracle.batch.load,
                Task::START_UP,
                self.settings.limit,
            )?;
            self.start_ups
                .extend(done.map(|done| (solver.name.clone(), done.time.as_nanos() as f64)));
        }
        Ok(self.start_ups.get(&solver.name).copied())
    }
}

fn judge<'a>(
    oracle: &mut Oracle,
    solver: &SolverEntry,
    answers: impl Iterator<Item = (usize, &'a Json)>,
) -> Attempt<()> {
    for (index, got) in answers {
        if let Mark::Fault(fault) = oracle.mark(index, solver, got)? {
            return Err(Setback::Wrong(index, fault));
        }
    }
    Ok(())
}
