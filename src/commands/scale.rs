//! How does it grow? Each solver walks an axis until its budget would run out.
//!
//! The walk counts the work and finds out what each solver can afford. The times come afterwards,
//! from heats that visit the sizes in random order, so that a slow spell cannot pass for growth.

use std::time::{Duration, Instant};

use super::budget::note_no_time_for;
use crate::{
    api::{Claim, Rng},
    catalog::{Plane, ProblemEntry, SolverEntry},
    engine::{
        heat::Order,
        limit::Limit,
        oracle::Oracle,
        sampler::Sampler,
        settings::Settings,
        walk::{self, Budget, Reach, Timing, Walk},
    },
    error::Result,
    progress::Progress,
    results::{Point, Reason, Series, Surface, Sweep},
    stats::{growth, median::FEWEST_SAMPLES},
};

const HEATS: usize = FEWEST_SAMPLES;
/// A sweep that has overrun the user's budget ends after this many.
const FEWEST_HEATS: usize = 2;
const LEAST_CUT_OFF: Duration = Duration::from_secs(1);
/// States and allocations that one second of budget buys for counting.
const WORK_PER_SECOND: f64 = 10e6;

/// What `time` buys one solver on one axis.
pub(crate) fn budget(time: Duration, settings: &Settings) -> Budget {
    let cut_off = (time * 4).max(Duration::from_secs(2));
    let turn = (time / 800).clamp(Duration::from_micros(400), Duration::from_millis(4));
    Budget {
        // Each heat runs a size at most twice, once to warm up, and the walk runs it once.
        timing: Some(Timing { total: time, turn, turns: 2 * HEATS + 1 }),
        work: time.as_secs_f64() * WORK_PER_SECOND,
        counting: cut_off / 2,
        // A growing buffer briefly exists twice, and the worker needs some room of its own.
        heap_bytes: settings.memory_mib as f64 * f64::from(1 << 20) / 2.0,
        reference: time,
        drawing: Duration::MAX,
        is_brief: false,
        cut_off: Limit(cut_off),
        until: None,
    }
}

/// What each of so many solvers gets, if all together have `time` for the axis.
pub(crate) fn shared_budget(time: Duration, solvers: usize, settings: &Settings) -> Budget {
    let own = time / solvers.max(1) as u32;
    let cut_off = Limit(time.max(LEAST_CUT_OFF));
    Budget { counting: own, cut_off, until: Some(Instant::now() + time), ..budget(own, settings) }
}

/// The same for one of many sweeps of a folder, where counting and drawing must keep to the clock too.
pub(crate) fn brief_budget(time: Duration, settings: &Settings) -> Budget {
    let cut_off = Limit(time.max(LEAST_CUT_OFF));
    Budget {
        counting: time / 3,
        reference: time / 4,
        drawing: time / 3,
        is_brief: true,
        cut_off,
        ..budget(time, settings)
    }
}

pub(crate) fn run(walk: &Walk, settings: &Settings, progress: &dyn Progress) -> Result<Sweep> {
    let Walk { problem, axis, sizes, solvers, .. } = *walk;
    progress.begin(&format!("scale {} {}", problem.name, axis.name), (sizes.len() + HEATS) as u64);
    let mut sweep = measure(walk, settings, progress)?;
    let cut_offs = sweep.series.iter().filter_map(|series| series.cut_off);
    let end = cut_offs.filter(|own| own.reason == Reason::Time).map(|own| own.size).min();
    if let Some(size) = end.filter(|_| settings.deadline.is_some()) {
        progress.note(&format!(
            "{} was cut short from {size} on. With more --budget, a class may turn out otherwise",
            axis.name
        ));
    }
    let mut claims = claims(solvers);
    claims.retain(|(_, claim)| !claim.is_form && claim.axis == axis.name);
    growth::conclude(&mut sweep, &claims);
    Ok(sweep)
}

/// A cost in two variables: one walk along `x` for each value of `y`. `budget` is that of one in so many walks.
pub(crate) fn over_plane(
    (problem, plane): (&ProblemEntry, &Plane),
    solvers: &[&SolverEntry],
    (budget, seed): (&dyn Fn(u32) -> Budget, u64),
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Surface> {
    let (x, y, about) = (plane.x.name.clone(), plane.y.name.clone(), plane.about().into());
    let steps = plane.y.values.len() * (plane.x.values.len() + HEATS);
    progress.begin(&format!("scale {} {x},{y}", problem.name), steps as u64);
    let mut surface = Surface { x, y, about, ..Surface::default() };
    let mut sound = solvers.to_vec();
    for (done, &y) in plane.y.values.iter().enumerate().filter(|&(_, &y)| y > 0) {
        if settings.is_too_late_after(Duration::ZERO) {
            note_no_time_for(&[format!("{} from {y} on", plane.y.name)], progress);
            break;
        }
        // A deadline's time is shared among the walks that are left.
        let shares = plane.y.values.len() - if settings.deadline.is_some() { done } else { 0 };
        let (axis, budget) = (&plane.axis(y), budget(shares as u32));
        let walk = Walk { problem, axis, sizes: &axis.sizes, solvers: &sound, budget, seed };
        let Sweep { series, mut failures, mut disputes, .. } = measure(&walk, settings, progress)?;
        sound.retain(|solver| {
            failures.iter().all(|failure| failure.solver != solver.name)
                && !disputes.iter().any(|dispute| dispute.involves(&solver.name))
        });
        surface.lines.push((y, series));
        surface.failures.append(&mut failures);
        surface.disputes.append(&mut disputes);
    }
    for series in surface.lines.iter_mut().flat_map(|(_, all)| all) {
        series.points.retain(|_| sound.iter().any(|solver| solver.name == series.solver));
    }
    growth::conclude_surface(&mut surface, &claims(solvers));
    Ok(surface)
}

fn claims<'a>(solvers: &[&'a SolverEntry]) -> Vec<(&'a str, &'a Claim)> {
    let own =
        |solver: &&'a SolverEntry| solver.claims.iter().map(|claim| (solver.name.as_str(), claim));
    solvers.iter().flat_map(own).collect()
}

fn measure(walk: &Walk, settings: &Settings, progress: &dyn Progress) -> Result<Sweep> {
    let Walk { axis, sizes, seed, .. } = *walk;
    let mut sampler = Sampler::new(settings, progress);
    let (mut oracles, mut reaches) = walk.run(&mut sampler, progress)?;
    for number in 0..HEATS {
        if number >= FEWEST_HEATS && settings.is_late_after(Duration::ZERO) {
            break;
        }
        let rng = &mut Rng::new(seed, "heat", number as u64);
        let mut steps: Vec<usize> = (0..oracles.len()).collect();
        rng.shuffle(&mut steps);
        sampler.restart();
        for step in steps.into_iter().take_while(|_| !settings.is_too_late_after(Duration::ZERO)) {
            time(step, &mut oracles[step], &mut reaches, &mut sampler, rng)?;
            walk::settle_disputes(sizes[step], &mut oracles[step], &mut reaches, &mut sampler)?;
        }
        progress.step();
    }

    let start_ups = reaches.iter().map(|reach| {
        oracles.first().map_or(Ok(None), |oracle| sampler.start_up(oracle, reach.solver))
    });
    let start_ups = start_ups.collect::<Result<Vec<_>>>()?;
    let unconfirmed = sizes.iter().zip(&oracles).filter(|&(&size, oracle)| {
        let mut present = reaches.iter().filter(|reach| reach.has(size));
        present.any(|reach| !oracle.verifies_all(&reach.solver.name))
    });
    Ok(Sweep {
        axis: axis.name.clone(),
        about: axis.about.clone(),
        exponential: axis.is_exponential,
        unconfirmed: unconfirmed.map(|(&size, _)| size).collect(),
        series: reaches.into_iter().zip(start_ups).map(series).collect(),
        failures: sampler.failures,
        disputes: sampler.disputes,
        ..Sweep::default()
    })
}

/// Gives one sample to each solver that is timed at this step of the axis.
fn time(
    step: usize,
    oracle: &mut Oracle,
    reaches: &mut [Reach],
    sampler: &mut Sampler,
    rng: &mut Rng,
) -> Result<()> {
    let timed: Vec<&mut Reach> =
        reaches.iter_mut().filter(|reach| step < reach.paces.len()).collect();

    let solvers: Vec<_> = timed.iter().map(|reach| (reach.solver, reach.paces[step])).collect();
    for (reach, times) in
        timed.into_iter().zip(sampler.heat(oracle, &solvers, Order::Shuffled(1), rng))
    {
        match times {
            Ok(times) => reach.points[step].samples.extend(times),
            Err(setback) => reach.fall(reach.points[step].size, setback, oracle, sampler)?,
        }
    }
    Ok(())
}

/// A disturbance only ever adds time. A median would move with how many heats of each size were
/// disturbed, and bend the curve.
fn series((Reach { solver, mut points, cut_off, .. }, empty_ns): (Reach, Option<f64>)) -> Series {
    let least = |point: &Point| point.samples.iter().copied().reduce(f64::min);
    // Where the first sizes take the same time, that is the program's own start-up, with its imports.
    let start_up_ns =
        empty_ns.map(
            |empty| match points.iter().take(3).filter_map(least).collect::<Vec<_>>()[..] {
                [first, second, third] if third < 1.2 * first => first.min(second).min(third),
                _ => empty,
            },
        );
    for point in &mut points {
        if let Some(start_up) = start_up_ns {
            // What is hardly more than the start-up is mostly its noise.
            if least(point).is_some_and(|ns| ns < 1.3 * start_up + 200e3) {
                point.samples.clear();
            }
            point.samples.iter_mut().for_each(|ns| *ns -= start_up);
        }
        point.ns = least(point);
    }
    Series { solver: solver.name.clone(), points, cut_off, start_up_ns }
}
