//! Counts the work of the changed rows on both sides, and joins that to the diff.

use std::path::Path;

use crate::{
    commands::compare::{NEW, OLD, Options, Revisions, why},
    error::{Error, Result},
    results::{Comparison, Place, WorkByLine},
    toolchain::{
        cargo::Project,
        git::{Commit, Repository},
    },
};

/// A failure here leaves the verdicts as they are, and is only noted.
pub(crate) fn explain(
    result: &mut Comparison,
    (repository, revisions): (&Repository, &dyn Revisions),
    (old, new): (&Commit, Option<&Commit>),
    insists: bool,
    options: Options,
) {
    let places = why::rows(result);
    let mut attempt = || {
        let rows: Vec<_> = places.iter().map(|&place| &result.rows[place]).collect();
        let before = revisions.count((OLD, Some(old)), &rows, insists, options)?;
        let after = revisions.count((NEW, new), &rows, insists, options)?;
        places.iter().zip(before.into_iter().zip(after)).try_for_each(|(&place, work)| {
            why::explain(&mut result.rows[place], &work.into(), &mut |file| {
                repository.edits(old, new, file)
            })
        })
    };
    if !places.is_empty() {
        result.not_counted = attempt().err().map(|error| error.to_string());
    }
}

/// The build of `project` that counts.
pub(super) fn counting(project: &Project, insists: bool) -> Result<Project> {
    match insists || project.is_quick_to_build() {
        true => Ok(project.counting()),
        false => {
            Err(Error::Usage("that takes another build of each side. Pass --lines for it".into()))
        }
    }
}

/// Names each file from the top of the repository. `own` is the solver's file, and the others are named from
/// `folder`. The `tops` are those of the repository and of its copies. Lines outside all of them are left out.
pub(super) fn from_top(
    work: WorkByLine,
    (folder, own): (&Path, &Path),
    tops: &[&Path],
) -> WorkByLine {
    let renamed = work.into_iter().filter_map(|(Place { file, line }, steps)| {
        let path = file.map_or(own.into(), |file| folder.join(file));
        // The file may be gone from the working tree.
        let path = path.canonicalize().unwrap_or(path);
        let inside = tops.iter().find_map(|top| path.strip_prefix(top).ok())?;
        Some((Place { file: Some(inside.display().to_string()), line }, steps))
    });
    renamed.collect()
}
