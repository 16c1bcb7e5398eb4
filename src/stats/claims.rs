//! Holds a solver's claim against a fit.

use crate::thresholds::growth::CLAIM_TOLERANCE;
use crate::{
    api::{Claim, Class},
    results::{Estimate, Fit, Verdict},
};

/// A claim agrees only if it is all that the data leave, and disagrees only if they rule it out.
pub(crate) fn judge(claim: &Claim, fit: &Fit) -> (Verdict, String) {
    let Some(measured) = fit.class else {
        return (Verdict::CannotTell, fit.note.clone().unwrap_or_default());
    };
    let possible = || std::iter::once(measured).chain(fit.also.iter().copied());
    // `n^k` stands for the exponents that have no class, so its absence rules out none that the fit allows.
    let is_possible_power = claim.class == Class::Power
        && fit
            .exponent
            .is_some_and(|found| claim.parameter.is_none_or(|claimed| holds(found, claimed)));
    if !fit.allows(claim.class) && !is_possible_power {
        let fitted = fit.exponent.map(|exponent| exponent.value);
        let is_slower = |class| {
            order(class, fitted).zip(order(claim.class, claim.parameter)).is_none_or(|(a, b)| a < b)
        };
        return match claim.is_upper_bound && possible().any(is_slower) {
            true => {
                (Verdict::CannotTell, "these sizes show slower growth than the bound allows".into())
            }
            false => (Verdict::Disagrees, format!("the data rule out {}", claim.class)),
        };
    }
    if possible().any(|class| class != claim.class) {
        let rivals: Vec<String> = possible()
            .filter(|&class| class != claim.class)
            .map(|class| class.to_string())
            .collect();
        return (Verdict::CannotTell, format!("the data also allow {}", rivals.join(", ")));
    }
    match claim.parameter.zip(fit.base.or(fit.exponent)) {
        Some((claimed, found))
            if claimed > found.high * (1.0 + CLAIM_TOLERANCE) && claim.is_upper_bound =>
        {
            (Verdict::CannotTell, "these sizes show slower growth than the bound allows".into())
        }
        Some((claimed, found)) if !holds(found, claimed) => {
            (Verdict::Disagrees, format!("the class is right, but the data rule out {claimed}"))
        }
        _ => (Verdict::Agrees, String::new()),
    }
}

/// Whether every class that `a` allows grows faster than every class that `b` does.
pub(crate) fn grows_faster(a: &Fit, b: &Fit) -> bool {
    let orders = |fit: &Fit| -> Option<Vec<f64>> {
        let classes = std::iter::once(fit.class?).chain(fit.also.iter().copied());
        classes.map(|class| order(class, fit.exponent.map(|exponent| exponent.value))).collect()
    };
    let is_same_class = a.class == b.class;
    !is_same_class
        && orders(a).zip(orders(b)).is_some_and(|(a, b)| a.iter().all(|a| b.iter().all(|b| a > b)))
}

fn holds(found: Estimate, claimed: f64) -> bool {
    (found.low * (1.0 - CLAIM_TOLERANCE)..=found.high * (1.0 + CLAIM_TOLERANCE)).contains(&claimed)
}

/// A number that sorts classes by growth. A power has none until its exponent is known.
fn order(class: Class, exponent: Option<f64>) -> Option<f64> {
    match class {
        Class::Log => Some(0.01),
        Class::Linearithmic => Some(1.01),
        Class::QuadraticLog => Some(2.01),
        Class::Exponential => Some(f64::MAX),
        Class::Factorial => Some(f64::INFINITY),
        _ => class.exponent().or(exponent),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Class::*, Metric, results::Verdict::*};

    #[test]
    fn each_verdict_needs_its_evidence() {
        let claim = |class| Claim::new("n", Metric::Time, class);
        let fit =
            |class, also: &[Class]| Fit { class: Some(class), also: also.into(), ..Fit::default() };
        let base_4 = Fit {
            base: Some(Estimate { value: 4.0, low: 3.9, high: 4.1 }),
            ..fit(Exponential, &[])
        };
        for (claim, fit, verdict) in [
            (claim(Linear), fit(Linear, &[]), Agrees),
            (claim(Linear), fit(Linear, &[Linearithmic]), CannotTell),
            (claim(Linear), fit(Linearithmic, &[Linear]), CannotTell),
            (claim(Linear), fit(Quadratic, &[]), Disagrees),
            (claim(Linear), Fit::default(), CannotTell),
            (
                claim(Power).parameter(2.81),
                Fit {
                    exponent: Some(Estimate { value: 2.9, low: 2.7, high: 3.1 }),
                    ..fit(Cubic, &[])
                },
                CannotTell,
            ),
            (claim(Quadratic), fit(Linear, &[]), Disagrees),
            (claim(Quadratic).at_most(), fit(Linear, &[]), CannotTell),
            (claim(Quadratic).at_most(), fit(Cubic, &[]), Disagrees),
            (claim(Exponential).parameter(4.0), base_4.clone(), Agrees),
            (claim(Exponential).parameter(2.0), base_4.clone(), Disagrees),
            (claim(Exponential).parameter(8.0).at_most(), base_4, CannotTell),
        ] {
            assert_eq!(judge(&claim, &fit).0, verdict, "{claim:?} {fit:?}");
        }
    }
}
