//! criterion: the console, `raw.csv`, and the folder in which it keeps its results.

use std::path::Path;

use serde_json::Value as Json;
use walkdir::WalkDir;

use crate::{
    error::{Error, Result, excerpt},
    import::text::Text,
    json,
    measurements::{
        name,
        number::Value,
        row::{Row, Rows},
        sheet::Sheet,
    },
};

/// A result is `NAME time: [low middle high]`, with a long name on the line before. It may also be
/// in libtest's form, `test NAME ... bench: 1,234 ns/iter`.
pub(super) fn console(content: &str) -> Rows {
    let mut before = "";
    let rows = (1..).zip(content.lines()).filter_map(|(number, line)| {
        let previous = std::mem::replace(&mut before, line);
        let (name, figure, unit) = match (line.split_once("time:"), line.strip_prefix("test ")) {
            (Some((name, times)), _) => {
                let words: Vec<&str> =
                    times.trim().strip_prefix('[')?.strip_suffix(']')?.split_whitespace().collect();
                let [_, _, middle, unit, _, _] = words[..] else { return None };
                (if name.trim().is_empty() { previous } else { name }, middle, unit)
            }
            (None, test) => {
                let (name, time) = test?.split_once("... bench:")?;
                let mut words = time.split_whitespace();
                (name, words.next()?, words.next()?)
            }
        };
        let value = Value::printed(figure, unit);
        Some(Row { place: format!("line {number}"), parts: name::parts(name.trim()), value })
    });
    let is_libtest = !content.contains("time:");
    Rows::new(if is_libtest { "libtest's medians" } else { "criterion's estimates" }, rows)
}

/// A line is the time of many iterations.
pub(super) fn csv(sheet: &Sheet) -> Option<Result<Rows>> {
    let titles = ["group", "function", "value", "sample_measured_value", "unit", "iteration_count"];
    let [Some(group), Some(function), Some(value), Some(total), Some(unit), Some(count)] =
        titles.map(|title| sheet.column(title))
    else {
        return None;
    };
    let read = || {
        let numbers = sheet.numbers(total, &[])?.into_iter().zip(sheet.numbers(count, &[])?);
        let rows = sheet.lines.iter().zip(numbers).map(|(line, (total, count))| {
            let id: Vec<&str> = [group, function, value]
                .map(|at| line.cell(at))
                .into_iter()
                .filter(|part| !part.is_empty())
                .collect();
            let value = total.and_then(|total| {
                Value::with_unit(Some(total.number / count?.number), line.cell(unit))
            });
            Row { place: format!("line {}", line.number), parts: name::parts(&id.join("/")), value }
        });
        Ok(Rows::new("criterion's samples, each over its iterations", rows))
    };
    Some(read())
}

/// The latest run of each benchmark is in a folder called `new`.
pub(in crate::measurements) fn folder(path: &Path) -> Result<Rows> {
    let read = |path: &Path| -> Result<Json> {
        let text = Text::read(path)?;
        json::parse(&text.content).map_err(|cause| Error::in_file(&text.origin, cause))
    };
    let entries =
        WalkDir::new(path).max_depth(6).sort_by_file_name().into_iter().flatten().take(100_000);
    let (mut rows, mut parameters) = (Vec::new(), Vec::new());
    for entry in entries.filter(|entry| entry.path().ends_with("new/benchmark.json")) {
        let (id, estimates) =
            (read(entry.path())?, read(&entry.path().with_file_name("estimates.json"))?);
        let name = id["full_id"].as_str().unwrap_or_default();
        let value = Value::with_unit(estimates["median"]["point_estimate"].as_f64(), "ns");
        // With no function, the value is all that tells the members of a group apart.
        parameters.push(
            id["function_id"]
                .as_str()
                .map(|_| id["value_str"].as_str().map_or(0, |own| 1 + own.len())),
        );
        rows.push(Row { place: format!("`{}`", excerpt(name)), parts: name::parts(name), value });
    }
    if rows.is_empty() {
        let cause = "a folder must be criterion's, such as target/criterion, and this holds no new/benchmark.json";
        return Err(Error::in_file(&path.to_string_lossy(), cause));
    }
    Ok(Rows { parameters, ..Rows::new("criterion's medians", rows) })
}
