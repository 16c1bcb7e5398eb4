//! Turns a solution file, as it was submitted to a judge, into a worker.
//!
//! [`signature`] finds the function to call, [`program`] puts a driver around it, and this module
//! compiles the result once and keeps it. The drivers know no problem: they pass on whatever
//! [`Problem::FIELDS`](crate::Problem::FIELDS) names.

mod program;
mod signature;

use std::{
    ffi::OsString,
    fs, io,
    path::Path,
    process::{Command, Stdio},
};

use program::Program;
use signature::{Language, Signature};

use crate::{
    api::Rng,
    error::{Error, Result},
    import::{cases::Key, text::Text},
    progress::Progress,
};

/// What the user has said about a source.
#[derive(Clone, Copy)]
pub(crate) struct Hints<'a> {
    pub entry: Option<&'a str>,
    pub order: Option<&'a str>,
}

/// Compiles `path` under `cache`, and returns the command line of its worker.
pub(crate) fn prepare(
    keys: &[Key],
    entry_points: &[String],
    path: &Path,
    hints: Hints,
    cache: &Path,
    progress: &dyn Progress,
) -> Result<Vec<OsString>> {
    let text = Text::read(path)?;
    text.limit_size(1, "a source")?;
    let fault = |cause: String| Error::in_file(&text.origin, cause);
    let language =
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("py") => Language::Python,
            Some("java") => Language::Java,
            Some("cpp" | "cc" | "cxx" | "c++") => Language::Cpp,
            Some("rs") => Language::Rust,
            _ => return Err(fault(
                "a source must end in .py, .java, .cpp or .rs. For another language, use --command"
                    .into(),
            )),
        };
    let signature =
        Signature::find(&text.content, language, keys, entry_points, hints.entry).map_err(fault)?;
    let order = match hints.order {
        Some(_) => crate::import::cases::key_order(keys, hints.order)?,
        None => signature.order(keys).map_err(fault)?,
    };
    let names: Vec<&str> = order.iter().map(|field| field.name.as_str()).collect();
    progress.note(&format!("{}: calling {}({})", text.origin, signature.name, names.join(", ")));

    let program = Program::new(language, &text, &signature, &order);
    let version = run(&program.toolchain, &["--version".into()], Path::new("."), &text.origin)?;
    let folder = cache.join(format!(
        "{:016x}",
        Rng::fingerprint(&format!("{version}{:?}{:?}", program.files, program.compile))
    ));
    if !folder.is_dir() {
        progress.begin(&format!("compile {}", text.origin), 1);
        compile(&program, &folder, &text.origin)?;
    }
    Ok(program.command(&std::path::absolute(&folder).map_err(Error::file("find", &folder))?))
}

/// Puts a driver around `text` in every language, and returns whether that worked in any.
#[cfg(any(test, fuzzing))]
pub(crate) fn try_all(keys: &[Key], entry_points: &[String], text: &Text) -> bool {
    let wrap = |language| {
        let signature = Signature::find(&text.content, language, keys, entry_points, None).ok()?;
        Some(Program::new(language, text, &signature, &signature.order(keys).ok()?))
    };
    [Language::Python, Language::Java, Language::Cpp, Language::Rust]
        .map(wrap)
        .iter()
        .any(Option::is_some)
}

/// The folder appears only when it is complete, so an interrupted build is never taken for a good one.
fn compile(program: &Program, folder: &Path, origin: &str) -> Result<()> {
    let cache = folder.parent().unwrap_or(folder);
    let staging = fs::create_dir_all(cache)
        .and_then(|()| tempfile::tempdir_in(cache))
        .map_err(Error::file("write to", cache))?;
    for (name, content) in &program.files {
        fs::write(staging.path().join(name), content).map_err(Error::file("write to", cache))?;
    }
    run(&program.toolchain, &program.compile, staging.path(), origin)?;
    match fs::rename(staging.path(), folder) {
        Err(error) if !folder.is_dir() => Err(Error::file("write", folder)(error)),
        _ => Ok(()),
    }
}

fn run(tool: &str, args: &[String], folder: &Path, origin: &str) -> Result<String> {
    match Command::new(tool).args(args).current_dir(folder).stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => {
            Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        }
        Ok(output) => Err(Error::in_file(
            origin,
            format!("{tool} failed:\n{}", String::from_utf8_lossy(&output.stderr).trim_end()),
        )),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Error::in_file(
            origin,
            format!("it needs `{tool}`, which is not installed or not on the PATH"),
        )),
        Err(error) => Err(Error::io(format!("run {tool}"))(error)),
    }
}
