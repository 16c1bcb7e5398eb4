//! Problems that come from a folder: of programs, of functions, or an ICPC problem package.

mod case;
mod files;
mod inputs;
mod manifest;
mod package;
mod plain;
mod tool;

use std::path::Path;

pub(crate) use files::{Folder, SolverFile};
#[cfg(any(test, fuzzing))]
pub(crate) use manifest::try_manifest;

use crate::{error::Result, progress::Progress};

/// The problem, still without its solvers.
pub(crate) fn open(path: &Path, progress: &dyn Progress) -> Result<Folder> {
    if path.join("problem.yaml").is_file() {
        package::open(path, progress)
    } else {
        plain::open(path, progress)
    }
}
