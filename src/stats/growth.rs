//! Draws the conclusions of a sweep from its points.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{
    claims, crossover,
    fit::{self, Source},
    surface,
};
use crate::thresholds::growth::{LEAST_MEMORY, STEEPEST_STATE};
use crate::{
    api::{Claim, Class, Metric},
    results::{ClaimRow, FitRow, FormRow, Series, Surface, Sweep, Verdict},
};

/// A metric, with its name if it is a counter.
type Measure<'a> = (Metric, Option<&'a str>);

fn source(metric: Metric) -> Source {
    match metric {
        Metric::Time | Metric::TimePerState | Metric::Memory => Source::Timing,
        _ => Source::Count,
    }
}

/// All that is measured, and whatever else a claim is about.
fn measures<'a>(series: &'a Series, claimed: &[(&str, &'a Claim)]) -> BTreeSet<Measure<'a>> {
    let counters = series.counters().into_iter().map(|name| (Metric::Counter, Some(name)));
    let own = claimed.iter().filter(|(solver, _)| *solver == series.solver);
    let own = own.map(|(_, claim)| (claim.metric, claim.counter.as_deref()));
    Metric::MEASURED.into_iter().map(|metric| (metric, None)).chain(counters).chain(own).collect()
}

fn values(series: &Series, (metric, counter): Measure) -> Vec<(f64, f64)> {
    let values = series
        .points
        .iter()
        .filter_map(|point| Some((point.size as f64, point.named_value(metric, counter)?)));
    values.filter(|&(_, bytes)| metric != Metric::Memory || bytes >= LEAST_MEMORY).collect()
}

const UNMEASURED: &str = "this was not measured";

/// Fills in the fits, the verdicts on `claimed` and the crossovers.
pub(crate) fn conclude(sweep: &mut Sweep, claimed: &[(&str, &Claim)]) {
    let wanted = sweep.series.iter().flat_map(|series| {
        measures(series, claimed).into_iter().map(move |measure| (series, measure))
    });
    let fits = wanted.collect::<Vec<_>>().into_par_iter().filter_map(
        |(series, measure @ (metric, counter))| {
            let values = Some(values(series, measure)).filter(|values| !values.is_empty())?;
            let (solver, axis, counter) =
                (series.solver.clone(), sweep.axis.clone(), counter.map(String::from));
            Some(FitRow { solver, axis, metric, counter, fit: fit::fit(&values, source(metric)) })
        },
    );
    sweep.fits = fits.collect();
    settle_exponential_times(sweep);

    let verdicts = claimed.iter().map(|&(solver, claim)| {
        let (verdict, reason) =
            match sweep.named_fit(solver, claim.metric, claim.counter.as_deref()) {
                Some(fit) => claims::judge(claim, fit),
                None => (Verdict::CannotTell, UNMEASURED.into()),
            };
        ClaimRow { solver: solver.into(), claim: claim.clone(), verdict, reason }
    });
    sweep.claims = verdicts.collect();
    sweep.crossovers = crossover::find(&sweep.series);
}

/// A few noisy times seldom tell b^n from n! or from a high power. Exact counts do, and the time has their
/// class as long as that of one state grows no faster than a power of the size.
fn settle_exponential_times(sweep: &mut Sweep) {
    for series in &sweep.series {
        let is_counted = sweep.fit(&series.solver, Metric::States).is_some_and(|states| {
            states.class == Some(Class::Exponential) && states.also.is_empty()
        });
        let is_tame = match values(series, (Metric::TimePerState, None))[..] {
            [first, .., last] => last.1 / first.1 <= (last.0 / first.0).powf(STEEPEST_STATE),
            _ => false,
        };
        let is_own = |row: &&mut FitRow| row.solver == series.solver && row.metric == Metric::Time;
        if let Some(FitRow { fit, .. }) = sweep.fits.iter_mut().find(is_own)
            && is_counted
            && is_tame
            && fit.class.is_some()
            && fit.allows(Class::Exponential)
        {
            (fit.class, fit.also, fit.exponent) = (Some(Class::Exponential), Vec::new(), None);
        }
    }
}

/// The same for a cost in two variables. Claims about anything else are passed over.
pub(crate) fn conclude_surface(found: &mut Surface, claimed: &[(&str, &Claim)]) {
    let names = [found.x.as_str(), &found.y];
    let mut points: Vec<(_, Vec<[f64; 3]>)> = Vec::new();
    for (y, series) in
        found.lines.iter().flat_map(|(y, all)| all.iter().map(move |series| (*y, series)))
    {
        for measure in measures(series, &[]) {
            for (x, value) in values(series, measure).into_iter().filter(|point| point.1 > 0.0) {
                let (key, point) = ((series.solver.as_str(), measure), [x, y as f64, value]);
                match points.iter_mut().find(|(known, _)| *known == key) {
                    Some((_, all)) => all.push(point),
                    None => points.push((key, vec![point])),
                }
            }
        }
    }
    let fits = points.into_iter().map(|((solver, (metric, counter)), points)| FormRow {
        solver: solver.into(),
        metric,
        counter: counter.map(String::from),
        fit: surface::fit(&points, names, source(metric)),
    });
    found.fits = fits.collect();

    let verdicts = claimed.iter().filter_map(|&(solver, claim)| {
        let form = surface::spelled(&claim.axis, names).filter(|_| claim.is_form)?;
        let is_it = |row: &&FormRow| {
            row.solver == solver && row.metric == claim.metric && row.counter == claim.counter
        };
        let (verdict, reason) = match found.fits.iter().find(is_it) {
            Some(row) => surface::judge(&form, claim.is_upper_bound, &row.fit),
            None => (Verdict::CannotTell, UNMEASURED.into()),
        };
        Some(ClaimRow { solver: solver.into(), claim: claim.clone(), verdict, reason })
    });
    found.claims = verdicts.collect();
}
