//! Names one class for the time of a source, from its counts where they tell the whole story.
//!
//! Counts have no noise, and no cache bends them. But they may miss work, as inside `list.remove`. Then the
//! time for each step rises with the size, and the clock decides.

use super::fit::{self, Source};
use crate::thresholds::growth::{
    BUILT_IN_WEIGHT, COLD_NS, EXPONENT_MARGIN, FEWEST_SIZES, LARGEST_RISE, LEVEL_BYTES,
    LONGEST_STAIR, USUAL_RISE,
};
use crate::{
    api::{Class, Metric},
    results::{Fit, Growth, Point},
};

/// The fit, and what it rests on.
pub(crate) fn time(points: &[Point]) -> (Fit, Metric) {
    let timed = fit::fit(&Point::values(points, Metric::Time), Source::Timing);
    let Some(counted) = counted(points) else { return (timed, Metric::Time) };
    let (rise, [least, most]) = (rise_of_step(points), counted.span().expect("it has a class"));
    // A collector or a cache bends the last times, which a far higher class may then fit best.
    let timed = near_exponent(timed);
    let is_steeper = rise >= LARGEST_RISE
        || timed.exponent.is_none_or(|own| own.value > most.order() + EXPONENT_MARGIN);
    let [timed_least, timed_most] = match timed.span() {
        _ if rise < USUAL_RISE => return (counted, Metric::Steps),
        Some(span) if span[1].order() > most.order() && is_steeper => span,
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

/// The fit of whichever count grows fastest.
fn counted(points: &[Point]) -> Option<Fit> {
    let counted = || points.iter().filter(|point| point.counts.steps.is_some());
    let fit_of = |counter: Option<&str>| {
        let value = |point: &Point| point.named_value(Metric::Steps, counter).unwrap_or(0.0);
        of_counts(counted().map(|point| (point.size as f64, value(point))).collect())
    };
    let all = || counted().filter_map(|point| Some((point.size as f64, point.counts.all_steps()?)));
    let steps = Some(fit_of(None))
        .filter(Fit::is_telling)
        .or_else(|| Some(of_counts(all().collect())).filter(Fit::is_telling))?;
    let counters = counted().next_back()?.counts.counters.keys().map(|name| fit_of(Some(name)));
    let rank = |fit: &Fit| fit.span().map(|[least, most]| [most.order(), least.order()]);
    let faster = |best: Fit, other: Fit| if rank(&other) > rank(&best) { other } else { best };
    Some(counters.filter(Fit::is_telling).fold(steps, faster))
}

/// Counts that jump about, as with an early exit, are fitted by the most that they have been.
fn of_counts(mut values: Vec<(f64, f64)>) -> Fit {
    let plain = near_exponent(fit::fit(&values, Source::Count));
    if plain.is_telling() {
        return plain;
    }
    (1..values.len()).for_each(|at| values[at].1 = values[at].1.max(values[at - 1].1));
    Some(near_exponent(fit::fit(&values, Source::Count))).filter(Fit::is_telling).unwrap_or(plain)
}

/// Drops the rivals that are far from the exponent. They suit only a part of the sizes.
fn near_exponent(mut fit: Fit) -> Fit {
    if let Some(exponent) = fit.exponent.filter(|_| fit.class > Some(Class::Log)) {
        let near = exponent.low - EXPONENT_MARGIN..=exponent.high + EXPONENT_MARGIN;
        fit.also
            .retain(|&class| near.contains(&Growth { class, exponent: exponent.value }.order()));
    }
    fit
}

/// How many times as long a step takes at the last sizes as it did at best.
fn rise_of_step(points: &[Point]) -> f64 {
    let each = points.iter().filter_map(|point| {
        let inside = point.counts.counters.values().sum::<u64>() as f64 * BUILT_IN_WEIGHT;
        let (ns, cold) = (point.ns?, COLD_NS.min(point.size as f64 / 10.0));
        let steps = point.counts.steps? as f64 + inside + 1.0;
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

/// From pairs of size and bytes.
pub(crate) fn space(mut bytes: Vec<(f64, f64)>) -> Fit {
    let (least, most) = (bytes.iter())
        .fold((f64::MAX, 0.0), |(least, most), point| (point.1.min(least), point.1.max(most)));
    let is_level = bytes.len() >= FEWEST_SIZES && most - least < LEVEL_BYTES.max(least / 20.0);
    if is_level {
        return Fit { class: Some(Class::Constant), curve: bytes, ..Fit::default() };
    }
    bytes.iter_mut().for_each(|point| point.1 += 1.0);
    let last = bytes.last().map_or(0.0, |point| point.0);
    let fit = of_counts(bytes);
    match fit.from.filter(|&from| fit.class == Some(Class::Constant) && last < LONGEST_STAIR * from)
    {
        Some(_) => Fit {
            note: Some("it stands still for too few sizes".into()),
            also: Class::ALL.into(),
            ..Fit::default()
        },
        None => fit,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Counts;

    fn verdict(
        steps: fn(f64) -> f64,
        sorting: fn(f64) -> f64,
        ns: fn(f64) -> f64,
    ) -> (Vec<Class>, Metric) {
        let point = |size: u64| {
            let n = size as f64;
            let counters = [("sorting".into(), sorting(n) as u64)].into();
            let counts = Counts { steps: Some(steps(n) as u64), counters, ..Counts::default() };
            Point { size, ns: Some(300.0 + ns(n)), samples: Vec::new(), counts }
        };
        let (fit, metric) = time(&(2..15).map(|power| point(1 << power)).collect::<Vec<_>>());
        (fit.span().unwrap().map(|growth| growth.class).into(), metric)
    }

    #[test]
    fn a_cache_does_not_change_the_class_of_the_steps() {
        let cached = |n: f64| n * if n > 2000.0 { 90.0 } else { 40.0 };
        assert_eq!(verdict(|n| 2.0 * n, |_| 0.0, cached), (vec![Class::Linear; 2], Metric::Steps));
    }

    #[test]
    fn work_inside_built_ins_is_counted_or_else_timed() {
        let sorted = verdict(|_| 1.0, |n| n * n.log2(), |n| 12.0 * n * n.log2());
        assert_eq!(sorted, (vec![Class::Linearithmic; 2], Metric::Steps));
        let searched = verdict(|n| 3.0 * n, |_| 0.0, |n| 60.0 * n + 5.0 * n * n);
        assert_eq!(searched, (vec![Class::Quadratic; 2], Metric::Time));
    }
}
