//! The build of a workspace that counts the work at each of its lines.
//!
//! Only its members are compiled again. That takes in the generic code which they use of `std` and of their
//! dependencies. The other functions of those are compiled already, and stay unseen.

use std::{fs, path::Path};

use walkdir::WalkDir;

use super::{Built, Project};
use crate::{
    error::{Error, Result},
    results::Place,
    toolchain::counter,
};

/// More Rust than this would take minutes to compile again.
const QUICK_BYTES: u64 = 1 << 20;

impl Project {
    /// The same executable, built to count. It takes the same slots, in which Cargo keeps both builds.
    pub fn counting(&self) -> Self {
        Self { is_counted: true, ..self.clone() }
    }

    pub fn is_quick_to_build(&self) -> bool {
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_hidden =
                entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
            !is_hidden && !entry.path().join("CACHEDIR.TAG").exists()
        };
        let files = WalkDir::new(&self.root).into_iter().filter_entry(is_wanted).flatten();
        let sources = files.filter(|entry| entry.path().extension() == Some("rs".as_ref()));
        sources.flat_map(|entry| entry.metadata()).map(|data| data.len()).sum::<u64>()
            <= QUICK_BYTES
    }

    /// The text of a wrapper around the compiler. Any member may end up in an executable, so all get the counter.
    pub(super) fn counting_wrapper(&self) -> Result<String> {
        let name = format!("counter-{:08x}", crate::api::Rng::fingerprint(counter::SOURCE) as u32);
        let folder = self.folder.join(name);
        fs::create_dir_all(&folder).map_err(Error::file("create", &folder))?;
        let linked = counter::link_flags(&folder)?.map(|flag| format!("-Clink-arg={flag}"));
        let flags = counter::RUST_FLAGS.into_iter().chain(linked.iter().map(String::as_str));
        let flags = shlex::try_join(flags).map_err(|error| Error::Process(error.to_string()))?;
        Ok(format!("#!/bin/sh\nexec \"$@\" {flags}\n"))
    }
}

impl Built {
    /// `root` is that of the workspace, and `generated` has what build scripts write.
    pub(super) fn write_table(&self, root: &Path, generated: &Path) -> Result<()> {
        counter::write_table(&self.program, &|file, line| {
            let own = file.strip_prefix(root).ok().filter(|_| !file.starts_with(generated))?;
            Some(Place { file: Some(own.display().to_string()), line })
        })
    }
}
