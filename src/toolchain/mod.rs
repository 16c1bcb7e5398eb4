//! The tools that build solvers: Cargo, git, and each language's compiler.

pub(crate) mod cache;
pub(crate) mod cargo;
pub(crate) mod git;
pub(crate) mod language;
pub(crate) mod languages;
pub(crate) mod layout;
mod machine;
mod outline;
pub(crate) mod source;
mod tool;

#[cfg(any(test, fuzzing))]
pub(crate) use outline::try_outline;
