//! Runs solvers on one case and marks their answers.

use std::time::Duration;

use super::Settings;
use crate::{
    catalog::{Case, ProblemEntry},
    error::Result,
    json::Json,
    results::Kind,
    worker::{Outcome, Stop, Task, Worker},
};

/// A solver may take this many times as long as the reference did, if that is above the limit. A
/// large case from a file so does not pass for a hang.
pub(crate) const SLOWEST_RATIO: u32 = 50;
/// The reference has nothing to be measured against, so it gets this many limits.
const REFERENCE_ALLOWANCE: u32 = 5;

/// What was wrong with one solver on one case.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub kind: Kind,
    pub expected: Option<Json>,
    pub got: Option<Json>,
    pub detail: String,
    /// Whether the only evidence is that the reference answers otherwise.
    pub rests_on_reference: bool,
}

impl Fault {
    fn stopped(stop: &Stop, expected: Option<&Json>) -> Self {
        let kind = if matches!(stop, Stop::Timeout(_)) { Kind::Timeout } else { Kind::Crash };
        let (expected, detail) = (expected.cloned(), stop.to_string());
        Self { kind, expected, got: None, detail, rests_on_reference: false }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Mark {
    Agreed,
    Declined,
    /// An answer that broke no law, with nothing else to hold it to.
    Unjudged(Json),
    Fault(Fault),
}

/// What the answers to one case are marked against.
struct Key<'a> {
    case: &'a Case,
    given: Option<&'a Json>,
    by_reference: Option<Json>,
    limit: Duration,
}

pub(super) struct Examiner<'a> {
    problem: &'a ProblemEntry,
    pub worker: Worker<'a>,
    pub limit: Duration,
    apply_laws: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(problem: &'a ProblemEntry, settings: &'a Settings) -> Self {
        Self {
            problem,
            worker: Worker::new(&settings.launch),
            limit: settings.limit,
            apply_laws: settings.apply_laws,
        }
    }

    /// One mark for each of `solvers`. If the reference is among them, it must come first.
    pub fn examine(
        &mut self,
        case: &Case,
        given: Option<&Json>,
        solvers: &[&str],
    ) -> Result<Vec<Mark>> {
        let (outcomes, key) = self.solve(case, given, solvers)?;
        solvers
            .iter()
            .zip(outcomes)
            .map(|(solver, outcome)| self.mark(&key, solver, outcome))
            .collect()
    }

    /// The fault of one solver, if it has one on this case.
    pub fn fault(
        &mut self,
        case: &Case,
        given: Option<&Json>,
        solver: &str,
    ) -> Result<Option<Fault>> {
        let mut solvers = vec![self.problem.reference().name.as_str(), solver];
        solvers.dedup();
        let (mut outcomes, key) = self.solve(case, given, &solvers)?;
        Ok(match self.mark(&key, solver, outcomes.pop().expect("each solver has an outcome"))? {
            Mark::Fault(fault) => Some(fault),
            _ => None,
        })
    }

    fn solve<'c>(
        &mut self,
        case: &'c Case,
        given: Option<&'c Json>,
        solvers: &[&str],
    ) -> Result<(Vec<Outcome>, Key<'c>)> {
        self.worker.load(self.problem.name, &[case.to_json()]);
        solvers.iter().for_each(|solver| self.worker.queue(Task::solve(solver)));
        let mut key = Key { case, given, by_reference: None, limit: self.limit };
        let mut outcomes = Vec::new();
        if solvers.first().is_some_and(|first| *first == self.problem.reference().name) {
            let outcome = self.worker.next(self.limit.saturating_mul(REFERENCE_ALLOWANCE))?;
            if let Ok(done) = &outcome {
                key.by_reference = Some(done.answers[0].clone());
                key.limit = self.limit.max(done.time.saturating_mul(SLOWEST_RATIO));
            }
            outcomes.push(outcome);
        }
        while outcomes.len() < solvers.len() {
            outcomes.push(self.worker.next(key.limit)?);
        }
        Ok((outcomes, key))
    }

    /// An answer is held to the given one, or else to the reference's. With neither to go by, as
    /// for the reference itself, it is held to the problem's laws.
    fn mark(&mut self, key: &Key, solver: &str, outcome: Outcome) -> Result<Mark> {
        let is_reference = solver == self.problem.reference().name;
        let expected = key.given.or(key.by_reference.as_ref());
        let got = match outcome {
            Ok(mut done) => done.answers.remove(0),
            Err(Stop::Declined) => return Ok(Mark::Declined),
            Err(stop) => return Ok(Mark::Fault(Fault::stopped(&stop, expected))),
        };
        Ok(match expected {
            Some(expected) if !key.case.is_right(expected, &got) => Mark::Fault(Fault {
                kind: Kind::WrongAnswer,
                expected: Some(expected.clone()),
                got: Some(got),
                detail: match &key.by_reference {
                    Some(answer) if !is_reference && !key.case.is_right(expected, answer) => {
                        format!("the reference gives {answer}, so check the expected value too")
                    }
                    _ => String::new(),
                },
                rests_on_reference: key.given.is_none() && !is_reference,
            }),
            Some(_) if !is_reference || key.given.is_some() => Mark::Agreed,
            _ => match self.broken_law(key.case, solver, &got, key.limit)? {
                Some(fault) => Mark::Fault(fault),
                None if is_reference => Mark::Agreed,
                None => Mark::Unjudged(got),
            },
        })
    }

    fn broken_law(
        &mut self,
        case: &Case,
        solver: &str,
        got: &Json,
        limit: Duration,
    ) -> Result<Option<Fault>> {
        for relative in if self.apply_laws { case.relatives() } else { Vec::new() } {
            let input = relative.case.to_json();
            self.worker.load(self.problem.name, std::slice::from_ref(&input));
            let fault = match self.worker.run(Task::solve(solver), limit)? {
                Err(Stop::Declined) => continue,
                Ok(done) if (relative.holds)(got, &done.answers[0]) => continue,
                Ok(done) => Fault {
                    kind: Kind::WrongAnswer,
                    expected: None,
                    got: Some(got.clone()),
                    detail: format!("{}, but {input} gives {}", relative.law, done.answers[0]),
                    rests_on_reference: false,
                },
                Err(stop) => Fault {
                    detail: format!("{stop}, on the related case {input}"),
                    ..Fault::stopped(&stop, None)
                },
            };
            return Ok(Some(fault));
        }
        Ok(None)
    }
}
