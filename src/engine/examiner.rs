//! Finds out how a solver does on each case of a batch.

use std::time::Duration;

use super::{
    batch::Batch,
    lab::Lab,
    limit::Limit,
    oracle::{Fault, Mark, Oracle},
};
use crate::{
    catalog::{Build, Overrun, ProblemEntry, ReferenceKind, SolverEntry, TestCase},
    error::Result,
    executor::{Job, Processes},
    json::Json,
    results::Kind,
    worker::{Load, Outcome, Setup, Stop, Task},
};

const LONGEST_PRINTING: Duration = Duration::from_secs(1);

/// A case by its place in the batch, with an answer or the reason why there is none.
pub(super) type Solved = (usize, Result<Json, Stop>);

pub(crate) struct Examiner<'a> {
    pub lab: Lab<'a>,
    pub limit: Limit,
    pub apply_laws: bool,
    /// Whether a brute force is asked only as far as time allows.
    pub skips_slow_cases: bool,
    /// The longest that one solve can have taken so far.
    pub slowest: Duration,
    pub(super) build: Build,
    setup: Setup,
    processes: Box<dyn Processes + 'a>,
}

impl<'a> Examiner<'a> {
    /// [`Build::Strict`] runs each solver with the judge's checks built in.
    pub fn new(lab: Lab<'a>, build: Build) -> Self {
        let setup = Setup::new(lab.settings.memory_mib);
        Self {
            lab,
            limit: lab.settings.limit,
            apply_laws: lab.settings.apply_laws,
            skips_slow_cases: false,
            slowest: Duration::ZERO,
            build,
            setup,
            processes: lab.executor.processes(setup),
        }
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// Ends all processes. The next tasks get fresh ones, with this `change` to how they are started.
    pub fn restart(&mut self, change: impl FnOnce(&mut Setup)) {
        change(&mut self.setup);
        self.processes = self.lab.executor.processes(self.setup);
    }

    pub fn with(mut self, change: impl FnOnce(&mut Setup)) -> Self {
        self.restart(change);
        self
    }

    pub fn run(
        &mut self,
        solver: &SolverEntry,
        load: &Load,
        task: Task,
        limit: Limit,
    ) -> Result<Outcome> {
        let counts_steps = task == Task::COUNT && solver.builds.has(Build::Counting);
        self.run_build(
            solver,
            if counts_steps { Build::Counting } else { self.build },
            load,
            task,
            limit,
        )
    }

    /// Whether the next task of this build gets a fresh process.
    pub(super) fn is_fresh(&self, solver: &SolverEntry, build: Build) -> Result<bool> {
        Ok(self.processes.is_fresh(&solver.builds.get(build)?))
    }

    pub fn run_build(
        &mut self,
        solver: &SolverEntry,
        build: Build,
        load: &Load,
        task: Task,
        limit: Limit,
    ) -> Result<Outcome> {
        let launch = &solver.builds.get(build)?;
        let outcome = self
            .processes
            .run(Job { launch, solver: &solver.own_name, load, limit: limit.0 }, task);
        let outcome = outcome.map_err(|error| error.about(&solver.name))?;
        if matches!(outcome, Err(Stop::Timeout(_))) && solver.builds.is_plain(build) {
            for input in load.cases() {
                solver.builds.overruns.add(Overrun::Suspected, input, limit.0);
            }
        }
        Ok(outcome)
    }

    /// The start of what a function prints on one input. If it `stops` there, its last words are known already.
    pub fn printed(
        &self,
        problem: &ProblemEntry,
        solver: &SolverEntry,
        input: &Json,
        stops: bool,
    ) -> Result<Option<String>> {
        let overruns = solver.builds.overruns.has(Overrun::Confirmed, input, self.limit.0);
        let job = Job {
            launch: &solver.builds.get(Build::Strict)?,
            solver: &solver.own_name,
            load: &Load::new(&problem.name, vec![input.clone()]),
            limit: self.limit.0.min(LONGEST_PRINTING / if overruns { 5 } else { 1 }),
        };
        Ok(self.lab.executor.printed(job, self.setup, stops))
    }

    /// How the solver stops on an input that it need not manage, if it does.
    pub fn stop_on_trial(&mut self, solver: &SolverEntry, batch: &Batch) -> Result<Option<Stop>> {
        if !solver.accepts(&batch.cases[0].case) {
            return Ok(Some(Stop::Declined));
        }
        Ok(self.run(solver, &batch.load, Task::SOLVE, self.limit.for_extreme())?.err())
    }

    /// The limit of one solve on this batch.
    pub fn limit_on(&self, oracle: &Oracle) -> Limit {
        self.limit.allowing_for(oracle.reference_time.unwrap_or_default())
    }

    /// Solves the cases from `first` on, up to the first crash or timeout. Also returns the longest
    /// that any one of them can have taken.
    ///
    /// They are sent together, and one at a time only if that goes wrong.
    pub fn solve_each(
        &mut self,
        solver: &SolverEntry,
        batch: &Batch,
        first: usize,
        limit: Limit,
    ) -> Result<(Vec<Solved>, Duration)> {
        let (taken, declined): (Vec<usize>, Vec<usize>) =
            (first..batch.len()).partition(|&index| solver.accepts(&batch.cases[index].case));
        let mut solved: Vec<Solved> =
            declined.into_iter().map(|index| (index, Err(Stop::Declined))).collect();
        let mut longest = Duration::ZERO;
        let has_overrun = |&index: &usize| {
            let has =
                |overrun| solver.builds.overruns.has(overrun, &batch.load.cases()[index], limit.0);
            has(Overrun::Suspected) || has(Overrun::Confirmed)
        };
        let together = match taken.len() {
            0 | 1 => Err(Stop::Declined),
            _ if taken.iter().any(has_overrun) => Err(Stop::Declined),
            _ => self.run(solver, &batch.load.part(&taken), Task::SOLVE, limit.for_trial())?,
        };
        match together {
            Ok(done) => {
                longest = done.time;
                solved.extend(taken.into_iter().zip(done.answers.into_iter().map(Ok)));
            }
            Err(together) => {
                let mut failed_at = None;
                for &index in &taken {
                    let outcome = self.solve_alone(solver, &batch.load.part(&[index]), limit)?;
                    longest = longest.max(outcome.as_ref().map_or(longest, |done| done.time));
                    failed_at = outcome.as_ref().is_err_and(Stop::is_failure).then_some(index);
                    solved.push((index, outcome.map(|mut done| done.answers.remove(0))));
                    if failed_at.is_some() {
                        break;
                    }
                }
                match (failed_at, together) {
                    (Some(last), _) => solved.retain(|&(index, _)| index <= last),
                    (None, mut stop @ (Stop::Crash(_) | Stop::Rejected(_))) => {
                        if let Stop::Crash(cause) | Stop::Rejected(cause) = &mut stop {
                            *cause += ", among the cases that end with this one";
                        }
                        solved.last_mut().expect("it was sent cases").1 = Err(stop);
                    }
                    (None, _) => {}
                }
            }
        }
        self.slowest = self.slowest.max(longest);
        solved.sort_by_key(|&(index, _)| index);
        Ok((solved, longest))
    }

    /// Solves the one case of `load`. Running out of time, memory or stack must happen twice to count.
    ///
    /// A stalled machine looks like a hang, but hardly twice in a row. Sanitizers and the leaks of earlier
    /// solves take time, memory and stack that this case is not to blame for.
    fn solve_alone(&mut self, solver: &SolverEntry, load: &Load, limit: Limit) -> Result<Outcome> {
        let (overruns, input) = (&solver.builds.overruns, &load.cases()[0]);
        if overruns.has(Overrun::Confirmed, input, limit.0) {
            return Ok(Err(Stop::Timeout(limit.0)));
        }
        let is_repeat = overruns.has(Overrun::Suspected, input, limit.0)
            && self.processes.is_fresh(&solver.builds.get(self.build)?);
        let mut outcome = self.run(solver, load, Task::SOLVE, limit)?;
        if let Err(stop) = &outcome
            && stop.is_exhaustion()
            && !solver.is_expected_to(Kind::Timeout)
            && !(matches!(stop, Stop::Timeout(_))
                && (is_repeat || limit.outlasts_stalls())
                && solver.builds.is_plain(self.build))
        {
            self.restart(|_| {});
            match self.run_build(solver, Build::Plain, load, Task::SOLVE, limit)? {
                // Only the sanitizer knows the name of this crash.
                Err(Stop::Crash(_)) if matches!(stop, Stop::OutOfStack(_)) => {}
                plain => outcome = plain,
            }
        }
        if matches!(outcome, Err(Stop::Timeout(_))) {
            overruns.add(Overrun::Confirmed, input, limit.0);
        }
        Ok(outcome)
    }

    /// Tells the oracle the reference's answers to the cases from `first` on, up to its first failure.
    fn ask_reference(
        &mut self,
        oracle: &mut Oracle,
        first: usize,
        limit: Limit,
    ) -> Result<Vec<Solved>> {
        let (problem, batch) = (oracle.problem, &oracle.batch);
        let (solved, time) = match problem.reference().map(|own| (own, problem.reference_kind(own)))
        {
            None => (Vec::new(), Duration::ZERO),
            // Its time says nothing of what the others may take.
            Some((reference, Some(ReferenceKind::BruteForce(known)))) => {
                let may_crash =
                    problem.doubts.rests_on_statement || !problem.doubts.unread.is_empty();
                (self.ask_brute_force((reference, may_crash), known, batch, first)?, Duration::ZERO)
            }
            Some((reference, _)) => self.solve_each(reference, batch, first, limit)?,
        };
        oracle.reference_time = oracle.reference_time.max(Some(time));
        for (index, answer) in &solved {
            if let Ok(answer) = answer {
                oracle.hear_reference(*index, answer.clone());
            }
        }
        Ok(solved)
    }

    /// Gets an expected answer for every case that the reference can answer. After three failures it
    /// is left alone.
    pub fn consult(&mut self, oracle: &mut Oracle, limit: Limit) -> Result<()> {
        let mut first = 0;
        for _ in 0..3 {
            first += self.ask_reference(oracle, first, limit)?.len();
        }
        Ok(())
    }

    /// A mark for each case, up to the first fault. Examine the reference before the others.
    ///
    /// An answer that only the reference vouches for, or no one, is also held to the problem's laws.
    pub fn examine(&mut self, oracle: &mut Oracle, solver: &SolverEntry) -> Result<Vec<Mark>> {
        let is_reference = oracle.problem.is_reference(solver);
        let solved = match is_reference {
            true => self.ask_reference(oracle, 0, self.limit.for_reference())?,
            false => self.solve_each(solver, &oracle.batch, 0, self.limit_on(oracle))?.0,
        };
        let (mut marks, mut unproven) = (Vec::new(), Vec::new());
        for (index, answer) in solved {
            let mark = match &answer {
                Ok(got) => oracle.mark(index, solver, got)?,
                Err(Stop::Declined) => Mark::Declined,
                Err(stop) => Mark::Fault(Fault {
                    transcript: self.processes.take_transcript(),
                    ..Fault::stopped(stop, oracle.expected(index))
                }),
            };
            let is_given = oracle.batch.cases[index].expected.is_some();
            match (&mark, answer) {
                (Mark::Unjudged, Ok(got)) => unproven.push((index, got)),
                (Mark::Agreed, Ok(got)) if is_reference && !is_given => unproven.push((index, got)),
                _ => {}
            }
            marks.push(mark);
            if matches!(marks[index], Mark::Fault(_)) {
                break;
            }
        }
        if self.apply_laws
            && let Some((index, fault)) = self.broken_law(oracle, solver, &unproven)?
        {
            marks.truncate(index);
            marks.push(Mark::Fault(fault));
        }
        Ok(marks)
    }

    /// The fault of one solver on one case, if it has one.
    pub fn fault(
        &mut self,
        problem: &ProblemEntry,
        test: TestCase,
        solver: &SolverEntry,
    ) -> Result<Option<Fault>> {
        let oracle = &mut Oracle::new(problem, Batch::new(problem, vec![test]));
        if !problem.is_reference(solver) {
            self.consult(oracle, self.limit.for_reference())?;
        }
        Ok(match self.examine(oracle, solver)?.pop() {
            Some(Mark::Fault(fault)) => Some(fault),
            _ => None,
        })
    }

    fn broken_law(
        &mut self,
        oracle: &Oracle,
        solver: &SolverEntry,
        answers: &[(usize, Json)],
    ) -> Result<Option<(usize, Fault)>> {
        let relatives = answers.iter().flat_map(|(index, got)| {
            let relatives = oracle.batch.cases[*index].case.relatives();
            relatives.into_iter().map(move |relative| (*index, got, relative))
        });
        let relatives: Vec<_> = relatives.collect();
        let cases =
            relatives.iter().map(|(.., law)| TestCase::new(law.case.clone(), String::new()));
        let batch = Batch::new(oracle.problem, cases.collect());
        for (place, answer) in self.solve_each(solver, &batch, 0, self.limit_on(oracle))?.0 {
            let (index, got, relative) = &relatives[place];
            let input = &batch.load.cases()[place];
            let fault = match answer {
                Err(Stop::Declined) => continue,
                Ok(other) if (relative.holds)(got, &other) => continue,
                Ok(other) => {
                    Fault::wrong(None, got, format!("{}, but {input} gives {other}", relative.law))
                }
                Err(stop) => Fault {
                    detail: format!("{stop}, on the related case {input}"),
                    ..Fault::stopped(&stop, None)
                },
            };
            return Ok(Some((*index, fault)));
        }
        Ok(None)
    }
}
