//! An input of a function or a class, and how its answer is judged.

use std::{cell::LazyCell, sync::Arc};

use serde_json::Value;

use super::{FunctionChecker, Input, Interface, Screen, count_values, is_refusal, shortened};
use crate::{
    api::{Case, case::AnyCase},
    catalog::{Drawn, Schema},
    error::{Error, Result, excerpt},
    json::{self, Json},
    judge::{
        answers::Leeway,
        checker::Checker,
        constraints::{CALLS, Constraints, order},
        tokens::Tokens,
    },
};

/// Makes the cases of a problem.
pub(in crate::judge) struct Cases {
    pub interface: Arc<dyn Interface>,
    pub checker: Checker,
    /// It takes the place of `checker`.
    pub function: Option<FunctionChecker>,
    /// As they were written.
    pub constraints: Option<Constraints>,
    /// If the reference has the last word on what is valid.
    pub screen: Option<Screen>,
}

struct Arguments {
    json: Json,
    sizes: Vec<u64>,
    values: u64,
    cases: Arc<Cases>,
}

impl Cases {
    pub fn case(self: &Arc<Self>, input: &Input) -> Case {
        let members = self
            .interface
            .members()
            .into_iter()
            .map(|key| format!("\"{}\":{}", key.name, input[&key.name]));
        let json = json::parse(&format!("{{{}}}", members.collect::<Vec<_>>().join(",")))
            .expect("these are JSON values");
        let values = input
            .iter()
            .filter(|(name, _)| *name != "calls")
            .map(|(_, value)| count_values(value))
            .sum();
        Arc::new(Arguments {
            json,
            sizes: self.interface.sizes(input),
            values,
            cases: self.clone(),
        })
    }

    /// The case of a generated input, as far as the reference lets it through.
    pub fn screened(self: &Arc<Self>, input: Input, is_patient: bool) -> Drawn {
        let case = self.case(&input);
        let Some(screen) = &self.screen else { return Ok(case) };
        let answer = screen.answer(&case, is_patient)?;
        let is_allowed =
            self.constraints.as_ref().is_none_or(|constraints| constraints.allow_answer(&answer));
        let left = self.interface.assumed(input, &answer).filter(|_| is_allowed);
        left.map(|input| self.case(&input)).ok_or(Error::TurnedAway)
    }

    pub fn schema(self: &Arc<Self>) -> Schema {
        let (cases, interface) = (self.clone(), self.interface.clone());
        let parse_case = move |text: &str| {
            let mut input = json::parse(text)?;
            cases.interface.normalize(&mut input).map(|()| cases.case(&input))
        };
        Schema {
            keys: interface.members().into_iter().map(|key| key.name).collect(),
            parse_case: Arc::new(parse_case),
            parse_answer: Arc::new(move |text| {
                let mut answer = json::parse(text)?;
                interface.normalize_answer(&mut answer).map(|()| Json::of(&answer))
            }),
        }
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

impl Arguments {
    fn input(&self) -> Input {
        self.json.parse().unwrap_or_default()
    }

    /// An answer in the one way of writing it, and its parts. The error says how it is of the wrong type.
    fn read(&self, answer: &Json) -> Result<(Value, Vec<Value>), String> {
        let mut answer: Value = answer.parse()?;
        self.cases.interface.normalize_answer(&mut answer)?;
        Ok((answer.clone(), self.cases.interface.parts(&self.json, answer)?))
    }

    fn files(&self, got: &Value, expected: &Value) -> [String; 3] {
        [format!("{}\n", self.json), format!("{got}\n"), format!("{expected}\n")]
    }

    /// Why `got` is wrong, if it is. The reason is empty where the two answers show it.
    fn objection(&self, expected: &Json, got: &Json) -> Result<Option<String>> {
        let is_refused = |answer: Value| {
            is_refusal(&answer) || answer.as_array().is_some_and(|all| all.iter().any(is_refusal))
        };
        if expected.text().contains("{\"assume\"") && expected.parse().is_ok_and(is_refused) {
            return Err(Error::Usage(format!(
                "the reference's `assume` refuses the given input {}",
                excerpt(self.json.text())
            )));
        }
        let ((expected, expected_parts), (got, parts)) = match (self.read(expected), self.read(got))
        {
            (Ok(expected), Ok(got)) => (expected, got),
            (_, Err(cause)) | (Err(cause), _) => return Ok(Some(cause)),
        };
        let (tokens, answers) = match (&self.cases.function, &self.cases.checker) {
            (Some(function), _) => return function.objection(&self.json, &got, &expected),
            (_, Checker::Program(program)) => {
                return program
                    .objection(self.files(&got, &expected).each_ref().map(String::as_bytes));
            }
            (_, Checker::OfInteractor(_)) => unreachable!("an interactor talks to programs"),
            (_, Checker::Compare { tokens, answers }) => (tokens, answers),
        };
        let input = LazyCell::new(|| self.input());
        for (part, (mut expected, mut got)) in expected_parts.into_iter().zip(parts).enumerate() {
            let leeway = answers.of(|| input.get(CALLS)?[part].as_str().map(String::from));
            [&mut expected, &mut got].into_iter().for_each(|own| sort(own, leeway.unordered()));
            if leeway != Leeway::Several && !is_equal(&expected, &got, tokens) {
                let name = self.cases.interface.name_part(&input, part);
                let said = name.map(|name| {
                    format!(
                        "{name} is the first wrong one: it gives {}, not {}",
                        shortened(&got),
                        shortened(&expected)
                    )
                });
                return Ok(Some(said.unwrap_or_default()));
            }
        }
        Ok(None)
    }
}

impl AnyCase for Arguments {
    fn to_json(&self) -> Json {
        self.json.clone()
    }

    fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// As a judge's box for cases takes it: one argument on each line.
    fn pasted(&self) -> Option<String> {
        let input = self.input();
        Some(
            self.cases
                .interface
                .members()
                .iter()
                .map(|key| format!("{}\n", input[&key.name]))
                .collect(),
        )
    }

    fn shown(&self) -> Option<String> {
        Some(self.cases.interface.shown(&self.input()).join("\n"))
    }

    fn screened_values(&self) -> Option<u64> {
        self.cases.screen.as_ref().map(|_| self.values)
    }

    fn smaller(&self) -> Box<dyn Iterator<Item = Case> + '_> {
        let Cases { interface, constraints, .. } = &*self.cases;
        let valid = interface.smaller(self.input()).filter(move |input| {
            constraints
                .as_ref()
                .is_none_or(|constraints| interface.broken_by(constraints, input).is_none())
        });
        Box::new(valid.filter_map(|input| self.cases.screened(input, true).ok()))
    }

    fn is_right_alone(&self, got: &Json) -> Result<Option<bool>> {
        let Ok((got, _)) = self.read(got) else { return Ok(Some(false)) };
        match &self.cases.function {
            Some(function) if function.reads_expected => Ok(None),
            Some(function) => Ok(Some(function.objection(&self.json, &got, &got)?.is_none())),
            None => {
                let [input, got, _] = self.files(&got, &Value::Null);
                self.cases.checker.accepts_alone(input.as_bytes(), got.as_bytes())
            }
        }
    }

    fn is_right(&self, expected: &Json, got: &Json) -> Result<bool> {
        Ok(self.objection(expected, got)?.is_none())
    }

    fn why_wrong(&self, expected: &Json, got: &Json) -> Option<String> {
        self.objection(expected, got).ok()?
    }
}
