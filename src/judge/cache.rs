//! Where builds and reports are kept.

use std::{
    env, fs,
    hash::{DefaultHasher, Hasher},
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use walkdir::WalkDir;

use crate::api::Rng;
use crate::{
    error::{Error, Result},
    toolchain,
};

pub(super) const MOST_BYTES: u64 = 512 << 20;
/// A build counts as at least this much, which bounds their number too.
const LEAST_BYTES: u64 = 256 << 10;
/// Another run may still need a build that was used this recently.
const IN_USE: Duration = Duration::from_secs(6 * 3600);

const SEAL: &str = "solverlab-seal";
/// A precompiled header is longer, and its compiler checks it by itself.
const MOST_HASHED_BYTES: u64 = 16 << 20;

/// The user's cache, unless there is a better place.
pub(crate) fn folder() -> PathBuf {
    toolchain::cache::chosen()
        .unwrap_or_else(|| dirs::cache_dir().unwrap_or_else(env::temp_dir).join("solverlab"))
}

pub(super) fn builds() -> Result<PathBuf> {
    let builds = folder().join("solverlab-sources");
    fs::create_dir_all(&builds).map_err(Error::file("write to", &builds))?;
    Ok(builds)
}

/// Adds a list of what a finished build holds.
pub(super) fn seal(build: &Path) -> io::Result<()> {
    let files =
        WalkDir::new(build).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let lines = files.filter_map(|file| {
        Some(format!(
            "{} {}\n",
            fingerprint(file.path())?,
            file.path().strip_prefix(build).ok()?.to_str()?
        ))
    });
    fs::write(build.join(SEAL), lines.collect::<String>() + "end")
}

/// Whether the build is there as it was sealed. A power failure or a full disk can cut a file short.
pub(super) fn is_whole(build: &Path) -> bool {
    let seal = fs::read_to_string(build.join(SEAL)).unwrap_or_default();
    let is_there =
        |(own, name): (&str, &str)| fingerprint(&build.join(name)).as_deref() == Some(own);
    seal.strip_suffix("end")
        .is_some_and(|list| list.lines().all(|line| line.split_once(' ').is_some_and(is_there)))
}

/// Its length, and unless it is very long a hash of its content.
fn fingerprint(file: &Path) -> Option<String> {
    let (length, mut hasher) = (file.metadata().ok()?.len(), DefaultHasher::new());
    if length <= MOST_HASHED_BYTES {
        hasher.write(&fs::read(file).ok()?);
    }
    Some(format!("{length}-{:x}", hasher.finish()))
}

/// Under its own name, half a build might be found by another run.
pub(super) fn remove(build: &Path) {
    let gone = build.with_extension("gone");
    if fs::rename(build, &gone).is_ok() {
        let _ = fs::remove_dir_all(gone);
    }
}

/// Marks a build as used now.
pub(super) fn touch(build: &Path) {
    let _ = fs::File::open(build).and_then(|folder| folder.set_modified(SystemTime::now()));
}

/// Removes the builds that were used longest ago, until the rest fit in `most_bytes`.
pub(super) fn trim(builds: &Path, most_bytes: u64) {
    let listed = builds.read_dir().into_iter().flatten().flatten();
    let mut ages: Vec<(Duration, PathBuf)> = listed
        .filter_map(|build| {
            Some((
                build.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default(),
                build.path(),
            ))
        })
        .collect();
    ages.sort();
    let mut kept = 0;
    for (age, build) in ages {
        kept += WalkDir::new(&build)
            .into_iter()
            .flatten()
            .flat_map(|entry| entry.metadata())
            .map(|data| data.len())
            .sum::<u64>()
            .max(LEAST_BYTES);
        if kept > most_bytes && age > IN_USE {
            remove(&build);
        }
    }
}

/// The usual folder for output, unless that would be among the user's files.
pub(super) fn outside(folder: &Path, usual: &Path, name: &str) -> PathBuf {
    let [folder, here] =
        [folder, Path::new(".")].map(|path| path.canonicalize().unwrap_or_default());
    match here.join(usual).starts_with(&folder) {
        true => self::folder()
            .join("reports")
            .join(format!("{name}-{:08x}", Rng::fingerprint(&folder.to_string_lossy()) as u32)),
        false => usual.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_builds_go_and_recent_ones_stay() {
        let builds = tempfile::tempdir().unwrap();
        for (name, days) in [("a", 0), ("b", 0), ("c", 1), ("d", 2)] {
            fs::create_dir(builds.path().join(name)).unwrap();
            fs::File::open(builds.path().join(name))
                .unwrap()
                .set_modified(SystemTime::now() - Duration::from_secs(days * 86_400))
                .unwrap();
        }
        let left = |most: u64| {
            trim(builds.path(), most * LEAST_BYTES);
            ["a", "b", "c", "d"]
                .into_iter()
                .filter(|name| builds.path().join(name).exists())
                .collect::<String>()
        };
        assert_eq!([left(4), left(3), left(1)], ["abcd", "abc", "ab"]);
    }
}
