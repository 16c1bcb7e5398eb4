//! Carries a series of costs on to a size that it has not reached.

use super::fit::log_growth;
use crate::thresholds::growth::{PROJECTION_DRIFT, PROJECTION_MARGINS};
use crate::{
    api::Class,
    results::{Fit, Growth},
};

/// Times are cut off here, at about 30 million years, so that they stay numbers.
const LONGEST_NS: f64 = 1e24;

/// The cost at `size`, if the growth between the last two of `costs` goes on. Costs are never expected to fall.
pub(crate) fn guess(costs: &[(f64, f64)], size: f64, is_exponential: bool) -> f64 {
    let along = |size: f64| if is_exponential { size } else { size.ln() };
    match *costs {
        [] => 0.0,
        [.., (before, earlier), (last, cost)] if earlier > 0.0 && cost > earlier => {
            cost * (cost / earlier)
                .powf((along(size) - along(last)) / (along(last) - along(before)))
        }
        [.., (_, cost)] => cost,
    }
}

/// The least time at the first of `sizes`, and the most at the second. `times` has pairs of size and
/// time, in rising order.
pub(crate) fn range(times: &[(f64, f64)], fit: &Fit, sizes: [f64; 2]) -> Option<[f64; 2]> {
    let (&(last, time), earlier) = times.split_last()?;
    let is_far = |point: &&(f64, f64)| 3.0 * point.0 <= last || 8.0 * point.1 <= time;
    let &(before, time_before) = earlier.iter().rfind(is_far).or(earlier.first())?;
    let rise = (time / time_before).ln().max(0.0);
    let (exponent, base) = (rise / (last / before).ln(), rise / (last - before));
    let as_measured = Growth { class: Class::Power, exponent };
    let [least, most] = fit.span().filter(|_| fit.is_telling()).unwrap_or([
        Growth { exponent: (exponent - 0.3).max(0.0), ..as_measured },
        Growth { exponent: exponent + 0.5, ..as_measured },
    ]);
    let gain = |growth: Growth, size: f64| {
        let parameter = if growth.class == Class::Exponential { base } else { growth.exponent };
        log_growth(growth.class, parameter, size.max(last))
            - log_growth(growth.class, parameter, last)
    };
    let [low, high] = match least.class {
        // A base is known only roughly, and it takes in any polynomial factor.
        Class::Exponential | Class::Factorial => {
            [0.8 * gain(least, sizes[0]), 1.15 * gain(most, sizes[1])]
        }
        _ => [
            gain(least, sizes[0]).min(gain(as_measured, sizes[0])),
            gain(most, sizes[1]).max(gain(as_measured, sizes[1]))
                + PROJECTION_DRIFT * (sizes[1] / last).ln().max(0.0),
        ],
    };
    Some(
        [low.exp() * PROJECTION_MARGINS[0], high.exp() * PROJECTION_MARGINS[1]]
            .map(|factor| (time * factor).min(LONGEST_NS)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guess_follows_the_kind_of_axis() {
        let guess =
            |is_exponential, costs: [(f64, f64); 2]| guess(&costs, 8.0, is_exponential).round();
        assert_eq!(guess(false, [(2.0, 4.0), (4.0, 16.0)]), 64.0);
        assert_eq!(guess(true, [(2.0, 4.0), (4.0, 16.0)]), 256.0);
        assert_eq!(guess(false, [(2.0, 9.0), (4.0, 5.0)]), 5.0);
    }

    #[test]
    fn the_range_holds_the_true_time_and_little_else() {
        let square: fn(f64) -> f64 = |n| 2e-6 * n + 3e-8 * n * n;
        let doubling: fn(f64) -> f64 = |n| 1e-7 * n.exp2();
        for (cost, class, sizes, limit) in [
            (square, Class::Quadratic, [128.0, 256.0, 512.0, 1024.0], 5e4),
            (doubling, Class::Exponential, [8.0, 12.0, 16.0, 20.0], 26.0),
        ] {
            let fit = Fit { class: Some(class), ..Fit::default() };
            let [low, high] = range(&sizes.map(|n| (n, cost(n))), &fit, [limit; 2]).unwrap();
            assert!((low..high).contains(&cost(limit)) && high < 10.0 * low, "{low} to {high}");
        }
    }
}
