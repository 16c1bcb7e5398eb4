//! The old and the new version side by side, and one sample of the ratio between them.

use std::{collections::HashSet, sync::Arc, time::Duration};

use super::{
    options::{NEW, OLD},
    version::Version,
};
use crate::{
    api::{Rng, Workload},
    catalog::{Build, Drawn, ProblemEntry, Role, SolverEntry},
    engine::{
        batch::Batch,
        heat::Order,
        oracle::Oracle,
        pace::Pace,
        sampler::{NoSample, Sampler},
    },
    error::{Error, Result},
    stats::median::median,
    worker::Task,
};

const BATCH: usize = 16;
/// Short turns, so that the machine has little time to change between the two sides.
const TURN: Duration = Duration::from_micros(1000);
/// However slow a solver is, a turn covers this many instances.
const FEWEST_INSTANCES: usize = 2;
/// A sample is the median of up to this many blocks of four turns, as fit in [`SAMPLE_NS`].
const MOST_BLOCKS: usize = 5;
const SAMPLE_NS: f64 = 20e6;

/// The instances of a workload on which both sides are counted and timed.
pub(crate) fn oracle<'p>(
    problem: &'p ProblemEntry,
    workload: &Workload<Drawn>,
    seed: u64,
) -> Result<Oracle<'p>> {
    let size = workload.batch.or(Some(BATCH));
    Ok(Oracle::new(problem, Batch::of_workload(problem, workload, seed, size, 0)?))
}

pub(crate) struct Sides {
    pub versions: [Version; 2],
    /// The problems on which the old side's answers no longer count.
    pub superseded: HashSet<String>,
}

impl Sides {
    /// The solver on each side, if both have it.
    pub fn of(&self, problem: &str, solver: &str) -> Option<[SolverEntry; 2]> {
        let [old, new] =
            self.versions.each_ref().map(|version| version.solver(problem, solver).cloned());
        let role =
            if self.superseded.contains(problem) { Role::Superseded } else { Role::Baseline };
        let (old, mut new) = (old?, new?);
        // A source declines only what it is too slow for, and that must not hide a slowdown.
        if new.is_source() {
            let (before, now) = (old.acceptance.clone(), new.acceptance);
            new.acceptance = Arc::new(move |case| before(case) || now(case));
        }
        Some([old.into_baseline(role), new])
    }

    pub fn shared(&self, problem: &str, solver: &str) -> Result<[SolverEntry; 2]> {
        self.of(problem, solver)
            .ok_or_else(|| Error::Usage(format!("{solver} is not on both sides")))
    }
}

/// The pace of the slower side, so that no turn is long.
pub(crate) fn pace(
    sampler: &mut Sampler,
    oracle: &mut Oracle,
    pair: &[SolverEntry; 2],
) -> Result<Pace, (usize, NoSample)> {
    let mut pace = |side: usize| {
        sampler.pace(oracle, &pair[side], TURN, FEWEST_INSTANCES).map_err(|cause| (side, cause))
    };
    let (new, old) = (pace(NEW)?, pace(OLD)?);
    Ok(Pace {
        keeps_answers: old.keeps_answers || new.keeps_answers,
        is_parallel: old.is_parallel || new.is_parallel,
        ..if old.ns > new.ns { old } else { new }
    })
}

/// For programs whose runs can be forks of one interpreter. Its start is the same on both sides, and to
/// time it in each run would only add noise.
fn shared_start_up(
    sampler: &mut Sampler,
    oracle: &Oracle,
    pair: &[SolverEntry; 2],
) -> Result<Option<Duration>> {
    let (old, new) = (pair[OLD].builds.get(Build::Plain)?, pair[NEW].builds.get(Build::Plain)?);
    if old.runtime != new.runtime || new.runtime.as_ref().is_none_or(|own| !own.can_fork) {
        return Ok(None);
    }
    let limit = sampler.examiner.limit;
    let done = sampler.examiner.run(&pair[NEW], &oracle.batch.load, Task::ONE_START_UP, limit)?;
    Ok(done.ok().map(|done| done.time))
}

/// The logarithm of new time over old and the new time itself, or the side that gave none.
pub(crate) fn sample(
    sampler: &mut Sampler,
    oracle: &mut Oracle,
    pair: &[SolverEntry; 2],
    pace: Pace,
    rng: &mut Rng,
) -> Result<(f64, f64), (usize, NoSample)> {
    let fixed_start_up =
        shared_start_up(sampler, oracle, pair).map_err(|error| (NEW, error.into()))?;
    let pace = Pace { fixed_start_up, ..pace };
    let blocks = ((SAMPLE_NS / (4.0 * pace.turn_ns())) as usize).clamp(1, MOST_BLOCKS);
    let mut times = sampler.heat(
        oracle,
        &pair.each_ref().map(|solver| (solver, pace)),
        Order::Paired(blocks),
        rng,
    );
    let new = times.remove(NEW).map_err(|cause| (NEW, cause))?;
    let old = times.remove(OLD).map_err(|cause| (OLD, cause))?;
    let blocks = old
        .chunks(2)
        .zip(new.chunks(2))
        .map(|(old, new)| (new[0] * new[1] / (old[0] * old[1])).ln() / 2.0);
    Ok((median(&blocks.collect::<Vec<_>>()), median(&new)))
}
