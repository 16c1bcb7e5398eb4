//! The ends of a check, for the solvers that have passed so far. Each looks for a fault that the way in which
//! we run the cases would hide.

use std::time::Duration;

use super::tally::{Sighting, Tally};
use crate::{
    catalog::{Build, Extent, ProblemEntry, SolverEntry, TestCase},
    engine::{
        batch::Batch,
        examiner::Examiner,
        hardest::CostMeter,
        lab::Lab,
        oracle::{Mark, Oracle},
    },
    error::Result,
    json::Json,
    thresholds::check::OTHER_HASH_SEEDS,
    worker::Dialect,
};

const TIME_IN_A_ROW: Duration = Duration::from_millis(600);
const TIME_FOR_HARDEST: Duration = Duration::from_millis(1500);

/// Runs `cases` again in one process, as a judge of functions does, and with other seeds for its hashes.
/// Our threads have shared the cases out, and all have had the seed 0.
pub(super) fn in_a_row(
    lab: Lab,
    problem: &ProblemEntry,
    solver: &SolverEntry,
    cases: &[(TestCase, Option<Json>)],
) -> Result<Option<Sighting>> {
    let launch = solver.builds.get(Build::Strict)?;
    let keeps_state = launch.dialect != Dialect::PerCase && cases.len() > 1;
    let seeds = if launch.hash_variable.is_some() { OTHER_HASH_SEEDS } else { keeps_state.into() };
    let lab = lab.within(TIME_IN_A_ROW);
    for hash_seed in 1..=seeds {
        let lab = lab.share((seeds + 1 - hash_seed) as usize);
        let mut examiner =
            Examiner::new(lab, Build::Strict).with(|setup| setup.hash_seed = hash_seed);
        examiner.apply_laws = false;
        let (mut run, mut last) = (0..cases.len().min(2), Duration::ZERO);
        // The start of a process is not charged, so each seed gets a few cases unless they are slow.
        while !run.is_empty() && (lab.has_time_for(2 * last) || (hash_seed, run.start) == (1, 0)) {
            let (tests, answers): (Vec<_>, Vec<_>) = cases[run.clone()].iter().cloned().unzip();
            let oracle = &mut Oracle::new(problem, Batch::new(problem, tests));
            for (index, answer) in answers.into_iter().enumerate() {
                answer.into_iter().for_each(|answer| oracle.hear_reference(index, answer));
            }
            // These cases have passed, so a mere lack of time is no news.
            let mut marks = examiner.examine(oracle, solver)?;
            if let Some(Mark::Fault(fault)) = marks.pop() {
                let mut earlier: Vec<_> =
                    cases[..=run.start + marks.len()].iter().map(|own| own.0.clone()).collect();
                let test = earlier.pop().expect("it has the case at fault");
                let seen = Sighting { earlier, hash_seed, ..Sighting::new(u64::MAX, test, fault) };
                return Ok(Some(seen).filter(|seen| !seen.fault.is_runaway()));
            }
            (run, last) =
                (run.end..cases.len().min(2 * run.end), std::mem::take(&mut examiner.slowest));
        }
    }
    Ok(None)
}

/// Gives the solver the largest input of the shape that is hardest for it, to find a timeout.
pub(super) fn on_hardest(
    lab: Lab,
    problem: &ProblemEntry,
    solver: &SolverEntry,
    seed: u64,
    tally: &mut Tally,
) -> Result<()> {
    let Some(shapes) = &problem.inputs.shapes else { return Ok(()) };
    let mut meter = CostMeter::new(lab, (problem, shapes), solver, Build::Strict, seed);
    let Some(hardest) = meter.hardest(TIME_FOR_HARDEST)? else { return Ok(()) };
    // A whole argument may make the work end early where it is far above the lengths.
    let longest = shapes.sizes.iter().filter(|size| size.is_length).map(|size| size.most).max();
    let beyond = Some(shapes.largest()).filter(|&largest| Some(largest) != longest);
    let mut examiner = Examiner::new(lab, Build::Strict);
    examiner.skips_slow_cases = true;
    for size in longest.into_iter().chain(beyond) {
        let Some(test) = shapes.draw(&hardest.shape, Extent::of(size), seed)? else { continue };
        let fault = examiner.fault(problem, test.clone(), solver)?;
        tally.add_time(std::mem::take(&mut examiner.slowest), &test.origin);
        if let Some(fault) = fault {
            tally.first_fault = Some(Sighting::new(u64::MAX, test, fault));
            break;
        }
    }
    Ok(())
}
