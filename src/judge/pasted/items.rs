//! Turns the text of one section into values, each with its key if it has one.

use crate::{error::excerpt, import::text::MOST_NESTING};

/// A sealed string has a private-use character this far above each of its bytes.
const SEALED: u32 = 0xf_0000;

pub(super) struct Item {
    pub line: usize,
    pub key: Option<String>,
    pub value: Value,
}

pub(super) enum Value {
    /// With whether it stood in quotes.
    One(String, bool),
    List(Vec<Value>),
}

/// A line number and what is wrong there.
pub(super) type LineError = (usize, String);

struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

/// The inside of a string, in a form that tidying the text around it leaves alone.
pub(super) fn seal(string: &str) -> String {
    string.bytes().filter_map(|byte| char::from_u32(SEALED + u32::from(byte))).collect()
}

/// A sealed string has the escapes of JSON.
fn unseal(word: &str) -> Result<String, String> {
    let bytes: Option<Vec<u8>> =
        word.chars().map(|c| u32::from(c).checked_sub(SEALED)?.try_into().ok()).collect();
    let string = bytes.map_or(word.into(), |bytes| String::from_utf8_lossy(&bytes).into_owned());
    if string == word || !string.contains('\\') {
        return Ok(string);
    }
    serde_json::from_str(&format!("\"{string}\"")).map_err(|_| {
        format!("`{}` has a backslash that begins no escape. Write it twice", excerpt(&string))
    })
}

pub(super) fn scan(text: &str, line: usize) -> Result<Vec<Item>, LineError> {
    let mut scanner = Scanner { rest: text, line };
    let mut items = Vec::new();
    while scanner.skip(",;") {
        let line = scanner.line;
        let first = scanner.value(0)?;
        scanner.skip("");
        items.push(match first {
            Value::One(key, _) if scanner.take(&['=', ':']) => {
                if !scanner.skip("") || scanner.rest.starts_with([',', ';']) {
                    return Err((line, format!("`{}` has no value", excerpt(&key))));
                }
                Item { line, key: Some(key), value: scanner.value(0)? }
            }
            value => Item { line, key: None, value },
        });
    }
    Ok(items)
}

impl<'a> Scanner<'a> {
    /// Passes over white space and `separators`. Returns whether anything is left.
    fn skip(&mut self, separators: &str) -> bool {
        let skipped = self.until(|c| !c.is_whitespace() && !separators.contains(c));
        self.line += skipped.matches('\n').count();
        !self.rest.is_empty()
    }

    fn until(&mut self, stop: impl Fn(char) -> bool) -> &'a str {
        let (before, after) = self.rest.split_at(self.rest.find(stop).unwrap_or(self.rest.len()));
        self.rest = after;
        before
    }

    fn take(&mut self, any_of: &[char]) -> bool {
        self.rest.strip_prefix(any_of).map(|rest| self.rest = rest).is_some()
    }

    fn value(&mut self, depth: usize) -> Result<Value, LineError> {
        let opened = self.line;
        if !self.take(&['[', '{', '(']) {
            let is_quoted = self.rest.starts_with(['"', '\'']);
            return self.word().map(|word| Value::One(word, is_quoted));
        }
        if depth == MOST_NESTING {
            return Err((opened, format!("lists nest deeper than the limit of {MOST_NESTING}")));
        }
        let mut words = Vec::new();
        while self.skip(",;") {
            if self.take(&[']', '}', ')']) {
                return Ok(Value::List(words));
            }
            words.push(self.value(depth + 1)?);
        }
        Err((opened, "a list is never closed".into()))
    }

    fn word(&mut self) -> Result<String, LineError> {
        for quote in ['"', '\''] {
            if self.take(&[quote]) {
                let word = self.until(|c| c == quote || c == '\n');
                return match self.take(&[quote]) {
                    true => unseal(word).map_err(|cause| (self.line, cause)),
                    false => Err((self.line, "a quotation mark is never closed".into())),
                };
            }
        }
        match self.until(|c| c.is_whitespace() || ",;=:[]{}()\"'".contains(c)) {
            "" => {
                let here = self.rest.lines().next().unwrap_or_default();
                Err((self.line, format!("expected a value at `{}`", excerpt(here))))
            }
            word => Ok(word.into()),
        }
    }
}
