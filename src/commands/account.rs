//! One problem's entries in the ledger, and the rules that several commands settle them by.

use crate::{
    catalog::{LeftOut, ProblemEntry, SolverEntry},
    engine::{
        lab::Lab,
        ledger::{Ledger, State},
    },
    results::{Dispute, Failure},
};

pub(super) const NO_TIME: &str = "--budget left no time for it";

#[derive(Clone, Copy)]
pub(super) struct Account<'a> {
    ledger: &'a Ledger,
    problem: &'a ProblemEntry,
}

impl<'a> Account<'a> {
    /// A file that could not be made into a solver is owed by every command.
    pub fn open(lab: Lab<'a>, problem: &'a ProblemEntry) -> Self {
        let account = Self { ledger: lab.ledger, problem };
        for LeftOut { name, reason, is_optional } in &problem.left_out {
            let state = if *is_optional { State::Exempt } else { State::NotJudged };
            account.enter(name, "", state(reason.clone()));
        }
        account
    }

    pub fn enter(self, solver: &str, part: &str, state: State) {
        self.ledger.enter([&self.problem.name, solver, part], state);
    }

    pub fn owe(self, solvers: &[&SolverEntry], part: &str) {
        solvers.iter().for_each(|solver| self.enter(&solver.name, part, State::Owed));
    }

    /// For a part that a `rule` leaves out. A brute force need not have any other result.
    pub fn waive(self, solver: &SolverEntry, part: &str, rule: &str) {
        let state = if self.problem.is_brute_force(solver) { State::Exempt } else { State::Waived };
        self.enter(&solver.name, part, state(rule.into()));
    }

    /// A compiled solver says for itself which sizes it is meant for. One that the user has brought must take some.
    pub fn decline(self, solver: &SolverEntry, part: &str) {
        const RULE: &str = "it declines such inputs as too large";
        match solver.runner() {
            Some(_) => self.enter(&solver.name, part, State::Exempt(RULE.into())),
            None => self.waive(solver, part, RULE),
        }
    }

    /// For answers that nothing could confirm.
    pub fn leave_unverified(self, solver: &SolverEntry, part: &str) {
        self.waive(solver, part, "there is no second answer to check its own against");
    }

    pub fn record(self, failures: &[Failure], disputes: &[Dispute]) {
        for failure in failures {
            self.enter(&failure.solver, "", State::Finding(failure.kind.to_string()));
        }
        for dispute in disputes {
            let state = match dispute.is_finding() {
                true => State::Finding("solvers disagree".into()),
                // Any other reading says for itself how to settle it.
                false if self.problem.doubts.unread.is_empty() && !self.problem.doubts.rests_on_statement => {
                    State::NotJudged("cannot tell whose fault the dispute is. Settle it as it says".into())
                }
                false => State::NotJudged("cannot tell whose fault the dispute is. Settle it as it says, or say what is valid with `assume` in a brute force, and what is right with a checker".into()),
            };
            let parties = self.problem.solvers.iter().filter(|own| dispute.involves(&own.name));
            parties.for_each(|solver| self.enter(&solver.name, "", state.clone()));
        }
    }
}
