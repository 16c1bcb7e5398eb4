//! Reads a LeetCode statement as the problem.toml that it stands for.
//!
//! [`markup`] makes plain text of it, which [`parts`] cuts up. The examples and the solutions' declarations give
//! the signature of a [`function`] or a [`class`]. The constraints and the promises give the [`inputs`], and the
//! wording says how [`answers`] compare. Where the text can be read in two ways, both are kept.
//! All that is particular to the judge's wording is in `promises.txt`.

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

use self::{answers::Comparison, inputs::Inputs, parts::Parts, table::TABLE};
use super::{answers::Answers, files, functions::Signature, languages::Source, powers};
use crate::{
    error::{Error, Result, cut_short},
    import::{json_cases::Draft, text::Text},
};

/// A statement gives no time limit. LeetCode waits about this long for its slowest languages.
const TIMEOUT_SECONDS: i64 = 10;

/// What a statement says, in the terms of problem.toml.
pub(super) struct Reading {
    title: Option<String>,
    signature: Vec<String>,
    inputs: Inputs,
    comparison: Comparison,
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
        Text::read(path).and_then(|text| plain(&text)).is_ok_and(|text| {
            let parts = Parts::of(&text);
            !parts.examples.is_empty()
                && (!parts.constraints.is_empty() || refusal(&parts).is_some())
        })
    };
    (["statement.txt", "statement.md", "statement.html"].into_iter().find_map(named))
        .or_else(|| ["README_EN.md", "README.md"].into_iter().filter_map(named).find(is_statement))
}

fn plain(text: &Text) -> Result<String> {
    text.limit_size(1, "a statement")?;
    let has_extension = |any_of| files::has_extension(Path::new(&text.origin), any_of);
    let plain = match (has_extension(&["md"]), has_extension(&["html", "htm"])) {
        (true, _) => markup::of_markdown(&text.content),
        (_, true) => markup::of_html(&text.content),
        _ => text.content.clone(),
    };
    Ok(markup::tidy(&plain))
}

/// What kind of problem it is, if it is one that we cannot run.
fn refusal(parts: &Parts) -> Option<&'static str> {
    let whole = [&parts.body[..], &parts.examples.concat(), &parts.constraints.concat()].join("\n");
    TABLE.section("refused").iter().find(|phrase| phrase.is_in(&whole)).map(|phrase| phrase.meaning)
}

/// `solutions` give the name and the types of the function. `read_as` has words of the statement, each with
/// what the user wants read in their place.
pub(super) fn read(text: &Text, solutions: &[Source], read_as: &[[&str; 2]]) -> Result<Reading> {
    let fault = |cause: String| Error::in_file(&text.origin, cause);
    let mut parts = Parts::of(&plain(text)?);
    if let Some([words, _]) = read_as.iter().find(|[words, meaning]| !parts.reword(words, meaning))
    {
        return Err(fault(format!(
            "problem.toml has `{words}` under `read_as`, but the statement does not say that"
        )));
    }
    parts.restore_powers();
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

    let mut inputs = inputs::read(&parts, &mut signed);
    inputs.unread.append(&mut signed.doubts);
    let drafts = (1..).zip(&signed.examples).map(|(line, (input, answer))| Draft {
        line,
        instance: Value::from(input.clone()).to_string(),
        expected: Some(answer.to_string()),
    });
    Ok(Reading {
        title: parts.title.clone(),
        signature: signed.signatures.iter().map(Signature::to_string).collect(),
        inputs,
        comparison: Comparison::of(&parts, &signed),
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

    /// The keys of problem.toml. `beside` is given if they are added to the user's own file, and says which keys
    /// that has already.
    pub fn to_toml(&self, beside: Option<&dyn Fn(&str) -> bool>) -> String {
        let is_set = |key: &str| beside.is_some_and(|is_set| is_set(key));
        let Comparison { answers, perhaps, tolerance } = &self.comparison;
        let other_reading = |says: &str, meaning: String, [first, second]: [String; 2]| {
            let advice = format!("To settle it, write `{first}` or `{second}` in problem.toml.");
            let advice =
                beside.map_or(String::new(), |_| format!(", advice = {}", quoted(&advice)));
            format!("{{ says = {}, {meaning}{advice} }}", quoted(&cut_short(says, 300)))
        };
        let on_inputs = self.inputs.narrower.iter().filter(|_| !is_set("constraints")).map(|own| {
            let lines: Vec<String> = own.lines.iter().map(|line| powers::spelled(line)).collect();
            let meaning = format!("constraints = {}", quoted(&lines.join("\n")));
            other_reading(&own.says, meaning, own.settlements.clone())
        });
        let on_answers = perhaps.iter().filter(|_| !is_set("answers")).map(|(says, other)| {
            let lines = [other, answers].map(|own| format!("answers = {own}"));
            other_reading(says, lines[0].clone(), lines)
        });
        let constraints = self.inputs.constraints.as_ref();
        let keys = [
            ("title", self.title.as_deref().map(quoted)),
            ("signature", Some(block(self.signature.clone()))),
            ("answers", (*answers != Answers::default()).then(|| answers.to_string())),
            ("tolerance", tolerance.map(|tolerance| format!("{tolerance:e}"))),
            ("timeout", Some(TIMEOUT_SECONDS.to_string())),
            (
                "constraints",
                constraints.map(|all| block(all.iter().map(|own| powers::spelled(own)).collect())),
            ),
            ("unread", listed(self.inputs.unread.iter().map(|line| quoted(line)))),
            ("other_readings", listed(on_inputs.chain(on_answers))),
        ];
        let lines = keys.into_iter().filter(|(key, _)| !is_set(key));
        lines.filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
    }

    /// What was read, for the user to hold against the statement.
    pub fn summary(&self) -> String {
        let answers = Some(&self.comparison.answers).filter(|own| **own != Answers::default());
        let answers = answers.map(|own| format!("answers = {own}"));
        let lines = self.signature.iter().chain(self.inputs.constraints.iter().flatten());
        lines.chain(&answers).map(|line| format!("\n  {line}")).collect()
    }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn block(lines: Vec<String>) -> String {
    match &lines[..] {
        [one] => quoted(one),
        _ => quoted(&lines.iter().map(|line| format!("{line}\n")).collect::<String>()),
    }
}

/// `None` if there are no values.
fn listed(values: impl Iterator<Item = String>) -> Option<String> {
    let lines: String = values.map(|value| format!("    {value},\n")).collect();
    (!lines.is_empty()).then(|| format!("[\n{lines}]"))
}
