//! Which files of a folder belong to its problem, and the cases among them.

use std::path::{Path, PathBuf};

use super::manifest::Manifest;
use crate::{
    catalog::{Schema, TestCase},
    error::{Error, Result},
    judge::{
        files::{self, regex},
        kind::Kind,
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
        let mark = MARKS
            .iter()
            .find(|(mark, _)| inner.join(mark).is_file())
            .or(NAMES.iter().find(|(name, _)| inner.ends_with(name)));
        !is_ignored(inner)
            && mark
                .inspect(|(_, what)| {
                    progress.note(&format!("left out {}: it is {what}", inner.display()))
                })
                .is_none()
    };
    let mut paths = files::entries_within(folder, usize::MAX, is_entered)?;
    paths.retain(|path| path.is_file() && !is_ignored(path));
    Ok(paths)
}

/// `examples.txt`, each `NAME.jsonl`, and each `NAME.in` with its answer if it has one.
pub(super) fn given_cases(
    paths: &[PathBuf],
    (kind, schema): (&dyn Kind, &Schema),
    progress: &dyn Progress,
) -> Result<Vec<TestCase>> {
    let (mut all, mut unread) = (Vec::new(), Vec::new());
    let looks_like_case = regex(
        r"(?i)^(in|input|out|output|ans|answer|expected|sample|example|test|case)?s?[-_ ]?[0-9]*\.txt$|^(in|input|out|output)?[0-9]+$|^(in|input)$|\.(inp|input|output|expected|out|a|sh|bat|ps1)$",
    );
    for path in paths {
        let (name, is_input) = (files::name(path), files::has_extension(path, &["in"]));
        if !is_input
            && !files::has_extension(path, &["jsonl"])
            && !name.eq_ignore_ascii_case("examples.txt")
        {
            let has_input = || files::beside(path, &["in"]).is_some();
            if files::has_extension(path, &["ans"]) && !has_input() {
                return Err(Error::in_file(
                    &path.display().to_string(),
                    "it is an answer with no NAME.in beside it",
                ));
            }
            unread.extend(
                (looks_like_case.is_match(&name) && name != "a.out" && !has_input())
                    .then(|| path.display().to_string()),
            );
            continue;
        }
        let mut given = kind.read_file(schema, path, None)?;
        let read = (!is_input).then(|| format!("read {} of its cases", given.cases.len()));
        read.iter()
            .chain(&given.notes)
            .for_each(|note| progress.note(&format!("{}: {note}", path.display())));
        all.append(&mut given.cases);
    }
    if !unread.is_empty() {
        let more = if unread.len() > 8 {
            format!(" and {} more", unread.split_off(8).len())
        } else {
            String::new()
        };
        progress.note(&format!(
            "left out {}{more}. Shell scripts are not run, and a case is NAME.in with NAME.ans",
            unread.join(", ")
        ));
    }
    Ok(all)
}
