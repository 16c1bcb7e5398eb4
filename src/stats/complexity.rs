//! Names one class for the time of a source, from its counts where they tell the whole story.
//!
//! Counts have no noise, and no cache bends them. But they may miss work, as inside a compiled library. Then the
//! time for each step rises with the size, and the clock decides.

use super::{
    counts,
    fit::{self, Source},
    lines,
};
use crate::thresholds::growth::{COLD_NS, EXPONENT_MARGIN, FEWEST_SIZES, LARGEST_RISE, USUAL_RISE};
use crate::{
    api::{Class, Metric},
    results::{Fit, Point},
};

/// The fit, and what it rests on.
pub(crate) fn time(points: &[Point]) -> (Fit, Metric) {
    let timed = fit::fit(&Point::values(points, Metric::Time), Source::Timing);
    let Some(counted) = counted(points) else { return (timed, Metric::Time) };
    let rise = rise_of_step(points);
    let Some([least, most]) = counted.span().filter(|_| counted.is_telling()) else {
        return if rise < USUAL_RISE { (counted, Metric::Steps) } else { (timed, Metric::Time) };
    };
    // Caches can pass for a factor of log n.
    let margin = if rise < LARGEST_RISE { EXPONENT_MARGIN } else { 0.0 };
    // A collector or a cache bends the last times, which a far higher class may then fit best.
    let timed = counts::near_exponent(timed);
    let is_steeper = rise >= LARGEST_RISE
        || timed.exponent.is_none_or(|own| own.value > most.order() + EXPONENT_MARGIN);
    let [timed_least, timed_most] = match timed.span() {
        _ if rise < USUAL_RISE => return (counted, Metric::Steps),
        Some(span) if span[1].order() > most.order() + margin && is_steeper => span,
        None if rise >= LARGEST_RISE => return (timed, Metric::Time),
        _ => return (counted, Metric::Steps),
    };
    // The work that was counted is done in any case.
    let mut fit = timed;
    let lowest = match rise < LARGEST_RISE && timed_least.order() < most.order() + 0.5 {
        true => least.order(),
        false => timed_least.order().max(least.order()),
    };
    fit.also.extend(counted.class.filter(|&class| class != Class::Power && !fit.allows(class)));
    let kept = fit.open().into_iter().filter(|growth| growth.order() >= lowest);
    fit.also = kept.map(|growth| growth.class).collect();
    fit.class = fit.class.filter(|class| fit.also.contains(class)).or(Some(timed_most.class));
    fit.also.retain(|&class| Some(class) != fit.class);
    (fit, Metric::Time)
}

/// Whether the time grows in a higher class than the steps alone.
pub(crate) fn steps_miss_work(points: &[Point], steps: &Fit) -> bool {
    let highest = |fit: &Fit| fit.span().filter(|_| fit.is_telling()).map(|[_, most]| most.order());
    highest(steps).zip(highest(&time(points).0)).is_some_and(|(steps, time)| time > steps)
}

/// The fit of the steps, if enough sizes were counted.
fn counted(points: &[Point]) -> Option<Fit> {
    let steps = points.iter().filter_map(|point| Some((point.size as f64, point.exact_steps()?)));
    let whole =
        counts::fit(Some(steps.collect::<Vec<_>>()).filter(|own| own.len() >= FEWEST_SIZES)?);
    let last = points.iter().rfind(|point| point.counts.steps.is_some())?;
    let least = |fit: &Fit| fit.span().filter(|_| fit.is_telling()).map(|[least, _]| least.order());
    let Some((heaviest, _)) = last.lines.iter().max_by(|a, b| a.1.total_cmp(b.1)) else {
        return Some(whole);
    };
    let own = Fit { formula: None, ..lines::fit(points, heaviest) };
    // Many linear lines can hide a sort for ever. A higher power that does not lead may be a branch that is rare at first.
    let is_logarithm =
        least(&own).zip(least(&whole)).is_some_and(|(own, all)| own < all + EXPONENT_MARGIN);
    let decides = least(&own) > least(&whole) && (is_logarithm || lines::leading(last).is_some());
    Some(if decides { own } else { whole })
}

/// How many times as long a step takes at the last sizes as it did at best.
fn rise_of_step(points: &[Point]) -> f64 {
    let each = points.iter().filter_map(|point| {
        let (ns, cold) = (point.ns?, COLD_NS.min(point.size as f64 / 10.0));
        let steps = point.exact_steps()?;
        Some((ns / steps, (ns - cold) / steps))
    });
    let each: Vec<(f64, f64)> = each.collect();
    let best = each.iter().map(|step| step.0).fold(f64::INFINITY, f64::min);
    match each[..] {
        // One size alone may have been disturbed, so it counts for less.
        [.., (_, before), (_, last)] => last.min(2.0 * before) / best,
        _ => 1.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::{Counts, Place};

    fn verdict(lines: &[fn(f64) -> f64], ns: fn(f64) -> f64) -> (Vec<Class>, Metric) {
        let point = |size: u64| {
            let n = size as f64;
            let each = (1..).zip(lines).map(|(line, work)| (Place { file: None, line }, work(n)));
            let steps = Some(lines.iter().map(|work| work(n)).sum::<f64>() as u64);
            let counts = Counts { steps, ..Counts::default() };
            Point {
                size,
                ns: Some(300.0 + ns(n)),
                samples: Vec::new(),
                counts,
                lines: each.collect(),
            }
        };
        let (fit, metric) = time(&(2..15).map(|power| point(1 << power)).collect::<Vec<_>>());
        (fit.open().iter().map(|growth| growth.class).collect(), metric)
    }

    #[test]
    fn a_cache_does_not_change_the_class_of_the_steps() {
        let cached = |n: f64| n * if n > 2000.0 { 90.0 } else { 40.0 };
        assert_eq!(verdict(&[|n| 2.0 * n], cached), (vec![Class::Linear], Metric::Steps));
    }

    #[test]
    fn a_leading_line_decides_the_class_and_a_rare_one_does_not() {
        let sorted = verdict(&[|n| 9.0 * n, |n| n * n.log2()], |n| 12.0 * n * n.log2());
        assert_eq!(sorted, (vec![Class::Linearithmic], Metric::Steps));
        let digits: fn(f64) -> f64 = |n| 12.0 * n;
        let hidden =
            verdict(&[digits, digits, digits, digits, digits, digits, |n| n * n.log2()], |n| {
                90.0 * n
            });
        assert_eq!(hidden, (vec![Class::Linearithmic], Metric::Steps));
        let repeats = verdict(&[|n| 3.0 * n, |n| (n * n / 1e6).floor()], |n| 90.0 * n);
        assert_eq!(repeats, (vec![Class::Linear], Metric::Steps));
    }

    #[test]
    fn the_clock_overrules_steps_that_miss_work() {
        let searched = verdict(&[|n| 3.0 * n], |n| 60.0 * n + 5.0 * n * n);
        assert_eq!(searched, (vec![Class::Quadratic], Metric::Time));
    }
}
