//! Pasted examples whose keys and types are not known yet.

use serde_json::Value as Json;

use super::{
    items::{self, Item, Value},
    sections::{self, Label},
};
use crate::{
    error::{Error, Result},
    import::text::Text,
};

/// Values, each with its key if it has one.
type Values = Vec<(Option<String>, Json)>;

pub(in crate::judge) struct Example {
    pub line: usize,
    pub input: Values,
    pub output: Values,
}

/// Each input with the output that follows it. What stands behind the values of an output is prose.
pub(in crate::judge) fn examples(text: &Text) -> Result<Vec<Example>> {
    let mut all: Vec<Example> = Vec::new();
    for section in sections::split(&text.content) {
        let read = |part: &str| {
            let items = items::scan(part, section.line);
            let items = items.map_err(|(line, cause)| Error::at_line(&text.origin, line, cause))?;
            Ok::<Values, Error>(
                items.into_iter().map(|Item { key, value, .. }| (key, untyped(value))).collect(),
            )
        };
        match (section.label, all.last_mut()) {
            (Label::Input, _) if !section.text.trim().is_empty() => {
                all.push(Example {
                    line: section.line,
                    input: read(&section.text)?,
                    output: Vec::new(),
                });
            }
            (Label::Output, Some(last)) if last.output.is_empty() => {
                last.output = read(first_lines(&section.text))?
            }
            (Label::Expected, Some(last)) => last.output = read(first_lines(&section.text))?,
            _ => {}
        }
    }
    Ok(all)
}

/// Up to the end of the first line in which all brackets are closed. Strings are sealed, and so hold none.
fn first_lines(text: &str) -> &str {
    let (mut depth, mut has_begun) = (0, false);
    let end = text.find(|c: char| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        has_begun |= !c.is_whitespace();
        c == '\n' && has_begun && depth <= 0
    });
    &text[..end.unwrap_or(text.len())]
}

fn untyped(value: Value) -> Json {
    match value {
        Value::List(items) => items.into_iter().map(untyped).collect(),
        Value::One(word, true) => word.into(),
        Value::One(word, false) => {
            let plain = word.to_lowercase().replace("none", "null");
            serde_json::from_str(plain.trim_end_matches('.')).unwrap_or(word.into())
        }
    }
}
