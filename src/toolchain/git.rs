//! Reads revisions out of git without touching the working tree, the index or any reference.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use walkdir::WalkDir;

use super::{diff::Edit, links, tool::output_of};
use crate::error::{Error, Result};

#[derive(Clone)]
pub(crate) struct Repository {
    pub top: PathBuf,
}

#[derive(Clone)]
pub(crate) struct Commit {
    pub id: String,
    /// What to call it, such as `main (0123456789ab)`.
    pub label: String,
}

impl Repository {
    pub fn around(folder: &Path) -> Result<Self> {
        let purpose = format!("find a git repository around {}", folder.display());
        let top =
            PathBuf::from(output_of(git(folder).args(["rev-parse", "--show-toplevel"]), &purpose)?);
        Ok(Self { top: top.canonicalize().unwrap_or(top) })
    }

    pub fn resolve(&self, revision: &str) -> Result<Commit> {
        let mut verify = git(&self.top);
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
        Ok(Commit { label: format!("{revision} ({})", &id[..12]), id })
    }

    /// `first`, and each commit after it up to `last`. A merge counts as one commit.
    pub fn history(&self, first: &Commit, last: &Commit) -> Result<Vec<Commit>> {
        let is_earlier = output_of(
            git(&self.top).args(["merge-base", "--is-ancestor", &first.id, &last.id]),
            "",
        );
        if is_earlier.is_err() || first.id == last.id {
            return Err(Error::Usage(format!(
                "{} does not come before {}",
                first.label, last.label
            )));
        }
        let mut list = git(&self.top);
        list.args(["rev-list", "--first-parent", "--ancestry-path", "--reverse", "--format=%H %s"]);
        let list = output_of(list.arg(format!("{}..{}", first.id, last.id)), "list the commits")?;
        let later = list.lines().filter(|line| !line.starts_with("commit ")).map(|line| {
            let (id, subject) = line.split_once(' ').unwrap_or((line, ""));
            Commit { id: id.into(), label: format!("{} ({subject})", &id[..12]) }
        });
        let mut history: Vec<Commit> = [first.clone()].into_iter().chain(later).collect();
        history.extend((history.len() == 1).then(|| last.clone()));
        Ok(history)
    }

    /// The files of the working tree that are not as in `commit`, by their paths from the top.
    pub fn changed_since(&self, commit: &Commit) -> Result<Vec<PathBuf>> {
        let edited = self.list(&["diff", "--name-only", "--no-renames", "-z", &commit.id, "--"])?;
        Ok([edited, self.list(&["ls-files", "--others", "--exclude-standard", "-z"])?].concat())
    }

    /// What has changed in a file, apart from its spaces. A side without a commit is the working tree.
    pub fn edits(&self, old: &Commit, new: Option<&Commit>, file: &str) -> Result<Vec<Edit>> {
        if output_of(git(&self.top).args(["cat-file", "-e", &format!("{}:{file}", old.id)]), "")
            .is_err()
        {
            return Ok(vec![Edit::WHOLE]);
        }
        let mut diff = git(&self.top);
        diff.args([
            "--no-optional-locks",
            "--literal-pathspecs",
            "-c",
            "diff.autoRefreshIndex=false",
            "diff",
        ]);
        diff.args([
            "-U0",
            "--inter-hunk-context=0",
            "-w",
            "--no-color",
            "--no-ext-diff",
            "--no-textconv",
            &old.id,
        ]);
        diff.args(new.map(|new| &new.id)).args(["--", file]);
        Ok(Edit::all_in(&output_of(&mut diff, "find the edited lines")?))
    }

    /// The paths that git ignores. A folder stands for all that is in it.
    pub fn ignored(&self) -> Result<Vec<PathBuf>> {
        let all =
            self.list(&["status", "--porcelain", "--ignored=matching", "--no-renames", "-z"])?;
        Ok(all.iter().filter_map(|line| Some(line.to_str()?.strip_prefix("!! ")?.into())).collect())
    }

    fn list(&self, words: &[&str]) -> Result<Vec<PathBuf>> {
        // Both settings keep git from refreshing the index.
        let mut command = git(&self.top);
        command.args(["--no-optional-locks", "-c", "diff.autoRefreshIndex=false"]).args(words);
        Ok(output_of(&mut command, "list the working tree")?
            .split_terminator('\0')
            .map(PathBuf::from)
            .collect())
    }

    /// Writes the commit's files into `tree`, with its submodules, and lets `adjust` edit them. A file
    /// that `tree` held before keeps its time, so that Cargo rebuilds only what has changed.
    pub fn export(&self, commit: &Commit, tree: &Path, adjust: &dyn Fn(&Path)) -> Result<()> {
        let fresh = tree.with_extension("fresh");
        let _ = fs::remove_dir_all(&fresh);
        check_out(&mut || git(&self.top), &self.top, &commit.id, &fresh)?;
        self.redirect_links(&fresh)?;
        adjust(&fresh);
        for entry in
            WalkDir::new(&fresh).into_iter().flatten().filter(|entry| entry.file_type().is_file())
        {
            let before = tree.join(entry.path().strip_prefix(&fresh).unwrap_or(entry.path()));
            if fs::read(&before)
                .is_ok_and(|before| fs::read(entry.path()).is_ok_and(|now| now == before))
            {
                let _ = before
                    .metadata()
                    .and_then(|data| File::open(entry.path())?.set_modified(data.modified()?));
            }
        }
        let _ = fs::remove_dir_all(tree);
        fs::rename(&fresh, tree).map_err(Error::file("write", tree))
    }

    /// Copies the files of the working tree that git does not ignore, with those of its submodules.
    pub fn copy_working_tree(&self, tree: &Path) -> Result<()> {
        fs::create_dir_all(tree).map_err(Error::file("create", tree))?;
        self.copy_files(tree)?;
        self.redirect_links(tree)
    }

    fn redirect_links(&self, tree: &Path) -> Result<()> {
        links::redirect(tree, &self.top).map_err(Error::file("redirect the links in", tree))
    }

    fn copy_files(&self, tree: &Path) -> Result<()> {
        for name in &self.list(&["ls-files", "--cached", "--others", "--exclude-standard", "-z"])? {
            let (from, to) = (self.top.join(name), tree.join(name));
            let Ok(kind) = from.symlink_metadata() else { continue };
            fs::create_dir_all(to.parent().unwrap_or(tree)).map_err(Error::file("create", tree))?;
            if kind.is_symlink() && cfg!(unix) {
                from.read_link()
                    .and_then(|target| links::create(&target, &to))
                    .map_err(Error::file("copy", &from))?;
            } else if from.is_file() {
                fs::copy(&from, &to).map_err(Error::file("copy", &from))?;
            } else if from.join(".git").exists() {
                Self { top: from }.copy_files(&to)?;
            }
        }
        Ok(())
    }
}

/// `git` speaks to the repository that has the commit `id`, and whose working tree is `top`.
fn check_out(git: &mut dyn FnMut() -> Command, top: &Path, id: &str, tree: &Path) -> Result<()> {
    fs::create_dir_all(tree).map_err(Error::file("create", tree))?;
    let scratch = tempfile::tempdir().map_err(Error::io("create a temporary folder".into()))?;
    let mut run = |args: &[&str]| {
        let mut command = git();
        command.env("GIT_INDEX_FILE", scratch.path().join("index"));
        command.args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"]);
        output_of(command.args(args), "copy the revision out of git")
    };
    run(&["read-tree", id])?;
    run(&["checkout-index", "--all", &format!("--prefix={}/", tree.display())])?;

    let (entries, home) =
        (run(&["ls-files", "--stage", "-z"])?, run(&["rev-parse", "--absolute-git-dir"])?);
    for (id, path) in
        entries.split('\0').filter_map(|entry| entry.strip_prefix("160000 ")?.split_once(" 0\t"))
    {
        // A submodule that has since been removed leaves its repository behind.
        let homes = [top.join(path).join(".git"), Path::new(&home).join("modules").join(path)];
        let within = |home: &Path| {
            let mut command = self::git(tree);
            command.arg("--git-dir").arg(home).arg("--work-tree").arg(tree);
            command
        };
        match homes
            .iter()
            .find(|home| output_of(within(home).args(["cat-file", "-e", id]), "").is_ok())
        {
            Some(home) => check_out(&mut || within(home), &top.join(path), id, &tree.join(path))?,
            None if homes[0].exists() => {
                return Err(Error::Usage(format!(
                    "the submodule {path} lacks its commit {id}. Fetch it there first"
                )));
            }
            // The working tree does without it too.
            None => {}
        }
    }
    Ok(())
}

/// A git hook sets these variables for its own repository.
fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command
        .current_dir(folder)
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .env_remove("GIT_INDEX_FILE");
    command
}
