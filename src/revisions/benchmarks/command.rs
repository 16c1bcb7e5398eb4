//! A user's command, as a suite. Each side runs it in a fresh copy of its files, so neither can use
//! what the other has built.

use std::{
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::{go, source::Source};
use crate::{
    commands::suite::{Job, Suite},
    error::{Error, Result, excerpt},
    executor::Call,
    progress::Progress,
    revisions::isolation::Isolation,
    toolchain::git::{Commit, Repository},
    worker::guard,
};

/// Settings that make pytest-benchmark and Google Benchmark brief, unless the user has set their times.
const PYTEST_TIME: &str = "--benchmark-max-time";
const PYTEST_SECONDS: &str = "0.02";
const PYTEST_FILES: [&str; 7] = [
    "pytest.ini",
    ".pytest.ini",
    "pytest.toml",
    ".pytest.toml",
    "pyproject.toml",
    "tox.ini",
    "setup.cfg",
];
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
        require_command(run)?;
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
        let isolate = || Isolation::new(&self.repository, commit, &tree, &[]);
        let call = |command: &str, isolation: &Isolation| {
            if isolation.entrance().is_none() {
                self.require_relative_paths(command, &tree)?;
            }
            let call = Call::new(format!("`{}` in a copy of {label}", excerpt(command)), &folder);
            let entrance = isolation.entrance().unwrap_or_default();
            Ok::<_, Error>(Call { entrance, ..call }.setting("CARGO_TARGET_DIR", target.clone()))
        };
        let mut isolation = isolate()?;
        if let Some(build) = self.build {
            let build = call(build, &isolation)?.in_shell(build);
            isolation.guarding(|| build.output())?;
            // What it has built belongs among this side's files.
            isolation = isolate()?;
        }
        let run = &call(self.run, &isolation)?;
        let (jobs, linker) = if let Some(flags) = go::flags(self.run) {
            isolation.guarding(|| go::jobs(run, flags, (&folder, scratch.path())))?
        } else {
            let job = job(run, self.run, &tree);
            if isolation.entrance().is_none() && commit.is_some() {
                isolation.watching(|| job.ways[0].output().or_else(|_| job.ways[1].output()))?;
            }
            (vec![job], None)
        };
        Ok(vec![Suite {
            name: "run".into(),
            jobs: Ok(jobs),
            linker,
            _needs: Box::new((isolation, scratch)),
        }])
    }
}

/// A command as it stands in the working directory, for a race. Unless it is to be run `whole`, the benchmarks
/// that it prints are kept short.
pub(super) fn here(command: &str, is_whole: bool) -> Result<Suite> {
    require_command(command)?;
    let here = &env::current_dir().map_err(Error::io("find the working directory".into()))?;
    let scratch =
        guard::temporary_folder().map_err(Error::io("create a temporary folder".into()))?;
    let call = &Call::new(format!("`{}`", excerpt(command)), here);
    let (jobs, linker) = match go::flags(command) {
        _ if is_whole => (vec![Job::whole(vec![call.in_shell(command)])], None),
        Some(flags) => go::jobs(call, flags, (here, scratch.path()))?,
        None => (vec![job(call, command, here)], None),
    };
    Ok(Suite { name: command.into(), jobs: Ok(jobs), linker, _needs: Box::new(scratch) })
}

fn require_command(run: &str) -> Result<()> {
    match run.trim() {
        "" => Err(Error::Usage("--run needs a command".into())),
        _ => Ok(()),
    }
}

/// It is run briefly if it allows that, and otherwise as it stands.
fn job(call: &Call, command: &str, tree: &Path) -> Job {
    let plain = call.in_shell(command);
    let google = env::var_os("BENCHMARK_MIN_TIME").unwrap_or(GOOGLE_SECONDS.into());
    let brief = (plain.clone().setting("PYTEST_ADDOPTS", Some(pytest_flags(tree))))
        .setting("BENCHMARK_MIN_TIME", Some(google));
    Job::whole(vec![brief, plain])
}

/// Flags from the environment outrank those of a file, so ours are left out where a file sets the time.
fn pytest_flags(tree: &Path) -> OsString {
    let files = WalkDir::new(tree).into_iter().flatten();
    let mut settings =
        files.filter(|entry| PYTEST_FILES.iter().any(|name| entry.file_name() == *name));
    let is_set = settings
        .any(|entry| fs::read_to_string(entry.path()).is_ok_and(|text| text.contains(PYTEST_TIME)));
    let time = if is_set { String::new() } else { format!("{PYTEST_TIME}={PYTEST_SECONDS} ") };
    let mut flags = OsString::from(time + "--benchmark-name=long ");
    flags.push(env::var_os("PYTEST_ADDOPTS").unwrap_or_default());
    flags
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
