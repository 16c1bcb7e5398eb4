//! How the work of each line grows along a sweep.

use rayon::prelude::*;

use super::counts;
use crate::{
    results::{Fit, LineGrowth, Place, Point},
    thresholds::growth::SHOWN_STEPS,
};

/// Only so many of the lines with most work get a class.
const MOST_FITTED: usize = 60;

pub(super) fn fit(points: &[Point], place: &Place) -> Fit {
    let counted = points.iter().filter(|point| !point.lines.is_empty());
    let work = |point: &Point| point.lines.get(place).copied().unwrap_or(0.0);
    counts::fit(counted.map(|point| (point.size as f64, work(point))).collect())
}

/// The line with most work comes first.
pub(crate) fn growth(points: &[Point]) -> Vec<LineGrowth> {
    let mut counted = points.iter().filter(|point| !point.lines.is_empty());
    let first = counted.clone().next();
    let shown = counted.rfind(|point| point.exact_steps() <= Some(SHOWN_STEPS)).or(first);
    let Some(Point { size, lines, .. }) = shown else { return Vec::new() };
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
