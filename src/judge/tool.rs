//! A generator, a checker, a validator or an interactor. A user wrote it, so it can fail, and that is never a solver's fault.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    sync::OnceLock,
    time::{Duration, UNIX_EPOCH},
};

use tempfile::TempDir;

use super::languages::Source;
use crate::{
    catalog::Build,
    error::{Error, Result},
    worker::{Finished, ForkServer, Launch, Stop, execute_by, guard},
};

pub(super) struct Tool {
    origin: String,
    /// `None` if it has been built by a script of its own.
    source: Option<Source>,
    /// What its working directory begins as.
    pub files: Option<PathBuf>,
    pub limit: Duration,
    pub memory_mib: u64,
    plain: OnceLock<Result<Launch>>,
    recording: OnceLock<Option<Launch>>,
}

/// A run, with the folder that it ran in.
pub(super) struct Ran {
    pub done: Finished,
    pub folder: TempDir,
}

impl Ran {
    /// Whether the tool has read one of the files that it was given. Some file systems never say so.
    pub fn has_read(&self, name: &str) -> bool {
        self.folder
            .path()
            .join(name)
            .metadata()
            .and_then(|data| data.accessed())
            .is_ok_and(|time| time > UNIX_EPOCH)
    }
}

impl Tool {
    fn unbuilt(origin: String, source: Option<Source>, files: Option<PathBuf>) -> Self {
        let (plain, recording) = Default::default();
        Self {
            origin,
            source,
            files,
            limit: Duration::from_secs(20),
            memory_mib: 2048,
            plain,
            recording,
        }
    }

    pub fn new(source: Source) -> Self {
        let files = source.owns_folder.then(|| source.folder().into());
        Self::unbuilt(source.origin.clone(), Some(source), files)
    }

    /// The file `run` in this folder.
    pub fn of_script(origin: String, folder: PathBuf) -> Self {
        let plain = Ok(Launch::new([
            "/bin/sh".as_ref(),
            "-c".as_ref(),
            r#""$0" "$@""#.as_ref(),
            folder.join("run").as_os_str(),
        ]))
        .into();
        Self { plain, ..Self::unbuilt(origin, None, Some(folder)) }
    }

    /// Whether its source has these words.
    pub fn mentions(&self, words: &str) -> bool {
        self.source.as_ref().is_some_and(|source| source.text.contains(words))
    }

    pub fn origin(&self) -> &str {
        &self.origin
    }

    pub fn plain(&self) -> Result<&Launch> {
        let build = || {
            self.source
                .as_ref()
                .map(|source| source.language.program(source, Build::Plain))
                .expect("a script is built already")
        };
        self.plain.get_or_init(build).as_ref().map_err(Error::clone)
    }

    /// `None` if its language has no stand-in for the source of randomness, or that does not fit it.
    pub fn recording(&self) -> Option<&Launch> {
        let source = self.source.as_ref().filter(|source| source.language.has(Build::Recording))?;
        self.recording
            .get_or_init(|| source.language.program(source, Build::Recording).ok())
            .as_ref()
    }

    /// Runs a build of it in a new folder that holds `files`.
    pub fn run(
        &self,
        launch: &Launch,
        arguments: &[impl AsRef<OsStr>],
        files: &[(&str, &[u8])],
        stdin: &[u8],
    ) -> Result<Ran> {
        let folder = workplace(self.files.as_deref(), files)?;
        let server = ForkServer::of_program(launch, self.memory_mib);
        let done = execute_by(
            server.as_ref(),
            launch.command(self.memory_mib).args(arguments).current_dir(folder.path()),
            stdin,
            self.limit,
        )?;
        Ok(Ran { done, folder })
    }

    pub fn failure(&self, done: &Finished, occasion: &str) -> Error {
        Error::in_file(
            &self.origin,
            format!("it failed {occasion}: {}", done.stop(self.memory_mib)),
        )
    }

    /// As a validator, which ends with a `valid` code or else refuses: why the input is not valid, if it is not.
    pub fn objection(
        &self,
        arguments: &[String],
        input: &[u8],
        valid: &[i32],
    ) -> Result<Option<String>> {
        let Ran { done, .. } = self.run(self.plain()?, arguments, &[], input)?;
        match (done.code(), done.stop(self.memory_mib)) {
            (Some(code), _) if valid.contains(&code) => Ok(None),
            (Some(0), _) => {
                Ok(Some(format!("{} ends with 0, and only {} means valid", self.origin, valid[0])))
            }
            (code, Stop::Crash(cause)) if code.is_some() || done.stderr.contains("ssert") => {
                Ok(Some(format!("{} refuses it: {cause}", self.origin)))
            }
            _ => Err(self.failure(&done, "on an input")),
        }
    }
}

/// A new folder with a copy of the tool's `own`, and with `files`.
pub(super) fn workplace(own: Option<&Path>, files: &[(&str, &[u8])]) -> Result<TempDir> {
    let prepare = || {
        let folder = guard::temporary_folder()?;
        own.iter().try_for_each(|own| super::files::copy_into(own, folder.path()))?;
        for (name, content) in files {
            let path = folder.path().join(name);
            if name.ends_with('/') {
                fs::create_dir_all(&path)
            } else {
                fs::write(&path, content)
            }?;
            fs::File::open(path)?.set_times(fs::FileTimes::new().set_accessed(UNIX_EPOCH))?;
        }
        Ok(folder)
    };
    prepare().map_err(Error::io("write a temporary file".into()))
}
