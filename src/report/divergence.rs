//! Says where a solver's time does not grow as its counts do, and what the data show of the cause.

use super::units;
use crate::{
    api::Metric,
    results::{Point, Series, Sweep},
};

/// Time follows a count while the time for one of it stays within this factor.
const STEADY: f64 = 2.0;
/// About what a core's own cache holds.
const CACHE_BYTES: f64 = 1e6;

/// A sentence for each solver that makes a claim along this axis, and whose time parts from a count.
pub(crate) fn sentences(sweep: &Sweep) -> Vec<String> {
    let has_claims = |series: &&Series| sweep.claims.iter().any(|row| row.solver == series.solver);
    sweep
        .series
        .iter()
        .filter(has_claims)
        .filter_map(|series| sentence(series, &sweep.axis))
        .collect()
}

fn sentence(series: &Series, axis: &str) -> Option<String> {
    let mut complete =
        series.points.iter().filter(|point| point.ns.is_some() && point.counts.states.is_some());
    let (first, last) = (complete.next()?, complete.next_back()?);
    let growth = |value: &dyn Fn(&Point) -> Option<f64>| {
        Some(value(last)? / value(first).filter(|&value| value > 0.0)?)
    };
    let time = growth(&|point| point.ns)?;
    let counters = series
        .counters()
        .into_iter()
        .map(|name| (name, growth(&|point| point.named_value(Metric::Counter, Some(name)))));
    let counts = counters.chain([("states", growth(&|point| point.value(Metric::States)))]);
    let counts: Vec<(&str, f64)> =
        counts.filter_map(|(name, growth)| Some((name, growth?))).collect();

    // A bound is about the count that grows fastest.
    let &(name, count) =
        counts.iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|count| count.1 > STEADY)?;
    let gap = |count: f64| (time / count).ln().abs();
    let followed = counts
        .iter()
        .min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))
        .filter(|count| gap(count.1) <= STEADY.ln());
    let cause = match (followed, last.value(Metric::Heap).filter(|&bytes| bytes > CACHE_BYTES)) {
        _ if gap(count) <= STEADY.ln() => return None,
        (Some((other, growth)), _) => format!(
            "Time follows the {other} instead, which grow {} times. So each of those has a fixed cost that outweighs its {name}.",
            units::number(*growth)
        ),
        _ if time < count => {
            "The likely cause is a fixed cost, which makes up most of the time at the small sizes."
                .into()
        }
        (_, Some(bytes)) => format!(
            "The likely cause is cache misses: the heap has grown to {}.",
            units::bytes(bytes)
        ),
        _ => "The counts do not show why.".into(),
    };
    Some(format!(
        "{}: from {axis} = {} to {}, time grows {} times and the {name} grow {} times. {cause}",
        series.solver,
        units::whole(first.size),
        units::whole(last.size),
        units::number(time),
        units::number(count),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Counts;

    /// From the first size to the last, the states grow 100 times and the characters 1,000 times.
    fn explained(time: f64, heap: u64) -> Option<String> {
        let point = |size, ns, states, characters| Point {
            lines: Default::default(),
            size,
            ns: Some(ns),
            samples: Vec::new(),
            counts: Counts {
                states: Some(states),
                heap: Some(heap),
                counters: [("characters".into(), characters)].into(),
                ..Counts::default()
            },
        };
        let points = vec![point(1, 1.0, 1, 1), point(9, time, 100, 1000)];
        sentence(
            &Series {
                solver: "s".into(),
                points,
                cut_off: None,
                start_up_ns: None,
                lines: Vec::new(),
            },
            "n",
        )
    }

    #[test]
    fn the_cause_that_is_named_depends_on_the_data() {
        assert_eq!(explained(900.0, 1), None);
        for (time, heap, cause) in [
            (120.0, 1, "follows the states"),
            (10.0, 1, "a fixed cost, which"),
            (5000.0, 1 << 30, "cache misses"),
            (5000.0, 1, "do not show why"),
        ] {
            assert!(explained(time, heap).unwrap().contains(cause), "{cause}");
        }
    }
}
