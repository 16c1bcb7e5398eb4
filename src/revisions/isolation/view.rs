//! The folder that a side sees in place of the working tree: its own files, and the ignored ones that both share.

use std::{collections::BTreeSet, ffi::OsString, fs, io, io::Read, path::Path};

use walkdir::WalkDir;

use crate::toolchain::links;

/// Each of these marks a folder of installed packages, which are not the project's own code.
const ENVIRONMENTS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
const COMPILED: [&str; 4] = ["pyc", "class", "jar", "wasm"];
/// A folder of data may be huge, and a folder of builds shows what it is soon enough.
const MOST_LOOKED_AT: usize = 2000;

/// Whether an ignored file or folder may have been built from the working tree. A side must not see that.
pub(super) fn holds_built_code(path: &Path) -> bool {
    let is_built = |file: &Path| {
        let mut start = [0; 4];
        let is_read = fs::File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok();
        (is_read && start == *b"\x7fELF")
            || file.extension().is_some_and(|own| COMPILED.iter().any(|known| own == *known))
    };
    let is_installed = |folder: &Path| {
        folder.ends_with("node_modules")
            || ENVIRONMENTS.iter().any(|mark| folder.join(mark).exists())
    };
    let entries = WalkDir::new(path).into_iter().filter_entry(|entry| !is_installed(entry.path()));
    let mut entries = entries.flatten().take(MOST_LOOKED_AT);
    entries.any(|entry| entry.file_type().is_file() && is_built(entry.path()))
}

/// Fills `view` with links to all that is in `copy`, and to the `shown` paths under `real`. The copy wins.
pub(super) fn lay_out(view: &Path, copy: &Path, real: &Path, shown: &[&Path]) -> io::Result<()> {
    fs::create_dir(view)?;
    let own = copy.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let shared = shown.iter().filter_map(|path| Some(path.iter().next()?.into()));
    for name in own.chain(shared).collect::<BTreeSet<OsString>>() {
        let below: Vec<&Path> = shown.iter().flat_map(|path| path.strip_prefix(&name)).collect();
        let [view, copy, real] = [view, copy, real].map(|folder| folder.join(&name));
        let (is_own, is_whole) = (copy.symlink_metadata(), below.contains(&Path::new("")));
        match is_own {
            Ok(own) if below.is_empty() || is_whole || !own.is_dir() => {
                links::create(&copy, &view)?
            }
            Err(_) if is_whole => links::create(&real, &view)?,
            _ => lay_out(&view, &copy, &real, &below)?,
        }
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn write(root: &Path, files: &[&str], text: &str) {
        for file in files.iter().map(|name| root.join(name)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
    }

    #[test]
    fn a_side_sees_its_own_code_beside_the_shared_data() {
        let scratch = tempfile::tempdir().unwrap();
        let [view, copy, real] = ["view", "copy", "real"].map(|name| scratch.path().join(name));
        write(&copy, &["lib/a.py", "out.txt"], "own");
        write(&real, &["lib/a.py", "lib/new.py", "lib/data/big", "out.txt", "only/here"], "real");
        let shown = ["lib/data", "out.txt", "only/here"].map(Path::new);
        lay_out(&view, &copy, &real, &shown).unwrap();
        let read = |name| fs::read_to_string(view.join(name)).unwrap_or_default();
        let names = ["lib/a.py", "lib/new.py", "lib/data/big", "out.txt", "only/here"];
        assert_eq!(names.map(read), ["own", "", "real", "own", "real"]);
    }

    #[test]
    fn built_code_is_told_from_data_and_from_installed_packages() {
        let scratch = tempfile::tempdir().unwrap();
        write(
            scratch.path(),
            &["build/bin/app", ".tox/a/lib/fast.so", "node_modules/x.node"],
            "\x7fELF",
        );
        write(scratch.path(), &["data/big.txt", ".tox/a/pyvenv.cfg", "__pycache__/a.pyc"], "text");
        let names = ["build", "__pycache__", "data", ".tox", "node_modules"];
        let found = names.map(|name| holds_built_code(&scratch.path().join(name)));
        assert_eq!(found, [true, true, false, false, false]);
    }
}
