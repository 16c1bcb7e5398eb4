//! Finds the files of a folder.

use std::{
    cell::RefCell,
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
};

use regex::Regex;
use walkdir::WalkDir;

use crate::error::{Error, Result};

/// Code that we cannot run, though a judge could.
const OTHER_LANGUAGES: [&str; 24] = [
    "kt", "scala", "rb", "php", "hs", "ml", "cs", "lisp", "pl", "pas", "swift", "d", "lua", "jl",
    "nim", "zig", "dart", "fs", "ex", "erl", "rkt", "clj", "vb", "f90",
];
const MOST_ENTRIES: usize = 100_000;

pub(super) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn is_in_other_language(path: &Path) -> bool {
    has_extension(path, &OTHER_LANGUAGES)
}

pub(super) fn is_header(path: &Path) -> bool {
    has_extension(path, &["h", "hpp", "hh"])
}

/// All that is not hidden but for the tests of cph, down to this depth and in the order of names. A missing folder is empty.
pub(super) fn entries(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    entries_within(folder, depth, |_| true)
}

/// The same, without the folders that fail `is_entered`.
pub(super) fn entries_within(
    folder: &Path,
    depth: usize,
    mut is_entered: impl FnMut(&Path) -> bool,
) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !((name.starts_with('.') && name != ".cph" && !name.ends_with(".prob"))
                || name == "__pycache__"
                || (entry.file_type().is_dir() && !is_entered(entry.path())))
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

pub(super) fn has_extension(path: &Path, among: &[&str]) -> bool {
    path.extension().is_some_and(|end| among.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// The file of the same name with the first of these extensions that there is.
pub(super) fn beside(path: &Path, extensions: &[&str]) -> Option<PathBuf> {
    let spelled = extensions
        .iter()
        .flat_map(|end| [end.to_string(), end.to_uppercase(), end[..1].to_uppercase() + &end[1..]]);
    spelled.map(|end| path.with_extension(end)).find(|other| other.is_file())
}

/// Each pattern is compiled once in a thread.
pub(super) fn regex(pattern: &str) -> Regex {
    thread_local!(static COMPILED: RefCell<HashMap<String, Regex>> = RefCell::default());
    let compile = || Regex::new(pattern).expect("the pattern is valid");
    COMPILED.with_borrow_mut(|all| all.entry(pattern.into()).or_insert_with(compile).clone())
}

/// Copies all that is in `from`.
pub(super) fn copy_into(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from).min_depth(1).follow_links(true) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)
        } else {
            fs::copy(entry.path(), copy).map(drop)
        }?;
    }
    Ok(())
}

/// The folder itself, or the one that a file is in.
pub(super) fn home_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|folder| *folder != Path::new(""));
    if path.is_file() { parent.unwrap_or(Path::new(".")) } else { path }
}
