//! Builds a source once, in a folder that is named after all that goes into it.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::Command,
    sync::{Mutex, Once, PoisonError},
    time::Duration,
};

use super::language::Source;
use crate::{
    catalog::Build,
    error::{Error, Result},
    judge::{cache, files::regex},
    worker::{execute, guard},
};

pub(super) const BUILD_LIMIT: Duration = Duration::from_secs(300);
const SHOWN_LINES: usize = 40;

/// The path of a tool. `package` says what to install if there is none.
pub(super) fn find(
    tool: impl AsRef<OsStr>,
    package: &'static str,
    source: &Source,
) -> Result<PathBuf> {
    let tool = tool.as_ref();
    which::which(tool).map_err(|_| Error::Missing {
        origin: source.origin.clone(),
        tool: tool.to_string_lossy().into(),
        package,
    })
}

/// The name of a compiled build in its folder. All the layouts of a source share one folder.
pub(super) fn executable(build: Build) -> String {
    match build {
        Build::Shifted(shift) => format!("worker-{shift}"),
        _ => "worker".into(),
    }
}

/// The files of a build, and whatever else decides its result.
#[derive(Default)]
pub(crate) struct Recipe {
    files: Vec<(PathBuf, Vec<u8>)>,
    /// The part of the build's folder that the tools run in.
    home: PathBuf,
    key: DefaultHasher,
}

impl Recipe {
    /// It depends on all that `source` uses, and on what `tool` answers when it is asked for its version with `word`.
    pub(super) fn new(source: &Source, tool: &Path, word: &str) -> Result<Self> {
        let used: Vec<_> =
            source.uses()?.into_iter().map(|path| (fs::read(&path).ok(), path)).collect();
        Ok(Self::of_tool(tool, word)?.key(used))
    }

    /// The same, for what uses only files that come with the tool.
    pub(super) fn of_tool(tool: &Path, word: &str) -> Result<Self> {
        static VERSIONS: Mutex<BTreeMap<PathBuf, Result<String, String>>> =
            Mutex::new(BTreeMap::new());
        let mut versions = VERSIONS.lock().unwrap_or_else(PoisonError::into_inner);
        if !versions.contains_key(tool) {
            versions.insert(tool.into(), attempt(Command::new(tool).arg(word), &cache::builds()?)?);
        }
        Ok(Self::default().key((tool, &versions[tool])))
    }

    /// Copies what `source` uses, so that each relative path from it leads to the same file as before.
    pub(super) fn mirror(mut self, source: &Source) -> Result<Self> {
        let used = source.uses()?;
        let top =
            source.folder().ancestors().find(|top| used.iter().all(|path| path.starts_with(top)));
        let within =
            |path: &Path| path.strip_prefix(top.unwrap_or(path)).unwrap_or(path).to_path_buf();
        self.home = within(source.folder());
        for path in &used {
            self.files.push((within(path), fs::read(path).map_err(Error::file("read", path))?));
        }
        Ok(self)
    }

    pub fn key(mut self, part: impl Hash) -> Self {
        part.hash(&mut self.key);
        self
    }

    pub fn file(mut self, name: impl Into<PathBuf>, content: impl Into<Vec<u8>>) -> Self {
        self.files.push((self.home.join(name.into()), content.into()));
        self
    }

    /// The folder with the files and whatever `make` adds to them. It appears only when it is
    /// complete, so an interrupted build is never taken for a good one. One that has been damaged since is made again.
    pub fn make(mut self, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        self.files.hash(&mut self.key);
        let cache = cache::builds()?;
        let built = cache.join(format!("{:016x}", self.key.finish()));
        if cache::is_whole(&built) {
            cache::touch(&built);
            return Ok(built.join(self.home));
        }
        static TRIM: Once = Once::new();
        TRIM.call_once(|| cache::trim(&cache, cache::MOST_BYTES));
        let stage = || {
            let staging = tempfile::tempdir_in(&cache)?;
            guard::remove_at_end(staging.path());
            for (name, content) in &self.files {
                fs::create_dir_all(staging.path().join(name).parent().unwrap_or(&cache))?;
                fs::write(staging.path().join(name), content)?;
            }
            Ok(staging)
        };
        let staging = stage().map_err(Error::file("write to", &cache))?;
        make(&staging.path().join(&self.home))?;
        cache::seal(staging.path()).map_err(Error::file("write to", &cache))?;
        if !cache::is_whole(&built) {
            cache::remove(&built);
        }
        match fs::rename(staging.path(), &built) {
            Err(error) if !built.is_dir() => Err(Error::file("write", &built)(error)),
            _ => Ok(built.join(self.home)),
        }
    }

    /// The text that `ask` gives, which is kept like a build.
    pub(super) fn text(self, ask: impl FnOnce(&Path) -> Result<String>) -> Result<String> {
        let folder = self.make(|folder| {
            fs::write(folder.join("text"), ask(folder)?).map_err(Error::file("write to", folder))
        })?;
        fs::read_to_string(folder.join("text")).map_err(Error::file("read", &folder))
    }
}

/// Runs a tool in `folder`. Gives what it printed, or else its complaints.
pub(super) fn attempt(command: &mut Command, folder: &Path) -> Result<Result<String, String>> {
    let done = execute(command.current_dir(folder), b"", BUILD_LIMIT)?;
    let stdout = String::from_utf8_lossy(&done.stdout).into_owned();
    Ok(match done.status {
        Ok(status) if status.success() => Ok(stdout),
        Ok(_) => Err(stdout + &done.stderr),
        Err(stop) => Err(stop.to_string()),
    })
}

/// The same, with complaints as an error in the user's file.
pub(super) fn run(command: &mut Command, folder: &Path, source: &Source) -> Result<String> {
    attempt(command, folder)?.map_err(|complaints| refusal(command, &complaints, source))
}

/// The user's code is compiled under the name `solution`, with its own line numbers.
pub(super) fn refusal(command: &Command, complaints: &str, source: &Source) -> Error {
    let tool = Path::new(command.get_program()).file_name().unwrap_or_default().to_string_lossy();
    let shown = complaints.trim().lines().take(SHOWN_LINES).collect::<Vec<_>>().join("\n");
    let shown =
        regex(r"\bsolution\.\w+").replace_all(&shown, regex::NoExpand(&source.name())).into_owned();
    source.fault(format!(
        "{tool} failed:\n{shown}{}",
        source.excuse().map(|excuse| format!("\n{excuse}")).unwrap_or_default()
    ))
}

/// The files in the first rule of a makefile, as compilers write it for a source in their working directory.
pub(super) fn prerequisites(rules: &str, source: &Source) -> Vec<PathBuf> {
    let rules =
        rules.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let listed = rules
        .lines()
        .next()
        .and_then(|rule| rule.split_once(": "))
        .map_or("", |(_, listed)| listed);
    let names = listed
        .split(' ')
        .filter(|name| !["", "-", "<stdin>"].contains(name))
        .map(|name| name.replace('\0', " "));
    names
        .map(|name| source.folder().join(&name).canonicalize().unwrap_or(name.into()))
        .filter(|path| *path != source.path)
        .collect()
}
