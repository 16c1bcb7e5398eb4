//! Reads other people's measurements for `fit` and `compare`: a table, or the output of a benchmarking tool.
//!
//! Each format only yields [`row::Rows`]. What a series is, is decided once, in [`series`].

mod name;
mod number;
mod row;
mod series;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod times;
mod tools;
mod words;

use std::path::Path;

pub(crate) use row::Hints;
pub(crate) use series::{Measurements, Named};
pub(crate) use times::{Time, Times};
pub(crate) use tools::{divan_functions, go_benchmark_in};

use crate::{
    error::{Result, excerpt},
    import::text::Text,
};

/// `path` is a file, `-`, or the folder in which criterion keeps its results.
pub(crate) fn open(path: &Path, hints: &Hints) -> Result<Measurements> {
    match path.is_dir() {
        true => {
            series::gather(vec![tools::criterion_folder(path)?], &path.to_string_lossy(), hints)
        }
        false => read(&Text::read(path)?, hints),
    }
}

pub(crate) fn read(text: &Text, hints: &Hints) -> Result<Measurements> {
    let mut notes = Vec::new();
    let all = match tools::of_json(text, hints)? {
        Some(rows) => vec![rows],
        None => {
            text.limit_size(16, "a table")?;
            let mut all = tools::of_console(&text.content);
            notes.extend(all.iter().flat_map(|rows| &rows.unread).map(|line| {
                format!("`{}` was left out, as it cannot be read", excerpt(line.trim()))
            }));
            all.retain(|rows| !rows.rows.is_empty());
            if all.is_empty() { of_tables(text, hints, &mut notes)? } else { all }
        }
    };
    let mut measurements = series::gather(all, &text.origin, hints)?;
    measurements.notes.append(&mut notes);
    Ok(measurements)
}

/// A file may hold tables about other things too. Those cost a note, if any table can be read.
fn of_tables(text: &Text, hints: &Hints, notes: &mut Vec<String>) -> Result<Vec<row::Rows>> {
    let (mut all, mut errors) = (Vec::new(), Vec::new());
    for sheet in sheet::all(text, hints.decimal, notes) {
        match tools::of_sheet(&sheet, hints).unwrap_or_else(|| table::rows(&sheet, hints)) {
            Ok(rows) => all.push(rows),
            Err(error) => errors.push(error),
        }
    }
    if all.is_empty() && !errors.is_empty() {
        return Err(errors.remove(0));
    }
    notes.extend(errors.iter().map(|error| format!("a table was left out: {error}")));
    Ok(all)
}
