//! Keeps one side of a comparison from running the code of the working tree.
//!
//! A side runs in a copy of its revision. But `PATH`, `PYTHONPATH`, an editable install or any absolute path can
//! lead back to the working tree, and both sides would then be the same code. So the side's files are mounted
//! in place of the working tree. Where the system forbids that, we look for such a way back, and refuse to go on.

mod reads;
mod view;

use std::{
    fs,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use crate::{
    error::{Error, Result},
    toolchain::git::{Commit, Repository},
    worker::{Entrance, Namespace, guard},
};

pub(super) struct Isolation {
    repository: Repository,
    /// The files of the working tree that differ from the side's.
    changed: Vec<PathBuf>,
    label: String,
    /// With the folder that holds what it shows.
    mounted: Option<(Namespace, TempDir)>,
}

impl Isolation {
    /// For a side whose files are in `copy`. Without a commit they are those of the working tree. It can
    /// still reach the `needed` paths, even if they lie in a folder of built programs.
    pub fn new(
        repository: &Repository,
        commit: Option<&Commit>,
        copy: &Path,
        needed: &[&Path],
    ) -> Result<Self> {
        let changed = commit.map(|commit| repository.changed_since(commit)).transpose()?;
        let label = commit.map_or("the working tree".into(), |commit| commit.label.clone());
        let ignored = repository.ignored()?;
        let mount = || {
            let scratch = guard::temporary_folder().ok()?;
            let root = scratch
                .path()
                .canonicalize()
                .ok()
                .filter(|own| !own.starts_with(&repository.top))?;
            let [view, real] = ["view", "real"].map(|name| root.join(name));
            let is_needed = |path: &Path| needed.iter().any(|own| own.starts_with(path));
            let is_shown = |name: &&PathBuf| {
                let path = repository.top.join(name);
                is_needed(&path) || !view::holds_built_code(&path)
            };
            let shown: Vec<&Path> = ignored.iter().filter(is_shown).map(PathBuf::as_path).collect();
            fs::create_dir(&real).ok()?;
            view::lay_out(&view, &copy.canonicalize().ok()?, &real, &shown).ok()?;
            let namespace = Namespace::new(&[[&repository.top, &real], [&view, &repository.top]]);
            Some((namespace.ok()?, scratch))
        };
        let (repository, changed) = (repository.clone(), changed.unwrap_or_default());
        Ok(Self { mounted: mount(), repository, changed, label })
    }

    /// `None` if the side sees the working tree as it is.
    pub fn entrance(&self) -> Option<Entrance> {
        self.mounted.as_ref().map(|(namespace, _)| namespace.entrance())
    }

    /// For `work` that goes through the [`entrance`](Self::entrance), if there is one.
    #[cfg(feature = "fit")]
    pub fn guarding<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<T> {
        if self.mounted.is_some() { work() } else { self.watching(work) }
    }

    /// Does `work`, and fails if that has used a file of the working tree that differs from the side's own.
    /// An editor may read one too, so it must happen twice.
    pub fn watching<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<T> {
        let top = &self.repository.top;
        let (result, read) = reads::during(top, &self.changed, &mut work);
        if read.is_none() || result.is_err() {
            return result;
        }
        match reads::during(top, &self.changed, &mut work) {
            (result, None) => result,
            (_, Some(file)) => Err(Error::Usage(format!(
                "{} uses {} of the working tree, so both sides would run the same code. An absolute path leads there, \
                 perhaps in PATH, PYTHONPATH or an editable install. Use a relative path",
                self.label,
                file.display()
            ))),
        }
    }
}
