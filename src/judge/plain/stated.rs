//! Has a folder's statement say what its problem.toml does not.

use std::path::{Path, PathBuf};

use super::{
    contents::has_tests,
    manifest::Manifest,
    names::{Role, role_by_name},
};
use crate::{
    catalog::{Schema, TestCase},
    error::Result,
    import::{json_cases::Draft, text::Text},
    judge::{
        files,
        languages::{self, Source},
        statement,
    },
    progress::Progress,
};

pub(super) struct Examples {
    pub path: PathBuf,
    text: Text,
    drafts: Vec<Draft>,
}

/// The files that may be solutions. Those of other roles have functions too.
pub(in crate::judge) fn solutions_in(paths: &[PathBuf]) -> Vec<Source> {
    let own = paths.iter().filter(|path| {
        matches!(role_by_name(path), Role::Solver | Role::Reference) && !files::is_header(path)
    });
    own.flat_map(|path| languages::read(path)).collect()
}

/// The manifest with what the statement says, and its examples. A signature or a format in the manifest leaves the statement unread.
pub(super) fn read(
    folder: &Path,
    paths: &[PathBuf],
    manifest: Manifest,
    progress: &dyn Progress,
) -> Result<(Manifest, Option<Examples>)> {
    // A folder of programs may keep the statement of its contest. Its samples then have answers.
    let inputs = || paths.iter().filter(|path| files::has_extension(path, &["in"]));
    let has_samples = inputs().any(|path| files::beside(path, &["ans", "out"]).is_some());
    let Some(path) =
        statement::find(folder, paths).filter(|_| !manifest.describes_inputs() && !has_samples)
    else {
        return match manifest.read_as.values().next() {
            Some(own) => {
                Err(manifest.fault(own.span(), "this is for a statement, and none is read here"))
            }
            None => Ok((manifest, None)),
        };
    };
    let solutions = solutions_in(paths);
    let read_as: Vec<[&str; 2]> =
        manifest.read_as.iter().map(|(words, own)| [&**words, own.get_ref()]).collect();
    let read =
        Text::read(path).and_then(|text| Ok((statement::read(&text, &solutions, &read_as)?, text)));
    let are_functions = read
        .as_ref()
        .is_ok_and(|(reading, _)| solutions.iter().all(|own| reading.is_declared_by(own)));
    if paths.iter().any(|path| has_tests(path)) && !are_functions {
        return Ok((manifest, None));
    }
    let has_cases = |path: &PathBuf| {
        matches!(role_by_name(path), Role::Generator | Role::Interactor)
            || files::has_extension(path, &["jsonl"])
            || path.ends_with("examples.txt")
    };
    match read {
        Ok((reading, text)) => {
            progress.note(&format!("{} was read as{}", text.origin, reading.summary()));
            let manifest = manifest.with(
                &reading.to_toml(Some(&|key| manifest.sets(key))),
                &format!("what was read from {}", text.origin),
            )?;
            Ok((manifest, Some(Examples { path: path.clone(), text, drafts: reading.examples })))
        }
        Err(error) if paths.iter().any(has_cases) || !manifest.generators.is_empty() => {
            progress.note(&format!(
                "the solvers are taken to be programs, and this is left out: {error}"
            ));
            Ok((manifest, None))
        }
        Err(error) => Err(error),
    }
}

impl Examples {
    pub fn cases(self, schema: &Schema) -> Result<Vec<TestCase>> {
        let mut cases = schema.read(&self.text, Some(self.drafts))?.cases;
        for (number, test) in (1..).zip(&mut cases) {
            test.origin = format!("example {number} of {}", self.text.origin);
        }
        Ok(cases)
    }
}
