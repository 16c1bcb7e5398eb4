//! A file of code, as its author saved it.

use std::path::{Path, PathBuf};

use regex::Regex;

use crate::{
    error::{Error, Result},
    import::text::read_bytes,
};

const MOST_MIB: u64 = 1;

#[derive(Clone)]
pub(crate) struct Source {
    pub path: PathBuf,
    /// What to call it in messages.
    pub origin: String,
    /// For a compiler that takes any bytes. Only UTF-16 has been converted.
    pub bytes: Vec<u8>,
    /// For a compiler that insists on UTF-8. Other bytes, as in a comment in GBK, have been replaced.
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = read_bytes(path, MOST_MIB)?;
        let (text, encoding, _) = encoding_rs::UTF_8.decode(&bytes);
        let text = text.into_owned();
        Ok(Self {
            path: path.canonicalize().map_err(Error::file("find", path))?,
            origin: path.display().to_string(),
            bytes: if encoding == encoding_rs::UTF_8 { bytes } else { text.clone().into() },
            text,
        })
    }

    /// Code of our own, which is in no folder.
    pub fn of(name: &str, text: &str) -> Self {
        Self {
            path: Path::new("/").join(name),
            origin: name.into(),
            bytes: text.into(),
            text: text.into(),
        }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// What the first group of `pattern` matches, each time.
    pub fn mentions(&self, pattern: &str) -> Vec<&str> {
        regex(pattern)
            .captures_iter(&self.text)
            .filter_map(|found| Some(found.get(1)?.as_str()))
            .collect()
    }

    pub fn fault(&self, cause: impl Into<String>) -> Error {
        Error::in_file(&self.origin, cause)
    }
}

pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}
