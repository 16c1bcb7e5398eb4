//! Turns a fault or a dispute into a finding: confirmed, and shrunk.

use std::time::Duration;

use super::{
    confirm::{Confirmation, confirm},
    tally::Sighting,
};
use crate::{
    api::Case,
    catalog::{Build, ProblemEntry, Role, SolverEntry, TestCase},
    engine::{
        batch::Batch,
        examiner::Examiner,
        lab::Lab,
        oracle::{Fault, Oracle, explained},
        shrink::shrink,
    },
    error::{Error, Result, excerpt},
    json::Json,
    progress::Progress,
    results::{Dispute, Failure, Kind, Shrinking},
    worker::{Dialect, Load, Stop, Task},
};

const PATIENCE: Duration = Duration::from_secs(60);
/// With sources, each try may be three processes.
const PATIENCE_WITH_SOURCES: Duration = Duration::from_secs(20);
/// However little is left of a budget.
const LEAST_PATIENCE: Duration = Duration::from_secs(1);

/// The time for shrinking. Solvers that have been given a long time limit need more.
fn for_shrinking<'a>(lab: Lab<'a>, problem: &ProblemEntry) -> Lab<'a> {
    let usual = if problem.has_sources() { PATIENCE_WITH_SOURCES } else { PATIENCE };
    lab.within(usual.max(lab.settings.by_user.timeout.unwrap_or_default() * 10))
        .at_least(LEAST_PATIENCE)
}

/// Tells of a source's fault at once, as the rest of the check and the shrinking take a while.
pub(super) fn announce(
    problem: &ProblemEntry,
    solver: &SolverEntry,
    Sighting { test, fault, .. }: &Sighting,
    progress: &dyn Progress,
) {
    let is_certain =
        solver.source().is_some_and(|own| own.excuse.is_none() && own.alternatives.is_empty());
    let is_news = solver.role == Role::Contender && !problem.is_reference(solver);
    if is_news && is_certain && !fault.is_excused() && fault.is_certain(problem, test) {
        let what = match fault.got.as_ref().zip(fault.expected.as_ref()) {
            Some((got, expected)) => {
                let shown =
                    |own: &Json| excerpt(&test.case.shown_answer(own).unwrap_or(own.to_string()));
                format!("it gives {}, not {}", shown(got), shown(expected))
            }
            None => fault.kind.to_string(),
        };
        progress.note(&format!(
            "{} seems to fail on {}: {what}. The verdict follows",
            solver.name, test.origin
        ));
    }
}

pub(super) enum Finding {
    Failure(Box<Failure>),
    /// Why it cannot be told whether the solver is to blame.
    Excuse(String),
    /// Our shortcuts were to blame, so the check must be run again without them.
    OurFault,
}

/// `may_swap` allows a smaller case that has nothing to do with the one found.
pub(super) fn finding(
    lab: Lab,
    problem: &ProblemEntry,
    solver: &SolverEntry,
    seen: &Sighting,
    may_swap: bool,
) -> Result<Finding> {
    let Sighting { test, fault, hash_seed, .. } = seen;
    let excuse = solver.source().and_then(|own| own.excuse.as_ref());
    if let Some(excuse) = Some(&fault.detail).filter(|_| fault.is_excused()).or(excuse) {
        return Ok(Finding::Excuse(excuse.clone()));
    }
    let lab = for_shrinking(lab, problem);
    let unrepeated = || fault.clone().into_failure(problem, solver, test, Shrinking::NotRepeatable);
    let mut failure = match confirm(lab.share(3), problem, solver, seen)? {
        Confirmation::OurFault => return Ok(Finding::OurFault),
        Confirmation::NotRepeated => unrepeated(),
        Confirmation::After(earlier) if earlier.is_empty() => {
            shrunk(lab, problem, solver, seen, may_swap)?
        }
        Confirmation::After(earlier) => Failure {
            earlier: earlier.iter().map(|test| test.case.to_json()).collect(),
            ..unrepeated()
        },
    };
    let mut examiner =
        Examiner::new(lab, Build::Explaining).with(|setup| setup.hash_seed = *hash_seed);
    let mut remarks = vec![std::mem::take(&mut failure.detail)];
    if let Some(variable) = &solver.builds.get(Build::Strict)?.hash_variable
        && *hash_seed != 0
        && failure.shrinking != Shrinking::NotRepeatable
    {
        remarks.push(format!(
            "this is with {variable}={hash_seed}, so look for reliance on the order of a set"
        ));
    }
    let load = Load::new(&problem.name, vec![failure.input.clone()]);
    if solver.builds.has(Build::Explaining)
        && failure.got.is_some()
        && let Err(Stop::Crash(cause)) = examiner.run(solver, &load, Task::SOLVE, examiner.limit)?
    {
        remarks.push(format!("a build with more checks than the judge's says: {cause}"));
    }
    remarks.retain(|remark| !remark.is_empty());
    failure.detail = remarks.join("; ");
    failure.printed =
        examiner.printed(problem, solver, &failure.input, failure.kind != Kind::WrongAnswer)?;
    Ok(Finding::Failure(failure.into()))
}

/// For a fault that shows in a fresh process.
fn shrunk(
    lab: Lab,
    problem: &ProblemEntry,
    solver: &SolverEntry,
    Sighting { test: found, fault, hash_seed, .. }: &Sighting,
    may_swap: bool,
) -> Result<Failure> {
    let as_found = |shrinking| Ok(fault.clone().into_failure(problem, solver, found, shrinking));
    let unanswered = |case: &Case| TestCase::new(case.clone(), found.origin.clone());
    let fresh = || Examiner::new(lab, Build::Strict).with(|setup| setup.hash_seed = *hash_seed);
    let (mut examiner, has_doubts) = (fresh(), !problem.doubts.unread.is_empty());
    for (other, cause) in solver.source().iter().flat_map(|own| &own.alternatives) {
        if examiner.fault(problem, found.clone(), other)?.is_none() {
            return Err(Error::in_file(&solver.name, cause));
        }
    }
    // A smaller case than an example may be one that the statement rules out. And only the reference can
    // judge smaller cases, so it must see the fault too.
    if (fault.kind == Kind::Timeout && !lab.settings.shrinks_timeouts)
        || (found.expected.is_some() && has_doubts)
        || (found.expected.is_some()
            && fault.kind == Kind::WrongAnswer
            && examiner.fault(problem, unanswered(&found.case), solver)?.is_none())
    {
        return as_found(Shrinking::NotShrunk);
    }

    if fault.is_runaway() {
        let starts_anew = solver.builds.get(Build::Strict)?.dialect == Dialect::PerCase;
        examiner.limit = examiner.limit.for_shrinking(starts_anew);
    }
    let lab = lab.share(if fault.is_runaway() || has_doubts { 3 } else { 1 });
    let was_open = fault.depends_on_reading(problem, found);
    let (smallest, shrinking) = shrink(lab, problem, found, may_swap, &mut |candidate| {
        if problem.may_pose(&found.case) && !problem.may_pose(candidate) {
            return Ok(false);
        }
        // A case that cannot be judged is no counterexample, and must not cost the one that was found.
        let candidate = unanswered(candidate);
        let other = examiner.fault(problem, candidate.clone(), solver).unwrap_or(None);
        let is_as_strong = |other: &Fault| {
            !other.is_excused() && (was_open || !other.depends_on_reading(problem, &candidate))
        };
        Ok(other.filter(is_as_strong).is_some_and(|other| {
            if fault.is_runaway() { other.is_runaway() } else { other.kind == fault.kind }
        }))
    })?;

    if smallest.case.to_json() == found.case.to_json() {
        return as_found(if shrinking == Shrinking::ByFormat {
            Shrinking::Minimal
        } else {
            shrinking
        });
    }
    // An example is certain, and an input that no reference has answered may not be valid.
    let is_weaker = |fault: &Fault| {
        problem.doubts.rests_on_statement && found.expected.is_some() && fault.expected.is_none()
    };
    match fresh().fault(problem, smallest.clone(), solver)? {
        Some(fault) if is_weaker(&fault) => as_found(Shrinking::NotShrunk),
        Some(fault) => Ok(Failure {
            as_generated: Some(as_found(Shrinking::NotShrunk)?.into())
                .filter(|_| shrinking == Shrinking::ByFormat),
            ..fault.into_failure(problem, solver, &smallest, shrinking)
        }),
        None => as_found(Shrinking::Unfinished),
    }
}

/// The smallest case found on which `solvers` still disagree, if they do on `found`.
pub(in crate::engine) fn dispute(
    lab: Lab,
    problem: &ProblemEntry,
    solvers: &[&SolverEntry],
    found: &TestCase,
) -> Result<Option<(TestCase, Dispute)>> {
    let mut examiner = Examiner::new(lab, Build::Strict);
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
            shrink(for_shrinking(lab, problem), problem, found, true, &mut |case| {
                Ok(problem.may_pose(case) && dispute_on(case)?.is_some())
            })?;
        if let Some(dispute) = dispute_on(&smallest.case)? {
            return Ok(Some((smallest.clone(), explained(dispute, &smallest))));
        }
    }
    Ok(Some((found.clone(), explained(first, found))))
}
