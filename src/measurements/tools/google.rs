//! Google Benchmark: JSON, CSV and the console.

use std::collections::HashSet;

use serde_json::Value as Json;

use crate::{
    error::{Result, excerpt},
    measurements::{
        name,
        number::{Reading, Value},
        row::{Row, Rows},
        sheet::Sheet,
    },
};

/// What it appends to a name for the figures that it has worked out from repetitions, or from a range of sizes.
/// The first two of each list always come together, which tells them from a benchmark that happens to end so.
const AGGREGATES: [&[&str]; 2] = [&["mean", "stddev", "median", "cv"], &["BigO", "RMS"]];

pub(super) fn json(export: &Json) -> Option<Result<Rows, String>> {
    let benchmarks = export["benchmarks"]
        .as_array()
        .filter(|all| all.iter().all(|run| run["name"].is_string()))?;
    // A user's own statistics are no times.
    let is_time = |run: &&Json| {
        run["aggregate_name"].as_str().is_none_or(|name| AGGREGATES[0].contains(&name))
    };
    let runs = benchmarks.iter().filter(is_time).map(|run| {
        let value = match run["error_occurred"] == true || run["skipped"] == true {
            true => Err("it did not finish".into()),
            false => Value::with_unit(
                run["real_time"].as_f64(),
                run["time_unit"].as_str().unwrap_or("ns"),
            ),
        };
        (run["name"].as_str().unwrap_or_default(), value)
    });
    Some(Ok(rows(runs.collect())))
}

pub(super) fn csv(sheet: &Sheet) -> Option<Result<Rows>> {
    let (name, time, unit) =
        (sheet.column("name")?, sheet.column("real_time")?, sheet.column("time_unit")?);
    Some(sheet.numbers(time, &[]).map(|times| {
        let runs = sheet.lines.iter().zip(times).map(|(line, time)| {
            (
                line.cell(name),
                time.and_then(|time| Value::with_unit(Some(time.number), line.cell(unit))),
            )
        });
        rows(runs.collect())
    }))
}

/// A line is a name, which may hold spaces, then the real and the CPU time with their units.
pub(super) fn console(content: &str) -> Rows {
    let is_header =
        |line: &str| line.split_whitespace().take(4).eq(["Benchmark", "Time", "CPU", "Iterations"]);
    let runs = content.lines().skip_while(|line| !is_header(line)).filter_map(|line| {
        if let Some((name, _)) = line.split_once("ERROR OCCURRED").or(line.split_once("SKIPPED")) {
            return Some((name.trim(), Err("it did not finish".into())));
        }
        let words: Vec<&str> = line.split_whitespace().collect();
        let time = |two: &[&str]| Value::printed(two[0], two[1]).ok();
        let four =
            words.windows(4).skip(1).find(|four| time(four).and(time(&four[2..])).is_some())?;
        let start = four[0].as_ptr().addr() - line.as_ptr().addr();
        Some((line[..start].trim(), Ok(time(four)?)))
    });
    rows(runs.collect())
}

/// A median stands in only for repetitions that were not reported.
fn rows(runs: Vec<(&str, Reading)>) -> Rows {
    let names: HashSet<&str> = runs.iter().map(|(name, _)| *name).collect();
    let rows = runs.into_iter().filter_map(|(name, value)| {
        let is_aggregate = |(run, end): &(&str, &str)| {
            let has = |end: &&str| names.contains(&*format!("{run}_{end}"));
            let is_known = AGGREGATES.iter().any(|ends| ends[..2].iter().all(has));
            is_known && AGGREGATES.concat().contains(end)
        };
        let name = match name.rsplit_once('_').filter(is_aggregate) {
            Some((run, "median")) if !names.contains(run) => run,
            Some(_) => return None,
            None => name,
        };
        Some(Row { place: format!("`{}`", excerpt(name)), parts: name::parts(name), value })
    });
    Rows::new("Google Benchmark's real times", rows)
}
