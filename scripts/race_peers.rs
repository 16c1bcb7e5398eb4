//! Has zenbench or criterion time the Rust pair of `race_pairs.py`. `measure_race.py` builds and runs it.
//!
//! Its arguments are the tool and the seconds. For zenbench it prints the solver that is named as faster.

use std::{env, hint::black_box, time::Duration};

use criterion::{BatchSize, Criterion};

mod a {
    include!("a.rs");
}
mod b {
    include!("b.rs");
}

fn input() -> Vec<i32> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let states = std::iter::successors(Some(1), next);
    states.map(|state| ((state >> 33) % 1001) as i32).take(2000).collect()
}

fn with_zenbench(time: Duration, may_stop_early: bool) {
    let result = zenbench::run(|suite| {
        suite.compare("pair", |group| {
            let config = group.config().max_time(time);
            if !may_stop_early {
                config.auto_rounds(false).max_rounds(100_000);
            }
            for (name, solve) in [("a", a::total as fn(_) -> _), ("b", b::total)] {
                let nums = input();
                group.bench(name, move |bencher| {
                    let nums = nums.clone();
                    bencher.with_input(move || nums.clone()).run(|nums| black_box(solve(nums)));
                });
            }
        });
    });
    let named = result.comparisons[0].analyses.iter().find(|own| own.2.significant);
    let faster = named.map(|(old, new, own)| if own.pct_change > 0.0 { old } else { new });
    println!("faster: {}", faster.map_or("neither", String::as_str));
}

/// The intervals are left in `CRITERION_HOME`.
fn with_criterion(time: Duration) {
    let mut criterion =
        Criterion::default().warm_up_time(time / 8).measurement_time(time * 3 / 8).without_plots();
    let nums = input();
    for (name, solve) in [("a", a::total as fn(_) -> _), ("b", b::total)] {
        criterion.bench_function(name, |bencher| {
            bencher.iter_batched(|| nums.clone(), solve, BatchSize::NumIterations(16));
        });
    }
}

fn main() {
    let words: Vec<String> = env::args().collect();
    let time = Duration::from_secs_f64(words[2].parse().expect("the seconds are a number"));
    match words[1].as_str() {
        "criterion" => with_criterion(time),
        tool => with_zenbench(time, tool == "zenbench"),
    }
}
