//! The files in which people and their tools keep tests.
//!
//! A test is a file for its input and one for its answer, such as `1.in` with `1.ans`, `input1.txt` with
//! `output1.txt`, or Polygon's `01` with `01.a`. Some editors keep all tests of one source in a [`Bundle`].

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::files::{self, regex};
use crate::{
    error::{Error, Result},
    import::text::{Text, with_plain_spaces},
    json,
};

const INPUTS: [&str; 3] = ["in", "inp", "input"];
const ANSWERS: [&str; 6] = ["ans", "out", "a", "ok", "output", "expected"];
/// The word for an input in a name, with what stands before it and after it.
const INPUT_WORD: &str = r"(?i)^(|.*[^a-z])(inputs?|in)(|[^a-z].*)$";
/// The words that may take its place in the name of the answer.
const ANSWER_WORDS: [&str; 9] =
    ["expected", "ans", "answer", "answers", "exp", "expected_output", "out", "output", "outputs"];
/// Those of them that a program does not give to a file that it writes itself.
const CERTAIN_WORDS: usize = 6;

fn is_plain_text(path: &Path) -> bool {
    path.extension().is_none() || files::has_extension(path, &["txt"])
}

fn is_numbered(path: &Path) -> bool {
    files::name(path).contains(|c: char| c.is_ascii_digit())
}

/// The name with its word for an input replaced by each of these, in the same case.
fn reworded(name: &str, words: &[&str]) -> Vec<String> {
    let Some(found) = regex(INPUT_WORD).captures(name) else { return Vec::new() };
    let cased = |word: &&str| match found[2].matches(char::is_uppercase).count() {
        0 => word.to_string(),
        1 => word[..1].to_uppercase() + &word[1..],
        _ => word.to_uppercase(),
    };
    words.iter().map(|word| format!("{}{}{}", &found[1], cased(word), &found[3])).collect()
}

/// The file with the answer to this one, if this is an input and has one.
pub(super) fn answer_of(path: &Path) -> Option<PathBuf> {
    let (name, folder) = (files::name(path), path.parent().unwrap_or(Path::new("")));
    if files::has_extension(path, &INPUTS) || name.bytes().all(|byte| byte.is_ascii_digit()) {
        let beside = files::beside(path, &ANSWERS);
        if beside.is_some() {
            return beside;
        }
    } else if !is_plain_text(path) {
        return None;
    }
    // A lone `output.txt` is more often what a program last wrote.
    let words = &ANSWER_WORDS[..if is_numbered(path) { ANSWER_WORDS.len() } else { CERTAIN_WORDS }];
    let names = reworded(&name, words);
    let folders = reworded(&files::name(folder), &ANSWER_WORDS)
        .into_iter()
        .map(|own| folder.with_file_name(own));
    let apart = folders.flat_map(|own| names.iter().chain([&name]).map(move |name| own.join(name)));
    names.iter().map(|own| folder.join(own)).chain(apart).find(|own| own.is_file())
}

/// Whether the file is the input of one test.
pub(super) fn is_input(path: &Path) -> bool {
    let name = files::name(path);
    let is_in_tests = || path.parent().is_some_and(|folder| folder.ends_with("tests"));
    files::has_extension(path, &INPUTS)
        || regex(r"(?i)^in(put)?[-_ ]?\d+(\.txt)?$").is_match(&name)
        || (name.bytes().all(|byte| byte.is_ascii_digit()) && is_in_tests())
        || answer_of(path).is_some()
}

/// Whether the file can only be the answer of a test.
pub(super) fn is_answer(path: &Path) -> bool {
    regex(r"(?i)\.ans$|^\d+\.a$|^(ans(wer)?|expected)[-_ ]?\d+\.txt$").is_match(&files::name(path))
}

/// Copying a sample from a page brings spaces that no program takes for spaces. A text with any other
/// character beyond ASCII may mean them, and is left alone.
pub(super) fn as_typed(content: &str) -> String {
    let plain = (!content.is_ascii()).then(|| with_plain_spaces(content));
    plain.filter(|own| own.is_ascii()).unwrap_or_else(|| content.into())
}

/// One file with the tests of one source: cph's `.cph/.A.cpp_HASH.prob`, or FastOlympicCoding's `A.cpp:tests`.
pub(super) struct Bundle;

#[derive(Deserialize)]
pub(super) struct SavedTest {
    #[serde(alias = "test")]
    pub input: String,
    #[serde(default)]
    output: String,
    #[serde(default)]
    correct_answers: Vec<String>,
}

impl SavedTest {
    /// An editor saves an empty answer where none was typed.
    pub fn answer(&self) -> Option<&String> {
        self.correct_answers.iter().chain([&self.output]).find(|own| !own.trim().is_empty())
    }
}

impl Bundle {
    /// The name of the source, if the file is a bundle.
    pub fn source_of(path: &Path) -> Option<String> {
        let name = files::name(path);
        let found =
            regex(r"^\.(.+)_[0-9a-f]{32}\.prob$|^(.+\.\w+)(?::|__|_)tests$").captures(&name)?;
        Some(found.get(1).or(found.get(2))?.as_str().into())
    }

    pub fn read(text: &Text) -> Result<Vec<SavedTest>> {
        #[derive(Deserialize)]
        struct Problem {
            tests: Vec<SavedTest>,
        }
        text.limit_nesting()?;
        let read = match text.content.trim_start().starts_with('[') {
            true => json::parse(&text.content),
            false => json::parse(&text.content).map(|problem: Problem| problem.tests),
        };
        read.map_err(|cause| Error::in_file(&text.origin, cause))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_input_finds_its_answer_however_the_two_are_named() {
        for (input, answer, is_pair) in [
            ("1.in", "1.OUT", true),
            ("input1.txt", "output1.txt", true),
            ("In_02.TXT", "Ans_02.TXT", true),
            ("A-in3", "A-out3", true),
            ("tests/01", "tests/01.a", true),
            ("input/input00.txt", "output/output00.txt", true),
            ("in/big.txt", "out/big.txt", true),
            ("input.txt", "expected.txt", true),
            ("input.txt", "output.txt", false),
            ("main1.txt", "maout1.txt", false),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let [input, answer] = [input, answer].map(|name| folder.path().join(name));
            for path in [&input, &answer] {
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, "1").unwrap();
            }
            assert_eq!(answer_of(&input), is_pair.then_some(answer.clone()), "{input:?}");
            assert!(is_input(&input) == is_pair && !is_input(&answer), "{input:?}");
        }
    }

    #[test]
    fn both_editors_bundles_are_read() {
        for content in [
            r#"{"name": "A", "tests": [{"id": 1, "input": "3", "output": "6"}, {"input": "4", "output": ""}]}"#,
            r#"[{"test": "3", "correct_answers": ["6"]}, {"test": "4", "wrong_answers": ["9"]}]"#,
        ] {
            let tests = Bundle::read(&Text::new("saved", content)).unwrap();
            let read: Vec<_> =
                tests.iter().map(|own| (&*own.input, own.answer().map(String::as_str))).collect();
            assert_eq!(read, [("3", Some("6")), ("4", None)]);
        }
        assert_eq!(Bundle::source_of("x/A.cpp:tests".as_ref()).as_deref(), Some("A.cpp"));
    }
}
