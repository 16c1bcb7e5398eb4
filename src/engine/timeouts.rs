//! The part of a check that looks for a timeout: each solver gets the largest input of its hardest shape.

use std::time::Duration;

use super::{examiner::Examiner, hardest::Gauge, oracle::Fault, settings::Settings};
use crate::{
    catalog::{Extent, ProblemEntry, Role, SolverEntry, TestCase},
    error::Result,
};

const SEARCH: Duration = Duration::from_millis(1500);

pub(super) fn can_seek(problem: &ProblemEntry) -> bool {
    problem.inputs.shapes.as_ref().is_some_and(|shapes| shapes.has_limits)
}

/// That input with the solver's fault on it, if it has one.
pub(super) fn seek(
    problem: &ProblemEntry,
    solver: &SolverEntry,
    seed: u64,
    settings: &Settings,
) -> Result<Option<(TestCase, Fault)>> {
    let is_held_to_limit = solver.role == Role::Contender && !problem.is_reference(solver);
    let shapes = problem.inputs.shapes.as_ref().filter(|_| is_held_to_limit);
    let Some(shapes) = shapes else { return Ok(None) };
    let examiner = Examiner::strict(settings);
    let mut gauge = Gauge { problem, shapes, solver, examiner, counts: false, seed };
    let Some(hardest) = gauge.hardest(SEARCH)? else { return Ok(None) };
    // A whole argument may make the work end early where it is far above the lengths.
    let longest = shapes.sizes.iter().filter(|size| size.is_length).map(|size| size.most).max();
    let mut examiner = Examiner::strict(settings);
    examiner.skips_slow_cases = true;
    let beyond = Some(shapes.largest()).filter(|&largest| Some(largest) != longest);
    for size in longest.into_iter().chain(beyond) {
        let Some(test) = shapes.draw(&hardest.shape, Extent::of(size), seed)? else { continue };
        if let Some(fault) = examiner.fault(problem, test.clone(), solver)? {
            return Ok(Some((test, fault)));
        }
    }
    Ok(None)
}
