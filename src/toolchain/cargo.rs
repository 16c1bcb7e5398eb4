//! Finds the executable that serves the registry, and has Cargo build it.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use cargo_metadata::{Message, MetadataCommand, Package, Target};

use super::tool::output_of;
use crate::error::{Error, Result};

/// Every function starts on a cache line, so an edit elsewhere cannot shift its loops across one.
const ALIGNMENT: &str = "-Cllvm-args=-align-all-functions=6";

/// By default rustc merges modules into 16 units by size, and inlines more within a unit. An edit to
/// one solver then regroups the units and changes the machine code of others, by 13% in one case. With
/// this many allowed, each module stays a unit of its own.
const UNMERGED: &str = "codegen-units=65536";

/// One executable of the Cargo workspace around the working directory.
pub(crate) struct Project {
    pub(super) root: PathBuf,
    /// Ours, inside the workspace's target folder.
    pub(super) folder: PathBuf,
    pub(super) path_dependencies: Vec<PathBuf>,
    members: Vec<String>,
    /// The flags that select the executable.
    selection: Vec<String>,
    /// The working tree's compiler, which builds the revision too.
    rustc: PathBuf,
}

impl Project {
    /// The executable that has the name of the running one, or else the only one that could be meant.
    pub fn find(own_name: &str) -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec();
        let metadata = metadata.map_err(|error| {
            Error::Process(format!("cannot find a Cargo project here:\n{error}"))
        })?;

        let uses_us = |package: &&Package| {
            package.name == "solverlab"
                || package.dependencies.iter().any(|d| d.name == "solverlab")
        };
        let targets = metadata.packages.iter().filter(uses_us).flat_map(|package| {
            let runs = package
                .targets
                .iter()
                .filter(|target| target.is_bin() || target.is_bench() || target.is_example());
            runs.map(move |target| (package, target))
        });
        let all: Vec<(&Package, &Target)> = targets.collect();
        let namesake = all
            .iter()
            .find(|(_, target)| target.name.replace('-', "_") == own_name.replace('-', "_"));
        let benches: Vec<_> = all.iter().filter(|(_, target)| target.is_bench()).collect();
        let (package, target) = match (namesake, &benches[..], &all[..]) {
            (Some(found), ..) | (None, &[found], _) | (None, _, [found]) => found,
            _ => return Err(Error::Usage("cannot tell which executable here calls solverlab::main. Run it yourself, as in `cargo bench --bench NAME -- compare`".into())),
        };

        let kind = &target.kind[0];
        let profile = if target.is_bench() { "bench" } else { "release" };
        let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        let sysroot = output_of(Command::new(rustc).arg("--print=sysroot"), "find the compiler")?;
        Ok(Self {
            selection: vec![
                format!("--package={}", package.name),
                format!("--{kind}={}", target.name),
                format!("--profile={profile}"),
            ],
            path_dependencies: metadata
                .packages
                .iter()
                .flat_map(|p| &p.dependencies)
                .filter_map(|d| Some(d.path.clone()?.into()))
                .collect(),
            folder: metadata.target_directory.join("solverlab-compare").into(),
            root: metadata.workspace_root.clone().into(),
            members: metadata.packages.iter().map(|package| package.name.to_string()).collect(),
            rustc: Path::new(&sysroot).join("bin").join("rustc"),
        })
    }

    /// All that decides a build, apart from the sources.
    pub(super) fn recipe(&self) -> Result<String> {
        let compiler = output_of(Command::new(&self.rustc).arg("-vV"), "run the compiler")?;
        let is_setting = |name: &str| {
            name.ends_with("RUSTFLAGS")
                || name.starts_with("CARGO_PROFILE_")
                || name == "CARGO_INCREMENTAL"
        };
        let mut settings: Vec<_> =
            env::vars_os().filter(|(name, _)| is_setting(&name.to_string_lossy())).collect();
        settings.sort();
        Ok(format!("{compiler} {:?} {settings:?} {ALIGNMENT} {UNMERGED}", self.selection))
    }

    /// Builds the copy of the workspace at `root`, and returns the executable. A steadied build keeps
    /// unrelated edits from changing a function's speed. A `shuffle` seed has
    /// the linker put the functions in random order.
    pub(super) fn build(
        &self,
        root: &Path,
        target_dir: &Path,
        is_steadied: bool,
        shuffle: Option<usize>,
    ) -> Result<PathBuf> {
        let mut command = cargo();
        command.current_dir(root).env("RUSTC", &self.rustc).args([
            "rustc",
            "--quiet",
            "--message-format=json-render-diagnostics",
        ]);
        command.args(&self.selection).arg("--target-dir").arg(target_dir);
        // The user's lock file is not ours to update.
        command.args((root == self.root && root.join("Cargo.lock").exists()).then_some("--locked"));
        match env::var("RUSTFLAGS") {
            _ if !is_steadied => &mut command,
            Ok(flags) => command.env("RUSTFLAGS", format!("{flags} {ALIGNMENT}")),
            Err(_) => command.arg(format!("--config=build.rustflags=['{ALIGNMENT}']")),
        };
        let manifest = std::fs::read_to_string(root.join("Cargo.toml")).unwrap_or_default();
        if is_steadied && !manifest.contains("codegen-units") {
            command.args(
                self.members
                    .iter()
                    .map(|member| format!("--config=profile.release.package.{member}.{UNMERGED}")),
            );
        }
        if let Some(seed) = shuffle {
            command.arg("--").arg(format!("-Clink-arg=-Wl,--shuffle-sections=.text*={seed}"));
        }
        let messages = output_of(&mut command, "build")?;
        let mut messages = Message::parse_stream(messages.as_bytes()).flatten();
        messages
            .find_map(|message| {
                let Message::CompilerArtifact(built) = message else { return None };
                let is_ours = self.selection[1]
                    == format!("--{}={}", built.target.kind[0], built.target.name);
                Some(built.executable.filter(|_| is_ours)?.into())
            })
            .ok_or_else(|| Error::Process("Cargo built no executable".into()))
    }
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| OsString::from("cargo")))
}
