//! What `cargo metadata` says of a workspace.
//!
//! The `cargo_metadata` crate has these types too. But its dependencies follow Cargo's own oldest Rust,
//! which would stop a user's crate from building with ours.

use std::{
    collections::BTreeMap,
    env,
    path::{Path, PathBuf},
    process::Command,
};

use serde::Deserialize;

use crate::{
    error::{Error, Result},
    toolchain::tool::output_of,
};

#[derive(Deserialize)]
pub(super) struct Metadata {
    /// The members alone.
    pub packages: Vec<Package>,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
    /// An older Cargo has none.
    pub build_directory: Option<PathBuf>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Package {
    /// Unlike the name, this cannot be a dependency's too.
    pub id: String,
    pub name: String,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    pub features: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Dependency {
    pub name: String,
    rename: Option<String>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Target {
    pub name: String,
    /// Only a library has more than one.
    pub kind: Vec<String>,
}

impl Metadata {
    /// Of the workspace at `root`, or else around the working directory.
    pub fn read(root: Option<&Path>, purpose: &str) -> Result<Self> {
        let mut command = cargo();
        command.args(["metadata", "--no-deps", "--format-version=1"]);
        if let Some(root) = root {
            command.arg("--manifest-path").arg(root.join("Cargo.toml"));
        }
        let text = output_of(&mut command, purpose)?;
        serde_json::from_str(&text)
            .map_err(|error| Error::Process(format!("cannot read `cargo metadata`: {error}")))
    }
}

impl Package {
    /// `feature` is its own, or `dependency/feature`.
    pub fn knows(&self, feature: &str) -> bool {
        match feature.split_once('/') {
            Some((name, _)) => self
                .dependencies
                .iter()
                .any(|used| used.rename.as_ref().unwrap_or(&used.name) == name),
            None => self.features.contains_key(feature),
        }
    }
}

impl Target {
    pub fn is_bench(&self) -> bool {
        self.kind == ["bench"]
    }

    pub fn is_executable(&self) -> bool {
        self.is_bench() || self.kind == ["bin"] || self.kind == ["example"]
    }
}

/// The Cargo that started this program, if one did.
pub(super) fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}
