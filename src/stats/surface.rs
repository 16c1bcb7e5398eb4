//! Names the form of a cost in two variables, such as `m*n` or `m + n`.
//!
//! Each form is fitted as an overhead plus its terms, with no negative weight, by least relative
//! error. The closest is named, and those that come nearly as close are listed too.

use super::fit::{Source, log_growth};
use crate::thresholds::growth::{FEWEST_VALUES, VISIBLE_SHARE};
use crate::{
    api::Class,
    results::{FormFit, Verdict},
};

type Term = fn(f64, f64) -> f64;

/// Each is also tried with the variables swapped. Of two that are equal, the first counts.
const FORMS: [(&str, &[Term]); 15] = [
    ("1", &[]),
    ("{x}", &[|x, _| x]),
    ("{x}^2", &[|x, _| x * x]),
    ("{x}*log({x})", &[|x, _| x * log(x)]),
    ("{x} + {y}", &[|x, _| x, |_, y| y]),
    ("{x}*log({x}) + {y}", &[|x, _| x * log(x), |_, y| y]),
    ("{x}^2 + {y}", &[|x, _| x * x, |_, y| y]),
    ("min({x}, {y})", &[f64::min]),
    ("{x}*log({y})", &[|x, y| x * log(y)]),
    ("({x} + {y})*log({x})", &[|x, _| x * log(x), |x, y| y * log(x)]),
    ("{x}*{y}", &[|x, y| x * y]),
    ("{x}*{y}*log({x})", &[|x, y| x * y * log(x)]),
    ("{x}^2*{y}", &[|x, y| x * x * y]),
    ("{x}^2*{y}^2", &[|x, y| x * x * y * y]),
    ("{x}*2^{y}", &[|x, y| x * y.exp2()]),
];
const SYMMETRIC: [&str; 5] = ["1", "{x} + {y}", "min({x}, {y})", "{x}*{y}", "{x}^2*{y}^2"];
/// What may be added to a form: nothing, an overhead, or to a product either factor as well.
const LESSER: [&[Term]; 4] = [&[], &[|_, _| 1.0], &[|_, _| 1.0, |x, _| x], &[|_, _| 1.0, |_, y| y]];

fn log(size: f64) -> f64 {
    size.log2().max(1.0)
}

/// Each form's name, its terms, and whether they take the variables the other way round.
fn forms([x, y]: [&str; 2]) -> impl Iterator<Item = (String, &'static [Term], bool)> {
    let both = FORMS.into_iter().flat_map(|form| [(form, false), (form, true)]);
    both.filter(|((name, _), is_swapped)| !(*is_swapped && SYMMETRIC.contains(name))).map(
        move |((name, terms), is_swapped)| {
            let (x, y) = if is_swapped { (y, x) } else { (x, y) };
            let pieces: Vec<String> =
                name.split("{x}").map(|piece| piece.replace("{y}", y)).collect();
            (pieces.join(x), terms, is_swapped)
        },
    )
}

/// The class of one of our forms when both sizes grow together.
pub(crate) fn class_along_both(form: &str, names: [&str; 2]) -> Class {
    let terms = forms(names).find(|(name, ..)| name == form).map_or(&[][..], |(_, terms, _)| terms);
    let cost = |size: f64| terms.iter().map(|term| term(size, size)).sum::<f64>();
    let rise = (cost(512.0) / cost(256.0)).ln();
    let is_it = |&class: &Class| {
        (log_growth(class, 0.0, 512.0) - log_growth(class, 0.0, 256.0) - rise).abs() < 0.03
    };
    match Class::ALL.into_iter().find(is_it) {
        _ if terms.is_empty() => Class::Constant,
        None if rise > 10.0 => Class::Exponential,
        class => class.unwrap_or(Class::Power),
    }
}

/// Our spelling of a form that someone wrote, if it is one of ours.
pub(crate) fn spelled(written: &str, [x, y]: [&str; 2]) -> Option<String> {
    let same = |name: &str| name.replace(' ', "") == written.replace(' ', "");
    let both_orders = forms([x, y]).zip(forms([y, x]));
    let is_symmetric = |name: &str| forms([x, y]).all(|(other, ..)| other != name);
    both_orders
        .into_iter()
        .find(|(own, other)| same(&own.0) || (same(&other.0) && is_symmetric(&other.0)))
        .map(|(own, _)| own.0)
}

/// `points` are `[x, y, value]`, all positive.
pub(crate) fn fit(points: &[[f64; 3]], names: [&str; 2], source: Source) -> FormFit {
    let refuse = |exponents, note: &str| FormFit {
        exponents,
        note: Some(note.into()),
        ..FormFit::default()
    };
    // Each variable must change while the other is held, or their effects cannot be told apart.
    let varies = |own: usize| {
        let mut pairs: Vec<[u64; 2]> =
            points.iter().map(|point| [point[1 - own].to_bits(), point[own].to_bits()]).collect();
        pairs.sort_unstable();
        pairs.dedup();
        pairs.chunk_by(|a, b| a[0] == b[0]).filter(|line| line.len() >= FEWEST_VALUES).count() >= 2
    };
    if !varies(0) || !varies(1) {
        return refuse(
            None,
            "too few sizes: each variable needs 3 values at 2 values of the other",
        );
    }
    let logs = points.iter().map(|[x, y, value]| (vec![1.0, x.ln(), y.ln()], value.ln()));
    let exponents =
        least_squares(&logs.collect::<Vec<_>>()).map(|weights| [weights[1], weights[2]]);

    let errors = forms(names).filter_map(|(name, terms, is_swapped)| {
        // A table of m by n mostly has a spare row or column.
        let is_product = name == names.join("*");
        let lesser = if is_product { &LESSER[..] } else { &LESSER[..2] };
        let errors = lesser.iter().filter_map(|lesser| error(points, (terms, lesser), is_swapped));
        Some((name, errors.reduce(f64::min)?))
    });
    let mut errors: Vec<(String, f64)> = errors.collect();
    errors.sort_by(|a, b| a.1.total_cmp(&b.1));
    // Caches bend times by more than a logarithm does, so times keep more rivals.
    let (most, doubt) = if source == Source::Count { (0.2, 0.01) } else { (0.4, 0.15) };
    let Some(&(_, least)) = errors.first().filter(|best| best.1 <= most) else {
        return refuse(exponents, "none of the forms fits");
    };
    let mut close =
        errors.into_iter().filter(|(_, error)| *error <= 2.0 * least + doubt).map(|(name, _)| name);
    FormFit { form: close.next(), also: close.collect(), exponents, note: None }
}

/// The typical error of a form's best fit, as a logarithm.
fn error(
    points: &[[f64; 3]],
    (terms, lesser): (&[Term], &[Term]),
    is_swapped: bool,
) -> Option<f64> {
    let rows = points.iter().map(|&[x, y, value]| {
        let (x, y) = if is_swapped { (y, x) } else { (x, y) };
        (terms.iter().chain(lesser).map(|term| term(x, y) / value).collect(), 1.0)
    });
    let rows: Vec<(Vec<f64>, f64)> = rows.collect();
    // A weight that should be 0 may be rounded to just below.
    let weights =
        least_squares(&rows).filter(|weights| weights.iter().all(|&weight| weight > -1e-6))?;
    let is_visible =
        |term: usize| rows.iter().any(|(row, _)| row[term] * weights[term] >= VISIBLE_SHARE);
    let ratios = rows
        .iter()
        .map(|(row, _)| row.iter().zip(&weights).map(|(term, weight)| term * weight).sum::<f64>());
    let error = (ratios.map(|ratio| ratio.ln().powi(2)).sum::<f64>() / rows.len() as f64).sqrt();
    ((0..terms.len()).all(is_visible) && error.is_finite()).then_some(error)
}

/// Solves the normal equations by elimination. Their matrix is positive definite, so needs no pivoting.
fn least_squares(rows: &[(Vec<f64>, f64)]) -> Option<Vec<f64>> {
    let count = rows[0].0.len();
    let entry = |i: usize, j: usize| {
        rows.iter().map(|(row, goal)| row[i] * row.get(j).unwrap_or(goal)).sum()
    };
    let mut matrix: Vec<Vec<f64>> =
        (0..count).map(|i| (0..=count).map(|j| entry(i, j)).collect()).collect();
    for i in 0..count {
        let pivot = matrix[i].clone();
        for row in matrix.iter_mut().enumerate().filter(|(at, _)| *at != i).map(|(_, row)| row) {
            let factor = row[i] / pivot[i];
            row.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= factor * above);
        }
    }
    let weights: Vec<f64> = (0..count).map(|i| matrix[i][count] / matrix[i][i]).collect();
    (count > 0 && weights.iter().all(|weight| weight.is_finite())).then_some(weights)
}

/// A claim agrees only if it is all that the data leave, and disagrees only if they rule it out.
pub(crate) fn judge(claimed: &str, is_upper_bound: bool, fit: &FormFit) -> (Verdict, String) {
    let Some(form) = &fit.form else {
        return (Verdict::CannotTell, fit.note.clone().unwrap_or_default());
    };
    let (same, rivals): (Vec<&str>, Vec<&str>) =
        [form].into_iter().chain(&fit.also).map(String::as_str).partition(|form| *form == claimed);
    match (same.is_empty(), rivals.is_empty()) {
        (false, true) => (Verdict::Agrees, String::new()),
        (true, _) if !is_upper_bound => {
            (Verdict::Disagrees, format!("the data rule out {claimed}"))
        }
        _ => (Verdict::CannotTell, format!("the data allow {}", rivals.join(", "))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    fn over_grid(mut cost: impl FnMut(f64, f64) -> f64) -> Vec<[f64; 3]> {
        let sizes = [4.0, 12.0, 40.0, 120.0, 400.0];
        sizes
            .into_iter()
            .flat_map(|m| sizes.map(|n| [m, n]))
            .map(|[m, n]| [m, n, cost(m, n)])
            .collect()
    }

    #[test]
    fn each_form_is_named_from_counts_and_allowed_from_times() {
        for (name, terms, is_swapped) in forms(["m", "n"]).filter(|form| !form.0.contains("2^")) {
            let cost = |m, n| {
                7.0 + terms
                    .iter()
                    .map(|term| 3.0 * if is_swapped { term(n, m) } else { term(m, n) })
                    .sum::<f64>()
            };
            let counted = fit(&over_grid(cost), ["m", "n"], Source::Count);
            assert_eq!(
                (counted.form.as_ref(), counted.also.len()),
                (Some(&name), 0),
                "{counted:?}"
            );
            let rng = &mut Rng::new(1, &name, 0);
            let noisy = over_grid(|m, n| cost(m, n) * (1.0 + rng.below(200) as f64 / 1e3));
            assert_ne!(
                judge(&name, false, &fit(&noisy, ["m", "n"], Source::Timing)).0,
                Verdict::Disagrees,
                "{name}"
            );
        }
    }

    #[test]
    fn a_form_has_a_class_along_both_sizes() {
        let classes = ["m + n", "n*log(n) + m", "m*n", "m*2^n"]
            .map(|form| class_along_both(form, ["m", "n"]));
        assert_eq!(
            classes,
            [Class::Linear, Class::Linearithmic, Class::Quadratic, Class::Exponential]
        );
    }

    #[test]
    fn a_spare_row_does_not_hide_a_product() {
        let found = fit(&over_grid(|m, n| (m + 5.0) * n), ["m", "n"], Source::Count);
        assert_eq!(judge("m*n", false, &found).0, Verdict::Agrees, "{found:?}");
    }

    #[test]
    fn a_cost_of_another_form_gets_its_exponents_and_no_name() {
        let found = fit(&over_grid(|m, n| m.powi(3) * n.sqrt()), ["m", "n"], Source::Count);
        assert_eq!(
            (found.form, found.exponents.unwrap().map(|power| (power * 10.0).round())),
            (None, [30.0, 5.0])
        );
        let diagonal: Vec<_> = (1..20).map(f64::from).map(|n| [n, n, n * n]).collect();
        assert_eq!(fit(&diagonal, ["m", "n"], Source::Count).form, None);
    }

    #[test]
    fn a_form_may_be_written_in_either_order() {
        let spell = |written| spelled(written, ["m", "n"]);
        assert_eq!(
            [spell("n * m"), spell("n*log(m)"), spell("m^n")],
            [Some("m*n".into()), Some("n*log(m)".into()), None]
        );
    }
}
