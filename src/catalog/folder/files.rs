//! What both kinds of folder are made of.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use walkdir::WalkDir;

use crate::{
    catalog::problem::{Interface, ProblemEntry},
    error::{Error, Result},
    import::cases::Schema,
    results::Kind,
};

/// Code in these is listed as skipped. Any other file is none of our business.
const OTHER_LANGUAGES: &str =
    "kt scala rb php hs ml cs lisp pl pas swift d lua jl nim zig dart fs sh ctd viva";
const MOST_ENTRIES: usize = 100_000;

pub(crate) struct Folder {
    pub problem: ProblemEntry,
    /// The reference, if there is one, comes first.
    pub solvers: Vec<SolverFile>,
    pub time_limit: Option<Duration>,
    pub memory_mib: Option<u64>,
}

pub(crate) struct SolverFile {
    pub name: String,
    /// The file to build, or why there is none.
    pub path: Result<PathBuf, String>,
    /// The ways in which it is known to fail.
    pub fails_by: Vec<Kind>,
}

pub(super) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn is_in_other_language(path: &Path) -> bool {
    OTHER_LANGUAGES.split(' ').any(|other| path.extension() == Some(other.as_ref()))
}

/// All that is not hidden, down to this depth and in the order of names. A missing folder is empty.
pub(super) fn entries(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.')
                || (entry.file_type().is_dir()
                    && ["target", "node_modules", "__pycache__", "counterexamples"]
                        .contains(&&*name)))
    };
    let walk = WalkDir::new(folder)
        .max_depth(depth)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown);
    let found: Vec<PathBuf> =
        walk.flatten().skip(1).take(MOST_ENTRIES + 1).map(|entry| entry.into_path()).collect();
    match found.len() > MOST_ENTRIES {
        true => Err(Error::in_file(
            &folder.display().to_string(),
            "it holds more than the limit of 100,000 files",
        )),
        false => Ok(found
            .into_iter()
            .map(|path| path.strip_prefix(".").map_or(path.clone(), Path::to_path_buf))
            .collect()),
    }
}

/// A problem with no solvers and no cases yet.
pub(super) fn problem(
    folder: &Path,
    title: Option<String>,
    schema: Schema,
    interface: Interface,
) -> Result<ProblemEntry> {
    let name = name(&folder.canonicalize().map_err(Error::file("find", folder))?);
    Ok(ProblemEntry {
        title: title.unwrap_or(name.clone()),
        name,
        folder: Some(folder.into()),
        schema,
        interface,
        solvers: Vec::new(),
        reference: None,
        left_out: Vec::new(),
        families: Vec::new(),
        workloads: Vec::new(),
        axes: Vec::new(),
        grids: Vec::new(),
        contrasts: Vec::new(),
        fixed_cases: Arc::new(|| Ok(Vec::new())),
        every_case: Arc::new(|| Ok(Vec::new())),
        examples: Arc::new(|| Ok(Vec::new())),
        keeps_to_judge: false,
        affordable: None,
        limit_factor: None,
        preferred: None,
    })
}
