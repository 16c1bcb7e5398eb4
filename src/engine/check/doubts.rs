//! Keeps a failure from being held against a solver where our reading of a statement may be at fault.

use crate::{
    catalog::{Build, Doubts, ProblemEntry, SolverEntry, TestCase},
    engine::{examiner::Examiner, lab::Lab},
    error::Result,
    json::Json,
    results::{Dispute, Failure, Kind},
    thresholds::check::DIGITS_OF_OVERFLOW,
    worker::{Load, Stop, Task},
};

/// The failure as a dispute, if there is such a doubt. `found` is the case that it was first seen on.
pub(super) fn dispute(
    lab: Lab,
    problem: &ProblemEntry,
    (solver, found): (&SolverEntry, &TestCase),
    failure: &Failure,
) -> Result<Option<Dispute>> {
    let answers = failure.expected.as_ref().zip(failure.got.as_ref()).map(<[_; 2]>::from);
    let mut unread = problem.doubts.about(&shrunk(problem, found, failure), answers);
    if unread.is_empty() && found.expected.is_none() {
        unread.extend(sign_of_invalid_input(lab, problem, solver, failure)?.map(String::from));
    }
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
        in_text: failure.has_answers_for_show,
        difference: None,
        unread,
    }))
}

/// The case that the failure shows.
fn shrunk(problem: &ProblemEntry, found: &TestCase, failure: &Failure) -> TestCase {
    let case = (problem.schema.parse_case)(failure.input.text());
    TestCase { case: case.unwrap_or_else(|_| found.case.clone()), ..found.clone() }
}

/// The most digits of any whole number in the answer.
fn most_digits(answer: &Json) -> usize {
    let words = answer.text().split(|c: char| "[], -".contains(c));
    let numbers = words.filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    numbers.map(str::len).max().unwrap_or(0)
}

/// A statement need not say all that its judge's inputs keep to, and a promise on the answer may have gone unchecked.
fn sign_of_invalid_input(
    lab: Lab,
    problem: &ProblemEntry,
    solver: &SolverEntry,
    failure: &Failure,
) -> Result<Option<&'static str>> {
    let Doubts { rests_on_statement, allows_answer, .. } = &problem.doubts;
    if *rests_on_statement && problem.is_reference(solver) {
        return Ok(Some(
            "The reference has no proper answer, so the statement may rule this input out.",
        ));
    }
    let is_unanswered = *rests_on_statement && failure.expected.is_none();
    if !is_unanswered && allows_answer.is_none() {
        return Ok(None);
    }
    let others = outcomes_of_others(lab, problem, solver, failure)?;
    let mut given = failure.got.iter().chain(others.iter().flatten());
    let is_proper = |answer: &Json| (problem.schema.parse_answer)(answer.text()).is_ok();
    if let Some(allows) = allows_answer
        && (given.clone().any(|answer| !allows(answer))
            || failure.expected.iter().any(|answer| most_digits(answer) >= DIGITS_OF_OVERFLOW))
    {
        return Ok(Some(
            "The true answer may be beyond its promised bounds, and then this input is not valid. A brute force in Python would tell, as its numbers do not overflow.",
        ));
    }
    if !is_unanswered {
        return Ok(None);
    }
    if given.any(|answer| !is_proper(answer) && most_digits(answer) > 9) {
        return Ok(Some(
            "An answer does not fit its type, so the statement may rule this input out.",
        ));
    }
    let says_nothing = |outcome: &Result<Json, Stop>| match outcome {
        Err(Stop::Timeout(_)) => failure.kind != Kind::Timeout,
        outcome => matches!(outcome, Err(Stop::Declined)),
    };
    let have_all_failed =
        !others.iter().flatten().any(is_proper) && !others.iter().all(says_nothing);
    Ok(have_all_failed
        .then_some("No solution has a proper answer, so the statement may rule this input out."))
}

/// The brute force is not asked. If it has not answered already it is too slow, which says nothing.
fn outcomes_of_others(
    lab: Lab,
    problem: &ProblemEntry,
    solver: &SolverEntry,
    failure: &Failure,
) -> Result<Vec<Result<Json, Stop>>> {
    let (mut examiner, load) =
        (Examiner::new(lab, Build::Strict), Load::new(&problem.name, vec![failure.input.clone()]));
    let is_other = |other: &&SolverEntry| other.name != solver.name && !problem.is_reference(other);
    let each = problem.solvers.iter().filter(is_other).map(|other| {
        let outcome = examiner.run(other, &load, Task::SOLVE, lab.settings.limit)?;
        Ok(outcome.map(|mut done| done.answers.remove(0)))
    });
    each.collect()
}
