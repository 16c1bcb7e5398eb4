//! Measurements as CSV or TSV, in the dialects that spreadsheets save.

use std::path::Path;

use super::{
    number,
    row::{Hints, Row, usable},
};
use crate::{
    error::{Error, Result, excerpt},
    import::text::Text,
};

const SIZE_TITLES: [&str; 8] = ["n", "size", "length", "len", "elements", "items", "input", "x"];
const TIME_TITLES: [&str; 14] = [
    "time", "median", "mean", "duration", "elapsed", "runtime", "seconds", "secs", "ms", "us",
    "ns", "s", "t", "y",
];
const NAME_TITLES: [&str; 9] =
    ["name", "solver", "algorithm", "algo", "function", "method", "benchmark", "series", "label"];

struct Line {
    number: usize,
    cells: Box<[String]>,
}

impl Line {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| number::is_number(cell)).count()
    }

    fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !self.cells[column].is_empty())
    }

    /// The columns whose title is one of `titles` or, failing that, has one of them as a word.
    fn titled(&self, titles: &[&str]) -> Vec<usize> {
        let having = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
            self.filled().filter(|&column| test(&self.cells[column].to_lowercase())).collect()
        };
        let whole = titles.iter().map(|title| having(&|cell| cell == *title));
        let as_word = titles.iter().map(|title| {
            having(&|cell| cell.split(|c: char| !c.is_alphanumeric()).any(|word| word == *title))
        });
        whole.chain(as_word).find(|columns| !columns.is_empty()).unwrap_or_default()
    }
}

struct Columns {
    size: usize,
    value: usize,
    /// A series is named by all of these together.
    names: Vec<usize>,
}

pub(super) fn rows(text: &Text, hints: &Hints, notes: &mut Vec<String>) -> Result<Vec<Row>> {
    let fault = |line: &Line, cause: String| Error::at_line(&text.origin, line.number, cause);
    text.limit_size(16, "a table")?;
    let (delimiter, lines) = split(&text.content);
    // Above the data stand any title rows, and last of all the header.
    let is_header = |line: &Line| line.numbers() == 0 && line.filled().count() >= 2;
    let is_full_header = |line: &Line| {
        is_header(line)
            && !line.titled(&SIZE_TITLES).is_empty()
            && !line.titled(&TIME_TITLES).is_empty()
    };
    let Some(first_data) = lines.iter().position(|line| line.numbers() >= 2) else {
        return Ok(Vec::new());
    };
    let header = lines
        .iter()
        .position(is_full_header)
        .filter(|&at| at < first_data || lines[at..].iter().any(|line| line.numbers() >= 2));
    let header = header.or_else(|| lines[..first_data].iter().rposition(is_header));
    let mut data: Vec<&Line> = lines[header.map_or(first_data, |at| at + 1)..].iter().collect();
    let header = header.map(|at| &lines[at]);
    // Files that were joined repeat the header.
    data.retain(|line| header.is_none_or(|header| header.cells != line.cells));

    let model = header.unwrap_or(data[0]);
    let sample = data.iter().find(|line| line.numbers() >= 2).unwrap_or(&data[0]);
    let mut columns = choose_columns(header, sample, hints).map_err(|cause| fault(model, cause))?;
    columns.names.retain(|&column| data.iter().any(|line| !line.cell(column).is_empty()));
    let width = model.filled().last().map_or(0, |last| last + 1);
    if let Some(line) = data.iter().find(|line| line.filled().any(|column| column >= width)) {
        let cause = format!(
            "it has more cells than line {}. A number or name that holds a comma needs quotes",
            model.number
        );
        return Err(fault(line, cause));
    }
    let data_end = data.iter().rfind(|line| line.numbers() > 0).map_or(0, |line| line.number);
    data.retain(|line| {
        let is_remark = line.numbers() == 0 && line.filled().count() == 1 && line.number > data_end;
        if is_remark {
            notes.push(format!("line {} holds no number and was passed over", line.number));
        }
        !is_remark
    });

    let cells = |column: usize| data.iter().map(|line| line.cell(column)).collect::<Vec<_>>();
    let (sizes, values) = (cells(columns.size), cells(columns.value));
    // Whoever separates cells by commas, and quotes none, writes a decimal point.
    let by_dialect = (delimiter == b','
        && !sizes.iter().chain(&values).any(|cell| cell.contains(',')))
    .then_some('.');
    let read = |what: &str, own: &[&str], other: &[&str]| {
        let proven = || {
            number::proven_mark(own.iter().copied())
                .or_else(|| number::proven_mark(other.iter().copied()))
        };
        let numbers = number::column(own, hints.decimal.or(by_dialect).or_else(proven));
        let numbers =
            numbers.map_err(|(index, cause)| fault(data[index], format!("{what}: {cause}")))?;
        let checked = numbers
            .into_iter()
            .zip(&data)
            .map(|(number, line)| usable(what, number).map_err(|cause| fault(line, cause)));
        checked.collect::<Result<Vec<f64>>>()
    };
    let (sizes, values) = (read("size", &sizes, &values)?, read("time", &values, &sizes)?);

    let stem = Path::new(&text.origin).file_stem().unwrap_or_default().to_string_lossy();
    let rows = data.iter().zip(sizes).zip(values).map(|((line, size), value)| {
        let parts: Vec<&str> = columns.names.iter().map(|&column| line.cell(column)).collect();
        if !parts.is_empty() && parts.concat().is_empty() {
            return Err(fault(line, "the name is empty".into()));
        }
        Ok(Row {
            name: if parts.is_empty() { stem.to_string() } else { parts.join("/") },
            size,
            value,
        })
    });
    rows.collect()
}

/// The lines that hold anything, cut by the delimiter that best turns them into numbers.
fn split(content: &str) -> (u8, Vec<Line>) {
    let cut = |delimiter: u8| {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let (mut line, mut counted) = (1, 0);
        builder.from_reader(content.as_bytes()).into_records().flatten().filter_map(move |record| {
            // A record's position is that of the blank lines before it.
            let start = record.position()?.byte() as usize;
            let start = content.len() - content[start..].trim_start_matches('\n').len();
            line += content[counted..start].matches('\n').count();
            counted = start;
            let cells = record.iter().filter(|cell| delimiter != b' ' || !cell.is_empty());
            let cells =
                cells.map(|cell| cell.trim().trim_matches(['"', '\u{feff}']).to_string()).collect();
            let line = Line { number: line, cells };
            (line.filled().count() > 0 && !line.cell(0).starts_with('#')).then_some(line)
        })
    };
    let score =
        |&delimiter: &u8| cut(delimiter).take(200).filter(|line| line.numbers() >= 2).count();
    // Of equals the last wins. A comma may be a decimal mark, so it yields to the others.
    let delimiter = [b' ', b',', b'|', b';', b'\t'].into_iter().max_by_key(score).unwrap_or(b',');
    (delimiter, cut(delimiter).collect())
}

fn choose_columns(header: Option<&Line>, first: &Line, hints: &Hints) -> Result<Columns, String> {
    let Some(header) = header else {
        if hints.size.is_some() || hints.value.is_some() || hints.name.is_some() {
            return Err("there is no header to look a column up in".into());
        }
        return match first.filled().collect::<Vec<_>>()[..] {
            [size, value] => Ok(Columns { size, value, names: Vec::new() }),
            [name, size, value] if first.numbers() == 2 => {
                Ok(Columns { size, value, names: vec![name] })
            }
            _ => Err("without a header, the columns must be name, size and time, or size and time"
                .into()),
        };
    };
    let titles = || header.filled().map(|column| header.cell(column));
    let named = |hint: &Option<String>| {
        let find = |title: &String| {
            let column = header.cells.iter().position(|cell| cell.eq_ignore_ascii_case(title));
            column.ok_or_else(|| Error::unknown("column", title, titles()).to_string())
        };
        hint.as_ref().map(find).transpose()
    };
    let (numeric, textual): (Vec<usize>, Vec<usize>) =
        header.filled().partition(|&column| number::is_number(first.cell(column)));
    let only = |columns: Vec<usize>| columns.first().copied().filter(|_| columns.len() == 1);
    let size = named(&hints.size)?.or_else(|| only(header.titled(&SIZE_TITLES)));
    let value = named(&hints.value)?
        .or_else(|| only(header.titled(&TIME_TITLES)))
        .filter(|&value| Some(value) != size);
    let other =
        |known: usize| only(numeric.iter().copied().filter(|&column| column != known).collect());
    let (size, value) = match (size, value, &numeric[..]) {
        (Some(size), None, _) => (Some(size), other(size)),
        (None, Some(value), _) => (other(value), Some(value)),
        (None, None, &[size, value]) => (Some(size), Some(value)),
        (size, value, _) => (size, value),
    };
    let (Some(size), Some(value)) = (size, value) else {
        let titles = excerpt(&titles().collect::<Vec<_>>().join(", "));
        return Err(format!(
            "cannot tell the size and time columns among {titles}. Name them with --size and --time"
        ));
    };

    let names = match (named(&hints.name)?, only(header.titled(&NAME_TITLES))) {
        (Some(name), _) | (None, Some(name)) if name != size && name != value => vec![name],
        _ => textual
            .into_iter()
            .filter(|&column| column != size && column != value && !first.cell(column).is_empty())
            .collect(),
    };
    Ok(Columns { size, value, names })
}
