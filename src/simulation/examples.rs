//! One scenario for each rule.

use std::time::Duration;

use serde_json::json;

use super::{
    runs::{
        Command::{self, *},
        Run, Scenario,
    },
    script::{Flaw, LARGEST, Script},
};

fn brute() -> Script {
    Script::new("brute")
}

fn solver() -> Script {
    Script::new("solver")
}

fn run(command: Command, scripts: &[Script]) -> Run {
    Scenario::of(scripts).run(command)
}

/// Whether one of the last lines is about `what`, and gives a reason with these `words`.
fn says(remarks: &[crate::results::Remark], what: &str, words: &str) -> bool {
    remarks.iter().any(|own| own.what.starts_with(what) && own.why.contains(words))
}

#[test]
fn every_command_gives_each_kind_of_solver_its_due() {
    let kinds = [
        solver(),
        solver().with(Flaw::Wrong(1)),
        solver().with(Flaw::Crash(1)),
        solver().with(Flaw::Hang(1)),
        solver().with(Flaw::CannotRun),
        Script { most: 0, ..solver() },
    ];
    // `scale` and `map` cut a slow solver off, which is no finding.
    for (command, codes) in [
        (Check, [0, 1, 1, 1, 2, 2]),
        (Bench, [0, 1, 1, 1, 2, 2]),
        (Race, [0, 1, 1, 1, 2, 2]),
        (Map, [0, 1, 1, 2, 2, 2]),
        (Scale, [0, 1, 1, 2, 2, 2]),
        (Worst, [0, 1, 1, 1, 2, 2]),
        (Compare, [0, 1, 1, 1, 2, 2]),
    ] {
        let code = |kind| {
            Scenario { old: vec![brute(), solver()], ..Scenario::of(&[brute(), kind]) }
                .run(command)
                .code()
        };
        assert_eq!(kinds.map(code), codes, "{command:?}");
    }
    assert_eq!(
        [0, 1, 2, 3, 4].map(|kind| run(Explain, &[brute(), kinds[kind]]).code()),
        [0, 1, 1, 1, 2]
    );
    assert_eq!([0, 2, 4].map(|kind| run(Solve, &[kinds[kind]]).code()), [0, 1, 2]);
}

#[test]
fn a_file_that_does_not_build_is_owed_by_every_command_and_every_shard() {
    let scenario = Scenario {
        has_unbuilt: true,
        shard: "2/3".parse().ok(),
        ..Scenario::of(&[brute(), solver()])
    };
    for command in [Check, Bench, Race, Map, Scale, Worst, Compare, Explain] {
        let run = scenario.run(command);
        assert!(
            run.code() == 2 && says(&run.conclusion.not_judged, "broken", "compile"),
            "{command:?}: {run:?}"
        );
    }
}

#[test]
fn a_slow_reference_or_solver_still_gets_every_size() {
    let wrong_at_largest = solver().with(Flaw::Wrong(LARGEST));
    for scripts in [
        [brute().taking(0.004, 1.5), wrong_at_largest],
        [brute().taking(1.0, 1.0), wrong_at_largest],
        [brute(), wrong_at_largest.taking(0.4, 0.4)],
        [brute().taking(1.0, 900.0), solver().taking(0.4, 0.4).with(Flaw::Crash(200))],
    ] {
        assert_eq!(run(Check, &scripts).code(), 1, "{scripts:?}");
    }
}

#[test]
fn a_reference_that_cannot_answer_the_largest_size_is_waited_for_once_and_that_is_shown() {
    let scripts = [Script { exponent: 2, ..brute().taking(0.004, 9000.0) }, solver()];
    let run = Scenario { cases: Some(150), ..Scenario::of(&scripts) }.run(Check);
    assert!(
        run.code() == 0
            && says(&run.conclusion.waived, "solver at the largest", "only time and crashes"),
        "{run:?}"
    );
    assert!(run.elapsed < Duration::from_secs(7), "{run:?}");
}

#[test]
fn what_flags_leave_out_is_waived_and_shown() {
    let few = Scenario { cases: Some(20), ..Scenario::of(&[brute(), solver()]) };
    let run = few.run(Check);
    assert!(
        run.code() == 0 && says(&run.conclusion.waived, "solver at the largest", "--cases"),
        "{run:?}"
    );
    assert_eq!(Scenario { shard: "99/99".parse().ok(), ..few }.run(Check).code(), 0);
}

#[test]
fn a_solver_with_nothing_to_be_held_to_is_not_ranked() {
    for command in [Race, Map] {
        let run = run(command, &[solver()]);
        assert!(
            run.code() == 2 && says(&run.conclusion.not_judged, "solver", "no second answer"),
            "{run:?}"
        );
    }
}

#[test]
fn solvers_that_disagree_with_no_reference_are_a_finding_that_blames_neither() {
    let run = run(Check, &[Script::new("other"), solver().with(Flaw::Wrong(9))]);
    assert_eq!((run.code(), &run.results["failures"]), (1, &json!([])));
}

#[test]
fn a_failure_that_only_our_wrapper_causes_blames_nobody_and_hides_nothing() {
    let fragile = solver().with(Flaw::BreaksOurWrapper);
    let passed = run(Check, &[brute(), fragile]);
    assert!(
        passed.code() == 0 && passed.results["solvers"][1]["agreed"].as_u64() > Some(100),
        "{passed:?}"
    );
    let fragile_brute = Script { name: "brute", ..fragile };
    assert_eq!(
        [None, Some(Flaw::Wrong(30))].map(|flaw| run(
            Check,
            &[fragile_brute, Script { flaw, ..solver() }]
        )
        .code()),
        [0, 1]
    );
}

#[test]
fn a_failure_that_needs_another_hash_seed_is_found() {
    let run = run(Check, &[brute(), solver().with(Flaw::OrderOfASet)]);
    assert!(run.results["failures"][0]["detail"].as_str().unwrap().contains("SEED=1"), "{run:?}");
}

#[test]
fn a_failure_that_needs_earlier_cases_keeps_just_those() {
    for needed in [1, 5] {
        let run = run(Check, &[brute(), solver().with(Flaw::WrongAfter(needed))]);
        assert_eq!(
            run.results["failures"][0]["earlier"].as_array().map(Vec::len),
            Some(needed as usize),
            "{run:?}"
        );
    }
}

#[test]
fn a_timeout_is_waited_for_only_twice_on_each_workload() {
    let quick = brute().taking(1e-4, 1e-4);
    let run = run(Race, &[quick, solver().with(Flaw::Hang(1))]);
    let without = self::run(Race, &[quick, Script { most: 0, ..solver() }]);
    assert_eq!((run.code(), (run.elapsed - without.elapsed).as_secs_f64().round()), (1, 8.0));
}

#[test]
fn a_timeout_costs_only_its_own_workload() {
    let run = run(Race, &[brute(), solver().with(Flaw::Hang(LARGEST))]);
    assert_eq!([1, 3].map(|row| &run.results["rows"][row]["state"]), ["timed", "failed"]);
}

#[test]
fn a_slow_solver_gives_up_instances_and_the_row_says_so() {
    let scripts = [brute(), solver().taking(0.15, 0.15)];
    let run = Scenario { budget: Some(Duration::from_secs(3)), ..Scenario::of(&scripts) }.run(Race);
    let row = &run.results["rows"][1];
    assert!(
        run.code() == 0 && row["batch"].as_u64() < Some(4) && row["placing"]["rank"] == 2,
        "{run:?}"
    );
}

#[test]
fn solvers_that_do_not_fit_a_budget_are_not_judged() {
    let slow = ["a", "b", "c", "d", "e", "f"].map(|name| Script::new(name).taking(0.2, 0.2));
    let scenario = Scenario {
        budget: Some(Duration::from_millis(500)),
        seed: 2,
        ..Scenario::of(&[&[brute()], &slow[..]].concat())
    };
    for command in [Race, Scale] {
        let run = scenario.run(command);
        assert!(
            run.code() == 2 && says(&run.conclusion.not_judged, "f", "--budget left no time"),
            "{run:?}"
        );
    }
}

#[test]
fn a_row_that_cannot_be_timed_does_not_pass_a_comparison() {
    let of = |old, new| Scenario { old: vec![brute(), old], ..Scenario::of(&[brute(), new]) };
    let run = of(solver().taking(3.0, 3.0), solver().taking(12.0, 12.0)).run(Compare);
    assert!(run.code() == 2 && says(&run.conclusion.not_judged, "solver", "both sides"), "{run:?}");
    let run = of(solver().with(Flaw::Wrong(1)), solver()).run(CompareRun);
    assert!(
        run.code() == 2 && says(&run.conclusion.not_judged, "run/BenchmarkSum", "zero"),
        "{run:?}"
    );
}
