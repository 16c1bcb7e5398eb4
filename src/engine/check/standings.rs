//! Says how each solver has done in a check.

use super::{
    doubts,
    findings::Finding,
    tally::{Tallies, Tally},
};
use crate::{
    catalog::{Build, LeftOut, SolverEntry},
    engine::{lab::Lab, plan::Plan},
    error::Result,
    results::{Check, Coverage, Dispute, Slowest, Standing, Status},
    thresholds::check::DRAWS_OF_ONE_INPUT,
};

/// The solvers to check.
#[derive(Clone, Copy)]
pub(crate) struct Checked<'a> {
    pub solvers: &'a [&'a SolverEntry],
    /// Whether a known-wrong solver's failure is an exhibit and no finding.
    pub excuse_known_wrong: bool,
}

impl Checked<'_> {
    pub fn has(&self, solver: &SolverEntry) -> bool {
        self.solvers.iter().any(|other| other.name == solver.name)
    }
}

pub(super) struct Seen {
    pub tallies: Tallies,
    pub dispute: Option<Dispute>,
    /// Whether the reference has a fault.
    pub is_moot: bool,
}

pub(super) fn conclude<'a>(
    lab: Lab,
    plan: &Plan,
    checked: Checked,
    Seen { tallies, dispute, is_moot }: Seen,
    findings: impl Iterator<Item = (&'a SolverEntry, Option<Finding>)>,
) -> Result<Check> {
    let (problem, replays) = (plan.problem, &lab.settings.replays);
    let ((repeat_with, exhaustive), [given, generated]) =
        (plan.extent(tallies.end), &tallies.inputs);
    let has_files = (0..plan.given_cases()).any(|position| plan.is_file(position));
    let mut check = Check {
        problem: problem.name.clone(),
        cases: tallies.cases,
        distinct: problem.has_sources().then(|| given.union(generated).count() as u64),
        slowest: tallies
            .solvers
            .iter()
            .flat_map(|own| &own.slowest)
            .map(|own| own.0)
            .max()
            .unwrap_or_default(),
        time_limit: has_files.then_some(lab.settings.limit.0.as_secs_f64()),
        repeat_with,
        exhaustive,
        unread: problem.doubts.unread.clone(),
        turned_away: plan.turned_away(),
        tried_every_size: tallies.tried_every_size,
        has_one_generated_input: generated.len() == 1
            && problem.inputs.families.iter().all(|family| family.is_program)
            && tallies.cases >= plan.given_cases() + DRAWS_OF_ONE_INPUT,
        ..Check::default()
    };
    let are_sound =
        tallies.solvers.iter().filter(|own| own.total().unjudged > 0 && own.first_fault.is_none());
    let have_each_other = problem.reference().is_none() && are_sound.count() > 1;
    for ((solver, finding), tally) in findings.zip(&tallies.solvers) {
        let mut failure = match finding {
            Some(Finding::Failure(failure)) => Some(*failure),
            Some(Finding::Excuse(excuse)) => {
                check.solvers.push(Standing {
                    note: Some(excuse),
                    ..standing(&solver.name, Status::CannotTell, tally)
                });
                continue;
            }
            _ => None,
        };
        if let Some((found, seen)) = failure.as_ref().zip(tally.first_fault.as_ref())
            && let Some(dispute) = doubts::dispute(lab, problem, (solver, &seen.test), found)?
        {
            check.solvers.push(standing(&solver.name, Status::CannotTell, tally));
            check.disputes.push(dispute);
            continue;
        }
        let has_expectations = !solver.expectations().is_empty();
        let fails_otherwise = has_expectations && tally.first_fault.is_some();
        if let Some(failure) = failure.as_mut().filter(|_| fails_otherwise) {
            failure.detail =
                format!("it is meant to fail in another way. {}", failure.detail).trim().into();
        }
        let is_exhibit = checked.excuse_known_wrong && solver.is_known_wrong() && !fails_otherwise;
        let should_fail = solver.is_known_wrong() && plan.is_whole();
        let is_disputed = dispute.iter().any(|dispute| dispute.involves(&solver.name));
        let Coverage { agreed, unjudged, .. } = tally.total();
        let status = match (&failure, is_exhibit) {
            (_, true) if should_fail && has_expectations && !tally.meets_expectations(solver) => {
                Status::NotCaught
            }
            (Some(_), true) => Status::WrongAsExpected,
            (Some(_), false) => Status::Failed,
            (None, _) if is_moot || is_disputed => Status::CannotTell,
            (None, _) if agreed + unjudged == 0 => Status::Skipped,
            (None, _) if agreed == 0 && have_each_other => Status::AgreesWithOthers,
            (None, _) if agreed == 0 => Status::CannotTell,
            (None, _) if tally.meets_expectations(solver) => Status::Passed,
            (None, _) if is_exhibit || should_fail => Status::NotCaught,
            (None, _) => Status::Passed,
        };
        check
            .uncaught
            .extend((should_fail && status == Status::NotCaught).then(|| solver.name.clone()));
        if checked.has(solver) || failure.is_some() {
            let slowest = tally.slowest.clone().filter(|_| has_files).map(|(time, file)| Slowest {
                file,
                seconds: time.as_secs_f64(),
                has_sanitizers: solver.builds.has(Build::Strict),
            });
            check.solvers.push(Standing { slowest, ..standing(&solver.name, status, tally) });
        }
        match failure {
            Some(failure) if is_exhibit => {
                check.exhibits.push(replays.inline(problem, failure, solver))
            }
            Some(failure) => {
                check.failures.push(replays.saved(problem, failure, solver, lab.progress))
            }
            None => {}
        }
    }
    for LeftOut { name, reason, .. } in &problem.left_out {
        check.solvers.push(Standing {
            note: Some(reason.clone()),
            ..standing(name, Status::Skipped, &Tally::default())
        });
    }
    check.disputes.extend(dispute);
    Ok(check)
}

/// How far a solver got before it failed depends on the threads, so only the others get counts.
fn standing(solver: &str, status: Status, tally: &Tally) -> Standing {
    let Coverage { agreed, declined: skipped, unjudged, .. } =
        if tally.first_fault.is_some() { Coverage::default() } else { tally.total() };
    let (solver, parts) = (solver.into(), tally.parts);
    Standing { solver, status, agreed, skipped, unjudged, note: None, slowest: None, parts }
}
