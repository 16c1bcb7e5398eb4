//! Keeps a failure from being held against a solver where our reading of a statement may be at fault.

use crate::{
    catalog::{Build, ProblemEntry, SolverEntry, TestCase},
    engine::{examiner::Examiner, lab::Lab},
    error::Result,
    json::Json,
    results::{Dispute, Failure, Kind},
    worker::{Load, Stop, Task},
};

/// The failure as a dispute, if there is such a doubt. `found` is the case that it was first seen on.
pub(super) fn dispute(
    lab: Lab,
    problem: &ProblemEntry,
    (solver, found): (&SolverEntry, &TestCase),
    failure: &Failure,
) -> Result<Option<Dispute>> {
    let unread = if !problem.may_blame(found, failure.kind) {
        problem.doubts.unread.clone()
    } else if problem.doubts.rests_on_statement && found.expected.is_none() {
        Vec::from_iter(sign_of_invalid_input(lab, problem, solver, failure)?.map(String::from))
    } else {
        Vec::new()
    };
    let other = match (&found.expected, &problem.reference) {
        (None, Some(reference)) => reference.name.as_str(),
        _ => "the example",
    };
    let expected = failure
        .expected
        .clone()
        .filter(|_| other != solver.name)
        .map(|answer| (other.into(), answer));
    let got = failure
        .got
        .clone()
        .unwrap_or_else(|| Json::of(&serde_json::json!({"stopped": failure.detail})));
    Ok((!unread.is_empty()).then(|| Dispute {
        problem: problem.name.clone(),
        input: failure.input.clone(),
        origin: failure.origin.clone(),
        answers: expected.into_iter().chain([(solver.name.clone(), got)]).collect(),
        shown: failure.shown.clone(),
        unread,
    }))
}

/// A statement need not say all that its judge's inputs keep to.
fn sign_of_invalid_input(
    lab: Lab,
    problem: &ProblemEntry,
    solver: &SolverEntry,
    failure: &Failure,
) -> Result<Option<&'static str>> {
    if problem.is_reference(solver) {
        return Ok(Some(
            "The reference has no proper answer, so the statement may rule this input out.",
        ));
    }
    if failure.expected.is_some() {
        return Ok(None);
    }
    let is_proper = |answer: &Json| (problem.schema.parse_answer)(answer.text()).is_ok();
    let is_too_large = |answer: &Json| {
        let mut words = answer.text().split(|c: char| "[], -".contains(c));
        !is_proper(answer)
            && words.any(|word| word.len() > 9 && word.bytes().all(|byte| byte.is_ascii_digit()))
    };
    if failure.got.as_ref().is_some_and(is_too_large) {
        return Ok(Some(
            "The answer does not fit its type, so the statement may rule this input out.",
        ));
    }
    let (mut examiner, load) =
        (Examiner::new(lab, Build::Strict), Load::new(&problem.name, vec![failure.input.clone()]));
    let mut has_sign = false;
    // A brute force that has not answered is too slow, which says nothing.
    for other in problem
        .solvers
        .iter()
        .filter(|other| other.name != solver.name && !problem.is_reference(other))
    {
        match examiner.run(other, &load, Task::SOLVE, lab.settings.limit)? {
            Ok(done) if is_too_large(&done.answers[0]) => {
                return Ok(Some(
                    "Another solution's answer does not fit its type, so the statement may rule this input out.",
                ));
            }
            Ok(done) if is_proper(&done.answers[0]) => return Ok(None),
            Err(Stop::Declined) => {}
            Err(Stop::Timeout(_)) if failure.kind != Kind::Timeout => {}
            _ => has_sign = true,
        }
    }
    Ok(has_sign
        .then_some("No solution has a proper answer, so the statement may rule this input out."))
}
