//! How surprising a series is, once a growth curve has been divided out of it.
//!
//! If the curve is right, what remains is the cost per unit of work, and its logarithm is a level
//! line. Real costs stray from that in four ways, and each has a price here:
//!
//! - *noise* scatters every point a little;
//! - *drift* lets the level wander, as inputs slowly outgrow a predictor or a cache;
//! - an *outlier* is one point far off, after which the level is where it was;
//! - a *step* moves the level for good, mostly upwards, as when the data leave a cache.
//!
//! A Kalman filter follows the level from point to point. It cannot know yet whether a jump is an
//! outlier or a step, so, as in the Viterbi algorithm, it keeps the likeliest *path* (a kind for each
//! point so far) that ends in each kind. The price of a path is its negative log likelihood.

use crate::thresholds::growth::{
    COUNT_STEP_PRICE, HOPELESS, LEAST_NOISE, NEXT_STEP_PRICE, OUTLIER, OUTLIER_PRICE, STEP,
    STEP_PRICE,
};

/// A way to stray, with its price.
#[derive(Clone, Copy)]
struct Wobble {
    noise: f64,
    /// The mean and the spread of the level's change, per doubling of the size.
    slide: f64,
    drift: f64,
    price: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    /// Subject to noise and caches.
    Timing,
    /// Exact, though subject to lower-order terms and to the staircase of doubling buffers.
    Count,
}

const fn wobble(noise: f64, drift: f64, price: f64) -> Wobble {
    Wobble { noise, slide: 0.0, drift, price }
}

/// No series is trusted to better than the least noise here, however clean it looks.
const WOBBLES: [Wobble; 10] = [
    wobble(0.025, 0.0, 0.0),
    wobble(0.012, 0.0, 0.0),
    wobble(0.05, 0.0, 0.0),
    wobble(0.012, 0.025, 1.0),
    wobble(0.025, 0.06, 1.0),
    wobble(0.1, 0.0, 0.5),
    wobble(0.05, 0.13, 1.0),
    wobble(0.2, 0.03, 1.0),
    wobble(0.35, 0.06, 2.0),
    wobble(HOPELESS, 0.1, 3.0),
];

/// Only a timing can slide steadily upwards: a growing share of its accesses misses the cache.
const SLIDES: [Wobble; 2] = [
    Wobble { slide: 0.04, ..wobble(0.025, 0.07, 1.0) },
    Wobble { slide: 0.1, ..wobble(0.04, 0.14, 0.0) },
];

/// What is known of a point before any curve is tried.
#[derive(Clone)]
pub(super) struct Place {
    /// The doublings since the point before.
    pub stride: f64,
    /// Noise of its own, on top of the series'.
    pub slack: f64,
}

/// The best account of a series of residuals.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path {
    pub price: f64,
    /// The level at the last point, and the variance of that estimate.
    level: f64,
    variance: f64,
    pub noise: f64,
    pub steps: u32,
    pub outliers: u32,
}

impl Path {
    pub const NONE: Self = Self {
        price: f64::INFINITY,
        level: 0.0,
        variance: 0.0,
        noise: HOPELESS,
        steps: 0,
        outliers: 0,
    };

    /// Goes on to a point at `residual`, which is `error` away from the level in mean and variance.
    fn observe(self, residual: f64, error: (f64, f64), price: f64, best: &mut Self) {
        let (surprise, spread) = (residual - self.level - error.0, self.variance + error.1);
        let price = self.price + price + surprise * surprise / (2.0 * spread);
        if price >= best.price {
            return;
        }
        let price = price + 0.5 * (spread / (LEAST_NOISE * LEAST_NOISE)).ln();
        if price < best.price {
            let gain = self.variance / spread;
            *best = Self {
                price,
                level: self.level + gain * surprise,
                variance: self.variance * (1.0 - gain),
                ..self
            };
        }
    }
}

/// The likeliest path. Its price is infinite unless it is below `bound`.
pub(super) fn explain(
    residuals: &[f64],
    places: &[Place],
    source: Source,
    (may_slide, bound): (bool, f64),
) -> Path {
    let slides = if may_slide && source == Source::Timing { &SLIDES[..] } else { &[] };
    WOBBLES.iter().chain(slides).fold(Path::NONE, |best, wobble| {
        follow(residuals, places, source, wobble, best.price.min(bound)).unwrap_or(best)
    })
}

/// The likeliest path under one wobble, if its price is below `bound`.
fn follow(
    residuals: &[f64],
    places: &[Place],
    source: Source,
    wobble: &Wobble,
    bound: f64,
) -> Option<Path> {
    const ORDINARY: usize = 0;
    const STEPPED: usize = 1;
    const OUTLYING: usize = 2;
    let noise_at = |place: &Place| (0.0, wobble.noise.powi(2) + place.slack.powi(2));
    let ruled_out = Path { price: bound, ..Path::NONE };

    // The first point only sets the level, unless it is an outlier.
    let first = Path {
        price: wobble.price,
        level: residuals[0],
        variance: noise_at(&places[0]).1,
        noise: wobble.noise,
        ..Path::NONE
    };
    let odd_first = Path {
        price: first.price + OUTLIER_PRICE,
        level: first.level - OUTLIER.0,
        variance: OUTLIER.1,
        outliers: 1,
        ..first
    };
    let mut paths = [first, ruled_out, odd_first];

    for (&residual, place) in residuals.iter().zip(places).skip(1) {
        let (noise, stride) = (noise_at(place), place.stride);
        let mut next = [ruled_out; 3];
        for (last, &path) in paths.iter().enumerate().filter(|(_, path)| path.price < bound) {
            let path = Path {
                level: path.level + wobble.slide * stride,
                variance: path.variance + wobble.drift * wobble.drift * stride,
                ..path
            };
            path.observe(residual, noise, 0.0, &mut next[ORDINARY]);

            let stepped = Path {
                level: path.level + STEP.0,
                variance: path.variance + STEP.1,
                steps: path.steps + 1,
                ..path
            };
            let price = match source {
                Source::Timing if last == STEPPED => NEXT_STEP_PRICE,
                Source::Timing => STEP_PRICE,
                Source::Count => COUNT_STEP_PRICE,
            };
            stepped.observe(residual, noise, price, &mut next[STEPPED]);

            let outlying = Path { outliers: path.outliers + 1, ..path };
            outlying.observe(
                residual,
                (OUTLIER.0, OUTLIER.1 + noise.1),
                OUTLIER_PRICE,
                &mut next[OUTLYING],
            );
        }
        if next.iter().all(|path| path.price >= bound) {
            return None;
        }
        paths = next;
    }
    paths.into_iter().filter(|path| path.price < bound).min_by(|a, b| a.price.total_cmp(&b.price))
}
