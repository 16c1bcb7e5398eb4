//! Builds a source once, in a folder that is named after all that goes into it.

use std::{
    env,
    ffi::OsStr,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use super::{
    language::Language,
    source::{Source, regex},
};
use crate::{
    error::{Error, Result},
    worker::{Launch, execute},
};

const BUILD_LIMIT: Duration = Duration::from_secs(300);
const SHOWN_LINES: usize = 40;

/// Where all that is kept between runs goes: Cargo's target folder if we were built in one, or else
/// the user's cache.
pub(crate) fn folder() -> PathBuf {
    let mut folders = Launch::ourselves().program.ancestors();
    let target =
        || Some(folders.find(|folder| folder.join(".fingerprint").is_dir())?.parent()?.into());
    let own = || dirs::cache_dir().unwrap_or_else(env::temp_dir).join("solverlab");
    let chosen = env::var_os("SOLVERLAB_CACHE").and_then(|path| std::path::absolute(path).ok());
    chosen.or_else(target).unwrap_or_else(own)
}

/// Makes `folder`, and keeps other runs out of it for as long as the file is open.
pub(crate) fn lock(folder: &Path) -> Result<fs::File> {
    fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
    let file = fs::File::create(folder.join("lock")).map_err(Error::file("write to", folder))?;
    let _ = file.lock();
    Ok(file)
}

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

/// The files of a build, and whatever else decides its result.
#[derive(Default)]
pub(crate) struct Recipe {
    files: Vec<(PathBuf, Vec<u8>)>,
    key: DefaultHasher,
}

impl Recipe {
    pub(super) fn new(language: &dyn Language, source: &Source, tool: &Path) -> Self {
        let installed = fs::metadata(tool).and_then(|data| data.modified()).ok();
        let beside: Vec<_> =
            language.beside(source).into_iter().map(|file| (file.name(), file.bytes)).collect();
        Self::default().key((tool, installed, beside))
    }

    pub fn key(mut self, part: impl Hash) -> Self {
        part.hash(&mut self.key);
        self
    }

    pub fn file(mut self, name: impl Into<PathBuf>, content: impl Into<Vec<u8>>) -> Self {
        self.files.push((name.into(), content.into()));
        self
    }

    /// The folder with the files and whatever `make` adds to them. It appears only when it is
    /// complete, so an interrupted build is never taken for a good one.
    pub fn make(mut self, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        self.files.hash(&mut self.key);
        let cache = folder().join("solverlab-sources");
        let built = cache.join(format!("{:016x}", self.key.finish()));
        if built.is_dir() {
            return Ok(built);
        }
        let stage = || {
            fs::create_dir_all(&cache)?;
            let staging = tempfile::tempdir_in(&cache)?;
            for (name, content) in &self.files {
                fs::create_dir_all(staging.path().join(name).parent().unwrap_or(&cache))?;
                fs::write(staging.path().join(name), content)?;
            }
            Ok(staging)
        };
        let staging = stage().map_err(Error::file("write to", &cache))?;
        make(staging.path())?;
        match fs::rename(staging.path(), &built) {
            Err(error) if !built.is_dir() => Err(Error::file("write", &built)(error)),
            _ => Ok(built),
        }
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
    source.fault(format!("{tool} failed:\n{shown}"))
}
