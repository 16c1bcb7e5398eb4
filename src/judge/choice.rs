//! Chooses among the ways to call a source, so that a guess never ends in blame.

use super::kind::Candidate;
use crate::{
    catalog::{Build, Origin, ProblemEntry, SolverEntry},
    engine::{
        batch::Batch,
        examiner::Examiner,
        lab::Lab,
        ledger::Ledger,
        oracle::{Mark, Oracle},
        plan::Plan,
        settings::Settings,
    },
    error::{Error, Result},
    progress::Silent,
};

const TRIAL_CASES: u64 = 24;

/// The likeliest candidate that passes a few cases, and its call. It keeps the others that pass as alternatives.
pub(super) fn choose(
    problem: &ProblemEntry,
    mut candidates: Vec<Candidate>,
    settings: &Settings,
) -> Result<(SolverEntry, String)> {
    let plan = Plan::random(problem, 0, TRIAL_CASES);
    let mut passing = vec![0];
    if candidates.len() > 1 && problem.reference().is_some() {
        let cases = (0..plan.len()).map(|position| plan.case(position)).collect::<Result<_>>()?;
        let ledger = Ledger::default();
        let lab = Lab::new(settings, &ledger, &Silent);
        let (oracle, mut examiner) = (
            &mut Oracle::new(problem, Batch::new(problem, cases)),
            Examiner::new(lab, Build::Plain),
        );
        examiner.consult(oracle, settings.limit)?;
        passing.clear();
        for (place, candidate) in candidates.iter().enumerate() {
            if !examiner
                .examine(oracle, &candidate.solver)?
                .iter()
                .any(|mark| matches!(mark, Mark::Fault(_)))
            {
                passing.push(place);
            }
        }
    }
    let chosen = passing.first().copied().unwrap_or(0);
    if passing.is_empty() {
        return Err(Error::in_file(&candidates[0].solver.name, &candidates[0].unclear));
    }
    let alternatives = passing
        .iter()
        .skip(1)
        .map(|&other| (candidates[other].solver.clone(), candidates[other].unclear.clone()))
        .collect();
    let Candidate { mut solver, call, .. } = candidates.swap_remove(chosen);
    if let Origin::Source(file) = &mut solver.origin {
        file.alternatives = alternatives;
    }
    Ok((solver, call))
}
