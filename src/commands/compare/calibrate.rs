//! What can this machine resolve? Runs the timed gate with the same executable on both sides.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::{ALLOWANCE, Options, pair::Pair};
use crate::{
    catalog::ProblemEntry,
    engine::measure::{Batch, Course},
    error::{Error, Result},
    progress::Progress,
    results::Change,
    stats::sequential,
};

const SLOWDOWNS: [f64; 12] = [0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.15, 0.2, 0.3, 0.5];

#[derive(Serialize)]
pub(crate) struct Calibration {
    pub trials: usize,
    pub threshold: f64,
    pub false_alarms: usize,
    pub unsure: usize,
    /// Pairs of a slowdown and the number of trials that catch it.
    pub caught: Vec<(f64, usize)>,
    /// The least of those that is caught 9 times in 10.
    pub smallest_caught: Option<f64>,
}

/// Each trial samples for the whole budget. A slowdown is injected by scaling the new side's times,
/// so the same real noise serves every size of slowdown.
pub(crate) fn run(
    problem: &ProblemEntry,
    batch: Batch,
    solver: &str,
    trials: usize,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Calibration> {
    progress
        .begin(&format!("calibrate on {}/{}/{solver}", problem.name, batch.name), trials as u64);
    let course = &mut Course::new(problem, batch);
    let unfit = |_| {
        Error::Usage(format!(
            "{solver} declines or fails this workload, so it cannot serve to calibrate"
        ))
    };
    let mut turn = None;
    let mut recorded = Vec::new();
    for _ in 0..trials {
        let (started, mut samples) = (Instant::now(), Vec::new());
        while started.elapsed() < options.budget_after(Duration::ZERO) {
            let launches = options.launches(samples.len(), true);
            let mut pair = Pair::new(&launches, options.batch_limit());
            pair.load(course);
            let turn = match turn {
                Some(known) => known,
                None => *turn.insert(pair.find_pace(course, solver)?.map_err(unfit)?),
            };
            samples
                .push(pair.sample(course, solver, turn, samples.len() % 2 == 0)?.map_err(unfit)?);
        }
        recorded.push(samples);
        progress.step();
    }

    let standard = sequential::Standard { allowance: ALLOWANCE, ..options.standard() };
    let count = |slowdown, verdict| {
        recorded
            .iter()
            .filter(|samples| sequential::replay(samples, slowdown, standard) == verdict)
            .count()
    };
    let caught = SLOWDOWNS.map(|slowdown| (slowdown, count(slowdown, Change::Slower))).to_vec();
    Ok(Calibration {
        trials,
        threshold: options.threshold,
        false_alarms: count(0.0, Change::Slower) + count(0.0, Change::Faster),
        unsure: count(0.0, Change::Unsure),
        smallest_caught: caught
            .iter()
            .find(|&&(_, times)| 10 * times >= 9 * trials)
            .map(|&(slowdown, _)| slowdown),
        caught,
    })
}
