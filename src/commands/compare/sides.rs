//! The old and the new build, and one sample of the ratio between them.

use std::{sync::Arc, time::Duration};

use crate::{
    api::{Rng, Workload},
    catalog::{Drawn, ProblemEntry, SolverEntry},
    engine::{
        batch::Batch,
        oracle::Oracle,
        pace::Pace,
        sampler::{Attempt, Sampler, Setback, Turn},
        settings::Settings,
    },
    error::Result,
    stats::{median::median, sequential::Standard},
    toolchain::revision::Builds,
    worker::{Confinement, Launch},
};

const BATCH: usize = 16;
/// Short turns, so that the machine has little time to change between the two sides.
const TURN: Duration = Duration::from_micros(1000);
/// However slow a solver is, a turn covers this many instances.
const FEWEST_INSTANCES: usize = 2;
/// A sample is the median of up to this many blocks of four turns, as fit in [`SAMPLE_NS`].
const MOST_BLOCKS: usize = 5;
const SAMPLE_NS: f64 = 20e6;

/// The layouts are few and are used again and again, so more samples cannot average out all of their
/// luck. `slower` and `faster` need this margin beyond the threshold, or the wider one below.
pub(crate) const ALLOWANCE: f64 = 0.01;
const ENOUGH_LAYOUTS: usize = 4;
const LAYOUT_ALLOWANCE: f64 = 0.05;

pub(crate) const OLD: usize = 0;
pub(crate) const NEW: usize = 1;

pub(crate) struct Options<'a> {
    pub builds: &'a Builds,
    pub threshold: f64,
    /// The time for sampling. With `None` it depends on how long checking and counting took.
    pub budget: Option<Duration>,
    pub seed: u64,
    pub settings: &'a Settings,
}

/// One layout of the old build and one of the new.
pub(crate) struct Sides([Arc<Launch>; 2]);

impl Options<'_> {
    pub fn layouts(&self) -> usize {
        self.builds.old.len().min(self.builds.new.len())
    }

    pub fn standard(&self) -> Standard {
        let allowance = if self.layouts() < ENOUGH_LAYOUTS { LAYOUT_ALLOWANCE } else { ALLOWANCE };
        Standard { threshold: self.threshold, allowance }
    }

    pub fn sides(&self, round: usize) -> Sides {
        let Builds { old, new, .. } = self.builds;
        let programs = [&old[round % old.len()], &new[(round + round / old.len()) % new.len()]];
        Sides(programs.map(|program| Launch::solverlab(program)))
    }

    /// Gets fresh processes for a round of timing. Two cores can differ in speed, so both sides get the same one.
    pub fn begin_round(&self, round: usize, sampler: &mut Sampler) -> Sides {
        sampler.restart();
        let workers = &mut sampler.examiner.workers;
        workers.confinement =
            Confinement { heap_seed: Some(round as u64), ..workers.confinement.on_this_core() };
        self.sides(round)
    }

    /// By default a comparison ends within 80 s, unless that leaves too little to be of use.
    pub fn budget_after(&self, spent: Duration) -> Duration {
        let [whole, least, most] = [80, 25, 65].map(Duration::from_secs);
        self.budget.unwrap_or(whole.saturating_sub(spent).clamp(least, most))
    }

    pub fn oracle<'p>(
        &self,
        problem: &'p ProblemEntry,
        workload: &Workload<Drawn>,
    ) -> Result<Oracle<'p>> {
        let size = workload.batch.or(Some(BATCH));
        Ok(Oracle::new(problem, Batch::of_workload(problem, workload, self.seed, size, 0)?))
    }
}

impl Sides {
    pub fn old(&self) -> &Arc<Launch> {
        &self.0[OLD]
    }

    pub fn of(&self, solver: &SolverEntry) -> [SolverEntry; 2] {
        [solver.baseline(&self.0[OLD]), solver.served_by(&self.0[NEW])]
    }
}

pub(crate) fn pace(
    sampler: &mut Sampler,
    oracle: &mut Oracle,
    solver: &SolverEntry,
) -> Attempt<Pace> {
    sampler.pace(oracle, solver, TURN, FEWEST_INSTANCES)
}

/// The logarithm of new time over old, or the side that gave none.
///
/// In the order A B B A, a steady drift cancels. A side that goes twice in a row finds its data still
/// in the cache, so A also goes last before each block.
pub(crate) fn sample(
    sampler: &mut Sampler,
    oracle: &mut Oracle,
    pair: &[SolverEntry; 2],
    pace: Pace,
    rng: &mut Rng,
) -> Result<f64, (usize, Setback)> {
    let (a, b) = if rng.chance(0.5) { (NEW, OLD) } else { (OLD, NEW) };
    let blocks = ((SAMPLE_NS / (4.0 * pace.turn_ns())) as usize).clamp(1, MOST_BLOCKS);
    let warm_up = [b, a].map(|side| Turn::WarmUp(side, pace.take.div_ceil(2)));
    let turns = warm_up.into_iter().chain([a, b, b, a].map(Turn::Timed).repeat(blocks));
    let mut times = sampler.heat(oracle, &pair.each_ref().map(|solver| (solver, pace)), turns);
    let new = times.remove(NEW).map_err(|setback| (NEW, setback))?;
    let old = times.remove(OLD).map_err(|setback| (OLD, setback))?;
    let blocks = old.chunks(2).zip(new.chunks(2));
    Ok(median(
        &blocks
            .map(|(old, new)| (new[0] * new[1] / (old[0] * old[1])).ln() / 2.0)
            .collect::<Vec<_>>(),
    ))
}
