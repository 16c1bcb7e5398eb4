//! A user's command, as a suite. Each side runs it in a fresh copy of its files, so neither can use
//! what the other has built.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
};

use super::{go, source::Source};
use crate::{
    commands::compare::benchmarks::{Job, Suite},
    executor::Call,
};
use crate::{
    error::{Error, Result, excerpt},
    progress::Progress,
    toolchain::git::{Commit, Repository},
    worker::guard,
};

/// Settings that make pytest-benchmark and Google Benchmark brief. The user's own come later, and win.
const PYTEST_FLAGS: &str = "--benchmark-max-time=0.02 --benchmark-name=long ";
const GOOGLE_SECONDS: &str = "0.02";

pub(super) struct Commands<'a> {
    repository: Repository,
    /// From the top of the repository to the working directory.
    inside: PathBuf,
    run: &'a str,
    build: Option<&'a str>,
}

impl<'a> Commands<'a> {
    pub fn new(run: &'a str, build: Option<&'a str>) -> Result<Self> {
        if run.trim().is_empty() {
            return Err(Error::Usage("--run needs a command".into()));
        }
        let here = Path::new(".")
            .canonicalize()
            .map_err(Error::io("find the working directory".into()))?;
        let repository = Repository::around(&here)?;
        let inside = here.strip_prefix(&repository.top).unwrap_or(Path::new("")).into();
        Ok(Self { repository, inside, run, build })
    }

    /// A path that leads back into the working tree would give both sides the same code.
    fn require_relative_paths(&self, command: &str, tree: &Path) -> Result<()> {
        let top = self.repository.top.to_string_lossy();
        for rest in command.split(&*top).skip(1) {
            let rest =
                rest.split([' ', '\'', '"', ';', '&', '|', ')', ':']).next().unwrap_or_default();
            if rest.is_empty()
                || rest.strip_prefix('/').is_some_and(|inside| tree.join(inside).exists())
            {
                return Err(Error::Usage(format!(
                    "`{top}{rest}` would be the same on both sides. Give its path from the working directory"
                )));
            }
        }
        Ok(())
    }
}

impl Source for Commands<'_> {
    fn repository(&self) -> &Repository {
        &self.repository
    }

    fn build(
        &self,
        _: usize,
        commit: Option<&Commit>,
        label: &str,
        progress: &dyn Progress,
    ) -> Result<Vec<Suite>> {
        progress.begin(&format!("build {label}"), 0);
        let scratch =
            guard::temporary_folder().map_err(Error::io("create a temporary folder".into()))?;
        let tree = scratch.path().join(self.repository.top.file_name().unwrap_or("tree".as_ref()));
        match commit {
            Some(commit) => self.repository.export(commit, &tree, &|_| ())?,
            None => self.repository.copy_working_tree(&tree)?,
        }
        let folder = tree.join(&self.inside);
        if !folder.is_dir() {
            return Err(Error::Usage(format!("git has no files of {label} in this folder")));
        }
        let target = cargo_target(&folder, &tree);
        let call = |command: &str| {
            Call::new(format!("`{}` in a copy of {label}", excerpt(command)), &folder)
                .setting("CARGO_TARGET_DIR", target.clone())
                .setting("PYTHONPATH", Some(python_path(&folder, &tree)))
        };
        if let Some(build) = self.build {
            self.require_relative_paths(build, &tree)?;
            call(build).in_shell(build).output()?;
        }
        self.require_relative_paths(self.run, &tree)?;

        let (jobs, linker) = if let Some(flags) = go::flags(self.run) {
            go::jobs(&call(self.run), flags, (&folder, scratch.path()))?
        } else {
            let plain = call(self.run).in_shell(self.run);
            let mut pytest = OsString::from(PYTEST_FLAGS);
            pytest.push(env::var_os("PYTEST_ADDOPTS").unwrap_or_default());
            let google = env::var_os("BENCHMARK_MIN_TIME").unwrap_or(GOOGLE_SECONDS.into());
            let brief = plain
                .clone()
                .setting("PYTEST_ADDOPTS", Some(pytest))
                .setting("BENCHMARK_MIN_TIME", Some(google));
            (vec![Job { name: None, ways: vec![brief, plain] }], None)
        };
        Ok(vec![Suite { name: "run".into(), jobs: Ok(jobs), linker, _tree: Some(scratch) }])
    }
}

/// In a target folder that both sides share, Cargo would take one's build for the other's. So where
/// its configuration names one outside the tree, this is used instead.
fn cargo_target(folder: &Path, tree: &Path) -> Option<OsString> {
    let ask = Call::new(String::new(), folder).setting("CARGO_TARGET_DIR", None);
    let answer =
        ask.with("cargo metadata --no-deps --format-version=1".split(' ')).output().ok()?;
    let target = cargo_metadata::MetadataCommand::parse(answer).ok()?.target_directory;
    (!target.starts_with(tree.canonicalize().ok()?)).then(|| tree.join("target").into())
}

/// This side's packages come first, or an editable install would give both sides the working tree's.
fn python_path(folder: &Path, tree: &Path) -> OsString {
    let own = [folder, tree].into_iter().flat_map(|root| [root.into(), root.join("src")]);
    let given = env::var_os("PYTHONPATH").unwrap_or_default();
    let given = env::split_paths(&given).filter(|path| !path.as_os_str().is_empty());
    env::join_paths(own.chain(given)).unwrap_or_default()
}
