//! Copies a revision out of git without touching the working tree, the index or any reference.

use std::{
    fs,
    path::{Component, Path, PathBuf},
    process::Command,
};

use super::{cargo::Project, tool::output_of};
use crate::error::{Error, Result};

pub(super) struct Commit {
    pub id: String,
    top: PathBuf,
}

impl Commit {
    pub fn resolve(project: &Project, revision: &str) -> Result<Self> {
        let top = output_of(
            git(&project.root).args(["rev-parse", "--show-toplevel"]),
            "find a git repository",
        )?;
        let mut verify = git(&project.root);
        verify.args([
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &format!("{revision}^{{commit}}"),
        ]);
        let id = output_of(&mut verify, "").map_err(|_| {
            Error::Usage(format!(
                "git knows no revision `{revision}`. In a shallow clone, fetch it first"
            ))
        })?;
        Ok(Self { id, top: top.into() })
    }

    /// Writes the commit's files under `folder`, and returns where the workspace is among them.
    ///
    /// They go to the repository's own path below `folder`, and each path dependency outside the
    /// repository is linked in at its own, so that a `path = "../x"` still leads somewhere.
    pub fn export(&self, project: &Project, folder: &Path) -> Result<PathBuf> {
        let mirror = |path: &Path| {
            folder.join(
                path.components()
                    .filter(|part| matches!(part, Component::Normal(_)))
                    .collect::<PathBuf>(),
            )
        };
        let tree = mirror(&self.top);
        let _ = fs::remove_dir_all(folder);
        fs::create_dir_all(&tree).map_err(Error::file("create", &tree))?;

        let with_own_index = |args: &[&str]| {
            let mut command = git(&self.top);
            command.env("GIT_INDEX_FILE", folder.join("index")).args([
                "-c",
                "core.splitIndex=false",
                "-c",
                "core.sparseCheckout=false",
            ]);
            output_of(command.args(args), "copy the revision out of git")
        };
        with_own_index(&["read-tree", &self.id])?;
        with_own_index(&["checkout-index", "--all", &format!("--prefix={}/", tree.display())])?;

        #[cfg(unix)]
        for outside in project.path_dependencies.iter().filter(|path| !path.starts_with(&self.top))
        {
            let link = mirror(outside);
            // If this fails, so does the build, with a message that names the dependency.
            let _ = fs::create_dir_all(link.parent().unwrap_or(folder))
                .and_then(|()| std::os::unix::fs::symlink(outside, &link));
        }
        let root = mirror(&project.root);
        if !root.join("Cargo.toml").is_file() {
            return Err(Error::Usage(format!(
                "the revision {} has no Cargo.toml in this folder",
                &self.id[..12]
            )));
        }
        // Without a lock file of its own, it gets the working tree's versions.
        if !root.join("Cargo.lock").exists() {
            let _ = fs::copy(project.root.join("Cargo.lock"), root.join("Cargo.lock"));
        }
        Ok(root)
    }
}

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder);
    command
}
