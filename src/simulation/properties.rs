//! What must hold in every scenario. Each test draws its own from a seed.

use std::time::Duration;

use super::{
    runs::{
        Command::{self, *},
        Scenario,
    },
    script::{Flaw, LARGEST, Script},
};
use crate::{api::Rng, thresholds::timing::LEAST_OVERTIME};

/// Quick commands come up more often.
const JUDGING: [Command; 12] =
    [Check, Check, Check, Race, Race, Map, Map, Worst, Worst, Compare, Scale, Bench];

/// Right solvers beside a brute force. Even on a machine twice as slow, all keep to the time limit.
fn scenario(test: &str, seed: u64) -> (Scenario, Rng) {
    let mut rng = Rng::new(seed, test, 0);
    let names = &["brute", "other", "solver"][..];
    let names = if rng.chance(0.5) { names } else { &["brute", "solver"] };
    let scripts = names.iter().map(|name| {
        let least = rng.pick(&[0.02, 0.05, 0.4]);
        Script {
            exponent: rng.pick(&[1, 2, 3]),
            ..Script::new(name).taking(least, least + rng.pick(&[0.0, 0.05, 0.4]))
        }
    });
    let scenario = Scenario::of(&scripts.collect::<Vec<_>>());
    (Scenario { noise: rng.pick(&[0.0, 0.02, 0.1]), seed, ..scenario }, rng)
}

fn budget(rng: &mut Rng) -> Option<Duration> {
    Some(Duration::from_millis(rng.pick(&[300, 1000, 3000, 10_000])))
}

/// Gives the last solver a flaw at sizes that the command is sure to run.
fn spoil(scenario: &mut Scenario, command: Command, rng: &mut Rng) {
    let from = if command == Check { rng.pick(&[1, 7, 200, LARGEST]) } else { 1 };
    scenario.old.clone_from(&scenario.scripts);
    scenario.scripts.last_mut().unwrap().flaw =
        Some(rng.pick(&[Flaw::Wrong, Flaw::Wrong, Flaw::Crash, Flaw::Hang])(from));
}

#[test]
fn a_wrong_solver_never_gives_exit_0() {
    for seed in 0..1000 {
        let (mut scenario, mut rng) = scenario("wrong", seed);
        let command = rng.pick(&JUDGING);
        spoil(&mut scenario, command, &mut rng);
        scenario.budget = budget(&mut rng).filter(|_| rng.chance(0.5));
        let run = scenario.run(command);
        assert!(
            run.code() == 1 || (run.code() == 2 && command != Check),
            "{command:?} on {scenario:?}: {run:?}"
        );
    }
}

#[test]
fn right_solvers_never_give_exit_1_and_pass_a_check() {
    for seed in 0..800 {
        let (mut scenario, mut rng) = scenario("right", seed);
        let command = if seed % 8 == 0 { CompareRun } else { rng.pick(&JUDGING) };
        scenario.budget = budget(&mut rng).filter(|_| rng.chance(0.5));
        if command == Check {
            scenario.scripts[0].seconds[1] *= rng.pick(&[1.0, 1000.0]);
        }
        let run = scenario.run(command);
        assert!(
            run.code() == 0 || (run.code() == 2 && command != Check),
            "{command:?} on {scenario:?}: {run:?}"
        );
    }
}

#[test]
fn a_slower_machine_never_reverses_a_verdict() {
    for seed in 0..400 {
        let (mut scenario, mut rng) = scenario("slower", seed);
        let command = rng.pick(&[Check, Race, Worst, Compare, CompareRun]);
        match (rng.chance(0.5), command) {
            (true, Compare | CompareRun) => {
                scenario.old.clone_from(&scenario.scripts);
                let old = scenario.old.last_mut().unwrap();
                old.seconds = old.seconds.map(|seconds| seconds * 0.7);
            }
            (true, _) => spoil(&mut scenario, command, &mut rng),
            (false, _) => {}
        }
        scenario.budget = budget(&mut rng).filter(|_| rng.chance(0.5));
        let codes = [0.5, 2.0]
            .map(|slowness| Scenario { slowness, ..scenario.clone() }.run(command).code());
        assert!(
            codes[0] == codes[1] || codes.contains(&2),
            "{command:?} on {scenario:?}: {codes:?}"
        );
    }
}

/// A solve that has begun is not broken off, so the slowest may come on top of the overtime a few times.
/// However short the budget is, a first result takes some ten solves.
#[test]
fn a_budget_is_kept() {
    for seed in 0..800 {
        let (mut scenario, mut rng) = scenario("budget", seed);
        let command = rng.pick(&[Race, Race, Map, Map, Worst, Worst, Scale]);
        scenario.budget = budget(&mut rng);
        let slowest = scenario.scripts.iter().map(|script| script.cost(LARGEST)).max().unwrap();
        let allowed = (scenario.budget.unwrap() + 4 * slowest).max(10 * slowest) + LEAST_OVERTIME;
        let elapsed = scenario.run(command).elapsed;
        assert!(elapsed <= allowed, "{command:?} on {scenario:?}: {elapsed:?}");
    }
}
