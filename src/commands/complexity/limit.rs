//! The time on the largest input: measured where that is affordable, and projected where it is not.

use super::{study::Study, variables::Variables};
use crate::{
    catalog::{Shape, SolverEntry, sizes},
    engine::{examiner::Examiner, limit::Limit},
    error::Result,
    results::{AtLimit, Fit, Point},
    stats::projection,
    worker::{Stop, Task},
};

/// Another run of the same input may take from this share of the time to that many times as long.
const RERUN: [f64; 2] = [0.8, 1.4];

pub(super) fn at_limit(
    study: &Study,
    (solver, shape): (&SolverEntry, &Shape),
    variables: &Variables,
    (points, fit): (&[Point], &Fit),
) -> Result<Option<AtLimit>> {
    let (shapes, largest) = (study.shapes, variables.largest);
    let timed = points.iter().filter_map(|point| Some((point.size as f64, point.ns? / 1e9)));
    let timed: Vec<(f64, f64)> = timed.collect();
    let Some(&(last, seconds)) = timed.last().filter(|_| shapes.has_limits) else {
        return Ok(None);
    };
    let mut measured = (last as u64 >= largest).then_some(seconds);
    let mut range = None;
    if measured.is_none() {
        // Beyond where one size meets its limit, the cost grows more slowly or not at all.
        let ahead = sizes(last as u64, largest);
        let steady =
            ahead.windows(2).take_while(|pair| variables.all_grow(shapes, [pair[0], pair[1]]));
        let steady = steady.last().map_or(last, |pair| pair[1] as f64);
        let ends = variables.growing.iter().map(|&place| shapes.sizes[place].most).max();
        range = projection::range(&timed, fit, [steady, ends.unwrap_or(largest) as f64]);
        let is_affordable = range.is_none_or(|[low, _]| low < study.time.as_secs_f64() / 2.0);
        if let Some(load) =
            is_affordable.then(|| study.input(shape, largest)).transpose()?.flatten()
        {
            let limit = Limit(study.time);
            match Examiner::new(study.settings).run(solver, &load, Task::timing(1, 1), limit)? {
                Ok(done) => measured = Some(done.time.as_secs_f64()),
                Err(Stop::Timeout(_)) => {
                    let least = limit.0.as_secs_f64();
                    range = range.map(|[_, high]| [least, high.max(3.0 * least)]);
                }
                Err(_) => {}
            }
        }
    }
    let reached = (shapes.reached)(largest);
    let named =
        variables.growing.iter().map(|&place| (shapes.sizes[place].name.clone(), reached[place]));
    let range = measured.map(|seconds| RERUN.map(|factor| seconds * factor)).or(range);
    Ok(range.map(|[low, high]| AtLimit {
        low,
        high,
        measured,
        time_limit: study.settings.limit.0.as_secs_f64(),
        sizes: named.collect(),
    }))
}
