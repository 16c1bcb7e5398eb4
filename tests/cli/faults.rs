//! The folders under `tests/faults`. Each is the smallest of a kind on which a verdict is easily false.

use std::process::Command;

use serde_json::{Value, json};

use crate::{
    PROGRAM,
    compare::commit,
    has, lab,
    support::{Lab, Run, find},
    verdicts::assert_statuses,
};

/// A lab whose own folder is a copy of that one. `None` if a tool for its files is missing.
fn copy(name: &str) -> Option<Lab> {
    let lab = lab();
    let listed = lab
        .shell(&format!("cp -R '{}/tests/faults/{name}/.' . && find .", env!("CARGO_MANIFEST_DIR")))
        .exits(0);
    crate::verdicts::has_tools(listed.stdout.lines()).then_some(lab)
}

fn run(name: &str, args: &str) -> Option<Run> {
    Some(copy(name)?.run(args))
}

fn check(rows: &[(&str, i32, &str, &str)]) {
    for &(name, code, statuses, words) in rows {
        if let Some(run) = run(name, "check . --cases 60 --json") {
            assert_statuses(name, run, code, statuses, words).unwrap();
        }
    }
}

#[test]
fn what_is_wrong_does_not_pass() {
    check(&[
        ("import-drops-solver", 1, "deque.py=wrong-answer loop.py=passed", ""),
        ("load-error", 1, "table.js=crash table.py=crash", "while the file was loaded"),
        ("python2-guessed", 1, "slash.py=wrong-answer", ""),
        ("wrong-shape", 1, "list.py=wrong-answer cycle.py=crash", "and no ListNode"),
        ("lazy-answer", 1, "lazy.py=wrong-answer eager.py=passed", "the answer is a generator"),
        ("any-order-lines", 1, "regrouped.py=wrong-answer", ""),
        ("upper-case-names", 1, "plus-one.py=wrong-answer", "2.IN"),
        ("tolerance-on-integers", 1, "off-by-one.py=wrong-answer", ""),
        ("symbol-range", 1, "none.py=wrong-answer", ""),
        ("solvers-in-subfolder", 1, "sol/wrong.py=wrong-answer", ""),
    ]);
    if let Some(run) = run("python3-skipped", "check . --case '2\n3 4' --json") {
        assert_statuses("python3-skipped", run, 1, "queue-user.py=wrong-answer loop.py=passed", "")
            .unwrap();
    }
}

#[test]
fn what_cannot_be_judged_ends_in_exit_2() {
    check(&[
        ("reference-crash", 2, "", "brute.py: the reference failed: IndexError"),
        ("flattened-powers", 2, "", "Write 10^5, or 100 + 5"),
        (
            "accepted-does-not-build",
            2,
            "ok.py=passed broken.cpp=skipped",
            "NOT JUDGED:\n  broken.cpp",
        ),
        ("validator-exits-0", 2, "", "only 42 means valid"),
        ("missing-header", 2, "sum.cpp=cannot-tell", "my_types.h"),
        ("named-files", 2, "files.cpp=cannot-tell", "sum.in and sum.out"),
    ]);
}

#[test]
fn what_is_right_is_not_blamed() {
    check(&[
        ("package-include", 0, "twice.cpp=passed", ""),
        ("rust-wraps", 0, "wraps.rs=passed", ""),
        ("judge-dialects", 0, "chain.rs=passed letters.go=passed", ""),
        ("pasted-escapes", 0, "len.py=passed", "read 3 of its cases"),
        ("go-infinity", 0, "mine.go=passed", ""),
    ]);
    for (name, args, statuses) in [
        ("generator-promise", "--cases 12", "brute.py=passed mine.py=passed"),
        ("second-generator", "--cases 6", "sol.py=passed"),
        ("deep-recursion", "--case 'n = 1000000' --timeout 30", "lambda.cpp=passed"),
        ("many-threads", "--cases 3 --no-sanitizers", "pool.cpp=passed"),
    ] {
        if let Some(run) = run(name, &format!("check . --json {args}")) {
            assert_statuses(name, run, 0, statuses, "").unwrap();
        }
    }
    if let Some(run) = run("many-threads", "race . --heats 6 --batch 1 --json") {
        find(&run.exits(0).json()["rows"], &[("solver", "pool.cpp"), ("state", "timed")]);
    }
}

#[test]
fn a_limit_of_the_interpreter_is_named() {
    let Some(lab) = copy("cached-recursion") else { return };
    for python in ["python3", "python3.12", "python3.13"] {
        let Some(found) = Command::new(python)
            .args(["-c", "import sys; print(sys.executable)"])
            .output()
            .ok()
            .filter(|found| found.status.success())
        else {
            continue;
        };
        let link = format!(
            "mkdir -p .bin && ln -sf '{}' .bin/python3",
            String::from_utf8_lossy(&found.stdout).trim()
        );
        let run = lab.shell(&format!(
            "{link} && PATH=\"$PWD/.bin:$PATH\" '{PROGRAM}' check . --case 'n = 10000'"
        ));
        if run.code != 0 {
            run.exits(2).says("cannot tell").says("limit on calls through C");
        }
    }
}

#[test]
fn a_header_at_any_depth_is_part_of_the_build() {
    let Some(lab) = copy("stale-header").filter(|_| has("git")) else { return };
    lab.run("check . --cases 3").exits(0);
    commit(&lab);
    lab.write("lib/inner.h", "const int START = 1;");
    lab.run("check . --cases 3").exits(1);
    lab.run("compare --problem . --budget 0.2 --threshold 900")
        .exits(1)
        .says("sum.cpp: wrong answer");
}

#[test]
fn every_ascending_pair_of_characters_is_a_range() {
    let Some(lab) = copy("symbol-range") else { return };
    lab.write("brute.py", "def upper(s): return sum(c in '_%' for c in s)");
    for range in ["'A-z'", "'!-/'"] {
        lab.write(
            "problem.toml",
            &crate::folders::function(
                "upper(s: string) -> int",
                &format!("1 <= s.length <= 9; s[i] in {range}"),
            ),
        );
        lab.run("check .").exits(1);
    }
}

#[test]
fn a_checker_needs_no_reference() {
    let Some(lab) = copy("checker-alone") else { return };
    lab.write("copy.py", &lab.read("sol.py"));
    lab.write("right.py", "print(1, int(input()) - 1)");
    let run = lab.run("check . --cases 3 --json");
    assert_eq!(run.json()["problems"][0]["disputes"], json!([]));
    assert_statuses(
        "checker-alone",
        run,
        1,
        "sol.py=wrong-answer copy.py=wrong-answer right.py=passed",
        "",
    )
    .unwrap();
}

#[test]
fn solve_asks_the_reference() {
    let Some(run) = run("solve-unnamed", "solve . 1.in") else { return };
    assert_eq!(run.exits(0).says("answered by brute.py, the reference").stdout, "5\n");
}

#[test]
fn a_memo_is_empty_when_a_solve_is_measured() {
    let Some(lab) = copy("memo-across-calls") else { return };
    let race = lab.run("race . --workload largest --heats 6 --batch 1 --json").exits(0).json();
    let row = |solver| find(&race["rows"], &[("solver", solver), ("state", "timed")]);
    assert_eq!(
        [&row("memo.py")["keeps_answers"], &row("loop.py")["keeps_answers"]],
        [&json!(true), &Value::Null]
    );
    assert!(row("memo.py")["steps"].as_f64() > Some(300.0), "{race}");
    let sweep = lab
        .run("scale . --solver memo.py --axis n --sizes 25,50,100,200,400 --budget 200 --json")
        .exits(0)
        .json();
    find(&sweep["fits"], &[("metric", "steps"), ("class", "n")]);
}

/// Freeing 65,536 strings takes a thousand times as long as the solve, which no noise could hide.
#[test]
fn freeing_the_arguments_is_not_timed() {
    let Some(lab) = copy("argument-dropped").filter(|_| has("c++")) else { return };
    lab.write("by-value.cpp", "int first(vector<string> words) { return words[0].size(); }");
    let sweep = lab.run("scale . --solver first.rs --solver by-value.cpp --axis words.length --sizes 65536 --budget 60 --json").exits(0).json();
    for solver in ["first.rs", "by-value.cpp"] {
        let ns = find(&sweep["sweeps"][0]["series"], &[("solver", solver)])["points"][0]["ns"]
            .as_f64()
            .unwrap();
        assert!(ns < 50e3, "{solver}: {ns}");
    }
}

#[test]
fn a_timeout_that_needs_a_graph_without_cycles_is_found() {
    if let Some(run) = run("exponential-on-dags", "check . --cases 101 --timeout 1 --json") {
        assert_statuses("exponential-on-dags", run, 1, "nomemo.py=timeout", "acyclic graph")
            .unwrap();
    }
}

#[test]
fn a_verdict_holds_under_every_reading() {
    check(&[
        (
            "any-order-guessed",
            2,
            "solution.py=cannot-tell",
            r#"write `answers = \"any-order\"` or"#,
        ),
        ("any-order-all-methods", 1, "solution.py=wrong-answer", "history"),
        ("any-order-nested-missed", 0, "solution.py=passed", ""),
        ("fits32-wrapped-brute", 2, "solution.py=cannot-tell", "beyond its promised bounds"),
        ("chinese-statement", 1, "wrong.py=wrong-answer", ""),
        ("int-answer", 2, "sol.py=cannot-tell", "add a checker"),
        ("i64d-format", 2, "sol.cpp=cannot-tell", "Write %lld"),
    ]);
    let Some(lab) = copy("true-230") else { return };
    lab.run("check . --cases 60").exits(2).says(r#"`read_as.230 = "200 + 30"`"#);
    for (meaning, code) in [("200 + 30", 0), ("2^30", 1)] {
        lab.write("problem.toml", &format!("read_as.230 = '{meaning}'"));
        lab.run("check . --cases 60").exits(code);
    }
}

#[test]
fn files_are_taken_as_people_and_judges_save_them() {
    check(&[
        ("upper-case-toml", 1, "solution.py=wrong-answer", ""),
        ("nbsp-in-file", 0, "solution.c=passed", ""),
        ("pkg-memory", 1, "", "out of memory"),
        ("validator-args-split", 0, "", ""),
        ("validator-name-flags", 0, "", ""),
        ("yes-no-case", 0, "sol.py=passed", ""),
        ("solver-as-jury", 1, "wrong.py=wrong-answer parity_checker.py=skipped", ""),
        ("library-beside", 0, "sol.cpp=passed", "digits.cpp is no solver: it has no `main`"),
        ("saved-tests-unread", 1, "sol.py=wrong-answer", "test 1 of .cph/"),
        ("polygon-tests", 1, "right.py=passed wrong.py=wrong-answer", ""),
        ("rotated-sorted", 1, "right.py=passed wrong.py=wrong-answer", ""),
    ]);
}

#[test]
fn each_problem_of_a_round_or_a_repository_is_checked_by_itself() {
    let Some(lab) = copy("repository-root") else { return };
    lab.write("unsolved/mine.py", "print(1)");
    let run = lab.run("check . --cases 40").exits(1).says("3 problems");
    run.says("FAILED: wrong.py").says("unsolved: it has no cases");
    assert!(!lab.path("reports").exists());

    let Some(lab) = crate::verdicts::folder(
        "--- A.py\nprint(min(2 * int(input()), 8))\n--- A1.in\n2\n--- A1.out\n4\n--- B.py\nprint('b')\n--- B.in\n\n--- B.ans\nb\n\
         --- old/slow.py\nprint(2 * int(input()))\n--- old/make.py\nimport sys; print(int(sys.argv[1]) % 9)\n",
    ) else {
        return;
    };
    lab.run("check .").exits(0).says("2 problems");
    lab.run("race .").exits(2).says("Name one, such as A.py");
    lab.run("check A.py").exits(0);
    let helped = lab.run("check A.py --brute old/slow.py --gen old/make.py --cases 20");
    helped.exits(1).says("check A.py --solver A.py '--brute=old/slow.py' '--gen=old/make.py'");
}
