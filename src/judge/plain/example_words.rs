//! Gives an input the words of the examples. Random letters seldom spell the one that a solution looks for.

use serde_json::Value;

use crate::{api::Rng, catalog::TestCase, judge::callable::Input};

/// The arguments that are a string or an array of strings, each with all its strings in the examples.
pub(super) struct ExampleWords(Vec<(String, Vec<String>)>);

fn strings(value: &Value) -> Vec<String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(Value::as_str).filter(|word| word.len() > 1).map(String::from).collect()
}

impl ExampleWords {
    /// `None` if they have no words.
    pub fn of(examples: &[TestCase]) -> Option<Self> {
        let inputs: Vec<Input> =
            examples.iter().flat_map(|test| test.case.to_json().parse()).collect();
        let of_argument = |name: &String| {
            let words: Vec<String> =
                inputs.iter().flat_map(|input| input.get(name)).flat_map(strings).collect();
            (!words.is_empty() && name != "calls").then(|| (name.clone(), words))
        };
        let all: Vec<_> = inputs.first()?.keys().filter_map(of_argument).collect();
        (!all.is_empty()).then_some(Self(all))
    }

    /// An array gets them as its items, and a string is made of them. Both keep their lengths.
    pub fn put_in(&self, input: &mut Input, rng: &mut Rng) {
        for (name, words) in &self.0 {
            let mut any = || words[rng.below(words.len() as u64) as usize].as_str();
            match input.get_mut(name) {
                Some(Value::Array(items)) => items.fill_with(|| any().into()),
                Some(Value::String(text)) => {
                    let letters = std::iter::repeat_with(any).flat_map(str::chars);
                    *text = letters.take(text.chars().count()).collect();
                }
                _ => {}
            }
        }
    }
}
