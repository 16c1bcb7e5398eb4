//! Names the growth class of a series, and the classes that it cannot rule out.
//!
//! Each class gets its best curve ([`curve`]), priced by how surprising the data are under it
//! ([`residuals`]). A class may also describe only the last part of the series, at an extra price.
//! The cheapest class is named, and every class within [`DOUBT`] of it is listed too.

mod curve;
mod residuals;
mod search;
#[cfg(test)]
mod tests;

use curve::{Curve, Series};
pub(crate) use residuals::Source;

use super::median::median;
use crate::{
    api::Class,
    results::{Estimate, Fit},
};

/// With fewer sizes, an overhead and one outlier can make anything fit.
pub(crate) const FEWEST_SIZES: usize = 5;
/// A longer series is thinned. Neighbouring sizes share their quirks, so more add no certainty.
const MOST_SIZES: usize = 24;

/// A class is ruled out when the data are e^DOUBT times likelier under the best one.
const DOUBT: f64 = 6.0;
/// For describing only the last regime.
const REGIME_PRICE: f64 = 4.0;
/// For the free base of `b^n` and the free exponent of `n^k`.
const PARAMETER_PRICE: f64 = 3.0;

/// A class's best account of the series, from the point at `from` on.
struct Candidate {
    curve: Curve,
    from: usize,
    price: f64,
}

/// Fits pairs of size and value. Sizes must be positive and may repeat; values must be finite.
pub(crate) fn fit(points: &[(f64, f64)], source: Source) -> Fit {
    let points = tidy(points);
    if let Some(fit) = exact_plateau(&points).filter(|_| source == Source::Count) {
        return fit;
    }
    let points = thin(points.into_iter().filter(|&(_, value)| value > 0.0).collect());
    if points.len() < FEWEST_SIZES {
        let note = format!("too few sizes: {} of the {FEWEST_SIZES} needed", points.len());
        return Fit { also: Class::ALL.into(), note: Some(note), ..Fit::default() };
    }

    let whole = Series::new(&points, source);
    let mut candidates: Vec<Candidate> =
        Class::ALL.iter().map(|&class| best_account(&whole, points.len(), class)).collect();
    candidates.sort_by(|a, b| a.price.total_cmp(&b.price));
    let Candidate { price: least, curve: Curve { story, class: best, .. }, from } = candidates[0];
    let late_rivals =
        if source == Source::Timing { late_rivals(&whole, points.len(), best) } else { Vec::new() };
    // Where even the best account needs a step, caches are at work, and they may be at work between the steps too.
    let has_cache_effects = source == Source::Timing && story.steps > 0;
    let regime = whole.tail(from, false);
    // That may be an outlier, or the first sign of a faster growth that was hidden until then.
    let is_taking_off = regime.ends_far_above(&candidates[0].curve);
    candidates.retain(|Candidate { price, curve, .. }| {
        *price <= least + DOUBT
            || late_rivals.contains(&curve.class)
            || (is_taking_off && curve.class > best)
            || (has_cache_effects
                && !curve.class.has_parameter()
                && regime.is_within_cache_reach(curve.class))
    });
    // A free exponent is a last resort: it is named, or even listed, only where no named class does as well.
    if candidates[0].curve.class != Class::Power {
        candidates.retain(|candidate| candidate.curve.class != Class::Power);
    } else if candidates.len() > 1 {
        candidates.swap(0, 1);
    }

    let mut also: Vec<Class> = candidates.iter().map(|candidate| candidate.curve.class).collect();
    let Candidate { curve, from, .. } = candidates[0];
    let tail = &points[from..];
    let story = curve.story;
    if story.noise >= residuals::HOPELESS
        || 2 * (story.steps + story.outliers) as usize > tail.len()
        || falls(tail)
    {
        let note = "no class fits: the values are too irregular, or they fall";
        return Fit { also: Class::ALL.into(), note: Some(note.into()), ..Fit::default() };
    }
    also.remove(0);
    also.sort_unstable();

    // Under an overhead, the exponent of a curve that hardly grows could be anything.
    let series =
        whole.tail(from, curve.class > Class::Log && (from == 0 || !curve.class.has_parameter()));
    let is_exponential = curve.class == Class::Exponential;
    let Estimate { value, low, high } =
        series.estimate(if is_exponential { Class::Exponential } else { Class::Power });
    Fit {
        class: Some(curve.class),
        also,
        exponent: (!is_exponential).then_some(Estimate { value, low, high }),
        base: is_exponential
            .then(|| Estimate { value: value.exp(), low: low.exp(), high: high.exp() })
            .filter(|base| base.high.is_finite()),
        from: (from > 0).then_some(tail[0].0),
        steps: story.steps,
        outliers: story.outliers,
        curve: series.trace(&curve),
        note: None,
    }
}

fn best_account(whole: &Series, points: usize, class: Class) -> Candidate {
    let is_free = class.has_parameter();
    // A plateau needs few points to show. A new kind of growth needs enough to tell it from a cache.
    let shortest = match (class, whole.source) {
        (Class::Constant, _) | (_, Source::Count) => 4,
        _ => 5,
    } + usize::from(is_free);
    let account = |from: usize| {
        // A short tail could not tell a lesser term from a free parameter, so it gets one or the other.
        let (curve, head) = match from {
            0 => (whole.fit(class), 0.0),
            _ => (whole.tail(from, !is_free).fit(class), REGIME_PRICE + whole.price_of_head(from)),
        };
        Candidate {
            curve,
            from,
            price: curve.story.price + head + if is_free { PARAMETER_PRICE } else { 0.0 },
        }
    };
    let accounts = (0..=points.saturating_sub(shortest)).map(account);
    accounts.min_by(|a, b| a.price.total_cmp(&b.price)).expect("the whole series is one account")
}

/// The classes that fit the last few points better than `best` does. That may be noise, or the
/// start of a new regime which the sweep ended too soon to prove.
fn late_rivals(whole: &Series, points: usize, best: Class) -> Vec<Class> {
    let from = points - FEWEST_SIZES;
    let price = |class: Class| {
        let parameter_price = if class.has_parameter() { PARAMETER_PRICE } else { 0.0 };
        whole.tail(from, class == best).fit(class).story.price + parameter_price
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

/// Counts that have stopped changing need no statistics.
fn exact_plateau(points: &[(f64, f64)]) -> Option<Fit> {
    let plateau = points.chunk_by(|a, b| a.1 == b.1).next_back()?;
    let earlier = &points[..points.len() - plateau.len()];
    // A staircase stands still for a while too, so a plateau must outlast every earlier stair.
    let longest_stair = earlier.chunk_by(|a, b| a.1 == b.1).map(<[_]>::len).max().unwrap_or(0);
    (points.len() >= FEWEST_SIZES && plateau.len() >= 4.max(longest_stair + 2)).then(|| Fit {
        class: Some(Class::Constant),
        exponent: Some(Estimate { value: 0.0, low: 0.0, high: 0.0 }),
        from: (!earlier.is_empty()).then_some(plateau[0].0),
        curve: plateau.to_vec(),
        ..Fit::default()
    })
}
