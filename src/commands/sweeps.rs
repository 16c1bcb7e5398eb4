//! Times and fits solvers along an axis, or over a plane.
//!
//! The engine's sweep counts the work and finds out what each solver can afford. The times come afterwards,
//! from heats that visit the sizes in random order, so that a slow spell cannot pass for growth.

use std::time::Duration;

use super::account::{Account, NO_TIME};
use crate::{
    api::{Claim, Rng},
    catalog::{Build, Plane, SolverEntry},
    engine::{
        heat::Order,
        lab::Lab,
        ledger::State,
        limit::Limit,
        oracle::Oracle,
        sampler::Sampler,
        sweep::{self, Curve, Effort, HEATS, Sweeper},
        walk::{GO_ON, STOP, walk},
    },
    error::Result,
    results::{Counts, Point, Reason, Series, Surface, Sweep},
    stats::{growth, lines},
    thresholds::growth::FEWEST_SIZES,
};

/// A sweep that has overrun the user's budget ends after this many heats.
const FEWEST_HEATS: usize = 2;
/// Where steps decide the class, the times only show whether those miss work.
const HEATS_BESIDE_STEPS: usize = 3;

pub(super) fn along(axis: &str) -> String {
    format!("along {axis}")
}

pub(super) fn over(plane: &Plane) -> String {
    format!("over {} and {}", plane.x.name, plane.y.name)
}

pub(super) fn run(lab: Lab, sweeper: &Sweeper) -> Result<Sweep> {
    let Sweeper { effort: Effort { problem, solvers, .. }, axis, sizes } = *sweeper;
    lab.progress
        .begin(&format!("scale {} {}", problem.name, axis.name), (sizes.len() + HEATS) as u64);
    let mut sweep = measure(lab, sweeper)?;
    let cut_offs = sweep.series.iter().filter_map(|series| series.cut_off);
    let end = cut_offs.filter(|own| own.reason == Reason::Time).map(|own| own.size).min();
    if let Some(size) = end.filter(|_| lab.budget.is_firm()) {
        lab.progress.note(&format!(
            "{} was cut short from {size} on. With more --budget, a class may turn out otherwise",
            axis.name
        ));
    }
    let mut claims = claims(solvers);
    claims.retain(|(_, claim)| !claim.is_form && claim.axis == axis.name);
    growth::conclude(&mut sweep, &claims);
    Ok(sweep)
}

/// Pays the entry for this `part` of each solver that the sweep has measured.
pub(super) fn pay(account: Account, solvers: &[&SolverEntry], part: &str, sweep: &Sweep) {
    account.record(&sweep.failures, &sweep.disputes);
    for solver in solvers {
        let Some(series) = sweep.series.iter().find(|own| own.solver == solver.name) else {
            continue;
        };
        match series.cut_off.map(|own| own.reason) {
            _ if series
                .points
                .iter()
                .any(|point| point.ns.is_some() || point.counts != Counts::default()) =>
            {
                account.enter(&solver.name, part, State::Passed)
            }
            // It was timed, but all its times are lost in its start-up.
            _ if !series.points.is_empty() && series.start_up_ns.is_some() => {
                account.enter(&solver.name, part, State::Passed)
            }
            None if !series.points.is_empty() => account.waive(solver, part, NO_TIME),
            Some(Reason::Declined) => account.decline(solver, part),
            Some(Reason::Time) => {
                account.waive(solver, part, "the first size is beyond its time budget")
            }
            Some(Reason::Memory) => {
                account.waive(solver, part, "the first size is beyond its memory")
            }
            Some(Reason::BeyondJudge) => {
                account.waive(solver, part, "it fails at sizes that no judge would pose")
            }
            Some(Reason::Unverified) => account.leave_unverified(solver, part),
            Some(Reason::Failed) | None => {}
        }
    }
}

/// A cost in two variables: one sweep along `x` for each value of `y`. They share the time of the `whole`.
pub(super) fn over_plane(lab: Lab, plane: &Plane, whole: Effort) -> Result<Surface> {
    let Effort { problem, solvers, .. } = whole;
    let (x, y, about) = (plane.x.name.clone(), plane.y.name.clone(), plane.about().into());
    let steps = plane.y.values.len() * (plane.x.values.len() + HEATS);
    lab.progress.begin(&format!("scale {} {x},{y}", problem.name), steps as u64);
    let (mut surface, mut sound) =
        (Surface { x, y, about, ..Surface::default() }, solvers.to_vec());
    let (account, lines) = (Account::open(lab, problem), plane.y.values.len());
    for (done, &y) in plane.y.values.iter().enumerate().filter(|&(_, &y)| y > 0) {
        if !lab.has_overtime() {
            let rest = format!("from {} = {y} on", plane.y.name);
            solvers.iter().for_each(|solver| account.waive(solver, &over(plane), NO_TIME));
            solvers.iter().for_each(|solver| account.waive(solver, &rest, NO_TIME));
            break;
        }
        let (axis, effort) =
            (&plane.axis(y), Effort { solvers: &sound, time: whole.time / lines as u32, ..whole });
        let mut sweep = measure(lab.share(lines - done), &effort.along(axis, &axis.sizes))?;
        pay(account, &sound, &over(plane), &sweep);
        sound.retain(|solver| {
            sweep.failures.iter().all(|failure| failure.solver != solver.name)
                && !sweep.disputes.iter().any(|dispute| dispute.involves(&solver.name))
        });
        surface.lines.push((y, sweep.series));
        surface.failures.append(&mut sweep.failures);
        surface.disputes.append(&mut sweep.disputes);
    }
    for series in surface.lines.iter_mut().flat_map(|(_, all)| all) {
        series.points.retain(|_| sound.iter().any(|solver| solver.name == series.solver));
    }
    growth::conclude_surface(&mut surface, &claims(solvers));
    Ok(surface)
}

fn claims<'a>(solvers: &[&'a SolverEntry]) -> Vec<(&'a str, &'a Claim)> {
    let own = |solver: &&'a SolverEntry| {
        solver.about.claims.iter().map(|claim| (solver.name.as_str(), claim))
    };
    solvers.iter().flat_map(own).collect()
}

fn measure(lab: Lab, sweeper: &Sweeper) -> Result<Sweep> {
    let Sweeper { effort: Effort { seed, .. }, axis, sizes } = *sweeper;
    let mut sampler = Sampler::new(lab);
    let (mut oracles, mut curves) = sweeper.run(&mut sampler)?;
    let is_counted = |curve: &Curve| curve.points.iter().any(|point| point.counts.steps.is_some());
    let heats =
        if sampler.is_brief && curves.iter().all(is_counted) { HEATS_BESIDE_STEPS } else { HEATS };
    for number in (0..heats).take_while(|&number| number < FEWEST_HEATS || lab.has_time()) {
        let rng = &mut Rng::new(seed, "heat", number as u64);
        let mut steps: Vec<usize> = (0..oracles.len()).collect();
        rng.shuffle(&mut steps);
        sampler.restart();
        for step in steps {
            if !lab.has_overtime_for(curves.iter().map(|curve| curve.heat_at(step)).sum()) {
                continue;
            }
            time(step, &mut oracles[step], &mut curves, &mut sampler, rng)?;
            sweep::settle_disputes(sizes[step], &mut oracles[step], &mut curves, &mut sampler)?;
        }
        lab.progress.step();
    }
    for curve in curves.iter_mut().filter(|curve| curve.solver.builds.has(Build::Lines)) {
        count_lines(lab, sweeper.effort.time, curve, &mut oracles)?;
    }

    let start_ups = curves.iter().map(|curve| {
        oracles.first().map_or(Ok(None), |oracle| sampler.start_up(oracle, curve.solver))
    });
    let start_ups = start_ups.collect::<Result<Vec<_>>>()?;
    let unconfirmed = sizes.iter().zip(&oracles).filter(|&(&size, oracle)| {
        let mut present = curves.iter().filter(|curve| curve.has(size));
        present.any(|curve| !oracle.verifies_all(&curve.solver.name))
    });
    Ok(Sweep {
        axis: axis.name.clone(),
        about: axis.about.clone(),
        exponential: axis.is_exponential,
        unconfirmed: unconfirmed.map(|(&size, _)| size).collect(),
        series: curves.into_iter().zip(start_ups).map(series).collect(),
        failures: sampler.failures,
        disputes: sampler.disputes,
        ..Sweep::default()
    })
}

/// Adds the steps of a solver that is compiled in, for as many of its points as a third of its `time` allows.
fn count_lines(lab: Lab, time: Duration, curve: &mut Curve, oracles: &mut [Oracle]) -> Result<()> {
    let (mut sampler, sizes): (_, Vec<_>) =
        (Sampler::new(lab), curve.points.iter().map(|point| point.size).collect());
    sampler.cut_off = Some(Limit(time.max(Duration::from_secs(1))));
    let mut each = curve.points.iter_mut().zip(oracles);
    walk(lab.within(time / 3), sizes, FEWEST_SIZES, |_| {
        let (point, oracle) = each.next().expect("each size has its point");
        let counts = sampler.count_lines(oracle, curve.solver)?;
        (point.counts.steps, point.lines) = (counts.rounded().steps, counts.lines);
        Ok(if point.lines.is_empty() { STOP } else { GO_ON })
    })
    .map(drop)
}

/// Gives one sample to each solver that is timed at this step of the axis.
fn time(
    step: usize,
    oracle: &mut Oracle,
    curves: &mut [Curve],
    sampler: &mut Sampler,
    rng: &mut Rng,
) -> Result<()> {
    let timed: Vec<&mut Curve> =
        curves.iter_mut().filter(|curve| step < curve.paces.len()).collect();

    let solvers: Vec<_> = timed.iter().map(|curve| (curve.solver, curve.paces[step])).collect();
    for (curve, times) in
        timed.into_iter().zip(sampler.heat(oracle, &solvers, Order::Shuffled(1), rng))
    {
        match times {
            Ok(times) => curve.points[step].samples.extend(times),
            Err(cause) => curve.end_on(curve.points[step].size, cause, oracle, sampler)?,
        }
    }
    Ok(())
}

/// A disturbance only ever adds time. A median would move with how many heats of each size were
/// disturbed, and bend the curve.
fn series((Curve { solver, mut points, cut_off, .. }, empty_ns): (Curve, Option<f64>)) -> Series {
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
    let lines = if solver.builds.has(Build::Lines) { lines::growth(&points) } else { Vec::new() };
    Series { solver: solver.name.clone(), points, cut_off, start_up_ns, lines }
}
