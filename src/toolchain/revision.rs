//! Builds the working tree and a git revision for `compare`.
//!
//! Where the linker puts a function changes its speed, and any edit moves the functions after it.
//! With one executable a side, that difference would be the same in every sample and pass for a
//! real one. So each side is linked several times in shuffled order, which turns it into noise.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{cargo::Project, git::Commit};
use crate::{
    api::Rng,
    error::{Error, Result},
    progress::Progress,
};

const LAYOUTS: usize = 8;
/// With link-time optimization every layout is a whole build, so there are only as many as fit in this.
const RELINKING: Duration = Duration::from_secs(60);
const KEPT_REVISIONS: usize = 3;

/// The executables of both sides, one for each layout.
#[derive(Serialize, Deserialize)]
pub(crate) struct Builds {
    pub old: Vec<PathBuf>,
    pub new: Vec<PathBuf>,
    /// What to call the old side.
    pub baseline: String,
}

impl Project {
    /// Keeps a second `compare` waiting for as long as the file is open.
    pub fn lock(&self) -> Result<File> {
        fs::create_dir_all(&self.folder).map_err(Error::file("create", &self.folder))?;
        let file = File::create(self.folder.join("lock"))
            .map_err(Error::file("write to", &self.folder))?;
        let _ = file.lock();
        Ok(file)
    }

    /// Each side has a target folder of its own. Cargo judges freshness by file times, and in a
    /// shared one it would take one side's build for the other's.
    pub fn against_revision(&self, revision: &str, progress: &dyn Progress) -> Result<Builds> {
        let commit = Commit::resolve(self, revision)?;
        let baseline = format!("{revision} ({})", &commit.id[..12]);
        let new = self.link_layouts(&self.root, "new", "the working tree", progress)?;

        let cache = self.folder.join("revisions");
        let cached =
            cache.join(format!("{}-{:016x}", commit.id, Rng::fingerprint(&self.recipe()?)));
        if !cached.is_dir() {
            let root = commit.export(self, &self.folder.join("source"))?;
            self.link_layouts(&root, "old", &baseline, progress)?;
            make_room(&cache);
            fs::create_dir_all(&cache)
                .and_then(|()| fs::rename(self.folder.join("old"), &cached))
                .map_err(Error::file("write", &cached))?;
        }
        let old =
            (1..=LAYOUTS).map(|layout| executable(&cached, layout)).filter(|path| path.is_file());
        Ok(Builds { old: old.collect(), new, baseline })
    }

    /// The working tree is built as Cargo would by default, since that is how `binary` was.
    pub fn against_binary(&self, binary: &Path, progress: &dyn Progress) -> Result<Builds> {
        progress.begin("build the working tree", 1);
        let new = self.build(&self.root, &self.folder.join("target-plain"), false, None)?;
        Ok(Builds {
            old: vec![binary.into()],
            new: vec![new],
            baseline: binary.display().to_string(),
        })
    }

    fn link_layouts(
        &self,
        root: &Path,
        side: &str,
        label: &str,
        progress: &dyn Progress,
    ) -> Result<Vec<PathBuf>> {
        progress.begin(&format!("build {label}"), LAYOUTS as u64);
        let (folder, target_dir) =
            (self.folder.join(side), self.folder.join(format!("target-{side}")));
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).map_err(Error::file("create", &folder))?;

        let (mut copies, mut first_done) = (Vec::new(), None);
        for layout in 1..=LAYOUTS {
            // The first is not shuffled, so its errors are the code's. A later one fails only where
            // the linker cannot shuffle.
            let built = match self.build(root, &target_dir, true, (layout > 1).then_some(layout)) {
                Err(error) if layout == 1 => {
                    return Err(Error::Process(format!("{label}: {error}")));
                }
                Err(_) => break,
                Ok(built) => built,
            };
            let copy = executable(&folder, layout);
            fs::copy(built, &copy).map_err(Error::file("write", &copy))?;
            copies.push(copy);
            progress.step();
            if first_done.get_or_insert_with(Instant::now).elapsed() > RELINKING {
                break;
            }
        }
        Ok(copies)
    }
}

fn executable(folder: &Path, layout: usize) -> PathBuf {
    folder.join(format!("layout-{layout}{}", std::env::consts::EXE_SUFFIX))
}

/// Removes the oldest cached revisions.
fn make_room(cache: &Path) {
    let mut entries: Vec<_> = cache.read_dir().into_iter().flatten().flatten().collect();
    entries.sort_by_key(|entry| {
        std::cmp::Reverse(entry.metadata().and_then(|data| data.modified()).ok())
    });
    for stale in entries.iter().skip(KEPT_REVISIONS - 1) {
        let _ = fs::remove_dir_all(stale.path());
    }
}
