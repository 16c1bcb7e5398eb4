//! Draws the conclusions of a sweep from its points.

use rayon::prelude::*;

use super::{
    claims, crossover,
    fit::{self, Source},
};
use crate::{
    api::{Claim, Metric},
    results::{ClaimRow, Fit, FitRow, Series, Sweep},
};

/// Less than this is mostly the pages that a runtime touches of its own accord.
const LEAST_TELLING_MEMORY: f64 = 1e6;

/// Fills in the fits, the verdicts on `claimed` and the crossovers.
pub(crate) fn conclude(sweep: &mut Sweep, claimed: &[(&str, &Claim)]) {
    let is_claimed = |solver: &str, metric| {
        claimed.iter().any(|(name, claim)| *name == solver && claim.metric == metric)
    };
    let derived = [Metric::TimePerState, Metric::AllocationsPerState];
    let wanted = sweep.series.iter().flat_map(|series| {
        let derived = derived.into_iter().filter(|&metric| is_claimed(&series.solver, metric));
        Metric::MEASURED.into_iter().chain(derived).map(move |metric| (series, metric))
    });
    let wanted: Vec<(&Series, Metric)> = wanted.collect();
    let fits = wanted.par_iter().filter_map(|&(series, metric)| {
        let source = if matches!(metric, Metric::Time | Metric::TimePerState | Metric::Memory) {
            Source::Timing
        } else {
            Source::Count
        };
        let mut values = series.values(metric);
        values.retain(|&(_, bytes)| metric != Metric::Memory || bytes >= LEAST_TELLING_MEMORY);
        let (solver, axis) = (series.solver.clone(), sweep.axis.clone());
        (!values.is_empty()).then(|| FitRow {
            solver,
            axis,
            metric,
            fit: fit::fit(&values, source),
        })
    });
    sweep.fits = fits.collect();

    let unmeasured = Fit { note: Some("this was not measured".into()), ..Fit::default() };
    let verdicts = claimed.iter().map(|&(solver, claim)| {
        let (verdict, reason) =
            claims::judge(claim, sweep.fit(solver, claim.metric).unwrap_or(&unmeasured));
        ClaimRow { solver: solver.into(), claim: claim.clone(), verdict, reason }
    });
    sweep.claims = verdicts.collect();
    sweep.crossovers = crossover::find(&sweep.series);
}
