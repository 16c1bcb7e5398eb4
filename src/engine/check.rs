//! Holds solvers to the reference on a plan of cases, and the reference to the problem's laws.

use rayon::prelude::*;

use super::{
    doubts,
    examiner::Examiner,
    findings,
    plan::Plan,
    settings::Settings,
    tally::{self, Tallies, Tally},
    timeouts,
};
use crate::{
    catalog::{Build, LeftOut, ProblemEntry, Role, SolverEntry, TestCase},
    error::{Error, Result},
    progress::Progress,
    results::{Check, Dispute, Slowest, Standing, Status},
};

/// The solvers to check.
#[derive(Clone, Copy)]
pub(crate) struct Checked<'a> {
    pub solvers: &'a [&'a SolverEntry],
    /// Whether a known-wrong solver's failure is an exhibit and no finding.
    pub excuse_known_wrong: bool,
}

pub(crate) fn run(
    plan: &Plan,
    checked: Checked,
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Check> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(settings.threads).build();
    let pool = pool.map_err(|error| Error::Process(format!("cannot start threads: {error}")))?;
    progress.begin(
        &format!("check {}", plan.problem.name),
        if plan.is_timed() { 0 } else { plan.len() },
    );
    pool.install(|| run_in_pool(plan, checked, settings, progress))
}

fn run_in_pool(
    plan: &Plan,
    checked: Checked,
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Check> {
    let problem = plan.problem;
    let others = checked.solvers.iter().copied().filter(|solver| !problem.is_reference(solver));
    let solvers: Vec<&SolverEntry> = problem.reference().into_iter().chain(others).collect();
    let is_selected =
        |solver: &SolverEntry| checked.solvers.iter().any(|other| other.name == solver.name);

    let mut tallies = tally::run(plan, &solvers, settings, progress)?;
    if problem.reference().is_some_and(|reference| !is_selected(reference))
        && the_given_answer_stands_alone(&tallies.solvers)
    {
        tallies.solvers[0].first_fault = None;
    }
    if let Some(seed) = plan.seed_of_hardest().filter(|_| timeouts::can_seek(problem)) {
        progress.begin(&format!("seek timeouts of {}", problem.name), solvers.len() as u64);
        let sound = solvers
            .par_iter()
            .zip(&mut tallies.solvers)
            .filter(|(_, own)| own.first_fault.is_none());
        sound.try_for_each(|(solver, tally)| {
            let found = timeouts::seek(problem, solver, seed, settings)?;
            tally.first_fault = found.map(|(test, fault)| (u64::MAX, test, fault));
            progress.step();
            Ok::<_, Error>(())
        })?;
    }
    // A reference with a fault can neither fail nor pass anyone.
    let is_moot = problem.reference().is_some()
        && tallies.solvers[0].first_fault.is_some()
        && plan.needs_reference();
    for tally in tallies.solvers.iter_mut().filter(|_| is_moot) {
        tally.first_fault.take_if(|(.., fault)| fault.rests_on_reference);
    }

    let dispute =
        if is_moot { None } else { first_dispute(problem, &solvers, &mut tallies, settings)? };

    if plan.is_generated && tallies.solvers.iter().any(|tally| tally.first_fault.is_some()) {
        progress.begin(&format!("shrink the failures of {}", problem.name), 0);
    }
    let failures = solvers.par_iter().zip(&tallies.solvers).map(|(solver, tally)| {
        let shrunk = |(_, test, fault): (_, TestCase, _)| {
            let may_swap = plan.is_generated || test.redraw.is_some();
            findings::finding(problem, solver, (test, fault), may_swap, settings)
        };
        tally.first_fault.clone().or(tally.allowed_fault.clone()).map(shrunk).transpose()
    });
    let failures = failures.collect::<Result<Vec<Option<findings::Finding>>>>()?;

    let (Tallies { cases, slowest, .. }, (repeat_with, exhaustive)) =
        (&tallies, plan.extent(tallies.cases));
    let mut check = Check {
        problem: problem.name.clone(),
        cases: *cases,
        slowest: *slowest,
        repeat_with,
        exhaustive,
        unread: problem.doubts.unread.clone(),
        turned_away: plan.turned_away(),
        ..Check::default()
    };
    let are_sound =
        tallies.solvers.iter().filter(|tally| tally.unjudged > 0 && tally.first_fault.is_none());
    let have_each_other = problem.reference().is_none() && are_sound.count() > 1;
    for ((solver, tally), finding) in solvers.iter().zip(&tallies.solvers).zip(failures) {
        let mut failure = match finding.transpose() {
            Ok(failure) => failure,
            Err(excuse) => {
                check.solvers.push(Standing {
                    note: Some(excuse),
                    ..standing(&solver.name, Status::CannotTell, tally)
                });
                continue;
            }
        };
        if let Some((found, (_, test, _))) = failure.as_ref().zip(tally.first_fault.as_ref())
            && let Some(dispute) = doubts::dispute(problem, (solver, test), found, settings)?
        {
            check.solvers.push(standing(&solver.name, Status::CannotTell, tally));
            check.disputes.push(dispute);
            continue;
        }
        let fails_otherwise = tally.first_fault.is_some() && !solver.expectations.is_empty();
        let is_unmet = !solver.expectations.is_empty()
            && !tally.meets_expectations(solver)
            && plan.is_whole()
            && checked.excuse_known_wrong;
        if let Some(failure) = failure.as_mut().filter(|_| fails_otherwise) {
            failure.detail =
                format!("it is meant to fail in another way. {}", failure.detail).trim().into();
        }
        let is_exhibit =
            checked.excuse_known_wrong && solver.role == Role::KnownWrong && !fails_otherwise;
        let should_fail = solver.role == Role::KnownWrong && plan.is_whole();
        let is_disputed = dispute.iter().any(|dispute| dispute.involves(&solver.name));
        let status = match (&failure, is_exhibit) {
            (_, true) if is_unmet => Status::NotCaught,
            (Some(_), true) => Status::WrongAsExpected,
            (Some(_), false) => Status::Failed,
            (None, _) if is_moot || is_disputed => Status::CannotTell,
            (None, _) if tally.agreed + tally.unjudged == 0 => Status::Skipped,
            (None, _) if tally.agreed == 0 && have_each_other => Status::AgreesWithOthers,
            (None, _) if tally.agreed == 0 => Status::CannotTell,
            (None, _) if tally.meets_expectations(solver) => Status::Passed,
            (None, _) if is_exhibit || should_fail => Status::NotCaught,
            (None, _) => Status::Passed,
        };
        if should_fail && status == Status::NotCaught {
            check.uncaught.push(solver.name.clone());
        }
        if is_selected(solver) || failure.is_some() {
            let slowest = tally.slowest_file.clone().map(|(time, file)| Slowest {
                file,
                seconds: time.as_secs_f64(),
                has_sanitizers: solver.builds.has(Build::Strict),
            });
            if slowest.is_some() {
                check.time_limit = Some(settings.limit.0.as_secs_f64());
            }
            check.solvers.push(Standing { slowest, ..standing(&solver.name, status, tally) });
        }
        match failure {
            Some(failure) if is_exhibit => {
                check.exhibits.push(settings.replays.inline(problem, failure, solver))
            }
            Some(failure) => {
                check.failures.push(settings.replays.saved(problem, failure, solver, progress))
            }
            None => {}
        }
    }
    for LeftOut { name: solver, reason, .. } in &problem.left_out {
        check.solvers.push(Standing {
            note: Some(reason.clone()),
            ..standing(solver, Status::Skipped, &Tally::default())
        });
    }
    check.disputes.extend(dispute);
    Ok(check)
}

/// Whether everyone who was asked contradicts an answer given in a file. The solvers' failures say
/// so, and to blame the reference as well would add nothing.
fn the_given_answer_stands_alone(tallies: &[Tally]) -> bool {
    let Some((position, test, fault)) = &tallies[0].first_fault else { return false };
    let failed_by_then =
        |tally: &Tally| tally.first_fault.as_ref().is_some_and(|(at, ..)| at <= position);
    fault.got.is_some() && test.expected.is_some() && tallies.iter().all(failed_by_then)
}

/// How far a solver got before it failed depends on the threads, so only the others get counts.
fn standing(solver: &str, status: Status, tally: &Tally) -> Standing {
    let none = Tally::default();
    let Tally { agreed, skipped, unjudged, .. } =
        *if tally.first_fault.is_some() { &none } else { tally };
    Standing { solver: solver.into(), status, agreed, skipped, unjudged, note: None, slowest: None }
}

/// The first case that solvers with no fault answer differently, with no one to settle it. Once it has
/// been shrunk, the reference often can, and then someone has a fault after all.
fn first_dispute(
    problem: &ProblemEntry,
    solvers: &[&SolverEntry],
    tallies: &mut Tallies,
    settings: &Settings,
) -> Result<Option<Dispute>> {
    for (&position, test) in &tallies.disputed {
        let credible = solvers
            .iter()
            .zip(&mut tallies.solvers)
            .filter(|(_, tally)| tally.first_fault.is_none());
        let (credible, mut own): (Vec<&SolverEntry>, Vec<&mut Tally>) =
            credible.map(|(solver, tally)| (*solver, tally)).unzip();
        let Some((test, dispute)) = findings::dispute(problem, &credible, test, settings)? else {
            continue;
        };
        let mut examiner = Examiner::strict(settings);
        for (solver, tally) in
            credible.iter().zip(&mut own).filter(|(solver, _)| dispute.involves(&solver.name))
        {
            tally.first_fault = examiner
                .fault(problem, test.clone(), solver)?
                .map(|fault| (position, test.clone(), fault));
        }
        if own.iter().all(|tally| tally.first_fault.is_none()) {
            return Ok(Some(dispute));
        }
    }
    Ok(None)
}
