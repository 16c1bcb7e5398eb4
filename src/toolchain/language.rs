//! What a language must be able to do. Each is one folder under `languages`: a file and its driver.

use std::path::PathBuf;

use serde::Deserialize;

use super::source::Source;
use crate::{error::Result, import::cases::Type, worker::Launch};

/// What a build is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Build {
    /// Optimized, for timing.
    Plain,
    /// With the sanitizers or overflow checks of a judge.
    Strict,
    /// Counts its steps.
    Counting,
    /// A generator whose random choices are recorded and can be played back.
    Recording,
}

/// A function that a file defines.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Function {
    /// The classes and modules around it, from the outermost.
    pub owners: Vec<String>,
    pub name: String,
    /// Their names.
    pub parameters: Vec<String>,
    /// How many of the last parameters have a default.
    pub optional: usize,
    /// The call up to its arguments, where the language needs more than the names for that.
    #[serde(default)]
    pub callee: String,
    /// Each parameter as it is written.
    #[serde(default)]
    pub written: Vec<String>,
}

/// How a function is to be called.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub function: Function,
    pub arguments: Vec<Type>,
    pub result: Type,
    /// The argument that holds the answer afterwards, if none is returned.
    pub changes: Option<usize>,
}

/// One way to understand a file.
pub(crate) struct Dialect {
    pub language: &'static dyn Language,
    /// What to tell the user if the file is right this way, and wrong the usual way.
    pub doubt: &'static str,
    /// Whether it only imitates a toolchain that is not installed.
    pub is_imitation: bool,
}

pub(crate) trait Language: Sync {
    /// In lower case, the usual one first.
    fn extensions(&self) -> &'static [&'static str];

    /// Whether this kind of build differs from the plain one.
    fn has(&self, build: Build) -> bool {
        build == Build::Plain
    }

    /// Other ways to understand the file, if the extension leaves any open. The likeliest comes first.
    fn dialects(&self, _source: &Source) -> Result<Vec<Dialect>> {
        Ok(Vec::new())
    }

    /// The files that `source` may include or import. Those that do not exist are ignored.
    fn imports(&self, source: &Source) -> Vec<PathBuf>;

    /// The functions that have one of these names.
    fn functions(&self, source: &Source, names: &[String]) -> Result<Vec<Function>>;

    /// A driver that serves one function. `docs/developing.md` says what a driver reads and writes.
    fn driver(&self, source: &Source, call: &Call, build: Build) -> Result<Launch>;

    /// The file as a program of its own.
    fn program(&self, source: &Source, build: Build) -> Result<Launch>;

    /// A program that does nothing, to measure start-up with.
    fn empty_program(&self) -> &'static str;

    /// The parts of the files that `new` writes, each after a line `--- NAME`.
    fn template(&self) -> &'static str;

    /// All that `source` needs of the files near it.
    fn beside(&self, source: &Source) -> Vec<Source> {
        let mut found = vec![source.clone()];
        let mut next = 0;
        while let Some(imports) = found.get(next).map(|file| self.imports(file)) {
            for path in imports.iter().filter_map(|path| path.canonicalize().ok()) {
                if found.iter().all(|known| known.path != path) {
                    found.extend(Source::read(&path));
                }
            }
            next += 1;
        }
        found.split_off(1)
    }
}

impl Function {
    /// Such as `Solution.openLock`.
    pub fn label(&self) -> String {
        [&self.owners[..], std::slice::from_ref(&self.name)].concat().join(".")
    }
}

impl Call {
    /// For a driver that reads its instructions as JSON.
    pub fn to_json(&self, source: &Source) -> serde_json::Value {
        serde_json::json!({
            "owners": self.function.owners,
            "name": self.function.name,
            "types": self.arguments.iter().map(Type::to_string).collect::<Vec<_>>(),
            "changes": self.changes,
            "folder": source.folder().to_string_lossy(),
        })
    }

    pub fn uses(&self, kind: &Type) -> bool {
        self.arguments.iter().chain([&self.result]).any(|each| each.innermost() == kind)
    }
}
