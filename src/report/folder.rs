//! Puts a report into its folder without endangering what is there.
//!
//! All files are first written to a staging folder, so a full disk or an interrupt leaves the old
//! report whole. They then move into place by renaming. A manifest lists the files that are ours,
//! and no other file is ever replaced or deleted.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{Read, Seek, Write},
    path::{Component, Path},
};

use crate::error::{Error, Result};

const STAGING: &str = ".solverlab-staging";
const MANIFEST: &str = ".solverlab-files";

/// Fails now, before minutes of measuring, if a report could not be put into `folder`.
pub(crate) fn ensure_usable(folder: &Path) -> Result<()> {
    let (_lock, ours) = open_manifest(folder)?;
    refuse_foreign(
        folder,
        &ours,
        ["index.html", "results.json", "races.csv", "points.csv", "README.md"].into_iter(),
    )
}

/// Whether `file` is the `results.json` of a report that we wrote into `folder`.
pub(crate) fn holds(folder: &Path, file: &Path) -> bool {
    let listing = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    file.ends_with("results.json") && listing.lines().any(|path| path == "results.json")
}

/// Replaces the report in `folder` by `files`, given as pairs of relative path and content.
pub(crate) fn publish(folder: &Path, files: &[(String, String)]) -> Result<()> {
    let (mut manifest, old) = open_manifest(folder)?;
    refuse_foreign(folder, &old, files.iter().map(|(path, _)| path.as_str()))?;

    // With the lock held, any other staging folder is that of a run that was killed.
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(STAGING) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    let staging = tempfile::Builder::new().prefix(STAGING).tempdir_in(folder);
    let staging = staging.map_err(Error::file("write to", folder))?;
    let staged = |index: usize| staging.path().join(index.to_string());
    for (index, (path, content)) in files.iter().enumerate() {
        let target = folder.join(path);
        let write = || {
            fs::create_dir_all(target.parent().unwrap_or(folder))?;
            let mut file = File::create(staged(index))?;
            file.write_all(content.as_bytes())?;
            file.sync_data()
        };
        write().map_err(Error::file("write", &target))?;
    }

    // The new files are claimed before they appear, and the old ones disowned after they are gone.
    let new: BTreeSet<String> = files.iter().map(|(path, _)| path.clone()).collect();
    let unwritable = || Error::file("write", &folder.join(MANIFEST));
    manifest.write_all(lines(new.difference(&old)).as_bytes()).map_err(unwritable())?;
    for (index, (path, _)) in files.iter().enumerate() {
        let target = folder.join(path);
        fs::rename(staged(index), &target).map_err(Error::file("write", &target))?;
    }
    for stale in old.difference(&new) {
        let _ = fs::remove_file(folder.join(stale));
    }
    let listing = lines(new.iter());
    let rewritten = manifest.rewind().and_then(|()| manifest.write_all(listing.as_bytes()));
    rewritten.and_then(|()| manifest.set_len(listing.len() as u64)).map_err(unwritable())
}

/// The manifest, locked against other runs for as long as it is open, and the paths in it.
fn open_manifest(folder: &Path) -> Result<(File, BTreeSet<String>)> {
    let open = || {
        fs::create_dir_all(folder)?;
        let mut options = File::options();
        let mut file = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(folder.join(MANIFEST))?;
        // Some network file systems cannot lock, and a report is still better than none.
        let _ = file.lock();
        let mut listing = String::new();
        file.read_to_string(&mut listing)?;
        Ok((file, listing))
    };
    let (file, listing) = open().map_err(Error::file("write to", folder))?;
    let is_inside =
        |path: &&str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    Ok((file, listing.lines().filter(is_inside).map(String::from).collect()))
}

fn refuse_foreign<'a>(
    folder: &Path,
    ours: &BTreeSet<String>,
    mut paths: impl Iterator<Item = &'a str>,
) -> Result<()> {
    match paths.find(|path| !ours.contains(*path) && folder.join(path).symlink_metadata().is_ok()) {
        None => Ok(()),
        Some(path) => Err(Error::Usage(format!(
            "{} was not written by solverlab, so it will not be replaced. Choose another --out",
            folder.join(path).display()
        ))),
    }
}

fn lines<'a>(paths: impl Iterator<Item = &'a String>) -> String {
    paths.map(|path| format!("{path}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(paths: &[&str], content: &str) -> Vec<(String, String)> {
        paths.iter().map(|path| (path.to_string(), content.into())).collect()
    }

    #[test]
    fn only_our_own_files_are_replaced_or_removed() {
        let folder = tempfile::tempdir().unwrap();
        let read = |path: &str| fs::read_to_string(folder.path().join(path)).ok();
        publish(folder.path(), &files(&["charts/old.svg", "index.html"], "first")).unwrap();
        fs::write(folder.path().join("charts/mine.svg"), "mine").unwrap();

        publish(folder.path(), &files(&["index.html"], "second")).unwrap();
        assert_eq!(read("charts/old.svg"), None);
        assert_eq!(read("charts/mine.svg").unwrap(), "mine");

        assert!(
            publish(folder.path(), &files(&["index.html", "charts/mine.svg"], "third")).is_err()
        );
        assert_eq!(read("index.html").unwrap(), "second");
        assert_eq!(read("charts/mine.svg").unwrap(), "mine");
    }

    #[test]
    fn a_failed_write_leaves_the_old_report() {
        let folder = tempfile::tempdir().unwrap();
        publish(folder.path(), &files(&["index.html"], "first")).unwrap();
        // A file stands where the second path needs a folder.
        fs::write(folder.path().join("charts"), "").unwrap();
        assert!(publish(folder.path(), &files(&["index.html", "charts/a.svg"], "second")).is_err());
        assert_eq!(fs::read_to_string(folder.path().join("index.html")).unwrap(), "first");
    }
}
