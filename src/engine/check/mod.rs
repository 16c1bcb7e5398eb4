//! Is it right? Holds solvers to the reference, and the reference to the problem's laws.

mod examine;
mod plan;
mod replay;
mod shrink;
mod sweep;

pub(crate) use examine::SLOWEST_RATIO;
pub(crate) use plan::{Plan, Shard};
pub(crate) use replay::Replays;

use std::time::Duration;

use examine::{Examiner, Fault};
use rayon::prelude::*;
use sweep::{Findings, Tally};

use crate::{
    catalog::{Role, SolverEntry},
    error::{Error, Result},
    progress::Progress,
    results::{Check, Dispute, Failure, Standing, Status},
    worker::Launch,
};

/// The random cases of a default check, for each problem.
pub(crate) const DEFAULT_CASES: u64 = 1000;

/// Within the judge's limits no case is small, and a solution may be a hundred times slower than ours.
pub(crate) const DEFAULT_JUDGE_CASES: u64 = 500;

#[derive(Clone)]
pub(crate) struct Settings {
    pub launch: Launch,
    /// The time limit of one solve.
    pub limit: Duration,
    /// 0 leaves the choice to rayon: `RAYON_NUM_THREADS`, or else one for each core.
    pub threads: usize,
    pub apply_laws: bool,
    /// Whether generated and shrunk cases keep to the judge's limits.
    pub judge_limits: bool,
    pub replays: Replays,
}

/// The solvers to check.
#[derive(Clone, Copy)]
pub(crate) struct Entrants<'a> {
    pub solvers: &'a [&'a SolverEntry],
    /// Whether a known-wrong solver's failure is an exhibit and no finding.
    pub excuse_known_wrong: bool,
}

pub(crate) fn run(
    plan: &Plan,
    entrants: Entrants,
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Check> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(settings.threads).build();
    let pool = pool.map_err(|error| Error::Process(format!("cannot start threads: {error}")))?;
    progress.begin(&format!("check {}", plan.problem().name), plan.len());
    pool.install(|| run_in_pool(plan, entrants, settings, progress))
}

fn run_in_pool(
    plan: &Plan,
    entrants: Entrants,
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Check> {
    let reference = plan.problem().reference();
    let others = entrants.solvers.iter().copied().filter(|solver| solver.name != reference.name);
    let solvers: Vec<&SolverEntry> = std::iter::once(reference).chain(others).collect();
    let names: Vec<&str> = solvers.iter().map(|solver| solver.name.as_str()).collect();
    let is_selected =
        |solver: &SolverEntry| entrants.solvers.iter().any(|other| other.name == solver.name);

    let mut findings = sweep::run(plan, &names, settings, progress)?;
    if !is_selected(reference) && the_given_answer_stands_alone(plan, &findings.tallies) {
        findings.tallies[0].first_fault = None;
    }
    // A reference with a fault can neither convict nor clear anyone.
    let reference_failed = findings.tallies[0].first_fault.is_some();
    let needed_reference = (0..plan.len()).any(|position| plan.case(position).expected.is_none());
    let is_moot = reference_failed && needed_reference;
    for tally in findings.tallies.iter_mut().filter(|_| is_moot) {
        tally.first_fault.take_if(|(_, fault)| fault.rests_on_reference);
    }

    let failures = solvers.par_iter().zip(&findings.tallies).map(|(solver, tally)| {
        let shrunk = |(position, fault)| failure(plan, &solver.name, position, fault, settings);
        tally.first_fault.clone().map(shrunk).transpose()
    });
    let failures = failures.collect::<Result<Vec<Option<Failure>>>>()?;

    let dispute = first_dispute(plan, &solvers, &findings).filter(|_| !is_moot);
    let mut check =
        Check { problem: plan.problem().name.into(), cases: plan.len(), ..Check::default() };
    for ((solver, tally), failure) in solvers.iter().zip(&findings.tallies).zip(failures) {
        let is_exhibit = entrants.excuse_known_wrong && solver.role == Role::KnownWrong;
        let is_disputed = dispute.iter().any(|dispute| dispute.involves(&solver.name));
        let status = match (&failure, is_exhibit) {
            (Some(_), true) => Status::WrongAsExpected,
            (Some(_), false) => Status::Failed,
            (None, true) => Status::NotCaught,
            (None, false) if is_moot || is_disputed => Status::CannotTell,
            (None, false) if tally.agreed > 0 => Status::Passed,
            (None, false) if tally.unjudged > 0 => Status::CannotTell,
            (None, false) => Status::Skipped,
        };
        if is_selected(solver) || failure.is_some() {
            check.solvers.push(standing(&solver.name, status, tally));
        }
        match failure {
            Some(failure) if is_exhibit => check.exhibits.push(settings.replays.inline(failure)),
            Some(failure) => check.failures.push(settings.replays.saved(failure, progress)),
            None => {}
        }
    }
    check.disputes.extend(dispute);
    Ok(check)
}

/// Whether everyone who was asked contradicts an answer given in a file. The solvers' failures say
/// so, and to blame the reference as well would add nothing.
fn the_given_answer_stands_alone(plan: &Plan, tallies: &[Tally]) -> bool {
    let Some((position, fault)) = &tallies[0].first_fault else { return false };
    let failed_by_then =
        |tally: &Tally| tally.first_fault.as_ref().is_some_and(|(at, _)| at <= position);
    fault.got.is_some()
        && plan.case(*position).expected.is_some()
        && tallies.iter().all(failed_by_then)
}

fn failure(
    plan: &Plan,
    solver: &str,
    position: u64,
    fault: Fault,
    settings: &Settings,
) -> Result<Failure> {
    let found = plan.case(position);
    let mut examiner = Examiner::new(plan.problem(), settings);
    let shrunk = shrink::shrink(
        &mut examiner,
        solver,
        &found,
        fault,
        settings.judge_limits && found.case.suits_judge(),
    )?;
    Ok(Failure {
        problem: plan.problem().name.into(),
        solver: solver.into(),
        kind: shrunk.fault.kind,
        input: shrunk.case.to_json(),
        expected: shrunk.fault.expected,
        got: shrunk.fault.got,
        detail: shrunk.fault.detail,
        origin: found.origin,
        shrinking: shrunk.shrinking,
        replay: String::new(),
        saved: None,
    })
}

/// How far a solver got before it failed depends on the threads, so only the others get counts.
fn standing(solver: &str, status: Status, tally: &Tally) -> Standing {
    let none = Tally::default();
    let Tally { agreed, skipped, unjudged, .. } =
        *if tally.first_fault.is_some() { &none } else { tally };
    Standing { solver: solver.into(), status, agreed, skipped, unjudged }
}

/// The first case that solvers in good standing answer differently, with no one to settle it.
fn first_dispute(plan: &Plan, solvers: &[&SolverEntry], findings: &Findings) -> Option<Dispute> {
    findings.disputes.iter().find_map(|(&position, answers)| {
        let is_credible = |index: usize| {
            findings.tallies[index].first_fault.is_none() && solvers[index].role != Role::KnownWrong
        };
        let credible = answers.iter().filter(|(index, _)| is_credible(*index));
        let answers: Vec<_> =
            credible.map(|(index, got)| (solvers[*index].name.clone(), got.clone())).collect();
        let found = plan.case(position);
        answers.iter().any(|(_, got)| !found.case.is_right(&answers[0].1, got)).then(|| Dispute {
            problem: plan.problem().name.into(),
            input: found.case.to_json(),
            origin: found.origin,
            answers,
        })
    })
}
