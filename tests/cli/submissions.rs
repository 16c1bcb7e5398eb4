//! Files as people submit them. Each under `tests/submissions` stands for a kind.

use serde_json::json;

use crate::{
    has, lab,
    support::{Run, find},
    verdicts::has_tools,
};

fn check(name: &str, flags: &str) -> Option<Run> {
    let tools = [("py", "python3"), ("java", "javac"), ("rs", "rustc")];
    let tool = tools
        .iter()
        .find(|(extension, _)| name.ends_with(extension))
        .map_or("c++", |(_, tool)| tool);
    let path = format!("{}/tests/submissions/{name}", env!("CARGO_MANIFEST_DIR"));
    has(tool).then(|| {
        lab().run(&format!("check robot --solver dp --source '{path}' --cases 10 --json {flags}"))
    })
}

fn pass(names: &str) {
    for name in names.split_whitespace() {
        if let Some(run) = check(name, "") {
            find(
                &run.exits(0).json()["problems"][0]["solvers"],
                &[("solver", name), ("status", "passed")],
            );
        }
    }
}

#[test]
fn what_the_judge_supplies_is_supplied() {
    pass("py-bisect.py py-digits.py judge-pair.java cpp23.cpp");
}

#[test]
fn the_function_is_found_wherever_it_is() {
    pass(
        "inner-class.java out-of-class.cpp rust-crate.rs default-parameter.py header.h sibling-a.cpp gbk.cpp",
    );
}

#[test]
fn a_header_that_was_left_behind_counts_as_empty() {
    if has("cc") {
        let lab = lab();
        lab.write("all.h", "#include \"lib/absent.h\"\n#define ONE 1");
        lab.write("one.c", "#include \"all.h\"\n#include \"gone.h\"\nint movingCount(int m, int n, int k) { return ONE; }");
        lab.run("check robot --source one.c --case 'm=1, n=1, k=0'").exits(0);
    }
}

#[test]
fn the_file_cannot_break_the_worker() {
    pass("threads.py unguarded-main.py mutes-cout.cpp reads-stdin.cpp");
}

#[test]
fn an_unclear_order_is_tried_and_never_blamed() {
    pass("two-orders.py short-names.java");
    if has("python3") {
        let lab = lab();
        lab.write("wrong.py", "def movingCount(a, b, c):\n    return 1");
        lab.run("check robot --source wrong.py").exits(2).says("Pass --order");
        lab.run("check robot --source wrong.py --order mnk --cases 0").exits(1);
    }
}

#[test]
fn each_of_two_classes_is_checked_and_can_be_chosen() {
    let Some(both) = check("two-classes.cpp", "") else { return };
    let [failure] = &both.exits(1).json()["failures"].as_array().unwrap().clone()[..] else {
        panic!()
    };
    assert_eq!(failure["solver"], "two-classes.cpp:Solution1.movingCount");
    lab().shell(failure["replay"].as_str().unwrap()).exits(1);
    check("two-classes.cpp", "--entry Solution2").unwrap().exits(0);
}

#[test]
fn a_file_that_says_it_is_python_2_is_run_as_such() {
    let is_installed = ["python2", "python2.7"]
        .iter()
        .any(|python| lab().shell(&format!("{python} -c pass")).code == 0);
    for name in ["py2-division.py", "py2-names.py", "py2-print.py"] {
        match check(name, "") {
            Some(run) if is_installed => drop(run.exits(0)),
            Some(run) => drop(run.exits(2).says("Install Python 2")),
            None => {}
        }
    }
}

#[test]
fn a_check_is_as_strict_as_the_judge() {
    for (name, kind, words) in [
        ("out-of-bounds.cpp", "crash", "heap-buffer-overflow at line 8"),
        ("no-return.cpp", "crash", "without returning a value at line 5"),
        ("returns-double.cpp", "wrong-answer", ""),
    ] {
        let Some(run) = check(name, "") else { return };
        let failure = &run.exits(1).json()["failures"][0];
        assert_eq!(
            (&failure["kind"], &failure["input"]),
            (&json!(kind), &json!({"m": 1, "n": 1, "k": 0}))
        );
        assert!(failure["detail"].as_str().unwrap().ends_with(words), "{failure}");
    }
    let lab = lab();
    lab.write(
        "wraps.rs",
        "fn moving_count(m: i32, n: i32, k: i32) -> i32 {\n    m + i32::MAX - i32::MAX\n}",
    );
    let case = "check robot --source wraps.rs --case 'm=1, n=1, k=0'";
    lab.run(case).exits(0);
    lab.write("wraps.rs", "fn moving_count(m: i32, n: i32, k: i32) -> i32 {\n    m + i32::MAX\n}");
    lab.run(case).exits(1).says("wrong answer").says("attempt to add with overflow at line 2");
}

#[test]
fn a_default_check_finds_rare_mistakes_and_small_inputs() {
    if has("python3") && has("c++") {
        let failure = |problem: &str, name: &str| {
            let path = format!("{}/tests/submissions/{name}", env!("CARGO_MANIFEST_DIR"));
            lab()
                .run(&format!("check {problem} --source '{path}' --solver {name} --json"))
                .exits(1)
                .json()["failures"][0]
                .clone()
        };
        let small = failure("robot", "slow-and-wrong.py");
        assert_eq!(
            (&small["kind"], &small["input"]),
            (&json!("wrong-answer"), &json!({"m": 2, "n": 2, "k": 2}))
        );
        assert_eq!(failure("robot", "rare.cpp")["kind"], "wrong-answer");
        assert_eq!(failure("lock", "astar-marks-early.py")["kind"], "wrong-answer");
    }
}

#[test]
fn answers_from_memory_are_not_timed_and_warm_up_is_no_timeout() {
    if has("python3") && has("javac") {
        let sources = ["cached.py", "Plain.java"].map(|name| {
            format!("--source '{}/tests/submissions/{name}'", env!("CARGO_MANIFEST_DIR"))
        });
        let race = lab()
            .run(&format!(
                "race robot --solver dp --workload judge-max --heats 6 --timeout 0.3 --json {}",
                sources.join(" ")
            ))
            .exits(0)
            .json();
        let row = |solver| find(&race["rows"], &[("solver", solver), ("state", "timed")]);
        assert_eq!(
            [&row("cached.py")["keeps_answers"], &row("Plain.java")["keeps_answers"]],
            [&json!(true), &json!(null)]
        );
        assert!(row("cached.py")["steps"].is_number() && row("Plain.java")["memory"].is_number());
    }
}

#[test]
fn a_cache_is_noticed_on_one_quick_instance() {
    if has("javac") {
        let (lab, plain) = (lab(), include_str!("../solutions/robot.java"));
        let keeping = "static Map<Integer, Integer> kept = new HashMap<>();
            public int movingCount(int threshold, int rows, int cols) {
                return kept.computeIfAbsent((threshold * 128 + rows) * 128 + cols, key -> count(threshold, rows, cols));
            }
            int count(";
        lab.write("kept.java", &plain.replace("public int movingCount(", keeping));
        let race = "race robot --source kept.java --solver kept.java --workload judge-max --heats 6 --json";
        assert_eq!(lab.run(race).exits(0).json()["rows"][0]["keeps_answers"], true);
    }
}

/// Each file has the includes, imports, macros, `main` or tests that people leave in a solution.
#[test]
fn solutions_as_people_write_them_pass_in_every_language() {
    let folder = format!("{}/tests/habits", env!("CARGO_MANIFEST_DIR"));
    let files = std::fs::read_dir(&folder).unwrap().map(|file| file.unwrap().file_name());
    let names: Vec<String> = files.map(|name| name.into_string().unwrap()).collect();
    if has_tools(names.iter().map(String::as_str)) {
        let result = lab().run(&format!("check '{folder}' --cases 10 --json")).exits(0).json();
        for name in names.iter().filter(|name| *name != "problem.toml") {
            find(&result["problems"][0]["solvers"], &[("solver", name), ("status", "passed")]);
        }
    }
}

#[test]
fn a_program_may_include_the_header_of_everything_twice() {
    if has("c++") {
        let lab = lab();
        lab.write("1.in", "");
        lab.write("1.ans", "5");
        let include = "#include <bits/stdc++.h>\n";
        lab.write("a.cpp", &format!("{include}{include}int main() {{ std::cout << 5; }}"));
        lab.run("check .").exits(0);
    }
}
