//! Which executable of a Cargo workspace is meant, and with which features.

use std::{
    collections::BTreeSet,
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use cargo_metadata::{Metadata, Package, Target};

use super::{choice::Choice, metadata};
use crate::{
    error::{Error, Result},
    toolchain::tool::output_of,
};

/// One executable of the Cargo workspace around the working directory.
#[derive(Clone)]
pub(crate) struct Project {
    pub root: PathBuf,
    /// Where the user's own builds are, and where ours go.
    pub(super) target_directory: PathBuf,
    pub(super) build_directory: PathBuf,
    pub(super) folder: PathBuf,
    pub(super) profile: String,
    pub(super) package: Package,
    pub(super) target: Target,
    pub(super) choice: Choice,
    /// The working tree's compiler, which builds the revisions too.
    pub(super) rustc: PathBuf,
    /// Whether the running executable is this one.
    pub(super) is_running: bool,
    pub(super) is_counted: bool,
}

impl Project {
    /// The executable that is running, or else the only one that could be meant. `None` if no package
    /// uses solverlab.
    pub fn find(own_name: &str, is_bench: bool, choice: &Choice) -> Result<Option<Self>> {
        let workspace = &metadata::read(None, "find a Cargo project here")?;
        let packages = choice.packages(&workspace.0)?.into_iter();
        let mut all: Vec<(&Package, &Target)> = packages
            .flat_map(|package| package.targets.iter().map(move |target| (package, target)))
            .collect();
        all.retain(|(_, target)| target.is_bench() || target.is_bin() || target.is_example());

        let hashless = own_name
            .rsplit_once('-')
            .filter(|(_, hash)| hash.len() == 16)
            .map_or(own_name, |(name, _)| name);
        let is_namesake =
            |target: &Target| target.name.replace('-', "_") == hashless.replace('-', "_");
        let was_started = |package: &Package| {
            holds(package, env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from))
        };
        let uses_us = |package: &Package| {
            package.name == "solverlab"
                || package.dependencies.iter().any(|used| used.name == "solverlab")
        };
        all.retain(|(package, target)| {
            uses_us(package) || (was_started(package) && is_namesake(target))
        });
        if all.is_empty() {
            return Ok(None);
        }
        // Target names are unique only within a package.
        let mut prefer = |test: &dyn Fn(&Package, &Target) -> bool| {
            if all.iter().any(|(package, target)| test(package, target)) {
                all.retain(|(package, target)| test(package, target));
            }
        };
        prefer(&|_, target| is_namesake(target));
        prefer(&|package, _| was_started(package));
        prefer(&|package, _| holds(package, env::current_dir().ok()));
        prefer(&|_, target| is_namesake(target) && target.is_bench() == is_bench);
        prefer(&|_, target| target.is_bench());
        let [(package, target)] = all[..] else {
            return Err(Error::Usage(
                "cannot tell which executable here calls solverlab::main. Name its --package, or run it \
                 yourself, as in `cargo bench -p PACKAGE --bench NAME -- compare`"
                    .into(),
            ));
        };

        choice.require_features_in(&[package])?;
        Self::new(workspace, (package, target), choice, is_namesake(target)).map(Some)
    }

    /// The bench targets of these names. With none, all of the package that we are in, or else of the workspace.
    pub fn benches(names: &[String], choice: &Choice) -> Result<Vec<Self>> {
        let workspace = &metadata::read(None, "find a Cargo project here")?;
        let mut packages = choice.packages(&workspace.0)?;
        let here = env::current_dir().unwrap_or_default();
        let nearest = here.ancestors().find_map(|folder| {
            packages.iter().copied().find(|package| holds(package, Some(folder.into())))
        });
        let is_bench = |target: &&Target| {
            target.is_bench() && (names.is_empty() || names.contains(&target.name))
        };
        if let Some(own) = nearest.filter(|own| own.targets.iter().any(|target| is_bench(&target)))
        {
            packages = vec![own];
        }
        choice.require_features_in(&packages)?;
        let known = || {
            let targets = packages.iter().flat_map(|package| &package.targets);
            targets.filter(|target| target.is_bench()).map(|target| target.name.as_str())
        };
        if let Some(name) = names.iter().find(|name| known().all(|known| known != *name)) {
            return Err(Error::unknown("bench target", name, known()));
        }
        let all = packages.iter().flat_map(|&package| {
            package.targets.iter().filter(is_bench).map(move |target| (package, target))
        });
        all.map(|executable| Self::new(workspace, executable, choice, false)).collect()
    }

    fn new(
        (metadata, build_directory): &(Metadata, PathBuf),
        (package, target): (&Package, &Target),
        choice: &Choice,
        is_namesake: bool,
    ) -> Result<Self> {
        let features =
            choice.features_for(package).filter(|name| metadata::has_feature(package, name));
        let choice = Choice { features: features.map(String::from).collect(), ..choice.clone() };
        let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        let sysroot = output_of(Command::new(rustc).arg("--print=sysroot"), "find the compiler")?;
        let target_directory = PathBuf::from(&metadata.target_directory);
        let running = env::current_exe().unwrap_or_default();
        // A custom profile gives its name to the folder that the executable is in.
        let ours =
            [&target_directory, build_directory].iter().any(|folder| running.starts_with(folder));
        let built = running
            .ancestors()
            .find(|folder| ours && folder.join(".fingerprint").is_dir())
            .and_then(|folder| folder.file_name()?.to_str());
        let custom = built.filter(|name| !["debug", "release"].contains(name));
        let profile = choice
            .profile
            .as_deref()
            .or(custom)
            .unwrap_or(if target.is_bench() { "bench" } else { "release" })
            .to_string();
        Ok(Self {
            is_running: is_namesake && ours,
            is_counted: false,
            root: metadata.workspace_root.clone().into(),
            folder: target_directory.join("solverlab-compare"),
            target_directory,
            build_directory: build_directory.clone(),
            profile,
            package: package.clone(),
            target: target.clone(),
            choice,
            rustc: Path::new(&sysroot).join("bin").join("rustc"),
        })
    }

    /// Of its package and its target.
    pub fn names(&self) -> (&str, &str) {
        (&self.package.name, &self.target.name)
    }

    /// Keeps a second `compare` waiting for as long as the file is open.
    pub fn lock(&self) -> Result<File> {
        crate::toolchain::cache::lock(&self.folder)
    }

    /// Whether Cargo has just built and started the running executable from the working tree.
    pub fn is_fresh(&self) -> bool {
        self.is_running && env::var_os("CARGO_MANIFEST_DIR").is_some()
    }

    /// Refuses a build of the working tree that has other features than the running executable.
    pub(super) fn require_same_features(&self, built: &[String]) -> Result<()> {
        let list = |names: &BTreeSet<String>| names.iter().cloned().collect::<Vec<_>>().join(",");
        let built: BTreeSet<String> = built.iter().cloned().collect();
        match self.running_features() {
            Some(running) if running != built => Err(Error::Usage(format!(
                "this executable has the features [{}], but `compare` would build [{}]. Give it the same \
                 --features, --all-features and --no-default-features as you gave Cargo",
                list(&running),
                list(&built)
            ))),
            _ => Ok(()),
        }
    }

    /// Cargo notes them in a folder that has the same hash in its name as the executable in `deps`.
    fn running_features(&self) -> Option<BTreeSet<String>> {
        let running = env::current_exe().ok().filter(|_| self.is_running)?;
        let (folder, size) = (running.parent()?, running.metadata().ok()?.len());
        let profile = if folder.ends_with("deps") || folder.ends_with("examples") {
            folder.parent()?
        } else {
            folder
        };
        let notes = |hashed: PathBuf| -> Option<serde_json::Value> {
            let hash = hashed.file_stem()?.to_str()?.rsplit_once('-')?.1;
            let notes = profile
                .join(".fingerprint")
                .join(format!("{}-{hash}", self.package.name))
                .read_dir()
                .ok()?;
            let file = notes
                .flatten()
                .map(|entry| entry.path())
                .find(|path| path.extension() == Some("json".as_ref()))?;
            serde_json::from_str(&fs::read_to_string(file).ok()?).ok()
        };
        let is_copy = |path: &PathBuf| {
            path.metadata().is_ok_and(|data| data.len() == size)
                && fs::read(path).ok() == fs::read(&running).ok()
        };
        let beside = ["deps", "examples"]
            .into_iter()
            .filter_map(|name| profile.join(name).read_dir().ok())
            .flatten();
        let notes = notes(running.clone()).or_else(|| {
            beside.flatten().map(|entry| entry.path()).filter(is_copy).find_map(notes)
        })?;
        serde_json::from_str(notes["features"].as_str()?).ok()
    }
}

fn holds(package: &Package, path: Option<PathBuf>) -> bool {
    package.manifest_path.parent().zip(path).is_some_and(|(folder, path)| path == folder)
}
