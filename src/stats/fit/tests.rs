use rayon::prelude::*;

use super::*;
use crate::Rng;

fn doubling(first: i32, count: i32, value: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
    (first..first + count).map(|power| 2_f64.powi(power)).map(|size| (size, value(size))).collect()
}

fn uniform(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * (rng.below(1 << 40) as f64 + 0.5) / (1_u64 << 40) as f64
}

fn gaussian(rng: &mut Rng) -> f64 {
    (-2.0 * uniform(rng, 0.0, 1.0).ln()).sqrt() * uniform(rng, 0.0, std::f64::consts::TAU).cos()
}

/// 8 to 13 sizes, an overhead of up to 5 times the first point, 1 to 5% noise, and in a third of
/// the series one point that is 1.5 to 5 times too high.
fn synthetic(class: Class, rng: &mut Rng) -> Vec<(f64, f64)> {
    let (count, first) = (rng.between(8..=13) as i32, rng.between(2..=6) as i32);
    let base = uniform(rng, 1.5, 3.0);
    let mut points = match class {
        Class::Log => doubling(first, count, f64::log2),
        Class::Linearithmic => doubling(first, count, |n| n * n.log2()),
        Class::QuadraticLog => doubling(first, count, |n| n * n * n.log2()),
        Class::Factorial => {
            (first..first + count).map(|n| (n.into(), (1..=n).map(f64::from).product())).collect()
        }
        Class::Exponential => {
            (0..count).map(|step| f64::from(first + 2 * step)).map(|n| (n, base.powf(n))).collect()
        }
        _ => doubling(first, count, |n| n.powf(class.exponent().unwrap())),
    };
    let (overhead, noise) = (uniform(rng, 0.0, 5.0) * points[0].1, uniform(rng, 0.01, 0.05));
    for (_, value) in &mut points {
        *value = (*value + overhead) * (noise * gaussian(rng)).exp();
    }
    if rng.below(3) == 0 {
        points[rng.below(count as u64) as usize].1 *= uniform(rng, 1.5, 5.0);
    }
    points
}

/// Run with `--nocapture` to see the figures.
#[test]
fn synthetic_series_get_their_class() {
    let rarer = [Class::QuadraticLog, Class::Factorial];
    let usual =
        Class::ALL.into_iter().filter(|class| *class != Class::Power && !rarer.contains(class));
    assert_classes(&usual.cycle().take(800).collect::<Vec<_>>());
    assert_classes(&rarer.repeat(100));
}

#[allow(clippy::print_stdout, reason = "the docs quote these figures")]
fn assert_classes(truths: &[Class]) {
    let fit_one = |(index, &truth)| {
        (truth, fit(&synthetic(truth, &mut Rng::new(7, "fit", index as u64)), Source::Timing))
    };
    let fits: Vec<(Class, Fit)> = truths.par_iter().enumerate().map(fit_one).collect();

    let right = fits.iter().filter(|(truth, fit)| fit.class == Some(*truth)).count();
    let ruled_out = fits.iter().filter(|(truth, fit)| !fit.allows(*truth)).count();
    let also: usize = fits.iter().map(|(_, fit)| fit.also.len()).sum();
    println!("of {}: {right} right, {ruled_out} ruled out, {also} entries in `also`", fits.len());
    assert!(
        right * 100 >= fits.len() * 95 && ruled_out * 100 <= fits.len() && also <= 2 * fits.len()
    );

    let powers = fits.iter().filter(|(truth, fit)| fit.class == Some(*truth));
    let intervals: Vec<_> =
        powers.filter_map(|(truth, fit)| truth.exponent().zip(fit.exponent)).collect();
    let held =
        intervals.iter().filter(|(truth, found)| (found.low..=found.high).contains(truth)).count();
    println!("{held} of {} intervals hold the true exponent", intervals.len());
    assert!(held * 100 >= intervals.len() * 93);
}

#[test]
fn a_scan_that_leaves_two_caches_is_still_linear() {
    let scan = doubling(8, 14, |n| {
        n * if n < 1e4 {
            1.0
        } else if n < 3e5 {
            1.6
        } else {
            4.0
        }
    });
    let fit = fit(&scan, Source::Timing);
    assert_eq!((fit.class, fit.steps), (Some(Class::Linear), 2));
}

#[test]
fn a_slow_slide_out_of_the_cache_never_rules_out_the_truth() {
    for knee in [1e4, 1e5, 1e6, 3e6] {
        let scan = doubling(10, 14, |n| n * (1.0 + 5.0 * (1.0 - knee / n).max(0.0)));
        assert!(fit(&scan, Source::Timing).allows(Class::Linear), "{knee}");
    }
}

#[test]
fn the_last_regime_is_named_with_its_start() {
    for source in [Source::Count, Source::Timing] {
        let plateau = fit(&doubling(2, 12, |n| n.min(128.0).powi(2)), source);
        assert_eq!((plateau.class, plateau.from), (Some(Class::Constant), Some(128.0)));
        let slower = fit(&doubling(2, 13, |n| n.min(128.0).powi(2) * n), source);
        assert_eq!((slower.class, slower.from), (Some(Class::Linear), Some(128.0)));
    }
}

#[test]
fn a_plateau_that_the_sweep_only_just_reaches_is_not_ruled_out() {
    let sizes = [2, 4, 6, 8, 12, 16, 20, 24, 30, 36, 44, 54, 64, 80, 100, 128].map(f64::from);
    let jitter = [1.05, 0.95, 1.0].into_iter().cycle();
    let points: Vec<_> = sizes
        .into_iter()
        .zip(jitter)
        .map(|(k, jitter)| (k, (3.0 + k.min(54.0)) * jitter))
        .collect();
    assert!(fit(&points, Source::Timing).allows(Class::Constant));
    for end in [54.0, 64.0, 80.0, 100.0] {
        let counts = sizes.map(|k| (k, 3.0 + 3.0 * k.min(end)));
        assert!(fit(&counts, Source::Count).allows(Class::Constant), "{end}");
    }
}

#[test]
fn growth_that_takes_off_at_the_last_size_is_not_ruled_out() {
    let points: Vec<_> =
        (2..=12).map(f64::from).map(|n| (n, if n < 12.0 { n * n } else { 40.0 * n * n })).collect();
    assert!(fit(&points, Source::Timing).allows(Class::Exponential));
}

#[test]
fn a_free_exponent_is_a_last_resort() {
    for exponent in [1.585, 2.5, 4.0] {
        let fit = fit(&doubling(3, 11, |n| n.powf(exponent)), Source::Timing);
        assert_eq!(fit.class, Some(Class::Power));
        assert!((fit.exponent.unwrap().value - exponent).abs() < 0.01);
    }
    assert_eq!(
        fit(&doubling(3, 11, |n| n.powf(2.04)), Source::Timing).class,
        Some(Class::Quadratic)
    );
}

#[test]
fn counts_are_classed_despite_lower_terms_and_stairs() {
    let class = |points: Vec<(f64, f64)>| fit(&points, Source::Count).class;
    assert_eq!(class(doubling(2, 10, |n| n * (n - 1.0) / 2.0)), Some(Class::Quadratic));
    assert_eq!(class(doubling(2, 10, |_| 0.0)), Some(Class::Constant));
    assert_eq!(class(doubling(2, 20, |n| n.log10().floor() + 1.0)), Some(Class::Log));
    let buffer = (1..=14).map(|step| 3_f64.powi(step)).map(|n| (n, n.log2().ceil().exp2()));
    assert_eq!(class(buffer.collect()), Some(Class::Linear));
}

#[test]
fn a_lower_term_on_a_short_sweep_never_rules_out_the_truth() {
    let along = |value: fn(f64) -> f64| {
        fit(&(2..=9).map(f64::from).map(|n| (n, value(n))).collect::<Vec<_>>(), Source::Count)
    };
    assert!(along(|n| 2.0 * n - 1.5).allows(Class::Linear));
    assert!(along(|n| 2.0 * n + 1.4 + 8.0 * 0.55_f64.powf(n)).allows(Class::Linear));
    assert!(along(|n| n * n * n - n * n).allows(Class::Cubic));
    assert!(along(|n| n * n * n + 5.0 * n * n).allows(Class::Cubic));
}

#[test]
fn poor_data_get_no_class_and_rule_out_nothing() {
    let rng = &mut Rng::new(1, "poor", 0);
    let erratic =
        doubling(2, 12, |n| n).into_iter().map(|(n, _)| (n, (2.0 * gaussian(rng)).exp())).collect();
    for points in [
        Vec::new(),
        doubling(2, 4, |n| n),
        vec![(8.0, 1.0); 9],
        doubling(2, 10, |n| 1.0 / n),
        erratic,
    ] {
        let fit = fit(&points, Source::Timing);
        assert_eq!((fit.class, fit.also.len(), fit.note.is_some()), (None, 11, true), "{points:?}");
    }
}

#[test]
fn a_long_series_is_thinned_without_bias() {
    let points: Vec<_> = (1..=100_000).map(f64::from).map(|n| (n, n * n)).collect();
    assert_eq!(fit(&points, Source::Timing).class, Some(Class::Quadratic));
}

#[test]
fn extreme_numbers_give_a_fit_that_can_be_stored() {
    for index in 0..40 {
        let rng = &mut Rng::new(3, "extreme", index);
        let reach = rng.pick(&[1e-15, 1e-3, 40.0, 690.0]);
        let mut number = || uniform(rng, -reach, reach).exp();
        let points: Vec<_> = (0..8).map(|_| (number(), number())).collect();
        let stored = serde_json::to_string(&fit(&points, Source::Timing)).unwrap();
        assert!(serde_json::from_str::<Fit>(&stored).is_ok(), "{stored}");
    }
}

/// Half of the series span 8 to 13 doublings, and half a factor of 2 to 10.
#[test]
#[allow(clippy::print_stdout, reason = "the docs quote these figures")]
fn a_power_between_the_classes_is_not_ruled_out() {
    let exponents = [1.0 / 3.0, 0.75, 1.25, 1.5, 1.585, 1.75, 2.373, 2.5, 2.807, 4.0];
    let outcomes = (0..300_u64).into_par_iter().map(|index| {
        let (rng, exponent) =
            (&mut Rng::new(11, "power", index), exponents[index as usize / 2 % 10]);
        let (count, first) = (rng.between(8..=13) as i32, uniform(rng, 8.0, 1000.0).round());
        let span = if index % 2 == 0 { 2_f64.powi(count - 1) } else { uniform(rng, 2.0, 10.0) };
        let (overhead, noise) = (rng.pick(&[0.0, 0.5, 3.0]), uniform(rng, 0.005, 0.05));
        let sizes = (0..count).map(|step| span.powf(f64::from(step) / f64::from(count - 1)));
        let point = |size: f64| {
            (first * size, (size.powf(exponent) + overhead) * (noise * gaussian(rng)).exp())
        };
        let fit = fit(&sizes.map(point).collect::<Vec<_>>(), Source::Timing);
        (
            fit.allows(Class::Power),
            fit.exponent.is_none_or(|found| (found.low..=found.high).contains(&exponent)),
        )
    });
    let outcomes: Vec<(bool, bool)> = outcomes.collect();
    let ruled_out = outcomes.iter().filter(|outcome| !outcome.0).count();
    let missed = outcomes.iter().filter(|outcome| !outcome.1).count();
    println!(
        "of 300 other powers: n^k ruled out in {ruled_out}, the exponent outside its interval in {missed}"
    );
    assert!(ruled_out <= 3 && missed <= 15);
}

#[test]
fn a_capacity_that_doubles_is_never_ruled_out_as_linear() {
    for index in 0..60 {
        let rng = &mut Rng::new(2, "stairs", index);
        let (step, count) = (rng.pick(&[1.0, 7.0, 100.0, 1000.0]), rng.between(10..=80));
        let (noise, source) =
            rng.pick(&[(0.0, Source::Count), (0.0, Source::Timing), (0.02, Source::Timing)]);
        let point = |n: f64| (n, n.log2().ceil().exp2() * (noise * gaussian(rng)).exp());
        let points: Vec<_> = (1..=count).map(|at| at as f64 * step).map(point).collect();
        assert!(fit(&points, source).allows(Class::Linear), "{step} {count} {noise}");
    }
}

#[test]
fn a_square_that_takes_over_late_is_not_ruled_out() {
    for (share, source) in [0.5, 1.6, 8.0]
        .into_iter()
        .flat_map(|share| [(share, Source::Timing), (share, Source::Count)])
    {
        let points = doubling(6, 10, |n| (n + share * n * n / 32768.0).round());
        assert!(fit(&points, source).allows(Class::Quadratic), "{share} {source:?}");
    }
}

#[test]
fn counts_on_a_polynomial_are_decided() {
    let cases = [
        ((|n| 3.0 * n + 1.0) as fn(f64) -> f64, Class::Linear, "3n + 1"),
        (|n| n + 1e6, Class::Linear, "n + 1000000"),
        (|n| n * (n - 1.0) / 2.0, Class::Quadratic, "n^2/2 - n/2"),
        (|n| n.powi(4) - 7.0, Class::Power, "n^4 - 7"),
        (|_| 5.0, Class::Constant, "5"),
    ];
    for (count, class, formula) in cases {
        for points in
            [(2..13).map(f64::from).map(|n| (n, count(n))).collect(), doubling(1, 12, count)]
        {
            let fit = fit(&points, Source::Count);
            assert_eq!(
                (fit.class, fit.also.len(), fit.formula.as_deref()),
                (Some(class), 0, Some(formula))
            );
        }
    }
    assert_eq!(fit(&doubling(1, 12, |n| n * n.log2()), Source::Count).formula, None);
}

#[test]
fn values_with_no_class_still_get_their_local_exponent() {
    let fit = fit(&doubling(2, 10, |n| n.powi(-3)), Source::Timing);
    assert_eq!((fit.class, fit.local_exponent.map(f64::round)), (None, Some(-3.0)));
}
