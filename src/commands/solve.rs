//! What is the answer? Nothing is judged, and there is no time limit.

use crate::{
    catalog::{ProblemEntry, SolverEntry, TestCase},
    engine::{examiner::Examiner, ledger::State, limit::Limit},
    error::{Error, Result},
    json::Json,
    worker::{Load, Stop, Task},
};

/// The named solver if it takes the case. With none named, the first that does, from the preferred one on.
pub(crate) fn choose<'a>(
    problem: &'a ProblemEntry,
    named: Option<&'a SolverEntry>,
    test: &TestCase,
) -> Result<&'a SolverEntry> {
    let accepts = |solver: &&SolverEntry| solver.accepts(&test.case);
    // Nothing has vouched for a folder's other solvers.
    let first = problem.reference().filter(|reference| problem.is_brute_force(reference));
    let mut trusted = first
        .into_iter()
        .chain([problem.preferred()?])
        .chain(problem.contenders())
        .chain(problem.reference());
    let cause = match (named, trusted.find(accepts)) {
        (Some(named), _) if accepts(&named) => return Ok(named),
        (None, Some(able)) => return Ok(able),
        (Some(named), Some(able)) => {
            format!("this case is too large for {}. Use --solver {}", named.name, able.name)
        }
        (_, None) => "this case is too large for every solver".into(),
    };
    Err(Error::in_file(&test.origin, cause))
}

/// The answer, or how the solver failed.
pub(crate) fn run(
    problem: &ProblemEntry,
    solver: &SolverEntry,
    test: &TestCase,
    examiner: &mut Examiner,
) -> Result<Result<Json, Stop>> {
    let load = Load::new(&problem.name, vec![test.case.to_json()]);
    let outcome = examiner.run(solver, &load, Task::SOLVE, Limit::NONE)?;
    let state = match &outcome {
        Ok(_) => State::Passed,
        Err(stop) if stop.is_failure() && !stop.is_excused() => State::Finding("no answer".into()),
        Err(stop) => State::NotJudged(stop.to_string()),
    };
    examiner.lab.ledger.enter([&problem.name, &solver.name, ""], state);
    match outcome {
        Err(Stop::Declined) => {
            Err(Error::in_file(&test.origin, format!("{} cannot be given this case", solver.name)))
        }
        // Languages write an empty list or a whole real number in their own ways.
        outcome => Ok(outcome.map(|mut done| {
            let answer = done.answers.remove(0);
            (problem.schema.parse_answer)(answer.text()).unwrap_or(answer)
        })),
    }
}
