//! Why does it go wrong? For a problem with no picture: what each solver answers and prints on one input.

use crate::{
    catalog::{ProblemEntry, SolverEntry, TestCase},
    engine::{
        batch::Batch,
        examiner::Examiner,
        oracle::{Fault, Mark, Oracle},
        settings::Settings,
    },
    error::Result,
    results::{Ending, Replay, Replayed, Shrinking},
    worker::{Stop, Task},
};

pub(crate) fn run(
    problem: &ProblemEntry,
    test: &TestCase,
    solvers: &[&SolverEntry],
    settings: &Settings,
) -> Result<Replay> {
    let mut examiner = Examiner::strict(settings);
    let oracle = &mut Oracle::new(problem, Batch::new(problem, vec![test.clone()]));
    examiner.consult(oracle, settings.limit.for_reference())?;

    let mut runs = Vec::new();
    for solver in solvers {
        let outcome = examiner.run(solver, &oracle.batch.load, Task::SOLVE, settings.limit)?;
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
                    _ if fault.is_excused || !problem.may_blame(test, fault.kind) => {
                        Ending::Unjudged
                    }
                    Ok(_) => Ending::Wrong,
                    Err(_) => Ending::Failed,
                };
                (ending, fault.into_failure(problem, solver, test, Shrinking::NotShrunk).detail)
            }
        };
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
