//! The problems in a folder that holds several, such as a learner's repository.

use std::path::{Path, PathBuf};

use super::{
    contents::{self, has_cases, has_tests, is_source},
    manifest::Manifest,
    names::{self, Role, role_by_name},
    round::Round,
};
use crate::{
    error::Result,
    judge::{files, statement},
    progress::{Progress, Silent},
};

/// The folders and the files that are each a problem. There are none if `folder` is one problem itself.
pub(in crate::judge) fn problems_in(
    folder: &Path,
    progress: &dyn Progress,
) -> Result<Vec<PathBuf>> {
    let mut left_out = Vec::new();
    let found = search(folder, &mut left_out)?.filter(|all| all != &[folder]).unwrap_or_default();
    let left_out: Vec<&PathBuf> = left_out.iter().filter(|_| !found.is_empty()).collect();
    contents::note_left_out(&left_out, "Only the files of a problem are judged", progress);
    Ok(found)
}

/// Whether a file in the folder itself says that it is one problem.
fn is_described(folder: &Path, own: &[PathBuf]) -> bool {
    Manifest::find(folder).is_some()
        || folder.join("problem.yaml").is_file()
        || statement::find(folder, own).is_some()
}

/// `None` if there is no problem in it. Sources that belong to none are added to `left_out`.
fn search(folder: &Path, left_out: &mut Vec<PathBuf>) -> Result<Option<Vec<PathBuf>>> {
    let (own, mut inner): (Vec<PathBuf>, Vec<_>) =
        files::entries(folder, 1)?.into_iter().partition(|path| path.is_file());
    if is_described(folder, &own) {
        return Ok(Some(vec![folder.into()]));
    }
    let is_helper = |path: &PathBuf| {
        is_source(path)
            && matches!(
                role_by_name(path),
                Role::Reference | Role::Generator | Role::Checker | Role::Interactor
            )
    };
    let has_data = |paths: &[PathBuf]| {
        paths.iter().any(|path| has_cases(path) || has_tests(path) || is_helper(path))
    };
    // A report, a build or the like holds no problem.
    inner.retain(|path| {
        !path.is_symlink() && (contents::mark_of(path).is_none() || is_described(path, &[]))
    });
    let (mut found, mut undescribed) = (Vec::new(), Vec::new());
    for path in inner.iter().filter(|_| !has_data(&own)) {
        match search(path, left_out)? {
            Some(mut problems) => found.append(&mut problems),
            None => undescribed.push(path),
        }
    }
    let has_solver = own.iter().any(|path| is_source(path) && !is_helper(path));
    let holds_data =
        |path: &&PathBuf| files::entries(path, usize::MAX).is_ok_and(|all| has_data(&all));
    // A solver with tests of its own is the problem, whatever else lies below it.
    if found.is_empty() || (has_solver && undescribed.iter().any(holds_data)) {
        let all = contents::list(folder, &Manifest::default(), &Silent)?;
        let is_problem = has_solver && has_data(&all);
        let round = Round::of(folder, &all).filter(|_| !own.iter().any(is_helper));
        return Ok(is_problem.then(|| round.map_or(vec![folder.into()], Round::sources)));
    }
    left_out.extend(own.into_iter().filter(|path| is_source(path)));
    // Beside other problems, a folder of sources was plainly meant to be one too.
    for path in undescribed {
        match files::entries(path, 1)?.iter().any(|own| is_source(own)) && !names::is_library(path)
        {
            true => found.push(path.clone()),
            false => left_out
                .extend(files::entries(path, usize::MAX)?.into_iter().filter(|own| is_source(own))),
        }
    }
    found.sort();
    Ok(Some(found))
}
