//! What `cargo metadata` says of the workspace around the working directory.
//!
//! The `cargo_metadata` crate has these types too. But its dependencies follow Cargo's own oldest Rust,
//! which would stop a user's crate from building with ours.

use std::{collections::BTreeMap, env, path::PathBuf, process::Command};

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
    pub name: String,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    pub features: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Dependency {
    pub name: String,
}

#[derive(Clone, Deserialize)]
pub(super) struct Target {
    pub name: String,
    /// Only a library has more than one.
    pub kind: Vec<String>,
}

impl Metadata {
    pub fn read() -> Result<Self> {
        let arguments = ["metadata", "--no-deps", "--format-version=1"];
        let text = output_of(cargo().args(arguments), "find a Cargo project here")?;
        serde_json::from_str(&text)
            .map_err(|error| Error::Process(format!("cannot read `cargo metadata`: {error}")))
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
