//! criterion's plots and baselines. They give no verdict, and criterion keeps its own time.

mod job;
mod retouch;
mod runs;

use std::time::Duration;

pub(crate) use job::{Baseline, Job};

use crate::{
    catalog::{Hints, SolverEntry},
    commands::bench::{Mode, Schedule},
    error::{Error, Result},
    progress::Progress,
    results::{Plot, ProblemRecord},
};

/// With a baseline, criterion gives verdicts of its own, and so measures for longer.
const LEAST_FOR_BASELINES: Duration = Duration::from_millis(500);

pub(crate) struct Options<'a> {
    pub mode: &'a Mode,
    /// What the problem was opened with.
    pub hints: &'a Hints,
    pub baseline: Baseline,
    pub seed: u64,
    pub memory_mib: u64,
}

/// Each plot with its SVG, and with what criterion printed.
pub(crate) fn plot(
    schedule: &Schedule,
    results: &ProblemRecord,
    options: &Options,
    progress: &dyn Progress,
) -> Vec<Result<(Plot, String, String)>> {
    let jobs = jobs(schedule, Some(results), options);
    progress.begin(
        &format!("criterion {}", results.name),
        jobs.iter().map(Job::benchmarks).sum::<usize>() as u64,
    );
    jobs.iter().map(|job| runs::run(job, options.memory_mib, progress)).collect()
}

pub(crate) fn require_baseline(schedules: &[Schedule], options: &Options) -> Result<()> {
    if let Baseline::Compare(name) = &options.baseline {
        let home = runs::home();
        let mut all_jobs = schedules.iter().flat_map(|schedule| jobs(schedule, None, options));
        if !all_jobs.any(|job| runs::has_baseline(&home, &job, name)) {
            return Err(Error::Usage(format!(
                "{} holds no baseline `{name}` for these benchmarks. Make one with --save-baseline {name}",
                home.display()
            )));
        }
    }
    Ok(())
}

/// criterion's groups. With `results`, they hold only solvers that have done well so far, since
/// criterion checks no answers.
fn jobs(schedule: &Schedule, results: Option<&ProblemRecord>, options: &Options) -> Vec<Job> {
    let job = |subject: &str, sizes: Vec<u64>, solvers: &[&SolverEntry]| {
        let names = solvers.iter().map(|solver| solver.name.clone());
        Job {
            problem: schedule.problem.name.clone(),
            argument: schedule.problem.argument.clone(),
            hints: options.hints.clone(),
            solvers: names
                .filter(|name| {
                    results.is_none_or(|results| {
                        results.bar(name).is_none() && results.has_timed(name, subject, &sizes)
                    })
                })
                .collect(),
            subject: subject.into(),
            sizes,
            part: 0,
            seed: options.seed,
            batch: options.mode.batch,
            measuring: match options.baseline {
                Baseline::None => options.mode.measuring,
                _ => options.mode.measuring.max(LEAST_FOR_BASELINES),
            },
            baseline: options.baseline.clone(),
        }
    };
    let (workloads, axes) = options.mode.plotted;
    let violins = schedule
        .workloads
        .iter()
        .take(workloads)
        .map(|(load, solvers)| job(&load.name, Vec::new(), solvers));
    let lines = schedule.axes.iter().take(axes).filter_map(|(axis, solvers)| {
        let sizes: Vec<u64> = options
            .mode
            .plotted_sizes
            .iter()
            .filter_map(|&at| axis.sizes.get(at).copied())
            .collect();
        (sizes.len() >= 2).then(|| job(&axis.name, sizes, solvers))
    });
    violins
        .chain(lines.flat_map(|job| job.in_parts(schedule.problem)))
        .filter(|job| !job.solvers.is_empty())
        .collect()
}
