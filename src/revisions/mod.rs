//! Builds the two sides of a comparison, with git, Cargo and the project's own commands.

#[cfg_attr(not(feature = "fit"), path = "../absent/benchmarks.rs")]
pub(crate) mod benchmarks;
pub(crate) mod handover;
mod history;
mod isolation;
mod solvers;
pub(crate) mod why;

pub(crate) use history::History;
pub(crate) use solvers::Solvers;
