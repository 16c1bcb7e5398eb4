//! Fits `value = scale * (overhead + g(n))` for one growth function `g`.
//!
//! All of it works on logarithms, so an error counts by its ratio and every size weighs the same.

use std::f64::consts::LN_2;

use super::{
    Source,
    residuals::{self, Path, Place},
    search::{edge, evenly, minimize},
};
use crate::thresholds::growth::{
    CACHE_REACH, COUNT_SLACK, HIDDEN_GROWTH_PRICE, INTERVAL_PRICE, LARGE_OVERHEAD_PRICE,
    LATE_PRICE, LEAST_NOISE, NAMED_EXPONENT_MARGIN, STAIR, TERM_PRICE, TICK_SLACK, USUAL_OVERHEAD,
    VISIBLE_GROWTH,
};
use crate::{api::Class, results::Estimate, stats::median::median};

/// Points sorted by size.
pub(super) struct Series {
    sizes: Vec<f64>,
    logs: Vec<f64>,
    places: Vec<Place>,
    pub source: Source,
    /// Whether an overhead or a lower-order term may be part of the curve.
    has_lesser_terms: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Curve {
    pub class: Class,
    /// The exponent of a power, or the logarithm of an exponential's base.
    pub parameter: f64,
    /// As a logarithm, in the units of `g`.
    overhead: f64,
    /// The weight of the term one order below `g`, such as the -n in n^2 - n.
    lower_order: f64,
    /// A slower class that makes up most of the cost until late, with the logarithm of its weight.
    earlier: Option<(Class, f64)>,
    pub path: Path,
}

impl Curve {
    pub fn is_late(&self) -> bool {
        self.earlier.is_some()
    }

    fn shape(&self, size: f64) -> f64 {
        let lower_order = (self.lower_order / order_gap(self.class, size)).ln_1p();
        let growth = log_growth(self.class, self.parameter, size) + lower_order;
        let lesser = self
            .earlier
            .map_or(self.overhead, |(class, weight)| weight + log_growth(class, 0.0, size));
        growth.max(lesser) + (-(growth - lesser).abs()).exp().ln_1p()
    }
}

/// The floor keeps log n positive at n = 1.
fn log(size: f64) -> f64 {
    size.ln().max(LN_2 / 2.0)
}

/// The ratio of a class to the term below it.
fn order_gap(class: Class, size: f64) -> f64 {
    if matches!(class, Class::Log | Class::Linearithmic | Class::QuadraticLog) {
        log(size)
    } else {
        size
    }
}

/// The logarithm of a class at a size. `parameter` is as in [`Curve`].
pub(crate) fn log_growth(class: Class, parameter: f64, size: f64) -> f64 {
    let log_log = || log(size).ln();
    match class {
        Class::Constant => 0.0,
        Class::Log => log_log(),
        Class::Linearithmic => size.ln() + log_log(),
        Class::QuadraticLog => 2.0 * size.ln() + log_log(),
        Class::Exponential => parameter * size,
        // Stirling's series, which is within 0.3% from n = 1 on.
        Class::Factorial => (size + 0.5) * size.ln() - size + 1.0 / (12.0 * size),
        _ => class.exponent().unwrap_or(parameter) * size.ln(),
    }
}

/// The step of a clock that is so coarse that it has given one time twice.
fn tick(points: &[(f64, f64)]) -> Option<f64> {
    let mut values: Vec<f64> = points.iter().map(|point| point.1).collect();
    values.sort_by(f64::total_cmp);
    values.dedup();
    let tick = values.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::min)?;
    let is_multiple = |value: &f64| (value / tick - (value / tick).round()).abs() < 1e-3;
    ((3..points.len()).contains(&values.len()) && values.iter().all(is_multiple)).then_some(tick)
}

/// The cheapest of the curves that `with` makes of a number near the `grid` and a bound on the price.
fn cheapest(grid: &[f64], with: impl Fn(f64, f64) -> Curve) -> Curve {
    with(minimize(grid, 6, |x, bound| with(x, bound).path.price).0, f64::INFINITY)
}

impl Series {
    pub fn new(points: &[(f64, f64)], source: Source) -> Self {
        let (sizes, logs): (Vec<f64>, Vec<f64>) =
            points.iter().map(|&(size, value)| (size, value.ln())).unzip();
        // On an exponential axis the size hardly moves, and the work is the better measure.
        let stride = |pair: &[(f64, f64)]| {
            let (size, work) = (pair[1].0 / pair[0].0, pair[1].1 / pair[0].1);
            size.log2().max(work.log2().min(1.0) / 2.0)
        };
        let strides = std::iter::once(0.0).chain(points.windows(2).map(stride));
        let tick = tick(points).unwrap_or(0.0);
        let slack = |(size, value): (f64, f64)| match source {
            Source::Count => COUNT_SLACK * sizes[0] / size,
            Source::Timing => TICK_SLACK * tick / value,
        };
        let places = strides
            .zip(points)
            .map(|(stride, &point)| Place { stride, slack: slack(point) })
            .collect();
        Self { sizes, logs, places, source, has_lesser_terms: true }
    }

    /// The points from `from` on.
    pub fn tail(&self, from: usize, has_lesser_terms: bool) -> Self {
        let (sizes, logs, places) =
            (self.sizes[from..].into(), self.logs[from..].into(), self.places[from..].into());
        Self { sizes, logs, places, source: self.source, has_lesser_terms }
    }

    /// The curve at each size, scaled to pass through the middle of the points.
    pub fn trace(&self, curve: &Curve) -> Vec<(f64, f64)> {
        let level = median(&self.residuals(curve));
        self.sizes
            .iter()
            .map(|&size| (size, (level + curve.shape(size)).exp()))
            .filter(|(_, value)| value.is_finite())
            .collect()
    }

    fn residuals(&self, curve: &Curve) -> Vec<f64> {
        self.sizes.iter().zip(&self.logs).map(|(&size, log)| log - curve.shape(size)).collect()
    }

    /// The best curve of a class.
    pub fn fit(&self, class: Class) -> Curve {
        let curve = |parameter| self.fit_terms(class, parameter, true);
        let is_named = |exponent: f64| {
            let mut named = Class::ALL.iter().filter_map(|class| class.exponent());
            class == Class::Power
                && named.any(|named| (named - exponent).abs() < NAMED_EXPONENT_MARGIN)
        };
        let price = |parameter, _| {
            if is_named(parameter) { f64::INFINITY } else { curve(parameter).path.price }
        };
        match class {
            Class::Power => curve(minimize(&self.grid(class, 0.125), 7, price).0),
            Class::Exponential => curve(minimize(&self.grid(class, 0.0), 9, price).0),
            _ => curve(0.0),
        }
    }

    /// The exponent of a power or the log base of an exponential, with every value that fits nearly as well.
    pub fn estimate(&self, class: Class) -> Estimate {
        // The estimate describes what was measured, so a slide is left in it.
        let price = |parameter| self.fit_terms(class, parameter, false).path.price;
        let grid = self.grid(class, -0.5);
        let (value, least) = minimize(&grid, 12, |parameter, _| price(parameter));
        let reach = grid[grid.len() - 1] - grid[0];
        let [low, high] = [-reach, reach]
            .map(|reach| edge(value, value + reach, |other| price(other) < least + INTERVAL_PRICE));
        Estimate { value, low, high }
    }

    /// Values of the parameter to start from, around the slope of the upper half of the series.
    fn grid(&self, class: Class, least_exponent: f64) -> Vec<f64> {
        let last = self.sizes.len() - 1;
        let along = |index: usize| log_growth(class, 1.0, self.sizes[index]);
        let pairs = (last / 2..last).flat_map(|from| (from + 1..=last).map(move |to| (from, to)));
        let slopes: Vec<f64> = pairs
            .map(|(from, to)| (self.logs[to] - self.logs[from]) / (along(to) - along(from)))
            .collect();
        let slope = median(&slopes);
        if class == Class::Power {
            let low = (slope * 0.8 - 0.2).max(least_exponent);
            return evenly(low, (slope * 1.3 + 0.3).max(low + 0.5), 7);
        }
        // An exponential that does not even triple over the sweep would be a straight line.
        let low = (slope * 0.8).max(1.2 / (along(last) - along(0)));
        evenly(low, low * 1.6, 7)
    }

    /// The best curve of one growth function: bare, or with one lesser term.
    fn fit_terms(&self, class: Class, parameter: f64, may_slide: bool) -> Curve {
        let bare = Curve {
            class,
            parameter,
            overhead: f64::NEG_INFINITY,
            lower_order: 0.0,
            earlier: None,
            path: Path::NONE,
        };
        let mut curves = vec![self.priced(bare, 0.0, (may_slide, f64::INFINITY))];
        if self.has_lesser_terms && curves[0].path.price > TERM_PRICE {
            if class != Class::Constant {
                curves.push(self.with_overhead(bare, may_slide));
            }
            if self.source == Source::Count {
                curves.push(self.with_lower_order(bare));
            }
        }
        curves.into_iter().min_by(|a, b| a.path.price.total_cmp(&b.path.price)).unwrap_or(bare)
    }

    /// The best curve in which `class` takes over late from a slower one, as in n + n^2 / 20000. At the
    /// last size it is from a quarter to nearly all of the cost.
    pub fn fit_late(&self, class: Class) -> Option<Curve> {
        let last = self.sizes[self.sizes.len() - 1];
        let slower = [Class::Linear, Class::Linearithmic, Class::Quadratic]
            .into_iter()
            .filter(|&slower| slower < class);
        let curves = slower.map(|slower| {
            let with = |log_ratio: f64, bound: f64| {
                let weight =
                    log_growth(class, 0.0, last) - log_growth(slower, 0.0, last) + log_ratio;
                let earlier = Some((slower, weight));
                let curve = Curve {
                    class,
                    parameter: 0.0,
                    overhead: 0.0,
                    lower_order: 0.0,
                    earlier,
                    path: Path::NONE,
                };
                self.priced(curve, LATE_PRICE, (false, bound))
            };
            cheapest(&evenly(-4.0, 1.1, 6), with)
        });
        curves.min_by(|a, b| a.path.price.total_cmp(&b.path.price))
    }

    fn with_overhead(&self, bare: Curve, may_slide: bool) -> Curve {
        let last = self.sizes.len() - 1;
        let growth = |index: usize| bare.shape(self.sizes[index]);
        let usual = growth(0) + USUAL_OVERHEAD.ln();
        let with = |overhead: f64, bound: f64| {
            // A cost that is fixed does not slide, and a large one makes up most of the series.
            let is_large = overhead > usual;
            let price = TERM_PRICE + if is_large { LARGE_OVERHEAD_PRICE } else { 0.0 };
            self.priced(Curve { overhead, ..bare }, price, (may_slide && !is_large, bound))
        };
        // The overhead shows in the first points, so the search keeps to what those allow.
        let rise = self.logs[last] - self.logs[0].max(self.logs[1].min(self.logs[2]));
        let (least, most) = (growth(0) - 2.5, usual.max(growth(last) + LN_2.min(3.0 - rise)));
        let grid = evenly(least, most, ((most - least).ceil() as usize).clamp(4, 12));
        cheapest(&grid, with)
    }

    /// The term may make the first point from a third to four times what it would be.
    fn with_lower_order(&self, bare: Curve) -> Curve {
        let with = |log_factor: f64, bound: f64| {
            let lower_order = log_factor.exp_m1() * order_gap(bare.class, self.sizes[0]);
            self.priced(Curve { lower_order, ..bare }, TERM_PRICE, (false, bound))
        };
        cheapest(&evenly(-1.1, 1.4, 5), with)
    }

    /// A curve that costs `bound` or more may get an infinite price.
    fn priced(&self, mut curve: Curve, price: f64, (may_slide, bound): (bool, f64)) -> Curve {
        curve.path = residuals::explain(
            &self.residuals(&curve),
            &self.places,
            self.source,
            (may_slide, bound - price),
        );
        let shown = curve.shape(self.sizes[self.sizes.len() - 3]) - curve.shape(self.sizes[0]);
        let is_hidden = curve.class > Class::Log
            && (self.has_lesser_terms || curve.class == Class::Exponential)
            && shown < VISIBLE_GROWTH.ln();
        curve.path.price += price + if is_hidden { HIDDEN_GROWTH_PRICE } else { 0.0 };
        curve
    }

    /// Whether memory alone could make the times outgrow `class`: the cost per unit of its work
    /// rises, but by no more than [`CACHE_REACH`].
    pub fn is_within_cache_reach(&self, class: Class) -> bool {
        let costs = self
            .sizes
            .iter()
            .zip(&self.logs)
            .map(|(&size, log)| log - log_growth(class, 0.0, size));
        let costs: Vec<f64> = costs.collect();
        // An overhead makes the first costs too high, so the rise is counted from the lowest.
        let lowest = costs[..costs.len().div_ceil(2)].iter().copied().fold(f64::INFINITY, f64::min);
        let last = costs[costs.len() - 1].min(costs[costs.len() - 2]);
        (0.0..=CACHE_REACH.ln()).contains(&(last - lowest))
    }

    /// Whether the values climb with `class` as a buffer that doubles does: they grow severalfold, and
    /// stay within a band of about that factor around it.
    pub fn climbs_stairs_of(&self, class: Class) -> bool {
        let costs = self
            .sizes
            .iter()
            .zip(&self.logs)
            .map(|(&size, log)| log - log_growth(class, 0.0, size));
        let (low, high) =
            costs.fold((f64::MAX, f64::MIN), |(low, high), cost| (low.min(cost), high.max(cost)));
        high - low <= STAIR.ln() && self.logs[self.logs.len() - 1] - self.logs[0] > STAIR.ln()
    }

    /// Whether the last point is further above `curve` than any cache could put it.
    pub fn ends_far_above(&self, curve: &Curve) -> bool {
        let residuals = self.residuals(curve);
        residuals[residuals.len() - 1] - median(&residuals) > CACHE_REACH.ln()
    }

    /// The price of the first `count` points if nothing is assumed about them except that they go
    /// on roughly as the two points to their right suggest.
    pub fn price_of_head(&self, count: usize) -> f64 {
        const LOOSENESS: f64 = 0.2;
        let along = |index: usize| self.sizes[index].ln();
        let prices = (0..count).map(|index| {
            let slope = (self.logs[index + 2] - self.logs[index + 1])
                / (along(index + 2) - along(index + 1));
            let surprise =
                self.logs[index] - self.logs[index + 1] - slope * (along(index) - along(index + 1));
            (LOOSENESS / LEAST_NOISE).ln() + (surprise / LOOSENESS).powi(2).ln_1p()
        });
        prices.sum()
    }
}
