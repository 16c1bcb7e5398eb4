//! Turns a fault or a dispute into a finding: repeated in a fresh process, and shrunk.

use std::time::Duration;

use super::{
    batch::Batch,
    examiner::Examiner,
    oracle::{Fault, Oracle},
    settings::Settings,
    shrink::shrink,
};
use crate::{
    api::Case,
    catalog::{Build, ProblemEntry, Role, SolverEntry, TestCase},
    error::{Error, Result, excerpt},
    progress::Progress,
    results::{Dispute, Failure, Kind, Shrinking},
    worker::{Dialect, Load, Stop, Task},
};

const PATIENCE: Duration = Duration::from_secs(60);
/// With sources, each try may be three processes.
const PATIENCE_WITH_SOURCES: Duration = Duration::from_secs(20);
/// However little is left of a budget.
const LEAST_PATIENCE: Duration = Duration::from_secs(1);

/// Solvers that have been given a long time limit need longer.
fn patience(problem: &ProblemEntry, settings: &Settings) -> Duration {
    let usual = if problem.has_sources() { PATIENCE_WITH_SOURCES } else { PATIENCE };
    let usual = usual.max(settings.by_user.timeout.unwrap_or_default() * 10);
    settings.time_left().map_or(usual, |left| usual.min(left + LEAST_PATIENCE))
}

/// Tells of a source's fault at once, as the rest of the check and the shrinking take a while.
pub(super) fn announce(
    problem: &ProblemEntry,
    solver: &SolverEntry,
    (test, fault): (&TestCase, &Fault),
    progress: &dyn Progress,
) {
    let has_excuse = fault.is_excused || solver.excuse.is_some() || !solver.alternatives.is_empty();
    let is_news =
        solver.is_for_judge && solver.role == Role::Contender && !problem.is_reference(solver);
    if is_news && !has_excuse && problem.may_blame(test, fault.kind) {
        let what = match fault.got.as_ref().zip(fault.expected.as_ref()) {
            Some((got, expected)) => {
                format!("it gives {}, not {}", excerpt(got.text()), excerpt(expected.text()))
            }
            None => fault.kind.to_string(),
        };
        progress.note(&format!(
            "{} seems to fail on {}: {what}. The verdict follows",
            solver.name, test.origin
        ));
    }
}

/// A failure, or why it cannot be told whether the solver is to blame.
pub(super) type Finding = Result<Failure, String>;

pub(super) fn finding(
    problem: &ProblemEntry,
    solver: &SolverEntry,
    (found, fault): (TestCase, Fault),
    may_swap: bool,
    settings: &Settings,
) -> Result<Finding> {
    if let Some(excuse) =
        Some(&fault.detail).filter(|_| fault.is_excused).or(solver.excuse.as_ref())
    {
        return Ok(Err(excuse.clone()));
    }
    let mut failure = failure(problem, solver, (found, fault), may_swap, settings)?;
    if solver.builds.has(Build::Explaining) && failure.got.is_some() {
        let load = Load::new(&problem.name, vec![failure.input.clone()]);
        if let Err(Stop::Crash(cause)) = Examiner::new(settings).run_build(
            solver,
            Build::Explaining,
            &load,
            Task::SOLVE,
            settings.limit,
        )? {
            let joint = if failure.detail.is_empty() { "" } else { "; " };
            failure.detail +=
                &format!("{joint}a build with more checks than the judge's says: {cause}");
        }
    }
    failure.printed = Examiner::new(settings).printed(
        problem,
        solver,
        &failure.input,
        failure.kind != Kind::WrongAnswer,
    )?;
    Ok(Ok(failure))
}

/// What is reported has failed in a fresh process, or says that it has not. `may_swap` allows a
/// smaller case that has nothing to do with the one found.
fn failure(
    problem: &ProblemEntry,
    solver: &SolverEntry,
    (found, fault): (TestCase, Fault),
    may_swap: bool,
    settings: &Settings,
) -> Result<Failure> {
    let as_found = |shrinking| Ok(fault.clone().into_failure(problem, solver, &found, shrinking));
    let unanswered = |case: &Case| TestCase::new(case.clone(), found.origin.clone());
    let mut examiner = Examiner::strict(settings);
    // A timeout has been repeated in a fresh process already.
    if fault.kind != Kind::Timeout && examiner.fault(problem, found.clone(), solver)?.is_none() {
        return as_found(Shrinking::NotRepeatable);
    }
    for (other, cause) in &solver.alternatives {
        if examiner.fault(problem, found.clone(), other)?.is_none() {
            return Err(Error::in_file(&solver.name, cause));
        }
    }
    if fault.kind == Kind::Timeout && !settings.shrinks_timeouts {
        return as_found(Shrinking::NotShrunk);
    }
    // A smaller case than an example may be one that the statement rules out.
    if found.expected.is_some() && !problem.doubts.unread.is_empty() {
        return as_found(Shrinking::NotShrunk);
    }
    let is_wrong_answer = fault.kind == Kind::WrongAnswer;
    // Only the reference can judge smaller cases, so it must see the fault too.
    if is_wrong_answer
        && found.expected.is_some()
        && examiner.fault(problem, unanswered(&found.case), solver)?.is_none()
    {
        return as_found(Shrinking::NotShrunk);
    }

    // Runaway allocation is a crash or a timeout, whichever limit it meets first.
    let is_runaway =
        |fault: &Fault| fault.kind == Kind::Timeout || fault.detail.contains("out of memory");
    if is_runaway(&fault) {
        let starts_anew = solver.builds.get(Build::Strict)?.dialect == Dialect::PerCase;
        examiner.limit = settings.limit.for_shrinking(starts_anew);
    }
    let is_brief = is_runaway(&fault) || !problem.doubts.unread.is_empty();
    let patience = patience(problem, settings) / if is_brief { 3 } else { 1 };
    let (smallest, shrinking) = shrink(problem, &found, may_swap, patience, &mut |candidate| {
        if problem.may_pose(&found.case) && !problem.may_pose(candidate) {
            return Ok(false);
        }
        // A case that cannot be judged is no counterexample, and must not cost the one that was found.
        let other = examiner
            .fault(problem, unanswered(candidate), solver)
            .unwrap_or(None)
            .filter(|other| !other.is_excused);
        Ok(other.is_some_and(|other| {
            if is_runaway(&fault) { is_runaway(&other) } else { other.kind == fault.kind }
        }))
    })?;

    if smallest.case.to_json() == found.case.to_json() {
        return as_found(shrinking);
    }
    let last = Examiner::strict(settings).fault(problem, smallest.clone(), solver)?;
    // An example is certain, and an input that no reference has answered may not be valid.
    let is_weaker = |fault: &Fault| {
        problem.doubts.rests_on_statement && found.expected.is_some() && fault.expected.is_none()
    };
    match last {
        Some(fault) if is_weaker(&fault) => as_found(Shrinking::NotShrunk),
        Some(fault) => Ok(fault.into_failure(problem, solver, &smallest, shrinking)),
        None => as_found(Shrinking::Unfinished),
    }
}

/// The smallest case found on which `solvers` still disagree, if they do on `found`.
pub(super) fn dispute(
    problem: &ProblemEntry,
    solvers: &[&SolverEntry],
    found: &TestCase,
    settings: &Settings,
) -> Result<Option<(TestCase, Dispute)>> {
    let mut examiner = Examiner::strict(settings);
    let mut dispute_on = |case: &Case| {
        let oracle = &mut Oracle::new(
            problem,
            Batch::new(problem, vec![TestCase::new(case.clone(), found.origin.clone())]),
        );
        for solver in solvers.iter().filter(|solver| !problem.is_reference(solver)) {
            examiner.examine(oracle, solver)?;
        }
        oracle.dispute(0, |_| true)
    };
    let Some(first) = dispute_on(&found.case)? else { return Ok(None) };
    if found.redraw.is_some() {
        let (smallest, _) =
            shrink(problem, found, true, patience(problem, settings), &mut |case| {
                Ok(problem.may_pose(case) && dispute_on(case)?.is_some())
            })?;
        if let Some(dispute) = dispute_on(&smallest.case)? {
            return Ok(Some((smallest, dispute)));
        }
    }
    Ok(Some((found.clone(), first)))
}
