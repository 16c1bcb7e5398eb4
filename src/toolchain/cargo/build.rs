//! Builds the working tree or a revision, each with its own configuration.
//!
//! Cargo judges freshness by file times, and in one target folder it would take one side's build for
//! the other's. So each side has its own, which starts as a copy of what the user has built. Our flags
//! reach only the members of the workspace, so the dependencies in that copy stay fresh.

use std::{
    env,
    fs::{self, File},
    io::BufReader,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use cargo_metadata::{Message, Package, diagnostic::DiagnosticLevel};

use serde_json::Value;
use walkdir::WalkDir;

use super::{
    manifests,
    metadata::{self, cargo},
    project::Project,
};
use crate::{
    error::{Error, Result},
    progress::Progress,
    toolchain::{
        git::{Commit, Repository},
        layout::{self, Link},
        tool::output_of,
    },
};

/// A wrapper around the compiler, which sees the flags that the user's settings come to, however they are spelled.
///
/// Every function starts on a cache line, so that with a linker that gives only one layout, an edit
/// elsewhere cannot shift its loops across one. A shuffled layout drops that alignment again. And by
/// default rustc merges modules into 16 units by size, and inlines more within a unit. An edit to one
/// solver then regroups the units and changes the machine code of others, by 13% in one case. With very
/// many allowed, each module stays a unit of its own.
#[cfg(unix)]
const STEADYING: &str = r#"#!/bin/sh
units=-Ccodegen-units=65536
for word; do
  case "$word" in codegen[-_]units=* | -Ccodegen[-_]units=* | --codegen=codegen[-_]units=*) units= ;; esac
done
exec "$@" $units -Cllvm-args=-align-all-functions=6
"#;

/// A place to build in. The names are equally long, as the length of a path can move a program's stack.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    WorkingTree,
    Old,
    /// For a revision on the new side.
    Later,
}

impl Slot {
    pub fn name(self) -> &'static str {
        ["new", "old", "rev"][self as usize]
    }
}

pub(crate) struct Built {
    /// A copy of the executable, which other layouts may replace.
    pub program: PathBuf,
    /// Cargo's own.
    pub original: PathBuf,
    pub link: Option<Link>,
    /// That of its package, where Cargo would run it.
    pub folder: PathBuf,
}

impl Project {
    /// A revision in this `slot`, or else the working tree.
    pub fn build(
        &self,
        repository: &Repository,
        commit: Option<&Commit>,
        slot: Slot,
        progress: &dyn Progress,
    ) -> Result<Built> {
        match commit {
            Some(commit) => self.build_revision(repository, commit, slot, progress),
            None => self.build_working_tree(Some(repository), progress),
        }
    }

    /// The working tree. Without a repository it is built just as Cargo would by default.
    pub fn build_working_tree(
        &self,
        repository: Option<&Repository>,
        progress: &dyn Progress,
    ) -> Result<Built> {
        let folder = self.prepare(Slot::WorkingTree)?;
        let mut command = self.command(
            &self.package,
            &self.root,
            &folder,
            repository.map(|repository| (repository, &*repository.top)),
        )?;
        // The user's lock file is not ours to update.
        command.arg("--locked");
        let (built, features) =
            self.run(command, (&self.root, &self.package), &folder, "the working tree", progress)?;
        self.require_same_features(&features)?;
        Ok(built)
    }

    pub fn build_revision(
        &self,
        repository: &Repository,
        commit: &Commit,
        slot: Slot,
        progress: &dyn Progress,
    ) -> Result<Built> {
        let folder = self.prepare(slot)?;
        let (tree, top) = (folder.join("source"), &repository.top);
        let inside = self.root.strip_prefix(top).unwrap_or(Path::new(""));
        let is_workspace = manifests::read(&self.root.join("Cargo.toml"))
            .is_some_and(|own| own.contains_key("workspace"));
        repository.export(commit, &tree, &|tree| {
            let root = tree.join(inside);
            manifests::point_outwards(tree, top);
            if is_workspace {
                manifests::stand_alone(&root.join("Cargo.toml"));
            }
            // Without a lock file of its own, it gets the working tree's versions.
            if !root.join("Cargo.lock").exists() {
                let _ = fs::copy(self.root.join("Cargo.lock"), root.join("Cargo.lock"));
            }
        })?;
        let root = tree.join(inside);
        if !root.join("Cargo.toml").is_file() {
            return Err(Error::Usage(format!(
                "the revision {} has no Cargo.toml in this folder",
                commit.label
            )));
        }
        let purpose = format!("build {}", commit.label);
        let (members, name) =
            (metadata::read(Some(&root), &purpose)?.0.packages, &self.package.name);
        let package = members.iter().find(|member| member.name == *name).ok_or_else(|| {
            Error::Process(format!("cannot {purpose}: it has no package `{name}`"))
        })?;
        let command = self.command(package, &root, &folder, Some((repository, &tree)))?;
        Ok(self.run(command, (&root, package), &folder, &commit.label, progress)?.0)
    }

    /// The slot's folder. Its target folder starts as a copy of the working tree's, or else the user's.
    fn prepare(&self, slot: Slot) -> Result<PathBuf> {
        let folder = self.folder.join(slot.name());
        if !self.root.join("Cargo.lock").exists() {
            output_of(
                cargo().current_dir(&self.root).arg("generate-lockfile"),
                "choose the dependencies' versions",
            )?;
        }
        // With another compiler, profile or lock file, a new copy is quicker than building all dependencies.
        let lock = fs::read_to_string(self.root.join("Cargo.lock")).unwrap_or_default();
        let origin = format!(
            "{}\n{}\n{lock}",
            self.profile,
            output_of(Command::new(&self.rustc).arg("-vV"), "ask the compiler for its version")?
        );
        let is_current = |folder: &Path| {
            folder.join("target").is_dir()
                && fs::read_to_string(folder.join("origin")).is_ok_and(|own| own == origin)
        };
        if is_current(&folder) {
            return Ok(folder);
        }
        // Sources that are older than the copy would pass for built.
        let _ = fs::remove_dir_all(&folder);
        let ours = [Slot::WorkingTree, Slot::Old].map(|slot| self.folder.join(slot.name()));
        let from = &ours
            .iter()
            .find(|folder| is_current(folder))
            .map_or(self.build_directory.clone(), |folder| folder.join("target"));
        let built = if self.profile == "bench" { "release" } else { &self.profile };
        let copy = || {
            fs::create_dir_all(folder.join("copy"))?;
            // A profile's folder is at the top, or under the name of a platform.
            let is_wanted = |entry: &walkdir::DirEntry| {
                let path = entry.path().strip_prefix(from).unwrap_or(entry.path());
                let is_of_profile = path.iter().take(2).any(|part| part == built);
                entry.depth() < 2 || (is_of_profile && entry.file_name() != "incremental")
            };
            for entry in WalkDir::new(from).into_iter().filter_entry(is_wanted).flatten() {
                let path = folder
                    .join("copy")
                    .join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
                if let Some(parent) =
                    path.parent().filter(|_| entry.file_type().is_file() && entry.depth() > 1)
                {
                    fs::create_dir_all(parent)?;
                    fs::copy(entry.path(), &path)?;
                    File::open(&path)?.set_modified(entry.metadata()?.modified()?).ok();
                }
            }
            fs::write(folder.join("origin"), &origin)?;
            fs::rename(folder.join("copy"), folder.join("target"))
        };
        copy().map_err(Error::file("write to", &folder))?;
        Ok(folder)
    }

    /// `tree` is where this side's copy of the repository is, if the build is to be steadied.
    fn command(
        &self,
        package: &Package,
        root: &Path,
        folder: &Path,
        tree: Option<(&Repository, &Path)>,
    ) -> Result<Command> {
        let (target, choice) = (&self.target, &self.choice);
        let mut command = cargo();
        command.args(["rustc", "--message-format=json"]);
        command
            .arg("--manifest-path")
            .arg(root.join("Cargo.toml"))
            .arg("--target-dir")
            .arg(folder.join("target"));
        command.args([
            format!("--package={}", package.id),
            format!("--{}={}", target.kind[0], target.name),
            format!("--profile={}", self.profile),
        ]);
        // A feature may be newer than the revision.
        let features = choice
            .features
            .iter()
            .filter(|name| root == self.root || metadata::has_feature(package, name));
        command.args(features.map(|feature| format!("--features={feature}")));
        command.args(choice.all_features.then_some("--all-features"));
        command.args(choice.no_default_features.then_some("--no-default-features"));

        if let Some((repository, tree)) = tree {
            // Cargo reads the configuration above the folder that it runs in. So it runs outside the
            // repository, and is handed the files of this side alone.
            command.current_dir(repository.top.parent().unwrap_or(&repository.top));
            let files = self.configurations(&repository.top, tree);
            for file in &files {
                command.arg("--config").arg(file);
            }
            // Such a file outranks the environment, which in its usual place it would not.
            for table in files.iter().filter_map(|file| manifests::read(file)) {
                command.args(
                    manifests::overridden(&table, &[])
                        .iter()
                        .map(|setting| format!("--config={setting}")),
                );
            }
            #[cfg(unix)]
            command.env("RUSTC_WORKSPACE_WRAPPER", self.wrapper(STEADYING)?);
        }
        if self.is_counted {
            let _script = self.counting_wrapper()?;
            #[cfg(unix)]
            command.env("RUSTC_WORKSPACE_WRAPPER", self.wrapper(&_script)?);
        }
        // Setting `RUSTC` would make some build scripts run again, and Cargo compile all that depends on them.
        command.arg(format!("--config=build.rustc={}", Value::from(self.rustc.to_string_lossy())));
        if self.build_directory != self.target_directory {
            command.arg(format!(
                "--config=build.build-dir={}",
                Value::from(folder.join("target").to_string_lossy())
            ));
        }
        Ok(command)
    }

    /// Those of `tree` from its top down to where the user ran Cargo.
    fn configurations(&self, top: &Path, tree: &Path) -> Vec<PathBuf> {
        // `cargo bench` moves into the package's folder, and leaves PWD as it was.
        let here = [
            env::var_os("PWD").map(PathBuf::from),
            env::current_dir().ok(),
            Some(self.root.clone()),
        ];
        let here = here
            .into_iter()
            .flatten()
            .filter_map(|path| path.canonicalize().ok())
            .find(|path| path.starts_with(top));
        let inside =
            here.as_ref().and_then(|here| here.strip_prefix(top).ok()).unwrap_or(Path::new(""));
        let file = |folder: &Path| {
            ["config", "config.toml"]
                .map(|name| tree.join(folder).join(".cargo").join(name))
                .into_iter()
                .find(|file| file.is_file())
        };
        let mut files: Vec<PathBuf> = inside.ancestors().filter_map(file).collect();
        files.reverse();
        files
    }

    #[cfg(unix)]
    fn wrapper(&self, script: &str) -> Result<PathBuf> {
        use std::os::unix::fs::PermissionsExt;
        // Cargo builds again when its name changes, and not when its text does.
        let path = self
            .folder
            .join(format!("wrapper-{:08x}", crate::api::Rng::fingerprint(script) as u32));
        if !fs::read_to_string(&path).is_ok_and(|own| own == script) {
            fs::write(&path, script).map_err(Error::file("write", &path))?;
        }
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755))
            .map_err(Error::file("write", &path))?;
        Ok(path)
    }

    /// Cargo shows its own progress. Returns the features of the build too.
    fn run(
        &self,
        mut command: Command,
        (root, package): (&Path, &Package),
        folder: &Path,
        label: &str,
        progress: &dyn Progress,
    ) -> Result<(Built, Vec<String>)> {
        let purpose = if self.is_counted { ", to count the work at each line" } else { "" };
        progress.hand_over(&format!("build {label}{purpose}"));
        // The linker's command and its inputs are kept, to make more layouts from.
        let latest = folder.join("target").join("link");
        let _ = fs::remove_file(&latest);
        command.args(["--", "-Csave-temps"]).arg(format!("--print=link-args={}", latest.display()));
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(Error::io("run cargo".into()))?;
        let (mut errors, mut artifact) = (String::new(), None);
        let output = child.stdout.take().into_iter().map(BufReader::new);
        for message in output.flat_map(Message::parse_stream).map_while(Result::ok) {
            match message {
                Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                    errors.extend(said.message.rendered)
                }
                Message::CompilerArtifact(made) if made.target.kind == self.target.kind => {
                    artifact = made.executable.map(|path| (PathBuf::from(path), made.features))
                }
                _ => {}
            }
        }
        let is_built = child.wait().is_ok_and(|status| status.success());
        let Some((original, features)) = artifact.filter(|_| is_built) else {
            return Err(Error::Process(
                format!("cannot build {label}\n{errors}").trim_end().into(),
            ));
        };

        // Cargo links only when something has changed, so the record is filed under what it made.
        let record = latest.with_extension(format!("{:016x}", layout::fingerprint(&original)?));
        let _ = fs::rename(&latest, &record);
        let name = crate::api::Rng::fingerprint(&format!("{}/{}", package.name, self.target.name));
        let kind = if self.is_counted { "counted" } else { "layout" };
        let program = folder.join(format!("{kind}-{name:016x}{}", env::consts::EXE_SUFFIX));
        let _ = fs::remove_file(&program);
        fs::copy(&original, &program).map_err(Error::file("write", &program))?;
        let link = record.is_file().then(|| Link {
            program: program.clone(),
            record,
            folder: root.into(),
        });
        let home = package.manifest_path.parent().map_or(root.into(), PathBuf::from);
        let built = Built { program, original, link, folder: home };
        if self.is_counted {
            built.write_table(root, &folder.join("target"))?;
        }
        Ok((built, features))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn units_are_left_alone_only_where_the_compiler_is_given_their_number() {
        for (flags, is_set) in [
            ("src/codegen-units.rs", false),
            ("-C codegen-units=1", true),
            ("-Ccodegen-units=4", true),
        ] {
            let said = output_of(
                Command::new("sh").args(["-c", STEADYING, "sh", "echo"]).args(flags.split(' ')),
                "echo",
            )
            .unwrap();
            assert_eq!(said.contains("65536"), !is_set, "{said}");
        }
    }
}
