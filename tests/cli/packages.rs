//! ICPC problem packages.

use crate::{
    folders::folder,
    support::{Lab, find},
};

fn package(about: &str, more: &[(&str, &str)]) -> Option<Lab> {
    let files = [
        ("problem.yaml", about),
        ("data/sample/1.in", "4\n"),
        ("data/sample/1.ans", "Half 2\n"),
        ("data/secret/group/odd.in", "7\n"),
        ("data/secret/group/odd.ans", "Half 3.5\n"),
        ("submissions/accepted/a.py", "print('half', int(input()) / 2)"),
    ];
    folder(&[&files, more].concat())
}

const TOLERANT: &str = "validator_flags: float_tolerance 1e-6\nlimits:\n  time_limit: 1";

#[test]
fn each_submission_must_fail_in_the_way_that_its_folder_says() {
    let files = [
        ("submissions/wrong_answer/a.py", "print('half', int(input()) // 2)"),
        ("submissions/run_time_error/late.py", "assert input() == '4'"),
        (
            "submissions/time_limit_exceeded/slow.py",
            "while input() == '7': __import__('time').sleep(99)",
        ),
        ("submissions/accepted/other.kt", ""),
        ("input_validators/v.ctd", ""),
    ];
    let Some(lab) = package(TOLERANT, &files) else { return };
    let result = lab.run("check . --json").exits(0).says("skipped input_validators/v.ctd").json();
    let check = &result["problems"][0];
    for (solver, kind) in
        [("wrong_answer/a.py", "wrong-answer"), ("late.py", "crash"), ("slow.py", "timeout")]
    {
        find(&check["exhibits"], &[("solver", solver), ("kind", kind)]);
    }
    find(&check["solvers"], &[("solver", "other.kt"), ("status", "skipped")]);

    lab.write("submissions/time_limit_exceeded/slow.py", "exit(1)");
    lab.run("check .").exits(1).says("meant to fail in another way");
    lab.write("submissions/time_limit_exceeded/slow.py", &lab.read("submissions/accepted/a.py"));
    lab.run("check .").exits(1).says("slow.py is known to be wrong, but no case shows it");
}

#[test]
fn a_timeout_is_no_verdict_under_a_limit_that_was_only_worked_out() {
    let files = [
        ("submissions/time_limit_exceeded/quick.py", "print('half', int(input()) / 2)"),
        ("submissions/run_time_error/slow.py", "__import__('time').sleep(99)"),
    ];
    let Some(lab) = package("validator_flags: float_tolerance 1e-6", &files) else { return };
    let result = lab.run("check . --json").exits(2).json();
    for solver in ["quick.py", "slow.py"] {
        find(&result["problems"][0]["solvers"], &[("solver", solver), ("status", "cannot-tell")]);
    }
}

#[test]
fn an_output_validator_answers_with_42_or_43() {
    for (code, exit) in [(42, 0), (43, 1), (0, 2)] {
        let validator = format!(
            "import sys\nassert open(sys.argv[1]).read() and sys.stdin.read() and sys.argv[4] == 'x'\nopen(sys.argv[3] + 'judgemessage.txt', 'w')\nexit({code} * {{{{one}}}})"
        );
        let files = [
            ("output_validator/v.py", &*validator),
            ("data/test_group.yaml", "output_validator_args: [x]"),
        ];
        let Some(lab) = package("problem_format_version: 2025-09\nconstants:\n  one: 1", &files)
        else {
            return;
        };
        lab.run("check .").exits(exit);
    }
}

#[test]
fn what_is_not_supported_or_not_valid_is_refused_by_name() {
    for (about, validator, cause) in [
        ("type: [pass-fail, multi-pass]", "exit(42)", "multi-pass problems"),
        ("validation: custom interactive", "exit(42)", "no output validator"),
        ("type: scoring", "exit(42)", "scoring problems"),
        ("validator_flags: nearly", "exit(42)", "no flag `nearly`"),
        ("name: [", "exit(42)", "problem.yaml"),
        (
            TOLERANT,
            "exit(42 if input() == '4' else 43)",
            "odd.in: input_validators/v.py refuses it",
        ),
    ] {
        let Some(lab) = package(about, &[("input_validators/v.py", validator)]) else { return };
        lab.run("check .").exits(2).says(cause);
    }
}
