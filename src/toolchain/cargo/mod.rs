//! Finds the executable that serves the registry, and has Cargo build it at any revision.

mod build;
mod manifests;
mod metadata;
mod project;

pub(crate) use build::Slot;
pub(crate) use project::{Choice, Project};
