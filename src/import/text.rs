//! Users' files as text, whichever way their editor saved them.

use std::{fs::File, io::Read, path::Path};

use super::encoding;

use crate::error::{Error, Result};

pub(crate) const MOST_MIB: u64 = 64;
pub(crate) const MOST_NESTING: usize = 64;

/// A text with `\n` line ends, and what to call it in messages.
pub(crate) struct Text {
    pub origin: String,
    pub content: String,
}

impl Text {
    pub fn new(origin: &str, content: &str) -> Self {
        let content = content.replace("\r\n", "\n").replace('\r', "\n");
        Self { origin: origin.into(), content: content.trim_start_matches('\u{feff}').into() }
    }

    /// The same text with comment lines and Markdown fences blanked, as JSON is often passed on with them.
    pub fn uncommented(&self) -> Self {
        let lines = self.content.split_inclusive('\n');
        let content =
            lines.map(|line| if is_comment(line) { "\n" } else { line }).collect::<String>();
        Self { origin: self.origin.clone(), content: content.trim_end().into() }
    }

    /// Whether it opens with a bracket, after any comments. This looks no further than it must.
    pub fn may_be_json(&self) -> bool {
        let mut lines = self.content.trim_start().lines().map(str::trim_start);
        lines
            .find(|line| !line.is_empty() && !is_comment(line))
            .is_some_and(|line| line.starts_with(['{', '[']))
    }

    /// A lower limit, for a `kind` of text that takes many times its size to read.
    pub fn limit_size(&self, most_mib: usize, kind: &str) -> Result<()> {
        if self.content.len() > most_mib << 20 {
            let cause = format!("it is larger than the limit of {most_mib} MiB for {kind}");
            return Err(Error::in_file(&self.origin, cause));
        }
        Ok(())
    }

    /// Refuses JSON whose brackets nest too deep, even under a key that is ignored.
    pub fn limit_nesting(&self) -> Result<()> {
        let (mut depth, mut line, mut is_quoted) = (0_usize, 1, false);
        let mut bytes = self.content.bytes();
        while let Some(byte) = bytes.next() {
            match (byte, is_quoted) {
                (b'\n', _) => (line, is_quoted) = (line + 1, false),
                (b'"', _) => is_quoted = !is_quoted,
                (b'\\', true) => drop(bytes.next()),
                (b'[' | b'{', false) => depth += 1,
                (b']' | b'}', false) => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > MOST_NESTING {
                let cause = format!("brackets nest deeper than the limit of {MOST_NESTING}");
                return Err(Error::at_line(&self.origin, line, cause));
            }
        }
        Ok(())
    }

    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Self::decode("standard input", std::io::stdin().lock());
        }
        let file = File::open(path).map_err(Error::file("read", path))?;
        Self::decode(&path.display().to_string(), file)
    }

    pub fn decode(origin: &str, source: impl Read) -> Result<Self> {
        let bytes = at_most(origin, source, MOST_MIB)?;
        let (content, name, is_damaged) = encoding::decode(&bytes);
        if is_damaged {
            let before = content.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let cause = format!("this is not valid {name}. Save the file as UTF-8");
            return Err(Error::at_line(origin, before.matches('\n').count() + 1, cause));
        }
        Ok(Self::new(origin, &content))
    }
}

/// Without the characters that a web page has and nobody can see. Its other spaces become plain ones.
pub(crate) fn with_plain_spaces(text: &str) -> String {
    let plain = text.chars().filter_map(|character| match character {
        '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}' => None,
        space if space.is_whitespace() && !space.is_ascii() => Some(' '),
        other => Some(other),
    });
    plain.collect()
}

pub(crate) fn read_bytes(path: &Path, most_mib: u64) -> Result<Vec<u8>> {
    at_most(
        &path.display().to_string(),
        File::open(path).map_err(Error::file("read", path))?,
        most_mib,
    )
}

fn at_most(origin: &str, source: impl Read, most_mib: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take((most_mib << 20) + 1)
        .read_to_end(&mut bytes)
        .map_err(Error::io(format!("read {origin}")))?;
    if bytes.len() as u64 > most_mib << 20 {
        return Err(Error::in_file(
            origin,
            format!("it is larger than the limit of {most_mib} MiB"),
        ));
    }
    Ok(bytes)
}

/// A program may print any bytes, and JSON holds only text. One that is no UTF-8 travels as the
/// private-use character this far above it.
const STRAY_BYTES: u32 = 0x10_ff00;

pub(crate) fn from_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(
            chunk
                .invalid()
                .iter()
                .filter_map(|&byte| char::from_u32(STRAY_BYTES + u32::from(byte))),
        );
    }
    text
}

pub(crate) fn to_bytes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for part in text.split_inclusive(|c| u32::from(c) >= STRAY_BYTES) {
        let stray =
            part.chars().next_back().and_then(|last| u32::from(last).checked_sub(STRAY_BYTES));
        bytes.extend_from_slice(&part.as_bytes()[..part.len() - stray.map_or(0, |_| 4)]);
        bytes.extend(stray.map(|byte| byte as u8));
    }
    bytes
}

fn is_comment(line: &str) -> bool {
    ["```", "//", "#"].iter().any(|mark| line.trim_start().starts_with(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "m = 2\r\n输出\r";
        let wide = |bytes: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            wide(u16::to_le_bytes, &marked),
            wide(u16::to_be_bytes, &marked),
        ] {
            assert_eq!(Text::decode("f", &bytes[..]).unwrap().content, "m = 2\n输出\n");
        }
    }

    #[test]
    fn another_encoding_is_refused_with_its_line() {
        let error = Text::decode("f", &b"ok\ncaf\xe9"[..]).err().unwrap();
        assert!(error.to_string().starts_with("f, line 2: this is not valid UTF-8"));
    }
}
