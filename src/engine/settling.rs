//! What becomes of a solver that gave the sampler no sample, or whose answers are in dispute.

use super::{
    check::{self, Checked},
    lab::Lab,
    ledger::State,
    oracle::{Fault, Mark, Oracle, explained},
    plan::Plan,
    sampler::{NoSample, Sampler},
};
use crate::{
    catalog::{Build, Role, SolverEntry},
    error::Result,
    progress::Silent,
    results::{Kind, RowState, Shrinking},
    worker::Stop,
};

impl Sampler<'_> {
    /// Turns the cause of a missing sample into a finding where it is one, and says what becomes of the solver's row.
    ///
    /// A check of the batch finds the instance at fault and shrinks it. If it is the reference that
    /// turns out wrong, the failure is the reference's.
    pub fn settle(
        &mut self,
        oracle: &Oracle,
        solver: &SolverEntry,
        cause: NoSample,
    ) -> Result<RowState> {
        let (index, fault) = match cause {
            NoSample::Error(error) => return Err(error),
            NoSample::Stopped(Stop::Declined) => return Ok(RowState::Skipped),
            NoSample::Stopped(stop) if oracle.problem.is_brute_force(solver) => {
                if oracle.problem.doubts.unread.is_empty() {
                    self.examiner.require_too_large(solver, &oracle.batch.load, stop)?;
                }
                return Ok(RowState::Skipped);
            }
            _ if matches!(solver.role, Role::Baseline | Role::Superseded) => {
                return Ok(RowState::Failed);
            }
            NoSample::Stopped(Stop::Timeout(_)) if self.has_failed(&solver.name, true) => {
                return Ok(RowState::Failed);
            }
            NoSample::Wrong(index, fault) => (index, *fault),
            NoSample::Stopped(stop) => {
                let detail = format!("{stop}, somewhere in the batch that begins with this input");
                (0, Fault { detail, ..Fault::stopped(&stop, oracle.expected(0)) })
            }
        };
        let plan = Plan::given(oracle.problem, oracle.batch.cases.clone());
        let checked = Checked { solvers: &[solver], excuse_known_wrong: false };
        let mut check = check::run(Lab { progress: &Silent, ..self.lab }, &plan, checked)?;
        if let Some(excuse) = check
            .solvers
            .iter()
            .find_map(|row| row.note.as_ref().filter(|_| row.solver == solver.name))
        {
            self.lab
                .ledger
                .enter([&oracle.problem.name, &solver.name, ""], State::NotJudged(excuse.clone()));
            return Ok(RowState::Unverified);
        }
        let is_doubtful = check.disputes.iter().any(|dispute| !dispute.is_finding())
            || !fault.is_certain(oracle.problem, &oracle.batch.cases[index]);
        if is_doubtful && check.failures.is_empty() {
            self.lab.progress.note(&format!(
                "{} is not timed on {}: it goes wrong on an input that may not be valid",
                solver.name, oracle.batch.name
            ));
            self.disputes.append(&mut check.disputes);
            return Ok(RowState::Unverified);
        }
        // A check runs no function in a fork, so the fork may have been at fault.
        if check.failures.is_empty()
            && self.examiner.setup().may_fork
            && solver.builds.get(Build::Plain)?.can_fork
        {
            let why = format!(
                "it went wrong in a fork of the interpreter, and not without one: {}",
                fault.kind
            );
            self.lab.ledger.enter([&oracle.problem.name, &solver.name, ""], State::NotJudged(why));
            return Ok(RowState::Unverified);
        }
        let failure = check.failures.pop().unwrap_or_else(|| {
            let failure = fault.into_failure(
                oracle.problem,
                solver,
                &oracle.batch.cases[index],
                Shrinking::NotRepeatable,
            );
            self.lab.settings.replays.saved(oracle.problem, failure, solver, self.lab.progress)
        });
        let state =
            if failure.solver == solver.name { RowState::Failed } else { RowState::Unverified };
        if !self.has_failed(&failure.solver, false)
            && !self.has_failed(&failure.solver, failure.kind == Kind::Timeout)
        {
            self.failures.push(failure);
        }
        Ok(state)
    }

    /// Where `solvers` differ with no expected answer, asks the reference after all, however long it
    /// was expected to take. What it cannot decide is a dispute.
    ///
    /// Returns the solvers that it found wrong. A baseline may be one, though that is no finding.
    pub fn settle_disputes(
        &mut self,
        oracle: &mut Oracle,
        solvers: &[&SolverEntry],
    ) -> Result<Vec<String>> {
        for index in 0..oracle.batch.len() {
            let is_credible = |name: &str| {
                self.standing(name) == RowState::Timed
                    && solvers.iter().any(|solver| solver.name == name)
            };
            let Some(dispute) = oracle.dispute(index, is_credible)? else { continue };
            if oracle.reference_time.is_none() {
                self.examiner.consult(oracle, self.lab.settings.limit.for_reference())?;
            }
            if oracle.expected(index).is_none() {
                let (problem, test) = (oracle.problem, &oracle.batch.cases[index]);
                let mut parties = solvers.to_vec();
                parties.retain(|own| dispute.involves(&own.name));
                // On a smaller input, a reference might settle it after all. `check` does that.
                let smaller = match problem.reference() {
                    None => check::shrunk_dispute(self.lab, problem, &parties, test)?,
                    Some(_) => None,
                };
                self.disputes.push(smaller.map_or_else(|| explained(dispute, test), |own| own.1));
            }
        }
        let mut wrong = Vec::new();
        for index in 0..oracle.batch.len() {
            for (name, got) in oracle.unjudged_answers(index).to_vec() {
                if let Some(solver) = solvers.iter().find(|solver| solver.name == name)
                    && self.standing(&name) != RowState::Failed
                    && let Mark::Fault(fault) = oracle.mark(index, solver, &got)?
                    && self.settle(oracle, solver, NoSample::Wrong(index, fault.into()))?
                        == RowState::Failed
                {
                    wrong.push(name);
                }
            }
        }
        Ok(wrong)
    }

    pub fn has_found_something(&self) -> bool {
        !self.failures.is_empty() || !self.disputes.is_empty()
    }

    fn has_failed(&self, solver: &str, by_timeout: bool) -> bool {
        self.failures.iter().any(|failure| {
            failure.solver == solver && (failure.kind == Kind::Timeout) == by_timeout
        })
    }

    /// A finding on any batch takes a solver out of all of them, unless it was only too slow there.
    pub fn standing(&self, solver: &str) -> RowState {
        if self.has_failed(solver, false) {
            RowState::Failed
        } else if self.disputes.iter().any(|dispute| dispute.involves(solver)) {
            RowState::Unverified
        } else {
            RowState::Timed
        }
    }
}
