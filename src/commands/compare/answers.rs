//! Holds the new side to the old side's answers.
//!
//! A check holds solvers to the new reference, and so cannot see an edit that changes the reference
//! itself. This runs the same check with the old code as the reference.

use std::sync::Arc;

use super::comparer::Comparer;
use crate::{
    catalog::{Build, ProblemEntry, Reference, ReferenceKind, Role, SolverEntry, TestCase},
    engine::{
        batch::Batch,
        check::{self, Checked},
        examiner::Examiner,
        lab::Lab,
        oracle::{Mark, Oracle},
        plan::Plan,
        settings::Settings,
    },
    error::{Error, Result},
    results::{ChangedAnswer, Check, Failure, Kind},
};

const RANDOM_CASES: u64 = 400;

impl Comparer<'_> {
    /// Looks at the reference, and at each solver that `check` could not always hold to it. `timed` are
    /// the instances that will be timed.
    pub fn compare_answers(
        &mut self,
        problem: &ProblemEntry,
        check: &Check,
        timed: &[TestCase],
    ) -> Result<()> {
        let unjudged = check
            .solvers
            .iter()
            .filter(|row| {
                row.unjudged > 0
                    || problem.solver(&row.solver).is_ok_and(|solver| solver.is_heuristic)
            })
            .map(|row| &row.solver);
        let fixed = problem.inputs.fixed()?.into_iter().filter(|test| test.expected.is_none());
        let problem = &mut problem.clone();
        problem.inputs.set_fixed(fixed.chain(timed.iter().cloned()).collect());
        for name in problem.reference.iter().map(|own| &own.name).chain(unjudged) {
            if check.failures.iter().all(|failure| failure.solver != *name) {
                self.hold_to_old(problem, name, Some(RANDOM_CASES))?;
            }
        }
        Ok(())
    }

    /// For a batch on which the old side was found wrong: it may be the reference that has changed.
    pub fn compare_answers_on(&mut self, oracle: &Oracle) -> Result<()> {
        let problem = &mut oracle.problem.clone();
        problem.inputs.set_fixed(oracle.batch.cases.clone());
        let name =
            problem.reference.as_ref().filter(|_| !self.sides.superseded.contains(&problem.name));
        name.map_or(Ok(()), |own| self.hold_to_old(problem, &own.name, Some(0)))
    }

    fn hold_to_old(
        &mut self,
        problem: &ProblemEntry,
        name: &str,
        random: Option<u64>,
    ) -> Result<()> {
        let Some([old, new]) = self
            .sides
            .of(&problem.name, name)
            .filter(|[old, new]| !Arc::ptr_eq(&old.builds, &new.builds))
        else {
            return Ok(());
        };
        let solvers = vec![
            SolverEntry { role: Role::Contender, is_heuristic: false, ..old },
            SolverEntry { role: Role::Contender, is_heuristic: false, ..new },
        ];
        let kind = problem
            .reference
            .clone()
            .filter(|own| own.name == name)
            .map_or(ReferenceKind::Dedicated, |own| own.kind);
        let duel = &ProblemEntry {
            reference: Some(Reference { name: solvers[0].name.clone(), kind }),
            solvers,
            left_out: Vec::new(),
            ..problem.clone()
        };
        let settings = &Settings { apply_laws: false, ..self.options.lab.settings.clone() };
        let checked = Checked { solvers: &[&duel.solvers[1]], excuse_known_wrong: false };
        let plan = Plan::generated(duel, self.options.seed, random)?;
        let mut check = check::run(Lab { settings, ..self.options.lab }, &plan, checked)?;
        let Some(failure) = check
            .failures
            .pop_if(|failure| failure.solver == name && failure.kind == Kind::WrongAnswer)
        else {
            return Ok(());
        };

        let by_flag = self.options.accepts_answers.then(|| "--accept-answers accepts this".into());
        let is_exact = problem.solver(name).is_ok_and(|solver| !solver.is_heuristic);
        let accepted = self.witness(problem, &failure)?.filter(|_| is_exact).map(|witness| {
            format!("{witness} gave the new answer before as well, so the old one was wrong")
        });
        let Failure {
            problem, solver, input, pasted, in_text, expected: old, got: new, saved, ..
        } = failure;
        self.sides.superseded.insert(problem.clone());
        self.result.changed_answers.push(ChangedAnswer {
            problem,
            solver,
            input,
            pasted,
            in_text,
            old,
            new,
            saved,
            accepted: accepted.or(by_flag),
        });
        Ok(())
    }

    /// Another solver that has passed the check, and whose old code gives the new answer.
    fn witness(&self, problem: &ProblemEntry, failure: &Failure) -> Result<Option<String>> {
        let case = (problem.schema.parse_case)(failure.input.text()).map_err(Error::Usage)?;
        let test = TestCase { expected: failure.got.clone(), ..TestCase::new(case, String::new()) };
        let has_passed = |solver: &&SolverEntry| {
            self.result
                .checks
                .iter()
                .any(|check| check.problem == problem.name && check.passed(&solver.name))
        };
        for solver in problem
            .contenders()
            .filter(has_passed)
            .filter(|solver| solver.name != failure.solver && !solver.is_heuristic)
        {
            if let Some([old, _]) = self.sides.of(&problem.name, &solver.name) {
                let oracle = &mut Oracle::new(problem, Batch::new(problem, vec![test.clone()]));
                if let [Mark::Agreed] = Examiner::new(self.options.lab, Build::Plain)
                    .examine(oracle, &SolverEntry { role: Role::Baseline, ..old })?[..]
                {
                    return Ok(Some(solver.name.clone()));
                }
            }
        }
        Ok(None)
    }
}
