//! Problems in which the solver talks to an interactor.

use serde_json::Value;

use crate::{
    folders::folder,
    support::{Lab, find},
};

const MANIFEST: &str = "input = 'X'\nconstraints = '1 <= X <= 16'";

/// It has the solver guess a number from 1 to 16 in five tries. `ACCEPT` and `REJECT` stand for exit codes.
const INTERACTOR: &str = r#"import sys
secret = int(open(sys.argv[1]).read())
print(16, flush=True)
for _ in range(5):
    guess = int(input())
    print("=" if guess == secret else "<" if secret < guess else ">", flush=True)
    if guess == secret:
        sys.exit(ACCEPT)
print("too many guesses", file=sys.stderr)
sys.exit(REJECT)"#;

const BISECT: &str = r#"import sys
low, high = 1, int(sys.stdin.readline())
while True:
    middle = (low + high) // 2
    print(middle, flush=True)
    reply = sys.stdin.readline()[0]
    if reply == "=":
        break
    low, high = (low, middle - 1) if reply == "<" else (middle + 1, high)"#;

fn interactor(accept: &str, reject: &str) -> String {
    INTERACTOR.replace("ACCEPT", accept).replace("REJECT", reject)
}

fn game(interactor: &str, solvers: &[(&str, &str)]) -> Option<Lab> {
    let own = [("problem.toml", MANIFEST), ("interactor.py", interactor), ("1.in", "16\n")];
    folder(&[&own, solvers].concat())
}

#[test]
fn each_mistake_gets_the_verdict_that_names_it() {
    let Some(lab) = game(
        &interactor("0", "1"),
        &[
            ("bisect.py", BISECT),
            ("linear.py", &BISECT.replace("(low + high) // 2", "low")),
            ("unflushed.py", &BISECT.replace(", flush=True", "")),
            ("early.py", "input()\nprint(1)"),
            ("raises.py", &format!("{BISECT}\n1 // 0")),
        ],
    ) else {
        return;
    };
    let check = &lab.run("check . --cases 12 --json").exits(1).json()["problems"][0];
    assert_eq!(find(&check["solvers"], &[("solver", "bisect.py")])["agreed"], 13);
    let failure = |solver| find(&check["failures"], &[("solver", solver)]);
    for (solver, kind, cause) in [
        ("linear.py", "wrong-answer", "the interactor rejects it: too many guesses"),
        ("unflushed.py", "timeout", "has not flushed its output"),
        ("early.py", "wrong-answer", "it ended while the interactor was waiting"),
        ("raises.py", "crash", "ZeroDivisionError"),
    ] {
        let Value::String(detail) = &failure(solver)["detail"] else { panic!() };
        assert!(failure(solver)["kind"] == kind && detail.contains(cause), "{}", failure(solver));
    }
    let linear = failure("linear.py");
    assert_eq!(linear["pasted"], "6\n");
    assert!(
        linear["transcript"].as_str().unwrap().starts_with("< 16\n> 1\n< >\n> 2\n"),
        "{linear}"
    );
}

#[test]
fn a_broken_interactor_blames_nobody() {
    let right = interactor("0", "1");
    for (broken, cause) in [
        (right.replace("sys.exit(0)", "1 // 0"), "ZeroDivisionError"),
        (right.replace("sys.exit(0)", "sys.exit(3)"), "exit status: 3"),
        (
            right.replace("16, flush=True", "16").replace("input()", "sys.stdin.readline()"),
            "has not flushed its own output",
        ),
    ] {
        let Some(lab) = game(&broken, &[("bisect.py", BISECT)]) else { return };
        let run =
            lab.run("check . --cases 0").exits(2).says("interactor.py: it failed").says(cause);
        assert!(!run.stdout.contains("FAILED"), "{run:?}");
    }
}

#[test]
fn the_time_that_an_interactor_takes_is_not_the_solvers() {
    let slow =
        interactor("0", "1").replace("guess = int", "__import__('time').sleep(0.4); guess = int");
    let Some(lab) = game(&slow, &[("bisect.py", BISECT)]) else { return };
    lab.run("check . --cases 0 --timeout 1.5").exits(0);
}

#[test]
fn a_package_gives_its_validator_the_answer_file_and_holds_submissions_to_their_folders() {
    let validator = interactor("42", "43").replace("sys.argv[1]", "sys.argv[2]");
    let Some(lab) = folder(&[
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: interactive\nlimits:\n  time_limit: 2",
        ),
        ("output_validator/guess.py", &validator),
        ("data/secret/1.in", "unused\n"),
        ("data/secret/1.ans", "11\n"),
        ("submissions/accepted/bisect.py", BISECT),
        ("submissions/wrong_answer/spins.py", "print('1\\n' * 5, flush=True)\nwhile True: pass"),
        ("submissions/time_limit_exceeded/lingers.py", &format!("{BISECT}\nwhile True: pass")),
        ("submissions/run_time_error/fails.py", "exit(3)"),
    ]) else {
        return;
    };
    let check = &lab.run("check . --json").exits(0).json()["problems"][0];
    assert_eq!(check["exhibits"].as_array().unwrap().len(), 3, "{check}");
    lab.run("check . --solver bisect.py --file data/secret/1.in").exits(0);
}

#[test]
fn the_end_of_input_a_flood_and_a_sleep_are_told_apart() {
    let closes = "import os\nprint(1, 2, flush=True)\nos.close(1)\nexit(input() != '3')";
    let Some(lab) = folder(&[
        ("1.in", ""),
        ("interactor.py", closes),
        ("reads-all.py", "import sys\nprint(sum(map(int, sys.stdin.read().split())))"),
    ]) else {
        return;
    };
    lab.run("check .").exits(0);

    lab.write("interactor.py", "while input() != 'done': print('no', flush=True)");
    lab.write("reads-all.py", "while True: print('is it?', flush=True)");
    lab.write("sleeps.py", "import time\nprint('hm', flush=True)\ninput()\ntime.sleep(99)");
    let run = lab.run("check . --timeout 0.5 --json").exits(1);
    assert!(!run.stdout.contains("not flushed"), "{run:?}");
    for solver in ["reads-all.py", "sleeps.py"] {
        find(&run.json()["problems"][0]["failures"], &[("solver", solver), ("kind", "timeout")]);
    }
}
