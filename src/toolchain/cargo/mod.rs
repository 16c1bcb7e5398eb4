//! Finds the executable that serves the registry, and has Cargo build it at any revision.

mod build;
mod choice;
mod counted;
mod manifests;
mod metadata;
mod project;

pub(crate) use build::{Built, Slot};
pub(crate) use choice::Choice;
pub(crate) use project::Project;
