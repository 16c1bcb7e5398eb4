//! Repeats a failure as a judge would run it, before anyone is blamed.

use super::tally::Sighting;
use crate::{
    catalog::{Build, ProblemEntry, SolverEntry, TestCase},
    engine::{batch::Batch, examiner::Examiner, lab::Lab},
    error::Result,
    results::Kind,
    thresholds::check::DIRECT_RUNS,
    worker::Task,
};

pub(super) enum Confirmation {
    /// It fails again in a fresh process, once that has solved these cases. Mostly there are none.
    After(Vec<TestCase>),
    /// It did fail, but by chance or after more cases than we keep.
    NotRepeated,
    /// It fails only inside our shortcuts, which have now been given up.
    OurFault,
}

pub(super) fn confirm(
    lab: Lab,
    problem: &ProblemEntry,
    solver: &SolverEntry,
    seen: &Sighting,
) -> Result<Confirmation> {
    // A timeout has been repeated in a fresh process already.
    if seen.fault.kind == Kind::Timeout {
        return Ok(Confirmation::After(Vec::new()));
    }
    let fails = |build: Build, earlier: &[TestCase]| -> Result<bool> {
        let mut examiner = Examiner::new(lab, build).with(|setup| setup.hash_seed = seen.hash_seed);
        let earlier = earlier.iter().filter(|test| solver.accepts(&test.case));
        let batch = Batch::new(problem, earlier.cloned().collect());
        if batch.len() > 0 {
            let _ =
                examiner.run(solver, &batch.load, Task::SOLVE, examiner.limit.for_reference())?;
        }
        Ok(examiner.fault(problem, seen.test.clone(), solver)?.is_some())
    };
    let mut earlier = match fails(Build::Strict, &[])? {
        true => Vec::new(),
        false if !seen.earlier.is_empty() && fails(Build::Strict, &seen.earlier)? => {
            seen.earlier.clone()
        }
        false => return Ok(Confirmation::NotRepeated),
    };
    let mut block = earlier.len() / 2;
    while block > 0 && lab.has_time() {
        let mut start = 0;
        while start < earlier.len() && earlier.len() > block && lab.has_time() {
            let fewer = [&earlier[..start], &earlier[earlier.len().min(start + block)..]].concat();
            if fails(Build::Strict, &fewer)? { earlier = fewer } else { start += block }
        }
        block = block.min(earlier.len()) / 2;
    }

    let involved = || problem.reference().into_iter().chain([solver]).map(|own| &own.builds);
    if involved().any(|builds| builds.takes_shortcuts()) {
        for _ in 0..DIRECT_RUNS {
            if fails(Build::Direct, &earlier)? {
                return Ok(Confirmation::After(earlier));
            }
        }
        involved().for_each(|builds| builds.give_up_shortcuts());
        return Ok(Confirmation::OurFault);
    }
    Ok(Confirmation::After(earlier))
}
