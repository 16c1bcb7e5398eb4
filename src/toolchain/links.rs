//! Keeps the symbolic links in a copy of a repository from leading back into the working tree.
//!
//! Through such a link, a build of the copy would overwrite the user's files, and an old revision would
//! run the new code.

use std::{
    fs, io,
    path::{Component, Path, PathBuf},
};

use walkdir::WalkDir;

/// Has each link in `copy` that leads into `top` lead to the same place in the copy.
pub(super) fn redirect(copy: &Path, top: &Path) -> io::Result<()> {
    let copy = copy.canonicalize()?;
    for entry in WalkDir::new(&copy) {
        let entry = entry?;
        if !entry.path_is_symlink() {
            continue;
        }
        let target = absolute_target(entry.path())?;
        if let Some(inside) = within(&target, top).filter(|_| !target.starts_with(&copy)) {
            let up: PathBuf = (1..entry.depth()).map(|_| "..").collect();
            fs::remove_file(entry.path())?;
            create(&Path::new(".").join(up).join(inside), entry.path())?;
        }
    }
    Ok(())
}

/// Where a link leads, without following any further link. Its own folder must be a real path.
fn absolute_target(link: &Path) -> io::Result<PathBuf> {
    let (mut target, written) = (link.with_file_name(""), link.read_link()?);
    let mut parts = written.components().peekable();
    while let Some(part) =
        parts.next_if(|part| matches!(part, Component::ParentDir | Component::CurDir))
    {
        if part == Component::ParentDir {
            target.pop();
        }
    }
    target.extend(parts);
    Ok(target)
}

/// The path from `top` to `target`, if that enters it at any point. It need not exist.
fn within(target: &Path, top: &Path) -> Option<PathBuf> {
    let starts: Vec<&Path> = target.ancestors().collect();
    starts.into_iter().rev().find_map(|start| {
        let entrance = start.canonicalize().ok()?;
        let (inside, rest) = (entrance.strip_prefix(top).ok()?, target.strip_prefix(start).ok()?);
        Some(inside.components().chain(rest.components()).collect())
    })
}

pub(crate) fn create(target: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, link);
    #[cfg(not(unix))]
    fs::copy(link.with_file_name(target), link).map(drop)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn no_link_of_a_copy_leads_into_the_working_tree() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        let (top, copy) = (root.join("repo"), root.join("elsewhere/copy"));
        for (folder, text) in [(&top, "the user's"), (&copy, "a copy"), (&root, "outside")] {
            fs::create_dir_all(folder.join("conf")).unwrap();
            fs::write(folder.join("conf/file"), text).unwrap();
        }
        create(&top, &root.join("alias")).unwrap();
        let links = [
            ("absolute", top.join("conf/file"), "a copy"),
            ("conf/deeper", top.join("conf/file"), "a copy"),
            ("through-an-alias", root.join("alias/conf/file"), "a copy"),
            ("out-and-back", "../../repo/conf/file".into(), "a copy"),
            ("relative", "conf/file".into(), "a copy"),
            ("to-a-link", "absolute".into(), "a copy"),
            ("outside", root.join("conf/file"), "outside"),
        ];
        links.iter().for_each(|(name, target, _)| create(target, &copy.join(name)).unwrap());
        create(&top.join("not-yet"), &copy.join("dangling")).unwrap();
        create(&top, &copy.join("top")).unwrap();

        redirect(&copy, &top).unwrap();
        for (name, _, text) in links {
            assert_eq!(fs::read_to_string(copy.join(name)).unwrap(), text, "{name}");
        }
        fs::write(copy.join("dangling"), "").unwrap();
        assert!(copy.join("not-yet").exists() && !top.join("not-yet").exists());
        assert_eq!(copy.join("top").canonicalize().unwrap(), copy);
    }
}
