//! What functions and classes share: a driver calls them with typed arguments, which constraints describe.

mod case;
mod checker;
mod screen;

use std::sync::Arc;

pub(super) use case::Cases;
pub(super) use checker::FunctionChecker;
pub(super) use screen::Screen;
use serde_json::{Map, Value};

use super::{
    constraints::{Constraints, Style},
    kind::Kind,
    types::{Key, Type},
};
use crate::{api::Rng, json::Json};

/// The members of an input's JSON object.
pub(super) type Input = Map<String, Value>;

/// A function's signature, or a class's.
pub(super) trait Interface: Send + Sync {
    fn kind(&self) -> Arc<dyn Kind>;

    /// The members of an input.
    fn members(&self) -> Vec<Key>;

    /// What the constraints may speak of.
    fn keys(&self) -> Vec<Key> {
        self.members()
    }

    /// The names of the arguments that an input has many times, once in each call of a method.
    fn repeated(&self) -> Vec<&str> {
        Vec::new()
    }

    fn result(&self) -> Type;

    /// Checks the types of an input, and brings it to the one way of writing it.
    fn normalize(&self, input: &mut Input) -> Result<(), String>;

    /// The same for an answer, as far as that can be done without its input.
    fn normalize_answer(&self, answer: &mut Value) -> Result<(), String>;

    /// The parts of an answer that are compared one by one.
    fn parts(&self, input: &Json, answer: Value) -> Result<Vec<Value>, String>;

    /// A valid input, or the line of the rule that kept being broken.
    fn draw(
        &self,
        constraints: &Constraints,
        style: &mut Style,
        rng: &mut Rng,
    ) -> Result<Input, usize>;

    /// The line of a rule that the input breaks.
    fn broken_by(&self, constraints: &Constraints, input: &Input) -> Option<usize>;

    /// The arguments of each call that the input makes, by their names.
    fn arguments(&self, input: &Input) -> Vec<Input> {
        vec![input.clone()]
    }

    /// Numbers that grow with its cost.
    fn sizes(&self, input: &Input) -> Vec<u64>;

    /// The lines that show an input to a reader.
    fn shown(&self, input: &Input) -> Vec<String>;

    /// Words for the first part of an answer that is wrong, if an answer has several.
    fn name_part(&self, _input: &Input, _part: usize) -> Option<String> {
        None
    }

    /// What is left of an input once the reference has answered it, where an `assume` may have failed.
    fn assumed(&self, input: Input, answer: &Value) -> Option<Input> {
        (!is_refusal(answer)).then_some(input)
    }

    /// Simpler inputs, beyond those that come of editing the choices of a draw.
    fn smaller(&self, _input: Input) -> Box<dyn Iterator<Item = Input>> {
        Box::new(std::iter::empty())
    }
}

/// What a driver answers for a call in which an `assume` has failed.
pub(super) fn is_refusal(answer: &Value) -> bool {
    answer.get("assume").is_some()
}

/// The number of numbers and characters in it.
pub(super) fn count_values(value: &Value) -> u64 {
    match value {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::String(text) => text.len() as u64,
        _ => u64::from(!value.is_null()),
    }
}

/// A value, or the start of a long one and its size.
pub(super) fn shortened(value: &Value) -> String {
    const LONGEST: usize = 160;
    let text = value.to_string();
    let whole = |count: usize| crate::report::units::whole(count as u64);
    let size = match value {
        _ if text.len() <= LONGEST => return text,
        Value::Array(rows) if rows.iter().all(Value::is_array) => {
            format!("{} rows, {} values", whole(rows.len()), whole(count_values(value) as usize))
        }
        Value::Array(items) => {
            format!("{} items", whole(items.iter().filter(|item| !item.is_null()).count()))
        }
        _ => format!("{} characters", whole(count_values(value) as usize)),
    };
    format!("{} ({size})", crate::error::cut_short(&text, LONGEST))
}
