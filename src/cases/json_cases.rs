//! Cases as JSON Lines, as a JSON array, or as one object.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Draft;
use crate::{
    error::{Error, Result, excerpt},
    json,
    text_file::Text,
};

/// Whether the text opens with an object, or with an array of them. A pasted case may open with a
/// list too, but of strings.
pub(super) fn looks_like(content: &str) -> bool {
    let content = content.trim_start();
    let inner = content.strip_prefix('[').map_or(content, str::trim_start);
    let is_object = inner.strip_prefix('{').is_some_and(|rest| {
        let first_key = rest.split([',', '}']).next().unwrap_or_default();
        first_key.contains(':') || rest.trim_end() == "}"
    });
    is_object || (inner.trim_end() == "]" && inner != content)
}

pub(super) fn drafts(text: &Text) -> Result<Vec<Draft>> {
    #[derive(Deserialize)]
    struct Answer {
        expected: Option<Box<RawValue>>,
    }

    let content = text.content.as_str();
    let malformed = |error: serde_json::Error| {
        let cause = format!("not valid JSON at column {}: {}", error.column(), json::cause(&error));
        Error::at_line(&text.origin, error.line(), cause)
    };
    let mut values = Vec::new();
    for value in serde_json::Deserializer::from_str(content).into_iter::<&RawValue>() {
        let value = value.map_err(malformed)?;
        if value.get().starts_with('[') {
            values.extend(serde_json::from_str::<Vec<&RawValue>>(value.get()).map_err(malformed)?);
        } else {
            values.push(value);
        }
    }

    let (mut line, mut counted) = (1, 0);
    let drafts = values.into_iter().map(RawValue::get).map(|object| {
        // Each value is a slice of `content`, so its address gives its position.
        let offset = object.as_ptr().addr() - content.as_ptr().addr();
        line += content[counted..offset].matches('\n').count();
        counted = offset;
        let fault = |cause: String| Error::at_line(&text.origin, line, cause);
        if !object.starts_with('{') {
            return Err(fault(format!("a case must be a JSON object, not {}", excerpt(object))));
        }
        let Answer { expected } = json::parse(object).map_err(fault)?;
        Ok(Draft { line, instance: object.into(), expected: expected.map(|raw| raw.get().into()) })
    });
    drafts.collect()
}
