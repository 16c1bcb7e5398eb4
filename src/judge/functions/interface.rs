//! The inputs and the answer of a function.

use std::sync::Arc;

use serde_json::Value;

use super::{Functions, Signature};
use crate::{
    api::Rng,
    json::Json,
    judge::{
        callable::{Input, Interface, count_values, shortened},
        constraints::{Constraints, Style},
        kind::Kind,
        types::{Key, Link, Type},
    },
};

impl Interface for Signature {
    fn kind(&self) -> Arc<dyn Kind> {
        Arc::new(Functions(self.clone()))
    }

    fn members(&self) -> Vec<Key> {
        self.keys.clone()
    }

    fn result(&self) -> Type {
        self.result.clone()
    }

    fn normalize(&self, input: &mut Input) -> Result<(), String> {
        self.keys.iter().try_for_each(|Key { name, kind, .. }| {
            kind.normalize(input.get_mut(name).ok_or(format!("{name} is missing"))?)
                .map_err(|cause| format!("{name}: {cause}"))
        })?;
        Key::links(&self.keys).try_for_each(|(key, link, target)| {
            let (value, nodes) =
                (&input[&key.name], input[&target.name].as_array().map_or(&[][..], Vec::as_slice));
            let is_there = match link {
                Link::Node => nodes.iter().filter(|node| *node == value).count() == 1,
                Link::Cycle => {
                    value.as_i64().is_some_and(|index| (-1..nodes.len() as i64).contains(&index))
                }
            };
            is_there
                .then_some(())
                .ok_or(format!("{}: {value} does not name one node of {}", key.name, target.name))
        })
    }

    fn normalize_answer(&self, answer: &mut Value) -> Result<(), String> {
        if self.returns_node && !answer.is_number() {
            Type::Tree.normalize(answer)?;
            *answer = answer[0].clone();
            return Ok(());
        }
        self.result.normalize(answer)
    }

    fn parts(&self, _: &Json, answer: Value) -> Result<Vec<Value>, String> {
        Ok(vec![answer])
    }

    fn draw(
        &self,
        constraints: &Constraints,
        style: &mut Style,
        rng: &mut Rng,
    ) -> Result<Input, usize> {
        constraints.draw(style, rng)
    }

    fn broken_by(&self, constraints: &Constraints, input: &Input) -> Option<usize> {
        constraints.broken_by(input)
    }

    /// The values in each argument, or the argument itself if that is a whole number.
    fn sizes(&self, input: &Input) -> Vec<u64> {
        let arguments = self.keys.iter().map(|key| &input[&key.name]);
        arguments
            .map(|value| value.as_i64().map_or_else(|| count_values(value), i64::unsigned_abs))
            .collect()
    }

    fn shown(&self, input: &Input) -> Vec<String> {
        self.keys
            .iter()
            .map(|key| format!("{} = {}", key.name, shortened(&input[&key.name])))
            .collect()
    }
}
