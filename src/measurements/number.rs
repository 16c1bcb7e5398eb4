//! Numbers as people write them: `1234.5`, `1.234,5`, `1 234,5`, `1,2E+03`, `15 ms`, `10^6`, `64K`.

use crate::error::excerpt;

const TIMES: [(&str, f64); 7] = [
    ("ps", 1e-3),
    ("ns nsec nano nanos nanosec nanosecond nanoseconds", 1.0),
    ("us µs μs usec micro micros microsec microsecond microseconds мкс", 1e3),
    ("ms msec milli millis millisec millisecond milliseconds мс", 1e6),
    ("s sec secs second seconds seg segundos", 1e9),
    ("min mins minutes", 6e10),
    ("h hr hours", 3.6e12),
];
const MULTIPLES: [(&str, f64); 7] = [
    ("b bytes", 1.0),
    ("k", 1e3),
    ("m", 1e6),
    ("g", 1e9),
    ("kb kib ki", 1024.0),
    ("mb mib mi", 1048576.0),
    ("gb gib gi", 1073741824.0),
];

/// A value, or the reason why the row has none.
pub(super) type Reading = Result<Value, String>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Value {
    pub number: f64,
    /// The nanoseconds in its unit, if it is a time.
    pub ns: Option<f64>,
    /// Whether the file gave its inverse, a throughput.
    pub was_rate: bool,
    /// The share by which it may be off because it was printed with few digits.
    pub rounding: f64,
}

impl Value {
    pub fn time(number: f64, ns: f64) -> Self {
        Self { number, ns: Some(ns), was_rate: false, rounding: 0.0 }
    }

    /// As a program has printed it, with a point as its decimal mark.
    pub fn printed(figure: &str, unit: &str) -> Reading {
        let value = Self::with_unit(figure.parse().ok().or_else(|| size(figure)), unit)?;
        Ok(Self { rounding: rounding(figure), ..value })
    }

    /// A time or a throughput in `unit`, as nanoseconds.
    pub fn with_unit(number: Option<f64>, unit: &str) -> Reading {
        let known = self::unit(unit).ok_or(format!("`{unit}` is no unit of time"))?;
        Ok(known.apply(number.ok_or("there is no value")?))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    /// A bare number, or a multiple of one.
    Plain(f64),
    /// With the nanoseconds in it.
    Time(f64),
    /// So many in this many nanoseconds.
    Rate(f64),
}

impl Unit {
    pub fn apply(self, number: f64) -> Value {
        match self {
            Self::Plain(factor) => {
                Value { number: number * factor, ns: None, was_rate: false, rounding: 0.0 }
            }
            Self::Time(ns) => Value::time(number * ns, 1.0),
            Self::Rate(ns) => Value { was_rate: true, ..Value::time(ns / number, 1.0) },
        }
    }
}

/// Half of the last digit of the first number in `figure`, as a share of that number.
fn rounding(figure: &str) -> f64 {
    let number = figure.trim_start_matches(|c: char| !c.is_ascii_digit());
    let number = number.chars().take_while(|c| c.is_ascii_digit() || ".,'_".contains(*c));
    let digits: f64 =
        number.filter(char::is_ascii_digit).collect::<String>().parse().unwrap_or(0.0);
    0.5 / digits.max(0.5)
}

fn look_up(table: &[(&str, f64)], word: &str) -> Option<f64> {
    table.iter().find(|(names, _)| names.split(' ').any(|name| name == word)).map(|entry| entry.1)
}

/// A unit of time, such as `ms` or `ns/op`, or of throughput, such as `ops/s` or `MB/s`.
pub(super) fn unit(text: &str) -> Option<Unit> {
    let text = text.trim().to_lowercase();
    let Some((above, below)) = text.split_once('/') else {
        return look_up(&TIMES, &text)
            .map(Unit::Time)
            .or((text == "hz").then_some(Unit::Rate(1e9)));
    };
    let (above, below) = (above.trim(), below.trim());
    let rate = || {
        let prefix = above.strip_suffix("ops").or(above.strip_suffix("elem")).unwrap_or(above);
        Some(Unit::Rate(look_up(&TIMES, below)? / look_up(&MULTIPLES, prefix).unwrap_or(1.0)))
    };
    look_up(&TIMES, above).map(Unit::Time).or_else(rate)
}

/// The value of `cell` if `decimal` is the decimal mark. A spread after `±` is passed over.
fn parse(cell: &str, decimal: char) -> Option<(f64, Unit)> {
    let (cell, spread) = cell.split_once('±').or(cell.split_once("+/-")).unwrap_or((cell, ""));
    let end = cell.rfind(|c: char| c.is_ascii_digit())? + 1;
    let suffix = match cell[end..].trim_start_matches(decimal).trim() {
        "" if !spread.ends_with('%') => spread.trim_start_matches(|c: char| !c.is_alphabetic()),
        suffix => suffix,
    };
    let multiple = || look_up(&MULTIPLES, &suffix.to_lowercase()).map(Unit::Plain);
    let unit = if suffix.is_empty() { Unit::Plain(1.0) } else { unit(suffix).or_else(multiple)? };
    let value = match cell[..end].split_once('^').or(cell[..end].split_once("**")) {
        Some((base, power)) => digits(base, decimal)?.powf(digits(power, decimal)?),
        None => digits(&cell[..end], decimal)?,
    };
    value.is_finite().then_some((value, unit))
}

fn digits(text: &str, decimal: char) -> Option<f64> {
    let text = text.trim().trim_start_matches(['\'', '~', '≈']).replace('−', "-");
    let (whole, rest) = text.split_at(text.find([decimal, 'e', 'E']).unwrap_or(text.len()));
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
    (groups.concat() + &rest.replace(',', ".")).parse().ok()
}

/// Any reading of `cell`, for telling what kind of column it is in.
pub(super) fn roughly(cell: &str) -> Option<(f64, Unit)> {
    parse(cell, '.').or_else(|| parse(cell, ','))
}

pub(super) fn is_number(cell: &str) -> bool {
    roughly(cell).is_some()
}

/// A number that is no time, as a program writes it.
pub(super) fn size(text: &str) -> Option<f64> {
    match parse(text, '.')? {
        (number, Unit::Plain(factor)) => Some(number * factor),
        _ => None,
    }
}

/// Whether `cell` stands for a missing value, as `#N/A`, `timeout`, `#DIV/0!` and `> 60` do.
pub(super) fn is_gap(cell: &str) -> bool {
    !cell.contains(|c: char| c.is_ascii_digit()) || cell.starts_with(['#', '<', '>', '≥', '≤'])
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
pub(super) fn column(cells: &[&str], mark: Option<char>) -> Result<Vec<Reading>, (usize, String)> {
    let read = |cell: &str| match (mark, parse(cell, '.'), parse(cell, ',')) {
        (Some('.'), Some(number), _) | (Some(','), _, Some(number)) => Ok(number),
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
    let mut first: Option<(&str, Value)> = None;
    let readings = cells.iter().enumerate().map(|(index, &cell)| {
        if is_gap(cell) {
            return Ok(Err(match cell {
                "" => "the cell is empty".into(),
                _ => format!("the cell holds `{}`", excerpt(cell)),
            }));
        }
        let (number, unit) = read(cell).map_err(|cause| (index, cause))?;
        let value = Value { rounding: rounding(cell), ..unit.apply(number) };
        match first {
            _ if number <= 0.0 => {}
            Some((other, known)) if known.ns != value.ns => {
                return Err((
                    index,
                    format!("`{cell}` and `{other}` must both have a unit, or neither"),
                ));
            }
            _ => first = Some((cell, value)),
        }
        Ok(Ok(value))
    });
    readings.collect()
}
