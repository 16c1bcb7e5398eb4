//! Chooses among the ways to read a source, so that a guess never ends in blame.

use super::{
    batch::Batch,
    examiner::Examiner,
    oracle::{Mark, Oracle},
    plan::Plan,
    settings::Settings,
};
use crate::{
    catalog::{ProblemEntry, Reading, SolverEntry},
    error::{Error, Result},
};

const TRIAL_CASES: u64 = 24;

/// The likeliest reading that passes a few cases, and its call. It keeps the others that pass as doubts.
pub(crate) fn choose(
    problem: &ProblemEntry,
    mut readings: Vec<Reading>,
    settings: &Settings,
) -> Result<(SolverEntry, String)> {
    let plan = Plan::random(problem, 0, TRIAL_CASES);
    let mut passing = vec![0];
    if readings.len() > 1 && problem.reference().is_some() {
        let cases = (0..plan.len()).map(|position| plan.case(position)).collect::<Result<_>>()?;
        let (oracle, mut examiner) =
            (&mut Oracle::new(problem, Batch::new(problem, cases)), Examiner::new(settings));
        examiner.consult(oracle, settings.limit)?;
        passing.clear();
        for (place, reading) in readings.iter().enumerate() {
            if !examiner
                .examine(oracle, &reading.solver)?
                .iter()
                .any(|mark| matches!(mark, Mark::Fault(_)))
            {
                passing.push(place);
            }
        }
    }
    let chosen = passing.first().copied().unwrap_or(0);
    let Reading { solver, doubt, is_imitation, is_guess, .. } = &readings[chosen];
    if *is_imitation || (*is_guess && passing.is_empty()) {
        return Err(Error::in_file(&solver.name, doubt));
    }
    let doubts = passing
        .iter()
        .skip(1)
        .map(|&other| (readings[other].solver.clone(), readings[other].doubt.clone()))
        .collect();
    let Reading { solver, call, .. } = readings.swap_remove(chosen);
    Ok((SolverEntry { doubts, ..solver }, call))
}
