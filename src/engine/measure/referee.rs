//! Checks the answers of whatever is timed, and turns trouble into a finding.

use std::time::Duration;

use super::Batch;
use crate::{
    catalog::{ProblemEntry, SolverEntry},
    engine::check::{self, Entrants, Plan, Settings},
    error::Result,
    json::Json,
    progress::{Progress, Silent},
    results::{Dispute, Failure, Kind, Shrinking},
    worker::{Done, Outcome, Stop, Task, Worker},
};

/// A batch, with what is known of its answers.
pub(crate) struct Course<'a> {
    pub problem: &'a ProblemEntry,
    pub batch: Batch,
    expected: Vec<Option<Json>>,
    /// Where nothing is expected: the first answer that came, and from whom.
    first_seen: Vec<Option<(String, Json)>>,
}

/// Why a run gave no usable sample.
pub(crate) enum Trouble {
    Stopped(Stop),
    Wrong { index: usize, got: Json },
    Disputed(Dispute),
}

impl<'a> Course<'a> {
    pub fn new(problem: &'a ProblemEntry, batch: Batch) -> Self {
        let expected = batch.cases.iter().map(|test| test.expected.clone()).collect();
        Self { problem, first_seen: vec![None; batch.cases.len()], expected, batch }
    }

    pub fn load(&self, worker: &mut Worker) {
        worker.load(self.problem.name, &self.batch.inputs);
    }

    /// Takes the expected answers of the first `take` cases from the reference, and returns the
    /// time that it needed. If it gives none, solvers are held to each other.
    pub fn consult_reference(
        &mut self,
        worker: &mut Worker,
        take: usize,
        limit: Duration,
    ) -> Result<Option<Duration>> {
        let task = Task::solve(&self.problem.reference().name).take(take);
        let Ok(done) = worker.run(task, limit)? else { return Ok(None) };
        for (expected, answer) in self.expected.iter_mut().zip(done.answers) {
            expected.get_or_insert(answer);
        }
        Ok(Some(done.time))
    }

    pub fn unjudged(&self) -> usize {
        self.expected.iter().filter(|expected| expected.is_none()).count()
    }

    /// Runs a task on the loaded batch and judges its answers.
    pub fn run(
        &mut self,
        worker: &mut Worker,
        task: Task,
        limit: Duration,
    ) -> Result<Result<Done, Trouble>> {
        Ok(self.accept(task, worker.run(task, limit)?))
    }

    /// Judges the outcome of a task that has been run on the loaded batch.
    pub fn accept(&mut self, task: Task, outcome: Outcome) -> Result<Done, Trouble> {
        let done = outcome.map_err(Trouble::Stopped)?;
        self.judge(task.solver(), &done.answers).map(|()| done)
    }

    fn judge(&mut self, solver: &str, answers: &[Json]) -> Result<(), Trouble> {
        for (index, got) in answers.iter().enumerate() {
            let test = &self.batch.cases[index];
            if let Some(expected) = &self.expected[index] {
                if !test.case.is_right(expected, got) {
                    return Err(Trouble::Wrong { index, got: got.clone() });
                }
                continue;
            }
            let first = self.first_seen[index].get_or_insert_with(|| (solver.into(), got.clone()));
            if !test.case.is_right(&first.1, got) {
                return Err(Trouble::Disputed(Dispute {
                    problem: self.problem.name.into(),
                    input: self.batch.inputs[index].clone(),
                    origin: test.origin.clone(),
                    answers: vec![first.clone(), (solver.into(), got.clone())],
                }));
            }
        }
        Ok(())
    }

    /// Has `check` find the instance that `solver` fails on, and shrink it. If it is the reference
    /// that turns out wrong, the failure is the reference's.
    pub fn diagnose(&self, solver: &SolverEntry, settings: &Settings) -> Result<Option<Failure>> {
        let plan = Plan::given(self.problem, self.batch.cases.clone());
        let entrants = Entrants { solvers: &[solver], excuse_known_wrong: false };
        Ok(check::run(&plan, entrants, settings, &Silent)?.failures.pop())
    }

    /// The failure behind a wrong answer or a crash, even if it cannot be made to happen again.
    pub fn blame(
        &self,
        solver: &SolverEntry,
        trouble: &Trouble,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Result<Failure> {
        if let Some(failure) = self.diagnose(solver, settings)? {
            return Ok(failure);
        }
        let (kind, index, got, detail) = match trouble {
            Trouble::Wrong { index, got } => {
                (Kind::WrongAnswer, *index, Some(got.clone()), String::new())
            }
            Trouble::Stopped(stop) => {
                let kind =
                    if matches!(stop, Stop::Timeout(_)) { Kind::Timeout } else { Kind::Crash };
                (
                    kind,
                    0,
                    None,
                    format!("{stop}, somewhere in the batch that begins with this input"),
                )
            }
            Trouble::Disputed(_) => unreachable!("a dispute has no one to blame"),
        };
        let failure = Failure {
            problem: self.problem.name.into(),
            solver: solver.name.clone(),
            kind,
            input: self.batch.inputs[index].clone(),
            expected: self.expected[index].clone(),
            got,
            detail,
            origin: self.batch.cases[index].origin.clone(),
            shrinking: Shrinking::NotRepeatable,
            replay: String::new(),
            saved: None,
        };
        Ok(settings.replays.saved(failure, progress))
    }
}
