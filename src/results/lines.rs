//! The exact work at each line of a solver's code. What a library does is part of the line that has called it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Place {
    /// If it is not the solver's own: a path from the solver's folder, or from the root of a Cargo workspace.
    pub file: Option<String>,
    pub line: u32,
}

/// Of one solve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LineWork {
    #[serde(flatten)]
    pub place: Place,
    /// In steps. Moving a byte is a fraction of one.
    pub work: f64,
}

pub(crate) type WorkByLine = BTreeMap<Place, f64>;

/// A line whose work differs between two revisions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LineChange {
    /// From the top of the repository.
    pub file: String,
    /// On the new side.
    pub line: u32,
    pub edited: bool,
    /// The first and the last line of an edit of several. The work is that of all, and `line` has most of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edit: Option<[u32; 2]>,
    pub old: u64,
    pub new: u64,
}
