//! Names the growth class of a series, and the classes that it cannot rule out.
//!
//! Each class gets its best curve ([`curve`]), priced by how surprising the data are under it
//! ([`residuals`]). A class may also describe only the last part of the series, at an extra price.
//! The cheapest class is named, and every class within [`RULED_OUT_MARGIN`] of it is listed too.
//! Counts that lie on a polynomial or a plateau need none of that ([`exact`]).

mod curve;
mod exact;
mod residuals;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use curve::log_growth;
use curve::{Curve, Series};
pub(crate) use residuals::Source;

use super::median::median;
use crate::thresholds::growth::{
    FEWEST_SIZES, FREE_EXPONENT_MARGIN, HOPELESS, LATE_CLASS_LEAD, LATE_CLASS_MARGIN,
    PARAMETER_PRICE, RARE_PRICE, REGIME_PRICE, RULED_OUT_MARGIN, SHORTEST_TAIL,
};
use crate::{
    api::Class,
    results::{Estimate, Fit},
};

/// A longer series is thinned. Neighbouring sizes share their quirks, so more add no certainty.
const MOST_SIZES: usize = 24;

/// The classes that may take over late from a slower one, and how close that account must come.
const LATE_CLASSES: [Class; 2] = [Class::Quadratic, Class::Cubic];

/// A class's best account of the series, from the point at `from` on.
struct Candidate {
    curve: Curve,
    from: usize,
    price: f64,
}

/// Fits pairs of size and value. Sizes must be positive and may repeat; values must be finite.
pub(crate) fn fit(points: &[(f64, f64)], source: Source) -> Fit {
    let points = tidy(points);
    if source == Source::Count
        && points.len() >= FEWEST_SIZES
        && let Some(fit) = exact::polynomial(&points).or_else(|| exact::plateau(&points))
    {
        return fit;
    }
    let points: Vec<_> = points.into_iter().filter(|&(_, value)| value > 0.0).collect();
    if points.len() < FEWEST_SIZES {
        return no_class(
            &points,
            format!("too few sizes: {} of the {FEWEST_SIZES} needed", points.len()),
        );
    }
    // A coarse clock gives equal times too, but its stairs are low.
    let corners = exact::corners(&points, if source == Source::Count { 1.0 } else { 1.4 });
    let may_have_stopped = exact::may_have_stopped(&points);
    let mut fit = match corners.filter(|_| exact::plateau(&points).is_none()) {
        Some(corners) if corners.len() < FEWEST_SIZES => {
            no_class(&points, "the values climb in too few stairs".into())
        }
        corners => name_class(&thin(corners.unwrap_or(points)), source),
    };
    if may_have_stopped && !fit.allows(Class::Constant) {
        fit.also.insert(0, Class::Constant);
    }
    fit
}

fn name_class(points: &[(f64, f64)], source: Source) -> Fit {
    let whole = Series::new(points, source);
    let mut candidates = best_accounts(&whole, points.len());
    candidates.sort_by(|a, b| a.price.total_cmp(&b.price));
    // A late change of class can be read into any series, so it must explain the data as well as any class
    // does. Leaving a cache looks just like it, so among times it is named only if it does far better.
    let (to_beat, mut late_classes) = (candidates[0].price, Vec::new());
    let lead = if source == Source::Timing { LATE_CLASS_LEAD } else { -LATE_CLASS_MARGIN };
    for candidate in
        candidates.iter_mut().filter(|candidate| LATE_CLASSES.contains(&candidate.curve.class))
    {
        let Some(curve) = whole.fit_late(candidate.curve.class) else { continue };
        if curve.path.price < (to_beat - lead).min(candidate.price) {
            *candidate = Candidate { curve, from: 0, price: curve.path.price };
        } else if curve.path.price < to_beat + LATE_CLASS_MARGIN {
            late_classes.push(curve.class);
        }
    }
    candidates.sort_by(|a, b| a.price.total_cmp(&b.price));
    let Candidate { price: least, curve: Curve { path, class: best, .. }, from } = candidates[0];
    let late_rivals =
        if source == Source::Timing { late_rivals(&whole, points.len(), best) } else { Vec::new() };
    // Where even the best account needs a step, caches are at work, and they may be at work between the steps too.
    let has_cache_effects = source == Source::Timing && path.steps > 0;
    let is_uneven = from > 0 || path.steps > 0 || path.noise >= 0.1;
    let regime = whole.tail(from, false);
    // That may be an outlier, or the first sign of a faster growth that was hidden until then.
    let is_taking_off = regime.ends_far_above(&candidates[0].curve);
    candidates.retain(|Candidate { price, curve, .. }| {
        *price
            <= least
                + if curve.class == Class::Power { FREE_EXPONENT_MARGIN } else { RULED_OUT_MARGIN }
            || (is_uneven && !curve.class.has_parameter() && whole.climbs_stairs_of(curve.class))
            || late_rivals.contains(&curve.class)
            || late_classes.contains(&curve.class)
            || (is_taking_off && curve.class > best && curve.class != Class::Factorial)
            || (has_cache_effects
                && !curve.class.has_parameter()
                && regime.is_within_cache_reach(curve.class))
    });
    // A free exponent is a last resort: it is named only where no named class is left.
    if candidates[0].curve.class == Class::Power && candidates.len() > 1 {
        candidates.swap(0, 1);
    }
    let mut also: Vec<Class> = candidates.iter().map(|candidate| candidate.curve.class).collect();
    let Candidate { curve, from, .. } = candidates[0];
    let tail = &points[from..];
    let path = curve.path;
    // A warm-up falls too, but then it stops.
    let falls = falls(tail) || (falls(points) && tail[tail.len() - 1].1 < 0.7 * tail[0].1);
    if path.noise >= HOPELESS || 2 * (path.steps + path.outliers) as usize > tail.len() || falls {
        let cause = if falls { "fall, as a throughput does" } else { "are too irregular" };
        return no_class(points, format!("no class fits: the values {cause}"));
    }
    also.remove(0);
    also.sort_unstable();

    // Under an overhead, the exponent of a curve that hardly grows could be anything.
    let series =
        whole.tail(from, curve.class > Class::Log && (from == 0 || !curve.class.has_parameter()));
    let is_exponential = curve.class == Class::Exponential;
    let late = curve.is_late().then(|| whole.tail(points.len() - 4, false));
    let Estimate { value, low, high } = late
        .as_ref()
        .unwrap_or(&series)
        .estimate(if is_exponential { Class::Exponential } else { Class::Power });
    Fit {
        class: Some(curve.class),
        also,
        exponent: (!is_exponential).then_some(Estimate { value, low, high }),
        base: is_exponential
            .then(|| Estimate { value: value.exp(), low: low.exp(), high: high.exp() })
            .filter(|base| base.high.is_finite()),
        from: (from > 0).then_some(tail[0].0),
        steps: path.steps,
        outliers: path.outliers,
        curve: series.trace(&curve),
        ..Fit::default()
    }
}

/// One for each class.
fn best_accounts(whole: &Series, points: usize) -> Vec<Candidate> {
    let mut best: Vec<Candidate> = Vec::new();
    for class in Class::ALL {
        let curve = whole.fit(class);
        best.push(Candidate {
            curve,
            from: 0,
            price: curve.path.price + own_price(class, whole.source),
        });
    }
    for from in 1..=points.saturating_sub(SHORTEST_TAIL) {
        let head = REGIME_PRICE + whole.price_of_head(from);
        let least = best.iter().map(|own| own.price).fold(f64::INFINITY, f64::min);
        for known in &mut best {
            let (class, is_free) = (known.curve.class, known.curve.class.has_parameter());
            // A plateau needs few points to show. A new kind of growth needs enough to tell it from a cache.
            let needs_more = class != Class::Constant && whole.source == Source::Timing;
            let is_long =
                points - from >= SHORTEST_TAIL + usize::from(needs_more) + usize::from(is_free);
            // Not even a perfect tail could make up for a higher price.
            let price = head + own_price(class, whole.source);
            if is_long && price < known.price.min(least + RULED_OUT_MARGIN) {
                // A short tail could not tell a lesser term from a free parameter, so it gets one or the other.
                let curve = whole.tail(from, !is_free).fit(class);
                if price + curve.path.price < known.price {
                    *known = Candidate { curve, from, price: price + curve.path.price };
                }
            }
        }
    }
    best
}

fn own_price(class: Class, source: Source) -> f64 {
    match (class, source) {
        (Class::QuadraticLog, Source::Timing) => RARE_PRICE,
        _ if class.has_parameter() => PARAMETER_PRICE,
        _ => 0.0,
    }
}

/// The classes that fit the last few points better than `best` does. That may be noise, or the
/// start of a new regime which the sweep ended too soon to prove.
fn late_rivals(whole: &Series, points: usize, best: Class) -> Vec<Class> {
    let from = points - FEWEST_SIZES;
    let price = |class: Class| {
        let parameter_price = if class.has_parameter() { PARAMETER_PRICE } else { 0.0 };
        whole.tail(from, class == best).fit(class).path.price + parameter_price
    };
    let to_beat = price(best) - 1.0;
    Class::ALL.into_iter().filter(|&class| price(class) < to_beat).collect()
}

/// Sorted by size, with one median value for each.
fn tidy(points: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let mut points = points.to_vec();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    points.chunk_by(|a, b| a.0 == b.0).map(middle).collect()
}

fn thin(points: Vec<(f64, f64)>) -> Vec<(f64, f64)> {
    // In an odd group of rising values, the median belongs to the middle size.
    let group = points.len().div_ceil(MOST_SIZES) | 1;
    let mut thinned: Vec<_> = points.rchunks_exact(group).map(middle).collect();
    thinned.reverse();
    thinned
}

fn middle(group: &[(f64, f64)]) -> (f64, f64) {
    (group[group.len() / 2].0, median(&group.iter().map(|&(_, value)| value).collect::<Vec<_>>()))
}

/// Whether the values end at under half of where they began. No class describes that.
fn falls(points: &[(f64, f64)]) -> bool {
    middle(&points[points.len() - 3..]).1 < middle(&points[..3]).1 / 2.0
}

/// Nothing is ruled out. The slope over the last few sizes still says how the values grow there.
fn no_class(points: &[(f64, f64)], note: String) -> Fit {
    let local_exponent = points.last().and_then(|last| {
        let earlier = &points[..points.len() - 1];
        let first = earlier
            .iter()
            .rev()
            .skip(1)
            .find(|point| 4.0 * point.0 <= last.0)
            .or(earlier.first())?;
        Some((last.1 / first.1).ln() / (last.0 / first.0).ln()).filter(|slope| slope.is_finite())
    });
    Fit { also: Class::ALL.into(), local_exponent, note: Some(note), ..Fit::default() }
}
