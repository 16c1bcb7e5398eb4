//! Holds solvers to the reference on a plan of cases, and the reference to the problem's laws.

mod confirm;
mod doubts;
mod findings;
mod last_tries;
mod standings;
mod tally;
mod threads;

use findings::Finding;
pub(super) use findings::dispute as shrunk_dispute;
use rayon::prelude::*;
pub(crate) use standings::Checked;
use tally::{Sighting, Tallies, Tally};

use super::{examiner::Examiner, lab::Lab, plan::Plan};
use crate::{
    catalog::{Build, ProblemEntry, Role, SolverEntry},
    error::{Error, Result},
    results::{Check, Dispute},
};

pub(crate) fn run(lab: Lab, plan: &Plan, checked: Checked) -> Result<Check> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(lab.settings.threads).build();
    let pool = pool.map_err(|error| Error::Process(format!("cannot start threads: {error}")))?;
    loop {
        let steps = if plan.time.is_some() { 0 } else { plan.len() };
        lab.progress.begin(&format!("check {}", plan.problem.name), steps);
        match pool.install(|| run_in_pool(lab, plan, checked))? {
            Some(check) => return Ok(check),
            None => lab.progress.note("that failure came of our quick way to start a program, so the check begins again without it"),
        }
    }
}

/// `None` if a shortcut of ours has spoiled it, and has been given up.
fn run_in_pool(lab: Lab, plan: &Plan, checked: Checked) -> Result<Option<Check>> {
    let problem = plan.problem;
    let others = checked.solvers.iter().copied().filter(|solver| !problem.is_reference(solver));
    let solvers: Vec<&SolverEntry> = problem.reference().into_iter().chain(others).collect();

    let mut tallies = threads::run(lab, plan, &solvers)?;
    for tally in &mut tallies.solvers {
        tally.first_fault = tally.first_fault.take().or(tally.open_fault.take());
    }
    if problem.reference().is_some_and(|reference| !checked.has(reference))
        && the_given_answer_stands_alone(&tallies.solvers)
    {
        tallies.solvers[0].first_fault = None;
    }
    try_the_sound_ones_further(lab, plan, &solvers, &mut tallies)?;
    // A reference with a fault can neither fail nor pass anyone.
    let is_moot = problem.reference().is_some()
        && tallies.solvers[0].first_fault.is_some()
        && plan.needs_reference();
    for tally in tallies.solvers.iter_mut().filter(|_| is_moot) {
        tally.first_fault.take_if(|seen| seen.fault.rests_on_reference);
    }
    let dispute = if is_moot { None } else { first_dispute(lab, problem, &solvers, &mut tallies)? };

    if plan.is_generated && tallies.solvers.iter().any(|tally| tally.first_fault.is_some()) {
        lab.progress.begin(&format!("shrink the failures of {}", problem.name), 0);
    }
    let findings = solvers.par_iter().zip(&tallies.solvers).map(|(solver, tally)| {
        let seen = tally.first_fault.as_ref().or(tally.allowed_fault.as_ref());
        let may_swap = |seen: &Sighting| plan.is_generated || seen.test.redraw.is_some();
        seen.map(|seen| findings::finding(lab, problem, solver, seen, may_swap(seen))).transpose()
    });
    let findings = findings.collect::<Result<Vec<Option<Finding>>>>()?;
    if findings.iter().any(|finding| matches!(finding, Some(Finding::OurFault))) {
        return Ok(None);
    }
    let seen = standings::Seen { tallies, dispute, is_moot };
    standings::conclude(lab, plan, checked, seen, solvers.into_iter().zip(findings)).map(Some)
}

fn try_the_sound_ones_further(
    lab: Lab,
    plan: &Plan,
    solvers: &[&SolverEntry],
    tallies: &mut Tallies,
) -> Result<()> {
    let problem = plan.problem;
    let has_limits = problem.inputs.shapes.as_ref().is_some_and(|shapes| shapes.has_limits);
    let seed = plan.seed_of_hardest().filter(|_| has_limits);
    if seed.is_some() {
        lab.progress.begin(&format!("seek timeouts of {}", problem.name), solvers.len() as u64);
    }
    let first_cases: Vec<_> = std::mem::take(&mut tallies.first_cases).into_values().collect();
    let sound = solvers.par_iter().zip(&mut tallies.solvers).filter(|(solver, tally)| {
        tally.first_fault.is_none()
            && solver.role == Role::Contender
            && !problem.is_reference(solver)
    });
    sound.try_for_each(|(solver, tally)| {
        tally.first_fault = last_tries::in_a_row(lab, problem, solver, &first_cases)?;
        if let Some(seed) = seed.filter(|_| tally.first_fault.is_none()) {
            last_tries::on_hardest(lab, problem, solver, seed, tally)?;
            lab.progress.step();
        }
        Ok(())
    })
}

/// Whether everyone who was asked contradicts an answer given in a file. The solvers' failures say
/// so, and to blame the reference as well would add nothing.
fn the_given_answer_stands_alone(tallies: &[Tally]) -> bool {
    let Some(first) = &tallies[0].first_fault else { return false };
    let failed_by_then = |tally: &Tally| {
        tally.first_fault.as_ref().is_some_and(|own| own.position <= first.position)
    };
    first.fault.got.is_some() && first.test.expected.is_some() && tallies.iter().all(failed_by_then)
}

/// The first case that solvers with no fault answer differently, with no one to settle it. Once it has
/// been shrunk, the reference often can, and then someone has a fault after all.
fn first_dispute(
    lab: Lab,
    problem: &ProblemEntry,
    solvers: &[&SolverEntry],
    tallies: &mut Tallies,
) -> Result<Option<Dispute>> {
    for (&position, test) in &tallies.disputed {
        let credible = solvers
            .iter()
            .zip(&mut tallies.solvers)
            .filter(|(_, tally)| tally.first_fault.is_none());
        let (credible, mut own): (Vec<&SolverEntry>, Vec<&mut Tally>) =
            credible.map(|(solver, tally)| (*solver, tally)).unzip();
        let Some((test, dispute)) = findings::dispute(lab, problem, &credible, test)? else {
            continue;
        };
        let mut examiner = Examiner::new(lab, Build::Strict);
        for (solver, tally) in
            credible.iter().zip(&mut own).filter(|(solver, _)| dispute.involves(&solver.name))
        {
            let fault = examiner.fault(problem, test.clone(), solver)?;
            tally.first_fault = fault.map(|fault| Sighting::new(position, test.clone(), fault));
        }
        if own.iter().all(|tally| tally.first_fault.is_none()) {
            return Ok(Some(dispute));
        }
    }
    Ok(None)
}
