//! The reports of benchmarking tools. Each tool is one file, with a function for each of its
//! formats that gives `None` for anyone else's.
//!
//! To add a tool, turn its output into rows, each with a name and a value, and list it here. Finding the size
//! and splitting the series is done for you. `pytest.rs` is a short example. Put a sample in
//! `tests/measurements`, where the fuzzer finds it too. `compare --run` then reads the format as well. To have
//! a Cargo harness run one benchmark at a time, add it to `revisions/benchmarks/harness.rs`.

mod criterion;
mod divan;
mod dotnet;
mod go;
mod google;
mod hyperfine;
mod jmh;
mod pytest;
mod records;

use std::sync::LazyLock;

pub(super) use criterion::folder as criterion_folder;
pub(crate) use divan::functions as divan_functions;
pub(crate) use go::benchmark_in as go_benchmark_in;
use regex::{Captures, Regex};
use serde_json::Value;

use super::{
    row::{Hints, Rows},
    sheet::Sheet,
};
use crate::{
    error::{Error, Result},
    import::text::Text,
    json,
};

/// `None` if the text is no JSON.
pub(super) fn of_json(text: &Text, hints: &Hints) -> Result<Option<Rows>> {
    // Google Benchmark and Python write these numbers bare, which JSON does not allow.
    static ODD_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"("(?:[^"\\]|\\.)*")|-?(?:NaN|Infinity)"#).expect("the pattern is valid")
    });
    let has_objects = |bare: &Text| {
        let start = bare.content.trim_start();
        start.strip_prefix('[').unwrap_or(start).trim_start().starts_with('{')
    };
    let Some(bare) = text.may_be_json().then(|| text.uncommented()).filter(has_objects) else {
        return Ok(None);
    };
    bare.limit_nesting()?;
    let content = ODD_NUMBER.replace_all(&bare.content, |found: &Captures| {
        found.get(1).map_or("null", |string| string.as_str()).to_string()
    });
    let values =
        serde_json::Deserializer::from_str(&content).into_iter().collect::<Result<Vec<Value>, _>>();
    let mut values =
        values.map_err(|error| Error::at_line(&text.origin, error.line(), json::cause(&error)))?;
    let value = if values.len() == 1 { values.remove(0) } else { values.into() };

    let readers = [hyperfine::json, pytest::json, google::json, jmh::json, dotnet::json];
    match readers.iter().find_map(|read| read(&value)) {
        Some(_) if hints.names_a_column() => Err("--time, --name and --repeats apply only to a table".into()),
        Some(rows) => rows,
        None => match records::sheet(&content, &value, &text.origin) {
            Some(sheet) => return super::table::rows(&sheet, hints).map(Some),
            None => Err("this JSON is neither hyperfine's, Google Benchmark's, JMH's, BenchmarkDotNet's or pytest-benchmark's, nor a list of flat records".into()),
        },
    }
    .map(Some)
    .map_err(|cause: String| Error::in_file(&text.origin, cause))
}

/// What each tool has printed, if anything.
pub(super) fn of_console(content: &str) -> Vec<Rows> {
    static COLOUR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("\x1b\\[[0-9;]*[A-Za-z]").expect("the pattern is valid"));
    let content = COLOUR.replace_all(content, "");
    let readers = [
        criterion::console,
        divan::console,
        go::console,
        google::console,
        jmh::console,
        pytest::console,
    ];
    readers
        .iter()
        .map(|read| read(&content))
        .filter(|rows| !rows.rows.is_empty() || rows.unread.is_some())
        .collect()
}

/// Whoever names columns wants a tool's table read as any other.
pub(super) fn of_sheet(sheet: &Sheet, hints: &Hints) -> Option<Result<Rows>> {
    let is_by_number = hints.sizes.iter().any(|size| size.parse::<usize>().is_ok())
        && sheet.column("real_time").is_none();
    let readers = [criterion::csv, dotnet::table, google::csv, hyperfine::csv, jmh::csv];
    readers.iter().filter(|_| !hints.names_a_column() && !is_by_number).find_map(|read| read(sheet))
}
