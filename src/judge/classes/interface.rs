//! The inputs and the answers of a class.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::{Class, MEMBERS, smaller};
use crate::{
    api::Rng,
    error::{Error, excerpt},
    json::Json,
    judge::{
        callable::{Input, Interface, count_values, is_refusal, shortened},
        constraints::{CALLS, Call, Constraints, Style},
        kind::Kind,
        types::{Key, Type},
    },
    report::units,
};

/// Of more calls than twice this, only so many at each end are shown.
const SHOWN_AT_EACH_END: usize = 12;

impl Class {
    fn place_of(&self, name: &str) -> Result<usize, String> {
        let names = self.methods.iter().map(|method| method.names[0].as_str());
        names
            .clone()
            .position(|own| own == name)
            .ok_or_else(|| Error::unknown("method", &excerpt(name), names).to_string())
    }

    pub(super) fn calls_in(&self, input: &Input) -> Result<Vec<Call>, String> {
        let [names, arguments] = MEMBERS.map(|member| input.get(member).and_then(Value::as_array));
        let (names, arguments) =
            names.zip(arguments).ok_or("an input has the lists `calls` and `arguments`")?;
        if names.len() != arguments.len() || names.is_empty() {
            return Err(format!(
                "there are {} calls, and arguments for {}",
                names.len(),
                arguments.len()
            ));
        }
        let calls = names.iter().zip(arguments).enumerate().map(|(number, (name, own))| {
            let place = self.place_of(name.as_str().ok_or("the name of a call is a string")?)?;
            let method = &self.methods[place];
            // A judge may write `[null]` where there are no arguments.
            let own = own.as_array().map(|own| {
                if method.keys.is_empty() && own == &[Value::Null] { &[] } else { &own[..] }
            });
            match own.filter(|own| own.len() == method.keys.len()) {
                _ if (place == 0) != (number == 0) => {
                    Err(format!("the first call, and no other, is of {}", self.name()))
                }
                Some(own) => Ok((place, own.to_vec())),
                None => Err(format!("call {number} does not have the arguments of {method}")),
            }
        });
        calls.collect()
    }

    pub(super) fn input_of(&self, calls: Vec<Call>) -> Input {
        let (names, arguments): (Vec<Value>, Vec<Value>) = calls
            .into_iter()
            .map(|(place, own)| (self.methods[place].names[0].as_str().into(), own.into()))
            .unzip();
        MEMBERS.map(String::from).into_iter().zip([names.into(), arguments.into()]).collect()
    }

    fn parameters(&self) -> Vec<&[Key]> {
        self.methods.iter().map(|method| &method.keys[..]).collect()
    }

    fn written(&self, (place, arguments): &Call) -> String {
        format!(
            "{}({})",
            self.methods[*place].names[0],
            arguments.iter().map(shortened).collect::<Vec<_>>().join(", ")
        )
    }
}

impl Interface for Class {
    fn kind(&self) -> Arc<dyn Kind> {
        Arc::new(self.clone())
    }

    /// Only a language without types can take the arguments of all methods in one list.
    fn members(&self) -> Vec<Key> {
        vec![
            Key::new(MEMBERS[0], Type::Array(Type::Text.into())),
            Key::new(MEMBERS[1], self.result()),
        ]
    }

    /// Methods share the constraints on a parameter of the same name.
    fn keys(&self) -> Vec<Key> {
        let mut keys = vec![Key::new(CALLS, Type::Int)];
        for key in self.methods.iter().flat_map(|method| &method.keys) {
            if keys.iter().all(|known| known.name != key.name) {
                keys.push(key.clone());
            }
        }
        keys
    }

    fn repeated(&self) -> Vec<&str> {
        self.methods[1..].iter().flat_map(|method| &method.keys).map(|key| &*key.name).collect()
    }

    fn result(&self) -> Type {
        Type::Array(Type::Void.into())
    }

    fn normalize(&self, input: &mut Input) -> Result<(), String> {
        let mut calls = self.calls_in(input)?;
        for (number, (place, arguments)) in calls.iter_mut().enumerate() {
            for (key, value) in self.methods[*place].keys.iter().zip(arguments) {
                key.kind
                    .normalize(value)
                    .map_err(|cause| format!("{} of call {number}: {cause}", key.name))?;
            }
        }
        *input = self.input_of(calls);
        Ok(())
    }

    fn normalize_answer(&self, answer: &mut Value) -> Result<(), String> {
        answer
            .is_array()
            .then_some(())
            .ok_or("an answer is a list, with an item for each call".into())
    }

    fn parts(&self, input: &Json, answer: Value) -> Result<Vec<Value>, String> {
        #[derive(Deserialize)]
        struct Names {
            calls: Vec<String>,
        }
        let (Names { calls }, Value::Array(mut parts)) = (input.parse()?, answer) else {
            return Err("an answer is a list".into());
        };
        if parts.len() != calls.len() {
            return Err(format!("there are {} answers for {} calls", parts.len(), calls.len()));
        }
        for (number, (name, part)) in calls.iter().zip(&mut parts).enumerate() {
            self.methods[self.place_of(name)?]
                .result
                .normalize(part)
                .map_err(|cause| format!("call {number}, of {name}: {cause}"))?;
        }
        Ok(parts)
    }

    fn draw(
        &self,
        constraints: &Constraints,
        style: &mut Style,
        rng: &mut Rng,
    ) -> Result<Input, usize> {
        constraints.draw_calls(&self.parameters(), style, rng).map(|calls| self.input_of(calls))
    }

    fn broken_by(&self, constraints: &Constraints, input: &Input) -> Option<usize> {
        constraints.broken_by_calls(&self.parameters(), &self.calls_in(input).ok()?)
    }

    fn arguments(&self, input: &Input) -> Vec<Input> {
        let calls = self.calls_in(input).unwrap_or_default().into_iter();
        calls
            .map(|(place, own)| {
                self.methods[place].keys.iter().map(|key| key.name.clone()).zip(own).collect()
            })
            .collect()
    }

    /// Those of the constructor's arguments, and the number of calls.
    fn sizes(&self, input: &Input) -> Vec<u64> {
        let all = input[MEMBERS[1]].as_array().map_or(&[][..], Vec::as_slice);
        let first = all.first().and_then(Value::as_array).into_iter().flatten();
        let sizes = first
            .map(|value| value.as_i64().map_or_else(|| count_values(value), i64::unsigned_abs));
        sizes.chain([all.len() as u64 - 1]).collect()
    }

    /// Calls are numbered from 1, after the constructor.
    fn shown(&self, input: &Input) -> Vec<String> {
        let calls = self.calls_in(input).unwrap_or_default();
        let hidden = SHOWN_AT_EACH_END + 1..calls.len().saturating_sub(SHOWN_AT_EACH_END);
        let lines = calls.iter().enumerate().filter_map(|(number, call)| match number {
            0 => Some(self.written(call)),
            _ if !hidden.contains(&number) => Some(format!("{number}. {}", self.written(call))),
            _ => (number == hidden.start)
                .then(|| format!("... ({})", units::some(hidden.len() as u64, "more call"))),
        });
        lines.collect()
    }

    fn name_part(&self, input: &Input, part: usize) -> Option<String> {
        Some(format!("call {part}, {},", self.written(self.calls_in(input).ok()?.get(part)?)))
    }

    /// A call in which an `assume` has failed is dropped.
    fn assumed(&self, input: Input, answer: &Value) -> Option<Input> {
        let calls = self.calls_in(&input).ok()?.into_iter().enumerate();
        let kept: Vec<Call> = calls
            .filter(|(number, _)| !is_refusal(&answer[*number]))
            .map(|(_, call)| call)
            .collect();
        (kept.len() > 1 && !is_refusal(&answer[0])).then(|| self.input_of(kept))
    }

    fn smaller(&self, input: Input) -> Box<dyn Iterator<Item = Input>> {
        let class = self.clone();
        Box::new(
            smaller::all(self.calls_in(&input).unwrap_or_default())
                .map(move |calls| class.input_of(calls)),
        )
    }
}
