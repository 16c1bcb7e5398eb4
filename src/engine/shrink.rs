//! Makes a failing case small.

use std::time::{Duration, Instant};

use super::{examiner::Examiner, oracle::Fault, settings::Settings};
use crate::{
    api::{Case, Rng, Size},
    catalog::{ProblemEntry, SolverEntry},
    error::{Error, Result},
    import::cases::TestCase,
    results::{Failure, Kind, Shrinking},
};

const PATIENCE: Duration = Duration::from_secs(60);

/// Replaces the case by a simpler one that still fails, for as long as there is one.
///
/// What is reported has failed in a fresh process, or says that it has not.
pub(super) fn failure(
    problem: &ProblemEntry,
    solver: &SolverEntry,
    found: TestCase,
    fault: Fault,
    settings: &Settings,
) -> Result<Failure> {
    let as_found = |shrinking| Ok(fault.clone().into_failure(problem, solver, &found, shrinking));
    let unanswered = |case: &Case| TestCase::new(case.clone(), found.origin.clone());
    let mut examiner = Examiner::strict(settings);
    // A timeout has been repeated in a fresh process already.
    if fault.kind != Kind::Timeout && examiner.fault(problem, found.clone(), solver)?.is_none() {
        return as_found(Shrinking::NotRepeatable);
    }
    for (other, doubt) in &solver.doubts {
        if examiner.fault(problem, found.clone(), other)?.is_none() {
            return Err(Error::in_file(&solver.name, doubt));
        }
    }
    let is_wrong_answer = fault.kind == Kind::WrongAnswer;
    // Only the reference can judge smaller cases, so it must see the fault too.
    if is_wrong_answer
        && found.expected.is_some()
        && examiner.fault(problem, unanswered(&found.case), solver)?.is_none()
    {
        return as_found(Shrinking::Unfinished);
    }

    if !has_shrinker(problem, &found.case)? {
        return as_found(Shrinking::NotShrunk);
    }
    if !is_wrong_answer {
        examiner.limit = settings.limit.for_shrinking();
    }
    let (smallest, shrinking) = descend(&found.case, |candidate| {
        if problem.may_pose(&found.case) && !problem.may_pose(candidate) {
            return Ok(false);
        }
        let fault = examiner.fault(problem, unanswered(candidate), solver)?;
        // Runaway allocation is a crash or a timeout, whichever limit it meets first.
        Ok(fault.is_some_and(|fault| (fault.kind == Kind::WrongAnswer) == is_wrong_answer))
    })?;

    let Some(test) = smallest.as_ref().map(unanswered) else { return as_found(shrinking) };
    match Examiner::strict(settings).fault(problem, test.clone(), solver)? {
        Some(fault) => Ok(fault.into_failure(problem, solver, &test, shrinking)),
        None => as_found(Shrinking::Unfinished),
    }
}

/// An instance with no simpler version may be the smallest there is, so a few others are asked too.
fn has_shrinker(problem: &ProblemEntry, case: &Case) -> Result<bool> {
    let others = problem
        .families
        .iter()
        .map(|family| (family.generate)(Size::Judge, &mut Rng::new(0, "", 0)));
    for case in [Ok(case.clone())].into_iter().chain(others) {
        if case?.smaller().next().is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The simplest failing case that greedy descent finds, unless that is `start` itself.
///
/// After a success it goes on from the same place in the new list of candidates, as those before
/// have mostly just been tried. It ends when a whole list from the top brings nothing.
fn descend(
    start: &Case,
    mut fails: impl FnMut(&Case) -> Result<bool>,
) -> Result<(Option<Case>, Shrinking)> {
    let give_up = Instant::now() + PATIENCE;
    let (mut smallest, mut resume) = (None, 0);
    'descent: loop {
        let current = smallest.as_ref().unwrap_or(start).clone();
        for (place, candidate) in current.smaller().enumerate().skip(resume) {
            if Instant::now() > give_up {
                return Ok((smallest, Shrinking::Unfinished));
            }
            if fails(&candidate)? {
                (smallest, resume) = (Some(candidate), place);
                continue 'descent;
            }
        }
        if std::mem::take(&mut resume) == 0 {
            return Ok((smallest, Shrinking::Minimal));
        }
    }
}
