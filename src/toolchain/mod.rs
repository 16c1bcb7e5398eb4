//! The tools that build solvers: Cargo, git, and each language's compiler.

pub(crate) mod cache;
pub(crate) mod cargo;
mod git;
pub(crate) mod language;
pub(crate) mod languages;
mod machine;
mod outline;
pub(crate) mod revision;
pub(crate) mod source;
mod tool;

#[cfg(any(test, fuzzing))]
pub(crate) use outline::try_outline;
