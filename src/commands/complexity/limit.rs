//! The time on the largest input: measured where that is affordable, and projected where it is not.

use super::{study::Study, variables::Variables};
use crate::thresholds::growth::RERUN;
use crate::{
    api::Metric,
    catalog::{Shape, SolverEntry, sizes},
    engine::{
        limit::Limit,
        oracle::Oracle,
        sampler::{NoSample, Sampler},
        walk::{GO_ON, STOP, walk},
    },
    error::Result,
    results::{AtLimit, Fit, Point, Series},
    stats::projection,
    worker::Stop,
};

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
        let (mut points, mut overran) = (series.points.clone(), false);
        let (mut sampler, start_up) = (Sampler::new(study.lab), series.start_up_ns.unwrap_or(0.0));
        sampler.cut_off = Some(Limit(study.time));
        let last = points.iter().rfind(|point| point.ns.is_some()).map_or(0, |point| point.size);
        let larger = sizes(1, largest).into_iter().filter(|&size| size > last);
        walk(study.lab.within(study.time), larger, 0, |size| {
            let guess =
                projection::guess(&Point::values(&points, Metric::Time), size as f64, false);
            if guess > study.time.as_nanos() as f64 * 0.7 {
                return Ok(STOP);
            }
            let Some(batch) = study.input(shape, size)? else { return Ok(GO_ON) };
            let ns = match sampler.least_time(&mut Oracle::new(study.problem, batch), solver) {
                Ok(ns) => ns - start_up,
                Err(NoSample::Error(error)) => return Err(error),
                Err(cause) => {
                    overran = matches!(cause, NoSample::Stopped(Stop::Timeout(_)));
                    return Ok(STOP);
                }
            };
            // What is hardly more than the start-up of a program is mostly its noise.
            let ns = (ns > start_up || size == largest).then_some(ns.max(1.0));
            match points.binary_search_by_key(&size, |point| point.size) {
                Ok(place) => points[place].ns = ns,
                Err(place) => points.insert(place, Point { size, ns, ..Point::default() }),
            }
            Ok(GO_ON)
        })?;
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
                let so_far = variables.keeping_up(shapes, [(last as u64 / 8).max(1), last as u64]);
                let ahead = sizes(last as u64, largest);
                let steady = ahead.windows(2).take_while(|pair| {
                    let own = variables.keeping_up(shapes, [pair[0], pair[1]]);
                    !so_far.is_empty() && so_far.iter().all(|place| own.contains(place))
                });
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
            time_limit: study.lab.settings.limit.0.as_secs_f64(),
            sizes: variables.growing.iter().map(named).collect(),
        })
    }
}
