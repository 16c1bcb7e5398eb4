//! The input of a program, and how its output is judged.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    api::{Case, case::AnyCase},
    catalog::{Drawn, Schema},
    error::{Error, Result, excerpt},
    import::text::to_bytes,
    json::{self, Json},
    judge::{
        answers::{Answers, Leeway},
        callable::Screen,
        checker::{Checker, Program},
        format::Format,
        languages::FAILED_ASSUME,
    },
};

/// A case as JSON.
#[derive(Default, Serialize, Deserialize)]
pub(in crate::judge) struct Input {
    pub stdin: String,
    /// What an interactor gets as the answer file and as its last arguments.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub answer_file: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
}

/// Makes the cases of a problem.
pub(in crate::judge) struct Texts {
    pub checker: Checker,
    pub format: Option<Format>,
    /// If the reference has the last word on what is valid.
    pub screen: Option<Screen>,
}

struct Stdin {
    json: Json,
    sizes: [u64; 2],
    texts: Arc<Texts>,
}

impl Input {
    pub fn of(stdin: &str) -> Self {
        Self { stdin: stdin.into(), ..Self::default() }
    }
}

pub(super) fn to_json(input: &str) -> Json {
    Json::of(&Input::of(input))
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

impl Texts {
    pub fn new(checker: Checker, format: Option<Format>, screen: Option<Screen>) -> Arc<Self> {
        Arc::new(Self { checker, format, screen })
    }

    /// A generated case, if the reference lets it through.
    pub fn screened(&self, case: Case, is_patient: bool) -> Drawn {
        match &self.screen {
            Some(screen) if screen.answer(&case, is_patient)? == FAILED_ASSUME => {
                Err(Error::TurnedAway)
            }
            _ => Ok(case),
        }
    }

    /// Its sizes are its length and its first number, which is most often n.
    pub fn case(self: &Arc<Self>, input: &Input) -> Case {
        let first = input.stdin.split_whitespace().next().and_then(|word| word.parse().ok());
        let sizes = [input.stdin.len() as u64, first.map_or(0, i64::unsigned_abs)];
        Arc::new(Stdin { json: Json::of(input), sizes, texts: self.clone() })
    }

    pub fn schema(self: &Arc<Self>) -> Schema {
        let texts = self.clone();
        Schema {
            keys: vec!["stdin".into()],
            parse_case: Arc::new(move |text| {
                let input = serde_json::from_value(json::parse(text)?);
                Ok(texts.case(&input.map_err(|_| "a case needs a text under `stdin`")?))
            }),
            parse_answer: Arc::new(|text| {
                Ok(Json::of(&text_of(&json::parse(text)?).ok_or("a program's answer is a text")?))
            }),
        }
    }
}

impl Stdin {
    fn objection(&self, checker: &Program, expected: &Json, got: &Json) -> Result<Option<String>> {
        checker.objection([&to_file(&self.json), &to_file(got), &to_file(expected)])
    }

    /// Where an output of several lines first differs. If the input begins with the number of those
    /// lines, each is likely the answer to one test.
    fn first_difference(&self, expected: &Json, got: &Json) -> Option<String> {
        let Checker::Compare { tokens, answers: Answers::All(Leeway::Exact) } = &self.texts.checker
        else {
            return None;
        };
        let (expected, got) = (text_of(expected)?, text_of(got)?);
        let [expected, got] = [&expected, &got].map(|text| Vec::from_iter(text.trim_end().lines()));
        let differs = |(a, b): (&&str, &&str)| !tokens.accepts_lines(a, b, 0);
        let line = expected.iter().zip(&got).position(differs).filter(|_| expected.len() > 2)?;
        let has_tests = self.texts.format.as_ref().is_some_and(Format::has_tests);
        let what = match self.sizes[1] == expected.len() as u64 {
            true if has_tests => format!("test {}", line + 1),
            true => format!("line {} of {}, one for each test or item,", line + 1, expected.len()),
            false => format!("line {}", line + 1),
        };
        let [expected, got] = [expected[line], got[line]].map(|own| excerpt(own.trim()));
        Some(format!("{what} is the first that differs: it gives `{got}`, not `{expected}`"))
    }
}

impl AnyCase for Stdin {
    fn to_json(&self) -> Json {
        self.json.clone()
    }

    fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    fn is_tiny(&self) -> bool {
        let [length, first_number] = self.sizes;
        length <= 64 && first_number <= 12
    }

    fn pasted(&self) -> Option<String> {
        text_of(&self.json)
    }

    fn smaller(&self) -> Box<dyn Iterator<Item = Case> + '_> {
        let all = self
            .texts
            .format
            .iter()
            .flat_map(|format| format.smaller(&text_of(&self.json).unwrap_or_default()));
        let cases = all.map(|text| self.texts.case(&Input::of(&text)));
        Box::new(cases.filter_map(|case| self.texts.screened(case, true).ok()))
    }

    fn screened_values(&self) -> Option<u64> {
        self.texts
            .screen
            .as_ref()
            .and_then(|_| Some(text_of(&self.json)?.split_whitespace().count() as u64))
    }

    fn is_answered_in_text(&self) -> bool {
        true
    }

    fn is_right_alone(&self, got: &Json) -> Result<Option<bool>> {
        self.texts.checker.accepts_alone(&to_file(&self.json), &to_file(got))
    }

    fn why_wrong(&self, expected: &Json, got: &Json) -> Option<String> {
        match &self.texts.checker {
            Checker::Program(program) => self.objection(program, expected, got).ok()?,
            _ => self.first_difference(expected, got),
        }
    }

    fn is_right(&self, expected: &Json, got: &Json) -> Result<bool> {
        if [expected, got].iter().any(|own| own.text().trim_matches('"') == FAILED_ASSUME) {
            let input = excerpt(text_of(&self.json).unwrap_or_default().trim_end());
            return Err(Error::Usage(format!("an `assume` refuses the given input {input:?}")));
        }
        let (tokens, leeway) = match &self.texts.checker {
            Checker::Program(program) => {
                return Ok(self.objection(program, expected, got)?.is_none());
            }
            Checker::OfInteractor(tokens) => {
                let answer = self.json.parse::<Input>().unwrap_or_default().answer_file;
                let output = text_of(got).unwrap_or_default();
                return Ok(answer.trim().is_empty()
                    || output.trim().is_empty()
                    || tokens.accepts(&answer, &output));
            }
            Checker::Compare { tokens, answers } => (tokens, answers.of(|| None)),
        };
        Ok(text_of(expected).zip(text_of(got)).is_some_and(|(expected, got)| {
            leeway == Leeway::Several || tokens.accepts_lines(&expected, &got, leeway.unordered())
        }))
    }
}
