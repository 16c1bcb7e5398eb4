//! Reads the values of an input from its text, and writes them back.

use std::{fmt::Write, str::SplitWhitespace};

use serde_json::Value;

use super::layout::{Count, Layout, Leaf, Part, Piece, Size, Values, whole};
use crate::error::excerpt;

/// Empty lines are passed over, so a row with no values may be left out.
pub(super) struct Cursor<'a> {
    lines: Vec<(usize, &'a str)>,
    /// The number of the line that is being read, from 1.
    line: usize,
    /// `None` until a value of the present line is wanted.
    words: Option<SplitWhitespace<'a>>,
    /// What is left of the present word.
    rest: &'a str,
    size: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let mut lines: Vec<_> = lines.collect();
        lines.reverse();
        Self { lines, line: 1, words: None, rest: "", size: text.len() }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// Moves to the next word unless `is_glued`. `what` is due there.
    fn begin(&mut self, is_glued: bool, what: &str) -> Result<(), String> {
        if self.words.is_none() {
            let (number, line) =
                self.lines.pop().ok_or_else(|| format!("it ends before {what}"))?;
            (self.line, self.words) = (number, Some(line.split_whitespace()));
        }
        if !is_glued {
            self.end_word()?;
            self.rest = self.words.as_mut().and_then(Iterator::next).unwrap_or_default();
        }
        if self.rest.is_empty() { Err(format!("{what} is missing")) } else { Ok(()) }
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    fn end_word(&self) -> Result<(), String> {
        match self.rest {
            "" => Ok(()),
            rest => Err(format!("`{}` is too much", excerpt(rest))),
        }
    }

    fn end_line(&mut self) -> Result<(), String> {
        self.end_word()?;
        self.rest = self.words.take().and_then(|mut words| words.next()).unwrap_or_default();
        self.end_word()
    }

    /// A line that holds just the number of tests.
    pub fn tests(&mut self, name: &str) -> Result<usize, String> {
        self.begin(false, name)?;
        let word = self.take(self.rest.len());
        self.end_line()?;
        let count = word.parse().ok().filter(|&count| count <= self.size);
        count.ok_or_else(|| format!("there are not {} tests", excerpt(word)))
    }

    pub fn end(&mut self) -> Result<(), String> {
        if !self.lines.is_empty() {
            self.begin(false, "")?;
        }
        self.end_word()
    }

    fn has_words(&self) -> bool {
        self.words.clone().map_or(!self.lines.is_empty(), |mut words| words.next().is_some())
    }
}

/// The innermost array that is being filled.
fn innermost(mut value: &mut Value, depth: usize) -> Option<&mut Vec<Value>> {
    for _ in 1..depth {
        value = value.as_array_mut()?.last_mut()?;
    }
    value.as_array_mut()
}

impl Layout {
    /// One test.
    pub fn read(&self, cursor: &mut Cursor) -> Result<Values, String> {
        let empty = |own: usize| if own == 0 { Value::Null } else { Value::Array(Vec::new()) };
        let mut values: Values = self.variables.iter().map(|own| empty(own.counts.len())).collect();
        for block in &self.blocks {
            let rows = block.count.as_ref().map(|count| self.count(count, &values, cursor));
            let (rows, mut row) = (rows.transpose()?.unwrap_or(Some(1)), 0);
            while rows.map_or(!cursor.lines.is_empty(), |rows| row < rows) {
                for parts in &block.lines {
                    self.read_parts(parts, false, &mut values, cursor)?;
                    cursor.end_line()?;
                }
                row += 1;
            }
        }
        Ok(values)
    }

    /// `None` if the input does not give it, so that there are as many as come.
    fn count(
        &self,
        count: &Count,
        values: &Values,
        cursor: &Cursor,
    ) -> Result<Option<usize>, String> {
        let number = match &count.size {
            Size::Formula(formula) if formula.names().any(|name| self.single(name).is_none()) => {
                return Ok(None);
            }
            Size::Formula(formula) => self.evaluate(formula, values),
            Size::Own(own) => {
                values[*own].as_array().and_then(|all| whole(all.last()?)).map(i128::from)
            }
        };
        let number = number.and_then(|number| usize::try_from(number).ok());
        match number.filter(|&number| number <= cursor.size) {
            Some(number) => Ok(Some(number)),
            None => Err(format!("{} is not the number of values that follow", count.ends[1])),
        }
    }

    /// `is_glued` speaks of the first part.
    fn read_parts(
        &self,
        parts: &[Part],
        is_glued: bool,
        values: &mut Values,
        cursor: &mut Cursor,
    ) -> Result<(), String> {
        for (at, part) in parts.iter().enumerate() {
            let is_glued = if at == 0 { is_glued } else { part.is_glued };
            match &part.piece {
                Piece::Literal(text) => {
                    cursor.begin(is_glued, text)?;
                    if !cursor.rest.starts_with(text) {
                        return Err(format!(
                            "`{}` stands in place of `{text}`",
                            excerpt(cursor.rest)
                        ));
                    }
                    cursor.take(text.len());
                }
                Piece::Value(variable) => {
                    cursor.begin(is_glued, &self.variables[*variable].name)?;
                    let next = parts.get(at + 1).filter(|next| next.is_glued);
                    self.read_value(*variable, next, values, cursor)?;
                }
                Piece::Run { count, unit, is_glued: is_run_glued } => {
                    for own in unit.iter().filter_map(Part::variable) {
                        if self.variables[own].counts.len() > 1 {
                            values[own]
                                .as_array_mut()
                                .into_iter()
                                .for_each(|rows| rows.push(Value::Array(Vec::new())));
                        }
                    }
                    let (count, mut index) = (self.count(count, values, cursor)?, 0);
                    let has_more = |index: usize, cursor: &Cursor| match *is_run_glued && index > 0
                    {
                        true => !cursor.rest.is_empty(),
                        false => cursor.has_words(),
                    };
                    while count.map_or_else(|| has_more(index, cursor), |count| index < count) {
                        let is_glued = if index == 0 { is_glued } else { *is_run_glued };
                        self.read_parts(unit, is_glued, values, cursor)?;
                        index += 1;
                    }
                }
            }
        }
        Ok(())
    }

    /// `next` is the part that follows with no space before it.
    fn read_value(
        &self,
        place: usize,
        next: Option<&Part>,
        values: &mut Values,
        cursor: &mut Cursor,
    ) -> Result<(), String> {
        let (variable, word) = (&self.variables[place], cursor.rest);
        let first = word.chars().next().map_or(0, char::len_utf8);
        let length = match next.map(|next| &next.piece) {
            _ if variable.leaf == Leaf::Character => first,
            Some(Piece::Literal(end)) => {
                word[first..].find(end).map_or(word.len(), |at| first + at)
            }
            _ => word.len(),
        };
        let value = match variable.leaf {
            Leaf::Query => self.read_query(values, cursor)?.into(),
            Leaf::Word | Leaf::Character => cursor.take(length).into(),
            Leaf::Decimal(_) => {
                let word = cursor.take(length);
                let number = word.parse::<f64>().ok().filter(|own| own.is_finite());
                number
                    .ok_or_else(|| {
                        format!("{} is `{}`, which is no number", variable.name, excerpt(word))
                    })?
                    .into()
            }
            Leaf::Number => {
                let (word, name) = (cursor.take(length), &variable.name);
                let number = word.parse::<i64>().ok().filter(|own| own.to_string() == word);
                let unfit = || {
                    format!(
                        "{name} is `{}`, which is no whole number of 64 bits. If it is a string, say which characters it has",
                        excerpt(word)
                    )
                };
                number.ok_or_else(unfit)?.into()
            }
        };
        match innermost(&mut values[place], variable.counts.len()) {
            Some(all) if variable.is_parameter => {
                all.last_mut().into_iter().for_each(|own| own.clone_from(&value))
            }
            Some(all) => all.push(value),
            None => values[place] = value,
        }
        Ok(())
    }

    /// The place of its kind.
    fn read_query(&self, values: &mut Values, cursor: &mut Cursor) -> Result<usize, String> {
        let is_meant = |parts: &Vec<Part>| matches!(&parts[0].piece, Piece::Literal(tag) if tag == cursor.rest);
        let kind = self.queries.iter().position(is_meant);
        let kind = kind
            .ok_or_else(|| format!("none of `queries` begins with `{}`", excerpt(cursor.rest)))?;
        let parameters =
            self.variables.iter().zip(&mut *values).filter(|(own, _)| own.is_parameter);
        parameters.filter_map(|(_, all)| all.as_array_mut()).for_each(|all| all.push(Value::Null));
        self.read_parts(&self.queries[kind], true, values, cursor).map(|()| kind)
    }

    pub fn write(&self, values: &Values, text: &mut String) {
        for block in &self.blocks {
            let first = block.lines.iter().flatten().find_map(Part::variable);
            let rows = first.filter(|_| block.count.is_some()).map(|own| items(&values[own]));
            for row in 0..rows.unwrap_or(1) {
                for parts in &block.lines {
                    self.write_parts(parts, true, (values, &[rows.map(|_| row), None]), text);
                    text.push('\n');
                }
            }
        }
    }

    /// `at` has the row and the place in a run, where there are such.
    fn write_parts(
        &self,
        parts: &[Part],
        is_glued: bool,
        (values, at): (&Values, &[Option<usize>; 2]),
        text: &mut String,
    ) {
        let value =
            |own: usize| at.iter().flatten().fold(&values[own], |value, &index| &value[index]);
        for (place, part) in parts.iter().enumerate() {
            let is_glued = if place == 0 { is_glued } else { part.is_glued };
            let space = if is_glued { "" } else { " " };
            let _ = match &part.piece {
                Piece::Literal(literal) => write!(text, "{space}{literal}"),
                Piece::Value(own) => match value(*own) {
                    Value::String(word) => write!(text, "{space}{word}"),
                    kind if self.variables[*own].leaf == Leaf::Query => {
                        let parts = &self.queries[kind.as_u64().unwrap_or(0) as usize];
                        self.write_parts(parts, true, (values, at), text);
                        continue;
                    }
                    number => match (self.variables[*own].leaf, number.as_f64()) {
                        (Leaf::Decimal(places), Some(number)) => {
                            write!(text, "{space}{number:.places$}")
                        }
                        _ => write!(text, "{space}{number}"),
                    },
                },
                Piece::Run { unit, is_glued: is_run_glued, .. } => {
                    for index in 0..part.variable().map_or(0, |own| items(value(own))) {
                        let is_glued = if index == 0 { is_glued } else { *is_run_glued };
                        self.write_parts(unit, is_glued, (values, &[at[0], Some(index)]), text);
                    }
                    continue;
                }
            };
        }
    }
}

pub(super) fn items(value: &Value) -> usize {
    value.as_array().map_or(0, Vec::len)
}
