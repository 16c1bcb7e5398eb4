//! The main job: check, scale, race, criterion, report.
//!
//! The stages run one after another, never side by side, so nothing disturbs a timing.

mod criterion_job;
mod criterion_runs;
mod retouch;
mod schedule;

pub(crate) use criterion_job::{Baseline, Job};
pub(crate) use schedule::Mode;

use std::{path::Path, time::Duration};

use regex::Regex;
use schedule::Schedule;

use super::{explain, map, race, scale};
use crate::{
    catalog::{Registry, SolverEntry},
    engine::{
        batch::Batch,
        check::Checked,
        plan::{DEFAULT_CASES, Plan},
        settings::Settings,
        walk::Walk,
    },
    error::{Error, Result},
    progress::Progress,
    report::{self, Spare, folder},
    results::{ProblemRecord, Record, RowState, Run},
};

/// With a baseline, criterion gives verdicts of its own, and so measures for longer.
const LEAST_FOR_BASELINES: Duration = Duration::from_millis(500);

pub(crate) struct Options<'a> {
    pub mode: &'a Mode,
    pub filter: Option<&'a Regex>,
    pub baseline: Baseline,
    pub seed: u64,
    pub out: &'a Path,
    pub settings: &'a Settings,
}

pub(crate) struct Outcome {
    pub record: Record,
    pub criterion_output: String,
    /// Why a plot is missing. The rest of the report is written all the same.
    pub criterion_error: Option<Error>,
    /// Why there is no report. The results are printed all the same.
    pub report_error: Option<Error>,
}

pub(crate) fn run(
    registry: &Registry,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Outcome> {
    let schedules = schedule(registry, options)?;
    folder::ensure_usable(options.out)?;
    let run = Run::starting_now(options.mode.name, options.filter.map(Regex::as_str), options.seed);
    let problems = schedules.iter().map(|schedule| measure(schedule, options, progress));
    let record = Record::new(run, problems.collect::<Result<_>>()?);

    let spare = Spare::save(options.out, &record);
    let mut outcome = Outcome {
        record,
        criterion_output: String::new(),
        criterion_error: None,
        report_error: None,
    };
    let mut files = Vec::new();
    for (schedule, problem) in schedules.iter().zip(&mut outcome.record.problems) {
        let jobs = jobs(schedule, Some(problem), options);
        progress.begin(
            &format!("criterion {}", problem.name),
            jobs.iter().map(Job::benchmarks).sum::<usize>() as u64,
        );
        for job in jobs {
            match criterion_runs::run(&job, options.settings.memory_mib, progress) {
                Ok(drawn) => {
                    files.push((drawn.plot.path.clone(), drawn.svg));
                    problem.criterion.push(drawn.plot);
                    outcome.criterion_output += &drawn.printed;
                }
                Err(error) => outcome.criterion_error = Some(error),
            }
        }
    }

    files.extend(report::files(&outcome.record));
    outcome.report_error = spare.publish(options.out, &files).err();
    Ok(outcome)
}

/// Refuses a filter or a baseline that names nothing. criterion would pass over both in silence.
fn schedule<'a>(registry: &'a Registry, options: &Options) -> Result<Vec<Schedule<'a>>> {
    let schedules =
        registry.problems.iter().filter_map(|problem| Schedule::new(problem, options.filter));
    let schedules: Vec<Schedule> = schedules.collect();
    if let (Some(filter), []) = (options.filter, &schedules[..]) {
        return Err(Error::Usage(format!(
            "the filter `{filter}` matches nothing. It is a regular expression for \
             PROBLEM/WORKLOAD/SOLVER or PROBLEM/AXIS/SOLVER; `list` shows the names. \
             For a folder, use --problem FOLDER"
        )));
    }
    if let Baseline::Compare(name) = &options.baseline {
        let home = criterion_runs::home();
        let mut all_jobs = schedules.iter().flat_map(|schedule| jobs(schedule, None, options));
        if !all_jobs.any(|job| criterion_runs::has_baseline(&home, &job, name)) {
            return Err(Error::Usage(format!(
                "{} holds no baseline `{name}` for these benchmarks. Make one with --save-baseline {name}",
                home.display()
            )));
        }
    }
    Ok(schedules)
}

/// The race comes last, so that a solver which fails only at a large size is not ranked either.
fn measure(
    schedule: &Schedule,
    options: &Options,
    progress: &dyn Progress,
) -> Result<ProblemRecord> {
    let (problem, &Options { mode, seed, settings, .. }) = (schedule.problem, options);
    let mut results = problem.blank_record();
    let checked = Checked { solvers: &schedule.checked, excuse_known_wrong: true };
    results.check = super::check::run(
        &Plan::generated(
            problem,
            seed,
            Some(mode.cases).filter(|&cases| problem.folder.is_none() || cases < DEFAULT_CASES),
        )?,
        checked,
        settings,
        progress,
    )?;

    let budget = scale::budget(mode.sweeping, settings);
    for (axis, solvers) in &schedule.axes {
        let solvers = cleared(solvers, &results);
        if !solvers.is_empty() {
            let walk = Walk { problem, axis, sizes: &axis.sizes, solvers: &solvers, budget, seed };
            results.sweeps.push(scale::run(&walk, settings, progress)?);
        }
    }

    for (plane, solvers) in &schedule.planes {
        let solvers = cleared(solvers, &results);
        if !solvers.is_empty() {
            let effort = (mode.sweeping, seed);
            results.surfaces.push(scale::over_plane(
                (problem, plane),
                &solvers,
                effort,
                settings,
                progress,
            )?);
        }
    }

    if let Some((plane, solvers)) = &schedule.map {
        let (plane, solvers) = (plane.thinned(mode.mapped), cleared(solvers, &results));
        let effort = map::Effort { budget: Duration::ZERO, cut_off: map::CUT_OFF, seed };
        results.winners = (solvers.len() > 1)
            .then(|| map::run(problem, &plane, &solvers, effort, settings, progress))
            .transpose()?;
    }

    let barred = schedule
        .checked
        .iter()
        .filter_map(|solver| Some((solver.name.clone(), results.bar(&solver.name)?)));
    let barred: Vec<_> = barred.collect();
    let workloads = schedule.workloads.iter().map(|(workload, solvers)| {
        Ok(race::Entry {
            batch: Batch::of_workload(problem, workload, seed, mode.batch, 0)?,
            workload: Some(workload),
            solvers: solvers.clone(),
            barred: barred.clone(),
            harder_than: Vec::new(),
        })
    });
    let options = race::Options {
        heats: mode.heats,
        budget: mode.racing,
        batch: mode.batch,
        against: None,
        seed,
        only_winners: None,
        settings,
    };
    results.race = race::run(problem, workloads.collect::<Result<_>>()?, &options, progress)?;

    let mut drawn = schedule.checked.clone();
    drawn.retain(|solver| results.bar(&solver.name) != Some(RowState::Failed));
    for example in (problem.examples)()? {
        results.pictures.push(explain::run(problem, &example, &drawn, settings)?);
    }
    Ok(results)
}

fn cleared<'a>(solvers: &[&'a SolverEntry], results: &ProblemRecord) -> Vec<&'a SolverEntry> {
    solvers.iter().copied().filter(|solver| results.bar(&solver.name).is_none()).collect()
}

/// criterion's groups. With `results`, they hold only solvers that have done well so far, since
/// criterion checks no answers.
fn jobs(schedule: &Schedule, results: Option<&ProblemRecord>, options: &Options) -> Vec<Job> {
    let job = |subject: &str, sizes: Vec<u64>, solvers: &[&SolverEntry]| {
        let names = solvers.iter().map(|solver| solver.name.clone());
        Job {
            problem: schedule.problem.name.clone(),
            argument: schedule.problem.argument(),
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
