//! pytest-benchmark: the console, `--benchmark-json`, and the files that it saves.

use serde_json::Value as Json;

use super::records::text;
use crate::{
    error::excerpt,
    measurements::{
        name, number,
        number::Value,
        row::{Part, Row, Rows},
    },
};

pub(super) fn json(export: &Json) -> Option<Result<Rows, String>> {
    let benchmarks = export["benchmarks"]
        .as_array()
        .filter(|all| all.iter().any(|run| run["stats"].is_object()))?;
    let file =
        |run: &Json| text(&run["fullname"]).rsplit_once("::").map(|(file, _)| format!("{file}::"));
    let has_files = benchmarks.iter().any(|run| file(run) != file(&benchmarks[0]));
    let rows = benchmarks.iter().map(|run| {
        let id = text(&run["name"]);
        let mut parts =
            Vec::from_iter(file(run).filter(|_| has_files).map(|file| Part::text(&file)));
        // A function or a list as a parameter is told apart only in the test's id.
        let is_plain = |value: &Json| {
            value.is_number()
                || value.is_boolean()
                || value.as_str().is_some_and(|text| id.contains(text))
        };
        match run["params"]
            .as_object()
            .filter(|all| all.values().all(is_plain) && all.values().any(Json::is_number))
        {
            Some(parameters) => {
                parts.push(Part::text(id.split('[').next().unwrap_or_default()));
                parts.extend(
                    parameters.iter().map(|(key, value)| Part::parameter(key, &text(value))),
                );
            }
            None => parts.extend(name::parts(&id)),
        }
        let value = run["stats"]["median"].as_f64().map(|median| Value::time(median, 1e9));
        Row {
            place: format!("`{}`", excerpt(&id)),
            parts,
            value: value.ok_or("it has no median".into()),
        }
    });
    Some(Ok(Rows::new("pytest-benchmark's medians", rows)))
}

/// A row is a name, which may hold spaces, and a figure for each title. A figure may have its ratio to
/// the best one behind it, in brackets.
pub(super) fn console(content: &str) -> Rows {
    let (mut unit, mut titles) = ("", Vec::new());
    let rows = (1..).zip(content.lines()).filter_map(|(number, line)| {
        if let Some(header) =
            line.strip_prefix("Name (time in ").and_then(|rest| rest.split_once(')'))
        {
            (unit, titles) = (
                header.0,
                header.1.split_whitespace().filter(|word| !word.starts_with('(')).collect(),
            );
        } else if line.trim().is_empty() {
            titles.clear();
        }
        let column = ["Median", "Mean", "Min"]
            .iter()
            .find_map(|best| titles.iter().position(|title| title == best))?;
        let words = line.split_whitespace().rev().filter(|word| !word.starts_with('('));
        let figures: Vec<&str> = words.take(titles.len()).collect();
        let figure =
            figures.get(titles.len() - 1 - column).filter(|own| number::size(own).is_some())?;
        let id =
            line[..figures.get(titles.len() - 1)?.as_ptr().addr() - line.as_ptr().addr()].trim();
        Some(Row {
            place: format!("line {number}"),
            parts: name::parts(id),
            value: Value::printed(figure, unit),
        })
    });
    Rows::new("pytest-benchmark's medians", rows)
}
