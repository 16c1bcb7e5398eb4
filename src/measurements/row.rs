//! What every reader of measurements is told, and what it yields.

use super::number::{self, Reading};

/// What the user has said about a file that could be read in several ways. A column is given by its
/// title or its number.
#[derive(Default)]
pub(crate) struct Hints {
    /// One, or two for a cost in two variables.
    pub sizes: Vec<String>,
    pub values: Vec<String>,
    /// Columns that split the series, and columns that only tell repeats apart.
    pub names: Vec<String>,
    pub repeats: Vec<String>,
    pub decimal: Option<char>,
    /// Whether counts are wanted, and not times.
    pub is_exact: bool,
}

impl Hints {
    pub(super) fn names_a_column(&self) -> bool {
        !(self.values.is_empty() && self.names.is_empty() && self.repeats.is_empty())
    }
}

/// The rows of one table or one tool's report.
#[derive(Default)]
pub(super) struct Rows {
    pub rows: Vec<Row>,
    /// Where the values came from, such as "the column `time`".
    pub source: String,
    /// The titles of the parts that are sizes, if the reader knows them.
    pub sizes: Vec<String>,
    pub notes: Vec<String>,
    /// For each row, if the tool gives them: the bytes and the allocations of one iteration.
    pub memory: Vec<[Option<f64>; 2]>,
    /// For each row, if the tool tells it apart: the length of the parameter at the end of its name.
    pub parameters: Vec<Option<usize>>,
    /// A line that should be a result and cannot be read.
    pub unread: Option<String>,
}

impl Rows {
    pub fn new(source: &str, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { rows: rows.into_iter().collect(), source: source.into(), ..Self::default() }
    }
}

/// One measurement.
pub(super) struct Row {
    /// How to find it in the file.
    pub place: String,
    /// All that says what was measured. Written one after another, they are its name.
    pub parts: Vec<Part>,
    pub value: Reading,
}

/// A piece of a row's name. One that is a number may turn out to be the size.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub title: String,
    pub text: String,
    pub number: Option<f64>,
}

impl Part {
    pub fn text(text: &str) -> Self {
        Self { title: String::new(), text: text.into(), number: None }
    }

    pub fn parameter(title: &str, value: &str) -> Self {
        let number = number::size(value);
        let text = if number.is_some() { format!("/{title}={value}") } else { format!("/{value}") };
        Self { title: title.into(), text, number }
    }
}
