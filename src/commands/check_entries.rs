//! What a check owes: each solver on the given cases, on generated ones, and at the largest size.

use super::account::Account;
use crate::{
    catalog::SolverEntry,
    engine::{lab::Lab, ledger::State, plan::Plan},
    report::units,
    results::{Check, Coverage, Part, Standing, Status},
};

pub(super) struct CheckEntries<'a> {
    account: Account<'a>,
    plan: &'a Plan<'a>,
    solvers: Vec<&'a SolverEntry>,
}

impl<'a> CheckEntries<'a> {
    pub fn open(lab: Lab<'a>, plan: &'a Plan, solvers: &[&'a SolverEntry]) -> Self {
        // A brute force only vouches for the others, unless there are none.
        let is_owed =
            |solver: &&SolverEntry| solvers.len() == 1 || !plan.problem.is_brute_force(solver);
        let solvers = solvers.iter().copied().filter(is_owed).collect();
        let entries = Self { account: Account::open(lab, plan.problem), plan, solvers };
        entries.parts().for_each(|(_, part)| entries.account.owe(&entries.solvers, part));
        entries
    }

    fn parts(&self) -> impl Iterator<Item = (Part, &'static str)> {
        let generates = self.plan.is_generated && !self.plan.problem.inputs.families.is_empty();
        let all = [
            (Part::Given, "on the given cases", self.plan.given_cases() > 0 || !generates),
            (Part::Generated, "on generated cases", generates),
            (Part::Largest, "at the largest size", generates),
        ];
        all.into_iter().filter_map(|(part, words, is_owed)| is_owed.then_some((part, words)))
    }

    pub fn pay(&self, check: &Check) {
        let Self { account, plan, .. } = *self;
        account.record(&check.failures, &check.disputes);
        for name in &check.uncaught {
            account.enter(
                name,
                "",
                State::Finding("it is known to be wrong, but no case shows that".into()),
            );
        }
        let advice = plan
            .problem
            .inputs
            .advice_on_answers
            .unwrap_or("Add a brute force brute.*, or answers NAME.ans");
        let is_alone =
            format!("no answer could be checked: there is nothing to check it against. {advice}");
        for solver in &self.solvers {
            let Some(row) = check.solvers.iter().find(|row| row.solver == solver.name) else {
                continue;
            };
            let doubt = match (row.status, &row.note) {
                // Other shards have all its cases.
                _ if plan.is_empty_shard() => None,
                (_, Some(note)) => Some(note.as_str()),
                (Status::CannotTell, _) if !check.failures.is_empty() => {
                    Some("the reference has failed")
                }
                (Status::CannotTell, _)
                    if plan.problem.reference().is_none() && check.disputes.is_empty() =>
                {
                    Some(&*is_alone)
                }
                (Status::CannotTell, _) => {
                    Some("no answer could be checked: the cases are too large for the reference")
                }
                _ => {
                    self.parts().for_each(|part| self.pay_part(check, (solver, row), part));
                    continue;
                }
            };
            match doubt {
                Some(_) if check.disputes.iter().any(|dispute| dispute.involves(&solver.name)) => {}
                Some(why) => account.enter(&solver.name, "", State::NotJudged(why.into())),
                None => self
                    .parts()
                    .for_each(|(_, part)| account.enter(&solver.name, part, State::Passed)),
            }
        }
    }

    fn pay_part(
        &self,
        check: &Check,
        (solver, row): (&SolverEntry, &Standing),
        (part, words): (Part, &str),
    ) {
        let Self { account, plan, .. } = *self;
        let counts @ Coverage { agreed, declined, unjudged, .. } = row.parts[part as usize];
        let enter = |state| account.enter(&solver.name, words, state);
        let has_others =
            check.solvers.iter().filter(|own| own.parts[part as usize].unjudged > 0).count() > 1;
        let unverified = match (plan.problem.reference(), has_others) {
            (Some(_), true) => {
                "the reference cannot answer that in time, so the solvers were compared only with each other"
            }
            (Some(_), false) => {
                "the reference cannot answer that in time, so only time and crashes were checked"
            }
            (None, _) => "nothing gives the right answer, so only time and crashes were checked",
        };
        let is_held_to_others = has_others && plan.problem.reference().is_none();
        match part {
            _ if row.status == Status::WrongAsExpected => enter(State::Passed),
            Part::Given if counts.all() < plan.given_cases() => {}
            Part::Largest if !check.tried_every_size => {}
            Part::Generated if check.has_one_generated_input => enter(State::NotJudged(
                "the generator gives the same input for every seed. Seed it from its first argument".into(),
            )),
            _ if agreed > 0 || (unjudged > 0 && is_held_to_others) => {
                enter(State::Passed);
                if part != Part::Generated && unjudged > 0 && !is_held_to_others {
                    let some = units::some(unjudged, if part == Part::Given { "given case" } else { "large case" });
                    account.waive(solver, &format!("on {some}"), unverified);
                }
            }
            _ if unjudged > 0 => account.waive(solver, words, unverified),
            _ if declined > 0 && plan.is_whole() => account.waive(solver, words, "it declined every case as too large"),
            _ if declined > 0 => account.decline(solver, words),
            _ if plan.is_limited_by_flags() => account.waive(solver, words, "--cases or --shard leaves that out"),
            // Where all inputs are of one size, they all count as the largest.
            Part::Generated if row.parts[Part::Largest as usize].all() > 0 => enter(State::Passed),
            Part::Largest => account.waive(solver, words, "no valid input of that size could be drawn"),
            _ => {}
        }
    }
}
