//! Names the class of the bytes that a solver holds. They are exact, but buffers and tables grow in stairs.

use super::counts;
use crate::{
    api::Class,
    results::Fit,
    thresholds::growth::{EXPONENT_MARGIN, FEWEST_SIZES, LEVEL_BYTES, LONGEST_STAIR, STEADY_RISE},
};

/// From pairs of size and bytes, in rising order.
pub(crate) fn fit(mut bytes: Vec<(f64, f64)>) -> Fit {
    let (least, most) = (bytes.iter())
        .fold((f64::MAX, 0.0), |(least, most), point| (point.1.min(least), point.1.max(most)));
    // A short table is small too, but it rises with nearly every size.
    let rises = bytes.windows(2).filter(|pair| pair[1].1 > pair[0].1).count();
    let is_level = bytes.len() >= FEWEST_SIZES
        && most - least < LEVEL_BYTES.max(least / 20.0)
        && 4 * rises < 3 * (bytes.len() - 1);
    if is_level {
        return Fit { class: Some(Class::Constant), curve: bytes, ..Fit::default() };
    }
    bytes.iter_mut().for_each(|point| point.1 += 1.0);
    let (last, fit) = (bytes.last().map_or(0.0, |point| point.0), counts::fit(bytes.clone()));
    let has_logarithm = |class: Class| fit.class == Some(class) && rises_steadily(&bytes, class);
    let is_settled = fit.formula.is_some()
        || (fit.class >= Some(Class::Exponential) && fit.also.is_empty())
        || [Class::Linearithmic, Class::QuadraticLog].into_iter().any(has_logarithm);
    let is_plateau = fit.class == Some(Class::Constant) && fit.from.is_some();
    match whole_power(&bytes).filter(|_| !is_settled && !is_plateau) {
        Some(class) => Fit { class: Some(class), curve: bytes, ..Fit::default() },
        None if is_plateau && fit.from.is_some_and(|from| last < LONGEST_STAIR * from) => {
            no_class("it stands still for too few sizes")
        }
        // A buffer that first appears at the last sizes suits any steep class.
        None if fit.open().len() > 2 => no_class("it grows too unevenly"),
        None => fit,
    }
}

fn no_class(note: &str) -> Fit {
    Fit { note: Some(note.into()), also: Class::ALL.into(), ..Fit::default() }
}

/// Stairs easily pass for a logarithm. A true one adds as much to each item whenever the size doubles.
fn rises_steadily(bytes: &[(f64, f64)], class: Class) -> bool {
    let each = |&(size, bytes): &(f64, f64)| {
        bytes / size.powi(if class == Class::Linearithmic { 1 } else { 2 })
    };
    let upper = &bytes[bytes.len().saturating_sub(FEWEST_SIZES)..];
    let rises = upper
        .windows(2)
        .map(|pair| (each(&pair[1]) - each(&pair[0])) / (pair[1].0 / pair[0].0).ln());
    let (least, most) =
        rises.fold((f64::MAX, f64::MIN), |(least, most), rise| (rise.min(least), rise.max(most)));
    least > 0.0 && most < STEADY_RISE * least
}

/// n, n^2 or n^3, if all that is added to the bytes of the first size grows about so over the last sizes.
fn whole_power(bytes: &[(f64, f64)]) -> Option<Class> {
    let (&(_, first), later) = bytes.split_first().filter(|_| bytes.len() >= FEWEST_SIZES)?;
    let upper = &later[(later.len() / 3).min(later.len() + 1 - FEWEST_SIZES)..];
    let logs: Vec<[f64; 2]> =
        upper.iter().map(|(size, own)| [size.ln(), (own - first).ln()]).collect();
    let [x, y] =
        [0, 1].map(|axis| logs.iter().map(|own| own[axis]).sum::<f64>() / logs.len() as f64);
    let slope = logs.iter().map(|own| (own[0] - x) * (own[1] - y)).sum::<f64>()
        / logs.iter().map(|own| (own[0] - x).powi(2)).sum::<f64>();
    let is_near =
        |class: &Class| class.exponent().is_some_and(|own| (own - slope).abs() < EXPONENT_MARGIN);
    [Class::Linear, Class::Quadratic, Class::Cubic].into_iter().find(is_near)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn classes(sizes: impl Iterator<Item = u32>, bytes: fn(f64) -> f64) -> Vec<Class> {
        let fit = fit(sizes.map(f64::from).map(|n| (n, bytes(n))).collect());
        fit.open().iter().map(|growth| growth.class).collect()
    }

    #[test]
    fn a_short_table_is_not_constant() {
        let sizes = || (1..=15).map(|step| 3 * step);
        assert_eq!(classes(sizes(), |n| 200.0 + 8.0 * n), [Class::Linear]);
        assert_eq!(classes(sizes(), |n| if n > 20.0 { 264.0 } else { 200.0 }), [Class::Constant]);
    }

    #[test]
    fn dearer_items_at_large_sizes_are_no_logarithm() {
        let sizes = || (3..=15).map(|power| 1 << power);
        let table =
            |n: f64| 300.0 + n * if n > 4096.0 { 60.0 } else { 50.0 } + 32.0 * (n - 256.0).max(0.0);
        assert_eq!(classes(sizes(), table), [Class::Linear]);
        assert_eq!(classes(sizes(), |n| 300.0 + 8.0 * n * n.log2()), [Class::Linearithmic]);
        assert_eq!(classes(sizes(), |n| 300.0 + 128.0 * n.log2()), [Class::Log]);
    }
}
