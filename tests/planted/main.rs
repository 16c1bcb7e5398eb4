//! Tests of the harness on solvers that are wrong on purpose.
//!
//! The harness runs solvers in copies of its own executable. So this file is both sides: with
//! `PLANTED` set it is the program under test, and without it, the tests.

#[cfg(unix)]
mod compare;
mod echo;
mod library;
mod lock_mistakes;
mod registries;
mod robot_mistakes;
#[path = "../support/mod.rs"]
mod support;
mod textbook;
mod verdicts;
#[cfg(unix)]
mod workspace;

use std::{env, process::ExitCode};

use libtest_mimic::{Arguments, Trial};
use registries::AWKWARD;
use serde_json::{Value, json};
use solverlab::problems::{Lock, Robot};
use support::{Lab, find};

#[global_allocator]
static ALLOCATOR: solverlab::CountingAllocator = solverlab::CountingAllocator;

macro_rules! trials {
    ($($(#[$only:meta])? $test:path),* $(,)?) => {
        vec![$($(#[$only])? Trial::test(stringify!($test), || Ok($test()))),*]
    };
}

fn main() -> ExitCode {
    if let Ok(name) = env::var("PLANTED") {
        return solverlab::main(registries::named(&name));
    }
    let trials = trials![
        the_default_check_catches_and_shrinks_every_mistake,
        an_unruly_solver_is_a_finding_and_the_rest_are_checked,
        a_broken_reference_blames_no_one,
        a_disagreement_without_a_reference_blames_no_one,
        a_race_checks_what_it_times,
        library::a_lone_solver_is_said_to_be_its_own_reference,
        library::a_copy_is_fresh_and_not_counted_and_scores_are_ranked,
        textbook::each_row_of_the_textbook_bound_agrees_until_its_factor_is_broken,
        a_sweep_cuts_off_a_hang_and_catches_an_answer_that_turns_wrong,
        a_failed_solver_is_reported_unranked_and_its_name_stays_text,
        a_name_registered_twice_is_refused,
        #[cfg(unix)]
        verdicts::every_command_ends_as_its_ledger_does,
        #[cfg(unix)]
        verdicts::the_reference_is_asked_case_by_case,
        #[cfg(unix)]
        verdicts::the_first_answer_to_arrive_is_no_expected_answer,
        #[cfg(unix)]
        verdicts::a_known_mistake_that_a_whole_check_misses_is_a_finding,
        #[cfg(unix)]
        verdicts::an_answer_need_not_be_finite,
        #[cfg(unix)]
        verdicts::a_declined_size_is_not_put_down_to_the_budget,
        #[cfg(unix)]
        compare::an_edit_is_held_against_git_and_git_is_left_alone,
        #[cfg(unix)]
        compare::a_wrong_answer_beyond_the_budget_of_the_reference_is_still_blamed,
        #[cfg(unix)]
        compare::a_baseline_must_be_a_worker,
        #[cfg(unix)]
        compare::an_answer_that_changes_is_a_finding_until_it_is_accepted,
        #[cfg(unix)]
        compare::a_changed_answer_is_found_where_the_reference_was_asked_late,
        #[cfg(unix)]
        workspace::the_running_member_is_built_with_its_features_and_no_dependency_again,
        #[cfg(unix)]
        workspace::a_dependency_may_have_the_name_of_the_package,
        #[cfg(unix)]
        workspace::each_side_keeps_its_own_configuration_and_submodule,
        #[cfg(unix)]
        workspace::only_layouts_that_differ_are_counted,
        workspace::the_profile_and_the_environment_reach_both_sides,
        #[cfg(unix)]
        workspace::a_bisection_names_the_commit_or_the_range,
        #[cfg(unix)]
        verdicts::a_size_is_counted_on_all_of_its_instances,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn lab(registry: &str) -> Lab {
    Lab::new(env::current_exe().unwrap(), &[("PLANTED", registry)])
}

fn status<'a>(check: &'a Value, solver: &str) -> &'a Value {
    &find(&check["solvers"], &[("solver", solver)])["status"]
}

fn the_default_check_catches_and_shrinks_every_mistake() {
    let lab = lab("mistakes");
    let lock_names =
        lock_mistakes::ALL.map(|(mistake, ..)| format!("--solver {mistake:?}")).join(" ");
    let robot_names =
        robot_mistakes::ALL.map(|(mistake, _)| format!("--solver {mistake:?}")).join(" ");
    let result =
        lab.run(&format!("check --json --solver None {lock_names} {robot_names}")).exits(1).json();

    let failure = |name: String| {
        let failure = find(&result["failures"], &[("solver", &name), ("kind", "wrong-answer")]);
        assert_eq!(failure["shrinking"], "minimal", "{name}");
        lab.shell(failure["replay"].as_str().unwrap())
            .exits(1)
            .says(&format!("{name}: wrong answer"));
        failure
    };
    for (mistake, states, deadends) in lock_mistakes::ALL {
        let failure = failure(format!("{mistake:?}"));
        let lock: Lock = serde_json::from_value(failure["input"].clone()).unwrap();
        let size = (lock.shape().states(), lock.deadends().len());
        assert!(size.0 <= states && size.1 <= deadends, "{mistake:?}: {size:?}");
        assert_eq!(
            json!(lock_mistakes::solve(&lock, lock_mistakes::Mistake::None)),
            failure["expected"]
        );
        assert_eq!(json!(lock_mistakes::solve(&lock, mistake)), failure["got"]);
    }
    for (mistake, cells) in robot_mistakes::ALL {
        let failure = failure(format!("{mistake:?}"));
        let robot: Robot = serde_json::from_value(failure["input"].clone()).unwrap();
        assert!(robot.cells() <= cells, "{mistake:?}: {robot:?}");
        assert_eq!(json!(robot_mistakes::solve(&robot, mistake)), failure["got"]);
    }
    for check in result["problems"].as_array().unwrap() {
        assert_eq!(status(check, "None"), "passed");
    }
}

fn an_unruly_solver_is_a_finding_and_the_rest_are_checked() {
    let result =
        lab("unruly").run("check --json --cases 20 --timeout 0.4 --memory 512").exits(1).json();
    for (solver, kind, cause) in [
        ("panics", "crash", "seven is too many"),
        ("hangs", "timeout", "no answer within"),
        ("overflows", "crash", "stack overflow"),
        ("hoards", "crash", "out of memory"),
        ("exits", "crash", "the process ended"),
        ("rants", "timeout", "no answer within"),
    ] {
        let failure = find(&result["failures"], &[("solver", solver), ("kind", kind)]);
        assert_eq!(failure["input"], json!({"m": 1, "n": 7, "k": 0}), "{solver}");
        assert!(failure["detail"].as_str().unwrap().contains(cause), "{failure}");
    }
    assert_eq!(
        find(&result["failures"], &[("solver", "remembers")])["shrinking"],
        "not-repeatable"
    );
    for solver in ["chatters", "dfs", "dp"] {
        assert_eq!(status(&result["problems"][0], solver), "passed");
    }
}

fn a_broken_reference_blames_no_one() {
    let result = lab("bad-reference").run("check --json --cases 20").exits(1).json();
    let [failure] = &result["failures"].as_array().unwrap()[..] else { panic!("{result}") };
    assert_eq!(failure["solver"], "lopsided");
    assert!(failure["detail"].as_str().unwrap().starts_with("transposing the grid"));
    assert_eq!(status(&result["problems"][0], "right"), "cannot-tell");
}

fn a_disagreement_without_a_reference_blames_no_one() {
    let lab = lab("no-reference");
    lab.write("big.json", r#"{"m": 300, "n": 300, "k": 99}"#);
    let result = lab.run("check robot --json --file big.json").exits(1).json();
    assert_eq!(result["failures"], json!([]));
    assert_eq!(
        result["problems"][0]["disputes"][0]["answers"],
        json!([["right", 90000], ["wraps", 24464]])
    );

    let race = lab.run("race robot --json --file big.json").exits(1).json();
    assert!(race["rows"].as_array().unwrap().iter().all(|row| row["state"] == "unverified"));
}

fn a_race_checks_what_it_times() {
    let solvers = "--solver dp --solver panics --solver hangs --solver remembers";
    let race = lab("unruly")
        .run(&format!("race robot --json --workload judge --timeout 0.4 {solvers}"))
        .exits(1)
        .json();
    for solver in ["panics", "hangs", "remembers"] {
        let row = find(&race["rows"], &[("solver", solver), ("state", "failed")]);
        assert!(row["ns"].is_null() && row["placing"].is_null());
        find(&race["failures"], &[("solver", solver)]);
    }
    assert_eq!(find(&race["rows"], &[("solver", "dp")])["placing"]["rank"], 1);
}

fn a_sweep_cuts_off_a_hang_and_catches_an_answer_that_turns_wrong() {
    let sweep = "scale robot --axis side --sizes 6,300 --budget 0.5 --solver dp --json";
    let result = lab("unruly").run(&format!("{sweep} --solver hangs")).exits(0).json();
    let series = find(&result["sweeps"][0]["series"], &[("solver", "hangs")]);
    assert_eq!(series["cut_off"], json!({"size": 300, "reason": "time"}));

    let result = lab("mistakes").run(&format!("{sweep} --solver CountsIn16Bits")).exits(1).json();
    find(
        &result["sweeps"][0]["failures"],
        &[("solver", "CountsIn16Bits"), ("kind", "wrong-answer")],
    );
    assert!(result["fits"].as_array().unwrap().iter().all(|fit| fit["solver"] == "dp"));
}

fn a_failed_solver_is_reported_unranked_and_its_name_stays_text() {
    let lab = lab("awkward");
    lab.run("bench --quick '/(judge|k)/' --out out").exits(1).says("not ranked: failed");
    let record: Value = serde_json::from_str(&lab.read("out/results.json")).unwrap();
    let problem = &record["problems"][0];
    assert!(find(&problem["race"]["overall"], &[("solver", AWKWARD)])["placing"].is_null());
    assert!(find(&problem["race"]["overall"], &[("solver", "report")])["placing"].is_object());
    lab.shell(problem["check"]["failures"][0]["replay"].as_str().unwrap())
        .exits(1)
        .says("wrong answer");

    let plot = format!("out/{}", problem["criterion"][0]["path"].as_str().unwrap());
    for file in
        ["out/index.html", "out/charts/1-race-1.svg", "out/charts/1-axis-1-time-1.svg", &plot]
    {
        assert!(!lab.read(file).contains("<b>"), "{file}");
    }
    assert!(lab.read("out/index.html").contains("&lt;b&gt;"));
    assert!(lab.read("out/points.csv").contains("\"'=right"));
    assert!(lab.read("out/races.csv").contains("\"'=right"));
    lab.run("explain robot --out out").exits(1).says(AWKWARD);
    assert!(!lab.read("out/explain/index.html").contains("<b>"));
    assert!(lab.read("out/README.md").contains(r"=\<b\>"));
}

fn a_name_registered_twice_is_refused() {
    lab("twins").run("list").exits(2).says("`same` is registered twice");
}
