//! Simpler versions of a grid.
//!
//! A candidate is nearer to zero in one number, or is the transpose with fewer rows than columns.
//! So shrinking always ends.

use super::{Robot, instance::robot};

pub(super) fn candidates(grid: Robot) -> impl Iterator<Item = Robot> {
    let (m, n, k) = (grid.m(), grid.n(), grid.k());
    let transposed = (m > n).then(|| robot(n, m, k));
    transposed
        .into_iter()
        .chain(nearer_zero(m).map(move |m| robot(m, n, k)))
        .chain(nearer_zero(n).map(move |n| robot(m, n, k)))
        .chain(nearer_zero(k).map(move |k| robot(m, n, k)))
}

/// The smallest values first, then a bisection towards `value`.
fn nearer_zero(value: i64) -> impl Iterator<Item = i64> {
    let small = (0..=12).filter(move |small| *small < value.unsigned_abs());
    let steps = std::iter::successors(Some(value / 2), |step| Some(step / 2));
    let bisection = steps.take_while(|&step| step != 0).map(move |step| value - step);
    small.map(move |small| small as i64 * value.signum()).chain(bisection)
}
