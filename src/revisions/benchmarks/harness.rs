//! How to list the benchmarks of a Cargo bench target, and to run or to count one of them briefly.

use std::{fs, time::Duration};

use crate::{
    commands::suite::{Job, Report, selects},
    error::{Error, Result},
    executor::{Call, Executor, Machine},
    json,
    measurements::divan_functions,
    results::{Counts, MeanCounts, WorkByLine},
    toolchain::counter::COUNTS_FILE,
    worker::guard,
};

const LONGEST_COUNTING: Duration = Duration::from_secs(30);

enum Harness {
    Criterion,
    Divan,
    Libtest,
    Solverlab,
    Unknown,
}

impl Harness {
    /// Its `--help` shows which it is.
    fn of(program: &Call) -> Self {
        let help = program.with(["--help"]).output().unwrap_or_default();
        let known = [
            (Self::Criterion, ["--warm-up-time", "--nresamples"]),
            (Self::Divan, ["--sample-count", "--max-time"]),
            (Self::Libtest, ["--test-threads", "--exact"]),
            (Self::Solverlab, ["  race ", "  compare "]),
        ];
        let found =
            known.into_iter().find(|(_, words)| words.iter().all(|word| help.contains(word)));
        found.map_or(Self::Unknown, |(harness, _)| harness)
    }
}

/// A harness that we do not know is run whole.
pub(super) fn jobs(program: &Call) -> Result<Vec<Job>> {
    let bench = program.with(["--bench"]);
    let mut functions = Vec::new();
    let (names, ways): (_, fn(&Call, &str) -> Vec<Call>) = match Harness::of(program) {
        Harness::Criterion => (listed(&bench)?, criterion),
        Harness::Divan => {
            functions = divan_functions(&bench.with(["--list"]).output()?);
            (tried(&bench)?, divan)
        }
        Harness::Libtest => (listed(&bench)?, libtest),
        Harness::Solverlab => {
            return Err(Error::Usage(format!(
                "{} runs solverlab, so leave out --bench",
                program.about
            )));
        }
        Harness::Unknown => {
            return Ok(vec![Job::whole(vec![bench])]);
        }
    };
    let job = |name: String| {
        let function = functions.iter().filter(|own| selects(own, &name)).map(String::len).max();
        let parameter = function.map(|length| name.len() - length);
        Job { ways: ways(&bench, &name), parameter, name: Some(name) }
    };
    Ok(names.into_iter().map(job).collect())
}

/// The work of one iteration of each benchmark, in a build that counts. Without `--bench`, each known harness runs
/// a benchmark just once. A run that selects none shows the work of the shared set-up, which is taken off.
pub(super) fn count(program: &Call, names: &[&str]) -> Result<Vec<WorkByLine>> {
    let select: fn(&str) -> Vec<String> = match Harness::of(program) {
        Harness::Criterion => |name| vec![format!("^{}$", regex::escape(name))],
        Harness::Divan | Harness::Libtest => {
            |name| vec!["--exact".into(), without_threads(name).into()]
        }
        _ => return Ok(Vec::new()),
    };
    let work = |name: &str| -> Result<WorkByLine> {
        let folder =
            guard::temporary_folder().map_err(Error::io("create a temporary folder".into()))?;
        let file = folder.path().join("counts");
        let once = program.with(select(name)).setting(COUNTS_FILE, Some(file.clone().into()));
        Machine.execute(&once, LONGEST_COUNTING)?;
        let counts: Option<Counts> =
            fs::read_to_string(file).ok().and_then(|text| json::parse(&text).ok());
        Ok(MeanCounts::of(counts.as_slice()).lines)
    };
    let shared = work("no benchmark has this name")?;
    let own = names.iter().map(|name| {
        let mut lines = work(name)?;
        lines.iter_mut().for_each(|(place, steps)| *steps -= shared.get(place).unwrap_or(&0.0));
        lines.retain(|_, steps| *steps > 0.0);
        Ok(lines)
    });
    own.collect()
}

/// divan has no filter for the number of threads.
fn without_threads(name: &str) -> &str {
    name.split("::t=").next().unwrap_or(name)
}

fn listed(bench: &Call) -> Result<Vec<String>> {
    let list = bench.with(["--list"]).output()?;
    let names = list
        .lines()
        .filter_map(|line| line.strip_suffix(": benchmark").or(line.strip_suffix(": bench")));
    Ok(names.map(String::from).collect())
}

/// divan's list leaves out the arguments, so each benchmark is run once.
fn tried(bench: &Call) -> Result<Vec<String>> {
    let report = Report::of(
        &Machine,
        &bench.with("--sample-count 1 --sample-size 1 --min-time 0".split(' ')),
    )?;
    let names = report.times.by_name.keys().map(|name| without_threads(name));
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
