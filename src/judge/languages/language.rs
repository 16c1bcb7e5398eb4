//! What a language must be able to do. Each is one folder under `languages`: a file and its driver.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use super::call::{Calls, Function};
use crate::{
    catalog::Build,
    error::{Error, Result},
    import::text::read_bytes,
    judge::files::regex,
    results::Place,
    worker::Launch,
};

const MOST_MIB: u64 = 1;
/// Java writes this by itself, as the name of what is thrown.
pub(crate) const FAILED_ASSUME: &str = "solverlab.Assumption";

/// A file of code, as its author saved it.
#[derive(Clone)]
pub(crate) struct Source {
    pub path: PathBuf,
    /// What to call it in messages.
    pub origin: String,
    pub language: &'static dyn Language,
    /// For a compiler that takes any bytes. Only UTF-16 has been converted.
    pub bytes: Vec<u8>,
    /// For a compiler that insists on UTF-8. Other bytes, as in a comment in GBK, have been replaced.
    pub text: String,
    /// For a program of several files: the others that are compiled with it.
    pub linked: Vec<PathBuf>,
    /// Whether all files of its folder are its own, and are in its working directory when it runs.
    pub owns_folder: bool,
    /// More folders to search for headers.
    pub include: Vec<PathBuf>,
    uses: Arc<OnceLock<Result<Vec<PathBuf>>>>,
}

pub(crate) trait Language: Sync {
    fn name(&self) -> &'static str;

    /// In lower case, the usual one first.
    fn extensions(&self) -> &'static [&'static str];

    /// Whether this kind of build differs from the plain one.
    fn has(&self, build: Build) -> bool {
        build == Build::Plain
    }

    /// All the files that building or running `source` reads. One that is missing has the name that the source gives it.
    fn uses(&self, source: &Source) -> Result<Vec<PathBuf>>;

    /// Whether a program does not build without a function `main`.
    fn needs_main(&self) -> bool {
        true
    }

    /// Its functions, methods and constructors, but not those inside a function.
    fn functions(&self, source: &Source) -> Result<Vec<Function>>;

    /// A driver that serves a function or a class. `mod.rs` says what a driver reads and writes.
    fn driver(&self, source: &Source, calls: &Calls, build: Build) -> Result<Launch>;

    /// The file as a program of its own. A failed `assume` ends it, with [`FAILED_ASSUME`] on standard error.
    fn program(&self, source: &Source, build: Build) -> Result<Launch>;

    /// A program that does nothing, to measure start-up with.
    fn empty_program(&self) -> &'static str;

    /// The parts of the files that `new` writes, each after a line `--- NAME`.
    fn template(&self) -> &'static str;
}

impl Source {
    pub fn read(path: &Path, language: &'static dyn Language) -> Result<Self> {
        let bytes = read_bytes(path, MOST_MIB)?;
        let (text, encoding, _) = encoding_rs::UTF_8.decode(&bytes);
        let read = Self::of(&path.display().to_string(), &text, language);
        let path = path.canonicalize().map_err(Error::file("find", path))?;
        Ok(if encoding == encoding_rs::UTF_8 {
            Self { path, bytes, ..read }
        } else {
            Self { path, ..read }
        })
    }

    /// Code that is in no folder.
    pub fn of(name: &str, text: &str, language: &'static dyn Language) -> Self {
        let (path, uses) = (Path::new("/").join(name), Arc::default());
        Self {
            path,
            origin: name.into(),
            language,
            bytes: text.into(),
            text: text.into(),
            linked: Vec::new(),
            owns_folder: false,
            include: Vec::new(),
            uses,
        }
    }

    pub fn including(self, folders: &[PathBuf]) -> Self {
        Self { include: folders.into(), ..self }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// What [`Language::uses`] says, which is asked only once.
    pub fn uses(&self) -> Result<Vec<PathBuf>> {
        let ask = || {
            let linked = self.linked.iter().map(|path| Self::read(path, self.language)?.uses());
            Ok([
                self.language.uses(self)?,
                self.linked.clone(),
                linked.collect::<Result<Vec<_>>>()?.concat(),
            ]
            .concat())
        };
        self.uses.get_or_init(ask).clone()
    }

    /// What to say if it fails, as it may be another program here than at its judge.
    pub fn excuse(&self) -> Option<String> {
        let missing = self.uses.get().map(|_| self.missing()).filter(|own| !own.is_empty());
        let missing =
            missing.map(|own| format!("it includes {}, which is missing here", own.join(", ")));
        let is_for_windows =
            !cfg!(windows) && regex(r#""[^"\n]*%[-\d]*I64[diux]"#).is_match(&self.text);
        missing.or(is_for_windows
            .then(|| "it uses the format %I64d, which only Windows knows. Write %lld".into()))
    }

    /// Whether it calls `assume` outside a comment, and leaves it to us to define.
    pub fn needs_assume(&self) -> bool {
        let call = regex(r"(?m)^(?:[^#/\n]*[^#/\w.\[\n])?assume\s*\(");
        let defines = || {
            self.language
                .functions(self)
                .is_ok_and(|all| all.iter().any(|own| own.name == "assume"))
        };
        call.is_match(&self.text) && !defines()
    }

    /// The files that it asks for and that are not there.
    pub fn missing(&self) -> Vec<String> {
        self.uses()
            .iter()
            .flatten()
            .filter(|path| !path.exists() || path.is_relative())
            .map(|path| path.display().to_string())
            .collect()
    }

    /// The existing files that `imports` names in this file, in those, and so on.
    pub fn follow(&self, imports: impl Fn(&Self) -> Result<Vec<PathBuf>>) -> Result<Vec<PathBuf>> {
        let (mut found, mut open) = (Vec::new(), imports(self)?);
        while let Some(path) = open.pop() {
            let Ok(path) = path.canonicalize() else { continue };
            if path.is_file() && path != self.path && !found.contains(&path) {
                open.extend(
                    Self::read(&path, self.language)
                        .and_then(|file| imports(&file))
                        .unwrap_or_default(),
                );
                found.push(path);
            }
        }
        Ok(found)
    }

    /// What a line of `file` is called in counts, if that is this file or another of the user's. A driver may
    /// add lines after the end of this one.
    pub fn place(&self, file: &Path, line: u32) -> Option<Place> {
        if file == self.path {
            let is_written = line as usize <= self.text.lines().count();
            return is_written.then_some(Place { file: None, line });
        }
        let file = file.canonicalize().ok()?;
        // A compiler's own headers are used too, and lie neither below the solver's folder nor beside it.
        let near = self.folder().ancestors().take(2).enumerate();
        let mut near = near.filter(|(_, folder)| folder.parent().is_some());
        let (up, rest) =
            near.find_map(|(up, folder)| Some((up, file.strip_prefix(folder).ok()?)))?;
        let name = format!("{}{}", "../".repeat(up), rest.display());
        self.uses().ok()?.contains(&file).then_some(Place { file: Some(name), line })
    }

    pub fn fault(&self, cause: impl Into<String>) -> Error {
        Error::in_file(&self.origin, cause)
    }
}
