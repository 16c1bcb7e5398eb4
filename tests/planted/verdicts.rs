//! Bad solvers through every command line, and the verdicts that must not be given.

use std::{env, hint::black_box, thread, time::Duration};

use serde::{Deserialize, Serialize};
use serde_json::json;
use solverlab::{Axis, Family, Grid, Picture, Probe, Problem, Registry, Solver, Solvers, Workload};

use crate::support::{Lab, find};

/// The answer is the number itself, or anything down to half of it.
#[derive(Serialize, Deserialize)]
struct Number {
    n: u64,
}

impl Problem for Number {
    type Answer = f64;
    const NAME: &'static str = "number";

    fn families() -> Vec<Family<Self>> {
        vec![Family::new("small", |_, rng| Self { n: 1 + rng.below(9) })]
    }

    fn workloads() -> Vec<Workload<Self>> {
        vec![Workload::new("seven", "", |_| Self { n: 7 })]
    }

    fn axes() -> Vec<Axis<Self>> {
        vec![
            Axis::new("n", "", [7, 8], |n, _| Self { n }),
            Axis::new("or-one", "", [7], |n, rng| Self { n: rng.pick(&[n, 1]) }),
        ]
    }

    fn grids() -> Vec<Grid<Self>> {
        vec![Grid::new("", [("n", &[7]), ("unused", &[1, 2])], |[n, _], _| Self { n })]
    }

    fn judge(&self, expected: &f64, got: &f64) -> bool {
        got <= expected && 2.0 * got >= *expected
    }

    fn picture(&self) -> Result<Picture, String> {
        Picture::new(1, self.n, "")
    }
}

/// A name, a way to solve, and the largest number that it accepts.
struct Way(&'static str, fn(f64) -> f64, u64);

impl Solver<Number> for Way {
    fn name(&self) -> &str {
        self.0
    }

    fn accepts(&self, number: &Number) -> bool {
        number.n <= self.2
    }

    fn solve(&self, number: &Number, probe: &mut impl Probe) -> f64 {
        (0..number.n).for_each(|state| probe.expand(0, || state));
        self.1(number.n as f64)
    }
}

pub fn registry(kind: &str) -> Registry {
    let with = |most, solve, subject_most| {
        Solvers::new().reference(Way("reference", |n| n, most)).solver(Way(
            "subject",
            solve,
            subject_most,
        ))
    };
    Registry::new().problem(match kind {
        "right" => with(99, |n| n, 99),
        "wrong" => with(99, |n| n + 1.0, 99),
        "crashing" => with(99, |n| if black_box(true) { panic!("no") } else { n }, 99),

        "declining" => with(99, |n| n, 0),

        "partly-verifiable" => with(5, |_| 1.0, 99),
        "rough-first" => with(0, |n| n / 2.0, 99).solver(Way("exact", |n| n, 99)),
        "up-to-seven" => with(99, |n| (thread::sleep(Duration::from_millis(20)), n).1, 7),
        "never-caught" => with(99, |n| n, 99).known_wrong(Way("lucky", |n| n, 99)),
        "not-finite" => {
            Solvers::new().solver(Way("subject", |n| [f64::INFINITY, f64::NAN][n as usize % 2], 99))
        }
        other => panic!("no kind is called {other}"),
    })
}

fn lab(kind: &str) -> Lab {
    let lab = Lab::new(env::current_exe().unwrap(), &[("PLANTED", &format!("number-{kind}"))]);
    for baseline in ["right", kind] {
        let program = env::current_exe().unwrap();
        lab.write(
            baseline,
            &format!("#!/bin/sh\nPLANTED=number-{baseline} exec {program:?} \"$@\""),
        );
        lab.shell(&format!("chmod +x {baseline}")).exits(0);
    }
    lab
}

/// The simulation has the rules. This shows that each command line ends as they say.
pub fn every_command_ends_as_its_ledger_does() {
    let (wrong, declining) = (lab("wrong"), lab("declining"));
    for command in [
        "check --cases 40",
        "race number --heats 6",
        "scale number --axis n --budget 0.1",
        "bench --quick",
        "compare --baseline-bin right --budget 0.1",
        "map number --budget 0.1",
        "worst number --solver subject --axis n --size 7 --budget 0.2",
    ] {
        wrong.run(command).exits(1).says("FOUND:\n  subject: wrong answer");
        declining.run(command).exits(2).says("declin");
    }
    wrong.run(r#"explain number '{"n":7}'"#).exits(1).says("WRONG");
    lab("crashing").run(r#"solve number --solver subject '{"n":7}'"#).exits(1).says("panicked");
    declining.run(r#"solve number --solver subject '{"n":7}'"#).exits(2).says("too large");
    for (lab, words) in [(wrong, "fails"), (declining, "declines")] {
        lab.run("calibrate --trials 1 --budget 0.1").exits(2).says(words);
    }
}

pub fn the_reference_is_asked_case_by_case() {
    let lab = lab("partly-verifiable");
    lab.write("both.jsonl", r#"{"n":9} {"n":4}"#);
    let race = lab.run("race number --file both.jsonl --json").exits(1).json();
    assert_eq!(race["failures"][0]["input"], json!({"n": 4}));
    assert_eq!(race["failures"][0]["shrinking"], "not-shrunk");
}

pub fn the_first_answer_to_arrive_is_no_expected_answer() {
    let race = lab("rough-first").run("race number --heats 6 --json").exits(0).json();
    assert!(find(&race["rows"], &[("solver", "exact")])["placing"].is_object());
}

pub fn a_known_mistake_that_a_whole_check_misses_is_a_finding() {
    let lab = lab("never-caught");
    lab.run("check").exits(1).says("no case shows it");
    lab.run("check --solver lucky").exits(1).says("no case shows it");
    for part in ["--cases 999", "--shard 1/2", r#"number --case '{"n":1}'"#] {
        lab.run(&format!("check {part}")).exits(0);
    }
}

pub fn an_answer_need_not_be_finite() {
    let lab = lab("not-finite");
    lab.run("check").exits(0);
    assert_eq!(lab.run(r#"solve number '{"n":2} {"n":3}'"#).stdout, "\"Infinity\"\n\"NaN\"\n");
}

pub fn a_declined_size_is_not_put_down_to_the_budget() {
    let result =
        lab("up-to-seven").run("scale number --axis n --budget 200 --json").exits(0).json();
    assert_eq!(
        result["sweeps"][0]["series"][0]["cut_off"],
        json!({"size": 8, "reason": "declined"})
    );
}

/// The instances are 1 and 7.
pub fn a_size_is_counted_on_all_of_its_instances() {
    let result = lab("up-to-seven").run("scale number --axis or-one --json").exits(0).json();
    assert_eq!(result["sweeps"][0]["series"][0]["points"][0]["states"], 4);
}
