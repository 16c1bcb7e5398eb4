//! Which files of a folder belong to its problem, and the cases among them.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use super::manifest::Manifest;
use crate::{
    catalog::{Schema, TestCase},
    error::{Error, Result},
    judge::{
        case_files::{self, Bundle},
        files,
        kind::Kind,
        languages,
    },
    progress::Progress,
};

/// A folder that holds one of these files is no part of the problem.
const MARKS: [(&str, &str); 7] = [
    ("problem.toml", "a problem of its own"),
    ("problem.yaml", "a problem of its own"),
    ("pyvenv.cfg", "a Python environment"),
    ("CACHEDIR.TAG", "a cache"),
    ("CMakeCache.txt", "a build"),
    ("Cargo.toml", "a crate"),
    ("results.json", "a report"),
];
const NAMES: [(&str, &str); 3] = [
    ("node_modules", "other people's code"),
    ("counterexamples", "the output of a run"),
    ("worst-cases", "the output of a run"),
];

const MOST_NAMED: usize = 8;

/// What the folder is, if it is no part of a problem around it.
pub(super) fn mark_of(folder: &Path) -> Option<&'static str> {
    let by_file = MARKS.iter().find(|(mark, _)| folder.join(mark).is_file());
    by_file.or(NAMES.iter().find(|(name, _)| folder.ends_with(name))).map(|(_, what)| *what)
}

/// All its files, at any depth.
pub(super) fn list(
    folder: &Path,
    manifest: &Manifest,
    progress: &dyn Progress,
) -> Result<Vec<PathBuf>> {
    let ignored = manifest.ignore.iter().map(|pattern| manifest.glob(pattern.get_ref(), pattern));
    let ignored = ignored.collect::<Result<Vec<_>>>()?;
    let is_ignored = |path: &Path| {
        ignored.iter().any(|glob| glob.is_match(path.strip_prefix(folder).unwrap_or(path)))
    };
    let is_entered = |inner: &Path| {
        let note =
            |what: &&str| progress.note(&format!("left out {}: it is {what}", inner.display()));
        !is_ignored(inner) && mark_of(inner).inspect(note).is_none()
    };
    let mut paths = files::entries_within(folder, usize::MAX, is_entered)?;
    paths.retain(|path| path.is_file() && !is_ignored(path));
    Ok(paths)
}

/// Whether the file holds cases for programs.
pub(super) fn has_tests(path: &Path) -> bool {
    case_files::is_input(path) || Bundle::source_of(path).is_some()
}

/// Whether the file holds cases for any kind of problem.
pub(super) fn has_cases(path: &Path) -> bool {
    files::has_extension(path, &["in", "jsonl"])
        || files::name(path).eq_ignore_ascii_case("examples.txt")
}

pub(super) fn is_source(path: &Path) -> bool {
    languages::of(path).is_some() || files::is_in_other_language(path)
}

/// The cases in all these files. A note names each file that is no source, no case, and not among the `used` ones.
pub(super) fn given_cases(
    (paths, used): (&[PathBuf], &[PathBuf]),
    (kind, schema): (&dyn Kind, &Schema),
    progress: &dyn Progress,
) -> Result<Vec<TestCase>> {
    let is_of_programs = kind.verbatim("").is_some();
    let others = paths.iter().filter(|path| !is_source(path) && !used.contains(path));
    let (with_cases, mut others): (Vec<&PathBuf>, Vec<_>) =
        others.partition(|path| has_cases(path) || (is_of_programs && has_tests(path)));
    let answers: HashSet<PathBuf> =
        with_cases.iter().filter_map(|path| case_files::answer_of(path)).collect();
    others.retain(|path| !answers.contains(*path));
    let is_stray = |path: &&&PathBuf| {
        case_files::is_answer(path) && (is_of_programs || files::has_extension(path, &["ans"]))
    };
    if let Some(stray) = others.iter().find(is_stray) {
        return Err(Error::in_file(
            &stray.display().to_string(),
            "it is an answer with no input beside it",
        ));
    }
    note_left_out(
        &others,
        "A case is NAME.in with NAME.ans, and shell scripts are not run",
        progress,
    );

    let mut all: Vec<TestCase> = Vec::new();
    for path in with_cases {
        let mut given = kind.read_file(schema, path, None)?;
        let read = (!case_files::is_input(path))
            .then(|| format!("read {} of its cases", given.cases.len()));
        read.iter()
            .chain(&given.notes)
            .for_each(|note| progress.note(&format!("{}: {note}", path.display())));
        all.append(&mut given.cases);
    }
    Ok(all)
}

pub(super) fn note_left_out(paths: &[&PathBuf], reason: &str, progress: &dyn Progress) {
    let names: Vec<String> =
        paths.iter().take(MOST_NAMED).map(|path| path.display().to_string()).collect();
    let more = paths.len() - names.len();
    let more = if more > 0 { format!(" and {more} more") } else { String::new() };
    if !paths.is_empty() {
        progress.note(&format!("left out {}{more}. {reason}", names.join(", ")));
    }
}
