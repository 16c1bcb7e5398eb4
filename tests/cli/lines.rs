//! The work at each line, in each language, and what `compare` makes of it.

use serde_json::json;

use crate::{
    compare::commit,
    folders::{folder, function},
    has,
    support::find,
};

const RUST: &str = include_str!("../../scripts/textbook/rs.txt");
const CPP: &str = include_str!("../../scripts/textbook/cpp.txt");
const JAVA: &str = include_str!("../../scripts/textbook/java.txt");
const JAVASCRIPT: &str = include_str!("../../scripts/textbook/js.txt");
const GO: &str = include_str!("../../scripts/textbook/go.txt");

fn textbook<'a>(all: &'a str, name: &str) -> &'a str {
    all.split("--- ").find_map(|part| part.strip_prefix(&format!("{name}\n"))).unwrap()
}

/// The function has this `class` alone, and most work on the line that ends in `here`.
fn assert_finds(tool: &str, (file, source): (&str, &str), class: &str) {
    let toml = function("f(nums: int[]) -> long", "1 <= nums.length <= 8192; 1 <= nums[i] <= 10^9");
    let lab = folder(&[("problem.toml", &toml), (file, source)]);
    let Some(lab) = lab.filter(|_| has(tool)) else { return };
    let own = &lab.run("scale . --json").exits(0).json()["summary"][0];
    let line = source.lines().position(|line| line.ends_with("here")).unwrap() + 1;
    assert_eq!([&own["time"]["class"], &own["time"]["also"]], [&json!(class), &json!([])], "{own}");
    assert!(own["lines"][0]["line"] == line && own["lines"][0]["class"] == class, "{own}");
}

#[test]
fn a_sort_in_rust() {
    assert_finds("rustc", ("a.rs", textbook(RUST, "library-sort")), "n log n");
}

#[test]
fn a_sort_in_java() {
    assert_finds("javac", ("a.java", textbook(JAVA, "library-sort")), "n log n");
}

#[test]
fn a_sort_in_go() {
    assert_finds("go", ("a.go", textbook(GO, "library-sort")), "n log n");
}

#[test]
fn a_search_of_a_string_in_go() {
    let source = "func f(nums []int) (n int64) {\n\ts := strings.Repeat(\"a\", len(nums))\n\tfor range nums {\n\t\tn += int64(strings.Count(s, \"a\") + strings.Index(s, \"b\")) // here\n\t}\n\treturn\n}";
    assert_finds("go", ("a.go", source), "n^2");
}

#[test]
fn moved_bytes_in_cpp() {
    assert_finds("c++", ("a.cpp", textbook(CPP, "library-remove")), "n^2");
}

#[test]
fn moved_bytes_in_typescript_whose_types_leave_no_lines() {
    let source = format!(
        "interface Unused {{\n  size: number;\n}}\n\n{}",
        textbook(JAVASCRIPT, "library-remove")
    );
    assert_finds("tsc", ("a.ts", &source), "n^2");
}

#[test]
fn a_comparison_names_the_edited_line_and_not_those_that_have_moved() {
    let toml = function("f(nums: int[]) -> int", "1 <= nums.length <= 300; 1 <= nums[i] <= 10^9");
    let source = "def f(nums):\n seen = set(nums)\n count = 0\n for x in nums:\n  count += x + 1 in seen\n return count\n";
    let lab = folder(&[("p/problem.toml", &toml), ("p/a.py", source)]);
    let Some(lab) = lab.filter(|_| has("git")) else { return };
    commit(&lab);
    lab.write(
        "p/a.py",
        &format!("# A comment.\n{}", source.replace("in seen", "in [y for y in nums]")),
    );
    let flags = "--problem p --workload largest --budget 600 --threshold 100 --json";
    let result = lab.run(&format!("compare {flags}")).exits(1).json();
    let why = &find(&result["rows"], &[("verdict", "slower")])["why"];
    assert_eq!(
        why,
        &json!([{"file": "p/a.py", "line": 6, "edited": true, "old": 300, "new": 180_300}])
    );
    assert!(
        lab.read("reports/latest/compare/summary.md").contains("p/a.py:6, edited: 300 to 180,300")
    );
}
