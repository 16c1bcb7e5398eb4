//! Where and how a run was made.

use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub solverlab: String,
    /// UTC, in RFC 3339 form.
    pub started: String,
    pub mode: String,
    pub filter: Option<String>,
    pub seed: u64,
    pub cpu: String,
    pub cores: usize,
    pub system: String,
    pub compiler: String,
    pub debug_build: bool,
    /// The commit checked out in the working directory, with `-dirty` if tracked files differ.
    pub revision: Option<String>,
}
