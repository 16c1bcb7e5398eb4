//! Reads other people's measurements for `fit`: a table, or the JSON of a benchmarking tool.

mod number;
mod row;
mod table;
#[cfg(test)]
mod tests;
mod tool_json;

pub(crate) use row::Hints;
use row::Row;
use std::collections::HashMap;

use crate::{
    error::{Error, Result},
    import::text::Text,
};

/// The measurements of one function.
#[derive(Debug, PartialEq)]
pub(crate) struct Named {
    pub name: String,
    /// Pairs of size and value. Both are positive and finite.
    pub points: Vec<(f64, f64)>,
}

/// The series of a file, in the order in which they first appear, and notes on what was left out.
pub(crate) fn read(text: &Text, hints: &Hints) -> Result<(Vec<Named>, Vec<String>)> {
    let mut notes = Vec::new();
    let has_objects = |bare: &Text| {
        let start = bare.content.trim_start();
        start.strip_prefix('[').unwrap_or(start).trim_start().starts_with('{')
    };
    let rows = match text.may_be_json().then(|| text.uncommented()).filter(has_objects) {
        Some(bare) => tool_json::rows(&bare, hints, &mut notes)?,
        None => table::rows(text, hints, &mut notes)?,
    };
    if rows.is_empty() {
        return Err(Error::in_file(&text.origin, "it holds no measurement with a size and a time"));
    }

    let (mut all, mut places) = (Vec::<Named>::new(), HashMap::new());
    for Row { name, size, value } in rows {
        let place = *places.entry(name.clone()).or_insert(all.len());
        if place == all.len() {
            all.push(Named { name, points: Vec::new() });
        }
        all[place].points.push((size, value));
    }
    let mut spellings = HashMap::new();
    for Named { name, .. } in &all {
        let letters =
            name.trim_end_matches('.').split_whitespace().collect::<String>().to_lowercase();
        if let Some(other) = spellings.insert(letters, name) {
            notes.push(format!(
                "`{other}` and `{name}` are spelled differently, so they are two series"
            ));
        }
    }
    Ok((all, notes))
}
