//! How sharply a race sees, and that it is not fooled.

use std::time::Duration;

use serde_json::Value;

use super::{
    runs::{Command::Race, Scenario},
    script::Script,
};

const RACES: u64 = 20;

fn solver(name: &'static str, microseconds: f64) -> Script {
    Script::new(name).taking(microseconds / 1e6, microseconds / 1e6)
}

/// The pairs of some races on a noisy machine. The brute force is far ahead of the others.
fn pairs(scripts: &[Script], seconds: u64) -> Vec<Value> {
    let race = |seed| {
        let scripts = [&[solver("brute", 1.0)], scripts].concat();
        let budget = Some(Duration::from_secs(seconds));
        let run = Scenario { seed, noise: 0.05, budget, ..Scenario::of(&scripts) }.run(Race);
        assert_eq!(run.code(), 0, "{run:?}");
        run.results["pairs"].as_array().unwrap().clone()
    };
    (0..RACES).flat_map(race).filter(|pair| pair["a"] != "brute").collect()
}

fn count(pairs: &[Value], verdict: &str, faster: Option<&str>) -> usize {
    let is_it = |pair: &&Value| pair["verdict"] == verdict && faster.is_none_or(|a| pair["a"] == a);
    pairs.iter().filter(is_it).count()
}

#[test]
fn a_lead_of_5_percent_is_named_and_twins_are_equal_though_some_processes_are_slow() {
    let unlucky = |name, microseconds| Script { bad_luck: 0.15, ..solver(name, microseconds) };
    let apart = pairs(&[unlucky("a", 200.0), unlucky("b", 210.0)], 12);
    assert!(
        count(&apart, "ahead", Some("a")) >= 39 && count(&apart, "ahead", Some("b")) == 0,
        "{apart:?}"
    );
    let twins = pairs(&[unlucky("a", 200.0), unlucky("b", 200.0)], 12);
    assert!(count(&twins, "equal", None) >= 39 && count(&twins, "ahead", None) == 0, "{twins:?}");
}

#[test]
fn a_solver_that_is_slow_on_a_few_instances_is_not_ahead() {
    // It is a tenth faster on most instances, and a third slower on average.
    let rare = Script { slow_instances: 0.05, ..solver("rare", 180.0) };
    let all = pairs(&[rare, solver("steady", 200.0)], 12);
    let over_steady = |pair: &Value| {
        pair["ratio"]["value"].as_f64().unwrap().powi(if pair["b"] == "rare" { 1 } else { -1 })
    };
    let mean = all.iter().map(over_steady).sum::<f64>() / all.len() as f64;
    assert!(
        (1.25..1.4).contains(&mean) && count(&all, "ahead", Some("rare")) <= 1,
        "{mean} {}",
        count(&all, "ahead", Some("rare"))
    );
}

#[test]
fn the_time_goes_to_the_close_pair_and_an_unsure_one_says_what_it_needs() {
    let uneven = Script { slow_instances: 0.2, ..solver("a", 200.0) };
    let all = pairs(&[uneven, solver("b", 570.0), solver("far", 9000.0)], 12);
    let (far, close): (Vec<Value>, Vec<Value>) =
        all.into_iter().partition(|pair| pair["b"] == "far");
    let heats = |pairs: &[Value]| pairs.iter().flat_map(|pair| pair["heats"].as_u64()).sum::<u64>();
    assert!(2 * heats(&close) > 3 * heats(&far), "{} {}", heats(&close), heats(&far));
    assert!(count(&far, "ahead", None) == 40 && count(&close, "unsure", None) >= 38);
    let is_advised = |pair: &Value| pair["budget"].as_f64() > Some(11.0);
    assert!(close.iter().all(|pair| is_advised(pair) == (pair["verdict"] == "unsure")));
}
