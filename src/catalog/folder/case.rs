//! A case of a folder's problem, and how its answers are judged.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::tool::{Ran, Tool};
use crate::{
    api::{
        Case, Picture,
        case::{AnyCase, Relative},
    },
    catalog::constraints::order,
    error::{Result, excerpt},
    import::{
        cases::{Key, Schema, Type},
        text::to_bytes,
        tokens::Tokens,
    },
    json::{self, Json},
};

#[derive(Clone)]
pub(super) enum Judge {
    /// The items of the answer may come in any order, down to this depth.
    Compare {
        tokens: Tokens,
        unordered: usize,
    },
    Checker(Arc<Tool>),
    /// A package's, with its flags.
    OutputValidator(Arc<Tool>, Vec<String>),
}

/// All that a case needs of its problem.
#[derive(Clone)]
pub(super) struct Form {
    pub judge: Judge,
    /// The parameters of the function. A program has none.
    pub keys: Vec<Key>,
    pub result: Option<Type>,
}

struct Input {
    json: Json,
    sizes: Vec<u64>,
    form: Arc<Form>,
}

impl Form {
    pub fn of_programs(judge: Judge) -> Arc<Self> {
        Arc::new(Self { judge, keys: Vec::new(), result: None })
    }

    /// Its sizes are its length and its first number, which is most often n.
    pub fn stdin(self: &Arc<Self>, text: &str) -> Case {
        let first = text
            .split_whitespace()
            .next()
            .and_then(|word| word.parse::<i64>().ok())
            .map_or(0, i64::unsigned_abs);
        let json = Json::of(&Map::from_iter([("stdin".into(), text.into())]));
        Arc::new(Input { json, sizes: vec![text.len() as u64, first], form: self.clone() })
    }

    /// Its sizes are the values in each argument, or the argument itself if that is a whole number.
    pub fn arguments(self: &Arc<Self>, input: &Map<String, Value>) -> Case {
        fn values(value: &Value) -> u64 {
            value
                .as_array()
                .map(|items| items.iter().map(values).sum())
                .or(value.as_str().map(|text| text.len() as u64))
                .unwrap_or(1)
        }
        let arguments = self.keys.iter().map(|key| (&key.name, &input[&key.name]));
        let members: Vec<String> =
            arguments.clone().map(|(name, value)| format!("\"{name}\":{value}")).collect();
        let json =
            json::parse(&format!("{{{}}}", members.join(","))).expect("these are JSON values");
        let sizes = arguments
            .map(|(_, value)| value.as_i64().map_or_else(|| values(value), i64::unsigned_abs));
        Arc::new(Input { json, sizes: sizes.collect(), form: self.clone() })
    }

    pub fn read_arguments(&self, text: &str) -> Result<Map<String, Value>, String> {
        let mut input: Map<String, Value> = json::parse(text)?;
        for Key { name, kind, .. } in &self.keys {
            kind.normalize(input.get_mut(name).ok_or(format!("{name} is missing"))?)
                .map_err(|cause| format!("{name}: {cause}"))?;
        }
        Ok(input)
    }

    fn read_answer(&self, text: &str) -> Result<Value, String> {
        let mut answer = json::parse(text)?;
        match (&self.result, answer) {
            // An answer of a program may be a bare number.
            (None, Value::Number(number)) => return Ok(number.to_string().into()),
            (_, read) => answer = read,
        }
        self.result.as_ref().unwrap_or(&Type::Text).normalize(&mut answer).map(|()| answer)
    }

    pub fn schema(self: &Arc<Self>) -> Schema {
        let (form, same) = (self.clone(), self.clone());
        Schema {
            keys: self.keys.clone(),
            answer: self.result.clone(),
            is_stdin: self.result.is_none(),
            parse_case: Arc::new(move |text| match form.result {
                Some(_) => Ok(form.arguments(&form.read_arguments(text)?)),
                None => Ok(form.stdin(
                    json::parse::<Value>(text)?["stdin"]
                        .as_str()
                        .ok_or("a case needs a text under `stdin`")?,
                )),
            }),
            parse_answer: Arc::new(move |text| {
                same.read_answer(text).map(|answer| Json::of(&answer))
            }),
        }
    }
}

/// What a program reads or prints. For a function that is JSON.
pub(super) fn as_file(value: &Value, is_program: bool) -> Vec<u8> {
    match value.get("stdin").unwrap_or(value).as_str().filter(|_| is_program) {
        Some(text) => to_bytes(text),
        None => format!("{value}\n").into(),
    }
}

fn sort(value: &mut Value, depth: usize) {
    if let (Value::Array(items), 1..) = (value, depth) {
        items.iter_mut().for_each(|item| sort(item, depth - 1));
        items.sort_by(order);
    }
}

fn is_equal(expected: &Value, got: &Value, tokens: &Tokens) -> bool {
    match (expected, got) {
        (Value::Array(expected), Value::Array(got)) => {
            expected.len() == got.len()
                && expected.iter().zip(got).all(|(a, b)| is_equal(a, b, tokens))
        }
        _ if expected.is_f64() => {
            expected.as_f64().zip(got.as_f64()).is_some_and(|(a, b)| tokens.is_near(a, b))
        }
        _ => expected == got,
    }
}

impl AnyCase for Input {
    fn to_json(&self) -> Json {
        self.json.clone()
    }

    fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// As a judge's box for cases takes it: the text for a program, or one argument on each line.
    fn pasted(&self) -> Option<String> {
        let input: Value = self.json.parse().ok()?;
        Some(match self.form.result {
            None => input["stdin"].as_str()?.into(),
            Some(_) => self.form.keys.iter().map(|key| format!("{}\n", input[&key.name])).collect(),
        })
    }

    fn is_right(&self, expected: &Json, got: &Json) -> Result<bool> {
        let [Ok(mut expected), Ok(mut got)] =
            [expected, got].map(|answer| self.form.read_answer(answer.text()))
        else {
            return Ok(false);
        };
        let is_program = self.form.result.is_none();
        let files = || {
            [&self.json.parse().unwrap_or_default(), &got, &expected]
                .map(|value| as_file(value, is_program))
        };
        let (tool, Ran { done, .. }, accepts, rejects) = match &self.form.judge {
            Judge::Compare { tokens, unordered } if is_program => {
                let [expected, got] = [expected, got].map(|answer| {
                    let text = answer.as_str().unwrap_or_default();
                    if *unordered == 0 {
                        return text.to_string();
                    }
                    let mut lines: Vec<Vec<&str>> =
                        text.lines().map(|line| line.split_whitespace().collect()).collect();
                    lines
                        .iter_mut()
                        .filter(|_| *unordered > 1)
                        .for_each(|line| line.sort_unstable());
                    lines.sort();
                    lines.concat().join(" ")
                });
                return Ok(tokens.accepts(&expected, &got));
            }
            Judge::Compare { tokens, unordered } => {
                [&mut expected, &mut got].into_iter().for_each(|answer| sort(answer, *unordered));
                return Ok(is_equal(&expected, &got, tokens));
            }
            Judge::Checker(tool) => {
                let ([input, output, answer], names) = (files(), ["input", "output", "answer"]);
                (
                    tool,
                    tool.run(
                        tool.plain()?,
                        &names,
                        &[(names[0], &input), (names[1], &output), (names[2], &answer)],
                        b"",
                    )?,
                    0,
                    &[1, 2][..],
                )
            }
            Judge::OutputValidator(tool, flags) => {
                let ([input, output, answer], names) = (files(), ["input", "answer", "feedback/"]);
                let arguments: Vec<&str> =
                    names.into_iter().chain(flags.iter().map(String::as_str)).collect();
                (
                    tool,
                    tool.run(
                        tool.plain()?,
                        &arguments,
                        &[(names[0], &input), (names[1], &answer), (names[2], b"")],
                        &output,
                    )?,
                    42,
                    &[43][..],
                )
            }
        };
        // An uncaught exception ends with 1 too. That is the checker's fault, unless it is an assertion about the output.
        let has_crashed = ["Traceback (most", "Exception in thread", "\nNode.js v", "goroutine "]
            .iter()
            .any(|words| done.stderr.contains(words));
        match done.code() {
            Some(code) if code == accepts => Ok(true),
            Some(code)
                if rejects.contains(&code)
                    && (!has_crashed
                        || (expected != got && done.stderr.contains("AssertionError"))) =>
            {
                Ok(false)
            }
            _ => Err(tool.failure(
                &done,
                &format!(
                    "on the input {} with the output {}",
                    excerpt(self.json.text()),
                    excerpt(&got.to_string())
                ),
            )),
        }
    }

    fn smaller(&self) -> Box<dyn Iterator<Item = Case> + '_> {
        Box::new(std::iter::empty())
    }

    fn steps(&self) -> Result<String, String> {
        Err("a folder has no path to show".into())
    }

    fn drawn(&self) -> Result<Picture, String> {
        Err("a folder has no picture to show".into())
    }

    fn suits_judge(&self) -> bool {
        true
    }

    fn relatives(&self) -> Vec<Relative> {
        Vec::new()
    }
}
