//! Design problems.

use serde_json::{Value, json};

use crate::{
    folders::folder,
    has,
    support::{Lab, find},
};

const STATEMENT: &str = include_str!("../statements/class.txt");
const PYTHON: &str = include_str!("../statements/shelf.py");

/// It makes room even for a book that is there already, which shows only if a title comes again.
fn forgetful() -> String {
    PYTHON.replace("title not in self.books and ", "").replace("assume(self.books)", "pass")
}

fn failure(lab: &Lab) -> Value {
    let result = lab.run("check . --cases 300 --json").exits(1).json();
    assert_eq!(result["problems"][0]["unread"], json!([]));
    find(&result["failures"], &[("solver", "mine.py")]).clone()
}

#[test]
fn a_class_in_every_language_is_a_reference_that_drops_calls() {
    for (tool, extension, source) in [
        ("python3", "py", PYTHON),
        ("javac", "java", include_str!("../statements/shelf.java")),
        ("cc", "c", include_str!("../statements/shelf.c")),
        ("c++", "cpp", include_str!("../statements/shelf.cpp")),
        ("rustc", "rs", include_str!("../statements/shelf.rs")),
        ("node", "js", include_str!("../statements/shelf.js")),
        ("tsc", "ts", include_str!("../statements/shelf.ts")),
        ("go", "go", include_str!("../statements/shelf.go")),
    ] {
        let right = PYTHON.replace("assume(self.books)", "pass");
        let files = [
            ("statement.txt", STATEMENT),
            (&format!("brute.{extension}"), source),
            ("mine.py", &right),
        ];
        let Some(lab) = folder(&files).filter(|_| has(tool)) else { continue };
        let result = lab.run("check . --cases 60 --json").exits(0).json();
        let row =
            find(&result["problems"][0]["solvers"], &[("solver", "mine.py"), ("status", "passed")]);
        assert_eq!(row["agreed"], 61, "{extension}");
    }
}

#[test]
fn a_failure_is_the_few_calls_that_matter() {
    let Some(lab) =
        folder(&[("statement.txt", STATEMENT), ("brute.py", PYTHON), ("mine.py", &forgetful())])
    else {
        return;
    };
    let failure = failure(&lab);
    let calls = failure["input"]["calls"].as_array().unwrap();
    assert!(calls.len() == 5 && calls[1..4] == ["put"; 3], "{failure}");
    assert!(failure["detail"].as_str().unwrap().starts_with("call 4, "), "{failure}");
    lab.shell(failure["replay"].as_str().unwrap())
        .exits(1)
        .says("input     Shelf(2)\n            1. put(");
}

#[test]
fn without_assume_a_call_that_the_statement_rules_out_blames_nobody() {
    let Some(lab) = folder(&[("statement.txt", STATEMENT), ("mine.py", &forgetful())]) else {
        return;
    };
    lab.run("check . --cases 60").exits(2).says("1. takeOldest()").says("will only be called when");
}

#[test]
fn a_class_is_raced_scaled_and_searched() {
    let manifest = "signature = '''\nTally(least: int)\nadd(time: int)\nsince(time: int) -> int\n'''\n\
                    constraints = '''\n0 <= least <= time <= 10^9\nleast <= 3\nsorted(time)\ncalls <= 600\n'''";
    let tally = |count: &str| {
        format!(
            "class Tally:\n  def __init__(self, least): self.all = [least]\n  def add(self, time):\n    assert time >= self.all[-1]\n    self.all.append(time)\n  def since(self, time): return {count}"
        )
    };
    let files = [
        ("problem.toml", manifest),
        ("brute.py", &tally("sum(1 for own in self.all if own >= time - 9)")),
        ("halving.py", &tally("len(self.all) - bisect.bisect_left(self.all, time - 9)")),
        (
            "examples.txt",
            "Input\n[\"Tally\", \"add\", \"since\"]\n[[0], [20], [25]]\nOutput\n[null, null, 1]",
        ),
    ];
    let Some(lab) = folder(&files) else { return };
    lab.run("check . --cases 150").exits(0).says("passed 151");
    let sweep = lab
        .run("scale . --axis calls --sizes 16,32,64,128,256,512 --budget 1000 --json")
        .exits(0)
        .json();
    find(&sweep["fits"], &[("solver", "halving.py"), ("metric", "steps"), ("class", "n log n")]);
    let race = lab.run("race . --workload medium --heats 6 --batch 1 --json").exits(0).json();
    find(&race["rows"], &[("solver", "halving.py"), ("state", "timed")]);
    let worst = lab
        .run("worst . --solver brute.py --axis calls --size 12 --budget 1 --json")
        .exits(0)
        .json();
    assert_eq!(worst["input"]["calls"].as_array().unwrap().len(), 13);

    lab.run("solve . '[\"Tally\", \"ad\"] [[0], [1]]'").exits(2).says("Did you mean `add`?");
    lab.write(
        "halving.py",
        "class Tally:\n  def __init__(self, least): pass\n  def add(self, time): pass",
    );
    lab.run("check . --cases 1").exits(2).says("its class has no since(time: int) -> int");
}
