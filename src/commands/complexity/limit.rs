//! The time on the largest input: measured where that is affordable, and projected where it is not.

use std::time::{Duration, Instant};

use super::{study::Study, variables::Variables};
use crate::{
    api::Metric,
    catalog::{Shape, SolverEntry, sizes},
    engine::{examiner::Examiner, limit::Limit},
    error::Result,
    results::{AtLimit, Fit, Point, Series},
    stats::projection,
    worker::{Stop, Task},
};

/// Another run of the same input may take from this share of the time to that many times as long.
const RERUN: [f64; 2] = [0.8, 1.4];
/// A quicker solve is run a second time.
const QUICK: Duration = Duration::from_millis(50);

/// The points of a sweep, with times for larger sizes too. A single run reaches much further than the
/// many turns of a sweep.
pub(super) struct Extended {
    pub points: Vec<Point>,
    /// Whether a run was cut off at the end.
    overran: bool,
}

impl Extended {
    pub fn new(
        study: &Study,
        (solver, shape): (&SolverEntry, &Shape),
        series: &Series,
        largest: u64,
    ) -> Result<Self> {
        let (mut points, mut overran, began) = (series.points.clone(), false, Instant::now());
        let (mut examiner, start_up) =
            (Examiner::new(study.settings), series.start_up_ns.unwrap_or(0.0));
        let last = points.iter().rfind(|point| point.ns.is_some()).map_or(0, |point| point.size);
        let remembers = solver.builds.remembers.get() == Some(&true);
        let mut effort = Duration::ZERO;
        for size in sizes(1, largest).into_iter().filter(|&size| size > last) {
            let guess = projection::guess(&Point::values(&points, Metric::Time), size as f64);
            if guess > study.time.as_nanos() as f64 * 0.7
                || began.elapsed() + effort > study.time
                || study.settings.is_late_after(effort)
            {
                break;
            }
            let started = Instant::now();
            let Some(load) = study.input(shape, size)? else { continue };
            if remembers {
                examiner.workers.restart();
            }
            let mut run = || examiner.run(solver, &load, Task::timing(1, 1), Limit(study.time));
            let time = match run()? {
                Ok(done) if done.time > QUICK || remembers => done.time,
                Ok(done) => run()?.map_or(done.time, |again| again.time.min(done.time)),
                Err(stop) => {
                    overran = matches!(stop, Stop::Timeout(_));
                    break;
                }
            };
            effort = started.elapsed();
            // What is hardly more than the start-up of a program is mostly its noise.
            let ns = Some(time.as_nanos() as f64 - start_up)
                .filter(|&ns| ns > start_up || size == largest);
            let ns = ns.map(|ns| ns.max(1.0));
            match points.binary_search_by_key(&size, |point| point.size) {
                Ok(place) => points[place].ns = ns,
                Err(place) => points.insert(place, Point { size, ns, ..Point::default() }),
            }
        }
        Ok(Self { points, overran })
    }

    /// `start_up_ns` is a part of the time at a judge.
    pub fn at_limit(
        &self,
        study: &Study,
        variables: &Variables,
        fit: &Fit,
        start_up_ns: f64,
    ) -> Option<AtLimit> {
        let (shapes, largest) = (study.shapes, variables.largest);
        let timed = Point::values(&self.points, Metric::Time);
        let &(last, ns) = timed.last().filter(|_| shapes.has_limits)?;
        let seconds = |ns: f64| (ns + start_up_ns) / 1e9;
        let measured = (last as u64 >= largest).then(|| seconds(ns));
        let [low, high] = match measured {
            Some(seconds) => RERUN.map(|factor| seconds * factor),
            None => {
                // Beyond where one size meets its limit, the cost grows more slowly or not at all.
                let ahead = sizes(last as u64, largest);
                let steady = ahead
                    .windows(2)
                    .take_while(|pair| variables.all_grow(shapes, [pair[0], pair[1]]));
                let steady = steady.last().map_or(last, |pair| pair[1] as f64);
                let end = variables.growing.iter().map(|&place| shapes.sizes[place].most).max();
                let [low, high] =
                    projection::range(&timed, fit, [steady, end? as f64])?.map(seconds);
                let least = if self.overran { study.time.as_secs_f64() } else { 0.0 };
                [low.max(least), high.max(3.0 * least)]
            }
        };
        let reached = (shapes.reached)(largest);
        let named = |&place: &usize| (shapes.sizes[place].name.clone(), reached[place]);
        Some(AtLimit {
            low,
            high,
            measured,
            time_limit: study.settings.limit.0.as_secs_f64(),
            sizes: variables.growing.iter().map(named).collect(),
        })
    }
}
