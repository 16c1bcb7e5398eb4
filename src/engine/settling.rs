//! What becomes of a solver that gave the sampler no sample, or whose answers are in dispute.

use super::{
    check::{self, Checked},
    oracle::{Fault, Mark, Oracle},
    plan::Plan,
    sampler::{Sampler, Setback},
};
use crate::{
    catalog::{Role, SolverEntry},
    error::Result,
    progress::Silent,
    results::{RowState, Shrinking},
    worker::Stop,
};

impl Sampler<'_> {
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
            _ if matches!(solver.role, Role::Baseline | Role::Superseded) => {
                return Ok(RowState::Failed);
            }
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
                self.examiner.consult(oracle, self.settings.limit.for_reference())?;
            }
            if oracle.expected(index).is_none() {
                self.disputes.push(dispute);
            }
        }
        let mut wrong = Vec::new();
        for index in 0..oracle.batch.len() {
            for (name, got) in oracle.unjudged_answers(index).to_vec() {
                if let Some(solver) = solvers.iter().find(|solver| solver.name == name)
                    && self.standing(&name) != RowState::Failed
                    && let Mark::Fault(fault) = oracle.mark(index, solver, &got)?
                    && self.settle(oracle, solver, Setback::Wrong(index, fault))?
                        == RowState::Failed
                {
                    wrong.push(name);
                }
            }
        }
        Ok(wrong)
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
