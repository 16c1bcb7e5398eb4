//! The one place where solvers are timed and counted. Every answer that is timed is judged too.

use std::time::Duration;

use super::{
    check::{self, Checked},
    examiner::Examiner,
    limit::Limit,
    oracle::{Fault, Mark, Oracle},
    plan::Plan,
    settings::Settings,
};
use crate::{
    catalog::{Role, SolverEntry},
    error::{Error, Result},
    progress::{Progress, Silent},
    results::{Dispute, Failure, MeanCounts, RowState, Shrinking},
    toolchain::language::Build,
    worker::{Dialect, Done, Stop, Task},
};

/// No processor solves anything faster, so a worker that reports less has no clock.
const SHORTEST_SOLVE_NS: f64 = 0.1;
const COARSEST_CLOCK: Duration = Duration::from_millis(100);
/// A turn is cut short if its untimed part would take this many times its length.
const MOST_OVERHEAD: f64 = 5.0;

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

/// The work of one turn: some passes over the first `take` instances of a batch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub take: usize,
    pub passes: u64,
    /// A first guess at the time of one solve.
    pub ns: f64,
}

impl Pace {
    pub fn turn_ns(self) -> f64 {
        self.ns * self.solves()
    }

    fn solves(self) -> f64 {
        self.take as f64 * self.passes as f64
    }
}

/// One step of a heat, for the solver at this place in its list.
#[derive(Clone, Copy)]
pub(crate) enum Turn {
    /// Solves this many instances, untimed.
    WarmUp(usize, usize),
    Timed(usize),
}

pub(crate) struct Sampler<'a> {
    pub examiner: Examiner,
    settings: &'a Settings,
    progress: &'a dyn Progress,
    /// Ends any task, however many solves it holds. Without it only the limit of one solve counts.
    pub cut_off: Option<Limit>,
    pub failures: Vec<Failure>,
    pub disputes: Vec<Dispute>,
}

impl<'a> Sampler<'a> {
    pub fn new(settings: &'a Settings, progress: &'a dyn Progress) -> Self {
        let (mut examiner, (failures, disputes)) = (Examiner::new(settings), Default::default());
        examiner.is_thrifty = true;
        Self { examiner, settings, progress, cut_off: None, failures, disputes }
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
        for (index, got) in done.answers.iter().enumerate() {
            if let Mark::Fault(fault) = oracle.mark(index, solver, got)? {
                return Err(Setback::Wrong(index, fault));
            }
        }
        Ok(done)
    }

    /// The time of one solve, and that of the whole task for each solve. A coarse clock may show no
    /// time at all, and is then given more work.
    fn time(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
        mut pace: Pace,
    ) -> Attempt<(f64, f64)> {
        loop {
            let done =
                self.run(oracle, solver, Task::timing(pace.take, pace.passes), pace.turn_ns())?;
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
        let (turn_ns, all) = (turn.as_nanos() as f64, oracle.batch.len());
        let (mut pace, mut least_whole_ns) =
            (Pace { take: fewest.min(all), passes: 1, ns: 0.0 }, f64::MAX);
        // The first guess is cold, so it is made again until a turn is long enough to be trusted.
        for round in 0..4 {
            let (ns, whole_ns) = self.time(oracle, solver, pace)?;
            least_whole_ns = least_whole_ns.min(whole_ns);
            // Copying the input is not timed, and may take far longer than the solve.
            let filling_ns = ns.max(least_whole_ns / MOST_OVERHEAD);
            let is_trusted =
                filling_ns * pace.solves() > if round == 0 { 4.0 * turn_ns } else { turn_ns / 2.0 };
            let take = ((turn_ns / filling_ns) as usize).max(fewest).min(all);
            pace = Pace { take, passes: (turn_ns / (filling_ns * take as f64)).ceil() as u64, ns };
            if is_trusted {
                break;
            }
        }
        Ok(pace)
    }

    /// Has `solvers` take their `turns`, and returns each one's times of one solve.
    pub fn heat(
        &mut self,
        oracle: &mut Oracle,
        solvers: &[(&SolverEntry, Pace)],
        turns: impl IntoIterator<Item = Turn>,
    ) -> Vec<Attempt<Vec<f64>>> {
        let mut all: Vec<Attempt<Vec<f64>>> = solvers.iter().map(|_| Ok(Vec::new())).collect();
        for turn in turns {
            let (Turn::WarmUp(index, _) | Turn::Timed(index)) = turn;
            let ((solver, pace), Ok(times)) = (solvers[index], &mut all[index]) else { continue };
            let taken = match turn {
                Turn::WarmUp(_, take) => {
                    self.time(oracle, solver, Pace { take, passes: 1, ..pace }).map(drop)
                }
                Turn::Timed(_) => self.time(oracle, solver, pace).map(|(ns, _)| times.push(ns)),
            };
            if let Err(setback) = taken {
                all[index] = Err(setback);
            }
        }
        all
    }

    /// The exact counts as means over the batch, and the time that counting took.
    pub fn count(
        &mut self,
        oracle: &mut Oracle,
        solver: &SolverEntry,
    ) -> Attempt<(MeanCounts, Duration)> {
        let (mut counts, elapsed) = match self.run(oracle, solver, Task::COUNT, 0.0) {
            Ok(done) => (MeanCounts::of(&done.counts), done.elapsed),
            // Counting steps makes a source slower and its stack deeper, which is no fault of its own.
            Err(Setback::Stopped(stop)) if stop.is_failure() && solver.builds.counts_steps() => {
                (MeanCounts::default(), self.examiner.limit.0)
            }
            Err(setback) => return Err(setback),
        };
        // A process keeps its pages, so only a fresh one shows what a batch needs.
        if solver.builds.get(Build::Plain)?.dialect != Dialect::Protocol {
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
        let done =
            self.examiner.run(solver, &oracle.batch.load, Task::START_UP, self.settings.limit)?;
        Ok(done.ok().map(|done| done.time.as_nanos() as f64))
    }

    /// Turns a setback into a finding where it is one, and says what becomes of the solver's row.
    ///
    /// A check of the batch finds the instance at fault and shrinks it. If it is the reference that
    /// turns out wrong, the failure is the reference's.
    pub fn settle(
        &mut self,
        oracle: &Oracle,
        solver: &SolverEntry,
        setback: Setback,
    ) -> Result<RowState> {
        let (index, fault) = match setback {
            Setback::Error(error) => return Err(error),
            Setback::Stopped(Stop::Declined) => return Ok(RowState::Skipped),
            Setback::Stopped(_) if oracle.problem.is_brute_force(solver) => {
                return Ok(RowState::Skipped);
            }
            _ if solver.role == Role::Baseline => return Ok(RowState::Failed),
            Setback::Wrong(index, fault) => (index, fault),
            Setback::Stopped(stop) => {
                let detail = format!("{stop}, somewhere in the batch that begins with this input");
                (0, Fault { detail, ..Fault::stopped(&stop, oracle.expected(0)) })
            }
        };
        let plan = Plan::given(oracle.problem, oracle.batch.cases.clone());
        let checked = Checked { solvers: &[solver], excuse_known_wrong: false };
        let failure = check::run(&plan, checked, self.settings, &Silent)?
            .failures
            .pop()
            .unwrap_or_else(|| {
                let failure = fault.into_failure(
                    oracle.problem,
                    solver,
                    &oracle.batch.cases[index],
                    Shrinking::NotRepeatable,
                );
                self.settings.replays.saved(oracle.problem, failure, solver, self.progress)
            });
        let state =
            if failure.solver == solver.name { RowState::Failed } else { RowState::Unverified };
        if self.standing(&failure.solver) != RowState::Failed {
            self.failures.push(failure);
        }
        Ok(state)
    }

    /// Where `solvers` differ with no expected answer, asks the reference after all, however long it
    /// was expected to take. What it cannot decide is a dispute.
    pub fn settle_disputes(&mut self, oracle: &mut Oracle, solvers: &[&SolverEntry]) -> Result<()> {
        for index in 0..oracle.batch.len() {
            let is_credible = |name: &str| {
                self.standing(name) == RowState::Timed
                    && solvers.iter().any(|solver| solver.name == name)
            };
            let Some(dispute) = oracle.dispute(index, is_credible)? else { continue };
            if oracle.reference_time.is_none() {
                self.examiner.consult(oracle, self.settings.limit.for_reference())?;
            }
            if oracle.expected(index).is_none() {
                self.disputes.push(dispute);
            }
        }
        for index in 0..oracle.batch.len() {
            for (name, got) in oracle.unjudged_answers(index).to_vec() {
                if let Some(solver) = solvers.iter().find(|solver| solver.name == name)
                    && self.standing(&name) != RowState::Failed
                    && let Mark::Fault(fault) = oracle.mark(index, solver, &got)?
                {
                    self.settle(oracle, solver, Setback::Wrong(index, fault))?;
                }
            }
        }
        Ok(())
    }

    /// A finding on any batch takes a solver out of all of them.
    pub fn standing(&self, solver: &str) -> RowState {
        if self.failures.iter().any(|failure| failure.solver == solver) {
            RowState::Failed
        } else if self.disputes.iter().any(|dispute| dispute.involves(solver)) {
            RowState::Unverified
        } else {
            RowState::Timed
        }
    }
}
