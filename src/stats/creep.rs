//! Splits the change over many commits into steps, and a rest that came little by little. Changes are fractions.

use crate::results::{Estimate, Step};

const NO_CHANGE: Estimate = Estimate { value: 0.0, low: 0.0, high: 0.0 };

/// The places of neighbours that seem to differ by more than the threshold. Each point is a change since place 0.
pub(crate) fn suspects(points: &[(usize, Estimate)], threshold: f64) -> Vec<[usize; 2]> {
    let earlier = [&(0, NO_CHANGE)].into_iter().chain(points);
    let apart = earlier.zip(points).filter(|(before, after)| {
        (after.1.value.ln_1p() - before.1.value.ln_1p()).abs() > threshold.ln_1p()
    });
    apart.map(|(before, after)| [before.0, after.0]).collect()
}

/// What is left of the `total` without the `steps`. All were measured apart, so their errors add as squares.
pub(crate) fn unexplained(total: Estimate, steps: &[Step]) -> Estimate {
    let log = total.value.ln_1p() - steps.iter().map(|step| step.change.ln_1p()).sum::<f64>();
    let reaches = steps.iter().map(|step| step.high.ln_1p() - step.change.ln_1p());
    let reach = reaches.fold(total.high.ln_1p() - total.value.ln_1p(), f64::hypot);
    let [value, low, high] = [log, log - reach, log + reach].map(f64::exp_m1);
    Estimate { value, low, high }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_jump_is_suspect_even_across_a_commit_that_was_skipped() {
        let points = [(1, 0.02), (2, 0.04), (4, 0.15), (5, 0.17), (6, 0.05)];
        let points = points.map(|(place, value)| (place, Estimate { value, ..NO_CHANGE }));
        assert_eq!(suspects(&points, 0.03), [[2, 4], [5, 6]]);
    }

    #[test]
    fn the_rest_is_what_the_steps_do_not_make_up() {
        let step = Step { change: 0.1, high: 1.1 * 0.03_f64.exp() - 1.0, ..Step::default() };
        let total = Estimate { value: 0.21, low: 0.0, high: 1.21 * 0.04_f64.exp() - 1.0 };
        let Estimate { value, low, .. } = unexplained(total, &[step]);
        assert!((value - 0.1).abs() < 1e-9 && ((1.0 + low) * 0.05_f64.exp() - 1.1).abs() < 1e-9);
    }
}
