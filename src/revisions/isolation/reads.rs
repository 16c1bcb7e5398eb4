//! Finds out whether some work uses one of the changed files of the working tree.

use std::path::{Path, PathBuf};

/// What `work` gives, and a `changed` file that was opened meanwhile. Those paths begin at `top`.
pub(super) fn during<T>(
    top: &Path,
    changed: &[PathBuf],
    work: impl FnOnce() -> T,
) -> (T, Option<PathBuf>) {
    #[cfg(target_os = "linux")]
    if let Ok(watch) = inotify::Watch::new(top, changed) {
        return (work(), watch.first_opened());
    }
    (work(), on_a_search_path(top, changed, &search_paths()))
}

/// Where no reads can be watched, these are the ways back that are known beforehand.
fn search_paths() -> Vec<PathBuf> {
    // An editable install leaves its folders in small files among the installed packages.
    const ASK: &str = "import glob, re, sys\nfor folder in sys.path:\n  for file in glob.glob(folder + '/*.pth') + glob.glob(folder + '/__editable__*.py'):\n    print(*re.findall('/[^\\'\"\\n]+', open(file).read()), sep='\\n')";
    let said = std::process::Command::new("python3").args(["-c", ASK]).output();
    let said =
        said.map(|own| String::from_utf8_lossy(&own.stdout).into_owned()).unwrap_or_default();
    let lists = std::env::vars_os().filter(|(name, _)| name.to_string_lossy().ends_with("PATH"));
    let listed = lists.flat_map(|(_, value)| std::env::split_paths(&value).collect::<Vec<_>>());
    listed.chain(said.lines().map(PathBuf::from)).collect()
}

fn on_a_search_path(top: &Path, changed: &[PathBuf], paths: &[PathBuf]) -> Option<PathBuf> {
    let absolute =
        paths.iter().filter(|path| path.is_absolute()).flat_map(|path| path.canonicalize());
    let inside: Vec<PathBuf> = absolute.filter(|path| path.starts_with(top)).collect();
    changed.iter().find(|file| inside.iter().any(|path| top.join(file).starts_with(path))).cloned()
}

#[cfg(target_os = "linux")]
mod inotify {
    use std::{collections::HashMap, io, mem::MaybeUninit, os::fd::OwnedFd};

    use rustix::fs::inotify::{self, CreateFlags, Reader, WatchFlags};

    use super::*;

    pub struct Watch<'a> {
        events: OwnedFd,
        files: HashMap<i32, &'a PathBuf>,
    }

    impl<'a> Watch<'a> {
        pub fn new(top: &Path, changed: &'a [PathBuf]) -> io::Result<Self> {
            let events = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?;
            let mut files = HashMap::new();
            for name in changed.iter().filter(|name| top.join(name).is_file()) {
                let file = top.join(name);
                // Python may open only what it has compiled from the file.
                let stem = format!("{}.", file.file_stem().unwrap_or_default().display());
                let cached =
                    file.with_file_name("__pycache__").read_dir().into_iter().flatten().flatten();
                let cached =
                    cached.filter(|own| own.file_name().to_string_lossy().starts_with(&stem));
                for path in cached.map(|own| own.path()).chain([file.clone()]) {
                    files.insert(inotify::add_watch(&events, path, WatchFlags::OPEN)?, name);
                }
            }
            Ok(Self { events, files })
        }

        pub fn first_opened(self) -> Option<PathBuf> {
            let mut buffer = [MaybeUninit::uninit(); 1024];
            let watched = Reader::new(&self.events, &mut buffer).next().ok()?.wd();
            self.files.get(&watched).map(|&name| name.clone())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_a_changed_file_counts() {
        let scratch = tempfile::tempdir().unwrap();
        let (top, changed) = (&scratch.path().canonicalize().unwrap(), &["lib/a.py".into()]);
        for file in ["lib/a.py", "lib/__pycache__/a.cpython-312.pyc", "bin/same"] {
            fs::create_dir_all(top.join(file).parent().unwrap()).unwrap();
            fs::write(top.join(file), "").unwrap();
        }
        let on_path = |folder: PathBuf| on_a_search_path(top, changed, &[folder]).is_some();
        assert_eq!(
            [top.join("lib"), top.join("bin"), "lib".into()].map(on_path),
            [true, false, false]
        );
        if cfg!(target_os = "linux") {
            let is_seen = |file| during(top, changed, || fs::read(top.join(file))).1.is_some();
            let files = ["lib/a.py", "lib/__pycache__/a.cpython-312.pyc", "bin/same"];
            assert_eq!(files.map(is_seen), [true, true, false]);
        }
    }
}
