//! A JSON value kept as its text.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use serde_value::Value;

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
        let raw = raw.expect("instances and answers must be serializable as JSON");
        // serde_json writes null for a number that is not finite.
        if raw.get().contains("null")
            && let Ok(mut tree) = serde_value::to_value(value)
            && replace(&mut tree, &spell)
        {
            return Self::of(&tree);
        }
        Self(raw.into())
    }

    pub fn text(&self) -> &str {
        self.0.get()
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        parse(self.text())
    }
}

/// Reads a value. The message has no position, as the text is usually a fragment of some larger file.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| cause(&error))
}

/// The same, with a message that names the key at fault. That is slow.
pub(crate) fn parse_traced<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|traced| {
        match traced.path().iter().next() {
            Some(_) => format!("{}: {}", traced.path(), cause(traced.inner())),
            None => cause(traced.inner()),
        }
    })?;
    reader.end().map(|()| value).map_err(|error| cause(&error))
}

/// An instance or an answer, which may hold numbers that are not finite. This compiles three readers
/// for `T`, so it is not for our own large types.
pub(crate) fn parse_typed<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let with_spelled_numbers = |error| {
        let tree =
            SPELLED.iter().any(|(word, _)| text.contains(word)).then(|| serde_json::from_str(text));
        let Some(Ok(mut tree)) = tree else { return Err(error) };
        replace(&mut tree, &unspell);
        tree.deserialize_into().or(Err(error))
    };
    serde_json::from_str(text)
        .or_else(with_spelled_numbers)
        .or_else(|_: serde_json::Error| parse_traced(text))
}

/// JSON has no such numbers, so they travel as these strings.
const SPELLED: [(&str, f64); 3] =
    [("Infinity", f64::INFINITY), ("-Infinity", f64::NEG_INFINITY), ("NaN", f64::NAN)];

fn spell(value: &Value) -> Option<Value> {
    let number = match *value {
        Value::F32(number) => number.into(),
        Value::F64(number) => number,
        _ => return None,
    };
    let is_it = |other: f64| other == number || (other.is_nan() && number.is_nan());
    SPELLED.iter().find(|(_, other)| is_it(*other)).map(|(word, _)| Value::String(word.to_string()))
}

fn unspell(value: &Value) -> Option<Value> {
    let Value::String(text) = value else { return None };
    SPELLED.iter().find(|(word, _)| word == text).map(|&(_, number)| Value::F64(number))
}

/// Replaces each leaf for which `by` has a replacement, and returns whether there was one.
fn replace(tree: &mut Value, by: &dyn Fn(&Value) -> Option<Value>) -> bool {
    match tree {
        Value::Option(Some(inner)) | Value::Newtype(inner) => replace(inner, by),
        Value::Seq(items) => {
            items.iter_mut().map(|item| replace(item, by)).filter(|&was| was).count() > 0
        }
        Value::Map(members) => {
            members.values_mut().map(|item| replace(item, by)).filter(|&was| was).count() > 0
        }
        leaf => by(leaf).map(|new| *leaf = new).is_some(),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_is_not_finite_comes_back() {
        type Answer = (Vec<f64>, Option<f32>, Option<f64>);
        let json =
            Json::of(&(vec![1.5, f64::INFINITY, f64::NEG_INFINITY], Some(f32::NAN), None::<f64>));
        assert_eq!(json.text(), r#"[[1.5,"Infinity","-Infinity"],"NaN",null]"#);
        assert_eq!(Json::of(&parse_typed::<Answer>(json.text()).unwrap()), json);
        assert_eq!(parse_typed::<String>(r#""NaN""#).unwrap(), "NaN");
        assert!(parse_typed::<u64>(r#""Infinity""#).is_err());
    }
}
