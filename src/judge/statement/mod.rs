//! Reads a LeetCode statement as the problem.toml that it stands for.
//!
//! [`markup`] makes plain text of it, which [`parts`] cuts up. The examples and the solutions' declarations give
//! the signature of a [`function`] or a [`class`]. The constraints and the promises give the [`inputs`], and the
//! wording says how [`answers`] compare. All that is particular to the judge's wording is in `promises.txt`.

mod answers;
mod class;
mod declared;
mod function;
mod gaps;
mod gathering;
mod inputs;
mod markup;
mod parts;
mod promises;
mod signed;
mod table;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use serde_json::Value;

use self::{answers::Answers, parts::Parts, table::TABLE};
use super::{files, functions::Signature, languages::Source, plain::Manifest};
use crate::{
    error::{Error, Result},
    import::{json_cases::Draft, text::Text},
};

/// A statement gives no time limit. LeetCode waits about this long for its slowest languages.
const TIMEOUT_SECONDS: i64 = 10;

/// What a statement says, in the terms of problem.toml.
pub(super) struct Reading {
    title: Option<String>,
    signature: Vec<String>,
    /// `None` if no inputs can be drawn.
    constraints: Option<Vec<String>>,
    unread: Vec<String>,
    answers: Answers,
    /// The line of each is its number.
    pub examples: Vec<Draft>,
}

/// The statement among the files of a folder. A README is one only if it has examples and constraints.
pub(super) fn find<'a>(folder: &Path, paths: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let named = |name: &str| {
        paths.iter().find(|path| {
            path.strip_prefix(folder).unwrap_or(path).as_os_str().eq_ignore_ascii_case(name)
        })
    };
    let is_statement = |path: &&PathBuf| {
        Text::read(path).and_then(|text| plain(&text)).is_ok_and(|(text, _)| {
            let parts = Parts::of(&text, false);
            !parts.examples.is_empty()
                && (!parts.constraints.is_empty() || refusal(&parts).is_some())
        })
    };
    (["statement.txt", "statement.md", "statement.html"].into_iter().find_map(named))
        .or_else(|| ["README.md", "README_EN.md"].into_iter().filter_map(named).find(is_statement))
}

/// Its text, and whether that has lost its superscripts.
fn plain(text: &Text) -> Result<(String, bool)> {
    text.limit_size(1, "a statement")?;
    let has_extension = |any_of| files::has_extension(Path::new(&text.origin), any_of);
    let plain = match (has_extension(&["md"]), has_extension(&["html", "htm"])) {
        (true, _) => markup::of_markdown(&text.content),
        (_, true) => markup::of_html(&text.content),
        _ => text.content.clone(),
    };
    let is_flattened = !["<code", "<li", "<sup"].iter().any(|tag| text.content.contains(tag));
    Ok((markup::tidy(&plain), is_flattened))
}

/// What kind of problem it is, if it is one that we cannot run.
fn refusal(parts: &Parts) -> Option<&'static str> {
    let whole = [&parts.body[..], &parts.examples.concat(), &parts.constraints.concat()].join("\n");
    TABLE.section("refused").iter().find(|phrase| phrase.is_in(&whole)).map(|phrase| phrase.meaning)
}

/// `solutions` give the name and the types of the function.
pub(super) fn read(text: &Text, solutions: &[Source]) -> Result<Reading> {
    let fault = |cause: String| Error::in_file(&text.origin, cause);
    let (plain, is_flattened) = plain(text)?;
    let parts = Parts::of(&plain, is_flattened);
    if let Some(kind) = refusal(&parts) {
        return Err(fault(format!("{kind}, which cannot be run here")));
    }
    let examples = parts.read_examples().map_err(fault)?;
    let declared = solutions.iter().map(|source| Ok((source, source.language.functions(source)?)));
    let (declared, errors): (Vec<Result<_>>, Vec<_>) = declared.partition(Result::is_ok);
    if let (true, Some(Err(error))) = (declared.is_empty(), errors.into_iter().next()) {
        return Err(error);
    }
    let declared: Vec<_> = declared.into_iter().flatten().collect();
    let mut signed = match class::is_design(&examples[0]) {
        true => class::read(&parts, &examples, &declared),
        false => function::read(&parts, &examples, &declared),
    }
    .map_err(fault)?;

    let (constraints, mut unread) = inputs::read(&parts, &mut signed);
    unread.append(&mut signed.doubts);
    let drafts = (1..).zip(&signed.examples).map(|(line, (input, answer))| Draft {
        line,
        instance: Value::from(input.clone()).to_string(),
        expected: Some(answer.to_string()),
    });
    Ok(Reading {
        title: parts.title.clone(),
        signature: signed.signatures.iter().map(Signature::to_string).collect(),
        constraints,
        unread,
        answers: Answers::of(&parts, &signed),
        examples: drafts.collect(),
    })
}

impl Reading {
    /// Whether `source` has the function that was read, and no `main`.
    pub fn is_declared_by(&self, source: &Source) -> bool {
        let functions = source.language.functions(source).unwrap_or_default();
        functions.iter().any(|own| self.signature[0].starts_with(&format!("{}(", own.name)))
            && functions.iter().all(|own| own.name != "main")
    }

    /// The keys of problem.toml, apart from those that `is_set` already.
    pub fn to_toml(&self, is_set: impl Fn(&str) -> bool) -> String {
        let block = |lines: &[String]| match lines {
            [one] => toml::Value::from(one.as_str()).to_string(),
            _ => {
                toml::Value::from(lines.iter().map(|line| format!("{line}\n")).collect::<String>())
                    .to_string()
            }
        };
        let listed = |lines: &[String]| {
            let each =
                lines.iter().map(|line| format!("    {},\n", toml::Value::from(line.as_str())));
            format!("[\n{}]", each.collect::<String>())
        };
        let keys = [
            ("title", self.title.clone().map(|title| block(&[title]))),
            ("signature", Some(block(&self.signature))),
            ("answers", self.answers.key.map(|key| format!("\"{key}\""))),
            ("tolerance", self.answers.tolerance.map(|tolerance| format!("{tolerance:e}"))),
            ("timeout", Some(TIMEOUT_SECONDS.to_string())),
            (
                "constraints",
                self.constraints.as_ref().map(|lines| {
                    block(
                        &lines.iter().map(|line| Manifest::spell_numbers(line)).collect::<Vec<_>>(),
                    )
                }),
            ),
            ("unread", (!self.unread.is_empty()).then(|| listed(&self.unread))),
        ];
        let lines = keys.into_iter().filter(|(key, _)| !is_set(key));
        lines.filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
    }

    /// What was read, for the user to hold against the statement.
    pub fn summary(&self) -> String {
        let answers = self.answers.key.map(|key| format!("answers: {key}"));
        let lines = self.signature.iter().chain(self.constraints.iter().flatten()).chain(&answers);
        lines.map(|line| format!("\n  {line}")).collect()
    }
}
