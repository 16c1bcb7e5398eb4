//! An input of a module's functions, and how their answers are compared and shown.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::worker::Worker;
use crate::{
    api::{Case, Choice, Rng, case::AnyCase},
    catalog::{Drawn, Schema},
    error::{Error, Result, cut_short},
    json::{self, Json},
};

/// Up to this size, two seeds may well give the same input.
const LARGEST_REPEATED: u64 = 8;
const LONGEST_SHOWN: usize = 600;
const BYTES_OF_A_VALUE: f64 = 6.0;

const OTHER_INPUT: &str = "the generator has given two different inputs for one seed. Have it take all its chance from `random` or NumPy. \
    If it differs between two revisions, move it to a file of its own and pass --gen FILE:NAME, which both sides then share";

/// What a few runs of the generator have shown.
#[derive(Clone, Deserialize)]
pub(super) struct Survey {
    /// Whether it returns a tuple of arguments.
    pub is_spread: bool,
    /// Whether compiled code such as NumPy's may do the work, so that counted steps would miss it.
    pub is_compiled: bool,
    /// Whether its seed makes a difference.
    is_random: bool,
    /// Larger inputs would take too long to make.
    pub largest: u64,
    growth: Growth,
}

/// An input of size `n` has so many `values`, and they grow as this `power` of the size.
#[derive(Clone, Deserialize)]
struct Growth {
    n: f64,
    values: f64,
    power: f64,
}

/// All that a process needs to make the arguments.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    n: u64,
    seed: u32,
    /// These take the place of what `random` would choose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<i128>>,
}

/// Makes the cases of a module.
pub(super) struct Cases {
    pub worker: Worker,
    pub survey: Survey,
}

struct Arguments {
    recipe: Recipe,
    cases: Arc<Cases>,
}

impl Cases {
    pub fn draw(self: &Arc<Self>, n: u64, rng: &mut Rng) -> Drawn {
        let seed = if self.survey.is_random { rng.up_to(i32::MAX as u128) as u32 } else { 0 };
        let mut recipe = Recipe { n, seed, choices: rng.rest_of_script().map(Vec::from) };
        if rng.is_recording() {
            let made: Vec<[i128; 2]> = self.worker.ask("choices", &recipe)?;
            rng.record(made.iter().map(|&[value, high]| Choice { value, low: 0, high }));
            recipe.choices = recipe.choices.map(|_| made.iter().map(|own| own[0]).collect());
        }
        Ok(self.case(recipe))
    }

    fn case(self: &Arc<Self>, recipe: Recipe) -> Case {
        Arc::new(Arguments { recipe, cases: self.clone() })
    }

    pub fn schema(self: &Arc<Self>) -> Schema {
        let cases = self.clone();
        Schema {
            keys: ["n", "seed", "choices"].map(String::from).into(),
            parse_case: Arc::new(move |text| json::parse(text).map(|recipe| cases.case(recipe))),
            // An answer may hold pickled objects, which are not to be taken from a file.
            parse_answer: Arc::new(|_| Err("a module's case has none. Use --reference".into())),
        }
    }
}

/// What we read of an answer. The rest is for Python.
#[derive(Deserialize)]
struct Answer {
    /// A digest of the input that its function was given.
    input: u64,
    is_empty: bool,
}

/// Whether the function has returned `None`, and has left its arguments as they were.
pub(super) fn is_empty(answer: &Json) -> bool {
    answer.parse::<Answer>().is_ok_and(|own| own.is_empty)
}

impl Arguments {
    /// The first place at which two answers differ, and what each has there.
    fn difference(&self, answers: [&Json; 2]) -> Result<Option<[String; 3]>> {
        match answers.map(|answer| answer.parse::<Answer>()) {
            _ if answers[0] == answers[1] => Ok(None),
            [Ok(one), Ok(other)] if one.input == other.input => {
                self.ask_about("difference", &answers)
            }
            [Ok(_), Ok(_)] => Err(Error::Process(OTHER_INPUT.into())),
            _ => Ok(Some(Default::default())),
        }
    }

    fn ask_about<T: serde::de::DeserializeOwned>(
        &self,
        question: &str,
        answers: &[&Json],
    ) -> Result<T> {
        self.cases.worker.ask(question, &json!({"case": self.recipe, "answers": answers}))
    }

    /// One assignment for each argument.
    fn lines(&self) -> Option<Vec<String>> {
        self.cases.worker.ask("input", &self.recipe).ok()
    }
}

impl AnyCase for Arguments {
    fn to_json(&self) -> Json {
        Json::of(&self.recipe)
    }

    fn sizes(&self) -> &[u64] {
        std::slice::from_ref(&self.recipe.n)
    }

    fn bytes(&self, _: &Json) -> usize {
        let Growth { n, values, power } = self.cases.survey.growth;
        (BYTES_OF_A_VALUE * values * (self.recipe.n as f64 / n).powf(power)) as usize
    }

    fn fingerprint(&self, json: &Json) -> u64 {
        let digest = (self.recipe.n <= LARGEST_REPEATED)
            .then(|| self.cases.worker.ask("digest", &self.recipe).ok());
        digest.flatten().unwrap_or_else(|| Rng::fingerprint(json.text()))
    }

    fn pasted(&self) -> Option<String> {
        Some(self.lines()?.join("\n") + "\n")
    }

    fn shown(&self) -> Option<String> {
        let lines = self.lines()?.into_iter().map(|line| cut_short(&line, LONGEST_SHOWN));
        Some(lines.collect::<Vec<_>>().join("\n"))
    }

    fn shown_answer(&self, answer: &Json) -> Option<String> {
        answer.parse::<Answer>().ok()?;
        self.ask_about("answer", &[answer]).ok()
    }

    fn is_right(&self, expected: &Json, got: &Json) -> Result<bool> {
        Ok(self.difference([expected, got])?.is_none())
    }

    fn why_wrong(&self, expected: &Json, got: &Json) -> Option<String> {
        let [place, one, other] =
            self.difference([expected, got]).ok()??.map(|own| cut_short(&own, 160));
        (place != "result").then(|| format!("they first differ in {place}: {one} against {other}"))
    }
}
