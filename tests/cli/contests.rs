//! Folders as a contestant or a setter keeps them: a format in place of a generator, and cases that are not forgotten.

use serde_json::Value;

use crate::{
    folders::{failure, folder, function},
    has,
    support::find,
};

const MANY_TESTS: &str = r#"tests = "T"
input = """
N
A_1 A_2 \ldots A_N
"""
constraints = """
1 \leq T \leq 100
1 \leq N \leq 2 \times 10^2
1 \leq A_i \leq 50
sum(N) <= 200
""""#;

/// It prints how many different values each test has.
fn counter(before: &str, each: &str) -> String {
    format!(
        "{before}\nfor _ in range(int(input())):\n    input()\n    {each}\n    print(len(seen))"
    )
}

fn numbers(failure: &Value) -> Vec<u64> {
    failure["pasted"].as_str().unwrap().split_whitespace().flat_map(str::parse).collect()
}

#[test]
fn state_that_is_not_reset_shrinks_to_the_two_tests_that_it_takes() {
    let Some(lab) = folder(&[
        ("problem.toml", MANY_TESTS),
        ("brute.py", &counter("", "seen = set(input().split())")),
        ("stale.py", &counter("seen = set()", "seen.update(input().split())")),
    ]) else {
        return;
    };
    for flags in [
        "--cases 30",
        r"--case '3
2
7 7
3
7 7 7
4
9 9 8 8'",
    ] {
        let numbers = numbers(&failure(&lab, &format!("--timeout 60 {flags}")));
        assert!(
            [[2, 1, 1, 1, 2], [2, 1, 2, 1, 1]].iter().any(|least| numbers == least),
            "{numbers:?}"
        );
    }
    lab.run("list .").exits(0).says("N");
    for (input, cause) in [
        ("1\n3\n4 5\n", "1.in: line 3 does not fit the format: A is missing"),
        ("1\n1\n51\n", "problem.toml, line 9: it breaks this constraint"),
    ] {
        lab.write("1.in", input);
        lab.run("check .").exits(2).says(cause);
    }
}

#[test]
fn a_generators_tests_of_different_lengths_shrink_to_the_one_that_fails() {
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nt = random.randint(1, 90)\nprint(t)\nfor _ in range(t):\n    n = random.randint(1, 9)\n    print(n)\n    print(*[random.randint(1, 99) for _ in range(n)])";
    let Some(lab) = folder(&[
        ("gen.py", generator),
        ("brute.py", &counter("", "seen = set(input().split())")),
        ("list.py", &counter("", "seen = input().split()")),
    ]) else {
        return;
    };
    assert_eq!(numbers(&failure(&lab, "--cases 30 --timeout 60")), [1, 2, 1, 1]);
    let given = failure(&lab, "--case '3\n1\n4\n2\n5 5\n1\n6'");
    assert!(given["detail"].as_str().unwrap().starts_with("line 2 of 3"), "{given}");
}

#[test]
fn a_mistake_on_a_long_run_is_caught_early_and_shrinks_to_the_shortest() {
    let solution = |body: &str| format!("def longest(s):\n    return {body}");
    let count = "max(s.count(c) for c in set(s))";
    let Some(lab) = folder(&[
        ("problem.toml", &function("longest(s: string) -> int", "1 <= s.length <= 5000")),
        ("brute.py", &solution(count)),
        ("wraps.py", &solution(&format!("{count} % 4096"))),
    ]) else {
        return;
    };
    assert_eq!(failure(&lab, "--cases 130 --timeout 60")["input"]["s"], "a".repeat(4096));
}

#[test]
fn a_counterexample_comes_back_at_any_seed_until_the_inputs_change() {
    let manifest = |most: u32| format!("input = 'N'\nconstraints = '1 <= N <= {most}'");
    let Some(lab) = folder(&[
        ("problem.toml", &manifest(9)),
        ("brute.py", "print(input())"),
        ("mine.py", "print(min(int(input()), 8))"),
    ]) else {
        return;
    };
    lab.write("1.in", "1\n");
    lab.run("check . --cases 0").exits(0);
    assert_eq!(numbers(&failure(&lab, "--cases 130")), [9]);
    assert_eq!(
        failure(&lab, "--cases 0 --seed 7")["origin"],
        "a counterexample of an earlier check"
    );
    lab.run("check . --cases 0 --shard 1/1").exits(0);
    lab.write("problem.toml", &manifest(8));
    lab.run("check . --cases 0").exits(0);

    lab.write("problem.toml", &manifest(9));
    lab.run("check . --cases 0 --keep").exits(1).says("kept ");
    assert_eq!(lab.shell("cat kept-*.in kept-*.ans").stdout, "9\n9\n");
    assert!(failure(&lab, "--cases 0")["origin"].as_str().unwrap().ends_with(".in"));
    lab.run("check robot --keep").exits(2).says("--keep needs a folder");
}

#[test]
fn a_setters_folder_has_fixed_generators_headers_and_solutions_that_must_fail() {
    let manifest = "generators = ['make.py 5', 'make.py 70']\ninclude = ['../common']\nexpect = ['wrong-*.py wrong-answer']";
    let twice = "#include <stdio.h>\n#include <twice.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", TWICE(n)); }";
    let Some(lab) = folder(&[
        ("common/twice.h", "#define TWICE(n) (2 * (n))"),
        ("task/problem.toml", manifest),
        ("task/make.py", "import sys\nprint(sys.argv[1])"),
        ("task/1.in", "3"),
        ("task/brute.py", "print(2 * int(input()))"),
        ("task/twice.c", twice),
        ("task/wrong-small.py", "print(2 * int(input()) % 100)"),
    ])
    .filter(|_| has("cc")) else {
        return;
    };
    let check = &lab.run("check task --json").exits(0).json()["problems"][0];
    assert_eq!(
        (&check["cases"], &check["exhibits"][0]["origin"]),
        (&3.into(), &"make.py 70".into())
    );
    let slowest = &find(&check["solvers"], &[("solver", "twice.c")])["slowest"]["file"];
    assert!(
        ["task/1.in", "make.py 5", "make.py 70"].iter().any(|case| slowest == case),
        "{slowest}"
    );
    lab.run("check task").exits(0).says("wrong answer, as expected").says("margin");

    lab.write("task/wrong-small.py", "print(2 * int(input()))");
    lab.run("check task").exits(1).says("no case shows it");
    lab.write("task/wrong-small.py", "print(1 // 0)");
    lab.run("check task").exits(1).says("it is meant to fail in another way");
}
