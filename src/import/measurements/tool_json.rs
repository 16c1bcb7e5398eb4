//! The JSON of hyperfine (`--export-json`) and of Google Benchmark (`--benchmark_out`).

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Deserialize;

use super::{
    number::time_unit,
    row::{Hints, Row, usable},
};
use crate::{
    error::{Error, Result},
    import::text::Text,
    json,
};

#[derive(Deserialize)]
struct Export {
    results: Option<Vec<Command>>,
    benchmarks: Option<Vec<Benchmark>>,
}

#[derive(Deserialize)]
struct Command {
    command: String,
    median: f64,
    #[serde(default)]
    parameters: BTreeMap<String, String>,
    #[serde(default)]
    exit_codes: Vec<Option<i64>>,
}

#[derive(Deserialize)]
struct Benchmark {
    name: String,
    run_name: Option<String>,
    aggregate_name: Option<String>,
    real_time: Option<f64>,
    time_unit: Option<String>,
    #[serde(default)]
    error_occurred: bool,
    #[serde(default)]
    skipped: bool,
}

/// Pairs of name and nanoseconds.
type Runs = Vec<(String, f64)>;

pub(super) fn rows(text: &Text, hints: &Hints, notes: &mut Vec<String>) -> Result<Vec<Row>> {
    const NEITHER: &str =
        "this JSON is neither hyperfine's (`results`) nor Google Benchmark's (`benchmarks`)";
    if text.content.trim_start().starts_with('[') {
        return Err(Error::in_file(&text.origin, NEITHER));
    }
    text.limit_nesting()?;
    let export: Export = serde_json::from_str(&text.content)
        .map_err(|error| Error::at_line(&text.origin, error.line(), json::cause(&error)))?;
    let rows = match export {
        _ if hints.value.is_some() || hints.name.is_some() => {
            Err("--time and --name apply only to a table".into())
        }
        Export { results: Some(commands), .. } => hyperfine(&commands, hints.size.as_deref()),
        Export { benchmarks: Some(benchmarks), .. } => {
            google(&benchmarks, hints.size.as_deref(), notes)
        }
        _ => Err(NEITHER.into()),
    };
    rows.map_err(|cause| Error::in_file(&text.origin, cause))
}

fn row(source: &str, name: String, size: &str, value: f64) -> Result<Row, String> {
    let size = size.parse().map_err(|_| format!("the size `{size}` is not a number"));
    let numbers = size.and_then(|size| Ok((usable("size", size)?, usable("time", value)?)));
    numbers
        .map(|(size, value)| Row { name, size, value })
        .map_err(|cause| format!("`{source}`: {cause}"))
}

/// Of several numbers that vary, the one that is the size.
fn choose_size<'a>(varying: &[&'a str], hint: Option<&'a str>) -> Result<Option<&'a str>, String> {
    match (hint, varying) {
        (Some(hint), _) if varying.contains(&hint) => Ok(Some(hint)),
        (Some(hint), _) => {
            Err(Error::unknown("varying parameter", hint, varying.iter().copied()).to_string())
        }
        (None, [] | [_]) => Ok(varying.first().copied()),
        (None, _) => Err(format!(
            "the parameters {} all vary. Name the size with --size",
            varying.join(", ")
        )),
    }
}

fn hyperfine(commands: &[Command], hint: Option<&str>) -> Result<Vec<Row>, String> {
    let Some(first) = commands.first() else { return Ok(Vec::new()) };
    let could_be_size = |key: &&str| {
        let mut values = commands.iter().map(|command| command.parameters.get(*key));
        values.clone().all(|value| value.is_some_and(|value| value.parse::<f64>().is_ok()))
            && values.any(|value| value != first.parameters.get(*key))
    };
    let varying: Vec<&str> =
        first.parameters.keys().map(String::as_str).filter(could_be_size).collect();
    let key = choose_size(&varying, hint)?.ok_or(
        "no numeric parameter varies. Run hyperfine with --parameter-scan or --parameter-list",
    )?;

    // Every size has the same commands in the same order, so the k-th of each is one series.
    let mut by_size: BTreeMap<&str, Vec<&Command>> = BTreeMap::new();
    for command in commands {
        if command.exit_codes.iter().any(|&code| code != Some(0)) {
            return Err(format!(
                "`{}` failed while it was timed, so its time means nothing",
                command.command
            ));
        }
        by_size.entry(&command.parameters[key]).or_default().push(command);
    }
    let count = commands.len() / by_size.len();
    if by_size.values().any(|commands| commands.len() != count) {
        return Err(format!("the values of {key} were not all run with the same commands"));
    }

    let (mut rows, mut names) = (Vec::new(), HashSet::new());
    for index in 0..count {
        let series: Vec<(&str, &Command)> =
            by_size.iter().map(|(&size, commands)| (size, commands[index])).collect();
        let mut name = template(&series, key);
        if !names.insert(name.clone()) {
            name = format!("{name} ({})", index + 1);
        }
        for (size, command) in series {
            rows.push(row(&command.command, name.clone(), size, command.median)?);
        }
    }
    Ok(rows)
}

/// The command with `{key}` put back. A size such as 3 may also occur in `python3`, so the
/// spelling that holds for all sizes is sought.
fn template(series: &[(&str, &Command)], key: &str) -> String {
    let hole = format!("{{{key}}}");
    let mut guesses =
        series.iter().take(100).map(|(size, command)| command.command.replace(size, &hole));
    let fits = |guess: &String| {
        series.iter().all(|(size, command)| guess.replace(&hole, size) == command.command)
    };
    guesses.find(fits).unwrap_or_else(|| series[0].1.command.clone())
}

fn google(
    benchmarks: &[Benchmark],
    hint: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Vec<Row>, String> {
    let run_name = |benchmark: &Benchmark| {
        benchmark.run_name.clone().unwrap_or_else(|| benchmark.name.clone())
    };
    let has_repetitions: HashSet<String> =
        benchmarks.iter().filter(|run| run.aggregate_name.is_none()).map(run_name).collect();

    // Runs whose names differ only in their arguments belong to one family.
    let mut families: Vec<(Vec<String>, Runs)> = Vec::new();
    let mut places = HashMap::new();
    for run in benchmarks {
        let name = run_name(run);
        match (run.aggregate_name.as_deref(), run.real_time) {
            _ if run.error_occurred || run.skipped => {
                notes.push(format!("`{name}` did not finish and was passed over"))
            }
            (aggregate, Some(time))
                if aggregate.is_none()
                    || (aggregate == Some("median") && !has_repetitions.contains(&name)) =>
            {
                let unit = run.time_unit.as_deref().unwrap_or("ns");
                let ns = time
                    * time_unit(unit)
                        .ok_or_else(|| format!("`{name}`: `{unit}` is not a unit of time"))?;
                let parts = name.split('/').enumerate();
                let pattern: Vec<String> = parts
                    .map(|(at, part)| argument(at, part).map_or(part.into(), |(label, _)| label))
                    .collect();
                let place = *places.entry(pattern.clone()).or_insert(families.len());
                if place == families.len() {
                    families.push((pattern, Vec::new()));
                }
                families[place].1.push((name, ns));
            }
            _ => {}
        }
    }

    let mut rows = Vec::new();
    for (pattern, runs) in &families {
        let parts: Vec<Vec<&str>> =
            runs.iter().map(|(name, _)| name.split('/').collect()).collect();
        let varies = |&at: &usize| parts.iter().any(|name| name[at] != parts[0][at]);
        let mut varying: Vec<&str> =
            (0..pattern.len()).filter(varies).map(|at| pattern[at].as_str()).collect();
        varying.retain(|&label| label != "threads" || hint == Some(label));
        let hint = hint.filter(|_| varying.len() > 1);
        let Some(label) =
            choose_size(&varying, hint).map_err(|cause| format!("`{}`: {cause}", pattern[0]))?
        else {
            notes.push(format!("`{}` has no varying size and was passed over", runs[0].0));
            continue;
        };
        let at = pattern.iter().rposition(|part| part == label).unwrap_or(0);
        for (name, ns) in runs {
            let mut parts: Vec<&str> = name.split('/').collect();
            let size = parts.remove(at).rsplit(':').next().unwrap_or_default();
            rows.push(row(name, parts.join("/"), size, *ns)?);
        }
    }
    Ok(rows)
}

/// The label and value of `1024` or `n:1024`. An unnamed argument is labelled by its position.
fn argument(at: usize, part: &str) -> Option<(String, &str)> {
    let (label, value) = part
        .rsplit_once(':')
        .map_or((at.to_string(), part), |(label, value)| (label.into(), value));
    (at > 0 && value.parse::<i64>().is_ok()).then_some((label, value))
}
