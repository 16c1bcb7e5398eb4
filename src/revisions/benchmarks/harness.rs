//! How to list the benchmarks of a Cargo bench target, and to run one of them briefly.

use crate::error::{Error, Result};
use crate::{
    commands::compare::benchmarks::{Job, Report},
    executor::{Call, Machine},
};

/// `program` is asked for its `--help`, which shows the harness. One that we do not know is run whole.
pub(super) fn jobs(program: &Call) -> Result<Vec<Job>> {
    let (help, bench) =
        (program.with(["--help"]).output().unwrap_or_default(), program.with(["--bench"]));
    let has = |words: &[&str]| words.iter().all(|word| help.contains(word));
    let (names, ways): (_, fn(&Call, &str) -> Vec<Call>) =
        if has(&["--warm-up-time", "--nresamples"]) {
            (listed(&bench)?, criterion)
        } else if has(&["--sample-count", "--max-time"]) {
            (tried(&bench)?, divan)
        } else if has(&["--test-threads", "--exact"]) {
            (listed(&bench)?, libtest)
        } else if has(&["  race ", "  compare "]) {
            return Err(Error::Usage(format!(
                "{} runs solverlab, so leave out --bench",
                program.about
            )));
        } else {
            return Ok(vec![Job { name: None, ways: vec![bench] }]);
        };
    Ok(names.into_iter().map(|name| Job { ways: ways(&bench, &name), name: Some(name) }).collect())
}

fn listed(bench: &Call) -> Result<Vec<String>> {
    let list = bench.with(["--list"]).output()?;
    let names = list
        .lines()
        .filter_map(|line| line.strip_suffix(": benchmark").or(line.strip_suffix(": bench")));
    Ok(names.map(String::from).collect())
}

/// divan's list leaves out the arguments, so each benchmark is run once. It has no filter for the number of threads.
fn tried(bench: &Call) -> Result<Vec<String>> {
    let report = Report::of(
        &Machine,
        &bench.with("--sample-count 1 --sample-size 1 --min-time 0".split(' ')),
    )?;
    let names = report.times.by_name.keys().map(|name| name.split("::t=").next().unwrap_or(name));
    let mut names: Vec<String> = names.map(String::from).collect();
    names.dedup();
    Ok(names)
}

/// A group's own times outrank the flags, but not `--quick`. Before 0.5, the flags take whole seconds.
fn criterion(bench: &Call, name: &str) -> Vec<Call> {
    let one =
        bench.with([&format!("^{}$", regex::escape(name)), "--noplot", "--nresamples", "1001"]);
    let ways = [
        "--warm-up-time 0.003 --measurement-time 0.007 --sample-size 10",
        "--quick",
        "--warm-up-time 1 --measurement-time 1 --sample-size 10",
    ];
    ways.map(|flags| one.with(flags.split(' '))).into()
}

/// Unless it is told to skip them, its own preparations use up the time. Slow inputs may then take long.
fn divan(bench: &Call, name: &str) -> Vec<Call> {
    let ways =
        ["--skip-ext-time=true --min-time 0.005 --max-time 0.01", "--sample-count 10 --min-time 0"];
    ways.map(|flags| bench.with(flags.split(' ')).with(["--exact", name])).into()
}

fn libtest(bench: &Call, name: &str) -> Vec<Call> {
    vec![bench.with(["--exact", name])]
}
