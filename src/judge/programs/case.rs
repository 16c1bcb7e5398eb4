//! The input of a program, and how its output is judged.

use std::sync::Arc;

use serde_json::Value;

use crate::{
    api::{Case, case::AnyCase},
    catalog::Schema,
    error::Result,
    import::text::to_bytes,
    json::{self, Json},
    judge::checker::{Checker, Program},
};

struct Stdin {
    json: Json,
    sizes: [u64; 2],
    checker: Checker,
}

pub(super) fn to_json(input: &str) -> Json {
    Json::of(&serde_json::json!({"stdin": input}))
}

/// Of an input or an answer. An answer in a cases file may be a bare number.
fn text_of(value: &Json) -> Option<String> {
    let value: Value = value.parse().ok()?;
    value
        .get("stdin")
        .unwrap_or(&value)
        .as_str()
        .map(String::from)
        .or(value.as_number().map(ToString::to_string))
}

pub(super) fn to_file(value: &Json) -> Vec<u8> {
    to_bytes(&text_of(value).unwrap_or_default())
}

/// Its sizes are its length and its first number, which is most often n.
pub(in crate::judge) fn stdin(text: &str, checker: &Checker) -> Case {
    let first = text
        .split_whitespace()
        .next()
        .and_then(|word| word.parse().ok())
        .map_or(0, i64::unsigned_abs);
    Arc::new(Stdin {
        json: to_json(text),
        sizes: [text.len() as u64, first],
        checker: checker.clone(),
    })
}

pub(in crate::judge) fn schema(checker: Checker) -> Schema {
    Schema {
        keys: vec!["stdin".into()],
        parse_case: Arc::new(move |text| {
            Ok(stdin(
                json::parse::<Value>(text)?["stdin"]
                    .as_str()
                    .ok_or("a case needs a text under `stdin`")?,
                &checker,
            ))
        }),
        parse_answer: Arc::new(|text| {
            Ok(Json::of(&text_of(&json::parse(text)?).ok_or("a program's answer is a text")?))
        }),
    }
}

impl Stdin {
    fn objection(&self, checker: &Program, expected: &Json, got: &Json) -> Result<Option<String>> {
        checker.objection([&to_file(&self.json), &to_file(got), &to_file(expected)])
    }
}

impl AnyCase for Stdin {
    fn to_json(&self) -> Json {
        self.json.clone()
    }

    fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    fn pasted(&self) -> Option<String> {
        text_of(&self.json)
    }

    fn is_answered_in_text(&self) -> bool {
        true
    }

    fn is_right_alone(&self, got: &Json) -> Result<Option<bool>> {
        self.checker.accepts_alone(&to_file(&self.json), &to_file(got))
    }

    fn why_wrong(&self, expected: &Json, got: &Json) -> Option<String> {
        let Checker::Program(program) = &self.checker else { return None };
        self.objection(program, expected, got).ok()?
    }

    fn is_right(&self, expected: &Json, got: &Json) -> Result<bool> {
        let (tokens, unordered) = match &self.checker {
            Checker::Program(program) => {
                return Ok(self.objection(program, expected, got)?.is_none());
            }
            Checker::Compare { tokens, unordered } => (tokens, *unordered),
        };
        Ok(text_of(expected)
            .zip(text_of(got))
            .is_some_and(|(expected, got)| tokens.accepts_lines(&expected, &got, unordered)))
    }
}
