//! The main job: check, scale, race, criterion, report.
//!
//! The stages run one after another, never side by side, so nothing disturbs a timing.

mod criterion;
mod schedule;

pub(crate) use criterion::Job;
pub(crate) use schedule::{Baseline, Mode, Options};

use std::time::Instant;

use regex_lite::Regex;
use schedule::Schedule;

use super::{complexity, explain, map, race, scale};
use crate::pages;
use crate::{
    catalog::{ProblemEntry, SolverEntry},
    engine::{
        check::Checked,
        plan::{DEFAULT_CASES, Plan},
        walk::Walk,
    },
    error::{Error, Result},
    progress::Progress,
    report::{Backup, folder},
    results::{ProblemRecord, Record, Run},
};

pub(crate) struct Outcome {
    pub record: Record,
    pub criterion_output: String,
    /// Why a plot is missing. The rest of the report is written all the same.
    pub criterion_error: Option<Error>,
    /// Why there is no report. The results are printed all the same.
    pub report_error: Option<Error>,
}

pub(crate) fn run(
    problems: &[ProblemEntry],
    options: &Options,
    progress: &dyn Progress,
) -> Result<Outcome> {
    let schedules = schedule(problems, options)?;
    folder::ensure_usable(options.out)?;
    let run = Run::starting_now(options.mode.name, options.filter.map(Regex::as_str), options.seed);
    let problems = schedules.iter().map(|schedule| measure(schedule, options, progress));
    let mut record = Record::new(run, problems.collect::<Result<_>>()?);

    let backup = Backup::save(options.out, &record);
    let (mut files, mut criterion_output, mut criterion_error) = (Vec::new(), String::new(), None);
    for (schedule, problem) in schedules.iter().zip(&mut record.problems) {
        for drawn in criterion::plot(schedule, problem, options, progress) {
            match drawn {
                Ok((plot, svg, printed)) => {
                    files.push((plot.path.clone(), svg));
                    problem.criterion.push(plot);
                    criterion_output += &printed;
                }
                Err(error) => criterion_error = Some(error),
            }
        }
    }
    files.extend(pages::of_record(&record));
    let report_error = backup.publish(options.out, files).err();
    Ok(Outcome { record, criterion_output, criterion_error, report_error })
}

/// Refuses a filter or a baseline that names nothing. criterion would pass over both in silence.
fn schedule<'a>(problems: &'a [ProblemEntry], options: &Options) -> Result<Vec<Schedule<'a>>> {
    let schedules = problems.iter().filter_map(|problem| Schedule::new(problem, options.filter));
    let schedules: Vec<Schedule> = schedules.collect();
    if let (Some(filter), []) = (options.filter, &schedules[..]) {
        return Err(Error::Usage(format!(
            "the filter `{filter}` matches nothing. It is a regular expression for \
             PROBLEM/WORKLOAD/SOLVER or PROBLEM/AXIS/SOLVER; `list` shows the names. \
             For a folder, use --problem FOLDER"
        )));
    }
    criterion::require_baseline(&schedules, options)?;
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
            Some(mode.cases).filter(|&cases| !problem.has_sources() || cases < DEFAULT_CASES),
        )?,
        checked,
        settings,
        progress,
    )?;

    let budget = scale::budget(mode.sweeping, settings);
    let shapes =
        problem.inputs.shapes.as_ref().filter(|_| mode.seeks_hardest && options.filter.is_none());
    for (axis, solvers) in &schedule.axes {
        let solvers = cleared(solvers, &results);
        if !solvers.is_empty()
            && !shapes.is_some_and(|own| complexity::sweeps_axis(own, &axis.name))
        {
            let walk = Walk { problem, axis, sizes: &axis.sizes, solvers: &solvers, budget, seed };
            results.sweeps.push(scale::run(&walk, settings, progress)?);
        }
    }

    if shapes.is_some() {
        let solvers = cleared(&problem.contenders().collect::<Vec<_>>(), &results);
        complexity::run(
            problem,
            &solvers,
            (2 * mode.sweeping, seed),
            (settings, progress),
            &mut results,
        )?;
    }

    for (plane, solvers) in &schedule.planes {
        let solvers = cleared(solvers, &results);
        if !solvers.is_empty() {
            let budget = |shares| scale::budget(mode.sweeping / shares, settings);
            results.surfaces.push(scale::over_plane(
                (problem, plane),
                &solvers,
                (&budget, seed),
                settings,
                progress,
            )?);
        }
    }

    if let Some((plane, solvers)) = &schedule.map {
        let (plane, solvers) = (plane.thinned(mode.mapped), cleared(solvers, &results));
        let effort = map::Effort { until: None, cut_off: map::CUT_OFF, seed };
        results.winners = (solvers.len() > 1)
            .then(|| map::run(problem, &plane, &solvers, effort, settings, progress))
            .transpose()?;
    }

    let barred = schedule
        .checked
        .iter()
        .filter_map(|solver| Some((solver.name.clone(), results.bar(&solver.name)?)));
    let barred: Vec<_> = barred.collect();
    let rows: usize = schedule.workloads.iter().map(|(_, solvers)| solvers.len()).sum();
    let time = (mode.racing[0] * rows as u32).max(mode.racing[1]);
    let (until, each) = (Instant::now() + time, time / schedule.workloads.len().max(1) as u32);
    let workloads = schedule.workloads.iter().map(|(workload, solvers)| {
        Ok(race::Entry {
            batch: race::first_batch(problem, workload, (seed, mode.batch), Some(each))?,
            workload: Some(workload),
            solvers: solvers.clone(),
            barred: barred.clone(),
            harder_than: Vec::new(),
        })
    });
    let options = race::Options {
        heats: mode.heats,
        until: Some(until),
        batch: mode.batch,
        against: None,
        seed,
        only_winners: None,
        settings,
    };
    results.race = race::run(problem, workloads.collect::<Result<_>>()?, &options, progress)?;

    let mut drawn = schedule.checked.clone();
    drawn.retain(|solver| results.failures().all(|failure| failure.solver != solver.name));
    for example in problem.inputs.examples()? {
        results.pictures.push(explain::run(problem, &example, &drawn, settings)?);
    }
    Ok(results)
}

fn cleared<'a>(solvers: &[&'a SolverEntry], results: &ProblemRecord) -> Vec<&'a SolverEntry> {
    solvers.iter().copied().filter(|solver| results.bar(&solver.name).is_none()).collect()
}
