//! Reads cases: JSON from a cases file, or text pasted from a judge's page.

mod json_cases;
mod pasted;
mod schema;
#[cfg(test)]
mod tests;
mod types;
mod unknown_keys;

pub(crate) use pasted::key_order;
use schema::Draft;
pub(crate) use schema::{Key, Parser, Recipe, Schema, TestCase};
pub(crate) use types::Type;
use unknown_keys::UnknownKeys;

use crate::{
    error::{Error, Result},
    import::text::Text,
    json::Json,
};

/// The cases of one text, and what was assumed or passed over in reading them.
pub(crate) struct Reading {
    pub cases: Vec<TestCase>,
    pub notes: Vec<String>,
}

/// Reads every case of `text`. `order` names the keys that bare values stand for.
pub(crate) fn read(schema: &Schema, text: &Text, order: Option<&str>) -> Result<Reading> {
    let (mut cases, mut notes, mut unknown) = (Vec::new(), Vec::new(), UnknownKeys::of(schema));
    let mut admit = |draft: Draft| {
        let fault = |cause: String| Error::at_line(&text.origin, draft.line, cause);
        let case = (schema.parse_case)(&draft.instance).map_err(fault)?;
        let expected = draft.expected.as_deref().map(&*schema.parse_answer).transpose();
        let expected = expected.map_err(|cause| fault(format!("expected answer: {cause}")))?;
        unknown.look_at(&draft, &case);
        cases.push(TestCase {
            case,
            expected,
            origin: format!("{}, line {}", text.origin, draft.line),
            recipe: None,
        });
        Ok(())
    };
    if schema.is_stdin && !(text.may_be_json() && text.content.contains("\"stdin\"")) {
        let (drafts, instance) =
            (pasted::program_drafts(text), |input| serde_json::json!({"stdin": input}).to_string());
        for (line, input, output) in drafts {
            admit(Draft {
                line,
                instance: instance(input),
                expected: output.map(|output| Json::of(&output).to_string()),
            })?;
        }
        return Ok(Reading { cases, notes });
    }
    let is_json_only = schema.keys.is_empty();
    let bare = (is_json_only || text.may_be_json()).then(|| text.uncommented());
    if let Some(bare) = bare.filter(|bare| is_json_only || json_cases::looks_like(&bare.content)) {
        json_cases::each_draft(&bare, admit)?;
    } else {
        text.limit_size(16, "pasted text. Write the cases as JSON")?;
        let drafts = pasted::drafts(text, schema, order, &mut notes)?;
        drafts.into_iter().try_for_each(&mut admit)?;
    }
    if cases.is_empty() {
        return Err(Error::in_file(&text.origin, "it holds no case"));
    }
    notes.extend(unknown.notes());
    Ok(Reading { cases, notes })
}

/// One line of a cases file.
pub(crate) fn line(input: &Json, expected: Option<&Json>) -> String {
    match (expected, input.text().strip_suffix('}')) {
        (Some(expected), Some("{")) => format!("{{\"expected\":{expected}}}"),
        (Some(expected), Some(open)) => format!("{open},\"expected\":{expected}}}"),
        _ => input.to_string(),
    }
}
