//! Names the class of exact counts, which have no noise and know no cache.

use super::fit::{self, Source, log_growth};
use crate::{
    api::Class,
    results::{Fit, Growth},
    thresholds::growth::{
        CLEAR_SHARE, EXPONENT_MARGIN, FEWEST_SIZES, MOST_MISFIT, NO_SHARE, SMALL_LIMIT, UPPER_SPAN,
    },
};

/// From pairs of size and count, in rising order. Counts that jump about, as with an early exit, are fitted by the
/// most that they have been.
pub(super) fn fit(mut values: Vec<(f64, f64)>) -> Fit {
    let plain = sharpened(&values);
    if plain.is_telling() {
        return plain;
    }
    (1..values.len()).for_each(|at| values[at].1 = values[at].1.max(values[at - 1].1));
    Some(sharpened(&values)).filter(Fit::is_telling).unwrap_or(plain)
}

/// The fitter allows for stray points and for changes of regime, as a library's sort has at small sizes. So it may
/// leave two classes open which the larger sizes alone tell apart.
fn sharpened(values: &[(f64, f64)]) -> Fit {
    let mut fit = near_exponent(fit::fit(values, Source::Count));
    let last = values.last().map_or(0.0, |point| point.0);
    // What a solver does differently on a few items is no news.
    fit.from = fit.from.filter(|&from| from > SMALL_LIMIT as f64 || from * from > last);
    let first = values.partition_point(|point| point.0 < last.sqrt().max(last / UPPER_SPAN));
    let upper = &values[first.min(values.len().saturating_sub(FEWEST_SIZES))..];
    let open: Vec<Class> = fit.open().iter().map(|growth| growth.class).collect();
    let is_alone = |&class: &Class| {
        let mut named = Class::ALL.into_iter().filter(|own| *own <= Class::Cubic);
        let (below, above) =
            (named.clone().rfind(|own| *own < class), named.find(|own| *own > class));
        let rises = below.is_none_or(|below| leads(upper, below, class) == Some(true));
        let is_last = open.last() == Some(&class);
        let stops = is_last || above.is_some_and(|above| leads(upper, class, above) == Some(false));
        class <= Class::Cubic && rises && stops
    };
    if let [only] = open.iter().copied().filter(is_alone).collect::<Vec<_>>()[..] {
        (fit.class, fit.also) = (Some(only), Vec::new());
    }
    fit
}

/// Fits the counts as a sum of the two classes, and says whether the higher is clearly a part of it, or clearly none.
fn leads(values: &[(f64, f64)], lower: Class, higher: Class) -> Option<bool> {
    let growth = |class, size| log_growth(class, 0.0, size).exp();
    // Over the lower class, that sum is a straight line.
    let over_lower = |&(size, count): &(f64, f64)| {
        [growth(higher, size), count].map(|own| own / growth(lower, size))
    };
    let points: Vec<[f64; 2]> = values.iter().map(over_lower).collect();
    let ([_, last], half) = (*points.last()?, points.len() / 2);
    let [whole, early, late] = [&points[..], &points[..=half], &points[half..]].map(line_through);
    let misfit = points.iter().map(|[x, y]| (whole.0 + whole.1 * x) / y - 1.0);
    let misfit = (misfit.map(|own| own * own).sum::<f64>() / points.len() as f64).sqrt();
    let [whole, early, late] =
        [whole, early, late].map(|(_, slope)| slope * points[points.len() - 1][0] / last);
    match misfit < MOST_MISFIT {
        true if whole > CLEAR_SHARE && early.min(late) > whole / 3.0 => Some(true),
        true if whole.max(late) < NO_SHARE => Some(false),
        _ => None,
    }
}

/// The intercept and the slope with the least squares of the relative errors.
fn line_through(points: &[[f64; 2]]) -> (f64, f64) {
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        let weighted = |of: &dyn Fn(f64, f64) -> f64| {
            points.iter().map(|&[x, y]| of(x, y) / (y * y)).sum::<f64>()
        };
        weighted(of) / weighted(&|_, _| 1.0)
    };
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let slope = mean(&|x, y| (x - mean_x) * (y - mean_y)) / mean(&|x, _| (x - mean_x).powi(2));
    (mean_y - slope * mean_x, slope)
}

/// Drops the rivals that are far from the exponent. They suit only a part of the sizes.
pub(super) fn near_exponent(mut fit: Fit) -> Fit {
    if let Some(exponent) = fit.exponent.filter(|_| fit.class > Some(Class::Log)) {
        let near = exponent.low - EXPONENT_MARGIN..=exponent.high + EXPONENT_MARGIN;
        fit.also
            .retain(|&class| near.contains(&Growth { class, exponent: exponent.value }.order()));
    }
    fit
}

#[cfg(test)]
mod tests {
    use super::*;

    fn classes(each: &[f64]) -> Vec<Class> {
        let sizes = (2..).map(|power| f64::from(1 << power));
        let fit = fit(sizes.zip(each).map(|(n, each)| (n, n * each)).collect());
        fit.class.into_iter().chain(fit.also).collect()
    }

    #[test]
    fn a_sort_that_changes_its_method_on_the_way_has_one_class() {
        let each = [
            10.5, 13.0, 20.1, 32.7, 27.0, 28.4, 30.2, 39.1, 39.5, 41.9, 47.9, 51.1, 52.6, 58.9,
            62.4,
        ];
        assert_eq!(classes(&each), [Class::Linearithmic]);
    }

    #[test]
    fn a_branch_that_is_taken_more_often_at_the_last_sizes_is_no_logarithm() {
        let each = [3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.01, 3.02, 3.04, 3.08, 3.15, 3.3, 3.5];
        assert!(classes(&each).contains(&Class::Linear));
    }
}
