//! A JSON value kept as its text.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

/// An instance or an answer on its way between processes and files.
///
/// `serde_json::Value` would round a count such as 10^36 to a float. Text loses nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Json(Arc<RawValue>);

impl Json {
    /// Panics if the type cannot be written as JSON, which is a fault in its `Serialize`.
    pub fn of(value: &impl Serialize) -> Self {
        let raw = serde_json::value::to_raw_value(value);
        Self(raw.expect("instances and answers must be serializable as JSON").into())
    }

    pub fn text(&self) -> &str {
        self.0.get()
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        parse(self.text())
    }
}

/// Reads a value. The message names the key at fault but no position, as the text is usually a
/// fragment of some larger file.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| {
        // Tracking the path is slow, so it is done only on this second attempt.
        let mut reader = serde_json::Deserializer::from_str(text);
        match serde_path_to_error::deserialize::<_, T>(&mut reader) {
            Err(traced) if traced.path().iter().next().is_some() => {
                format!("{}: {}", traced.path(), cause(&error))
            }
            _ => cause(&error),
        }
    })
}

/// The message of a JSON error, without its position.
pub(crate) fn cause(error: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&position).to_string()
}

impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}
