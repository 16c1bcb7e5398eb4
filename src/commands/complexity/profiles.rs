//! The space of a solver on its hardest inputs, and the line that takes most of its time there.

use std::time::Duration;

use super::study::Study;
use crate::{
    api::Metric,
    catalog::{Build, Shape, SolverEntry},
    engine::{
        batch::Batch,
        walk::{GO_ON, STOP, walk},
    },
    error::Result,
    executor::{Job, Profile, Wanted},
    results::{Fit, HotLine, Point},
    stats::{
        complexity,
        fit::{self, Source},
    },
    thresholds::growth::{FEWEST_SIZES, LEAST_MEMORY},
    worker::{Dialect, Load, Setup},
};

/// A solve is many times slower while it is profiled, so the line is sought in this much plain time.
const PROFILED_NS: f64 = 15e6;
const MOST_SOLVES: f64 = 200.0;
/// Below this size, the buffers of a runtime may hide all that grows.
const SIZE_BEYOND_BUFFERS: u64 = 2048;
const LONG_RUN: Duration = Duration::from_millis(400);
const LONGEST: Duration = Duration::from_secs(2);

fn profile(
    Study { lab, .. }: &Study,
    solver: &SolverEntry,
    load: &Load,
    wanted: Wanted,
) -> Result<Profile> {
    let job = Job {
        launch: &solver.builds.get(Build::Profiling)?,
        solver: &solver.own_name,
        load,
        limit: LONGEST,
    };
    lab.executor.profile(job, Setup::new(lab.settings.memory_mib), wanted)
}

/// The fit, and whether it takes in the input.
pub(super) fn space(
    study: &Study,
    (solver, shape): (&SolverEntry, &Shape),
    points: &[Point],
) -> Result<(Fit, bool)> {
    let is_offered = solver.builds.has(Build::Profiling);
    let (mut bytes, lab, own) = (Vec::new(), study.lab, study.lab.within(study.time / 2));
    // Each size takes a process, so a long sweep gives only its powers of two.
    let is_long = points.last().is_some_and(|point| point.size >= SIZE_BEYOND_BUFFERS);
    let is_chosen = |&size: &u64| is_offered && (!is_long || (size >= 8 && size.is_power_of_two()));
    walk(lab, points.iter().map(|point| point.size).filter(is_chosen), 0, |size| {
        let (began, Some(batch)) = (lab.now(), study.input(shape, size)?) else { return Ok(GO_ON) };
        let Some(space) = profile(study, solver, &batch.load, Wanted::Space)?.space else {
            return Ok(STOP);
        };
        bytes.push((size as f64, space));
        let last = lab.since(began);
        let is_enough =
            bytes.len() >= FEWEST_SIZES && (size >= SIZE_BEYOND_BUFFERS || last > LONG_RUN);
        Ok(if is_enough && !own.has_time_for(3 * last) { STOP } else { GO_ON })
    })?;
    if !bytes.is_empty() {
        return Ok((complexity::space(bytes), false));
    }
    let mut memory = Point::values(points, Metric::Memory);
    memory.retain(|point| point.1 >= LEAST_MEMORY);
    let is_function = solver.builds.get(Build::Plain)?.dialect != Dialect::PerCase;
    Ok((fit::fit(&memory, Source::Timing), is_function))
}

pub(super) fn hot_line(
    study: &Study,
    (solver, shape): (&SolverEntry, &Shape),
    points: &[Point],
) -> Result<Option<HotLine>> {
    let mut timed = points.iter().filter_map(|point| Some((point.size, point.ns?)));
    let first = timed.clone().next();
    let chosen = timed.rfind(|&(size, ns)| ns <= PROFILED_NS && size <= 1 << 15).or(first);
    let is_in_time = study.lab.has_time();
    let Some((size, ns)) = chosen.filter(|_| is_in_time && solver.builds.has(Build::Profiling))
    else {
        return Ok(None);
    };
    let Some(Batch { load, .. }) = study.input(shape, size)? else { return Ok(None) };
    // Each solve reads its input again, and a program would only write its profile again.
    let solves = match solver.builds.get(Build::Plain)?.dialect {
        Dialect::PerCase => 1.0,
        _ => PROFILED_NS / 2.0 / ns.max(20.0 * load.cases()[0].text().len() as f64),
    };
    let wanted = Wanted::Lines(solves.clamp(1.0, MOST_SOLVES) as u64);
    let lines = profile(study, solver, &load, wanted)?.lines;
    let total: f64 = lines.iter().map(|line| line.cost).sum();
    let hottest = lines.into_iter().max_by(|a, b| a.cost.total_cmp(&b.cost));
    Ok(hottest.filter(|own| own.cost > 0.0 && own.runs > 0).map(|own| HotLine {
        line: own.line,
        file: own.file,
        line_share: own.cost / total,
        line_runs: own.runs,
        line_size: size,
    }))
}
