//! Problems from a folder of programs or of functions.

use serde_json::{Value, json};

use crate::{
    has, lab,
    support::{Lab, find},
};

const GENERATOR: &str = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(20, 40)\nprint(n)\nprint(*[random.randint(0, 99) for _ in range(n)])";
const SUM: &str = "input()\nprint(sum(map(int, input().split())))";

/// A lab whose own folder is the problem. `None` if there is no Python.
pub fn folder(files: &[(&str, &str)]) -> Option<Lab> {
    let lab = lab();
    files.iter().for_each(|(name, content)| lab.write(name, content));
    has("python3").then_some(lab)
}

pub fn function(signature: &str, constraints: &str) -> String {
    format!(
        "signature = '{signature}'\nconstraints = '''\n{}\n'''",
        constraints.replace("; ", "\n")
    )
}

pub fn failure(lab: &Lab, flags: &str) -> Value {
    lab.run(&format!("check . --json {flags}")).exits(1).json()["failures"][0].clone()
}

#[test]
fn new_writes_a_folder_that_passes_in_every_language() {
    let languages = [
        ("python3", "python"),
        ("javac", "java"),
        ("cc", "c"),
        ("c++", "cpp"),
        ("rustc", "rust"),
        ("node", "js"),
        ("tsc", "ts"),
        ("go", "go"),
    ];
    for (_, language) in languages.into_iter().filter(|(tool, _)| has(tool)) {
        let lab = lab();
        for form in ["programs", "generator", "functions"] {
            lab.run(&format!("new {form} --form {form} --language {language}")).exits(0);
            lab.run(&format!("check {form} --cases 3")).exits(0).says("passed 3");
        }
        lab.run("new programs").exits(2).says("is not empty");
    }
}

#[test]
fn a_counterexample_shrinks_through_the_generator_and_leaves_the_folder_alone() {
    let generators = [
        ("gen.py", GENERATOR.replace("20, 40", "1, 40")),
        ("gen.c", "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char** v) { srand(atoi(v[1])); int n = rand() % 40 + 1; printf(\"%d\\n\", n); while (n--) printf(\"%d \", rand() % 1000); }".into()),
        ("gen.cpp", "#include <iostream>\n#include <random>\nusing namespace std;\nint main(int c, char** v) { mt19937 r(atoi(v[1])); int n = uniform_int_distribution<int>(1, 40)(r); cout << n << endl; while (n--) cout << r() % 1000 << ' '; }".into()),
    ];
    let sum = "#include <iostream>\n#include <set>\nint main() { int x, sum = 0; std::multiset<int> all; std::cin >> x; while (std::cin >> x) all.insert(x); for (int y : all) sum += y; std::cout << sum; }";
    // Wrong where a value comes twice.
    let sum_of_set = sum.replace("multiset", "set");
    for (name, generator) in generators.into_iter().filter(|_| has("c++")) {
        let Some(lab) = folder(&[(name, &generator), ("brute.cpp", sum), ("set.cpp", &sum_of_set)])
        else {
            return;
        };
        let before = lab.shell("find . | sort").stdout;
        let failure = failure(&lab, "--cases 300 --timeout 60");
        let words: Vec<&str> = failure["pasted"].as_str().unwrap().split_whitespace().collect();
        assert!(words.len() == 3 && words[1] == words[2], "{failure}");
        assert_eq!(failure["shrinking"], "minimal");
        lab.shell(failure["replay"].as_str().unwrap()).exits(1).says("  input\n2\n");
        assert_eq!(lab.shell("find . | sort").stdout, before);
    }
}

#[test]
fn what_a_user_wrote_can_fail_and_no_solver_is_blamed() {
    for (name, content, cause) in [
        (
            "gen.py",
            "print(1)\n1 // 0",
            "gen.py: it failed when run as `gen.py 1`: ZeroDivisionError",
        ),
        ("gen.py", "pass", "a generator prints one input"),
        ("checker.py", "exit(3)", "checker.py: it failed on the input"),
        ("checker.py", "oops", "NameError"),
        ("validator.py", "assert int(input()) < 5", "validator.py refuses it: AssertionError"),
        ("problem.toml", "\ntolerence = 1", "problem.toml, line 2: unknown field `tolerence`"),
        ("problem.toml", "reference = 'slow.py'", "line 1: the folder has no file `slow.py`"),
        ("reference.py", SUM, "would be its reference"),
        ("broken.py", "def", "broken.py: python"),
    ] {
        let Some(lab) =
            folder(&[("gen.py", GENERATOR), ("brute.py", SUM), ("sum.py", SUM), (name, content)])
        else {
            return;
        };
        lab.run("check . --cases 2").exits(2).says(cause);
    }
}

#[test]
fn a_folder_of_programs_needs_no_configuration() {
    let checker = "import sys\nexit(0 if int(open(sys.argv[2]).read()) % 2 == int(open(sys.argv[3]).read()) % 2 else 1)";
    let files = [
        ("gen.py", "print(1)\nprint(5)"),
        ("brute.py", SUM),
        ("parity.py", "import part\nprint(part.ODD)"),
        ("part.py", "ODD = 1"),
        ("checker.py", checker),
    ];
    let Some(lab) = folder(&files) else { return };
    let result =
        lab.run("check . --cases 4 --json").exits(0).says("gen.py ignores its seed").json();
    let rows = result["problems"][0]["solvers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row["solver"], row["status"]]));
    assert_eq!(
        json!(rows.collect::<Vec<_>>()),
        json!([["brute.py", "passed"], ["parity.py", "passed"]])
    );

    lab.write("tests/deep/even.in", "1\r\n4\r\n");
    lab.write("tests/deep/even.out", "4");
    assert_eq!(failure(&lab, "--cases 0")["origin"], "tests/deep/even.in");
    assert_eq!(lab.run("solve . tests/deep/even.in --solver brute.py").stdout, "4\n");
    lab.write("parity.py", "import part\nwhile True: print('x' * 9999)");
    assert!(
        failure(&lab, "--case '1\n1'")["detail"].as_str().unwrap().contains("printed more than")
    );
}

#[test]
fn with_no_reference_solvers_are_held_to_each_other() {
    let Some(lab) = folder(&[("gen.py", GENERATOR), ("a.py", SUM)]) else { return };
    lab.run("check . --cases 3").exits(2).says("nothing to check it against");
    lab.write("b.py", SUM);
    lab.run("check . --cases 3").exits(0).says("agrees with the others on 3");
    lab.write("b.py", "print(0)");
    lab.write("gen.py", "print(1)\nprint(5)");
    let result = lab.run("check . --cases 3 --json").exits(1).json();
    assert_eq!(
        (&result["failures"], result["problems"][0]["disputes"].as_array().unwrap().len()),
        (&json!([]), 1)
    );
}

#[test]
fn a_slow_reference_is_no_finding() {
    let manifest = function("climb(n: int) -> long", "1 <= n <= 80");
    let slow =
        "def climb(n):\n  while n > 15: pass\n  return 1 if n < 2 else climb(n - 1) + climb(n - 2)";
    let fast = "def climb(n):\n  a, b = 1, 1\n  for _ in range(n): a, b = b, a + b\n  return a";
    let Some(lab) = folder(&[("problem.toml", &manifest), ("brute.py", slow), ("fast.py", fast)])
    else {
        return;
    };
    let result = lab.run("check . --cases 200 --json").exits(0).json();
    let row =
        find(&result["problems"][0]["solvers"], &[("solver", "fast.py"), ("status", "passed")]);
    assert!(row["unjudged"].as_u64() > Some(0), "{row}");
}

#[test]
fn constraints_give_valid_inputs_and_small_counterexamples() {
    let manifest = function(
        "f(pairs: int[][], s: string, k: int) -> int[]",
        "1 <= k <= pairs.length <= 10^4; pairs[i].length == 2; 0 <= pairs[i][0] < pairs[i][1] <= 10^9; distinct(pairs); s.length == k; s[i] in 'a-c'",
    );
    let valid = "assert 1 <= k == len(s) <= len(pairs) == len({*map(tuple, pairs)}) and {*s} <= {*'abc'} and all(0 <= a < b for a, b in pairs)";
    let solver = |answer: &str| format!("def f(pairs, s, k):\n  {valid}\n  return {answer}");
    let files = [
        ("problem.toml", &*format!("answers = 'any-order'\n{manifest}")),
        ("brute.py", &solver("[a for a, _ in pairs]")),
        ("sorted.py", &solver("sorted(a for a, _ in pairs)")),
    ];
    let Some(lab) = folder(&files) else { return };
    lab.run("check . --cases 400").exits(0);
    lab.write("sorted.py", &solver("list({a for a, _ in pairs})"));
    assert_eq!(
        failure(&lab, "--cases 400 --timeout 60")["input"],
        json!({"pairs": [[0, 1], [0, 2]], "s": "a", "k": 1})
    );
}

#[test]
fn all_inputs_are_run_where_they_are_few() {
    let manifest = function("f(s: string, k: int) -> int", "0 <= k < s.length <= 4; s[i] in 'ab'");
    let Some(lab) = folder(&[
        ("problem.toml", &manifest),
        ("brute.py", "def f(s, k): return k"),
        ("same.py", "def f(s, k): return k"),
    ]) else {
        return;
    };
    let result = lab.run("check . --cases 99999 --json").exits(0).json();
    assert_eq!(result["problems"][0]["exhaustive"], 2 + 4 * 2 + 8 * 3 + 16 * 4);
    lab.run("check . --cases 99999").exits(0).says("that is a proof");
}

#[test]
fn a_bad_constraint_is_refused_with_its_line() {
    for (line, cause) in [
        ("nums is lucky; k is not", "line 5: `nums is lucky` is not understood"),
        ("nums is lucky; k is not", "line 6: `k is not` is not understood"),
        ("1 <= num[i] <= 9", "Did you mean `nums`?"),
        ("1 <= kk <= 9", "line 5: there is no argument called `kk`"),
        ("nums[i] != nums[j]", "two letters for one index"),
        ("nums[i] <= nums[i + 2]", "an index is a number"),
        ("k >= 1,000", "without commas"),
        ("10 <= nums.length", "line 5: this cannot be met"),
        ("k == 1; k != 1", "line 6: no input was found"),
        ("k >= 0", "k has no bounds"),
    ] {
        let manifest = function(
            "f(nums: int[], k: int) -> int",
            &format!("1 <= nums.length <= 5; 0 <= nums[i] <= 9; {line}"),
        );
        let Some(lab) =
            folder(&[("problem.toml", &manifest), ("brute.py", "def f(nums, k): return 0")])
        else {
            return;
        };
        lab.run("check . --cases 3").exits(2).says(cause);
    }
}

#[test]
fn a_folder_is_raced_swept_and_reported() {
    let Some(lab) = folder(&[]) else { return };
    lab.run("new gap --form functions").exits(0);
    let sweep = lab
        .run("scale gap --axis nums.length --sizes 16,32,64,128,256,512 --budget 1000 --json")
        .exits(0)
        .json();
    find(&sweep["fits"], &[("solver", "brute.py"), ("metric", "steps"), ("class", "n^2")]);
    lab.run("bench --problem gap --quick /small/").exits(0);
    assert!(lab.read("reports/latest/criterion/gap-on-small.svg").contains("solution"));

    lab.run("new programs").exits(0);
    let race =
        lab.run("race programs --heats 6 --batch 1 --against brute.py --json").exits(0).json();
    let row = find(&race["rows"], &[("solver", "solution.py"), ("state", "timed")]);
    assert!(
        row["start_up_ns"].as_f64() > Some(0.0)
            && row["against"]["high"].is_f64()
            && row["steps"].as_f64() > Some(3.0),
        "{row}"
    );
}

#[test]
fn worst_finds_the_order_that_costs_an_insertion_sort_most() {
    let sort = "def f(a):\n  for i in range(len(a)):\n    while i and a[i - 1] > a[i]:\n      a[i - 1], a[i], i = a[i], a[i - 1], i - 1\n  return a";
    let manifest = function("f(a: int[]) -> int[]", "1 <= a.length <= 100; 0 <= a[i] <= 10^6");
    let Some(lab) = folder(&[
        ("problem.toml", &manifest),
        ("brute.py", "def f(a): return sorted(a)"),
        ("insert.py", sort),
    ]) else {
        return;
    };
    // Two statements, two steps for each value, and two for each of the 15 swaps. A busy machine gets longer.
    let mut searches = [1, 4, 16, 64].into_iter().map(|budget| {
        lab.run(&format!("worst . --axis a.length --size 6 --budget {budget} --json"))
            .exits(0)
            .json()
    });
    let worst = searches.find(|worst| worst["metric"] == "steps" && worst["cost"] == 44.0).unwrap();
    lab.run(&format!("check . --file {}", worst["saved"])).exits(0);

    lab.write("insert.py", &sort.replace("return a", "return a if len(set(a)) == len(a) else []"));
    lab.run("worst . --size 6 --budget 60").exits(1).says("insert.py: wrong answer");
}
