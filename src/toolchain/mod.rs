//! The tools that build solvers: Cargo, git, and each language's compiler.

pub(crate) mod cargo;
mod git;
mod machine;
pub(crate) mod revision;
pub(crate) mod sources;
mod tool;
