//! Why does it go wrong? For a problem with no picture: what each solver answers and prints on one input.

use super::account::Account;
use crate::{
    catalog::{Build, ProblemEntry, SolverEntry, TestCase},
    engine::{
        batch::Batch,
        examiner::Examiner,
        lab::Lab,
        ledger::State,
        oracle::{Fault, Mark, Oracle},
    },
    error::Result,
    results::{Ending, Replay, Replayed, Shrinking},
    worker::{Stop, Task},
};

pub(crate) fn run(
    lab: Lab,
    problem: &ProblemEntry,
    test: &TestCase,
    solvers: &[&SolverEntry],
) -> Result<Replay> {
    let mut examiner = Examiner::new(lab, Build::Strict);
    let account = Account::open(lab, problem);
    account.owe(solvers, &on(test));
    let oracle = &mut Oracle::new(problem, Batch::new(problem, vec![test.clone()]));
    examiner.consult(oracle, lab.settings.limit.for_reference())?;

    let mut runs = Vec::new();
    for solver in solvers {
        let outcome = examiner.run(solver, &oracle.batch.load, Task::SOLVE, lab.settings.limit)?;
        let answer = outcome.map(|mut done| done.answers.remove(0));
        let mark = match &answer {
            Ok(got) => oracle.mark(0, solver, got)?,
            Err(Stop::Declined) => Mark::Declined,
            Err(stop) => Mark::Fault(Fault::stopped(stop, None)),
        };
        let (ending, detail) = match mark {
            Mark::Agreed => (Ending::Right, String::new()),
            Mark::Unjudged => (Ending::Unjudged, String::new()),
            Mark::Declined => (Ending::Skipped, String::new()),
            Mark::Fault(fault) => {
                let ending = match answer {
                    _ if fault.is_excused() || !fault.is_certain(problem, test) => Ending::Unjudged,
                    Ok(_) => Ending::Wrong,
                    Err(_) => Ending::Failed,
                };
                (ending, fault.into_failure(problem, solver, test, Shrinking::NotShrunk).detail)
            }
        };
        settle(account, solver, test, ending, Some(&*detail).filter(|own| !own.is_empty()));
        let printed = examiner.printed(problem, solver, &test.case.to_json(), answer.is_err())?;
        let answer =
            answer.ok().map(|got| (problem.schema.parse_answer)(got.text()).unwrap_or(got));
        runs.push(Replayed { solver: solver.name.clone(), ending, answer, detail, printed });
    }
    Ok(Replay {
        title: test.origin.clone(),
        input: test.case.to_json(),
        shown: test.case.shown().or(test.case.pasted()),
        expected: oracle.expected(0).cloned(),
        in_text: test.case.is_answered_in_text(),
        runs,
    })
}

pub(super) fn on(test: &TestCase) -> String {
    format!("on {}", test.origin)
}

/// The job is to show what a solver does, even if nothing can confirm that. A fault with a `doubt` is not judged.
pub(super) fn settle(
    account: Account,
    solver: &SolverEntry,
    test: &TestCase,
    ending: Ending,
    doubt: Option<&str>,
) {
    let state = match (ending, doubt) {
        (Ending::Wrong | Ending::Failed, _) if solver.is_known_wrong() => State::Passed,
        (Ending::Wrong, _) => State::Finding("wrong answer".into()),
        (Ending::Failed, _) => State::Finding("no answer".into()),
        (Ending::Unjudged, Some(doubt)) => {
            State::NotJudged(format!("it may not be to blame for this: {doubt}"))
        }
        (Ending::Right | Ending::Unjudged | Ending::Skipped, _) => State::Passed,
    };
    account.enter(&solver.name, &on(test), state);
}
