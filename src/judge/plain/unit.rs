//! What the user has named as the problem: a folder, or one source in it.

use std::path::{Path, PathBuf};

use super::{contents, manifest::Manifest, names::Role, round::Round};
use crate::{
    catalog::Hints,
    error::{Error, Result},
    import::text::Text,
    judge::{files, statement},
    progress::{Progress, Silent},
};

pub(super) struct Unit<'a> {
    pub folder: &'a Path,
    pub manifest: Manifest,
    /// The files that belong to the problem.
    pub paths: Vec<PathBuf>,
    /// The files whose roles the command line gives.
    pub asked: Vec<(Role, &'a Path)>,
}

impl<'a> Unit<'a> {
    pub fn of(path: &'a Path, hints: &'a Hints, progress: &dyn Progress) -> Result<Self> {
        let path =
            path.strip_prefix("./").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path);
        let source = Some(path).filter(|own| own.is_file());
        let folder = files::home_of(path);
        let found = Manifest::find(folder);
        let manifest = found
            .as_ref()
            .map_or(Ok(Manifest::default()), |own| Manifest::read(&Text::read(own)?))?;
        let mut paths =
            contents::list(folder, &manifest, if source.is_some() { &Silent } else { progress })?;
        paths.retain(|own| Some(own) != found.as_ref());

        let is_described = found.is_some() || statement::find(folder, &paths).is_some();
        match (Round::of(folder, &paths).filter(|_| !is_described), source) {
            (Some(round), Some(source)) => paths = round.tests_of(source),
            (Some(round), None) => {
                let first = round.sources().remove(0);
                let cause = format!(
                    "its tests are named after its sources, so each may solve a problem of its own. Name one, such as {}. If they all solve one problem, add an empty problem.toml",
                    first.display()
                );
                return Err(Error::in_file(&folder.display().to_string(), cause));
            }
            (None, _) => {}
        }
        let asked = [
            (Role::Solver, source),
            (Role::Reference, hints.brute.as_deref()),
            (Role::Generator, hints.generator.as_deref()),
        ];
        let asked = asked.into_iter().filter_map(|(role, path)| Some((role, path?))).collect();
        Ok(Self { folder, manifest, paths, asked })
    }
}
