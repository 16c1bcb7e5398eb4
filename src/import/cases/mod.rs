//! Reads cases: JSON from a cases file, or text pasted from a judge's page.

mod json_cases;
mod pasted;
#[cfg(test)]
mod tests;

pub(crate) use pasted::field_order;

use crate::{
    catalog::{Case, ProblemEntry},
    error::{Error, Result},
    import::text::Text,
    json::Json,
};

/// An instance, with its answer if that is known.
#[derive(Clone)]
pub(crate) struct TestCase {
    pub case: Case,
    pub expected: Option<Json>,
    /// Where it comes from, such as `cases.jsonl, line 3`.
    pub origin: String,
}

/// The cases of one text, and any assumption made in reading them that the user should hear of.
pub(crate) struct Reading {
    pub cases: Vec<TestCase>,
    pub note: Option<String>,
}

/// A case as JSON text, not yet validated by its problem.
struct Draft {
    line: usize,
    instance: String,
    expected: Option<String>,
}

/// Reads every case of `text`. `order` names the keys that bare values stand for.
pub(crate) fn read(problem: &ProblemEntry, text: &Text, order: Option<&str>) -> Result<Reading> {
    let mut cases = Vec::new();
    let mut admit = |draft: Draft| {
        let fault = |cause: String| Error::at_line(&text.origin, draft.line, cause);
        let case = (problem.parse_case)(&draft.instance).map_err(fault)?;
        let expected = draft.expected.as_deref().map(problem.parse_answer).transpose();
        let expected = expected.map_err(|cause| fault(format!("expected answer: {cause}")))?;
        cases.push(TestCase {
            case,
            expected,
            origin: format!("{}, line {}", text.origin, draft.line),
        });
        Ok(())
    };
    let is_json_only = problem.fields.is_empty();
    let bare = (is_json_only || text.may_be_json()).then(|| text.uncommented());
    let note = if let Some(bare) =
        bare.filter(|bare| is_json_only || json_cases::looks_like(&bare.content))
    {
        json_cases::each_draft(&bare, admit)?;
        None
    } else {
        text.limit_size(16, "pasted text. Write the cases as JSON")?;
        let (drafts, note) = pasted::drafts(text, problem.fields, order)?;
        drafts.into_iter().try_for_each(&mut admit)?;
        note
    };
    if cases.is_empty() {
        return Err(Error::in_file(&text.origin, "it holds no case"));
    }
    Ok(Reading { cases, note })
}

/// The instances that the report draws.
pub(crate) fn examples(problem: &ProblemEntry) -> Vec<TestCase> {
    let examples = (problem.examples)().into_iter();
    examples.map(|(title, case)| TestCase { case, expected: None, origin: title.into() }).collect()
}

/// One line of a cases file.
pub(crate) fn line(input: &Json, expected: Option<&Json>) -> String {
    match (expected, input.text().strip_suffix('}')) {
        (Some(expected), Some("{")) => format!("{{\"expected\":{expected}}}"),
        (Some(expected), Some(open)) => format!("{open},\"expected\":{expected}}}"),
        _ => input.to_string(),
    }
}
