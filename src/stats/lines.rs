//! How the work of each line grows along a sweep.

use rayon::prelude::*;

use super::counts;
use crate::{
    results::{Fit, LineGrowth, Place, Point},
    thresholds::growth::{LEADING_SHARE, SHOWN_STEPS},
};

/// Only so many of the lines with most work get a class.
const MOST_FITTED: usize = 60;

pub(super) fn fit(points: &[Point], place: &Place) -> Fit {
    let counted = points.iter().filter(|point| !point.lines.is_empty());
    let work = |point: &Point| point.lines.get(place).copied().unwrap_or(0.0);
    counts::fit(counted.map(|point| (point.size as f64, work(point))).collect())
}

/// The line that has most of the work, if one has.
pub(super) fn leading(point: &Point) -> Option<&Place> {
    let all = point.exact_steps()?;
    point.lines.iter().find(|(_, work)| **work > LEADING_SHARE * all).map(|(place, _)| place)
}

/// The point at which the work is given. It does not depend on how far a run has got, unless a line takes the lead late.
fn shown(points: &[Point]) -> Option<&Point> {
    let counted: Vec<&Point> = points.iter().filter(|point| !point.lines.is_empty()).collect();
    let usual =
        counted.iter().rposition(|point| point.exact_steps() <= Some(SHOWN_STEPS)).unwrap_or(0);
    let last = leading(counted.last()?);
    counted[usual..].iter().copied().find(|point| last.is_none() || leading(point) == last)
}

/// The line with most work comes first.
pub(crate) fn growth(points: &[Point]) -> Vec<LineGrowth> {
    let Some(Point { size, lines, .. }) = shown(points) else { return Vec::new() };
    let (total, mut lines): (f64, Vec<_>) = (lines.values().sum(), lines.iter().collect());
    lines.sort_by(|a, b| b.1.total_cmp(a.1));
    let each = lines.into_par_iter().enumerate().map(|(rank, (place, work))| {
        let fit = if rank < MOST_FITTED { fit(points, place) } else { Fit::default() };
        LineGrowth {
            place: place.clone(),
            work: work.round() as u64,
            share: work / total,
            size: *size,
            fit: Fit { curve: Vec::new(), ..fit },
        }
    });
    each.collect()
}
