//! The `solverlab` command, used as a person would use it.

mod bench;
#[cfg(unix)]
mod benchmarks;
mod blame;
mod budgets;
mod check;
mod classes;
#[cfg(unix)]
mod compare;
mod complexity;
mod contests;
#[cfg(target_os = "linux")]
mod endings;
mod explain;
mod faults;
mod fit;
mod folders;
#[cfg(unix)]
mod forks;
#[cfg(unix)]
mod history;
#[cfg(unix)]
mod interactive;
#[cfg(target_os = "linux")]
mod isolation;
#[cfg(target_os = "linux")]
mod limits;
mod lines;
mod links;
mod map;
#[cfg(unix)]
mod modules;
mod packages;
mod race;
mod report;
mod scale;
mod solve;
mod sources;
mod statements;
mod submissions;
#[path = "../support/mod.rs"]
mod support;
mod types;
mod verdicts;

use std::{env, io::Write, process::Command};

const PROGRAM: &str = env!("CARGO_BIN_EXE_solverlab");

fn lab() -> support::Lab {
    support::Lab::new(PROGRAM, &[])
}

/// A missing toolchain skips its tests with a note, unless `SOLVERLAB_REQUIRE_TOOLCHAINS` is set.
fn has(tool: &str) -> bool {
    let is_there = Command::new(tool).arg("--version").output().is_ok();
    assert!(is_there || env::var_os("SOLVERLAB_REQUIRE_TOOLCHAINS").is_none(), "{tool} is missing");
    if !is_there {
        // Written past the test harness, which would hide it.
        let _ = writeln!(std::io::stderr(), "skipped: {tool} is not installed");
    }
    is_there
}

/// The solvers of `problem` that are meant to be right.
fn solvers(problem: &str) -> Vec<String> {
    let listed = lab().run(&format!("list {problem} --json")).exits(0).json();
    let right = listed.as_array().unwrap().iter().filter(|row| row["known_wrong"] == false);
    right.map(|row| row["solver"].as_str().unwrap().to_string()).collect()
}

#[test]
fn bad_usage_exits_2_and_names_the_cause() {
    for (args, cause) in [
        ("check lokc", "Did you mean `lock`?"),
        ("check robot --solver dpp", "Did you mean `dp`?"),
        ("check robot --solver array-bfs", "no solver called `array-bfs`"),
        ("check --shard 0/2", "I from 1 to N"),
        ("check --shard 3/2", "I from 1 to N"),
        ("check --timeout NaN", "number of seconds"),
        ("check robot --file missing.jsonl", "cannot read missing.jsonl"),
        ("race robot --solver count-all", "known to be wrong"),
        ("race robot --workload judje", "Did you mean `judge`?"),
        ("race robot --heats 5", "6..=10000"),
        ("scale lock --axis positions --sizes 4,99", "from 2 to 36"),
        ("scale lock --axis weels", "Did you mean `wheels`?"),
        ("explain lock --workload tunel", "Did you mean `tunnel`?"),
        ("report missing.json", "cannot read missing.json"),
        ("fit missing.csv", "cannot read missing.csv"),
        ("bench nothing-like-it", "matches nothing"),
        ("bench my-folder", "use --problem FOLDER"),
        ("bench (", "open group"),
        ("bench --baseline never-saved", "no baseline `never-saved`"),
        ("bench --save-baseline ../x", "use letters"),
        ("solve robot missing.jsonl", "cannot read missing.jsonl"),
        ("solve robot '1 2 3' --order mmk", "each of m, n, k once"),
        ("solve robot '1 2 3' --path", "no path to show"),
    ] {
        assert_eq!(lab().run(args).exits(2).says(cause).stdout, "", "{args}");
    }
}

#[test]
fn a_reader_that_leaves_early_causes_no_complaint() {
    let lab = lab();
    lab.write("many.txt", &"2 3 1\n".repeat(2000));
    let run = lab.shell(&format!("'{PROGRAM}' solve robot many.txt --order mnk | head -n 1"));
    assert_eq!(
        (run.stdout.as_str(), run.stderr.as_str()),
        ("3\n", "note: read 2000 cases from many.txt\n")
    );
}

#[test]
fn completions_name_the_commands_and_flags_that_help_shows() {
    let script = lab().run("completions bash").exits(0).says("--bisect").stdout;
    assert!(!script.contains("criterion-job"));
}
