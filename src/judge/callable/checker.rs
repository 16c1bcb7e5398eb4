//! A checker that is a function `check`. One process serves all its calls.

use std::time::Duration;

use serde_json::Value;

use super::Interface;
use crate::judge::helper;
use crate::{
    catalog::{Hints, SolverEntry},
    error::{Error, Result, excerpt},
    json::{self, Json},
    judge::{
        kind,
        languages::{Call, Calls, Source, is_same_name},
        types::Type,
    },
    worker::Stop,
};

const LIMIT: Duration = Duration::from_secs(20);
/// No argument can have these names.
const ANSWERS: [&str; 2] = ["the answer", "the expected answer"];

pub(in crate::judge) struct FunctionChecker {
    function: SolverEntry,
    origin: String,
    pub reads_expected: bool,
}

impl FunctionChecker {
    /// `None` if the source is a program. A function takes the input's members, `answer`, and perhaps `expected`.
    pub fn of(source: &Source, interface: &dyn Interface) -> Result<Option<Self>> {
        let (members, all) = (interface.members(), source.language.functions(source)?);
        let is_program =
            source.text.contains("argv") || all.iter().any(|function| function.name == "main");
        let Some(function) =
            all.into_iter().find(|function| is_same_name(&function.name, "check") && !is_program)
        else {
            return Ok(None);
        };
        let extra = function.parameters.len().saturating_sub(members.len());
        if !(1..=2).contains(&extra) {
            let names: Vec<&str> = members.iter().map(|key| key.name.as_str()).collect();
            return Err(source.fault(format!(
                "`check` takes {}, answer, and perhaps expected",
                names.join(", ")
            )));
        }
        let answers = ANSWERS[..extra].iter().map(|name| (name.to_string(), interface.result()));
        let (names, arguments): (Vec<String>, _) =
            members.into_iter().map(|key| (key.name, key.kind)).chain(answers).unzip();
        let says_why =
            function.returns.to_lowercase().contains("str") || function.returns.contains("char");
        let result = if says_why { Type::Text } else { Type::Bool };
        let calls = Calls {
            first: Call {
                has_cycle: false,
                name: "check".into(),
                function,
                arguments,
                result,
                changes: None,
            },
            methods: Vec::new(),
        };
        let function = kind::solver(source, &Hints::default(), false, move |source, build| {
            Ok(source.language.driver(source, &calls, build)?.into_driver(names.clone()))
        });
        Ok(Some(Self { function, origin: source.origin.clone(), reads_expected: extra == 2 }))
    }

    /// Why the answer is wrong, if it is. The reason may be empty.
    pub fn objection(
        &self,
        input: &Json,
        answer: &Value,
        expected: &Value,
    ) -> Result<Option<String>> {
        let open = input.text().strip_suffix('}').unwrap_or_default();
        let all = format!("{open},\"{}\":{answer},\"{}\":{expected}}}", ANSWERS[0], ANSWERS[1]);
        let failure = |cause: String| {
            let [input, answer] =
                [input.to_string(), answer.to_string()].map(|text| excerpt(&text));
            Error::in_file(
                &self.origin,
                format!("it failed on the input {input} with the answer {answer}: {cause}"),
            )
        };
        match helper::call(&self.function, json::parse(&all).map_err(failure)?, LIMIT)? {
            Ok(done) => match done.answers[0].parse().map_err(failure)? {
                Value::Bool(is_right) => Ok((!is_right).then(String::new)),
                Value::String(reason) => Ok((!reason.is_empty()).then_some(reason)),
                other => Err(failure(format!(
                    "it returns {other}, and must return true, false or a reason"
                ))),
            },
            Err(Stop::Crash(cause)) if cause.starts_with("AssertionError") => Ok(Some(
                cause.trim_start_matches("AssertionError").trim_start_matches([':', ' ']).into(),
            )),
            Err(stop) => Err(failure(stop.to_string())),
        }
    }
}
