//! What can this machine resolve? Runs the timed part of `compare` with the same executable on both sides.

use serde::Serialize;

use super::compare::{Options, sides};
use crate::{
    api::Rng,
    catalog::{Role, SolverEntry},
    engine::{
        oracle::Oracle,
        sampler::{NoSample, Sampler},
    },
    error::{Error, Result},
    results::Change,
    stats::sequential,
    worker::Launch,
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
    mut oracle: Oracle,
    solver: &SolverEntry,
    trials: usize,
    options: &Options,
) -> Result<Calibration> {
    let (name, lab, progress) = (&solver.name, options.lab, options.lab.progress);
    progress.begin(
        &format!("calibrate on {}/{}/{name}", oracle.problem.name, oracle.batch.name),
        trials as u64,
    );
    let unfit = |cause| match cause {
        NoSample::Error(error) => error,
        _ => Error::Usage(format!(
            "{name} declines or fails this workload, so it cannot serve to calibrate"
        )),
    };
    let (sampler, rng) = (&mut Sampler::new(lab), &mut Rng::new(options.seed, "order", 0));
    sampler.consult(&mut oracle)?;
    let [old, new] =
        [(); 2].map(|()| solver.served_by(&Launch::solverlab(&Launch::ourselves().program)));
    let pair = [old.into_baseline(Role::Baseline), new];
    let pace = sides::pace(sampler, &mut oracle, &pair).map_err(|(_, cause)| unfit(cause))?;
    let mut recorded = Vec::new();
    for _ in 0..trials {
        let (trial, mut samples) = (options.for_timing(lab.now()).lab, Vec::new());
        while trial.has_time() {
            sampler.restart_for_timing(pace.is_parallel, rng);
            let sample = sides::sample(sampler, &mut oracle, &pair, pace, rng);
            samples.push(sample.map_err(|(_, cause)| unfit(cause))?.0);
        }
        recorded.push(samples);
        progress.step();
    }

    let standard = sequential::Standard { threshold: options.threshold, allowance: 0.0, rows: 1 };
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
