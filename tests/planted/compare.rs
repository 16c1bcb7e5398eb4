//! `compare` on a real git repository, built by the real Cargo.
//!
//! The repository holds a tiny program that turns into this executable with one of its registries.
//! So an edit to it is a change of solvers, without minutes of compiling. No test here looks at a
//! verdict on time.

use std::env;

use serde_json::json;

use crate::{
    echo::LARGEST,
    support::{Lab, find},
};

const QUICKLY: &str = "--budget 0.5 --threshold 90";
/// To pass, every row must get its verdict. At this threshold that takes a few samples.
const FULLY: &str = "--budget 600 --threshold 900";

fn edit(lab: &Lab, registry: &str) {
    let program = env::current_exe().unwrap();
    let source = format!(
        "use std::os::unix::process::CommandExt;
         fn main() {{
             let mut command = std::process::Command::new({program:?});
             panic!(\"{{}}\", command.args(std::env::args().skip(1)).env(\"PLANTED\", {registry:?}).exec());
         }}"
    );
    lab.write("main.rs", &source);
}

/// A repository with one registry committed, and another in its working tree.
fn edited(before: &str, after: &str) -> Lab {
    let lab = Lab::new(
        env::current_exe().unwrap(),
        &[("PLANTED", before), ("CARGO_TARGET_DIR", "target")],
    );
    lab.write("Cargo.toml", "[package]\nname = 'solverlab'\nedition = '2021'\n[[bin]]\nname = 'lab'\npath = 'main.rs'\n");
    lab.write(".gitignore", "target\nreports\n");
    edit(&lab, before);
    let commit = "git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm first";
    lab.shell(&format!("cargo generate-lockfile -q && git init -q && git add . && {commit}"))
        .exits(0);
    edit(&lab, after);
    lab
}

pub fn an_edit_is_held_against_git_and_git_is_left_alone() {
    let lab = edited("before", "after");
    let git_state = || {
        lab.shell("git --no-optional-locks status -s; find .git -type f | sort | xargs cksum")
            .stdout
    };
    let before = git_state();
    let result = lab.run(&format!("compare --json {QUICKLY}")).exits(1).json();
    assert_eq!(git_state(), before);

    assert_eq!(
        (&result["added"], &result["removed"]),
        (&json!(["robot solver added"]), &json!(["robot solver removed"]))
    );
    let failure = find(&result["checks"][0]["failures"], &[("solver", "breaks")]);
    assert_eq!(failure["input"], json!({"m": 1, "n": 1, "k": 0}));
    let heap = find(
        &result["counts"],
        &[("solver", "swells"), ("workload", "judge"), ("metric", "heap"), ("verdict", "slower")],
    );
    assert_eq!(heap["new"].as_f64(), heap["old"].as_f64().map(|old| 2.0 * old));
    let mut counts = result["counts"].as_array().unwrap().iter();
    assert!(
        counts.clone().any(
            |row| row["solver"] == "outgrows" && row["note"] == "its growth rose from n to n^2"
        )
    );
    assert!(counts.all(|row| row["solver"] != "steady"));
    find(&result["rows"], &[("solver", "steady"), ("workload", "judge")]);

    lab.run(&format!("compare --solver steady --workload judge --markdown {FULLY}"))
        .exits(0)
        .says("| judge | steady |");
    assert!(lab.read("reports/latest/compare/index.html").contains("<svg"));
    lab.run("compare --solver steady --workload judge --budget 0.001 --strict")
        .exits(1)
        .says("1 unsure")
        .says("A verdict needs 8 samples");
    lab.run("compare --solver steady --workload judge --budget 0.001")
        .exits(2)
        .says("CANNOT TELL: 1 row may be slower");
    lab.run("compare --solver added").exits(2).says("nothing was compared");
    lab.run("compare no-such-branch").exits(2).says("no revision `no-such-branch`");
    lab.write("main.rs", "fn main() { oops }");
    lab.run("compare").exits(2).says("cannot find value `oops`");
}

pub fn a_wrong_answer_beyond_the_budget_of_the_reference_is_still_blamed() {
    let lab = edited("echo-before", "echo-after");
    let result = lab.run(&format!("compare --json {QUICKLY}")).exits(1).json();
    let failure = find(&result["failures"], &[("solver", "plain"), ("kind", "wrong-answer")]);
    assert_eq!((&failure["input"], &failure["expected"]), (&json!(LARGEST), &json!(LARGEST)));
    assert_eq!(result["disputes"], json!([]));
}

pub fn an_answer_that_changes_is_a_finding_until_it_is_accepted() {
    let lab = edited("alone", "alone off");
    let changed =
        &lab.run(&format!("compare --json {QUICKLY}")).exits(1).json()["changed_answers"][0];
    assert_eq!([&changed["input"], &changed["old"], &changed["new"]], [5, 5, 6]);
    lab.run(&format!("compare --accept-answers {FULLY}"))
        .exits(0)
        .says("CHANGED")
        .says("zero      only");
    edit(&lab, "alone late");
    let result = lab.run(&format!("compare --json {QUICKLY}")).exits(1).json();
    assert_eq!(result["changed_answers"][0]["input"], LARGEST);

    let mended = edited("alone off witness", "alone witness");
    mended.run(&format!("compare {FULLY}")).exits(0).says("so the old one was wrong");
}

pub fn a_changed_answer_is_found_where_the_reference_was_asked_late() {
    let lab = edited("sharing-before", "sharing-after");
    let result = lab.run(&format!("compare --json {QUICKLY}")).exits(1).json();
    assert_eq!(result["changed_answers"][0]["input"], LARGEST);
    assert_eq!(result["skipped"], json!([]));
}

pub fn a_baseline_must_be_a_worker() {
    let lab = Lab::new(env::current_exe().unwrap(), &[("PLANTED", "before")]);
    lab.run("compare --baseline-bin /bin/sh").exits(2).says("did not greet");
    let result = lab.run("calibrate --trials 2 --budget 0.1 --json").exits(0).json();
    assert_eq!((&result["trials"], result["caught"].as_array().unwrap().len()), (&json!(2), 12));
}
