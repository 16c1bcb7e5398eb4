//! Solutions in other languages, through the real toolchains.

use std::fs;

use serde_json::{Value, json};

use crate::{
    PROGRAM, has, lab,
    support::{Lab, find},
};

/// Writes a solution from `tests/solutions` into the lab, with one text replaced.
fn plant(lab: &Lab, name: &str, from: &str, to: &str) {
    let source =
        fs::read_to_string(format!("{}/tests/solutions/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    assert!(source.contains(from), "{name} has no `{from}`");
    lab.write(name, &source.replacen(from, to, 1));
}

fn check(lab: &Lab, name: &str, flags: &str, code: i32) -> Value {
    let (problem, solver) =
        if name.starts_with("lock") { ("lock", "auto") } else { ("robot", "dp") };
    lab.run(&format!("check {problem} --solver {solver} --source {name} --json {flags}"))
        .exits(code)
        .json()
}

fn right_passes_and_wrong_is_shrunk(tool: &str, extension: &str) {
    if !has(tool) {
        return;
    }
    let (lab, lock, robot) = (lab(), format!("lock.{extension}"), format!("robot.{extension}"));
    for name in [&lock, &robot] {
        plant(&lab, name, "", "");
        let result = check(&lab, name, "--cases 30", 0);
        assert_eq!(
            find(&result["problems"][0]["solvers"], &[("solver", name)])["agreed"],
            result["cases"]
        );
    }
    let race = lab
        .run(&format!("race robot --solver dp --source {robot} --workload judge --heats 6 --json"))
        .exits(0)
        .json();
    assert!(find(&race["rows"], &[("solver", &robot)])["ns"].as_f64() > Some(0.0));

    plant(&lab, &lock, "1, 9", "1, 1");
    let failure = &check(&lab, &lock, "--cases 0", 1)["failures"][0];
    assert_eq!((&failure["solver"], &failure["kind"]), (&json!(lock), &json!("wrong-answer")));
    assert!(failure["input"]["deadends"].as_array().unwrap().len() <= 2, "{failure}");
    assert_eq!(failure["input"]["target"].as_str().unwrap().len(), 4);

    plant(&lab, &robot, "j % 10 > ", "j % 10 >= ");
    let failure = &check(&lab, &robot, "--cases 0", 1)["failures"][0];
    assert_eq!((&failure["input"], &failure["got"]), (&json!({"m": 1, "n": 1, "k": 0}), &json!(0)));
    lab.shell(failure["replay"].as_str().unwrap()).exits(1).says("wrong answer");

    plant(&lab, &robot, "j % 10 > ", "j % 10 > > ");
    let line = lab.read(&robot).lines().position(|line| line.contains("> > ")).unwrap() + 1;
    let message = lab.run(&format!("solve robot --source {robot} 'm=1, n=1, k=1'")).exits(2).stderr;
    assert!(
        message.contains(&format!(":{line}:")) || message.contains(&format!("line {line}")),
        "{message}"
    );
}

#[test]
fn python() {
    right_passes_and_wrong_is_shrunk("python3", "py");
}

#[test]
fn java() {
    right_passes_and_wrong_is_shrunk("javac", "java");
}

#[test]
fn cpp() {
    right_passes_and_wrong_is_shrunk("c++", "cpp");
}

#[test]
fn c() {
    right_passes_and_wrong_is_shrunk("cc", "c");
}

#[test]
fn javascript() {
    right_passes_and_wrong_is_shrunk("node", "js");
}

#[test]
fn typescript() {
    right_passes_and_wrong_is_shrunk("tsc", "ts");
}

#[test]
fn go() {
    right_passes_and_wrong_is_shrunk("go", "go");
}

#[test]
fn rust() {
    right_passes_and_wrong_is_shrunk("rustc", "rs");
}

#[test]
fn a_default_check_catches_every_mistake_that_a_judge_could() {
    let lock = "skips-last-deadend keeps-256-deadends duplicates-cancel ignores-dead-start misses-last-state \
                uses-a-stack tests-target-when-queued no-wrap-down no-wrap-up never-moves-away gives-up-at-40";
    let robot = "99-columns includes-row-m digits-of-the-sum looks-only-left strictly-below";
    let lab = lab();
    plant(&lab, "mistaken.rs", "", "");
    for (problem, solver, mistakes) in [("lock", "auto", lock), ("robot", "dp", robot)] {
        let files: Vec<String> =
            mistakes.split(' ').map(|mistake| format!("{mistake}.rs")).collect();
        for (file, mistake) in files.iter().zip(mistakes.split(' ')) {
            lab.write(file, &lab.read("mistaken.rs").replacen("none", mistake, 1));
        }
        let sources = files.join(" --source ");
        let result = lab
            .run(&format!(
                "check {problem} --json --solver {solver} --source mistaken.rs --source {sources}"
            ))
            .exits(1)
            .json();
        let caught: Vec<&Value> = result["failures"]
            .as_array()
            .unwrap()
            .iter()
            .map(|failure| &failure["solver"])
            .collect();
        assert_eq!(json!(caught), json!(files));
    }
}

#[test]
fn a_solution_is_held_to_the_judges_limits_unless_told_otherwise() {
    if has("python3") {
        let lab = lab();
        plant(&lab, "robot.py", "", "");
        // It sums only two digits of a coordinate.
        let failure = &check(&lab, "robot.py", "--cases 0 --beyond-judge", 1)["failures"][0];
        assert!(failure["input"]["n"].as_u64() > Some(100), "{failure}");

        plant(&lab, "lock.py", "", "");
        let sweep = "--axis judge-wheels --sizes 4,5 --budget 1000 --solver auto --source lock.py";
        let result = lab.run(&format!("scale lock {sweep} --json")).exits(0).json();
        assert_eq!(
            find(&result["sweeps"][0]["series"], &[("solver", "lock.py")])["cut_off"],
            json!({"size": 5, "reason": "beyond-judge"})
        );
        assert_eq!(
            lab.run("solve robot --source robot.py 'm=2, n=11, k=9'")
                .says("moving_count(k, m, n)")
                .stdout,
            "21\n"
        );
        assert_eq!(
            lab.run("solve robot --source robot.py --order mnk 'm=2, n=11, k=9'").stdout,
            "6\n"
        );
    }
}

#[test]
fn an_unruly_source_is_a_finding_with_a_small_input() {
    if !has("python3") {
        return;
    }
    for (misdeed, kind, cause) in [
        ("[][0]", "crash", "IndexError: list index out of range at line 2"),
        ("[bytes(1 << 28) for _ in range(99)]", "crash", "MemoryError"),
        ("[print('x') for _ in itertools.count()]", "timeout", "no answer"),
        // The child holds the worker's pipes, and would be waited for if it were left alive.
        ("__import__('os').system('sleep 600')", "timeout", "no answer"),
    ] {
        let lab = lab();
        plant(
            &lab,
            "robot.py",
            "    seen = set()",
            &format!("    if cols >= 3: {misdeed}\n    seen = set()"),
        );
        let failure =
            &check(&lab, "robot.py", "--case 'm=2, n=3, k=0' --timeout 0.5", 1)["failures"][0];
        assert_eq!(
            (&failure["kind"], &failure["input"]),
            (&json!(kind), &json!({"m": 1, "n": 3, "k": 0})),
            "{misdeed}"
        );
        assert!(failure["detail"].as_str().unwrap().contains(cause), "{failure}");
    }
}

#[test]
fn a_missing_toolchain_is_named() {
    let lab = lab();
    plant(&lab, "robot.java", "", "");
    lab.shell(&format!("PATH=/nowhere '{PROGRAM}' check robot --source robot.java"))
        .exits(2)
        .says("needs `javac`");
}

#[test]
fn any_program_that_speaks_the_protocol_can_take_part() {
    let command = format!("--command \"'{PROGRAM}' worker\"");
    let result = lab()
        .run(&format!("check robot --solver dp --case 'm=1, n=11, k=1' --json {command}"))
        .exits(1)
        .json();
    let [failure] = &result["failures"].as_array().unwrap()[..] else { panic!("{result}") };
    assert!(failure["solver"].as_str().unwrap().starts_with("count-all ("));
    lab().run("check robot --command true").exits(2).says("did not greet");
}

#[test]
fn a_worker_with_no_clock_is_not_ranked() {
    let lab = lab();
    for clock in ["", r#","ns":0"#] {
        let script = format!(
            r#"echo '@solverlab {{"protocol":1,"problems":[{{"name":"robot","solvers":["idle"]}}]}}'
            while read -r line; do echo '@solverlab {{"answers":[6117]{clock}}}'; done"#
        );
        lab.write("idle.sh", &script);
        lab.run("race robot --workload judge-max --batch 1 --solver dp --command 'sh idle.sh'")
            .exits(2)
            .says("idle reports no time");
    }
}

#[test]
fn a_source_that_declines_every_case_was_not_checked() {
    if has("python3") {
        let lab = lab();
        plant(&lab, "robot.py", "", "");
        lab.run("check robot --source robot.py --case 'm=1, n=4000000000, k=1'")
            .exits(2)
            .says("robot.py on the given cases: it declines");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn what_a_source_has_started_ends_with_the_harness() {
    if !has("python3") {
        return;
    }
    for signal in ["INT", "KILL"] {
        let lab = lab();
        let start =
            "__import__('os').system('echo $$ >child.new; mv child.new child; exec sleep 600')";
        plant(&lab, "robot.py", "    seen = set()", &format!("    {start}\n    seen = set()"));
        let script = format!(
            "(until [ -f child ]; do sleep 0.05; done; kill -{signal} $$) &
             exec env --default-signal=INT '{PROGRAM}' solve robot --source robot.py m=1 n=1 k=1"
        );
        lab.write("run.sh", &script);
        let is_gone = "! grep -qs '^State:.[RS]' /proc/$(cat child)/status";
        lab.shell(&format!(
            "sh run.sh; for _ in $(seq 200); do {is_gone} && exit 0; sleep 0.05; done; exit 1"
        ))
        .exits(0);
    }
}
