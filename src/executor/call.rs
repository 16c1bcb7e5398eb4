//! One run of a project's own program, such as a build or a benchmark.

use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::TempDir;

use crate::{error::Error, worker::Entrance};

#[derive(Clone)]
pub(crate) struct Call {
    /// What it is to the user, as in "`make` in the working tree".
    pub about: String,
    pub words: Vec<OsString>,
    pub folder: PathBuf,
    /// A variable without a value is removed.
    pub variables: Vec<(&'static str, Option<OsString>)>,
    pub entrance: Entrance,
}

pub(crate) struct Printed {
    pub stdout: String,
    /// The end of it.
    pub stderr: String,
    pub elapsed: Duration,
    /// Whether something that it had started was still running at its end.
    pub has_left_work: bool,
    /// Where criterion and Google Benchmark have been told to store their results.
    pub stored: Option<TempDir>,
}

impl Printed {
    /// In the folder of stored results.
    pub const GOOGLE_FILE: &str = "google.json";
}

impl Call {
    /// No build and no run may take longer.
    pub const LIMIT: Duration = Duration::from_secs(30 * 60);

    /// It has no program yet: that is its first word.
    pub fn new(about: String, folder: &Path) -> Self {
        Self {
            about,
            words: Vec::new(),
            folder: folder.into(),
            variables: Vec::new(),
            entrance: Entrance::default(),
        }
    }

    pub fn with<W: AsRef<OsStr>>(&self, words: impl IntoIterator<Item = W>) -> Self {
        let mut call = self.clone();
        call.words.extend(words.into_iter().map(|word| word.as_ref().into()));
        call
    }

    pub fn in_shell(&self, command: &str) -> Self {
        self.with(if cfg!(windows) { ["cmd", "/C", command] } else { ["sh", "-c", command] })
    }

    pub fn setting(mut self, name: &'static str, value: Option<OsString>) -> Self {
        self.variables.push((name, value));
        self
    }

    /// The error for a run that has reached [`LIMIT`](Self::LIMIT).
    pub fn overran(&self) -> Error {
        let minutes = Self::LIMIT.as_secs() / 60;
        Error::Process(format!("{} took longer than the limit of {minutes} minutes", self.about))
    }
}
