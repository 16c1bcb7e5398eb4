//! Cargo and git, and where builds are kept.

pub(crate) mod cache;
pub(crate) mod cargo;
pub(crate) mod counter;
pub(crate) mod diff;
pub(crate) mod git;
pub(crate) mod layout;
pub(crate) mod links;
mod machine;
mod tool;
