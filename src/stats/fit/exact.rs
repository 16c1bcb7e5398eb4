//! What counts show without statistics: a polynomial, a plateau, or the corners of a staircase.

use crate::thresholds::growth::{LEAST_PLATEAU, OUTLASTING, SPARE_POINTS};
use crate::{
    api::Class,
    results::{Estimate, Fit},
};

const HIGHEST_DEGREE: usize = 6;

type Points<'a> = &'a [(f64, f64)];

/// The polynomial of least degree that passes through all points.
pub(super) fn polynomial(points: Points) -> Option<Fit> {
    let degrees =
        (0..=HIGHEST_DEGREE).take_while(|degree| degree + 1 + SPARE_POINTS <= points.len());
    let mut candidates = degrees.map(|degree| through(&points[..=degree]));
    let weights = candidates.find(|weights| {
        let value_at =
            |size: f64| weights.iter().rev().fold(0.0, |sum, weight| sum * size + weight);
        points.iter().all(|&(size, value)| (value_at(size) - value).abs() <= 1e-9 * value.abs())
    })?;
    let degree = weights.len() - 1;
    if degree > 0 && weights[degree] <= 0.0 {
        return None;
    }
    let exponent = degree as f64;
    Some(Fit {
        class: Class::ALL
            .into_iter()
            .find(|class| class.exponent() == Some(exponent))
            .or(Some(Class::Power)),
        exponent: Some(Estimate { value: exponent, low: exponent, high: exponent }),
        curve: points.to_vec(),
        formula: Some(formula(&weights)),
        ..Fit::default()
    })
}

/// The weights of 1, n, n^2 and so on, from Newton's divided differences. Each is taken for the simple
/// fraction beside it, if there is one, which undoes the rounding.
fn through(points: Points) -> Vec<f64> {
    let mut differences: Vec<f64> = points.iter().map(|point| point.1).collect();
    for order in 1..points.len() {
        for at in (order..points.len()).rev() {
            differences[at] =
                (differences[at] - differences[at - 1]) / (points[at].0 - points[at - order].0);
        }
    }
    let mut weights = Vec::new();
    for (&difference, &(size, _)) in differences.iter().zip(points).rev() {
        // Multiplies by (n - size), and adds the difference.
        weights.insert(0, difference);
        (0..weights.len() - 1).for_each(|power| weights[power] -= size * weights[power + 1]);
    }
    weights
        .into_iter()
        .map(|weight| fraction(weight).map_or(weight, |(above, below)| above / below))
        .collect()
}

fn fraction(number: f64) -> Option<(f64, f64)> {
    let mut candidates = (1..=720).map(f64::from).map(|below| ((number * below).round(), below));
    candidates.find(|(above, below)| (above / below - number).abs() <= 1e-9 * number.abs().max(1.0))
}

/// Such as `n^2/2 - 3n + 1`.
fn formula(weights: &[f64]) -> String {
    let terms = weights.iter().enumerate().rev().filter(|(_, weight)| **weight != 0.0).map(
        |(power, weight)| {
            let (above, below) = fraction(weight.abs()).unwrap_or((weight.abs(), 1.0));
            let factor = if above == 1.0 && power > 0 { String::new() } else { above.to_string() };
            let variable = if power < 2 { "n".repeat(power) } else { format!("n^{power}") };
            let divisor = if below == 1.0 { String::new() } else { format!("/{below}") };
            format!(" {} {factor}{variable}{divisor}", if *weight < 0.0 { '-' } else { '+' })
        },
    );
    terms.collect::<String>().get(3..).unwrap_or("0").into()
}

fn stairs(points: Points<'_>) -> Vec<Points<'_>> {
    points.chunk_by(|a, b| a.1 == b.1).collect()
}

/// The factor in size from the first point to the last.
fn span(points: Points) -> f64 {
    points[points.len() - 1].0 / points[0].0
}

/// The greatest factor in size for which the values stood still, and then moved on.
fn longest_stair(stairs: &[Points]) -> f64 {
    let ended = stairs.windows(2).filter(|pair| pair[0].len() > 1);
    ended.map(|pair| pair[1][0].0 / pair[0][0].0).fold(1.0, f64::max)
}

/// Whether the values end by standing still for longer than they ever did. That may be for good.
pub(super) fn may_have_stopped(points: Points) -> bool {
    let stairs = stairs(points);
    stairs.last().is_some_and(|last| span(last) > longest_stair(&stairs))
}

/// Counts that have stopped changing. A staircase stands still for a while too, so a plateau must
/// outlast the stairs before it.
pub(super) fn plateau(points: Points) -> Option<Fit> {
    let stairs = stairs(points);
    let plateau = stairs.last()?;
    let longest = longest_stair(&stairs).max(LEAST_PLATEAU);
    (plateau.len() >= 4 && span(plateau) >= longest * OUTLASTING).then(|| Fit {
        class: Some(Class::Constant),
        exponent: Some(Estimate { value: 0.0, low: 0.0, high: 0.0 }),
        from: Some(plateau[0].0),
        curve: plateau.to_vec(),
        ..Fit::default()
    })
}

/// For values that climb in stairs of at least `least_rise`: the end of each stair but the last, which
/// may go on. The growth is that of these corners.
pub(super) fn corners(points: Points, least_rise: f64) -> Option<Vec<(f64, f64)>> {
    let stairs = stairs(points);
    let climbs = stairs.windows(2).all(|pair| pair[1][0].1 >= least_rise * pair[0][0].1);
    let (last, earlier) = stairs.split_last()?;
    let is_staircase =
        climbs && !earlier.is_empty() && (2 * points.len() >= 3 * stairs.len() || last.len() >= 4);
    // A first stair alone is a least size, as of a buffer that starts with room to spare.
    let has_later_stairs = stairs[1..].iter().any(|stair| stair.len() > 1);
    (is_staircase && has_later_stairs)
        .then(|| earlier.iter().map(|stair| stair[stair.len() - 1]).collect())
}
