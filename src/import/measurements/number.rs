//! Numbers as spreadsheets write them: `1234.5`, `1.234,5`, `1 234,5`, `1,2E+03`, `15 ms`.

use crate::error::excerpt;

const TIME_UNITS: [(&str, f64); 9] = [
    ("ns", 1.0),
    ("us", 1e3),
    ("µs", 1e3),
    ("μs", 1e3),
    ("ms", 1e6),
    ("s", 1e9),
    ("sec", 1e9),
    ("min", 6e10),
    ("h", 3.6e12),
];

/// The nanoseconds in a unit of time.
pub(super) fn time_unit(unit: &str) -> Option<f64> {
    TIME_UNITS.iter().find(|(name, _)| *name == unit.to_lowercase()).map(|&(_, ns)| ns)
}

/// The value of `cell` if `decimal` is the decimal mark, and whether it has a unit.
fn parse(cell: &str, decimal: char) -> Option<(f64, bool)> {
    let digits = cell.trim_end_matches(char::is_alphabetic);
    let unit = &cell[digits.len()..];
    let factor = if unit.is_empty() { 1.0 } else { time_unit(unit)? };
    let digits = digits.trim().trim_start_matches('\'').replace('−', "-");

    let (whole, rest) = digits.split_at(digits.find([decimal, 'e', 'E']).unwrap_or(digits.len()));
    let groups: Vec<&str> =
        whole.split(|c: char| c.is_whitespace() || ",.'’_".contains(c)).collect();
    if let [first, middle @ .., last] = &groups[..] {
        // India groups by two above the thousands.
        let first = first.trim_start_matches(['+', '-']);
        let is_grouped =
            (1..=3).contains(&first.len()) && !first.starts_with('0') && last.len() == 3;
        if !is_grouped || middle.iter().any(|group| !(2..=3).contains(&group.len())) {
            return None;
        }
    }
    if rest.contains(if decimal == ',' { '.' } else { ',' }) {
        return None;
    }
    let value: f64 = (groups.concat() + &rest.replace(',', ".")).parse().ok()?;
    value.is_finite().then_some((value * factor, !unit.is_empty()))
}

pub(super) fn is_number(cell: &str) -> bool {
    parse(cell, '.').or(parse(cell, ',')).is_some()
}

/// The decimal mark that these cells prove, if they prove just one.
pub(super) fn proven_mark<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<char> {
    let proves = |mark, other| {
        cells.clone().any(|cell| parse(cell, mark).is_some() && parse(cell, other).is_none())
    };
    match (proves('.', ','), proves(',', '.')) {
        (true, false) => Some('.'),
        (false, true) => Some(','),
        _ => None,
    }
}

/// Reads a column. Without a `mark`, each cell must leave no doubt. A fault comes with its index.
pub(super) fn column(cells: &[&str], mark: Option<char>) -> Result<Vec<f64>, (usize, String)> {
    let read = |cell: &str| match (mark, parse(cell, '.'), parse(cell, ',')) {
        (Some('.'), Some(number), _) | (Some(','), _, Some(number)) => Ok(number),
        (_, None, None) if cell.is_empty() => Err("the cell is empty".to_string()),
        (_, None, None) => Err(format!("`{}` is not a number", excerpt(cell))),
        (Some(mark), ..) => {
            Err(format!("`{}` is not a number with the decimal mark `{mark}`", excerpt(cell)))
        }
        (None, Some(point), Some(comma)) if point != comma => Err(format!(
            "`{cell}` could be {} or {}. Pass --decimal point or --decimal comma",
            point.0, comma.0
        )),
        (None, Some(number), _) | (None, _, Some(number)) => Ok(number),
    };
    let numbers =
        cells.iter().enumerate().map(|(index, cell)| read(cell).map_err(|cause| (index, cause)));
    let numbers: Vec<(f64, bool)> = numbers.collect::<Result<_, _>>()?;
    match numbers.iter().position(|number| number.1 != numbers[0].1) {
        Some(index) => Err((
            index,
            format!("`{}` and `{}` must both have a unit, or neither", cells[index], cells[0]),
        )),
        None => Ok(numbers.into_iter().map(|(value, _)| value).collect()),
    }
}
